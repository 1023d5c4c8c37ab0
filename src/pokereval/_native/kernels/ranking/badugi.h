/* Ranks one badugi hand, by one read.
 *
 * With its four cards sorted, all that matters is their ranks and which of them share a suit. The pattern of suits is
 * the sum, over places i from 1, of i! times one more than the last earlier place with the same suit. */
#ifndef PE_BADUGI_H
#define PE_BADUGI_H

#include "ranking/order.h"
#include "ranking/terms.h"

enum { PE_FOUR_RANKS = PE_TERM(13, 3) }; /* multisets */

/* What a suit that is shared by two places adds to the pattern. */
PE_INLINE int pe_shared_suit(int earlier, int later) { return (earlier + 1) * (later == 3 ? 6 : later); }

/* The cards must be valid. */
PE_INLINE int pe_rank_badugi(const pe_order *order, const uint8_t *hand) {
    int cards[4] = {hand[0], hand[1], hand[2], hand[3]}, pattern = 0, slot = 0;
    pe_sort_few(cards, 4);
    PE_EACH (i, 0, 4) {
        int digit = 0;
        PE_EACH (earlier, 0, i)
            digit = pe_most(digit, pe_shared_suit(earlier, i) & (((cards[earlier] ^ cards[i]) & 3) - 1) >> 8);
        pattern += digit;
        slot += pe_term(cards[i] >> 2, i);
    }
    return order->badugi[pattern * PE_FOUR_RANKS + slot];
}

#endif
