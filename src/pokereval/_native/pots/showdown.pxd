cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

from pokereval._native.evaluator cimport Evaluator
from pokereval._native.rows cimport Rows

cdef enum:
    MAX_SEATS = 32  # a set of seats is a uint32


cdef struct Seated:
    # One table's cards, copied and checked: no card twice, and every live hand of one size that the game takes.
    uint8_t own[MAX_SEATS][8]
    uint8_t board[8]
    uint64_t own_bits[MAX_SEATS]
    uint64_t board_bits, seen
    uint32_t live  # has cards and has not folded
    int own_size, board_size


@cython.final
cdef class Deals:
    cdef Evaluator high, low
    cdef Rows hands, board
    cdef int seats, whole_board
    cdef bint fits_vectors  # those of pe_kernels.showdown_rows

    cdef Py_ssize_t block(self) noexcept nogil
    cdef bint seat(self, const uint8_t *hands, const uint8_t *board, uint32_t folded, Seated *table) noexcept nogil
    cdef void rank(self, const Seated *table, int16_t *high, int16_t *low) noexcept nogil
