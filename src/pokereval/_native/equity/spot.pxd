# The one form of a spot, and the one check of it. Python only words what the check refuses.
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pokereval._native.cards.rows cimport unpadded
from pokereval._native.equity.players cimport Player, RangeData, bit_of
from pokereval._native.kernels cimport PE_NOT_IN_DECK, PE_PLAYERS, PE_SEATS, pe_order


cpdef enum Output:
    FIRST_SHARE  # of the first seat
    EVERY_SHARE
    DETAILS  # each seat's share, wins and ties
    PAYOUTS  # from the spot's pots
    BY_COMBO  # the first player's share with each combo
    HISTOGRAMS  # of that share on the river
    ODDS  # of each category, for a player alone
    POTENTIAL  # the first player's chances of getting ahead, and of falling behind


cdef enum Fault:
    GOOD
    BAD
    BLOCKED  # the cards are good, but leave the players no deal
    UNCONTESTED  # one seat is left to take every pot
    UNLISTED  # a player's range has yet to be listed for this size of hand


cdef struct Rules:
    const pe_order *orders[2]  # the high, and the low or NULL
    uint64_t deck
    unsigned own_sizes  # a bit for each
    int usual_size  # of a hand, where no player settles it
    int whole_board  # 5, or 0 in a game without one
    bint has_match_ups


cdef struct Request:
    # What holds for every spot of a call. _equity/request.py describes it.
    int output, seats, bins, size, first_opponent, fewest_shown, most_shown, board_end
    bint with_weights, must_sample
    double wanted_error, always_counted_ns, longest_ns
    int64_t trials
    uint64_t seed


cdef struct Cards:
    # One spot as it was given. Hands, boards and dead cards may be padded at their ends.
    const uint8_t *hands  # [seat][hand_width], for the seats that have no Player
    const uint8_t *boards[2]
    const uint8_t *dead
    int hand_seats, hand_width, dead_width, board_count
    int board_widths[2]
    void *players[PE_SEATS]  # a Player, or NULL
    uint32_t folded  # seats whose cards are only dead


cdef struct Spot:
    const Rules *rules
    Request request
    int players, size  # size: of a whole hand
    int seats[PE_PLAYERS]
    uint8_t known[PE_PLAYERS][8]
    int known_size[PE_PLAYERS]
    uint64_t known_bits[PE_PLAYERS]
    RangeData *ranges[PE_PLAYERS]  # NULL for a player who is dealt the rest of a hand at random
    double scale  # the product of the ranges'
    int board_count, board_size, to_come
    uint8_t boards[2][8]
    uint64_t board_bits[2]
    uint64_t unseen  # the deck less the boards, the dead cards and the known ones
    int unseen_count
    uint64_t kind  # how many cards each of these has
    uint64_t stream  # of random numbers
    int pots  # for PAYOUTS
    unsigned pot_players[PE_PLAYERS]
    double pot_sizes[PE_PLAYERS]


cdef inline bint is_known(const Spot *spot, int player) noexcept nogil:
    return spot.known_size[player] == spot.size


cdef inline uint64_t open_cards(const Spot *spot, int first_player) noexcept nogil:
    """The cards that are unseen, or known to be held by a player from this one on."""
    cdef uint64_t cards = spot.unseen
    cdef int p
    for p in range(first_player, spot.players):
        cards |= spot.known_bits[p]
    return cards


cdef inline void swap_boards(Spot *spot) noexcept nogil:
    cdef uint8_t first[8]
    memcpy(first, spot.boards[0], 8)
    memcpy(spot.boards[0], spot.boards[1], 8)
    memcpy(spot.boards[1], first, 8)
    spot.board_bits[0], spot.board_bits[1] = spot.board_bits[1], spot.board_bits[0]


cdef struct Tally:
    uint64_t bits, repeated
    int count


cdef inline uint64_t take(const pe_order *order, Tally *tally, const uint8_t *cards, int count,
                          uint8_t *copy) noexcept nogil:
    """Add up some cards, and return their bits.

    Each is read once for both the check and any `copy`, so another thread's writing to it cannot slip past.
    """
    cdef uint64_t word = 0, bits = 0
    cdef uint8_t card
    cdef int i
    for i in range(count - 1, -1, -1):
        card = cards[i]
        tally.repeated |= bits & order.bit[card]
        bits, word = bits | order.bit[card], word << 8 | card
    tally.repeated |= tally.bits & bits | bits & PE_NOT_IN_DECK
    tally.bits, tally.count = tally.bits | bits, tally.count + count
    if copy != NULL:
        memcpy(copy, &word, 8)
    return bits


