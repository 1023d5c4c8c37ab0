/* Reads cards from text in any of its spellings: "AsKd", "10h, 9H", "A♠", "SA" or "🂡". */
#ifndef PE_TEXT_H
#define PE_TEXT_H

#include "compiler.h"
#include "sizes.h"

enum { PE_NEITHER = 128 }; /* no rank or suit: above every card, even with a rank or a suit added */

/* Text that is being read. A unit of one, two or four bytes is a code point, unless the units are bytes of UTF-8. */
typedef struct {
    const void *units;
    int unit_size, is_utf8;
    ptrdiff_t length, at;
} pe_text;

/* The next code point; 0 past the end, and for bytes that are not UTF-8. */
PE_INLINE uint32_t pe_take(pe_text *text) {
    if (text->at >= text->length) return 0;
    if (text->unit_size == 4) return ((const uint32_t *)text->units)[text->at++];
    if (text->unit_size == 2) return ((const uint16_t *)text->units)[text->at++];
    const uint8_t *bytes = (const uint8_t *)text->units;
    uint32_t code = bytes[text->at++];
    if (code < 128 || !text->is_utf8) return code;
    int more = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    if (code < 0xc0 || code > 0xf4 || text->at + more > text->length) return 0;
    code &= 0x3f >> more;
    for (int i = 0; i < more; i++) {
        if (bytes[text->at] >> 6 != 2) return 0;
        code = code << 6 | (bytes[text->at++] & 0x3f);
    }
    /* UTF-8 forbids a longer form than is needed. */
    return code >= (more == 1 ? 0x80u : more == 2 ? 0x800u : 0x10000u) ? code : 0;
}

PE_INLINE int pe_separates(uint32_t code) {
    /* clang-format off */
    switch (code) {
    case ' ': case ',': case ';': case '/': case '[': case ']': case '(': case ')': case '\'': case '"':
    case '\t': case '\r': case '\n':
    case 0xa0: case 0x2009: case 0x202f: case 0x200b: case 0x3000: /* other spaces */
    case 0xfe0e: case 0xfe0f: case 0xfeff: /* the variation selectors of emoji, and a byte order mark */
        return 1;
    }
    /* clang-format on */
    return 0;
}

/* The tables hold each value with PE_NEITHER added, so that the entries left at 0 stand for neither. */
#define PE_LETTER(capital, value) [capital] = PE_NEITHER + (value), [capital + 'a' - 'A'] = PE_NEITHER + (value)
#define PE_DIGIT(number) ['0' + number] = PE_NEITHER + 4 * (number - 2)

/* Four times the rank that a character stands for, or PE_NEITHER. */
PE_INLINE unsigned pe_rank_named(uint32_t code) {
    static const uint8_t ranks[128] = {PE_DIGIT(2),        PE_DIGIT(3),
                                       PE_DIGIT(4),        PE_DIGIT(5),
                                       PE_DIGIT(6),        PE_DIGIT(7),
                                       PE_DIGIT(8),        PE_DIGIT(9),
                                       PE_LETTER('T', 32), PE_LETTER('J', 36),
                                       PE_LETTER('Q', 40), PE_LETTER('K', 44),
                                       PE_LETTER('A', 48), ['0'] = PE_NEITHER + 32};
    return code < 128 ? ranks[code] ^ PE_NEITHER : PE_NEITHER;
}

PE_INLINE unsigned pe_suit_named(uint32_t code) {
    static const uint8_t suits[128] = {PE_LETTER('C', 0), PE_LETTER('D', 1), PE_LETTER('H', 2), PE_LETTER('S', 3)};
    if (code < 128) return suits[code] ^ PE_NEITHER;
    if (code == 0x2764) return 2; /* the heart that phones type */
    /* From U+2660 on come spades, hearts, diamonds and clubs, twice over. */
    return code - 0x2660 < 8 ? 3 - code % 4 : PE_NEITHER;
}

