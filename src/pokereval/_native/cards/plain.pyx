"""Reads Arrow strings a block at a time, with kernels/cards/plain_text_kernel.h."""

cimport numpy as cnp
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.backend cimport kernels
from pokereval._native.cards.arrow cimport Chunk
from pokereval._native.cards.rows cimport next_zero
from pokereval._native.cards.text cimport (DECK, PE_NEITHER, parse_freely, pe_separates, pe_suit_named, pe_take,
                                           pe_text)
from pokereval._native.kernels cimport PE_BAD_CARD, PE_NO_CARD, pe_rows_at

cnp.import_array()

ctypedef fused offset:
    int32_t
    int64_t

cdef enum:
    MOST_LETTERS = 32
    IN_A_VIEW = 12  # letters
    NOT_COPIED = 255  # as a length, which no plain text has
    SUIT_FIRST = 64  # added to a single card that is written as in "H9"

SUIT_FIRST_MARK = SUIT_FIRST


cdef inline uint8_t as_length(int64_t length) noexcept nogil:
    return min(<size_t>length, <size_t>NOT_COPIED)


cdef inline void copy_piece(uint8_t *to, const uint8_t *letters, int piece) noexcept nogil:
    """A copy of a constant size is one move."""
    if piece == 8:
        memcpy(to, letters, 8)
    elif piece == 16:
        memcpy(to, letters, 16)
    else:
        memcpy(to, letters, MOST_LETTERS)


cdef inline void copy_by_offsets(const offset *starts, const uint8_t *source, int64_t size, Py_ssize_t count, int piece,
                                 int room, uint8_t *letters, uint8_t *lengths) noexcept nogil:
    cdef Py_ssize_t i
    cdef int64_t start
    for i in range(count):
        start, lengths[i] = starts[i], NOT_COPIED
        if 0 <= start <= size - piece:
            lengths[i] = as_length(starts[i + 1] - start)
            copy_piece(letters + i * room, source + start, piece)


cdef inline void copy_letters(Texts texts, const int64_t *choices, Py_ssize_t first, Py_ssize_t count, Py_ssize_t total,
                              int room, uint8_t *letters, uint8_t *lengths) noexcept nogil:
    """Make rows of `room` letters. The first three loops do what the last does, more quickly."""
    cdef int piece = 8 if room <= 8 else 16 if room <= 16 else <int>MOST_LETTERS
    cdef Py_ssize_t i, at = texts.first + first
    cdef const int32_t *views
    cdef Text text
    if choices == NULL and texts.place_size == 4:
        copy_by_offsets(<const int32_t *>texts.places + at, texts.letters[0], texts.limit, count, piece, room, letters,
                        lengths)
    elif choices == NULL and texts.place_size == 8:
        copy_by_offsets(<const int64_t *>texts.places + at, texts.letters[0], texts.limit, count, piece, room, letters,
                        lengths)
    elif choices == NULL and room <= IN_A_VIEW:
        views = <const int32_t *>texts.places + 4 * at
        for i in range(count):
            lengths[i] = as_length(views[4 * i])
            memcpy(letters + i * room, views + 4 * i + 1, IN_A_VIEW)
    else:
        for i in range(count):
            text, lengths[i] = chosen_text(&texts, choices, first + i, total), NOT_COPIED
            if text.readable >= piece:
                lengths[i] = as_length(text.length)
                copy_piece(letters + i * room, text.letters, piece)
        return
    if texts.validity != NULL:
        for i in range(count):
            lengths[i] *= texts.validity[(at + i) >> 3] >> ((at + i) & 7) & 1


cdef Py_ssize_t read_plain_block(const Texts *texts, const int64_t *choices, Py_ssize_t first, Py_ssize_t total,
                                 int width, PlainBlock *block) noexcept nogil:
    """Read up to PE_SETS of `total` rows, as hands of up to `width` cards. Returns how many."""
    cdef uint8_t letters[(PE_SETS + 1) * MOST_LETTERS]
    cdef uint8_t by_place[MOST_LETTERS * PE_SETS]
    cdef Py_ssize_t i, count = min(total - first, <Py_ssize_t>PE_SETS)
    cdef int step = 2
    cdef Text text
    if width > 1:
        for i in range(count):
            text = chosen_text(texts, choices, first + i, total)
            if text.length > 2:  # the first text of several cards says whether they are spaced
                step += text.letters[2] == c' '
                break
    cdef int plain_width = min(width, MOST_LETTERS // step)
    cdef int room = step * plain_width
    memset(block.lengths, 0, PE_SETS)
    copy_letters(texts[0], choices, first, count, total, room, letters, block.lengths)
    kernels.columns_of_rows(pe_rows_at(letters, room), count, by_place)
    kernels.read_plain_texts(by_place, block.lengths, step, plain_width, block.cards, block.is_plain)
    memset(block.cards + plain_width * PE_SETS, PE_NO_CARD, (width - plain_width) * PE_SETS)
    return count


cdef uint8_t single_card(Text text, bint jokers) noexcept nogil:
    cdef uint8_t found[DECK]
    if text.length < 0:
        return PE_BAD_CARD
    cdef Py_ssize_t count = parse_freely(text.letters, text.length, True, jokers, False, found)
    if count != 1:
        return <uint8_t>PE_BAD_CARD if count else <uint8_t>PE_NO_CARD
    cdef pe_text rest = pe_text(text.letters, 1, True, text.length, 0)
    cdef unsigned code = pe_take(&rest)
    while pe_separates(code):
        code = pe_take(&rest)
    return found[0] + SUIT_FIRST * (pe_suit_named(code) != PE_NEITHER)


def single_cards(Chunk names not None, bint jokers):
    """Read strings of one card each, or of none. A card that has its suit first gets SUIT_FIRST_MARK."""
    cdef cnp.ndarray cards = np.empty(names.length, np.uint8)
    cdef uint8_t *out = <uint8_t *>cnp.PyArray_DATA(cards)
    cdef Py_ssize_t row, count, done = 0
    cdef PlainBlock block
    cdef Texts texts
    names.find_texts(&texts)
    with nogil:
        while done < texts.count:
            count = read_plain_block(&texts, NULL, done, texts.count, 1, &block)
            memcpy(out + done, block.cards, count)
            row = next_zero(block.is_plain, 0, count)
            while row < count:
                out[done + row] = single_card(text_at(&texts, done + row), jokers)
                row = next_zero(block.is_plain, row + 1, count)
            done += count
    return cards
