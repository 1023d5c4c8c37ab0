"""The one loop over rows of spots.

A survey may come first. It checks the rows, adds up their costs and finds those that repeat, so that the different
rows can be answered first and the repeats then copied.
"""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

from pokereval._native.arrays cimport data_of, on_cache_line
from pokereval._native.cards.rows cimport Rows
from pokereval._native.equity.answers cimport answer_size, write_nothing
from pokereval._native.equity.costs cimport SAMPLING, SLOW_ROW_NS, SUITS_IGNORED_NS, choose_plan
from pokereval._native.equity.counter cimport PE_HEADS_UP_BOARDS, RunoutCounter, pe_look_up_match, pe_match
from pokereval._native.equity.planner cimport Planner, Scratch, answer_again, list_ranges, thread_scratch
from pokereval._native.equity.players cimport Player
from pokereval._native.equity.repeats cimport REPEAT, WAITING, Repeats, repeated_row
from pokereval._native.equity.spot cimport (BAD, BY_COMBO, GOOD, HISTOGRAMS, UNCONTESTED, UNLISTED, Fault, Spot,
                                            change_cards, read_spot)
from pokereval._native.equity.stakes cimport StakeRows
from pokereval._native.equity.symmetry cimport rename_combos
from pokereval._native.kernels cimport PE_COMBOS, PE_SEATS, pe_order, pe_stream
from pokereval._native.pots.showdown cimport Deals
from pokereval._native.ranking.evaluator cimport is_valid, sum_cards

cnp.import_array()

cdef enum:
    STEP_NS = 20000000  # after which a step ends, for Ctrl-C
    ROW_NS = 30  # to read and write one
    WORTH_A_KEY_NS = 1500  # a row that is quicker is answered again
    MATCHES_AT_ONCE = 512
    FEW_KEYS = 1 << 15  # of different rows
    MOST_KEYS = 1 << 19  # of which half are for slow rows alone

CHEAP_NS, SLOW_NS = <int>WORTH_A_KEY_NS, <int>SLOW_ROW_NS


class NotSurveyed(Exception):
    """A slow row came where a survey had seemed needless."""


cdef inline void plan_spot(Reader *reader) noexcept nogil:
    """Spots of one kind with the same ranges have the same plan, unless it is so long as to depend on their suits."""
    cdef const Spot *spot = &reader.spot
    cdef bint is_same = spot.kind == reader.planned_kind and reader.plan.cost_ns < SUITS_IGNORED_NS
    cdef int p
    for p in range(spot.players):
        is_same &= spot.ranges[p] == reader.planned_ranges[p]
        reader.planned_ranges[p] = spot.ranges[p]
    if not is_same:
        reader.plan, reader.planned_kind = choose_plan(spot), spot.kind


cdef Py_ssize_t look_up_matches(RunoutCounter counter, const uint8_t *hands, Py_ssize_t count,
                                double *out) noexcept nogil:
    """Answer up to MATCHES_AT_ONCE heads-up rows before the flop, and return how many are not two valid hands."""
    cdef const pe_order *order = counter.sides[0].order
    cdef Py_ssize_t row, left = 0
    cdef pe_match match
    cdef uint8_t cards[4]
    cdef int halves[MATCHES_AT_ONCE]  # of the pot, that the first hand takes over all boards
    for row in range(count):
        memcpy(cards, hands + 4 * row, 4)
        if is_valid(sum_cards(order, cards, 4)):
            match = pe_look_up_match(&counter.match_ups, cards, cards + 2)
            halves[row] = 2 * match.wins + match.ties
        else:
            halves[row], left = WAITING * 2 * PE_HEADS_UP_BOARDS, left + 1  # divides to WAITING
    # A division that waited for its own lookup would hold up the next ones.
    for row in range(count):
        out[2 * row] = halves[row] / (2.0 * PE_HEADS_UP_BOARDS)
        out[2 * row + 1] = (2 * PE_HEADS_UP_BOARDS - halves[row]) / (2.0 * PE_HEADS_UP_BOARDS)
    return left


