"""Every two-card hand against one range: lines the hands up on each runout, for kernels/equity/sweep_kernel.h."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

import numpy as np

from pokereval._native.equity.assignments cimport PossibleHands
from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport Evaluator, CardSum, add_cards, sum_cards
from pokereval._native.kernels cimport (PE_BATCH, PE_COMBOS, PE_PAIRS, PE_ROW, PE_WEIGHT_BITS, pe_batch, pe_count_bits,
                                        pe_entry, pe_line, pe_long_suit, pe_lowest_bit, pe_order, pe_pair_slot, pe_slot,
                                        pe_suit_ranks)

cnp.import_array()

WEIGHT_BITS = PE_WEIGHT_BITS

cdef enum:
    # In a hand's word, the three spare bits above each suit's ranks say that it has at least 0, 1 and 2 of that suit.
    AT_LEAST = 13


cdef struct Scratch:
    pe_batch batch
    int pair_order[PE_PAIRS]
    double now[PE_COMBOS][3]
    pe_entry lines[17 * PE_COMBOS]  # the plain line, then the flushes of each runout of a batch


@cython.final
cdef class Sweep:
    """The one player of `possible` lists every hand of interest, in order of the slot of its two ranks.

    The opponent's weight for each is the sum over i of units[i] * parts[i][hand], with parts below 2**WEIGHT_BITS.
    `lanes` lists the multisets of ranks to come.
    """

    cdef Evaluator evaluator
    cdef PossibleHands possible
    cdef cnp.ndarray after_five, parts, units, lanes
    cdef pe_entry entries[PE_COMBOS]
    # [suit][the least cards of it]: hands in rising order of their ranks in the suit, nearly the order of flushes.
    cdef int16_t by_suit[4][3][PE_COMBOS]
    cdef int suited_count[4][3]
    cdef int pair_starts[PE_PAIRS + 1]
    cdef int count

    def __init__(self, Evaluator evaluator not None, PossibleHands possible not None, after_five, parts, units, lanes):
        cdef const pe_order *order = &evaluator.order
        cdef const uint8_t *cards
        cdef uint64_t word
        cdef int i, hand, suit, least
        if possible.own_size != 2 or order.exactly_two or possible.holdings[0].count > PE_COMBOS:
            raise ValueError("not two-card hands")
        self.evaluator = evaluator
        self.possible = possible
        self.after_five = after_five
        self.count = possible.holdings[0].count
        self.parts, self.units = np.ascontiguousarray(parts, np.int64), np.ascontiguousarray(units, np.float64)
        self.lanes = np.ascontiguousarray(lanes, np.uint8)
        cdef cnp.ndarray masks = np.empty((4, self.count), np.int16)
        for hand in range(self.count):
            cards, word = possible.holdings[0].cards + 2 * hand, possible.holdings[0].bits[hand]
            for suit in range(4):
                (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.count + hand] = pe_suit_ranks(word, suit)
                word |= ((<uint64_t>2 << pe_count_bits(pe_suit_ranks(word, suit))) - 1) << (16 * suit + AT_LEAST)
            self.entries[hand].word, self.entries[hand].hand = word, hand
            self.entries[hand].low, self.entries[hand].high = cards[0], cards[1]
            self.pair_starts[pe_pair_slot(cards[0] >> 2, cards[1] >> 2) + 1] += 1
        for hand in range(PE_PAIRS):
            self.pair_starts[hand + 1] += self.pair_starts[hand]
        masks = np.argsort(masks, kind="stable").astype(np.int16)
        for suit in range(4):
            for i in range(self.count):
                hand = (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.count + i]
                for least in range(3):
                    self.by_suit[suit][least][self.suited_count[suit][least]] = hand
                    self.suited_count[suit][least] += self.entries[hand].word >> (16 * suit + AT_LEAST + least) & 1

    cdef void line_up_plain(self, Scratch *scratch, uint64_t board_key) noexcept nogil:
        """Without a flush a board gives only 91 ranks, and they serve every runout with the same ranks."""
        cdef const int16_t *ranks = (<const int16_t *>cnp.PyArray_DATA(self.after_five)
                                     + PE_ROW * pe_slot(&self.evaluator.order, board_key, 5))
        cdef int *pairs = scratch.pair_order
        cdef pe_entry *end = scratch.lines
        cdef int i, at, pair, hand
        for i in range(1, PE_PAIRS):
            at, pair = i, pairs[i]
            while at and ranks[pairs[at - 1]] > ranks[pair]:
                pairs[at], at = pairs[at - 1], at - 1
            pairs[at] = pair
        for i in range(PE_PAIRS):
            for hand in range(self.pair_starts[pairs[i]], self.pair_starts[pairs[i] + 1]):
                end[0] = self.entries[hand]
                end.rank = ranks[pairs[i]]
                end += 1
        scratch.batch.plain = pe_line(&scratch.lines[0], end)

    cdef void add_runout(self, pe_batch *batch, CardSum board) noexcept nogil:
        cdef unsigned long_suit = pe_long_suit(board.key, 3)
        cdef pe_entry *line = batch.flushes[batch.runouts - 1].end if batch.runouts else batch.plain.end
        cdef pe_entry entry
        cdef uint64_t absent = board.bits
        cdef int i, at, suit, least, count = 0
        if long_suit:
            suit = pe_lowest_bit(long_suit) // 4
            least = 5 - (board.key >> (48 + 4 * suit) & 15)
            absent |= <uint64_t>1 << (16 * suit + AT_LEAST + least)
            for i in range(self.suited_count[suit][least]):
                entry, at = self.entries[self.by_suit[suit][least][i]], count
                if not entry.word & board.bits:
                    entry.rank = self.evaluator.order.flush[pe_suit_ranks(entry.word | board.bits, suit)]
                    while at and line[at - 1].rank > entry.rank:
                        line[at], at = line[at - 1], at - 1
                    line[at], count = entry, count + 1
        batch.absent[batch.runouts], batch.flushes[batch.runouts] = absent, pe_line(line, line + count)
        batch.runouts += 1

    cdef void sweep_batch(self, pe_batch *batch, double *outcomes) noexcept nogil:
        cdef int part
        for part in range(self.units.shape[0] if batch.runouts else 0):
            kernels.sweep(batch, <const int64_t *>cnp.PyArray_DATA(self.parts) + part * self.count,
                          (<const double *>cnp.PyArray_DATA(self.units))[part], outcomes)
        batch.runouts = 0

    cdef void bin_runout(self, Scratch *scratch, int bins, double *histograms) noexcept nogil:
        cdef double met
        cdef int hand
        memset(scratch.now, 0, self.count * sizeof(scratch.now[0]))
        self.sweep_batch(&scratch.batch, scratch.now[0])
        for hand in range(self.count):
            met = scratch.now[hand][0] + scratch.now[hand][1] + scratch.now[hand][2]
            if met:
                # The nudge keeps an equity that is exactly on an edge from rounding into the bin below.
                histograms[hand * bins + min(<int>((scratch.now[hand][0] + scratch.now[hand][1] / 2) * bins / met
                                                   + 1e-10), bins - 1)] += met

    cdef void deal_suits(self, Scratch *scratch, CardSum board, const uint8_t *ranks, int left, int least, int bins,
                         double *out) noexcept nogil:
        """Every runout of these ranks, its cards rising from `least`."""
        cdef const pe_order *order = &self.evaluator.order
        cdef uint8_t card
        if left:
            for card in range(max(4 * ranks[0], least), 4 * ranks[0] + 4):
                if self.possible.unseen & order.bit[card]:
                    self.deal_suits(scratch, add_cards(order, board, &card, 1), ranks + 1, left - 1, card + 1, bins,
                                    out)
            return
        if scratch.batch.plain.first == NULL:
            self.line_up_plain(scratch, board.key)
        self.add_runout(&scratch.batch, board)
        if bins:
            self.bin_runout(scratch, bins, out)
        elif scratch.batch.runouts == PE_BATCH:
            self.sweep_batch(&scratch.batch, out)

    def run(self, int bins, Py_ssize_t start, Py_ssize_t stop):
        """Over some lanes, each hand's weighted (wins, ties, losses); or, given `bins`, its histogram of equity."""
        cdef cnp.ndarray result = np.zeros((self.count, bins or 3)), store = np.empty(sizeof(Scratch), np.uint8)
        cdef Scratch *scratch = <Scratch *>cnp.PyArray_DATA(store)
        cdef CardSum board = sum_cards(&self.evaluator.order, self.possible.board, self.possible.board_size)
        cdef int pair, to_come = 5 - self.possible.board_size
        cdef Py_ssize_t lane
        with nogil:
            for pair in range(PE_PAIRS):
                scratch.pair_order[pair] = pair
            scratch.batch.runouts, scratch.batch.first_flush = 0, self.evaluator.order.first_flush
            for lane in range(start, stop):
                scratch.batch.plain.first = NULL
                self.deal_suits(scratch, board, <const uint8_t *>cnp.PyArray_DATA(self.lanes) + lane * to_come, to_come,
                                0, bins, <double *>cnp.PyArray_DATA(result))
                self.sweep_batch(&scratch.batch, <double *>cnp.PyArray_DATA(result))
        return result
