cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from pokereval._native.equity.players cimport Chances
from pokereval._native.equity.spot cimport Spot
from pokereval._native.kernels cimport PE_PLAYERS, pe_block


cdef struct Step:
    int player
    const int32_t *first_edge  # by state
    const double *reach  # by edge: the chance of this edge or an earlier one of its state
    const int32_t *source
    const uint8_t *cards


cdef struct Group:
    uint32_t states
    const uint64_t *held
    Chances chances
    bint joins_earlier  # it is in one cluster with the group before it
    int first_step, last_step


cdef struct Joint:
    Group groups[PE_PLAYERS]
    Step steps[PE_PLAYERS]
    int group_count, step_count
    bint has_clusters
    uint64_t cards  # of all the states
    uint64_t gone  # cards that some states have, but no draw may
    double fit_rate  # the share of draws that end up in a set


@cython.final
cdef class JointRanges:
    cdef Joint joint
    cdef list arrays


cdef void take_ranges_singly(const Spot *spot, Joint *joint) noexcept nogil
cdef void measure_fit(Joint *joint, int64_t most_draws, int enough_fits) noexcept nogil
cdef void draw_hands(const Joint *joint, uint64_t *random, pe_block *block) noexcept nogil
