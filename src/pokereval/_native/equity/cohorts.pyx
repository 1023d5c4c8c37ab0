"""Finds the cohorts among rows: heads-up Omaha spots after the flop that differ only in one known hand, suits aside.

Until it is answered, each row of a cohort has the row before it as its mark, and the first has its own. A cohort goes
by its last row.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

import numpy as np

from pokereval._native.equity.costs cimport COHORT_START_NS, SAMPLING, SLOW_ROW_NS, Plan, choose_plan, cohort_ns
from pokereval._native.equity.planner cimport OneSpot
from pokereval._native.equity.players cimport SAMPLE_SIZE, guess_patterns
from pokereval._native.equity.repeats cimport WAITING, Repeats
from pokereval._native.equity.rows cimport Reader, SpotRows
from pokereval._native.equity.spot cimport EVERY_SHARE, FIRST_SHARE, GOOD, Spot, is_known
from pokereval._native.equity.symmetry cimport LONGEST_KEY, write_key
from pokereval._native.kernels cimport pe_stream

cnp.import_array()

cdef enum:
    MOST_KEYS = 1 << 16  # after so many, the cohorts so far are closed
    REPEAT_NS = 100


cdef inline int known_player(const Spot *spot) noexcept nogil:
    """The one whose hand the rows of a cohort differ in, or -1 for a spot that can be in none."""
    if spot.players != 2 or spot.board_size < 3 or is_known(spot, 0) == is_known(spot, 1):
        return -1
    return is_known(spot, 1)


cdef Spot without_hand(const Spot *spot, int player) noexcept nogil:
    """Give what the rows of a cohort share. The known hand becomes any hand, and the first player's."""
    cdef Spot shared = spot[0]
    shared.unseen, shared.unseen_count = spot.unseen | spot.known_bits[player], spot.unseen_count + spot.size
    memcpy(shared.known[1], spot.known[1 - player], 8)
    shared.known_size[1] = spot.known_size[1 - player]
    shared.known_bits[1], shared.ranges[1] = spot.known_bits[1 - player], spot.ranges[1 - player]
    shared.known_size[0], shared.known_bits[0], shared.ranges[0] = 0, 0, NULL
    return shared


cdef struct Key:
    # These two are of the latest row, so that a run of rows that are alike needs only one key.
    uint64_t seen[6]
    double scale
    uint64_t words[LONGEST_KEY + 1]
    uint8_t suits[4]  # their names in the key


cdef inline bint change_key(Key *key, const Spot *spot, int player) noexcept nogil:
    """Give it to a row's cohort, and return whether that took any change."""
    cdef uint64_t[6] seen = [spot.unseen | spot.known_bits[player], spot.board_bits[0],
                             spot.board_bits[spot.board_count - 1], spot.known_bits[1 - player],
                             <size_t>spot.ranges[1 - player], spot.size]
    cdef Spot shared
    if memcmp(seen, key.seen, sizeof(seen)) == 0 and spot.scale == key.scale:
        return False
    memset(key.words, 0, sizeof(key.words))
    shared, key.seen, key.scale = without_hand(spot, player), seen, spot.scale
    write_key(&shared, key.words, key.suits)
    return True


cdef uint64_t hash_of(const Spot *spot) noexcept nogil:
    cdef uint64_t[LONGEST_KEY] words
    cdef uint8_t[4] suits
    cdef uint64_t mixed = 0
    cdef int i
    for i in range(write_key(spot, words, suits)):
        mixed = pe_stream(mixed, words[i])
    return mixed


cdef double most_different(const uint64_t *sample, int count, double in_all) noexcept nogil:
    """A high guess at how many of some values differ. One that comes once in the sample stands for many others."""
    cdef double different = 0
    cdef int i, other, times, singles = 1
    for i in range(count):
        times = 0
        for other in range(count):
            times += sample[other] == sample[i]
        different, singles = different + 1.0 / times, singles + (times == 1)
    return min(different + singles * (in_all - count) / max(count, 1), in_all)


cdef struct Costs:
    double row_ns, by_rows_ns, together_ns


