"""Equity from seeded random deals, with its standard error, and the one rule for when to stop.

The ranged hands are drawn once for a set of several deals, and the sets of a unit are spread evenly over the ranges.
Only units are independent, so the error comes from the spread between units. Sampling goes in stages, and a part is
one block of a stage's sets, with a stream of its own.
"""

cimport cython
from libc.math cimport ceil, sqrt
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from pokereval._native.backend cimport kernels
from pokereval._native.equity.costs cimport PILOT_SETS, Pace, sampling_ns, sampling_pace
from pokereval._native.equity.joint cimport Joint, JointRanges, draw_hands, measure_fit, take_ranges_singly
from pokereval._native.equity.method cimport GOES_ON, NO_ANSWER, NO_MEMORY, Job, Method, keep_block
from pokereval._native.equity.players cimport bit_of
from pokereval._native.equity.spot cimport Spot
from pokereval._native.equity.totals cimport DEALS, ERRORS, HIGH_WINS, PAID, SHARES, TOTAL_ROWS, WINS
from pokereval._native.kernels cimport PE_PLAYERS, PE_POT, PE_SETS, pe_block, pe_sample, pe_stream

cdef enum:
    FEWEST_UNITS = 512  # from which to measure a spread
    # A sample whose size depends on its own deals is a little biased, unless it has about this many sets.
    LARGE_SAMPLE = 32768


cdef struct Sums:
    # Of the stages so far. The totals have each unit's shares squared in place of errors.
    int64_t sets, units, deals
    double squared_sizes
    double totals[TOTAL_ROWS * PE_PLAYERS]
    double sized[PE_PLAYERS]  # each unit's shares times its deals


cdef struct Sample:
    Joint joint
    Pace pace
    Sums sums
    int64_t blocks_before, units  # these and the rest describe the present stage
    int span, rounds
    bint is_pilot


cdef void lay_out(const Spot *spot, pe_block *block) noexcept nogil:
    """Fill in what a block's sets have in common."""
    cdef const uint8_t *known
    cdef int i, part, player, size, known_size, row = 0
    block.orders[0], block.orders[1] = spot.rules.orders[0], spot.rules.orders[1]
    block.players, block.own_size = spot.players, spot.size
    block.boards, block.board_size = spot.board_count, spot.rules.whole_board
    block.ranged_count = block.free_count = block.gone_count = 0
    for part in range(spot.board_count + spot.players):
        player = part - spot.board_count
        if player < 0:
            known = &spot.boards[part][0]
            known_size, size = spot.board_size, block.board_size
        else:
            known = &spot.known[player][0]
            known_size, size = spot.known_size[player], spot.size
        for i in range(size):
            if player >= 0 and spot.ranges[player] != NULL:
                block.ranged[block.ranged_count], block.ranged_count = row, block.ranged_count + 1
            elif i >= known_size:
                block.free[block.free_count], block.free_count = row, block.free_count + 1
            else:
                memset(block.cards[row], known[i], PE_SETS)
            row += 1
    block.stride = spot.board_count * spot.to_come or block.free_count or 1
    for i in range(spot.rules.orders[0].lowest_card, 52):
        if not spot.unseen & bit_of(i):
            block.gone[block.gone_count], block.gone_count = i, block.gone_count + 1


cdef int span_for(const Sample *sample, double sets) noexcept nogil:
    """Choose the most sets for a unit that still leave enough units."""
    cdef int span = 1
    while sample.joint.group_count and span < PE_SETS and 2 * span * FEWEST_UNITS <= sets:
        span *= 2
    return span


cdef void begin_stage(Job *job, int64_t units, int span, int rounds, double deals_planned) noexcept nogil:
    cdef Sample *sample = <Sample *>job.state
    sample.units, sample.span, sample.rounds = units, span, rounds
    job.parts, job.part_size = (units * span + PE_SETS - 1) // PE_SETS, PE_SETS * rounds
    job.cost_ns = job.parts * PE_SETS * (sample.pace.set_ns + rounds * sample.pace.round_ns)
    job.done_before = sample.sums.deals
    job.planned = max(<int64_t>deals_planned, sample.sums.deals + units * span * rounds)


cdef inline int64_t whole_blocks(double sets) noexcept nogil:
    return PE_SETS * <int64_t>ceil(sets / PE_SETS)


cdef void take_totals(Job *job, double *totals) noexcept nogil:
    """Move a stage's totals into the sums."""
    cdef Sample *sample = <Sample *>job.state
    cdef Sums *sums = &sample.sums
    cdef int i, unit_deals = sample.span * sample.rounds
    for i in range(job.spot.players):
        sums.sized[i] += totals[SHARES * job.spot.players + i] * unit_deals
    for i in range(TOTAL_ROWS * job.spot.players):
        sums.totals[i], totals[i] = sums.totals[i] + totals[i], 0
    sums.units, sums.sets = sums.units + sample.units, sums.sets + sample.units * sample.span
    sums.deals += sample.units * unit_deals
    sums.squared_sizes += <double>sample.units * unit_deals * unit_deals
    sample.blocks_before += job.parts


