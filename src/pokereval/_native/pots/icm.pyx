"""Rows of tournament stacks, through the two methods of kernels/pots/icm_kernel.h.

Stacks must be finite and not negative. Prizes are scaled so that none is above 1, and there is one for each place paid.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport exp, sqrt
from libc.stdint cimport int32_t

import numpy as np

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_ICM_ROWS, pe_finishing_sets

cnp.import_array()

cdef enum:
    NODES = 16

cdef double NODE[NODES]  # Gauss-Legendre's, on 0 to 1
cdef double NODE_WEIGHT[NODES]
nodes, weights = np.polynomial.legendre.leggauss(NODES)
NODE, NODE_WEIGHT = (nodes + 1) / 2, weights / 2


cdef double *doubles(cnp.ndarray array) except NULL:
    return <double *>data_of(array, cnp.NPY_FLOAT64)


cdef inline void scale(const double *stacks, int players, double *out, int gap) noexcept nogil:
    """Make the largest stack 1. A stack with chips stays large enough to divide by."""
    cdef double largest = 1e-300, factor
    cdef int i
    for i in range(players):
        largest = max(largest, stacks[i])
    factor = 1 / largest
    for i in range(players):
        out[i * gap] = max(stacks[i] * factor, 1e-270) if stacks[i] else 0


cdef inline double mean_prize(const double *prizes, int places, int first, int count) noexcept nogil:
    cdef double total = 0
    cdef int place
    for place in range(first, min(first + count, places)):
        total += prizes[place]
    return total / count


cdef inline void pay_empty_row(const double *stacks, const double *before, int players, const double *prizes,
                               int places, double *money) noexcept nogil:
    cdef int i, other, above, level, empty = 0
    for i in range(players):
        empty += stacks[i] == 0
    if not empty:
        return
    cdef double shared = mean_prize(prizes, places, players - empty, empty)
    for i in range(players):
        if stacks[i]:
            continue
        money[i] = shared
        if before != NULL and shared:
            above, level = players - empty, 0
            for other in range(players):
                above += (stacks[other] == 0) & (before[other] > before[i])
                level += (stacks[other] == 0) & (before[other] == before[i])
            money[i] = mean_prize(prizes, places, above, max(level, 1))  # a bad row's NaN is level with nobody


def pay_empty_stacks(cnp.ndarray stacks not None, cnp.ndarray before, cnp.ndarray prizes not None,
                     cnp.ndarray out not None):
    """The players with no chips take the lowest places, in the order of any stacks `before`. Those who tie share."""
    cdef int players = stacks.shape[1], places = prizes.shape[0]
    cdef const double *chips = doubles(stacks)
    cdef const double *earlier = NULL if before is None else doubles(before)
    cdef const double *paid = doubles(prizes)
    cdef double *money = doubles(out)
    cdef Py_ssize_t row, rows = stacks.shape[0]
    with nogil:
        for row in range(rows):
            pay_empty_row(chips + row * players, earlier + row * players if earlier else earlier, players, paid, places,
                          money + row * players)


@cython.final
cdef class FinishingSets:
    """A pe_finishing_sets, with its arrays."""

    cdef pe_finishing_sets sets
    cdef list arrays
    cdef Py_ssize_t count

    def __init__(self, int players, sets_of_size, others, larger):
        self.arrays, self.count, self.sets.players, self.sets.places = [], sum(sets_of_size), players, len(sets_of_size)
        self.sets.sets_of_size = <const int32_t *>kept_data(self.arrays, sets_of_size, cnp.NPY_INT32)
        self.sets.others = <const int32_t *>kept_data(self.arrays, others, cnp.NPY_INT32)
        self.sets.larger = <const int32_t *>kept_data(self.arrays, larger, cnp.NPY_INT32)

    def pay(self, cnp.ndarray stacks not None, cnp.ndarray prizes not None, cnp.ndarray out not None):
        cdef int players = self.sets.players, i, row, rows
        cdef Py_ssize_t left = stacks.shape[0]
        cdef cnp.ndarray scratch = np.zeros((2 * players + self.count) * PE_ICM_ROWS)
        cdef double *scaled = doubles(scratch)
        cdef double *money = scaled + players * PE_ICM_ROWS
        cdef const double *chips = doubles(stacks)
        cdef const double *paid = doubles(prizes)
        cdef double *result = doubles(out)
        with nogil:
            while left:
                rows = min(left, <Py_ssize_t>PE_ICM_ROWS)
                for row in range(rows):
                    scale(chips + row * players, players, scaled + row, PE_ICM_ROWS)
                kernels.icm_by_sets(&self.sets, scaled, paid, money + players * PE_ICM_ROWS, money)
                for row in range(rows):
                    for i in range(players):
                        result[i] = money[i * PE_ICM_ROWS + row]
                    chips, result = chips + players, result + players
                left -= rows


def time_panels(cnp.ndarray stacks not None, int places):
    """Cut time into panels, up to when every prize has gone. Returns their ends, which start from 0.

    The first panel is short enough for every rate. The others grow by a factor of at most e, and by less
    where the number of players who have finished moves quickly against its own spread.
    """
    cdef int players = stacks.shape[0], i
    cdef cnp.ndarray scaled = np.empty(players)
    cdef double *rates = doubles(scaled)
    cdef double time, mean, variance, speed, waiting, unfinished
    scale(doubles(stacks), players, rates, 1)
    time = 1 / max(float(scaled.sum()), 1.0)
    ends = [0.0, time]
    while True:
        mean = variance = speed = unfinished = 0
        with nogil:
            for i in range(players):
                if rates[i]:
                    waiting = exp(-rates[i] * time)
                    mean = mean + 1 - waiting
                    variance += waiting * (1 - waiting)
                    unfinished += waiting
                    speed += rates[i] * time * waiting
        if unfinished < 1e-13 or mean - 8 * sqrt(variance) - 9 > places:
            return ends
        time *= exp(min(1.0, 3.5 * sqrt(variance + 0.01) / (speed + 1e-300)))
        ends.append(time)


def integrate_panel(cnp.ndarray stacks not None, cnp.ndarray prizes not None, double start, double stop,
                    cnp.ndarray money not None):
    """Add one panel's part of each player's expected prize."""
    cdef int players = stacks.shape[0], places = prizes.shape[0], node
    cdef cnp.ndarray scratch = np.empty(4 * players)
    cdef double *rates = doubles(scratch)
    cdef const double *paid = doubles(prizes)
    cdef double *sums = doubles(money)
    scale(doubles(stacks), players, rates, 1)
    with nogil:
        for node in range(NODES):
            kernels.icm_at_time(rates, players, paid, places, start + NODE[node] * (stop - start),
                                NODE_WEIGHT[node] * (stop - start), rates + players, sums)
