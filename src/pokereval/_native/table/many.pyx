"""An array of hands under the same referee, each of which deals again when it ends.

A table's state follows from the seed, its first stacks, its hand's number and button, and that hand's log of moves. So
those are all that a pickle holds, and a step is taken back by playing the shorter log again.
"""

cimport cython
cimport numpy as cnp
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.kernels cimport PE_NO_CARD, pe_below, pe_prefetch, pe_stream
from pokereval._native.table.betting cimport bet, least_raise, most_raise, next_seat, raise_fault, to_call, why_no_raise
from pokereval._native.table.course cimport advance, board_place, board_size_at, hole_place, start_hand
from pokereval._native.table.referee cimport read_rules
from pokereval._native.table.state cimport *

cnp.import_array()

cdef enum:
    BLOCK = 32  # tables that go through each part of a step together, within the first-level cache

cdef uint8_t HIGHEST_FIRST[52]
HIGHEST_FIRST[:] = list(range(51, -1, -1))


cdef inline void shuffle_start(uint8_t *cards, int size, int count, uint64_t random) noexcept nogil:
    """Make the first `count` cards a uniform deal of all of them. Pickles rely on which deal that is."""
    cdef int i, pick
    for i in range(count):
        pick = i + pe_below(&random, size - i)
        cards[i], cards[pick] = cards[pick], cards[i]


cdef inline uint8_t last_byte(int seat, int street, bint is_fold) noexcept nogil:
    return seat | street << 4 | is_fold * IS_FOLD


cdef inline int write_total(uint8_t *log, uint64_t total) noexcept nogil:
    cdef int i, size = 0
    while total >> 7 * size:
        size += 1
    for i in range(size):
        log[i] = <uint8_t>(total >> 7 * (size - 1 - i)) | MORE
    return size


cdef inline void play(const Store *store, Py_ssize_t table, int kind, int64_t total) noexcept nogil:
    """Make and log a legal move, but deal no card."""
    cdef Slot *slot = slot_of(store, table)
    cdef Hand *hand = &slot.hand
    cdef uint8_t *log = store.logs + table * store.log_room
    cdef int seat = hand.to_act, street = hand.street
    cdef uint32_t logged = slot.logged
    cdef Betting *betting = betting_of(store, slot) + seat
    slot.logged_before = logged
    if kind == RAISE:
        logged += write_total(log + logged, total)
        betting.raises[street] += betting.raises[street] < 255
    log[logged], slot.logged = last_byte(seat, street, kind == FOLD), logged + 1
    store.folded[table * store.seats + seat] = kind == FOLD
    bet(rules_of(store, slot), hand, kind, total, NULL)
    betting.chips[street] = <float>hand.chips[seat].street_bet * store.scale


cdef inline void publish_turn(const Store *store, Py_ssize_t table) noexcept nogil:
    cdef const Hand *hand = &slot_of(store, table).hand
    cdef const Rules *rules = rules_of(store, slot_of(store, table))
    cdef int64_t *summary = store.summary + table
    cdef int seat = hand.to_act, size = store.hole_count
    cdef int64_t may_raise = not why_no_raise(rules, hand, seat), price = to_call(hand, seat)
    cdef int64_t least = may_raise * least_raise(rules, hand, seat), most = may_raise * most_raise(rules, hand, seat)
    cdef Py_ssize_t count = store.count
    summary[TO_ACT * count], summary[POT * count], summary[BET * count] = seat, hand.pot, hand.bet
    summary[TO_CALL * count], summary[MIN_RAISE_TO * count], summary[MAX_RAISE_TO * count] = price, least, most
    cdef const uint8_t *own = store.holes + (table * store.seats + seat) * size
    # Copies of a fixed size need no call: there are 2, 4, 5 or 6 cards.
    memcpy(store.hole + (table + 1) * size - 2, own + size - 2, 2)
    if size > 2:
        memcpy(store.hole + table * size, own, 4)


cdef inline void publish_street(const Store *store, Py_ssize_t table) noexcept nogil:
    cdef const Slot *slot = slot_of(store, table)
    cdef const uint8_t *cards = store.decks + table * store.deck_room
    cdef uint8_t *board = store.board + 5 * table
    cdef int i, shown = board_size_at(slot.hand.street)
    cards += board_place(rules_of(store, slot), &slot.hand, 0, 0)
    store.summary[STREET * store.count + table] = slot.hand.street
    for i in range(5):
        board[i] = cards[i if i < 3 else 2 * i - 2] | PE_NO_CARD * (i >= shown)


