/* Ranks hands of any size, BYTES of them at a time. any.h describes the lookups.
 *
 * Cards are sorted as codes, so that padding comes first and wild cards last. The five that play are then the five
 * highest, of which the lowest give way to the cards of any group that is lower still. */
#include "cards/wide_columns.h"

enum {
    MOST_COLUMNS = 2 * 52 + 8, /* a hand and a board, and what transposing may spill */
    WILD_MARK = 128,           /* a code is the card plus 4, and plus this if it is wild */
    PADDING_CODE = (PE_NO_CARD + 4) % 256,
    JOKER_CODE = PE_JOKER + 4 + WILD_MARK
};

#define SYMBOL_TERM(symbol, place, base) PE_TERM(symbol, place) % base
#define SYMBOL_TERM_HIGH(symbol, place, base) PE_TERM(symbol, place) / base
#define SYMBOL_TERMS_AT(place, base) {BYTE_TABLE(SYMBOL_TERM, place, base), BYTE_TABLE(SYMBOL_TERM_HIGH, place, base)}
CONSTANT_BYTES SYMBOL_TERMS[5][2][TABLE_BYTES] = {SYMBOL_TERMS_AT(0, 256), SYMBOL_TERMS_AT(1, 256),
                                                  SYMBOL_TERMS_AT(2, 32), SYMBOL_TERMS_AT(3, 32),
                                                  SYMBOL_TERMS_AT(4, 256)};

#define IS_RANK(symbol) ((symbol) > 0 && (symbol) < PE_WILD)
#define SYMBOL_BIT(symbol, byte, unused) IS_RANK(symbol) * (1 << (symbol) >> 1 >> 8 * byte)
#define RANK_OR(symbol, other, unused) (IS_RANK(symbol) ? (symbol) : other)
#define SUIT_BIT(card, unused, also_unused) (1 << (card) % 4)
#define SUIT_COUNTER(card, byte, unused) ((card) % 4 / 2 == byte) * (1 << (card) % 2 * 4)
#define FIRST_SUIT(suits, unused, also_unused) ((suits) & 1 ? 0 : (suits) & 2 ? 1 : (suits) & 4 ? 2 : (suits) ? 3 : 0)
#define IF_ANY(suits, value, unused) ((suits) ? value : 0)
#define BY_WILDS(wilds, first, step) (first) + (step) * ((wilds) < 3 ? (wilds) : 3)
/* By symbol: the two bytes of its bit in a mask of ranks; and itself if it is a rank, or else 255. */
CONSTANT_BYTES SYMBOL_BITS[2][TABLE_BYTES] = {BYTE_TABLE(SYMBOL_BIT, 0, 0), BYTE_TABLE(SYMBOL_BIT, 1, 0)};
CONSTANT_BYTES RANKS_ONLY[TABLE_BYTES] = BYTE_TABLE(RANK_OR, 255, 0);
/* By suit: its bit; and the step of its counter, of which each byte has two. */
CONSTANT_BYTES SUIT_BITS[TABLE_BYTES] = BYTE_TABLE(SUIT_BIT, 0, 0);
CONSTANT_BYTES SUIT_COUNTERS[2][TABLE_BYTES] = {BYTE_TABLE(SUIT_COUNTER, 0, 0), BYTE_TABLE(SUIT_COUNTER, 1, 0)};
/* By a set of suits: the first; and, unless it is empty, a card's suit bits and the start of by_mask's suited part. */
CONSTANT_BYTES FIRST_SUITS[TABLE_BYTES] = BYTE_TABLE(FIRST_SUIT, 0, 0);
CONSTANT_BYTES SUIT_FILTERS[TABLE_BYTES] = BYTE_TABLE(IF_ANY, 3, 0);
CONSTANT_BYTES SUITED_STARTS[TABLE_BYTES] = BYTE_TABLE(IF_ANY, 4 * PE_MASKS / 256, 0);
/* By the number of wild cards: the start of their part of by_mask; and what a counter must reach for a flush. */
CONSTANT_BYTES WILD_STARTS[TABLE_BYTES] = BYTE_TABLE(BY_WILDS, 0, PE_MASKS / 256);
CONSTANT_BYTES FLUSH_NEEDS[2][TABLE_BYTES] = {BYTE_TABLE(BY_WILDS, 5, -1), BYTE_TABLE(BY_WILDS, 80, -16)};

/* One copy for every size. */
PE_NO_INLINE void load_apart(pe_rows rows, size_t hand, vec *columns) {
    load_any_columns(rows.cards + hand * rows.size, rows.size, columns);
    prefetch_later(source_of(rows, rows.size, 0), hand);
}

