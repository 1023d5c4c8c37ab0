/* What goes into and comes out of the exact count of one spot's runouts. docs/how-it-works.md gives the method.
 *
 * A lane is one multiset of the ranks still to come, in the order of its slot. */
#ifndef PE_COUNTING_H
#define PE_COUNTING_H

#include "ranking/order.h"

enum {
    PE_HALF_POT = 2520, /* divides among any number of players up to PE_PLAYERS */
    PE_POT = 2 * PE_HALF_POT,
    PE_LANES = 6208 + 32, /* the 6,188 multisets of five ranks, and room for whole vectors to run past them */
    PE_EXCEPTIONS = 256,
    PE_CATEGORIES = 9, /* without wild cards */
    PE_FLUSH = 5       /* its Category */
};

/* One side of a game, with its ranks laid out by lane. Flushes are left out of all of these. */
typedef struct {
    const pe_order *order;              /* NULL for the low side of a game that has none */
    const int16_t *preflop[PE_PAIRS];   /* [own pair][lane of five] */
    const int16_t *after_five;          /* where any five play: [slot of five cards][lane of two] */
    const int16_t *after_one[PE_PAIRS]; /* where two own cards play: [own pair][one rank of the flop][lane of two] */
    const uint16_t *with_first_card;    /* [rank of a board's first card][lane of four]: the lane of five */
    const uint16_t *with_second_card;   /* [rank of its second][lane of three]: the lane of four */
    uint8_t categories[PE_CATEGORIES];  /* of a high side, from its worst to its best */
    int16_t category_floors[PE_CATEGORIES]; /* the best rank that is below each of those */
} pe_side;

typedef struct {
    int players, own_size, board_size, pots;
    int to_come;          /* which may leave the board short of the river */
    int wants_wins;       /* count `wins` and `paid` too; for one pot only */
    int wants_categories; /* in place of shares; for one player only */
    uint8_t own[PE_PLAYERS][8], board[8];
    uint64_t own_bits[PE_PLAYERS], board_bits, unseen;
    unsigned pot_players[PE_PLAYERS];
} pe_spot;

typedef struct {
    int64_t boards;
    int64_t shares[PE_PLAYERS][PE_PLAYERS];     /* [pot][player], in PE_POT a board */
    int64_t wins[PE_PLAYERS], paid[PE_PLAYERS]; /* boards that pay the whole pot; that pay any of it */
    int64_t sides[4][PE_PLAYERS];               /* in a split game: wins and paid of the high half, then of the low */
    int64_t categories[PE_CATEGORIES];          /* boards, by Category */
} pe_counts;

/* Scratch space, too large for a thread's stack. */
typedef struct {
    int16_t weights[PE_LANES];
    int16_t suited[4][3][PE_LANES];   /* [suit][cards to come that are of other suits] */
    int16_t partial[5][3][1824 + 32]; /* weights of fewer cards than are to come */
    int16_t ranks[2][PE_PLAYERS][PE_LANES];
    int16_t exception_weights[PE_EXCEPTIONS + 32], exception_ranks[2][PE_PLAYERS][PE_EXCEPTIONS + 32];
} pe_workspace;

#endif
