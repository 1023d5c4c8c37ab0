"""Counts a double board: every way to give each player a hand, with every two runouts that share no card."""

cimport numpy as cnp
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t

import numpy as np

from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.assignments cimport Assignment, PossibleHands, advance, cards_held, numbered
from pokereval._native.equity.totals cimport TOTAL_ROWS, Winners, add_winners
from pokereval._native.kernels cimport PE_PLAYERS, pe_order
from pokereval._native.pots.winners cimport best_seats
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, rank_on_board, sum_cards

cnp.import_array()

cdef enum:
    MOST_RUNOUTS = 1176  # those of a flop


cdef struct Runouts:
    # One board's runouts. Those that have the same winners are of one kind.
    int count, kinds
    uint64_t bits[MOST_RUNOUTS]
    int16_t kind[MOST_RUNOUTS]
    Winners winners[MOST_RUNOUTS]  # by kind


cdef Winners winners_on(const pe_order **orders, PossibleHands possible, const Assignment *at,
                        const uint8_t *board) noexcept nogil:
    cdef int16_t ranks[PE_PLAYERS]
    cdef Winners winners = Winners(0, 0)
    cdef CardSum cards
    cdef int side, p
    for side in range(2 if orders[1] else 1):
        cards = sum_cards(orders[side], board, 5)
        for p in range(possible.players):
            ranks[p] = rank_on_board(orders[side], possible.holdings[p].cards + at.hand[p] * possible.own_size,
                                     possible.own_size, cards, 5, orders[side].exactly_two)
        (&winners.low if side else &winners.high)[0] = best_seats(ranks, (1 << possible.players) - 1)
    return winners


cdef void list_runouts(const pe_order **orders, PossibleHands possible, const Assignment *at, uint8_t *board,
                       uint64_t unseen, Runouts *runouts) noexcept nogil:
    cdef uint8_t left[52]
    cdef uint8_t places[2]
    cdef int i, runout, kind, count = 0, shown = possible.board_size
    cdef Winners winners
    for i in range(52):
        if unseen & orders[0].bit[i]:
            left[count], count = i, count + 1
    runouts.count, runouts.kinds = choose(count, 5 - shown), 0
    subset_at(0, 5 - shown, places)
    for runout in range(runouts.count):
        for i in range(5 - shown):
            board[shown + i] = left[places[i]]
        next_subset(places, 5 - shown)
        winners = runouts.winners[runouts.kinds] = winners_on(orders, possible, at, board)
        kind = 0
        while runouts.winners[kind].high != winners.high or runouts.winners[kind].low != winners.low:
            kind += 1
        runouts.kind[runout], runouts.kinds = kind, max(runouts.kinds, kind + 1)
        runouts.bits[runout] = sum_cards(orders[0], board + shown, 5 - shown).bits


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
            for j in range(second.count if first.kind[i] == kind else 0):
                pairs[second.kind[j]] += not first.bits[i] & second.bits[j]
        for other in range(second.kinds):
            winners[0], winners[1] = first.winners[kind], second.winners[other]
            add_winners(totals, players, weight * pairs[other], winners, 2)
            deals += pairs[other]
    return deals


def count_double_board(Evaluator high not None, Evaluator low, PossibleHands possible not None, bytes second not None,
                       Py_ssize_t start, Py_ssize_t stop):
    """As count_assignments, with a second board of as many cards as the first, and at least a flop."""
    cdef cnp.ndarray totals = np.zeros((TOTAL_ROWS, possible.players)), store = np.empty(2 * sizeof(Runouts), np.uint8)
    cdef Runouts *runouts = <Runouts *>cnp.PyArray_DATA(store)
    cdef Assignment at = numbered(possible, possible.players, start)
    cdef const pe_order *orders[2]
    cdef uint8_t boards[2][5]
    cdef int64_t deals = 0
    cdef uint64_t held
    cdef double weight
    cdef int i
    if not 3 <= len(second) == possible.board_size:
        raise ValueError("not two flops, turns or rivers")
    orders[0], orders[1] = &high.order, NULL if low is None else &low.order
    for i in range(possible.board_size):
        boards[0][i], boards[1][i] = possible.board[i], second[i]
    with nogil:
        for _ in range(stop - start):
            held = cards_held(possible, &at, &weight)
            if held:
                for i in range(2):
                    list_runouts(orders, possible, &at, boards[i], possible.unseen & ~held, &runouts[i])
                deals += add_pairs(&runouts[0], &runouts[1], possible.players, weight,
                                   <double *>cnp.PyArray_DATA(totals))
            advance(possible, &at)
    return totals, deals
