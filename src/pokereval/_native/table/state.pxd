# The state of one hand, and the rules that it is played under. Amounts are whole chips, and a set of seats has one bit
# a seat. Positions count the players from the small blind, which heads-up is the button.
from libc.stdint cimport int8_t, int64_t, uint16_t

from pokereval._native.kernels cimport PE_PLAYERS, pe_order
from pokereval._native.pots.layers cimport Rake

cdef enum:
    DECK_ROOM = 96  # a history may have more places than a deck has cards, since it need not name the burn cards
    MOST_BOARDS = 24
    MOST_FULL_BETS = 4  # on a street of fixed limit
    RIVER = 3
    NOBODY = -1

cdef enum:
    NO_LIMIT, POT_LIMIT, FIXED_LIMIT

cdef enum:
    # The kinds of event. Pickled hand histories hold the first four as numbers.
    FOLD = 0, CHECK = 1, CALL = 2, RAISE = 3
    SHOW, MUCK, STAY, LEAVE, RUN_IT, REVEAL
    ANTE, BLIND, POST, DEAD_POST, DEAL, BOARD, SETTLED

cdef enum:
    # Why a move is not legal.
    LEGAL, OUT_OF_TURN, HAS_A_BET, HAS_NO_BET, BEYOND_STACK, NOT_A_RAISE, OVER_LIMIT, NOT_COMPLETED, ALL_IN_TO_CALL
    NOT_REOPENED, CAPPED, UNANSWERABLE, BELOW_MINIMUM


cdef struct Rules:
    const pe_order *orders[2]  # the high, and the low or NULL
    int seats, hole_count, limit, boards, runs, deck_size, big_blind_position
    int earliest_split  # the street after which several runs may first differ
    bint antes_are_dead, auto_show, is_history, short_blind_lowers_bet, all_in_may_muck, straddle_sets_raise
    int64_t blinds[PE_PLAYERS]  # by position
    int64_t antes[PE_PLAYERS]  # by position
    int64_t posts[PE_PLAYERS]  # by seat
    int64_t dead_posts[PE_PLAYERS]  # by seat
    int64_t least_bets[2]  # on the first two streets, and on the last two
    int64_t big_blind_ante, bomb_pot, missing_blind, house_money
    Rake rake


cdef struct Chips:
    int64_t stack, street_bet
    int64_t bet  # in the whole hand
    int64_t faced  # the total to call as the seat left it, if it has acted
    int64_t dead


cdef struct Hand:
    # The cards are apart, in a deck that is in the order of dealing, so that a card's place says whose it is.
    int64_t bet  # the total to call on this street
    int64_t step  # the least that a raise adds
    int64_t last_full_bet, pot
    int64_t unposted  # of short or missing blinds, which the pot limit counts before the flop
    uint16_t seated, live, with_chips
    uint16_t waiting  # the seats that have yet to answer the bet
    uint16_t acted, shown, mucked
    int8_t to_act, button, street, aggressor, players
    int8_t full_bets  # on this street, counted up to the cap of fixed limit
    int8_t runs, split_street  # the street after which the runs differ; RIVER until the betting closes
    int8_t first_to_show  # NOBODY until there is a showdown
    int8_t is_closed, is_done, muck_count
    int8_t muck_order[PE_PLAYERS]
    int8_t turn_of[PE_PLAYERS]  # each seat's place in the order of dealing
    Chips chips[PE_PLAYERS]  # last, since an array of hands has room only for the seats that exist


cdef struct Event:
    int8_t kind, seat, street, board
    int64_t chips  # that it moves
    int64_t total  # the seat's total on the street after a raise


cdef struct Log:
    # Whoever calls the referee leaves room for the most events that one call adds.
    Event *events
    Py_ssize_t count


cdef inline void note(Log *log, const Hand *hand, int kind, int seat, int64_t chips) noexcept nogil:
    if log != NULL:
        log.events[log.count] = Event(kind, seat, hand.street, 0, chips, hand.bet if kind == RAISE else 0)
        log.count += 1
