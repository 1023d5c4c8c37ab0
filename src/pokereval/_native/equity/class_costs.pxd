# What counting Omaha hands by classes takes, in nanoseconds as in costs.pyx.
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.contests cimport MOST_KINDS, Stages, kind_count, stages_of
from pokereval._native.equity.spot cimport DETAILS, Spot


cdef inline double sweep_ns(double weights, double subsets, double contests, bint has_lows) noexcept nogil:
    """`weights` are those of a block that are not 0, for both players."""
    if contests <= 2:  # they are swept one at a time
        return contests * (3 * weights + (1500 if has_lows else 200) * subsets)
    return contests * (4 * weights + 500 * subsets if has_lows else weights + 70 * subsets)


cdef inline double compare_ns(double ours, double theirs, double subsets, double contests,
                              bint has_lows) noexcept nogil:
    cdef double pair_ns = 20 + 0.2 * contests if has_lows else 5 + 0.1 * contests
    return (ours + 1) * (theirs + 1) * pair_ns + ours * subsets * (3 + 0.04 * theirs)


cdef inline double usual_subsets(int kinds, int size) noexcept nogil:
    """How many sets of cards have the same kinds."""
    cdef double subsets = 1
    for _ in range(size):
        subsets *= 2 if kinds == MOST_KINDS else 3.4
    return subsets


cdef inline double block_ns(double our_hands, double their_hands, double ours, double theirs, double subsets,
                            double contests, bint has_lows) noexcept nogil:
    """For a block with so many hands and classes of each player's."""
    subsets = min(subsets, our_hands)
    cdef double weights = min(our_hands, ours * subsets) + min(their_hands, theirs * subsets)
    return 40 + 3 * our_hands + 1.5 * their_hands + 6 * (ours + theirs) + min(
        sweep_ns(weights, subsets, contests, has_lows), compare_ns(ours, theirs, subsets, contests, has_lows))


cdef struct Extent:
    # Of one player's hands.
    double hands, patterns  # of ranks


cdef inline double different(double draws, double among) noexcept nogil:
    """About how many different things some draws give."""
    return draws * among / (draws + among - 1)


cdef inline double class_count(Extent extent, int kinds, int size) noexcept nogil:
    cdef double patterns = max(min(extent.patterns, 0.65 * choose(12 + size, size)), 1)
    return patterns * different(max(extent.hands / patterns, 1), 0.7 * (1 << size) if kinds == MOST_KINDS else 1.2)


cdef inline double share_for_uneven_blocks(int size, double classes) noexcept nogil:
    """With many classes of large hands for both players, blocks are far from alike, and cost less than if they were.

    The numbers are fitted to timings.
    """
    cdef double least = 1 if size == 4 else 0.6 if size == 5 else 0.4
    return (1000 + least * classes) / (1000 + classes)


cdef inline double stage_ns(int kinds, int size, Extent our, Extent their, double contests,
                            bint has_lows) noexcept nogil:
    """Sorting the hands, and then the blocks of each size that both players have, as if those were all alike."""
    cdef int i, used = min(kinds, 23)  # the board has the others
    cdef double keys = 1, choices = 1, our_blocks, their_blocks
    cdef double our_hands = max(our.hands, 1), their_hands = max(their.hands, 1)
    cdef double ours = class_count(our, kinds, size), theirs = class_count(their, kinds, size)
    cdef double cost_ns = (contests * 1500 + 8 * choose(kinds + size, size) + 12 * (our_hands + their_hands)
                           + (ours + theirs) * ((6 << size) + 0.1 * size * contests))
    cdef double share = share_for_uneven_blocks(size, min(ours, theirs))
    for i in range(size + 1):
        our_blocks, their_blocks = different(ours * choices, keys), different(theirs * choices, keys)
        cost_ns += share * our_blocks * their_blocks / keys * block_ns(
            our_hands * choices / our_blocks, their_hands * choices / their_blocks, ours * choices / our_blocks,
            theirs * choices / their_blocks, usual_subsets(kinds, i), contests, has_lows)
        keys, choices = keys * (used + i) / (i + 1), choices * (size - i) / (i + 1)
    return cost_ns


cdef inline double classes_ns(const Spot *spot, Extent ours, Extent theirs) noexcept nogil:
    cdef Stages stages = stages_of(spot)
    cdef bint is_split = spot.rules.orders[1] != NULL, has_lows = is_split and spot.request.output == DETAILS
    cdef int stage, kinds
    cdef double contests, cost_ns = 0
    for stage in range(stages.count):
        kinds = kind_count(stages.suits[stage])
        if stage:  # with the flushes and without
            contests = 2 * choose(10 + spot.to_come, spot.to_come)
        else:
            contests = choose(min(kinds, 24) + spot.to_come - 1, spot.to_come)
        contests *= 1.5 if is_split and not has_lows else 1
        cost_ns += stage_ns(kinds, spot.size, ours, theirs, contests, has_lows)
    return cost_ns
