"""What a learning agent reads from an array of hands: observations, choices and moves. docs/self-play.md has each."""

cimport numpy as cnp
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.string cimport memcpy, memset

from pokereval._native.arrays cimport data_of
from pokereval._native.kernels cimport PE_NO_CARD
from pokereval._native.pots.layers cimport portion
from pokereval._native.table.betting cimport capped_sum
from pokereval._native.table.course cimport board_place, board_size_at
from pokereval._native.table.many cimport *
from pokereval._native.table.state cimport RIVER

cnp.import_array()

cdef enum:
    NO_MOVE = -2
    BLOCK = 256  # tables whose choices are made together, a column at a time


# An observation is a Common, a SeatRow for each seat, and for copies of a double board one more BoardSeen. Users store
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


cdef struct SeatRow:
    SeatSeen seen
    float raises[4]


# By card, and by a seat's byte of raises. Rows of floats are quicker to copy than to work out.
cdef CardSeen CARDS_SEEN[256]
cdef float RAISES_SEEN[256][4]
cdef int number
for number in range(256):
    RAISES_SEEN[number][:] = [number & 3, number >> 2 & 3, number >> 4 & 3, number >> 6]
    if number < 52:
        CARDS_SEEN[number].rank, CARDS_SEEN[number].suit[number & 3] = ((number >> 2) + 1) / 13.0, 1


cdef inline void see_board(BoardSeen *seen, const uint8_t *cards) noexcept nogil:
    """`seen` is zeroed. Five cards are padded with PE_NO_CARD, which lands past the 52, and is written over."""
    cdef int i
    for i in range(5):
        (<float *>seen)[min(cards[i], 52)] = 1
    seen.turn_and_river[0], seen.turn_and_river[1] = CARDS_SEEN[cards[3]], CARDS_SEEN[cards[4]]


cdef inline void see(const Store *store, Py_ssize_t table, int viewer, Common *seen) noexcept nogil:
    """`seen` is zeroed. Of the cards, only the viewer's and the board so far are read."""
    cdef const Slot *slot = slot_of(store, table)
    cdef const SeatSeen *seats = seen_of(store, slot)
    cdef const uint8_t *own = store.holes + (table * store.seats + viewer) * store.hole_count
    cdef const int64_t *summary = store.summary + table
    cdef SeatRow *row = <SeatRow *>(seen + 1)
    cdef int i, seat = viewer
    for i in range(store.hole_count):
        seen.own[own[i]] = 1
    see_board(&seen.board, store.board + 5 * table)
    seen.street[summary[STREET * store.summary_stride]] = 1
    seen.pot = <float>summary[POT * store.summary_stride] * store.scale
    if viewer == summary[TO_ACT * store.summary_stride]:
        seen.to_call = <float>summary[TO_CALL * store.summary_stride] * store.scale
        seen.min_raise_to = <float>summary[MIN_RAISE_TO * store.summary_stride] * store.scale
        seen.max_raise_to = <float>summary[MAX_RAISE_TO * store.summary_stride] * store.scale
    for i in range(store.seats):
        row[i].seen = seats[seat]
        memcpy(row[i].raises, RAISES_SEEN[slot.raises[seat]], sizeof(row.raises))
        seat = seat + 1 if seat + 1 < store.seats else 0


cdef void see_second_board(const Store *store, Py_ssize_t table, BoardSeen *seen) noexcept nogil:
    cdef const Slot *slot = slot_of(store, table)
    cdef uint8_t cards[5]
    cdef int i
    memset(seen, 0, sizeof(BoardSeen))
    memset(cards, PE_NO_CARD, 5)
    for i in range(board_size_at(slot.hand.street) if slot.rules.boards == 2 else 0):
        cards[i] = store.decks[table * store.deck_room + board_place(slot.rules, &slot.hand, 1, i)]
    see_board(seen, cards)


def observation_width(HandArray hands not None):
    cdef size_t size = sizeof(Common) + hands.store.seats * sizeof(SeatRow)
    return (size + (hands.rules[0].boards == 2) * sizeof(BoardSeen)) // sizeof(float)


