from libc.stdint cimport int64_t

from pokereval._native.equity.class_blocks cimport ClassBlocks

cdef enum:
    STAGE_PARTS = 1 << 14


cdef struct Sums:
    # Where counting adds what it finds, in PE_DEAL_UNITS but for `met` and `pairs`.
    bint wants_tallies
    double tallies[3][4]  # as in a pe_omaha_block
    double score  # in place of those
    double met, pairs  # the weight and the number of the pairs of hands that share no card
    # For a first player without weights, in place of all those: [hand, as sorted][its score, or the weight that it
    # meets]. Each is multiplied by its scale and cut to a whole number, so that its sum is the same in any order.
    int64_t *by_hand
    double score_scale, met_scale


cdef int count_parts(const ClassBlocks *built, int64_t start, int64_t stop, void *scratch, Sums *sums) noexcept nogil
