/* Ranks hands that use exactly two own cards, a block at a time. A vector pass checks them and finds where their pairs
 * are in their boards' rows. A second pass takes the best of those entries, and a third corrects the few flushes. */

enum { BLOCK = 512, ROWS_AHEAD = 16 };

/* Kept as bytes, and made into a word only for a hand that can flush. Doing so for every hand takes enough vector
 * multiplications to lower a Skylake's clock. */
typedef struct {
    uint8_t ones[BLOCK], thirty_twos[BLOCK];
} rank_masks;

PE_INLINE void store_masks(rank_masks *masks, size_t at, in_base32 mask) {
    v_store(masks->ones + at, mask.ones);
    v_store(masks->thirty_twos + at, mask.thirty_twos);
}
PE_INLINE unsigned mask_at(const rank_masks *masks, size_t at) {
    return masks->ones[at] + 32u * masks->thirty_twos[at];
}

/* What the first pass leaves for the others. */
typedef struct {
    _Alignas(BYTES) uint8_t pair[15][BLOCK];
    uint16_t board_slot[BLOCK];
    rank_masks own_suited, board_suited;
    uint64_t can_flush[BLOCK / 64];
} omaha_block;

/* `suit` is the only one that a board may have three of. Returns where it has. */
PE_INLINE marks index_board_suit(const vec *board, int size, vec suit, omaha_block *block, size_t at) {
    in_base32 shared = cards_of_suit(board, size, suit);
    store_masks(&block->board_suited, at, mask_of(shared));
    return if_at_least(m_set(1), shared, 3);
}

PE_INLINE void index_own_cards(const vec *own, int size, vec suit, marks board_is_suited, omaha_block *block,
                               size_t at) {
    PE_EACH (i, 1, size)
        PE_EACH (j, 0, i)
            v_store(block->pair[i * (i - 1) / 2 + j] + at, v_add8(term_byte(own[j], 0, 0), term_byte(own[i], 1, 0)));
    in_base32 mine = cards_of_suit(own, size, suit);
    store_masks(&block->own_suited, at, mask_of(mine));
    block->can_flush[at / 64] |= m_bits(if_at_least(board_is_suited, mine, 2)) << at % 64;
}

/* Fills in the block from `at` on, for the vector that starts at a hand. Returns 0 if a hand is invalid. */
PE_INLINE int index_omaha(const pe_order *order, source own_from, source board_from, size_t hand, omaha_block *block,
                          size_t at) {
    int own_size = own_from.rows.size, board_size = board_from.rows.size;
    vec lowest_card = v_set8(order->lowest_card), own[6], board[5];
    prefetch_later(own_from, hand);
    prefetch_later(board_from, hand);
    load_cards(own_from, hand, own);
    load_cards(board_from, hand, board);
    sort_columns(own, own_size);
    sort_columns(board, board_size);
    marks valid = if_valid(if_valid(m_set(1), own, own_size, lowest_card), board, board_size, lowest_card);
    PE_EACH (i, 0, own_size)
        PE_EACH (j, 0, board_size) valid = m_unless_equal(valid, own[i], board[j]);
    if (!m_all(valid)) return 0;
    store_in_order(block->board_slot + at, words_of(slot_of(board, board_size)));
    vec suit = likeliest_suit(board, board_size);
    index_own_cards(own, own_size, suit, index_board_suit(board, board_size, suit, block, at), block, at);
    return 1;
}

