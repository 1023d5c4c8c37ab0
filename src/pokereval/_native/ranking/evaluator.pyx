"""The scalar perfect-hash evaluator, and the loop that shares a block of hands between it and the vector kernel."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint16_t

from pokereval._native.arrays cimport kept_data
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport BUFFER, Rows, unpadded

cnp.import_array()

cdef enum:
    WIDEST_VECTOR = 32


cdef inline Py_ssize_t rank_alike(const pe_order *order, const uint8_t *own, int own_size, const uint8_t *board,
                                  int board_size, Py_ssize_t count, int16_t *out) noexcept nogil:
    """Rank hands where any five play, up to the first bad or padded one. Constant sizes unroll it."""
    cdef Py_ssize_t i
    cdef int rank
    for i in range(count):
        rank = rank_on_board(order, own + i * own_size, own_size, sum_cards(order, board + i * board_size, board_size),
                             board_size, False)
        if rank < 0:
            return i
        out[i] = rank
    return count


cdef Py_ssize_t rank_common_sizes(const pe_order *order, const uint8_t *own, int own_size, const uint8_t *board,
                                  int board_size, Py_ssize_t count, int16_t *out) noexcept nogil:
    if own_size == 7 and board_size == 0:
        return rank_alike(order, own, 7, own, 0, count, out)
    if own_size == 5 and board_size == 0:
        return rank_alike(order, own, 5, own, 0, count, out)
    if own_size == 2 and board_size == 5:
        return rank_alike(order, own, 2, board, 5, count, out)
    return 0


@cython.final
cdef class Evaluator:
    """One order's lookup, laid out for compiled code, and the (own cards, board cards) that it may be given."""

    def __init__(self, hashing, lookup, pairs, sizes):
        cdef pe_order *order = &self.order
        self.arrays = []
        order.key, order.bit = lookup.keys, lookup.bits
        order.low_part = <const uint16_t *>kept_data(self.arrays, hashing.low_part, cnp.NPY_UINT16)
        for size, part in enumerate(hashing.high_parts):
            order.high_part[size] = <const uint16_t *>kept_data(self.arrays, part, cnp.NPY_UINT16)
        for size, ranks in lookup.ranks.items():
            order.ranks[size] = <const int16_t *>kept_data(self.arrays, ranks, cnp.NPY_INT16)
        order.flush = <const int16_t *>kept_data(self.arrays, lookup.flush, cnp.NPY_INT16)
        order.lowest_card, order.has_flushes = lookup.lowest_card, lookup.first_flush > 0
        order.first_flush, order.first_straight_flush, order.straight_count = lookup.first_flush, lookup.first_straight_flush, len(lookup.straights)
        for i, straight in enumerate(lookup.straights):
            order.straights[i] = straight
        order.exactly_two = pairs is not None
        if order.exactly_two:
            for size, row_of in pairs.row_of.items():
                order.row_of[size] = <const uint16_t *>kept_data(self.arrays, row_of, cnp.NPY_UINT16)
            order.rows = <const int16_t *>kept_data(self.arrays, pairs.rows, cnp.NPY_INT16)
            order.top_two = <const uint16_t *>kept_data(self.arrays, pairs.top_two, cnp.NPY_UINT16)
            order.top_three = <const uint16_t *>kept_data(self.arrays, pairs.top_three, cnp.NPY_UINT16)
        for own_size, board_size in sizes:
            self.own_sizes[board_size] |= 1 << own_size

    cdef int rank_padded(self, const uint8_t *own, int own_size, const uint8_t *board, int board_size,
                         bint own_is_padded) noexcept nogil:
        return rank_hand(self, own, unpadded(own, own_size) if own_is_padded else own_size, board,
                         unpadded(board, board_size))

    cdef Py_ssize_t rank_block(self, const uint8_t *own, int own_size, const uint8_t *board, int board_size,
                               bint own_is_padded, Py_ssize_t count, int16_t *out) noexcept nogil:
        """Rank packed rows, and return how many came before the first bad one."""
        cdef Py_ssize_t done = 0, stop
        cdef bint is_whole = accepts_sizes(self, own_size, board_size)
        cdef int rank
        while done < count:
            if is_whole and kernels.vector_bits:
                done += kernels.rank_rows(&self.order, own + done * own_size, own_size, board + done * board_size,
                                          board_size, count - done, out + done)
            elif is_whole and not self.order.exactly_two:
                done += rank_common_sizes(&self.order, own + done * own_size, own_size, board + done * board_size,
                                          board_size, count - done, out + done)
            # What is left of a vector holds a padded hand, a bad one, or the tail.
            stop = min(count, done + WIDEST_VECTOR)
            while done < stop:
                rank = self.rank_padded(own + done * own_size, own_size, board + done * board_size, board_size,
                                        own_is_padded)
                if rank < 0:
                    return done
                out[done] = rank
                done += 1
        return count

    def rank(self, bytes own not None, bytes board not None):
        """The rank of one hand, or -1 if it is invalid."""
        return rank_hand(self, own, min(len(own), 8), board, min(len(board), 8))

    def rank_rows(self, Rows own not None, Rows board not None, bint own_is_padded, Py_ssize_t start,
                  cnp.ndarray out not None):
        """Fill `out`, contiguous int16, from row `start` on. Returns the first bad row, or -1."""
        cdef uint8_t own_buffer[BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef int16_t *ranks = <int16_t *>cnp.PyArray_DATA(out)
        cdef Py_ssize_t done = 0, count = 0, good = 0, total = cnp.PyArray_SIZE(out)
        with nogil:
            while done < total and good == count:
                count = min(total - done, own.block(), board.block())
                good = self.rank_block(own.read(start + done, count, own_buffer), own.width,
                                       board.read(start + done, count, board_buffer), board.width, own_is_padded,
                                       count, ranks + done)
                done += good
        return -1 if done == total else start + done
