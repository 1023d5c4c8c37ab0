/* One hand's scores against every combo, as combo_against_kernel.h finds them, and what they come to against a range.
 */

enum { ROW_VECTORS = PE_ROW / BYTES };
#define EACH_VECTOR(v) PE_UNROLLED_FOR (int v = 0; v < ROW_VECTORS; v++)

/* The kinds of score: the runouts won less those lost, and those tied. The second is filled in only if it is wanted. */
enum { MARGIN, TIES, KINDS };
#define EACH_KIND(kind, counts_ties) \
    PE_UNROLLED_FOR (int kind = MARGIN; kind <= ((counts_ties) ? TIES : MARGIN); kind++)

typedef struct {
    vec at[ROW_VECTORS];
} pair_bytes;
typedef struct {
    vec at[KINDS][2 * ROW_VECTORS];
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
PE_INLINE void add_up_scores(const all_scores *scores, int kind, int low, int high, int base, int16_t *out) {
    vec sum[2 * ROW_VECTORS];
    PE_EACH (v, 0, 2 * ROW_VECTORS) sum[v] = v_add16(scores->plain.at[kind][v], v_set16(base));
    PE_EACH_BIT (suit, scores->suits) {
        int suiting = (low == (int)suit) + 2 * (high == (int)suit);
        if (scores->of_suit[suit]->is_used[suiting])
            PE_EACH (v, 0, 2 * ROW_VECTORS)
                sum[v] = v_add16(sum[v], scores->of_suit[suit]->by_suiting[suiting].at[kind][v]);
    }
    PE_EACH (v, 0, 2 * ROW_VECTORS) v_store(out + v * WORDS, sum[v]);
}

static void write_scores(const all_scores *scores, pe_combo_scores *out) {
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) add_up_scores(scores, MARGIN, low, high, 0, out->at[low][high]);
}

/* For one vector of pairs of ranks, [lower or higher card][suit]: a mask of those where that card is gone. */
PE_INLINE void find_gone(const pe_levels *levels, uint64_t unseen, int v, vec is_gone[2][4]) {
    PE_EACH (card, 0, 2)
        PE_EACH (suit, 0, 4) {
            const uint8_t *bits = levels->rank_bits + 2 * PE_ROW * card + v * BYTES;
            unsigned ranks = pe_suit_ranks(unseen, suit);
            vec found =
                v_or(v_and(v_load(bits), v_set8(ranks & 255)), v_and(v_load(bits + PE_ROW), v_set8(ranks >> 8)));
            is_gone[card][suit] = v_equal8(found, v_set8(0));
        }
}

PE_INLINE vec has_combo(const pe_combo_range *range, int low, int high, int v) {
    return v_load(range->has[low][high] + v * BYTES);
}

PE_INLINE void add_weighed(sums so_far[KINDS], int counts_ties, const pair_scores *scores, int v, vec combos) {
    EACH_KIND (kind, counts_ties)
        PE_EACH (half, 0, 2)
            so_far[kind] = s_add_products(so_far[kind], scores->at[kind][2 * v + half], v_widen(combos, half));
}

/* For one vector of pairs of ranks, how many of the range's combos hold no card that is gone. */
typedef struct {
    vec is_gone[2][4], by_lower[4], all;
} combo_counts;

PE_INLINE void count_combos(const pe_levels *levels, const pe_combo_range *range, uint64_t unseen, int v,
                            combo_counts *counts) {
    find_gone(levels, unseen, v, counts->is_gone);
    counts->all = v_set8(0);
    PE_EACH (low, 0, 4) {
        vec combos = v_set8(0);
        PE_EACH (high, 0, 4)
            combos = v_add8(combos, v_without(has_combo(range, low, high, v), counts->is_gone[1][high]));
        counts->all = v_add8(counts->all, counts->by_lower[low] = v_without(combos, counts->is_gone[0][low]));
    }
}

PE_INLINE void count_by_suiting(const pe_combo_range *range, const combo_counts *counts, int suit, int v,
                                vec by_suiting[4]) {
    vec higher = v_set8(0), is_either_gone = v_or(counts->is_gone[0][suit], counts->is_gone[1][suit]);
    PE_EACH (low, 0, 4) higher = v_add8(higher, v_without(has_combo(range, low, suit, v), counts->is_gone[0][low]));
    higher = v_without(higher, counts->is_gone[1][suit]);
    by_suiting[3] = v_without(has_combo(range, suit, suit, v), is_either_gone);
    by_suiting[2] = v_sub8(higher, by_suiting[3]);
    by_suiting[1] = v_sub8(counts->by_lower[suit], by_suiting[3]);
    by_suiting[0] = v_sub8(v_sub8(counts->all, higher), by_suiting[1]);
}

