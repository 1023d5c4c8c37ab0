/* Counts how one Omaha hand fares against every other, without listing them.
 *
 * On a whole board, call a pair of cards allowed if it ranks below some bar. The hands below that bar are those in
 * which every pair is allowed. Flushes aside, that depends on ranks alone, so a multiset of ranks stands for a product
 * of binomials of hands. Where the board has three of a suit, the cards of that suit are chosen first, one by one.
 *
 * A task is one kind of runout with one bar for the high and one for the low, and WORDS tasks go side by side. The bars
 * are our rank, one more than it, and none, so that differences of the counts give every outcome. */
#include "equity/lane_runouts.h"

enum { BELOW, NOT_ABOVE, ANY, NO_BAR = INT16_MAX };

typedef struct {
    int16_t is_allowed[PE_PAIRS][WORDS], is_allowed_suited[PE_PAIRS][WORDS]; /* as masks */
    int16_t plain[13][WORDS];   /* by rank: how many cards are left outside the suit */
    int16_t suited[13][WORDS];  /* by rank: a mask of whether its card of the suit is left */
    int16_t ways[5][13][WORDS]; /* to hold so many plain cards of a rank, from two up */
    unsigned suited_ranks;      /* those that are left in the suit, in any task */
    unsigned partners[13];      /* by suited rank: the lower ones that it is allowed with, in any task */
    int count, runouts[WORDS];
    int64_t *targets[WORDS]; /* the count that each adds to */
} tasks;

typedef struct {
    /* Tasks are kept apart by how many cards of the suit a hand can have: none that matter, one, or more. */
    tasks waiting[3];
    int size;
    /* The deals with the other hand under two bars, by whether we have a low and by the bars' meanings. */
    int64_t counts[2][8][8];
} unknown_hand;

PE_INLINE vec ways_to_hold(const tasks *batch, const vec *supply, int rank, int copies) {
    if (copies == 1) return supply[rank];
    return v_and(v_load(batch->ways[copies][rank]), v_greater16(supply[rank], v_set16(0)));
}

/* Keeps the cards of the lower ranks that are allowed with a rank, and returns how many they are. */
PE_INLINE vec narrow_supply(const tasks *batch, const vec *supply, int rank, vec *narrowed) {
    const int16_t (*is_allowed)[WORDS] = batch->is_allowed + rank * (rank + 1) / 2;
    vec cards = v_set16(0);
    PE_EACH (lower, 0, rank < 12 ? rank : 12) {
        narrowed[lower] = v_and(supply[lower], v_load(is_allowed[lower]));
        cards = v_add16(cards, narrowed[lower]);
    }
    return cards;
}

PE_INLINE vec count_twos(const tasks *batch, const vec *supply, int ranks) {
    vec hands = v_set16(0), narrowed[13];
    PE_EACH (rank, 0, ranks < 13 ? ranks : 13) {
        vec with_lower = v_mul16(supply[rank], narrow_supply(batch, supply, rank, narrowed));
        hands = v_add16(hands, v_add16(with_lower, ways_to_hold(batch, supply, rank, 2)));
    }
    return hands;
}

/* The hands of up to three plain cards of the lowest `ranks`. There are at most C(48, 3), which fits a word. */
PE_NO_INLINE void count_few(const tasks *batch, const vec *supply, int ranks, int size, int16_t *out) {
    vec hands = size == 2 ? count_twos(batch, supply, ranks) : v_set16(!size), narrowed[13];
    memset(narrowed, 0, sizeof narrowed); /* GCC cannot tell that only what is filled in is read */
    for (int rank = 0; size == 1 && rank < ranks; rank++) hands = v_add16(hands, supply[rank]);
    for (int rank = 0; size == 3 && rank < ranks; rank++) {
        vec cards = narrow_supply(batch, supply, rank, narrowed);
        hands = v_add16(hands, v_mul16(supply[rank], count_twos(batch, narrowed, rank)));
        hands = v_add16(hands, v_mul16(ways_to_hold(batch, supply, rank, 2), cards));
        hands = v_add16(hands, ways_to_hold(batch, supply, rank, 3));
    }
    v_store(out, hands);
}

/* Adds the hands of `size` plain cards of the lowest `ranks`, each so many `times`. */
static void add_plain_hands(const tasks *batch, const vec *supply, int ranks, int size, const int16_t *times,
                            int32_t *restrict hands) {
    int16_t counts[WORDS];
    vec narrowed[13];
    if (size <= 3) {
        count_few(batch, supply, ranks, size, counts);
        PE_ROLLED_FOR (int i = 0; i < WORDS; i++) hands[i] += times[i] * counts[i];
        return;
    }
    for (int rank = 0; rank < ranks; rank++) {
        narrow_supply(batch, supply, rank, narrowed);
        for (int copies = 1; copies <= 4; copies++) {
            v_store(counts, v_mul16(v_load(times), ways_to_hold(batch, supply, rank, copies)));
            add_plain_hands(batch, narrowed, rank, size - copies, counts, hands);
        }
    }
}

