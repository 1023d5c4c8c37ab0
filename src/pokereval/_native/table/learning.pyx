"""What a learning agent reads from an array of hands: observations, choices and moves. docs/self-play.md has each."""

cimport numpy as cnp
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.string cimport memcpy, memset

from pokereval._native.arrays cimport data_of
from pokereval._native.kernels cimport pe_prefetch
from pokereval._native.pots.layers cimport portion
from pokereval._native.table.betting cimport capped_sum
from pokereval._native.table.course cimport board_place, board_size_at
from pokereval._native.table.many cimport *
from pokereval._native.table.state cimport RIVER, Chips

cnp.import_array()

cdef enum:
    NO_MOVE = -2
    AHEAD = 4  # tables


# An observation is a Common, a SeatSeen for each seat, and for copies of a double board one more BoardSeen. Users store
# observations and train on them, so none of this may change.
cdef struct CardSeen:
    float rank
    float suit[4]


cdef struct BoardSeen:
    float cards[52]
    CardSeen turn_and_river[2]


cdef struct Common:
    float own[52]
    BoardSeen board
    float street[4]
    float pot, to_call, min_raise_to, max_raise_to


cdef struct SeatSeen:
    float stack, put_in, is_live, place
    float chips[4]
    float raises[4]


cdef inline void see_board(BoardSeen *seen, const uint8_t *cards, int street) noexcept nogil:
    """Only cards that have been dealt are read."""
    cdef int i
    for i in range(board_size_at(street)):
        seen.cards[cards[i]] = 1
        if i >= 3:
            seen.turn_and_river[i - 3].rank = <float>((cards[i] >> 2) + 1) / 13
            seen.turn_and_river[i - 3].suit[cards[i] & 3] = 1


cdef inline void see_seat(SeatSeen *seen, const Hand *hand, const Betting *betting, int seat, float scale,
                          float per_place) noexcept nogil:
    cdef const Chips *chips = &hand.chips[seat]
    cdef int street
    seen.stack, seen.put_in = <float>chips.stack * scale, <float>(chips.bet + chips.dead) * scale
    seen.is_live = hand.live >> seat & 1
    seen.place = <float>((hand.turn_of[seat] + 1) * (hand.seated >> seat & 1)) / per_place
    memcpy(seen.chips, betting.chips, sizeof(seen.chips))
    for street in range(4):
        seen.raises[street] = betting.raises[street]


cdef inline void see(const Store *store, Py_ssize_t table, int viewer, Common *seen) noexcept nogil:
    cdef const Slot *slot = slot_of(store, table)
    cdef const Hand *hand = &slot.hand
    cdef const uint8_t *own = store.holes + (table * store.seats + viewer) * store.hole_count
    cdef SeatSeen *seats = <SeatSeen *>(seen + 1)
    cdef float scale = store.scale, if_acting = scale * (viewer == hand.to_act)
    cdef int i, seat
    memset(seen, 0, sizeof(Common))
    for i in range(store.hole_count):
        seen.own[own[i]] = 1
    see_board(&seen.board, store.board + 5 * table, hand.street)
    seen.street[hand.street] = 1
    seen.pot, seen.to_call = <float>hand.pot * scale, <float>store.summary[TO_CALL * store.count + table] * if_acting
    seen.min_raise_to = <float>store.summary[MIN_RAISE_TO * store.count + table] * if_acting
    seen.max_raise_to = <float>store.summary[MAX_RAISE_TO * store.count + table] * if_acting
    for seat in range(store.seats):
        see_seat(&seats[seat - viewer + store.seats * (seat < viewer)], hand, betting_of(store, slot) + seat, seat,
                 scale, hand.players)


cdef void see_second_board(const Store *store, Py_ssize_t table, BoardSeen *seen) noexcept nogil:
    cdef const Slot *slot = slot_of(store, table)
    cdef uint8_t cards[5]
    cdef int i
    memset(seen, 0, sizeof(BoardSeen))
    if is_copied(store, slot):
        for i in range(5):
            cards[i] = store.decks[table * store.deck_room + board_place(&store.rules[0], &slot.hand, 1, i)]
        see_board(seen, cards, slot.hand.street)


def observation_width(HandArray hands not None):
    return (sizeof(Common) + hands.store.seats * sizeof(SeatSeen) + (hands.rules[0].boards == 2) * sizeof(BoardSeen)) // 4


