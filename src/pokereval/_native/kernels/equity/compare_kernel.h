/* Counts the wins and ties of one hand for each earlier player against a list of the last player's hands, over all
 * runouts of a flop, turn or river.
 *
 * In: each hand as a row of ranks, one a runout, with 0 where it holds a card of that runout. Rows are padded with
 * zeros to `width`, a multiple of 32. Out: pe_counts, summed over the list.
 *
 * For each runout it finds the best of the earlier hands once, and then only counts how many of the list are above it,
 * level with it or absent. The sums stay under 2^31: a part has 296 products, each of at most 1,326 hands and
 * PE_HALF_POT. */

typedef struct {
    vec above, level, absent;
} standings; /* how many of the last player's hands, in each lane */

PE_INLINE void add_standing(standings *count, vec ranks, vec best) {
    count->above = v_sub16(count->above, v_greater16(ranks, best));
    count->level = v_sub16(count->level, v_equal16(ranks, best));
    count->absent = v_sub16(count->absent, v_equal16(ranks, v_set16(0)));
}

PE_INLINE void compare_with(const int16_t *const *earlier, int last, const int16_t *const *hands, int hand_count,
                            int width, pe_counts *counts) {
    sums share[PE_PLAYERS], wins[PE_PLAYERS], paid[PE_PLAYERS];
    vec zero = v_set16(0), one = v_set16(1);
    for (int p = 0; p <= last; p++) share[p] = wins[p] = paid[p] = s_zero();
    for (int lane = 0; lane < width; lane += 2 * WORDS) {
        vec leading[2][PE_PLAYERS], best[2], leaders[2], blocked[2];
        standings count[2];
        PE_UNROLLED_FOR (int v = 0; v < 2; v++) {
            best[v] = one;
            blocked[v] = count[v].above = count[v].level = count[v].absent = zero;
            for (int p = 0; p < last; p++) {
                leading[v][p] = v_load(earlier[p] + lane + v * WORDS);
                blocked[v] = v_or(blocked[v], v_equal16(leading[v][p], zero));
            }
            leaders[v] = mark_winners(leading[v], last, &best[v]);
        }
        for (int hand = 0; hand < hand_count; hand++)
            PE_UNROLLED_FOR (int v = 0; v < 2; v++)
                add_standing(&count[v], v_load(hands[hand] + lane + v * WORDS), best[v]);
        PE_UNROLLED_FOR (int v = 0; v < 2; v++) {
            vec above = v_without(count[v].above, blocked[v]), level = v_without(count[v].level, blocked[v]);
            vec present = v_without(v_sub16(v_set16(hand_count), count[v].absent), blocked[v]);
            vec below = v_sub16(v_sub16(present, above), level), alone = v_and(v_equal16(leaders[v], one), below);
            vec among_leaders = half_pot_among(leaders[v]), among_all = half_pot_among(v_add16(leaders[v], one));
            for (int p = 0; p < last; p++) {
                vec leads = leading[v][p];
                share[p] = s_add_products(share[p], v_and(leads, below), among_leaders);
                share[p] = s_add_products(share[p], v_and(leads, level), among_all);
                wins[p] = s_add_products(wins[p], v_and(leads, alone), one);
                paid[p] = s_add_products(paid[p], v_and(leads, v_add16(below, level)), one);
            }
            share[last] = s_add_products(s_add_products(share[last], above, v_set16(PE_HALF_POT)), level, among_all);
            wins[last] = s_add_products(wins[last], above, one);
            paid[last] = s_add_products(paid[last], v_add16(above, level), one);
        }
    }
    for (int p = 0; p <= last; p++) {
        counts->shares[0][p] = 2 * s_total(share[p]);
        counts->wins[p] = s_total(wins[p]);
        counts->paid[p] = s_total(paid[p]);
    }
}

void PE_KERNEL(compare_hands)(const int16_t *const *earlier, int last, const int16_t *const *hands, int hand_count,
                              int width, pe_counts *counts) {
    if (last == 1) compare_with(earlier, 1, hands, hand_count, width, counts);
    else if (last == 2) compare_with(earlier, 2, hands, hand_count, width, counts);
    else compare_with(earlier, last, hands, hand_count, width, counts);
}
