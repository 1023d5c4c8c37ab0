"""Exact equity in stud and draw games, where each player is dealt up to a full hand.

A completion is the cards that one player is still dealt, and each is ranked once. Heads-up, blockers.pyx compares the
two lists. Otherwise every combination of completions is visited, with the best ranks so far carried along.
"""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.blockers cimport (Ranked, SharedSubsets, find_shared_subsets, free_shared_subsets,
                                                sweep_pairs)
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.method cimport NO_MEMORY, Job, Method, sort_players
from pokereval._native.equity.spot cimport Spot
from pokereval._native.equity.totals cimport DEALS, Winners, add_outcomes
from pokereval._native.kernels cimport PE_PLAYERS, pe_order, pe_outcomes, pe_rank_badugi, pe_rank_best_five
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards


cdef struct Completions:
    int64_t count
    int size
    uint64_t *bits  # which also owns the memory of the rest
    int16_t *ranks[2]
    uint8_t *cards


cdef struct Best:
    int high, low
    Winners winners


cdef inline int64_t completion_count(const Spot *spot, int player) noexcept nogil:
    return choose(spot.unseen_count, spot.size - spot.known_size[player])


cdef int list_completions(const Spot *spot, int player, int64_t start, int64_t count, Completions *out) noexcept nogil:
    cdef const pe_order *const *orders = &spot.rules.orders[0]
    cdef CardSubsets subsets
    cdef CardSum known[2]
    cdef CardSum whole
    cdef uint8_t hand[8]
    cdef uint8_t *cards
    cdef uint8_t *drawn = hand + spot.known_size[player]
    cdef int64_t at
    cdef int i, side, size = spot.size - spot.known_size[player]
    out.count, out.size, out.bits = count, size, <uint64_t *>malloc(count * (12 + size) + 1)
    if out.bits == NULL:
        return -1
    out.ranks[0] = <int16_t *>(out.bits + count)
    out.ranks[1], out.cards = out.ranks[0] + count, <uint8_t *>(out.ranks[0] + 2 * count)
    memcpy(hand, spot.known[player], 8)
    for side in range(2 if orders[1] else 1):
        known[side] = sum_cards(orders[side], spot.known[player], spot.known_size[player])
    start_subsets(&subsets, spot.unseen, size, start)
    for at in range(count):
        cards, out.ranks[1][at] = out.cards + at * size, 0
        take_subset(&subsets, drawn)
        for i in range(size):
            cards[i] = drawn[i]
        for side in range(2 if orders[1] else 1):
            whole = add_cards(orders[side], known[side], cards, size)
            out.ranks[side][at] = (pe_rank_badugi(orders[side], hand) if orders[side].badugi
                                   else pe_rank_best_five(orders[side], whole.key, whole.bits, spot.size))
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
    add_outcomes(totals, players, 1, &outcomes, player, best.winners)
    return deals


cdef int64_t visit(const Completions *lists, int number, int players, uint64_t held, const Best *best,
                   double *totals) noexcept nogil:
    cdef const Completions *hands = &lists[number]
    cdef uint32_t player = 1 << number
    cdef int64_t at, deals = 0
    cdef int high, low
    cdef Best now
    if number == players - 1:
        return add_last(hands, held, best, player, players, totals)
    for at in range(hands.count):
        if not hands.bits[at] & held:
            high, low = hands.ranks[0][at], hands.ranks[1][at]
            now.high, now.low = max(high, best.high), max(low, best.low)
            now.winners.high = (best.winners.high if high <= best.high else 0) | (player if high == now.high else 0)
            now.winners.low = (best.winners.low if low <= best.low else 0) | (player if low and low == now.low else 0)
            deals += visit(lists, number + 1, players, held | hands.bits[at], &now, totals)
    return deals


cdef int64_t sweep_lists(const Spot *spot, bint has_low, const Completions *lists, double *totals) noexcept nogil:
    cdef SharedSubsets shared
    cdef Ranked ranked
    cdef pe_outcomes outcomes
    cdef int side, status
    cdef int64_t deals = lists[0].count * choose(spot.unseen_count - lists[0].size, lists[1].size)
    memset(&outcomes, 0, sizeof(outcomes))
    for side in range(2):
        shared.lists[side].count, shared.lists[side].size = lists[side].count, lists[side].size
        shared.lists[side].cards, shared.lists[side].weights = lists[side].cards, NULL
        ranked.high[side], ranked.low[side] = lists[side].ranks[0], lists[side].ranks[1] if has_low else NULL
    status = find_shared_subsets(&shared) or sweep_pairs(&shared, &ranked, False, deals, &outcomes)
    free_shared_subsets(&shared)
    add_outcomes(totals, 2, 1, &outcomes, 1, Winners(2, 2))
    return -1 if status else deals


@cython.final
cdef class Boardless(Method):
    """The players come in rising order of their completions, so that the tightest loop has the longest list.

    Unless two lists are swept, a part is one completion of the last player's.
    """

    cdef bint is_swept

    def __init__(self, bint is_swept):
        self.is_swept = is_swept

    cdef int prepare(self, Job *job) noexcept nogil:
        sort_players(job, 0)
        if not self.is_swept:
            job.parts = completion_count(job.spot, job.spot.players - 1)
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef Completions lists[PE_PLAYERS]
        cdef Best nobody = Best(0, 0, Winners(0, 0))
        cdef int p, status = 0
        cdef int64_t deals = -1
        memset(lists, 0, sizeof(lists))
        for p in range(spot.players):
            if self.is_swept or p < spot.players - 1:
                status |= list_completions(spot, p, 0, completion_count(spot, p), &lists[p])
            else:
                status |= list_completions(spot, p, start, stop - start, &lists[p])
        if not status:
            deals = (sweep_lists(spot, spot.rules.orders[1] != NULL, lists, totals) if self.is_swept
                     else visit(lists, 0, spot.players, 0, &nobody, totals))
        for p in range(spot.players):
            free(lists[p].bits)
        totals[DEALS * spot.players] += deals
        return NO_MEMORY if deals < 0 else 0
