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
/* Quicker than store_in_order, for a reader that finds each hand by joined_place. */
PE_INLINE void store_joined(uint16_t *to, words a) {
    v_store(to, a.first);
    v_store(to + WORDS, a.last);
}
PE_INLINE void store_in_order(uint16_t *to, words a) { v_store_in_order(to, a.first, a.last); }

PE_INLINE vec suit_of(vec card) { return v_and(card, v_set8(3)); }

/* A face is what a shuffle looks a card up by: the card itself where a shuffle reaches that far, or else its rank,
 * counted down from 15 so that 0 is spare. IS_OF_SUIT tells whether face_in_suit gave a face for a card of the suit. */
#if PART == 64
#define RANK_OF(face) ((face) / 4)
#define IS_OF_SUIT(face) ((face) % 4 == 0)
PE_INLINE vec face_of(vec card) { return card; }
PE_INLINE vec face_in_suit(vec card, vec suit) { return v_xor(card, suit); }
#else
#define RANK_OF(face) (15 - (face))
#define IS_OF_SUIT(face) ((face) != 0)
PE_INLINE vec face_of(vec card) { return v_without(v_set8(15), v_quarter(card)); }
PE_INLINE vec face_in_suit(vec card, vec suit) { return v_and(face_of(card), v_equal8(suit_of(card), suit)); }
#endif

#define MULTISETS(size) PE_TERM(13, (size) - 1)

/* Padding sorts last, where its terms lead from the slots of seven cards to the low 16 bits of those of five or six. */
#define PADDING_TERM(place) ((place) == 6 ? PE_SIXES_AT % 65536 : (place) == 5 ? PE_FIVES_AT - PE_SIXES_AT % 65536 : 0)
#define IS_CARD(face) (RANK_OF(face) < 13)
#define TERM(face, place) (IS_CARD(face) ? PE_TERM(RANK_OF(face), place) : PADDING_TERM(place))
/* Each number is looked up as two bytes: its remainder and its quotient by a base. */
#define TERM_LOW(face, place, base) TERM(face, place) % base
#define TERM_HIGH(face, place, base) TERM(face, place) / base
#define TERMS_AT(place, base) {BYTE_TABLE(TERM_LOW, place, base), BYTE_TABLE(TERM_HIGH, place, base)}
/* The first two terms stay under 91. Cut at 32, both bytes of the next three add up as bytes too: to at most 183 and
 * 190. */
CONSTANT_BYTES TERMS[7][2][TABLE_BYTES] = {TERMS_AT(0, 256), TERMS_AT(1, 256), TERMS_AT(2, 32), TERMS_AT(3, 32),
                                           TERMS_AT(4, 32),  TERMS_AT(5, 256), TERMS_AT(6, 256)};
/* A rank's bit, cut at 32. The spare bits of the low byte count the cards. */
#define BIT_LOW(face, base, one_card) IS_CARD(face) * IS_OF_SUIT(face) * ((1 << RANK_OF(face)) % base + one_card)
#define BIT_HIGH(face, base, unused) IS_CARD(face) * IS_OF_SUIT(face) * (1 << RANK_OF(face)) / base
CONSTANT_BYTES RANK_BITS[2][TABLE_BYTES] = {BYTE_TABLE(BIT_LOW, 32, 32), BYTE_TABLE(BIT_HIGH, 32, 0)};

PE_INLINE vec term_byte(vec card, int place, int is_high) {
    return v_shuffle(v_load(TERMS[place][is_high]), face_of(card));
}

/* A number that is ones + 32 * thirty_twos. */
typedef struct {
    vec ones, thirty_twos;
} in_base32;

PE_INLINE words words_of(in_base32 number) {
    words both = join(number.ones, number.thirty_twos);
    return (words){v_base32(both.first), v_base32(both.last)};
}

/* The perfect hash of the ranks of up to five sorted cards. */
PE_INLINE in_base32 slot_of(const vec *cards, int size) {
    in_base32 slot = {v_add8(term_byte(cards[0], 0, 0), term_byte(cards[1], 1, 0)), v_set8(0)};
    PE_EACH (i, 2, size) {
        slot.ones = v_add8(slot.ones, term_byte(cards[i], i, 0));
        slot.thirty_twos = v_add8(slot.thirty_twos, term_byte(cards[i], i, 1));
    }
    return slot;
}

