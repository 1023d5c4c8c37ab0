"""Exact equity in stud and draw games, where each player is dealt up to a full hand.

A completion is the cards that one player is still dealt, and each is ranked once. Heads-up, blockers.pyx compares the
two lists. Otherwise every combination of completions is visited, with the best ranks so far carried along.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.blockers cimport (Ranked, SharedSubsets, find_shared_subsets, free_shared_subsets,
                                                sweep_pairs)
from pokereval._native.equity.totals cimport TOTAL_ROWS, Winners, add_outcomes
from pokereval._native.kernels cimport PE_POT, pe_count_bits, pe_outcomes, pe_rank_best_five
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, add_cards, is_valid, sum_cards

cnp.import_array()

cdef enum:
    MOST_SWEPT = 250000  # completions in a list that is swept, which cannot stop for Ctrl-C
    STEP_NS = 20000000


cdef struct Completions:
    int64_t count
    int size
    uint64_t *bits  # which also owns the memory of the rest
    int16_t *ranks[2]
    uint8_t *cards


cdef struct Best:
    int high, low
    Winners winners


cdef inline int64_t completion_count(const Boardless *spot, int player) noexcept nogil:
    return choose(pe_count_bits(spot.unseen), spot.size - spot.known_size[player])


cdef int widest_player(const Boardless *spot) noexcept nogil:
    cdef int p, widest = 0
    for p in range(spot.players):
        widest = p if spot.known_size[p] < spot.known_size[widest] else widest
    return widest


cdef double sweep_ns(const Boardless *spot) noexcept nogil:
    cdef int most = spot.size - max(spot.known_size[0], spot.known_size[1])
    if spot.players > 2 or max(completion_count(spot, 0), completion_count(spot, 1)) > MOST_SWEPT:
        return 1e300
    return (20000 + (completion_count(spot, 0) + completion_count(spot, 1)) * (40.0 if spot.orders[1] else 15.0)
            * (1 << most))


cdef double visit_ns(const Boardless *spot) noexcept nogil:
    cdef double visits = 1
    cdef int p
    for p in range(spot.players):
        visits *= completion_count(spot, p)
    return (3 * visits + 20 * visits / completion_count(spot, widest_player(spot))
            + 15 * completion_count(spot, widest_player(spot)))


cdef double boardless_ns(const Boardless *spot) noexcept nogil:
    return min(sweep_ns(spot), visit_ns(spot))


cdef int list_completions(const Boardless *spot, int player, int64_t start, int64_t count,
                          Completions *out) noexcept nogil:
    cdef uint8_t left[52]
    cdef uint8_t places[8]
    cdef CardSum known[2]
    cdef CardSum whole
    cdef uint8_t *cards
    cdef int64_t at
    cdef int i, side, unseen = 0, size = spot.size - spot.known_size[player]
    out.count, out.size, out.bits = count, size, <uint64_t *>malloc(count * (12 + size) + 1)
    if out.bits == NULL:
        return -1
    out.ranks[0] = <int16_t *>(out.bits + count)
    out.ranks[1], out.cards = out.ranks[0] + count, <uint8_t *>(out.ranks[0] + 2 * count)
    for i in range(52):
        if spot.unseen & spot.orders[0].bit[i]:
            left[unseen], unseen = i, unseen + 1
    for side in range(2 if spot.orders[1] else 1):
        known[side] = sum_cards(spot.orders[side], spot.known[player], spot.known_size[player])
    subset_at(start, size, places)
    for at in range(count):
        cards, out.ranks[1][at] = out.cards + at * size, 0
        for i in range(size):
            cards[i] = left[places[i]]
        next_subset(places, size)
        for side in range(2 if spot.orders[1] else 1):
            whole = add_cards(spot.orders[side], known[side], cards, size)
            out.ranks[side][at] = pe_rank_best_five(spot.orders[side], whole.key, whole.bits, spot.size)
        out.bits[at] = whole.bits & spot.unseen
    return 0


cdef int64_t add_last(const Completions *hands, uint64_t held, const Best *best, uint32_t player, int players,
                      double *totals) noexcept nogil:
    """Count the last player's completions by how they fare against the best of the others."""
    cdef int64_t counts[3][4]
    cdef pe_outcomes outcomes
    cdef int64_t at, deals = 0
    cdef int high, low
    memset(counts, 0, sizeof(counts))
    for at in range(hands.count):
        high, low = hands.ranks[0][at], hands.ranks[1][at]
        # The sums are PE_WIN, PE_TIE or PE_LOSE, and PE_NO_LOW where nobody has a low.
        counts[(high <= best.high) + (high < best.high)][
            (low <= best.low) + (low < best.low) + 2 * (not low | best.low)] += not hands.bits[at] & held
    for high in range(3):
        for low in range(4):
            outcomes.weight[high][low], deals = counts[high][low], deals + counts[high][low]
    add_outcomes(totals, players, &outcomes, player, best.winners)
    return deals


