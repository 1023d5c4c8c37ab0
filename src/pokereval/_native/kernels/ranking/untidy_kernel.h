/* Checks and ranks hands among which some are padded or bad, and stops at none of them.
 *
 * In: own cards and board cards, as columns that are PE_SETS apart, of sizes that the order takes. Out: a rank for each
 * hand, or -1 for a bad one. `count` is rounded up to whole vectors. */

PE_INLINE vec load_column(pe_rows columns, int column, size_t hand) {
    return column < columns.size ? v_load(columns.cards + column * PE_SETS + hand) : v_set8(PE_NO_CARD);
}

/* Loads `size` cards: from rows of that size, or from columns, of which those that are lacking are padding. */
PE_INLINE void load_untidy(pe_rows from, int size, int has_columns, size_t hand, vec *cards) {
    if (has_columns) {
        PE_EACH (i, 0, size) cards[i] = load_column(from, i, hand);
    } else {
        load_cards(source_of(from, size, 0), hand, cards);
        prefetch_later(source_of(from, size, 0), hand);
    }
}

/* Sorts hands of which the first `least` cards must be there, and marks those that are valid. Card i may be padding if
 * `may_lack[i]` marks it on entry and every later card is padding too. On return, those marks say where it is. */
PE_INLINE marks sort_padded(vec *cards, int least, int size, marks *may_lack, vec lowest_card) {
    marks later = m_set(1);
    PE_EACH (back, 1, size - least + 1) {
        int i = size - back;
        later = may_lack[i] = m_if_equal(m_and(later, may_lack[i]), cards[i], v_set8(PE_NO_CARD));
    }
    sort_columns(cards, size);
    marks valid = if_valid(m_set(1), cards, least, lowest_card);
    PE_EACH (i, least, size) {
        marks is_card = m_unless_equal(m_unless_below(valid, v_set8(51), cards[i]), cards[i - 1], cards[i]);
        valid = m_or(is_card, m_and(valid, may_lack[i]));
    }
    return valid;
}

/* The slots of valid hands, and for the others that of the -1 in order->ranks[size]. */
PE_INLINE words slots_if_valid(words slots, marks valid, int size) {
    vec kept = v_where(valid, v_set8(255), v_set8(0));
    words keep = join(kept, kept);
    words bad =
        join(v_where_not(valid, v_set8(MULTISETS(size) & 255)), v_where_not(valid, v_set8(MULTISETS(size) >> 8)));
    return (words){v_or(v_and(slots.first, keep.first), bad.first), v_or(v_and(slots.last, keep.last), bad.last)};
}

/* `size` is 5, or 7 for hands of five to seven cards. A hand needs at least `least` cards. */
PE_INLINE void rank_untidy_five(const pe_order *order, pe_rows own, pe_rows board, int size, int least, int has_columns,
                                size_t count, int16_t *out) {
    vec lowest_card = v_set8(order->lowest_card), zero = v_set8(0);
    marks flushes = m_set(order->has_flushes);
    _Alignas(BYTES) uint32_t slots[BYTES];
    rank_reads due = {.ranks = order->ranks[size], .long_slots = slots};
    for (size_t done = 0; done < count; done += BYTES) {
        vec cards[7];
        marks lacks[7] = {[5] = m_set(least < 6), [6] = m_set(least < 7)};
        if (has_columns) {
            PE_EACH (i, 0, size)
                cards[i] = i < own.size ? load_column(own, i, done) : load_column(board, i - own.size, done);
        } else {
            load_untidy(own, own.size, 0, done, cards);
            load_untidy(board, board.size, 0, done, cards + own.size);
        }
        marks valid = sort_padded(cards, 5, size, lacks, lowest_card);
        /* The seventeenth bit of a slot, which leads to PE_SIXES_AT. */
        vec is_six = size == 7 ? v_where_not(lacks[5], v_where(lacks[6], v_set8(1), zero)) : zero;
        words low = slots_if_valid(hand_slots(cards, size, flushes, due), valid, size), high = join(is_six, zero);
        v_store(slots, v_join_first_words(low.first, high.first));
        v_store(slots + BYTES / 4, v_join_last_words(low.first, high.first));
        v_store(slots + BYTES / 2, v_join_first_words(low.last, high.last));
        v_store(slots + 3 * BYTES / 4, v_join_last_words(low.last, high.last));
        due.out = out + done;
    }
    read_all(due);
}

/* Adds a number to the words of the marked hands. */
PE_INLINE words add_where(words sums, marks chosen, int number) {
    vec zero = v_set8(0);
    return add_words(sums,
                     join(v_where(chosen, v_set8(number & 255), zero), v_where(chosen, v_set8(number >> 8), zero)));
}

/* Sends each pair that has padding, from card `first` on, to the zeros at the end of its board's row in order->rows. */
PE_INLINE void drop_padding(const vec *sorted, int first, int size, omaha_block *block, size_t at) {
    PE_EACH (i, first, size) {
        marks is_padding = m_if_equal(m_set(1), sorted[i], v_set8(PE_NO_CARD));
        PE_EACH (j, 0, i) {
            uint8_t *pair = block->pair[i * (i - 1) / 2 + j] + at;
            v_store(pair, v_where(is_padding, v_set8(PE_ROW - 1), v_load(pair)));
        }
    }
}