/* Adds the hands of `size` more cards, where any of the suit are among the `candidates`. */
static void add_hands(const tasks *batch, const vec *plain, const vec *suited, unsigned candidates, int size,
                      const int16_t *times, int32_t *hands) {
    add_plain_hands(batch, plain, 13, size, times, hands);
    PE_EACH_BIT (rank, size ? candidates : 0) {
        vec plain_left[13], suited_left[13];
        int16_t where_held[WORDS];
        for (unsigned other = 0; other < 13; other++) {
            plain_left[other] = v_and(plain[other], v_load(batch->is_allowed[pe_pair_slot(rank, other)]));
            suited_left[other] = v_and(suited[other], v_load(batch->is_allowed_suited[pe_pair_slot(rank, other)]));
        }
        v_store(where_held, v_and(v_load(times), suited[rank]));
        add_hands(batch, plain_left, suited_left, candidates & batch->partners[rank], size - 1, where_held, hands);
    }
}

static void run_tasks(unknown_hand *job, tasks *batch) {
    vec plain[13], suited[13];
    int16_t once[WORDS];
    int32_t hands[WORDS] = {0};
    for (int rank = 0; rank < 13; rank++) {
        vec cards = plain[rank] = v_load(batch->plain[rank]),
            is_pair = v_load(batch->is_allowed[rank * (rank + 3) / 2]);
        vec over[3] = {v_excess8(cards, v_set16(1)), v_excess8(cards, v_set16(2)), v_excess8(cards, v_set16(3))};
        v_store(batch->ways[2][rank], v_and(is_pair, v_add16(over[0], v_add16(over[1], over[2]))));
        v_store(batch->ways[3][rank], v_and(is_pair, v_mul16(over[1], over[1])));
        v_store(batch->ways[4][rank], v_and(is_pair, over[2]));
        suited[rank] = v_load(batch->suited[rank]);
    }
    v_store(once, v_set16(1));
    add_hands(batch, plain, suited, batch->suited_ranks, job->size, once, hands);
    for (int i = 0; i < batch->count; i++) *batch->targets[i] += (int64_t)batch->runouts[i] * hands[i];
    memset(batch->partners, 0, sizeof batch->partners);
    if (batch == &job->waiting[2]) memset(batch->is_allowed_suited, 0, sizeof batch->is_allowed_suited);
    batch->count = batch->suited_ranks = 0;
}

/* One kind of runout, as the other hand meets it. */
typedef struct {
    const int16_t *ranks[2]; /* [side][pair], flushes aside */
    int16_t flushes[PE_PAIRS];
    int ours[2], suit, runouts, first_flush, best_flush;
    uint64_t left; /* the cards */
} river_view;

static void add_task(unknown_hand *job, const river_view *river, int high_bar, int low_bar, int64_t *target) {
    int most_suited = river->best_flush < high_bar ? 0 : high_bar <= river->first_flush ? 1 : 2;
    tasks *batch = &job->waiting[most_suited];
    int at = batch->count++;
    unsigned suited = most_suited ? pe_suit_ranks(river->left, river->suit) : 0;
    int16_t is_allowed[PE_ROW];
    for (int pair = 0; pair < PE_ROW; pair += WORDS)
        v_store(is_allowed + pair, v_and(v_greater16(v_set16(high_bar), v_load(river->ranks[0] + pair)),
                                         v_greater16(v_set16(low_bar), v_load(river->ranks[1] + pair))));
    for (int pair = 0; pair < PE_PAIRS; pair++) batch->is_allowed[pair][at] = is_allowed[pair];
    for (int rank = 0; rank < 13; rank++) {
        batch->suited[rank][at] = (int16_t)-(int)(suited >> rank & 1);
        batch->plain[rank][at] =
            (int16_t)(pe_count_bits(river->left >> rank & 0x0001000100010001) - (suited >> rank & 1));
    }
    PE_EACH_BIT (high, most_suited == 2 ? suited : 0)
        PE_EACH_BIT (low, suited & ((1u << high) - 1)) {
            unsigned pair = high * (high + 1) / 2 + low,
                     is_under = is_allowed[pair] & (river->flushes[pair] < high_bar);
            batch->is_allowed_suited[pair][at] = (int16_t)-(int)is_under;
            batch->partners[high] |= is_under << low;
        }
    batch->suited_ranks |= suited;
    batch->runouts[at] = river->runouts;
    batch->targets[at] = target;
    if (batch->count == WORDS) run_tasks(job, batch);
}

