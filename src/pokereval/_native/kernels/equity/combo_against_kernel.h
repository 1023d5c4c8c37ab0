/* Scores two-card hands of the same ranks against every combo, on a flop, turn or river.
 *
 * The opponent's 91 pairs of ranks lie side by side, a byte each. A pair's margin is the runouts that the hand wins
 * against it, less those that it loses. The first pass ignores flushes, so it needs only the 91 pairs of ranks to
 * come, each counted as often as the opponent's cards leave it possible. Then, for each suit that can reach three cards
 * on the board and each suiting of the opponent's cards, a correction passes over the runouts where either player has
 * a flush. Scores are integers, and a range's weights come in only at the end. Hands of the same ranks share the first
 * pass, and those that have the same cards of a suit share its corrections.
 *
 * With `counts_ties`, the same passes also count the runouts tied. */

#include "equity/combo_scores.h"

/* The ranks to come are a lane: one pair of ranks on a flop, and one rank on a turn. */
typedef struct {
    pair_bytes lead[PE_PAIRS];      /* by lane: our plain level less each pair's */
    const uint8_t *plain[PE_PAIRS]; /* by lane: the plain levels */
    unsigned over_flush[13];        /* on a flop, by one rank to come: the others that give us a hand above a flush */
    const pe_levels *levels;
    int pair, to_come;
} against;

/* The correction for one suit and one suiting, where so many of the cards to come are of the suit. */
typedef struct {
    int counts_ties, we_flush, they_flush, our_suiting, their_suiting;
    unsigned board; /* its ranks in the suit */
} pass;

/* Sums of a few lanes, before they are widened into scores. */
typedef struct {
    pair_bytes of[KINDS];
} tallies;

PE_INLINE tallies no_tallies(void) { return (tallies){{no_bytes(), no_bytes()}}; }

PE_INLINE vec lead_over(int ours, const uint8_t *theirs) { return v_sub8(v_set8(ours), v_load(theirs)); }

/* What so many runouts add to one kind of score. */
PE_INLINE vec scored(int kind, vec ways, vec lead) {
    return kind == TIES ? v_and(ways, v_equal8(lead, v_set8(0))) : v_with_sign8(ways, lead);
}

PE_INLINE void add_scored(tallies *tally, int counts_ties, int v, vec ways, vec lead) {
    EACH_KIND (kind, counts_ties) tally->of[kind].at[v] = v_add8(tally->of[kind].at[v], scored(kind, ways, lead));
}

PE_INLINE void take_back_scored(tallies *tally, int counts_ties, int v, vec ways, vec lead) {
    EACH_KIND (kind, counts_ties) tally->of[kind].at[v] = v_sub8(tally->of[kind].at[v], scored(kind, ways, lead));
}

