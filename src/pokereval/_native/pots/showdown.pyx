"""Checks and ranks whole deals, in vectors or one by one, and shares one pot among their seats."""

cimport cython
cimport numpy as cnp
from libc.math cimport NAN, isnan
from libc.string cimport memcpy, memset

from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, is_valid, rank_on_board, sum_cards, accepts_sizes
from pokereval._native.arrays cimport on_cache_line
from pokereval._native.kernels cimport (PE_NO_CARD, PE_SETS, pe_count_bits, pe_highest_bit, pe_lowest_bit,
                                        pe_order, pe_rank_any, pe_rank_badugi, pe_rows, pe_rows_at)
from pokereval._native.cards.rows cimport BUFFER, LONG_BUFFER, next_zero, unpadded
from pokereval._native.cards.text cimport read_hand
from pokereval._native.pots.winners cimport pe_best_seats, pe_share_pot

cnp.import_array()

cdef enum:
    FEW = 6  # deals that are quicker one by one than in a vector


cdef void require_live_seats(const pe_deals *block, uint8_t fewest, uint8_t *is_good) noexcept nogil:
    cdef uint8_t live[PE_SETS]
    cdef int seat, row
    memset(live, 0, PE_SETS)
    for seat in range(block.seats):
        for row in range(PE_SETS):
            live[row] += block.hand_sizes[seat][row] > 0
    for row in range(PE_SETS):
        is_good[row] &= live[row] >= fewest


