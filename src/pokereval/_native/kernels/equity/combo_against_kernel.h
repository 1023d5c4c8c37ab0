/* Counts the exact equity of one two-card hand against a weighted range, on a flop, turn or river.
 *
 * The opponent's 91 pairs of ranks lie side by side, a byte each. A pair's score is the runouts that the hand wins
 * against it, less those that it loses. The first pass ignores flushes, so it needs only the 91 pairs of ranks to
 * come, each counted as often as the opponent's cards leave it possible. Then, for each suit that can reach three cards
 * on the board and each suiting of the opponent's cards, a correction passes over the runouts where either player has
 * a flush. Scores are integers, and the range's weights come in only at the end. */

enum { ROW_VECTORS = PE_ROW / BYTES };
#define EACH_VECTOR(v) PE_UNROLLED_FOR (int v = 0; v < ROW_VECTORS; v++)

typedef struct {
    vec at[ROW_VECTORS];
} pair_bytes;
typedef struct {
    vec at[2 * ROW_VECTORS];
} pair_scores; /* as words */

/* The ranks to come are a lane: one pair of ranks on a flop, one rank on a turn, and the one lane 0 on a river. */
typedef struct {
    pair_bytes lead[PE_PAIRS];      /* by lane: our plain level less each pair's */
    const uint8_t *plain[PE_PAIRS]; /* by lane: the plain levels */
    unsigned over_flush[13];        /* on a flop, by one rank to come: the others that give us a hand above a flush */
    const pe_levels *levels;
    int pair, to_come;
} against;

/* The correction for one suit and one suiting, where so many of the cards to come are of the suit. */
typedef struct {
    int we_flush, they_flush, our_suiting, their_suiting;
    unsigned board; /* its ranks in the suit */
} pass;

PE_INLINE pair_bytes no_bytes(void) {
    pair_bytes none;
    EACH_VECTOR (v) none.at[v] = v_set8(0);
    return none;
}

PE_INLINE void clear_scores(pair_scores *scores) {
    EACH_VECTOR (v) scores->at[2 * v] = scores->at[2 * v + 1] = v_set16(0);
}

/* How many of `count` cards of a rank are left, once the opponent holds those that the suiting picks. */
PE_INLINE void find_left(const pe_levels *levels, int suiting, int rank, int count, pair_bytes *left) {
    const uint8_t *holds = levels->holds + (13 * suiting + rank) * PE_ROW;
    EACH_VECTOR (v) left->at[v] = v_excess8(v_set8(count), v_load(holds + v * BYTES));
}

PE_INLINE void find_ways_to_draw_two(const pair_bytes *left, pair_bytes *ways) {
    EACH_VECTOR (v)
        ways->at[v] = v_add8(v_add8(v_excess8(left->at[v], v_set8(1)), v_excess8(left->at[v], v_set8(2))),
                             v_excess8(left->at[v], v_set8(3)));
}

PE_INLINE void add_products(pair_scores *scores, const pair_bytes *tally, const pair_bytes *ways) {
    EACH_VECTOR (v)
        PE_UNROLLED_FOR (int half = 0; half < 2; half++)
            scores->at[2 * v + half] =
                v_add16(scores->at[2 * v + half], v_mul16(v_widen(tally->at[v], half), v_widen(ways->at[v], half)));
}

PE_INLINE void add_bytes(pair_scores *scores, const pair_bytes *tally) {
    EACH_VECTOR (v)
        PE_UNROLLED_FOR (int half = 0; half < 2; half++)
            scores->at[2 * v + half] = v_add16(scores->at[2 * v + half], v_widen(tally->at[v], half));
}

/* Cards that may come: how many of each rank are left for each of the opponent's pairs, and the ranks that have any. */
typedef struct {
    pair_bytes left[13];
    unsigned ranks;
} supply;

