cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from pokereval._native.equity.spot cimport Spot


@cython.final
cdef class Repeats:
    cdef cnp.ndarray table
    cdef uint64_t *slots
    cdef Py_ssize_t slot_count, count, found
    cdef int width

    cdef uint64_t *slot_of(self, const uint64_t *key) noexcept nogil
    cdef int grow(self) except -1 with gil
    cdef uint64_t *find_or_add(self, uint64_t *key, uint64_t value) except NULL nogil
    cdef int look_up(self, const Spot *spot, Py_ssize_t row, bint may_add, double *answer) except -1 nogil


cdef enum:
    # An answer is never negative, so until a row has one its first number can be a mark.
    WAITING = -1
    REPEAT = -2  # less 256 times the earlier row that it repeats, less the suits that it has in place of that row's


cdef inline Py_ssize_t repeated_row(double mark, uint8_t *suits) noexcept nogil:
    cdef uint64_t code = <uint64_t><Py_ssize_t>(REPEAT - mark)
    cdef int suit
    for suit in range(4):
        suits[suit] = code >> 2 * suit & 3
    return code >> 8
