from libc.stdint cimport uint8_t

from pokereval._native.kernels cimport PE_NO_CARD

cdef enum:
    MAX_WIDTH = 256  # cards in a row
    BUFFER = 8192  # bytes that a caller of Rows.read sets aside


cdef class Rows:
    cdef object array
    cdef const char *data
    cdef readonly int width, hand_size, hands
    cdef int axes, item_size
    cdef bint is_direct, is_packed, has_packed_rows, is_signed, is_swapped
    cdef Py_ssize_t shape[64]
    cdef Py_ssize_t strides[64]
    cdef Py_ssize_t offsets[MAX_WIDTH]

    cdef Py_ssize_t block(self) noexcept nogil
    cdef const uint8_t *read(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil
    cdef void convert(self, const char *first, Py_ssize_t stride, Py_ssize_t count, uint8_t *out) noexcept nogil


cdef inline int unpadded(const uint8_t *cards, int size) noexcept nogil:
    while size and cards[size - 1] == PE_NO_CARD:
        size -= 1
    return size
