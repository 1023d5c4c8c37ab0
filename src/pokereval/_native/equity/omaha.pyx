"""Heads-up Omaha: each hand by itself against every hand or against a list, and two lists against each other."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.blockers cimport (Ranked, SharedSubsets, find_shared_subsets, free_shared_subsets,
                                                sweep_pairs)
from pokereval._native.equity.scorer cimport NO_MEMORY, Holdings, Scorer, Spot, first_holding, list_cards, open_cards
from pokereval._native.equity.totals cimport DEALS, Winners, add_outcomes
from pokereval._native.kernels cimport (PE_NO_LOW, PE_TIE, pe_board_row, pe_holding, pe_long_suit, pe_lowest_bit,
                                        pe_omaha_flush, pe_order, pe_outcomes, pe_pair_slot, pe_runout_sets, pe_slot,
                                        pe_suit_ranks)
from pokereval._native.ranking.evaluator cimport CardSum, sum_cards

cnp.import_array()


cdef class HandByHand(Scorer):
    """Takes the first player's hands one at a time, each in so many `steps`. A part is one step for one hand."""

    cdef int64_t steps

    def __init__(self, spot, wanted, int64_t steps):
        Scorer.__init__(self, spot, wanted)
        self.steps = self.parts = steps
        if self.spot.known_size[0] < self.spot.size:
            self.list_hands(0, spot.players[0].holdings)
            self.parts *= self.holdings[0].count

    cdef void count_hand(self, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        pass

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Holdings *ours = &self.holdings[0]
        cdef pe_holding hand
        cdef pe_outcomes outcomes
        cdef double weight = 1
        cdef int64_t at
        first_holding(spot, &hand)
        for at in range(start // self.steps, (stop + self.steps - 1) // self.steps):
            if ours.count:
                if ours.bits[at] & ~(spot.unseen | spot.known_bits[0]):
                    continue
                memcpy(hand.own, ours.cards + at * spot.size, spot.size)
                hand.own_size, hand.own_bits, weight = spot.size, ours.bits[at], ours.weights[at]
                hand.unseen = open_cards(spot, 1) & ~hand.own_bits
            memset(&outcomes, 0, sizeof(outcomes))
            self.count_hand(&hand, max(start - at * self.steps, 0), min(stop - at * self.steps, self.steps), scratch,
                            &outcomes)
            add_outcomes(totals, 2, weight, &outcomes, 1, Winners(2, 2))
            totals[2 * DEALS] += outcomes.deals
        return 0


@cython.final
cdef class AgainstUnknown(HandByHand):
    """The second player may have any hand. A step is one of the `lanes`."""

    cdef const uint8_t *lanes

    def __init__(self, spot, wanted, lanes):
        HandByHand.__init__(self, spot, wanted, len(lanes))
        self.lanes = <const uint8_t *>kept_data(self.arrays, lanes, cnp.NPY_UINT8)

    cdef void count_hand(self, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        kernels.omaha_unknown(self.orders, hand, self.lanes + start * (5 - hand.board_size), stop - start, outcomes)


@cython.final
cdef class AgainstList(HandByHand):
    """After the flop. A step is one of the second player's hands."""

    cdef const uint8_t *hands
    cdef const double *weights

    def __init__(self, spot, wanted):
        hands, weights = spot.players[1].holdings
        HandByHand.__init__(self, spot, wanted, len(hands))
        self.hands = <const uint8_t *>kept_data(self.arrays, hands, cnp.NPY_UINT8)
        self.weights = <const double *>kept_data(self.arrays, weights, cnp.NPY_FLOAT64)
        self.scratch_size = sizeof(pe_runout_sets)

    cdef void count_hand(self, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        kernels.omaha_against(self.orders, hand, self.hands + start * hand.own_size, self.weights + start, stop - start,
                              <pe_runout_sets *>scratch, outcomes)


cdef void rank_pairs(const pe_order *order, CardSum board, int16_t by_cards[52][64]) noexcept nogil:
    """Rank every two cards, the higher first, with three of the board."""
    cdef const int16_t *row = pe_board_row(order, pe_slot(order, board.key, 5), 5)
    cdef unsigned long_suit = pe_long_suit(board.key, 3)
    cdef int high, low, suit
    for high in range(52):
        for low in range(high):
            by_cards[high][low] = row[pe_pair_slot(high >> 2, low >> 2)]
    if long_suit:
        suit = pe_lowest_bit(long_suit) // 4
        for high in range(suit, 52, 4):
            for low in range(suit, high, 4):
                by_cards[high][low] = max(by_cards[high][low], pe_omaha_flush(
                    order, 1 << (high >> 2) | 1 << (low >> 2), pe_suit_ranks(board.bits, suit)))


cdef inline void rank_hands(const Holdings *hands, int size, int16_t by_cards[52][64], uint64_t board_bits,
                            int16_t *ranks) noexcept nogil:
    cdef const uint8_t *cards = hands.cards
    cdef Py_ssize_t hand
    cdef int i, j, best
    for hand in range(hands.count):
        best = 0
        for i in range(1, size):
            for j in range(i):
                best = max(best, by_cards[cards[i]][cards[j]])
        ranks[hand], cards = 0 if hands.bits[hand] & board_bits else best, cards + size


@cython.final
cdef class RangePair(Scorer):
    """Two players' `holdings`, each hand in rising order, for blockers.pyx to sweep. A part is one runout."""

    cdef SharedSubsets shared
    cdef uint8_t unseen[52]
    cdef public double met  # the weight of all the deals

    def __init__(self, spot, wanted, holdings):
        cdef int side, status
        Scorer.__init__(self, spot, wanted)
        self.parts = choose(list_cards(open_cards(&self.spot, 0), self.unseen), 5 - self.spot.board_size)
        for side in range(2):
            self.list_hands(side, holdings[side])
            self.shared.lists[side].count = self.holdings[side].count
            self.shared.lists[side].size = self.spot.size
            self.shared.lists[side].cards = self.holdings[side].cards
            self.shared.lists[side].weights = self.holdings[side].weights
        with nogil:
            status = find_shared_subsets(&self.shared)
        if status:
            raise MemoryError

    def __dealloc__(self):
        free_shared_subsets(&self.shared)

    cdef int16_t *make_room(self, Ranked *ranked) noexcept nogil:
        """Give every hand a rank of 1, in new memory, which it returns."""
        cdef Py_ssize_t i, first = self.holdings[0].count, count = first + self.holdings[1].count
        cdef int16_t *ranks = <int16_t *>malloc(2 * count * sizeof(int16_t))
        if ranks != NULL:
            for i in range(2 * count):
                ranks[i] = 1
            ranked.high[0], ranked.high[1] = ranks, ranks + first
            ranked.low[0], ranked.low[1] = ranks + count if self.orders[1] else NULL, ranks + count + first
        return ranks

    def unblocked_pairs(self, bint is_weighted):
        """Weigh or count the pairs of hands that share no card."""
        cdef Ranked ranked
        cdef int16_t *store = self.make_room(&ranked)
        cdef pe_outcomes outcomes
        memset(&outcomes, 0, sizeof(outcomes))
        ranked.low[0] = NULL
        cdef bint is_short = store == NULL or sweep_pairs(&self.shared, &ranked, is_weighted, 0, &outcomes)
        free(store)
        if is_short:
            raise MemoryError
        return outcomes.weight[PE_TIE][PE_NO_LOW]

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef Ranked ranked
        cdef int16_t *store = self.make_room(&ranked)
        cdef int16_t by_cards[52][64]
        cdef uint8_t places[5]
        cdef uint8_t board[8]
        cdef pe_outcomes outcomes
        cdef CardSum cards
        cdef int16_t *ranks
        cdef int i, half, side, status = 0, shown = spot.board_size
        cdef double met = 0 if start else self.met
        if store == NULL:
            return NO_MEMORY
        memset(&outcomes, 0, sizeof(outcomes))
        memcpy(board, spot.board, 8)
        subset_at(start, 5 - shown, places)
        for _ in range(stop - start):
            for i in range(5 - shown):
                board[shown + i] = self.unseen[places[i]]
            next_subset(places, 5 - shown)
            for half in range(2 if self.orders[1] else 1):
                cards = sum_cards(self.orders[half], board, 5)
                rank_pairs(self.orders[half], cards, by_cards)
                for side in range(2):
                    ranks = <int16_t *>(ranked.low[side] if half else ranked.high[side])
                    if spot.size == 4:  # a constant size unrolls
                        rank_hands(&self.holdings[side], 4, by_cards, cards.bits, ranks)
                    else:
                        rank_hands(&self.holdings[side], spot.size, by_cards, cards.bits, ranks)
            status |= sweep_pairs(&self.shared, &ranked, True, met, &outcomes)
            met = 0
        free(store)
        add_outcomes(totals, 2, 1, &outcomes, 1, Winners(2, 2))
        return NO_MEMORY if status else 0
