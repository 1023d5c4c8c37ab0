from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokereval._native.kernels cimport PE_PLAYERS, pe_order


cdef struct Boardless:
    const pe_order *orders[2]  # the high, and the low or NULL
    int players, size
    uint8_t known[PE_PLAYERS][8]
    int known_size[PE_PLAYERS]
    uint64_t unseen


cdef double boardless_ns(const Boardless *spot) noexcept nogil
cdef int64_t count_boardless(const Boardless *spot, double *totals) noexcept nogil
