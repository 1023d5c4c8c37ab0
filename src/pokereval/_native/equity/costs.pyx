"""The one table of costs: which methods suit a spot, what each would take, and the choice among them.

A cost is nanoseconds on one core. It comes from a count of the work and never from a clock, so all machines choose
alike. benchmarks/test_estimates.py holds the figures against real times.
"""

from libc.math cimport INFINITY, ceil, sqrt

from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.class_costs cimport Extent, classes_ns
from pokereval._native.equity.players cimport RangeData
from pokereval._native.equity.spot cimport (BY_COMBO, DETAILS, EVERY_SHARE, FIRST_SHARE, HISTOGRAMS, ODDS, POTENTIAL,
                                            is_known)
from pokereval._native.equity.symmetry cimport Renamings, find_renamings
from pokereval._native.kernels cimport PE_PLAYERS, PE_SETS, pe_count_bits

cdef enum:
    MOST_SUBSETS = 12000000  # of the hands of two Omaha ranges. It bounds the memory, and the time of one runout.
    MOST_SWEPT = 250000  # completions in a list that is swept, which cannot stop for Ctrl-C

# By the number of cards to come.
cdef double[6] KNOWN_HAND_NS = [30, 120, 150, 1200, 4000, 5000]
cdef double[3] LEVELS_HAND_NS = [40, 250, 2000]
cdef double[3] LEVELS_RANKS_NS = [150, 900, 6000]  # for all the hands of two ranks
cdef double[6] TWO_OPPONENTS_RUNOUT_NS = [1000, 250, 200, 220, 220, 220]
cdef double[6] TWO_RANDOM_NS = [2000, 25000, 450000, 5e6, 4e7, 2.4e8]
cdef double[6] OMAHA_UNKNOWN_RUNOUT_NS = [4000, 400, 240, 170, 140, 130]
cdef double[3] OMAHA_LIST_HAND_NS = [6000, 30000, 400000]
# How much a share varies with those cards, beside how much it does with the hands.
cdef double[6] SPREAD_WITHIN_SET = [1, 2, 6, 12, 20, 30]
cdef double[7] OMAHA_UNKNOWN_BY_SIZE = [0, 0, 0, 0, 1, 5, 22]
cdef double[7] FIRST_SUBSETS_NS = [0, 0, 0, 0, 0, 20, 70]  # by the size of a hand: each touches new memory in a sweep

cdef double CHOOSE[53][8]
CHOOSE = [[choose(items, size) for size in range(8)] for items in range(53)]


cdef struct Sizes:
    int to_come, unseen, missing  # missing: from all the hands
    double hands[PE_PLAYERS]  # how many each player may have
    double ways, in_all, most  # their product, their sum and the largest
    double runouts  # of the unseen cards


cdef double hand_count(const Spot *spot, int player) noexcept nogil:
    """How many hands a player may have, at most."""
    cdef double ways = CHOOSE[spot.unseen_count][spot.size - spot.known_size[player]]
    return ways if spot.ranges[player] == NULL else min(ways, <double>spot.ranges[player].hands.count)


cdef double runouts_of_a_deal(const Spot *spot) noexcept nogil:
    """How many runouts there are once every player has a hand."""
    return CHOOSE[pe_count_bits(open_cards(spot, 0)) - spot.size * spot.players][spot.to_come]


cdef inline int sides(const Spot *spot) noexcept nogil:
    return 2 if spot.rules.orders[1] else 1


cdef inline double listed_count(const Spot *spot, const Sizes *sizes, int player) noexcept nogil:
    """How many hands are looked at to list a player's."""
    return sizes.hands[player] if spot.ranges[player] == NULL else spot.ranges[player].hands.count


cdef inline double less_symmetry(const Spot *spot, double cost_ns) noexcept nogil:
    cdef Renamings renamings
    if cost_ns <= SYMMETRY_NS:
        return cost_ns
    find_renamings(spot, &renamings)
    return cost_ns / renamings.count


cdef inline double known_hands_ns(const Spot *spot) noexcept nogil:
    if can_look_up(spot):
        return 4
    if spot.to_come and spot.board_size + spot.to_come < 5:  # each lane is ranked by itself
        return 100 + CHOOSE[12 + spot.to_come][spot.to_come] * 2 * spot.size
    return spot.players * KNOWN_HAND_NS[spot.to_come] * (1 if spot.size == 2 else 1 + sides(spot))


