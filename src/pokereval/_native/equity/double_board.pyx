"""Counts a double board: every way to give each player a hand, with every two runouts that share no card."""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t

from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.method cimport Assignment, Job, Method, advance, cards_held, list_assignments, numbered
from pokereval._native.equity.players cimport bits_of
from pokereval._native.equity.spot cimport Spot, open_cards
from pokereval._native.equity.totals cimport DEALS, Winners, add_winners
from pokereval._native.kernels cimport PE_PLAYERS, pe_order
from pokereval._native.pots.winners cimport pe_best_seats
from pokereval._native.ranking.evaluator cimport CardSum, rank_on_board, sum_cards

cdef enum:
    MOST_RUNOUTS = 1176  # those of a flop


cdef struct Runouts:
    # One board's runouts. Those that have the same winners are of one kind.
    int count, kinds
    uint64_t bits[MOST_RUNOUTS]
    int16_t kind[MOST_RUNOUTS]
    Winners winners[MOST_RUNOUTS]  # by kind


cdef Winners winners_on(const Job *job, const Assignment *at, const uint8_t *board) noexcept nogil:
    cdef const pe_order *const *orders = &job.spot.rules.orders[0]
    cdef int16_t ranks[PE_PLAYERS]
    cdef Winners winners = Winners(0, 0)
    cdef CardSum cards
    cdef int side, p
    for side in range(2 if orders[1] else 1):
        cards = sum_cards(orders[side], board, 5)
        for p in range(job.spot.players):
            ranks[p] = rank_on_board(orders[side], job.hands[p].cards + at.hand[p] * job.spot.size,
                                     job.spot.size, cards, 5, orders[side].exactly_two)
        (&winners.low if side else &winners.high)[0] = pe_best_seats(ranks, (1 << job.spot.players) - 1)
    return winners


cdef void list_runouts(const Job *job, const Assignment *at, uint8_t *board, uint64_t unseen,
                       Runouts *runouts) noexcept nogil:
    cdef CardSubsets subsets
    cdef int runout, kind, shown = job.spot.board_size
    cdef Winners winners
    runouts.count, runouts.kinds = start_subsets(&subsets, unseen, 5 - shown, 0), 0
    for runout in range(runouts.count):
        runouts.bits[runout] = bits_of(take_subset(&subsets, board + shown), 5 - shown)
        winners = runouts.winners[runouts.kinds] = winners_on(job, at, board)
        kind = 0
        while runouts.winners[kind].high != winners.high or runouts.winners[kind].low != winners.low:
            kind += 1
        runouts.kind[runout], runouts.kinds = kind, max(runouts.kinds, kind + 1)


cdef int64_t add_pairs(const Runouts *first, const Runouts *second, int players, double weight,
                       double *totals) noexcept nogil:
    cdef int32_t pairs[MOST_RUNOUTS]
    cdef Winners winners[2]
    cdef int64_t deals = 0
    cdef int kind, other, i, j
    for kind in range(first.kinds):
        for other in range(second.kinds):
            pairs[other] = 0
        for i in range(first.count):
            if first.kind[i] == kind:
                for j in range(second.count):
                    pairs[second.kind[j]] += not first.bits[i] & second.bits[j]
        for other in range(second.kinds):
            winners[0], winners[1] = first.winners[kind], second.winners[other]
            add_winners(totals, players, weight * pairs[other], winners, 2)
            deals += pairs[other]
    return deals


@cython.final
cdef class DoubleBoard(Method):
    """A part is one assignment. Each board is at least a flop."""

    def __init__(self):
        self.scratch_size = 2 * sizeof(Runouts)

    cdef int prepare(self, Job *job) noexcept nogil:
        return list_assignments(job, job.spot.players)

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef Runouts *runouts = <Runouts *>scratch
        cdef Assignment at = numbered(job.hands, spot.players, start)
        cdef uint8_t boards[2][5]
        cdef uint64_t held
        cdef double weight
        cdef int i
        for i in range(5):
            boards[0][i], boards[1][i] = spot.boards[0][i], spot.boards[1][i]
        for _ in range(stop - start):
            held = cards_held(job.hands, &at, &weight)
            if held:
                for i in range(2):
                    list_runouts(job, &at, boards[i], open_cards(spot, 0) & ~held, &runouts[i])
                totals[DEALS * spot.players] += add_pairs(&runouts[0], &runouts[1], spot.players, weight, totals)
            advance(job.hands, &at)
        return 0
