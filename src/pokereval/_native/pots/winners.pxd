from libc.stdint cimport int16_t, uint32_t

from pokereval._native.kernels cimport pe_count_bits, pe_lowest_bit


cdef inline uint32_t best_seats(const int16_t *ranks, uint32_t among) noexcept nogil:
    """The seats with the highest rank, or none where all have rank 0."""
    cdef int rank, best = 1
    cdef uint32_t seat, found = 0
    while among:
        seat, rank = among & -among, ranks[pe_lowest_bit(among)]
        found = found & -<uint32_t>(rank <= best) | seat & -<uint32_t>(rank >= best)
        best, among = max(best, rank), among ^ seat
    return found


cdef inline void share_pot(int seats, uint32_t high, uint32_t low, double *out) noexcept nogil:
    """Give each seat its share of one pot, from the sets of winners. Some seat must win the high."""
    cdef double high_share = (0.5 if low else 1.0) / pe_count_bits(high)
    cdef double low_share = 0.5 / pe_count_bits(low) if low else 0.0
    cdef int seat
    for seat in range(seats):
        out[seat] = high_share * (high >> seat & 1) + low_share * (low >> seat & 1)