@cython.final
cdef class SpotRows:
    """`parts` are the Rows of the hands, the players' numbers, the dead cards, and one board or two.

    A number is four bytes for a seat. It is 0 where the hands have the seat's cards, and otherwise counts from 1 among
    the `players`, where None is one that could not be read. `in_bulk` answers many rows at once where it can: it is
    Deals for rivers, or a RunoutCounter for heads-up rows before the flop. The answers go to `out`, a row each.
    """

    def __init__(self, Planner planner not None, request, tuple parts not None, players, Py_ssize_t count,
                 uint64_t first_row, bint keeps_bad, in_bulk):
        cdef Rows part
        self.planner, self.parts, self.players, self.in_bulk = planner, parts, (None, *players), in_bulk
        self.blank.rules, self.blank.request = &planner.rules, request._asdict()
        self.count, self.first_row, self.keeps_bad, self.block = count, first_row, keeps_bad, 1 << 30
        self.part_count, self.player_count, self.width = len(parts), len(self.players), answer_size(&self.blank)
        if not BOARD < len(parts) <= PART_COUNT or self.blank.request.seats > PE_SEATS:
            raise ValueError("not rows of spots")
        for at, part in enumerate(parts):
            self.part_at[at], self.block = <void *>part, min(self.block, part.block())
        self.player_table = np.zeros(self.player_count, np.intp)
        self.player_at = <void **>data_of(self.player_table, cnp.NPY_INTP)
        for at, player in enumerate(self.players):
            self.player_at[at] = NULL if player is None else <void *><Player?>player
        self.out, self.repeats = np.empty((count, self.width)), Repeats(request.seats)

    cdef cnp.ndarray new_reader(self, Reader **place):
        cdef cnp.ndarray room = np.empty(sizeof(Reader) + 64, np.uint8)
        cdef Reader *reader = <Reader *>on_cache_line(cnp.PyArray_DATA(room))
        cdef int i
        place[0], reader.spot, reader.first, reader.stop, reader.planned_kind = reader, self.blank, 0, 0, 0
        reader.plan.cost_ns, reader.cards.board_count, reader.cards.folded = 0, self.part_count - BOARD, 0
        reader.cards.hand_seats = (<Rows>self.part_at[<int>HANDS]).hands
        reader.cards.hand_width = (<Rows>self.part_at[<int>HANDS]).hand_size
        reader.cards.dead_width = (<Rows>self.part_at[<int>DEAD]).width
        for i in range(reader.cards.board_count):
            reader.cards.board_widths[i] = (<Rows>self.part_at[BOARD + i]).width
        reader.wants_plans, reader.is_reusable = True, False
        for i in range(PE_SEATS):
            reader.cards.players[i] = NULL
        return room

    cdef void fetch(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) noexcept nogil:
        cdef int i
        reader.first, reader.stop = row, min(stop, row + self.block)
        for i in range(self.part_count):
            reader.parts[i] = (<Rows>self.part_at[i]).read(row, reader.stop - row, reader.buffers[i])

    cdef inline const uint8_t *part(self, const Reader *reader, int part, Py_ssize_t row) noexcept nogil:
        return reader.parts[part] + (row - reader.first) * (<Rows>self.part_at[part]).width

    cdef inline bint find_cards(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop) noexcept nogil:
        """Point at a row's cards and players, reading ahead up to `stop`. False if a player could not be read."""
        cdef uint32_t number
        cdef int i
        if not reader.first <= row < reader.stop:
            self.fetch(reader, row, stop)
        reader.cards.hands, reader.cards.dead = self.part(reader, HANDS, row), self.part(reader, DEAD, row)
        for i in range(reader.cards.board_count):
            reader.cards.boards[i] = self.part(reader, BOARD + i, row)
        for i in range((<Rows>self.part_at[<int>NUMBERS]).hands):
            memcpy(&number, self.part(reader, NUMBERS, row) + 4 * i, 4)
            if number >= self.player_count or (number and self.player_at[number] == NULL):
                return False
            if reader.cards.players[i] != self.player_at[number]:
                reader.cards.players[i], reader.is_reusable = self.player_at[number], False
        return True

    cdef int read_anew(self, Reader *reader) except -1 nogil:
        cdef Fault fault = read_spot(&reader.cards, &reader.spot)
        if fault == UNLISTED:
            return self.read_anew(reader) if list_ranges(&reader.cards, &reader.spot) else BAD
        if fault == GOOD:
            if reader.wants_plans:
                plan_spot(reader)
            reader.is_reusable = (reader.spot.players == reader.spot.request.seats and reader.spot.board_count == 1
                                  and reader.plan.cost_ns < SUITS_IGNORED_NS)
        return fault

    cdef inline int read(self, Reader *reader, Py_ssize_t row, Py_ssize_t stop, StakeRows stakes) except -1 nogil:
        """Give a row's fault, and its spot and plan if it has none."""
        cdef Fault fault
        if not self.find_cards(reader, row, stop):
            return BAD
        reader.is_reusable = reader.is_reused = reader.is_reusable and change_cards(&reader.cards, &reader.spot)
        if reader.is_reused:
            return GOOD
        if stakes is None:
            return self.read_anew(reader)
        fault = stakes.read(row, &reader.cards, &reader.spot, self.answer_of(row))
        if fault == GOOD:
            plan_spot(reader)
        return fault

    def probe(self, Py_ssize_t rows):
        """Give the mean cost of some rows that are spread over all, and the largest."""
        cdef Reader *reader
        cdef double in_all = 0, most = 0
        cdef Py_ssize_t i, row
        _room = self.new_reader(&reader)
        for i in range(rows):
            # The rows are a little off an even spread, so that no period in them can fool it.
            row = (i * self.count + pe_stream(0, i) % self.count) // rows
            if self.read(reader, row, row + 1, None) == GOOD:
                in_all, most = in_all + reader.plan.cost_ns, max(most, reader.plan.cost_ns)
        return ROW_NS + in_all / max(rows, 1), most

    @property
    def is_worth_surveying(self):
        """Whether a longer survey may save time, as far as the rows so far show."""
        cdef double keys = self.repeats.count, found = self.repeats.found, rows = self.surveyed
        # Among rows that come at random, the repeats grow as the square of the rows at first.
        return keys < FEW_KEYS or 4 * found > rows or (keys < MOST_KEYS // 2 and 2 * found * self.count > rows * rows)

    def survey(self, Py_ssize_t stop, StakeRows stakes):
        """Survey the rows up to `stop`, or up to a bad one that is not kept. Returns whether it met none such."""
        cdef Reader *reader
        cdef Repeats repeats = self.repeats
        cdef Py_ssize_t keys
        cdef double cost_ns
        cdef int fault
        cdef bint may_add
        _room, stop = self.new_reader(&reader), min(stop, self.count)
        with nogil:
            while self.surveyed < stop:
                if self.surveyed < self.marked and self.answer_of(self.surveyed)[0] != WAITING:  # it is in a cohort
                    self.surveyed += 1
                    continue
                fault = self.read(reader, self.surveyed, stop, stakes)
                if fault == BAD and not self.keeps_bad:
                    break
                cost_ns, keys = reader.plan.cost_ns if fault == GOOD else 0, repeats.count
                self.answer_of(self.surveyed)[0] = WAITING
                # Each sampled row has an error of its own.
                if cost_ns > WORTH_A_KEY_NS and reader.plan.method != SAMPLING:
                    may_add = keys < MOST_KEYS // 2 or (keys < MOST_KEYS and cost_ns > SLOW_ROW_NS / 10)
                    if repeats.look_up(&reader.spot, self.surveyed, may_add, self.answer_of(self.surveyed)):
                        cost_ns = 0
                    elif cost_ns > SLOW_ROW_NS:
                        self.slow_ns += cost_ns
                if repeats.count > keys:
                    self.different_rows_ns += cost_ns
                else:
                    self.other_rows_ns += cost_ns
                self.surveyed += 1
        return self.surveyed == stop

    def different_rows(self):
        """List the rows that others may repeat."""
        return np.sort(self.repeats.values() >> 8).astype(np.intp)

    cdef void copy_repeat(self, double *out) noexcept nogil:
        cdef uint8_t suits[4]
        cdef const double *earlier = self.answer_of(repeated_row(out[0], suits))
        cdef int i
        if self.blank.request.output == HISTOGRAMS:
            rename_combos(suits, earlier, self.blank.request.bins, out)
        elif self.blank.request.output == BY_COMBO:
            for i in range(self.width // PE_COMBOS):
                rename_combos(suits, earlier + i * PE_COMBOS, 1, out + i * PE_COMBOS)
        else:
            for i in range(self.width):
                out[i] = earlier[i]

    cdef bint answer_in_bulk(self, Reader *reader, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Answer the rows that are plain enough, and mark the others. Returns whether there are any of those."""
        cdef Py_ssize_t row = start, left = 0
        if type(self.in_bulk) is Deals:
            return self.in_bulk.showdown_rows(start, self.out[start:stop], 2, WAITING) >= 0
        cdef RunoutCounter counter = self.in_bulk
        with nogil:
            while row < stop:
                self.fetch(reader, row, min(stop, row + MATCHES_AT_ONCE))
                left += look_up_matches(counter, reader.parts[<int>HANDS], reader.stop - row, self.answer_of(row))
                row = reader.stop
        return left > 0

    def answer(self, Py_ssize_t start, Py_ssize_t stop, cnp.ndarray listed, workers, progress, StakeRows stakes=None):
        """Answer some rows, or some of those that are `listed`. `workers` and `progress` are for a long row.

        Returns how many were done, which is fewer once a step's time is spent, and whether the next one is bad.
        """
        cdef const Py_ssize_t *rows = NULL if listed is None else <Py_ssize_t *>data_of(listed, cnp.NPY_INTP)
        cdef Scratch scratch = thread_scratch()
        cdef Reader *reader
        cdef Py_ssize_t row, at = start, marked = self.surveyed
        cdef double *out
        cdef double spent = 0
        cdef int fault = GOOD
        _room = self.new_reader(&reader)
        if self.in_bulk is not None and not self.surveyed:
            if not self.answer_in_bulk(reader, start, stop):
                return stop - start, False
            marked = stop
        with nogil:
            while at < stop and spent < STEP_NS:
                row = rows[at] if rows else at
                out, at = self.answer_of(row), at + 1
                if row < marked and out[0] != WAITING:
                    if out[0] <= REPEAT:
                        self.copy_repeat(out)
                        spent += self.width
                    continue
                fault = self.read(reader, row, min(row + 1 + stop - at, self.count), stakes)
                if fault == UNCONTESTED:
                    continue
                if fault == BAD and not self.keeps_bad:
                    break
                if fault != GOOD:
                    write_nothing(&reader.spot, fault == BAD, out)
                    self.has_unanswered = True
                    continue
                spent += reader.plan.cost_ns
                if reader.is_reused and answer_again(scratch, out):
                    continue
                if reader.plan.cost_ns > SLOW_ROW_NS and row >= self.surveyed and self.count > 1:
                    with gil:
                        raise NotSurveyed
                reader.spot.stream = pe_stream(reader.spot.request.seed, self.first_row + row)
                if not self.planner.answer(&reader.spot, reader.plan, scratch, workers, progress, out):
                    self.has_unanswered = True
                if reader.plan.method == SAMPLING:
                    spent += scratch.job.cost_ns  # which knows how often its ranges clash
        is_bad = fault == BAD and not self.keeps_bad
        return at - start - is_bad, is_bad
