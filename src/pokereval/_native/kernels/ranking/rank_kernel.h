/* Checks and ranks packed hands, BYTES of them at a time.
 *
 * In: rows of own cards and rows of board cards. Out: a rank for each row, and how many rows were done. It stops short
 * of the last part of a vector, and of the first vector with a bad or padded hand, and leaves those to the scalar
 * evaluator.
 *
 * The rows are turned into columns and sorted, which shows up any repeat. No lookup is read for a hand before it has
 * been checked. */
#include "ranking/columns.h"
#include "ranking/slots.h"

enum { READ_AHEAD = 512 }; /* hands */

/* Cards as rows of `size`, or, where `column_gap` is not 0, as columns that far apart. */
typedef struct {
    const uint8_t *cards;
    size_t column_gap;
} source;

PE_INLINE void load_cards(source from, size_t hand, int size, vec *columns) {
    if (from.column_gap) {
        PE_EACH (i, 0, size) columns[i] = v_load(from.cards + i * from.column_gap + hand);
    } else if (size) {
        uintptr_t ahead = (uintptr_t)from.cards + (hand + READ_AHEAD) * size;
        PE_EACH (line, 0, (size * BYTES + 63) / 64) PE_PREFETCH((const void *)(ahead + 64 * line));
        load_columns(from.cards + hand * size, size, columns);
    }
}

/* Any five cards play. */
PE_INLINE size_t rank_best_five(const pe_order *order, source own, int own_size, source board, int board_size,
                                size_t count, int16_t *out) {
    int size = own_size + board_size;
    vec lowest_card = v_set8(order->lowest_card), flushes = v_set8(-order->has_flushes);
    uint16_t slots[BYTES] = {0};
    int16_t unwanted[BYTES];
    rank_reads due = {order->ranks[size], slots, unwanted};
    size_t done = 0;
    for (; done + BYTES <= count; done += BYTES) {
        vec cards[7];
        load_cards(own, done, own_size, cards);
        load_cards(board, done, board_size, cards + own_size);
        sort_columns(cards, size);
        if (v_any_sign(faults_of(cards, size, lowest_card))) break;
        store_words(slots, hand_slots(cards, size, flushes, due));
        due.out = out + done;
    }
    read_all(due);
    return done;
}

enum { BLOCK = 512 };

/* What the vector pass leaves for the lookup reads of a block of hands that use exactly two own cards. */
typedef struct {
    uint16_t board_slot[BLOCK], own_suited[BLOCK], board_suited[BLOCK];
    uint8_t pair[15][BLOCK];
    uint64_t can_flush[BLOCK / 64];
} omaha_block;

PE_INLINE int index_omaha(const pe_order *order, vec *own, int own_size, vec *board, int board_size, omaha_block *block,
                          size_t at) {
    vec lowest_card = v_set8(order->lowest_card), own_faces[6], board_faces[5];
    sort_columns(own, own_size);
    sort_columns(board, board_size);
    vec faults = v_or(faults_of(own, own_size, lowest_card), faults_of(board, board_size, lowest_card));
    PE_EACH (i, 0, own_size)
        PE_EACH (j, 0, board_size) faults = v_or(faults, v_equal8(own[i], board[j]));
    if (v_any_sign(faults)) return 0;

    PE_EACH (i, 0, own_size) own_faces[i] = face_of(own[i]);
    PE_EACH (i, 0, board_size) board_faces[i] = face_of(board[i]);
    store_words(block->board_slot + at, slot_of(board_faces, board_size));
    PE_EACH (i, 1, own_size)
        PE_EACH (j, 0, i)
            v_store(block->pair[i * (i - 1) / 2 + j] + at,
                    v_add8(term_byte(own_faces[j], 0, 0), term_byte(own_faces[i], 1, 0)));

    vec suit = likeliest_suit(board, board_size);
    suited_cards mine = cards_of_suit(own, own_faces, own_size, suit);
    suited_cards shared = cards_of_suit(board, board_faces, board_size, suit);
    store_words(block->own_suited + at, mask_of(mine));
    store_words(block->board_suited + at, mask_of(shared));
    vec can_flush = v_and(has_at_least(mine, 2), has_at_least(shared, 3));
    block->can_flush[at / 64] |= (uint64_t)v_signs(can_flush) << at % 64;
    return 1;
}

PE_INLINE void prefetch_two_rows(const int16_t *const *rows) {
    PE_UNROLLED_FOR (int i = 0; i < 2; i++)
        PE_UNROLLED_FOR (int at = 0; at < PE_ROW; at += 32) PE_PREFETCH(rows[i] + at);
}

