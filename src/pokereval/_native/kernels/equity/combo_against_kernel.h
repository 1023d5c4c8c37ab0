/* Counts the exact equity of one two-card hand against a weighted range, on a flop, turn or river.
 *
 * The opponent's 91 pairs of ranks lie side by side, a byte each. A pair's score is the runouts that the hand wins
 * against it, less those that it loses. The first pass ignores flushes, so it needs only the 91 pairs of ranks to
 * come, each counted as often as the opponent's cards leave it possible. Then, for each suit that can reach three cards
 * on the board and each suiting of the opponent's cards, a correction passes over the runouts where either player has
 * a flush. Scores are integers, and the range's weights come in only at the end. */

enum { ROW_VECTORS = PE_ROW / BYTES };
#define EACH_VECTOR PE_UNROLL for (int v = 0; v < ROW_VECTORS; v++)

typedef struct { vec at[ROW_VECTORS]; } pair_bytes;
typedef struct { int16_t at[PE_ROW]; } pair_scores;

typedef struct {
    const pe_levels *levels;
    int pair, to_come;
    const uint8_t *plain[13][16]; /* by the ranks to come; [0][rank] for one, and [0][0] for none */
} against;

/* One pass: the plain one, or the correction for one suiting where so many of the cards to come are of the suit. */
typedef struct {
    int we_flush, they_flush, our_suiting, their_suiting;
    unsigned board; /* its ranks in the suit */
} pass;

PE_INLINE pair_bytes no_bytes(void) {
    pair_bytes none;
    EACH_VECTOR none.at[v] = v_set8(0);
    return none;
}

/* How many of `count` cards of a rank are left, once the opponent holds those that the suiting picks. */
PE_INLINE pair_bytes supply_left(const pe_levels *levels, int suiting, int rank, int count) {
    const uint8_t *holds = levels->holds + (13 * suiting + rank) * PE_ROW;
    pair_bytes left;
    EACH_VECTOR left.at[v] = v_excess8(v_set8(count), v_load(holds + v * BYTES));
    return left;
}

PE_INLINE pair_bytes ways_to_draw_two(pair_bytes left) {
    pair_bytes ways;
    EACH_VECTOR ways.at[v] = v_add8(v_add8(v_excess8(left.at[v], v_set8(1)), v_excess8(left.at[v], v_set8(2))),
                                    v_excess8(left.at[v], v_set8(3)));
    return ways;
}

PE_INLINE void add_products(pair_scores *scores, pair_bytes sums, pair_bytes ways) {
    int8_t first[PE_ROW], second[PE_ROW];
    EACH_VECTOR v_store(first + v * BYTES, sums.at[v]), v_store(second + v * BYTES, ways.at[v]);
    for (int p = 0; p < PE_ROW; p++) scores->at[p] = (int16_t)(scores->at[p] + first[p] * second[p]);
}

PE_INLINE void add_bytes(pair_scores *scores, pair_bytes sums) {
    int8_t bytes[PE_ROW];
    EACH_VECTOR v_store(bytes + v * BYTES, sums.at[v]);
    for (int p = 0; p < PE_ROW; p++) scores->at[p] = (int16_t)(scores->at[p] + bytes[p]);
}

PE_INLINE const uint8_t *flush_levels(const against *spot, pass now, unsigned coming) {
    return spot->levels->flushes + (size_t)4 * PE_ROW * spot->levels->flush_row[now.board | coming];
}

/* Adds one kind of runout, which can come in so many `ways`. A correction adds the true score less the plain one. */
PE_INLINE void add_runout(const against *spot, pass now, const uint8_t *plain, const uint8_t *flushes, pair_bytes ways,
                          pair_bytes *sums) {
    vec our_plain = v_set8(plain[spot->pair]);
    if (!now.we_flush && !now.they_flush) {
        EACH_VECTOR sums->at[v] = v_add8(sums->at[v], v_with_sign8(ways.at[v], v_sub8(our_plain, v_load(plain + v * BYTES))));
        return;
    }
    int ours = now.we_flush ? flushes[now.our_suiting * PE_ROW + spot->pair] : 0;
    if (!now.we_flush) ours = plain[spot->pair] > plain[PE_FLUSH_AT] ? PE_OVER_FLUSH : 0;
    else if (!now.they_flush) ours = ours > PE_OVER_FLUSH ? PE_TOP_LEVEL : plain[PE_FLUSH_AT];
    const uint8_t *theirs = now.they_flush ? flushes + now.their_suiting * PE_ROW : plain;
    EACH_VECTOR {
        vec true_score = v_with_sign8(ways.at[v], v_sub8(v_set8(ours), v_load(theirs + v * BYTES)));
        vec plain_score = v_with_sign8(ways.at[v], v_sub8(our_plain, v_load(plain + v * BYTES)));
        sums->at[v] = v_add8(sums->at[v], v_sub8(true_score, plain_score));
    }
}

