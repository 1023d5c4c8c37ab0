"""Draws ranged hands from their joint distribution, and hands blocks of them to the sampling kernel.

_equity/joint_ranges.py describes the groups. A draw in which two groups clash is thrown away whole, which keeps it unbiased.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.kernels cimport PE_PLAYERS, PE_SETS, pe_block, pe_random, pe_sample, pe_stream

cnp.import_array()

SETS = PE_SETS

cdef enum:
    COIN_BITS = 40  # of each random word; the rest choose a cell


cdef struct Cell:
    # Of an alias alias: a coin below `limit` picks outcome 0, and any other outcome 1.
    uint64_t limit
    uint64_t held[2]
    int32_t state[2]


cdef struct Step:
    int player
    const int32_t *first_edge  # by state
    const double *reach  # by edge: the chance of this edge or an earlier one of its state
    const int32_t *source
    const uint8_t *cards


cdef struct Group:
    const Cell *cells
    uint64_t cell_mask
    int first_step, last_step


cdef cnp.ndarray alias_cells(cnp.ndarray held, cnp.ndarray weights):
    """Vose's method, over a power of two of cells so that some bits of a random word choose one evenly."""
    cdef Py_ssize_t count = len(weights), size = 1 << int(count - 1).bit_length(), small = 0, large = size, i, giver
    cdef cnp.ndarray alias = np.zeros(size * sizeof(Cell), np.uint8), scaled = np.zeros(size), queue = np.empty(size, np.intp)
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


@cython.final
cdef class JointRanges:
    cdef Group groups[PE_PLAYERS]
    cdef Step steps[PE_PLAYERS]
    cdef int group_count, step_count
    cdef list arrays

    def __init__(self, groups):
        cdef Group *group
        cdef Step *step
        self.arrays = []
        if sum([len(given.steps) for given in groups]) > PE_PLAYERS:
            raise ValueError("too many players")
        for given in groups:
            alias = alias_cells(np.ascontiguousarray(given.held, np.uint64), given.weights)
            group = &self.groups[self.group_count]
            group.cells, group.cell_mask = <const Cell *>kept_data(self.arrays, alias, cnp.NPY_UINT8), len(alias) // sizeof(Cell) - 1
            group.first_step, group.last_step = self.step_count, self.step_count + len(given.steps) - 1
            self.group_count += 1
            for edges in given.steps:
                step = &self.steps[self.step_count]
                step.player, step.cards = edges.player, <const uint8_t *>kept_data(self.arrays, edges.cards, cnp.NPY_UINT8)
                step.first_edge = <const int32_t *>kept_data(self.arrays, edges.first_edge, cnp.NPY_INT32)
                step.reach = <const double *>kept_data(self.arrays, edges.reach, cnp.NPY_FLOAT64)
                step.source = <const int32_t *>kept_data(self.arrays, edges.source, cnp.NPY_INT32)
                self.step_count += 1

    cdef inline bint attempt(self, uint64_t *random, int32_t *states) noexcept nogil:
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

    cdef void fill(self, uint64_t *random, pe_block *block) noexcept nogil:
        cdef int32_t states[PE_SETS + 1][PE_PLAYERS]
        cdef uint64_t state = random[0]
        cdef const Step *step
        cdef uint8_t *row
        cdef int g, s, edge, last, found = 0
        cdef double coin
        while found < block.sets:
            found += self.attempt(&state, states[found])
        for g in range(self.group_count):
            for s in range(self.groups[g].last_step, self.groups[g].first_step - 1, -1):
                step = &self.steps[s]
                row = block.cards[5 + 2 * step.player]
                for found in range(block.sets):
                    edge = states[found][g]
                    if s > self.groups[g].first_step:
                        edge, last = step.first_edge[edge], step.first_edge[edge + 1] - 1
                        coin = <double>(pe_random(&state) >> 11) / (<uint64_t>1 << 53)
                        while edge < last and coin >= step.reach[edge]:
                            edge += 1
                        states[found][g] = step.source[edge]
                    row[found], row[PE_SETS + found] = step.cards[2 * edge], step.cards[2 * edge + 1]
                # The kernel deals every column, so those that do not count still need hands that fit.
                memset(row + block.sets, row[0], PE_SETS - block.sets)
                memset(row + PE_SETS + block.sets, row[PE_SETS], PE_SETS - block.sets)
        random[0] = state

    def fit_rate(self, Py_ssize_t most_attempts):
        """The share of draws without a clash, estimated from a fixed stream, so alike for every seed."""
        cdef int32_t states[PE_PLAYERS]
        cdef uint64_t random = 0
        cdef Py_ssize_t attempts = 0, fits = 0
        with nogil:
            while attempts < most_attempts and fits < 200:
                fits += self.attempt(&random, states)
                attempts += 1
        return <double>fits / attempts


@cython.final
cdef class Sampler:
    """`layout` has a byte for each row of pe_block.cards: its card, or 255 where it is free or ranged."""

    cdef pe_block block
    cdef JointRanges joint
    cdef tuple evaluators

    def __init__(self, Evaluator high not None, Evaluator low, int players, bytes layout not None, bytes gone not None,
                 JointRanges joint not None):
        cdef pe_block *block = &self.block
        cdef int row
        if len(layout) > 52 or len(gone) > 52 or not 0 < players <= PE_PLAYERS:
            raise ValueError("not a deal")
        self.joint, self.evaluators = joint, (high, low)
        block.orders[0], block.orders[1] = &high.order, NULL if low is None else &low.order
        block.players, block.own_size = players, (len(layout) - 5) // players
        ranged = [5 + 2 * joint.steps[s].player + i for s in range(joint.step_count) for i in range(2)]
        for row in range(len(layout)):
            memset(block.cards[row], layout[row], PE_SETS)
            if row in ranged:
                block.ranged[block.ranged_count] = row
                block.ranged_count += 1
            elif layout[row] == 255:
                block.free[block.free_count] = row
                block.free_count += 1
        for card in sorted(gone):
            block.gone[block.gone_count] = card
            block.gone_count += 1

    def run(self, uint64_t seed, uint64_t first_block, Py_ssize_t sets, int rounds):
        """Per player, (shares, wins, paid, squares) over `sets` sets of `rounds` deals. Each block has its own stream."""
        cdef pe_block block = self.block
        cdef pe_sample sample
        cdef uint64_t random
        cdef bint is_sound = True
        memset(&sample, 0, sizeof(sample))
        block.rounds = rounds
        with nogil:
            while sets > 0 and is_sound:
                random, block.sets = pe_stream(seed, first_block), min(sets, <Py_ssize_t>PE_SETS)
                self.joint.fill(&random, &block)
                is_sound = kernels.sample_block(&block, &random, &sample)
                sets, first_block = sets - PE_SETS, first_block + 1
        if not is_sound:
            raise RuntimeError("the sampler dealt an invalid hand")
        return [(sample.shares[p], sample.wins[p], sample.paid[p], sample.squares[p]) for p in range(block.players)]
