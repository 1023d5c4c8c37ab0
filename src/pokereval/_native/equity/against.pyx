"""Rows of one known hand each, against opponents who are the same for every row of a call.

A row's kind says how many own cards and board cards it has, and whether it has dead cards. _equity/against.py chooses
a method for each kind.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.equity.boardless cimport Boardless, count_boardless
from pokereval._native.equity.counter cimport HEADS_UP_BOARDS, RunoutCounter, look_up_match
from pokereval._native.equity.sampler cimport JointRanges
from pokereval._native.equity.totals cimport TOTAL_ROWS, Winners, add_outcomes, first_share
from pokereval._native.kernels cimport (PE_COMBOS, PE_FLUSH_AT, PE_NO_CARD, PE_OVER_FLUSH, PE_PLAYERS, PE_POT, PE_SETS,
                                        pe_block, pe_combo_range, pe_count_bits, pe_holding, pe_levels, pe_order,
                                        pe_outcomes, pe_pair_slot, pe_runout_sets, pe_sample, pe_stream)
from pokereval._native.ranking.evaluator cimport CardSum, Evaluator, add_cards, is_valid, sum_cards

cnp.import_array()

FLUSH_AT, OVER_FLUSH = PE_FLUSH_AT, PE_OVER_FLUSH

cpdef enum Method:
    LEFT_TO_CALLER  # the row gets -1
    COMBO_LEVELS
    MATCH_UPS
    OMAHA_LIST
    OMAHA_RIVER
    COMPLETIONS
    SAMPLED

cdef enum:
    KINDS = 8 * 6 * 2
    STEP_NS = 20000000
    MOST_DRAWS = 2000 * PE_SETS  # for one block; a row whose ranges fit more rarely is left to the caller


cdef inline int kind_of(const pe_holding *hand, uint64_t deck) noexcept nogil:
    return 12 * hand.own_size + 2 * hand.board_size + (hand.own_bits | hand.board_bits | hand.unseen != deck)


def kind_parts(int kind):
    """Give a kind's number of own cards, its number of board cards, and whether it has dead cards."""
    return kind // 12, kind % 12 // 2, bool(kind % 2)


@cython.final
cdef class HandRows:
    """The own cards, boards and dead cards of many rows. A whole hand has `size` cards."""

    cdef Rows own, board, dead
    cdef Evaluator high, low
    cdef int size, board_size
    cdef uint64_t deck

    def __init__(self, Evaluator high not None, Evaluator low, int size, int board_size, Rows own not None,
                 Rows board not None, Rows dead not None):
        cdef int card
        self.high, self.low, self.size, self.board_size = high, low, size, board_size
        self.own, self.board, self.dead = own, board, dead
        for card in range(high.order.lowest_card, 52):
            self.deck |= high.order.bit[card]

    cdef inline bint read(self, Py_ssize_t row, uint8_t *buffer, pe_holding *hand) noexcept nogil:
        """Copy and check one row. False if it is bad."""
        cdef const pe_order *order = &self.high.order
        cdef const uint8_t *cards = self.own.read(row, 1, buffer)
        cdef CardSum seen
        hand.own_size = unpadded(cards, self.own.width)
        if not (hand.own_size == self.size if self.board_size else 0 < hand.own_size <= self.size):
            return False
        memcpy(hand.own, cards, hand.own_size)
        cards = self.board.read(row, 1, buffer)
        hand.board_size = unpadded(cards, self.board.width)
        if hand.board_size > self.board_size or 0 < hand.board_size < 3:
            return False
        memcpy(hand.board, cards, hand.board_size)
        seen = sum_cards(order, hand.own, hand.own_size)
        hand.own_bits, seen = seen.bits, add_cards(order, seen, hand.board, hand.board_size)
        hand.board_bits = seen.bits ^ hand.own_bits
        if self.dead.width:
            cards = self.dead.read(row, 1, buffer)
            seen = add_cards(order, seen, cards, unpadded(cards, self.dead.width))
        hand.unseen = self.deck & ~seen.bits
        return is_valid(seen)

    cdef inline bint can_deal(self, const pe_holding *hand, int opponents) noexcept nogil:
        cdef int needed = (opponents + 1) * self.size + self.board_size
        return pe_count_bits(hand.unseen) + hand.own_size + hand.board_size >= needed

    def kinds(self, Py_ssize_t start, Py_ssize_t stop, cnp.ndarray opponents not None):
        """Give the rows' kinds, up to the first bad row. Each must leave cards for its number of `opponents`."""
        cdef list arrays = []
        cdef const uint8_t *others = <const uint8_t *>kept_data(arrays, opponents, cnp.NPY_UINT8)
        cdef cnp.ndarray found = np.empty(stop - start, np.uint8)
        cdef uint8_t *kinds = <uint8_t *>cnp.PyArray_DATA(found)
        cdef uint8_t buffer[BUFFER]
        cdef Py_ssize_t done = 0
        cdef pe_holding hand
        with nogil:
            while start + done < stop and self.read(start + done, buffer, &hand):
                if not self.can_deal(&hand, others[done]):
                    break
                kinds[done], done = kind_of(&hand, self.deck), done + 1
        return found[:done]


