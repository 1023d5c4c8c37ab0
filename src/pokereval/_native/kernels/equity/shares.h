/* Divides a pot among the players with the best ranks, in every lane of a vector at once. A share is a whole number
 * of 1/PE_POT, and comes from a lookup by the number of winners, so nothing is rounded. */
#ifndef PE_SHARES_H
#define PE_SHARES_H

#define SHARE_BYTES(shift)                \
    {0,                                   \
     (uint8_t)(PE_HALF_POT >> shift),     \
     (uint8_t)(PE_HALF_POT / 2 >> shift), \
     (uint8_t)(PE_HALF_POT / 3 >> shift), \
     (uint8_t)(PE_HALF_POT / 4 >> shift), \
     (uint8_t)(PE_HALF_POT / 5 >> shift), \
     (uint8_t)(PE_HALF_POT / 6 >> shift), \
     (uint8_t)(PE_HALF_POT / 7 >> shift), \
     (uint8_t)(PE_HALF_POT / 8 >> shift), \
     (uint8_t)(PE_HALF_POT / 9 >> shift), \
     (uint8_t)(PE_HALF_POT / 10 >> shift)}

PE_INLINE vec half_pot_among(vec winners) {
    static const uint8_t low[16] = SHARE_BYTES(0), high[16] = SHARE_BYTES(8);
    return v_lookup16(low, high, winners);
}

/* Turns each player's ranks into a mask of the lanes that they win. Returns the number of winners. */
PE_INLINE vec mark_winners(vec *ranks, int players, vec *best) {
    vec winners = v_set16(0);
    for (int p = 0; p < players; p++) *best = v_max16(*best, ranks[p]);
    for (int p = 0; p < players; p++) {
        ranks[p] = v_equal16(ranks[p], *best);
        winners = v_sub16(winners, ranks[p]);
    }
    return winners;
}

/* Each player's part of PE_POT in each lane, from their ranks, which it overwrites. In a split game `low` is left as
 * the part of the low half, and `high_half`, unless it is NULL, gets the part of the high half. */
PE_INLINE void divide_pot(vec *high, vec *low, vec *high_half, int players, int has_low, vec *best) {
    vec least = v_set16(1);
    *best = least;
    vec high_share = half_pot_among(mark_winners(high, players, best)), low_share = v_set16(0), spare = high_share;
    if (has_low) {
        vec low_winners = mark_winners(low, players, &least);
        low_share = half_pot_among(low_winners);
        spare = v_and(high_share, v_equal16(low_winners, v_set16(0)));
    }
    for (int p = 0; p < players; p++) {
        if (has_low && high_half) high_half[p] = v_and(high[p], high_share);
        high[p] = v_and(high[p], v_add16(high_share, spare));
        if (has_low) high[p] = v_add16(high[p], low[p] = v_and(low[p], low_share));
    }
}

#endif
