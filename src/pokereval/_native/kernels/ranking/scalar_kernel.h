/* The ranking kernels of a back end without a byte shuffle. There the scalar evaluator is faster than vectors, so
 * rank_rows and showdown_rows leave every row to it. rank_kernel.h says what each kernel does. */

size_t PE_KERNEL(rank_rows)(const pe_order *order, const uint8_t *own, int own_size, const uint8_t *board,
                            int board_size, size_t count, int16_t *out) {
    return 0;
}

size_t PE_KERNEL(showdown_rows)(const pe_order *order, const uint8_t *hands, int seats, const uint8_t *boards,
                                size_t count, double *shares, int16_t *ranks) {
    return 0;
}

size_t PE_KERNEL(rank_columns)(const pe_order *order, const uint8_t *own_rows, int own_size, const uint8_t *board_rows,
                               int board_size, int16_t *out) {
    for (int set = 0; set < PE_SETS; set++) {
        uint8_t own[7];
        uint64_t key = 0, bits = 0, own_key = 0, own_bits = 0;
        for (int i = 0; i < board_size; i++) {
            key += order->key[board_rows[i * PE_SETS + set]];
            bits |= order->bit[board_rows[i * PE_SETS + set]];
        }
        for (int i = 0; i < own_size; i++) {
            own[i] = own_rows[i * PE_SETS + set];
            own_key += order->key[own[i]];
            own_bits |= order->bit[own[i]];
        }
        out[set] = (int16_t)(order->exactly_two
                                 ? pe_rank_omaha(order, own, own_size, own_bits, key, bits, 5)
                                 : pe_rank_best_five(order, key + own_key, bits | own_bits, own_size + board_size));
    }
    return PE_SETS;
}
