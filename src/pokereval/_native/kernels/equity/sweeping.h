/* What goes into sweep_kernel.h: the hands of interest, lined up by rank on runouts that differ only in their suits. */
#ifndef PE_SWEEPING_H
#define PE_SWEEPING_H

#include "ranking/order.h"

enum {
    PE_BATCH = 16,      /* runouts */
    PE_WEIGHT_BITS = 48 /* so that 1,326 weights on every runout of a batch add up within int64 */
};

typedef struct {
    uint64_t word; /* its cards' bits, and bits that say how many it has of each suit */
    uint8_t low, high;
    int16_t hand, rank;
    int64_t below, up_to; /* for the kernel: the opponent's weight that it beats, and that it beats or ties */
} pe_entry;

typedef struct {
    pe_entry *first, *end;
} pe_line; /* in rising order of rank */

typedef struct {
    int runouts, first_flush;
    pe_line plain;             /* every hand, ranked as if there were no flushes */
    uint64_t absent[PE_BATCH]; /* a hand whose word has one of these bits is blocked on that runout, or has a flush */
    pe_line flushes[PE_BATCH];
} pe_batch;

#endif
