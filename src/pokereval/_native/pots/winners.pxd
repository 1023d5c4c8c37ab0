from libc.stdint cimport int16_t, uint32_t

cdef extern from "pots/winners.h" nogil:
    uint32_t pe_best_seats(const int16_t *ranks, uint32_t among)
    void pe_share_pot(int seats, uint32_t high, uint32_t low, double *out)
