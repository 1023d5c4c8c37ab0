# Goes through the ways to draw some cards from a set of them, such as the runouts of a board.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.players cimport list_cards


cdef struct Draws:
    int size
    uint8_t cards[52]
    uint8_t places[8]  # of the next draw's cards


cdef inline int64_t start_draws(Draws *draws, uint64_t among, int size, int64_t first) noexcept nogil:
    """Begin at the draw with the number `first`, and return how many there are in all."""
    draws.size = size
    subset_at(first, size, draws.places)
    return choose(list_cards(among, draws.cards), size)


cdef inline const uint8_t *next_draw(Draws *draws, uint8_t *out) noexcept nogil:
    """Write its cards to `out`, which it returns."""
    cdef int i
    for i in range(draws.size):
        out[i] = draws.cards[draws.places[i]]
    next_subset(draws.places, draws.size)
    return out
