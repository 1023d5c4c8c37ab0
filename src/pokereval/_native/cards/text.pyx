"""Turns text, and lists of cards, into bytes.

The readers of many hands raise nothing for a bad one: they leave PE_BAD_CARD in its row, so that the kernels find
the first fault of any kind in one pass. A joker is read only where `jokers` is true, since "JK" is a range too.
"""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.cards.arrow cimport Chunk, Texts, text_at
from pokereval._native.kernels cimport PE_BAD_CARD, PE_JOKER, PE_NO_CARD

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

cnp.import_array()

ctypedef fused letter:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    MARKED_JOKER = 129  # in CARD_OF: a fault, unless jokers are looked for
    BETWEEN_SIGNAL_CHECKS = 1 << 16
    NULL_WORD_COUNT = 8
    LONGEST_HAND = 11  # six cards and a board
    SUIT_FIRST = 64  # added to a single card that is written as in "H9"

SUIT_FIRST_MARK = SUIT_FIRST

# By two letters at once. Plain text touches only a few cache lines of it.
cdef uint8_t CARD_OF[1 << 16]
cdef uint8_t letters[2]
memset(CARD_OF, PE_NEITHER, 1 << 16)
for rank_letter in "234567890TJQKAtjqka":
    for suit_letter in "CDHScdhs":
        letters[0], letters[1] = ord(rank_letter), ord(suit_letter)
        CARD_OF[pair_at(letters)] = pe_rank_named(letters[0]) + pe_suit_named(letters[1])
for joker in ["Jk", "JK", "jk", "jK"]:
    letters[0], letters[1] = map(ord, joker)
    CARD_OF[pair_at(letters)] = MARKED_JOKER

cdef uint8_t PADDING_AFTER[16]  # eight zeros
memset(PADDING_AFTER + 8, PE_NO_CARD, 8)

cdef uint64_t NULL_WORDS[NULL_WORD_COUNT]
NULL_WORDS = [int.from_bytes(word, "big") for word in b"- -- na #na <na> nan none null".split()]


cdef inline uint16_t pair_at(const uint8_t *text) noexcept nogil:
    cdef uint16_t pair
    memcpy(&pair, text, 2)
    return pair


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


cdef inline bint starts_with_suit(pe_text text) noexcept nogil:
    cdef uint32_t code = pe_take(&text)
    while pe_separates(code):
        code = pe_take(&text)
    return pe_suit_named(code) != PE_NEITHER


def single_cards(Chunk names not None, bint jokers):
    """Read Arrow strings of one card each, or of none. A card that has its suit first gets SUIT_FIRST_MARK."""
    cdef cnp.ndarray cards = np.empty(names.length, np.uint8)
    cdef uint8_t *out = <uint8_t *>cnp.PyArray_DATA(cards)
    cdef uint8_t found[DECK]
    cdef const uint8_t *text = NULL
    cdef Py_ssize_t row, length, count
    cdef Texts texts
    names.find_texts(&texts)
    with nogil:
        for row in range(texts.count):
            length = text_at(&texts, row, &text)
            if length == 2 and CARD_OF[pair_at(text)] < PE_NEITHER:
                out[row] = CARD_OF[pair_at(text)]
                continue
            count = -1 if length < 0 else parse_freely(text, length, True, jokers, False, found)
            if count == 1:
                out[row] = found[0] + SUIT_FIRST * starts_with_suit(pe_text(text, 1, True, length, 0))
            else:
                out[row] = PE_BAD_CARD if count else PE_NO_CARD
    return cards