def observe(HandArray hands not None, cnp.ndarray out not None, Py_ssize_t start, int viewer=-1):
    """Fill aligned float32 rows, each contiguous, for the tables from `start` on.

    A `viewer` must have been dealt in. By default it is the seat to act.
    """
    cdef Store store = hands.store
    cdef char *row = <char *>cnp.PyArray_DATA(out)
    cdef Py_ssize_t table, line, stop = start + out.shape[0], stride = out.strides[0]
    cdef bint has_two_boards = hands.rules[0].boards == 2
    with nogil:
        for table in range(start, stop):
            row = <char *>cnp.PyArray_DATA(out) + (table - start) * stride
            see(&store, table, slot_of(&store, table).hand.to_act if viewer < 0 else viewer, <Common *>row)
            if has_two_boards:
                see_second_board(&store, table, <BoardSeen *>(row + sizeof(Common) + store.seats * sizeof(SeatSeen)))


cdef inline int64_t part_of(int64_t pot, int64_t top, int64_t bottom) noexcept nogil:
    """pot * top // bottom, or INT64_MAX if that is more. Neither part of the fraction is above 2**40."""
    cdef double product = <double>pot * <double>top
    if product < 1e15:
        return <int64_t>(product / <double>bottom)  # exact, since no rounding reaches the next whole number
    if top // bottom > INT64_MAX // pot:
        return INT64_MAX
    return capped_sum(pot * (top // bottom), portion(pot, top % bottom, bottom))


def choose(HandArray hands not None, cnp.ndarray fractions not None, cnp.ndarray actions not None,
           cnp.ndarray legal not None, Py_ssize_t start, Py_ssize_t stop):
    """Fill in some tables' choices. `fractions` has a numerator and a denominator in each row."""
    cdef const int64_t *parts = <const int64_t *>data_of(fractions, cnp.NPY_INT64)
    cdef Py_ssize_t table, count = hands.store.count
    cdef int column, earlier, last = len(fractions) + 2
    cdef int64_t *action = <int64_t *>data_of(actions, cnp.NPY_INT64) + start * (last + 1)
    cdef uint8_t *is_legal = <uint8_t *>data_of(legal, cnp.NPY_BOOL) + start * (last + 1)
    cdef const int64_t *summary
    cdef int64_t price, pot, bet, least, most, total
    cdef bint is_new
    with nogil:
        for table in range(start, stop):
            summary = hands.store.summary + table
            price, bet = summary[TO_CALL * count], summary[BET * count]
            pot, least, most = summary[POT * count] + price, summary[MIN_RAISE_TO * count], summary[MAX_RAISE_TO * count]
            action[0], action[1], is_legal[0], is_legal[1] = -1, 0, price > 0, True
            for column in range(2, last + 1):
                total = most
                if column < last:
                    total = capped_sum(bet, part_of(pot, parts[2 * column - 4], parts[2 * column - 3]))
                    total = min(max(total, least), most)
                # Where raising is closed the total is 0, which repeats the call.
                is_new = True
                for earlier in range(1, column):
                    is_new &= action[earlier] != total
                action[column], is_legal[column] = total, is_new
            action, is_legal = action + last + 1, is_legal + last + 1


def list_moves(HandArray hands not None, cnp.ndarray out not None, Py_ssize_t start, Py_ssize_t stop):
    """Fill in some tables' last moves, in an int64 array of shape (n, last, 3)."""
    cdef int64_t *rows = <int64_t *>data_of(out, cnp.NPY_INT64)
    cdef Store store = hands.store
    cdef Py_ssize_t table, found, i, last = out.shape[1]
    cdef const uint8_t *log
    cdef const uint8_t *move
    cdef int64_t *row
    with nogil:
        for table in range(start, stop):
            log, row, found = store.logs + table * store.log_room, rows + table * last * 3, 0
            move = log + slot_of(&store, table).logged
            while move > log and (found < last or (move - 1)[0] & MORE):
                move -= 1
                found += not move[0] & MORE
            for i in range(found):
                move = read_move(move, &row[3 * i + 2])
                row[3 * i], row[3 * i + 1], move = move[0] & 15, move[0] >> 4 & RIVER, move + 1
            for i in range(3 * found, 3 * last):
                row[i] = NO_MOVE
