cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from pokereval._native.kernels cimport PE_PLAYERS, pe_block, pe_order


cdef struct Cell:
    # Of an alias table: a coin below `limit` picks outcome 0, and any other outcome 1.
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
    # A group of one player with many hands has no cells, which would not fit in memory or in the caches.
    const Cell *cells
    const double *reach  # then the running sum of its weights, or NULL where they are equal
    uint32_t hands
    bint joins_earlier  # it is in one cluster with the group before it
    uint64_t cell_mask
    int first_step, last_step


@cython.final
cdef class JointRanges:
    cdef Group groups[PE_PLAYERS]
    cdef Step steps[PE_PLAYERS]
    cdef int group_count, step_count, own_size
    cdef bint is_simple  # every group has cells and is a cluster of its own
    cdef list arrays

    cdef bint attempt_simply(self, uint64_t *random, int32_t *states) noexcept nogil
    cdef uint64_t draw_group(self, int g, uint64_t *random, int32_t *state) noexcept nogil
    cdef bint attempt(self, uint64_t *random, uint64_t gone, int32_t *states, int64_t *draws_left) noexcept nogil
    cdef bint fill(self, uint64_t *random, uint64_t gone, int64_t most_draws, pe_block *block) noexcept nogil
    cdef void lay_out(self, pe_block *block, const uint8_t *layout, uint64_t gone) noexcept nogil