/* `cards` are those of the supply, and `suiting` picks the opponent's cards that can be among them. */
PE_INLINE void fill_supply(supply *cards_left, const pe_levels *levels, uint64_t cards, int suiting) {
    cards_left->ranks = (unsigned)(cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1fff;
    PE_EACH_BIT (rank, cards_left->ranks)
        find_left(levels, suiting, (int)rank, pe_count_bits(cards >> rank & 0x0001000100010001),
                  &cards_left->left[rank]);
}

/* Reads a lane's plain levels, and adds its score in so many `ways`. Returns whether our hand there is above a flush.
 */
PE_INLINE unsigned add_plain_lane(against *spot, unsigned lane, unsigned slot, const pair_bytes *ways,
                                  pair_bytes *tally) {
    const uint8_t *plain = spot->plain[lane] = spot->levels->plain + PE_ROW * slot;
    int ours = plain[spot->pair];
    unsigned is_over_flush = ours > plain[PE_FLUSH_AT];
    EACH_VECTOR (v) {
        vec lead = spot->lead[lane].at[v] = v_sub8(v_set8(ours), v_load(plain + v * BYTES));
        tally->at[v] = v_add8(tally->at[v], v_with_sign8(ways->at[v], lead));
    }
    return is_over_flush;
}

/* A byte holds each sum here and below: it is at most twice the 47 unseen cards. */
PE_INLINE void add_plain(against *spot, const pe_holding *hand, pair_scores *scores) {
    const pe_levels *levels = spot->levels;
    uint64_t key = 0;
    supply unseen;
    pair_bytes ways, rest = no_bytes();
    for (int i = 0; i < 3; i++) key += levels->order->key[hand->board[i]];
    const uint16_t *slots = levels->with_two + 13 * 16 * pe_slot(levels->order, key, 3);
    if (spot->to_come == 0) {
        EACH_VECTOR (v) ways.at[v] = v_set8(1);
        add_plain_lane(spot, 0, slots[16 * (hand->board[3] >> 2) + (hand->board[4] >> 2)], &ways, &rest);
    } else if (spot->to_come == 1) {
        fill_supply(&unseen, levels, hand->unseen, 3);
        PE_EACH_BIT (rank, unseen.ranks)
            add_plain_lane(spot, rank, slots[16 * (hand->board[3] >> 2) + rank], &unseen.left[rank], &rest);
    } else {
        /* These rows are seldom in the nearer caches, so all are asked for before the first is needed. */
        for (int high = 0; high < 13; high++)
            for (int low = 0; low <= high; low++) {
                PE_PREFETCH(levels->plain + PE_ROW * slots[16 * high + low]);
                PE_PREFETCH(levels->plain + PE_ROW * slots[16 * high + low] + PE_FLUSH_AT);
            }
        fill_supply(&unseen, levels, hand->unseen, 3);
        memset(spot->over_flush, 0, sizeof spot->over_flush);
        PE_EACH_BIT (high, unseen.ranks) {
            unsigned first_lane = high * (high + 1) / 2, over = 0;
            pair_bytes tally = no_bytes();
            PE_EACH_BIT (low, unseen.ranks & ((1u << high) - 1))
                over |= add_plain_lane(spot, first_lane + low, slots[16 * high + low], &unseen.left[low], &tally)
                        << low;
            add_products(scores, &tally, &unseen.left[high]);
            find_ways_to_draw_two(&unseen.left[high], &ways);
            spot->over_flush[high] = over | add_plain_lane(spot, first_lane + high, slots[17 * high], &ways, &rest)
                                                << high;
            PE_EACH_BIT (low, over) spot->over_flush[low] |= 1u << high;
        }
    }
    add_bytes(scores, &rest);
}

PE_INLINE const uint8_t *flush_levels(const against *spot, pass now, unsigned coming) {
    return spot->levels->flushes + (size_t)4 * PE_ROW * spot->levels->flush_row[now.board | coming];
}

/* Adds one lane's true score less its plain one, in so many `ways`. `coming` has its ranks that are of the suit. */
PE_INLINE void correct_lane(const against *spot, pass now, unsigned lane, unsigned coming, const pair_bytes *ways,
                            pair_bytes *tally) {
    const uint8_t *plain = spot->plain[lane], *flushes = flush_levels(spot, now, coming);
    int ours = now.we_flush ? flushes[now.our_suiting * PE_ROW + spot->pair] : 0;
    if (!now.we_flush) ours = plain[spot->pair] > plain[PE_FLUSH_AT] ? PE_OVER_FLUSH : 0;
    else if (!now.they_flush) ours = ours > PE_OVER_FLUSH ? PE_TOP_LEVEL : plain[PE_FLUSH_AT];
    const uint8_t *theirs = now.they_flush ? flushes + now.their_suiting * PE_ROW : plain;
    EACH_VECTOR (v) {
        vec true_score = v_with_sign8(ways->at[v], v_sub8(v_set8(ours), v_load(theirs + v * BYTES)));
        tally->at[v] = v_add8(tally->at[v], v_sub8(true_score, v_with_sign8(ways->at[v], spot->lead[lane].at[v])));
    }
}

/* On a flop, corrects the lanes of one card of `rank`, which can come in so many `ways`, with a card of each of
 * `ranks`. `in_all` is the sum of that supply over those ranks. */
PE_INLINE void correct_row(const against *spot, pass now, unsigned rank, unsigned coming, const pair_bytes *ways,
                           const supply *from, int is_suited, int is_lower, unsigned ranks, const pair_bytes *in_all,
                           pair_scores *scores) {
    pair_bytes tally = no_bytes();
    if (!now.we_flush) {
        /* Their flush wins unless we are above one, so its level need not be read. This is the commonest case. */
        unsigned over = ranks & spot->over_flush[rank];
        EACH_VECTOR (v) tally.at[v] = v_sub8(v_set8(0), in_all->at[v]);
        PE_EACH_BIT (other, ranks & ~over) {
            const pair_bytes *lead = &spot->lead[is_lower ? rank * (rank + 1) / 2 + other : pe_pair_slot(rank, other)];
            EACH_VECTOR (v) tally.at[v] = v_sub8(tally.at[v], v_with_sign8(from->left[other].at[v], lead->at[v]));
        }
        ranks = over;
    }
    PE_EACH_BIT (other, ranks) {
        if (!now.we_flush)
            EACH_VECTOR (v) tally.at[v] = v_add8(tally.at[v], from->left[other].at[v]);
        correct_lane(spot, now, pe_pair_slot(rank, other), coming | (unsigned)is_suited << other, &from->left[other],
                     &tally);
    }
    add_products(scores, &tally, ways);
}

/* Every runout whose cards all come from one supply. */
PE_INLINE void correct_alike(const against *spot, pass now, const supply *from, int is_suited, pair_scores *scores) {
    pair_bytes ways, rest = no_bytes(), lower = no_bytes();
    if (spot->to_come == 0) {
        EACH_VECTOR (v) ways.at[v] = v_set8(1);
        correct_lane(spot, now, 0, 0, &ways, &rest);
    } else if (spot->to_come == 1) {
        PE_EACH_BIT (rank, from->ranks)
            correct_lane(spot, now, rank, (unsigned)is_suited << rank, &from->left[rank], &rest);
    } else {
        PE_EACH_BIT (high, from->ranks) {
            correct_row(spot, now, high, (unsigned)is_suited << high, &from->left[high], from, is_suited, 1,
                        from->ranks & ((1u << high) - 1), &lower, scores);
            EACH_VECTOR (v) lower.at[v] = v_add8(lower.at[v], from->left[high].at[v]);
            if (is_suited) continue;
            find_ways_to_draw_two(&from->left[high], &ways);
            correct_lane(spot, now, high * (high + 3) / 2, 0, &ways, &rest);
        }
    }
    add_bytes(scores, &rest);
}

/* Every runout of one card of the suit and one that is not. */
PE_INLINE void correct_mixed(const against *spot, pass now, const supply *suited, const supply *others,
                             pair_scores *scores) {
    pair_bytes in_all = no_bytes();
    PE_EACH_BIT (rank, others->ranks)
        EACH_VECTOR (v) in_all.at[v] = v_add8(in_all.at[v], others->left[rank].at[v]);
    PE_EACH_BIT (rank, suited->ranks)
        correct_row(spot, now, rank, 1u << rank, &suited->left[rank], others, 0, 0, others->ranks, &in_all, scores);
}

PE_INLINE void add_correction(const against *spot, pass now, int we_flush, int they_flush, int coming,
                              const supply *suited, const supply *others, pair_scores *scores) {
    now.we_flush = we_flush;
    now.they_flush = they_flush;
    if (!coming) correct_alike(spot, now, others, 0, scores);
    else if (coming == spot->to_come) correct_alike(spot, now, suited, 1, scores);
    else correct_mixed(spot, now, suited, others, scores);
}

/* Fills in one suiting's correction, and returns whether it has any. */
PE_INLINE int correct_suiting(const against *spot, const pe_holding *hand, int suit, pass now, pair_scores *scores) {
    int on_board = pe_count_bits(now.board), ours = pe_count_bits(now.our_suiting),
        theirs = pe_count_bits(now.their_suiting);
    int fewest = 5 - on_board - (ours > theirs ? ours : theirs);
    if (fewest > spot->to_come) return 0;
    uint64_t of_suit = (uint64_t)0x1fff << 16 * suit;
    supply suited, others;
    suited.ranks = others.ranks = 0;
    if (spot->to_come) fill_supply(&suited, spot->levels, hand->unseen & of_suit, now.their_suiting);
    if (spot->to_come && fewest < spot->to_come)
        fill_supply(&others, spot->levels, hand->unseen & ~of_suit, 3 - now.their_suiting);
    clear_scores(scores);
    for (int coming = fewest > 0 ? fewest : 0; coming <= spot->to_come; coming++) {
        /* Each case gets a copy without the tests in its inner loop. */
        if (on_board + coming + ours < 5) add_correction(spot, now, 0, 1, coming, &suited, &others, scores);
        else if (on_board + coming + theirs < 5) add_correction(spot, now, 1, 0, coming, &suited, &others, scores);
        else add_correction(spot, now, 1, 1, coming, &suited, &others, scores);
    }
    return 1;
}

/* By [suit][suiting], and whether each has been filled in. */
typedef struct {
    pair_scores plain, by_suit[4][4];
    uint8_t is_used[4][4];
} all_scores;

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

static double equity_unweighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], int runouts) {
    pair_bytes by_lower[4], all = no_bytes();
    sums counted = s_zero();
    PE_UNROLLED_FOR (int low = 0; low < 4; low++) {
        by_lower[low] = no_bytes();
        PE_UNROLLED_FOR (int high = 0; high < 4; high++)
            EACH_VECTOR (v) by_lower[low].at[v] = v_add8(by_lower[low].at[v], v_load(present[low][high] + v * BYTES));
        EACH_VECTOR (v) all.at[v] = v_add8(all.at[v], by_lower[low].at[v]);
    }
    EACH_VECTOR (v)
        counted = s_add_products(counted, v_add16(v_widen(all.at[v], 0), v_widen(all.at[v], 1)), v_set16(1));
    sums weighed = add_weighed(s_zero(), &scores->plain, &all);
    for (int suit = 0; suit < 4; suit++) {
        if (!scores->is_used[suit][3]) continue; /* two cards of a suit flush whenever any hand does */
        pair_bytes by_suiting[4];
        EACH_VECTOR (v) {
            vec higher = v_set8(0), both = v_load(present[suit][suit] + v * BYTES);
            PE_UNROLLED_FOR (int low = 0; low < 4; low++)
                higher = v_add8(higher, v_load(present[low][suit] + v * BYTES));
            by_suiting[3].at[v] = both;
            by_suiting[2].at[v] = v_sub8(higher, both);
            by_suiting[1].at[v] = v_sub8(by_lower[suit].at[v], both);
            by_suiting[0].at[v] = v_sub8(v_sub8(all.at[v], higher), by_suiting[1].at[v]);
        }
        for (int suiting = 0; suiting < 4; suiting++)
            if (scores->is_used[suit][suiting])
                weighed = add_weighed(weighed, &scores->by_suit[suit][suiting], &by_suiting[suiting]);
    }
    /* The score may be negative, and its low 32 bits are right whichever way the parts were added. */
    int combos = (int)s_total(counted), score = (int32_t)(uint32_t)s_total(weighed);
    return combos ? (double)(combos * runouts + score) / (2 * combos * runouts) : NAN;
}