cdef inline void publish_deal(const Store *store, Py_ssize_t table) noexcept nogil:
    cdef const Hand *hand = &slot_of(store, table).hand
    cdef const uint8_t *deck = store.decks + table * store.deck_room
    cdef int seat, i, seats = store.seats, size = store.hole_count
    cdef uint8_t *holes = store.holes + table * seats * size
    cdef uint8_t *folded = store.folded + table * seats
    store.summary[BUTTON * store.count + table] = hand.button
    for seat in range(seats):
        folded[seat] = not hand.live >> seat & 1
        for i in range(size):
            holes[seat * size + i] = deck[hole_place(hand, seat, i)] if hand.seated >> seat & 1 else PE_NO_CARD


cdef inline int player_at_or_before(const int64_t *stacks, int seats, int seat) noexcept nogil:
    while not stacks[seat]:
        seat = (seat or seats) - 1
    return seat


@cython.final
cdef class HandArray:
    """The caller checks every amount, gives rules for each number of players, and keeps calls from overlapping.

    Stacks are contiguous int64, with one row or one for each table. `origin` is a hand with only some of its cards,
    of which every table's first hand is a copy. No table is dealt until `replay`.
    """

    def __init__(self, Py_ssize_t count, cnp.ndarray stacks not None, int hole_count, evaluators, uint64_t seed,
                 float scale, Referee origin):
        cdef Store *store = &self.store
        cdef Slot *slot
        cdef int seats = stacks.shape[1]
        self.evaluators, self.seed, self.origin = evaluators, seed, origin
        store.count, store.seats, store.hole_count, store.scale = count, seats, hole_count, scale
        store.rules, store.has_origin = self.rules, origin is not None
        store.deck_room = 52 if store.has_origin else min(seats * hole_count + 8, 52)
        store.betting_offset = sizeof(Slot) - (PE_PLAYERS - seats) * sizeof(Chips)
        store.slot_size = (store.betting_offset + seats * sizeof(Betting) + 7) // 8 * 8
        self.slots = np.zeros((count * store.slot_size + sizeof(Slot)) // 8, np.int64)
        self.decks, self.first_stacks = np.zeros((count, store.deck_room), np.uint8), stacks
        store.slots, store.decks = <char *>cnp.PyArray_DATA(self.slots), <uint8_t *>cnp.PyArray_DATA(self.decks)
        store.stacks, store.stacks_stride = <int64_t *>data_of(stacks, cnp.NPY_INT64), seats * (len(stacks) > 1)
        summary, folded = np.zeros((<int>SUMMARY_ROWS, count), np.int64), np.zeros((count, seats), bool)
        holes, hole = np.zeros((count, seats, hole_count), np.uint8), np.zeros((count, hole_count), np.uint8)
        board = np.zeros((count, 5), np.uint8)
        store.summary, store.folded = <int64_t *>cnp.PyArray_DATA(summary), <uint8_t *>cnp.PyArray_DATA(folded)
        store.holes, store.hole = <uint8_t *>cnp.PyArray_DATA(holes), <uint8_t *>cnp.PyArray_DATA(hole)
        store.board, slot = <uint8_t *>cnp.PyArray_DATA(board), slot_of(store, 0)
        rows = {"to_act": TO_ACT, "button": BUTTON, "street": STREET, "pot": POT, "to_call": TO_CALL,
                "min_raise_to": MIN_RAISE_TO, "max_raise_to": MAX_RAISE_TO}
        self.arrays = {name: summary[row] for name, row in rows.items()} | {
            "folded": folded, "holes": holes, "hole": hole, "board": board,
            "stacks": field(self, &slot.hand.chips[0].stack, np.int64, True),
            "bets": field(self, &slot.hand.chips[0].bet, np.int64, True),
            "street_bets": field(self, &slot.hand.chips[0].street_bet, np.int64, True),
        }
        self.logs = np.empty((count, 0), np.uint8)
        if origin is not None:
            read_origin(self)
        self.make_room(self.origin_logged)

    @property
    def hand_numbers(self):
        return field(self, &slot_of(&self.store, 0).hand_number, np.uint64, False)

    @property
    def logged(self):
        return field(self, &slot_of(&self.store, 0).logged, np.uint32, False)

    def add_rules(self, int players, setup):
        read_rules(&self.rules[min(max(players, 2), PE_PLAYERS)], setup, self.evaluators)

    def make_room(self, Py_ssize_t longest_log):
        """Leave room for one more move after the longest log."""
        cdef Py_ssize_t room = self.store.log_room
        if longest_log + LONGEST_MOVE > room:
            logs = np.zeros((self.store.count, max(longest_log + LONGEST_MOVE, room + room // 2, 64)), np.uint8)
            logs[:, :room] = self.logs
            self.logs, self.store.logs, self.store.log_room = logs, <uint8_t *>cnp.PyArray_DATA(logs), logs.shape[1]

    cdef void shuffle(self, Py_ssize_t table, uint8_t *cards, int count) noexcept nogil:
        """Fill 52 places with the deck of a table's hand. The first `count` are right, and more do not change those."""
        cdef const Slot *slot = slot_of(&self.store, table)
        cdef uint64_t random = pe_stream(pe_stream(self.seed, table), slot.hand_number)
        cdef int size = self.rules[slot.hand.players].deck_size, place, dealt = 0
        cdef uint8_t unseen[52]
        if not is_copied(&self.store, slot):
            memcpy(cards, HIGHEST_FIRST, 52)
            shuffle_start(cards, size, min(count, size), random)
            return
        memcpy(unseen, self.unseen, 52)
        shuffle_start(unseen, self.unseen_count, self.unseen_count, random)
        for place in range(52):
            cards[place] = self.origin.cards[place]
            if cards[place] == PE_NO_CARD and dealt < self.unseen_count:
                cards[place], dealt = unseen[dealt], dealt + 1

    cdef void copy_origin(self, Py_ssize_t table) noexcept nogil:
        cdef const Store *store = &self.store
        cdef Slot *slot = slot_of(store, table)
        memcpy(&slot.hand, &self.origin.hand, <char *>betting_of(store, slot) - <char *>&slot.hand)
        memcpy(betting_of(store, slot), self.origin_betting, store.seats * sizeof(Betting))
        memcpy(store.logs + table * store.log_room, self.origin_moves, self.origin_logged)
        slot.logged = self.origin_logged
        self.shuffle(table, store.decks + table * store.deck_room, 52)
        publish_deal(store, table)

    cdef void deal(self, Py_ssize_t table, int button) noexcept nogil:
        """Start the hand that has the table's present number. The number of players must be in place."""
        cdef Store store = self.store
        cdef Slot *slot = slot_of(&store, table)
        cdef Betting *betting = betting_of(&store, slot)
        cdef uint8_t *deck = store.decks + table * store.deck_room
        cdef uint8_t cards[52]
        cdef int seat
        self.shuffle(table, cards, slot.hand.players * store.hole_count + 8)
        memcpy(deck, cards, store.deck_room)
        start_hand(rules_of(&store, slot), &slot.hand, deck, store.stacks + table * store.stacks_stride, button, NULL)
        slot.logged = 0
        for seat in range(store.seats):
            memset(&betting[seat], 0, sizeof(Betting))
            betting[seat].chips[0] = <float>slot.hand.chips[seat].street_bet * store.scale
        publish_deal(&store, table)

    cdef bint play_log(self, Py_ssize_t table, int button) noexcept nogil:
        """Deal a table's hand and make the moves in its log, which writes each over itself.

        Says whether they are legal and leave a seat to act.
        """
        cdef const Store *store = &self.store
        cdef Slot *slot = slot_of(store, table)
        cdef Hand *hand = &slot.hand
        cdef const int64_t *stacks = store.stacks + table * store.stacks_stride
        cdef const uint8_t *log = store.logs + table * store.log_room
        cdef uint32_t length = slot.logged
        cdef int64_t action = 0
        cdef int seat
        if length and log[length - 1] & MORE:
            return False
        if is_copied(store, slot):
            self.copy_origin(table)
        else:
            hand.players = 0
            for seat in range(store.seats):
                hand.players += stacks[seat] > 0
            self.deal(table, player_at_or_before(stacks, store.seats, button))
        while slot.logged < length:
            read_move(log + slot.logged, &action)
            if action > 0 and raise_fault(rules_of(store, slot), hand, hand.to_act, action):
                return False
            play(store, table, RAISE if action > 0 else FOLD if action else CALL, action)
            if hand.to_act == NOBODY:
                advance(rules_of(store, slot), hand, store.decks + table * store.deck_room, NULL)
            if hand.is_done:
                return False
        publish_street(store, table)
        publish_turn(store, table)
        return True

    def replay(self, Py_ssize_t start, Py_ssize_t stop):
        """Set some tables up from their numbers, buttons and logs. Returns the first whose log is wrong, or None."""
        cdef Py_ssize_t table = start
        with nogil:
            while table < stop and self.play_log(table, self.store.summary[BUTTON * self.store.count + table]):
                table += 1
        return table if table < stop else None

    def reset(self, cnp.ndarray where not None, cnp.ndarray stacks):
        """Deal anew where a contiguous mask is true. `stacks` is None, or has a row for each of those tables."""
        cdef Store *store = &self.store
        cdef const uint8_t *is_chosen = <const uint8_t *>data_of(where, cnp.NPY_BOOL)
        cdef Py_ssize_t table
        if stacks is not None:
            if len(self.first_stacks) < store.count:
                self.first_stacks = np.repeat(self.first_stacks, store.count, axis=0)
                store.stacks, store.stacks_stride = <int64_t *>cnp.PyArray_DATA(self.first_stacks), store.seats
            self.first_stacks[where] = stacks
        with nogil:
            for table in range(store.count):
                if is_chosen[table]:
                    slot_of(store, table).hand_number += 1
                    slot_of(store, table).logged = 0
                    self.play_log(table, slot_of(store, table).hand.button)

    def first_illegal(self, cnp.ndarray actions not None):
        """Find the first table whose action, of a contiguous int64 array, is not legal; None if all are."""
        cdef const int64_t *given = <const int64_t *>data_of(actions, cnp.NPY_INT64)
        cdef const int64_t *least = self.store.summary + MIN_RAISE_TO * self.store.count
        cdef const int64_t *most = self.store.summary + MAX_RAISE_TO * self.store.count
        cdef Py_ssize_t table = 0, count = self.store.count
        with nogil:
            while table < count and not ((given[table] < -1) | (given[table] > most[table])
                                         | ((given[table] > 0) & (given[table] < least[table]))):
                table += 1
        return table if table < count else None

    cdef void end_round(self, Py_ssize_t table, int64_t *net, uint8_t *done) noexcept nogil:
        cdef const Store *store = &self.store
        cdef Slot *slot = slot_of(store, table)
        cdef int seat
        advance(rules_of(store, slot), &slot.hand, store.decks + table * store.deck_room, NULL)
        if slot.hand.is_done:
            done[table] = True
            for seat in range(store.seats):
                net[table * store.seats + seat] = (slot.hand.chips[seat].stack
                                                   - store.stacks[table * store.stacks_stride + seat])
            slot.hand_number += 1
            self.deal(table, next_seat(slot.hand.seated, slot.hand.button))
        publish_street(store, table)

    def step(self, cnp.ndarray actions not None, cnp.ndarray net not None, cnp.ndarray done not None,
             list stepped not None, Py_ssize_t start, Py_ssize_t stop):
        """Make some tables' legal actions, and fill the zeroed `net` and `done`.

        It adds (start, stop, the longest log) to `stepped`, since Ctrl-C could come before a result was stored.
        """
        cdef const int64_t *given = <const int64_t *>data_of(actions, cnp.NPY_INT64)
        cdef int64_t *nets = <int64_t *>data_of(net, cnp.NPY_INT64)
        cdef uint8_t *ends = <uint8_t *>data_of(done, cnp.NPY_BOOL)
        cdef Store store = self.store
        cdef Py_ssize_t raising[BLOCK + 1]
        cdef Py_ssize_t others[BLOCK + 1]
        cdef Py_ssize_t ended[BLOCK + 1]
        cdef Py_ssize_t table, line, end, first = start
        cdef uint32_t longest = 0
        cdef int i, raises, ends_count
        with nogil:
            # What a table does is as good as random. So each kind of work has a list of its own, made without a branch.
            while first < stop:
                end, raises, ends_count = min(first + BLOCK, stop), 0, 0
                for table in range(first, end):
                    raising[raises] = others[table - first - raises] = table
                    raises += given[table] > 0
                for i in range(end - first - raises):
                    play(&store, others[i], CALL * (given[others[i]] == 0), 0)
                for i in range(raises):
                    play(&store, raising[i], RAISE, given[raising[i]])
                for table in range(first, end):
                    ended[ends_count] = table
                    ends_count += slot_of(&store, table).hand.to_act == NOBODY
                    longest = max(longest, slot_of(&store, table).logged)
                for i in range(ends_count):
                    self.end_round(ended[i], nets, ends)
                for table in range(first, end):
                    for line in range(0, store.slot_size, 64):
                        pe_prefetch(slot_of(&store, table), BLOCK * store.slot_size + line)
                    pe_prefetch(store.logs, (table + BLOCK) * store.log_room)
                    publish_turn(&store, table)
                first = end
        stepped.append((start, stop, longest))

    def take_back(self, list stepped not None, cnp.ndarray done not None):
        """Undo the parts of a step that have been made."""
        cdef const uint8_t *ends = <const uint8_t *>data_of(done, cnp.NPY_BOOL)
        cdef Py_ssize_t table, start, stop
        cdef Slot *slot
        for start, stop, _ in stepped:
            with nogil:
                for table in range(start, stop):
                    # A new hand has no moves yet, so the log of the last one is still there.
                    slot = slot_of(&self.store, table)
                    slot.hand_number, slot.logged = slot.hand_number - ends[table], slot.logged_before
                    self.play_log(table, (slot.hand.button - ends[table] + self.store.seats) % self.store.seats)

    def history_of(self, Py_ssize_t table):
        """Give one table's deck, and its actions in this hand since it was dealt or copied."""
        cdef const Slot *slot = slot_of(&self.store, table)
        cdef const uint8_t *log = self.store.logs + table * self.store.log_room
        cdef const uint8_t *move = log + self.origin_logged * is_copied(&self.store, slot)
        cdef uint8_t cards[52]
        cdef int64_t action = 0
        actions = []
        while move < log + slot.logged:
            move = read_move(move, &action) + 1
            actions.append(action)
        self.shuffle(table, cards, 52)
        return cards[:self.rules[slot.hand.players].deck_size], actions


cdef field(HandArray hands, const void *first, dtype, bint is_by_seat):
    """View one field of every slot."""
    shape, strides = (hands.store.count, hands.store.seats), (hands.store.slot_size, sizeof(Chips))
    return np.ndarray(shape[:1 + is_by_seat], dtype, hands.slots, <const char *>first - hands.store.slots,
                      strides[:1 + is_by_seat])


cdef int read_origin(HandArray hands) except -1:
    """Find the origin's rules, the cards that it lacks, and its betting so far."""
    cdef Referee origin = hands.origin
    cdef uint8_t total[LONGEST_MOVE]
    cdef Betting *betting
    cdef Event event
    hands.rules[0] = origin.rules
    hands.rules[0].auto_show, hands.rules[0].is_history = True, False
    hands.rules[0].deck_size = 52 - origin.rules.orders[0].lowest_card
    unseen = bytes(range(origin.rules.orders[0].lowest_card, 52)).translate(None, origin.deck)
    hands.unseen_count = len(unseen)
    memcpy(hands.unseen, <const char *>unseen, len(unseen))
    log, put_in = bytearray(), {}
    for event in origin.log.events[:origin.log.count]:
        if event.kind in (FOLD, LEAVE, CHECK, CALL, RAISE):
            log += total[:write_total(total, event.total)]
            log.append(last_byte(event.seat, event.street, event.kind in (FOLD, LEAVE)))
        if event.kind in (BLIND, POST, CALL, RAISE):
            betting = &hands.origin_betting[event.seat]
            put_in[event.seat, event.street] = put_in.get((event.seat, event.street), 0) + event.chips
            betting.chips[event.street] = <float><int64_t>put_in[event.seat, event.street] * hands.store.scale
            betting.raises[event.street] += event.kind == RAISE and betting.raises[event.street] < 255
    hands.origin_log = bytes(log)
    hands.origin_moves, hands.origin_logged = hands.origin_log, len(log)
    return 0
