"""Classes of holdings, from 13-bit masks of ranks.

docs/classes.md defines them, and kernels/holdings/classes_kernel.h does the easy ones.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from pokereval._native.arrays cimport data_of, kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded
from pokereval._native.kernels cimport *
from pokereval._native.ranking.evaluator cimport Evaluator, rank_hand

cnp.import_array()

cdef enum:
    MASKS = 1 << 13
    ACE = 1 << 12
    SUITS = 0x8888  # the top bit of each suit's four-bit count

cdef uint8_t COUNT[MASKS]
for mask in range(1, MASKS):
    COUNT[mask] = COUNT[mask >> 1] + (mask & 1)


cdef struct Cards:
    uint32_t ranks, pairs  # the ranks that come at least once, and at least twice
    uint32_t suits  # a four-bit count of each
    uint64_t bits


cdef struct ByMask:
    uint16_t outs  # the ranks that would make a straight with these
    uint16_t draw  # what those outs are called
    uint16_t near  # those of these ranks that are in a straight that lacks at most two
    uint16_t top  # the highest of these ranks


cdef inline Cards masks_of(const pe_order *order, const uint8_t *cards, int size) noexcept nogil:
    cdef Cards found = Cards(0, 0, 0, 0)
    cdef uint64_t key
    cdef uint32_t rank
    cdef int i
    for i in range(size):
        key = order.key[cards[i]]
        rank = (key >> 17) & (MASKS - 1)
        found.pairs |= found.ranks & rank
        found.ranks |= rank
        found.suits += key >> 48
        found.bits |= order.bit[cards[i]]
    return found


cdef inline uint32_t at_least(uint32_t suits, int count) noexcept nogil:
    return (suits + 0x1111 * (8 - count)) & SUITS


@cython.final
cdef class Classifier:
    """`by_rank` has the class of each rank that is a straight or better, and 0 for the rest."""

    cdef Evaluator evaluator
    cdef list arrays
    cdef const int8_t *by_rank
    cdef int first_straight
    cdef uint32_t straights[PE_STRAIGHTS]  # from the lowest
    cdef int straight_count
    cdef ByMask by_mask[MASKS]

    def __init__(self, Evaluator evaluator not None, by_rank, int first_straight, list straights not None):
        cdef uint32_t mask, missing
        cdef ByMask *entry
        cdef int i
        self.evaluator, self.arrays, self.first_straight = evaluator, [], first_straight
        self.by_rank = <const int8_t *>kept_data(self.arrays, by_rank, cnp.NPY_INT8)
        for mask in straights[:PE_STRAIGHTS]:
            self.straights[self.straight_count], self.straight_count = mask, self.straight_count + 1
        for mask in range(1, <uint32_t>MASKS):
            entry = &self.by_mask[mask]
            for i in range(self.straight_count):
                missing = self.straights[i] & ~mask
                entry.outs |= missing if COUNT[missing] == 1 else 0
                entry.near |= self.straights[i] & mask if COUNT[missing] <= 2 else 0
            entry.draw, entry.top = self.name_outs(mask, entry.outs), 1 << pe_highest_bit(mask)

    cdef uint16_t name_outs(self, uint32_t held, uint32_t outs) noexcept nogil:
        cdef uint32_t ends
        cdef int i
        if COUNT[outs] < 2:
            return PE_GUTSHOT if outs else 0
        # Two straights in a row share four ranks, and each has one end.
        for i in range(1, self.straight_count):
            ends = self.straights[i] ^ self.straights[i - 1]
            if not ends & ~outs and not self.straights[i] & ~ends & ~held:
                return PE_OPEN_ENDED
        return PE_DOUBLE_GUTSHOT

    cdef int best_straight(self, uint32_t ranks) noexcept nogil:
        cdef int i
        for i in range(self.straight_count, 0, -1):
            if not self.straights[i - 1] & ~ranks:
                return i
        return 0

    cdef uint16_t draw_beyond_board(self, uint32_t held, uint32_t board) noexcept nogil:
        """Name a straight draw where the board has one by itself, which is no out unless an own card improves on it."""
        cdef uint32_t outs = 0, left = self.by_mask[held].outs, rank
        while left:
            rank, left = left & -left, left & (left - 1)
            outs |= rank if self.best_straight(held | rank) > self.best_straight(board | rank) else 0
        return self.name_outs(held, outs)

    cdef bint backdoor_beyond_board(self, uint32_t held, uint32_t board) noexcept nogil:
        """Whether two cards could make a better straight than they would make of the board alone."""
        cdef uint32_t missing
        cdef int i
        for i in range(self.straight_count):
            missing = self.straights[i] & ~held
            if COUNT[missing] == 2 and self.best_straight(board | missing) <= i:
                return True
        return False

    cdef uint16_t omaha_straight_draw(self, const Cards *own, uint32_t board, bint is_flop) noexcept nogil:
        cdef uint32_t outs = 0, straight, missing, not_ours
        cdef bint is_near = False
        cdef int i
        for i in range(self.straight_count):
            straight = self.straights[i]
            missing = straight & ~board
            not_ours = missing & ~own.ranks
            if COUNT[straight & own.ranks] >= 2:
                # Two own cards play, so the board has to bring three of the five ranks, with the one to come.
                if COUNT[missing] <= 3 and COUNT[not_ours] <= 1:
                    outs |= not_ours or missing
                is_near |= COUNT[missing] <= 4 and COUNT[not_ours] <= 2
        outs &= ~(own.bits & own.bits >> 16 & own.bits >> 32 & own.bits >> 48)
        if not outs:
            return PE_BACKDOOR_STRAIGHT_DRAW if is_near and is_flop else 0
        return PE_WRAP if COUNT[outs] > 2 else self.name_outs(own.ranks | board, outs)

    cdef inline uint16_t draws(self, const Cards *own, const Cards *board, bint is_flop, int rank,
                               bint is_omaha) noexcept nogil:
        cdef uint32_t held = own.ranks | board.ranks, one_off, two_off, suit
        cdef const ByMask *entry = &self.by_mask[held]
        cdef uint16_t found = 0
        cdef bint is_backdoor
        if is_omaha:
            one_off = at_least(own.suits, 2) & at_least(board.suits, 2)
            two_off = at_least(own.suits, 2) & at_least(board.suits, 1)
        else:
            one_off = at_least(own.suits, 1) & at_least(own.suits + board.suits, 4)
            two_off = at_least(own.suits, 1) & at_least(own.suits + board.suits, 3)
        if rank < self.evaluator.order.first_flush:
            found = PE_BACKDOOR_FLUSH_DRAW * (is_flop & (two_off != one_off))
            while one_off:
                suit, one_off = pe_lowest_bit(one_off) // 4, one_off & (one_off - 1)
                found |= PE_FLUSH_DRAW | PE_NUT_FLUSH_DRAW * (
                    self.by_mask[pe_suit_ranks(~board.bits, suit)].top & pe_suit_ranks(own.bits, suit) != 0)
        if rank >= self.first_straight:
            return found
        if is_omaha:
            return found | self.omaha_straight_draw(own, board.ranks, is_flop)
        if not is_flop and self.by_mask[board.ranks].outs:
            return found | self.draw_beyond_board(held, board.ranks)
        is_backdoor = is_flop & (not entry.outs) & (entry.near & ~board.ranks != 0)
        if is_backdoor & (self.by_mask[board.ranks].near != 0):
            is_backdoor = self.backdoor_beyond_board(held, board.ranks)
        return found | entry.draw | PE_BACKDOOR_STRAIGHT_DRAW * is_backdoor

    cdef bint plays_board(self, const uint8_t *cards, int size, const Cards *board, int rank) noexcept nogil:
        """Whether the board alone is this straight or better hand, kicker aside."""
        if board.bits & board.bits >> 16 & board.bits >> 32 & board.bits >> 48:
            return True
        return size == 5 and rank == rank_hand(self.evaluator, cards, 5, cards, 0)

    cdef inline void classify(self, const uint8_t *own_cards, int own_size, const uint8_t *board_cards, int board_size,
                              int rank, int8_t *made, uint16_t *draws) noexcept nogil:
        cdef const pe_order *order = &self.evaluator.order
        cdef Cards own = masks_of(order, own_cards, own_size), board = masks_of(order, board_cards, board_size)
        cdef uint32_t top = self.by_mask[board.ranks].top, second = self.by_mask[board.ranks ^ top].top
        cdef uint32_t paired = own.ranks & board.ranks
        # In Hold'em, a pair on the board displaces the lower of two own pairs if it is higher.
        cdef bint both_play = (paired & (paired - 1) != 0) & ((own_size > 2) | (board.pairs < paired & -paired))
        # A bit for each class that applies, so that the highest is found without a branch.
        cdef uint32_t applies = (1 << PE_NOTHING | (own.ranks >= ACE) << PE_ACE_HIGH | (own.pairs != 0) << PE_UNDERPAIR
                                 | (paired != 0) << PE_WEAK_PAIR | (paired & second != 0) << PE_SECOND_PAIR
                                 | (paired >= top) << PE_TOP_PAIR | (own.pairs > top) << PE_OVERPAIR
                                 | both_play << PE_TWO_PAIR | (paired & board.pairs != 0) << PE_TRIPS
                                 | (paired & own.pairs != 0) << PE_SET)
        cdef int found = pe_highest_bit(applies)
        if self.by_rank[rank] and (own_size > 2 or not self.plays_board(board_cards, board_size, &board, rank)):
            found = self.by_rank[rank]
        made[0], draws[0] = found, 0
        if board_size < 5:
            draws[0] = self.draws(&own, &board, board_size == 3, rank, own_size > 2) | PE_OVERCARDS * (
                (own_size == 2) & (found <= PE_ACE_HIGH) & (own.ranks & (2 * top - 1) == 0))

    def classify_rows(self, Rows own not None, Rows board not None, bint own_is_padded, Py_ssize_t start,
                      cnp.ndarray made not None, cnp.ndarray draws not None):
        """Fill `made` and `draws` from row `start` on. Returns the first bad row, or -1."""
        cdef int8_t *classes = <int8_t *>data_of(made, cnp.NPY_INT8)
        cdef uint16_t *flags = <uint16_t *>data_of(draws, cnp.NPY_UINT16)
        cdef uint8_t own_buffer[BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef pe_class_block block
        cdef int16_t *ranks = block.ranks
        cdef bint has_vectors = own.width >= 2 and board.width >= 3
        cdef const uint8_t *own_cards
        cdef const uint8_t *board_cards
        cdef Py_ssize_t done = 0, first_bad = -1, total = made.shape[0], count, i
        cdef int shown
        with nogil:
            while done < total:
                count = min(total - done, own.block(), board.block(), <Py_ssize_t>PE_CLASS_BLOCK)
                own_cards = own.read(start + done, count, own_buffer)
                board_cards = board.read(start + done, count, board_buffer)
                self.evaluator.rank_block(pe_rows_at(own_cards, own.width), pe_rows_at(board_cards, board.width),
                                          own_is_padded, count, ranks)
                if has_vectors:
                    kernels.classify_block(&self.evaluator.order, own_cards, own.width, board_cards, board.width, count,
                                           self.first_straight, &block, &classes[done], &flags[done])
                if has_vectors and self.evaluator.order.exactly_two:
                    for i in range(count):
                        classes[done + i] = max(classes[done + i], self.by_rank[max(ranks[i], 0)]) | ranks[i] >> 15
                for i in range(count):
                    if has_vectors and classes[done + i] != PE_UNCLASSIFIED:
                        continue
                    shown = unpadded(board_cards + i * board.width, board.width)
                    if ranks[i] >= 0 and shown:
                        self.classify(own_cards + i * own.width, unpadded(own_cards + i * own.width, own.width),
                                      board_cards + i * board.width, shown, ranks[i], &classes[done + i],
                                      &flags[done + i])
                        continue
                    classes[done + i], flags[done + i] = -1, 0
                    if first_bad < 0:
                        first_bad = start + done + i
                done += count
        return first_bad

    def classify_hand(self, bytes own not None, bytes board not None):
        """Give one hand's (made, draws), or None if it is bad."""
        cdef int rank = rank_hand(self.evaluator, own, min(len(own), 8), board, min(len(board), 8))
        cdef int8_t made
        cdef uint16_t draws
        if rank < 0 or not board:
            return None
        self.classify(own, len(own), board, len(board), rank, &made, &draws)
        return made, draws
