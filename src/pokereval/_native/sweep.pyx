"""Every two-card hand against one range: on each runout, sweep the hands from worst to best.

The sweep keeps the opponent's weight seen so far, in all and for each card, so that what a hand blocks costs two
subtractions. Weights are integers, or those subtractions would drown a small weight beside a large one.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

import numpy as np

from pokereval._native.assignments cimport Field
from pokereval._native.evaluator cimport Evaluator, Sum, add_cards, sum_cards
from pokereval._native.kernels cimport (PE_PAIRS, PE_ROW, pe_count_bits, pe_long_suit, pe_lowest_bit, pe_order,
                                        pe_pair_slot, pe_slot, pe_suit_ranks)

cnp.import_array()

cdef enum:
    COMBOS = 1326
    # In a hand's word, the three spare bits above each suit's ranks say that it has at least 0, 1 and 2 of that suit.
    AT_LEAST = 13


cdef struct Entry:
    uint64_t word
    uint8_t low, high
    int16_t hand, rank


cdef struct Line:
    # Hands in rising order of rank, and where each run of equal ranks ends.
    Entry entries[COMBOS]
    int64_t below[COMBOS]
    int64_t up_to[COMBOS]
    int ends[COMBOS + 1]
    int count, runs


cdef struct Seen:
    int64_t total
    int64_t by_card[52]


cdef struct Scratch:
    Line plain, flushes
    int pair_order[PE_PAIRS]
    double now[COMBOS][3]


cdef inline void pass_run(Line *line, int start, int stop, uint64_t absent, const int64_t *weights, Seen *seen) noexcept nogil:
    cdef int64_t weight, total = seen.total
    cdef const Entry *entry
    cdef int i
    for i in range(start, stop):
        entry = &line.entries[i]
        line.below[i] = total - seen.by_card[entry.low] - seen.by_card[entry.high]
    for i in range(start, stop):
        entry = &line.entries[i]
        weight = weights[entry.hand] & -<int64_t>(not entry.word & absent)
        total += weight
        seen.by_card[entry.low] += weight
        seen.by_card[entry.high] += weight
    for i in range(start, stop):
        entry = &line.entries[i]
        line.up_to[i] = total - seen.by_card[entry.low] - seen.by_card[entry.high]
    seen.total = total


cdef inline void record(const Line *line, uint64_t absent, const int64_t *weights, const Seen *seen, double unit,
                        double *records) noexcept nogil:
    """A hand's own weight was taken off for both its cards, so it is put back once, as a tie that does not count."""
    cdef const Entry *entry
    cdef double *record
    cdef int i
    for i in range(line.count):
        entry = &line.entries[i]
        if not entry.word & absent:
            record = records + 3 * entry.hand
            record[0] += unit * line.below[i]
            record[1] += unit * (line.up_to[i] + weights[entry.hand] - line.below[i])
            record[2] += unit * (seen.total - seen.by_card[entry.low] - seen.by_card[entry.high] - line.up_to[i])


cdef inline void mark_runs(Line *line) noexcept nogil:
    cdef int i, runs = 0
    for i in range(1, line.count):
        line.ends[runs] = i
        runs += line.entries[i].rank != line.entries[i - 1].rank
    line.ends[runs] = line.count
    line.runs = runs + (line.count > 0)


