"""An array of hands under the same referee, each of which deals again when it ends."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

import numpy as np

from pokereval._native.kernels cimport PE_NO_CARD, PE_PLAYERS, PE_PREFETCH, pe_below, pe_stream
from pokereval._native.table.betting cimport bet, least_raise, most_raise, next_seat, to_call, why_no_raise
from pokereval._native.table.course cimport advance, board_place, board_size_at, hole_card, start_hand
from pokereval._native.table.referee cimport Referee, read_rules
from pokereval._native.table.state cimport *

cnp.import_array()

SUMMARY_NAMES = ("to_act", "button", "street", "pot", "to_call", "min_raise_to", "max_raise_to")

cdef enum:
    TO_ACT, BUTTON, STREET, POT, TO_CALL, MIN_RAISE_TO, MAX_RAISE_TO, SUMMARY_ROWS

cdef enum:
    LONGEST_MOVE = 10  # bytes
    AHEAD = 4  # tables


cdef struct Slot:
    uint64_t random
    Py_ssize_t logged  # bytes of moves in this hand
    bint is_copied  # it is still in the hand that it was copied from
    Hand hand


cdef inline void shuffle_start(uint8_t *cards, int size, int count, uint64_t *random) noexcept nogil:
    """Make the first `count` cards a uniform deal of all of them, whatever their order was."""
    cdef int i, pick
    for i in range(count):
        pick = i + pe_below(random, size - i)
        cards[i], cards[pick] = cards[pick], cards[i]


@cython.final
cdef class HandArray:
    """`setups` has the Setup for each number of players that occurs, and `stacks` is contiguous int64 (n, seats).

    Each table's moves in this hand are kept, seven bits to a byte, so that it can be turned into a Table.
    """

    cdef Rules rules[PE_PLAYERS + 1]  # by the number of players; the first is for a hand that was copied
    cdef object evaluators
    cdef Py_ssize_t count
    cdef int seats, hole_count
    cdef cnp.ndarray store, starts, moves
    cdef readonly cnp.ndarray summary, folded, hole, board
    cdef Slot *slots

    def __init__(self, dict setups not None, evaluators, cnp.ndarray stacks not None):
        self.evaluators, self.starts, self.count, self.seats = evaluators, stacks, stacks.shape[0], stacks.shape[1]
        for players, setup in setups.items():
            read_rules(&self.rules[min(max(players, 2), PE_PLAYERS)], setup, evaluators)
            self.hole_count = setup.hole_count
        self.store = np.zeros((self.count + AHEAD) * sizeof(Slot) // 8, np.int64)
        self.slots = <Slot *>cnp.PyArray_DATA(self.store)
        self.moves = np.empty((self.count, 64), np.uint8)
        self.summary = np.zeros((SUMMARY_ROWS, self.count), np.int64)
        self.folded = np.zeros((self.count, self.seats), bool)
        self.hole, self.board = np.zeros((self.count, self.hole_count), np.uint8), np.zeros((self.count, 5), np.uint8)

    def by_seat(self):
        """Give views of the stacks, the bets and the street's bets, which lie inside the hands."""
        cdef Hand *hand = &self.slots.hand
        offsets = [<char *>hand.stacks - <char *>self.slots, <char *>hand.bets - <char *>self.slots,
                   <char *>hand.street_bets - <char *>self.slots]
        return [np.ndarray((self.count, self.seats), np.int64, self.store, offset, (sizeof(Slot), 8))
                for offset in offsets]

    cdef inline const int64_t *stacks_of(self, Py_ssize_t table) noexcept nogil:
        return <const int64_t *>cnp.PyArray_DATA(self.starts) + table * self.seats

    cdef inline const Rules *rules_of(self, const Slot *slot) noexcept nogil:
        return &self.rules[0 if slot.is_copied else slot.hand.players]

    cdef inline void publish_turn(self, Py_ssize_t table) noexcept nogil:
        cdef const Hand *hand = &self.slots[table].hand
        cdef const Rules *rules = self.rules_of(&self.slots[table])
        cdef int64_t *summary = <int64_t *>cnp.PyArray_DATA(self.summary) + table
        cdef uint8_t *hole = <uint8_t *>cnp.PyArray_DATA(self.hole) + table * self.hole_count
        cdef int i, seat = hand.to_act
        cdef int64_t may_raise = not why_no_raise(rules, hand, seat)
        cdef Py_ssize_t count = self.count
        summary[TO_ACT * count], summary[POT * count], summary[TO_CALL * count] = seat, hand.pot, to_call(hand, seat)
        summary[MIN_RAISE_TO * count] = may_raise * least_raise(rules, hand, seat)
        summary[MAX_RAISE_TO * count] = may_raise * most_raise(rules, hand, seat)
        for i in range(self.hole_count):
            hole[i] = hole_card(hand, seat, i)

    cdef void publish_street(self, Py_ssize_t table) noexcept nogil:
        cdef const Hand *hand = &self.slots[table].hand
        cdef const uint8_t *cards = hand.deck + board_place(self.rules_of(&self.slots[table]), hand, 0, 0)
        cdef uint8_t *board = <uint8_t *>cnp.PyArray_DATA(self.board) + 5 * table
        cdef uint8_t *folded = <uint8_t *>cnp.PyArray_DATA(self.folded) + table * self.seats
        cdef int64_t *summary = <int64_t *>cnp.PyArray_DATA(self.summary) + table
        cdef int i
        summary[BUTTON * self.count], summary[STREET * self.count] = hand.button, hand.street
        for i in range(5):
            board[i] = cards[i if i < 3 else 2 * i - 2] if i < board_size_at(hand.street) else PE_NO_CARD
        for i in range(self.seats):
            folded[i] = not hand.live >> i & 1

    cdef void deal(self, Py_ssize_t table, int button) noexcept nogil:
        cdef Slot *slot = &self.slots[table]
        cdef const Rules *rules = &self.rules[slot.hand.players]
        slot.logged, slot.is_copied = 0, False
        shuffle_start(slot.hand.deck, rules.deck_size, slot.hand.players * rules.hole_count + 8, &slot.random)
        start_hand(rules, &slot.hand, self.stacks_of(table), button, NULL)

    def deal_first(self, uint64_t seed, Py_ssize_t start, Py_ssize_t stop):
        """Start some tables, each with the button on its last player."""
        cdef Py_ssize_t table
        cdef Slot *slot
        cdef int i, button = 0
        with nogil:
            for table in range(start, stop):
                slot = &self.slots[table]
                for i in range(self.seats):
                    if self.stacks_of(table)[i]:
                        slot.hand.players, button = slot.hand.players + 1, i
                for i in range(self.rules[slot.hand.players].deck_size):
                    slot.hand.deck[i] = 51 - i
                slot.random = pe_stream(seed, table)
                self.deal(table, button)
                self.publish_street(table)
                self.publish_turn(table)

    def copy_rules(self, Referee origin not None):
        self.rules[0] = origin.rules
        self.rules[0].auto_show, self.rules[0].is_history = True, False
        self.rules[0].deck_size = self.rules[origin.hand.players].deck_size

    def copy_hand(self, Referee origin not None, bytes unseen not None, uint64_t seed, Py_ssize_t start,
                  Py_ssize_t stop):
        """Start some tables as copies of a hand, with the `unseen` cards shuffled into the places that have no card."""
        cdef const uint8_t *given = unseen
        cdef uint8_t cards[52]
        cdef Py_ssize_t table
        cdef Slot *slot
        cdef int place, dealt, size = min(len(unseen), 52)
        with nogil:
            for table in range(start, stop):
                slot, dealt = &self.slots[table], 0
                slot.hand, slot.is_copied, slot.random = origin.hand, True, pe_stream(seed, table)
                memcpy(cards, given, size)
                shuffle_start(cards, size, size, &slot.random)
                for place in range(DECK_ROOM):
                    if slot.hand.deck[place] == PE_NO_CARD and dealt < size:
                        slot.hand.deck[place], dealt = cards[dealt], dealt + 1
                self.publish_street(table)
                self.publish_turn(table)

    def first_illegal(self, cnp.ndarray actions not None):
        """Find the first table whose action, of a contiguous int64 array, is not legal; -1 if all are."""
        cdef const int64_t *given = <const int64_t *>cnp.PyArray_DATA(actions)
        cdef const int64_t *least = <const int64_t *>cnp.PyArray_DATA(self.summary) + MIN_RAISE_TO * self.count
        cdef const int64_t *most = least + self.count
        cdef Py_ssize_t table, found = -1
        with nogil:
            for table in range(self.count):
                if ((given[table] < -1) | (given[table] > most[table])
                        | ((given[table] > 0) & (given[table] < least[table]))):
                    found = table
                    break
        return found

    def make_room(self, Py_ssize_t longest_log):
        if longest_log + LONGEST_MOVE > self.moves.shape[1]:
            self.moves = np.concatenate([self.moves, self.moves], axis=1)

    def step(self, cnp.ndarray actions not None, cnp.ndarray net not None, cnp.ndarray done not None, Py_ssize_t start,
             Py_ssize_t stop):
        """Make some tables' legal actions, and fill the zeroed `net` and `done`. Returns the longest log of moves."""
        cdef const int64_t *given = <const int64_t *>cnp.PyArray_DATA(actions)
        cdef uint8_t *folded = <uint8_t *>cnp.PyArray_DATA(self.folded)
        cdef uint8_t *moves
        cdef Py_ssize_t table, longest = 0, room = self.moves.shape[1]
        cdef const Rules *rules
        cdef Slot *slot
        cdef Hand *hand
        cdef uint64_t code
        cdef int i
        with nogil:
            for table in range(start, stop):
                slot, hand, rules = &self.slots[table], &self.slots[table].hand, self.rules_of(&self.slots[table])
                for i in range(0, <int>sizeof(Slot), 64):
                    PE_PREFETCH(<const char *>(slot + AHEAD) + i)
                moves, code = <uint8_t *>cnp.PyArray_DATA(self.moves) + table * room, <uint64_t>given[table] + 1
                while code >> 7:
                    moves[slot.logged], slot.logged, code = <uint8_t>code | 128, slot.logged + 1, code >> 7
                moves[slot.logged], slot.logged = code, slot.logged + 1
                longest = max(longest, slot.logged)
                folded[table * self.seats + hand.to_act] = given[table] < 0
                bet(rules, hand, RAISE if given[table] > 0 else CALL * (given[table] == 0), given[table], NULL)
                if hand.to_act == NOBODY:
                    advance(rules, hand, NULL)
                    if hand.is_done:
                        (<uint8_t *>cnp.PyArray_DATA(done))[table] = True
                        for i in range(self.seats):
                            (<int64_t *>cnp.PyArray_DATA(net))[table * self.seats + i] = (
                                hand.stacks[i] - self.stacks_of(table)[i])
                        self.deal(table, next_seat(hand.seated, hand.button))
                    self.publish_street(table)
                self.publish_turn(table)
        return longest

    def history_of(self, Py_ssize_t table):
        """Give one table's deck, its actions in this hand, whether that hand was copied, and a word to shuffle by."""
        cdef Slot *slot = &self.slots[table]
        actions, code, shift = [], 0, 0
        for byte in self.moves[table, :slot.logged].tolist():
            code, shift = code | (byte & 127) << shift, shift + 7
            if byte < 128:
                actions.append(code - 1)
                code = shift = 0
        return slot.hand.deck[:self.rules[slot.hand.players].deck_size], actions, <bint>slot.is_copied, slot.random
