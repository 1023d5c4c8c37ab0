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
cdef class PossibleHands:
    cdef Holdings holdings[PE_PLAYERS]
    cdef int players, own_size, board_size
    cdef uint8_t board[8]
    cdef uint64_t board_bits, unseen  # unseen: the deck less the board and the dead cards
    cdef list arrays


cdef struct Assignment:
    # One hand for each of the first `players`, numbered with the last of them varying fastest.
    int players
    Py_ssize_t hand[PE_PLAYERS]


cdef inline Assignment numbered(PossibleHands possible, int players, Py_ssize_t number) noexcept nogil:
    cdef Assignment at
    cdef int p
    at.players = players
    for p in range(players - 1, -1, -1):
        at.hand[p], number = number % possible.holdings[p].count, number // possible.holdings[p].count
    return at


cdef inline void advance(PossibleHands possible, Assignment *at) noexcept nogil:
    cdef int p
    for p in range(at.players - 1, -1, -1):
        at.hand[p] += 1
        if at.hand[p] < possible.holdings[p].count:
            return
        at.hand[p] = 0


cdef inline uint64_t cards_held(PossibleHands possible, const Assignment *at, double *weight) noexcept nogil:
    """All the hands' cards, or 0 if two of them clash."""
    cdef uint64_t held = 0, bits
    cdef int p
    weight[0] = 1
    for p in range(at.players):
        bits = possible.holdings[p].bits[at.hand[p]]
        if held & bits:
            return 0
        held |= bits
        weight[0] *= possible.holdings[p].weights[at.hand[p]]
    return held


cdef inline uint64_t bit_of(int card) noexcept nogil:
    return <uint64_t>1 << (16 * (card & 3) + (card >> 2))
