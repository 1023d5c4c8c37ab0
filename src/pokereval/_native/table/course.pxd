from libc.stdint cimport int64_t, uint8_t

from pokereval._native.table.state cimport Hand, Log, Rules

cdef void start_hand(const Rules *rules, Hand *hand, const uint8_t *deck, const int64_t *stacks, int button,
                     Log *log) noexcept nogil
cdef void advance(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil
cdef void declare(Hand *hand, int seat, int kind, Log *log) noexcept nogil
cdef int next_to_show(const Hand *hand) noexcept nogil
cdef void settle(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil
cdef int most_runs(const Rules *rules, const Hand *hand, int street) noexcept nogil


cdef inline int board_size_at(int street) noexcept nogil:
    return street + 2 if street else 0


cdef inline int places_by(int street) noexcept nogil:
    """A board takes eight places of the deck: a burn, the flop, a burn, the turn, a burn and the river."""
    return board_size_at(street) + street


cdef inline int board_place(const Rules *rules, const Hand *hand, int board, int card) noexcept nogil:
    """Find a board's card in the deck: the hole cards come first, then the first run, then what later runs add."""
    cdef int start = hand.players * rules.hole_count, shared = places_by(hand.split_street)
    cdef int place = card + 1 if card < 3 else 2 * card - 1
    if board == 0 or board < rules.boards:  # the first test lets a compiler drop the rest
        return start + 8 * board + place
    if place < shared:
        return start + 8 * (board % rules.boards) + place
    return start + 8 * rules.boards + (8 - shared) * (board - rules.boards) + place - shared


cdef inline int boards_dealt(const Rules *rules, const Hand *hand) noexcept nogil:
    return rules.boards * (hand.runs if hand.street > hand.split_street else 1)


cdef inline int hole_place(const Hand *hand, int seat, int card) noexcept nogil:
    """Cards go out one at a time, from the button's left."""
    return card * hand.players + hand.turn_of[seat]
