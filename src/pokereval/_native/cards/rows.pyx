"""Reads an integer array of any dtype, strides or broadcast as rows of bytes, a block at a time."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from pokereval._native.arrays cimport data_of
from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_BAD_CARD, PE_JOKER, PE_MOST_IN_ROW, PE_SPILL, pe_rows_at

cnp.import_array()

MOST_IN_ROW = PE_MOST_IN_ROW

cdef enum:
    # Bytes a row: about what can arrive while a hand is ranked. The processor's own prefetching brings the rest faster.
    MOST_FETCHED_AHEAD = 20
    HALF_BUFFER = 16384 + 128  # of a long one, with room to spill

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
    cdef int width = rows.layout.width, shift = 8 * (sizeof(item) - 1) * rows.is_swapped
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
        for at in range(self.width):
            layout.offsets[at] = (at % self.hand_size * array.strides[array.ndim - 1]
                                  + at // self.hand_size * array.strides[leading])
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

        # A short last axis, such as a table's seats, would make every run as short.
        self.group = self.copies = 1
        size, stride = self.shape[self.axes - 1], self.strides[self.axes - 1]
        if self.axes > 1 and 0 < size * self.width <= PE_MOST_IN_ROW:
            self.axes -= 1
            if stride:
                self.group, layout.width = size, size * self.width
                for at in range(self.width, layout.width):
                    layout.offsets[at] = layout.offsets[at - self.width] + stride
            else:
                self.copies = size
        layout.stride, layout.has_whole_rows = self.strides[self.axes - 1], True
        for at in range(layout.width):
            layout.has_whole_rows &= layout.offsets[at] == at * layout.item_size
        self.is_packed = (layout.has_whole_rows and layout.stride == self.width and not layout.is_signed
                          and self.axes == layout.item_size == self.group == 1)
        self.is_direct = not self.width or (self.is_packed and self.copies == 1)

    cdef Py_ssize_t block(self, Py_ssize_t buffer_size=BUFFER) noexcept nogil:
        """The most rows that one read may ask for: a multiple of 64 where that many fit."""
        if self.is_direct:
            return 1 << 30
        # A read is widened to whole groups or copies at both ends.
        cdef Py_ssize_t rows = (buffer_size - PE_SPILL) // self.width - 2 * (self.group * self.copies - 1)
        return rows // 64 * 64 if rows >= 64 else rows

    cdef const uint8_t *read(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil:
        """The rows in place where they are packed bytes already, else converted into `buffer`."""
        cdef uint8_t once[HALF_BUFFER]
        cdef int together = self.group * self.copies
        if self.is_direct:
            return self.data + start * self.width
        if together == 1:
            self.pack(start, count, buffer)
            return buffer
        cdef Py_ssize_t first = start // together, wholes = (start + count + together - 1) // together - first
        if self.copies == 1:
            self.pack(first, wholes, buffer)
        elif self.is_packed and self.layout.end - self.data >= (first + wholes) * self.width + PE_SPILL:
            kernels.repeat_rows(self.data + first * self.width, self.width, wholes, self.copies, buffer)
        else:
            self.pack(first, wholes, once)
            kernels.repeat_rows(once, self.width, wholes, self.copies, buffer)
        return buffer + start % together * self.width

    cdef void pack(self, Py_ssize_t start, Py_ssize_t count, uint8_t *out) noexcept nogil:
        """Pack some of the rows that `layout` describes."""
        cdef Py_ssize_t done = 0, rest, run, offset
        cdef int axis, last = self.axes - 1
        while done < count:
            rest, offset = start + done, 0
            run = min(count - done, self.shape[last] - rest % self.shape[last])
            for axis in range(last, -1, -1):
                offset += rest % self.shape[axis] * self.strides[axis]
                rest //= self.shape[axis]
            self.convert(self.data + offset, run, out + done * self.layout.width)
            done += run

    cdef pe_rows read_ahead(self, Py_ssize_t start, Py_ssize_t count, uint8_t *buffer) noexcept nogil:
        """As `read`, naming the next block so that a kernel can have it fetched while it works on this one."""
        cdef pe_rows rows = pe_rows_at(self.read(start, count, buffer), self.width)
        if (not self.is_direct and self.axes == self.group == self.copies == 1 and self.layout.has_whole_rows
                and self.layout.stride > 0):
            rows.later = <uintptr_t>self.data + (start + count) * self.layout.stride
            rows.later_bytes = min(self.layout.stride, <ptrdiff_t>MOST_FETCHED_AHEAD)
        return rows

    cdef void convert(self, const uint8_t *first, Py_ssize_t count, uint8_t *out) noexcept nogil:
        """Pack rows that follow each other on the last axis."""
        cdef Py_ssize_t done = 1, width = self.layout.width
        if self.layout.stride == 0 and count > 1:
            self.convert(first, 1, out)
            while done < count:
                memcpy(out + done * width, out, min(done, count - done) * width)
                done *= 2
        elif self.is_swapped or not kernels.pack_rows(&self.layout, first, count, out):
            for done in range(0, count, 256):  # few enough to stay in the cache from one column to the next
                self.convert_each(first + done * self.layout.stride, min(count - done, 256), out + done * width)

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


cdef const uint8_t *pack_few(cnp.ndarray array, uint8_t *buffer) except? NULL:
    """The rows of an array of two axes as bytes; NULL unless they are integers that fit a buffer of BUFFER bytes."""
    cdef Py_ssize_t count = array.shape[0], width = array.shape[1]
    cdef pe_layout layout
    if not (cnp.PyArray_ISINTEGER(array) and 0 < count * width <= BUFFER - PE_SPILL):
        return NULL
    if cnp.PyArray_IS_C_CONTIGUOUS(array) and not cnp.PyArray_ISBYTESWAPPED(array):
        # Making Rows would take longer than ranking a table's hands.
        layout.item_size, layout.is_signed = cnp.PyArray_ITEMSIZE(array), cnp.PyArray_ISSIGNED(array)
        layout.width, layout.stride, layout.has_whole_rows = width, width * layout.item_size, True
        kernels.pack_rows(&layout, <const uint8_t *>cnp.PyArray_DATA(array), count, buffer)
        return buffer
    return Rows(array, (count,)).read(0, count, buffer)


def narrow_numbers(cnp.ndarray numbers not None, cnp.ndarray out not None):
    """Fill `out`, contiguous uint8, from as many integers or floats. NaN is padding, and a fraction no card."""
    cdef uint8_t buffer[BUFFER]
    cdef uint8_t *cards = <uint8_t *>data_of(out, cnp.NPY_UINT8)
    cdef Py_ssize_t done = 0, count, total = out.shape[0]
    cdef Rows rows
    if numbers.ndim != 1 or numbers.shape[0] != total:
        raise ValueError("not a number for each card")
    if cnp.PyArray_ISFLOAT(numbers):
        numbers = cnp.PyArray_FROM_OTF(numbers, cnp.NPY_DOUBLE, cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST)
        kernels.narrow_floats(<const double *>cnp.PyArray_DATA(numbers), total, cards)
        return
    if cnp.PyArray_TYPE(numbers) == cnp.NPY_UINT8 and cnp.PyArray_IS_C_CONTIGUOUS(numbers):
        memcpy(cards, cnp.PyArray_DATA(numbers), total)
        return
    rows = Rows(numbers[:, None], (total,))
    with nogil:
        while done < total:
            count = min(total - done, rows.block())
            memcpy(cards + done, rows.read(done, count, buffer), count)
            done += count


def mark_bad_rows(Rows rows not None, Py_ssize_t start, cnp.ndarray out not None, bint may_repeat, bint jokers):
    """Mark the rows with a byte that is no card, a card after padding or (unless allowed) a card twice.

    Returns whether there are any.
    """
    cdef uint8_t buffer[BUFFER]
    cdef uint8_t *is_bad = <uint8_t *>data_of(out, cnp.NPY_BOOL)
    cdef const uint8_t *cards
    cdef Py_ssize_t row, count, done = 0, total = out.shape[0]
    cdef uint64_t seen, repeated, only_once = 0 if may_repeat else (<uint64_t>1 << PE_JOKER) - 1
    cdef uint8_t highest
    cdef bint has_bad = False
    cdef int i, width = rows.width
    with nogil:
        while done < total:
            count = min(total - done, rows.block())
            cards = rows.read(start + done, count, buffer)
            for row in range(done, done + count):
                seen = repeated = highest = 0
                for i in range(unpadded(cards, width)):
                    highest = max(highest, cards[i])
                    repeated |= seen & <uint64_t>1 << (cards[i] & 63)
                    seen |= <uint64_t>1 << (cards[i] & 63)
                is_bad[row] = (highest >= PE_JOKER + jokers) | (repeated & only_once != 0)
                has_bad |= is_bad[row]
                cards += width
            done += count
    return has_bad
