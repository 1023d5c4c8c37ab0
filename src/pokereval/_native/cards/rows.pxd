cimport numpy as cnp
from libc.stdint cimport uint8_t
from libc.string cimport memchr

from pokereval._native.kernels cimport PE_NO_CARD, pe_layout, pe_rows

cdef enum:
    # The bytes that a caller of Rows.read sets aside, with 64 for PE_SPILL. Memory is slow at the start of each block,
    # so work that is as quick as ranking takes the long buffer.
    BUFFER = 8192 + 64
    LONG_BUFFER = 32768 + 64


cdef class Rows:
    cdef object array
    cdef const uint8_t *data
    cdef readonly int width, hand_size, hands
    cdef pe_layout layout
    cdef int axes
    cdef int group  # the rows of a short last axis, which `layout` takes as one
    cdef int copies  # how often each row comes, along a short last axis that is broadcast
    cdef bint is_packed, is_direct, is_swapped
    cdef Py_ssize_t shape[64]
    cdef Py_ssize_t strides[64]

    cdef Py_ssize_t block(self, Py_ssize_t buffer_size=*) noexcept nogil
    cdef const uint8_t *read(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil
    cdef void pack(self, Py_ssize_t start, Py_ssize_t count, uint8_t *out) noexcept nogil
    cdef pe_rows read_ahead(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil
    cdef void convert(self, const uint8_t *first, Py_ssize_t count, uint8_t *out) noexcept nogil
    cdef void convert_each(self, const uint8_t *first, Py_ssize_t count, uint8_t *out) noexcept nogil


cdef const uint8_t *pack_few(cnp.ndarray array, uint8_t *buffer) except? NULL


cdef inline int unpadded(const uint8_t *cards, int size) noexcept nogil:
    while size and cards[size - 1] == PE_NO_CARD:
        size -= 1
    return size


cdef inline Py_ssize_t next_zero(const uint8_t *flags, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef const uint8_t *found = <const uint8_t *>memchr(flags + start, 0, stop - start)
    return stop if found == NULL else found - flags