PE_INLINE unsigned pe_take_rank(pe_text *text) {
    uint32_t code = pe_take(text);
    if (code == '1') return pe_take(text) == '0' ? pe_rank_named('T') : PE_NEITHER;
    return pe_rank_named(code);
}

/* From U+1F0A1 on, each sixteen are the spades, hearts, diamonds or clubs from the ace, with a knight after the jack.
 */
PE_INLINE unsigned pe_card_pictured(uint32_t code) {
    static const uint8_t ranks[16] = {PE_NEITHER, 48, 0,  4,  8,          12, 16, 20,
                                      24,         28, 32, 36, PE_NEITHER, 40, 44, PE_NEITHER};
    return code - 0x1f0a0 < 64 ? ranks[code % 16] + 3 - (code - 0x1f0a0) / 16 : PE_NEITHER;
}

/* Whether the letters come next, in either case. If so, they are taken. */
PE_INLINE int pe_take_word(pe_text *text, const char *word) {
    pe_text rest = *text;
    for (; *word; word++)
        if ((pe_take(&rest) | 32) != (uint32_t)*word) return 0;
    *text = rest;
    return 1;
}

PE_INLINE int pe_take_joker(pe_text *text) {
    if (pe_take_word(text, "jk") || pe_take_word(text, "joker")) return 1;
    uint32_t code = pe_take(text);
    return code == 0x1f0bf || code == 0x1f0cf || code == 0x1f0df;
}

/* Whether a separator is a mark, and not a space of some kind. */
PE_INLINE int pe_is_mark(uint32_t code) { return code > ' ' && code < 128; }

/* The number of cards, or -1 - the place of the first that cannot be read or finds no room in `out`. The first card
 * with a suit decides whether ranks or suits come first. No letter is both a rank and a suit.
 *
 * A hyphen must be the only mark between two cards, or it may stand for a missing card. And one hyphen between two
 * equal groups, as in AsKs-QsJs, is a span of a range. */
PE_INLINE ptrdiff_t pe_parse_cards(pe_text text, int takes_jokers, uint8_t *out, ptrdiff_t room) {
    ptrdiff_t count = 0, unspelled = 0, hyphen = -1, hyphens = 0, before_hyphen = 0;
    int is_suit_first = 0, has_mark = 0, has_hyphen = 0; /* since the last card */
    while (text.at < text.length) {
        ptrdiff_t start = text.at;
        uint32_t code = pe_take(&text);
        unsigned rank, suit;
        if (pe_rank_named(code) == PE_NEITHER && pe_separates(code)) {
            has_mark |= pe_is_mark(code);
            continue;
        }
        if (code == '-' && count && !has_hyphen) {
            has_hyphen = 1, hyphen = start, before_hyphen = count;
            hyphens++;
            continue;
        }
        if (has_hyphen && has_mark) return -1 - hyphen;
        if (count >= room) return -1 - start;
        has_mark = has_hyphen = 0;
        if (count == unspelled) is_suit_first = pe_suit_named(code) != PE_NEITHER;
        if (is_suit_first) {
            ptrdiff_t after_suit = text.at;
            suit = pe_suit_named(code);
            if ((pe_take(&text) | 1) != 0xfe0f) text.at = after_suit; /* an emoji suit has a variation selector */
            rank = pe_take_rank(&text);
        } else {
            text.at = start;
            rank = pe_take_rank(&text);
            suit = pe_suit_named(pe_take(&text));
        }
        if (rank + suit < PE_NEITHER) {
            out[count++] = (uint8_t)(rank + suit);
            continue;
        }
        text.at = start;
        unsigned card = pe_card_pictured(code);
        if (card < PE_NEITHER) pe_take(&text);
        else if (takes_jokers && pe_take_joker(&text)) card = PE_JOKER;
        else return -1 - start;
        out[count++] = (uint8_t)card;
        unspelled++;
    }
    int is_span = hyphens == 1 && count > 2 && count == 2 * before_hyphen;
    return has_hyphen || is_span ? -1 - hyphen : count;
}

#endif
