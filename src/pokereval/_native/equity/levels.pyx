"""Two-card hands against one range after the flop, by the levels of kernels/equity/combo_against_kernel.h."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.method cimport Job, Method, first_holding, sort_players
from pokereval._native.equity.players cimport bit_of, bits_of, combo_of, place_by_suits
from pokereval._native.equity.spot cimport BY_COMBO, DETAILS, POTENTIAL, Spot, is_known
from pokereval._native.equity.totals cimport DEALS, SHARES, add_by_combo, add_heads_up
from pokereval._native.kernels cimport (PE_BY_STANDING, PE_COMBOS, PE_FLUSH_AT, PE_LOSE, PE_OVER_FLUSH, PE_PAIRS,
                                        PE_POT, PE_SCORES, PE_TIE, PE_WIN, PE_WITH_TIES, pe_combo_range,
                                        pe_combo_scores, pe_count_bits, pe_holding, pe_pair_slot, pe_weighed)
from pokereval._native.ranking.evaluator cimport Evaluator

cnp.import_array()

FLUSH_AT, OVER_FLUSH = PE_FLUSH_AT, PE_OVER_FLUSH

cdef int16_t PLACE_OF[PE_COMBOS]  # in a pe_combo_range or a pe_combo_scores
cdef uint8_t RANKS_OF[PE_PAIRS][2]
cdef pe_combo_range ANY_HAND
cdef int low, high
for high in range(52):
    for low in range(high):
        PLACE_OF[combo_of(low, high)] = place_by_suits(low, high)
        (<uint8_t *>ANY_HAND.has)[place_by_suits(low, high)] = 1
        RANKS_OF[pe_pair_slot(low >> 2, high >> 2)] = [low >> 2, high >> 2]


def combo_places():
    """Each combo's place in a pe_combo_range."""
    return PLACE_OF


ctypedef fused real:
    float
    double


cdef struct Alike:
    # Hands of the same two ranks.
    int count
    uint8_t cards[16][2]
    double weights[16]


cdef inline int find_hands(const double *weights, uint64_t known, uint64_t among, int pair,
                           Alike *hands) noexcept nogil:
    """List the hands of a pair of ranks that have a weight, hold the known cards and are among some cards."""
    cdef uint64_t bits
    cdef int low, high
    hands.count = 0
    for high in range(4 * RANKS_OF[pair][1], 4 * RANKS_OF[pair][1] + 4):
        for low in range(4 * RANKS_OF[pair][0], min(4 * RANKS_OF[pair][0] + 4, high)):
            hands.cards[hands.count][0], hands.cards[hands.count][1], bits = low, high, bit_of(low) | bit_of(high)
            hands.weights[hands.count] = weights[combo_of(low, high)] if weights else 1
            hands.count += (hands.weights[hands.count] > 0) & (not bits & ~among | known & ~bits)
    return hands.count


