"""Sets of Omaha hands. A hand's number is its place in colex order, and a set has one bit for each number."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

import numpy as np

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.cards.subsets cimport choose
from pokereval._native.kernels cimport pe_lowest_bit

cnp.import_array()

cdef int32_t BINOMIAL[53][7]
cdef uint64_t WITHOUT_SLOT[6]  # the sets of slots, a bit each, that lack one slot
for size in range(7):
    for card in range(53):
        BINOMIAL[card][size] = choose(card, size)
WITHOUT_SLOT = [sum([1 << slots for slots in list(range(64)) if not slots >> slot & 1]) for slot in list(range(6))]


cdef void match(const uint64_t *slots, int size, int left, int below, uint64_t filled, int64_t number,
                uint64_t *hands) noexcept nogil:
    """Choose the `left` lowest cards, each below `below`.

    `filled` has a bit for each set of slots that the higher ones can fill.
    """
    cdef uint64_t cards = 0, more
    cdef int slot, card
    for slot in range(size):
        cards |= slots[slot] if filled & WITHOUT_SLOT[slot] else 0
    cards &= (<uint64_t>1 << below) - 1
    if left == 1:
        # Hands that differ only in their lowest card are neighbours.
        hands[number >> 6] |= cards << (number & 63)
        hands[(number >> 6) + 1] |= cards >> 1 >> (63 - (number & 63))
        return
    cards &= ~<uint64_t>0 << (left - 1)
    while cards:
        card, cards, more = pe_lowest_bit(cards), cards & (cards - 1), 0
        for slot in range(size):
            more |= (filled & WITHOUT_SLOT[slot]) << (1 << slot) if slots[slot] >> card & 1 else 0
        match(slots, size, left - 1, card, more, number + BINOMIAL[card][left], hands)


def empty_set(int size):
    """Make a set of no hands. It has a spare word at the end."""
    return np.zeros(choose(52, size) // 64 + 2, np.uint64)


def add_matches(tuple slots not None, cnp.ndarray hands not None):
    """Add every hand that has a different card for each slot. A slot has bit 1 << card for each card that fits."""
    cdef uint64_t *words = <uint64_t *>data_of(hands, cnp.NPY_UINT64)
    cdef uint64_t masks[6]
    cdef int i, size = len(slots)
    if not 4 <= size <= 6 or hands.shape[0] != choose(52, size) // 64 + 2:
        raise ValueError("not a pattern for this set")
    for i in range(size):
        masks[i] = slots[i]
    with nogil:
        match(masks, size, size, 52, 1, 0, words)


def numbers_in(cnp.ndarray hands not None):
    """List a set's hands, as rising int32."""
    cdef const uint64_t *words = <uint64_t *>data_of(hands, cnp.NPY_UINT64)
    cdef Py_ssize_t word, count = 0, word_count = hands.shape[0]
    cdef uint64_t left
    cdef int32_t *numbers
    cdef int listing
    for listing in range(2):
        found = np.empty(count, np.int32)
        numbers, count = <int32_t *>cnp.PyArray_DATA(found), 0
        with nogil:
            for word in range(word_count):
                left = words[word]
                while left:
                    if listing:
                        numbers[count] = 64 * word + pe_lowest_bit(left)
                    left, count = left & (left - 1), count + 1
    return found


def numbers_of(cnp.ndarray hands not None):
    """Give the int32 numbers of valid hands, whose cards may be in any order."""
    cdef list arrays = []
    cdef const uint8_t *rows = <const uint8_t *>kept_data(arrays, hands, cnp.NPY_UINT8)
    cdef Py_ssize_t hand, count, width
    count, width = (<object>hands).shape
    found = np.empty(count, np.int32)
    cdef int32_t *numbers = <int32_t *>cnp.PyArray_DATA(found)
    cdef uint64_t cards
    cdef int i, number, size = min(width, 6)
    with nogil:
        for hand in range(count):
            cards = number = 0
            for i in range(size):
                cards |= <uint64_t>1 << rows[hand * width + i] % 52
            for i in range(size):
                number += BINOMIAL[pe_lowest_bit(cards | <uint64_t>1 << 52)][i + 1]
                cards &= cards - 1
            numbers[hand] = number
    return found


def hands_at(cnp.ndarray numbers not None, int size):
    """Give the uint8 cards of hands, each in rising order. Rising numbers are the quickest."""
    cdef const int32_t *wanted = <int32_t *>data_of(numbers, cnp.NPY_INT32)
    cdef Py_ssize_t hand, count = numbers.shape[0]
    found = np.empty((count, size), np.uint8)
    cdef uint8_t *hands = <uint8_t *>cnp.PyArray_DATA(found)
    cdef int[6] cards = [0, 1, 2, 3, 4, 5]
    cdef int place, left
    with nogil:
        for hand in range(count):
            left = wanted[hand]
            for place in range(min(size, 6) - 1, 0, -1):
                while BINOMIAL[cards[place]][place + 1] > left and cards[place]:
                    cards[place] -= 1
                while cards[place] < 51 and BINOMIAL[cards[place] + 1][place + 1] <= left:
                    cards[place] += 1
                hands[hand * size + place], left = cards[place], left - BINOMIAL[cards[place]][place + 1]
            hands[hand * size] = left
    return found
