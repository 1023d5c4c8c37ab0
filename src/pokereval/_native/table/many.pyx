"""An array of hands under the same referee, each of which deals again when it ends.

A table's state follows from the seed, its first stacks, its hand's number and button, and that hand's log of moves. So
those are all that a pickle holds, and a step is taken back by playing the shorter log again.
"""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.string cimport memcpy, memmove, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.kernels cimport PE_NO_CARD, pe_random, pe_stream
from pokereval._native.table.betting cimport bet, least_raise, most_raise, next_seat, raise_fault, to_call, why_no_raise
from pokereval._native.table.course cimport advance, board_place, board_size_at, hole_place, start_hand
from pokereval._native.table.referee cimport read_rules
from pokereval._native.table.state cimport *

cnp.import_array()

cdef uint8_t HIGHEST_FIRST[52]
HIGHEST_FIRST[:] = list(range(51, -1, -1))


cdef inline void shuffle_start(uint8_t *cards, int size, int count, uint64_t random) noexcept nogil:
    """Make the first `count` cards a uniform deal of all of them. Pickles rely on which deal that is.

    `size` is a multiple of four. Four cards take one number below the ways to deal them, whose digits are the picks.
    """
    cdef uint64_t word, left
    cdef uint32_t ways
    cdef Py_ssize_t i, pick, first = 0
    while first < count:
        left, word = size - first, pe_random(&random) >> 32
        ways = left * (left - 1) * (left - 2) * (left - 3)
        # As in pe_below, the few words that would favour some results are drawn again.
        if <uint32_t>(word * ways) < ways and <uint32_t>(word * ways) < (0u - ways) % ways:
            continue
        for i in range(4):
            word = <uint32_t>word * (left - i)
            pick = i + (word >> 32)
            cards[first + i], cards[first + pick] = cards[first + pick], cards[first + i]
        first += 4


cdef inline uint8_t last_byte(int seat, int street, bint is_fold) noexcept nogil:
    return seat | street << 4 | is_fold * IS_FOLD


cdef inline int write_total(uint8_t *log, uint64_t total) noexcept nogil:
    cdef int i, size = 0
    while size < LONGEST_MOVE - 1 and total >> 7 * size:
        size += 1
    for i in range(size):
        log[i] = <uint8_t>(total >> 7 * (size - 1 - i)) | MORE
    return size


cdef inline void count_raise(Slot *slot, int seat, int street) noexcept nogil:
    slot.raises[seat] += ((slot.raises[seat] >> 2 * street & 3) < 3) << 2 * street


cdef inline void see_chips(const Store *store, Slot *slot, int seat) noexcept nogil:
    cdef const Chips *chips = &slot.hand.chips[seat]
    cdef SeatSeen *seen = seen_of(store, slot) + seat
    seen.stack, seen.put_in = <float>chips.stack * store.scale, <float>(chips.bet + chips.dead) * store.scale
    seen.chips[slot.hand.street] = <float>chips.street_bet * store.scale


cdef inline void see_seats(const Store *store, Slot *slot) noexcept nogil:
    """Fill in each SeatSeen, but for the chips of other streets."""
    cdef int seat
    for seat in range(store.seats):
        see_chips(store, slot, seat)
        seen_of(store, slot)[seat].is_live = slot.hand.live >> seat & 1
        if slot.hand.seated >> seat & 1:
            seen_of(store, slot)[seat].place = <float>(slot.hand.turn_of[seat] + 1) / <float>slot.hand.players


cdef inline Slot *play(const Store *store, Py_ssize_t table, int kind, int64_t total) noexcept nogil:
    """Make and log a legal move, but deal no card."""
    cdef Slot *slot = slot_of(store, table)
    cdef uint8_t *log = store.logs + table * store.log_room
    cdef int seat = slot.hand.to_act, street = slot.hand.street
    cdef uint32_t logged = slot.logged
    bet(slot.rules, &slot.hand, kind, total, NULL)
    if kind == FOLD:
        seen_of(store, slot)[seat].is_live, store.folded[table * store.seats + seat] = 0, True
    else:
        see_chips(store, slot, seat)
    slot.logged_before = logged
    if kind == RAISE:
        logged += write_total(log + logged, total)
        count_raise(slot, seat, street)
    log[logged], slot.logged = last_byte(seat, street, kind == FOLD), logged + 1
    return slot


