/* Gives each player's rank in every lane, as if there were no flushes.
 *
 * With two own cards that is a row of a lookup. In Omaha it is the largest of the rows of each pair of own cards. */

PE_INLINE uint64_t key_of(const pe_order *order, const uint8_t *cards, int size) {
    uint64_t key = 0;
    for (int i = 0; i < size; i++) key += order->key[cards[i]];
    return key;
}

/* For slots only: its suit counter means nothing. */
PE_INLINE uint64_t rank_key(const pe_order *order, int rank) { return order->key[4 * rank + 3]; }

PE_INLINE int own_pairs(const uint8_t *own, int size, unsigned *pairs) {
    int count = 0;
    for (int i = 1; i < size; i++)
        for (int j = 0; j < i; j++) pairs[count++] = pe_pair_slot(own[i] >> 2, own[j] >> 2);
    return count;
}

static const int16_t *preflop_ranks(const pe_side *side, const uint8_t *own, int own_size, int16_t *out) {
    unsigned pairs[15];
    int count = own_pairs(own, own_size, pairs);
    const int16_t *rows[15];
    for (int i = 0; i < count; i++) rows[i] = side->preflop[pairs[i]];
    if (count == 1) return rows[0];
    for (int lane = 0; lane < MULTISET_COUNT[5][13]; lane += 2 * WORDS) {
        vec first = v_set16(0), second = v_set16(0);
        for (int i = 0; i < count; i++) {
            first = v_max16(first, v_load(rows[i] + lane));
            second = v_max16(second, v_load(rows[i] + lane + WORDS));
        }
        v_store(out + lane, first);
        v_store(out + lane + WORDS, second);
    }
    return out;
}

/* For a board of one or two cards. A lane is never after its lane of five, so `out` may be `preflop`. */
static const int16_t *short_board_ranks(const pe_side *side, const int16_t *preflop, const pe_spot *spot,
                                        int16_t *out) {
    const uint16_t *fives = side->with_first_card + MULTISET_COUNT[4][13] * (spot->board[0] >> 2);
    if (spot->board_size == 1) {
        for (int lane = 0; lane < MULTISET_COUNT[4][13]; lane++) out[lane] = preflop[fives[lane]];
        return out;
    }
    const uint16_t *fours = side->with_second_card + MULTISET_COUNT[3][13] * (spot->board[1] >> 2);
    for (int lane = 0; lane < MULTISET_COUNT[3][13]; lane++) out[lane] = preflop[fives[fours[lane]]];
    return out;
}

/* With two own cards, the three of the board are both cards to come and one of the flop, or either card to come and
 * two of the flop, or the flop. The last two kinds are entries of the first, for the other ranks of the flop. */
static const int16_t *omaha_flop_ranks(const pe_side *side, const uint8_t *own, int own_size, const uint8_t *flop,
                                       int16_t *out) {
    enum { VECTORS = PE_ROW / WORDS };
    unsigned pairs[15];
    int count = own_pairs(own, own_size, pairs);
    int16_t with_one[3][PE_ROW];
    uint8_t low[16] = {0}, high[16] = {0};
    for (int card = 0; card < 3; card++) {
        vec best[VECTORS];
        PE_UNROLLED_FOR (int v = 0; v < VECTORS; v++) best[v] = v_set16(0);
        for (int i = 0; i < count; i++) {
            const int16_t *row = side->after_one[pairs[i]] + PE_ROW * (flop[card] >> 2);
            PE_UNROLLED_FOR (int v = 0; v < VECTORS; v++) best[v] = v_max16(best[v], v_load(row + v * WORDS));
        }
        PE_UNROLLED_FOR (int v = 0; v < VECTORS; v++) v_store(with_one[card] + v * WORDS, best[v]);
    }
    unsigned second = flop[1] >> 2, third = flop[2] >> 2;
    int on_flop = with_one[0][pe_pair_slot(second, third)];
    PE_UNROLLED_FOR (unsigned rank = 0; rank < 13; rank++) {
        unsigned with_second = pe_pair_slot(second, rank), with_third = pe_pair_slot(third, rank);
        int a = with_one[0][with_second], b = with_one[0][with_third], c = with_one[1][with_third];
        a = a > b ? a : b;
        c = c > on_flop ? c : on_flop;
        a = a > c ? a : c;
        low[rank + 1] = (uint8_t)a;
        high[rank + 1] = (uint8_t)(a >> 8);
    }
    for (int lane = 0; lane < PE_ROW; lane += WORDS) {
        vec both = v_max16(v_max16(v_load(with_one[0] + lane), v_load(with_one[1] + lane)), v_load(with_one[2] + lane));
        vec either = v_max16(v_lookup16(low, high, v_load(LANE_LOWER + lane)),
                             v_lookup16(low, high, v_load(LANE_HIGHER + lane)));
        v_store(out + lane, v_max16(both, either));
    }
    return out;
}

