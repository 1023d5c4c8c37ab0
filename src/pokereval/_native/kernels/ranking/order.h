/* Ranks one hand, by a few reads from the lookups of its order.
 *
 * Each card has a key, and a hand's key is their sum. Its ranks' counts give the slot of a perfect hash, and its suits'
 * counts tell whether it is a flush, which is looked up by rank mask instead. The functions take cards that are known
 * to be valid. docs/how-it-works.md derives the hash, and _ranking/lookup.py fills the lookups. */
#ifndef PE_ORDER_H
#define PE_ORDER_H

#include "compiler.h"
#include "sizes.h"

/* The bit of every byte that is no card of the deck. */
#define PE_NOT_IN_DECK (1ULL << 63)

/* Where ranks[5] and ranks[6] start, counted from ranks[7]. The flushes of six cards are then 65,536 places after those
 * of seven, so that a kernel finds both by the same 16 bits. */
enum { PE_FIVES_AT = 50388 + 8192, PE_SIXES_AT = 65536 + 50388 - 18564 };

typedef struct {
    /* Keys add. Bits 0-16 and 32-47 count the low and the high ranks in base 5; bits 17-31 sum 1 << rank; bits
     * 48-63 count each suit in four bits, or stay 0 in an order without flushes. */
    uint64_t key[256];
    uint64_t bit[256];        /* 1 << (16 * suit + rank) */
    const uint16_t *low_part; /* slot = low_part[low ranks] + high_part[cards][high ranks] */
    const uint16_t *high_part[8];
    /* By number of cards: a rank for each slot, then the flushes (by slot for five cards, else by rank mask). No hand
     * has the first of those, which is -1. */
    const int16_t *ranks[8];
    const int16_t *flush; /* by the rank mask of one suit; 0 under five cards */
    int lowest_card, has_flushes;
    int first_flush, first_straight_flush; /* the lowest rank of a flush, and of a straight flush */
    int straight_count;
    uint16_t straights[PE_STRAIGHTS]; /* the rank masks of the straight flushes */

    /* These serve games where exactly two own cards play. */
    int exactly_two;
    /* By board size, then by the board's slot; equal rows are stored once. Those of 5, 4 and 3 cards follow on. */
    const uint16_t *row_of[6];
    const int16_t *rows;                 /* [row][pair of own ranks], flushes aside */
    const uint16_t *top_two, *top_three; /* a rank mask cut down to its highest bits */

    /* Where one of these two is not NULL, it serves in place of all the lookups above. See badugi.h and any.h. */
    const int16_t *badugi, *by_symbols;
    const int16_t *by_mask;
    const uint16_t *top_symbols; /* by rank mask: its highest four, in four bits each, from the top */
    uint64_t wild;               /* the bits of the wild cards */
    uint8_t wild_suits[16];      /* by rank, a bit for each suit that is wild; rank 13 is the joker's */
} pe_order;

/* What ranks a given number of cards. A loop that takes them first keeps them in registers. */
typedef struct {
    const uint16_t *low_part, *high_part;
    const int16_t *ranks, *flush;
} pe_lookups;

PE_INLINE pe_lookups pe_lookups_for(const pe_order *order, int cards) {
    return (pe_lookups){order->low_part, order->high_part[cards], order->ranks[cards], order->flush};
}

PE_INLINE unsigned pe_slot_in(pe_lookups lookups, uint64_t key) {
    return lookups.low_part[key & 0x1ffff] + lookups.high_part[(uint16_t)(key >> 32)];
}

PE_INLINE unsigned pe_slot(const pe_order *order, uint64_t key, int cards) {
    return pe_slot_in(pe_lookups_for(order, cards), key);
}

/* Whether up to seven cards are all different and in the deck. The product adds the four suits of the union of their
 * bits: a repeat makes that less than the key's sum over every card, and PE_NOT_IN_DECK makes it more than any. */
