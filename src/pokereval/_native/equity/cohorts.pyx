"""Finds the cohorts among rows: heads-up Omaha spots after the flop that differ only in one known hand, suits aside.

Until it is answered, each row of a cohort has the row before it as its mark. A cohort is named by one number, which has
its count of rows above ROW_BITS, and its last row below.
"""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

import numpy as np

from pokereval._native.equity.costs cimport COHORT_START_NS, SAMPLING, SLOW_ROW_NS, Plan, cohort_ns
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
    ROW_BITS = 39

# By the size of a hand. A cohort has room for every hand, and is then closed, so that repeats cannot fill the memory.
cdef Py_ssize_t[7] MOST_ROWS = [0, 0, 0, 0, 1 << 19, 5 << 19, 1 << 24]


cdef inline Py_ssize_t last_row_of(uint64_t cohort) noexcept nogil:
    return cohort & (<uint64_t>1 << ROW_BITS) - 1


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
    """`chosen` has the cost and the name of each cohort that is quicker to count together than row by row."""

    cdef SpotRows rows
    cdef Repeats open_cohorts
    cdef readonly list chosen
    cdef double left_ns  # of one slow row from each of the others

    def __init__(self, SpotRows rows not None):
        self.rows, self.open_cohorts, self.chosen = rows, Repeats(2), []

    @staticmethod
    def may_be_among(SpotRows rows not None):
        return rows.planner.rules.orders[0].exactly_two and rows.blank.request.output in (FIRST_SHARE, EVERY_SHARE)

    def gather(self, Py_ssize_t stop):
        """Mark the rows up to `stop`, and return whether there are more."""
        cdef SpotRows rows = self.rows
        cdef Reader *reader
        cdef Reader *planning
        cdef uint64_t *cohort = NULL
        cdef Py_ssize_t row
        cdef Key key
        cdef int player
        cdef list closed = []
        _room, stop = rows.new_reader(&reader), min(stop, rows.count)
        reader.wants_plans, key.seen[0] = False, 0
        with nogil:
            for row in range(rows.marked, stop):
                player = known_player(&reader.spot) if rows.read(reader, row, stop, None) == GOOD else -1
                if player < 0:
                    rows.answer_of(row)[0] = WAITING
                    continue
                if change_key(&key, &reader.spot, player):
                    cohort = self.open_cohorts.find_or_add(key.words, 0)
                if <Py_ssize_t>(cohort[0] >> ROW_BITS) == MOST_ROWS[reader.spot.size]:
                    with gil:
                        closed.append(cohort[0])
                    cohort[0] = 0
                rows.answer_of(row)[0] = last_row_of(cohort[0])
                cohort[0] = (cohort[0] >> ROW_BITS) + 1 << ROW_BITS | row
        rows.marked = stop
        if stop == rows.count or self.open_cohorts.count > MOST_KEYS:
            closed += self.open_cohorts.values().tolist()
            self.open_cohorts = Repeats(2)
        _planning_room = rows.new_reader(&planning)
        for name in closed:
            PyErr_CheckSignals()
            self.choose(planning, reader, name)
        return stop < rows.count

    cdef inline Py_ssize_t row_before(self, Py_ssize_t row) noexcept nogil:
        """It means nothing for the first of a cohort."""
        return <Py_ssize_t>self.rows.answer_of(row)[0]

    cdef int read_member(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) except -1 nogil:
        """Read a row again, and give its known player."""
        cdef int player = known_player(&reader.spot) if self.rows.read(reader, row, stop, None) == GOOD else -1
        if player < 0:
            with gil:
                raise RuntimeError("the cards were changed during the call")
        return player

    cdef Costs find_costs(self, Reader *planning, Reader *reader, uint64_t cohort) except * nogil:
        """A sample of a cohort's rows, which `reader` reads without plans, tells how alike they are."""
        cdef Py_ssize_t row = last_row_of(cohort), count = cohort >> ROW_BITS
        cdef int player = self.read_member(planning, row, row + 1), taken = 0
        cdef Plan plan = planning.plan
        cdef Costs costs = Costs(plan.cost_ns, count * plan.cost_ns, INFINITY)
        cdef uint64_t[SAMPLE_SIZE] hands, spots
        if count == 1 or costs.by_rows_ns < COHORT_START_NS:
            return costs
        cdef Spot shared = without_hand(&planning.spot, player)
        for _ in range(count):
            if taken < SAMPLE_SIZE and (pe_stream(0, row) >> 32) * count >> 32 < SAMPLE_SIZE:
                player = self.read_member(reader, row, row + 1)
                hands[taken], spots[taken] = reader.spot.known_bits[player], hash_of(&reader.spot)
                taken += 1
            row = self.row_before(row)
        costs.together_ns = cohort_ns(&shared, count, guess_patterns(hands, taken, count))
        if plan.method != SAMPLING:  # repeats are only looked up
            costs.by_rows_ns = plan.cost_ns * most_different(spots, taken, count) + REPEAT_NS * count
        return costs

    cdef int choose(self, Reader *planning, Reader *reader, uint64_t cohort) except -1:
        """Take a cohort, or else leave its rows waiting."""
        cdef Py_ssize_t before, row = last_row_of(cohort)
        cdef Costs costs = self.find_costs(planning, reader, cohort)
        if costs.together_ns < costs.by_rows_ns:
            self.chosen.append((costs.together_ns, cohort))
            if costs.row_ns > SLOW_ROW_NS:
                self.rows.slow_ns += costs.together_ns
            return 0
        if costs.row_ns > SLOW_ROW_NS:
            self.left_ns += costs.row_ns
        for _ in range(cohort >> ROW_BITS):
            before = self.row_before(row)
            self.rows.answer_of(row)[0], row = WAITING, before
        return 0

    @property
    def cost_ns(self):
        """Of all that are chosen."""
        return sum([cost_ns for cost_ns, _ in self.chosen])

    @property
    def slow_ns(self):
        """The least that the slow rows so far will take."""
        return self.rows.slow_ns + self.left_ns

    def members(self, uint64_t cohort):
        """Give what a cohort shares as a OneSpot; its rows; their hands, in that spot's suits; and their two seats."""
        cdef Py_ssize_t at, stop, last_row = last_row_of(cohort), row = last_row, count = cohort >> ROW_BITS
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
                stop = rows[at] + 1 if at + 1 < count and rows[at + 1] > rows[at] + 8 else last_row + 1
                player = self.read_member(reader, rows[at], stop)
                change_key(&key, &reader.spot, player)
                for i in range(size):
                    card = reader.spot.known[player][i]
                    cards[at * size + i] = card & ~3 | suits[key.suits[card & 3]]
                seat[at], seat[count + at] = reader.spot.seats[player], reader.spot.seats[1 - player]
        return shared, listed, hands, seats