#if PART == 64
/* The best entry of each hand. Its row is loaded whole, and shuffles pick eight entries at a time. */
PE_INLINE void best_pairs(const omaha_block *block, int pairs, const int16_t *const *rows, int fetches_rows,
                          size_t count, int16_t *out) {
    for (size_t at = 0; at < count; at += BYTES) {
        vec places[2][8], best[2], zero = v_set8(0);
        PE_EACH (group, 0, (pairs + 7) / 8) {
            PE_EACH (i, 0, 8) places[group][i] = v_load(block->pair[8 * group + i < pairs ? 8 * group + i : 0] + at);
            interleave_eight(places[group]);
        }
        /* Each 16 bytes of a vector serve 16 hands, in two halves. */
        for (int half = 0; half < 2; half++) {
            vec found[8];
            PE_EACH (i, 0, 8)
                PE_EACH (group, 0, (pairs + 7) / 8) {
                    vec two_hands = places[group][4 * half + i / 2];
                    vec one_hand = i % 2 ? v_join_last(two_hands, zero) : v_join_first(two_hands, zero);
                    vec entries = v_from_rows(rows + at + 8 * half + i, one_hand);
                    found[i] = group ? v_max16(found[i], entries) : entries;
                }
            best[half] = v_largest_of_eight(found);
        }
        v_store_in_order((uint16_t *)out + at, best[0], best[1]);
    }
}
#else
/* The best entry of each hand. Later rows may be fetched meanwhile, two at a time. */
PE_INLINE void best_pairs(const omaha_block *block, int pairs, const int16_t *const *rows, int fetches_rows,
                          size_t count, int16_t *out) {
    for (size_t at = 0; at < count; at += 8) {
        const int16_t *entries[8];
        eight best;
        PE_EACH (pair, 0, pairs) {
            if (fetches_rows && pair < 4)
                PE_EACH (line, 0, 6) pe_prefetch(rows[at + ROWS_AHEAD + 2 * pair + line / 3], line % 3 * 64);
            PE_EACH (i, 0, 8) entries[i] = rows[at + i] + block->pair[pair][at + i];
            best = pair ? e_max(best, e_gather(entries)) : e_gather(entries);
        }
        e_store(out + at, best);
    }
}
#endif

PE_INLINE void best_pairs_of_size(const omaha_block *block, int own_size, const int16_t *const *rows, int fetches_rows,
                                  size_t count, int16_t *out) {
    if (own_size == 4) best_pairs(block, 6, rows, fetches_rows, count, out);
    else if (own_size == 5) best_pairs(block, 10, rows, fetches_rows, count, out);
    else best_pairs(block, 15, rows, fetches_rows, count, out);
}

PE_INLINE void add_flushes(const pe_order *order, const omaha_block *block, int16_t *out) {
    for (size_t word = 0; word < BLOCK / 64; word++)
        for (uint64_t left = block->can_flush[word]; left; left &= left - 1) {
            size_t hand = 64 * word + pe_lowest_bit(left);
            int flush = pe_omaha_flush(order, mask_at(&block->own_suited, hand), mask_at(&block->board_suited, hand));
            out[hand] = (int16_t)(flush > out[hand] ? flush : out[hand]);
        }
}

/* `rows` has room for ROWS_AHEAD more. */
PE_NO_INLINE void find_rows(const pe_order *order, const omaha_block *block, int board_size, size_t count,
                            const int16_t **rows) {
    const int16_t *entries[8], *row_of = (const int16_t *)order->row_of[board_size];
    uint16_t numbers[BLOCK];
    for (size_t at = 0; at < count; at += 8) {
        PE_EACH (i, 0, 8) entries[i] = row_of + block->board_slot[at + i];
        e_store((int16_t *)numbers + at, e_gather(entries));
    }
    for (size_t i = 0; i < count; i++) rows[i] = order->rows + (uint32_t)PE_ROW * numbers[i];
    for (size_t i = 0; i < ROWS_AHEAD; i++) rows[count + i] = order->rows;
}

/* The second and third passes. One copy serves rows and columns of every size. */
PE_NO_INLINE void look_up_in_rows(const pe_order *order, const omaha_block *block, int own_size,
                                  const int16_t *const *rows, int are_far, size_t count, int16_t *out) {
    /* Loads of whole rows are their own prefetch. */
    if (are_far && PART < 64) best_pairs_of_size(block, own_size, rows, 1, count, out);
    else best_pairs_of_size(block, own_size, rows, 0, count, out);
    if (order->has_flushes) add_flushes(order, block, out);
}

PE_INLINE void look_up_omaha(const pe_order *order, const omaha_block *block, int own_size, int board_size,
                             size_t count, int16_t *out) {
    const int16_t *rows[BLOCK + ROWS_AHEAD];
    find_rows(order, block, board_size, count, rows);
    /* The rows of whole boards outgrow the second-level cache. */
    look_up_in_rows(order, block, own_size, rows, board_size == 5, count, out);
}

PE_INLINE size_t rank_omaha(const pe_order *order, source own, source board, size_t count, int16_t *out) {
    omaha_block block;
    size_t done = 0, filled;
    do {
        memset(block.can_flush, 0, sizeof block.can_flush);
        for (filled = 0; filled < BLOCK && done + filled + BYTES <= count; filled += BYTES) {
            if (!index_omaha(order, own, board, done + filled, &block, filled)) break;
        }
        look_up_omaha(order, &block, own.rows.size, board.rows.size, filled, out + done);
        done += filled;
    } while (filled == BLOCK);
    return done;
}
