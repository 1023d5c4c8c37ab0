/* Ranks every seat of some Omaha deals on whole boards, for one side. pots/deals.h describes the block.
 *
 * The deals are checked elsewhere, and one that is not regular gets ranks that mean nothing. */

/* The seats of a deal share its board's row. Whatever the bytes are, every slot is within its lookup. */
PE_INLINE void rank_omaha_seats(const pe_order *order, pe_deals *deals, int side, int own_size, size_t count) {
    omaha_block block;
    const int16_t *rows[PE_SETS + ROWS_AHEAD];
    vec suits[PE_SETS / BYTES], cards[6];
    marks is_suited[PE_SETS / BYTES];
    for (size_t at = 0; at < count; at += BYTES) {
        PE_EACH (i, 0, 5) cards[i] = v_load(deals->columns[i] + at);
        sort_columns(cards, 5);
        store_in_order(block.board_slot + at, words_of(slot_of(cards, 5)));
        suits[at / BYTES] = likeliest_suit(cards, 5);
        is_suited[at / BYTES] = index_board_suit(cards, 5, suits[at / BYTES], &block, at);
    }
    find_rows(order, &block, 5, count, rows);
    for (int seat = 0; seat < deals->seats; seat++) {
        memset(block.can_flush, 0, sizeof block.can_flush);
        for (size_t at = 0; at < count; at += BYTES) {
            PE_EACH (i, 0, own_size)
                cards[i] = v_load(deals->columns[deals->board_width + seat * deals->hand_size + i] + at);
            sort_columns(cards, own_size);
            index_own_cards(cards, own_size, suits[at / BYTES], is_suited[at / BYTES], &block, at);
            drop_padding(cards, 1, own_size, &block, at);
        }
        look_up_in_rows(order, &block, own_size, rows, !seat, count, deals->ranks[side][seat]);
    }
}

/* Hands have `own_size` columns that count, which is a size that the order takes. */
void PE_KERNEL(rank_omaha_seats)(const pe_order *order, pe_deals *deals, int side, int own_size, size_t count) {
    count = (count + BYTES - 1) / BYTES * BYTES;
    if (own_size == 4) rank_omaha_seats(order, deals, side, 4, count);
    else if (own_size == 5) rank_omaha_seats(order, deals, side, 5, count);
    else rank_omaha_seats(order, deals, side, 6, count);
}
