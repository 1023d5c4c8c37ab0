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


cdef struct Text:
    const uint8_t *letters
    Py_ssize_t length  # 0 for a null, and -1 if the letters are not in the buffers
    Py_ssize_t readable  # bytes from `letters` on, which may be more than `length`


cdef inline Py_ssize_t either(Py_ssize_t mask, Py_ssize_t yes, Py_ssize_t no) noexcept nogil:
    return yes & mask | no & ~mask


cdef inline Text text_at(const Texts *texts, Py_ssize_t row) noexcept nogil:
    """Short texts and long ones take the same branches, since they may come at random."""
    cdef const int32_t *view
    cdef int64_t start, stop, buffer
    cdef Py_ssize_t at = texts.first + row, is_long
    cdef Text text = Text(<const uint8_t *>texts.places, -1, 0)
    if not 0 <= row < texts.count:
        return text
    if texts.place_size == 16:
        # A view has the length, and then up to twelve letters, or else four letters, a buffer and an offset.
        view = <const int32_t *>texts.places + 4 * at
        text = Text(<const uint8_t *>(view + 1), view[0], 16 * (texts.count - row) - 4)
        is_long = -<Py_ssize_t>(text.length > 12)
        buffer, start = view[2] & is_long, view[3] & is_long
        if 0 <= buffer < texts.limit and start >= 0:
            text.letters = <const uint8_t *>either(is_long, <Py_ssize_t>texts.letters[buffer] + start,
                                                   <Py_ssize_t>text.letters)
            text.readable = either(is_long, texts.sizes[buffer] - start, text.readable)
        elif is_long:
            text.readable = 0
    else:
        if texts.place_size == 4:
            start, stop = (<const int32_t *>texts.places)[at], (<const int32_t *>texts.places)[at + 1]
        else:
            start, stop = (<const int64_t *>texts.places)[at], (<const int64_t *>texts.places)[at + 1]
        if 0 <= start <= stop <= texts.limit:
            text = Text(texts.letters[0] + start, stop - start, texts.limit - start)
    if text.length > text.readable:
        text.length = -1
    if texts.validity != NULL:
        text.length *= texts.validity[at >> 3] >> (at & 7) & 1
    return text