/* Past eight, each further card is inserted. */
PE_INLINE void sort_any_columns(vec *columns, int size) {
    if (size <= 8) {
        sort_columns(columns, size);
        return;
    }
    sort_columns(columns, 8);
    for (int sorted = 8; sorted < size; sorted++) {
        vec carried = columns[sorted];
        for (int i = sorted; i > 0; i--) {
            columns[i] = v_max8(columns[i - 1], carried);
            carried = v_min8(columns[i - 1], carried);
        }
        columns[0] = carried;
    }
}

PE_INLINE vec look_up(const uint8_t *table, vec at) { return v_shuffle(v_load(table), at); }
PE_INLINE int is_zero(vec a) { return m_all(m_of(v_equal8(a, v_set8(0)))); }

PE_INLINE vec is_padding(vec card) { return v_equal8(card, v_set8(PE_NO_CARD)); }

PE_INLINE uint64_t nonzero_bits(vec a) { return m_bits(m_unless_equal(m_set(1), a, v_set8(0))); }

/* A bit for each hand that has no own card, a byte that is no card or joker, or padding before a card. */
PE_INLINE uint64_t ill_formed(const vec *cards, int own_size, int size) {
    vec bad = is_padding(cards[0]), past = v_set8(0);
    for (int i = 0; i < size; i++) {
        past = v_max8(past, v_add8(cards[i], v_set8(1)));
        if (i > 1 && i != own_size) bad = v_or(bad, v_without(is_padding(cards[i - 1]), is_padding(cards[i])));
    }
    return nonzero_bits(v_or(bad, v_excess8(past, v_set8(PE_JOKER + 1))));
}

PE_INLINE vec mark_joker(vec card) { return v_or(card, v_and(v_equal8(card, v_set8(PE_JOKER)), v_set8(WILD_MARK))); }

PE_INLINE vec mark_wild(const pe_order *order, vec card) {
    vec suits = v_shuffle(v_repeat16(order->wild_suits), v_and(v_quarter(card), v_set8(15)));
    return v_or(card, v_with_sign8(v_set8(WILD_MARK), v_and(suits, look_up(SUIT_BITS, suit_of(card)))));
}

/* A bit for each hand whose sorted codes have a card twice. */
PE_INLINE uint64_t with_repeat(const vec *codes, int size, int has_more_than_deck) {
    vec repeated = v_set8(0);
    if (!has_more_than_deck)
        for (int i = 1; i < size; i++) repeated = v_or(repeated, v_equal8(codes[i - 1], codes[i]));
    else
        for (int i = 1; i < size; i++) {
            vec may_repeat = v_or(v_equal8(codes[i], v_set8(PADDING_CODE)), v_equal8(codes[i], v_set8(JOKER_CODE)));
            repeated = v_or(repeated, v_without(v_equal8(codes[i - 1], codes[i]), may_repeat));
        }
    return m_bits(m_of(repeated));
}

/* The slot of up to five sorted symbols, after as many missing cards as make them five. */
PE_INLINE words symbols_slot(const vec *symbols, int size) {
    in_base32 lower = {v_set8(0), v_set8(0)};
    const vec *by_place = symbols + size - 1;
    PE_EACH (place, 5 - size, 4) {
        lower.ones = v_add8(lower.ones, look_up(SYMBOL_TERMS[place][0], by_place[place - 4]));
        if (place > 1)
            lower.thirty_twos = v_add8(lower.thirty_twos, look_up(SYMBOL_TERMS[place][1], by_place[place - 4]));
    }
    return add_words(words_of(lower),
                     join(look_up(SYMBOL_TERMS[4][0], *by_place), look_up(SYMBOL_TERMS[4][1], *by_place)));
}

/* Brings the lowest of five symbols down to a group's. `sixteens` is 16 for each card that is to be lowered. */
PE_INLINE void lower_to(vec *five, vec group, vec sixteens) {
    PE_EACH (i, 0, 5) five[i] = v_min8(five[i], v_or(group, v_excess8(v_set8(16 * (i + 1)), sixteens)));
}