PE_INLINE sums sum_bytes(vec bytes) {
    return s_add_products(s_zero(), v_add16(v_widen(bytes, 0), v_widen(bytes, 1)), v_set16(1));
}

PE_INLINE pe_weighed total_unweighted(sums margin, sums ties, vec counted, int runouts) {
    int combos = (int)s_total(sum_bytes(counted));
    /* The margin may be negative, and its low 32 bits are right whichever way the parts were added. */
    return (pe_weighed){combos * runouts + (int32_t)(uint32_t)s_total(margin), (int)s_total(ties), combos, combos};
}

/* Weighs every combo of the range alike. Their scores depend only on their ranks and suitings, so they are counted. */
PE_INLINE pe_weighed sum_unweighted(const all_scores *scores, const pe_levels *levels, const pe_combo_range *range,
                                    uint64_t unseen, int runouts, int counts_ties) {
    sums weighed[KINDS] = {s_zero(), s_zero()};
    vec counted = v_set8(0), by_suiting[4];
    combo_counts counts;
    EACH_VECTOR (v) {
        count_combos(levels, range, unseen, v, &counts);
        counted = v_add8(counted, counts.all);
        add_weighed(weighed, counts_ties, &scores->plain, v, counts.all);
        PE_EACH_BIT (suit, scores->suits) {
            const corrections *of_suit = scores->of_suit[suit];
            count_by_suiting(range, &counts, (int)suit, v, by_suiting);
            PE_EACH (suiting, 0, 4)
                if (of_suit->is_used[suiting])
                    add_weighed(weighed, counts_ties, &of_suit->by_suiting[suiting], v, by_suiting[suiting]);
        }
    }
    return total_unweighted(weighed[MARGIN], weighed[TIES], counted, runouts);
}

/* Adds up a row by halves, overwriting it. */
PE_INLINE double sum_row(double row[PE_ROW]) {
    PE_UNROLLED_FOR (int half = PE_ROW / 2; half >= 3; half /= 2)
        for (int p = 0; p < half; p++) row[p] += row[p + half];
    return row[0] + row[1] + row[2];
}

/* With the runouts added to a margin, no term is negative, so no weight is lost to cancellation. Every back end adds in
 * the same order. */
PE_INLINE pe_weighed sum_weighted(const all_scores *scores, const pe_levels *levels, const pe_combo_range *range,
                                  uint64_t unseen, int runouts, int counts_ties) {
    double scored[KINDS][PE_ROW] = {{0}}, met[PE_ROW] = {0};
    vec is_gone[ROW_VECTORS][2][4];
    int combos = 0;
    EACH_VECTOR (v) find_gone(levels, unseen, v, is_gone[v]);
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) {
            int16_t terms[KINDS][PE_ROW];
            uint8_t is_present[PE_ROW];
            EACH_KIND (kind, counts_ties)
                add_up_scores(scores, kind, low, high, kind == MARGIN ? runouts : 0, terms[kind]);
            EACH_VECTOR (v)
                v_store(is_present + v * BYTES,
                        v_without(has_combo(range, low, high, v), v_or(is_gone[v][0][low], is_gone[v][1][high])));
            for (int p = 0; p < PE_ROW; p++) {
                double weight = range->weights[PE_ROW * (4 * low + high) + p] * (int)is_present[p];
                met[p] += weight;
                EACH_KIND (kind, counts_ties) scored[kind][p] += weight * (int)terms[kind][p];
                combos += is_present[p];
            }
        }
    return (pe_weighed){sum_row(scored[MARGIN]), counts_ties ? sum_row(scored[TIES]) : 0, sum_row(met), combos};
}

PE_NO_INLINE pe_weighed weigh_scores(const all_scores *scores, const pe_levels *levels, const pe_combo_range *range,
                                     uint64_t unseen, int runouts, int counts_ties) {
    /* Each case gets a copy without the test in its inner loop. */
    if (range->weights)
        return counts_ties ? sum_weighted(scores, levels, range, unseen, runouts, 1)
                           : sum_weighted(scores, levels, range, unseen, runouts, 0);
    return counts_ties ? sum_unweighted(scores, levels, range, unseen, runouts, 1)
                       : sum_unweighted(scores, levels, range, unseen, runouts, 0);
}
