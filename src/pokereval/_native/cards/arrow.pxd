cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t


# These three are laid out as the Arrow C data interface prescribes.
cdef struct ArrowSchema:
    const char *format
    const char *name
    const char *metadata
    int64_t flags, n_children
    ArrowSchema **children
    ArrowSchema *dictionary
    void (*release)(ArrowSchema *) noexcept nogil
    void *private_data


cdef struct ArrowArray:
    int64_t length, null_count, offset, n_buffers, n_children
    const void **buffers
    ArrowArray **children
    ArrowArray *dictionary
    void (*release)(ArrowArray *) noexcept nogil
    void *private_data


cdef struct ArrowArrayStream:
    int (*get_schema)(ArrowArrayStream *, ArrowSchema *) noexcept nogil
    int (*get_next)(ArrowArrayStream *, ArrowArray *) noexcept nogil
    const char *(*get_last_error)(ArrowArrayStream *) noexcept nogil
    void (*release)(ArrowArrayStream *) noexcept nogil
    void *private_data


cdef struct Texts:
    # The entries of a chunk of strings.
    Py_ssize_t first, count
    const uint8_t *validity
    const void *places  # an offset for each text and one more, or a view of 16 bytes for each
    int place_size
    const uint8_t **letters  # one buffer, or as many as views name
    const int64_t *sizes  # of the buffers that views name
    int64_t limit  # the last offset, or the number of those buffers


@cython.final
cdef class Chunk:
    cdef object owner
    cdef const ArrowSchema *schema
    cdef const ArrowArray *array
    cdef readonly str format
    cdef readonly Py_ssize_t offset, length

    cdef int find_texts(self, Texts *texts) except -1


cdef inline Py_ssize_t text_at(const Texts *texts, Py_ssize_t row, const uint8_t **letters) noexcept nogil:
    """Point at an entry's letters, and give their number: 0 for a null, and -1 if they are not in the buffers."""
    cdef const int32_t *view
    cdef int64_t start, stop
    cdef Py_ssize_t at = texts.first + row
    if not 0 <= row < texts.count:
        return -1
    if texts.validity != NULL and not texts.validity[at >> 3] >> (at & 7) & 1:
        letters[0] = <const uint8_t *>texts.places
        return 0
    if texts.place_size == 16:
        # A view has the length, and then up to twelve letters, or else four letters, a buffer and an offset.
        view = <const int32_t *>texts.places + 4 * at
        if view[0] <= 12:
            letters[0] = <const uint8_t *>(view + 1)
        elif 0 <= view[2] < texts.limit and 0 <= view[3] <= texts.sizes[view[2]] - view[0]:
            letters[0] = texts.letters[view[2]] + view[3]
        else:
            return -1
        return view[0]
    if texts.place_size == 4:
        start, stop = (<const int32_t *>texts.places)[at], (<const int32_t *>texts.places)[at + 1]
    else:
        start, stop = (<const int64_t *>texts.places)[at], (<const int64_t *>texts.places)[at + 1]
    if not 0 <= start <= stop <= texts.limit:
        return -1
    letters[0] = texts.letters[0] + start
    return stop - start