@cython.final
cdef class PaddedHands:
    """Hands of any lengths, gathered as rows padded with PE_NO_CARD. It widens to the longest."""

    cdef cnp.ndarray store
    cdef uint8_t *data
    cdef Py_ssize_t height, filled
    cdef bint jokers, ranges
    cdef readonly int width
    cdef readonly Py_ssize_t singles  # rows of one card

    def __init__(self, Py_ssize_t height, bint jokers, bint ranges):
        self.height, self.jokers, self.ranges = height, jokers, ranges
        self.widen(0)

    cdef int widen(self, int width) except -1:
        cdef Py_ssize_t row
        # Hands are parsed in place, so the last one needs room for a whole deck and a byte.
        cdef cnp.ndarray store = np.empty(self.height * width + DECK + 1, np.uint8)
        cdef uint8_t *data = <uint8_t *>cnp.PyArray_DATA(store)
        if width:
            memset(data, PE_NO_CARD, self.filled * width)
            for row in range(self.filled if self.width else 0):
                memcpy(data + row * width, self.data + row * self.width, self.width)
            memcpy(data + self.filled * width, self.next_row(), width)
        self.store, self.data, self.width = store, data, width
        return 0

    cdef inline uint8_t *next_row(self) noexcept nogil:
        return self.data + self.filled * self.width

    cdef inline int end_row(self, Py_ssize_t count) except -1 nogil:
        if count != self.width or count == 1:
            self.end_odd_row(count)
        self.filled += 1
        return 0

    cdef int end_odd_row(self, Py_ssize_t count) except -1 nogil:
        self.singles += count == 1
        if count < 0:
            self.next_row()[0], count = PE_BAD_CARD, 1
        if count > self.width:
            with gil:
                self.widen(count)
        memset(self.next_row() + count, PE_NO_CARD, self.width - count)
        return 0

    cdef int reserve(self, Py_ssize_t count) except -1:
        if self.filled + count > self.height:
            raise RuntimeError("the hands changed while they were being read")
        return PyErr_CheckSignals()

    def add_objects(self, entries):
        """Add a list of hands."""
        cdef list hands = entries
        cdef Py_ssize_t i, count, total = len(hands)
        for i in range(total):
            if i % BETWEEN_SIGNAL_CHECKS == 0:
                self.reserve(total - i)
            with cython.boundscheck(True):
                hand = hands[i]
            count = (parse_str(hand, self.jokers, self.ranges, self.next_row()) if type(hand) is str
                     else read_hand(hand, self.jokers, self.next_row(), True))
            self.end_row(0 if count < 0 and is_null(hand) else count)

    def add_fixed_width(self, cnp.ndarray texts not None):
        """A contiguous, aligned NumPy array of native dtype U."""
        cdef Py_ssize_t _, i, count, length, room = cnp.PyArray_ITEMSIZE(texts) // 4, total = cnp.PyArray_SIZE(texts)
        cdef const uint32_t *text = <const uint32_t *>cnp.PyArray_DATA(texts)
        cdef uint8_t narrow[3 * DECK]
        cdef uint32_t seen
        self.reserve(total)
        with nogil:
            for _ in range(total):
                length, seen = room, 0
                while length and not text[length - 1]:
                    length -= 1
                for i in range(min(length, 3 * DECK)):
                    narrow[i] = <uint8_t>text[i]
                    seen |= text[i]
                if seen < 128 and length <= 3 * DECK:
                    count = parse(<const uint8_t *>narrow, length, False, self.jokers, self.ranges, self.next_row())
                else:
                    count = parse(text, length, False, self.jokers, self.ranges, self.next_row())
                self.end_row(count)
                text += room

    def add_texts(self, Chunk chunk not None, cnp.ndarray choices=None):
        """Arrow strings: all in turn, or those that `choices` numbers, as contiguous int64 with -1 for none."""
        cdef const int64_t *numbers = NULL if choices is None else <int64_t *>data_of(choices, cnp.NPY_INT64)
        cdef Py_ssize_t row, length, total = chunk.length if choices is None else choices.shape[0]
        cdef const uint8_t *text = NULL
        cdef Texts texts
        chunk.find_texts(&texts)
        self.reserve(total)
        with nogil:
            for row in range(total):
                if numbers != NULL and numbers[row] == -1:
                    self.end_row(0)
                    continue
                length = text_at(&texts, row if numbers == NULL else numbers[row], &text)
                self.end_row(-1 if length < 0 else parse(text, length, True, self.jokers, self.ranges, self.next_row()))

    def add_lists(self, cnp.ndarray cards not None, cnp.ndarray offsets not None, cnp.ndarray nulls):
        """Hands that lie end to end in `cards`, from the first of the `offsets`. All three arrays are contiguous."""
        cdef const uint8_t *items = <const uint8_t *>data_of(cards, cnp.NPY_UINT8)
        cdef const int64_t *ends = <const int64_t *>data_of(offsets, cnp.NPY_INT64)
        cdef const uint8_t *is_null = NULL if nulls is None else <uint8_t *>data_of(nulls, cnp.NPY_BOOL)
        cdef Py_ssize_t row = 0, start, count, total = offsets.shape[0] - 1, size = cards.shape[0]
        self.reserve(total)
        with nogil:
            while True:
                row = self.add_short_lists(items, size, ends, is_null, row, total)
                if row == total:
                    break
                start, count = ends[row] - ends[0], 0 if is_null and is_null[row] else ends[row + 1] - ends[row]
                if not (0 <= count <= DECK and 0 <= start <= size - count):
                    self.end_row(-1)
                else:
                    memcpy(self.next_row(), items + start, count)
                    self.end_row(count)
                row += 1

    def add_joined(self, cnp.ndarray cells not None, bint may_skip, bint has_flop, int most_in_cell):
        """A hand from each row of `cells`, contiguous uint8 (rows, cells, cards).

        It is bad if a cell has too many cards, if a flop has two, or unless allowed if an empty cell precedes a card.
        """
        cdef const uint8_t *card = <const uint8_t *>data_of(cells, cnp.NPY_UINT8)
        cdef Py_ssize_t row, cell, cell_count = cells.shape[1], room = cells.shape[2]
        cdef uint8_t *out
        cdef int i, count, before
        cdef bint is_bad, has_skipped
        self.reserve(cells.shape[0])
        with nogil:
            for row in range(cells.shape[0]):
                out, count, is_bad, has_skipped = self.next_row(), 0, False, False
                for cell in range(cell_count):
                    before = count
                    for i in range(room):
                        out[min(count, DECK)] = card[i]
                        count += card[i] != PE_NO_CARD
                    is_bad |= (count - before > most_in_cell) | (has_flop & (cell == 0) & (count == 2))
                    is_bad |= has_skipped & (count > before) & (not may_skip)
                    has_skipped |= count == before
                    card += room
                self.end_row(-1 if is_bad or count > DECK else count)

    cdef Py_ssize_t add_short_lists(self, const uint8_t *items, Py_ssize_t size, const int64_t *ends,
                                    const uint8_t *is_null, Py_ssize_t row, Py_ssize_t total) noexcept nogil:
        """Go on from a row while hands fit the width and a word, without a branch on their lengths."""
        cdef uint8_t *out = self.next_row()
        cdef Py_ssize_t start, count, first = row, origin = ends[0], width = self.width
        cdef uint64_t word, padding
        while row < total and width <= 8:
            start, count = ends[row] - origin, ends[row + 1] - ends[row]
            if is_null != NULL:
                count *= not is_null[row]
            if <size_t>count > <size_t>width or not 0 <= start <= size - 8:
                break
            memcpy(&word, items + start, 8)
            memcpy(&padding, PADDING_AFTER + 8 - count, 8)
            word |= padding
            memcpy(out, &word, 8)
            row, out = row + 1, out + width
        self.filled += row - first
        return row

    def array(self):
        return self.store[: self.filled * self.width].reshape(self.filled, self.width)
