/* What goes into and comes out of sample_kernel.h. A set is one hand for each player with a range, and a round is one
 * deal of the other cards for each set. */
#ifndef PE_SAMPLING_H
#define PE_SAMPLING_H

#include "equity/counting.h"

enum { PE_SETS = 256 }; /* sets of ranged hands in a block */

typedef struct {
    const pe_order *orders[2];                               /* the high, and the low or NULL */
    int players, own_size, board_size, boards, rounds, sets; /* a game without a board has one board of no cards */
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
    int64_t squares[PE_PLAYERS];  /* of each set's shares over its rounds: only sets are independent of each other */
} pe_sample;

#endif
