"""A known two-card hand against two random ones, with everybody's wins and ties.

On a whole board, cards of one rank are alike, but for those of a suit that has three cards there. So it is enough to
know how many of each such class are left. kernels/equity/three_way.h has the identity that counts pairs of hands.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.counter cimport Lanes
from pokereval._native.equity.levels cimport Levels
from pokereval._native.equity.method cimport Job, Method, sort_players
from pokereval._native.equity.spot cimport Spot
from pokereval._native.equity.totals cimport DEALS, add_by_winners
from pokereval._native.kernels cimport PE_ROW, pe_count_bits, pe_levels, pe_pair_slot, pe_suit_ranks
from pokereval._native.ranking.evaluator cimport sum_cards

cdef extern from "equity/places.h" nogil:
    enum:
        PLACES
    void find_places(const pe_levels *levels, uint64_t key, int suit, unsigned suited, uint16_t (*places)[PE_ROW])

cdef int CHOOSE[5][6]
CHOOSE = [[choose(items, size) for size in range(6)] for items in range(5)]
cdef uint16_t PLACE_OF[26][26]  # by two classes, each twice a rank plus 1 if it is suited: in [suiting][pair]
PLACE_OF = [[PE_ROW * ((min(a, b) & 1) + 2 * (max(a, b) & 1)) + pe_pair_slot(a >> 1, b >> 1) for b in range(26)]
            for a in range(26)]


cdef void add_board(const pe_levels *levels, const Spot *spot, uint64_t key, int suit, unsigned suited, const int *left,
                    double times, double *by_winners) noexcept nogil:
    """Add a whole board that has the `suited` ranks in its long `suit`, and leaves so many cards of each class."""
    cdef uint16_t places[4][PE_ROW]
    cdef int with_card[PLACES]  # these two count hands by place, and all that the known hand beats are in one
    cdef int twice[PLACES]
    cdef int classes[26]
    cdef int seen[26]
    cdef int i, j, place, ways, squares, count = 0
    cdef int64_t tied = 0, beaten = 0, mixed = 0, above = 0  # pairs of hands
    find_places(levels, key, suit, suited, places)
    for i in range(26):
        classes[count], count = i, count + (left[i] > 0)
    for i in range(2):
        seen[i] = 2 * (spot.known[0][i] >> 2) + (spot.known[0][i] & 3 == suit)
    cdef int ours = (<uint16_t *>places)[PLACE_OF[seen[0]][seen[1]]]
    memset(with_card, 0, sizeof(with_card))
    memset(twice, 0, sizeof(twice))
    for i in range(count):
        squares = 0
        for j in range(count):
            place = seen[j] = max((<uint16_t *>places)[PLACE_OF[classes[i]][classes[j]]], ours - 1)
            ways = left[classes[j]] - (i == j)
            squares += (2 * with_card[place] + ways) * ways
            with_card[place] += ways
            twice[place] += left[classes[i]] * ways
        beaten -= left[classes[i]] * with_card[ours - 1] * with_card[ours - 1]
        tied -= left[classes[i]] * with_card[ours] * with_card[ours]
        mixed -= left[classes[i]] * with_card[ours - 1] * with_card[ours]
        above -= left[classes[i]] * squares
        for j in range(count):
            with_card[seen[j]] = 0
    above -= beaten + tied
    for place in range(ours + 1, PLACES):
        above += (twice[place] >> 1) * ((twice[place] >> 1) + 1)
    by_winners[1] += times * (beaten + twice[ours - 1] // 2 * (twice[ours - 1] // 2 + 1))
    by_winners[7] += times * (tied + twice[ours] // 2 * (twice[ours] // 2 + 1))
    by_winners[3] += times * (mixed + twice[ours - 1] * twice[ours] // 4)
    by_winners[6] += times * above


cdef double add_lane(const pe_levels *levels, const Spot *spot, const uint8_t *ranks,
                     double *by_winners) noexcept nogil:
    """Add every runout of some ranks, and return how many they are."""
    cdef uint64_t key = sum_cards(levels.order, spot.boards[0], spot.board_size).key
    cdef int copies[13]
    cdef int unseen[13]
    cdef int left[26]
    cdef unsigned shown, suited, coming, can_come, lane = 0
    cdef int rank, suit, ways, plain_ways, runouts = 1
    memset(copies, 0, sizeof(copies))
    for rank in range(spot.to_come):
        key, lane = key + levels.order.key[4 * ranks[rank]], lane | 1 << ranks[rank]
        copies[ranks[rank]] += 1
    for rank in range(13):
        unseen[rank] = pe_count_bits(spot.unseen >> rank & 0x0001000100010001u)
        runouts *= CHOOSE[unseen[rank]][copies[rank]]
    plain_ways = runouts
    for suit in range(4):
        shown, suited = pe_suit_ranks(spot.board_bits[0], suit), pe_suit_ranks(spot.unseen, suit)
        coming = can_come = lane & suited
        while runouts:  # through each subset of the ranks that can come in the suit
            if pe_count_bits(shown | coming) >= 3:
                ways = 1
                for rank in range(13):
                    left[2 * rank + 1] = (suited & ~coming) >> rank & 1
                    left[2 * rank] = unseen[rank] - copies[rank] - left[2 * rank + 1]
                    ways *= CHOOSE[unseen[rank] - (suited >> rank & 1)][copies[rank] - (coming >> rank & 1)]
                if ways:
                    add_board(levels, spot, key, suit, shown | coming, left, ways, by_winners)
                    plain_ways -= ways
            if not coming:
                break
            coming = (coming - 1) & can_come
    if plain_ways:
        for rank in range(13):
            left[2 * rank], left[2 * rank + 1] = unseen[rank] - copies[rank], 0
        add_board(levels, spot, key, -1, 0, left, plain_ways, by_winners)
    return runouts


@cython.final
cdef class TwoRandom(Method):
    """A part is a lane."""

    cdef Levels levels
    cdef Lanes lanes

    def __init__(self, Levels levels not None, Lanes lanes not None):
        self.levels, self.lanes = levels, lanes

    cdef int prepare(self, Job *job) noexcept nogil:
        sort_players(job, 0)
        job.parts = self.lanes.counts[job.spot.to_come]
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef double[8] by_winners = [0, 0, 0, 0, 0, 0, 0, 0]
        cdef int lane, size = job.spot.to_come, left = job.spot.unseen_count - size
        cdef double deals = 0
        for lane in range(start, stop):
            deals += add_lane(&self.levels.levels, job.spot, self.lanes.ranks[size] + lane * size, by_winners)
        deals *= left * (left - 1) * (left - 2) * (left - 3) // 4
        by_winners[5] = by_winners[3]
        by_winners[2] = by_winners[4] = (deals - by_winners[1] - by_winners[6] - by_winners[7]) / 2 - by_winners[3]
        add_by_winners(totals, by_winners)
        totals[3 * DEALS] += deals
        return 0
