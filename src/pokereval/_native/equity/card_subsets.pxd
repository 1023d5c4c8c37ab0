# Goes through every subset of one size, up to 8, of a set of cards: the runouts of a board, for one.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.players cimport list_cards


cdef struct CardSubsets:
    int size
    uint8_t cards[52]
    uint8_t places[8]  # of the next subset's cards


cdef inline int64_t start_subsets(CardSubsets *subsets, uint64_t among, int size, int64_t first) noexcept nogil:
    """Begin at the subset with the number `first`, and return how many there are in all."""
    subsets.size = size
    subset_at(first, size, subsets.places)
    return choose(list_cards(among, subsets.cards), size)


cdef inline const uint8_t *take_subset(CardSubsets *subsets, uint8_t *out) noexcept nogil:
    """Write the next subset's cards to `out`, and return `out`."""
    cdef int i
    for i in range(subsets.size):
        out[i] = subsets.cards[subsets.places[i]]
    next_subset(subsets.places, subsets.size)
    return out
