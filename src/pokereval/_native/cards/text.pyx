"""Turns the text of one hand, or a list of its cards, into bytes. text.pxd has the parts that loops inline.

A joker is read only where `jokers` is true, since "JK" is a range too.
"""

cimport numpy as cnp
from cpython.long cimport PyLong_AsLongAndOverflow
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from pokereval._native.kernels cimport PE_BAD_CARD, PE_JOKER, PE_NO_CARD

cnp.import_array()

cdef enum:
    NULL_WORD_COUNT = 8

cdef uint8_t letters[2]
memset(CARD_OF, PE_NEITHER, 1 << 16)
for rank_letter in "234567890TJQKAtjqka":
    for suit_letter in "CDHScdhs":
        letters[0], letters[1] = ord(rank_letter), ord(suit_letter)
        CARD_OF[pair_at(letters)] = pe_rank_named(letters[0]) + pe_suit_named(letters[1])
for joker in ["Jk", "JK", "jk", "jK"]:
    letters[0], letters[1] = map(ord, joker)
    CARD_OF[pair_at(letters)] = MARKED_JOKER

cdef uint64_t NULL_WORDS[NULL_WORD_COUNT]
NULL_WORDS = [int.from_bytes(word, "big") for word in b"- -- na #na <na> nan none null".split()]


cdef bint spells_null(pe_text text) noexcept nogil:
    """Whether the text is, separators aside, what spreadsheets and data frames write for an empty cell."""
    cdef uint32_t code
    cdef uint64_t word = 0  # its letters in lower case, a byte each
    cdef int i
    while text.at < text.length:
        code = pe_take(&text)
        if not pe_separates(code):
            if not 0 < code < 128 or word >> 32:
                return False
            word = word << 8 | (code | 32 if c'A' <= code <= c'Z' else code)
    for i in range(NULL_WORD_COUNT):
        if word == NULL_WORDS[i]:
            return True
    return False


cdef Py_ssize_t parse_freely(const letter *text, Py_ssize_t length, bint utf8, bint jokers, bint ranges,
                             uint8_t *out) noexcept nogil:
    cdef pe_text whole = pe_text(text, sizeof(letter), utf8, length, 0)
    cdef Py_ssize_t at, commas = 0, hyphens = 0, parentheses = 0, count = pe_parse_cards(whole, jokers, out, DECK)
    if ranges:  # spans and groups in parentheses are notation, but a mark after every card makes a hand
        for at in range(length):
            commas += text[at] == c',' or text[at] == c';'
            parentheses += text[at] == c'('
            hyphens += text[at] == c'-'
        if 0 < hyphens < count - 1 or (parentheses and 0 < commas < count - 1):
            return -1
    return 0 if count < 0 and spells_null(whole) else count


cpdef bint is_null(object value):
    """Whether this is None, NaN or pandas' NA."""
    if isinstance(value, float) or isinstance(value, cnp.floating):
        return value != value
    return value is None or type(value).__name__ == "NAType"


cpdef bint is_peer_card(object value):
    """Whether this is a Card of PokerKit, whose repr is its name."""
    return type(value).__name__ == "Card" and type(value).__module__.startswith("pokerkit")


cpdef bint is_suit_first(object card):
    """Whether this is text whose first card is written as in "H9"."""
    cdef Py_UCS4 code
    if isinstance(card, str):
        for code in card:
            if not pe_separates(code):
                return pe_suit_named(code) != PE_NEITHER
    return False


cdef int read_card(object card, bint jokers, uint8_t for_null) except -1:
    cdef uint8_t found[DECK]
    cdef int overflow
    cdef long value
    if isinstance(card, str):
        value = parse_str(card, jokers, False, found)
        return found[0] if value == 1 else PE_BAD_CARD if value else for_null
    if isinstance(card, bool) or not (isinstance(card, int) or isinstance(card, cnp.integer)):
        if is_peer_card(card):
            return read_card(repr(card), jokers, PE_BAD_CARD)
        return for_null if is_null(card) else PE_BAD_CARD
    value = PyLong_AsLongAndOverflow(card, &overflow)
    return value if 0 <= value <= 255 else PE_BAD_CARD


cdef int read_hand(object hand, bint jokers, uint8_t *out, bint nulls_pad=False) except -2:
    """Read None, a text, or a flat list or integer array of single cards, and count the cards; -1 for anything else.

    With `nulls_pad`, a null in a list is PE_NO_CARD.
    """
    cdef int count = 0, named = 0, suits_first = 0
    cdef cnp.ndarray array
    cdef uint64_t number
    if isinstance(hand, str):
        return max(parse_str(hand, jokers, False, out), -1)
    if hand is None:
        return 0
    if type(hand) is cnp.ndarray:
        array = hand
        if array.ndim != 1 or array.shape[0] > DECK:
            return -1
        if cnp.PyArray_TYPE(array) == cnp.NPY_UINT8 and cnp.PyArray_IS_C_CONTIGUOUS(array):
            memcpy(out, cnp.PyArray_DATA(array), array.shape[0])
            return array.shape[0]
        if cnp.PyArray_TYPE(array) == cnp.NPY_INT64 and cnp.PyArray_ISCARRAY_RO(array):
            for count in range(array.shape[0]):
                number = (<const uint64_t *>cnp.PyArray_DATA(array))[count]
                if number > 255:
                    return -1
                out[count] = number
            return array.shape[0]
        hand = array.tolist()
    elif not isinstance(hand, (list, tuple)):
        return -1
    for card in hand:
        if count == DECK:
            return -1
        out[count] = read_card(card, jokers, PE_NO_CARD if nulls_pad else PE_BAD_CARD)
        if out[count] == PE_BAD_CARD:
            return -1
        named += out[count] != PE_NO_CARD and out[count] != PE_JOKER
        suits_first += is_suit_first(card)
        count += 1
    return count if suits_first in (0, named) else -1


def hand_bytes(hand, bint jokers=False):
    """One hand's cards, not yet checked against a deck; None if it is not plainly one hand."""
    cdef uint8_t cards[DECK]
    cdef int count = read_hand(hand, jokers, cards)
    return None if count < 0 else cards[:count]


def unreadable_at(text, bint jokers):
    """Where the first card that cannot be read starts, or -1."""
    cdef uint8_t cards[DECK]
    if not isinstance(text, str):
        raise TypeError("not text")
    return max(-1 - parse_str(text, jokers, False, cards), -1)
