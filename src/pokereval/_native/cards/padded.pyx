"""Gathers many hands, from texts, lists and Arrow data, as padded rows of bytes.

Nothing is raised for a bad hand. Its row gets PE_BAD_CARD, so that the kernels find the faults of every kind at once.
"""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.backend cimport kernels
from pokereval._native.cards.arrow cimport Chunk, Text, Texts
from pokereval._native.cards.plain cimport PlainBlock, chosen_text, read_plain_block
from pokereval._native.cards.rows cimport next_zero
from pokereval._native.cards.text cimport DECK, is_null, parse, parse_str, read_hand
from pokereval._native.kernels cimport PE_BAD_CARD, PE_NO_CARD, PE_SPILL

cnp.import_array()

cdef enum:
    BETWEEN_SIGNAL_CHECKS = 1 << 16
    FEW = 24  # texts that are quicker one by one

cdef uint8_t PADDING_AFTER[16]  # eight zeros, and then eight of PE_NO_CARD
memset(PADDING_AFTER + 8, PE_NO_CARD, 8)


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
        # Hands are parsed in place, so the last one needs room for more than a deck, and for a kernel's spill.
        cdef cnp.ndarray store = np.empty(self.height * width + PE_SPILL, np.uint8)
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

    cdef inline int add_object(self, hand) except -1:
        cdef Py_ssize_t count = (parse_str(hand, self.jokers, self.ranges, self.next_row()) if type(hand) is str
                                 else read_hand(hand, self.jokers, self.next_row(), True))
        return self.end_row(0 if count < 0 and is_null(hand) else count)

    def add_objects(self, entries, Py_ssize_t start, Py_ssize_t stop):
        """Add some entries of a list, or of an array of objects with one axis. To copy them would take longer."""
        cdef bint is_list = isinstance(entries, list)
        cdef PyObject *entry
        cdef Py_ssize_t i
        if not (is_list or (isinstance(entries, cnp.ndarray) and entries.ndim == 1 and entries.dtype == object)):
            raise TypeError("not a list of hands")
        for i in range(start, stop):
            if (i - start) % BETWEEN_SIGNAL_CHECKS == 0:
                self.reserve(stop - i)
            if is_list:
                with cython.boundscheck(True):
                    self.add_object((<list>entries)[i])
            elif 0 <= i < cnp.PyArray_DIM(entries, 0):
                entry = (<PyObject **>cnp.PyArray_GETPTR1(entries, i))[0]
                self.add_object(None if entry == NULL else <object>entry)
            else:
                raise IndexError("the hands changed while they were being read")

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
        cdef Py_ssize_t row = 0, total = chunk.length if choices is None else choices.shape[0]
        cdef Texts texts
        cdef Text text
        chunk.find_texts(&texts)
        self.reserve(total)
        with nogil:
            while row < total:
                if self.width and total - row > FEW:
                    row += self.add_plain_texts(&texts, numbers, row, total)
                if row < total:
                    text = chosen_text(&texts, numbers, row, total)
                    self.end_row(self.parse_text(text, self.next_row()))
                    row += 1

    cdef inline Py_ssize_t parse_text(self, Text text, uint8_t *out) noexcept nogil:
        return -1 if text.length < 0 else parse(text.letters, text.length, True, self.jokers, self.ranges, out)

    cdef Py_ssize_t add_plain_texts(self, const Texts *texts, const int64_t *choices, Py_ssize_t first,
                                    Py_ssize_t total) noexcept nogil:
        """Add a block of texts, most of which are plain, up to any that is wider than the rows. Returns how many."""
        cdef PlainBlock block
        cdef uint8_t hand[DECK]
        cdef uint8_t *out = self.next_row()
        cdef int width = self.width
        cdef short singles = 0
        cdef Py_ssize_t i, size, count = read_plain_block(texts, choices, first, total, width, &block)
        cdef uint8_t *lengths = block.lengths
        cdef const uint8_t *is_plain = block.is_plain
        kernels.rows_of_columns(block.cards, width, count, out)
        i = next_zero(is_plain, 0, count)
        while i < count:
            size = self.parse_text(chosen_text(texts, choices, first + i, total), hand)
            if size > width:
                count = i
                break
            lengths[i] = 2 if size == 1 else 0
            if size < 0:
                hand[0], size = PE_BAD_CARD, 1
            memset(out + i * width, PE_NO_CARD, width)
            memcpy(out + i * width, hand, size)
            i = next_zero(is_plain, i + 1, count)
        for i in range(count):
            singles += lengths[i] == 2
        self.filled, self.singles = self.filled + count, self.singles + singles
        return count

    def add_lists(self, cnp.ndarray cards not None, cnp.ndarray offsets not None, cnp.ndarray nulls):
        """Hands that lie end to end in `cards`, from the first of the `offsets`. All three arrays are contiguous."""
        cdef const uint8_t *items = <const uint8_t *>data_of(cards, cnp.NPY_UINT8)
        cdef const int64_t *ends = <const int64_t *>data_of(offsets, cnp.NPY_INT64)
        cdef const uint8_t *nulled = NULL if nulls is None else <uint8_t *>data_of(nulls, cnp.NPY_BOOL)
        cdef Py_ssize_t row = 0, start, count, total = offsets.shape[0] - 1, size = cards.shape[0]
        self.reserve(total)
        with nogil:
            while True:
                row = self.add_short_lists(items, size, ends, nulled, row, total)
                if row == total:
                    break
                start, count = ends[row] - ends[0], 0 if nulled and nulled[row] else ends[row + 1] - ends[row]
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
        cdef Py_ssize_t _, cell, cell_count = cells.shape[1], room = cells.shape[2]
        cdef uint8_t *out
        cdef int i, count, before
        cdef bint is_bad, has_skipped
        self.reserve(cells.shape[0])
        with nogil:
            for _ in range(cells.shape[0]):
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
                                    const uint8_t *nulled, Py_ssize_t row, Py_ssize_t total) noexcept nogil:
        """Go on from a row while hands fit the width and a word, without a branch on their lengths."""
        cdef uint8_t *out = self.next_row()
        cdef Py_ssize_t start, count, first = row, origin = ends[0], width = self.width
        cdef uint64_t word, padding
        while row < total and width <= 8:
            start, count = ends[row] - origin, ends[row + 1] - ends[row]
            if nulled != NULL:
                count *= not nulled[row]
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
