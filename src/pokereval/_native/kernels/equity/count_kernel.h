/* Counts every runout of a spot of known hands, and gives each player's share of each pot, or one's categories.
 *
 * In: a valid pe_spot, and the pe_sides of its high and low. Out: pe_counts, all of them integers.
 *
 * Without flushes only the ranks to come matter, so one lane stands for up to 1,024 runouts. The runouts in which a
 * suit lets somebody flush are a flush_group, where one stand-in rank a player decides. Two suits cannot both have
 * three cards, so groups never overlap. The few runouts that the stand-in ranks would get wrong are exceptions: they
 * leave their group, and are counted one lane each with true ranks. */
#include "equity/weights.h"
#include "equity/tally.h"
#include "equity/categories.h"
#include "equity/lane_ranks.h"

typedef struct {
    const pe_side *sides;
    const pe_spot *spot;
    pe_workspace *work;
    pe_counts *counts;
    int has_low, to_come, exceptions;
    lanes plain;
} counting;

/* One suit of a spot, as masks of ranks. */
typedef struct {
    int number;
    unsigned own[PE_PLAYERS], board, unseen;
    supply cards;
    unsigned seeds[PE_PLAYERS * PE_STRAIGHTS]; /* ranks whose coming makes somebody a straight flush */
    int seed_count;
    int16_t by_lowest[13]; /* straight-flush runouts of this suit alone, by their lowest rank */
} suit_view;

PE_INLINE void tally_wanted(const counting *count, const lanes *from) {
    if (count->spot->wants_categories) tally_categories(from, count->sides, count->counts);
    else tally(from, count->spot, count->has_low, count->counts);
}

static void tally_exceptions(counting *count) {
    pe_workspace *work = count->work;
    lanes exceptions;
    exceptions.count = count->exceptions;
    exceptions.weights = work->exception_weights;
    exceptions.at_least = NULL;
    exceptions.group_count = 0;
    v_store(work->exception_weights + count->exceptions, v_set16(0));
    for (int p = 0; p < count->spot->players; p++)
        for (int side = 0; side < 2; side++) exceptions.ranks[side][p] = work->exception_ranks[side][p];
    tally_wanted(count, &exceptions);
    count->exceptions = 0;
}

PE_INLINE int add_exception(counting *count, int weight) {
    if (count->exceptions == PE_EXCEPTIONS) tally_exceptions(count);
    count->work->exception_weights[count->exceptions] = (int16_t)weight;
    return count->exceptions++;
}

PE_INLINE void make_exception(counting *count, int16_t *group, uint64_t key, int weight, const int16_t *flush) {
    if (!weight) return;
    pe_workspace *work = count->work;
    unsigned lane = pe_slot(count->sides->order, key, count->to_come);
    int at = add_exception(count, weight);
    work->weights[lane] -= (int16_t)weight;
    group[lane] -= (int16_t)weight;
    for (int p = 0; p < count->spot->players; p++) {
        int16_t plain = count->plain.ranks[0][p][lane];
        work->exception_ranks[0][p][at] = flush[p] > plain ? flush[p] : plain;
        if (count->has_low) work->exception_ranks[1][p][at] = count->plain.ranks[1][p][lane];
    }
}

/* Moves out every runout whose cards of the suit are exactly `coming`, and `others` more are not of it. */
static void move_out(counting *count, suit_view *suit, unsigned coming, uint64_t key, int others) {
    const pe_order *order = count->sides->order;
    const uint8_t *left = suit->cards.others + 1;
    int16_t flush[PE_PLAYERS], *group = count->work->suited[suit->number][others];
    for (int p = 0; p < count->spot->players; p++)
        flush[p] = (int16_t)(order->exactly_two ? pe_omaha_flush(order, suit->own[p], suit->board | coming)
                                                : order->flush[suit->own[p] | suit->board | coming]);
    if (others == 0) {
        make_exception(count, group, key, 1, flush);
        suit->by_lowest[pe_lowest_bit(coming)]++;
    }
    for (int high = 0; others && high < 13; high++) {
        uint64_t with_high = key + rank_key(order, high);
        if (others == 1) make_exception(count, group, with_high, left[high], flush);
        else
            for (int low = 0; low <= high; low++)
                make_exception(count, group, with_high + rank_key(order, low),
                               low == high ? CHOOSE[left[low]][2] : left[low] * left[high], flush);
    }
}

