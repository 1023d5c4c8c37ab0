"""Finds the rows whose spot an earlier row has already, but for its suits."""

cimport cython
cimport numpy as cnp
from libc.string cimport memcpy

import numpy as np

from pokereval._native.equity.symmetry cimport KEY_WORDS, LONGEST_KEY, write_key
from pokereval._native.kernels cimport PE_PLAYERS

cnp.import_array()


@cython.final
cdef class Repeats:
    """A hash table. A slot is a key, which never starts with 0, and then a value.

    In `look_up`, that is 256 times the key's row plus that row's suits.
    """

    def __init__(self, int seats):
        self.width, self.slot_count = KEY_WORDS + min(seats, PE_PLAYERS) + 1, 0
        self.grow()

    cdef inline uint64_t *slot_of(self, const uint64_t *key) noexcept nogil:
        """The slot that has a key, or else the empty one for it."""
        cdef uint64_t *slot
        cdef uint64_t differing, place = 0
        cdef int i
        for i in range(self.width - 1):
            place = (place << 23 | place >> 41) + key[i] * 0x9e3779b97f4a7c15u
        place = (place ^ place >> 32) * 0x9e3779b97f4a7c15u >> 32
        while True:
            slot, differing = self.slots + (place & (self.slot_count - 1)) * self.width, 0
            for i in range(self.width - 1):
                differing |= slot[i] ^ key[i]
            if not differing or not slot[0]:
                return slot
            place += 1

    cdef int grow(self) except -1 with gil:
        cdef const uint64_t *old = self.slots
        cdef Py_ssize_t at, old_count = self.slot_count
        _kept, self.table = self.table, np.zeros((max(4 * old_count, 64), self.width), np.uint64)
        self.slots, self.slot_count = <uint64_t *>cnp.PyArray_DATA(self.table), len(self.table)
        for at in range(old_count):
            if old[at * self.width]:
                memcpy(self.slot_of(old + at * self.width), old + at * self.width, 8 * self.width)
        return 0

    cdef uint64_t *find_or_add(self, uint64_t *key, uint64_t value) except NULL nogil:
        """Point at a key's value, which stays there until another is added. `key` has room for a value at its end."""
        cdef uint64_t *slot = self.slot_of(key)
        if not slot[0]:
            if 2 * self.count >= self.slot_count:
                self.grow()
                slot = self.slot_of(key)
            key[self.width - 1], self.count = value, self.count + 1
            memcpy(slot, key, 8 * self.width)
        return slot + self.width - 1

    def values(self):
        return self.table[self.table[:, 0] > 0, self.width - 1]

    cdef int look_up(self, const Spot *spot, Py_ssize_t row, bint may_add, double *answer) except -1 nogil:
        """Mark a row that is a repeat, and return whether it is."""
        cdef uint64_t key[LONGEST_KEY + 1]
        cdef uint8_t suits[4]
        cdef uint64_t code = 0
        cdef int suit, i
        for i in range(write_key(spot, key, suits), self.width):
            key[i] = 0
        cdef uint64_t *slot = self.slot_of(key)
        cdef uint64_t first = slot[self.width - 1]
        if slot[0]:
            for suit in range(4):
                code |= (first >> 2 * suits[suit] & 3) << 2 * suit
            answer[0], self.found = REPEAT - <double><Py_ssize_t>(first >> 8 << 8 | code), self.found + 1
            return True
        if may_add:
            for suit in range(4):
                code |= suit << 2 * suits[suit]
            self.find_or_add(key, row << 8 | code)
        return False
