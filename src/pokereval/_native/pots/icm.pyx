"""Rows of tournament stacks, through the two methods of kernels/pots/icm_kernel.h.

Stacks must be finite and not negative. Prizes are scaled so that none is above 1, and there is one for each place paid.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport exp, sqrt
from libc.stdint cimport int32_t

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_ICM_ROWS, pe_finishing_sets

cnp.import_array()

cdef enum:
    NODES = 16

cdef double NODE[NODES]  # Gauss-Legendre's, on 0 to 1
cdef double NODE_WEIGHT[NODES]
nodes, weights = np.polynomial.legendre.leggauss(NODES)
NODE, NODE_WEIGHT = (nodes + 1) / 2, weights / 2


cdef inline void scale(const double *stacks, int players, double *out, int gap) noexcept nogil:
    """Make the largest stack 1. A stack with chips stays large enough to divide by."""
    cdef double largest = 1e-300, factor
    cdef int i
    for i in range(players):
        largest = max(largest, stacks[i])
    factor = 1 / largest
    for i in range(players):
        out[i * gap] = max(stacks[i] * factor, 1e-270) if stacks[i] else 0


cdef inline void pay_empty_stacks(const double *stacks, int players, const double[::1] prizes, double *money) noexcept nogil:
    """The players with no chips share the lowest places equally."""
    cdef int i, empty = 0
    cdef double total = 0
    for i in range(players):
        empty += stacks[i] == 0
    if empty:
        for i in range(players - empty, prizes.shape[0]):
            total += prizes[i]
        for i in range(players):
            money[i] = money[i] if stacks[i] else total / empty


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

    def pay(self, const double[:, ::1] stacks not None, const double[::1] prizes not None, double[:, ::1] out not None):
        cdef int players = self.sets.players, i, row, rows
        cdef double[:, ::1] scaled = np.zeros((players, PE_ICM_ROWS)), money = np.empty((players, PE_ICM_ROWS))
        cdef double[::1] chances = np.empty(self.count * PE_ICM_ROWS)
        cdef Py_ssize_t first = 0
        with nogil:
            while first < stacks.shape[0]:
                rows = min(stacks.shape[0] - first, <Py_ssize_t>PE_ICM_ROWS)
                for row in range(rows):
                    scale(&stacks[first + row, 0], players, &scaled[0, row], PE_ICM_ROWS)
                kernels.icm_by_sets(&self.sets, &scaled[0, 0], &prizes[0], &chances[0], &money[0, 0])
                for row in range(rows):
                    for i in range(players):
                        out[first + row, i] = money[i, row]
                    pay_empty_stacks(&stacks[first + row, 0], players, prizes, &out[first + row, 0])
                first += rows


def time_panels(const double[::1] stacks not None, int places):
    """Cut time into panels, up to when every prize has gone. Returns their ends, which start from 0.

    The first panel is short enough for every rate. The others grow by a factor of at most e, and by less
    where the number of players who have finished moves quickly against its own spread.
    """
    cdef int players = stacks.shape[0], i
    cdef double[::1] rates = np.empty(players)
    cdef double time, mean, variance, speed, waiting, unfinished
    scale(&stacks[0], players, &rates[0], 1)
    time = 1 / max(float(np.sum(rates)), 1.0)
    ends = [0.0, time]
    while True:
        mean = variance = speed = unfinished = 0
        with nogil:
            for i in range(players):
                if rates[i]:
                    waiting = exp(-rates[i] * time)
                    mean, variance, unfinished = mean + 1 - waiting, variance + waiting * (1 - waiting), unfinished + waiting
                    speed += rates[i] * time * waiting
        if unfinished < 1e-13 or mean - 8 * sqrt(variance) - 9 > places:
            return ends
        time *= exp(min(1.0, 3.5 * sqrt(variance + 0.01) / (speed + 1e-300)))
        ends.append(time)


def integrate_panel(const double[::1] stacks not None, const double[::1] prizes not None, double start, double stop,
                    double[::1] money not None):
    """Add one panel's part of each player's expected prize."""
    cdef int players = stacks.shape[0], node
    cdef double[::1] scratch = np.empty(4 * players)
    cdef double *rates = &scratch[3 * players]
    with nogil:
        scale(&stacks[0], players, rates, 1)
        for node in range(NODES):
            kernels.icm_at_time(rates, players, &prizes[0], prizes.shape[0], start + NODE[node] * (stop - start),
                                NODE_WEIGHT[node] * (stop - start), &scratch[0], &money[0])
