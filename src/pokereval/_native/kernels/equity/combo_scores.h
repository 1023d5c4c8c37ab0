/* One hand's scores against every combo, as combo_against_kernel.h finds them, and what they come to against a range.
 */

enum { ROW_VECTORS = PE_ROW / BYTES };
#define EACH_VECTOR(v) PE_UNROLLED_FOR (int v = 0; v < ROW_VECTORS; v++)

typedef struct {
    vec at[ROW_VECTORS];
} pair_bytes;
typedef struct {
    vec at[2 * ROW_VECTORS];
} pair_scores; /* as words */

PE_INLINE pair_bytes no_bytes(void) {
    pair_bytes none;
    EACH_VECTOR (v) none.at[v] = v_set8(0);
    return none;
}

/* What one suit's flushes add to the plain scores, by the suiting of the opponent's cards. */
typedef struct {
    pair_scores by_suiting[4];
    uint8_t is_used[4];
} corrections;

typedef struct {
    pair_scores plain;
    unsigned suits; /* those that can have three cards on the board */
    const corrections *of_suit[4];
} all_scores;

/* Stores `base` plus the score against each pair of ranks that has these two suits. */
PE_INLINE void add_up_scores(const all_scores *scores, int low, int high, int base, int16_t *out) {
    pair_scores sum;
    PE_EACH (v, 0, 2 * ROW_VECTORS) sum.at[v] = v_add16(scores->plain.at[v], v_set16(base));
    PE_EACH_BIT (suit, scores->suits) {
        int suiting = (low == (int)suit) + 2 * (high == (int)suit);
        if (scores->of_suit[suit]->is_used[suiting])
            PE_EACH (v, 0, 2 * ROW_VECTORS)
                sum.at[v] = v_add16(sum.at[v], scores->of_suit[suit]->by_suiting[suiting].at[v]);
    }
    PE_EACH (v, 0, 2 * ROW_VECTORS) v_store(out + v * WORDS, sum.at[v]);
}

static void write_scores(const all_scores *scores, pe_combo_scores *out) {
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) add_up_scores(scores, low, high, 0, out->at[low][high]);
}

/* Marks the range's combos that hold no card that is gone. */
PE_INLINE void find_present(const pe_levels *levels, const pe_combo_range *range, uint64_t unseen,
                            uint8_t present[4][4][PE_ROW]) {
    EACH_VECTOR (v) {
        vec is_gone[2][4];
        PE_UNROLLED_FOR (int card = 0; card < 2; card++)
            PE_UNROLLED_FOR (int suit = 0; suit < 4; suit++) {
                const uint8_t *bits = levels->rank_bits + 2 * PE_ROW * card + v * BYTES;
                unsigned ranks = pe_suit_ranks(unseen, suit);
                vec found =
                    v_or(v_and(v_load(bits), v_set8(ranks & 255)), v_and(v_load(bits + PE_ROW), v_set8(ranks >> 8)));
                is_gone[card][suit] = v_equal8(found, v_set8(0));
            }
        PE_UNROLLED_FOR (int low = 0; low < 4; low++)
            PE_UNROLLED_FOR (int high = 0; high < 4; high++)
                v_store(present[low][high] + v * BYTES,
                        v_without(v_load(range->has[low][high] + v * BYTES), v_or(is_gone[0][low], is_gone[1][high])));
    }
}

PE_INLINE sums add_weighed(sums so_far, const pair_scores *scores, const pair_bytes *combos) {
    EACH_VECTOR (v)
        PE_UNROLLED_FOR (int half = 0; half < 2; half++)
            so_far = s_add_products(so_far, scores->at[2 * v + half], v_widen(combos->at[v], half));
    return so_far;
}

/* Adds up the scores against combos that weigh alike, given how many have each lower suit, and how many in all. */
PE_INLINE int sum_unweighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], const pair_bytes *by_lower,
                             const pair_bytes *all) {
    sums weighed = add_weighed(s_zero(), &scores->plain, all);
    PE_EACH_BIT (suit, scores->suits) {
        pair_bytes by_suiting[4];
        EACH_VECTOR (v) {
            vec higher = v_set8(0), both = v_load(present[suit][suit] + v * BYTES);
            PE_UNROLLED_FOR (int low = 0; low < 4; low++)
                higher = v_add8(higher, v_load(present[low][suit] + v * BYTES));
            by_suiting[3].at[v] = both;
            by_suiting[2].at[v] = v_sub8(higher, both);
            by_suiting[1].at[v] = v_sub8(by_lower[suit].at[v], both);
            by_suiting[0].at[v] = v_sub8(v_sub8(all->at[v], higher), by_suiting[1].at[v]);
        }
        for (int suiting = 0; suiting < 4; suiting++)
            if (scores->of_suit[suit]->is_used[suiting])
                weighed = add_weighed(weighed, &scores->of_suit[suit]->by_suiting[suiting], &by_suiting[suiting]);
    }
    /* The sum may be negative, and its low 32 bits are right whichever way the parts were added. */
    return (int32_t)(uint32_t)s_total(weighed);
}

/* With its base, no term is negative, so no weight is lost to cancellation. Every back end adds in the same order. */
PE_INLINE void sum_weighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], const pe_combo_range *range,
                            int base, pe_weighed *out) {
    double scored[PE_ROW] = {0}, met[PE_ROW] = {0};
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) {
            int16_t with_base[PE_ROW];
            add_up_scores(scores, low, high, base, with_base);
            for (int p = 0; p < PE_ROW; p++) {
                double weight = range->weights[low][high][p] * (int)present[low][high][p];
                met[p] += weight;
                scored[p] += weight * (int)with_base[p];
            }
        }
    PE_UNROLLED_FOR (int half = PE_ROW / 2; half >= 3; half /= 2)
        for (int p = 0; p < half; p++) scored[p] += scored[p + half], met[p] += met[p + half];
    out->scored = scored[0] + scored[1] + scored[2];
    out->met = met[0] + met[1] + met[2];
}

static pe_weighed weigh_scores(const all_scores *scores, const pe_levels *levels, const pe_combo_range *range,
                               uint64_t unseen, int base) {
    uint8_t present[4][4][PE_ROW];
    pair_bytes by_lower[4], all = no_bytes();
    sums counted = s_zero();
    find_present(levels, range, unseen, present);
    PE_UNROLLED_FOR (int low = 0; low < 4; low++) {
        by_lower[low] = no_bytes();
        PE_UNROLLED_FOR (int high = 0; high < 4; high++)
            EACH_VECTOR (v) by_lower[low].at[v] = v_add8(by_lower[low].at[v], v_load(present[low][high] + v * BYTES));
        EACH_VECTOR (v) all.at[v] = v_add8(all.at[v], by_lower[low].at[v]);
    }
    EACH_VECTOR (v)
        counted = s_add_products(counted, v_add16(v_widen(all.at[v], 0), v_widen(all.at[v], 1)), v_set16(1));
    int combos = (int)s_total(counted);
    pe_weighed found = {0, combos, combos};
    if (range->is_weighted) sum_weighted(scores, present, range, base, &found);
    else found.scored = combos * base + sum_unweighted(scores, present, by_lower, &all);
    return found;
}