cdef double assignments_ns(const Spot *spot, const Sizes *sizes) noexcept nogil:
    cdef double listing_ns = 100, fit = 1  # the share of the ways in which no card comes twice
    cdef int p, i, left = sizes.unseen
    for p in range(spot.players):
        listing_ns += (8 if spot.ranges[p] == NULL else 3) * listed_count(spot, sizes, p)
        for i in range(spot.size - spot.known_size[p]):
            fit, left = fit * left / (sizes.unseen - i), left - 1
    if can_look_up(spot):
        return listing_ns + sizes.ways * known_hands_ns(spot)
    return listing_ns + 10 * sizes.ways + less_symmetry(spot, sizes.ways * fit * known_hands_ns(spot))


cdef double combo_levels_ns(const Spot *spot, const Sizes *sizes) noexcept nogil:
    cdef int output = spot.request.output
    cdef int ours = output not in (BY_COMBO, POTENTIAL) and sizes.hands[1] < sizes.hands[0]
    cdef double hands = sizes.hands[ours], rank_pairs = min(1 + hands / 9, 91)
    cdef bint is_weighted = spot.ranges[1 - ours] != NULL and spot.ranges[1 - ours].least_weight < 1
    cdef double cost_ns = min(hands * LEVELS_HAND_NS[sizes.to_come], rank_pairs * LEVELS_RANKS_NS[sizes.to_come])
    cost_ns += hands * (700 if is_weighted else 100) * (3 if output == POTENTIAL else 1)
    return cost_ns * (1.3 if output in (DETAILS, POTENTIAL) else 1) + (0 if is_known(spot, ours) else 500)


cdef double three_ranges_ns(const Spot *spot, const Sizes *sizes) noexcept nogil:
    cdef double scored = sizes.hands[0] if spot.request.output == BY_COMBO else sizes.in_all - sizes.most
    cdef double runout_ns = 800 + 9 * sizes.in_all + 33 * scored
    return 10000 + runout_ns + less_symmetry(spot, sizes.runouts * runout_ns)


cdef void estimate_known_and_two(const Spot *spot, const Sizes *sizes, int own, double *costs) noexcept nogil:
    """TWO_OPPONENTS finds a known hand's share. Opponents who are alike share the rest, but may win it or tie."""
    cdef int first = (own + 1) % 3, second = (own + 2) % 3, output = spot.request.output
    cdef const RangeData *hands = spot.ranges[first]
    cdef bint are_alike = hands == spot.ranges[second] and spot.known_bits[first] == spot.known_bits[second]
    if are_alike and hands == NULL and output != BY_COMBO:
        costs[<int>TWO_RANDOM] = TWO_RANDOM_NS[sizes.to_come]
    if (output == FIRST_SHARE and own == 0) or (output == EVERY_SHARE and are_alike):
        are_alike &= hands == NULL or hands.least_weight == 1
        costs[<int>TWO_OPPONENTS] = 500 + sizes.runouts * TWO_OPPONENTS_RUNOUT_NS[sizes.to_come] * (2 - are_alike)


cdef double runout_ranks_ns(const Spot *spot, const Sizes *sizes) noexcept nogil:
    cdef double vectors = sizes.runouts / 16 + 2
    cdef int p, weight_runs = 1
    for p in range(spot.players):
        if sizes.hands[p] == sizes.most and spot.ranges[p] != NULL:
            weight_runs = spot.ranges[p].weight_runs
    cdef double each_ns = sizes.most * (1 + 0.6 * vectors) + weight_runs * spot.players * (10 + 2 * vectors)
    return 1000 + vectors * (200 + 8 * sizes.in_all) + sizes.ways / max(sizes.most, 1) * each_ns


cdef Extent extent_of(const Spot *spot, int player) noexcept nogil:
    cdef int missing = spot.size - spot.known_size[player]
    cdef double patterns = CHOOSE[12 + missing][missing]
    return Extent(hand_count(spot, player), spot.ranges[player].rank_patterns if spot.ranges[player] else patterns)