@cython.final
cdef class Levels:
    """A pe_levels, with the arrays that it points to."""

    cdef pe_levels levels
    cdef list arrays

    def __init__(self, Evaluator evaluator not None, plain, flush_row, flushes, with_two, holds, rank_bits):
        self.arrays, self.levels.order = [evaluator], &evaluator.order
        self.levels.plain = <const uint8_t *>kept_data(self.arrays, plain, cnp.NPY_UINT8)
        self.levels.flush_row = <const uint16_t *>kept_data(self.arrays, flush_row, cnp.NPY_UINT16)
        self.levels.flushes = <const uint8_t *>kept_data(self.arrays, flushes, cnp.NPY_UINT8)
        self.levels.with_two = <const uint16_t *>kept_data(self.arrays, with_two, cnp.NPY_UINT16)
        self.levels.holds = <const uint8_t *>kept_data(self.arrays, holds, cnp.NPY_UINT8)
        self.levels.rank_bits = <const uint8_t *>kept_data(self.arrays, rank_bits, cnp.NPY_UINT8)


cdef struct Scratch:
    pe_runout_sets *sets
    pe_block *block


@cython.final
cdef class Scorer:
    """Scores rows against one set of opponents. `known` has each opponent's known cards.

    `use` sets the method of one kind of row, with its estimated cost. It may not run beside `score`.
    """

    cdef uint8_t methods[KINDS]
    cdef double costs[KINDS]
    cdef uint8_t known[PE_PLAYERS][8]
    cdef int known_size[PE_PLAYERS]
    cdef int opponents
    cdef list arrays
    # The one opponent's hands, for the methods that take a list.
    cdef const uint8_t *hands
    cdef const double *weights
    cdef Py_ssize_t hand_count
    cdef pe_combo_range combos
    cdef Levels levels
    cdef RunoutCounter counter
    cdef JointRanges joint
    cdef int64_t blocks
    # Each hand's preflop equity once it has been looked up, and until then -1. Threads can only write the same value.
    cdef double by_combo[PE_COMBOS]

    def __init__(self, list known not None):
        cdef bytes cards
        cdef int combo
        if not 0 < len(known) < PE_PLAYERS or max(map(len, known)) > 7:
            raise ValueError("not opponents")
        self.arrays = []
        for combo in range(PE_COMBOS):
            self.by_combo[combo] = -1
        for cards in known:
            memcpy(self.known[self.opponents], <const char *>cards, len(cards))
            self.known_size[self.opponents], self.opponents = len(cards), self.opponents + 1

    def set_hands(self, cnp.ndarray hands not None, weights):
        """Give the one opponent's hands, each in rising order if it has two cards. None for `weights` is all 1."""
        cdef Py_ssize_t hand
        cdef int low, high, pair
        self.hands, self.hand_count = <const uint8_t *>kept_data(self.arrays, hands, cnp.NPY_UINT8), len(hands)
        if weights is not None:
            self.weights = <const double *>kept_data(self.arrays, weights, cnp.NPY_FLOAT64)
        self.combos.is_weighted = weights is not None
        for hand in range(self.hand_count if hands.shape[1] == 2 else 0):
            low, high = self.hands[2 * hand], self.hands[2 * hand + 1]
            pair = pe_pair_slot(low >> 2, high >> 2)
            self.combos.has[low & 3][high & 3][pair] = 1
            self.combos.weights[low & 3][high & 3][pair] = self.weights[hand] if self.weights else 1

    def use(self, int kind, Method method, double cost_ns, needs=None):
        """`needs` is the Levels, the RunoutCounter, or the JointRanges and the blocks a row, as the method asks."""
        if not 0 <= kind < KINDS:
            raise ValueError("not a kind")
        if method == COMBO_LEVELS:
            self.levels = needs
        elif method == MATCH_UPS:
            self.counter = needs
        elif method == SAMPLED:
            self.joint, self.blocks = needs
        self.methods[kind], self.costs[kind] = method, cost_ns

    cdef double look_up(self, const pe_holding *hand) noexcept nogil:
        cdef int low = min(hand.own[0], hand.own[1]), high = max(hand.own[0], hand.own[1])
        cdef double *equity = self.by_combo + high * (high - 1) // 2 + low
        cdef const uint8_t *cards = self.hands
        cdef double won = 0, met = 0, weight
        cdef uint32_t wins, ties
        cdef Py_ssize_t i
        if equity[0] < 0:
            for i in range(self.hand_count):
                if cards[0] != low and cards[0] != high and cards[1] != low and cards[1] != high:
                    look_up_match(self.counter.match_ups, low, high, cards[0], cards[1], &wins, &ties)
                    weight = self.weights[i] if self.weights else 1
                    won, met = won + weight * (2 * wins + ties), met + weight
                cards += 2
            equity[0] = won / (2.0 * HEADS_UP_BOARDS * met)
        return equity[0]

    cdef uint64_t left_by_opponents(self, const pe_order *order, uint64_t unseen) noexcept nogil:
        """Take the opponents' known cards from the unseen ones. Gives all ones if one of them is not there."""
        cdef uint64_t bits
        cdef int p
        for p in range(self.opponents):
            bits = sum_cards(order, self.known[p], self.known_size[p]).bits
            if bits & ~unseen:
                return ~<uint64_t>0
            unseen ^= bits
        return unseen

    cdef double complete(self, HandRows rows, const pe_order **orders, const pe_holding *hand) noexcept nogil:
        cdef double totals[TOTAL_ROWS * PE_PLAYERS]
        cdef Boardless spot
        spot.orders[0], spot.orders[1], spot.players, spot.size = orders[0], orders[1], self.opponents + 1, rows.size
        spot.known_size[0], spot.unseen = hand.own_size, self.left_by_opponents(orders[0], hand.unseen)
        if not ~spot.unseen:
            return NAN
        memcpy(spot.known[0], hand.own, 8)
        memcpy(spot.known[1], self.known, 8 * self.opponents)
        memcpy(&spot.known_size[1], self.known_size, sizeof(int) * self.opponents)
        memset(totals, 0, sizeof(totals))
        return first_share(totals, spot.players) if count_boardless(&spot, totals) >= 0 else -1

    cdef double sample(self, HandRows rows, const pe_order **orders, const pe_holding *hand, uint64_t random,
                       pe_block *block) noexcept nogil:
        """The number of deals is fixed beforehand, and each is independent, so the mean is unbiased."""
        cdef uint8_t layout[52]
        cdef uint64_t unseen = self.left_by_opponents(orders[0], hand.unseen), gone = 0
        cdef int64_t left = self.blocks
        cdef pe_sample sample
        cdef int i
        if not ~unseen:
            return NAN
        for i in range(orders[0].lowest_card, 52):
            gone |= <uint64_t>(not unseen & orders[0].bit[i]) << i
        memset(layout, PE_NO_CARD, 52)
        memcpy(layout, hand.board, hand.board_size)
        memcpy(layout + rows.board_size, hand.own, hand.own_size)
        for i in range(self.opponents):
            memcpy(layout + rows.board_size + (i + 1) * rows.size, self.known[i], self.known_size[i])
        block.orders[0], block.orders[1], block.boards, block.board_size = orders[0], orders[1], 1, rows.board_size
        block.players, block.own_size, block.sets = self.opponents + 1, rows.size, PE_SETS
        self.joint.lay_out(block, layout, gone)
        memset(&sample, 0, sizeof(sample))
        while left:
            # Rounds share their ranged hands, so they are independent only where there are none.
            block.rounds = 1 if self.joint.group_count else min(left, 256)
            if not (self.joint.fill(&random, gone, MOST_DRAWS, block)
                    and kernels.sample_block(block, &random, &sample)):
                return -1
            left -= block.rounds
        return sample.shares[0] / (<double>PE_POT * PE_SETS * self.blocks)

    cdef inline double score_row(self, HandRows rows, int method, const pe_holding *hand, uint64_t seed, uint64_t row,
                                 Scratch *scratch) noexcept nogil:
        cdef const pe_order *orders[2]
        cdef double totals[2 * TOTAL_ROWS]
        cdef pe_outcomes outcomes
        if method == COMBO_LEVELS:
            return kernels.combo_against(&self.levels.levels, &self.combos, hand)
        if method == MATCH_UPS:
            return self.look_up(hand)
        orders[0], orders[1] = &rows.high.order, NULL if rows.low is None else &rows.low.order
        if method == SAMPLED:
            return self.sample(rows, orders, hand, pe_stream(seed, row), scratch.block)
        if method == COMPLETIONS:
            return self.complete(rows, orders, hand)
        if method == LEFT_TO_CALLER:
            return -1
        memset(&outcomes, 0, sizeof(outcomes))
        memset(totals, 0, sizeof(totals))
        kernels.omaha_against(orders, hand, self.hands if method == OMAHA_LIST else NULL, self.weights, self.hand_count,
                              scratch.sets, &outcomes)
        add_outcomes(totals, 2, &outcomes, 1, Winners(2, 2))
        return first_share(totals, 2)

    def score(self, HandRows rows not None, Py_ssize_t start, Py_ssize_t count, cnp.ndarray chosen, uint64_t seed,
              uint64_t first_row, cnp.ndarray out not None):
        """Score `count` rows into `out`: those from `start` on, or if `chosen` is given, `start` plus each of those.

        A sampled row's stream depends on its number plus `first_row`. Returns how many rows were done, which is fewer
        once a step's time has been spent.
        """
        cdef uint8_t buffer[BUFFER]
        cdef const Py_ssize_t *places = NULL if chosen is None else <Py_ssize_t *>data_of(chosen, cnp.NPY_INTP)
        cdef double *scores = <double *>data_of(out, cnp.NPY_FLOAT64)
        cdef cnp.ndarray sets = np.empty(sizeof(pe_runout_sets) if rows.high.order.exactly_two else 0, np.uint8)
        cdef pe_block block
        cdef Scratch scratch = Scratch(<pe_runout_sets *>cnp.PyArray_DATA(sets), &block)
        cdef pe_holding hand
        cdef Py_ssize_t done = 0, row
        cdef double spent = 0
        cdef int kind
        with nogil:
            while done < count and spent < STEP_NS:
                row, done = start + (places[done] if places else done), done + 1
                if not rows.read(row, buffer, &hand) or not rows.can_deal(&hand, self.opponents):
                    scores[row] = -1  # another thread has changed it since it was checked
                    continue
                kind = kind_of(&hand, rows.deck)
                scores[row] = self.score_row(rows, self.methods[kind], &hand, seed, first_row + row, &scratch)
                spent += self.costs[kind]
        return done
