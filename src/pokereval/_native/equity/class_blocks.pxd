from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from pokereval._native.equity.contests cimport Contests
from pokereval._native.equity.players cimport HandList


cdef struct SortedHands:
    # One player's, class by class.
    uint32_t *starts  # by class, with one more at the end
    uint32_t *places  # where each was in the list
    uint16_t *suits  # two bits for each card, in the order of their kinds
    double *weights  # NULL where the list has none


cdef struct Block:
    # The classes that hold some kinds of cards, where both players have such.
    uint32_t first, stop  # of the members
    int size  # the number of those cards
    int classes[2]  # by player
    int most_subsets
    int64_t cost_before, cost_ns


cdef struct ClassBlocks:
    Contests *contests
    int size, class_count, block_count
    SortedHands hands[2]
    uint8_t *kinds  # [class][8], in rising order
    uint8_t *records
    Block *blocks
    uint32_t *members  # 64 times a class, plus a bit for each of its cards that is among the block's
    int64_t cost_ns
    size_t most_classes, most_weights  # of both players, in one block


cdef int build_blocks(ClassBlocks *built, const HandList *lists, int size) noexcept nogil
cdef void free_blocks(ClassBlocks *built) noexcept nogil
