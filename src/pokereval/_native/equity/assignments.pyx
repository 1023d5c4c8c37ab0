"""Every way to give each player one of their hands, with the runouts of each counted or looked up."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pokereval._native.equity.counter cimport HEADS_UP_BOARDS, RunoutCounter, look_up_match
from pokereval._native.equity.scorer cimport (BY_COMBO, NO_MEMORY, OUTCOMES, Assignment, Holdings, Scorer, Spot,
                                              advance, cards_held, numbered, open_cards)
from pokereval._native.equity.totals cimport DEALS, add_by_combo, add_counts, add_heads_up
from pokereval._native.kernels cimport PE_PLAYERS, PE_POT, pe_counts, pe_spot, pe_workspace

cdef double ONE = 1


cdef void *keep_open_hands(Holdings *hands, int size, uint64_t cards) noexcept nogil:
    """Narrow a list to the hands that are among some cards, in new memory, which it returns."""
    cdef uint64_t *bits = <uint64_t *>malloc(hands.count * (16 + size) + 1)
    cdef Py_ssize_t hand, count = 0
    if bits == NULL:
        return NULL
    cdef double *weights = <double *>(bits + hands.count)
    cdef uint8_t *kept = <uint8_t *>(weights + hands.count)
    for hand in range(hands.count):
        if not hands.bits[hand] & ~cards:
            memcpy(kept + count * size, hands.cards + hand * size, size)
            bits[count], weights[count], count = hands.bits[hand], hands.weights[hand], count + 1
    hands[0] = Holdings(count, kept, bits, weights)
    return bits


@cython.final
cdef class Assignments(Scorer):
    """A part is one assignment."""

    cdef RunoutCounter counter

    def __init__(self, spot, wanted, RunoutCounter counter not None):
        Scorer.__init__(self, spot, wanted)
        self.counter, self.scratch_size = counter, sizeof(pe_workspace)
        for p, player in enumerate(spot.players):
            if len(player.known) < spot.own_size:
                self.list_hands(p, player.holdings)
                self.parts *= self.holdings[<int>p].count

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef Holdings hands[PE_PLAYERS]
        cdef void *memory[PE_PLAYERS]
        cdef int64_t count = 1
        cdef int p, status = 0
        for p in range(spot.players):
            hands[p], memory[p] = self.holdings[p], NULL
            if spot.known_size[p] == spot.size:
                hands[p] = Holdings(1, &spot.known[p][0], &spot.known_bits[p], &ONE)
            elif spot != &self.spot:
                memory[p] = keep_open_hands(&hands[p], spot.size, spot.unseen | spot.known_bits[p])
                status = NO_MEMORY if memory[p] == NULL else status
            count *= hands[p].count
        if count and not status:
            if self.counter.can_look_up(spot.players, spot.board_size, open_cards(spot, 0)):
                self.look_up(hands, start, min(stop, count), totals)
            else:
                self.count_runouts(spot, hands, start, min(stop, count), <pe_workspace *>scratch, totals)
        for p in range(spot.players):
            free(memory[p])
        return status

    cdef void count_runouts(self, const Spot *spot, const Holdings *hands, int64_t start, int64_t stop,
                            pe_workspace *work, double *totals) noexcept nogil:
        cdef Assignment at = numbered(hands, spot.players, start)
        cdef uint64_t held, cards = open_cards(spot, 0)
        cdef double weight
        cdef pe_spot deal
        cdef pe_counts counts
        cdef int p
        deal.players, deal.own_size = spot.players, spot.size
        deal.board_size, deal.board_bits = spot.board_size, spot.board_bits
        deal.pots, deal.pot_players[0], deal.wants_wins = 1, (1 << spot.players) - 1, self.wanted == OUTCOMES
        memcpy(deal.board, spot.board, 8)
        memset(counts.sides, 0, sizeof(counts.sides))
        for _ in range(stop - start):
            held = cards_held(hands, &at, &weight)
            if held:
                deal.unseen = cards & ~held
                for p in range(spot.players):
                    deal.own_bits[p] = hands[p].bits[at.hand[p]]
                    memcpy(deal.own[p], hands[p].cards + at.hand[p] * spot.size, spot.size)
                self.counter.count(&deal, work, &counts)
                if self.wanted == BY_COMBO:
                    add_by_combo(totals, deal.own[0], weight * counts.shares[0][0] / PE_POT, weight * counts.boards)
                else:
                    add_counts(totals, spot.players, weight, &counts)
            advance(hands, &at)

    cdef void look_up(self, const Holdings *hands, int64_t start, int64_t stop, double *totals) noexcept nogil:
        cdef const uint8_t *ours
        cdef const uint8_t *theirs = hands[1].cards
        cdef Py_ssize_t i, j, pairs, width = hands[1].count
        cdef double won, tied, met, weight
        cdef uint32_t wins, ties
        for i in range(start // width, (stop + width - 1) // width):
            ours, weight = hands[0].cards + 2 * i, hands[0].weights[i]
            won = tied = met = pairs = 0
            for j in range(max(start - i * width, 0), min(stop - i * width, width)):
                if not hands[0].bits[i] & hands[1].bits[j]:
                    look_up_match(self.counter.match_ups, ours[0], ours[1], theirs[2 * j], theirs[2 * j + 1], &wins,
                                  &ties)
                    won, tied = won + hands[1].weights[j] * wins, tied + hands[1].weights[j] * ties
                    met, pairs = met + hands[1].weights[j], pairs + 1
            if self.wanted == BY_COMBO:
                add_by_combo(totals, ours, weight * (won + tied / 2), weight * met * HEADS_UP_BOARDS)
            else:
                add_heads_up(totals, weight * won, weight * tied, weight * met * HEADS_UP_BOARDS)
                totals[2 * DEALS] += pairs * HEADS_UP_BOARDS
