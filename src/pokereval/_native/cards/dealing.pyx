"""Uniform deals from a seed."""

cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.kernels cimport pe_below, pe_stream

cnp.import_array()


def deal_rows(bytes deck not None, uint64_t seed, Py_ssize_t start, cnp.ndarray out not None):
    """Fill `out`, contiguous uint8 (n, k). Each row has its own stream, so it does not matter who deals it."""
    cdef uint8_t fresh[52]
    cdef uint8_t cards[52]
    cdef uint8_t *dealt = <uint8_t *>cnp.PyArray_DATA(out)
    cdef Py_ssize_t row, rows = out.shape[0]
    cdef int i, pick, size = out.shape[1], deck_size = len(deck)
    cdef uint64_t state
    if not size <= deck_size <= 52:
        raise ValueError("the deck is too small")
    memcpy(fresh, <const char *>deck, deck_size)
    with nogil:
        for row in range(rows):
            state = pe_stream(seed, start + row)
            memcpy(cards, fresh, 52)
            for i in range(size):
                pick = i + pe_below(&state, deck_size - i)
                dealt[row * size + i] = cards[pick]
                cards[pick] = cards[i]