/* What stays the same while one player's lanes are ranked one by one. */
typedef struct {
    const pe_order *order;
    const uint8_t *own;
    int own_size, board_size; /* that of the board once a lane's cards have come */
} ranked_player;

/* Ranks the lanes of one more of the cards `left`, and passes over those that they cannot deal. `key` has the board so
 * far, and where any five play the own cards too. */
PE_INLINE void rank_last_card(const ranked_player *player, uint64_t key, uint64_t left, int16_t *out) {
    const pe_order *order = player->order;
    int size = player->board_size;
    PE_EACH_BIT (rank, pe_ranks_among(left)) {
        uint64_t whole = key + rank_key(order, (int)rank);
        out[rank] = (int16_t)(order->exactly_two ? pe_best_pair(pe_board_row(order, pe_slot(order, whole, size), size),
                                                                player->own, player->own_size)
                                                 : order->ranks[size + 2][pe_slot(order, whole, size + 2)]);
    }
}

/* The same for two cards or more. The lanes of one top rank are a run, in the order of the lanes of one card fewer. */
static void rank_several(const ranked_player *player, uint64_t key, uint64_t left, int count, int16_t *out) {
    const uint64_t deuces = 0x0001000100010001;
    PE_EACH_BIT (top, pe_ranks_among(left)) {
        uint64_t of_top = left & deuces << top, with_top = key + rank_key(player->order, (int)top);
        uint64_t rest = (left & deuces * ((1u << top) - 1)) | (of_top & (of_top - 1));
        if (count == 2) rank_last_card(player, with_top, rest, out + MULTISET_COUNT[2][top]);
        else rank_several(player, with_top, rest, count - 1, out + MULTISET_COUNT[count][top]);
    }
}

/* For one card to come, or a board that stops short of the river. No lookup has those rows. Inlined, its
 * loop would lose its registers to the rest of the count. */
PE_NO_INLINE const int16_t *ranks_one_by_one(const pe_order *order, const pe_spot *spot, const uint8_t *own,
                                             int16_t *out) {
    ranked_player player = {order, own, spot->own_size, spot->board_size + spot->to_come};
    uint64_t key = key_of(order, spot->board, spot->board_size) + (order->exactly_two ? 0 : key_of(order, own, 2));
    if (spot->to_come == 1) rank_last_card(&player, key, spot->unseen, out);
    else rank_several(&player, key, spot->unseen, spot->to_come, out);
    return out;
}

PE_INLINE const int16_t *lane_ranks(const pe_side *side, const pe_spot *spot, int player, int16_t *out) {
    const pe_order *order = side->order;
    const uint8_t *own = spot->own[player];
    if (spot->to_come == 1 || spot->board_size + spot->to_come < 5) return ranks_one_by_one(order, spot, own, out);
    if (spot->board_size == 0) return preflop_ranks(side, own, spot->own_size, out);
    if (spot->board_size < 3) return short_board_ranks(side, preflop_ranks(side, own, spot->own_size, out), spot, out);
    if (order->exactly_two) return omaha_flop_ranks(side, own, spot->own_size, spot->board, out);
    return side->after_five + PE_ROW * pe_slot(order, key_of(order, own, 2) + key_of(order, spot->board, 3), 5);
}