cdef void estimate_heads_up_omaha(const Spot *spot, const Sizes *sizes, double *costs) noexcept nogil:
    cdef int ours = sizes.hands[1] - is_known(spot, 1) < sizes.hands[0] - is_known(spot, 0), theirs = 1 - ours
    cdef double hands = sizes.hands[ours], subsets = sizes.in_all * (1 << spot.size), each_ns
    cdef double listing_ns = 5 * listed_count(spot, sizes, ours)
    if spot.ranges[theirs] == NULL and not spot.known_size[theirs]:
        each_ns = OMAHA_UNKNOWN_RUNOUT_NS[sizes.to_come] * OMAHA_UNKNOWN_BY_SIZE[spot.size] * sides(spot)
        costs[<int>OMAHA_UNKNOWN] = listing_ns + hands * runouts_of_a_deal(spot) * each_ns
    if sizes.to_come <= 2:
        each_ns = sides(spot) * (OMAHA_LIST_HAND_NS[sizes.to_come]
                                 + sizes.hands[theirs] * spot.size * spot.size * (5 if sizes.to_come == 2 else 0.7))
        listing_ns += 5 * sizes.hands[theirs] if spot.ranges[theirs] == NULL else 0
        costs[<int>OMAHA_LIST] = listing_ns + hands * (each_ns + 2 * listed_count(spot, sizes, theirs))
        costs[<int>OMAHA_CLASSES] = listing_ns + classes_ns(spot, extent_of(spot, ours), extent_of(spot, theirs))
    if subsets <= MOST_SUBSETS:
        each_ns = 12000 + subsets * (0.2 + sides(spot))
        costs[<int>BLOCKERS] = (30000 + 10 * subsets + FIRST_SUBSETS_NS[spot.size] * min(subsets, 40000)
                                + CHOOSE[pe_count_bits(open_cards(spot, 0))][sizes.to_come] * each_ns)


cdef double cohort_ns(const Spot *spot, double hands, double patterns) noexcept nogil:
    """To count each of so many hands for the first player, together."""
    cdef double listed = hand_count(spot, 1) if spot.ranges[1] == NULL else spot.ranges[1].hands.count
    return (COHORT_START_NS + 70 * hands + 15 * listed
            + spot.board_count * classes_ns(spot, Extent(hands, patterns), extent_of(spot, 1)))


cdef void estimate_completions(const Spot *spot, const Sizes *sizes, double *costs) noexcept nogil:
    """Each way to deal the players who lack fewer cards passes over the whole of the next one's list."""
    cdef double ways = 1, visit_ns = 15 * sizes.in_all
    cdef int p, missing, fewest = 8, left = sizes.unseen
    for missing in range(8):
        for p in range(spot.players):
            if spot.size - spot.known_size[p] == missing:
                visit_ns += ways * (100 + 5 * sizes.hands[p])
                ways, left, fewest = ways * CHOOSE[left][missing], left - missing, min(fewest, missing)
    costs[<int>COMPLETIONS] = visit_ns
    if spot.players == 2 and sizes.most <= MOST_SWEPT:
        costs[<int>SWEPT_COMPLETIONS] = 20000 + sizes.in_all * (4 + 8 * sides(spot)) * (1 << fewest)


cdef void estimate_one_board(const Spot *spot, const Sizes *sizes, double *costs) noexcept nogil:
    cdef int own
    if not sizes.missing and spot.request.output != BY_COMBO:
        costs[<int>KNOWN_HANDS] = known_hands_ns(spot)
        return
    costs[<int>ASSIGNMENTS] = assignments_ns(spot, sizes)
    if spot.size > 2:
        if spot.players == 2:
            estimate_heads_up_omaha(spot, sizes, costs)
        return
    if spot.players == 2 and sizes.to_come <= 2:
        costs[<int>COMBO_LEVELS] = combo_levels_ns(spot, sizes)
    if spot.players == 3:
        costs[<int>THREE_RANGES] = three_ranges_ns(spot, sizes)
        own = 0 if is_known(spot, 0) else 1 if is_known(spot, 1) else 2
        if is_known(spot, own):
            estimate_known_and_two(spot, sizes, own, costs)
    if spot.players > 2 and sizes.to_come <= 2 and spot.request.output != BY_COMBO:
        costs[<int>RUNOUT_RANKS] = runout_ranks_ns(spot, sizes)


