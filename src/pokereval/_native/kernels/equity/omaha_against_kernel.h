/* Counts how one Omaha hand fares against a list of weighted hands, on a flop, turn or river.
 *
 * An Omaha hand beats ours on a runout if any pair of its cards does. So each of the 1,326 pairs of cards gets sets of
 * runouts, a bit each: those where it beats our hand, and those where it at least ties, for the high and for any low.
 * A hand's sets are the unions of its pairs', less the runouts that it holds a card of, and counting bits does the
 * rest. */

enum { BEATS, MATCHES, BEATS_LOW, MATCHES_LOW };

typedef struct {
    const pe_order *const *orders;
    const pe_holding *hand;
    pe_runout_sets *sets;
    int words, kinds, runouts;
    uint64_t all[PE_RUNOUT_WORDS], with_our_low[PE_RUNOUT_WORDS];
} omaha_spot;

PE_INLINE unsigned combo_of(unsigned first, unsigned second) {
    unsigned high = first > second ? first : second;
    return high * (high - 1) / 2 + (first + second - high);
}

PE_INLINE void mark_flushes(omaha_spot *spot, int suit, uint64_t board_bits, int ours, int word, uint64_t bit) {
    unsigned board = pe_suit_ranks(board_bits, suit), free = pe_suit_ranks(spot->hand->unseen, suit) & ~board;
    PE_EACH_BIT (high, free)
        PE_EACH_BIT (low, free & ((1u << high) - 1)) {
            int flush = pe_omaha_flush(spot->orders[0], 1u << high | 1u << low, board);
            uint64_t *sets =
                spot->sets->by_cards + combo_of(4 * high + suit, 4 * low + suit) * spot->kinds * spot->words + word;
            sets[BEATS * spot->words] |= flush > ours ? bit : 0;
            sets[MATCHES * spot->words] |= flush >= ours ? bit : 0;
        }
}

static void mark_runout(omaha_spot *spot, const uint8_t *coming, int count) {
    const pe_holding *hand = spot->hand;
    int word = spot->runouts / 64, words = spot->words, size = hand->board_size + count;
    uint64_t bit = 1ULL << spot->runouts++ % 64, board_bits = hand->board_bits;
    spot->all[word] |= bit;
    for (int i = 0; i < count; i++) {
        spot->sets->holding[coming[i] * words + word] |= bit;
        board_bits |= spot->orders[0]->bit[coming[i]];
    }
    for (int side = 0; side < spot->kinds / 2; side++) {
        const pe_order *order = spot->orders[side];
        uint64_t key = 0;
        for (int i = 0; i < size; i++)
            key += order->key[i < hand->board_size ? hand->board[i] : coming[i - hand->board_size]];
        int ours = pe_rank_omaha(order, hand->own, hand->own_size, hand->own_bits, key, board_bits, size);
        const int16_t *row = pe_board_row(order, pe_slot(order, key, size), size);
        uint64_t *beats = spot->sets->by_ranks + (2 * side * words + word) * PE_PAIRS,
                 *matches = beats + words * PE_PAIRS;
        int16_t least = (int16_t)(ours ? ours : 1);
        for (int pair = 0; pair < PE_PAIRS; pair++) {
            beats[pair] |= -(uint64_t)(row[pair] > ours) & bit;
            matches[pair] |= -(uint64_t)(row[pair] >= least) & bit;
        }
        if (side && ours) spot->with_our_low[word] |= bit;
        int suit = pe_board_suit(key);
        if (suit >= 0) mark_flushes(spot, suit, board_bits, ours, word, bit);
    }
}