/* The only suit that can have five of seven cards, or three of five, has most of any five: so it is their bitwise
 * majority. Three of three or four cards are likewise most of any three. */
PE_INLINE vec likeliest_suit(const vec *cards, int size) {
    vec three = v_most_of_three(cards[0], cards[1], cards[2]);
    if (size < 5) return suit_of(three);
    vec odd = v_odd_of_three(cards[0], cards[1], cards[2]);
    /* Two full adders: each bit is set in 2 * (three + carry) + rest cards, which is 3 or more if any two are set. */
    vec carry = v_most_of_three(odd, cards[3], cards[4]), rest = v_odd_of_three(odd, cards[3], cards[4]);
    return suit_of(v_most_of_three(three, carry, rest));
}

/* The rank mask of the cards of one suit, with their number in the top three bits of its ones. */
PE_INLINE in_base32 cards_of_suit(const vec *cards, int size, vec suit) {
    in_base32 found = {v_set8(0), v_set8(0)};
    PE_EACH (i, 0, size) {
        vec face = face_in_suit(cards[i], suit);
        found.ones = v_add8(found.ones, v_shuffle(v_load(RANK_BITS[0]), face));
        found.thirty_twos = v_or(found.thirty_twos, v_shuffle(v_load(RANK_BITS[1]), face));
    }
    return found;
}

PE_INLINE in_base32 mask_of(in_base32 suited) {
    return (in_base32){v_and(suited.ones, v_set8(31)), suited.thirty_twos};
}
PE_INLINE marks if_at_least(marks so_far, in_base32 suited, int count) {
    return m_unless_below(so_far, suited.ones, v_set8(32 * count));
}

/* For a flush, where the flushes start in order->ranks[size]; for another hand, the word of the given bytes. */
PE_INLINE words flushes_or(marks is_flush, int size, vec low, vec high) {
    return join(v_where(is_flush, v_set8(MULTISETS(size) & 255), low),
                v_where(is_flush, v_set8(MULTISETS(size) >> 8), high));
}

PE_INLINE words five_card_slots(const vec *cards, marks flushes, rank_reads due) {
    vec differ = v_set8(0);
    PE_UNROLLED_FOR (int i = 1; i < 5; i++) differ = v_or(differ, v_xor(cards[0], cards[i]));
    marks is_flush = m_unless_below(flushes, v_set8(0), suit_of(differ));
    words slots = add_words(words_of(slot_of(cards, 5)), flushes_or(is_flush, 5, v_set8(0), v_set8(0)));
    read_quarter(due, 1);
    PE_FINISH(slots.first);
    PE_FINISH(slots.last);
    read_quarter(due, 2);
    read_quarter(due, 3);
    return slots;
}

/* Where each hand of five to seven sorted cards is in order->ranks[size]. `flushes` marks every hand or none. It makes
 * the reads that are `due` on the way. */
PE_INLINE words hand_slots(vec *cards, int size, marks flushes, rank_reads due) {
    PE_EACH (i, 0, size) PE_FINISH(cards[i]);
    read_quarter(due, 0);
    if (size == 5) return five_card_slots(cards, flushes, due);

    vec suit = likeliest_suit(cards, size);
    PE_FINISH(suit);
    read_quarter(due, 1);
    in_base32 suited = cards_of_suit(cards, size, suit);
    PE_FINISH(suited.ones);
    PE_FINISH(suited.thirty_twos);
    read_quarter(due, 2);
    marks is_flush = if_at_least(flushes, suited, 5);
    in_base32 five = slot_of(cards, 5), mask = mask_of(suited);
    five = (in_base32){v_where(is_flush, mask.ones, five.ones), v_where(is_flush, mask.thirty_twos, five.thirty_twos)};
    words slots =
        add_words(words_of(five), flushes_or(is_flush, size, term_byte(cards[5], 5, 0), term_byte(cards[5], 5, 1)));
    if (size == 7)
        slots = add_words(slots, join(v_where_not(is_flush, term_byte(cards[6], 6, 0)),
                                      v_where_not(is_flush, term_byte(cards[6], 6, 1))));
    PE_FINISH(slots.first);
    PE_FINISH(slots.last);
    read_quarter(due, 3);
    return slots;
}
