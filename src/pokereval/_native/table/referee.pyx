"""One hand as a Python object, with a log of its events. It raises nothing: a number says why a move is illegal."""

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from pokereval._native.kernels cimport PE_NO_CARD, PE_PLAYERS
from pokereval._native.pots.layers cimport Rake
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.table.betting cimport (bet, has_several, least_raise, most_raise, pass_turn, raise_fault,
                                              to_call, why_no_raise)
from pokereval._native.table.course cimport (advance, board_place, board_size_at, declare, hole_place, most_runs,
                                             next_to_show, settle, start_hand)
from pokereval._native.table.state cimport *

DECK_PLACES = DECK_ROOM
LIMITS = {"no-limit": NO_LIMIT, "pot-limit": POT_LIMIT, "fixed-limit": FIXED_LIMIT}
# A move is what somebody chose, and so what a save holds.
MOVES = {"fold": FOLD, "check": CHECK, "call": CALL, "raise": RAISE, "show": SHOW, "muck": MUCK, "stay": STAY,
         "leave": LEAVE, "run_it": RUN_IT, "reveal": REVEAL}
KINDS = MOVES | {"ante": ANTE, "blind": BLIND, "post": POST, "dead_post": DEAD_POST, "deal": DEAL, "board": BOARD,
                 "settled": SETTLED}
FAULTS = {"out of turn": OUT_OF_TURN, "has a bet": HAS_A_BET, "has no bet": HAS_NO_BET, "beyond stack": BEYOND_STACK,
          "not a raise": NOT_A_RAISE, "over limit": OVER_LIMIT, "not completed": NOT_COMPLETED,
          "all-in to call": ALL_IN_TO_CALL, "not reopened": NOT_REOPENED, "capped": CAPPED,
          "unanswerable": UNANSWERABLE, "below minimum": BELOW_MINIMUM}
# These break rules that vary by house.
HOUSE_FAULTS = frozenset([NOT_COMPLETED, ALL_IN_TO_CALL, NOT_REOPENED, CAPPED, UNANSWERABLE, BELOW_MINIMUM])
cdef list SEAT_RANGES = list(map(range, range(PE_PLAYERS + 1)))

cdef enum:
    MOST_NEW_EVENTS = 6 * PE_PLAYERS + 3 * MOST_BOARDS + 4


cdef int fill(int64_t *amounts, tuple given) except -1:
    cdef int i
    for i in range(min(len(given), <Py_ssize_t>PE_PLAYERS)):
        amounts[i] = given[i]
    return 0


cdef int read_rules(Rules *rules, setup, evaluators) except -1:
    """Fill in zeroed rules from a Setup that has been checked. The evaluators must outlive them."""
    cdef Evaluator high = evaluators[0], low = evaluators[1]
    house, forced, dealing, variations = setup.house, setup.forced, setup.dealing, setup.variations
    rules.orders[0], rules.orders[1] = &high.order, NULL if low is None else &low.order
    rules.seats, rules.hole_count, rules.limit = len(setup.seating.stacks), house.hole_count, LIMITS[house.limit]
    rules.least_bets[0], rules.least_bets[1] = house.least_bets
    rules.auto_show = house.auto_show
    if house.rake is not None:
        terms = house.chip.rake_terms(house.rake)
        rules.rake = Rake(terms[0], terms[1], terms[2], terms[3])
    fill(rules.blinds, forced.blinds)
    fill(rules.antes, forced.antes)
    fill(rules.posts, forced.posts)
    fill(rules.dead_posts, forced.dead_posts)
    rules.antes_are_dead, rules.bomb_pot = forced.antes_are_dead, forced.bomb_pot
    rules.big_blind_ante, rules.big_blind_position = forced.big_blind_ante, forced.big_blind_position
    rules.missing_blind, rules.house_money = forced.missing_blind, forced.house_money
    rules.boards, rules.runs, rules.earliest_split = dealing.boards, dealing.runs, dealing.earliest_split
    rules.is_history, rules.short_blind_lowers_bet = variations.is_history, variations.short_blind_lowers_bet
    rules.all_in_may_muck, rules.straddle_sets_raise = variations.all_in_may_muck, variations.straddle_sets_raise
    rules.deck_size = DECK_ROOM if rules.is_history else 52 - high.order.lowest_card
    return 0


cdef tuple seats_in(unsigned seats, int first):
    """List some seats clockwise, starting at `first`."""
    cdef int i
    return tuple([i % 16 for i in range(first, first + 16) if seats >> (i % 16) & 1])