def observe(HandArray hands not None, cnp.ndarray out not None, Py_ssize_t start, int viewer=-1):
    """Fill aligned float32 rows, each contiguous, for the tables from `start` on.

    A `viewer` must have been dealt in. By default it is the seat to act.
    """
    cdef Store store = hands.store
    cdef char *row
    cdef Py_ssize_t table, stop = start + out.shape[0], stride = out.strides[0]
    cdef volatile size_t zeroed = sizeof(Common)  # a size that GCC knows gets `rep stos`, which is twice as slow
    cdef bint has_two_boards = hands.rules[0].boards == 2
    with nogil:
        for table in range(start, stop):
            row = <char *>cnp.PyArray_DATA(out) + (table - start) * stride
            memset(row, 0, zeroed)
            see(&store, table, store.summary[TO_ACT * store.summary_stride + table] if viewer < 0 else viewer,
                <Common *>row)
            if has_two_boards:
                see_second_board(&store, table, <BoardSeen *>(row + sizeof(Common) + store.seats * sizeof(SeatRow)))


cdef int64_t part_of(int64_t pot, int64_t top, int64_t bottom) noexcept nogil:
    """pot * top // bottom, or INT64_MAX if that is more."""
    if top // bottom > INT64_MAX // pot:
        return INT64_MAX
    return capped_sum(pot * (top // bottom), portion(pot, top % bottom, bottom))


cdef inline void size_raises(const int64_t *summary, Py_ssize_t row, int count, int64_t top, int64_t bottom,
                             int64_t *totals) noexcept nogil:
    """Find the raises by one fraction, whose denominator is below 2**20 and whose value is too."""
    # Up to `small`, the error in rounding the factor up adds less than 1 / bottom, so the result is exact.
    cdef int64_t factor = (top // bottom << 32) + ((top % bottom << 32) + bottom - 1) // bottom
    cdef int64_t small = min((<int64_t>1 << 32) // bottom, INT64_MAX // (factor + 1)), pot, part, bet
    cdef int i
    for i in range(count):
        pot, bet = summary[POT * row + i] + summary[TO_CALL * row + i], summary[BET * row + i]
        part = pot * factor >> 32 if pot <= small else part_of(pot, top, bottom)
        totals[i] = max(bet + min(part, summary[MAX_RAISE_TO * row + i] - bet), summary[MIN_RAISE_TO * row + i])


def choose(HandArray hands not None, cnp.ndarray fractions not None, cnp.ndarray actions not None,
           cnp.ndarray legal not None, Py_ssize_t start, Py_ssize_t stop):
    """Fill in some tables' choices. `fractions` has a numerator and a denominator in each row."""
    cdef const int64_t *ratios = <const int64_t *>data_of(fractions, cnp.NPY_INT64)
    cdef int64_t *action = <int64_t *>data_of(actions, cnp.NPY_INT64)
    cdef uint8_t *is_legal = <uint8_t *>data_of(legal, cnp.NPY_BOOL)
    cdef Py_ssize_t row = hands.store.summary_stride, width = len(fractions) + 3, column, earlier, first
    cdef const int64_t *summary
    cdef const int64_t *totals
    cdef int64_t sized[BLOCK]
    cdef int i, count
    with nogil:
        while start < stop:
            summary, first, count = hands.store.summary + start, start * width, min(stop - start, <Py_ssize_t>BLOCK)
            for i in range(count):
                action[first + i * width], is_legal[first + i * width] = -1, summary[TO_CALL * row + i] > 0
                action[first + i * width + 1], is_legal[first + i * width + 1] = 0, True
            for column in range(2, width):
                totals = summary + MAX_RAISE_TO * row
                if column < width - 1:
                    size_raises(summary, row, count, ratios[2 * column - 4], ratios[2 * column - 3], sized)
                    totals = sized
                # Where raising is closed the total is 0, which repeats the call.
                for i in range(count):
                    action[first + i * width + column], is_legal[first + i * width + column] = totals[i], totals[i] > 0
                for earlier in range(2, column):
                    for i in range(count):
                        is_legal[first + i * width + column] &= action[first + i * width + earlier] != totals[i]
            start += count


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