PE_INLINE void clear_scores(pair_scores *scores, int counts_ties) {
    EACH_KIND (kind, counts_ties)
        EACH_VECTOR (v) scores->at[kind][2 * v] = scores->at[kind][2 * v + 1] = v_set16(0);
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

PE_INLINE void add_products(pair_scores *scores, int counts_ties, const tallies *tally, const pair_bytes *ways) {
    EACH_KIND (kind, counts_ties)
        EACH_VECTOR (v)
            PE_EACH (half, 0, 2) {
                vec product = v_mul16(v_widen(tally->of[kind].at[v], half), v_widen(ways->at[v], half));
                scores->at[kind][2 * v + half] = v_add16(scores->at[kind][2 * v + half], product);
            }
}

PE_INLINE void add_tallies(pair_scores *scores, int counts_ties, const tallies *tally) {
    EACH_KIND (kind, counts_ties)
        EACH_VECTOR (v)
            PE_EACH (half, 0, 2)
                scores->at[kind][2 * v + half] =
                    v_add16(scores->at[kind][2 * v + half], v_widen(tally->of[kind].at[v], half));
}

/* Cards that may come: how many of each rank are left for each of the opponent's pairs, and the ranks that have any. */
typedef struct {
    pair_bytes left[13];
    unsigned ranks;
} supply;

/* `cards` are those of the supply, and `suiting` picks the opponent's cards that can be among them. */
PE_INLINE void fill_supply(supply *cards_left, const pe_levels *levels, uint64_t cards, int suiting) {
    cards_left->ranks = pe_ranks_among(cards);
    PE_EACH_BIT (rank, cards_left->ranks)
        find_left(levels, suiting, (int)rank, pe_count_bits(cards >> rank & 0x0001000100010001),
                  &cards_left->left[rank]);
}

/* Reads a lane's plain levels, and adds its score in so many `ways`. Returns whether our hand there is above a flush.
 */
PE_INLINE unsigned add_plain_lane(against *spot, int counts_ties, unsigned lane, unsigned slot, const pair_bytes *ways,
                                  tallies *tally) {
    const uint8_t *plain = spot->plain[lane] = spot->levels->plain[5] + PE_ROW * slot;
    int ours = plain[spot->pair];
    unsigned is_over_flush = ours > plain[PE_FLUSH_AT];
    EACH_VECTOR (v) {
        vec lead = spot->lead[lane].at[v] = lead_over(ours, plain + v * BYTES);
        add_scored(tally, counts_ties, v, ways->at[v], lead);
    }
    return is_over_flush;
}

/* As pe_slot, without waiting for its lookups. */
PE_INLINE unsigned flop_slot(const uint8_t *flop) {
    unsigned a = flop[0] >> 2, b = flop[1] >> 2, c = flop[2] >> 2, lower = a < b ? a : b, higher = a + b - lower;
    unsigned low = lower < c ? lower : c, high = higher > c ? higher : c, middle = a + b + c - low - high;
    return low + middle * (middle + 1) / 2 + high * (high + 1) * (high + 2) / 6;
}

/* A byte holds each sum here and below: it is at most twice the 47 unseen cards. */
PE_INLINE void add_plain(against *spot, int counts_ties, const pe_holding *hand, pair_scores *scores) {
    const pe_levels *levels = spot->levels;
    supply unseen;
    pair_bytes ways;
    tallies rest = no_tallies();
    const uint16_t *slots = levels->with_two + 13 * 16 * flop_slot(hand->board);
    if (spot->to_come == 1) {
        fill_supply(&unseen, levels, hand->unseen, 3);
        PE_EACH_BIT (rank, unseen.ranks)
            add_plain_lane(spot, counts_ties, rank, slots[16 * (hand->board[3] >> 2) + rank], &unseen.left[rank],
                           &rest);
    } else {
        /* These rows are seldom in the nearer caches, so all are asked for before the first is needed. */
        for (int high = 0; high < 13; high++)
            for (int low = 0; low <= high; low++) {
                PE_PREFETCH(levels->plain[5] + PE_ROW * slots[16 * high + low]);
                PE_PREFETCH(levels->plain[5] + PE_ROW * slots[16 * high + low] + PE_FLUSH_AT);
            }
        fill_supply(&unseen, levels, hand->unseen, 3);
        memset(spot->over_flush, 0, sizeof spot->over_flush);
        PE_EACH_BIT (high, unseen.ranks) {
            unsigned first_lane = high * (high + 1) / 2, over = 0;
            tallies tally = no_tallies();
            PE_EACH_BIT (low, unseen.ranks & ((1u << high) - 1))
                over |= add_plain_lane(spot, counts_ties, first_lane + low, slots[16 * high + low], &unseen.left[low],
                                       &tally)
                        << low;
            add_products(scores, counts_ties, &tally, &unseen.left[high]);
            find_ways_to_draw_two(&unseen.left[high], &ways);
            spot->over_flush[high] =
                over | add_plain_lane(spot, counts_ties, first_lane + high, slots[17 * high], &ways, &rest) << high;
            PE_EACH_BIT (low, over) spot->over_flush[low] |= 1u << high;
        }
    }
    add_tallies(scores, counts_ties, &rest);
}

/* Our level among flush levels if they have a flush, and otherwise among plain ones. */
PE_INLINE int our_level(const uint8_t *plain, int pair, int our_flush, int we_flush, int they_flush) {
    int among_flushes = we_flush ? our_flush : plain[pair] > plain[PE_FLUSH_AT] ? PE_OVER_FLUSH : 0;
    int among_plain = !we_flush ? plain[pair] : our_flush > PE_OVER_FLUSH ? PE_TOP_LEVEL : plain[PE_FLUSH_AT];
    return they_flush ? among_flushes : among_plain;
}

/* Adds one lane's true score less its plain one, in so many `ways`. `coming` has its ranks that are of the suit. */
PE_INLINE void correct_lane(const against *spot, pass now, unsigned lane, unsigned coming, const pair_bytes *ways,
                            tallies *tally) {
    const uint8_t *plain = spot->plain[lane], *flushes = pe_flush_levels(spot->levels, now.board | coming);
    int our_flush = now.we_flush ? flushes[now.our_suiting * PE_ROW + spot->pair] : 0;
    int ours = our_level(plain, spot->pair, our_flush, now.we_flush, now.they_flush);
    const uint8_t *theirs = now.they_flush ? flushes + now.their_suiting * PE_ROW : plain;
    EACH_VECTOR (v) {
        /* A flush ties only with a flush. */
        add_scored(tally, now.counts_ties && now.we_flush && now.they_flush, v, ways->at[v],
                   lead_over(ours, theirs + v * BYTES));
        take_back_scored(tally, now.counts_ties, v, ways->at[v], spot->lead[lane].at[v]);
    }
}

/* On a flop, corrects the lanes of one card of `rank`, which can come in so many `ways`, with a card of each of
 * `ranks`. `in_all` is the sum of that supply over those ranks. */
PE_INLINE void correct_row(const against *spot, pass now, unsigned rank, unsigned coming, const pair_bytes *ways,
                           const supply *from, int is_suited, int is_lower, unsigned ranks, const pair_bytes *in_all,
                           pair_scores *scores) {
    tallies tally = no_tallies();
    vec *margin = tally.of[MARGIN].at;
    if (!now.we_flush) {
        /* Their flush wins unless we are above one, so its level need not be read. This is the commonest case. */
        unsigned over = ranks & spot->over_flush[rank];
        EACH_VECTOR (v) margin[v] = v_sub8(v_set8(0), in_all->at[v]);
        PE_EACH_BIT (other, ranks & ~over) {
            const pair_bytes *lead = &spot->lead[is_lower ? rank * (rank + 1) / 2 + other : pe_pair_slot(rank, other)];
            EACH_VECTOR (v) take_back_scored(&tally, now.counts_ties, v, from->left[other].at[v], lead->at[v]);
        }
        ranks = over;
    }
    PE_EACH_BIT (other, ranks) {
        if (!now.we_flush)
            EACH_VECTOR (v) margin[v] = v_add8(margin[v], from->left[other].at[v]);
        correct_lane(spot, now, pe_pair_slot(rank, other), coming | (unsigned)is_suited << other, &from->left[other],
                     &tally);
    }
    add_products(scores, now.counts_ties, &tally, ways);
}

/* Every runout whose cards all come from one supply. */
PE_INLINE void correct_alike(const against *spot, pass now, const supply *from, int is_suited, pair_scores *scores) {
    pair_bytes ways, lower = no_bytes();
    tallies rest = no_tallies();
    if (spot->to_come == 1) {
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
    add_tallies(scores, now.counts_ties, &rest);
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
    others.ranks = 0;
    fill_supply(&suited, spot->levels, hand->unseen & of_suit, now.their_suiting);
    if (fewest < spot->to_come) fill_supply(&others, spot->levels, hand->unseen & ~of_suit, 3 - now.their_suiting);
    clear_scores(scores, now.counts_ties);
    for (int coming = fewest > 0 ? fewest : 0; coming <= spot->to_come; coming++) {
        /* Each case gets a copy without the tests in its inner loop. */
        if (on_board + coming + ours < 5) add_correction(spot, now, 0, 1, coming, &suited, &others, scores);
        else if (on_board + coming + theirs < 5) add_correction(spot, now, 1, 0, coming, &suited, &others, scores);
        else add_correction(spot, now, 1, 1, coming, &suited, &others, scores);
    }
    return 1;
}

/* Fills in a suit's corrections for one suiting of our cards. */
PE_INLINE void correct_suit(const against *spot, const pe_holding *hand, int suit, pass now, corrections *found) {
    for (now.their_suiting = 0; now.their_suiting < 4; now.their_suiting++)
        found->is_used[now.their_suiting] =
            (uint8_t)correct_suiting(spot, hand, suit, now, &found->by_suiting[now.their_suiting]);
}

/* The levels on a board as it stands. `suit` has three or more of its cards; if none does, it is the last, and nobody
 * has a flush in it. Treating both cases alike costs less than a mispredicted branch. */
typedef struct {
    int suit, ours[4];        /* by their suiting: our level, among the kind of levels that they have */
    const uint8_t *theirs[4]; /* by their suiting */
} standing;

PE_INLINE standing read_standing(const pe_levels *levels, const pe_holding *table, const uint8_t *own) {
    standing found;
    uint64_t key = 0;
    PE_EACH (i, 0, 5) key += i < table->board_size ? levels->order->key[table->board[i]] : 0;
    int suit = found.suit = pe_lowest_bit(pe_long_suit(key, 3) | 0x8000) / 4;
    unsigned suited = pe_suit_ranks(table->board_bits, suit);
    int our_suiting = ((own[0] & 3) == suit) + 2 * ((own[1] & 3) == suit), needed = 5 - pe_count_bits(suited);
    const uint8_t *plain = levels->plain[table->board_size] + PE_ROW * pe_slot(levels->order, key, table->board_size);
    const uint8_t *flushes = pe_flush_levels(levels, suited);
    int pair = (int)pe_pair_slot(own[0] >> 2, own[1] >> 2), our_flush = flushes[our_suiting * PE_ROW + pair];
    int we_flush = pe_count_bits(our_suiting) >= needed;
    const uint8_t *rows[2] = {plain, flushes};
    int ours[2] = {our_level(plain, pair, our_flush, we_flush, 0), our_level(plain, pair, our_flush, we_flush, 1)};
    PE_EACH (suiting, 0, 4) {
        int they_flush = (suiting + 1) / 2 >= needed;
        found.theirs[suiting] = rows[they_flush] + they_flush * suiting * PE_ROW;
        found.ours[suiting] = ours[they_flush];
    }
    return found;
}

PE_INLINE vec score_standing(const standing *board, int kind, int suiting, int v, vec combos) {
    return scored(kind, combos, lead_over(board->ours[suiting], board->theirs[suiting] + v * BYTES));
}

PE_INLINE void set_standing_scores(standing board, int counts_ties, all_scores *scores, corrections *found) {
    PE_EACH (suiting, 0, 4) {
        EACH_KIND (kind, counts_ties)
            EACH_VECTOR (v) {
                vec score = score_standing(&board, kind, suiting, v, v_set8(1));
                PE_EACH (half, 0, 2) found->by_suiting[suiting].at[kind][2 * v + half] = v_widen(score, half);
            }
        found->is_used[suiting] = 1;
    }
    scores->suits = 1u << board.suit;
    scores->of_suit[board.suit] = found;
}

/* What sum_unweighted would give. A pair of ranks has 16 combos at most, so for one board the sums fit in bytes. */
PE_INLINE pe_weighed sum_standing(standing board, const pe_levels *levels, const pe_combo_range *range, uint64_t unseen,
                                  int counts_ties) {
    vec counted = v_set8(0), sum[KINDS] = {v_set8(0), v_set8(0)}, by_suiting[4];
    combo_counts counts;
    EACH_VECTOR (v) {
        count_combos(levels, range, unseen, v, &counts);
        count_by_suiting(range, &counts, board.suit, v, by_suiting);
        counted = v_add8(counted, counts.all);
        EACH_KIND (kind, counts_ties)
            PE_EACH (suiting, 0, 4)
                sum[kind] = v_add8(sum[kind], score_standing(&board, kind, suiting, v, by_suiting[suiting]));
    }
    return total_unweighted(sum_bytes(sum[MARGIN]), sum_bytes(sum[TIES]), counted, 1);
}

/* Weighs the scores three times: against the range's combos that the hand beats now, ties with and loses to. */
PE_NO_INLINE void weigh_by_standing(const all_scores *scores, const pe_levels *levels, const pe_combo_range *range,
                                    const pe_holding *hand, const uint8_t *own, int runouts, pe_weighed *weighed) {
    standing board = read_standing(levels, hand, own);
    pe_combo_range part;
    part.weights = range->weights;
    for (int outcome = PE_WIN; outcome <= PE_LOSE; outcome++) {
        EACH_VECTOR (v) {
            vec is_kept[4];
            PE_EACH (suiting, 0, 4)
                is_kept[suiting] =
                    v_equal8(score_standing(&board, MARGIN, suiting, v, v_set8(1)), v_set8(PE_TIE - outcome));
            for (int low = 0; low < 4; low++)
                for (int high = 0; high < 4; high++)
                    v_store(
                        part.has[low][high] + v * BYTES,
                        v_and(has_combo(range, low, high, v), is_kept[(low == board.suit) + 2 * (high == board.suit)]));
        }
        weighed[outcome] = weigh_scores(scores, levels, &part, hand->unseen, runouts, 1);
    }
}

PE_INLINE void score_hands(const pe_levels *levels, const pe_combo_range *range, const pe_holding *table,
                           const uint8_t *hands, int count, int counts_ties, int by_standing, pe_weighed *weighed,
                           pe_combo_scores *each) {
    against spot;
    all_scores scores;
    corrections by_suit[4][4]; /* [suit][our suiting] */
    unsigned is_corrected = 0;
    pe_holding hand = *table;
    spot.levels = levels;
    spot.pair = (int)pe_pair_slot(hands[0] >> 2, hands[1] >> 2);
    spot.to_come = hand.to_come;
    clear_scores(&scores.plain, counts_ties);
    for (int i = 0; i < count; i++, hands += 2) {
        hand.unseen = table->unseen & ~(levels->order->bit[hands[0]] | levels->order->bit[hands[1]]);
        if (!spot.to_come && range && !range->weights) {
            weighed[i] = sum_standing(read_standing(levels, table, hands), levels, range, hand.unseen, counts_ties);
            continue;
        }
        scores.suits = 0;
        if (!spot.to_come) set_standing_scores(read_standing(levels, table, hands), counts_ties, &scores, by_suit[0]);
        else if (!i) add_plain(&spot, counts_ties, &hand, &scores.plain);
        for (int suit = 0; spot.to_come && suit < 4; suit++) {
            int suiting = ((hands[0] & 3) == suit) + 2 * ((hands[1] & 3) == suit);
            pass now = {counts_ties, 0, 0, suiting, 0, pe_suit_ranks(hand.board_bits, suit)};
            if (pe_count_bits(now.board) + spot.to_come < 3) continue;
            if (!(is_corrected >> (4 * suit + suiting) & 1))
                correct_suit(&spot, &hand, suit, now, &by_suit[suit][suiting]);
            is_corrected |= 1u << (4 * suit + suiting);
            scores.suits |= 1u << suit;
            scores.of_suit[suit] = &by_suit[suit][suiting];
        }
        int left = pe_count_bits(hand.unseen) - 2;
        int runouts = spot.to_come == 2 ? left * (left - 1) / 2 : spot.to_come ? left : 1;
        if (by_standing) weigh_by_standing(&scores, levels, range, &hand, hands, runouts, &weighed[3 * i]);
        else if (range) weighed[i] = weigh_scores(&scores, levels, range, hand.unseen, runouts, counts_ties);
        else write_scores(&scores, &each[i]);
    }
}

/* `hands` are of the same ranks, each with its lower card first. `table` has the board and the unseen cards. Each
 * hand's scores are weighed by a `range`; or, if that is NULL, written to `each`, where those of blocked combos mean
 * nothing. PE_BY_STANDING is for a board with cards to come, and has three of `weighed` for each hand. */
void PE_KERNEL(combos_against)(const pe_levels *levels, const pe_combo_range *range, const pe_holding *table,
                               const uint8_t *hands, int count, int detail, pe_weighed *weighed,
                               pe_combo_scores *each) {
    if (detail == PE_SCORES) score_hands(levels, range, table, hands, count, 0, 0, weighed, each);
    else score_hands(levels, range, table, hands, count, 1, detail == PE_BY_STANDING, weighed, each);
}