/* Visits each set of the suit's ranks that holds this seed and no earlier one. */
static void move_out_supersets(counting *count, suit_view *suit, int seed, unsigned coming, uint64_t key, int others,
                               unsigned candidates) {
    for (int earlier = 0; earlier < seed; earlier++)
        if (!(suit->seeds[earlier] & ~coming)) return;
    move_out(count, suit, coming, key, others);
    while (others && candidates) {
        int rank = pe_lowest_bit(candidates);
        candidates &= candidates - 1;
        move_out_supersets(count, suit, seed, coming | 1u << rank, key + rank_key(count->sides->order, rank),
                           others - 1, candidates);
    }
}

PE_INLINE void move_out_straight_flushes(counting *count, suit_view *suit) {
    const pe_order *order = count->sides->order;
    suit->seed_count = 0;
    for (int p = 0; p < count->spot->players; p++) {
        unsigned own = suit->own[p];
        if (pe_count_bits(own | suit->board) + count->to_come < 5) continue;
        for (int i = 0; i < order->straight_count; i++) {
            unsigned missing = order->straights[i] & ~(own | suit->board);
            suit->seeds[suit->seed_count] = missing;
            suit->seed_count += (int)!(missing & ~suit->unseen) & (pe_count_bits(missing) <= count->to_come) &
                                (!order->exactly_two | (pe_count_bits(order->straights[i] & own) == 2));
        }
    }
    for (int seed = 0; seed < suit->seed_count; seed++) {
        unsigned coming = suit->seeds[seed];
        uint64_t key = 0;
        for (unsigned left = coming; left; left &= left - 1) key += rank_key(order, pe_lowest_bit(left));
        move_out_supersets(count, suit, seed, coming, key, count->to_come - pe_count_bits(coming),
                           suit->unseen & ~coming);
    }
}

/* A flush's stand-in rank: above every lesser category, and ordered by the highest own card. */
PE_INLINE int16_t stand_in(const pe_order *order, unsigned own) {
    return (int16_t)(order->first_flush + pe_highest_bit(2 * own + 1));
}

/* Where any five play and the whole board is of one suit, an own card counts only if it is above the board's lowest. */
static void add_suited_boards(counting *count, const suit_view *suit) {
    for (unsigned left = suit->unseen; left; left &= left - 1) {
        int lowest = pe_lowest_bit(left), above = pe_count_bits(left) - 1, ways = 1;
        for (int i = 0; i < count->to_come - 1; i++) ways = ways * (above - i) / (i + 1);
        int at = add_exception(count, ways - suit->by_lowest[lowest]);
        unsigned playing = ~0u << pe_lowest_bit(suit->board | left);
        for (int p = 0; p < count->spot->players; p++)
            count->work->exception_ranks[0][p][at] = stand_in(count->sides->order, suit->own[p] & playing);
    }
}

/* Appends the suit's groups, and returns how many. */
PE_INLINE int group_suit(counting *count, int number, flush_group *groups) {
    const pe_order *order = count->sides->order;
    const pe_spot *spot = count->spot;
    int16_t (*weights)[PE_LANES] = count->work->suited[number];
    suit_view suit;
    int most_own = 0, found = 0;
    for (int p = 0; p < spot->players; p++) {
        suit.own[p] = pe_suit_ranks(spot->own_bits[p], number);
        int held = pe_count_bits(suit.own[p]);
        most_own = held > most_own ? held : most_own;
    }
    suit.board = pe_suit_ranks(spot->board_bits, number);
    int most_on_board = pe_count_bits(suit.board) + count->to_come;
    int needed = most_own >= 2 ? 3 : order->exactly_two ? 6 : 5 - most_own;
    int terms = most_on_board - needed + 1 < count->to_come + 1 ? most_on_board - needed + 1 : count->to_come + 1;
    if (terms <= 0) return 0;

    suit.number = number;
    suit.unseen = pe_suit_ranks(spot->unseen, number);
    suit.cards = supply_of(spot->unseen, number);
    memset(suit.by_lowest, 0, sizeof suit.by_lowest);
    weigh_suit(&suit.cards, count->to_come, terms, number, count->work);
    move_out_straight_flushes(count, &suit);

    for (int others = 0; others < terms; others++) {
        if (order->exactly_two && others) {
            /* The same players flush however long the suit is, so one group serves. */
            for (int lane = 0; lane < count->plain.count; lane += WORDS)
                v_store(weights[0] + lane, v_add16(v_load(weights[0] + lane), v_load(weights[others] + lane)));
            continue;
        }
        int own_needed = order->exactly_two ? 2 : 5 - (most_on_board - others);
        flush_group *group = &groups[found++];
        group->weights = weights[others];
        group->is_counted_apart = count->has_low || !own_needed;
        for (int p = 0; p < spot->players; p++)
            group->flush[p] = pe_count_bits(suit.own[p]) >= own_needed ? stand_in(order, suit.own[p]) : 0;
        if (!own_needed) add_suited_boards(count, &suit);
    }
    return found;
}

