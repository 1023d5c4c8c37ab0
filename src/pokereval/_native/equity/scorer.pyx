"""What every method of equity is in compiled code: a scorer, which adds up the totals of totals.pxd for a spot.

Its work is cut into parts that threads can share. A scorer that goes by row can also be given other spots like its own:
on the same street, with other cards for the board, the dead cards and the players whose cards are known.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

import threading

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.equity.totals cimport TOTAL_ROWS
from pokereval._native.kernels cimport PE_COMBOS
from pokereval._native.ranking.evaluator cimport Evaluator

cnp.import_array()


@cython.final
cdef class Scratch:
    """It starts as zeros: vectors read past the last lane of a pe_workspace have no weight, but must be defined."""

    cdef void *memory

    def __cinit__(self, size_t size):
        self.memory = calloc(1, size + 64)
        if self.memory == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.memory)


cdef object per_thread = threading.local()


cdef void *thread_scratch(size_t size) except NULL:
    """Each thread keeps its own, since zeroing it takes longer than counting a flop."""
    cdef dict by_size = per_thread.__dict__
    if size not in by_size:
        by_size[size] = Scratch(size)
    return <void *>((<uintptr_t>(<Scratch>by_size[size]).memory | 63) + 1)


class Imprecise(Exception):
    """Nearly all the weight is blocked, so a method that takes that off would leave rounding error for the rest."""


cdef uint64_t bits_of(const uint8_t *cards, Py_ssize_t count) noexcept nogil:
    cdef uint64_t bits = 0
    cdef Py_ssize_t i
    for i in range(count):
        bits |= bit_of(cards[i])
    return bits


cdef class Scorer:
    """`spot` is a valid Spot of _equity/spot.py. `deals` is for a method that cannot count those as it goes."""

    def __init__(self, spot, Wanted wanted):
        cdef Evaluator high, low
        cdef bytes cards
        cdef int p
        high, low = spot.evaluators
        self.arrays, self.wanted, self.parts = [high, low], wanted, 1
        self.orders[0], self.orders[1] = &high.order, NULL if low is None else &low.order
        self.spot.players, self.spot.size, self.spot.board_size = len(spot.players), spot.own_size, len(spot.board)
        if not (0 < self.spot.players <= PE_PLAYERS and self.spot.board_size <= 5 and self.spot.size <= 7):
            raise ValueError("not a spot")
        self.shape = (TOTAL_ROWS, self.spot.players)
        if wanted == BY_COMBO:
            self.shape = (2, PE_COMBOS)
        for p in range(self.spot.players):
            cards = spot.players[p].known[:7]
            memcpy(self.spot.known[p], <const char *>cards, len(cards))
            self.spot.known_size[p], self.spot.known_bits[p] = len(cards), bits_of(cards, len(cards))
        cards = spot.board
        memcpy(self.spot.board, <const char *>cards, len(cards))
        self.spot.board_bits, cards = bits_of(cards, len(cards)), spot.unseen
        self.spot.unseen = bits_of(cards, len(cards))

    cdef int list_hands(self, int player, object holdings) except -1:
        """Take a player's (uint8 hands, float64 weights)."""
        cdef Holdings *held = &self.holdings[player]
        cdef Py_ssize_t hand
        held.count = len(holdings[0])
        held.cards = <const uint8_t *>kept_data(self.arrays, holdings[0], cnp.NPY_UINT8)
        held.weights = <const double *>kept_data(self.arrays, holdings[1], cnp.NPY_FLOAT64)
        held.bits = <const uint64_t *>kept_data(self.arrays, np.empty(held.count, np.uint64), cnp.NPY_UINT64)
        for hand in range(held.count):
            (<uint64_t *>held.bits)[hand] = bits_of(held.cards + hand * self.spot.size, self.spot.size)
        return 0

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        """Add some parts to the totals, and return 0, NO_ANSWER or NO_MEMORY. This class itself finds no deal."""
        return 0

    def count(self, int64_t start, int64_t stop):
        """Give the totals of some parts of its own spot."""
        cdef cnp.ndarray totals = np.zeros(self.shape)
        cdef void *scratch = thread_scratch(self.scratch_size)
        cdef int status
        if not 0 <= start <= stop <= self.parts:
            raise ValueError("no such parts")
        with nogil:
            status = self.add(&self.spot, start, stop, scratch, <double *>cnp.PyArray_DATA(totals))
        if status:
            raise Imprecise if status == NO_ANSWER else MemoryError
        return totals
