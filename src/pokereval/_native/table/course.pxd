from libc.stdint cimport int64_t, uint8_t

from pokereval._native.table.state cimport Hand, Log, Rules

cdef void start_hand(const Rules *rules, Hand *hand, const uint8_t *deck, const int64_t *stacks, int button,
                     Log *log) noexcept nogil
cdef void advance(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil
cdef void declare(Hand *hand, int seat, int kind, Log *log) noexcept nogil
cdef int next_to_show(const Hand *hand) noexcept nogil
cdef void settle(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil
cdef int board_place(const Rules *rules, const Hand *hand, int board, int card) noexcept nogil
cdef int most_runs(const Rules *rules, const Hand *hand, int street) noexcept nogil


cdef inline int board_size_at(int street) noexcept nogil:
    return street + 2 if street else 0


cdef inline int boards_dealt(const Rules *rules, const Hand *hand) noexcept nogil:
    return rules.boards * (hand.runs if hand.street > hand.split_street else 1)


cdef inline int hole_place(const Hand *hand, int seat, int card) noexcept nogil:
    """Cards go out one at a time, from the button's left."""
    return card * hand.players + hand.turn_of[seat]
