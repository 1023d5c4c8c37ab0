cimport cython
from libc.stdint cimport uint8_t, uint32_t

from pokereval._native.kernels cimport pe_side


@cython.final
cdef class RunoutCounter:
    cdef pe_side sides[2]
    cdef const uint32_t *match_ups  # NULL unless the game has a heads-up preflop lookup
    cdef list arrays


@cython.final
cdef class Lanes:
    cdef const uint8_t *ranks[6]  # [cards to come][lane][card]
    cdef int counts[6]
    cdef list arrays


cdef enum:
    HEADS_UP_BOARDS = 1712304
    SUIT_PATTERNS = 15

cdef uint8_t PATTERN_OF[256]


cdef inline void look_up_match(const uint32_t *match_ups, unsigned a, unsigned b, unsigned c, unsigned d,
                               uint32_t *wins, uint32_t *ties) noexcept nogil:
    """The boards that the cards a and b win and tie against c and d. tools/make_lookups.py describes the layout."""
    cdef unsigned low = min(a, b), high = max(a, b), other_low = min(c, d), other_high = max(c, d)
    cdef unsigned ours = (high >> 2) * ((high >> 2) + 1) // 2 + (low >> 2)
    cdef unsigned theirs = (other_high >> 2) * ((other_high >> 2) + 1) // 2 + (other_low >> 2)
    cdef unsigned our_suits = (low & 3) << 2 | high & 3, their_suits = (other_low & 3) << 2 | other_high & 3
    cdef unsigned swap = -<unsigned>(ours < theirs), first = max(ours, theirs)
    cdef unsigned suits = (our_suits << 4 | their_suits) & ~swap | (their_suits << 4 | our_suits) & swap
    cdef const uint32_t *entry = match_ups + 2 * (
        (first * (first + 1) // 2 + min(ours, theirs)) * SUIT_PATTERNS + PATTERN_OF[suits])
    ties[0] = entry[1]
    wins[0] = entry[0] & ~swap | (HEADS_UP_BOARDS - entry[0] - entry[1]) & swap
