/* Computes, in vectors, where sorted hands are in their order's lookup of ranks.
 *
 * The slot of a hand without a flush is a sum of one binomial for each card, and byte shuffles look those up. A flush
 * is found from the only suit that could have five cards, and its slot is that suit's rank mask. */
#include "ranking/reads.h"

/* A 16-bit number for each of BYTES hands, in the order of v_join_first and v_join_last. */
typedef struct {
    vec first, last;
} words;

PE_INLINE words join(vec low, vec high) { return (words){v_join_first(low, high), v_join_last(low, high)}; }
PE_INLINE words add_words(words a, words b) { return (words){v_add16(a.first, b.first), v_add16(a.last, b.last)}; }
PE_INLINE void store_words(uint16_t *to, words a) { v_store_joined(to, a.first, a.last); }

/* A card's face is 15 - rank. No card has face 0, so masking a face out makes every lookup by it give 0. */
PE_INLINE vec face_of(vec card) { return v_without(v_set8(15), v_quarter(card)); }
PE_INLINE vec suit_of(vec card) { return v_and(card, v_set8(3)); }

/* C(rank + place, place + 1), as a product that the compiler folds. */
#define RISING(rank, place, i) ((place) >= (i) ? (rank) + (i) : 1)
#define TERM(rank, place)                                                                                   \
    ((rank) * RISING(rank, place, 1) / RISING(1, place, 1) * RISING(rank, place, 2) / RISING(1, place, 2) * \
     RISING(rank, place, 3) / RISING(1, place, 3) * RISING(rank, place, 4) / RISING(1, place, 4) *          \
     RISING(rank, place, 5) / RISING(1, place, 5) * RISING(rank, place, 6) / RISING(1, place, 6))
#define TERM_BYTE(face, place, shift) (uint8_t)((face) < 3 ? 0 : TERM(15 - (face), place) >> (shift))
#define TERM_BELOW(face, place, base) (uint8_t)(TERM_BYTE(face, place, 0) % (base))
#define MASK_BYTE(face, unused, shift) (uint8_t)((face) < 3 ? 0 : (1 << 13 | 1 << (15 - (face))) >> (shift))
#define MULTISETS(size) TERM(13, (size) - 1)

PE_INLINE vec term_byte(vec face, int place, int shift) { return v_shuffle(SIXTEEN(TERM_BYTE, place, shift), face); }

/* The perfect hash of the multiset of ranks. The first two terms stay under 91. Cut at 32, both parts of the next three
 * add up as bytes too: to at most 183 and 190. */
PE_INLINE words slot_of(const vec *faces, int size) {
    vec ones = v_add8(term_byte(faces[0], 0, 0), term_byte(faces[1], 1, 0)), thirty_twos = v_set8(0);
    PE_EACH (i, 2, size < 5 ? size : 5) {
        ones = v_add8(ones, v_shuffle(SIXTEEN(TERM_BELOW, i, 32), faces[i]));
        thirty_twos = v_add8(thirty_twos, term_byte(faces[i], i, 5));
    }
    words parts = join(ones, thirty_twos), slot = {v_base32(parts.first), v_base32(parts.last)};
    PE_EACH (i, 5, size) slot = add_words(slot, join(term_byte(faces[i], i, 0), term_byte(faces[i], i, 8)));
    return slot;
}

PE_INLINE vec majority_of_three(vec a, vec b, vec c) { return v_or(v_and(a, b), v_and(c, v_or(a, b))); }

/* The only suit that can have five of seven cards, or three of five, has most of any five: so it is their bitwise
 * majority. Three of three or four cards are likewise most of any three. */
PE_INLINE vec likeliest_suit(const vec *cards, int size) {
    vec three = majority_of_three(cards[0], cards[1], cards[2]);
    if (size < 5) return suit_of(three);
    vec odd = v_xor(v_xor(cards[0], cards[1]), cards[2]);
    /* Two full adders: each bit is set in 2 * (three + carry) + rest cards, which is 3 or more if any two are set. */
    vec carry = majority_of_three(odd, cards[3], cards[4]), rest = v_xor(v_xor(odd, cards[3]), cards[4]);
    return suit_of(majority_of_three(three, carry, rest));
}

/* The two bytes of their rank mask. The three bits above the mask count them. */
typedef struct {
    vec low, high;
} suited_cards;

PE_INLINE words mask_of(suited_cards cards) { return join(cards.low, v_and(cards.high, v_set8(31))); }
PE_INLINE vec has_at_least(suited_cards cards, int count) {
    return v_equal8(v_max8(cards.high, v_set8(32 * count)), cards.high);
}

PE_INLINE suited_cards cards_of_suit(const vec *cards, const vec *faces, int size, vec suit) {
    suited_cards found = {v_set8(0), v_set8(0)};
    PE_EACH (i, 0, size) {
        vec face = v_and(faces[i], v_equal8(suit_of(cards[i]), suit));
        found.low = v_or(found.low, v_shuffle(SIXTEEN(MASK_BYTE, 0, 0), face));
        found.high = v_add8(found.high, v_shuffle(SIXTEEN(MASK_BYTE, 0, 8), face));
    }
    return found;
}

PE_INLINE words five_card_slots(const vec *cards, const vec *faces, vec flushes, rank_reads due) {
    vec differ = v_set8(0);
    PE_UNROLLED_FOR (int i = 1; i < 5; i++) differ = v_or(differ, v_xor(cards[0], cards[i]));
    vec is_flush = v_and(v_equal8(suit_of(differ), v_set8(0)), flushes);
    words after = join(v_and(is_flush, v_set8(MULTISETS(5) & 255)), v_and(is_flush, v_set8(MULTISETS(5) >> 8)));
    words slots = add_words(slot_of(faces, 5), after);
    read_quarter(due, 1);
    PE_FINISH(slots.first);
    PE_FINISH(slots.last);
    read_quarter(due, 2);
    read_quarter(due, 3);
    return slots;
}

/* Where each hand of five to seven sorted cards is in order->ranks[size]. `flushes` is all ones or all zeros. It makes
 * the reads that are `due` on the way. */
PE_INLINE words hand_slots(vec *cards, int size, vec flushes, rank_reads due) {
    vec faces[7];
    PE_EACH (i, 0, size) PE_FINISH(cards[i]);
    read_quarter(due, 0);
    PE_EACH (i, 0, size) faces[i] = face_of(cards[i]);
    if (size == 5) return five_card_slots(cards, faces, flushes, due);

    vec suit = likeliest_suit(cards, size);
    PE_FINISH(suit);
    read_quarter(due, 1);
    suited_cards suited = cards_of_suit(cards, faces, size, suit);
    PE_FINISH(suited.low);
    PE_FINISH(suited.high);
    read_quarter(due, 2);
    words plain = slot_of(faces, size);
    PE_FINISH(plain.first);
    PE_FINISH(plain.last);
    read_quarter(due, 3);
    vec is_flush = v_and(has_at_least(suited, 5), flushes), after = v_set16(MULTISETS(size));
    words chosen = join(is_flush, is_flush), flush = add_words(mask_of(suited), (words){after, after});
    return (words){v_select(chosen.first, flush.first, plain.first), v_select(chosen.last, flush.last, plain.last)};
}
