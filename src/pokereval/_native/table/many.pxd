cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pokereval._native.kernels cimport PE_PLAYERS
from pokereval._native.table.referee cimport Referee
from pokereval._native.table.state cimport Hand, Rules

cdef enum:
    # The rows of the summary.
    TO_ACT, BUTTON, STREET, POT, TO_CALL, MIN_RAISE_TO, MAX_RAISE_TO, BET, SUMMARY_ROWS

cdef enum:
    # A move in a table's log is the total of a raise, if it is one, and then a last byte. The total has seven bits to a
    # byte, the highest first, with MORE set. The last byte has the seat in its low four bits, then two for the street.
    MORE = 128
    IS_FOLD = 64
    LONGEST_MOVE = 10


cdef struct Slot:
    # One table. Its hand is cut off after the last seat, and a Betting for each seat follows.
    uint64_t hand_number
    uint32_t logged, logged_before  # bytes of moves in this hand, and as the last step found them
    Hand hand


cdef struct Betting:
    # What one seat has done on each street, ready for an observation.
    float chips[4]  # times the scale
    uint8_t raises[4]


cdef struct Store:
    # Where everything is. Loops take a copy, which no write to a table can change, so it stays in registers.
    Py_ssize_t count, slot_size, betting_offset, log_room, stacks_stride
    int seats, hole_count, deck_room
    float scale  # from chips to an observation's amounts
    bint has_origin
    const Rules *rules  # by the number of players; the first is for copies of the origin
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
    cdef Rules rules[PE_PLAYERS + 1]
    cdef Referee origin
    cdef bytes origin_log
    cdef const uint8_t *origin_moves  # the bytes of that
    cdef uint32_t origin_logged
    cdef uint8_t unseen[52]
    cdef int unseen_count
    cdef Betting origin_betting[PE_PLAYERS]
    cdef object evaluators
    cdef readonly uint64_t seed
    cdef cnp.ndarray slots, decks
    cdef readonly cnp.ndarray first_stacks, logs
    cdef readonly dict arrays

    cdef void shuffle(self, Py_ssize_t table, uint8_t *cards, int count) noexcept nogil
    cdef void copy_origin(self, Py_ssize_t table) noexcept nogil
    cdef void deal(self, Py_ssize_t table, int button) noexcept nogil
    cdef bint play_log(self, Py_ssize_t table, int button) noexcept nogil
    cdef void end_round(self, Py_ssize_t table, int64_t *net, uint8_t *done) noexcept nogil


cdef inline Slot *slot_of(const Store *store, Py_ssize_t table) noexcept nogil:
    return <Slot *>(store.slots + table * store.slot_size)


cdef inline Betting *betting_of(const Store *store, const Slot *slot) noexcept nogil:
    return <Betting *>(<char *>slot + store.betting_offset)


cdef inline bint is_copied(const Store *store, const Slot *slot) noexcept nogil:
    return store.has_origin and slot.hand_number == 0


cdef inline const Rules *rules_of(const Store *store, const Slot *slot) noexcept nogil:
    return &store.rules[0 if is_copied(store, slot) else slot.hand.players]


cdef inline const uint8_t *read_move(const uint8_t *log, int64_t *action) noexcept nogil:
    """Find the action of the move that starts at `log`, and return the move's last byte."""
    cdef uint64_t total = 0
    while log[0] & MORE:
        total, log = total << 7 | (log[0] ^ MORE), log + 1
    action[0] = -1 if log[0] & IS_FOLD else <int64_t>total
    return log
