from pokereval._native.kernels cimport pe_kernels

cdef const pe_kernels *kernels
