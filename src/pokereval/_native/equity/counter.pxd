cimport cython
from libc.stdint cimport uint8_t, uint32_t

from pokereval._native.kernels cimport pe_side

cdef extern from "equity/match_ups.h" nogil:
    enum:
        PE_HEADS_UP_BOARDS

    ctypedef struct pe_match_ups:
        const uint32_t *results
        const uint8_t *suit_pattern

    ctypedef struct pe_match:
        uint32_t wins, ties

    pe_match pe_look_up_match(const pe_match_ups *match_ups, const uint8_t *ours, const uint8_t *theirs)


@cython.final
cdef class RunoutCounter:
    cdef pe_side sides[2]
    cdef pe_match_ups match_ups  # empty unless the game has a heads-up preflop lookup
    cdef list arrays


@cython.final
cdef class Lanes:
    cdef const uint8_t *ranks[6]  # [cards to come][lane][card]
    cdef int counts[6]
    cdef list arrays