cdef int64_t visit(const Completions *lists, const int *order, int left, int players, uint64_t held, const Best *best,
                   double *totals) noexcept nogil:
    cdef const Completions *hands = &lists[order[0]]
    cdef uint32_t player = 1 << order[0]
    cdef int64_t at, deals = 0
    cdef int high, low
    cdef Best now
    if left == 1:
        return add_last(hands, held, best, player, players, totals)
    for at in range(hands.count):
        if not hands.bits[at] & held:
            high, low = hands.ranks[0][at], hands.ranks[1][at]
            now.high, now.low = max(high, best.high), max(low, best.low)
            now.winners.high = (best.winners.high if high <= best.high else 0) | (player if high == now.high else 0)
            now.winners.low = (best.winners.low if low <= best.low else 0) | (player if low and low == now.low else 0)
            deals += visit(lists, order + 1, left - 1, players, held | hands.bits[at], &now, totals)
    return deals


cdef int64_t sweep_lists(const Boardless *spot, const Completions *lists, double *totals) noexcept nogil:
    cdef SharedSubsets shared
    cdef Ranked ranked
    cdef pe_outcomes outcomes
    cdef int side, status
    memset(&outcomes, 0, sizeof(outcomes))
    for side in range(2):
        shared.lists[side].count, shared.lists[side].size = lists[side].count, lists[side].size
        shared.lists[side].cards, shared.lists[side].weights = lists[side].cards, NULL
        ranked.high[side], ranked.low[side] = lists[side].ranks[0], lists[side].ranks[1] if spot.orders[1] else NULL
    status = find_shared_subsets(&shared) or sweep_pairs(&shared, &ranked, False, &outcomes)
    free_shared_subsets(&shared)
    add_outcomes(totals, 2, &outcomes, 1, Winners(2, 2))
    return -1 if status else lists[0].count * choose(pe_count_bits(spot.unseen) - lists[0].size, lists[1].size)


cdef int64_t count_part(const Boardless *spot, int64_t start, int64_t stop, bint is_swept,
                        double *totals) noexcept nogil:
    """Count the deals with some of the widest player's completions. Returns how many, or -1 if memory runs out."""
    cdef Completions lists[PE_PLAYERS]
    cdef int order[PE_PLAYERS]
    cdef Best nobody = Best(0, 0, Winners(0, 0))
    cdef int p, at, status = 0, widest = widest_player(spot)
    cdef int64_t deals = -1
    for p in range(spot.players):
        status |= list_completions(spot, p, start if p == widest else 0,
                                   stop - start if p == widest else completion_count(spot, p), &lists[p])
        # The longest list goes last, where the loop is tightest.
        at = p
        while at and lists[order[at - 1]].count > lists[p].count:
            order[at], at = order[at - 1], at - 1
        order[at] = p
    if not status:
        deals = (sweep_lists(spot, lists, totals) if is_swept
                 else visit(lists, order, spot.players, spot.players, 0, &nobody, totals))
    for p in range(spot.players):
        free(lists[p].bits)
    return deals


cdef int64_t count_boardless(const Boardless *spot, double *totals) noexcept nogil:
    return count_part(spot, 0, completion_count(spot, widest_player(spot)), sweep_ns(spot) < visit_ns(spot), totals)