/* Cards that may come: how many of each rank are left for each of the opponent's pairs, and the ranks that have any. */
typedef struct { pair_bytes left[13]; unsigned ranks; } supply;

/* `cards` are those of the supply, and `suiting` picks the opponent's cards that can be among them. */
PE_INLINE void fill_supply(supply *cards_left, const pe_levels *levels, uint64_t cards, int suiting) {
    cards_left->ranks = (unsigned)(cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1fff;
    PE_EACH_BIT(rank, cards_left->ranks)
        cards_left->left[rank] = supply_left(levels, suiting, (int)rank, pe_count_bits(cards >> rank & 0x0001000100010001));
}

/* Every runout whose cards all come from one supply. A byte holds each sum: at most twice the 47 unseen cards. */
PE_INLINE void add_alike(const against *spot, pass now, const supply *from, int is_suited, pair_scores *scores) {
    const uint8_t *flushes = now.we_flush || now.they_flush ? flush_levels(spot, now, 0) : NULL;
    pair_bytes rest = no_bytes();
    if (spot->to_come == 0) {
        pair_bytes once;
        EACH_VECTOR once.at[v] = v_set8(1);
        add_runout(spot, now, spot->plain[0][0], flushes, once, &rest);
    } else if (spot->to_come == 1) {
        PE_EACH_BIT(rank, from->ranks)
            add_runout(spot, now, spot->plain[0][rank], is_suited ? flush_levels(spot, now, 1u << rank) : flushes,
                       from->left[rank], &rest);
    } else {
        PE_EACH_BIT(high, from->ranks) {
            pair_bytes sums = no_bytes();
            PE_EACH_BIT(low, from->ranks & ((1u << high) - 1))
                add_runout(spot, now, spot->plain[high][low],
                           is_suited ? flush_levels(spot, now, 1u << high | 1u << low) : flushes, from->left[low], &sums);
            add_products(scores, sums, from->left[high]);
            if (!is_suited) add_runout(spot, now, spot->plain[high][high], flushes, ways_to_draw_two(from->left[high]), &rest);
        }
    }
    add_bytes(scores, rest);
}

/* Every runout of one card of the suit and one that is not. */
PE_INLINE void add_mixed(const against *spot, pass now, const supply *suited, const supply *others, pair_scores *scores) {
    PE_EACH_BIT(rank, suited->ranks) {
        const uint8_t *flushes = flush_levels(spot, now, 1u << rank);
        pair_bytes sums = no_bytes();
        PE_EACH_BIT(other, others->ranks) add_runout(spot, now, spot->plain[rank][other], flushes, others->left[other], &sums);
        add_products(scores, sums, suited->left[rank]);
    }
}

PE_INLINE void add_correction(const against *spot, pass now, int we_flush, int they_flush, int coming, const supply *suited,
                              const supply *others, pair_scores *scores) {
    now.we_flush = we_flush;
    now.they_flush = they_flush;
    if (!coming) add_alike(spot, now, others, 0, scores);
    else if (coming == spot->to_come) add_alike(spot, now, suited, 1, scores);
    else add_mixed(spot, now, suited, others, scores);
}

/* Fills in one suiting's correction, and returns whether it has any. */
static int correct_suiting(const against *spot, const pe_holding *hand, int suit, pass now, pair_scores *scores) {
    int on_board = pe_count_bits(now.board), ours = pe_count_bits(now.our_suiting), theirs = pe_count_bits(now.their_suiting);
    int fewest = 5 - on_board - (ours > theirs ? ours : theirs);
    if (fewest > spot->to_come) return 0;
    uint64_t of_suit = (uint64_t)0x1fff << 16 * suit;
    supply suited, others;
    suited.ranks = others.ranks = 0;
    if (spot->to_come) fill_supply(&suited, spot->levels, hand->unseen & of_suit, now.their_suiting);
    if (spot->to_come && fewest < spot->to_come) fill_supply(&others, spot->levels, hand->unseen & ~of_suit, 3 - now.their_suiting);
    memset(scores, 0, sizeof *scores);
    for (int coming = fewest > 0 ? fewest : 0; coming <= spot->to_come; coming++) {
        /* Each case gets a copy without the tests in its inner loop. */
        if (on_board + coming + ours < 5) add_correction(spot, now, 0, 1, coming, &suited, &others, scores);
        else if (on_board + coming + theirs < 5) add_correction(spot, now, 1, 0, coming, &suited, &others, scores);
        else add_correction(spot, now, 1, 1, coming, &suited, &others, scores);
    }
    return 1;
}

PE_INLINE void find_plain_levels(against *spot, const pe_holding *hand) {
    const pe_levels *levels = spot->levels;
    uint64_t key = 0;
    for (int i = 0; i < 3; i++) key += levels->order->key[hand->board[i]];
    const uint16_t *slots = levels->with_two + 13 * 16 * pe_slot(levels->order, key, 3);
    if (spot->to_come == 0) {
        spot->plain[0][0] = levels->plain + PE_ROW * slots[16 * (hand->board[3] >> 2) + (hand->board[4] >> 2)];
    } else if (spot->to_come == 1) {
        for (int rank = 0; rank < 16; rank++) spot->plain[0][rank] = levels->plain + PE_ROW * slots[16 * (hand->board[3] >> 2) + rank];
    } else {
        for (int first = 0; first < 13; first++)
            for (int rank = 0; rank < 16; rank++) spot->plain[first][rank] = levels->plain + PE_ROW * slots[16 * first + rank];
    }
}

/* By [suit][suiting], and whether each has been filled in. */
typedef struct { pair_scores plain, by_suit[4][4]; uint8_t is_used[4][4]; } all_scores;

/* Marks the range's combos that hold no card that is gone. */
PE_INLINE void find_present(const pe_levels *levels, const pe_combo_range *range, uint64_t unseen, uint8_t present[4][4][PE_ROW]) {
    EACH_VECTOR {
        vec is_gone[2][4];
        PE_UNROLL for (int card = 0; card < 2; card++)
            PE_UNROLL for (int suit = 0; suit < 4; suit++) {
                const uint8_t *bits = levels->rank_bits + 2 * PE_ROW * card + v * BYTES;
                unsigned ranks = pe_suit_ranks(unseen, suit);
                vec found = v_or(v_and(v_load(bits), v_set8(ranks & 255)), v_and(v_load(bits + PE_ROW), v_set8(ranks >> 8)));
                is_gone[card][suit] = v_equal8(found, v_set8(0));
            }
        PE_UNROLL for (int low = 0; low < 4; low++)
            PE_UNROLL for (int high = 0; high < 4; high++)
                v_store(present[low][high] + v * BYTES,
                        v_without(v_load(range->has[low][high] + v * BYTES), v_or(is_gone[0][low], is_gone[1][high])));
    }
}

PE_INLINE int weigh_scores(const pair_scores *scores, pair_bytes combos) {
    uint8_t counts[PE_ROW];
    int total = 0;
    EACH_VECTOR v_store(counts + v * BYTES, combos.at[v]);
    for (int p = 0; p < PE_ROW; p++) total += scores->at[p] * (int16_t)counts[p];
    return total;
}

static double equity_unweighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], int runouts) {
    pair_bytes by_lower[4], all = no_bytes();
    uint8_t counts[PE_ROW];
    int combos = 0;
    PE_UNROLL for (int low = 0; low < 4; low++) {
        by_lower[low] = no_bytes();
        PE_UNROLL for (int high = 0; high < 4; high++)
            EACH_VECTOR by_lower[low].at[v] = v_add8(by_lower[low].at[v], v_load(present[low][high] + v * BYTES));
        EACH_VECTOR all.at[v] = v_add8(all.at[v], by_lower[low].at[v]);
    }
    EACH_VECTOR v_store(counts + v * BYTES, all.at[v]);
    for (int p = 0; p < PE_ROW; p++) combos += counts[p];
    int score = weigh_scores(&scores->plain, all);
    for (int suit = 0; suit < 4; suit++) {
        if (!scores->is_used[suit][3]) continue; /* two cards of a suit flush whenever any hand does */
        pair_bytes by_suiting[4];
        EACH_VECTOR {
            vec higher = v_set8(0), both = v_load(present[suit][suit] + v * BYTES);
            PE_UNROLL for (int low = 0; low < 4; low++) higher = v_add8(higher, v_load(present[low][suit] + v * BYTES));
            by_suiting[3].at[v] = both;
            by_suiting[2].at[v] = v_sub8(higher, both);
            by_suiting[1].at[v] = v_sub8(by_lower[suit].at[v], both);
            by_suiting[0].at[v] = v_sub8(v_sub8(all.at[v], higher), by_suiting[1].at[v]);
        }
        for (int suiting = 0; suiting < 4; suiting++)
            if (scores->is_used[suit][suiting]) score += weigh_scores(&scores->by_suit[suit][suiting], by_suiting[suiting]);
    }
    return combos ? (double)(combos * runouts + score) / (2 * combos * runouts) : NAN;
}