/* Fills in the flushes if they can matter, which is only where we have one or better. */
PE_INLINE void find_flushes(const pe_order *order, const runout_kind *kind, river_view *river) {
    river->best_flush = kind->suit < 0 ? 0 : river->ours[0] < order->first_flush ? NO_BAR - 1 : 0;
    unsigned suited = kind->suit < 0 || river->best_flush ? 0 : pe_suit_ranks(river->left, kind->suit);
    PE_EACH_BIT (high, suited)
        PE_EACH_BIT (low, suited & ((1u << high) - 1)) {
            int flush = pe_omaha_flush(order, 1u << high | 1u << low, kind->suited);
            river->flushes[high * (high + 1) / 2 + low] = (int16_t)flush;
            river->best_flush = flush > river->best_flush ? flush : river->best_flush;
        }
}

/* Lists a side's bars, each with the set of BELOW, NOT_ABOVE and ANY that it stands for. Two flushes never tie. */
PE_INLINE int list_bars(const river_view *river, int side, int has_side, int *bars, unsigned *meanings) {
    int16_t ours = (int16_t)river->ours[side], can_tie = 0, can_win = !side;
    int count = 0;
    for (int pair = 0; has_side && pair < PE_ROW; pair++) {
        can_tie |= river->ranks[side][pair] == ours;
        can_win |= river->ranks[side][pair] > ours;
    }
    unsigned meaning = 1 << NOT_ABOVE | (ours && !can_tie) << BELOW;
    if (ours && can_tie) bars[count] = ours, meanings[count++] = 1 << BELOW;
    if (can_win) bars[count] = ours + 1, meanings[count++] = meaning, meaning = 0;
    bars[count] = NO_BAR, meanings[count++] = meaning | 1 << ANY;
    return count;
}

PE_INLINE void add_kind(unknown_hand *job, const pe_order *const *orders, const pe_holding *hand,
                        const runout_kind *kind, int64_t every_hand) {
    river_view river;
    int bars[2][3], bar_counts[2];
    unsigned meanings[2][3];
    int size = hand->board_size + hand->to_come;
    for (int side = 0; side < 2; side++) {
        const pe_order *order = orders[orders[side] ? side : 0];
        uint64_t key = order->has_flushes ? kind->key : kind->key & 0xffffffffffff;
        river.ranks[side] = pe_board_row(order, pe_slot(order, key, size), size);
        river.ours[side] =
            orders[side] ? pe_rank_omaha(order, hand->own, hand->own_size, hand->own_bits, key, kind->bits, size) : 0;
        bar_counts[side] = list_bars(&river, side, orders[side] != NULL, bars[side], meanings[side]);
    }
    river.suit = kind->suit, river.runouts = kind->count, river.first_flush = orders[0]->first_flush;
    river.left = hand->unseen & ~kind->bits;
    find_flushes(orders[0], kind, &river);
    for (int high = 0; high < bar_counts[0]; high++)
        for (int low = 0; low < bar_counts[1]; low++) {
            int64_t *target = &job->counts[!!river.ours[1]][meanings[0][high]][meanings[1][low]];
            if (bars[0][high] == NO_BAR && bars[1][low] == NO_BAR) *target += every_hand * kind->count;
            else add_task(job, &river, bars[0][high], bars[1][low], target);
        }
}

/* Adds to `outcomes`, over the runouts of `count` lanes. `orders` are the high, and the low or NULL. */
void PE_KERNEL(omaha_unknown)(const pe_order *const *orders, const pe_holding *hand, const uint8_t *lanes, int count,
                              pe_outcomes *outcomes) {
    unknown_hand job;
    lane_runouts lane;
    int64_t every_hand = 1, to_come = hand->to_come;
    memset(&job, 0, sizeof job);
    job.size = hand->own_size;
    for (int i = 0; i < job.size; i++) every_hand = every_hand * (pe_count_bits(hand->unseen) - to_come - i) / (i + 1);
    for (; count--; lanes += to_come) {
        list_lane(&lane, orders[0], hand, lanes);
        for (int k = 0; k < lane.kind_count; k++) add_kind(&job, orders, hand, &lane.kinds[k], every_hand);
    }
    for (int i = 0; i < 3; i++)
        if (job.waiting[i].count) run_tasks(&job, &job.waiting[i]);

    int64_t counts[2 * 9] = {0}; /* [whether we have a low][high meaning][low meaning] */
    for (unsigned at = 0; at < 2 * 64; at++)
        PE_EACH_BIT (high, job.counts[at / 64][at / 8 % 8][at % 8] ? at / 8 % 8 : 0)
            PE_EACH_BIT (low, at % 8) counts[at / 64 * 9 + 3 * high + low] += job.counts[at / 64][at / 8 % 8][at % 8];
    /* BELOW, NOT_ABOVE and ANY end with PE_WIN, PE_TIE and PE_LOSE. */
    for (int at = 0; at < 2 * 9; at++) {
        int high = at / 3 % 3, low = at % 3;
        const int64_t *under = counts + at;
        int64_t deals = under[0] - (high ? under[-3] : 0) - (low ? under[-1] : 0) + (high && low ? under[-4] : 0);
        outcomes->weight[high][at < 9 && low == PE_TIE ? PE_NO_LOW : low] += (double)deals;
        outcomes->deals += deals;
    }
}
