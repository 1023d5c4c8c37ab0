"""The scalar perfect-hash evaluator, and the loop that shares a block of hands between it and the vector kernel."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint16_t
from libc.string cimport memcpy

from pokereval._native.arrays cimport kept_data, on_cache_line
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport LONG_BUFFER, Rows, unpadded
from pokereval._native.cards.text cimport DECK
from pokereval._native.kernels cimport (PE_FIVES_AT, PE_JOKER, PE_NO_CARD, PE_SETS, PE_SIXES_AT, pe_highest_bit,
                                        pe_rank_any, pe_rank_badugi, pe_rows_after, pe_rows_at)

cnp.import_array()

FIVES_AT, SIXES_AT = PE_FIVES_AT, PE_SIXES_AT

cdef enum:
    UNTIDY_RUN = 4096  # hands that are ranked as untidy, before the quicker kernel is tried again
    FEW = 12  # hands that are quicker one by one than in a vector


cdef inline int rank_padded(Evaluator evaluator, pe_rows own, pe_rows board, bint own_is_padded,
                            Py_ssize_t row) noexcept nogil:
    cdef const uint8_t *own_cards = own.cards + row * own.size
    cdef const uint8_t *board_cards = board.cards + row * board.size
    return rank_hand(evaluator, own_cards, unpadded(own_cards, own.size) if own_is_padded else own.size, board_cards,
                     unpadded(board_cards, board.size))


cdef inline void mark_surplus(const uint8_t *columns, int taken, int size, Py_ssize_t count,
                              int16_t *ranks) noexcept nogil:
    """Give -1 to the hands that have a card past those that were ranked."""
    cdef Py_ssize_t row
    cdef int column
    for column in range(taken, size):
        for row in range(count):
            ranks[row] |= -<int16_t>(columns[column * PE_SETS + row] != PE_NO_CARD)


cdef Py_ssize_t first_negative(const int16_t *ranks, Py_ssize_t count) noexcept nogil:
    """Its place, or `count`."""
    cdef int16_t signs = 0
    cdef Py_ssize_t row
    for row in range(count):  # without a branch, this loop is vectorised
        signs |= ranks[row]
    if signs < 0:
        for row in range(count):
            if ranks[row] < 0:
                return row
    return count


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

    cdef (int, int) sizes_taken(self, int own_size, int board_size) noexcept nogil:
        """How many cards of padded hands and boards a kernel takes, since one long row widens all the others."""
        if self.is_any:
            return own_size, board_size
        board_size = min(board_size, 5)
        if not self.own_sizes[board_size]:
            board_size = 0
        own_size = min(own_size, pe_highest_bit(self.own_sizes[board_size] | 1))
        return own_size if accepts_sizes(self, own_size, board_size) else 0, board_size

    cdef void rank_untidy(self, pe_rows own, pe_rows board, bint own_is_padded, Py_ssize_t count,
                          int16_t *out) noexcept nogil:
        """Rank rows of which some are padded or bad."""
        cdef uint8_t room[2 * DECK * PE_SETS + 64]
        cdef uint8_t *own_columns = <uint8_t *>on_cache_line(room)
        cdef uint8_t *board_columns = own_columns + own.size * PE_SETS
        cdef int16_t ranks[PE_SETS]
        cdef Py_ssize_t row, step, done = 0
        cdef int own_size, board_size
        own_size, board_size = self.sizes_taken(own.size, board.size)
        cdef bint has_vectors = kernels.vector_bits and own_size and (own_is_padded or own_size == own.size)
        cdef bint may_be_short = own_is_padded and (self.is_any or accepts_sizes(self, own_size - 1, board_size))
        # Where five cards may come without a board or with one, a row that was cut short may yet be a hand.
        cdef bint may_be_alone = board_size and self.own_sizes[0] and own.size >= 5
        if accepts_sizes(self, own.size, board.size):
            done = kernels.rank_untidy_rows(&self.order, own, board, own_is_padded, count, out)
        while has_vectors and count - done > FEW:
            step = min(count - done, <Py_ssize_t>PE_SETS)
            kernels.columns_of_rows(pe_rows_after(own, done), count - done, own_columns)
            kernels.columns_of_rows(pe_rows_after(board, done), count - done, board_columns)
            kernels.rank_untidy(&self.order, pe_rows_at(own_columns, own_size), pe_rows_at(board_columns, board_size),
                                may_be_short, step, out + done if step == PE_SETS else ranks)
            if step < PE_SETS:
                memcpy(out + done, ranks, step * sizeof(int16_t))
            mark_surplus(own_columns, own_size, own.size, step, out + done)
            mark_surplus(board_columns, board_size, board.size, step, out + done)
            if may_be_alone:
                for row in range(done, done + step):
                    if out[row] < 0:
                        out[row] = rank_padded(self, own, board, own_is_padded, row)
            done += step
        for row in range(done, count):
            out[row] = rank_padded(self, own, board, own_is_padded, row)

    cdef Py_ssize_t rank_block(self, pe_rows own, pe_rows board, bint own_is_padded, Py_ssize_t count,
                               int16_t *out) noexcept nogil:
        """Rank packed rows, with -1 for each bad one, and return how many came before the first of those."""
        cdef Py_ssize_t done = 0, good = 0, run
        cdef bint is_whole = self.is_any or accepts_sizes(self, own.size, board.size)
        while done < count:
            if is_whole:
                run = kernels.rank_rows(&self.order, pe_rows_after(own, done), pe_rows_after(board, done),
                                        count - done, out + done)
                if good == done:
                    good += run
                done += run
                if done == count:
                    break
            run = min(count - done, <Py_ssize_t>UNTIDY_RUN)
            self.rank_untidy(pe_rows_after(own, done), pe_rows_after(board, done), own_is_padded or self.is_any, run,
                             out + done)
            if good == done:
                good += first_negative(out + done, run)
            done += run
        return good

    def rank(self, bytes own not None, bytes board not None):
        """The rank of one hand, or -1 if it is invalid."""
        return rank_hand(self, own, min(len(own), 64), board, min(len(board), 64))

    def rank_rows(self, Rows own not None, Rows board not None, bint own_is_padded, Py_ssize_t start,
                  cnp.ndarray out not None):
        """Fill `out`, contiguous int16, from row `start` on. Returns the first bad row, or -1 if none is."""
        cdef uint8_t own_buffer[LONG_BUFFER]
        cdef uint8_t board_buffer[LONG_BUFFER]
        cdef int16_t *ranks = <int16_t *>cnp.PyArray_DATA(out)
        cdef Py_ssize_t done = 0, first_bad = -1, count, good, total = cnp.PyArray_SIZE(out)
        with nogil:
            while done < total:
                count = min(total - done, own.block(LONG_BUFFER), board.block(LONG_BUFFER))
                good = self.rank_block(own.read_ahead(start + done, count, own_buffer),
                                       board.read_ahead(start + done, count, board_buffer), own_is_padded, count,
                                       ranks + done)
                if good < count and first_bad < 0:
                    first_bad = start + done + good
                done += count
        return first_bad