/* Every term is positive, so no weight is lost to cancellation, and the order of adding is the same on every back end. */
static double equity_weighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], const pe_combo_range *range, int runouts) {
    double won[PE_ROW] = {0}, met[PE_ROW] = {0};
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) {
            int16_t halves[PE_ROW];
            for (int p = 0; p < PE_ROW; p++) halves[p] = (int16_t)(scores->plain.at[p] + runouts);
            for (int suit = 0; suit < 4; suit++) {
                int suiting = (low == suit) + 2 * (high == suit);
                if (!scores->is_used[suit][suiting]) continue;
                for (int p = 0; p < PE_ROW; p++) halves[p] = (int16_t)(halves[p] + scores->by_suit[suit][suiting].at[p]);
            }
            for (int p = 0; p < PE_ROW; p++) {
                double weight = range->weights[low][high][p] * (int)present[low][high][p];
                met[p] += weight;
                won[p] += weight * (int)halves[p];
            }
        }
    PE_UNROLL for (int half = PE_ROW / 2; half >= 3; half /= 2)
        for (int p = 0; p < half; p++) won[p] += won[p + half], met[p] += met[p + half];
    double all = met[0] + met[1] + met[2], equity = all > 0 ? (won[0] + won[1] + won[2]) / (2 * runouts * all) : NAN;
    return equity > 1 ? 1 : equity;
}

