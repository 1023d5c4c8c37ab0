"""Draws ranged hands from their joint distribution, and hands blocks of them to the sampling kernel.

_equity/joint_ranges.py describes the groups. A cluster of groups is drawn again until it fits by itself, and a draw
in which two clusters clash is thrown away whole. Both keep it unbiased. Sets of cards here have the bit 1 << card.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport INT64_MAX
from libc.string cimport memset

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.kernels cimport PE_NO_CARD, PE_SETS, pe_below, pe_random, pe_sample, pe_stream

cnp.import_array()

SETS = PE_SETS

cdef enum:
    COIN_BITS = 40  # of each random word; the rest choose a cell
    MOST_CELLS = 1 << 16  # for one player's hands


cdef cnp.ndarray alias_cells(cnp.ndarray held, cnp.ndarray weights):
    """Vose's method, over a power of two of cells so that some bits of a random word choose one evenly."""
    cdef Py_ssize_t count = len(weights), size = 1 << int(count - 1).bit_length(), small = 0, large = size, i, giver
    cdef cnp.ndarray alias = np.zeros(size * sizeof(Cell), np.uint8)
    cdef cnp.ndarray scaled = np.zeros(size)
    cdef cnp.ndarray queue = np.empty(size, np.intp)
    scaled[:count] = weights / weights.max()
    scaled *= size / np.cumsum(scaled)[size - 1]
    cdef Cell *cells = <Cell *>cnp.PyArray_DATA(alias)
    cdef double *mass = <double *>cnp.PyArray_DATA(scaled)
    cdef Py_ssize_t *waiting = <Py_ssize_t *>cnp.PyArray_DATA(queue)
    cdef const uint64_t *masks = <const uint64_t *>cnp.PyArray_DATA(held)
    for i in range(size):
        cells[i].state[0] = cells[i].state[1] = i if i < count else 0
        if mass[i] < 1:
            waiting[small], small = i, small + 1
        else:
            large -= 1
            waiting[large] = i
    while small and large < size:
        small -= 1
        i, giver = waiting[small], waiting[large]
        cells[i].limit, cells[i].state[1] = <uint64_t>(mass[i] * (<uint64_t>1 << COIN_BITS)), giver
        mass[giver] -= 1 - mass[i]
        if mass[giver] < 1:
            waiting[small], small, large = giver, small + 1, large + 1
    for i in range(size):
        cells[i].held[0], cells[i].held[1] = masks[cells[i].state[0]], masks[cells[i].state[1]]
    return alias


cdef inline double coin(uint64_t *random) noexcept nogil:
    return <double>(pe_random(random) >> 11) / (<uint64_t>1 << 53)


