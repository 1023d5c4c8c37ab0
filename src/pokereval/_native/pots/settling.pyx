"""Settles rows of deals: the showdown's ranks, put through the pots."""

cimport numpy as cnp
from libc.stdint cimport INT64_MAX, int16_t, int64_t, uint8_t, uint32_t

from pokereval._native.kernels cimport PE_SEATS
from pokereval._native.backend cimport kernels
from pokereval._native.pots.layers cimport Rake, Showing, award_pot, layer_short_antes, standing_seats, take_rake
from pokereval._native.cards.rows cimport BUFFER
from pokereval._native.pots.showdown cimport Deals, CheckedDeal
from pokereval._native.pots.winners cimport best_seats

cnp.import_array()

cdef enum:
    RUN = 32  # deals ranked together


cdef bint settle_row(Deals deals, const uint8_t *hands, const uint8_t *board, const int16_t *ranked,
                     const int64_t *given_bets, const int64_t *given_antes, const uint8_t *folds, int64_t button,
                     const Rake *rake, int64_t *payouts) noexcept nogil:
    """`ranked` is not NULL where the vector kernel has found every seat's cards valid, and ranked them."""
    cdef int64_t bets[PE_SEATS]
    cdef int64_t antes[PE_SEATS]
    cdef int64_t pots[PE_SEATS]
    cdef int64_t taken[PE_SEATS]
    cdef uint32_t eligible[PE_SEATS]
    cdef int16_t high[PE_SEATS]
    cdef int16_t low[PE_SEATS]
    cdef int64_t room = INT64_MAX
    cdef uint32_t folded = 0, above = 0, claiming = 0, standing
    cdef int seat, pot, count, seats = deals.seats
    cdef CheckedDeal deal
    for seat in range(seats):
        bets[seat], antes[seat] = given_bets[seat], given_antes[seat]
        if bets[seat] < 0 or antes[seat] < 0 or bets[seat] > room or antes[seat] > room - bets[seat]:
            return False
        room -= bets[seat] + antes[seat]
        folded |= <uint32_t>(folds[seat] != 0) << seat
    if ranked != NULL:
        deal.live = ~folded & ((<uint32_t>1 << seats) - 1)
    elif not deals.seat(hands, board, folded, &deal):
        return False
    standing = standing_seats[int64_t](bets, antes, seats, folded, deal.live)
    if not standing or not -seats <= button < seats:
        return False
    cdef Showing showing = Showing(seats, button + seats if button < 0 else button, 1, ranked, NULL)
    if ranked == NULL and standing & (standing - 1):
        if standing & ~deal.live or deal.board_size != deals.whole_board:
            return False
        deals.rank(&deal, high, low)
        showing.high, showing.low = high, NULL if deals.low is None else &low[0]
    count = layer_short_antes[int64_t](bets, antes, seats, standing, payouts, pots, eligible)
    take_rake(pots, count, rake, ranked != NULL or deal.board_size >= 3 or not deals.whole_board, taken)
    # Each pot is open to all the seats of the one above it, and whoever lost that one loses this one too.
    for pot in reversed(range(count)):
        claiming |= eligible[pot] & ~above
        above = eligible[pot]
        if showing.high != NULL and showing.low == NULL:
            claiming = best_seats(showing.high, claiming)
        award_pot(pots[pot] - taken[pot], claiming, &showing, payouts, NULL)
    return True


def settle_rows(Deals deals not None, Py_ssize_t start, cnp.ndarray bets not None, cnp.ndarray antes not None,
                cnp.ndarray folded not None, cnp.ndarray buttons not None, tuple rake not None,
                cnp.ndarray out not None):
    """Fill `out` from row `start` on; the arrays are contiguous and as long as it. Returns the first bad row, or -1."""
    cdef uint8_t hands_buffer[BUFFER]
    cdef uint8_t board_buffer[BUFFER]
    cdef const uint8_t *hands
    cdef const uint8_t *board
    cdef Rake terms = Rake(rake[0], rake[1], rake[2], rake[3])
    cdef int16_t ranks[RUN * PE_SEATS]
    cdef Py_ssize_t done = 0, ranked = 0, row, at, count, total = out.shape[0]
    with nogil:
        while done < total:
            count = min(total - done, <Py_ssize_t>RUN)
            hands = deals.hands.read(start + done, count, hands_buffer)
            board = deals.board.read(start + done, count, board_buffer)
            if deals.can_use_vectors:
                ranked = kernels.showdown_rows(&deals.high.order, hands, deals.seats, board, count, NULL, ranks)
            for row in range(count):
                at = (done + row) * deals.seats
                if not settle_row(deals, hands + row * deals.hands.width, board + row * deals.board.width,
                                  &ranks[row * deals.seats] if row < ranked else NULL,
                                  <int64_t *>cnp.PyArray_DATA(bets) + at, <int64_t *>cnp.PyArray_DATA(antes) + at,
                                  <uint8_t *>cnp.PyArray_DATA(folded) + at,
                                  (<int64_t *>cnp.PyArray_DATA(buttons))[done + row], &terms,
                                  <int64_t *>cnp.PyArray_DATA(out) + at):
                    with gil:
                        return start + done + row
            done += count
    return -1
