/* What goes into and comes out of sample_kernel.h. A set is one hand for each player with a range, and a round is one
 * deal of the other cards for each set. A unit is the rounds of `span` sets in a row, and is independent of the others.
 */
#ifndef PE_SAMPLING_H
#define PE_SAMPLING_H

#include "equity/counting.h"

typedef struct {
    const pe_order *orders[2];                 /* the high, and the low or NULL */
    int players, own_size, board_size, boards; /* a game without a board has one board of no cards */
    int sets, rounds, span;                    /* the span is a power of two */
    int stride;                                /* how many of the first free cards are new in each round, from 1 */
    /* A row for each card of the deal, those of each board and then each player's own; a column for each set. The
     * caller fills the known and the ranged rows, and the kernel deals the free ones anew in each round. */
    uint8_t cards[5 + 52][PE_SETS];
    uint8_t ranged[52], free[52]; /* row numbers */
    uint8_t gone[52];             /* the known and dead cards, in rising order */
    int ranged_count, free_count, gone_count;
} pe_block;

/* A deal's pot is PE_POT for each board. */
typedef struct {
    int64_t shares[PE_PLAYERS], wins[PE_PLAYERS], paid[PE_PLAYERS];
    int64_t sides[4][PE_PLAYERS]; /* as in pe_counts */
    double squares[PE_PLAYERS];   /* of each unit's shares */
} pe_sample;

#endif
