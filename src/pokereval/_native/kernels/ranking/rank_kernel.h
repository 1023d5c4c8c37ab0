/* Checks and ranks packed hands, with the back end's kernel for their order.
 *
 * In: own cards and board cards. Out: a rank for each hand, and how many hands were done. It stops at a bad hand, or a
 * padded one where sizes are fixed, and leaves that to the caller. A back end with vectors stops at the start of that
 * vector, and also leaves what does not fill one. AVX-512 leaves badugi and hands of any size to AVX2. */

/* One copy of the kernel for each size, so that every loop over cards unrolls. */
#define SIZES(kernel, own_cards, board_cards)               \
    if (own.size == own_cards && board.size == board_cards) \
    return kernel(order, source_of(own, own_cards, gap), source_of(board, board_cards, gap), count, out)
#define ON_EACH_STREET(kernel, own_cards) \
    SIZES(kernel, own_cards, 3);          \
    SIZES(kernel, own_cards, 4);          \
    SIZES(kernel, own_cards, 5)

/* By itself, since GCC allots registers for a whole function: beside the other orders, these kernels spill. */
PE_NO_INLINE size_t rank_five_playing(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    const size_t gap = 0;
    if (order->exactly_two) {
        ON_EACH_STREET(rank_omaha, 4);
        ON_EACH_STREET(rank_omaha, 5);
        ON_EACH_STREET(rank_omaha, 6);
    } else {
        SIZES(rank_best_five, 5, 0);
        SIZES(rank_best_five, 6, 0);
        SIZES(rank_best_five, 7, 0);
        ON_EACH_STREET(rank_best_five, 2);
    }
    return 0;
}

size_t PE_KERNEL(rank_rows)(const pe_order *order, pe_rows own, pe_rows board, size_t count, int16_t *out) {
    if (!order->by_symbols && !order->badugi) return rank_five_playing(order, own, board, count, out);
#if HAS_EVERY_ORDER
    const size_t gap = 0;
    if (order->by_symbols) return rank_any(order, own, board, 0, count, out);
    SIZES(rank_badugi, 4, 0);
#endif
    return 0;
}

#if HAS_EVERY_ORDER
/* Ranks the PE_SETS hands of a block of sampled deals, whose cards lie in columns. Returns how many were valid. */
size_t PE_KERNEL(rank_columns)(const pe_order *order, const uint8_t *own_cards, int own_size,
                               const uint8_t *board_cards, int board_size, int16_t *out) {
    pe_rows own = pe_rows_at(own_cards, own_size), board = pe_rows_at(board_cards, board_size);
    const size_t gap = PE_SETS, count = PE_SETS;
    SIZES(rank_badugi, 4, 0);
    SIZES(rank_best_five, 5, 0);
    SIZES(rank_best_five, 7, 0);
    SIZES(rank_best_five, 2, 5);
    SIZES(rank_omaha, 4, 5);
    SIZES(rank_omaha, 5, 5);
    SIZES(rank_omaha, 6, 5);
    return 0;
}
#endif