/* Returns NaN if the range has no hand that can be dealt. */
double PE_KERNEL(combo_against)(const pe_levels *levels, const pe_combo_range *range, const pe_holding *hand) {
    against spot;
    all_scores scores;
    supply unseen;
    uint8_t present[4][4][PE_ROW];
    int lower = hand->own[0] < hand->own[1] ? hand->own[0] : hand->own[1], higher = hand->own[0] + hand->own[1] - lower;
    spot.levels = levels;
    spot.pair = (int)pe_pair_slot(lower >> 2, higher >> 2);
    spot.to_come = 5 - hand->board_size;
    find_plain_levels(&spot, hand);
    find_present(levels, range, hand->unseen, present);

    memset(&scores.plain, 0, sizeof scores.plain);
    memset(scores.is_used, 0, sizeof scores.is_used);
    unseen.ranks = 0;
    if (spot.to_come) fill_supply(&unseen, levels, hand->unseen, 3);
    add_alike(&spot, (pass){0}, &unseen, 0, &scores.plain);
    for (int suit = 0; suit < 4; suit++) {
        pass now = {0, 0, ((lower & 3) == suit) + 2 * ((higher & 3) == suit), 0, pe_suit_ranks(hand->board_bits, suit)};
        if (pe_count_bits(now.board) + spot.to_come < 3) continue;
        for (; now.their_suiting < 4; now.their_suiting++)
            scores.is_used[suit][now.their_suiting] =
                (uint8_t)correct_suiting(&spot, hand, suit, now, &scores.by_suit[suit][now.their_suiting]);
    }
    int left = pe_count_bits(hand->unseen) - 2, runouts = spot.to_come == 2 ? left * (left - 1) / 2 : spot.to_come ? left : 1;
    return range->is_weighted ? equity_weighted(&scores, present, range, runouts) : equity_unweighted(&scores, present, runouts);
}