cdef inline void publish_turn(const Store *store, Py_ssize_t table) noexcept nogil:
    cdef const Hand *hand = &slot_of(store, table).hand
    cdef const Rules *rules = slot_of(store, table).rules
    cdef int64_t *summary = store.summary + table
    cdef int seat = hand.to_act, size = store.hole_count
    cdef int64_t price = to_call(hand, seat), least = 0, most = 0
    cdef Py_ssize_t row = store.summary_stride
    if not why_no_raise(rules, hand, seat):
        least, most = least_raise(rules, hand, seat), most_raise(rules, hand, seat)
    summary[TO_ACT * row], summary[POT * row], summary[BET * row] = seat, hand.pot, hand.bet
    summary[TO_CALL * row], summary[MIN_RAISE_TO * row], summary[MAX_RAISE_TO * row] = price, least, most
    # Copies of a fixed size need no call: there are 2, 4, 5 or 6 cards.
    if size == 2:
        memcpy(store.hole + table * 2, store.holes + (table * store.seats + seat) * 2, 2)
    else:
        memcpy(store.hole + table * size, store.holes + (table * store.seats + seat) * size, 4)
        memcpy(store.hole + (table + 1) * size - 2, store.holes + (table * store.seats + seat + 1) * size - 2, 2)


cdef inline void publish_street(const Store *store, Py_ssize_t table) noexcept nogil:
    cdef const Slot *slot = slot_of(store, table)
    cdef const uint8_t *cards = store.decks + table * store.deck_room
    cdef uint8_t *board = store.board + 5 * table
    cdef int i, shown = board_size_at(slot.hand.street)
    store.summary[STREET * store.summary_stride + table] = slot.hand.street
    for i in range(5):
        board[i] = cards[board_place(slot.rules, &slot.hand, 0, i)] | PE_NO_CARD * (i >= shown)


cdef inline void publish_deal(const Store *store, Py_ssize_t table, const uint8_t *deck) noexcept nogil:
    cdef const Hand *hand = &slot_of(store, table).hand
    cdef int seat, i, seats = store.seats, size = store.hole_count
    cdef uint8_t *holes = store.holes + table * seats * size
    cdef uint8_t *folded = store.folded + table * seats
    store.summary[BUTTON * store.summary_stride + table] = hand.button
    for seat in range(seats):
        folded[seat] = not hand.live >> seat & 1
        for i in range(size):
            holes[seat * size + i] = deck[hole_place(hand, seat, i)] if hand.seated >> seat & 1 else PE_NO_CARD


cdef inline void copy_opening(const Store *store, Slot *slot, const Opening *opening) noexcept nogil:
    memcpy(&slot.rules, &opening.slot.rules, <char *>slot + store.slot_size - <char *>&slot.rules)


