"""Uniform deals from a seed."""

cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.backend cimport kernels
from pokereval._native.kernels cimport PE_SETS, pe_below, pe_stream

cnp.import_array()

BLOCK = PE_SETS


def deal_blocks(bytes deck not None, uint64_t seed, Py_ssize_t first_block, cnp.ndarray out not None):
    """Fill `out`, contiguous uint8 (n, k). Each block of rows has its own stream, whichever thread deals it."""
    cdef uint8_t gone[52]
    cdef uint8_t *rows = <uint8_t *>cnp.PyArray_DATA(out)
    cdef Py_ssize_t done = 0, count = out.shape[0]
    cdef int card, size = out.shape[1], lowest = deck[0], gone_count = 0
    if size > len(deck):
        raise ValueError("the deck is too small")
    for card in range(lowest, 52):
        if card not in deck:
            gone[gone_count], gone_count = card, gone_count + 1
    with nogil:
        while done < count:
            kernels.deal_block(pe_stream(seed, first_block), lowest, gone, gone_count, size,
                               min(count - done, <Py_ssize_t>PE_SETS), rows + done * size)
            done, first_block = done + PE_SETS, first_block + 1


def shuffled(bytes deck not None, uint64_t seed):
    cdef uint8_t cards[52]
    cdef int i, pick, size = min(len(deck), 52)
    cdef uint64_t state = pe_stream(seed, 0)
    memcpy(cards, <const char *>deck, size)
    for i in range(size):
        pick = i + pe_below(&state, size - i)
        cards[i], cards[pick] = cards[pick], cards[i]
    return cards[:size]