cdef double error_of(const Sums *sums, int players, int player) noexcept nogil:
    """Never below one set's worth, since an outcome that was not seen may still be that likely."""
    cdef double mean = sums.totals[SHARES * players + player] / sums.deals
    cdef double spread = (sums.totals[ERRORS * players + player] - 2 * mean * sums.sized[player]
                          + mean * mean * sums.squared_sizes)
    return max(sqrt(max(spread, 0) * sums.units / max(sums.units - 1, 1)) / (<double>sums.deals * PE_POT),
               1.0 / (sums.sets + 1))


cdef bint plan_more(Job *job) noexcept nogil:
    """Begin another stage, unless the request is met."""
    cdef Sample *sample = <Sample *>job.state
    cdef Sums *sums = &sample.sums
    cdef int64_t trials = job.spot.request.trials
    cdef double sets, error = 0, wanted = job.spot.request.wanted_error
    cdef int p
    if trials:
        begin_stage(job, trials - sums.deals, 1, 1, trials)
        return sums.deals < trials
    for p in range(job.spot.players):
        error = max(error, error_of(sums, job.spot.players, p))
    if sample.is_pilot:
        # The margins are for the pilot's own error, and for outcomes too rare for it to have seen.
        sample.is_pilot, sets = False, (1.15 * error * error * sums.sets + 2.0 / sums.sets) / (wanted * wanted)
        if sets < LARGE_SAMPLE:
            memset(sums, 0, sizeof(Sums))
            begin_stage(job, whole_blocks(sets), 1, sample.rounds, 0)
            return True
    if error <= wanted:
        return False
    # The spread is only roughly known at first, so stop short of the estimate and look again.
    sets = sums.sets * (error / wanted) ** 2 * 1.002 + PE_SETS
    begin_stage(job, min(<int64_t>ceil((sets - sums.sets) / sample.span), 7 * sums.units), sample.span, sample.rounds,
                sets * sample.rounds)
    return True


cdef inline bint is_worth_merging(const Spot *spot, double planned_ns, double cost_ns) noexcept nogil:
    """Whether ranges clash so much that Python should arrange them. It keeps what it makes of two-card ones."""
    return cost_ns > 2 * spot.request.longest_ns or (spot.size == 2 and cost_ns > 4 * planned_ns + 100000)


@cython.final
cdef class Sampling(Method):
    cdef int prepare(self, Job *job) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef Sample *sample = <Sample *>keep_block(job, calloc(1, sizeof(Sample)))
        cdef int64_t trials = spot.request.trials
        cdef double most_deals = 0.25 / (spot.request.wanted_error * spot.request.wanted_error)
        cdef int rounds, span
        if sample == NULL:
            return NO_MEMORY
        if job.state == NULL:
            take_ranges_singly(spot, &sample.joint)
            measure_fit(&sample.joint, 20000, 24)
        else:
            sample.joint = (<JointRanges>job.state).joint
            if sample.joint.cards & ~spot.unseen:
                sample.joint.gone = ~spot.unseen
                measure_fit(&sample.joint, <int64_t>(500 * spot.players / sample.joint.fit_rate), 24)
        if not sample.joint.fit_rate:
            return NO_ANSWER
        sample.pace = sampling_pace(spot, sample.joint.fit_rate)
        if job.state == NULL and is_worth_merging(spot, job.cost_ns, sampling_ns(spot, sample.pace)):
            return NO_ANSWER
        job.state, rounds = sample, sample.pace.rounds
        if trials:
            span = span_for(sample, trials // rounds)
            begin_stage(job, trials // (rounds * span), span, rounds, trials)
        elif sample.pace.is_small:
            begin_stage(job, whole_blocks(most_deals + 1), 1, 1, 0)
        else:
            # Units of many sets are so near to normal that their spread says nothing of their mean.
            span = span_for(sample, most_deals / rounds / 10)
            sample.is_pilot = span == 1
            begin_stage(job, max(FEWEST_UNITS, PILOT_SETS // span), span, rounds, 0.4 * most_deals)
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Sample *sample = <Sample *>job.state
        cdef int p, i, players = job.spot.players
        cdef double boards = job.spot.board_count
        cdef uint64_t random
        cdef int64_t part
        cdef pe_block block
        cdef pe_sample found
        memset(&found, 0, sizeof(found))
        lay_out(job.spot, &block)
        block.rounds, block.span = sample.rounds, sample.span
        for part in range(start, stop):
            random = pe_stream(job.spot.stream, sample.blocks_before + part)
            block.sets = min(sample.units * sample.span - part * PE_SETS, <int64_t>PE_SETS)
            draw_hands(&sample.joint, &random, &block)
            if not kernels.sample_block(&block, &random, &found):
                return NO_ANSWER
        for p in range(players):
            totals[SHARES * players + p] += found.shares[p] / boards
            totals[ERRORS * players + p] += found.squares[p] / (boards * boards)
            totals[WINS * players + p] += found.wins[p]
            totals[PAID * players + p] += found.paid[p]
            for i in range(4):
                totals[(HIGH_WINS + i) * players + p] += found.sides[i][p]
        return 0

    cdef int end_stage(self, Job *job, double *totals) noexcept nogil:
        cdef const Sums *sums = &(<Sample *>job.state).sums
        cdef int i, players = job.spot.players
        take_totals(job, totals)
        if plan_more(job):
            return GOES_ON
        for i in range(ERRORS * players):
            totals[i] = sums.totals[i]
        for i in range(players):
            totals[ERRORS * players + i] = error_of(sums, players, i)
        totals[DEALS * players] = job.done_before = job.planned = sums.deals
        return 0
