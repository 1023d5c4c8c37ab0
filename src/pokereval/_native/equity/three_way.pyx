"""Three players with two cards each. kernels/equity/three_way.h has the identity that both methods rest on."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.costs cimport runouts_of_a_deal
from pokereval._native.equity.counter cimport Lanes
from pokereval._native.equity.levels cimport Levels
from pokereval._native.equity.method cimport NO_ANSWER, Job, Method, combo_weight, first_holding, sort_players
from pokereval._native.equity.players cimport bit_of, combo_of
from pokereval._native.equity.spot cimport BY_COMBO, Spot, is_known
from pokereval._native.equity.symmetry cimport find_renamings, times_counted
from pokereval._native.equity.totals cimport DEALS, SHARES, add_by_combo, add_by_winners
from pokereval._native.kernels cimport (PE_BEATS_BOTH, PE_COMBOS, PE_POT, PE_ROW, PE_TIES_BOTH, PE_TIES_FIRST,
                                        PE_TIES_SECOND, pe_against_two, pe_held, pe_holding,
                                        pe_pair_slot, pe_rank_sums, pe_three_ranges, pe_two_ranges)
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards

# Of the product of the ranges' weights. Rounding leaves about 1e-16 of that, so an equity is good to 1e-10 or so.
cdef double LEAST_UNBLOCKED = 1e-6
cdef pe_held HELD[PE_COMBOS]
cdef int low, high, suit
for high in range(52):
    for low in range(high):
        HELD[combo_of(low, high)].bits = bit_of(low) | bit_of(high)
        HELD[combo_of(low, high)].low, HELD[combo_of(low, high)].high = low, high
        for suit in range(4):
            HELD[combo_of(low, high)].slots[suit] = (PE_ROW * ((low & 3 == suit) + 2 * (high & 3 == suit))
                                                     + pe_pair_slot(low >> 2, high >> 2))


cdef bint find_weights(const Spot *spot, int player, double *weights) noexcept nogil:
    """Weigh the combos that a player can be dealt. Returns whether any weight is neither 0 nor 1."""
    cdef uint64_t gone = ~(spot.unseen | spot.known_bits[player])
    cdef int combo
    for combo in range(PE_COMBOS):
        weights[combo] = 0 if HELD[combo].bits & gone else combo_weight(spot, player, HELD[combo].low, HELD[combo].high)
    return spot.ranges[player] != NULL and spot.ranges[player].least_weight < 1


cdef struct Scratch:
    pe_three_ranges three
    double weights[3][PE_COMBOS]  # of the hands that can be dealt
    # By the first player's hand: the pairs of other hands that it leaves possible, in number and in weight.
    double pairs[PE_COMBOS + 1]
    double met[PE_COMBOS + 1]


@cython.final
cdef class ThreeRanges(Method):
    """A part is one runout."""

    cdef Levels levels

    def __init__(self, Levels levels not None):
        self.levels, self.scratch_size = levels, sizeof(Scratch)

    cdef int prepare(self, Job *job) noexcept nogil:
        sort_players(job, job.spot.request.output == BY_COMBO)
        job.parts, job.start_ns = choose(job.spot.unseen_count, job.spot.to_come), 60000
        if job.parts > 1:
            find_renamings(job.spot, &job.renamings)
        return 0

    cdef void list_held(self, Scratch *scratch, bint is_weighted) noexcept nogil:
        cdef pe_held *hand
        cdef int p, combo
        for p in range(3):
            hand = &scratch.three.hands[p][1]
            for combo in range(PE_COMBOS):
                if scratch.weights[p][combo]:
                    hand[0] = HELD[combo]
                    hand.weight = scratch.weights[p][combo] if is_weighted else 1
                    hand.shared = hand.weight * (scratch.weights[2][combo] if is_weighted
                                                 else <double>(scratch.weights[2][combo] > 0))
                    hand += 1
            scratch.three.counts[p] = hand - &scratch.three.hands[p][1]

    cdef void count_pairs(self, pe_three_ranges *three, double *out) noexcept nogil:
        cdef int at
        memset(three.outcomes[0], 0, (three.counts[0] + 1) * sizeof(three.outcomes[0][0]))
        three.scored = 1
        kernels.sweep_three(&self.levels.levels, three, 0, 0, 1)
        for at in range(1, three.counts[0] + 1):
            out[at] = three.outcomes[0][at][PE_TIES_BOTH]

    cdef bint weigh_pairs(self, Scratch *scratch, bint is_weighted, bint is_by_combo) noexcept nogil:
        """List the hands, and fill in `pairs` and `met`. Returns whether those are precise enough."""
        cdef pe_three_ranges *three = &scratch.three
        cdef double[3] in_all = [0, 0, 0]
        cdef double met = 0, playable = 0
        cdef int p, at
        self.list_held(scratch, False)
        self.count_pairs(three, scratch.pairs)
        if not is_weighted:
            memcpy(scratch.met, scratch.pairs, (three.counts[0] + 1) * sizeof(double))
            return True
        self.list_held(scratch, True)
        self.count_pairs(three, scratch.met)
        for p in range(1, 3):
            for at in range(1, three.counts[p] + 1):
                in_all[p] += three.hands[p][at].weight
        for at in range(1, three.counts[0] + 1):
            if not scratch.pairs[at]:
                three.hands[0][at].weight = three.hands[0][at].shared = 0
            elif is_by_combo and scratch.met[at] < LEAST_UNBLOCKED * in_all[1] * in_all[2]:
                return False
            met, playable = met + three.hands[0][at].weight * scratch.met[at], playable + three.hands[0][at].weight
        return met >= LEAST_UNBLOCKED * playable * in_all[1] * in_all[2]

    cdef void sweep(self, const Job *job, int64_t start, int64_t stop, pe_three_ranges *three) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef CardSum whole, board = sum_cards(spot.rules.orders[0], spot.boards[0], spot.board_size)
        cdef uint8_t runout[5]
        cdef CardSubsets subsets
        cdef int i, times
        for i in range(three.scored):
            memset(three.outcomes[i], 0, (three.counts[i] + 1) * sizeof(three.outcomes[0][0]))
        start_subsets(&subsets, spot.unseen, spot.to_come, start)
        for _ in range(stop - start):
            whole = add_cards(spot.rules.orders[0], board, take_subset(&subsets, runout), subsets.size)
            times = times_counted(&job.renamings, &whole.bits, 1)
            if times:
                kernels.sweep_three(&self.levels.levels, three, whole.key, whole.bits, times)

    cdef void add_combos(self, const Scratch *scratch, double runouts, double *totals) noexcept nogil:
        cdef const pe_held *hand
        cdef const double *outcomes
        cdef uint8_t cards[2]
        cdef double won
        cdef int at
        for at in range(1, scratch.three.counts[0] + 1):
            hand = &scratch.three.hands[0][at]
            outcomes = &scratch.three.outcomes[0][at][0]
            won = (outcomes[PE_BEATS_BOTH] + (outcomes[PE_TIES_FIRST] + outcomes[PE_TIES_SECOND]) / 2
                   + outcomes[PE_TIES_BOTH] / 3)
            cards[0], cards[1] = hand.low, hand.high
            add_by_combo(totals, cards, hand.weight * won, hand.weight * scratch.met[at] * runouts)

    cdef void add_players(self, const Scratch *scratch, double runouts, double *totals) noexcept nogil:
        """The last player wins alone whatever is left of all the deals."""
        cdef const pe_three_ranges *three = &scratch.three
        cdef double[8] by_winners = [0, 0, 0, 0, 0, 0, 0, 0]
        cdef int p, at, outcome
        for p in range(2):
            for at in range(1, three.counts[p] + 1):
                for outcome in range(4):  # its two bits say which of the others tie
                    by_winners[1 << p | outcome << 1] += three.hands[p][at].weight * three.outcomes[p][at][outcome]
        for at in range(1, three.counts[0] + 1):
            by_winners[4] += three.hands[0][at].weight * scratch.met[at] * runouts
            totals[3 * DEALS] += scratch.pairs[at] * runouts
        by_winners[4] -= by_winners[1] + by_winners[2] + by_winners[3] + by_winners[5] + by_winners[6] + by_winners[7]
        add_by_winners(totals, by_winners)

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *memory, double *totals) noexcept nogil:
        cdef Scratch *scratch = <Scratch *>memory
        cdef bint is_weighted = False, is_by_combo = job.spot.request.output == BY_COMBO
        cdef int p
        for p in range(3):
            is_weighted |= find_weights(job.spot, p, scratch.weights[p])
        memset(scratch.three.worse, 0, sizeof(scratch.three.worse))
        memset(scratch.three.equal, 0, sizeof(scratch.three.equal))
        if not self.weigh_pairs(scratch, is_weighted, is_by_combo):
            return NO_ANSWER
        # What counts all the deals belongs to the first part alone.
        cdef double runouts = 0 if start else runouts_of_a_deal(job.spot)
        scratch.three.scored = 1 if is_by_combo else 2
        self.sweep(job, start, stop, &scratch.three)
        if is_by_combo:
            self.add_combos(scratch, runouts, totals)
        else:
            self.add_players(scratch, runouts, totals)
        return 0


cdef struct Opponents:
    pe_rank_sums sums
    pe_two_ranges ranges
    uint64_t made_for[5]  # the ranges stay for the next spot, which often has the same opponents


cdef void lay_out_opponents(const Spot *spot, Opponents *opponents) noexcept nogil:
    cdef uint64_t[5] wanted = [1, spot.known_bits[1], spot.known_bits[2], 0, 0]
    cdef pe_two_ranges *ranges = &opponents.ranges
    cdef double[3] weights
    cdef int combo, low, high, i
    for i in range(2):
        if spot.ranges[1 + i] != NULL:
            wanted[3 + i] = spot.ranges[1 + i].serial
    if not memcmp(wanted, opponents.made_for, sizeof(wanted)):
        return
    memcpy(opponents.made_for, wanted, sizeof(wanted))
    ranges.are_alike = True
    for combo in range(PE_COMBOS):
        low, high = HELD[combo].low, HELD[combo].high
        for i in range(2):
            weights[i] = 0 if HELD[combo].bits & spot.known_bits[2 - i] else combo_weight(spot, 1 + i, low, high)
        weights[2] = weights[0] * weights[1]
        for i in range(3):
            ranges.weights[i][low][high] = ranges.weights[i][high][low] = weights[i]
            ranges.are_alike &= weights[i] == weights[0]


@cython.final
cdef class TwoOpponents(Method):
    """Gives a known hand its share, and each opponent half the rest. A part is a lane."""

    cdef Levels levels
    cdef Lanes lanes

    def __init__(self, Levels levels not None, Lanes lanes not None):
        self.levels, self.lanes, self.scratch_size = levels, lanes, sizeof(Opponents)

    cdef int prepare(self, Job *job) noexcept nogil:
        if not is_known(job.spot, 0):
            sort_players(job, 0)
        job.parts = self.lanes.counts[job.spot.to_come]
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef Opponents *opponents = <Opponents *>scratch
        cdef pe_holding hand
        cdef int p, size = spot.to_come
        first_holding(spot, &hand)
        lay_out_opponents(spot, opponents)
        cdef pe_against_two found = kernels.against_two(&self.levels.levels, &opponents.ranges, &hand,
                                                        self.lanes.ranks[size] + start * size, stop - start,
                                                        &opponents.sums)
        cdef double met = 0 if start else found.met * runouts_of_a_deal(spot)
        totals[3 * SHARES] += PE_POT // 6 * found.sixths
        for p in range(1, 3):
            if spot.ranges[p] and spot.ranges[p].least_weight < 1 and found.met < LEAST_UNBLOCKED * found.product:
                return NO_ANSWER
            totals[3 * SHARES + p] += (PE_POT * met - PE_POT // 6 * found.sixths) / 2
        return 0