@cython.final
cdef class Deals:
    """Rows of hands and boards, with the evaluators of their game. One without any serves calls on one table."""

    def __init__(self, Evaluator high not None, Evaluator low, Rows hands, Rows board, streets):
        self.high, self.low, self.hands, self.board = high, low, hands, board
        if hands is not None:
            self.seats, self.hand_size, self.board_width = hands.hands, hands.hand_size, board.width
        if self.seats > PE_SEATS:
            raise ValueError("too many seats")
        self.whole_board = 5 if high.own_sizes[5] else 0
        for size in streets:
            self.streets |= (<int>size <= self.whole_board) << <int>size

    cdef Deals one_table(self, hands, board, Table *table):
        """Fill in `table`, and give the Deals that can seat it; None unless the cards are plainly one table's."""
        cdef Deals one = Deals.__new__(Deals)
        cdef uint8_t own[DECK]
        cdef int seat, count
        if (type(hands) is not list and type(hands) is not tuple) or len(hands) > PE_SEATS or self.high.is_any:
            return None
        one.high, one.low, one.whole_board, one.streets = self.high, self.low, self.whole_board, self.streets
        one.seats, one.hand_size, one.board_width = len(hands), 8, read_hand(board, False, table.board)
        for seat in range(one.seats):
            count = read_hand(hands[seat], False, own)
            if count < 0 or count == 1 or count > 7:
                return None
            memset(own + count, PE_NO_CARD, 8)
            memcpy(table.hands[seat], own, 8)
        return one if one.board_width >= 0 else None

    def showdown_one(self, hands, board):
        """Give the shares of what is plainly one good table, and None for anything else."""
        cdef Table table
        cdef Deals one = self.one_table(hands, board, &table)
        if one is None:
            return None
        cdef cnp.npy_intp seats = one.seats
        cdef cnp.ndarray shares = cnp.PyArray_EMPTY(1, &seats, cnp.NPY_FLOAT64, 0)
        return shares if one.share_one(table.hands[0], table.board, 1, <double *>cnp.PyArray_DATA(shares)) else None

    cdef bint seat(self, const uint8_t *hands, const uint8_t *board, uint32_t folded, CheckedDeal *deal) noexcept nogil:
        """Fill `deal` from one row. False if the row is bad. A folded seat may show any number of cards."""
        cdef const pe_order *order = &self.high.order
        cdef int seat, i, size = unpadded(board, self.board_width), room = self.hand_size
        cdef uint64_t before
        if self.high.is_any:
            return self.seat_any(hands, board, folded, deal)
        if size > 5 or not self.streets >> size & 1:
            return False
        for i in range(min(size, 8)):  # GCC for Arm warns unless it sees a bound
            deal.board[i] = board[i]
        cdef CardSum seen = sum_cards(order, deal.board, size)
        deal.board_size, deal.board_bits, deal.live, deal.own_size = size, seen.bits, 0, 0
        for seat in range(self.seats):
            size, before = unpadded(hands + seat * room, room), seen.bits
            if size > 7:
                return False
            for i in range(size):
                deal.own[seat][i] = hands[seat * room + i]
            seen = add_cards(order, seen, deal.own[seat], size)
            deal.own_bits[seat] = seen.bits ^ before
            if size and not folded >> seat & 1:
                if size != deal.own_size and (deal.live or not accepts_sizes(self.high, size, self.whole_board)):
                    return False
                deal.own_size = size
                deal.live |= <uint32_t>1 << seat
        deal.seen = seen.bits
        return is_valid(seen)

    cdef bint seat_any(self, const uint8_t *hands, const uint8_t *board, uint32_t folded,
                       CheckedDeal *deal) noexcept nogil:
        """As `seat`, for hands of any size. The board becomes part of each hand, and leaves none of its own."""
        cdef const pe_order *order = &self.high.order
        cdef CardSum before, shared = sum_cards(order, board, unpadded(board, self.board_width)), seen = shared
        cdef int seat, size, room = self.hand_size
        deal.own_size = deal.board_size = deal.board_bits = deal.live = 0
        for seat in range(self.seats):
            size, before = unpadded(hands + seat * room, room), seen
            seen = add_cards(order, seen, hands + seat * room, size)
            deal.own_bits[seat] = seen.bits ^ before.bits | shared.bits
            deal.jokers[seat] = seen.key - before.key + shared.key
            deal.live |= <uint32_t>(size and not folded >> seat & 1) << seat
        deal.seen = seen.bits
        return is_valid(seen)

    cdef void rank(self, const CheckedDeal *deal, int16_t *high, int16_t *low) noexcept nogil:
        """Each seat's ranks on a whole board; 0 for a seat that is out, and for every low in a game with none."""
        cdef const pe_order *order
        cdef int16_t *ranks
        cdef CardSum board
        cdef int seat, side
        for seat in range(self.seats):
            high[seat] = low[seat] = 0
        order = &self.high.order
        if self.high.is_any or order.badugi != NULL:
            for seat in range(self.seats):
                if deal.live >> seat & 1:
                    high[seat] = (pe_rank_any(order, deal.jokers[seat], deal.own_bits[seat]) if self.high.is_any
                                  else pe_rank_badugi(order, deal.own[seat]))
            return
        for side in range(1 if self.low is None else 2):
            order, ranks = &self.low.order if side else &self.high.order, low if side else high
            board = sum_cards(order, deal.board, deal.board_size)
            for seat in range(self.seats):
                if deal.live >> seat & 1:
                    ranks[seat] = rank_on_board(order, deal.own[seat], deal.own_size, board, deal.board_size,
                                                order.exactly_two)

    cdef bint has_vectors_for(self, Py_ssize_t count) noexcept nogil:
        return kernels.vector_bits and count > FEW and self.hands.width

    cdef object room_for(self, Py_ssize_t count):
        """An array in which a pe_deals fits, if vectors will want one. It is too large for a small stack."""
        cdef cnp.npy_intp size = sizeof(pe_deals) * self.has_vectors_for(count) + 64
        return cnp.PyArray_EMPTY(1, &size, cnp.NPY_UINT8, 0)

    cdef void check_and_rank(self, const uint8_t *hands, const uint8_t *board, Py_ssize_t readable,
                             pe_deals *block) noexcept nogil:
        """Fill in `block` for the first PE_SETS deals. The ranks mean something for regular deals on whole boards."""
        cdef Py_ssize_t count = min(readable, <Py_ssize_t>PE_SETS)
        cdef unsigned sizes = self.high.own_sizes[self.whole_board]
        cdef const pe_order *order
        cdef pe_rows own, shared
        cdef int seat, side
        block.seats, block.hand_size, block.board_width = self.seats, self.hands.hand_size, self.board.width
        block.sides, block.lowest_card = 1 if self.low is None else 2, self.high.order.lowest_card
        block.least_size = block.most_size = 0
        if sizes:
            block.least_size, block.most_size = pe_lowest_bit(sizes), pe_highest_bit(sizes)
        kernels.columns_of_rows(pe_rows_at(board, block.board_width), readable, block.columns[0])
        kernels.columns_of_rows(pe_rows_at(hands, self.hands.width), readable, block.columns[block.board_width])
        kernels.check_deals(block, count)
        own, shared = pe_rows_at(NULL, block.hand_size), pe_rows_at(block.columns[0], block.board_width)
        if not self.high.is_any:
            own.size, shared.size = min(own.size, block.most_size), min(shared.size, self.whole_board)
            if own.size < block.least_size or shared.size < self.whole_board:
                memset(block.ranks, 0, sizeof(block.ranks))
                return
        for side in range(block.sides):
            order = &self.low.order if side else &self.high.order
            if order.exactly_two:
                kernels.rank_omaha_seats(order, block, side, own.size, count)
                continue
            for seat in range(self.seats):
                own.cards = block.columns[block.board_width + seat * block.hand_size]
                kernels.rank_untidy(order, own, shared, True, count, block.ranks[side][seat])

    cdef bint share_one(self, const uint8_t *hands, const uint8_t *board, int fewest_live,
                        double *shares) noexcept nogil:
        """False if the deal is bad."""
        cdef int16_t high[PE_SEATS]
        cdef int16_t low[PE_SEATS]
        cdef CheckedDeal deal
        if not self.seat(hands, board, 0, &deal) or deal.board_size != self.whole_board:
            return False
        if pe_count_bits(deal.live) < fewest_live:
            return False
        self.rank(&deal, high, low)
        pe_share_pot(self.seats, pe_best_seats(high, deal.live), pe_best_seats(low, deal.live), shares)
        return True

    def showdown_rows(self, Py_ssize_t start, cnp.ndarray out not None, int fewest_live=1, double mark=NAN):
        """Fill `out`, contiguous float64 (n, seats), from row `start` on, with the `mark` for a bad row.

        Returns the first of those, or -1.
        """
        cdef uint8_t hands_buffer[LONG_BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef uint8_t is_good[PE_SETS]
        cdef const uint8_t *hands = NULL
        cdef const uint8_t *board = NULL
        cdef double *shares = <double *>cnp.PyArray_DATA(out)
        cdef Py_ssize_t done = 0, unshared = 0, first_bad = -1, row, count, total = out.shape[0]
        cdef int seat, seats = self.seats
        cdef uint8_t whole_board = self.whole_board, any_board = self.high.is_any
        room = self.room_for(total)
        cdef pe_deals *block = <pe_deals *>on_cache_line(cnp.PyArray_DATA(room))
        with nogil:
            while done < total:
                if not unshared:
                    unshared = min(total - done, self.hands.block(LONG_BUFFER), self.board.block())
                    hands = self.hands.read(start + done, unshared, hands_buffer)
                    board = self.board.read(start + done, unshared, board_buffer)
                count = min(unshared, <Py_ssize_t>PE_SETS)
                if self.has_vectors_for(count):
                    self.check_and_rank(hands, board, unshared, block)
                    kernels.share_pots(block, count, shares)
                    for row in range(count):
                        is_good[row] = block.is_regular[row] & (any_board | (block.board_size[row] == whole_board))
                    if fewest_live > 1:
                        require_live_seats(block, fewest_live, is_good)
                else:
                    for row in range(count):
                        is_good[row] = self.share_one(hands + row * self.hands.width, board + row * self.board.width,
                                                      fewest_live, shares + row * seats)
                row = next_zero(is_good, 0, count)
                if row < count and first_bad < 0:
                    first_bad = start + done + row
                while row < count:
                    for seat in range(seats):
                        shares[row * seats + seat] = mark
                    row = next_zero(is_good, row + 1, count)
                hands, board = hands + count * self.hands.width, board + count * self.board.width
                done, unshared, shares = done + count, unshared - count, shares + count * seats
        return first_bad

    def add_second_board(self, Deals second not None, Py_ssize_t start, cnp.ndarray out not None):
        """Make what showdown_rows gave the shares of a double board. Returns the first bad row, or -1."""
        cdef cnp.ndarray other = cnp.PyArray_EMPTY(2, cnp.PyArray_DIMS(out), cnp.NPY_FLOAT64, 0)
        cdef double *shares = <double *>cnp.PyArray_DATA(out)
        cdef double *more = <double *>cnp.PyArray_DATA(other)
        cdef uint8_t buffers[2][BUFFER]
        cdef const uint8_t *boards[2]
        cdef Py_ssize_t row, at, count, done = 0, first_bad = -1
        cdef CardSum both
        cdef int first_size, second_size
        cdef double half
        second.showdown_rows(start, other)
        with nogil:
            while done < out.shape[0]:
                count = min(out.shape[0] - done, self.board.block(), second.board.block())
                boards[0] = self.board.read(start + done, count, buffers[0])
                boards[1] = second.board.read(start + done, count, buffers[1])
                for row in range(done, done + count):
                    first_size = unpadded(boards[0], self.board_width)
                    second_size = unpadded(boards[1], second.board_width)
                    both = add_cards(&self.high.order, sum_cards(&self.high.order, boards[0], first_size), boards[1],
                                     second_size)
                    half = 0.5 if is_valid(both) and first_size == second_size else NAN
                    for at in range(row * self.seats, (row + 1) * self.seats):
                        shares[at] = half * (shares[at] + more[at])
                    if first_bad < 0 and (not self.seats or isnan(shares[row * self.seats])):
                        first_bad = start + row
                    boards[0] += self.board_width
                    boards[1] += second.board_width
                done += count
        return first_bad
