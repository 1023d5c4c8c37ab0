"""Answers one spot, whether it is a call's only one or a row among many.

A spot that is quick is answered here in one go. One that needs threads, Ctrl-C or a second try goes to Python, as a
OneSpot, which then runs the same method a few parts at a time through run.pyx.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

import threading

import numpy as np

from pokereval._native.arrays cimport data_of, on_cache_line
from pokereval._native.cards.rows cimport unpadded
from pokereval._native.cards.text cimport DECK, read_hand
from pokereval._native.equity.answers cimport (answer_size, clear_totals, field_count, totals_size, write_answer,
                                               write_nothing)
from pokereval._native.equity.costs cimport DOUBLE_BOARD, SAMPLING, choose_plan, estimate
from pokereval._native.equity.method cimport GOES_ON, NO_MEMORY, Job, Method, close_job, finish_totals, open_job
from pokereval._native.equity.players cimport ListedRange, Player, list_cards
from pokereval._native.equity.spot cimport BAD, BY_COMBO, DETAILS, GOOD, HISTOGRAMS, UNLISTED, read_spot, swap_boards
from pokereval._native.equity.symmetry cimport LONGEST_KEY, Renamings, find_renamings, write_key
from pokereval._native.equity.totals cimport DEALS
from pokereval._native.kernels cimport PE_NO_CARD, PE_SEATS, pe_stream
from pokereval._native.ranking.evaluator cimport Evaluator

cnp.import_array()


@cython.final
cdef class Scratch:
    """A thread keeps its own, since zeroing it takes longer than counting a flop."""

    cdef void *area(self, MethodName name, size_t size) noexcept nogil:
        if self.areas[<int>name] == NULL:
            self.areas[<int>name] = calloc(1, size + 64)
        return on_cache_line(self.areas[<int>name])

    def __dealloc__(self):
        cdef int name
        for name in range(METHOD_COUNT):
            free(self.areas[name])


cdef object per_thread = threading.local()


cdef Scratch thread_scratch():
    try:
        return per_thread.scratch
    except AttributeError:
        per_thread.scratch = Scratch()
        return per_thread.scratch


cdef int run_whole(Method method, Plan plan, const Spot *spot, Scratch scratch, double *totals) noexcept nogil:
    cdef Job *job = &scratch.job
    cdef void *area = scratch.area(plan.method, method.scratch_size)
    open_job(job, spot, plan.cost_ns)
    clear_totals(spot, totals)
    cdef int status = NO_MEMORY if area == NULL else method.prepare(job)
    while job.parts and not status:
        status = method.add(job, 0, job.parts, area, totals) or method.end_stage(job, totals)
        if status != GOES_ON:
            break
        status = 0
    if not status:
        finish_totals(job, totals)
        # A job that has neither a copy nor a list made from its cards reads them anew each time that it adds.
        if job.spot == spot and not job.block_count and job.renamings.count == 1:
            scratch.method, scratch.method_area = <void *>method, area
    close_job(job)
    return status


cdef inline bint may_underflow(const Spot *spot) noexcept nogil:
    cdef double least = 1
    cdef int p
    for p in range(spot.players):
        if spot.ranges[p] != NULL:
            least *= spot.ranges[p].least_weight
    return least < 1e-250


cdef double *checked_totals(const Spot *spot, cnp.ndarray totals) except NULL:
    if totals is None or cnp.PyArray_SIZE(totals) != totals_size(spot):
        raise ValueError("not the totals of this spot")
    return <double *>data_of(totals, cnp.NPY_FLOAT64)


cdef inline cnp.ndarray new_answer(const Spot *spot):
    cdef cnp.npy_intp[2] shape = [answer_size(spot), 0]
    if spot.request.output == DETAILS:
        shape = [spot.request.seats, field_count(spot)]
    return cnp.PyArray_EMPTY(2 if shape[1] else 1, shape, cnp.NPY_FLOAT64, 0)


cdef int list_ranges(const Cards *cards, const Spot *spot) except -1 with gil:
    """Mend a spot that is UNLISTED. Returns whether its ranges could be read."""
    cdef int p
    try:
        for p in range(spot.players):
            if cards.players[spot.seats[p]] != NULL:
                (<Player>cards.players[spot.seats[p]]).range_of(spot.size)
    except ValueError:
        return False
    return True


@cython.final
cdef class Planner:
    """A game's rules and methods. `build(name)` makes a method when it is first wanted.

    `long_spots` is that module of _equity.
    """

    def __init__(self, game, evaluators, bint has_match_ups, build, long_spots):
        cdef Evaluator high, low
        high, low = self.evaluators = evaluators
        self.build, self.long_spots, self.built = build, long_spots, {}
        self.rules.orders[0], self.rules.orders[1] = &high.order, NULL if low is None else &low.order
        self.rules.deck = sum([high.order.bit[card] for card in game.deck])
        self.rules.own_sizes = sum([1 << size for size in game.own_sizes])
        self.rules.usual_size = min(game.own_sizes) if game.has_board else max(game.own_sizes)
        self.rules.whole_board, self.rules.has_match_ups = game.board_size, has_match_ups

    cdef void *method(self, MethodName name) except NULL nogil:
        if self.methods[<int>name] == NULL:
            return self.build_method(name)
        return self.methods[<int>name]

    cdef void *build_method(self, MethodName name) except NULL with gil:
        method = <Method?>self.built.setdefault(name, self.build(name))
        self.methods[<int>name] = <void *>method
        return <void *>method

    cdef int answer(self, Spot *spot, Plan plan, Scratch scratch, workers, progress, double *out) except -1 nogil:
        """Write a good spot's answer, and return whether it had any deal."""
        cdef double *totals = out if spot.request.output == HISTOGRAMS else &scratch.totals[0]
        cdef int i
        scratch.method = NULL
        if plan.cost_ns > spot.request.longest_ns or may_underflow(spot):
            return self.answer_in_python(spot, workers, progress, out)
        cdef void *method = self.method(plan.method)
        cdef int status = run_whole(<Method>method, plan, spot, scratch, totals)
        if spot.board_count == 2 and plan.method != SAMPLING and plan.method != DOUBLE_BOARD and not status:
            swap_boards(spot)
            status = run_whole(<Method>method, plan, spot, scratch, totals + PE_COMBOS)
            for i in range(totals_size(spot)):
                totals[i] += totals[PE_COMBOS + i]
        if status:
            return self.answer_in_python(spot, workers, progress, out)
        cdef bint is_dealt = write_answer(spot, totals, spot.scale, out)
        if progress is not None and progress is not False:
            self.report_end(progress, <int64_t>totals[DEALS * spot.players] if plan.method == SAMPLING else 1)
        return is_dealt

    cdef int report_end(self, progress, int64_t total) except -1 with gil:
        self.long_spots.report_end(progress, total)
        return 0

    cdef int answer_in_python(self, const Spot *spot, workers, progress, double *out) except -1 with gil:
        cdef OneSpot one = OneSpot.__new__(OneSpot)
        one.planner, one.spot = self, spot[0]
        one.kept = one.ranges
        found = self.long_spots.solve(one, workers, progress)
        thread_scratch().method = NULL  # a callback may have answered another spot
        if found is None:
            write_nothing(spot, False, out)
            return False
        return write_answer(spot, checked_totals(spot, found[0]), found[1], out)


