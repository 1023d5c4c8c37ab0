"""Heads-up Omaha after the flop, by classes of hands: the totals of two ranges, or each of many hands' own.

The work goes in the stages of contests.pxd. Each sorts the hands anew, and then has parts that threads can share.
"""

cimport cython
cimport numpy as cnp
from libc.math cimport frexp, ldexp
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, malloc
from libc.string cimport memcpy, memset

import numpy as np

from pokereval._native.arrays cimport data_of
from pokereval._native.equity.class_blocks cimport ClassBlocks, build_blocks, free_blocks
from pokereval._native.equity.class_count cimport STAGE_PARTS, Sums, count_parts
from pokereval._native.equity.contests cimport Contests, Stages, list_contests, stages_of
from pokereval._native.equity.costs cimport OMAHA_CLASSES, runouts_of_a_deal
from pokereval._native.equity.method cimport (GOES_ON, NO_ANSWER, NO_MEMORY, Job, Method, close_job, keep_block,
                                              least_precise_share, list_hands, open_job, sort_players)
from pokereval._native.equity.planner cimport OneSpot, thread_scratch
from pokereval._native.equity.players cimport HandList
from pokereval._native.equity.spot cimport DETAILS, Spot
from pokereval._native.equity.totals cimport DEALS, SHARES, TOTAL_ROWS, Winners, add_outcomes
from pokereval._native.kernels cimport (PE_CLASS_SCRATCH, PE_DEAL_UNITS, PE_LOSE, PE_NO_LOW, PE_POT, PE_TIE, PE_WIN,
                                        pe_outcomes)

cnp.import_array()

LEAST_PRECISE_SHARE = least_precise_share()

cdef int[3] SCORE_BITS = [5, 11, 16]  # enough for a score against one hand, by the cards to come


cdef struct Count:
    ClassBlocks built  # for the stage in hand
    Stages stages
    int stage
    double totals[2 * TOTAL_ROWS]  # of the stages before it


cdef void free_count(void *count) noexcept nogil:
    free_blocks(&(<Count *>count).built)


cdef int begin_stage(Job *job, int stage) noexcept nogil:
    cdef Count *count = <Count *>job.state
    cdef bint has_lows = job.spot.request.output == DETAILS and job.spot.rules.orders[1] != NULL
    free_blocks(&count.built)
    list_contests(job.spot, count.stages.suits[stage], stage == 0, has_lows, count.built.contests)
    if build_blocks(&count.built, job.hands, job.spot.size):
        return NO_MEMORY
    count.stage, job.parts, job.cost_ns = stage, STAGE_PARTS, count.built.cost_ns
    # The first stage takes about as long as two of the others.
    job.done_before, job.part_size = (stage + 1) * STAGE_PARTS if stage else 0, 1 if stage else 2
    job.planned = (count.stages.count + 1) * STAGE_PARTS
    return 0


cdef int begin_count(Job *job) noexcept nogil:
    """The job has its players' hands."""
    cdef Count *count = <Count *>keep_block(job, calloc(1, sizeof(Count)))
    if count == NULL:
        return NO_MEMORY
    job.state, job.free_state = count, free_count
    count.stages, count.built.contests = stages_of(job.spot), <Contests *>keep_block(job, malloc(sizeof(Contests)))
    return NO_MEMORY if count.built.contests == NULL else begin_stage(job, 0)


cdef double total_weight(const HandList *hands) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t hand
    for hand in range(hands.count):
        total += hands.weights[hand]
    return total


cdef bint is_weighted(const Spot *spot) noexcept nogil:
    """If not, every sum is of whole numbers, and none loses precision."""
    cdef int p
    for p in range(2):
        if spot.ranges[p] != NULL and spot.ranges[p].least_weight < 1:
            return True
    return False


cdef void add_tallies(double *totals, double tallies[3][4], bint has_lows) noexcept nogil:
    """Each tally takes in those before it, on both axes."""
    cdef int[3] highs = [PE_WIN, PE_TIE, PE_LOSE]
    cdef int[4] lows = [PE_WIN, PE_TIE, PE_NO_LOW, PE_LOSE]
    cdef pe_outcomes outcomes
    cdef double weight, before
    cdef int high, low
    for high in range(3):
        if not has_lows:
            tallies[high][2] = tallies[high][3]
        before = 0
        for low in range(4):
            weight = tallies[high][low] - (tallies[high - 1][low] if high else 0)
            outcomes.weight[highs[high]][lows[low]], before = weight - before, weight
    add_outcomes(totals, 2, 1.0 / PE_DEAL_UNITS, &outcomes, 1, Winners(2, 2))


