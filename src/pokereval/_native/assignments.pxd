cimport cython
from libc.stdint cimport uint8_t, uint64_t

from pokereval._native.kernels cimport PE_PLAYERS


cdef struct Holdings:
    # The hands that one player may have.
    Py_ssize_t count
    const uint8_t *cards  # [hand][own_size]
    const uint64_t *bits
    const double *weights


@cython.final
cdef class Field:
    cdef Holdings holdings[PE_PLAYERS]
    cdef int players, own_size, board_size
    cdef uint8_t board[8]
    cdef uint64_t board_bits, unseen  # unseen: the deck less the board and the dead cards
    cdef list arrays