cdef inline uint64_t fault_bit(uint64_t action, uint64_t least, uint64_t most) noexcept nogil:
    """Not 0 for an action that is illegal. It tests signs, since SSE2 cannot compare numbers of 64 bits."""
    return ((action + 1) | (most - action) | ((0u - action) & (action - least))) >> 63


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
        store.has_origin = origin is not None
        # Rows a power of two apart would compete for the same lines of the cache.
        store.summary_stride = count // 16 * 16 + 24
        store.deck_room = 52 if store.has_origin else min(seats * hole_count + 8, 52)
        store.seen_offset = sizeof(Slot) - (PE_PLAYERS - seats) * sizeof(Chips)
        store.slot_size = store.seen_offset + seats * sizeof(SeatSeen)
        self.slots = np.zeros((count * store.slot_size + sizeof(Slot)) // 8, np.int64)
        self.decks, self.first_stacks = np.zeros((count, store.deck_room), np.uint8), stacks
        store.slots, store.decks = <char *>cnp.PyArray_DATA(self.slots), <uint8_t *>cnp.PyArray_DATA(self.decks)
        store.stacks, store.stacks_stride = <int64_t *>data_of(stacks, cnp.NPY_INT64), seats * (len(stacks) > 1)
        summary, folded = np.zeros((<int>SUMMARY_ROWS, store.summary_stride), np.int64), np.zeros((count, seats), bool)
        holes, hole = np.zeros((count, seats, hole_count), np.uint8), np.zeros((count, hole_count), np.uint8)
        board = np.zeros((count, 5), np.uint8)
        store.summary, store.folded = <int64_t *>cnp.PyArray_DATA(summary), <uint8_t *>cnp.PyArray_DATA(folded)
        store.holes, store.hole = <uint8_t *>cnp.PyArray_DATA(holes), <uint8_t *>cnp.PyArray_DATA(hole)
        store.board, slot = <uint8_t *>cnp.PyArray_DATA(board), slot_of(store, 0)
        rows = {"to_act": TO_ACT, "button": BUTTON, "street": STREET, "pot": POT, "to_call": TO_CALL,
                "min_raise_to": MIN_RAISE_TO, "max_raise_to": MAX_RAISE_TO}
        self.arrays = {name: summary[row, :count] for name, row in rows.items()} | {
            "folded": folded, "holes": holes, "hole": hole, "board": board,
            "stacks": field(self, &slot.hand.chips[0].stack, np.int64, True),
            "bets": field(self, &slot.hand.chips[0].bet, np.int64, True),
            "street_bets": field(self, &slot.hand.chips[0].street_bet, np.int64, True),
        }
        if origin is not None:
            read_origin(self)
        self.make_room(self.origin_logged)

    def __dealloc__(self):
        PyMem_RawFree(self.store.logs)

    @property
    def hand_numbers(self):
        return field(self, &slot_of(&self.store, 0).hand_number, np.uint64, False)

    @property
    def logged(self):
        return field(self, &slot_of(&self.store, 0).logged, np.uint32, False)

    @property
    def logs(self):
        """A row for each table. The view must not be kept, since `make_room` moves the rows."""
        return cnp.PyArray_SimpleNewFromData(2, [self.store.count, self.store.log_room], cnp.NPY_UINT8, self.store.logs)

    def add_rules(self, dict setups not None):
        """Take a Setup for each number of players that occurs."""
        cdef int button
        for players, setup in setups.items():
            read_rules(&self.rules[min(max(players, 2), PE_PLAYERS)], setup, self.evaluators)
        for button in range(0 if self.store.stacks_stride else self.store.seats):
            self.open_hand(&self.openings[button].slot, self.store.stacks, button)

    def make_room(self, Py_ssize_t longest_log):
        """Leave room for one more move after the longest log. The rows spread out in place, to keep the peak down."""
        cdef Store *store = &self.store
        cdef Py_ssize_t table, old = store.log_room, room = max(longest_log + LONGEST_MOVE, old + old // 2, 32)
        cdef uint8_t *logs
        if longest_log + LONGEST_MOVE > old:
            logs = <uint8_t *>PyMem_RawRealloc(store.logs, store.count * room)
            if logs == NULL:
                raise MemoryError(f"no room for {room:,} bytes of moves at each of {store.count:,} tables")
            store.logs, store.log_room = logs, room
            for table in range(store.count - 1, 0, -1):
                memmove(logs + table * room, logs + table * old, old)

    cdef void shuffle(self, Py_ssize_t table, uint8_t *cards, int count) noexcept nogil:
        """Fill 52 places with the deck of a table's hand. The first `count` are right, and more do not change those."""
        cdef const Slot *slot = slot_of(&self.store, table)
        cdef uint64_t random = pe_stream(pe_stream(self.seed, table), slot.hand_number)
        cdef int size = slot.rules.deck_size, place, dealt = 0
        cdef uint8_t shuffled[52]
        if not is_copied(&self.store, slot):
            memcpy(cards, HIGHEST_FIRST, 52)
            shuffle_start(cards, size, count, random)
            return
        # The unseen cards of a shuffled deck are in a uniform order too.
        memcpy(shuffled, HIGHEST_FIRST, 52)
        shuffle_start(shuffled, size, size, random)
        memcpy(cards, self.origin.cards, 52)
        for place in range(size):
            if cards[place] == PE_NO_CARD:
                while self.seen_cards >> shuffled[dealt] & 1:
                    dealt += 1
                cards[place], dealt = shuffled[dealt], dealt + 1

    cdef void open_hand(self, Slot *slot, const int64_t *stacks, int button) noexcept nogil:
        """Play up to the first turn. A button on an empty seat goes to the player before it."""
        cdef const Store *store = &self.store
        cdef int seat, players = 0
        for seat in range(store.seats):
            players += stacks[seat] > 0
        while not stacks[button]:
            button = (button or store.seats) - 1
        slot.rules = &self.rules[players]
        start_hand(slot.rules, &slot.hand, NULL, stacks, button, NULL)  # two seats can bet, so no card is read
        memset(slot.raises, 0, PE_PLAYERS)
        memset(seen_of(store, slot), 0, store.seats * sizeof(SeatSeen))
        see_seats(store, slot)

    cdef void deal(self, Py_ssize_t table, int button) noexcept nogil:
        """Start the hand that has the table's present number."""
        cdef Store store = self.store
        cdef Slot *slot = slot_of(&store, table)
        cdef uint8_t cards[52]
        slot.logged = 0
        if is_copied(&store, slot):
            copy_opening(&store, slot, &self.origin_opening)
            memcpy(store.logs + table * store.log_room, self.origin_moves, self.origin_logged)
            slot.logged = self.origin_logged
        elif store.stacks_stride:
            self.open_hand(slot, store.stacks + table * store.stacks_stride, button)
        else:
            copy_opening(&store, slot, &self.openings[button])
        self.shuffle(table, cards, slot.hand.players * store.hole_count + 8)
        memcpy(store.decks + table * store.deck_room, cards, store.deck_room)
        publish_deal(&store, table, cards)

    cdef bint play_log(self, Py_ssize_t table, int button) noexcept nogil:
        """Deal a table's hand and make the moves in its log, which writes each over itself.

        Says whether they are legal and leave a seat to act.
        """
        cdef const Store *store = &self.store
        cdef Slot *slot = slot_of(store, table)
        cdef Hand *hand = &slot.hand
        cdef const uint8_t *log = store.logs + table * store.log_room
        cdef uint32_t length = slot.logged
        cdef int64_t action = 0
        if length and log[length - 1] & MORE:
            return False
        self.deal(table, button)
        while slot.logged < length:
            read_move(log + slot.logged, &action)
            if action > 0 and raise_fault(slot.rules, hand, hand.to_act, action):
                return False
            play(store, table, RAISE if action > 0 else FOLD if action else CALL, action)
            if hand.to_act == NOBODY:
                advance(slot.rules, hand, store.decks + table * store.deck_room, NULL)
            if hand.is_done:
                return False
        publish_street(store, table)
        publish_turn(store, table)
        return True

    def replay(self, Py_ssize_t start, Py_ssize_t stop):
        """Set some tables up from their numbers, buttons and logs. Returns the first whose log is wrong, or None."""
        cdef Py_ssize_t table = start
        with nogil:
            while table < stop and self.play_log(table, self.store.summary[BUTTON * self.store.summary_stride + table]):
                table += 1
        return table if table < stop else None

    def reset(self, cnp.ndarray where not None, cnp.ndarray stacks):
        """Deal anew where a contiguous mask is true. `stacks` is None, or has a row for each of those tables."""
        cdef Store *store = &self.store
        cdef const uint8_t *is_chosen = <const uint8_t *>data_of(where, cnp.NPY_BOOL)
        cdef Py_ssize_t table
        if stacks is not None:
            if not store.stacks_stride:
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
        cdef const int64_t *least = self.store.summary + MIN_RAISE_TO * self.store.summary_stride
        cdef const int64_t *most = self.store.summary + MAX_RAISE_TO * self.store.summary_stride
        cdef Py_ssize_t table, count = self.store.count
        cdef uint64_t faults = 0
        with nogil:
            for table in range(count):
                faults |= fault_bit(given[table], least[table], most[table])
        for table in range(count if faults else 0):
            if fault_bit(given[table], least[table], most[table]):
                return table

    cdef void end_round(self, Py_ssize_t table, int64_t *net, uint8_t *done) noexcept nogil:
        cdef const Store *store = &self.store
        cdef Slot *slot = slot_of(store, table)
        cdef int seat
        advance(slot.rules, &slot.hand, store.decks + table * store.deck_room, NULL)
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
        cdef Py_ssize_t table
        cdef Slot *slot
        cdef uint32_t longest = 0
        with nogil:
            for table in range(start, stop):
                prefetch_slot(&store, table + AHEAD)
                if given[table] > 0:
                    slot = play(&store, table, RAISE, given[table])
                elif given[table]:
                    slot = play(&store, table, FOLD, 0)
                else:
                    slot = play(&store, table, CALL, 0)
                longest = max(longest, slot.logged)
                if slot.hand.to_act == NOBODY:
                    self.end_round(table, nets, ends)
                publish_turn(&store, table)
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
        self.shuffle(table, cards, slot.rules.deck_size)
        return cards[:slot.rules.deck_size], actions


cdef field(HandArray hands, const void *first, dtype, bint is_by_seat):
    """View one field of every slot."""
    shape, strides = (hands.store.count, hands.store.seats), (hands.store.slot_size, sizeof(Chips))
    return np.ndarray(shape[:1 + is_by_seat], dtype, hands.slots, <const char *>first - hands.store.slots,
                      strides[:1 + is_by_seat])


cdef int read_origin(HandArray hands) except -1:
    """Find the origin's rules, the cards that it lacks, and its betting so far."""
    cdef Referee origin = hands.origin
    cdef uint8_t total[LONGEST_MOVE]
    cdef Slot *slot = &hands.origin_opening.slot
    cdef int64_t put_in[PE_PLAYERS][4]
    cdef Event event
    hands.rules[0] = origin.rules
    hands.rules[0].auto_show, hands.rules[0].is_history = True, False
    hands.rules[0].deck_size = 52 - origin.rules.orders[0].lowest_card
    hands.seen_cards = 0
    for card in origin.cards[:52]:
        hands.seen_cards |= <uint64_t>(card != PE_NO_CARD) << (card & 63)
    slot.rules, slot.hand, log = &hands.rules[0], origin.hand, bytearray()
    memset(seen_of(&hands.store, slot), 0, hands.store.seats * sizeof(SeatSeen))
    memset(put_in, 0, sizeof(put_in))
    see_seats(&hands.store, slot)
    for event in origin.log.events[:origin.log.count]:
        if event.kind in (FOLD, LEAVE, CHECK, CALL, RAISE):
            log += total[:write_total(total, event.total)]
            log.append(last_byte(event.seat, event.street, event.kind in (FOLD, LEAVE)))
        if event.kind in (BLIND, POST, CALL, RAISE):
            put_in[event.seat][event.street] += event.chips
            seen_of(&hands.store, slot)[event.seat].chips[event.street] = (
                <float>put_in[event.seat][event.street] * hands.store.scale)
        if event.kind == RAISE:
            count_raise(slot, event.seat, event.street)
    hands.origin_log = bytes(log)
    hands.origin_moves, hands.origin_logged = hands.origin_log, len(log)
    return 0