@cython.final
cdef class JointRanges:
    def __init__(self, clusters):
        cdef Group *group
        cdef Step *step
        self.arrays, self.is_simple = [], True
        if sum([len(given.steps) for cluster in clusters for given in cluster]) > PE_PLAYERS:
            raise ValueError("too many players")
        for cluster in clusters:
            for place, given in enumerate(cluster):
                group = &self.groups[self.group_count]
                group.joins_earlier, group.hands = place > 0, len(given.weights)
                if group.hands <= MOST_CELLS or len(given.steps) > 1:
                    cells = alias_cells(np.ascontiguousarray(given.held, np.uint64), given.weights)
                    group.cells = <const Cell *>kept_data(self.arrays, cells, cnp.NPY_UINT8)
                    group.cell_mask = len(cells) // sizeof(Cell) - 1
                elif given.weights.min() < given.weights.max():
                    group.reach = <const double *>kept_data(self.arrays, np.cumsum(given.weights), cnp.NPY_FLOAT64)
                self.is_simple &= group.cells != NULL and not group.joins_earlier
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

    cdef inline bint attempt_simply(self, uint64_t *random, int32_t *states) noexcept nogil:
        """As `attempt` with no card gone, for the commonest case, and without a branch."""
        cdef uint64_t held = 0, clash = 0, word
        cdef const Cell *cell
        cdef int g, side
        for g in range(self.group_count):
            word = pe_random(random)
            cell = &self.groups[g].cells[word & self.groups[g].cell_mask]
            side = word >> (64 - COIN_BITS) >= cell.limit
            states[g] = cell.state[side]
            clash |= held & cell.held[side]
            held |= cell.held[side]
        return not clash

    cdef inline uint64_t draw_group(self, int g, uint64_t *random, int32_t *state) noexcept nogil:
        """Draw one group's state, and return its cards."""
        cdef const Group *group = &self.groups[g]
        cdef const Cell *cell
        cdef uint64_t word, held = 0
        cdef uint32_t first = 0, last = group.hands - 1, middle
        cdef double target
        cdef int i
        if group.cells != NULL:
            word = pe_random(random)
            cell = &group.cells[word & group.cell_mask]
            i = word >> (64 - COIN_BITS) >= cell.limit
            state[0] = cell.state[i]
            return cell.held[i]
        if group.reach == NULL:
            first = pe_below(random, group.hands)
        else:
            target = coin(random) * group.reach[last]
            while first < last:
                middle = (first + last) // 2
                if group.reach[middle] <= target:
                    first = middle + 1
                else:
                    last = middle
        state[0] = first
        for i in range(self.own_size):
            held |= <uint64_t>1 << self.steps[group.first_step].cards[<size_t>first * self.own_size + i]
        return held

    cdef bint attempt(self, uint64_t *random, uint64_t gone, int32_t *states, int64_t *draws_left) noexcept nogil:
        """Draw a state for each group, and say whether they fit together, clear of the cards that are gone."""
        cdef uint64_t held = 0, in_cluster = 0, cards
        cdef int g = 0, first = 0
        while g < self.group_count:
            draws_left[0] -= 1
            if draws_left[0] < 0:
                return False
            cards = self.draw_group(g, random, states + g)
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
        cdef uint8_t *row
        cdef int g, s, i, edge, last, found = 0, size = self.own_size
        cdef double chance
        while found < block.sets and self.is_simple and not gone:
            found += self.attempt_simply(&state, states[found])
        while found < block.sets:
            found += self.attempt(&state, gone, states[found], &most_draws)
            if most_draws < 0:
                return False
        for g in range(self.group_count):
            for s in range(self.groups[g].last_step, self.groups[g].first_step - 1, -1):
                step = &self.steps[s]
                row = block.cards[block.boards * block.board_size + size * step.player]
                for found in range(block.sets):
                    edge = states[found][g]
                    if s > self.groups[g].first_step:
                        edge, last, chance = step.first_edge[edge], step.first_edge[edge + 1] - 1, coin(&state)
                        while edge < last and chance >= step.reach[edge]:
                            edge += 1
                        states[found][g] = step.source[edge]
                    row[found], row[PE_SETS + found] = step.cards[size * edge], step.cards[size * edge + 1]
                    for i in range(2, size):
                        row[i * PE_SETS + found] = step.cards[size * edge + i]
                # The kernel deals every column, so those that do not count still need hands that fit.
                for i in range(size):
                    memset(row + i * PE_SETS + block.sets, row[i * PE_SETS], PE_SETS - block.sets)
        random[0] = state
        return True

    cdef void lay_out(self, pe_block *block, const uint8_t *layout, uint64_t gone) noexcept nogil:
        """Fill in a block's rows. `layout` has a byte for each: its card, or PE_NO_CARD where it is free or ranged."""
        cdef int row, s, first_own = block.boards * block.board_size
        cdef unsigned ranged = 0
        for s in range(self.step_count):
            ranged |= 1 << self.steps[s].player
        block.ranged_count = block.free_count = block.gone_count = 0
        for row in range(first_own + block.players * block.own_size):
            if row >= first_own and ranged >> ((row - first_own) // block.own_size) & 1:
                block.ranged[block.ranged_count], block.ranged_count = row, block.ranged_count + 1
            elif layout[row] == PE_NO_CARD:
                block.free[block.free_count], block.free_count = row, block.free_count + 1
            else:
                memset(block.cards[row], layout[row], PE_SETS)
        for row in range(52):
            if gone >> row & 1:
                block.gone[block.gone_count], block.gone_count = row, block.gone_count + 1

    def fit_rate(self, int64_t most_draws):
        """Estimate the share of draws that end up in a set, from a fixed stream, so alike for every seed."""
        cdef int32_t states[PE_PLAYERS]
        cdef uint64_t random = 0
        cdef int64_t left = most_draws, fits = 0
        with nogil:
            while left > 0 and fits < 200:
                fits += self.attempt(&random, 0, states, &left)
        return <double>fits * self.group_count / (most_draws - left) if self.group_count else 1.0


@cython.final
cdef class Sampler:
    """`layout` is as JointRanges.lay_out takes it, and `boards` is their number and the size of each."""

    cdef pe_block block
    cdef JointRanges joint
    cdef tuple evaluators

    def __init__(self, Evaluator high not None, Evaluator low, int players, tuple boards not None,
                 bytes layout not None, bytes gone not None, JointRanges joint not None):
        cdef pe_block *block = &self.block
        if len(layout) > 52 or not 0 < players <= PE_PLAYERS:
            raise ValueError("not a deal")
        self.joint, self.evaluators = joint, (high, low)
        block.orders[0], block.orders[1] = &high.order, NULL if low is None else &low.order
        block.boards, block.board_size = boards
        block.players, block.own_size = players, (len(layout) - block.boards * block.board_size) // players
        joint.lay_out(block, layout, sum([1 << card for card in list(gone)]))

    def run(self, uint64_t seed, uint64_t first_block, Py_ssize_t sets, int rounds):
        """Sample `sets` sets of `rounds` deals, each block from its own stream.

        Returns, for each player, the rows of totals.pxd and then the sum of each set's squared shares.
        """
        cdef pe_block block = self.block
        cdef pe_sample sample
        cdef uint64_t random
        cdef bint is_sound = True
        memset(&sample, 0, sizeof(sample))
        block.rounds = rounds
        with nogil:
            while sets > 0 and is_sound:
                random, block.sets = pe_stream(seed, first_block), min(sets, <Py_ssize_t>PE_SETS)
                self.joint.fill(&random, 0, INT64_MAX, &block)
                is_sound = kernels.sample_block(&block, &random, &sample)
                sets, first_block = sets - PE_SETS, first_block + 1
        if not is_sound:
            raise RuntimeError("the sampler dealt an invalid hand")
        return [(sample.shares[p], sample.wins[p], sample.paid[p], *[sample.sides[i][p] for i in range(4)],
                 sample.squares[p]) for p in range(block.players)]