static void add_board(counting *count) {
    const pe_spot *spot = count->spot;
    int at = add_exception(count, 1);
    for (int side = 0; side <= count->has_low; side++) {
        const pe_order *order = count->sides[side].order;
        uint64_t board_key = key_of(order, spot->board, spot->board_size);
        for (int p = 0; p < spot->players; p++)
            count->work->exception_ranks[side][p][at] =
                (int16_t)(order->exactly_two
                              ? pe_rank_omaha(order, spot->own[p], spot->own_size, spot->own_bits[p], board_key,
                                              spot->board_bits, spot->board_size)
                              : pe_rank_best_five(order, board_key + key_of(order, spot->own[p], 2),
                                                  spot->board_bits | spot->own_bits[p], spot->board_size + 2));
    }
}

static void count_lanes(counting *count) {
    const pe_spot *spot = count->spot;
    flush_group groups[MOST_GROUPS];
    lanes *plain = &count->plain;
    plain->count = MULTISET_COUNT[count->to_come][13];
    plain->weights = count->work->weights;
    plain->at_least = NULL;
    plain->groups = groups;
    plain->group_count = 0;
    for (int side = 0; side <= count->has_low; side++)
        for (int p = 0; p < spot->players; p++) {
            plain->ranks[side][p] = lane_ranks(&count->sides[side], spot, p, count->work->ranks[side][p]);
            for (int lane = 0; lane < PE_ROW; lane += 32) PE_PREFETCH(plain->ranks[side][p] + lane);
        }
    supply cards = supply_of(spot->unseen, -1);
    weigh_all(&cards, count->to_come, count->work);
    for (int suit = 0; suit < 4; suit++) plain->group_count += group_suit(count, suit, groups + plain->group_count);
    tally_wanted(count, plain);

    /* In a split game a flush wins a share that depends on the lane's lows, so each group is tallied in full. */
    int group_count = count->has_low ? plain->group_count : 0;
    plain->group_count = 0;
    for (int g = 0; g < group_count; g++) {
        plain->weights = groups[g].weights;
        plain->at_least = groups[g].flush;
        tally(plain, spot, 1, count->counts);
    }
}

void PE_KERNEL(count_spot)(const pe_side *sides, const pe_spot *spot, pe_workspace *work, pe_counts *counts) {
    counting count;
    count.sides = sides;
    count.spot = spot;
    count.work = work;
    count.counts = counts;
    count.has_low = sides[1].order != NULL && !spot->wants_categories;
    count.to_come = spot->to_come;
    count.exceptions = 0;
    for (int pot = 0; pot < spot->pots; pot++) memset(counts->shares[pot], 0, sizeof counts->shares[pot]);
    memset(counts->wins, 0, sizeof counts->wins);
    memset(counts->paid, 0, sizeof counts->paid);
    if (spot->wants_wins) memset(counts->sides, 0, sizeof counts->sides);
    if (spot->wants_categories) memset(counts->categories, 0, sizeof counts->categories);
    int64_t unseen = pe_count_bits(spot->unseen), pairs = unseen * (unseen - 1) / 2;
    counts->boards = count.to_come == 5   ? pairs * (unseen - 2) * (unseen - 3) * (unseen - 4) / 60
                     : count.to_come == 4 ? pairs * (unseen - 2) * (unseen - 3) / 12
                     : count.to_come == 3 ? pairs * (unseen - 2) / 3
                     : count.to_come == 2 ? pairs
                     : count.to_come      ? unseen
                                          : 1;
    if (count.to_come) count_lanes(&count);
    else add_board(&count);
    if (count.exceptions) tally_exceptions(&count);
}
