"""The one form of a player: some known cards or none, and the rest of the hand either from a range or at random."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from itertools import count as count_from

import numpy as np

from pokereval._native.arrays cimport kept_data
from pokereval._native.cards.subsets cimport choose
from pokereval._native.kernels cimport PE_COMBOS, pe_count_bits, pe_stream

cnp.import_array()

cdef object serials = count_from(1)


cdef double guess_patterns(const uint64_t *sample, int count, double hands) noexcept nogil:
    """About how many patterns of ranks some hands have, by how often two of a sample of them have the same."""
    cdef uint32_t[SAMPLE_SIZE] patterns  # the ranks held, and those held an odd number of times
    cdef uint64_t odd, held
    cdef int i, earlier, matches = 0
    for i in range(count):
        odd, held = sample[i] ^ sample[i] >> 32, sample[i] | sample[i] >> 32
        patterns[i] = (odd ^ odd >> 16) & 0xffff | (held | held >> 16) << 16
        for earlier in range(i):
            matches += patterns[earlier] == patterns[i]
    return 1 / (2.0 * matches / max(count * (count - 1), 1) + 1 / max(hands, 1))


cdef double patterns_of(const HandList *hands) noexcept nogil:
    cdef uint64_t[SAMPLE_SIZE] sample
    cdef int i, count = min(hands.count, <Py_ssize_t>SAMPLE_SIZE)
    for i in range(count):
        sample[i] = hands.bits[pe_stream(0, i) % hands.count if count < hands.count else i]
    return guess_patterns(sample, count, hands.count)


cdef Chances chances_of(list owner, const double *weights, Py_ssize_t count) except *:
    cdef double total = 0
    cdef bint are_equal = True
    cdef Py_ssize_t i, entry = 0
    with nogil:
        for i in range(count):
            are_equal &= weights[i] == weights[0]
    if are_equal:
        return Chances(NULL, NULL)
    cdef double *reach = <double *>kept_data(owner, np.empty(count), cnp.NPY_FLOAT64)
    cdef int32_t *guide = <int32_t *>kept_data(owner, np.empty(count, np.int32), cnp.NPY_INT32)
    with nogil:
        for i in range(count):
            total = reach[i] = total + weights[i]
        for i in range(count):
            reach[i] /= total
        for i in range(count):
            while reach[entry] < i * ((1 - 1e-12) / count):
                entry += 1
            guide[i] = entry
    return Chances(reach, guide)


@cython.final
cdef class ListedRange:
    """Those of some different `hands`, as (n, size), that have a weight and are made of the cards `among`."""

    def __init__(self, hands, weights, bytes among not None):
        cdef list given = []
        cdef const uint8_t *cards = <const uint8_t *>kept_data(given, hands, cnp.NPY_UINT8)
        cdef const double *given_weights = <const double *>kept_data(given, weights, cnp.NPY_FLOAT64)
        cdef uint64_t held, allowed = bits_of(among, len(among))
        cdef Py_ssize_t hand, count = 0, total = min(len(hands), len(weights))
        cdef int i, size = hands.shape[1]
        cdef double scale = 0, least_weight = 1
        cdef RangeData *data = &self.data
        cdef cnp.ndarray kept = np.empty((total, size), np.uint8), bits = np.empty(total, np.uint64)
        cdef cnp.ndarray scaled = np.empty(total)
        cdef uint8_t *kept_cards = <uint8_t *>cnp.PyArray_DATA(kept)
        cdef uint64_t *kept_bits = <uint64_t *>cnp.PyArray_DATA(bits)
        cdef double *kept_weights = <double *>cnp.PyArray_DATA(scaled)
        data.alike_suits, data.serial, data.owner = -1, next(serials), <void *>self
        with nogil:
            for hand in range(total):
                held = 0
                for i in range(size):
                    kept_cards[count * size + i] = cards[hand * size + i]
                    held |= bit_of(cards[hand * size + i])
                if given_weights[hand] > 0 and not held & ~allowed:
                    kept_bits[count], kept_weights[count] = held, given_weights[hand]
                    scale, count = max(scale, given_weights[hand]), count + 1
            for hand in range(count):
                kept_weights[hand] /= scale
                least_weight = min(least_weight, kept_weights[hand])
                data.weight_runs += hand == 0 or kept_weights[hand] != kept_weights[hand - 1]
        data.scale, data.least_weight = scale, least_weight
        self.arrays, self.hands, self.bits, self.weights = [], kept[:count], bits[:count], scaled[:count]
        data.hands = HandList(count, kept_cards, kept_bits, kept_weights)
        data.chances = chances_of(self.arrays, kept_weights, count)
        data.is_any_hand = 0 < count == choose(pe_count_bits(allowed), size) and data.least_weight == 1
        if size == 2:
            spread_combos(self.arrays, data)
        else:
            data.rank_patterns = patterns_of(&data.hands)

    @property
    def scale(self):
        return self.data.scale

    @property
    def least_weight(self):
        return self.data.least_weight


cdef int spread_combos(list owner, RangeData *data) except -1:
    cdef double *by_combo = <double *>kept_data(owner, np.zeros(PE_COMBOS), cnp.NPY_FLOAT64)
    cdef pe_combo_range *by_suits = <pe_combo_range *>kept_data(owner, np.zeros(sizeof(pe_combo_range), np.uint8),
                                                                cnp.NPY_UINT8)
    cdef double *weights = <double *>kept_data(owner, np.zeros(sizeof(by_suits.has)), cnp.NPY_FLOAT64)
    cdef const uint8_t *cards = data.hands.cards
    cdef int hand, place
    by_suits.weights = weights if data.least_weight < 1 else NULL
    for hand in range(data.hands.count):
        place = place_by_suits(cards[2 * hand], cards[2 * hand + 1])
        by_combo[combo_of(cards[2 * hand], cards[2 * hand + 1])] = data.hands.weights[hand]
        weights[place], (<uint8_t *>by_suits.has)[place] = data.hands.weights[hand], 1
    data.by_combo, data.by_suits = by_combo, by_suits
    return 0


@cython.final
cdef class Player:
    """`size` is that of the whole hand, or 0 where the other players settle it. The `cards` are not checked yet.

    For a player with a range, `lister(size)` gives its ListedRange, or raises what is wrong with it.
    """

    def __init__(self, bytes cards not None, int size, lister=None):
        self.cards, self.size, self.lister, self.listed = cards, size, lister, {}
        self.known_size, self.has_range = min(len(cards), 8), lister is not None
        memcpy(self.known, <const char *>cards, self.known_size)

    cpdef ListedRange range_of(self, int size):
        """Give the range's hands of a size, or None for a player without one."""
        if self.has_range and size not in self.listed:
            self.ranges[size & 7] = &(<ListedRange?>self.listed.setdefault(size, self.lister(size))).data
        return self.listed.get(size)