static void mark_runouts(omaha_spot *spot) {
    const pe_holding *hand = spot->hand;
    uint8_t unseen[52];
    int count = 0, size = spot->kinds * spot->words;
    for (int card = 0; card < 52; card++)
        if (hand->unseen & spot->orders[0]->bit[card]) unseen[count++] = (uint8_t)card;
    memset(spot->sets->by_ranks, 0, PE_PAIRS * size * sizeof(uint64_t));
    memset(spot->sets->by_cards, 0, PE_COMBOS * size * sizeof(uint64_t));
    memset(spot->sets->holding, 0, 52 * spot->words * sizeof(uint64_t));
    if (!hand->to_come) mark_runout(spot, unseen, 0);
    for (int high = 0; high < count; high++) {
        if (hand->to_come == 1) mark_runout(spot, unseen + high, 1);
        for (int low = 0; hand->to_come == 2 && low < high; low++)
            mark_runout(spot, (uint8_t[]){unseen[low], unseen[high]}, 2);
    }
    for (int high = 0; high < count; high++)
        for (int low = 0; low < high; low++) {
            const uint64_t *plain = spot->sets->by_ranks + pe_pair_slot(unseen[low] >> 2, unseen[high] >> 2);
            uint64_t *sets = spot->sets->by_cards + combo_of(unseen[low], unseen[high]) * size;
            for (int i = 0; i < size; i++) sets[i] |= plain[i * PE_PAIRS];
        }
}

PE_INLINE void count_hands(const omaha_spot *spot, int words, int kinds, const uint8_t *hands, const double *weights,
                           size_t count, pe_outcomes *outcomes) {
    int size = spot->hand->own_size;
    pe_outcomes sum = *outcomes;
    for (size_t hand = 0; hand < count; hand++, hands += size) {
        uint64_t bits = 0, sets[4 * PE_RUNOUT_WORDS], live[PE_RUNOUT_WORDS];
        int runouts[3][4] = {{0}};
        for (int i = 0; i < size; i++) bits |= spot->orders[0]->bit[hands[i]];
        if (bits & ~spot->hand->unseen) continue;
        for (int w = 0; w < kinds * words; w++) sets[w] = 0;
        for (int w = 0; w < words; w++) live[w] = spot->all[w];
        for (int i = 0; i < size; i++) {
            for (int w = 0; w < words; w++) live[w] &= ~spot->sets->holding[hands[i] * words + w];
            for (int j = 0; j < i; j++) {
                const uint64_t *pair = spot->sets->by_cards + combo_of(hands[i], hands[j]) * kinds * words;
                for (int w = 0; w < kinds * words; w++) sets[w] |= pair[w];
            }
        }
        for (int w = 0; w < words; w++) {
            uint64_t beats = kinds > 2 ? sets[BEATS_LOW * words + w] : 0,
                     matches = kinds > 2 ? sets[MATCHES_LOW * words + w] : 0;
            uint64_t ours = kinds > 2 ? spot->with_our_low[w] : 0,
                     low[4] = {ours & ~matches, matches & ~beats, beats, ~ours & ~matches};
            uint64_t high[3] = {~sets[MATCHES * words + w], sets[MATCHES * words + w] & ~sets[BEATS * words + w],
                                sets[BEATS * words + w]};
            PE_UNROLLED_FOR (int h = 0; h < 3; h++)
                PE_UNROLLED_FOR (int l = 0; l < 4; l++) runouts[h][l] += pe_count_bits(live[w] & high[h] & low[l]);
        }
        PE_UNROLLED_FOR (int h = 0; h < 3; h++)
            PE_UNROLLED_FOR (int l = 0; l < 4; l++) {
                if (kinds == 2 && l != PE_NO_LOW) continue;
                sum.weight[h][l] += weights[hand] * runouts[h][l];
                sum.deals += runouts[h][l];
            }
    }
    *outcomes = sum;
}

/* Adds to `outcomes`, passing over hands that hold a card that is gone. `orders` are the high, and the low or NULL. */
void PE_KERNEL(omaha_against)(const pe_order *const *orders, const pe_holding *hand, const uint8_t *hands,
                              const double *weights, size_t count, pe_runout_sets *sets, pe_outcomes *outcomes) {
    omaha_spot spot = {orders, hand, sets, hand->to_come == 2 ? PE_RUNOUT_WORDS : 1, orders[1] ? 4 : 2, 0, {0}, {0}};
    mark_runouts(&spot);
    if (spot.words == 1 && spot.kinds == 2) count_hands(&spot, 1, 2, hands, weights, count, outcomes);
    else if (spot.words == 1) count_hands(&spot, 1, 4, hands, weights, count, outcomes);
    else if (spot.kinds == 2) count_hands(&spot, PE_RUNOUT_WORDS, 2, hands, weights, count, outcomes);
    else count_hands(&spot, PE_RUNOUT_WORDS, 4, hands, weights, count, outcomes);
}
