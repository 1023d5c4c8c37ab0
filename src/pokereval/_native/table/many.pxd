cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pokereval._native.kernels cimport PE_PLAYERS, pe_prefetch
from pokereval._native.table.referee cimport Referee
from pokereval._native.table.state cimport Hand, Rules

cdef enum:
    CACHE_LINE = 64
    AHEAD = 8  # tables that are being fetched

cdef enum:
    # The rows of the summary.
    TO_ACT, BUTTON, STREET, POT, TO_CALL, MIN_RAISE_TO, MAX_RAISE_TO, BET, SUMMARY_ROWS

cdef enum:
    # A move in a table's log is the total of a raise, if it is one, and then a last byte. The total has seven bits to a
    # byte, the highest first, with MORE set. The last byte has the seat in its low four bits, then two for the street.
    MORE = 128
    IS_FOLD = 64
    LONGEST_MOVE = 10


cdef struct SeatSeen:
    # One seat as an observation has it. A move changes one of them, so keeping them is less work than making them.
    float stack, put_in, is_live, place
    float chips[4]  # on each street


cdef struct Slot:
    # One table. Its hand is cut off after the last seat, and a SeatSeen for each seat follows.
    uint64_t hand_number
    uint32_t logged, logged_before  # bytes of moves in this hand, and as the last step found them
    const Rules *rules  # from here on, a new hand is a copy of an Opening
    uint8_t raises[PE_PLAYERS]  # two bits for each street
    Hand hand


cdef struct Opening:
    # Room for a slot of any size, to hold a hand as it starts. That does not depend on the cards.
    Slot slot
    SeatSeen room[PE_PLAYERS]


cdef struct Store:
    # Where everything is. Loops take a copy, which no write to a table can change, so it stays in registers.
    Py_ssize_t count, slot_size, seen_offset, log_room, summary_stride
    Py_ssize_t stacks_stride  # 0 where all tables start with the same stacks
    int seats, hole_count, deck_room
    float scale  # from chips to an observation's amounts
    bint has_origin
    char *slots
    const int64_t *stacks  # at the start of each hand
    int64_t *summary
    uint8_t *logs
    uint8_t *decks
    uint8_t *folded
    uint8_t *holes
    uint8_t *hole
    uint8_t *board


@cython.final
cdef class HandArray:
    cdef Store store
    cdef Rules rules[PE_PLAYERS + 1]  # by the number of players; the first is for copies of the origin
    cdef Opening openings[PE_PLAYERS]  # by the button, where all tables start with the same stacks
    cdef Referee origin
    cdef bytes origin_log
    cdef const uint8_t *origin_moves  # the bytes of that
    cdef uint32_t origin_logged
    cdef uint64_t seen_cards  # a bit for each that the origin has
    cdef Opening origin_opening
    cdef object evaluators
    cdef readonly uint64_t seed
    cdef cnp.ndarray slots, decks
    cdef readonly cnp.ndarray first_stacks
    cdef readonly dict arrays

    cdef void shuffle(self, Py_ssize_t table, uint8_t *cards, int count) noexcept nogil
    cdef void open_hand(self, Slot *slot, const int64_t *stacks, int button) noexcept nogil
    cdef void deal(self, Py_ssize_t table, int button) noexcept nogil
    cdef bint play_log(self, Py_ssize_t table, int button) noexcept nogil
    cdef void end_round(self, Py_ssize_t table, int64_t *net, uint8_t *done) noexcept nogil


cdef inline Slot *slot_of(const Store *store, Py_ssize_t table) noexcept nogil:
    return <Slot *>(store.slots + table * store.slot_size)


cdef inline SeatSeen *seen_of(const Store *store, const Slot *slot) noexcept nogil:
    return <SeatSeen *>(<char *>slot + store.seen_offset)


cdef inline void prefetch_slot(const Store *store, Py_ssize_t table) noexcept nogil:
    """Fetch as much as six seats take. A count that is fixed needs no loop."""
    cdef int line
    for line in range(9):
        pe_prefetch(store.slots, table * store.slot_size + line * CACHE_LINE)


cdef inline bint is_copied(const Store *store, const Slot *slot) noexcept nogil:
    return store.has_origin and slot.hand_number == 0


cdef inline const uint8_t *read_move(const uint8_t *log, int64_t *action) noexcept nogil:
    """Find the action of the move that starts at `log`, and return the move's last byte."""
    cdef uint64_t total = 0
    while log[0] & MORE:
        total, log = total << 7 | (log[0] ^ MORE), log + 1
    action[0] = -1 if log[0] & IS_FOLD else <int64_t>total
    return log
