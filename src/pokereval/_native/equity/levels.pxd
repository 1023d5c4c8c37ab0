cimport cython

from pokereval._native.kernels cimport pe_levels


@cython.final
cdef class Levels:
    cdef pe_levels levels
    cdef list arrays
