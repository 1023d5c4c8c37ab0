/* Reads the stored results of two Hold'em hands before the flop. tools/make_lookups.py describes their layout. */
#ifndef PE_MATCH_UPS_H
#define PE_MATCH_UPS_H

#include "ranking/order.h"

enum { PE_HEADS_UP_BOARDS = 1712304, PE_SUIT_PATTERNS = 15 };

typedef struct {
    const uint32_t *results;
    const uint8_t *suit_pattern; /* by the suits of four cards, as digits in base 4 */
} pe_match_ups;

typedef struct {
    uint32_t wins, ties; /* boards */
} pe_match;

PE_INLINE unsigned pe_suits_of_two(unsigned first, unsigned second) {
    unsigned low = first < second ? first : second, high = first + second - low;
    return (low & 3) << 2 | (high & 3);
}

/* How our two cards fare against theirs. Masks put the hands in order, since a branch could not be predicted. */
PE_INLINE pe_match pe_look_up_match(const pe_match_ups *match_ups, const uint8_t *ours, const uint8_t *theirs) {
    unsigned our_pair = pe_pair_slot(ours[0] >> 2, ours[1] >> 2), our_suits = pe_suits_of_two(ours[0], ours[1]);
    unsigned their_pair = pe_pair_slot(theirs[0] >> 2, theirs[1] >> 2);
    unsigned their_suits = pe_suits_of_two(theirs[0], theirs[1]), swap = 0u - (our_pair < their_pair);
    unsigned suits = ((our_suits << 4 | their_suits) & ~swap) | ((their_suits << 4 | our_suits) & swap);
    const uint32_t *entry = match_ups->results + 2 * (pe_pair_slot(our_pair, their_pair) * PE_SUIT_PATTERNS +
                                                      match_ups->suit_pattern[suits]);
    return (pe_match){(entry[0] & ~swap) | ((PE_HEADS_UP_BOARDS - entry[0] - entry[1]) & swap), entry[1]};
}

#endif
