from libc.stdint cimport int16_t, uint32_t

from pokereval._native.kernels cimport pe_lowest_bit


cdef inline uint32_t best_seats(const int16_t *ranks, uint32_t among) noexcept nogil:
    """The seats with the highest rank, or none where all have rank 0."""
    cdef int rank, best = 1
    cdef uint32_t seat, found = 0
    while among:
        seat, rank = among & -among, ranks[pe_lowest_bit(among)]
        found = found & -<uint32_t>(rank <= best) | seat & -<uint32_t>(rank >= best)
        best, among = max(best, rank), among ^ seat
    return found
