"""The course of one hand: the forced bets, the streets, the showdown and the payout."""

from libc.stdint cimport int16_t, uint32_t

from pokereval._native.kernels cimport PE_NO_CARD, PE_PLAYERS, PE_SEATS, pe_lowest_bit, pe_order
from pokereval._native.pots.layers cimport Layers, Showing, add_house_money, layer_pots, pay_pots, standing_seats
from pokereval._native.ranking.evaluator cimport CardSum, rank_on_board, sum_cards
from pokereval._native.table.betting cimport capped_sum, has_several, next_seat, pass_turn, put_in, start_betting, take
from pokereval._native.table.state cimport *


cdef int most_runs(const Rules *rules, const Hand *hand, int street) noexcept nogil:
    """How many times the deck allows the cards after a street to be run."""
    cdef int spare = rules.deck_size - hand.players * rules.hole_count - 8 * rules.boards
    if street == RIVER:
        return 1
    return min(1 + max(spare, 0) // (rules.boards * (8 - places_by(street))), MOST_BOARDS // rules.boards)


cdef inline void post_antes(const Rules *rules, Hand *hand, const int *positions, Log *log) noexcept nogil:
    cdef int64_t due, paid
    cdef int position, seat
    for position in range(hand.players):
        seat, due = positions[position], rules.bomb_pot or rules.antes[position]
        if due:
            paid = take(hand, seat, due)
            if rules.antes_are_dead and not rules.bomb_pot:
                hand.chips[seat].dead += paid
            else:
                hand.chips[seat].bet += paid
            note(log, hand, ANTE, seat, paid)


cdef inline void post_dead(Hand *hand, int kind, int seat, int64_t due, Log *log) noexcept nogil:
    if due and hand.chips[seat].stack:
        due = take(hand, seat, due)
        hand.chips[seat].dead += due
        note(log, hand, kind, seat, due)


cdef inline int post_blinds(const Rules *rules, Hand *hand, const int *positions, Log *log) noexcept nogil:
    """Post the blinds and the live posts, and return the seat after which the betting opens."""
    cdef int64_t due, paid, counted, largest = 0
    cdef int position, seat, straddles = 0, last_blind = hand.button
    hand.unposted = rules.missing_blind
    for position in range(hand.players):
        seat, due = positions[position], rules.blinds[position]
        if due:
            paid = put_in(hand, seat, due)
            counted = paid if rules.short_blind_lowers_bet else due
            hand.bet, hand.unposted = max(hand.bet, counted), capped_sum(hand.unposted, due - paid)
            straddles += counted > max(largest, hand.step)
            if counted >= largest:
                last_blind, largest = seat, counted
            if paid:
                note(log, hand, BLIND, seat, paid)
    for position in range(hand.players):
        seat = positions[position]
        if rules.posts[seat]:
            paid = put_in(hand, seat, rules.posts[seat])
            hand.bet = max(hand.bet, hand.chips[seat].street_bet)
            if paid:
                note(log, hand, POST, seat, paid)
    hand.last_full_bet, hand.full_bets = hand.bet, hand.bet > 0
    if straddles and rules.limit == FIXED_LIMIT and not rules.straddle_sets_raise:
        # Each straddle is one of the street's raises, and the next adds as much as ever.
        hand.full_bets = 1 + straddles
    else:
        hand.step = max(hand.step, largest)
    return last_blind


cdef void start_hand(const Rules *rules, Hand *hand, const uint8_t *deck, const int64_t *stacks, int button,
                     Log *log) noexcept nogil:
    """Seat the players, take the forced bets, and go on to the first turn."""
    cdef int positions[PE_PLAYERS]
    cdef int _, seat, position, last_blind = button
    hand.seated = hand.players = hand.street = hand.shown = hand.mucked = hand.muck_count = 0
    hand.is_closed = hand.is_done = 0
    for seat in range(rules.seats):
        hand.chips[seat] = Chips(stacks[seat], 0, 0, 0, 0)
        hand.seated |= <unsigned>(stacks[seat] > 0) << seat
        hand.players += stacks[seat] > 0
    hand.live = hand.with_chips = hand.seated
    hand.button, hand.pot, hand.runs = button, rules.house_money, rules.runs
    hand.split_street, hand.first_to_show = RIVER, NOBODY
    seat = button
    for position in range(hand.players):
        seat = next_seat(hand.seated, seat)
        positions[1 - position if hand.players == 2 else position], hand.turn_of[seat] = seat, position

    start_betting(rules, hand)
    post_antes(rules, hand, positions, log)
    if rules.bomb_pot:
        hand.waiting = 0
    else:
        last_blind = post_blinds(rules, hand, positions, log)
        post_dead(hand, ANTE, positions[rules.big_blind_position], rules.big_blind_ante, log)
    for position in range(hand.players):
        post_dead(hand, DEAD_POST, positions[position], rules.dead_posts[positions[position]], log)
    for _ in range(hand.players if log else 0):
        seat = next_seat(hand.seated, seat)
        note(log, hand, DEAL, seat, 0)
    pass_turn(hand, last_blind)
    advance(rules, hand, deck, log)


cdef void declare(Hand *hand, int seat, int kind, Log *log) noexcept nogil:
    """Show, muck, or in a history stay in without showing."""
    if kind == SHOW:
        hand.shown |= 1u << seat
    elif kind == MUCK:
        hand.mucked |= 1u << seat
        hand.muck_order[hand.muck_count], hand.muck_count = seat, hand.muck_count + 1
    note(log, hand, kind, seat, 0)


cdef int next_to_show(const Hand *hand) noexcept nogil:
    cdef unsigned left = hand.live & ~hand.shown & ~hand.mucked
    if hand.first_to_show == NOBODY or hand.is_done or not left:
        return NOBODY
    return next_seat(left, hand.first_to_show - 1)


cdef inline int first_to_show(const Hand *hand) noexcept nogil:
    """The last to bet or raise on the river, or else the first seat left of the button."""
    if hand.street == RIVER and hand.aggressor != NOBODY and hand.live >> hand.aggressor & 1:
        return hand.aggressor
    return next_seat(hand.live, hand.button)


cdef inline void show_all(Hand *hand, Log *log) noexcept nogil:
    hand.first_to_show = first_to_show(hand)
    while hand.live & ~hand.shown:
        declare(hand, next_to_show(hand), SHOW, log)


cdef bint knows_next_street(const Rules *rules, const Hand *hand, const uint8_t *deck) noexcept nogil:
    cdef int board, card
    for board in range(rules.boards * (hand.runs if hand.street >= hand.split_street else 1)):
        for card in range(board_size_at(hand.street + 1)):
            if deck[board_place(rules, hand, board, card)] == PE_NO_CARD:
                return False
    return True


cdef void advance(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil:
    """Deal until somebody has a turn, the hand is over, or a history has yet to name the next cards."""
    cdef int board
    if not has_several(hand.live):
        settle(rules, hand, deck, log)
        return
    while hand.to_act == NOBODY:
        if not hand.is_closed and not has_several(hand.live & hand.with_chips):
            hand.is_closed, hand.split_street = True, max(hand.street, rules.earliest_split)
            hand.runs = min(hand.runs, most_runs(rules, hand, hand.split_street))
            if not (rules.is_history or rules.all_in_may_muck):
                show_all(hand, log)
        if hand.street == RIVER:
            break
        if rules.is_history and not knows_next_street(rules, hand, deck):
            return
        hand.street += 1
        for board in range(boards_dealt(rules, hand) if log else 0):
            note(log, hand, BOARD, NOBODY, 0)
            log.events[log.count - 1].board = board
        start_betting(rules, hand)
        pass_turn(hand, hand.button)
    if hand.to_act == NOBODY:
        hand.first_to_show = first_to_show(hand)
        if rules.auto_show:
            show_all(hand, log)
        if not rules.is_history and not hand.live & ~hand.shown:
            settle(rules, hand, deck, log)


cdef void rank_hands(const Rules *rules, const Hand *hand, const uint8_t *deck, const pe_order *order, unsigned seats,
                     int16_t *ranks) noexcept nogil:
    """Fill in [board][seat], for some seats."""
    cdef uint8_t cards[8]
    cdef unsigned left
    cdef CardSum shared
    cdef int board, seat, i
    for board in range(boards_dealt(rules, hand)):
        for i in range(5):
            cards[i] = deck[board_place(rules, hand, board, i)]
        shared, left = sum_cards(order, cards, 5), seats
        while left:
            seat, left = pe_lowest_bit(left), left & (left - 1)
            for i in range(rules.hole_count):
                cards[i] = deck[hole_place(hand, seat, i)]
            ranks[board * rules.seats + seat] = rank_on_board(order, cards, rules.hole_count, shared, 5,
                                                              order.exactly_two)


cdef void settle(const Rules *rules, Hand *hand, const uint8_t *deck, Log *log) noexcept nogil:
    """Pay the pots. The cards of every seat that has not mucked must be known, if there are several."""
    cdef int16_t ranks[2][MOST_BOARDS * PE_PLAYERS]
    cdef int64_t payouts[PE_SEATS]
    cdef Layers pots
    cdef int64_t bets[PE_PLAYERS]
    cdef int64_t dead[PE_PLAYERS]
    cdef int i
    for i in range(rules.seats):
        bets[i], dead[i] = hand.chips[i].bet, hand.chips[i].dead
    cdef uint32_t standing = standing_seats[int64_t](bets, dead, rules.seats, ~<uint32_t>hand.live, hand.live)
    cdef uint32_t claiming = standing & ~hand.mucked
    cdef Showing showing = Showing(rules.seats, hand.button, boards_dealt(rules, hand), NULL, NULL, &hand.muck_order[0],
                                   hand.muck_count, hand.street > 0)
    if has_several(claiming):
        showing.high = ranks[0]
        rank_hands(rules, hand, deck, rules.orders[0], claiming, ranks[0])
        if rules.orders[1]:
            showing.low = ranks[1]
            rank_hands(rules, hand, deck, rules.orders[1], claiming, ranks[1])
    pots.count = layer_pots[int64_t](bets, dead, rules.seats, standing, payouts, pots.chips, pots.eligible)
    add_house_money(&pots, rules.house_money)
    pay_pots(&pots, &showing, &rules.rake, payouts, NULL)
    for i in range(rules.seats):
        hand.chips[i].stack += payouts[i]
    hand.is_done, hand.to_act = True, NOBODY
    note(log, hand, SETTLED, NOBODY, 0)