/* As index_omaha, with slots that count from order->row_of[5]. Returns a bit for each valid hand. */
PE_INLINE uint64_t index_untidy_omaha(const pe_order *order, pe_rows own_from, int own_size, int own_is_padded,
                                      pe_rows board_from, int has_columns, size_t hand, omaha_block *block, size_t at) {
    vec lowest_card = v_set8(order->lowest_card), own[6], board[5];
    marks own_lacks[6] = {[4] = m_set(own_is_padded), [5] = m_set(own_is_padded)};
    marks board_lacks[5] = {[3] = m_set(1), [4] = m_set(1)};
    load_untidy(own_from, own_size, has_columns, hand, own);
    load_untidy(board_from, 5, has_columns, hand, board);
    marks valid = m_and(sort_padded(own, 4, own_size, own_lacks, lowest_card),
                        sort_padded(board, 3, 5, board_lacks, lowest_card));
    PE_EACH (i, 0, own_size) {
        vec card = i < 4 ? own[i] : v_min8(own[i], v_set8(PE_NO_CARD - 1)); /* padding may repeat */
        PE_EACH (j, 0, 5) valid = m_unless_equal(valid, card, board[j]);
    }
    /* A bad hand goes on as deuces, whose entries exist. */
    vec zero = v_set8(0), suit = v_where(board_lacks[4], likeliest_suit(board, 3), likeliest_suit(board, 5));
    PE_EACH (i, 0, own_size) own[i] = v_where(valid, own[i], zero);
    PE_EACH (i, 0, 5) board[i] = v_where(valid, board[i], zero);
    words slots = add_where(words_of(slot_of(board, 5)), board_lacks[4], MULTISETS(5));
    store_in_order(block->board_slot + at, add_where(slots, board_lacks[3], MULTISETS(4)));
    index_own_cards(own, own_size, suit, m_and(valid, index_board_suit(board, 5, suit, block, at)), block, at);
    drop_padding(own, 4, own_size, block, at);
    return m_bits(valid);
}

PE_INLINE void rank_untidy_omaha(const pe_order *order, pe_rows own, int own_size, int own_is_padded, pe_rows board,
                                 int has_columns, size_t count, int16_t *out) {
    omaha_block block;
    uint64_t valid[BLOCK / BYTES];
    for (size_t done = 0; done < count; done += BLOCK) {
        size_t filled = count - done < BLOCK ? count - done : BLOCK;
        memset(block.can_flush, 0, sizeof block.can_flush);
        for (size_t at = 0; at < filled; at += BYTES)
            valid[at / BYTES] =
                index_untidy_omaha(order, own, own_size, own_is_padded, board, has_columns, done + at, &block, at);
        look_up_omaha(order, &block, own_size, 5, filled, out + done);
        for (size_t at = 0; at < filled; at += BYTES) mark_bad(valid[at / BYTES] ^ m_bits(m_set(1)), out + done + at);
    }
}

#if HAS_EVERY_ORDER
PE_INLINE void rank_untidy_badugi(const pe_order *order, pe_rows own, size_t count, int16_t *out) {
    _Alignas(BYTES) uint16_t slots[BYTES];
    for (size_t done = 0; done < count; done += BYTES) {
        vec cards[4], zero = v_set8(0);
        PE_EACH (i, 0, 4) cards[i] = load_column(own, i, done);
        sort_columns(cards, 4);
        marks valid = if_valid(m_set(1), cards, 4, zero);
        PE_EACH (i, 0, 4) cards[i] = v_where(valid, cards[i], zero);
        store_joined(slots, badugi_slots(cards));
        read_all((rank_reads){order->badugi, slots, out + done});
        mark_bad(m_bits(valid) ^ m_bits(m_set(1)), out + done);
    }
}
#endif

void PE_KERNEL(rank_untidy)(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded, size_t count,
                            int16_t *out) {
    count = (count + BYTES - 1) / BYTES * BYTES;
#if HAS_EVERY_ORDER
    if (order->by_symbols) {
        rank_any(order, own, board, 1, count, out);
        return;
    }
    if (order->badugi) {
        rank_untidy_badugi(order, own, count, out);
        return;
    }
#endif
    if (!order->exactly_two) {
        int least = own_is_padded || board.size ? 5 : own.size;
        if (own.size + board.size == 5) rank_untidy_five(order, own, board, 5, least, 1, count, out);
        else rank_untidy_five(order, own, board, 7, least, 1, count, out);
    } else if (own.size == 4) rank_untidy_omaha(order, own, 4, own_is_padded, board, 1, count, out);
    else if (own.size == 5) rank_untidy_omaha(order, own, 5, own_is_padded, board, 1, count, out);
    else rank_untidy_omaha(order, own, 6, own_is_padded, board, 1, count, out);
}

/* The same from rows, without the step of making columns, for the commonest sizes that an order takes. Returns how many
 * hands were done: whole vectors, or none. */
size_t PE_KERNEL(rank_untidy_rows)(const pe_order *order, pe_rows own, pe_rows board, int own_is_padded, size_t count,
                                   int16_t *out) {
    count -= count % BYTES;
    if (order->exactly_two && own.size == 4 && board.size == 5)
        rank_untidy_omaha(order, own, 4, 0, board, 0, count, out);
    else if (own.size == 7 && board.size == 0)
        rank_untidy_five(order, own, board, 7, own_is_padded ? 5 : 7, 0, count, out);
    else if (own.size == 2 && board.size == 5) rank_untidy_five(order, own, board, 7, 5, 0, count, out);
    else return 0;
    return count;
}
