from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t

from pokereval._native.kernels cimport pe_outcomes


cdef struct SweptList:
    int count, size
    const uint8_t *cards  # [hand][size]
    const double *weights  # NULL where all are 1
    int32_t *first_subset  # by hand, with one more at the end
    uint32_t *subsets  # each is twice its number, plus 1 if it has an odd number of cards


cdef struct SharedSubsets:
    SweptList lists[2]
    int count


cdef struct Ranked:
    # By list and hand. A high of 0 leaves the hand out, and a game with no low has NULL lows.
    const int16_t *high[2]
    const int16_t *low[2]


cdef int find_shared_subsets(SharedSubsets *shared) noexcept nogil
cdef void free_shared_subsets(SharedSubsets *shared) noexcept nogil
cdef int sweep_pairs(const SharedSubsets *shared, const Ranked *ranked, bint is_weighted, double met,
                     pe_outcomes *outcomes) noexcept nogil
