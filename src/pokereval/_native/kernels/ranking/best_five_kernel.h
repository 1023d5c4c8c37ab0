/* Ranks hands of which any five cards play, BYTES of them at a time.
 *
 * The rows are turned into columns and sorted, which shows up any repeat. No lookup is read for a hand before it has
 * been checked. */

PE_INLINE size_t rank_best_five(const pe_order *order, source own, source board, size_t count, int16_t *out) {
    int size = own.rows.size + board.rows.size;
    vec lowest_card = v_set8(order->lowest_card);
    marks flushes = m_set(order->has_flushes);
    _Alignas(BYTES) uint16_t slots[BYTES];
    rank_reads due = {order->ranks[size], slots, NULL};
    size_t done = 0;
    for (; done + BYTES <= count; done += BYTES) {
        vec cards[7];
        load_cards(own, done, cards);
        load_cards(board, done, cards + own.rows.size);
        sort_columns(cards, size);
        if (!m_all(if_valid(m_set(1), cards, size, lowest_card))) break;
        prefetch_later(own, done);
        prefetch_later(board, done);
        store_joined(slots, hand_slots(cards, size, flushes, due));
        due.out = out + done;
    }
    read_all(due);
    return done;
}