@cython.final
cdef class OneSpot:
    """A spot that Python can hold. Its players are hands or Players. One that fails the check has no answer."""

    def __init__(self, Planner planner not None, request, players, boards, dead):
        self.planner, self.spot.request = planner, request._asdict()
        self.read(list(players), boards, dead)

    cdef Fault read(self, players, boards, dead) except *:
        """Anything that is not plainly some cards is BAD."""
        cdef uint8_t hands[PE_SEATS][8]
        cdef uint8_t shared[3][DECK]
        cdef uint8_t own[DECK]
        cdef Cards cards
        cdef int i, count
        self.spot.rules, self.spot.request.seats = &self.planner.rules, len(players)
        self.kept, self.fault = players, BAD
        cards.hands, cards.hand_width, cards.folded, cards.board_count = hands[0], 8, 0, len(boards)
        cards.hand_seats, cards.dead, cards.dead_width = PE_SEATS, shared[2], read_hand(dead, False, shared[2])
        if self.spot.request.seats > PE_SEATS or not 1 <= cards.board_count <= 2 or cards.dead_width < 0:
            return BAD
        for i in range(cards.board_count):
            cards.boards[i], cards.board_widths[i] = shared[i], read_hand(boards[i], False, shared[i])
            if cards.board_widths[i] < 0:
                return BAD
        for i in range(self.spot.request.seats):
            player = players[i]
            cards.players[i] = <void *>player if type(player) is Player else NULL
            if cards.players[i] == NULL:
                count = read_hand(player, False, own)
                if not 0 < count < 8 or unpadded(own, count) < count:
                    return BAD
                memset(own + count, PE_NO_CARD, 8)
                memcpy(hands[i], own, 8)
        self.fault = read_spot(&cards, &self.spot)
        if self.fault == UNLISTED:
            self.fault = read_spot(&cards, &self.spot) if list_ranges(&cards, &self.spot) else BAD
        return self.fault

    cdef Plan chosen_plan(self) noexcept:
        """Choosing looks for the symmetries of a range, which for one of Omaha's can take a tenth of a second."""
        cdef int p
        for p in range(self.spot.players):
            if self.spot.size > 2 and self.spot.ranges[p] != NULL:
                with nogil:
                    return choose_plan(&self.spot)
        return choose_plan(&self.spot)

    cpdef cnp.ndarray answer(self, workers, progress):
        """Give what answers.pxd describes, or None if there is no deal."""
        if self.fault != GOOD:
            return None
        cdef cnp.ndarray found = new_answer(&self.spot)
        cdef double *out = <double *>cnp.PyArray_DATA(found)
        cdef Scratch scratch = thread_scratch()
        cdef Plan plan = self.chosen_plan()
        cdef bint is_dealt
        self.spot.stream = pe_stream(self.spot.request.seed, 0)
        if plan.cost_ns < HOLDS_GIL_NS:
            is_dealt = self.planner.answer(&self.spot, plan, scratch, workers, progress, out)
        else:
            with nogil:
                is_dealt = self.planner.answer(&self.spot, plan, scratch, workers, progress, out)
        return found if is_dealt else None

    def answer_from(self, totals):
        cdef cnp.ndarray found = new_answer(&self.spot)
        write_answer(&self.spot, checked_totals(&self.spot, totals), self.spot.scale, <double *>cnp.PyArray_DATA(found))
        return found

    cdef OneSpot copy(self):
        cdef OneSpot other = OneSpot.__new__(OneSpot)
        other.planner, other.spot, other.fault, other.kept = self.planner, self.spot, self.fault, self.kept
        return other

    @property
    def request(self):
        return self.spot.request

    @property
    def scale(self):
        return self.spot.scale

    @property
    def size(self):
        return self.spot.size

    @property
    def board(self):
        return self.spot.boards[0][:self.spot.board_size]

    @property
    def unseen(self):
        cdef uint8_t cards[DECK]
        return cards[:list_cards(self.spot.unseen, cards)]

    @property
    def ranges(self):
        """The players' ListedRanges, by their numbers."""
        return {p: <object>self.spot.ranges[<int>p].owner for p in range(self.spot.players) if self.spot.ranges[<int>p]}

    @property
    def key(self):
        """What spots of one game and one output share only if they have the same answer but for their suits."""
        cdef uint64_t key[LONGEST_KEY]
        cdef uint8_t suits[4]
        return (<char *>key)[:8 * write_key(&self.spot, key, suits)]

    def with_range(self, int player, ListedRange hands not None):
        """Give a player some of their range's hands in place of it."""
        cdef OneSpot other = self.copy()
        if player not in self.ranges:
            raise ValueError("not a player with a range")
        other.spot.ranges[player] = NULL if hands.data.is_any_hand else &hands.data
        other.spot.scale *= hands.data.scale
        other.kept = other.ranges
        return other

    def scaled(self, totals, double factor):
        """Multiply the weights among some of its totals."""
        cdef int weights = len(totals) if self.spot.request.output == BY_COMBO else DEALS * self.spot.players
        return np.concatenate([totals[:weights] * factor, totals[weights:]])

    def renamings(self):
        """List the renamings of suits that change nothing, as bytes.translate takes them."""
        cdef Renamings found
        find_renamings(&self.spot, &found)
        return [bytes([card & ~3 | found.suits[i][card & 3] for card in range(256)]) for i in range(found.count)]

    def plan(self):
        """Give the name of the method to use, and its cost."""
        cdef Plan plan = self.chosen_plan()
        return plan.method, plan.cost_ns

    def counts(self):
        """List the cost and the name of each method that can count the spot, cheapest first."""
        cdef double costs[METHOD_COUNT]
        with nogil:
            estimate(&self.spot, costs)
        return sorted([(costs[i], <MethodName>i) for i in range(METHOD_COUNT) if costs[i] < INFINITY])

    def counted_apart(self, MethodName name):
        """List the spots whose totals by a method add up to this one's: for most methods, one for each board."""
        cdef OneSpot other = self.copy()
        if self.spot.board_count == 1 or name == DOUBLE_BOARD:
            return [self]
        swap_boards(&other.spot)
        return [self, other]
