/* What goes into omaha_classes_kernel.h. docs/how-it-works.md explains kinds, classes, contests and blocks. */
#ifndef PE_OMAHA_CLASSES_H
#define PE_OMAHA_CLASSES_H

#include "compiler.h"

enum {
    PE_MOST_CONTESTS = 592,
    PE_CONTEST_STEP = 16, /* contests are taken in multiples of this, and padded with some whose factor is 0 */
    PE_SWEPT_AT_ONCE = 8,
    PE_SPARE_BIAS = 5,
    PE_DEAL_UNITS = 16,                                                 /* what one deal counts for in a result */
    PE_CLASS_SCRATCH = 176 * 32 * PE_SWEPT_AT_ONCE * 4 * sizeof(double) /* for the most levels and lows */
};

/* A class's `record` has three runs of `width` bytes, with one byte for each contest:
 *
 * - its level, from 1;
 * - its spare cards, four bits for each of the two kinds. That is the unseen cards of the kind less twice its own, plus
 *   PE_SPARE_BIAS. So two classes' spare cards add up to twice the cards that they leave;
 * - if `has_lows`, the level of its low, where 1 is none. */
typedef struct {
    int count, width, has_lows;
    int16_t factors[PE_MOST_CONTESTS];
    uint8_t top_levels[PE_MOST_CONTESTS], top_lows[PE_MOST_CONTESTS];
} pe_contests;

typedef struct {
    uint8_t levels[PE_SWEPT_AT_ONCE], spare[PE_SWEPT_AT_ONCE], lows[PE_SWEPT_AT_ONCE];
} pe_record_slice;

/* One player's classes in a block. */
typedef struct {
    int count;
    const uint8_t **records;
    double *weights; /* [subset][class] */
    /* Scratch: `count` + 1 numbers for each subset, and a slice for each class. */
    int32_t *listed;
    pe_record_slice *slices;
} pe_class_list;

typedef struct {
    const pe_contests *contests;
    int first, stop; /* the contests to count */
    int subsets, is_swept;
    pe_class_list ours, theirs;
    /* If it is not NULL: for each of our weights that is not 0, twice the deals won and once those tied are added. */
    double *scores;
    /* Or else the weight of the deals is added here, by whether our high wins, wins or ties, or does anything, and by
     * whether our low wins, wins or ties, is not beaten, or does anything. The caller knows the very last already.
     * Without `has_lows` only the last column is written. */
    double tallies[3][4];
    void *scratch; /* PE_CLASS_SCRATCH bytes */
} pe_omaha_block;

#endif
