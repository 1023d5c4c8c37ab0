"""Checks and ranks whole deals, summing each board once, and shares one pot among them."""

cimport cython
cimport numpy as cnp
from libc.string cimport memcpy

from pokereval._native.backend cimport kernels
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, is_valid, rank_on_board, sum_cards, accepts_sizes
from pokereval._native.kernels cimport PE_JOKER, pe_count_bits, pe_order, pe_rank_any, pe_rank_badugi, pe_rows_at
from pokereval._native.cards.rows cimport BUFFER, unpadded
from pokereval._native.pots.winners cimport best_seats

cnp.import_array()

cdef enum:
    MOST_DEALS = 1024  # that share_any takes at once

cdef double ONE_IN[PE_SEATS + 1]
for ways in range(1, PE_SEATS + 1):
    ONE_IN[ways] = 1.0 / ways


cdef inline void share_pot(int seats, uint32_t high, uint32_t low, double *out) noexcept nogil:
    cdef double high_share = ONE_IN[pe_count_bits(high)] * (0.5 if low else 1.0)
    cdef double low_share = ONE_IN[pe_count_bits(low)] * 0.5 if low else 0.0
    cdef int seat
    for seat in range(seats):
        out[seat] = high_share * (high >> seat & 1) + low_share * (low >> seat & 1)


@cython.final
cdef class Deals:
    """Rows of hands and boards, with the evaluators of their game."""

    def __init__(self, Evaluator high not None, Evaluator low, Rows hands not None, Rows board not None, streets):
        if hands.hands > PE_SEATS:
            raise ValueError("too many seats")
        self.high, self.low, self.hands, self.board, self.seats = high, low, hands, board, hands.hands
        self.whole_board = 5 if high.own_sizes[5] else 0
        for size in streets:
            self.streets |= (<int>size <= self.whole_board) << <int>size
        self.can_use_vectors = (kernels.vector_bits and low is None and hands.hand_size == 2 and board.width == 5
                                and accepts_sizes(high, 2, 5) and self.seats)

    cdef Py_ssize_t block(self) noexcept nogil:
        return min(self.hands.block(), self.board.block())

    cdef bint seat(self, const uint8_t *hands, const uint8_t *board, uint32_t folded, CheckedDeal *deal) noexcept nogil:
        """Fill `deal` from one row. False if the row is bad. A folded seat may show any number of cards."""
        cdef const pe_order *order = &self.high.order
        cdef int seat, i, size = unpadded(board, self.board.width), room = self.hands.hand_size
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
        cdef CardSum before, shared = sum_cards(order, board, unpadded(board, self.board.width)), seen = shared
        cdef int seat, size, room = self.hands.hand_size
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

    cdef Py_ssize_t share_any(self, const uint8_t *hands, const uint8_t *board, Py_ssize_t count,
                              double *shares) noexcept nogil:
        """Share some deals of hands of any size, and return how many. It stops at a bad one.

        Every seat becomes a row of its own, with a copy of the board, so that the ranking kernel can take them.
        """
        cdef uint8_t own[BUFFER]
        cdef uint8_t boards[BUFFER]
        cdef int16_t ranks[BUFFER]
        cdef uint32_t live[MOST_DEALS]
        cdef int seat, at, seats = self.seats, room = self.hands.hand_size, width = self.board.width
        cdef Py_ssize_t row
        cdef CheckedDeal deal
        count = min(count, <Py_ssize_t>MOST_DEALS, BUFFER // (seats * max(room, width)))
        memcpy(own, hands, count * seats * room)
        for row in range(count):
            if not (self.seat_any(own + row * seats * room, board + row * width, 0, &deal) and deal.live):
                count = row
                break
            live[row] = deal.live
            for seat in range(seats):
                if not deal.live >> seat & 1:
                    own[(row * seats + seat) * room] = PE_JOKER  # a hand that can be ranked, though it cannot win
                for at in range(width):
                    boards[(row * seats + seat) * width + at] = board[row * width + at]
        count = self.high.rank_block(pe_rows_at(own, room), pe_rows_at(boards, width), True, count * seats,
                                     ranks) // seats
        for row in range(count):
            share_pot(seats, best_seats(ranks + row * seats, live[row]), 0, shares + row * seats)
        return count

    def showdown_rows(self, Py_ssize_t start, cnp.ndarray out not None):
        """Fill `out`, contiguous float64 (n, seats), from row `start` on. Returns the first bad row, or -1."""
        cdef uint8_t hands_buffer[BUFFER]
        cdef uint8_t board_buffer[BUFFER]
        cdef int16_t high[PE_SEATS]
        cdef int16_t low[PE_SEATS]
        cdef const uint8_t *hands
        cdef const uint8_t *board
        cdef double *shares = <double *>cnp.PyArray_DATA(out)
        cdef Py_ssize_t done = 0, row, stop, count, total = out.shape[0]
        cdef int seats = self.seats, hands_width = self.hands.width, board_width = self.board.width
        cdef CheckedDeal deal
        with nogil:
            while done < total:
                count = min(total - done, self.block())
                hands = self.hands.read(start + done, count, hands_buffer)
                board = self.board.read(start + done, count, board_buffer)
                row = 0
                while row < count:
                    if self.can_use_vectors:
                        row += kernels.showdown_rows(&self.high.order, hands + row * hands_width, seats,
                                                     board + row * 5, count - row, shares + (done + row) * seats, NULL)
                    stop = min(count, row + 32)
                    if self.high.is_any and hands_width:
                        row += self.share_any(hands + row * hands_width, board + row * board_width, count - row,
                                              shares + (done + row) * seats)
                        stop = min(count, row + 1)
                    while row < stop:
                        if (not self.seat(hands + row * hands_width, board + row * board_width, 0, &deal)
                                or deal.board_size != self.whole_board or not deal.live):
                            with gil:
                                return start + done + row
                        self.rank(&deal, high, low)
                        share_pot(seats, best_seats(high, deal.live), best_seats(low, deal.live),
                                  shares + (done + row) * seats)
                        row += 1
                done += count
        return -1