cdef inline Fault take_cards(const Cards *cards, Spot *spot) noexcept nogil:
    """Fill in all but the ranges. An opponent's card that the rest of the spot has too is no mistake."""
    cdef const Rules *rules = spot.rules
    cdef const pe_order *order = rules.orders[0]
    cdef Tally seen = Tally(0, 0, 0), opposing = Tally(0, 0, 0)
    cdef const uint8_t *own
    cdef int board, seat, count, stated, p = 0, size = spot.request.size
    take(order, &seen, cards.dead, unpadded(cards.dead, cards.dead_width), NULL)
    spot.board_count = cards.board_count
    for board in range(cards.board_count):
        count = unpadded(cards.boards[board], cards.board_widths[board])
        if count > rules.whole_board or (board and count != spot.board_size):
            return BAD
        spot.board_size, spot.board_bits[board] = count, take(order, &seen, cards.boards[board], count,
                                                              spot.boards[board])
    for seat in range(spot.request.seats):
        if cards.players[seat] != NULL:
            own, count = (<Player>cards.players[seat]).known, (<Player>cards.players[seat]).known_size
            stated = (<Player>cards.players[seat]).size
        else:
            own = cards.hands + seat * cards.hand_width
            count = stated = unpadded(own, cards.hand_width) if seat < cards.hand_seats else 0
            if not count:
                continue
        if stated > 7:
            return BAD
        if cards.folded >> seat & 1:
            take(order, &seen, own, count, NULL)
            continue
        if p == PE_PLAYERS:
            return BAD
        if not rules.whole_board:
            if stated > rules.usual_size:
                return BAD
        elif stated and stated != size:
            if size or not rules.own_sizes >> stated & 1:
                return BAD
            size = stated
        if seat < spot.request.first_opponent:
            spot.known_bits[p] = take(order, &seen, own, count, spot.known[p])
        else:
            spot.known_bits[p] = take(order, &opposing, own, count, spot.known[p])
        spot.seats[p], spot.known_size[p], p = seat, count, p + 1
    spot.players, spot.size = p, size or rules.usual_size
    spot.unseen = rules.deck & ~(seen.bits | opposing.bits)
    spot.unseen_count = 52 - order.lowest_card - seen.count - opposing.count
    if seen.repeated | opposing.repeated:
        return BAD
    return BLOCKED if seen.bits & opposing.bits else GOOD


cdef inline void lay_out_as_holdem(Spot *spot) noexcept nogil:
    """A stud player who is alone fares as if all but two of the seven cards were a board."""
    cdef int i
    spot.size, spot.board_size = 2, max(spot.known_size[0] - 2, 0)
    for i in range(spot.board_size):
        spot.boards[0][i] = spot.known[0][2 + i]
        spot.board_bits[0] |= bit_of(spot.boards[0][i])
    spot.known_size[0] -= spot.board_size
    spot.known_bits[0] &= ~spot.board_bits[0]
    spot.to_come = 5 - spot.board_size


cdef inline Fault read_spot(const Cards *cards, Spot *spot) noexcept nogil:
    """Fill in a spot that has its rules and its request already."""
    cdef Fault fault = take_cards(cards, spot)
    cdef RangeData *hands
    cdef void *player
    if fault == BAD or spot.players < (1 if spot.request.output == ODDS else 2):
        return BAD
    if spot.request.output == FIRST_SHARE and spot.seats[0] != 0:
        return BAD
    if not spot.request.fewest_shown <= spot.board_size <= spot.request.most_shown:
        return BAD
    spot.to_come = max(min(spot.request.board_end, spot.rules.whole_board) - spot.board_size, 0)
    if spot.request.output == ODDS and not spot.rules.whole_board:
        lay_out_as_holdem(spot)
    cdef int p, needed = spot.board_count * spot.to_come
    spot.scale, spot.kind = 1, spot.board_size | spot.size << 3 | spot.unseen_count << 6 | 1 << 12
    for p in range(spot.players):
        player, spot.ranges[p] = cards.players[spot.seats[p]], NULL
        needed, spot.kind = needed + spot.size - spot.known_size[p], spot.kind << 3 | spot.known_size[p]
        if player != NULL and (<Player>player).has_range:
            hands = (<Player>player).ranges[spot.size]
            if hands == NULL:
                return UNLISTED
            spot.ranges[p], spot.scale = NULL if hands.is_any_hand else hands, spot.scale * hands.scale
            if not hands.hands.count:
                fault = BLOCKED
    return BAD if spot.unseen_count < needed and fault == GOOD else fault


cdef inline bint change_cards(const Cards *cards, Spot *spot) noexcept nogil:
    """Give a good spot the cards of another of its kind, with the same players, one board and no empty seat.

    That is quicker than reading it anew, as must be done if this returns False.
    """
    cdef const pe_order *order = spot.rules.orders[0]
    cdef Tally seen = Tally(0, 0, 0)
    cdef const uint8_t *own
    cdef int p, width = cards.hand_width
    if unpadded(cards.boards[0], cards.board_widths[0]) != spot.board_size:
        return False
    spot.board_bits[0] = take(order, &seen, cards.boards[0], spot.board_size, spot.boards[0])
    for p in range(spot.players):
        if cards.players[p] != NULL:
            take(order, &seen, spot.known[p], spot.known_size[p], NULL)
            continue
        own = cards.hands + p * width
        if spot.known_size[p] < width and unpadded(own, width) != spot.known_size[p]:
            return False
        spot.known_bits[p] = take(order, &seen, own, spot.known_size[p], spot.known[p])
    if cards.dead_width:
        take(order, &seen, cards.dead, unpadded(cards.dead, cards.dead_width), NULL)
    spot.unseen = spot.rules.deck & ~seen.bits
    return not seen.repeated and spot.unseen_count == 52 - order.lowest_card - seen.count
