/* Finds who wins one deal, and shares a pot among them. A set of seats has a bit for each. */
#ifndef PE_WINNERS_H
#define PE_WINNERS_H

#include "compiler.h"

/* The seats with the highest rank, or none where all have rank 0. Masks do the choosing, since a branch on who leads
 * cannot be predicted. */
PE_INLINE uint32_t pe_best_seats(const int16_t *ranks, uint32_t among) {
    int best = 1;
    uint32_t found = 0;
    for (; among; among &= among - 1) {
        uint32_t seat = among & (0 - among);
        int rank = ranks[pe_lowest_bit(among)];
        found = (found & (0u - (rank <= best))) | (seat & (0u - (rank >= best)));
        best = rank > best ? rank : best;
    }
    return found;
}

/* Gives each seat its share of one pot, from the sets of winners. Some seat must win the high. */
PE_INLINE void pe_share_pot(int seats, uint32_t high, uint32_t low, double *out) {
    double high_share = (low ? 0.5 : 1.0) / pe_count_bits(high), low_share = low ? 0.5 / pe_count_bits(low) : 0;
    for (int seat = 0; seat < seats; seat++)
        out[seat] = high_share * (high >> seat & 1) + low_share * (low >> seat & 1);
}

#endif