/* Makes the five highest of some sorted symbols into the five that play. */
PE_INLINE void take_in_groups(const vec *symbols, int size, vec wild_sixteens, vec *five) {
    vec sixteen = v_set8(16), zero = v_set8(0), room = v_excess8(v_set8(4 * 16), wild_sixteens);
    /* A key is a symbol, and 16 for each earlier card of its rank that there is room for. */
    vec earlier = zero, key = zero, pair = zero, pairs[MOST_COLUMNS];
    for (int i = 1; i < size; i++) {
        vec is_same = v_equal8(look_up(RANKS_ONLY, symbols[i - 1]), symbols[i]);
        earlier = v_and(v_add8(earlier, sixteen), is_same);
        key = v_max8(key, v_or(v_min8(earlier, room), symbols[i]));
        pairs[i] = v_and(is_same, symbols[i]);
    }
    vec group = v_and(key, v_set8(15)), group_size = v_add8(v_xor(key, group), sixteen);
    for (int i = 1; i < size; i++) pair = v_max8(pair, v_without(pairs[i], v_equal8(pairs[i], group)));
    vec has_pair = v_without(v_equal8(v_excess8(v_add8(group_size, sixteen), room), zero), v_equal8(pair, zero));
    vec pair_size = v_and(has_pair, v_set8(2 * 16)), higher = v_max8(group, v_and(pair, has_pair));
    marks is_pair_lower = m_of(v_and(has_pair, v_equal8(higher, group)));
    lower_to(five, higher, v_add8(group_size, pair_size));
    lower_to(five, v_where(is_pair_lower, pair, group), v_where(is_pair_lower, pair_size, group_size));
}

/* A bit for each suit that the wild cards make a flush of. Each byte of `counters` counts two suits. */
PE_INLINE vec flush_suits(const vec *counters, vec wilds) {
    vec suits = v_set8(0);
    PE_EACH (suit, 0, 4) {
        vec count = suit % 2 ? counters[suit / 2] : v_and(counters[suit / 2], v_set8(15));
        vec has_enough = v_equal8(v_max8(count, look_up(FLUSH_NEEDS[suit % 2], wilds)), count);
        suits = v_or(suits, v_and(has_enough, v_set8(1 << suit)));
    }
    return suits;
}

/* Where order->by_mask has the first of some suits or, if there is none, all the cards. */
PE_INLINE words mask_slots(const vec *codes, const vec *symbols, int size, vec suits, vec wilds) {
    vec suit = look_up(FIRST_SUITS, suits), filter = look_up(SUIT_FILTERS, suits);
    vec low = v_set8(0), high = v_or(look_up(SUITED_STARTS, suits), look_up(WILD_STARTS, wilds));
    for (int i = 0; i < size; i++) {
        vec symbol = v_and(symbols[i], v_equal8(v_and(codes[i], filter), suit));
        low = v_or(low, look_up(SYMBOL_BITS[0], symbol));
        high = v_or(high, look_up(SYMBOL_BITS[1], symbol));
        PE_FINISH(low); /* or GCC keeps every term on the stack, to add them up as a tree */
        PE_FINISH(high);
    }
    return join(low, high);
}

/* The slots of one vector, whose ranks are read between the steps of the next. reads.h says why. */
typedef struct {
    _Alignas(BYTES) uint16_t by_symbols[BYTES], by_mask[BYTES];
} any_slots;

PE_INLINE void read_any_quarter(const pe_order *order, const any_slots *due, int size, int quarter, int16_t *out) {
    PE_UNROLLED_FOR (int at = 0; at < BYTES; at += 8) {
        if (at * 4 / BYTES != quarter) continue;
        eight ranks = read_eight(order->by_symbols, due->by_symbols, at);
        e_store(out + at, size < 5 ? ranks : e_max(ranks, read_eight(order->by_mask, due->by_mask, at)));
    }
    PE_FENCE();
}

/* Stores the slots for by_mask. Where several suits make a flush, which is rare in a small hand, it keeps the best. */
PE_INLINE void store_mask_slots(const pe_order *order, const vec *codes, const vec *symbols, int size, vec suits,
                                vec wilds, uint16_t *slots) {
    store_joined(slots, mask_slots(codes, symbols, size, suits, wilds));
    PE_FENCE();
    while (size > 6 && !is_zero(suits = v_and(suits, v_sub8(suits, v_set8(1))))) {
        _Alignas(BYTES) uint16_t others[BYTES];
        store_joined(others, mask_slots(codes, symbols, size, suits, wilds));
        PE_EACH_BIT (hand, (unsigned)nonzero_bits(suits)) {
            int at = joined_place(hand), is_better = order->by_mask[others[at]] > order->by_mask[slots[at]];
            slots[at] ^= (slots[at] ^ others[at]) & -is_better;
        }
    }
}

/* Makes the reads that are `due` into `out`, and leaves these cards' slots in their place. Returns a bit for each bad
 * hand, whose slots can be read but mean nothing. The cards become codes. */
