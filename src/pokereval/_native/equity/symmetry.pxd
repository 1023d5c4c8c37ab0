from libc.stdint cimport uint8_t, uint64_t

from pokereval._native.equity.spot cimport Spot
from pokereval._native.kernels cimport PE_PLAYERS

cdef enum:
    KEY_WORDS = 5  # besides one for each player
    LONGEST_KEY = KEY_WORDS + PE_PLAYERS


cdef struct Renamings:
    # Those that change nothing in a spot, as each suit's new name. The first is the one that moves no suit.
    int count
    uint8_t suits[24][4]


cdef void find_renamings(const Spot *spot, Renamings *found) noexcept nogil
cdef int times_counted(const Renamings *renamings, const uint64_t *sets, int count) noexcept nogil
cdef void rename_combos(const uint8_t *suits, const double *values, int width, double *out) noexcept nogil
cdef int write_key(const Spot *spot, uint64_t *key, uint8_t *suits) noexcept nogil