@cython.final
cdef class Cohorts:
    """`chosen` has the cost and the last row of each cohort that is quicker to count together than row by row."""

    cdef SpotRows rows
    cdef Repeats last_rows
    cdef readonly list chosen
    cdef double left_ns  # of one slow row from each of the others

    def __init__(self, SpotRows rows not None):
        self.rows, self.last_rows, self.chosen = rows, Repeats(2), []

    @staticmethod
    def may_be_among(SpotRows rows not None):
        return rows.planner.rules.orders[0].exactly_two and rows.blank.request.output in (FIRST_SHARE, EVERY_SHARE)

    def gather(self, Py_ssize_t stop):
        """Mark the rows up to `stop`, and return whether there are more."""
        cdef SpotRows rows = self.rows
        cdef Reader *reader
        cdef uint64_t *last_row = NULL
        cdef Py_ssize_t row
        cdef Key key
        cdef int player
        _room, stop = rows.new_reader(&reader), min(stop, rows.count)
        reader.wants_plans, key.seen[0] = False, 0
        with nogil:
            for row in range(rows.marked, stop):
                player = known_player(&reader.spot) if rows.read(reader, row, stop, None) == GOOD else -1
                if player < 0:
                    rows.answer_of(row)[0] = WAITING
                    continue
                if change_key(&key, &reader.spot, player):
                    last_row = self.last_rows.find_or_add(key.words, row << 8)
                rows.answer_of(row)[0], last_row[0] = last_row[0] >> 8, row << 8
        rows.marked = stop
        if stop == rows.count or self.last_rows.count > MOST_KEYS:
            self.choose(reader)
        return stop < rows.count

    cdef inline Py_ssize_t row_before(self, Py_ssize_t row) noexcept nogil:
        """-1 for the first of a cohort."""
        cdef Py_ssize_t before = <Py_ssize_t>self.rows.answer_of(row)[0]
        return -1 if before == row else before

    cdef int read_member(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) except -1 nogil:
        """Read a row again, and give its known player."""
        cdef int player = known_player(&reader.spot) if self.rows.read(reader, row, stop, None) == GOOD else -1
        if player < 0:
            with gil:
                raise RuntimeError("the cards were changed during the call")
        return player

    cdef Py_ssize_t size_of(self, Py_ssize_t row) noexcept nogil:
        cdef Py_ssize_t count = 0
        while row >= 0:
            row, count = self.row_before(row), count + 1
        return count

    cdef Costs find_costs(self, Reader *reader, Py_ssize_t row) except * nogil:
        """For the cohort that ends with a row. A sample of its rows tells how alike they are."""
        cdef int player = self.read_member(reader, row, row + 1), taken = 0
        cdef Py_ssize_t count = self.size_of(row)
        cdef Plan plan = choose_plan(&reader.spot)
        cdef Costs costs = Costs(plan.cost_ns, count * plan.cost_ns, INFINITY)
        cdef uint64_t[SAMPLE_SIZE] hands, spots
        if count == 1 or costs.by_rows_ns < COHORT_START_NS:
            return costs
        cdef Spot shared = without_hand(&reader.spot, player)
        while row >= 0 and taken < SAMPLE_SIZE:
            if (pe_stream(0, row) >> 32) * count >> 32 < SAMPLE_SIZE:
                player = self.read_member(reader, row, row + 1)
                hands[taken], spots[taken] = reader.spot.known_bits[player], hash_of(&reader.spot)
                taken += 1
            row = self.row_before(row)
        costs.together_ns = cohort_ns(&shared, count, guess_patterns(hands, taken, count))
        if plan.method != SAMPLING:  # repeats are only looked up
            costs.by_rows_ns = plan.cost_ns * most_different(spots, taken, count) + REPEAT_NS * count
        return costs

    cdef int choose(self, Reader *reader) except -1:
        """Close the cohorts so far, and leave the rows of those that are not chosen waiting."""
        cdef Py_ssize_t row, before
        cdef Costs costs
        for row in self.last_rows.rows().tolist():
            costs = self.find_costs(reader, row)
            if costs.together_ns < costs.by_rows_ns:
                self.chosen.append((costs.together_ns, row))
                if costs.row_ns > SLOW_ROW_NS:
                    self.rows.slow_ns += costs.together_ns
                continue
            if costs.row_ns > SLOW_ROW_NS:
                self.left_ns += costs.row_ns
            while row >= 0:
                before = self.row_before(row)
                self.rows.answer_of(row)[0], row = WAITING, before
        self.last_rows = Repeats(2)
        return 0

    @property
    def slow_ns(self):
        """The least that the slow rows so far will take."""
        return self.rows.slow_ns + self.left_ns

    def members(self, Py_ssize_t last_row):
        """Give what a cohort shares as a OneSpot; its rows; their hands, in that spot's suits; and their two seats."""
        cdef Py_ssize_t at, row = last_row, count = self.size_of(last_row)
        cdef OneSpot shared = OneSpot.__new__(OneSpot)
        cdef Reader *reader
        cdef Key key
        cdef uint8_t[4] suits
        cdef int i, card, player
        _room = self.rows.new_reader(&reader)
        reader.wants_plans, key.seen[0] = False, 0
        player = self.read_member(reader, last_row, last_row + 1)
        shared.planner, shared.fault, shared.kept = self.rows.planner, GOOD, self.rows
        shared.spot = without_hand(&reader.spot, player)
        change_key(&key, &reader.spot, player)
        for i in range(4):
            suits[key.suits[i]] = i
        cdef int size = shared.spot.size
        cdef cnp.ndarray listed = np.empty(count, np.intp), seats = np.empty((2, count), np.uint8)
        cdef cnp.ndarray hands = np.empty((count, size), np.uint8)
        cdef Py_ssize_t *rows = <Py_ssize_t *>cnp.PyArray_DATA(listed)
        cdef uint8_t *cards = <uint8_t *>cnp.PyArray_DATA(hands)
        cdef uint8_t *seat = <uint8_t *>cnp.PyArray_DATA(seats)
        with nogil:
            for at in range(count - 1, -1, -1):
                rows[at], row = row, self.row_before(row)
            for at in range(count):
                # Rows that lie apart are read one at a time.
                row = rows[at] + 1 if at + 1 < count and rows[at + 1] > rows[at] + 8 else last_row + 1
                player = self.read_member(reader, rows[at], row)
                change_key(&key, &reader.spot, player)
                for i in range(size):
                    card = reader.spot.known[player][i]
                    cards[at * size + i] = card & ~3 | suits[key.suits[card & 3]]
                seat[at], seat[count + at] = reader.spot.seats[player], reader.spot.seats[1 - player]
        return shared, listed, hands, seats
