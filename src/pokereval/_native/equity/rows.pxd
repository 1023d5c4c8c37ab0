cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from pokereval._native.cards.rows cimport BUFFER
from pokereval._native.equity.costs cimport Plan
from pokereval._native.equity.planner cimport Planner
from pokereval._native.equity.players cimport RangeData
from pokereval._native.equity.repeats cimport Repeats
from pokereval._native.equity.spot cimport Cards, Spot
from pokereval._native.equity.stakes cimport StakeRows
from pokereval._native.kernels cimport PE_PLAYERS

cdef enum:
    HANDS, NUMBERS, DEAD, BOARD, SECOND_BOARD, PART_COUNT


cdef struct Reader:
    # A thread's place in the rows.
    Py_ssize_t first, stop  # those that `parts` has
    const uint8_t *parts[PART_COUNT]
    Cards cards
    Spot spot
    Plan plan
    bint wants_plans
    bint is_reusable  # whether the next row may change the cards of the spot, and keep its plan
    bint is_reused
    uint64_t planned_kind
    RangeData *planned_ranges[PE_PLAYERS]
    uint8_t buffers[PART_COUNT][BUFFER]


@cython.final
cdef class SpotRows:
    cdef Planner planner
    cdef Spot blank
    cdef tuple parts, players
    cdef void *part_at[PART_COUNT]
    cdef void **player_at
    cdef int part_count, width
    cdef Py_ssize_t count, block, player_count
    cdef uint64_t first_row
    cdef bint keeps_bad
    cdef object in_bulk, player_table
    cdef Repeats repeats
    cdef readonly cnp.ndarray out
    cdef readonly Py_ssize_t surveyed
    cdef Py_ssize_t marked  # the rows that Cohorts has marked
    cdef public bint has_unanswered
    cdef readonly double different_rows_ns, other_rows_ns, slow_ns

    cdef cnp.ndarray new_reader(self, Reader **place)
    cdef void fetch(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) noexcept nogil
    cdef const uint8_t *part(self, const Reader *reader, int part, Py_ssize_t row) noexcept nogil
    cdef bint find_cards(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) noexcept nogil
    cdef int read_anew(self, Reader *reader) except -1 nogil
    cdef int read(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop, StakeRows stakes) except -1 nogil
    cdef void copy_repeat(self, double *out) noexcept nogil
    cdef bint answer_in_bulk(self, Reader *reader, Py_ssize_t start, Py_ssize_t stop) except -1

    cdef inline double *answer_of(self, Py_ssize_t row) noexcept nogil:
        return <double *>cnp.PyArray_DATA(self.out) + row * self.width
