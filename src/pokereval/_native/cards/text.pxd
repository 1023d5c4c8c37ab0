from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from pokereval._native.kernels cimport PE_JOKER

cdef extern from "cards/text.h" nogil:
    enum:
        PE_NEITHER

    ctypedef struct pe_text:
        const void *units
        int unit_size, is_utf8
        ptrdiff_t length, at

    uint32_t pe_take(pe_text *text)
    bint pe_separates(uint32_t code)
    unsigned pe_rank_named(uint32_t code)
    unsigned pe_suit_named(uint32_t code)
    ptrdiff_t pe_parse_cards(pe_text text, bint takes_jokers, uint8_t *out, ptrdiff_t room)

ctypedef fused letter:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    DECK = 52  # the most cards in one hand, and so the room that read_hand needs
    MARKED_JOKER = 129  # in CARD_OF: a fault, unless jokers are looked for
    LONGEST_HAND = 11  # six cards and a board

# By two letters at once. Plain text touches only a few cache lines of it.
cdef uint8_t CARD_OF[1 << 16]

cpdef bint is_null(object value)
cdef int read_hand(object hand, bint jokers, uint8_t *out, bint nulls_pad=*) except -2
cdef Py_ssize_t parse_freely(const letter *text, Py_ssize_t length, bint utf8, bint jokers, bint ranges,
                             uint8_t *out) noexcept nogil


cdef inline uint16_t pair_at(const uint8_t *text) noexcept nogil:
    cdef uint16_t pair
    memcpy(&pair, text, 2)
    return pair


cdef inline bint parse_plainly(const uint8_t *text, Py_ssize_t count, bint is_spaced, bint jokers,
                               uint8_t *out) noexcept nogil:
    """Whether the text is a hand such as "AsKd" or "As Kd". The loop has a fixed bound so that it unrolls."""
    cdef unsigned card, faults = 0
    cdef int i, longest = <int>DECK if jokers else <int>LONGEST_HAND
    for i in range(longest):
        if i == count:
            break
        card = CARD_OF[pair_at(text + (2 + is_spaced) * i)]
        if jokers and card == MARKED_JOKER:
            card = PE_JOKER
        faults |= card | (text[3 * i - 1] ^ c' ' if is_spaced and i else 0) << 8
        out[i] = card
    return faults < PE_NEITHER and count <= longest


cdef inline Py_ssize_t count_plainly(const uint8_t *text, Py_ssize_t length, bint jokers, uint8_t *out) noexcept nogil:
    """The number of cards in a hand that is plainly written, or -1."""
    if length > 2 and text[2] == c' ':
        if length % 3 == 2 and parse_plainly(text, (length + 1) // 3, True, jokers, out):
            return (length + 1) // 3
    elif length % 2 == 0 and parse_plainly(text, length // 2, False, jokers, out):
        return length // 2
    return -1


cdef inline Py_ssize_t parse(const letter *text, Py_ssize_t length, bint utf8, bint jokers, bint ranges,
                             uint8_t *out) noexcept nogil:
    """The number of cards, or -1 - position of the first that cannot be read."""
    cdef Py_ssize_t count
    if letter is uint8_t:
        # With constants, so that the games without jokers get a loop that does not look for them.
        count = count_plainly(text, length, True, out) if jokers else count_plainly(text, length, False, out)
        if count >= 0:
            return count
    return parse_freely(text, length, utf8, jokers, ranges, out)


cdef inline Py_ssize_t parse_str(object text, bint jokers, bint ranges, uint8_t *out) noexcept:
    cdef const void *data = PyUnicode_DATA(text)
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(text)
    if PyUnicode_KIND(text) == 1:
        return parse(<const uint8_t *>data, length, False, jokers, ranges, out)
    if PyUnicode_KIND(text) == 2:
        return parse(<const uint16_t *>data, length, False, jokers, ranges, out)
    return parse(<const uint32_t *>data, length, False, jokers, ranges, out)
