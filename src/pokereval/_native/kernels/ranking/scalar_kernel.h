/* The ranking kernels of a back end without a byte shuffle, where a hand at a time is faster than vectors.
 * rank_kernel.h says what they do. */

/* Some cards added up. Each is read once, so another thread's writing to it cannot slip past the check. */
typedef struct {
    uint64_t key, bits;
    uint8_t cards[7];
} card_sum;

PE_INLINE card_sum sum_of(const pe_order *order, source from, size_t hand) {
    card_sum sum = {0};
    PE_EACH (i, 0, from.rows.size) {
        uint8_t card = sum.cards[i] =
            from.rows.cards[from.column_gap ? i * from.column_gap + hand : hand * from.rows.size + i];
        sum.key += order->key[card];
        sum.bits |= order->bit[card];
    }
    return sum;
}

PE_INLINE size_t rank_best_five(const pe_order *order, source own_from, source board_from, size_t count, int16_t *out) {
    pe_lookups lookups = pe_lookups_for(order, own_from.rows.size + board_from.rows.size);
    for (size_t hand = 0; hand < count; hand++) {
        card_sum own = sum_of(order, own_from, hand), board = sum_of(order, board_from, hand);
        uint64_t key = own.key + board.key, bits = own.bits | board.bits;
        if (!pe_is_hand(key, bits)) return hand;
        out[hand] = (int16_t)pe_rank_in(lookups, key, bits);
    }
    return count;
}

PE_INLINE size_t rank_omaha(const pe_order *order, source own_from, source board_from, size_t count, int16_t *out) {
    for (size_t hand = 0; hand < count; hand++) {
        card_sum own = sum_of(order, own_from, hand), board = sum_of(order, board_from, hand);
        if (!pe_is_hand(own.key, own.bits) || !pe_is_hand(board.key, board.bits) || own.bits & board.bits) return hand;
        out[hand] = (int16_t)pe_rank_omaha(order, own.cards, own_from.rows.size, own.bits, board.key, board.bits,
                                           board_from.rows.size);
    }
    return count;
}

#if HAS_EVERY_ORDER
PE_INLINE size_t rank_badugi(const pe_order *order, source own_from, source board_from, size_t count, int16_t *out) {
    for (size_t hand = 0; hand < count; hand++) {
        card_sum own = sum_of(order, own_from, hand);
        if (!pe_is_hand(own.key, own.bits)) return hand;
        out[hand] = (int16_t)pe_rank_badugi(order, own.cards);
    }
    return count;
}

/* With no size to unroll for, it could do no better than the caller's own loop. */
PE_INLINE size_t rank_any(const pe_order *order, pe_rows own, pe_rows board, int has_columns, size_t count,
                          int16_t *out) {
    return 0;
}

/* Without vectors there is no call for these. */
void PE_KERNEL(rank_omaha_seats)(const pe_order *order, pe_deals *deals, int side, int own_size, size_t count) {}
size_t PE_KERNEL(rank_untidy_rows)(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded, size_t count,
                                   int16_t *out) {
    return 0;
}
void PE_KERNEL(rank_untidy)(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded, size_t count,
                            int16_t *out) {}
#endif
