from libc.stdint cimport int64_t, uint8_t

from pokereval._native.cards.arrow cimport Text, Texts, text_at
from pokereval._native.kernels cimport PE_SETS, pe_prefetch

cdef enum:
    AHEAD = 16  # rows by which a dictionary's entries are fetched early


cdef struct PlainBlock:
    uint8_t cards[52 * PE_SETS]  # in columns, which mean something for the texts that are plain
    uint8_t lengths[PE_SETS]
    uint8_t is_plain[PE_SETS]


cdef Py_ssize_t read_plain_block(const Texts *texts, const int64_t *choices, Py_ssize_t first, Py_ssize_t total,
                                 int width, PlainBlock *block) noexcept nogil


cdef inline Text chosen_text(const Texts *texts, const int64_t *choices, Py_ssize_t row,
                             Py_ssize_t total) noexcept nogil:
    """The text of one of `total` rows: in turn, or by its number among the `choices`, where -1 is a null."""
    if choices == NULL:
        return text_at(texts, row)
    # A large dictionary is not in the cache, and finding a text takes two reads.
    if row + 2 * AHEAD < total:
        pe_prefetch(texts.places, (texts.first + choices[row + 2 * AHEAD]) * texts.place_size)
        pe_prefetch(text_at(texts, choices[row + AHEAD]).letters, 0)
    return Text(<const uint8_t *>texts.places, 0, 0) if choices[row] == -1 else text_at(texts, choices[row])
