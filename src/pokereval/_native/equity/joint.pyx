"""Draws ranged hands from their joint distribution.

_equity/joint_ranges.py describes the groups. A cluster of groups is drawn again until it fits by itself, and a draw
in which two clusters clash is thrown away whole. Both keep it unbiased.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport INT64_MAX
from libc.string cimport memset

from math import isqrt

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.equity.players cimport RangeData, chances_of
from pokereval._native.kernels cimport PE_SETS, pe_random

cnp.import_array()

# The fractions of the square roots of primes, in 64 bits. Their multiples fill a cube evenly.
cdef uint64_t STRIDES[PE_PLAYERS]
STRIDES = [isqrt(prime << 128) % (1 << 64) for prime in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]]


cdef inline double fraction(uint64_t word) noexcept nogil:
    return <double><int64_t>(word >> 11) * (1.0 / (<uint64_t>1 << 53))


cdef inline int32_t state_at(const Group *group, uint64_t word) noexcept nogil:
    """Pick a state by a uniform word. Words that are close pick states that are."""
    cdef int32_t state = ((word >> 32) * group.states + ((word & 0xffffffffu) * group.states >> 32)) >> 32
    if group.chances.reach != NULL:
        state = group.chances.guide[state]
        state += group.chances.reach[state] <= fraction(word)
        while group.chances.reach[state] <= fraction(word):
            state += 1
    return state


cdef int attempt_evenly(const Joint *joint, uint64_t *random, int count, int32_t (*states)[PE_PLAYERS]) noexcept nogil:
    """Make some attempts that are spread evenly over the ranges, keep those that fit, and return how many.

    Each group starts at a random word, so each attempt by itself is as random as any.
    """
    cdef uint64_t held[PE_SETS]
    cdef uint64_t clashes[PE_SETS]
    cdef int32_t picked[PE_PLAYERS][PE_SETS]
    cdef int fitting[PE_SETS]
    cdef uint64_t word, cards
    cdef Group group
    cdef int g, i, found = 0
    for i in range(count):
        held[i] = clashes[i] = 0
    for g in range(joint.group_count):
        group, word = joint.groups[g], pe_random(random)
        # Drawing again has a loop of its own, since a long sample has no gone cards in its ranges to test for.
        for i in range(count):
            picked[g][i], word = state_at(&group, word), word + STRIDES[g]
        if joint.gone:
            for i in range(count):
                while group.held[picked[g][i]] & joint.gone:
                    picked[g][i] = state_at(&group, pe_random(random))
        for i in range(count):
            cards = group.held[picked[g][i]]
            clashes[i] |= held[i] & cards
            held[i] |= cards
    for i in range(count):
        fitting[found] = i
        found += not clashes[i]
    for g in range(joint.group_count):
        for i in range(found):
            states[i][g] = picked[g][fitting[i]]
    return found


cdef bint attempt(const Joint *joint, uint64_t *random, int32_t *states, int64_t *draws_left) noexcept nogil:
    """Draw a state for each group, and say whether they fit together."""
    cdef uint64_t held = 0, in_cluster = 0, cards
    cdef int g = 0, first = 0
    while g < joint.group_count:
        draws_left[0] -= 1
        if draws_left[0] < 0:
            return False
        states[g] = state_at(&joint.groups[g], pe_random(random))
        cards = joint.groups[g].held[states[g]]
        if cards & joint.gone:
            continue
        if cards & in_cluster:
            g, in_cluster = first, 0
            continue
        g, in_cluster = g + 1, in_cluster | cards
        if g == joint.group_count or not joint.groups[g].joins_earlier:
            if held & in_cluster:
                return False
            held, in_cluster, first = held | in_cluster, 0, g
    return True


cdef inline void copy_to_column(const uint8_t *hand, int size, uint8_t *column) noexcept nogil:
    cdef int i
    for i in range(size):
        column[i * PE_SETS] = hand[i]


cdef void draw_hands(const Joint *joint, uint64_t *random, pe_block *block) noexcept nogil:
    """Draw the ranged hands of each set of a block. Some draw must be known to fit."""
    cdef int32_t states[PE_SETS + 1][PE_PLAYERS]
    cdef uint64_t state = random[0]
    cdef int64_t draws_left = INT64_MAX
    cdef const Step *step
    cdef const uint8_t *cards
    cdef uint8_t *row
    cdef int g, s, i, edge, last, found = 0, size = block.own_size, sets = block.sets
    cdef double chance
    cdef bint is_first
    while found < sets and joint.group_count:
        if block.span > 1 and not joint.has_clusters:
            found += attempt_evenly(joint, &state, block.span - found % block.span, states + found)
        else:
            found += attempt(joint, &state, states[found], &draws_left)
    for g in range(joint.group_count):
        for s in range(joint.groups[g].last_step, joint.groups[g].first_step - 1, -1):
            step = &joint.steps[s]
            cards, row = step.cards, block.cards[block.boards * block.board_size + size * step.player]
            is_first = s == joint.groups[g].first_step
            for found in range(sets):
                edge = states[found][g]
                if not is_first:
                    edge, last = step.first_edge[edge], step.first_edge[edge + 1] - 1
                    chance = fraction(pe_random(&state))
                    while edge < last and chance >= step.reach[edge]:
                        edge += 1
                    states[found][g] = step.source[edge]
                # The compiler unrolls the copy only for a size that it knows.
                if size == 2:
                    copy_to_column(cards + 2 * edge, 2, row + found)
                elif size == 4:
                    copy_to_column(cards + 4 * edge, 4, row + found)
                else:
                    copy_to_column(cards + size * edge, size, row + found)
            # The kernel deals every column, so those that do not count still need hands that fit.
            for i in range(size):
                memset(row + i * PE_SETS + sets, row[i * PE_SETS], PE_SETS - sets)
    random[0] = state


cdef void measure_fit(Joint *joint, int64_t most_draws, int enough_fits) noexcept nogil:
    """Estimate the fit rate from a fixed stream, so alike for every seed."""
    cdef int32_t states[PE_PLAYERS]
    cdef uint64_t random = 0
    cdef int64_t left = most_draws, fits = 0
    while left > 0 and fits < enough_fits:
        fits += attempt(joint, &random, states, &left)
    joint.fit_rate = <double>fits * joint.group_count / (most_draws - left) if joint.group_count else 1


cdef void take_ranges_singly(const Spot *spot, Joint *joint) noexcept nogil:
    """Make a group of each range as it is. That takes no time, and does well unless they compete for cards."""
    cdef const RangeData *data
    cdef int p, g = 0
    for p in range(spot.players):
        data = spot.ranges[p]
        if data != NULL:
            joint.groups[g] = Group(data.hands.count, data.hands.bits, data.chances, False, g, g)
            joint.steps[g], g = Step(p, NULL, NULL, NULL, data.hands.cards), g + 1
    joint.group_count, joint.step_count, joint.has_clusters, joint.gone = g, g, False, ~spot.unseen


@cython.final
cdef class JointRanges:
    """Clusters of groups, whose fit rate is estimated from up to `most_draws`."""

    def __init__(self, clusters, int64_t most_draws):
        cdef Joint *joint = &self.joint
        cdef Group *group
        cdef Step *step
        cdef const double *weights
        self.arrays = []
        if sum([len(given.steps) for cluster in clusters for given in cluster]) > PE_PLAYERS:
            raise ValueError("too many players")
        for cluster in clusters:
            for place, given in enumerate(cluster):
                group = &joint.groups[joint.group_count]
                group.joins_earlier, group.states = place > 0, len(given.weights)
                group.held = <const uint64_t *>kept_data(self.arrays, given.held, cnp.NPY_UINT64)
                weights = <const double *>kept_data(self.arrays, given.weights, cnp.NPY_FLOAT64)
                group.chances = chances_of(self.arrays, weights, group.states)
                group.first_step, group.last_step = joint.step_count, joint.step_count + len(given.steps) - 1
                joint.cards |= int(np.bitwise_or.reduce(given.held))
                joint.has_clusters |= group.joins_earlier
                joint.group_count += 1
                for edges in given.steps:
                    step = &joint.steps[joint.step_count]
                    step.player = edges.player
                    step.cards = <const uint8_t *>kept_data(self.arrays, edges.cards, cnp.NPY_UINT8)
                    step.first_edge = <const int32_t *>kept_data(self.arrays, edges.first_edge, cnp.NPY_INT32)
                    step.reach = <const double *>kept_data(self.arrays, edges.reach, cnp.NPY_FLOAT64)
                    step.source = <const int32_t *>kept_data(self.arrays, edges.source, cnp.NPY_INT32)
                    joint.step_count += 1
        with nogil:
            measure_fit(joint, most_draws, 200)

    @property
    def fit_rate(self):
        return self.joint.fit_rate

    def draw_cards(self, uint64_t random, Py_ssize_t count):
        """Give the cards that the ranged hands hold between them, in each of so many draws."""
        cdef cnp.ndarray found = np.zeros(count, np.uint64)
        cdef uint64_t *held = <uint64_t *>cnp.PyArray_DATA(found)
        cdef int32_t states[PE_PLAYERS]
        cdef int64_t left = INT64_MAX
        cdef int g
        with nogil:
            while count:
                if attempt(&self.joint, &random, states, &left):
                    count -= 1
                    for g in range(self.joint.group_count):
                        held[count] |= self.joint.groups[g].held[states[g]]
        return found
