"""Sets of Omaha hands. A hand's number is its place in colex order, and a set has one bit for each number."""

cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

import numpy as np

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.cards.subsets cimport choose
from pokereval._native.kernels cimport pe_lowest_bit

cnp.import_array()

cdef int32_t BINOMIAL[53][7]
for size in range(7):
    for card in range(53):
        BINOMIAL[card][size] = choose(card, size)


cdef struct Search:
    uint64_t slots[6]
    uint64_t *fillers[64]  # for each subset of the slots, a bit each: the smaller hands that fill it, once needed
    uint64_t *spare  # room for more of those


cdef inline Py_ssize_t words_for(int size) noexcept nogil:
    return BINOMIAL[52][size] // 64 + 2


cdef void add_bits(uint64_t *hands, int start, const uint64_t *bits, int count) noexcept nogil:
    """Add the first `count` of some bits to a set, from bit `start` on."""
    cdef Py_ssize_t word, whole = count >> 6
    cdef int shift = start & 63
    cdef uint64_t last = bits[whole] & ((<uint64_t>1 << (count & 63)) - 1)
    hands += start >> 6
    if whole:
        hands[0] |= bits[0] << shift
        for word in range(1, whole):
            hands[word] |= bits[word] << shift | bits[word - 1] >> 1 >> (63 - shift)
        hands[whole] |= bits[whole - 1] >> 1 >> (63 - shift)
    hands[whole] |= last << shift
    hands[whole + 1] |= last >> 1 >> (63 - shift)


cdef bint is_worth_trying(const uint64_t *slots, int slot, int others, int card) noexcept nogil:
    """Whether to give a hand's highest card to a slot, and its lower cards to the others."""
    cdef uint64_t lower = (<uint64_t>1 << card) - 1, ours = slots[slot] & lower, theirs
    cdef int other
    while others:
        other, others = pe_lowest_bit(others), others & (others - 1)
        theirs = slots[other] & lower
        # Nothing is lost by giving the card to a choosier slot, or to the first of two that are alike.
        if not theirs or (slots[other] >> card & 1 and not theirs & ~ours and (theirs != ours or other < slot)):
            return False
    return True


cdef void match(Search *search, int wanted, int size, uint64_t *hands) noexcept nogil:
    """Add the hands that fill the `size` slots in `wanted`.

    Hands with the same highest card are neighbours, in the order of their other cards, so they are copied as a run.
    """
    cdef int slot, card, others
    if not size:
        hands[0] = 1
    for slot in range(6):
        if not wanted >> slot & 1:
            continue
        others = wanted ^ 1 << slot
        for card in range(size - 1, 52):
            if search.slots[slot] >> card & 1 and is_worth_trying(search.slots, slot, others, card):
                if not search.fillers[others]:
                    search.fillers[others] = <uint64_t *>memset(search.spare, 0, 8 * words_for(size - 1))
                    search.spare += words_for(size - 1)
                    match(search, others, size - 1, search.fillers[others])
                add_bits(hands, BINOMIAL[card][size], search.fillers[others], BINOMIAL[card][size - 1])


def empty_set(int size):
    """Make a set of no hands. It has a spare word at the end."""
    return np.zeros(choose(52, size) // 64 + 2, np.uint64)


def add_matches(tuple slots not None, cnp.ndarray hands not None):
    """Add every hand that has a different card for each slot. A slot has bit 1 << card for each card that fits."""
    cdef uint64_t *words = <uint64_t *>data_of(hands, cnp.NPY_UINT64)
    cdef Search search
    cdef Py_ssize_t room = 0
    cdef int i, size = len(slots)
    if not 4 <= size <= 6 or hands.shape[0] != words_for(size):
        raise ValueError("not a pattern for this set")
    memset(&search, 0, sizeof(search))
    for i in range(size):
        search.slots[i] = slots[i]
        room += BINOMIAL[size][i] * words_for(i)
    spare = np.empty(room, np.uint64)
    search.spare = <uint64_t *>cnp.PyArray_DATA(spare)
    with nogil:
        match(&search, (1 << size) - 1, size, words)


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