PE_INLINE int pe_is_hand(uint64_t key, uint64_t bits) {
    uint64_t each_suit = 0x0001000100010001;
    PE_HIDE(each_suit); /* GCC would make four steps of the one multiplication */
    return bits * each_suit >> 48 == (uint32_t)key >> 17;
}

PE_INLINE unsigned pe_pair_slot(unsigned first, unsigned second) {
    unsigned high = first > second ? first : second;
    return high * (high + 1) / 2 + (first + second - high);
}

PE_INLINE unsigned pe_suit_ranks(uint64_t bits, int suit) { return (unsigned)(bits >> 16 * suit) & 0x1fff; }

/* The mask of the ranks that some cards have, in any suit. */
PE_INLINE unsigned pe_ranks_among(uint64_t cards) {
    return (unsigned)(cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x1fff;
}

/* Nonzero where a suit has `least` cards or more: adding 8 - least carries its counter into its top bit. */
PE_INLINE unsigned pe_long_suit(uint64_t key, unsigned least) {
    return ((unsigned)(key >> 48) + 0x1111 * (8 - least)) & 0x8888;
}

/* The suit that has three or more of a board's cards, or -1. */
PE_INLINE int pe_board_suit(uint64_t key) {
    unsigned suited = pe_long_suit(key, 3);
    return suited ? pe_lowest_bit(suited) / 4 : -1;
}

/* The best five of five to seven cards. Seven cards cannot hold both a flush and a hand that beats it. */
PE_INLINE int pe_rank_in(pe_lookups lookups, uint64_t key, uint64_t bits) {
    unsigned suited = pe_long_suit(key, 5);
    if (suited) return lookups.flush[pe_suit_ranks(bits, pe_lowest_bit(suited) / 4)];
    return lookups.ranks[pe_slot_in(lookups, key)];
}

PE_INLINE int pe_rank_best_five(const pe_order *order, uint64_t key, uint64_t bits, int cards) {
    return pe_rank_in(pe_lookups_for(order, cards), key, bits);
}

/* The best flush of exactly two own ranks and three of the board's, or 0. */
PE_INLINE int pe_omaha_flush(const pe_order *order, unsigned own, unsigned board) {
    int best = order->flush[order->top_two[own] | order->top_three[board]];
    if (order->flush[own | board] >= order->first_straight_flush)
        for (int i = 0; i < order->straight_count; i++) {
            unsigned straight = order->straights[i];
            if (!(straight & ~(own | board)) && pe_count_bits(straight & own) == 2 && order->flush[straight] > best)
                best = order->flush[straight];
        }
    return best;
}

PE_INLINE const int16_t *pe_board_row(const pe_order *order, unsigned slot, int board_size) {
    return order->rows + (size_t)PE_ROW * order->row_of[board_size][slot];
}

PE_INLINE int pe_best_pair(const int16_t *row, const uint8_t *own, int own_size) {
    int best = 0;
    for (int i = 1; i < own_size; i++)
        for (int j = 0; j < i; j++) {
            int rank = row[pe_pair_slot(own[i] >> 2, own[j] >> 2)];
            best = rank > best ? rank : best;
        }
    return best;
}

/* The best hand of exactly two own cards and three of the board. */
PE_INLINE int pe_rank_omaha(const pe_order *order, const uint8_t *own, int own_size, uint64_t own_bits,
                            uint64_t board_key, uint64_t board_bits, int board_size) {
    int best = pe_best_pair(pe_board_row(order, pe_slot(order, board_key, board_size), board_size), own, own_size);
    unsigned suited = pe_long_suit(board_key, 3);
    if (suited) {
        int suit = pe_lowest_bit(suited) / 4;
        int flush = pe_omaha_flush(order, pe_suit_ranks(own_bits, suit), pe_suit_ranks(board_bits, suit));
        best = flush > best ? flush : best;
    }
    return best;
}

#endif
