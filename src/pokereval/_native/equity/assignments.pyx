"""Counts or looks up the runouts of known hands, and of every way to give each player one of their hands."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from pokereval._native.backend cimport kernels
from pokereval._native.equity.costs cimport SUITS_IGNORED_NS, can_look_up
from pokereval._native.equity.counter cimport PE_HEADS_UP_BOARDS, RunoutCounter, pe_look_up_match, pe_match
from pokereval._native.equity.method cimport Assignment, Job, Method, advance, cards_held, list_assignments, numbered
from pokereval._native.equity.players cimport HandList
from pokereval._native.equity.spot cimport BY_COMBO, DETAILS, ODDS, PAYOUTS, Spot, open_cards
from pokereval._native.equity.symmetry cimport find_renamings, times_counted
from pokereval._native.equity.totals cimport DEALS, SHARES, add_by_combo, add_categories, add_counts, add_heads_up
from pokereval._native.kernels cimport PE_POT, pe_counts, pe_spot, pe_workspace


cdef inline void lay_out(const Spot *spot, pe_spot *deal) noexcept nogil:
    """Fill in all but the hands and the unseen cards, for one pot."""
    deal.players, deal.own_size = spot.players, spot.size
    deal.board_size, deal.board_bits = spot.board_size, spot.board_bits[0]
    deal.pots, deal.pot_players[0], deal.wants_wins = 1, (1 << spot.players) - 1, spot.request.output == DETAILS
    deal.to_come, deal.wants_categories = spot.to_come, spot.request.output == ODDS
    memcpy(deal.board, spot.boards[0], 8)


@cython.final
cdef class KnownHands(Method):
    """The one method that takes side pots. A share of one then counts as much as the pot's size."""

    cdef RunoutCounter counter

    def __init__(self, RunoutCounter counter not None):
        self.counter, self.scratch_size = counter, sizeof(pe_workspace)

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef bint has_pots = spot.request.output == PAYOUTS
        cdef double weight = spot.pot_sizes[0] if has_pots else 1
        cdef pe_match match
        cdef pe_spot deal
        cdef pe_counts counts
        cdef int p, pot
        if can_look_up(spot) and (not has_pots or spot.pots == 1 and spot.pot_players[0] == 3):
            match = pe_look_up_match(&self.counter.match_ups, spot.known[0], spot.known[1])
            add_heads_up(totals, match.wins, match.ties, PE_HEADS_UP_BOARDS)
            totals[2 * SHARES] *= weight
            totals[2 * SHARES + 1] *= weight
            totals[2 * DEALS] = PE_HEADS_UP_BOARDS
            return 0
        lay_out(spot, &deal)
        deal.unseen = spot.unseen
        for p in range(spot.players):
            memcpy(deal.own[p], spot.known[p], 8)
            deal.own_bits[p] = spot.known_bits[p]
        if has_pots:
            deal.pots = spot.pots
            memcpy(deal.pot_players, spot.pot_players, sizeof(deal.pot_players))
        kernels.count_spot(self.counter.sides, &deal, <pe_workspace *>scratch, &counts)
        if deal.wants_categories:
            add_categories(totals, 1, &counts)
            return 0
        totals[DEALS * spot.players] = counts.boards
        if deal.wants_wins:
            add_counts(totals, spot.players, 1, &counts)
            return 0
        for pot in range(deal.pots):
            weight = spot.pot_sizes[pot] if has_pots else 1
            for p in range(spot.players):
                totals[SHARES * spot.players + p] += weight * counts.shares[pot][p]
        return 0


@cython.final
cdef class Assignments(Method):
    """It suits any spot with one board. A part is one assignment."""

    cdef RunoutCounter counter

    def __init__(self, RunoutCounter counter not None):
        self.counter, self.scratch_size = counter, sizeof(pe_workspace)

    cdef int prepare(self, Job *job) noexcept nogil:
        if job.cost_ns > SUITS_IGNORED_NS and not can_look_up(job.spot):
            find_renamings(job.spot, &job.renamings)
        return list_assignments(job, job.spot.players)

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        if can_look_up(job.spot):
            self.look_up(job, start, stop, totals)
        else:
            self.count_runouts(job, start, stop, <pe_workspace *>scratch, totals)
        return 0

    cdef void count_runouts(self, const Job *job, int64_t start, int64_t stop, pe_workspace *work,
                            double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef const HandList *hands = &job.hands[0]
        cdef Assignment at = numbered(hands, spot.players, start)
        cdef uint64_t held, cards = open_cards(spot, 0)
        cdef double weight
        cdef pe_spot deal
        cdef pe_counts counts
        cdef int p, times
        lay_out(spot, &deal)
        memset(counts.sides, 0, sizeof(counts.sides))
        for _ in range(stop - start):
            held = cards_held(hands, &at, &weight)
            for p in range(spot.players):
                deal.own_bits[p] = hands[p].bits[at.hand[p]]
            times = times_counted(&job.renamings, deal.own_bits, spot.players) if held else 0
            if times:
                deal.unseen, weight = cards & ~held, weight * times
                for p in range(spot.players):
                    memcpy(deal.own[p], hands[p].cards + at.hand[p] * spot.size, 8)
                kernels.count_spot(self.counter.sides, &deal, work, &counts)
                if spot.request.output == BY_COMBO:
                    add_by_combo(totals, deal.own[0], weight * counts.shares[0][0] / PE_POT, weight * counts.boards)
                elif deal.wants_categories:
                    add_categories(totals, weight, &counts)
                else:
                    add_counts(totals, spot.players, weight, &counts)
                    totals[DEALS * spot.players] += times * counts.boards
            advance(hands, &at)

    cdef void look_up(self, const Job *job, int64_t start, int64_t stop, double *totals) noexcept nogil:
        cdef const HandList *hands = &job.hands[0]
        cdef const uint8_t *ours
        cdef const uint8_t *theirs = hands[1].cards
        cdef Py_ssize_t i, j, pairs, width = hands[1].count
        cdef double won, tied, met, weight
        cdef pe_match match
        for i in range(start // width, (stop + width - 1) // width):
            ours, weight = hands[0].cards + 2 * i, hands[0].weights[i]
            won = tied = met = pairs = 0
            for j in range(max(start - i * width, 0), min(stop - i * width, width)):
                if not hands[0].bits[i] & hands[1].bits[j]:
                    match = pe_look_up_match(&self.counter.match_ups, ours, theirs + 2 * j)
                    won, tied = won + hands[1].weights[j] * match.wins, tied + hands[1].weights[j] * match.ties
                    met, pairs = met + hands[1].weights[j], pairs + 1
            if job.spot.request.output == BY_COMBO:
                add_by_combo(totals, ours, weight * (won + tied / 2), weight * met * PE_HEADS_UP_BOARDS)
            else:
                add_heads_up(totals, weight * won, weight * tied, weight * met * PE_HEADS_UP_BOARDS)
                totals[2 * DEALS] += pairs * PE_HEADS_UP_BOARDS