PE_INLINE void look_up_omaha(const pe_order *order, const omaha_block *block, int own_size, int board_size,
                             size_t count, int16_t *out) {
    const int16_t *rows[BLOCK + 8], *entries[8];
    for (size_t i = 0; i < count; i++) rows[i] = pe_board_row(order, block->board_slot[i], board_size);
    for (size_t i = 0; i < 8; i++) rows[count + i] = order->rows;
    for (size_t at = 0; at < count; at += 8) {
        eight best;
        PE_EACH (pair, 0, own_size * (own_size - 1) / 2) {
            /* The rows outgrow the second-level cache, so the next eight are fetched meanwhile, two at a time. */
            if (board_size == 5 && pair < 4) prefetch_two_rows(rows + at + 8 + 2 * pair);
            PE_UNROLLED_FOR (int i = 0; i < 8; i++) entries[i] = rows[at + i] + block->pair[pair][at + i];
            best = pair ? e_max(best, e_gather(entries)) : e_gather(entries);
        }
        e_store(out + at, best);
    }
    if (!order->has_flushes) return;
    for (size_t word = 0; word < BLOCK / 64; word++)
        for (uint64_t left = block->can_flush[word]; left; left &= left - 1) {
            size_t hand = 64 * word + pe_lowest_bit(left);
            int flush = pe_omaha_flush(order, block->own_suited[hand], block->board_suited[hand]);
            out[hand] = (int16_t)(flush > out[hand] ? flush : out[hand]);
        }
}

PE_INLINE size_t rank_omaha_block(const pe_order *order, source own, int own_size, source board, int board_size,
                                  size_t count, int16_t *out) {
    omaha_block block;
    size_t done = 0, filled;
    do {
        for (size_t word = 0; word < BLOCK / 64; word++) block.can_flush[word] = 0;
        for (filled = 0; filled < BLOCK && done + filled + BYTES <= count; filled += BYTES) {
            vec own_cards[6], board_cards[5];
            load_cards(own, done + filled, own_size, own_cards);
            load_cards(board, done + filled, board_size, board_cards);
            if (!index_omaha(order, own_cards, own_size, board_cards, board_size, &block, filled)) break;
        }
        look_up_omaha(order, &block, own_size, board_size, filled, out + done);
        done += filled;
    } while (filled == BLOCK);
    return done;
}

/* One copy of the kernel for each size, so that every loop over cards unrolls. */
#define SIZES(kernel, own_cards, board_cards)               \
    if (own_size == own_cards && board_size == board_cards) \
    return kernel(order, own, own_cards, board, board_cards, count, out)

size_t PE_KERNEL(rank_rows)(const pe_order *order, const uint8_t *own_rows, int own_size, const uint8_t *board_rows,
                            int board_size, size_t count, int16_t *out) {
    source own = {own_rows, 0}, board = {board_rows, 0};
    if (order->exactly_two) {
        SIZES(rank_omaha_block, 4, 3);
        SIZES(rank_omaha_block, 4, 4);
        SIZES(rank_omaha_block, 4, 5);
        SIZES(rank_omaha_block, 5, 3);
        SIZES(rank_omaha_block, 5, 4);
        SIZES(rank_omaha_block, 5, 5);
        SIZES(rank_omaha_block, 6, 3);
        SIZES(rank_omaha_block, 6, 4);
        SIZES(rank_omaha_block, 6, 5);
    } else {
        SIZES(rank_best_five, 5, 0);
        SIZES(rank_best_five, 6, 0);
        SIZES(rank_best_five, 7, 0);
        SIZES(rank_best_five, 2, 3);
        SIZES(rank_best_five, 2, 4);
        SIZES(rank_best_five, 2, 5);
    }
    return 0;
}

/* Ranks the PE_SETS hands of a block of sampled deals, whose cards lie in columns. Returns how many were valid. */
size_t PE_KERNEL(rank_columns)(const pe_order *order, const uint8_t *own_rows, int own_size, const uint8_t *board_rows,
                               int board_size, int16_t *out) {
    source own = {own_rows, PE_SETS}, board = {board_rows, PE_SETS};
    size_t count = PE_SETS;
    SIZES(rank_best_five, 5, 0);
    SIZES(rank_best_five, 7, 0);
    SIZES(rank_best_five, 2, 5);
    SIZES(rank_omaha_block, 4, 5);
    SIZES(rank_omaha_block, 5, 5);
    SIZES(rank_omaha_block, 6, 5);
    return 0;
}