PE_INLINE uint64_t find_any_slots(const pe_order *order, vec *cards, int own_size, int size, any_slots *due,
                                  int16_t *out) {
    vec highest = cards[0], counters[2] = {v_set8(0), v_set8(0)}, symbols[MOST_COLUMNS], *codes = cards;
    for (int i = 1; i < size; i++) highest = v_max8(highest, cards[i]);
    int has_more_than_deck = !is_zero(v_excess8(highest, v_set8(51)));
    uint64_t bad = has_more_than_deck ? ill_formed(cards, own_size, size) : 0;
    if (order->wild)
        for (int i = 0; i < size; i++) cards[i] = mark_wild(order, cards[i]);
    else if (has_more_than_deck)
        for (int i = 0; i < size; i++) cards[i] = mark_joker(cards[i]);
    for (int i = 0; i < size; i++) {
        /* Padding has the mark's bit too, and a shuffle gives 0 for both. */
        vec suit = v_and(cards[i], v_set8(WILD_MARK + 3));
        PE_EACH (byte, 0, 2) counters[byte] = v_add8(counters[byte], look_up(SUIT_COUNTERS[byte], suit));
        if (size >= 5)
            PE_EACH (byte, 0, 2) PE_FINISH(counters[byte]);
        codes[i] = v_add8(cards[i], v_set8(4));
    }
    read_any_quarter(order, due, size, 0, out);
    sort_any_columns(codes, size);
    read_any_quarter(order, due, size, 1, out);
    bad |= with_repeat(codes, size, has_more_than_deck);
    for (int i = 0; i < size; i++) symbols[i] = v_and(v_quarter(v_min8(codes[i], v_set8(4 * PE_WILD))), v_set8(15));
    read_any_quarter(order, due, size, 2, out);

    int playing = size < 5 ? size : 5;
    vec five[5], wilds = v_set8(0);
    PE_EACH (i, 0, playing) {
        five[i] = symbols[size - playing + i];
        wilds = v_sub8(wilds, v_equal8(five[i], v_set8(PE_WILD)));
    }
    if (size > 5) take_in_groups(symbols, size, v_mul16(wilds, v_set16(16)), five);
    read_any_quarter(order, due, size, 3, out);
    store_joined(due->by_symbols, symbols_slot(five, playing));
    PE_FENCE();
    if (size >= 5) store_mask_slots(order, codes, symbols, size, flush_suits(counters, wilds), wilds, due->by_mask);
    return bad;
}

/* From rows it stops at a bad hand, as rank_kernel.h says. From columns it goes on, as untidy_kernel.h says. */
PE_INLINE size_t rank_any_of(const pe_order *order, pe_rows own, pe_rows board, int size, int has_columns, size_t count,
                             int16_t *out) {
    size_t done = 0, spare = !has_columns && (own.size > 7 || board.size > 7) ? 2 : 0;
    any_slots due = {{0}, {0}};
    int16_t unwanted[BYTES], *due_out = unwanted;
    uint64_t due_bad = 0;
    for (; done + BYTES + spare <= count; done += BYTES) {
        vec cards[MOST_COLUMNS];
        if (has_columns) {
            for (int i = 0; i < size; i++)
                cards[i] =
                    v_load((i < own.size ? own.cards + i * PE_SETS : board.cards + (i - own.size) * PE_SETS) + done);
        } else if (board.size) {
            vec apart[MOST_COLUMNS];
            load_apart(own, done, apart);
            load_apart(board, done, apart + own.size);
            for (int i = 0; i < size; i++) cards[i] = apart[i];
        } else {
            load_any_columns(own.cards + done * size, size, cards);
            prefetch_later(source_of(own, size, 0), done);
        }
        uint64_t bad = find_any_slots(order, cards, own.size, size, &due, due_out);
        if (bad && !has_columns) return done;
        mark_bad(due_bad, due_out);
        due_out = out + done, due_bad = bad;
    }
    PE_EACH (quarter, 0, 4) read_any_quarter(order, &due, size, quarter, due_out);
    mark_bad(due_bad, due_out);
    return done;
}

/* A copy of the kernel for each small size, in which the loops over cards unroll. */
#define SMALL_SIZES(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define COPY_FOR(size)                                                                                      \
    PE_NO_INLINE size_t rank_any_##size(const pe_order *order, pe_rows own, pe_rows board, int has_columns, \
                                        size_t count, int16_t *out) {                                       \
        return rank_any_of(order, own, board, size, has_columns, count, out);                               \
    }
#define CALL_FOR(size) \
    case size:         \
        return rank_any_##size(order, own, board, has_columns, count, out);
SMALL_SIZES(COPY_FOR)

PE_NO_INLINE size_t rank_any(const pe_order *order, pe_rows own, pe_rows board, int has_columns, size_t count,
                             int16_t *out) {
    int size = own.size + board.size;
    if (own.size < 1 || own.size > 52 || board.size < 0 || board.size > 52) return 0;
    switch (size) {
        SMALL_SIZES(CALL_FOR)
    default:
        return size > 9 ? rank_any_of(order, own, board, size, has_columns, count, out) : 0;
    }
}
