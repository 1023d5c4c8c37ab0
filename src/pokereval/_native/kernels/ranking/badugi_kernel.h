/* Ranks badugi hands, BYTES of them at a time. badugi.h describes the lookup. */

PE_INLINE words badugi_slots(const vec *cards) {
    vec pattern = v_set8(0);
    PE_EACH (i, 1, 4) {
        vec digit = v_set8(0);
        PE_EACH (earlier, 0, i) {
            vec is_shared = v_equal8(suit_of(cards[earlier]), suit_of(cards[i]));
            digit = v_max8(digit, v_and(is_shared, v_set8(pe_shared_suit(earlier, i))));
        }
        pattern = v_add8(pattern, digit);
    }
    words wide = join(pattern, v_set8(0));
    vec apart = v_set16(PE_FOUR_RANKS);
    return add_words(words_of(slot_of(cards, 4)), (words){v_mul16(wide.first, apart), v_mul16(wide.last, apart)});
}

PE_INLINE size_t rank_badugi(const pe_order *order, source own, source board, size_t count, int16_t *out) {
    _Alignas(BYTES) uint16_t slots[BYTES];
    rank_reads due = {order->badugi, slots, NULL};
    size_t done = 0;
    for (; done + BYTES <= count; done += BYTES) {
        vec cards[4];
        load_cards(own, done, cards);
        sort_columns(cards, 4);
        if (!m_all(if_valid(m_set(1), cards, 4, v_set8(0)))) break;
        prefetch_later(own, done);
        words found = badugi_slots(cards);
        read_all(due);
        store_joined(slots, found);
        due.out = out + done;
    }
    read_all(due);
    return done;
}