@cython.final
cdef class BoardlessCount:
    """One valid spot, whose count is cut into `parts`."""

    cdef Boardless spot
    cdef tuple evaluators
    cdef bint is_swept
    cdef readonly int64_t parts
    cdef readonly double cost_ns

    def __init__(self, Evaluator high not None, Evaluator low, int size, list known not None, bytes unseen not None):
        cdef Boardless *spot = &self.spot
        cdef bytes cards
        if not 2 <= len(known) <= PE_PLAYERS or not max(map(len, known)) <= size <= 7:
            raise ValueError("not a spot")
        self.evaluators, spot.size = (high, low), size
        spot.orders[0], spot.orders[1] = &high.order, NULL if low is None else &low.order
        for cards in known:
            memcpy(spot.known[spot.players], <const char *>cards, len(cards))
            spot.known_size[spot.players], spot.players = len(cards), spot.players + 1
        spot.unseen = sum_cards(spot.orders[0], unseen, len(unseen)).bits
        self.is_swept, self.cost_ns = sweep_ns(spot) < visit_ns(spot), boardless_ns(spot)
        self.parts = 1 if self.is_swept else completion_count(spot, widest_player(spot))

    def count(self, int64_t start, int64_t stop):
        """Give the totals and the number of deals of some parts."""
        cdef cnp.ndarray totals = np.zeros((TOTAL_ROWS, self.spot.players))
        cdef double *sums = <double *>cnp.PyArray_DATA(totals)
        cdef int64_t deals
        with nogil:
            deals = (count_boardless(&self.spot, sums) if self.is_swept
                     else count_part(&self.spot, start, stop, False, sums))
        if deals < 0:
            raise MemoryError
        return totals, deals


cdef bint read_row(Boardless *spot, const uint8_t *hands, int seats, int room, const uint8_t *dead, int dead_size,
                   int *seat_of) noexcept nogil:
    """Fill in the players and the unseen cards. False if the row is bad."""
    cdef CardSum seen = sum_cards(spot.orders[0], dead, unpadded(dead, dead_size))
    cdef int seat, size, needed = 0
    spot.players = 0
    for seat in range(seats):
        size = unpadded(hands + seat * room, room)
        if size > spot.size or (size and spot.players == PE_PLAYERS):
            return False
        if size:
            memcpy(spot.known[spot.players], hands + seat * room, size)
            seen = add_cards(spot.orders[0], seen, spot.known[spot.players], size)
            spot.known_size[spot.players], seat_of[spot.players] = size, seat
            spot.players, needed = spot.players + 1, needed + spot.size - size
    spot.unseen = 0x1fff1fff1fff1fffULL & ~seen.bits
    return is_valid(seen) and spot.players >= 2 and needed <= pe_count_bits(spot.unseen)


def boardless_rows(Evaluator high not None, Evaluator low, int size, Rows hands not None, Rows dead not None,
                   Py_ssize_t start, cnp.ndarray out not None, bint is_estimate):
    """Fill the start of `out`, contiguous float64 (n, seats), with equities, from row `start` on.

    A row that would take too long for one step gets -1 in its first seat. With `is_estimate`, that seat gets each row's
    nanoseconds instead. Returns how many rows were done, and whether the next one is bad.
    """
    cdef uint8_t hands_buffer[BUFFER]
    cdef uint8_t dead_buffer[BUFFER]
    cdef double totals[TOTAL_ROWS * PE_PLAYERS]
    cdef int seat_of[PE_PLAYERS]
    cdef double *equity = <double *>cnp.PyArray_DATA(out)
    cdef Py_ssize_t done = 0
    cdef double spent = 0, cost
    cdef int64_t deals = 0
    cdef bint is_bad = False
    cdef Boardless spot
    cdef int p
    spot.orders[0], spot.orders[1], spot.size = &high.order, NULL if low is None else &low.order, size
    with nogil:
        while done < out.shape[0] and spent < STEP_NS and deals >= 0:
            is_bad = not read_row(&spot, hands.read(start + done, 1, hands_buffer), hands.hands, hands.hand_size,
                                  dead.read(start + done, 1, dead_buffer), dead.width, seat_of)
            if is_bad:
                break
            cost = boardless_ns(&spot)
            memset(equity, 0, hands.hands * sizeof(double))
            if is_estimate or cost > STEP_NS:
                equity[0] = cost if is_estimate else -1
            else:
                memset(totals, 0, sizeof(totals))
                deals, spent = count_boardless(&spot, totals), spent + cost
                for p in range(spot.players):
                    equity[seat_of[p]] = totals[p] / (<double>PE_POT * deals)
            equity, done = equity + hands.hands, done + 1
    if deals < 0:
        raise MemoryError
    return done, is_bad
