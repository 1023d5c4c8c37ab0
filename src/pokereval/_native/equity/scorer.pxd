from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.kernels cimport PE_PLAYERS, pe_holding, pe_order


cpdef enum Wanted:
    FIRST_SHARE  # the first player's share, beside the others' in all
    SHARES_ONLY
    OUTCOMES  # every row of the totals
    BY_COMBO


cdef enum:
    # What Scorer.add returns in place of 0.
    NO_ANSWER = 1  # by this method: it would be imprecise, or take too many draws
    NO_MEMORY = 2


cdef struct Spot:
    int players, size, board_size  # size: of a whole hand
    uint8_t known[PE_PLAYERS][8]
    int known_size[PE_PLAYERS]
    uint64_t known_bits[PE_PLAYERS]
    uint8_t board[8]
    uint64_t board_bits, unseen  # unseen: the deck less the board, the dead cards and the known ones
    uint64_t random  # for sampling


cdef struct Holdings:
    # The hands that one player may have.
    Py_ssize_t count
    const uint8_t *cards  # [hand][size]
    const uint64_t *bits
    const double *weights


cdef struct Assignment:
    # One hand for each of the first `players`, numbered with the last of them varying fastest.
    int players
    Py_ssize_t hand[PE_PLAYERS]


cdef class Scorer:
    cdef Spot spot
    cdef const pe_order *orders[2]  # the high, and the low or NULL
    cdef Holdings holdings[PE_PLAYERS]  # filled in by list_hands
    cdef Wanted wanted
    cdef tuple shape  # of the totals
    cdef size_t scratch_size
    cdef list arrays
    cdef readonly int64_t parts
    cdef public double deals

    cdef int list_hands(self, int player, object holdings) except -1
    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil


cdef void *thread_scratch(size_t size) except NULL


cdef inline uint64_t bit_of(int card) noexcept nogil:
    return <uint64_t>1 << (16 * (card & 3) + (card >> 2))


cdef inline int list_cards(uint64_t bits, uint8_t *cards) noexcept nogil:
    """Write out a set of cards in rising order, and return how many they are."""
    cdef int card, count = 0
    for card in range(52):
        if bits & bit_of(card):
            cards[count], count = card, count + 1
    return count


cdef inline uint64_t open_cards(const Spot *spot, int first_player) noexcept nogil:
    """The cards that are unseen, or known to be held by a player from this one on."""
    cdef uint64_t cards = spot.unseen
    cdef int p
    for p in range(first_player, spot.players):
        cards |= spot.known_bits[p]
    return cards


cdef inline void first_holding(const Spot *spot, pe_holding *hand) noexcept nogil:
    """Describe the first player's known cards. Those of the others are among its unseen ones."""
    memcpy(hand.own, spot.known[0], 8)
    memcpy(hand.board, spot.board, 8)
    hand.own_size, hand.board_size = spot.known_size[0], spot.board_size
    hand.own_bits, hand.board_bits, hand.unseen = spot.known_bits[0], spot.board_bits, open_cards(spot, 1)


cdef inline Assignment numbered(const Holdings *holdings, int players, Py_ssize_t number) noexcept nogil:
    cdef Assignment at
    cdef int p
    at.players = players
    for p in range(players - 1, -1, -1):
        at.hand[p], number = number % holdings[p].count, number // holdings[p].count
    return at


cdef inline void advance(const Holdings *holdings, Assignment *at) noexcept nogil:
    cdef int p
    for p in range(at.players - 1, -1, -1):
        at.hand[p] += 1
        if at.hand[p] < holdings[p].count:
            return
        at.hand[p] = 0


cdef inline uint64_t cards_held(const Holdings *holdings, const Assignment *at, double *weight) noexcept nogil:
    """All the hands' cards, or 0 if two of them clash."""
    cdef uint64_t held = 0, bits
    cdef int p
    weight[0] = 1
    for p in range(at.players):
        bits = holdings[p].bits[at.hand[p]]
        if held & bits:
            return 0
        held |= bits
        weight[0] *= holdings[p].weights[at.hand[p]]
    return held
