cimport cython
from libc.stdint cimport uint8_t

from pokereval._native.equity.spot cimport Cards, Fault, Spot
from pokereval._native.pots.layers cimport Rake


@cython.final
cdef class StakeRows:
    cdef const double *bets
    cdef const double *antes
    cdef const uint8_t *folded
    cdef Rake rake
    cdef double chips
    cdef Py_ssize_t first_row
    cdef readonly bint is_shared
    cdef list arrays

    cdef Fault read(self, Py_ssize_t row, Cards *cards, Spot *spot, double *payouts) noexcept nogil
