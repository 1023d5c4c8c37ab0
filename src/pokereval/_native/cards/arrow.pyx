"""Borrows a column's memory through the Arrow C data interface, whichever library holds it."""

cimport cython
cimport numpy as cnp
from cpython.pycapsule cimport PyCapsule_GetPointer

import numpy as np

cnp.import_array()

# By Arrow's format strings: the types of numbers, and the sizes of the offsets or views of strings.
NUMBER_TYPES = dict(zip("cCsSiIlLefg", map(np.dtype, "i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split())))
TEXT_FORMATS = {"u": 4, "U": 8, "vu": 16}


@cython.final
cdef class _Loan:
    """What a stream has handed over, which goes back when the last view of it does."""

    cdef ArrowSchema schema
    cdef ArrowArray array

    def __dealloc__(self):
        if self.schema.release != NULL:
            self.schema.release(&self.schema)
        if self.array.release != NULL:
            self.array.release(&self.array)


cdef Chunk chunk_of(owner, const ArrowSchema *schema, const ArrowArray *array):
    cdef Chunk chunk = Chunk.__new__(Chunk)
    chunk.owner, chunk.schema, chunk.array = owner, schema, array
    chunk.format, chunk.offset, chunk.length = schema.format.decode(), array.offset, array.length
    return chunk


def chunks_of(column):
    """The parts of a column that offers either form of the interface."""
    if hasattr(type(column), "__arrow_c_array__"):
        capsules = column.__arrow_c_array__()
        return [chunk_of(capsules, <ArrowSchema *>PyCapsule_GetPointer(capsules[0], "arrow_schema"),
                         <ArrowArray *>PyCapsule_GetPointer(capsules[1], "arrow_array"))]
    capsule = column.__arrow_c_stream__(None)  # early Polars has no default for the schema asked for
    cdef ArrowArrayStream *stream = <ArrowArrayStream *>PyCapsule_GetPointer(capsule, "arrow_array_stream")
    cdef _Loan kind = _Loan(), part
    cdef int status = stream.get_schema(stream, &kind.schema)
    chunks = []
    while not status:
        part = _Loan()
        status = stream.get_next(stream, &part.array)
        if not status and part.array.release == NULL:
            return chunks
        if not status:
            chunks.append(chunk_of((kind, part), &kind.schema, &part.array))
    raise OSError(status, "a column could not be read through the Arrow interface")


@cython.final
cdef class Chunk:
    """Some consecutive entries of a column. The arrays that it gives are read-only views."""

    def __init__(self):
        raise TypeError("chunks come from chunks_of")

    def slice(self, Py_ssize_t start, Py_ssize_t stop):
        if not 0 <= start <= stop <= self.length:
            raise ValueError("a column's offsets lie outside its data")
        cdef Chunk part = chunk_of(self.owner, self.schema, self.array)
        part.offset, part.length = self.offset + start, stop - start
        return part

    @property
    def items(self):
        """Of a chunk of lists: the entries of every list, not only those of this slice."""
        if self.array.n_children != 1:
            return None
        return chunk_of(self.owner, self.schema.children[0], self.array.children[0])

    @property
    def dictionary(self):
        """What the chunk's numbers stand for; None if they stand for themselves."""
        if self.schema.dictionary == NULL:
            return None
        return chunk_of(self.owner, self.schema.dictionary, self.array.dictionary)

    def view(self, int buffer, cnp.dtype kind not None, Py_ssize_t start, cnp.npy_intp count):
        """Some items of one of the chunk's buffers. The format says what is there."""
        if not count:
            return np.zeros(0, kind)
        if not 0 <= buffer < self.array.n_buffers or self.array.buffers[buffer] == NULL:
            raise ValueError("a column lacks a buffer of its format")
        cdef cnp.ndarray items = cnp.PyArray_SimpleNewFromData(
            1, &count, kind.type_num, <char *>self.array.buffers[buffer] + start * kind.itemsize)
        cnp.PyArray_CLEARFLAGS(items, cnp.NPY_ARRAY_WRITEABLE)
        cnp.set_array_base(items, self)
        return items

    def bits(self, int buffer):
        """A buffer of bits, as a bool for each entry."""
        first, skipped = divmod(self.offset, 8)
        packed = self.view(buffer, NUMBER_TYPES["C"], first, (skipped + self.length + 7) // 8)
        return np.unpackbits(packed, bitorder="little")[skipped : skipped + self.length].view(bool)

    def nulls(self):
        """Mark the null entries; None if there are none."""
        if self.format == "n":
            return np.ones(self.length, bool)
        if not (self.array.null_count and self.array.n_buffers and self.array.buffers[0] != NULL):
            return None
        is_valid = self.bits(0)
        return None if is_valid.all() else ~is_valid

    cdef int find_texts(self, Texts *texts) except -1:
        cdef const ArrowArray *array = self.array
        cdef Py_ssize_t last = array.offset + array.length
        texts.first, texts.count, texts.place_size = self.offset, self.length, TEXT_FORMATS[self.format]
        texts.validity = <const uint8_t *>array.buffers[0] if array.null_count else NULL
        texts.places, texts.letters = array.buffers[1], <const uint8_t **>array.buffers + 2
        if texts.place_size == 16:
            texts.sizes, texts.limit = <const int64_t *>array.buffers[array.n_buffers - 1], array.n_buffers - 3
        elif not self.length:
            texts.limit = 0
        elif texts.place_size == 4:
            texts.limit = (<const int32_t *>texts.places)[last]
        else:
            texts.limit = (<const int64_t *>texts.places)[last]
        return 0
