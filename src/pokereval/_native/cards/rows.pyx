"""Reads an integer array of any dtype, strides or broadcast as rows of bytes, a block at a time."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_BAD_CARD, PE_PREFETCH

cnp.import_array()

# Read as unsigned, a negative number of two bytes or more is past 255 like any other bad value.
ctypedef fused item:
    int8_t
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline uint8_t narrow(const char *address, item *kind, int shift) noexcept nogil:
    """A value as a byte, or PE_BAD_CARD. `shift` says where a foreign byte order keeps the low byte."""
    cdef item value
    memcpy(&value, address, sizeof(item))
    if item is int8_t:
        return <uint8_t>value if value >= 0 else <uint8_t>PE_BAD_CARD
    else:
        return PE_BAD_CARD if value & <item>~(<item>255 << shift) else <uint8_t>(value >> shift)


cdef inline bint narrow_packed(const char *first, item *kind, Py_ssize_t count, uint8_t *out) noexcept nogil:
    """Truncate neighbouring values, in a loop that vectorises. False if one of them does not fit a byte."""
    cdef item value, seen = 0
    cdef Py_ssize_t i
    if item is uint64_t:
        return kernels.narrow_longs(first, count, out)
    else:
        for i in range(count):
            memcpy(&value, first + i * sizeof(item), sizeof(item))
            seen |= value
            out[i] = <uint8_t>value
        return <uint64_t>seen <= 255


cdef inline Py_ssize_t copy_short_rows(const char *first, Py_ssize_t stride, int width, Py_ssize_t count, uint8_t *out) noexcept nogil:
    """Copy rows of up to eight bytes as whole words, each overwriting the spare bytes of the one before.

    It stops where a word would reach past the last row, on either side, and returns how many rows it copied.
    """
    cdef Py_ssize_t row = 0
    cdef int i
    while row + 16 <= count:
        PE_PREFETCH(<const void *>(<size_t>first + (row + 256) * stride))
        PE_PREFETCH(<const void *>(<size_t>first + (row + 260) * stride))
        for i in range(8):
            memcpy(out + (row + i) * width, first + (row + i) * stride, 8)
        row += 8
    return row


cdef void narrow_rows(Rows rows, const char *first, item *kind, Py_ssize_t stride, Py_ssize_t count,
                      uint8_t *out) noexcept nogil:
    cdef int width = rows.width, shift = 8 * (sizeof(item) - 1) * rows.is_swapped
    cdef Py_ssize_t row, column
    cdef const char *start
    if rows.is_packed and not shift and narrow_packed(first, kind, count * width, out):
        return
    if stride == 0 and count > 1:
        narrow_rows(rows, first, kind, stride, 1, out)
        row = 1
        while row < count:
            memcpy(out + row * width, out, min(row, count - row) * width)
            row *= 2
        return
    if item is uint8_t:
        if rows.has_packed_rows and width <= 8 and stride >= width:
            row = copy_short_rows(first, stride, width, count, out)
            first, out, count = first + row * stride, out + row * width, count - row
    for column in range(width):
        start = first + rows.offsets[column]
        for row in range(count):
            out[row * width + column] = narrow(start + row * stride, kind, shift)


@cython.final
cdef class Rows:
    """`array` broadcast to `shape` rows, each made of its last `row_axes` axes: cards, or seats and cards."""

    def __init__(self, cnp.ndarray array not None, tuple shape not None, int row_axes=1):
        cdef int leading = array.ndim - row_axes, axis, at
        cdef Py_ssize_t size, stride
        self.array = array
        self.data = cnp.PyArray_BYTES(array)
        self.item_size = cnp.PyArray_ITEMSIZE(array)
        self.is_signed = cnp.PyArray_ISSIGNED(array)
        self.is_swapped = cnp.PyArray_ISBYTESWAPPED(array)
        size = array.shape[leading] if row_axes == 2 else 1
        if not cnp.PyArray_ISINTEGER(array) or max(size, 1) * max(array.shape[array.ndim - 1], 1) > MAX_WIDTH:
            raise ValueError("not rows of cards")
        self.hands, self.hand_size = size, array.shape[array.ndim - 1]
        self.width = self.hands * self.hand_size

        self.is_packed = True
        for at in range(self.width):
            self.offsets[at] = (at % self.hand_size * array.strides[array.ndim - 1]
                                + at // self.hand_size * array.strides[leading])
            self.is_packed &= self.offsets[at] == at * self.item_size

        # Axes that follow on from each other in memory merge, so that runs are as long as they can be.
        self.axes = 0
        for axis in range(len(shape)):
            size = shape[axis]
            stride = array.strides[axis] if leading and array.shape[axis] > 1 else 0
            if self.axes and self.strides[self.axes - 1] == size * stride:
                self.shape[self.axes - 1] *= size
                self.strides[self.axes - 1] = stride
            elif size != 1:
                self.shape[self.axes], self.strides[self.axes] = size, stride
                self.axes += 1
        if not self.axes:
            self.axes, self.shape[0], self.strides[0] = 1, 1, self.width * self.item_size
        self.has_packed_rows = self.is_packed
        self.is_packed &= self.strides[self.axes - 1] == self.width * self.item_size
        self.is_direct = not self.width or (
            self.is_packed and self.axes == 1 and self.item_size == 1 and not self.is_signed)

    cdef Py_ssize_t block(self) noexcept nogil:
        """The most rows that one read may ask for: a whole number of vectors."""
        # Wide integers come in short blocks, so that memory is being read while the block before is worked on.
        return 1 << 30 if self.is_direct else min(BUFFER // self.width // 32 * 32, 128 if self.item_size == 8 else BUFFER)

    cdef const uint8_t *read(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil:
        """The rows in place where they are packed bytes already, else converted into `buffer`."""
        cdef Py_ssize_t done = 0, rest, run, offset
        cdef int axis, last = self.axes - 1
        if self.is_direct:
            return <const uint8_t *>self.data + start * self.width
        while done < count:
            rest, offset = start + done, 0
            run = min(count - done, self.shape[last] - rest % self.shape[last])
            for axis in range(last, -1, -1):
                offset += rest % self.shape[axis] * self.strides[axis]
                rest //= self.shape[axis]
            self.convert(self.data + offset, self.strides[last], run, buffer + done * self.width)
            done += run
        return buffer

    cdef void convert(self, const char *first, Py_ssize_t stride, Py_ssize_t count, uint8_t *out) noexcept nogil:
        if self.item_size == 8:
            narrow_rows(self, first, <uint64_t *>NULL, stride, count, out)
        elif self.item_size == 4:
            narrow_rows(self, first, <uint32_t *>NULL, stride, count, out)
        elif self.item_size == 2:
            narrow_rows(self, first, <uint16_t *>NULL, stride, count, out)
        elif self.is_signed:
            narrow_rows(self, first, <int8_t *>NULL, stride, count, out)
        else:
            narrow_rows(self, first, <uint8_t *>NULL, stride, count, out)


def first_bad_row(Rows rows not None, Py_ssize_t start, Py_ssize_t stop, bint may_repeat):
    """The first row with a byte that is no card, a card after padding or (unless allowed) a card twice; or -1."""
    cdef uint8_t buffer[BUFFER]
    cdef const uint8_t *cards
    cdef Py_ssize_t row, count
    cdef uint64_t seen
    cdef uint8_t card
    cdef int i
    while start < stop:
        count = min(stop - start, rows.block())
        cards = rows.read(start, count, buffer)
        for row in range(count):
            seen = 0
            for i in range(unpadded(cards, rows.width)):
                card = cards[i]
                if card >= 52 or (seen >> card & 1 and not may_repeat):
                    return start + row
                seen |= <uint64_t>1 << card
            cards += rows.width
        start += count
    return -1
