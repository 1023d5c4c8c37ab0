/* What goes into the kernels that count hands against ranges: combo_against_kernel.h for two-card games,
 * omaha_against_kernel.h and omaha_unknown_kernel.h. */
#ifndef PE_AGAINST_H
#define PE_AGAINST_H

#include "ranking/order.h"

/* One valid hand, and its board. */
typedef struct {
    uint8_t own[8], board[8];
    int own_size, board_size;
    int to_come; /* up to the river, or 0 to take the board as it stands */
    uint64_t own_bits, board_bits, unseen;
} pe_holding;

/* A level is a rank squeezed into a byte: it orders the hands on one board as their ranks do. */
enum {
    PE_FLUSH_AT = PE_ROW - 1, /* the place, in a row of plain levels, of a level that lies where flushes do */
    PE_OVER_FLUSH = 100,      /* among flush levels: a hand that beats a flush and loses to a straight flush */
    PE_TOP_LEVEL = 127
};

/* An order's levels for every pair of own ranks. A pair's `suiting` says which of its cards are of one suit: bit 0 for
 * the lower card and bit 1 for the higher. _equity/levels.py fills this. */
typedef struct {
    const pe_order *order;
    const uint8_t *plain[6];   /* [size of the board][slot of its ranks][pair], flushes aside */
    const uint16_t *flush_row; /* by the board's rank mask in the suit */
    const uint8_t *flushes;    /* [flush_row][suiting][pair]; straight flushes are above PE_OVER_FLUSH */
    const uint16_t *with_two;  /* [slot of a flop][rank][16 ranks]: the slot of all five */
    const uint8_t *holds;     /* [suiting][rank][pair]: how many of the cards that the suiting picks are of that rank */
    const uint8_t *rank_bits; /* [lower or higher card][low or high byte][pair]: 1 << its rank */
} pe_levels;

/* The flush levels, by [suiting][pair], of a board that has these ranks in a suit. */
PE_INLINE const uint8_t *pe_flush_levels(const pe_levels *levels, unsigned suited) {
    return levels->flushes + (size_t)4 * PE_ROW * levels->flush_row[suited];
}

/* A range by [suit of the lower card][suit of the higher][pair of ranks]. */
typedef struct {
    const double *weights; /* laid out as `has` is; NULL if every hand in it weighs the same */
    uint8_t has[4][4][PE_ROW];
} pe_combo_range;

/* How much combos_against finds out. Each takes in the one before. */
enum {
    PE_SCORES,
    PE_WITH_TIES,
    PE_BY_STANDING /* apart for the combos that a hand beats now, ties with and loses to */
};

/* A hand against the combos of a range that it does not block. */
typedef struct {
    double scored; /* by weight: twice the runouts won and once those tied */
    double tied;   /* by weight, if ties are counted: the runouts tied */
    double met;    /* the weight of the combos */
    int combos;
} pe_weighed;

/* The runouts that a hand wins less those that it loses, against each combo, laid out as in a pe_combo_range. */
typedef struct {
    int16_t at[4][4][PE_ROW];
} pe_combo_scores;

/* How a hand fares heads-up on one side of the pot. Only a low can have no winner. */
enum { PE_WIN, PE_TIE, PE_LOSE, PE_NO_LOW };

typedef struct {
    double weight[3][4]; /* of the deals, by the outcome of the high and then of the low */
    int64_t deals;
} pe_outcomes;

enum { PE_RUNOUT_WORDS = 16 }; /* hold a bit for each of the 990 runouts of a flop */

/* Scratch space, too large for a thread's stack. Each is a set of runouts, by the opponent's cards. */
typedef struct {
    uint64_t by_ranks[PE_PAIRS * 4 * PE_RUNOUT_WORDS], by_cards[PE_COMBOS * 4 * PE_RUNOUT_WORDS];
    uint64_t holding[52 * PE_RUNOUT_WORDS];
} pe_runout_sets;

#endif