/* Every term is positive, so no weight is lost to cancellation, and the order of adding is the same on every back end.
 */
static double equity_weighted(const all_scores *scores, uint8_t present[4][4][PE_ROW], const pe_combo_range *range,
                              int runouts) {
    double won[PE_ROW] = {0}, met[PE_ROW] = {0};
    for (int low = 0; low < 4; low++)
        for (int high = 0; high < 4; high++) {
            int16_t halves[PE_ROW];
            const pair_scores *corrections[4];
            int count = 0;
            for (int suit = 0; suit < 4; suit++) {
                int suiting = (low == suit) + 2 * (high == suit);
                corrections[count] = &scores->by_suit[suit][suiting];
                count += scores->is_used[suit][suiting];
            }
            for (int v = 0; v < 2 * ROW_VECTORS; v++) {
                vec score = v_add16(scores->plain.at[v], v_set16(runouts));
                for (int i = 0; i < count; i++) score = v_add16(score, corrections[i]->at[v]);
                v_store(halves + v * WORDS, score);
            }
            for (int p = 0; p < PE_ROW; p++) {
                double weight = range->weights[low][high][p] * (int)present[low][high][p];
                met[p] += weight;
                won[p] += weight * (int)halves[p];
            }
        }
    PE_UNROLLED_FOR (int half = PE_ROW / 2; half >= 3; half /= 2)
        for (int p = 0; p < half; p++) won[p] += won[p + half], met[p] += met[p + half];
    double all = met[0] + met[1] + met[2], equity = all > 0 ? (won[0] + won[1] + won[2]) / (2 * runouts * all) : NAN;
    return equity > 1 ? 1 : equity;
}

