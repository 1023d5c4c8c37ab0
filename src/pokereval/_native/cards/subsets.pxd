# Sets of cards in colex order, where a sorted set c0 < c1 < ... has the number C(c0, 1) + C(c1, 2) + ...
from libc.stdint cimport int64_t, uint8_t


cdef inline int64_t choose(int items, int size) noexcept nogil:
    cdef int64_t ways = items >= size
    cdef int i
    for i in range(size if ways else 0):
        ways = ways * (items - i) // (i + 1)
    return ways


cdef inline void subset_at(int64_t number, int size, uint8_t *items) noexcept nogil:
    cdef int place, item
    for place in range(size - 1, -1, -1):
        item = place
        while choose(item + 1, place + 1) <= number:
            item += 1
        items[place], number = item, number - choose(item, place + 1)


cdef inline void next_subset(uint8_t *items, int size) noexcept nogil:
    cdef int place = 0
    while place + 1 < size and items[place] + 1 == items[place + 1]:
        items[place], place = place, place + 1
    if size:
        items[place] += 1