cdef void write_margins(const pe_levels *levels, const pe_holding *table, real *out) noexcept nogil:
    cdef double runouts = choose(pe_count_bits(table.unseen) - 4, table.to_come)
    cdef pe_combo_scores scores[16]
    cdef real scale[PE_COMBOS]
    cdef Alike hands
    cdef real *row
    cdef int pair, i, combo, card
    for card in range(52):
        for i in range(card):
            scale[combo_of(i, card)] = (not (bit_of(i) | bit_of(card)) & ~table.unseen) / runouts
    for pair in range(PE_PAIRS):
        if find_hands(NULL, 0, table.unseen, pair, &hands):
            kernels.combos_against(levels, NULL, table, hands.cards[0], hands.count, PE_SCORES, NULL, scores)
        for i in range(hands.count):
            row = out + PE_COMBOS * combo_of(hands.cards[i][0], hands.cards[i][1])
            for combo in range(PE_COMBOS):
                row[combo] = (<int16_t *>scores[i].at)[PLACE_OF[combo]] * scale[combo]
            for card in range(2 * 52):
                if card // 2 != hands.cards[i][card % 2]:
                    row[combo_of(card // 2, hands.cards[i][card % 2])] = 0


@cython.final
cdef class Levels:
    """A pe_levels, with the arrays that it points to."""

    def __init__(self, Evaluator evaluator not None, plain, flush_row, flushes, with_two, holds, rank_bits):
        self.arrays, self.levels.order = [evaluator], &evaluator.order
        for size, by_board in plain.items():
            self.levels.plain[size] = <const uint8_t *>kept_data(self.arrays, by_board, cnp.NPY_UINT8)
        self.levels.flush_row = <const uint16_t *>kept_data(self.arrays, flush_row, cnp.NPY_UINT16)
        self.levels.flushes = <const uint8_t *>kept_data(self.arrays, flushes, cnp.NPY_UINT8)
        self.levels.with_two = <const uint16_t *>kept_data(self.arrays, with_two, cnp.NPY_UINT16)
        self.levels.holds = <const uint8_t *>kept_data(self.arrays, holds, cnp.NPY_UINT8)
        self.levels.rank_bits = <const uint8_t *>kept_data(self.arrays, rank_bits, cnp.NPY_UINT8)

    def fill_margins(self, bytes board not None, bytes unseen not None, cnp.ndarray out not None):
        """For two unknown hands, fill in P(win) - P(lose) as [ours][theirs], over zeros of float32 or float64."""
        cdef bint is_single = cnp.PyArray_TYPE(out) == cnp.NPY_FLOAT32
        cdef void *data = data_of(out, cnp.NPY_FLOAT32 if is_single else cnp.NPY_FLOAT64)
        cdef pe_holding table
        if cnp.PyArray_SIZE(out) != PE_COMBOS * PE_COMBOS or not 3 <= len(board) <= 5:
            raise ValueError("not a matrix of combos after the flop")
        memcpy(table.board, <const char *>board, len(board))
        table.board_size, table.to_come, table.board_bits = len(board), 5 - len(board), bits_of(board, len(board))
        table.unseen = bits_of(unseen, len(unseen))
        with nogil:
            if is_single:
                write_margins(&self.levels, &table, <float *>data)
            else:
                write_margins(&self.levels, &table, <double *>data)


cdef inline const pe_combo_range *second_range(const Spot *spot, pe_combo_range *room) noexcept nogil:
    cdef int card, first = spot.known[1][0]
    if spot.ranges[1] != NULL:
        return spot.ranges[1].by_suits
    if not spot.known_size[1]:
        return &ANY_HAND
    memset(room.has, 0, sizeof(room.has))
    for card in range(52):
        if card != first and not spot.known_bits[1] & ~(bit_of(first) | bit_of(card)):
            (<uint8_t *>room.has)[place_by_suits(first, card)] = 1
    return room


cdef inline void add_potential(double *totals, double weight, const pe_weighed *now, double runouts) noexcept nogil:
    """`now` has a hand's scores by how it stands. A tie is half way between ahead and behind, now and on the river."""
    cdef double tied = now[PE_TIE].met * runouts, tied_then_won = (now[PE_TIE].scored - now[PE_TIE].tied) / 2
    cdef double ahead = now[PE_WIN].met * runouts, tied_then_lost = tied - tied_then_won - now[PE_TIE].tied
    totals[0] += weight * (now[PE_LOSE].scored / 2 + tied_then_won / 2)
    totals[1] += weight * (now[PE_LOSE].met * runouts + tied / 2)
    totals[2] += weight * (ahead - now[PE_WIN].scored / 2 + tied_then_lost / 2)
    totals[3] += weight * (ahead + tied / 2)


@cython.final
cdef class ComboLevels(Method):
    """Heads-up. Unless the first player's hand is known, a part is one pair of ranks that they may have."""

    cdef Levels levels

    def __init__(self, Levels levels not None):
        self.levels, self.scratch_size = levels, sizeof(pe_combo_range)

    cdef int prepare(self, Job *job) noexcept nogil:
        if not is_known(job.spot, 0):
            sort_players(job, job.spot.request.output in (BY_COMBO, POTENTIAL))
        job.parts = 1 if is_known(job.spot, 0) else PE_PAIRS
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef const double *ours = NULL
        cdef const pe_combo_range *theirs = second_range(spot, <pe_combo_range *>scratch)
        cdef pe_weighed scores[3 * 16]
        cdef pe_holding table
        cdef Alike hands
        cdef int pair, i, output = spot.request.output
        cdef int detail = PE_BY_STANDING if output == POTENTIAL else PE_WITH_TIES if output == DETAILS else PE_SCORES
        cdef double tied, halves, met
        if spot.ranges[0] != NULL:
            ours = spot.ranges[0].by_combo
        first_holding(spot, &table)
        table.unseen |= table.own_bits
        cdef int left = spot.unseen_count + spot.known_size[0] + spot.known_size[1] - 4
        cdef double runouts = 1 if not spot.to_come else left if spot.to_come == 1 else left * (left - 1) // 2
        for pair in range(start, stop):
            if is_known(spot, 0):
                hands.cards[0] = [min(table.own[0], table.own[1]), max(table.own[0], table.own[1])]
                hands.count = hands.weights[0] = 1
            elif not find_hands(ours, table.own_bits, spot.unseen | table.own_bits, pair, &hands):
                continue
            kernels.combos_against(&self.levels.levels, theirs, &table, hands.cards[0], hands.count, detail, scores,
                                   NULL)
            for i in range(hands.count):
                if output == POTENTIAL:
                    add_potential(totals, hands.weights[i], &scores[3 * i], runouts)
                    continue
                halves, met = hands.weights[i] * scores[i].scored, hands.weights[i] * scores[i].met * runouts
                if output == BY_COMBO:
                    add_by_combo(totals, hands.cards[i], halves / 2, met)
                elif output == DETAILS:
                    tied = hands.weights[i] * scores[i].tied
                    add_heads_up(totals, max(halves - tied, 0) / 2, tied, met)
                    totals[2 * DEALS] += scores[i].combos * runouts
                else:
                    totals[2 * SHARES] += PE_POT // 2 * halves
                    totals[2 * SHARES + 1] += PE_POT // 2 * (2 * met - halves)
        return 0
