/* Ranks one hand of any size, some of whose cards may be wild. It is the best of two kinds of read.
 *
 * order->by_symbols has the hands that ranks alone make. A symbol is 0 for a missing card, a rank plus one, or PE_WILD,
 * and five sorted symbols are hashed as ranks are. The five that play are the wild cards, the largest group that they
 * leave room for, a pair beside it if there is room, and the highest of the rest.
 *
 * order->by_mask[is suited][wild cards][rank mask] has the hands of five different ranks. It is read for each suit that
 * makes a flush, or else for all the ranks together. Four wild cards make five of a kind, so three are the most.
 *
 * In this order the key of a joker is 1 and it has no bit, and every other key is 0. So a sum of keys counts jokers. */
#ifndef PE_ANY_H
#define PE_ANY_H

#include "ranking/order.h"
#include "ranking/terms.h"

enum { PE_WILD = 14, PE_MASKS = 1 << 13 };

PE_INLINE unsigned pe_top_symbol(const pe_order *order, unsigned mask) { return order->top_symbols[mask] >> 12; }
PE_INLINE unsigned pe_without(unsigned mask, unsigned symbol) { return mask &~(1u << symbol >> 1); }

/* Five symbols of four bits, the first highest: so many `copies` of one, and then the first of the `rest`. */
PE_INLINE unsigned pe_put_first(unsigned symbol, int copies, unsigned rest) {
    return symbol * (0x11111u << 4 * (5 - copies) & 0xfffff) | rest >> 4 * copies;
}

PE_INLINE int pe_rank_groups(const pe_order *order, const unsigned *suits, int wilds) {
    unsigned first = suits[0] | suits[1], last = suits[2] | suits[3];
    unsigned both_first = suits[0] & suits[1], both_last = suits[2] & suits[3];
    /* The ranks that come at least so often. */
    unsigned often[5] = {0, first | last, (first & last) | both_first | both_last,
                         (both_first & last) | (both_last & first), both_first & both_last};
    int size = pe_least(!!often[1] + !!often[2] + !!often[3] + !!often[4], 5 - wilds), five[5], slot = 0;
    unsigned group = pe_top_symbol(order, often[size]);
    unsigned pair = pe_top_symbol(order, pe_without(often[2], group) & -(unsigned)(wilds + size <= 3));
    unsigned kickers = order->top_symbols[pe_without(pe_without(often[1], group), pair)] << 4;
    unsigned playing = pe_put_first(PE_WILD, wilds, pe_put_first(group, size, pe_put_first(pair, 2 * !!pair, kickers)));
    PE_EACH (i, 0, 5) five[i] = playing >> 4 * i & 15;
    pe_sort_few(five, 5);
    PE_EACH (i, 0, 5) slot += pe_term(five[i], i);
    return order->by_symbols[slot];
}

/* The cards must be valid. */
PE_INLINE int pe_rank_any(const pe_order *order, uint64_t jokers, uint64_t bits) {
    int wilds = pe_least((int)jokers + (order->wild ? pe_count_bits(bits & order->wild) : 0), 5);
    const int16_t *plain = order->by_mask + PE_MASKS * pe_least(wilds, 3), *suited = plain + 4 * PE_MASKS;
    unsigned suits[4];
    PE_EACH (suit, 0, 4) suits[suit] = pe_suit_ranks(bits & ~order->wild, suit);
    int best = plain[suits[0] | suits[1] | suits[2] | suits[3]];
    PE_EACH (suit, 0, 4) best = pe_most(best, suited[suits[suit]]);
    return pe_most(best, pe_rank_groups(order, suits, wilds));
}

#endif
