"""Two-card hands against one range after the flop, by the levels of kernels/equity/combo_against_kernel.h."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.scorer cimport BY_COMBO, OUTCOMES, Scorer, Spot, bit_of, first_holding
from pokereval._native.equity.totals cimport DEALS, SHARES, add_by_combo, add_heads_up, combo_of
from pokereval._native.kernels cimport (PE_COMBOS, PE_FLUSH_AT, PE_OVER_FLUSH, PE_PAIRS, PE_POT, PE_ROW,
                                        pe_combo_range, pe_combo_scores, pe_count_bits, pe_holding, pe_pair_slot,
                                        pe_weighed)
from pokereval._native.ranking.evaluator cimport Evaluator

cnp.import_array()

FLUSH_AT, OVER_FLUSH = PE_FLUSH_AT, PE_OVER_FLUSH

cdef int16_t PLACE_OF[PE_COMBOS]  # in a pe_combo_range or a pe_combo_scores
cdef int low, high
for high in range(52):
    for low in range(high):
        PLACE_OF[combo_of(low, high)] = PE_ROW * (4 * (low & 3) + (high & 3)) + pe_pair_slot(low >> 2, high >> 2)


@cython.final
cdef class Levels:
    """A pe_levels, with the arrays that it points to."""

    def __init__(self, Evaluator evaluator not None, plain, flush_row, flushes, with_two, holds, rank_bits):
        self.arrays, self.levels.order = [evaluator], &evaluator.order
        self.levels.plain = <const uint8_t *>kept_data(self.arrays, plain, cnp.NPY_UINT8)
        self.levels.flush_row = <const uint16_t *>kept_data(self.arrays, flush_row, cnp.NPY_UINT16)
        self.levels.flushes = <const uint8_t *>kept_data(self.arrays, flushes, cnp.NPY_UINT8)
        self.levels.with_two = <const uint16_t *>kept_data(self.arrays, with_two, cnp.NPY_UINT16)
        self.levels.holds = <const uint8_t *>kept_data(self.arrays, holds, cnp.NPY_UINT8)
        self.levels.rank_bits = <const uint8_t *>kept_data(self.arrays, rank_bits, cnp.NPY_UINT8)


cdef struct Alike:
    # Hands of the same two ranks.
    int count
    uint8_t cards[16][2]
    double weights[16]


ctypedef fused real:
    float
    double


@cython.final
cdef class AgainstRange(Scorer):
    """A part is one pair of ranks that the first player may have."""

    cdef Levels levels
    cdef const double *ours  # by combo; NULL for a known hand
    cdef uint8_t ranks[PE_PAIRS][2]  # by part
    cdef pe_combo_range theirs

    def __init__(self, spot, wanted, Levels levels not None):
        cdef const double *weights
        cdef Alike hands
        cdef int combo, low, high
        Scorer.__init__(self, spot, wanted)
        if self.spot.size != 2 or self.spot.board_size < 3:
            raise ValueError("not two-card hands after the flop")
        self.levels = levels
        weights = <const double *>kept_data(self.arrays, spot.players[1].combo_weights, cnp.NPY_FLOAT64)
        for combo in range(PE_COMBOS):
            (<uint8_t *>self.theirs.has)[PLACE_OF[combo]] = weights[combo] > 0
            self.theirs.is_weighted |= (weights[combo] > 0) & (weights[combo] < 1)
        for combo in range(PE_COMBOS if self.theirs.is_weighted else 0):
            (<double *>self.theirs.weights)[PLACE_OF[combo]] = weights[combo]
        if self.spot.known_size[0] < 2:
            self.ours = <const double *>kept_data(self.arrays, spot.players[0].combo_weights, cnp.NPY_FLOAT64)
            self.parts = 0
            for high in range(13):
                for low in range(high + 1):
                    self.ranks[self.parts][0], self.ranks[self.parts][1] = low, high
                    self.parts += self.find_hands(&self.spot, self.parts, ~<uint64_t>0, &hands) > 0

    cdef int find_hands(self, const Spot *spot, int part, uint64_t cards, Alike *hands) noexcept nogil:
        """List the first player's hands of a part that are among some cards, and return how many."""
        cdef int low, high
        if self.ours == NULL:
            hands.cards[0][0] = min(spot.known[0][0], spot.known[0][1])
            hands.cards[0][1] = max(spot.known[0][0], spot.known[0][1])
            hands.count = hands.weights[0] = 1
            return 1
        hands.count = 0
        for high in range(4 * self.ranks[part][1], 4 * self.ranks[part][1] + 4):
            for low in range(4 * self.ranks[part][0], min(4 * self.ranks[part][0] + 4, high)):
                hands.cards[hands.count][0], hands.cards[hands.count][1] = low, high
                hands.weights[hands.count] = self.ours[combo_of(low, high)]
                hands.count += (hands.weights[hands.count] > 0) & (not (bit_of(low) | bit_of(high)) & ~cards)
        return hands.count

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef pe_weighed scores[16]
        cdef pe_holding table
        cdef Alike hands
        cdef int part, i
        cdef double tied, halves, met
        first_holding(spot, &table)
        table.unseen |= table.own_bits
        cdef int left = pe_count_bits(table.unseen) - 4
        cdef double runouts = 1 if spot.board_size == 5 else left if spot.board_size == 4 else left * (left - 1) // 2
        for part in range(start, stop):
            if not self.find_hands(spot, part, spot.unseen | spot.known_bits[0], &hands):
                continue
            kernels.combos_against(&self.levels.levels, &self.theirs, &table, hands.cards[0], hands.count,
                                   self.wanted == OUTCOMES, scores, NULL)
            for i in range(hands.count):
                halves, met = hands.weights[i] * scores[i].scored, hands.weights[i] * scores[i].met * runouts
                if self.wanted == BY_COMBO:
                    add_by_combo(totals, hands.cards[i], halves / 2, met)
                elif self.wanted != OUTCOMES:
                    totals[2 * SHARES] += PE_POT // 2 * halves
                    totals[2 * SHARES + 1] += PE_POT // 2 * (2 * met - halves)
                else:
                    tied = hands.weights[i] * scores[i].tied
                    add_heads_up(totals, max(halves - tied, 0) / 2, tied, met)
                    totals[2 * DEALS] += scores[i].combos * runouts
        return 0

    cdef void write_margins(self, real *out) noexcept nogil:
        cdef pe_combo_scores scores[16]
        cdef real scale[PE_COMBOS]
        cdef pe_holding table
        cdef Alike hands
        cdef real *row
        cdef int part, i, combo, card
        first_holding(&self.spot, &table)
        for combo in range(PE_COMBOS):
            scale[combo] = ((<uint8_t *>self.theirs.has)[PLACE_OF[combo]]
                            / <double>choose(pe_count_bits(table.unseen) - 4, 5 - table.board_size))
        for part in range(self.parts):
            self.find_hands(&self.spot, part, table.unseen, &hands)
            kernels.combos_against(&self.levels.levels, NULL, &table, hands.cards[0], hands.count, False, NULL, scores)
            for i in range(hands.count):
                row = out + PE_COMBOS * combo_of(hands.cards[i][0], hands.cards[i][1])
                for combo in range(PE_COMBOS):
                    row[combo] = (<int16_t *>scores[i].at)[PLACE_OF[combo]] * scale[combo]
                for card in range(2 * 52):
                    if card // 2 != hands.cards[i][card % 2]:
                        row[combo_of(card // 2, hands.cards[i][card % 2])] = 0

    def fill_margins(self, cnp.ndarray out not None):
        """For two unknown hands, fill in P(win) - P(lose) as [ours][theirs], over zeros of float32 or float64."""
        cdef bint is_single = cnp.PyArray_TYPE(out) == cnp.NPY_FLOAT32
        cdef void *data = data_of(out, cnp.NPY_FLOAT32 if is_single else cnp.NPY_FLOAT64)
        if cnp.PyArray_SIZE(out) != PE_COMBOS * PE_COMBOS:
            raise ValueError("not a matrix of combos")
        with nogil:
            if is_single:
                self.write_margins(<float *>data)
            else:
                self.write_margins(<double *>data)
