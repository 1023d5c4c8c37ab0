"""Draws ranged hands from their joint distribution, and hands blocks of them to the sampling kernel.

_equity/joint_ranges.py describes the groups. A cluster of groups is drawn again until it fits by itself, and a draw
in which two clusters clash is thrown away whole. Both keep it unbiased.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport ceil
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from math import isqrt

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.equity.scorer cimport NO_ANSWER, Scorer, Spot, bit_of
from pokereval._native.equity.totals cimport HIGH_WINS, PAID, SHARES, TOTAL_ROWS, WINS
from pokereval._native.kernels cimport PE_PLAYERS, PE_POT, PE_SETS, pe_block, pe_random, pe_sample, pe_stream

cnp.import_array()

SETS = PE_SETS

cdef enum:
    MOST_DRAWS = 2000 * PE_SETS  # for a block of a row; if its ranges fit more rarely, they are better merged first
    PILOT_BLOCKS = 4

# The fractions of the square roots of primes, in 64 bits. Their multiples fill a cube evenly.
cdef uint64_t STEPS[PE_PLAYERS]
STEPS = [isqrt(prime << 128) % (1 << 64) for prime in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]]


cdef struct Step:
    int player
    const int32_t *first_edge  # by state
    const double *reach  # by edge: the chance of this edge or an earlier one of its state
    const int32_t *source
    const uint8_t *cards


cdef struct Group:
    uint32_t states
    const uint64_t *held
    const double *reach  # the running sum of the states' chances, or NULL where they are equal
    const int32_t *guide  # for each of as many equal parts of that, the first state in it
    bint joins_earlier  # it is in one cluster with the group before it
    int first_step, last_step


cdef inline double fraction(uint64_t word) noexcept nogil:
    return <double><int64_t>(word >> 11) * (1.0 / (<uint64_t>1 << 53))


cdef inline int32_t state_at(const Group *group, uint64_t word) noexcept nogil:
    """Pick a state by a uniform word. Words that are close pick states that are."""
    cdef int32_t state = ((word >> 32) * group.states + ((word & 0xffffffffu) * group.states >> 32)) >> 32
    if group.reach != NULL:
        state = group.guide[state]
        state += group.reach[state] <= fraction(word)
        while group.reach[state] <= fraction(word):
            state += 1
    return state


@cython.final
cdef class JointRanges:
    cdef Group groups[PE_PLAYERS]
    cdef Step steps[PE_PLAYERS]
    cdef int group_count, step_count, own_size
    cdef bint has_clusters
    cdef list arrays

    def __init__(self, clusters):
        cdef Group *group
        cdef Step *step
        self.arrays = []
        if sum([len(given.steps) for cluster in clusters for given in cluster]) > PE_PLAYERS:
            raise ValueError("too many players")
        for cluster in clusters:
            for place, given in enumerate(cluster):
                group = &self.groups[self.group_count]
                group.joins_earlier, group.states = place > 0, len(given.weights)
                group.held = <const uint64_t *>kept_data(self.arrays, given.held, cnp.NPY_UINT64)
                if given.weights.min() < given.weights.max():
                    reach = np.cumsum(given.weights)
                    reach /= reach[group.states - 1]
                    guide = np.searchsorted(reach, np.arange(group.states) * ((1 - 1e-12) / group.states))
                    group.reach = <const double *>kept_data(self.arrays, reach, cnp.NPY_FLOAT64)
                    group.guide = <const int32_t *>kept_data(self.arrays, guide, cnp.NPY_INT32)
                self.has_clusters |= group.joins_earlier
                group.first_step, group.last_step = self.step_count, self.step_count + len(given.steps) - 1
                self.group_count += 1
                for edges in given.steps:
                    step, self.own_size = &self.steps[self.step_count], edges.cards.shape[1]
                    step.player = edges.player
                    step.cards = <const uint8_t *>kept_data(self.arrays, edges.cards, cnp.NPY_UINT8)
                    step.first_edge = <const int32_t *>kept_data(self.arrays, edges.first_edge, cnp.NPY_INT32)
                    step.reach = <const double *>kept_data(self.arrays, edges.reach, cnp.NPY_FLOAT64)
                    step.source = <const int32_t *>kept_data(self.arrays, edges.source, cnp.NPY_INT32)
                    self.step_count += 1

    cdef int attempt_evenly(self, uint64_t *random, int count, int32_t (*states)[PE_PLAYERS]) noexcept nogil:
        """Make some attempts that are spread evenly over the ranges, keep those that fit, and return how many.

        Each group starts at a random word, so each attempt by itself is as random as any.
        """
        cdef uint64_t held[PE_SETS]
        cdef uint64_t clashes[PE_SETS]
        cdef int32_t picked[PE_PLAYERS][PE_SETS]
        cdef uint64_t word, cards
        cdef Group group
        cdef int g, i, found = 0
        for i in range(count):
            held[i] = clashes[i] = 0
        for g in range(self.group_count):
            group, word = self.groups[g], pe_random(random)
            for i in range(count):
                picked[g][i] = state_at(&group, word)
                cards, word = group.held[picked[g][i]], word + STEPS[g]
                clashes[i] |= held[i] & cards
                held[i] |= cards
        for i in range(count):
            for g in range(self.group_count):
                states[found][g] = picked[g][i]
            found += not clashes[i]
        return found

    cdef bint attempt(self, uint64_t *random, uint64_t gone, int32_t *states, int64_t *draws_left) noexcept nogil:
        """Draw a state for each group, and say whether they fit together, clear of the cards that are gone."""
        cdef uint64_t held = 0, in_cluster = 0, cards
        cdef int g = 0, first = 0
        while g < self.group_count:
            draws_left[0] -= 1
            if draws_left[0] < 0:
                return False
            states[g] = state_at(&self.groups[g], pe_random(random))
            cards = self.groups[g].held[states[g]]
            if cards & gone:
                continue
            if cards & in_cluster:
                g, in_cluster = first, 0
                continue
            g, in_cluster = g + 1, in_cluster | cards
            if g == self.group_count or not self.groups[g].joins_earlier:
                if held & in_cluster:
                    return False
                held, in_cluster, first = held | in_cluster, 0, g
        return True

    cdef bint fill(self, uint64_t *random, uint64_t gone, int64_t most_draws, pe_block *block) noexcept nogil:
        """Draw the ranged hands of each set of a block. False if that takes too many draws."""
        cdef int32_t states[PE_SETS + 1][PE_PLAYERS]
        cdef uint64_t state = random[0]
        cdef const Step *step
        cdef const uint8_t *cards
        cdef uint8_t *row
        cdef int g, s, i, edge, last, found = 0, size = self.own_size
        cdef double chance
        while found < block.sets and self.group_count:
            if block.span > 1 and not self.has_clusters:
                found += self.attempt_evenly(&state, block.span - found % block.span, states + found)
            else:
                found += self.attempt(&state, gone, states[found], &most_draws)
            if most_draws < 0:
                return False
        for g in range(self.group_count):
            for s in range(self.groups[g].last_step, self.groups[g].first_step - 1, -1):
                step = &self.steps[s]
                cards, row = step.cards, block.cards[block.boards * block.board_size + size * step.player]
                for found in range(block.sets):
                    edge = states[found][g]
                    if s > self.groups[g].first_step:
                        edge, last = step.first_edge[edge], step.first_edge[edge + 1] - 1
                        chance = fraction(pe_random(&state))
                        while edge < last and chance >= step.reach[edge]:
                            edge += 1
                        states[found][g] = step.source[edge]
                    row[found], row[PE_SETS + found] = cards[size * edge], cards[size * edge + 1]
                    for i in range(2, size):
                        row[i * PE_SETS + found] = cards[size * edge + i]
                # The kernel deals every column, so those that do not count still need hands that fit.
                for i in range(size):
                    memset(row + i * PE_SETS + block.sets, row[i * PE_SETS], PE_SETS - block.sets)
        random[0] = state
        return True

    def fit_rate(self, int64_t most_draws):
        """Estimate the share of draws that end up in a set, from a fixed stream, so alike for every seed."""
        cdef int32_t states[PE_PLAYERS]
        cdef uint64_t random = 0
        cdef int64_t left = most_draws, fits = 0
        with nogil:
            while left > 0 and fits < 200:
                fits += self.attempt(&random, 0, states, &left)
        return <double>fits * self.group_count / (most_draws - left) if self.group_count else 1.0

    def draw_cards(self, uint64_t random, Py_ssize_t count):
        """Give the cards that the ranged hands hold between them, in each of so many draws."""
        cdef cnp.ndarray found = np.zeros(count, np.uint64)
        cdef uint64_t *held = <uint64_t *>cnp.PyArray_DATA(found)
        cdef int32_t states[PE_PLAYERS]
        cdef int64_t left = INT64_MAX
        cdef int g
        with nogil:
            while count:
                if self.attempt(&random, 0, states, &left):
                    count -= 1
                    for g in range(self.group_count):
                        held[count] |= self.groups[g].held[states[g]]
        return found


@cython.final
cdef class Sampler(Scorer):
    """A set has so many `rounds`. By row, it samples to the standard error `stderr`."""

    cdef JointRanges joint
    cdef uint8_t second_board[8]
    cdef int boards, board_size, rounds
    cdef double variance

    def __init__(self, spot, wanted, JointRanges joint not None, int rounds, double stderr):
        Scorer.__init__(self, spot, wanted)
        self.joint, self.rounds, self.variance = joint, rounds, stderr * stderr
        self.boards, self.board_size = 1 if spot.second_board is None else 2, spot.game.board_size
        self.second_board = list((spot.second_board or b"").ljust(8))

    cdef uint64_t lay_out(self, const Spot *spot, pe_block *block) noexcept nogil:
        """Fill in what a block's sets have in common. Returns the cards that are gone, with the bit 1 << card."""
        cdef const uint8_t *known
        cdef uint64_t gone = 0
        cdef unsigned ranged = 0
        cdef int i, part, size, known_size, row = 0
        block.orders[0], block.orders[1] = self.orders[0], self.orders[1]
        block.players, block.own_size = spot.players, spot.size
        block.boards, block.board_size = self.boards, self.board_size
        block.ranged_count = block.free_count = block.gone_count = 0
        for i in range(self.joint.step_count):
            ranged |= 1 << (self.boards + self.joint.steps[i].player)
        for part in range(self.boards + spot.players):
            if part < self.boards:
                known = <const uint8_t *>&self.second_board[0] if part else <const uint8_t *>&spot.board[0]
                known_size, size = spot.board_size, self.board_size
            else:
                known = &spot.known[part - self.boards][0]
                known_size, size = spot.known_size[part - self.boards], spot.size
            for i in range(size):
                if ranged >> part & 1:
                    block.ranged[block.ranged_count], block.ranged_count = row, block.ranged_count + 1
                elif i >= known_size:
                    block.free[block.free_count], block.free_count = row, block.free_count + 1
                else:
                    memset(block.cards[row], known[i], PE_SETS)
                row += 1
        block.stride = self.boards * (self.board_size - spot.board_size) or block.free_count or 1
        for i in range(self.orders[0].lowest_card, 52):
            if not spot.unseen & bit_of(i):
                block.gone[block.gone_count], block.gone_count, gone = i, block.gone_count + 1, gone | <uint64_t>1 << i
        return gone

    def run(self, uint64_t seed, uint64_t first_block, Py_ssize_t sets, int rounds, int span):
        """Sample `sets` sets, a multiple of `span`, each block from its own stream.

        Returns the totals, with the sum of each unit's squared shares in the last row.
        """
        cdef cnp.ndarray totals = np.zeros(self.shape)
        cdef double *sums = <double *>cnp.PyArray_DATA(totals)
        cdef pe_block block
        cdef pe_sample sample
        cdef uint64_t random
        cdef bint is_sound = True
        cdef int p, i, players = self.spot.players
        if not (0 < rounds <= 256 and span > 0 and not PE_SETS % span and not sets % span):
            raise ValueError("not whole units")
        memset(&sample, 0, sizeof(sample))
        block.rounds, block.span = rounds, span
        with nogil:
            self.lay_out(&self.spot, &block)
            while sets > 0 and is_sound:
                random, block.sets = pe_stream(seed, first_block), min(sets, <Py_ssize_t>PE_SETS)
                self.joint.fill(&random, 0, INT64_MAX, &block)
                is_sound = kernels.sample_block(&block, &random, &sample)
                sets, first_block = sets - PE_SETS, first_block + 1
        if not is_sound:
            raise RuntimeError("the sampler dealt an invalid hand")
        for p in range(players):
            sums[SHARES * players + p], sums[(TOTAL_ROWS - 1) * players + p] = sample.shares[p], sample.squares[p]
            sums[WINS * players + p], sums[PAID * players + p] = sample.wins[p], sample.paid[p]
            for i in range(4):
                sums[(HIGH_WINS + i) * players + p] = sample.sides[i][p]
        return totals

    cdef bint sample_sets(self, pe_block *block, uint64_t gone, int64_t sets, uint64_t *random,
                          pe_sample *sample) noexcept nogil:
        memset(sample, 0, sizeof(pe_sample))
        for _ in range((sets + PE_SETS - 1) // PE_SETS):
            if not (self.joint.fill(random, gone, MOST_DRAWS, block) and kernels.sample_block(block, random, sample)):
                return False
        return True

    cdef int add(self, const Spot *spot, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        """The number of sets is fixed before any that counts is dealt, so the mean is unbiased.

        A share has a variance of at most 1/4. Where that asks for many sets, a pilot finds how much less it is.
        """
        cdef pe_block block
        cdef pe_sample sample
        cdef uint64_t random = spot.random, gone = self.lay_out(spot, &block)
        cdef double variance = 0.25, sets = PILOT_BLOCKS * PE_SETS, pot = PE_POT * self.rounds
        cdef int p
        block.sets, block.rounds, block.span = PE_SETS, 1, 1
        if variance / self.variance > 4 * sets * self.rounds:
            block.rounds, variance = self.rounds, 0
            if not self.sample_sets(&block, gone, <int64_t>sets, &random, &sample):
                return NO_ANSWER
            for p in range(spot.players):
                variance = max(variance, (sample.squares[p] - sample.shares[p] / sets * sample.shares[p]) / sets)
            # The margins are for the pilot's own error, and for outcomes too rare for it to have seen.
            variance = 1.1 * variance / (pot * pot) + 2 / sets
        if not self.sample_sets(&block, gone, <int64_t>ceil(variance / self.variance), &random, &sample):
            return NO_ANSWER
        for p in range(spot.players):
            totals[SHARES * spot.players + p] += sample.shares[p]
        return 0
