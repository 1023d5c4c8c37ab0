"""Reads an integer array of any dtype, strides or broadcast as rows of bytes, a block at a time."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_BAD_CARD, PE_JOKER, PE_MOST_IN_ROW, PE_SPILL, pe_rows_at

cnp.import_array()

MOST_IN_ROW = PE_MOST_IN_ROW

cdef enum:
    # Bytes a row: about what can arrive while a hand is ranked. The processor's own prefetching brings the rest faster.
    MOST_FETCHED_AHEAD = 20

# Read as unsigned, a negative number of two bytes or more is past 255 like any other bad value.
ctypedef fused item:
    int8_t
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline uint8_t narrow(const uint8_t *address, item *kind, int shift) noexcept nogil:
    """A value as a byte, or PE_BAD_CARD. `shift` says where a foreign byte order keeps the low byte."""
    cdef item value
    memcpy(&value, address, sizeof(item))
    if item is int8_t:
        return <uint8_t>value if value >= 0 else <uint8_t>PE_BAD_CARD
    else:
        return PE_BAD_CARD if value & <item>~(<item>255 << shift) else <uint8_t>(value >> shift)


cdef void narrow_each(Rows rows, const uint8_t *first, item *kind, Py_ssize_t count, uint8_t *out) noexcept nogil:
    cdef int width = rows.width, shift = 8 * (sizeof(item) - 1) * rows.is_swapped
    cdef Py_ssize_t row, column, stride = rows.layout.stride
    cdef const uint8_t *start
    for column in range(width):
        start = first + rows.layout.offsets[column]
        for row in range(count):
            out[row * width + column] = narrow(start + row * stride, kind, shift)


@cython.final
cdef class Rows:
    """`array` broadcast to `shape` rows, each made of its last `row_axes` axes: cards, or seats and cards."""

    def __init__(self, cnp.ndarray array not None, tuple shape not None, int row_axes=1):
        cdef int leading = array.ndim - row_axes, axis, at
        cdef Py_ssize_t size, stride
        cdef pe_layout *layout = &self.layout
        self.array = array
        self.data = <const uint8_t *>cnp.PyArray_DATA(array)
        layout.item_size = cnp.PyArray_ITEMSIZE(array)
        layout.is_signed = cnp.PyArray_ISSIGNED(array)
        self.is_swapped = cnp.PyArray_ISBYTESWAPPED(array)
        size = array.shape[leading] if row_axes == 2 else 1
        if not cnp.PyArray_ISINTEGER(array) or max(size, 1) * max(array.shape[array.ndim - 1], 1) > PE_MOST_IN_ROW:
            raise ValueError("not rows of cards")
        self.hands, self.hand_size = size, array.shape[array.ndim - 1]
        self.width = layout.width = self.hands * self.hand_size

        layout.has_whole_rows = True
        for at in range(self.width):
            layout.offsets[at] = (at % self.hand_size * array.strides[array.ndim - 1]
                                  + at // self.hand_size * array.strides[leading])
            layout.has_whole_rows &= layout.offsets[at] == at * layout.item_size
        size = layout.item_size
        for axis in range(array.ndim):
            size += max((array.shape[axis] - 1) * array.strides[axis], 0)
        layout.end = self.data + size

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
            self.axes, self.shape[0], self.strides[0] = 1, 1, self.width * layout.item_size
        layout.stride = self.strides[self.axes - 1]
        self.is_direct = not self.width or (layout.has_whole_rows and layout.stride == self.width and self.axes == 1
                                            and layout.item_size == 1 and not layout.is_signed)

    cdef Py_ssize_t block(self, Py_ssize_t buffer_size=BUFFER) noexcept nogil:
        """The most rows that one read may ask for: a multiple of 64 where that many fit, and else 32."""
        return 1 << 30 if self.is_direct else max((buffer_size - PE_SPILL) // self.width // 64 * 64, 32)

    cdef const uint8_t *read(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil:
        """The rows in place where they are packed bytes already, else converted into `buffer`."""
        cdef Py_ssize_t done = 0, rest, run, offset
        cdef int axis, last = self.axes - 1
        if self.is_direct:
            return self.data + start * self.width
        while done < count:
            rest, offset = start + done, 0
            run = min(count - done, self.shape[last] - rest % self.shape[last])
            for axis in range(last, -1, -1):
                offset += rest % self.shape[axis] * self.strides[axis]
                rest //= self.shape[axis]
            self.convert(self.data + offset, run, buffer + done * self.width)
            done += run
        return buffer

    cdef pe_rows read_ahead(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil:
        """As `read`, naming the next block so that a kernel can have it fetched while it works on this one."""
        cdef pe_rows rows = pe_rows_at(self.read(start, count, buffer), self.width)
        if not self.is_direct and self.axes == 1 and self.layout.has_whole_rows and self.layout.stride > 0:
            rows.later = <uintptr_t>self.data + (start + count) * self.layout.stride
            rows.later_bytes = min(self.layout.stride, <ptrdiff_t>MOST_FETCHED_AHEAD)
        return rows

    cdef void convert(self, const uint8_t *first, Py_ssize_t count, uint8_t *out) noexcept nogil:
        """Pack rows that follow each other on the last axis."""
        cdef Py_ssize_t done = 1
        if self.layout.stride == 0 and count > 1:
            self.convert(first, 1, out)
            while done < count:
                memcpy(out + done * self.width, out, min(done, count - done) * self.width)
                done *= 2
        elif self.is_swapped or not kernels.pack_rows(&self.layout, first, count, out):
            for done in range(0, count, 256):  # few enough to stay in the cache from one column to the next
                self.convert_each(first + done * self.layout.stride, min(count - done, 256), out + done * self.width)

    cdef void convert_each(self, const uint8_t *first, Py_ssize_t count, uint8_t *out) noexcept nogil:
        if self.layout.item_size == 8:
            narrow_each(self, first, <uint64_t *>NULL, count, out)
        elif self.layout.item_size == 4:
            narrow_each(self, first, <uint32_t *>NULL, count, out)
        elif self.layout.item_size == 2:
            narrow_each(self, first, <uint16_t *>NULL, count, out)
        elif self.layout.is_signed:
            narrow_each(self, first, <int8_t *>NULL, count, out)
        else:
            narrow_each(self, first, <uint8_t *>NULL, count, out)


def first_bad_row(Rows rows not None, Py_ssize_t start, Py_ssize_t stop, bint may_repeat, bint jokers):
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
                if card >= PE_JOKER + jokers or (seen >> card & 1 and not may_repeat and card != PE_JOKER):
                    return start + row
                seen |= <uint64_t>1 << card
            cards += rows.width
        start += count
    return -1
