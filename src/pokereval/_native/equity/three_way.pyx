"""Three players with two cards each. kernels/equity/three_way.h has the identity that both methods rest on."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from itertools import permutations

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose, next_subset, subset_at
from pokereval._native.equity.levels cimport Levels
from pokereval._native.equity.scorer cimport (BY_COMBO, NO_ANSWER, Scorer, Spot, bit_of, first_holding, list_cards,
                                              open_cards)
from pokereval._native.equity.totals cimport DEALS, SHARES, Winners, add_by_combo, add_winners, combo_of
from pokereval._native.kernels cimport (PE_BEATS_BOTH, PE_COMBOS, PE_POT, PE_ROW, PE_TIES_BOTH, PE_TIES_FIRST,
                                        PE_TIES_SECOND, pe_against_two, pe_count_bits, pe_held, pe_holding,
                                        pe_pair_slot, pe_rank_sums, pe_three_ranges, pe_two_ranges)
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards

cnp.import_array()

# Of the product of the ranges' weights. Rounding leaves about 1e-16 of that, so an equity is good to 1e-10 or so.
cdef double LEAST_UNBLOCKED = 1e-6
cdef uint8_t RENAMINGS[24][4]
RENAMINGS = list(permutations(range(4)))
cdef pe_held HELD[PE_COMBOS]
cdef int low, high, suit
for high in range(52):
    for low in range(high):
        HELD[combo_of(low, high)].bits = bit_of(low) | bit_of(high)
        HELD[combo_of(low, high)].low, HELD[combo_of(low, high)].high = low, high
        for suit in range(4):
            HELD[combo_of(low, high)].slots[suit] = (PE_ROW * ((low & 3 == suit) + 2 * (high & 3 == suit))
                                                     + pe_pair_slot(low >> 2, high >> 2))


cdef inline uint64_t renamed(uint64_t bits, const uint8_t *suits) noexcept nogil:
    return ((bits & 0xffff) << 16 * suits[0] | (bits >> 16 & 0xffff) << 16 * suits[1]
            | (bits >> 32 & 0xffff) << 16 * suits[2] | bits >> 48 << 16 * suits[3])


cdef inline int renamed_card(int card, const uint8_t *suits) noexcept nogil:
    return card & ~3 | suits[card & 3]


cdef struct Symmetries:
    # The renamings of suits that change nothing in a spot. Runouts that they turn into each other are counted as one.
    int count
    const uint8_t *suits[24]


cdef int runouts_like(const Symmetries *symmetries, uint64_t board) noexcept nogil:
    """How many boards one stands for, or 0 if another stands for it."""
    cdef int i, same = 1
    for i in range(1, symmetries.count):
        if renamed(board, symmetries.suits[i]) < board:
            return 0
        same += renamed(board, symmetries.suits[i]) == board
    return symmetries.count // same


cdef struct Scratch:
    pe_three_ranges job
    double weights[3][PE_COMBOS]  # of the hands that can be dealt
    # By the first player's hand: the pairs of other hands that it leaves possible, in number and in weight.
    double pairs[PE_COMBOS + 1]
    double met[PE_COMBOS + 1]


@cython.final
cdef class ThreeRanges(Scorer):
    """A part is one runout. The last player should have the most hands."""

    cdef Levels levels
    cdef const double *ranges[3]  # by combo; NULL for a known hand

    def __init__(self, spot, wanted, Levels levels not None):
        cdef int p
        Scorer.__init__(self, spot, wanted)
        if self.spot.size != 2 or self.spot.players != 3:
            raise ValueError("not three two-card hands")
        self.levels, self.scratch_size = levels, sizeof(Scratch)
        self.parts = choose(pe_count_bits(self.spot.unseen), 5 - self.spot.board_size)
        for p in range(3):
            if self.spot.known_size[p] < 2:
                self.ranges[p] = <const double *>kept_data(self.arrays, spot.players[p].combo_weights, cnp.NPY_FLOAT64)

    cdef bint find_weights(self, const Spot *spot, Scratch *scratch) noexcept nogil:
        """Returns whether any weight is neither 0 nor 1."""
        cdef bint is_weighted = False
        cdef uint64_t gone
        cdef double weight
        cdef int p, combo
        for p in range(3):
            gone = ~(spot.unseen | spot.known_bits[p])
            if self.ranges[p] == NULL:
                memset(scratch.weights[p], 0, sizeof(scratch.weights[p]))
                scratch.weights[p][combo_of(spot.known[p][0], spot.known[p][1])] = 1
                continue
            for combo in range(PE_COMBOS):
                weight = scratch.weights[p][combo] = 0 if HELD[combo].bits & gone else self.ranges[p][combo]
                is_weighted |= (weight > 0) & (weight < 1)
        return is_weighted

    cdef void list_held(self, Scratch *scratch, bint is_weighted) noexcept nogil:
        cdef pe_held *hand
        cdef int p, combo
        for p in range(3):
            hand = &scratch.job.hands[p][1]
            for combo in range(PE_COMBOS):
                if scratch.weights[p][combo]:
                    hand[0] = HELD[combo]
                    hand.weight = scratch.weights[p][combo] if is_weighted else 1
                    hand.shared = hand.weight * (scratch.weights[2][combo] if is_weighted
                                                 else <double>(scratch.weights[2][combo] > 0))
                    hand += 1
            scratch.job.counts[p] = hand - &scratch.job.hands[p][1]

    cdef void count_pairs(self, pe_three_ranges *job, double *out) noexcept nogil:
        cdef int at
        memset(job.outcomes[0], 0, (job.counts[0] + 1) * sizeof(job.outcomes[0][0]))
        job.scored = 1
        kernels.sweep_three(&self.levels.levels, job, 0, 0, 1)
        for at in range(1, job.counts[0] + 1):
            out[at] = job.outcomes[0][at][PE_TIES_BOTH]

    cdef bint weigh_pairs(self, Scratch *scratch, bint is_weighted) noexcept nogil:
        """List the hands, and fill in `pairs` and `met`. Returns whether those are precise enough."""
        cdef pe_three_ranges *job = &scratch.job
        cdef double[3] in_all = [0, 0, 0]
        cdef double met = 0, playable = 0
        cdef int p, at
        self.list_held(scratch, False)
        self.count_pairs(job, scratch.pairs)
        if not is_weighted:
            memcpy(scratch.met, scratch.pairs, (job.counts[0] + 1) * sizeof(double))
            return True
        self.list_held(scratch, True)
        self.count_pairs(job, scratch.met)
        for p in range(1, 3):
            for at in range(1, job.counts[p] + 1):
                in_all[p] += job.hands[p][at].weight
        for at in range(1, job.counts[0] + 1):
            if not scratch.pairs[at]:
                job.hands[0][at].weight = job.hands[0][at].shared = 0
            elif self.wanted == BY_COMBO and scratch.met[at] < LEAST_UNBLOCKED * in_all[1] * in_all[2]:
                return False
            met, playable = met + job.hands[0][at].weight * scratch.met[at], playable + job.hands[0][at].weight
        return met >= LEAST_UNBLOCKED * playable * in_all[1] * in_all[2]

    cdef Symmetries symmetries_of(self, const Spot *spot, const Scratch *scratch) noexcept nogil:
        cdef Symmetries found
        cdef const uint8_t *suits
        cdef const pe_held *hand
        cdef bint is_same
        cdef int i, p, at, combo
        found.count, found.suits[0] = 1, RENAMINGS[0]
        for i in range(1, 24 if spot.board_size < 5 else 1):
            suits = found.suits[found.count] = RENAMINGS[i]
            is_same = renamed(spot.board_bits, suits) == spot.board_bits and renamed(spot.unseen, suits) == spot.unseen
            for p in range(3):
                for at in range(1, scratch.job.counts[p] + 1 if is_same else 0):
                    hand = &scratch.job.hands[p][at]
                    combo = combo_of(renamed_card(hand.low, suits), renamed_card(hand.high, suits))
                    is_same &= scratch.weights[p][combo] == scratch.weights[p][combo_of(hand.low, hand.high)]
            found.count += is_same
        return found

    cdef void sweep(self, const Spot *spot, int64_t start, int64_t stop, const Symmetries *symmetries,
                    pe_three_ranges *job) noexcept nogil:
        cdef CardSum whole, board = sum_cards(self.orders[0], spot.board, spot.board_size)
        cdef uint8_t unseen[52]
        cdef uint8_t places[5]
        cdef int i, times, to_come = 5 - spot.board_size
        list_cards(spot.unseen, unseen)
        for i in range(job.scored):
            memset(job.outcomes[i], 0, (job.counts[i] + 1) * sizeof(job.outcomes[0][0]))
        subset_at(start, to_come, places)
        for _ in range(stop - start):
            whole = board
            for i in range(to_come):
                whole = add_cards(self.orders[0], whole, &unseen[places[i]], 1)
            next_subset(places, to_come)
            times = runouts_like(symmetries, whole.bits)
            if times:
                kernels.sweep_three(&self.levels.levels, job, whole.key, whole.bits, times)

    cdef void add_combos(self, Scratch *scratch, const Symmetries *symmetries, double runouts,
                         double *totals) noexcept nogil:
        """A runout that stood for others gave their outcomes to its own combos, so they are shared out again."""
        cdef const pe_held *hand
        cdef const double *outcomes
        cdef uint8_t cards[2]
        cdef double won, weight
        cdef int i, at
        for at in range(1, scratch.job.counts[0] + 1):
            hand, outcomes = &scratch.job.hands[0][at], scratch.job.outcomes[0][at]
            won = (outcomes[PE_BEATS_BOTH] + (outcomes[PE_TIES_FIRST] + outcomes[PE_TIES_SECOND]) / 2
                   + outcomes[PE_TIES_BOTH] / 3)
            weight = hand.weight / symmetries.count
            for i in range(symmetries.count):
                cards[0] = renamed_card(hand.low, symmetries.suits[i])
                cards[1] = renamed_card(hand.high, symmetries.suits[i])
                add_by_combo(totals, cards, weight * won, 0 if i else hand.weight * scratch.met[at] * runouts)

    cdef void add_players(self, const Scratch *scratch, double runouts, double *totals) noexcept nogil:
        """The last player wins alone whatever is left of all the deals."""
        cdef const pe_three_ranges *job = &scratch.job
        cdef double[8] by_winners = [0, 0, 0, 0, 0, 0, 0, 0]
        cdef Winners winners = Winners(0, 0)
        cdef int p, at, outcome
        for p in range(2):
            for at in range(1, job.counts[p] + 1):
                for outcome in range(4):  # its two bits say which of the others tie
                    by_winners[1 << p | outcome << 1] += job.hands[p][at].weight * job.outcomes[p][at][outcome]
        for at in range(1, job.counts[0] + 1):
            by_winners[4] += job.hands[0][at].weight * scratch.met[at] * runouts
            totals[3 * DEALS] += scratch.pairs[at] * runouts
        by_winners[4] -= by_winners[1] + by_winners[2] + by_winners[3] + by_winners[5] + by_winners[6] + by_winners[7]
        for outcome in range(1, 8):
            winners.high = outcome
            add_winners(totals, 3, by_winners[outcome], &winners, 1)

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *memory, double *totals) noexcept nogil:
        cdef Scratch *scratch = <Scratch *>memory
        cdef bint is_weighted = self.find_weights(spot, scratch)
        memset(scratch.job.worse, 0, sizeof(scratch.job.worse))
        memset(scratch.job.equal, 0, sizeof(scratch.job.equal))
        if not self.weigh_pairs(scratch, is_weighted):
            return NO_ANSWER
        cdef Symmetries symmetries = self.symmetries_of(spot, scratch)
        # What counts all the deals belongs to the first part alone.
        cdef double runouts = 0 if start else choose(pe_count_bits(open_cards(spot, 0)) - 6, 5 - spot.board_size)
        scratch.job.scored = 1 if self.wanted == BY_COMBO else 2
        self.sweep(spot, start, stop, &symmetries, &scratch.job)
        if self.wanted == BY_COMBO:
            self.add_combos(scratch, &symmetries, runouts, totals)
        else:
            self.add_players(scratch, runouts, totals)
        return 0


@cython.final
cdef class TwoOpponents(Scorer):
    """Gives a known hand its share, and each opponent half the rest. A part is one of the `lanes`."""

    cdef Levels levels
    cdef const uint8_t *lanes
    cdef pe_two_ranges ranges
    cdef bint is_weighted

    def __init__(self, spot, wanted, Levels levels not None, lanes):
        cdef const double *first
        cdef const double *second
        cdef double[3] weights
        cdef int combo, i
        Scorer.__init__(self, spot, wanted)
        if self.spot.known_size[0] != 2 or self.spot.players != 3:
            raise ValueError("not a two-card hand and two opponents")
        self.levels, self.scratch_size, self.ranges.are_alike = levels, sizeof(pe_rank_sums), True
        self.lanes, self.parts = <const uint8_t *>kept_data(self.arrays, lanes, cnp.NPY_UINT8), len(lanes)
        first = <const double *>kept_data(self.arrays, spot.players[1].combo_weights, cnp.NPY_FLOAT64)
        second = <const double *>kept_data(self.arrays, spot.players[2].combo_weights, cnp.NPY_FLOAT64)
        for combo in range(PE_COMBOS):
            weights = [first[combo], second[combo], first[combo] * second[combo]]
            for i in range(3):
                self.ranges.weights[i][HELD[combo].low][HELD[combo].high] = weights[i]
                self.ranges.weights[i][HELD[combo].high][HELD[combo].low] = weights[i]
                self.ranges.are_alike &= weights[i] == weights[0]
                self.is_weighted |= 0 < weights[i] < 1

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef pe_holding hand
        cdef int p, to_come = 5 - spot.board_size
        first_holding(spot, &hand)
        cdef pe_against_two found = kernels.against_two(&self.levels.levels, &self.ranges, &hand,
                                                        self.lanes + start * to_come, stop - start,
                                                        <pe_rank_sums *>scratch)
        if self.is_weighted and found.met < LEAST_UNBLOCKED * found.product:
            return NO_ANSWER
        cdef double met = 0 if start else found.met * choose(pe_count_bits(hand.unseen) - 4, to_come)
        totals[3 * SHARES] += PE_POT // 6 * found.sixths
        for p in range(1, 3):
            totals[3 * SHARES + p] += (PE_POT * met - PE_POT // 6 * found.sixths) / 2
        return 0
