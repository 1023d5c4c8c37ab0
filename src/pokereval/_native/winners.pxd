from libc.stdint cimport int16_t, uint32_t


cdef inline uint32_t best_seats(const int16_t *ranks, int seats, uint32_t among) noexcept nogil:
    """The seats with the highest rank, or none where all have rank 0."""
    cdef int seat, best = 1
    cdef uint32_t found = 0
    for seat in range(seats):
        best = max(best, ranks[seat] * <int>(among >> seat & 1))
    for seat in range(seats):
        found |= <uint32_t>(ranks[seat] == best) << seat
    return found & among