cdef class Referee:
    def __init__(self, setup, evaluators, bytes deck not None):
        cdef int64_t stacks[PE_PLAYERS]
        self.evaluators = evaluators
        read_rules(&self.rules, setup, evaluators)
        fill(stacks, setup.seating.stacks)
        self.deck = deck
        self.make_room()
        start_hand(&self.rules, &self.hand, self.cards, stacks, setup.seating.button, &self.log)

    def __dealloc__(self):
        free(self.log.events)

    cdef int make_room(self) except -1:
        cdef Event *events
        if self.log.count + MOST_NEW_EVENTS > self.log_room:
            events = <Event *>realloc(self.log.events, (2 * self.log.count + MOST_NEW_EVENTS + 32) * sizeof(Event))
            if events == NULL:
                raise MemoryError
            self.log.events, self.log_room = events, 2 * self.log.count + MOST_NEW_EVENTS + 32
        return 0

    cdef int checked(self, int seat) except -1:
        if not 0 <= seat < self.rules.seats:
            raise IndexError("no such seat")
        return seat

    def copy_from(self, Referee other not None):
        self.rules = other.rules
        self.hand = other.hand
        self.cards = other.cards
        self.moves_made = other.moves_made
        self.evaluators = other.evaluators
        self.log.count = other.log.count
        self.make_room()
        memcpy(self.log.events, other.log.events, other.log.count * sizeof(Event))

    # What the hand is like now.

    @property
    def seats(self):
        return SEAT_RANGES[self.rules.seats]

    @property
    def to_bet(self):
        return None if self.hand.to_act == NOBODY else self.hand.to_act

    @property
    def to_show(self):
        cdef int seat = next_to_show(&self.hand) if self.hand.street == RIVER else NOBODY
        return None if seat == NOBODY else seat

    @property
    def street(self):
        return self.hand.street

    @property
    def pot(self):
        return self.hand.pot

    @property
    def bet(self):
        return self.hand.bet

    @property
    def is_done(self):
        return <bint>self.hand.is_done

    @property
    def is_closed(self):
        """Whether all-ins have ended the betting."""
        return <bint>self.hand.is_closed

    @property
    def betting_is_over(self):
        return (self.hand.to_act == NOBODY
                and (self.hand.street == RIVER or self.hand.is_closed or not has_several(self.hand.live)))

    @property
    def split_street(self):
        return self.hand.split_street

    @property
    def stacks(self):
        return tuple([chips.stack for chips in self.hand.chips[:self.rules.seats]])

    @property
    def bets(self):
        return tuple([chips.bet for chips in self.hand.chips[:self.rules.seats]])

    @property
    def street_bets(self):
        return tuple([chips.street_bet for chips in self.hand.chips[:self.rules.seats]])

    @property
    def dead(self):
        return tuple([chips.dead for chips in self.hand.chips[:self.rules.seats]])

    @property
    def live(self):
        """The seats that have not folded, from the button's left."""
        return seats_in(self.hand.live, self.hand.button + 1)

    @property
    def claimants(self):
        return seats_in(self.hand.live & ~self.hand.mucked, self.hand.button + 1)

    @property
    def shown(self):
        return seats_in(self.hand.shown, 0)

    @property
    def mucked(self):
        """In the order in which they gave up."""
        cdef int i
        return [self.hand.muck_order[i] for i in range(self.hand.muck_count)]

    @property
    def show_order(self):
        return () if self.hand.first_to_show == NOBODY else seats_in(self.hand.live, self.hand.first_to_show)

    def options(self):
        """Give what a call costs, and the least and the most to raise to, or None for both."""
        cdef int seat = self.hand.to_act
        if seat == NOBODY or why_no_raise(&self.rules, &self.hand, seat):
            return None if seat == NOBODY else to_call(&self.hand, seat), None, None
        return (to_call(&self.hand, seat), least_raise(&self.rules, &self.hand, seat),
                most_raise(&self.rules, &self.hand, seat))

    @property
    def logged(self):
        """How many events there are. Every move adds one."""
        return self.log.count

    def events(self):
        """List every event as (kind, seat, street, board, chips, total)."""
        cdef Event event
        return [(event.kind, event.seat, event.street, event.board, event.chips, event.total)
                for event in self.log.events[:self.log.count]]

    # The cards. PE_NO_CARD stands for one that a history does not name.

    @property
    def deck(self):
        return self.cards[:self.rules.deck_size]

    @deck.setter
    def deck(self, bytes cards not None):
        memset(self.cards, PE_NO_CARD, DECK_ROOM)
        memcpy(self.cards, <const char *>cards, min(len(cards), <Py_ssize_t>DECK_ROOM))

    def hole_places(self, int seat):
        cdef int card, count = self.rules.hole_count if self.hand.seated >> self.checked(seat) & 1 else 0
        return [hole_place(&self.hand, seat, card) for card in range(count)]

    def hole(self, int seat):
        return self.cards_at(self.hole_places(seat))

    def board_places(self, int street):
        """Give the places of each board's cards up to a street, which is now or the next."""
        cdef int board, card, boards = self.rules.boards * (self.hand.runs if street > self.hand.split_street else 1)
        return [[board_place(&self.rules, &self.hand, board, card) for card in range(min(board_size_at(street), 5))]
                for board in range(boards)]

    def cards_at(self, list places not None):
        cdef unsigned place
        return bytes([self.cards[place % DECK_ROOM] for place in places])

    def put_cards(self, list places not None, bytes cards not None):
        cdef unsigned place
        cdef uint8_t card
        for place, card in zip(places, cards):
            self.cards[place % DECK_ROOM] = card

    def most_runs(self, int street):
        return most_runs(&self.rules, &self.hand, min(max(street, 0), RIVER))

    # Moves.

    def fault(self, int kind, int64_t total=0):
        """Say why the seat to act may not fold, check, call or raise to a total; 0 if it may."""
        cdef int seat = self.hand.to_act
        if seat == NOBODY:
            return OUT_OF_TURN
        if kind == RAISE:
            return raise_fault(&self.rules, &self.hand, seat, total)
        if kind != FOLD and (kind == CALL) != (to_call(&self.hand, seat) > 0):
            return HAS_NO_BET if kind == CALL else HAS_A_BET
        return LEGAL

    def act(self, int kind, int64_t total=0, bint bends_rules=False):
        """Make that move, or return its fault and change nothing.

        With `bends_rules`, a check and a call are alike, and a raise may break the rules that vary by house.
        """
        cdef int fault = self.fault(kind, total)
        if fault and not (bends_rules and (fault == HAS_A_BET or fault == HAS_NO_BET or fault in HOUSE_FAULTS)):
            return fault
        self.make_room()
        self.moves_made += 1
        bet(&self.rules, &self.hand, kind, total, &self.log)
        if self.hand.to_act == NOBODY:
            advance(&self.rules, &self.hand, self.cards, &self.log)
        return LEGAL

    def pass_spare_check(self, int seat):
        """Accept a blind's check when every opponent is all-in for no more; it changes nothing. Says if it is one."""
        cdef unsigned unheard = self.hand.live & self.hand.with_chips & ~self.hand.acted
        if self.hand.to_act != NOBODY or self.hand.street or self.hand.is_done or not unheard >> self.checked(seat) & 1:
            return False
        self.hand.acted |= 1u << seat
        return True

    def leave(self, int seat):
        """Fold a seat that is live and has chips, while there is betting."""
        self.make_room()
        self.hand.live &= ~(1u << self.checked(seat))
        self.moves_made += 1
        note(&self.log, &self.hand, LEAVE, seat, 0)
        if self.hand.to_act != NOBODY:
            pass_turn(&self.hand, self.hand.to_act - 1)
        if self.hand.to_act == NOBODY:
            advance(&self.rules, &self.hand, self.cards, &self.log)

    def run_it(self, int times):
        self.make_room()
        self.hand.runs = min(max(times, 1), MOST_BOARDS // self.rules.boards)
        note(&self.log, &self.hand, RUN_IT, NOBODY, times)

    def declare(self, int seat, int kind):
        """Show, muck or stay for a seat that still claims the pot, or reveal any seat's cards."""
        self.make_room()
        self.hand.shown |= <unsigned>(kind == REVEAL) << self.checked(seat)
        if kind != MUCK or not self.hand.mucked >> seat & 1:
            self.moves_made += kind == SHOW or kind == MUCK
            declare(&self.hand, seat, kind, &self.log)

    def advance(self):
        """Go on with a history that has been given its next cards."""
        self.make_room()
        if self.hand.to_act == NOBODY and not self.hand.is_done:
            advance(&self.rules, &self.hand, self.cards, &self.log)

    def settle(self, unshown=()):
        """Pay the pots, with the `unshown` seats giving up after those that mucked."""
        self.make_room()
        for seat in unshown:
            if not self.hand.mucked >> self.checked(seat) & 1:
                declare(&self.hand, seat, MUCK, NULL)
        if not self.hand.is_done:
            settle(&self.rules, &self.hand, self.cards, &self.log)
