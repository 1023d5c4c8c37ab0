/* Checks and ranks deals of two-card hands on whole boards, BYTES deals at a time.
 *
 * Out: each seat's share of the pot or, where `shares` is NULL, its rank; and how many deals were done, as in
 * rank_kernel.h. Each board is sorted once, and each seat's two cards are merged into it. */

enum { MOST_HANDS = 23 }; /* in one deck, beside a board */

/* Keeps the mark of each deal where a seat's cards are in the deck and were not seen before. */
PE_INLINE marks if_seat_is_valid(marks valid, const vec *own, int seat, const vec *board, vec lowest_card) {
    valid = m_unless_equal(valid, own[2 * seat], own[2 * seat + 1]);
    PE_UNROLLED_FOR (int i = 0; i < 2; i++) {
        vec card = own[2 * seat + i];
        valid = if_valid(valid, &card, 1, lowest_card);
        PE_UNROLLED_FOR (int j = 0; j < 5; j++) valid = m_unless_equal(valid, card, board[j]);
        for (int j = 0; j < 2 * seat; j++) valid = m_unless_equal(valid, card, own[j]);
    }
    return valid;
}

PE_INLINE void load_seats(const uint8_t *hands, int seats, vec *own) {
    if (seats == 2) {
        load_columns(hands, 4, own);
        return;
    }
    for (int seat = 0; seat < seats; seat++) {
        uint8_t pairs[2 * BYTES];
        PE_UNROLLED_FOR (int deal = 0; deal < BYTES; deal++)
            memcpy(pairs + 2 * deal, hands + 2 * (deal * seats + seat), 2);
        load_columns(pairs, 2, own + 2 * seat);
    }
}

/* Inserts two cards into five that are sorted. */
PE_INLINE void merge_two(const vec *board, const vec *own, vec *cards) {
    PE_UNROLLED_FOR (int i = 0; i < 5; i++) cards[i] = board[i];
    cards[5] = v_min8(own[0], own[1]);
    cards[6] = v_max8(own[0], own[1]);
    PE_UNROLLED_FOR (int i = 4; i >= 0; i--) order_two(cards, 7, i, i + 1);
    PE_UNROLLED_FOR (int i = 5; i >= 1; i--) order_two(cards, 7, i, i + 1);
}

PE_INLINE void write_shares(int16_t ranks[][BYTES], int seats, double *out) {
    static const double one_in[MOST_HANDS + 1] = {
        0,       1,       1. / 2,  1. / 3,  1. / 4,  1. / 5,  1. / 6,  1. / 7,  1. / 8,  1. / 9,  1. / 10, 1. / 11,
        1. / 12, 1. / 13, 1. / 14, 1. / 15, 1. / 16, 1. / 17, 1. / 18, 1. / 19, 1. / 20, 1. / 21, 1. / 22, 1. / 23};
    /* Each rank gives way to the number of winners that the seat is one of, or 0. */
    for (int at = 0; at < BYTES; at += WORDS) {
        vec best = v_set16(0), winners = v_set16(0);
        for (int seat = 0; seat < seats; seat++) best = v_max16(best, v_load(ranks[seat] + at));
        for (int seat = 0; seat < seats; seat++) winners = v_sub16(winners, v_equal16(best, v_load(ranks[seat] + at)));
        for (int seat = 0; seat < seats; seat++)
            v_store(ranks[seat] + at, v_and(winners, v_equal16(best, v_load(ranks[seat] + at))));
    }
    for (int deal = 0; deal < BYTES; deal++)
        for (int seat = 0; seat < seats; seat++)
            ((volatile double *)out)[deal * seats + seat] = one_in[((volatile int16_t *)ranks[seat])[deal]];
}

PE_INLINE size_t showdown_of(const pe_order *order, const uint8_t *hands, int seats, const uint8_t *boards,
                             size_t count, double *shares, int16_t *by_deal) {
    vec lowest_card = v_set8(order->lowest_card);
    marks flushes = m_set(order->has_flushes);
    size_t done = 0;
    for (; done + BYTES <= count; done += BYTES) {
        vec board[5], own[2 * MOST_HANDS], cards[7];
        uint16_t slots[BYTES];
        int16_t ranks[MOST_HANDS][BYTES];
        load_columns(boards + 5 * done, 5, board);
        load_seats(hands + 2 * seats * done, seats, own);
        sort_columns(board, 5);
        marks valid = if_valid(m_set(1), board, 5, lowest_card);
        for (int seat = 0; seat < seats; seat++) valid = if_seat_is_valid(valid, own, seat, board, lowest_card);
        if (!m_all(valid)) break;
        rank_reads due = {.ranks = order->ranks[7], .slots = slots};
        for (int seat = 0; seat < seats; seat++) {
            merge_two(board, own + 2 * seat, cards);
            store_joined(slots, hand_slots(cards, 7, flushes, due));
            due.out = ranks[seat];
        }
        read_all(due);
        if (shares) write_shares(ranks, seats, shares + seats * done);
        for (int seat = 0; !shares && seat < seats; seat++)
            PE_UNROLLED_FOR (int deal = 0; deal < BYTES; deal++)
                by_deal[(done + deal) * seats + seat] = ranks[seat][deal];
    }
    return done;
}

size_t PE_KERNEL(showdown_rows)(const pe_order *order, const uint8_t *hands, int seats, const uint8_t *boards,
                                size_t count, double *shares, int16_t *ranks) {
    if (seats == 2) return showdown_of(order, hands, 2, boards, count, shares, ranks);
    return seats > MOST_HANDS ? 0 : showdown_of(order, hands, seats, boards, count, shares, ranks);
}
