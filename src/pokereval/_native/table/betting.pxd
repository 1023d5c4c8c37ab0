# The rules of betting: whose turn it is and what they may do. docs/table.md states them. This knows no cards.
# The functions that act trust their caller to have asked what is legal.
from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from pokereval._native.kernels cimport pe_lowest_bit
from pokereval._native.table.state cimport *


cdef inline int64_t capped_sum(int64_t first, int64_t second) noexcept nogil:
    return min(<uint64_t>first + <uint64_t>second, <uint64_t>INT64_MAX)


cdef inline int next_seat(unsigned seats, int after) noexcept nogil:
    """The first of some seats on the left of `after`, going once round the table."""
    return pe_lowest_bit((seats | seats << 16) >> (after + 1) << (after + 1)) & 15


cdef inline bint has_several(unsigned seats) noexcept nogil:
    return seats & (seats - 1) != 0


cdef inline int64_t take(Hand *hand, int seat, int64_t chips) noexcept nogil:
    """Move chips from a stack to the pot, all-in for less if need be, and return how many."""
    if chips >= hand.chips[seat].stack:
        chips, hand.with_chips = hand.chips[seat].stack, hand.with_chips & ~(1u << seat)
    hand.chips[seat].stack -= chips
    hand.pot += chips
    return chips


cdef inline int64_t put_in(Hand *hand, int seat, int64_t chips) noexcept nogil:
    chips = take(hand, seat, chips)
    hand.chips[seat].street_bet += chips
    hand.chips[seat].bet += chips
    return chips


cdef inline int64_t to_call(const Hand *hand, int seat) noexcept nogil:
    return min(hand.bet - hand.chips[seat].street_bet, hand.chips[seat].stack)


cdef inline int64_t all_in(const Hand *hand, int seat) noexcept nogil:
    return hand.chips[seat].street_bet + hand.chips[seat].stack


cdef inline bint is_full(const Rules *rules, int64_t increase, int64_t step) noexcept nogil:
    """In fixed limit, half a raise counts as one."""
    return increase >= (step - increase if rules.limit == FIXED_LIMIT else step)


cdef inline void pass_turn(Hand *hand, int after) noexcept nogil:
    """With nobody left to bet against, a seat acts only if it is short of chips that are really there."""
    cdef unsigned due = hand.waiting & hand.live & hand.with_chips, others
    cdef int seat = next_seat(due, after) if due else NOBODY
    hand.to_act = seat
    if due and not has_several(hand.live & hand.with_chips):
        others = hand.live
        while others and hand.chips[pe_lowest_bit(others)].street_bet <= hand.chips[seat].street_bet:
            others &= others - 1
        hand.to_act = seat if others else NOBODY


cdef inline void start_betting(const Rules *rules, Hand *hand) noexcept nogil:
    cdef int seat
    for seat in range(rules.seats):
        hand.chips[seat].street_bet = 0
    hand.bet = hand.last_full_bet = hand.unposted = hand.full_bets = hand.acted = 0
    hand.step, hand.aggressor, hand.waiting = rules.least_bets[hand.street >= 2], NOBODY, hand.seated


cdef inline int why_no_raise(const Rules *rules, const Hand *hand, int seat) noexcept nogil:
    cdef unsigned others = hand.live & ~(1u << seat)
    if all_in(hand, seat) <= hand.bet:
        return ALL_IN_TO_CALL
    # One test, since either half is as good as random and both together are rare.
    if hand.acted >> seat & (not is_full(rules, hand.bet - hand.chips[seat].faced, hand.step)):
        return NOT_REOPENED
    if rules.limit == FIXED_LIMIT and hand.full_bets >= MOST_FULL_BETS:
        return CAPPED
    while others:
        if all_in(hand, pe_lowest_bit(others)) > hand.bet:
            return LEGAL
        others &= others - 1
    return UNANSWERABLE


cdef inline int64_t least_raise(const Rules *rules, const Hand *hand, int seat) noexcept nogil:
    """In fixed limit an all-in of less than half a raise is completed, not raised."""
    cdef uint64_t raised = hand.last_full_bet if rules.limit == FIXED_LIMIT else hand.bet
    return min(raised + <uint64_t>hand.step, <uint64_t>all_in(hand, seat))


cdef inline int64_t most_raise(const Rules *rules, const Hand *hand, int seat) noexcept nogil:
    cdef int64_t pot
    if rules.limit != POT_LIMIT:
        return all_in(hand, seat) if rules.limit == NO_LIMIT else least_raise(rules, hand, seat)
    pot = capped_sum(capped_sum(hand.pot, hand.unposted), hand.bet - hand.chips[seat].street_bet)
    return min(capped_sum(hand.bet, max(pot, hand.step)), all_in(hand, seat))


cdef inline int raise_fault(const Rules *rules, const Hand *hand, int seat, int64_t total) noexcept nogil:
    if total > all_in(hand, seat):
        return BEYOND_STACK
    if total <= hand.bet:
        return NOT_A_RAISE
    if total > most_raise(rules, hand, seat):
        return NOT_COMPLETED if rules.limit == FIXED_LIMIT and total - hand.bet <= hand.step else OVER_LIMIT
    return why_no_raise(rules, hand, seat) or (BELOW_MINIMUM if total < least_raise(rules, hand, seat) else LEGAL)


cdef inline void bet(const Rules *rules, Hand *hand, int kind, int64_t total, Log *log) noexcept nogil:
    """Fold, raise to a total, or else check or call, for the seat to act."""
    cdef int seat = hand.to_act
    cdef int64_t paid = 0
    if kind == RAISE:
        if is_full(rules, total - hand.last_full_bet, hand.step):
            hand.last_full_bet, hand.full_bets = total, min(hand.full_bets + 1, <int>MOST_FULL_BETS)
        if rules.limit != FIXED_LIMIT:
            hand.step = max(hand.step, total - hand.bet)
        hand.bet, hand.aggressor, hand.waiting = total, seat, hand.seated
    if kind == FOLD:
        hand.live &= ~(1u << seat)
    else:
        paid = put_in(hand, seat, hand.bet - hand.chips[seat].street_bet)
    hand.chips[seat].faced = hand.bet
    hand.acted, hand.waiting = hand.acted | 1u << seat, hand.waiting & ~(1u << seat)
    note(log, hand, kind if kind == FOLD or kind == RAISE else CALL if paid else CHECK, seat, paid)
    pass_turn(hand, seat)