@cython.final
cdef class OmahaClasses(Method):
    """Until the last stage has ended, the totals have the number of pairs of hands in place of the deals."""

    def __init__(self):
        self.scratch_size = PE_CLASS_SCRATCH

    cdef int prepare(self, Job *job) noexcept nogil:
        sort_players(job, 0)
        return list_hands(job, 0) or list_hands(job, 1) or begin_count(job)

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Count *count = <Count *>job.state
        cdef Sums sums
        memset(&sums, 0, sizeof(sums))
        sums.wants_tallies = job.spot.request.output == DETAILS
        if count_parts(&count.built, start, stop, scratch, &sums):
            return NO_MEMORY
        # A later stage only moves deals from one outcome to another.
        cdef double deals = 0 if count.stage else sums.met * runouts_of_a_deal(job.spot)
        cdef double won = sums.score / (2 * PE_DEAL_UNITS)
        if sums.wants_tallies:
            sums.tallies[2][3] = deals * PE_DEAL_UNITS
            add_tallies(totals, sums.tallies, count.built.contests.laid_out.has_lows)
        else:
            totals[2 * SHARES] += PE_POT * won
            totals[2 * SHARES + 1] += PE_POT * (deals - won)
        totals[2 * DEALS] += 0 if count.stage else sums.pairs
        return 0

    cdef int end_stage(self, Job *job, double *totals) noexcept nogil:
        cdef Count *count = <Count *>job.state
        cdef double runouts = runouts_of_a_deal(job.spot)
        cdef double met = (totals[2 * SHARES] + totals[2 * SHARES + 1]) / (PE_POT * runouts)
        cdef int i
        for i in range(2 * TOTAL_ROWS):
            count.totals[i], totals[i] = count.totals[i] + totals[i], 0
        if not count.totals[2 * DEALS]:  # the rest is rounding error
            return 0
        if not count.stage and is_weighted(job.spot) and (
                met < least_precise_share() * total_weight(&job.hands[0]) * total_weight(&job.hands[1])):
            return NO_ANSWER
        if count.stage + 1 < count.stages.count:
            return begin_stage(job, count.stage + 1) or GOES_ON
        memcpy(totals, count.totals, sizeof(count.totals))
        totals[2 * DEALS] *= runouts
        return 0


@cython.final
cdef class EachHand:
    """Counts some `hands`, as (n, size), for the first player of a spot. They must be made of its unseen cards.

    For each, `met` gets the weight of the other player's hands that it leaves, and `won` its pots against them, over
    the `runouts` of each deal.
    """

    cdef OneSpot spot
    cdef cnp.ndarray hands
    cdef Job job
    cdef double score_scale, met_scale
    cdef readonly cnp.ndarray won, met
    cdef readonly double runouts

    def __init__(self, OneSpot spot not None, cnp.ndarray hands not None):
        cdef int status, bits
        self.spot, self.hands, self.runouts = spot, hands, runouts_of_a_deal(&spot.spot)
        self.won, self.met = np.zeros(len(hands)), np.zeros(len(hands))
        open_job(&self.job, &spot.spot, 0)
        self.job.hands[0] = HandList(len(hands), <uint8_t *>data_of(hands, cnp.NPY_UINT8), NULL, NULL)
        with nogil:
            status = list_hands(&self.job, 1) or begin_count(&self.job)
        if status:
            raise MemoryError
        frexp(total_weight(&self.job.hands[1]), &bits)
        self.met_scale = ldexp(1, 62 - bits)
        self.score_scale = ldexp(self.met_scale, -SCORE_BITS[spot.spot.to_come])

    def __dealloc__(self):
        close_job(&self.job)

    @property
    def work(self):
        """The number of parts in this stage, and their cost."""
        return self.job.parts, self.job.cost_ns

    @property
    def progress(self):
        """As a Run has it."""
        return self.job.done_before, self.job.part_size, self.job.planned

    def new_sums(self):
        return np.zeros((len(self.hands), 2), np.int64)

    cdef int64_t *checked_sums(self, cnp.ndarray by_hand) except NULL:
        if cnp.PyArray_SIZE(by_hand) != 2 * self.job.hands[0].count:
            raise ValueError("not the sums of these hands")
        return <int64_t *>data_of(by_hand, cnp.NPY_INT64)

    def add(self, int64_t start, int64_t stop, cnp.ndarray by_hand not None):
        """Add some parts to sums that no other thread is using."""
        cdef void *scratch = thread_scratch().area(OMAHA_CLASSES, PE_CLASS_SCRATCH)
        cdef Sums sums
        cdef int status
        memset(&sums, 0, sizeof(sums))
        sums.by_hand, sums.score_scale, sums.met_scale = self.checked_sums(by_hand), self.score_scale, self.met_scale
        with nogil:
            status = scratch == NULL or count_parts(&(<Count *>self.job.state).built, start, stop, scratch, &sums)
        if status:
            raise MemoryError

    def goes_on(self, cnp.ndarray by_hand not None):
        """Take the sums of all the parts, and say whether there is another stage."""
        cdef Count *count = <Count *>self.job.state
        cdef const int64_t *sums = self.checked_sums(by_hand)
        cdef double *won = <double *>cnp.PyArray_DATA(self.won)
        cdef double *met = <double *>cnp.PyArray_DATA(self.met)
        cdef double pot_scale = 1 / (2 * PE_DEAL_UNITS * self.score_scale), weight_scale = 1 / self.met_scale
        cdef Py_ssize_t at
        cdef uint32_t hand
        cdef int status = 0
        with nogil:
            for at in range(self.job.hands[0].count):
                hand = count.built.hands[0].places[at]
                won[hand] += sums[2 * at] * pot_scale
                if not count.stage:
                    met[hand] = sums[2 * at + 1] * weight_scale
            if count.stage + 1 < count.stages.count:
                status = begin_stage(&self.job, count.stage + 1) or GOES_ON
        if status == NO_MEMORY:
            raise MemoryError
        return status == GOES_ON
