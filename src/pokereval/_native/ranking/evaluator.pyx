"""The scalar perfect-hash evaluator, and the loop that shares a block of hands between it and the vector kernel."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint16_t

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport LONG_BUFFER, Rows, unpadded
from pokereval._native.kernels cimport PE_JOKER, pe_rank_any, pe_rank_badugi, pe_rows_after

cnp.import_array()

cdef enum:
    ONE_BY_ONE = 32  # hands: a kernel stops fewer than this before the hand that it cannot take


@cython.final
cdef class Evaluator:
    """One order's cards and lookups, laid out for compiled code, and the (own cards, board cards) that it may be given.

    It ranks nothing until a `use_` method has given it lookups.
    """

    def __init__(self, keys, bits, lowest_card, sizes):
        self.arrays = []
        self.order.key, self.order.bit, self.order.lowest_card = keys, bits, lowest_card
        for own_size, board_size in sizes:
            self.own_sizes[board_size] |= 1 << own_size

    def use_best_five(self, hashing, lookup):
        cdef pe_order *order = &self.order
        order.low_part = <const uint16_t *>kept_data(self.arrays, hashing.low_part, cnp.NPY_UINT16)
        for size, part in enumerate(hashing.high_parts):
            order.high_part[size] = <const uint16_t *>kept_data(self.arrays, part, cnp.NPY_UINT16)
        for size, ranks in lookup.ranks.items():
            order.ranks[size] = <const int16_t *>kept_data(self.arrays, ranks, cnp.NPY_INT16)
        order.flush = <const int16_t *>kept_data(self.arrays, lookup.flush, cnp.NPY_INT16)
        order.has_flushes, order.first_flush = lookup.first_flush > 0, lookup.first_flush
        order.first_straight_flush = lookup.first_straight_flush
        order.straight_count = len(lookup.straights)
        for i, straight in enumerate(lookup.straights):
            order.straights[i] = straight

    def use_pairs(self, pairs):
        cdef pe_order *order = &self.order
        order.exactly_two = True
        for size, row_of in pairs.row_of.items():
            order.row_of[size] = <const uint16_t *>kept_data(self.arrays, row_of, cnp.NPY_UINT16)
        order.rows = <const int16_t *>kept_data(self.arrays, pairs.rows, cnp.NPY_INT16)
        order.top_two = <const uint16_t *>kept_data(self.arrays, pairs.top_two, cnp.NPY_UINT16)
        order.top_three = <const uint16_t *>kept_data(self.arrays, pairs.top_three, cnp.NPY_UINT16)

    def use_badugi(self, lookup):
        self.order.badugi = <const int16_t *>kept_data(self.arrays, lookup, cnp.NPY_INT16)

    def use_any(self, lookup, bytes wild not None):
        cdef pe_order *order = &self.order
        cdef uint8_t card
        self.is_any = True
        order.by_symbols = <const int16_t *>kept_data(self.arrays, lookup.by_symbols, cnp.NPY_INT16)
        order.by_mask = <const int16_t *>kept_data(self.arrays, lookup.by_mask, cnp.NPY_INT16)
        order.top_symbols = <const uint16_t *>kept_data(self.arrays, lookup.top_symbols, cnp.NPY_UINT16)
        for card in wild + bytes([PE_JOKER]):
            order.wild |= order.bit[card]
            order.wild_suits[card >> 2] |= 1 << (card & 3)

    cdef int rank_other(self, const uint8_t *own, int own_size, const uint8_t *board, int board_size) noexcept nogil:
        """As rank_hand, for the hands that rank_on_board does not take."""
        cdef uint8_t held[4]
        if self.order.badugi != NULL and accepts_sizes(self, own_size, board_size):
            held[:] = [own[0], own[1], own[2], own[3]]
            return pe_rank_badugi(&self.order, held) if is_valid(sum_cards(&self.order, held, 4)) else -1
        if not (self.is_any and own_size):
            return -1
        cdef CardSum whole = add_cards(&self.order, sum_cards(&self.order, board, board_size), own, own_size)
        return pe_rank_any(&self.order, whole.key, whole.bits) if is_valid(whole) else -1

    cdef int rank_padded(self, const uint8_t *own, int own_size, const uint8_t *board, int board_size,
                         bint own_is_padded) noexcept nogil:
        return rank_hand(self, own, unpadded(own, own_size) if own_is_padded else own_size, board,
                         unpadded(board, board_size))

    cdef Py_ssize_t rank_block(self, pe_rows own, pe_rows board, bint own_is_padded, Py_ssize_t count,
                               int16_t *out) noexcept nogil:
        """Rank packed rows, and return how many came before the first bad one."""
        cdef Py_ssize_t done = 0, stop
        cdef bint is_whole = self.is_any or accepts_sizes(self, own.size, board.size)
        cdef int rank
        own_is_padded |= self.is_any
        while done < count:
            if is_whole:
                done += kernels.rank_rows(&self.order, pe_rows_after(own, done), pe_rows_after(board, done),
                                          count - done, out + done)
            # What is left of a vector holds a padded hand, a bad one, or the tail.
            stop = min(count, done + ONE_BY_ONE)
            while done < stop:
                rank = self.rank_padded(own.cards + done * own.size, own.size, board.cards + done * board.size,
                                        board.size, own_is_padded)
                if rank < 0:
                    return done
                out[done] = rank
                done += 1
        return count

    def rank(self, bytes own not None, bytes board not None):
        """The rank of one hand, or -1 if it is invalid."""
        return rank_hand(self, own, min(len(own), 64), board, min(len(board), 64))

    def rank_rows(self, Rows own not None, Rows board not None, bint own_is_padded, Py_ssize_t start,
                  cnp.ndarray out not None):
        """Fill `out`, contiguous int16, from row `start` on. Returns the first bad row, or -1."""
        cdef uint8_t own_buffer[LONG_BUFFER]
        cdef uint8_t board_buffer[LONG_BUFFER]
        cdef int16_t *ranks = <int16_t *>cnp.PyArray_DATA(out)
        cdef Py_ssize_t done = 0, count = 0, good = 0, total = cnp.PyArray_SIZE(out)
        with nogil:
            while done < total and good == count:
                count = min(total - done, own.block(LONG_BUFFER), board.block(LONG_BUFFER))
                good = self.rank_block(own.read_ahead(start + done, count, own_buffer),
                                       board.read_ahead(start + done, count, board_buffer), own_is_padded, count,
                                       ranks + done)
                done += good
        return -1 if done == total else start + done
