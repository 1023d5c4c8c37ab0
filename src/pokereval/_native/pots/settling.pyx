"""Settles rows of deals: the showdown's ranks, put through the pots."""

cimport numpy as cnp
from libc.stdint cimport INT64_MAX, int16_t, int64_t, uint8_t, uint32_t

from pokereval._native.arrays cimport on_cache_line
from pokereval._native.kernels cimport PE_SEATS, PE_SETS, pe_deals
from pokereval._native.pots.layers cimport Layers, Rake, Showing, layer_short_antes, pay_pots, standing_seats
from pokereval._native.cards.rows cimport BUFFER, LONG_BUFFER, unpadded
from pokereval._native.pots.showdown cimport CheckedDeal, Deals, Table

cnp.import_array()


cdef bint settle_row(Deals deals, const uint8_t *hands, const uint8_t *board, const pe_deals *block, Py_ssize_t row,
                     const int64_t *given_bets, const int64_t *given_antes, const uint8_t *folds, int64_t button,
                     const Rake *rake, int64_t *payouts) noexcept nogil:
    """`block` is not NULL where this row of it is a regular deal, and so is checked and ranked already."""
    cdef int64_t bets[PE_SEATS]
    cdef int64_t antes[PE_SEATS]
    cdef int16_t high[PE_SEATS]
    cdef int16_t low[PE_SEATS]
    cdef int64_t room = INT64_MAX
    cdef uint32_t folded = 0, standing
    cdef int seat, seats = deals.seats
    cdef CheckedDeal deal
    cdef Layers pots
    for seat in range(seats):
        bets[seat], antes[seat] = given_bets[seat], given_antes[seat]
        if bets[seat] < 0 or antes[seat] < 0 or bets[seat] > room or antes[seat] > room - bets[seat]:
            return False
        room -= bets[seat] + antes[seat]
        folded |= <uint32_t>(folds[seat] != 0) << seat
    if block != NULL:
        deal.live, deal.board_size = 0, 0 if deals.high.is_any else block.board_size[row]
        if deal.board_size > 5 or not deals.streets >> deal.board_size & 1:
            return False
        for seat in range(seats):
            deal.live |= <uint32_t>(block.hand_sizes[seat][row] != 0) << seat
            high[seat] = block.ranks[0][seat][row]
        if deals.low is not None:
            for seat in range(seats):
                low[seat] = block.ranks[1][seat][row]
        deal.live &= ~folded
    elif not deals.seat(hands, board, folded, &deal):
        return False
    standing = standing_seats[int64_t](bets, antes, seats, folded, deal.live)
    if not standing or not -seats <= button < seats:
        return False
    cdef Showing showing = Showing(seats, button + seats if button < 0 else button, 1, NULL, NULL, NULL, 0,
                                   deal.board_size >= 3 or not deals.whole_board)
    if standing & (standing - 1):
        if standing & ~deal.live or deal.board_size != deals.whole_board:
            return False
        if block == NULL:
            deals.rank(&deal, high, low)
        showing.high, showing.low = high, NULL if deals.low is None else &low[0]
    pots.count = layer_short_antes[int64_t](bets, antes, seats, standing, payouts, pots.chips, pots.eligible)
    pay_pots(&pots, &showing, rake, payouts, NULL)
    return True


cdef bint read_chips(amounts, int seats, int64_t *chips):
    """False unless they are None, or plainly an integer for each seat."""
    cdef int seat
    if amounts is not None and ((type(amounts) is not list and type(amounts) is not tuple) or len(amounts) != seats):
        return False
    for seat in range(seats):
        amount = 0 if amounts is None else amounts[seat]
        if type(amount) is not int or not 0 <= amount <= INT64_MAX:
            return False
        chips[seat] = amount
    return True


def settle_one(Deals deals not None, bets, hands, board, antes, folded, button, tuple rake not None):
    """Settle what is plainly one good table with whole chips, and give None for anything else.

    Returns the payouts, the net of each seat, the rake, and then a copy of the cards, as the hands and the board.
    """
    cdef int64_t put_in[2][PE_SEATS]
    cdef int64_t payouts[PE_SEATS]
    cdef uint8_t folds[PE_SEATS]
    cdef Rake terms = Rake(rake[0], rake[1], rake[2], rake[3])
    cdef Table table
    cdef Deals one = deals.one_table(hands, board, &table)
    cdef int seat
    if one is None or bets is None or type(button) is not int or not -PE_SEATS <= button < PE_SEATS:
        return None
    if folded is not None and ((type(folded) is not list and type(folded) is not tuple) or len(folded) != one.seats):
        return None
    for seat in range(one.seats):
        if folded is not None and type(folded[seat]) is not bool:
            return None
        folds[seat] = folded is not None and folded[seat]
    if not (read_chips(bets, one.seats, put_in[0]) and read_chips(antes, one.seats, put_in[1])
            and settle_row(one, table.hands[0], table.board, NULL, 0, put_in[0], put_in[1], folds, button, &terms,
                           payouts)):
        return None
    net = tuple([payouts[seat] - put_in[0][seat] - put_in[1][seat] for seat in range(one.seats)])
    held = [table.hands[seat][:unpadded(table.hands[seat], 8)] for seat in range(one.seats)]
    return (tuple([payouts[seat] for seat in range(one.seats)]), net, -sum(net), held,
            table.board[:unpadded(table.board, one.board_width)])


def settle_rows(Deals deals not None, Py_ssize_t start, cnp.ndarray bets not None, cnp.ndarray antes not None,
                cnp.ndarray folded not None, cnp.ndarray buttons not None, tuple rake not None,
                cnp.ndarray out not None):
    """Fill `out` from row `start` on; the arrays are contiguous and as long as it. Returns the first bad row, or -1."""
    cdef uint8_t hands_buffer[LONG_BUFFER]
    cdef uint8_t board_buffer[BUFFER]
    cdef const uint8_t *hands
    cdef const uint8_t *board
    cdef Rake terms = Rake(rake[0], rake[1], rake[2], rake[3])
    room = deals.room_for(out.shape[0])
    cdef pe_deals *block = <pe_deals *>on_cache_line(cnp.PyArray_DATA(room))
    cdef bint is_checked
    cdef Py_ssize_t done = 0, row, at, count, total = out.shape[0]
    with nogil:
        while done < total:
            count = min(total - done, <Py_ssize_t>PE_SETS, deals.hands.block(LONG_BUFFER),
                        deals.board.block())
            hands = deals.hands.read(start + done, count, hands_buffer)
            board = deals.board.read(start + done, count, board_buffer)
            is_checked = deals.has_vectors_for(count)
            if is_checked:
                deals.check_and_rank(hands, board, count, block)
            for row in range(count):
                at = (done + row) * deals.seats
                if not settle_row(deals, hands + row * deals.hands.width, board + row * deals.board.width,
                                  block if is_checked and block.is_regular[row] else NULL, row,
                                  <int64_t *>cnp.PyArray_DATA(bets) + at, <int64_t *>cnp.PyArray_DATA(antes) + at,
                                  <uint8_t *>cnp.PyArray_DATA(folded) + at,
                                  (<int64_t *>cnp.PyArray_DATA(buttons))[done + row], &terms,
                                  <int64_t *>cnp.PyArray_DATA(out) + at):
                    with gil:
                        return start + done + row
            done += count
    return -1
