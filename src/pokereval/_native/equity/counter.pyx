"""A game's lookups for counting runouts."""

cimport numpy as cnp
cimport cython
from libc.stdint cimport int16_t, uint16_t

from pokereval._native.arrays cimport kept_data
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.kernels cimport PE_PAIRS

cnp.import_array()


@cython.final
cdef class RunoutCounter:
    """`sides` holds (Evaluator, LaneLookup) for the high, and for the low if there is one.

    The lookups with a first card and a second are pe_side's, and so are the high side's `categories` and their floors.
    """

    def __init__(self, sides, with_first_card, with_second_card, categories, category_floors, match_ups):
        cdef Evaluator evaluator
        cdef pe_side *side
        cdef const int16_t *rows
        cdef int number, pair
        self.arrays = [sides]
        for number, (evaluator, lookup) in enumerate(sides):
            side = &self.sides[number]
            side.order = &evaluator.order
            side.with_first_card = <const uint16_t *>kept_data(self.arrays, with_first_card, cnp.NPY_UINT16)
            side.with_second_card = <const uint16_t *>kept_data(self.arrays, with_second_card, cnp.NPY_UINT16)
            rows = <const int16_t *>kept_data(self.arrays, lookup.preflop, cnp.NPY_INT16)
            for pair in range(PE_PAIRS):
                side.preflop[pair] = rows + <Py_ssize_t>(lookup.preflop[0].size * int(lookup.preflop_row[pair]))
            rows = side.after_five = <const int16_t *>kept_data(self.arrays, lookup.flop, cnp.NPY_INT16)
            for pair in range(PE_PAIRS if evaluator.order.exactly_two else 0):
                side.after_one[pair] = rows + <Py_ssize_t>(lookup.flop[0].size * int(lookup.flop_row[pair]))
        self.sides[0].categories, self.sides[0].category_floors = categories, category_floors
        if match_ups is not None:
            self.match_ups.results = <const uint32_t *>kept_data(self.arrays, match_ups.results, cnp.NPY_UINT32)
            self.match_ups.suit_pattern = <const uint8_t *>kept_data(self.arrays, match_ups.suit_pattern, cnp.NPY_UINT8)


@cython.final
cdef class Lanes:
    """The multisets of ranks that may come, for each number of cards."""

    def __init__(self, by_size):
        cdef int size
        self.arrays = []
        for size in range(6):
            self.ranks[size] = <const uint8_t *>kept_data(self.arrays, by_size[size], cnp.NPY_UINT8)
            self.counts[size] = len(by_size[size])
