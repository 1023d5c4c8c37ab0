"""Numbers deals up to a renaming of suits. docs/solvers.md defines the numbering, which must never change.

A suit's shape is its number of own cards and of board cards. Its key is its shape and then its value, which numbers its
ranks among those of that shape. Sorted keys do not depend on the suits' names, and their shapes are the deal's pattern.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.cards.subsets cimport choose, subset_at
from pokereval._native.kernels cimport pe_rows, pe_rows_at

cnp.import_array()

cdef enum:
    MASKS = 1 << 13
    SHAPES = 24  # 8 * own cards + board cards
    VALUE_BITS = 16
    MOST_PATTERNS = 128
    SMALL_VALUES = 1024  # a shape that two suits share has fewer values than this

cdef uint16_t COLEX[MASKS]  # a mask's place among those of as many ranks, and above bit 12 that number of ranks
cdef uint64_t BIT[256]  # a card's bit in four masks of 16 bits; 0 for what is no card
cdef uint64_t ABOVE[256]  # the higher cards of its suit
cdef int32_t BEYOND[4][SMALL_VALUES]  # C(value + j, j + 1) - value, for the suit that has j of its shape before it
cdef int32_t[4] OWN_VALUES = [1, 13, 78, 0]


cdef void fill_lookups() noexcept:
    cdef int mask, rank, count, place, card, j, value
    for mask in range(MASKS):
        count = place = 0
        for rank in range(13):
            count += mask >> rank & 1
            place += choose(rank, count) * (mask >> rank & 1)
        COLEX[mask] = min(count, 7) << 12 | place
    for card in range(52):
        BIT[card] = <uint64_t>1 << (16 * (card & 3) + (card >> 2))
        ABOVE[card] = (<uint64_t>MASKS << 16 * (card & 3)) - 2 * BIT[card]
    for j in range(4):
        for value in range(SMALL_VALUES if j < 3 else 100):
            BEYOND[j][value] = choose(value + j, j + 1) - value


fill_lookups()


cdef struct Pattern:
    int64_t first  # its lowest index
    int32_t multiplier[4]
    uint8_t shape[4]
    uint8_t alike_before[4]


cdef inline void order_two(uint32_t *keys, int low, int high) noexcept nogil:
    keys[low], keys[high] = min(keys[low], keys[high]), max(keys[low], keys[high])


@cython.final
cdef class Numbering:
    """`patterns` has each one's (first index, shapes, multipliers), in order, and `size` is the number of indices."""

    cdef Pattern patterns[MOST_PATTERNS]
    cdef uint8_t pattern_of[SHAPES][SHAPES][SHAPES]  # by the three lowest shapes
    cdef int pattern_count, own_size, board_size
    cdef int64_t size

    def __init__(self, int own_size, int board_size, list patterns not None, int64_t size):
        cdef Pattern *pattern
        self.own_size, self.board_size, self.size = own_size, board_size, size
        for first, shapes, multipliers in patterns[:MOST_PATTERNS]:
            pattern = &self.patterns[self.pattern_count]
            pattern.first, pattern.shape, pattern.multiplier = first, shapes, multipliers
            pattern.alike_before = [shapes[:place].count(shapes[place]) for place in list(range(4))]
            self.pattern_of[pattern.shape[0]][pattern.shape[1]][pattern.shape[2]] = self.pattern_count
            self.pattern_count += 1

    cdef inline int64_t index_of(self, const uint8_t *own_cards, int own_size, const uint8_t *board_cards,
                                 int board_size) noexcept nogil:
        """Give a deal's index, or -1 if it is bad."""
        cdef uint64_t own = 0, board = 0, added = 0, seen = 0
        cdef uint32_t keys[4]
        cdef uint32_t own_part, board_part, value
        cdef uint8_t low = 0, high = 0, card
        cdef int i
        for i in range(board_size):
            card = board_cards[i]
            board, added, seen = board | BIT[card], added + BIT[card], max(seen, <uint64_t>card)
        if own_size:
            low, high = own_cards[0], own_cards[1]
            low, high = min(low, high), max(low, high)
            own, added = BIT[low] | BIT[high], added + BIT[low] + BIT[high]
        if added != own | board or max(seen, <uint64_t>high) >= 52:
            return -1
        if own_size:
            # The board's ranks are counted among those that the own cards leave, so each own card's place closes up.
            board -= (board & ABOVE[high]) >> 1
            board -= (board & ABOVE[low]) >> 1
        for i in range(4):
            own_part = COLEX[<uint16_t>(own >> 16 * i)] if own_size else 0
            board_part = COLEX[<uint16_t>(board >> 16 * i)]
            keys[i] = ((8 * (own_part >> 12) + (board_part >> 12)) << VALUE_BITS
                       | (board_part & 4095) * OWN_VALUES[own_part >> 12] + (own_part & 4095))
        order_two(keys, 0, 1)
        order_two(keys, 2, 3)
        order_two(keys, 0, 2)
        order_two(keys, 1, 3)
        order_two(keys, 1, 2)
        cdef const Pattern *pattern = &self.patterns[
            self.pattern_of[keys[0] >> VALUE_BITS][keys[1] >> VALUE_BITS][keys[2] >> VALUE_BITS]]
        cdef int64_t index = pattern.first + <uint16_t>keys[0]
        for i in range(1, 4):
            value = <uint16_t>keys[i]
            index += <int64_t>pattern.multiplier[i] * (value + BEYOND[pattern.alike_before[i]][value % SMALL_VALUES])
        return index

    cdef inline void index_block(self, pe_rows own, int own_size, pe_rows board, int board_size, Py_ssize_t count,
                                 int64_t *out) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(count):
            out[i] = self.index_of(own.cards + i * own.size, own_size, board.cards + i * board.size, board_size)

    def index_one(self, bytes own not None, bytes board not None):
        is_whole = len(own) == self.own_size and len(board) == self.board_size
        return self.index_of(own, self.own_size, board, self.board_size) if is_whole else -1

    def index_rows(self, Rows own not None, Rows board not None, Py_ssize_t start, cnp.ndarray out not None):
        """Fill `out`, contiguous int64, from row `start` on, with -1 for a bad row."""
        cdef uint8_t own_buffer[BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef int64_t *indices = <int64_t *>cnp.PyArray_DATA(out)
        cdef pe_rows own_rows, board_rows
        cdef Py_ssize_t done = 0, i, count, total = out.shape[0]
        if own.width < self.own_size or board.width < self.board_size:
            out.fill(-1)
            return
        with nogil:
            while done < total:
                count = min(total - done, own.block(), board.block())
                own_rows = pe_rows_at(own.read(start + done, count, own_buffer), own.width)
                board_rows = pe_rows_at(board.read(start + done, count, board_buffer), board.width)
                if self.own_size and self.board_size == 5:  # constant sizes unroll
                    self.index_block(own_rows, 2, board_rows, 5, count, indices + done)
                elif self.own_size:
                    self.index_block(own_rows, 2, board_rows, self.board_size, count, indices + done)
                else:
                    self.index_block(own_rows, 0, board_rows, self.board_size, count, indices + done)
                if own.width > self.own_size or board.width > self.board_size:
                    for i in range(count):
                        if (unpadded(own_rows.cards + i * own.width, own.width) > self.own_size
                                or unpadded(board_rows.cards + i * board.width, board.width) > self.board_size):
                            indices[done + i] = -1
                done += count

    cdef const Pattern *find_values(self, int64_t index, uint32_t *values) noexcept nogil:
        """Undo `index_of` as far as each suit's value."""
        cdef int first = 0, last = self.pattern_count - 1, middle, i, j
        cdef uint32_t left, term
        while first < last:
            middle = (first + last + 1) // 2
            if self.patterns[middle].first <= index:
                first = middle
            else:
                last = middle - 1
        cdef const Pattern *pattern = &self.patterns[first]
        left = index - pattern.first
        for i in range(3, -1, -1):
            term, j = left // pattern.multiplier[i], pattern.alike_before[i]
            first, last = 0 if j else term, min(term, <uint32_t>(SMALL_VALUES - 1 if j < 3 else 99)) if j else term
            while first < last:
                middle = (first + last + 1) // 2
                if middle + BEYOND[j][middle] <= <int64_t>term:
                    first = middle
                else:
                    last = middle - 1
            values[i], left = first, left - pattern.multiplier[i] * (first + BEYOND[j][first % SMALL_VALUES])
        return pattern

    cdef void deal_of(self, const Pattern *pattern, const uint32_t *values, uint8_t *cards) noexcept nogil:
        cdef uint8_t own[2]
        cdef uint8_t board[8]
        cdef int suit, i, j, own_count, rank, own_at = 0, board_at = self.own_size
        for suit in range(4):
            own_count = pattern.shape[suit] >> 3
            subset_at(values[suit] % OWN_VALUES[own_count], own_count, own)
            subset_at(values[suit] // OWN_VALUES[own_count], pattern.shape[suit] & 7, board)
            for i in range(own_count):
                cards[own_at], own_at = 4 * own[i] + suit, own_at + 1
            for i in range(pattern.shape[suit] & 7):
                rank = board[i]
                for j in range(own_count):
                    rank += rank >= own[j]
                cards[board_at], board_at = 4 * rank + suit, board_at + 1

    def invert(self, cnp.ndarray indices not None, cnp.ndarray cards, cnp.ndarray counts):
        """Fill `cards` (uint8) or `counts` (int64) for int64 indices, all contiguous. Gives the first bad one or -1."""
        cdef const int64_t *given = <const int64_t *>cnp.PyArray_DATA(indices)
        cdef bint wants_cards = cards is not None
        cdef char *out = cnp.PyArray_BYTES(cards if wants_cards else counts)
        cdef const Pattern *pattern
        cdef uint32_t values[4]
        cdef Py_ssize_t row = 0
        cdef int64_t index
        cdef int i, renamings, alike
        with nogil:
            while row < indices.shape[0]:
                index = given[row]
                if not 0 <= index < self.size:
                    break
                pattern, renamings, alike = self.find_values(index, values), 24, 1
                if wants_cards:
                    self.deal_of(pattern, values, <uint8_t *>out + row * (self.own_size + self.board_size))
                else:
                    for i in range(1, 4):
                        alike = alike + 1 if pattern.alike_before[i] and values[i] == values[i - 1] else 1
                        renamings //= alike
                    (<int64_t *>out)[row] = renamings
                row += 1
        return -1 if row == indices.shape[0] else row
