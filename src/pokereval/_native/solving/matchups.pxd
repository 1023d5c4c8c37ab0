from libc.stdint cimport uint64_t

from pokereval._native.kernels cimport pe_lined_up, pe_order


cdef void line_up(const pe_order *order, uint64_t board_key, uint64_t board_bits, uint64_t among,
                  pe_lined_up *line) noexcept nogil