/* Returns NaN if the range has no hand that can be dealt. */
double PE_KERNEL(combo_against)(const pe_levels *levels, const pe_combo_range *range, const pe_holding *hand) {
    against spot;
    all_scores scores;
    uint8_t present[4][4][PE_ROW];
    int lower = hand->own[0] < hand->own[1] ? hand->own[0] : hand->own[1], higher = hand->own[0] + hand->own[1] - lower;
    spot.levels = levels;
    /* Only the lanes that can be dealt are filled in or read, but GCC cannot tell that a river's is among them. */
    spot.plain[0] = levels->plain;
    spot.lead[0] = no_bytes();
    spot.pair = (int)pe_pair_slot(lower >> 2, higher >> 2);
    spot.to_come = 5 - hand->board_size;
    find_present(levels, range, hand->unseen, present);

    clear_scores(&scores.plain);
    memset(scores.is_used, 0, sizeof scores.is_used);
    add_plain(&spot, hand, &scores.plain);
    for (int suit = 0; suit < 4; suit++) {
        pass now = {0, 0, ((lower & 3) == suit) + 2 * ((higher & 3) == suit), 0, pe_suit_ranks(hand->board_bits, suit)};
        if (pe_count_bits(now.board) + spot.to_come < 3) continue;
        for (; now.their_suiting < 4; now.their_suiting++)
            scores.is_used[suit][now.their_suiting] =
                (uint8_t)correct_suiting(&spot, hand, suit, now, &scores.by_suit[suit][now.their_suiting]);
    }
    int left = pe_count_bits(hand->unseen) - 2;
    int runouts = spot.to_come == 2 ? left * (left - 1) / 2 : spot.to_come ? left : 1;
    return range->is_weighted ? equity_weighted(&scores, present, range, runouts)
                              : equity_unweighted(&scores, present, runouts);
}
