"""Every two-card hand against one range: lines the hands up on each runout, for kernels/equity/sweep_kernel.h."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

import numpy as np

from pokereval._native.equity.scorer cimport BY_COMBO, Scorer, Spot, open_cards
from pokereval._native.equity.totals cimport add_by_combo, add_heads_up, combo_of
from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards
from pokereval._native.kernels cimport (PE_BATCH, PE_COMBOS, PE_PAIRS, PE_ROW, PE_WEIGHT_BITS, pe_batch, pe_count_bits,
                                        pe_entry, pe_line, pe_long_suit, pe_lowest_bit, pe_pair_slot, pe_slot,
                                        pe_suit_ranks)

cnp.import_array()

WEIGHT_BITS = PE_WEIGHT_BITS

cdef enum:
    # In a hand's word, the three spare bits above each suit's ranks say that it has at least 0, 1 and 2 of that suit.
    AT_LEAST = 13


cdef struct Scratch:
    pe_batch batch
    int pair_order[PE_PAIRS]
    double outcomes[PE_COMBOS][3]  # by hand: the weight that it beats, ties and loses to
    pe_entry lines[17 * PE_COMBOS]  # the plain line, then the flushes of each runout of a batch


@cython.final
cdef class Sweep(Scorer):
    """A part is one of the `lanes`. `hands` lists those of both players by their two ranks, with the first's weights.

    The opponent's weight for each is the sum over i of units[i] * pieces[i][hand], with pieces below 2**WEIGHT_BITS.
    Given `bins`, the totals are each combo's weighted histogram of river equity.
    """

    cdef cnp.ndarray after_five, pieces, units, lanes
    cdef int bins
    cdef pe_entry entries[PE_COMBOS]
    # [suit][the least cards of it]: hands in rising order of their ranks in the suit, nearly the order of flushes.
    cdef int16_t by_suit[4][3][PE_COMBOS]
    cdef int suited_count[4][3]
    cdef int pair_starts[PE_PAIRS + 1]
    cdef int hand_count

    def __init__(self, spot, wanted, hands, after_five, pieces, units, lanes, int bins):
        cdef const uint8_t *cards
        cdef uint64_t word
        cdef int i, hand, suit, least
        Scorer.__init__(self, spot, wanted)
        self.list_hands(0, hands)
        self.after_five, self.hand_count, self.bins = after_five, self.holdings[0].count, bins
        self.parts, self.scratch_size = len(lanes), sizeof(Scratch)
        if self.spot.size != 2 or self.orders[0].exactly_two or self.hand_count > PE_COMBOS:
            raise ValueError("not two-card hands")
        self.pieces, self.units = np.ascontiguousarray(pieces, np.int64), np.ascontiguousarray(units, np.float64)
        self.lanes = np.ascontiguousarray(lanes, np.uint8)
        if bins:
            self.shape = (PE_COMBOS, bins)
        cdef cnp.ndarray masks = np.empty((4, self.hand_count), np.int16)
        for hand in range(self.hand_count):
            cards, word = self.holdings[0].cards + 2 * hand, self.holdings[0].bits[hand]
            for suit in range(4):
                (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.hand_count + hand] = pe_suit_ranks(word, suit)
                word |= ((<uint64_t>2 << pe_count_bits(pe_suit_ranks(word, suit))) - 1) << (16 * suit + AT_LEAST)
            self.entries[hand].word, self.entries[hand].hand = word, hand
            self.entries[hand].low, self.entries[hand].high = cards[0], cards[1]
            self.pair_starts[pe_pair_slot(cards[0] >> 2, cards[1] >> 2) + 1] += 1
        for hand in range(PE_PAIRS):
            self.pair_starts[hand + 1] += self.pair_starts[hand]
        masks = np.argsort(masks, kind="stable").astype(np.int16)
        for suit in range(4):
            for i in range(self.hand_count):
                hand = (<int16_t *>cnp.PyArray_DATA(masks))[suit * self.hand_count + i]
                for least in range(3):
                    self.by_suit[suit][least][self.suited_count[suit][least]] = hand
                    self.suited_count[suit][least] += self.entries[hand].word >> (16 * suit + AT_LEAST + least) & 1

    cdef void line_up_plain(self, Scratch *scratch, uint64_t board_key) noexcept nogil:
        """Without a flush a board gives only 91 ranks, and they serve every runout with the same ranks."""
        cdef const int16_t *ranks = (<const int16_t *>cnp.PyArray_DATA(self.after_five)
                                     + PE_ROW * pe_slot(self.orders[0], board_key, 5))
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
                    entry.rank = self.orders[0].flush[pe_suit_ranks(entry.word | board.bits, suit)]
                    while at and line[at - 1].rank > entry.rank:
                        line[at], at = line[at - 1], at - 1
                    line[at], count = entry, count + 1
        batch.absent[batch.runouts], batch.flushes[batch.runouts] = absent, pe_line(line, line + count)
        batch.runouts += 1

    cdef void sweep_batch(self, Scratch *scratch) noexcept nogil:
        cdef int piece
        for piece in range(self.units.shape[0] if scratch.batch.runouts else 0):
            kernels.sweep(&scratch.batch, <const int64_t *>cnp.PyArray_DATA(self.pieces) + piece * self.hand_count,
                          (<const double *>cnp.PyArray_DATA(self.units))[piece], scratch.outcomes[0])
        scratch.batch.runouts = 0

    cdef void hand_over(self, Scratch *scratch, double *totals) noexcept nogil:
        """Move the outcomes so far into the totals."""
        cdef const uint8_t *cards
        cdef double won, tied, met, weight
        cdef int hand
        for hand in range(self.hand_count):
            cards, weight = self.holdings[0].cards + 2 * hand, self.holdings[0].weights[hand]
            won, tied = weight * scratch.outcomes[hand][0], weight * scratch.outcomes[hand][1]
            met = won + tied + weight * scratch.outcomes[hand][2]
            if self.bins and met:
                # The nudge keeps an equity that is exactly on an edge from rounding into the bin below.
                totals[combo_of(cards[0], cards[1]) * self.bins
                       + min(<int>((won + tied / 2) * self.bins / met + 1e-10), self.bins - 1)] += met
            elif met and self.wanted == BY_COMBO:
                add_by_combo(totals, cards, won + tied / 2, met)
            elif met:
                add_heads_up(totals, won, tied, met)
        memset(scratch.outcomes, 0, self.hand_count * sizeof(scratch.outcomes[0]))

    cdef void deal_suits(self, Scratch *scratch, uint64_t unseen, CardSum board, const uint8_t *ranks, int left,
                         int least, double *totals) noexcept nogil:
        """Every runout of these ranks, its cards rising from `least`."""
        cdef uint8_t card
        if left:
            for card in range(max(4 * ranks[0], least), 4 * ranks[0] + 4):
                if unseen & self.orders[0].bit[card]:
                    self.deal_suits(scratch, unseen, add_cards(self.orders[0], board, &card, 1), ranks + 1, left - 1,
                                    card + 1, totals)
            return
        if scratch.batch.plain.first == NULL:
            self.line_up_plain(scratch, board.key)
        self.add_runout(&scratch.batch, board)
        if self.bins or scratch.batch.runouts == PE_BATCH:
            self.sweep_batch(scratch)
        if self.bins:
            self.hand_over(scratch, totals)

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *memory, double *totals) noexcept nogil:
        cdef Scratch *scratch = <Scratch *>memory
        cdef CardSum board = sum_cards(self.orders[0], spot.board, spot.board_size)
        cdef int pair, to_come = 5 - spot.board_size
        cdef int64_t lane
        for pair in range(PE_PAIRS):
            scratch.pair_order[pair] = pair
        memset(scratch.outcomes, 0, self.hand_count * sizeof(scratch.outcomes[0]))
        scratch.batch.runouts, scratch.batch.first_flush = 0, self.orders[0].first_flush
        for lane in range(start, stop):
            scratch.batch.plain.first = NULL
            self.deal_suits(scratch, open_cards(spot, 0), board,
                            <const uint8_t *>cnp.PyArray_DATA(self.lanes) + lane * to_come, to_come, 0, totals)
            self.sweep_batch(scratch)
        self.hand_over(scratch, totals)
        return 0
