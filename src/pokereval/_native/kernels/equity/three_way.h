/* What goes into the kernels for three players with two cards each: three_sweep_kernel.h and two_opponents_kernel.h.
 *
 * Both rest on one identity. The weight of the ways to take a hand from each of two sets, with no card in common, is
 *
 *     X * Y - (the sum over cards c of X(c) * Y(c)) + (the sum over combos k of X(k) * Y(k))
 *
 * where X is the first set's weight, X(c) that of its hands with the card c, and so on. Whole weights give exact
 * results. Others lose digits where nearly every way is blocked, which the caller must check. */
#ifndef PE_THREE_WAY_H
#define PE_THREE_WAY_H

#include "equity/against.h"

/* A hand against two others. It beats both, ties with the first or the second and beats the other, or ties with both.
 */
enum { PE_BEATS_BOTH, PE_TIES_FIRST, PE_TIES_SECOND, PE_TIES_BOTH };

typedef struct {
    uint64_t bits;
    double weight, shared; /* its player's weight, and that times the last player's for the same combo */
    uint16_t slots[4];     /* for each suit, PE_ROW times its suiting plus its pair of ranks */
    uint16_t next;         /* for the kernel */
    uint8_t low, high;
} pe_held;

/* Some of one player's hands, added up. */
typedef struct {
    double by_cards[52][52], by_card[52], shared_by_card[52], total, shared, padding[6];
} pe_hand_sums;

typedef struct {
    pe_hand_sums worse[3], equal[3]; /* for the kernel; all 0 between calls */
    /* For the hands of the first `scored` players: the weight of the other two hands, by outcome. The second player's
     * ties with the first are left out. */
    double outcomes[2][PE_COMBOS + 1][4];
    pe_held hands[3][PE_COMBOS + 1]; /* from 1 */
    int counts[3], scored;
} pe_three_ranges;

/* Two ranges by their two cards, in either order, and then their product. */
typedef struct {
    double weights[3][52][52];
    int are_alike; /* all three */
} pe_two_ranges;

typedef struct {
    double sixths;  /* of the pot, that the hand wins */
    double met;     /* the weight of the opponents' pairs of hands */
    double product; /* of the weights of their ranges */
} pe_against_two;

/* Scratch space: [a suit that is left out, or 4][range][rank][card], the weight of that card with any of that rank. */
typedef struct {
    double with_rank[5][3][13][52];
} pe_rank_sums;

#endif