@cython.final
cdef class Sweep:
    """The field's one player lists every hand of interest, in order of the slot of its two ranks.

    The opponent's weight for each is the sum over i of units[i] * parts[i][hand], with parts below 2**52.
    `lanes` lists the multisets of ranks to come.
    """

    cdef Evaluator evaluator
    cdef Field field
    cdef cnp.ndarray after_five, parts, units, lanes
    cdef Entry entries[COMBOS]
    cdef int16_t by_suit[4][COMBOS]  # the hands in rising order of their ranks in a suit: nearly the order of flushes
    cdef int pair_starts[PE_PAIRS + 1]
    cdef int count

    def __init__(self, Evaluator evaluator not None, Field field not None, after_five, parts, units, lanes):
        cdef const pe_order *order = &evaluator.order
        cdef const uint8_t *cards
        cdef uint64_t word
        cdef int hand, suit
        if field.own_size != 2 or order.exactly_two or field.holdings[0].count > COMBOS:
            raise ValueError("not two-card hands")
        self.evaluator, self.field, self.after_five, self.count = evaluator, field, after_five, field.holdings[0].count
        self.parts, self.units = np.ascontiguousarray(parts, np.int64), np.ascontiguousarray(units, np.float64)
        self.lanes = np.ascontiguousarray(lanes, np.uint8)
        cdef cnp.ndarray masks = np.empty((4, self.count), np.int16)
        for hand in range(self.count):
            cards, word = field.holdings[0].cards + 2 * hand, field.holdings[0].bits[hand]
            for suit in range(4):
                (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.count + hand] = pe_suit_ranks(word, suit)
                word |= ((<uint64_t>2 << pe_count_bits(pe_suit_ranks(word, suit))) - 1) << (16 * suit + AT_LEAST)
            self.entries[hand] = Entry(word, cards[0], cards[1], hand, 0)
            self.pair_starts[pe_pair_slot(cards[0] >> 2, cards[1] >> 2) + 1] += 1
        for hand in range(PE_PAIRS):
            self.pair_starts[hand + 1] += self.pair_starts[hand]
        masks = np.argsort(masks, kind="stable").astype(np.int16)
        for suit in range(4):
            for hand in range(self.count):
                self.by_suit[suit][hand] = (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.count + hand]

    cdef void line_up_plain(self, Scratch *scratch, uint64_t board_key) noexcept nogil:
        """Without a flush a board gives only 91 ranks, and they serve every runout with the same ranks."""
        cdef const int16_t *ranks = (<const int16_t *>cnp.PyArray_DATA(self.after_five)
                                     + PE_ROW * pe_slot(&self.evaluator.order, board_key, 5))
        cdef int *pairs = scratch.pair_order
        cdef Line *line = &scratch.plain
        cdef int i, at, pair, hand, count = 0
        for i in range(1, PE_PAIRS):
            at, pair = i, pairs[i]
            while at and ranks[pairs[at - 1]] > ranks[pair]:
                pairs[at], at = pairs[at - 1], at - 1
            pairs[at] = pair
        for i in range(PE_PAIRS):
            for hand in range(self.pair_starts[pairs[i]], self.pair_starts[pairs[i] + 1]):
                line.entries[count] = self.entries[hand]
                line.entries[count].rank = ranks[pairs[i]]
                count += 1
        line.count = count
        mark_runs(line)

    cdef uint64_t line_up_flushes(self, Line *line, Sum board) noexcept nogil:
        """Returns the bit that the words of the hands with a flush have."""
        cdef unsigned long_suit = pe_long_suit(board.key, 3)
        cdef int i, at, count = 0
        cdef Entry entry
        line.count = line.runs = 0
        if not long_suit:
            return 0
        cdef int suit = pe_lowest_bit(long_suit) // 4
        cdef uint64_t has_flush = <uint64_t>1 << (16 * suit + AT_LEAST + 5 - (board.key >> (48 + 4 * suit) & 15))
        for i in range(self.count):
            line.entries[count] = self.entries[self.by_suit[suit][i]]
            count += line.entries[count].word & (has_flush | board.bits) == has_flush
        for i in range(count):
            entry, at = line.entries[i], i
            entry.rank = self.evaluator.order.flush[pe_suit_ranks(entry.word | board.bits, suit)]
            while at and line.entries[at - 1].rank > entry.rank:
                line.entries[at], at = line.entries[at - 1], at - 1
            line.entries[at] = entry
        line.count = count
        mark_runs(line)
        return has_flush

    cdef void sweep_board(self, Scratch *scratch, Sum board, double *records) noexcept nogil:
        cdef Line *plain = &scratch.plain
        cdef Line *flushes = &scratch.flushes
        cdef uint64_t absent = board.bits | self.line_up_flushes(flushes, board)
        cdef const int64_t *weights
        cdef int part, run, flush_run, start, flush_start
        cdef double unit
        cdef Seen seen
        for part in range(self.units.shape[0]):
            weights = <const int64_t *>cnp.PyArray_DATA(self.parts) + part * self.count
            unit = (<const double *>cnp.PyArray_DATA(self.units))[part]
            memset(&seen, 0, sizeof(seen))
            run = flush_run = start = flush_start = 0
            while run < plain.runs or flush_run < flushes.runs:
                if flush_run == flushes.runs or (
                        run < plain.runs and plain.entries[start].rank < flushes.entries[flush_start].rank):
                    pass_run(plain, start, plain.ends[run], absent, weights, &seen)
                    start, run = plain.ends[run], run + 1
                else:
                    pass_run(flushes, flush_start, flushes.ends[flush_run], 0, weights, &seen)
                    flush_start, flush_run = flushes.ends[flush_run], flush_run + 1
            record(plain, absent, weights, &seen, unit, records)
            record(flushes, 0, weights, &seen, unit, records)

    cdef void bin_board(self, Scratch *scratch, Sum board, int bins, double *histograms) noexcept nogil:
        cdef double met
        cdef int hand
        memset(scratch.now, 0, self.count * sizeof(scratch.now[0]))
        self.sweep_board(scratch, board, scratch.now[0])
        for hand in range(self.count):
            met = scratch.now[hand][0] + scratch.now[hand][1] + scratch.now[hand][2]
            if met:
                # The nudge keeps an equity that is exactly on an edge from rounding into the bin below.
                histograms[hand * bins + min(<int>((scratch.now[hand][0] + scratch.now[hand][1] / 2) * bins / met + 1e-10),
                                             bins - 1)] += met

    cdef void deal_suits(self, Scratch *scratch, Sum board, const uint8_t *ranks, int left, int least, int bins,
                         double *out) noexcept nogil:
        """Every runout of these ranks, its cards rising from `least`."""
        cdef const pe_order *order = &self.evaluator.order
        cdef uint8_t card
        if left:
            for card in range(max(4 * ranks[0], least), 4 * ranks[0] + 4):
                if self.field.unseen & order.bit[card]:
                    self.deal_suits(scratch, add_cards(order, board, &card, 1), ranks + 1, left - 1, card + 1, bins, out)
            return
        if not scratch.plain.count:
            self.line_up_plain(scratch, board.key)
        if bins:
            self.bin_board(scratch, board, bins, out)
        else:
            self.sweep_board(scratch, board, out)

    def run(self, int bins, Py_ssize_t start, Py_ssize_t stop):
        """Over some lanes, each hand's weighted (wins, ties, losses); or, given `bins`, its histogram of equity."""
        cdef cnp.ndarray result = np.zeros((self.count, bins or 3)), store = np.empty(sizeof(Scratch), np.uint8)
        cdef Scratch *scratch = <Scratch *>cnp.PyArray_DATA(store)
        cdef Sum board = sum_cards(&self.evaluator.order, self.field.board, self.field.board_size)
        cdef int pair, draws = 5 - self.field.board_size
        cdef Py_ssize_t lane
        with nogil:
            for pair in range(PE_PAIRS):
                scratch.pair_order[pair] = pair
            for lane in range(start, stop):
                scratch.plain.count = 0
                self.deal_suits(scratch, board, <const uint8_t *>cnp.PyArray_DATA(self.lanes) + lane * draws, draws, 0,
                                bins, <double *>cnp.PyArray_DATA(result))
        return result
