/* Lists the runouts of one lane, which is a multiset of the ranks to come, by kind.
 *
 * The runouts of a kind give every hand the same rank: either no suit has three cards on any of their boards, or one
 * suit has the same three or more on all of them. */

enum { MOST_IN_LANE = 1024, MOST_KINDS = 1 + 4 * 16 };

typedef struct {
    int suit;           /* -1 if no suit has three cards */
    unsigned suited;    /* the board's ranks in it */
    int count, last;    /* of its runouts */
    uint64_t key, bits; /* of the whole board of one of them */
} runout_kind;

typedef struct {
    uint8_t cards[6];
    int16_t earlier; /* the one before it of its kind, or -1 */
} listed_runout;

typedef struct {
    int kind_count, runout_count;
    runout_kind kinds[MOST_KINDS];
    listed_runout runouts[MOST_IN_LANE];
} lane_runouts;

PE_INLINE void add_to_kind(lane_runouts *lane, listed_runout runout, uint64_t key, uint64_t bits) {
    int suit = pe_board_suit(key);
    unsigned suited = suit < 0 ? 0 : pe_suit_ranks(bits, suit);
    runout_kind *kind = lane->kinds, *end = kind + lane->kind_count;
    while (kind < end && (kind->suit != suit || kind->suited != suited)) kind++;
    if (kind == end) lane->kinds[lane->kind_count++] = (runout_kind){suit, suited, 0, -1, key, bits};
    runout.earlier = (int16_t)kind->last;
    kind->count++;
    lane->runouts[kind->last = lane->runout_count++] = runout;
}

/* Deals the card at `place` and the later ones, which rise. */
static void deal_lane(lane_runouts *lane, const pe_order *order, const pe_holding *hand, const uint8_t *ranks,
                      int place, listed_runout runout, uint64_t key, uint64_t bits) {
    int least = place && runout.cards[place - 1] >= 4 * ranks[place] ? runout.cards[place - 1] + 1 : 4 * ranks[place];
    for (int card = least; card < 4 * ranks[place] + 4; card++) {
        if (!(hand->unseen & order->bit[card])) continue;
        runout.cards[place] = (uint8_t)card;
        if (place + 1 == hand->to_come) add_to_kind(lane, runout, key + order->key[card], bits | order->bit[card]);
        else deal_lane(lane, order, hand, ranks, place + 1, runout, key + order->key[card], bits | order->bit[card]);
    }
}

PE_INLINE void list_lane(lane_runouts *lane, const pe_order *order, const pe_holding *hand, const uint8_t *ranks) {
    listed_runout none = {{0}, 0};
    uint64_t key = 0;
    for (int i = 0; i < hand->board_size; i++) key += order->key[hand->board[i]];
    lane->kind_count = lane->runout_count = 0;
    if (!hand->to_come) add_to_kind(lane, none, key, hand->board_bits);
    else deal_lane(lane, order, hand, ranks, 0, none, key, hand->board_bits);
}