cdef void estimate(const Spot *spot, double *costs) noexcept nogil:
    """Fill in the cost of each method that counts, and infinity for one that does not suit the spot."""
    cdef Sizes sizes
    cdef int i
    for i in range(METHOD_COUNT):
        costs[i] = INFINITY
    sizes.to_come, sizes.unseen, sizes.missing = spot.to_come, spot.unseen_count, 0
    sizes.runouts, sizes.ways, sizes.in_all, sizes.most = CHOOSE[sizes.unseen][sizes.to_come], 1, 0, 0
    for i in range(spot.players):
        sizes.hands[i], sizes.missing = hand_count(spot, i), sizes.missing + spot.size - spot.known_size[i]
        sizes.ways, sizes.in_all = sizes.ways * sizes.hands[i], sizes.in_all + sizes.hands[i]
        sizes.most = max(sizes.most, sizes.hands[i])
    if not spot.rules.whole_board and spot.request.output != ODDS:
        estimate_completions(spot, &sizes, costs)
    elif spot.request.output == POTENTIAL:
        costs[<int>COMBO_LEVELS] = combo_levels_ns(spot, &sizes)
    elif spot.request.output == HISTOGRAMS:
        costs[<int>RIVER_SWEEPS] = sizes.runouts * 12000
    elif spot.board_count == 2 and spot.request.output == DETAILS:
        if sizes.to_come <= 2:
            costs[<int>DOUBLE_BOARD] = sizes.ways * sizes.runouts * (sizes.runouts + 20 * spot.size * spot.players)
    else:
        # Shares add up, so they can be found for one board at a time.
        estimate_one_board(spot, &sizes, costs)
        for i in range(METHOD_COUNT):
            costs[i] *= spot.board_count


cdef Pace sampling_pace(const Spot *spot, double fit_rate) noexcept nogil:
    """`fit_rate` is the share of the draws from ranges that end up in a set."""
    cdef Pace pace
    cdef int p, whole_shuffle, best, ranges = 0, free = 0
    for p in range(spot.players):
        if spot.ranges[p] == NULL:
            free += spot.size - spot.known_size[p]
        else:
            ranges += 1
    cdef int new_cards = spot.board_count * spot.to_come or free  # in each round
    cdef double hand_ns = 1.5 * sides(spot) * (spot.size if spot.rules.orders[0].exactly_two else 1)
    pace.set_ns = 2 + ranges * (spot.size + 2.5 / fit_rate)
    pace.round_ns, pace.rounds = 0.5 * new_cards + spot.board_count * spot.players * hand_ns, 1
    if new_cards:
        # The usual optimum for two-stage sampling, but that the rounds of a whole shuffle cancel more of their luck.
        whole_shuffle = (spot.unseen_count - spot.size * ranges) // new_cards
        best = <int>min(sqrt(SPREAD_WITHIN_SET[spot.to_come] * pace.set_ns / pace.round_ns) + 0.5, 256)
        pace.rounds = max(whole_shuffle if not ranges or whole_shuffle < 2 * best < 4 * whole_shuffle else best, 1)
    pace.is_small = 0.25 / (spot.request.wanted_error * spot.request.wanted_error) <= 4 * PILOT_SETS * pace.rounds
    if spot.request.trials:
        pace.rounds = max(min(pace.rounds, spot.request.trials // (4 * PILOT_SETS)), 1)
    elif pace.is_small:
        pace.rounds = 1
    return pace


cdef double sampling_ns(const Spot *spot, Pace pace) noexcept nogil:
    """A share has a variance of at most 1/4."""
    cdef double deals = spot.request.trials or 0.25 / (spot.request.wanted_error * spot.request.wanted_error)
    return 2000 + ceil(deals / PE_SETS) * PE_SETS * (pace.set_ns / pace.rounds + pace.round_ns)


cdef Plan choose_plan(const Spot *spot) noexcept nogil:
    """The cheapest count; or sampling, where that is allowed and cheaper still, unless the hands are all known.

    A spot that must be sampled has no count to compare with.
    """
    cdef double costs[METHOD_COUNT]
    cdef Plan plan
    cdef double sampled_ns
    cdef int i
    plan.method, plan.cost_ns = ASSIGNMENTS, INFINITY
    if not spot.request.must_sample:
        estimate(spot, costs)
        for i in range(METHOD_COUNT):
            if costs[i] < plan.cost_ns:
                plan.method, plan.cost_ns = <MethodName>i, costs[i]
    cdef bint may_sample = plan.cost_ns > spot.request.always_counted_ns and plan.method != KNOWN_HANDS
    if may_sample or spot.request.must_sample:
        sampled_ns = sampling_ns(spot, sampling_pace(spot, 1.0 / spot.players))
        if sampled_ns < plan.cost_ns:
            plan.method, plan.cost_ns = SAMPLING, sampled_ns
    return plan
