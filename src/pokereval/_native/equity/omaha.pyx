"""Heads-up Omaha after the flop: one known hand against a list of hands, and two lists against each other."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport next_subset, subset_at
from pokereval._native.equity.assignments cimport Holdings, PossibleHands
from pokereval._native.equity.blockers cimport (Ranked, SharedSubsets, find_shared_subsets, free_shared_subsets,
                                                sweep_pairs)
from pokereval._native.equity.totals cimport TOTAL_ROWS, Winners, add_outcomes
from pokereval._native.kernels cimport (PE_NO_LOW, PE_TIE, pe_board_row, pe_holding, pe_long_suit, pe_lowest_bit,
                                        pe_omaha_flush, pe_order, pe_outcomes, pe_pair_slot, pe_runout_sets, pe_slot,
                                        pe_suit_ranks)
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, sum_cards

cnp.import_array()


cdef cnp.ndarray heads_up_totals(const pe_outcomes *outcomes):
    cdef cnp.ndarray totals = np.zeros((TOTAL_ROWS, 2))
    add_outcomes(<double *>cnp.PyArray_DATA(totals), 2, outcomes, 1, Winners(2, 2))
    return totals


def count_hand_against(Evaluator high not None, Evaluator low, PossibleHands possible not None, Py_ssize_t start,
                       Py_ssize_t stop):
    """Give the totals and the deals of the first player's one hand against some of the second player's."""
    cdef const pe_order *orders[2]
    cdef const Holdings *theirs = &possible.holdings[1]
    cdef cnp.ndarray scratch = np.empty(sizeof(pe_runout_sets), np.uint8)
    cdef pe_holding hand
    cdef pe_outcomes outcomes
    orders[0], orders[1] = &high.order, NULL if low is None else &low.order
    hand.own_size, hand.board_size, hand.board_bits = possible.own_size, possible.board_size, possible.board_bits
    hand.own_bits = possible.holdings[0].bits[0]
    hand.unseen = possible.unseen & ~hand.own_bits
    memcpy(hand.own, possible.holdings[0].cards, hand.own_size)
    memcpy(hand.board, possible.board, 8)
    memset(&outcomes, 0, sizeof(outcomes))
    with nogil:
        kernels.omaha_against(orders, &hand, theirs.cards + start * hand.own_size, theirs.weights + start, stop - start,
                              <pe_runout_sets *>cnp.PyArray_DATA(scratch), &outcomes)
    return heads_up_totals(&outcomes), outcomes.deals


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
cdef class RangePair:
    """Two players' possible hands, each with its cards in rising order, ready for blockers.pyx to sweep."""

    cdef SharedSubsets shared
    cdef PossibleHands possible
    cdef tuple evaluators
    cdef const pe_order *orders[2]
    cdef uint8_t unseen[52]

    def __init__(self, Evaluator high not None, Evaluator low, PossibleHands possible not None):
        cdef int side, card, count = 0, status
        self.possible, self.evaluators = possible, (high, low)
        self.orders[0], self.orders[1] = &high.order, NULL if low is None else &low.order
        for card in range(52):
            if possible.unseen & high.order.bit[card]:
                self.unseen[count], count = card, count + 1
        for side in range(2):
            self.shared.lists[side].count = possible.holdings[side].count
            self.shared.lists[side].size = possible.own_size
            self.shared.lists[side].cards = possible.holdings[side].cards
            self.shared.lists[side].weights = possible.holdings[side].weights
        with nogil:
            status = find_shared_subsets(&self.shared)
        if status:
            raise MemoryError

    def __dealloc__(self):
        free_shared_subsets(&self.shared)

    cdef Ranked ranked_in(self, cnp.ndarray store):
        cdef int16_t *ranks = <int16_t *>cnp.PyArray_DATA(store)
        cdef Ranked ranked
        cdef int side
        for side in range(2):
            ranked.high[side] = ranks
            ranked.low[side] = ranks + self.shared.lists[side].count if self.orders[1] else NULL
            ranks += 2 * self.shared.lists[side].count
        return ranked

    def unblocked_pairs(self, bint is_weighted):
        """Weigh or count the pairs of hands that share no card."""
        store = np.ones(2 * (self.shared.lists[0].count + self.shared.lists[1].count), np.int16)
        cdef Ranked ranked = self.ranked_in(store)
        cdef pe_outcomes outcomes
        memset(&outcomes, 0, sizeof(outcomes))
        ranked.low[0] = NULL
        if sweep_pairs(&self.shared, &ranked, is_weighted, &outcomes):
            raise MemoryError
        return outcomes.weight[PE_TIE][PE_NO_LOW]

    def count(self, int64_t start, int64_t stop):
        """Give the totals over some runouts, which are numbered in colex order."""
        store = np.empty(2 * (self.shared.lists[0].count + self.shared.lists[1].count), np.int16)
        cdef Ranked ranked = self.ranked_in(store)
        cdef int16_t by_cards[52][64]
        cdef uint8_t places[5]
        cdef uint8_t board[8]
        cdef pe_outcomes outcomes
        cdef CardSum cards
        cdef int16_t *ranks
        cdef int i, half, side, status = 0, shown = self.possible.board_size, size = self.possible.own_size
        memset(&outcomes, 0, sizeof(outcomes))
        memcpy(board, self.possible.board, 8)
        subset_at(start, 5 - shown, places)
        with nogil:
            for _ in range(stop - start):
                for i in range(5 - shown):
                    board[shown + i] = self.unseen[places[i]]
                next_subset(places, 5 - shown)
                for half in range(2 if self.orders[1] else 1):
                    cards = sum_cards(self.orders[half], board, 5)
                    rank_pairs(self.orders[half], cards, by_cards)
                    for side in range(2):
                        ranks = <int16_t *>(ranked.low[side] if half else ranked.high[side])
                        if size == 4:  # a constant size unrolls
                            rank_hands(&self.possible.holdings[side], 4, by_cards, cards.bits, ranks)
                        else:
                            rank_hands(&self.possible.holdings[side], size, by_cards, cards.bits, ranks)
                status |= sweep_pairs(&self.shared, &ranked, True, &outcomes)
        if status:
            raise MemoryError
        return heads_up_totals(&outcomes)
