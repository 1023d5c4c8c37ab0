from libc.stdint cimport uint8_t

from pokereval._native.equity.spot cimport Spot
from pokereval._native.kernels cimport PE_MOST_CONTESTS, pe_contests, pe_count_bits, pe_suit_ranks

cdef enum:
    NO_SUIT = -1
    MOST_KINDS = 26
    KIND_PAIRS = 351


cdef struct Stages:
    # The first counts every runout, with the flushes of its suit alone. Each later one adds those of another suit.
    int count
    int suits[4]


cdef struct Contests:
    int suit
    bint is_first_stage
    pe_contests laid_out
    uint8_t unseen_spare[PE_MOST_CONTESTS]  # the spare cards of a class that has none of the two kinds
    # These have `laid_out.width` bytes in a row.
    uint8_t spare_taken[MOST_KINDS * PE_MOST_CONTESTS]  # by the kind of one card
    uint8_t levels[KIND_PAIRS * PE_MOST_CONTESTS]  # by the kinds of two
    uint8_t lows[KIND_PAIRS * PE_MOST_CONTESTS]


cdef void list_contests(const Spot *spot, int suit, bint is_first_stage, bint has_lows, Contests *out) noexcept nogil
cdef void write_record(const Contests *contests, const uint8_t *kinds, int size, uint8_t *record) noexcept nogil


cdef inline int kind_count(int suit) noexcept nogil:
    return 13 if suit == NO_SUIT else MOST_KINDS


cdef inline int kind_of(int card, int suit) noexcept nogil:
    """Its rank, and whether it is of a stage's suit."""
    return card >> 2 if suit == NO_SUIT else 2 * (card >> 2) + (card & 3 == suit)


cdef inline int record_size(const Contests *contests) noexcept nogil:
    return contests.laid_out.width * (2 + contests.laid_out.has_lows)


cdef inline Stages stages_of(const Spot *spot) noexcept nogil:
    """For a flop, a turn or a river. A suit of a later stage makes a flush only if every card to come is of it."""
    cdef Stages stages
    cdef int suit, shown
    stages.count, stages.suits[0] = 1, NO_SUIT
    for suit in range(4):
        shown = pe_count_bits(pe_suit_ranks(spot.board_bits[0], suit))
        if shown + spot.to_come < 3:
            continue
        if shown > 1 and stages.suits[0] == NO_SUIT:
            stages.suits[0] = suit
        else:
            stages.suits[stages.count] = suit
            stages.count += 1
    return stages
