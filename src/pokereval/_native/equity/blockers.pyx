"""Compares every hand of one list with every hand of another that shares no card with it, in linear time.

A sweep from the worst rank to the best keeps the second list's weight seen so far, for each subset of cards that both
lists have. By inclusion and exclusion, the weight that a hand does not block is the sum over its own subsets, taken
away for those with an odd number of cards. The functions return -1 where memory runs out.
"""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from pokereval._native.cards.subsets cimport choose
from pokereval._native.kernels cimport PE_LOSE, PE_NO_LOW, PE_TIE, PE_WIN

cdef enum:
    HIGH_RANKS = 7463
    LOW_RANKS = 57

cdef int32_t BINOMIAL[52][8]
cdef int32_t FIRST_OF_SIZE[9]  # subsets are numbered by size, and then in colex order
for size in range(8):
    FIRST_OF_SIZE[size + 1] = FIRST_OF_SIZE[size] + choose(52, size)
    for card in range(52):
        BINOMIAL[card][size] = choose(card, size)


cdef inline int list_subsets(const uint8_t *cards, int size, int most, int32_t *numbers, uint8_t *sizes) noexcept nogil:
    """List a hand's subsets of up to `most` cards, and return how many there are."""
    cdef int count = 1, i, earlier
    cdef uint8_t rising[8]
    for i in range(size):
        earlier = i
        while earlier and rising[earlier - 1] > cards[i]:
            rising[earlier], earlier = rising[earlier - 1], earlier - 1
        rising[earlier] = cards[i]
    numbers[0] = sizes[0] = 0
    for i in range(size):
        for earlier in range(count):
            if sizes[earlier] < most:
                sizes[count] = sizes[earlier] + 1
                numbers[count] = numbers[earlier] + BINOMIAL[rising[i]][sizes[count]]
                count += 1
    for i in range(count):
        numbers[i] += FIRST_OF_SIZE[sizes[i]]
    return count


cdef int find_shared_subsets(SharedSubsets *shared) noexcept nogil:
    """Fill in each hand's subsets, keeping those that both lists have. Free them even if this fails."""
    cdef int most = min(shared.lists[0].size, shared.lists[1].size), side, hand, i, kept
    cdef int32_t numbers[128]
    cdef uint8_t sizes[128]
    cdef SweptList *hands
    # By subset: 0 at first, -1 once the first list has it, and then its number among the shared ones, from 1.
    cdef int32_t *marks = <int32_t *>calloc(FIRST_OF_SIZE[most + 1], sizeof(int32_t))
    cdef bint is_short = marks == NULL
    shared.count = 0
    for side in range(2):
        hands = &shared.lists[side]
        hands.first_subset = <int32_t *>malloc((hands.count + 1) * sizeof(int32_t))
        hands.subsets = <uint32_t *>malloc(((<size_t>hands.count << hands.size) + 1) * sizeof(uint32_t))
        is_short |= hands.first_subset == NULL or hands.subsets == NULL
    if is_short:
        free(marks)
        return -1
    hands = &shared.lists[0]
    for hand in range(hands.count):
        for i in range(list_subsets(hands.cards + hand * hands.size, hands.size, most, numbers, sizes)):
            marks[numbers[i]] = -1
    for side in range(1, -1, -1):
        hands, kept = &shared.lists[side], 0
        for hand in range(hands.count):
            hands.first_subset[hand] = kept
            for i in range(list_subsets(hands.cards + hand * hands.size, hands.size, most, numbers, sizes)):
                if side and marks[numbers[i]] < 0:
                    shared.count += 1
                    marks[numbers[i]] = shared.count
                hands.subsets[kept] = 2 * (marks[numbers[i]] - 1) + sizes[i] % 2
                kept += marks[numbers[i]] > 0
        hands.first_subset[hands.count] = kept
    free(marks)
    return 0


cdef void free_shared_subsets(SharedSubsets *shared) noexcept nogil:
    cdef int side
    for side in range(2):
        free(shared.lists[side].first_subset)
        free(shared.lists[side].subsets)


cdef void sort_by_rank(const int16_t *ranks, int count, int32_t *order) noexcept nogil:
    cdef int32_t starts[HIGH_RANKS]
    cdef int i, before = 0
    memset(starts, 0, sizeof(starts))
    for i in range(count):
        starts[ranks[i]] += 1
    for i in range(HIGH_RANKS):
        starts[i], before = before, before + starts[i]
    for i in range(count):
        order[starts[ranks[i]]] = i
        starts[ranks[i]] += 1


cdef struct Seen:
    # [subset][class of low]: the weight seen with that low or a worse one, already negative for an odd subset.
    double *weight
    int classes
    uint8_t class_of[LOW_RANKS]  # class 0 is no low


cdef inline void add_hand(Seen *seen, const SweptList *hands, int hand, double weight, int low,
                          int classes) noexcept nogil:
    cdef double[2] signed_weight = [weight, -weight]
    cdef uint32_t subset
    cdef int i, c
    for i in range(hands.first_subset[hand], hands.first_subset[hand + 1]):
        subset = hands.subsets[i]
        for c in range(low, classes):
            seen.weight[(subset >> 1) * classes + c] += signed_weight[subset & 1]


cdef inline void read_hand(const Seen *seen, const SweptList *hands, int hand, double weight, int low, int classes,
                           double *by_low) noexcept nogil:
    """Add the weight seen that a hand does not block, by how the hand's low fares against it."""
    cdef const double *weights
    cdef double worse = 0, no_better = 0, every = 0
    cdef int i
    for i in range(hands.first_subset[hand], hands.first_subset[hand + 1]):
        weights = seen.weight + (hands.subsets[i] >> 1) * classes
        every += weights[classes - 1]
        if classes > 1:
            worse, no_better = worse + weights[max(low - 1, 0)], no_better + weights[low]
    if classes == 1:
        by_low[PE_NO_LOW] += weight * every
        return
    by_low[PE_LOSE] += weight * (every - no_better)
    if low:
        by_low[PE_WIN] += weight * worse
        by_low[PE_TIE] += weight * (no_better - worse)
    else:
        by_low[PE_NO_LOW] += weight * no_better


cdef struct Sweep:
    const SweptList *lists
    const Ranked *ranked
    int32_t *order[2]  # of each list's hands, by rank
    bint is_weighted
    int added  # how many of the second list have been seen
    Seen seen


cdef inline bint add_up_to(Sweep *sweep, int rank, int classes) noexcept nogil:
    """See the second list's hands of up to a rank. Returns whether there were any more."""
    cdef const SweptList *theirs = &sweep.lists[1]
    cdef const int16_t *ranks = sweep.ranked.high[1]
    cdef int hand, before = sweep.added
    while sweep.added < theirs.count and ranks[sweep.order[1][sweep.added]] <= rank:
        hand, sweep.added = sweep.order[1][sweep.added], sweep.added + 1
        if ranks[hand]:
            add_hand(&sweep.seen, theirs, hand, theirs.weights[hand] if sweep.is_weighted and theirs.weights else 1,
                     sweep.seen.class_of[sweep.ranked.low[1][hand]] if classes > 1 else 0, classes)
    return sweep.added > before


cdef inline void read_hands(const Sweep *sweep, int first, int stop, int classes, double *by_low) noexcept nogil:
    """Find the weight seen that some of the first list, in their order, do not block."""
    cdef const SweptList *ours = &sweep.lists[0]
    cdef int at, hand
    memset(by_low, 0, 4 * sizeof(double))
    for at in range(first, stop):
        hand = sweep.order[0][at]
        read_hand(&sweep.seen, ours, hand, ours.weights[hand] if sweep.is_weighted and ours.weights else 1,
                  sweep.seen.class_of[sweep.ranked.low[0][hand]] if classes > 1 else 0, classes, by_low)


cdef inline void pass_ranks(Sweep *sweep, int classes, double met, pe_outcomes *outcomes) noexcept nogil:
    cdef const int16_t *ranks = sweep.ranked.high[0]
    cdef double[4] beaten = [0, 0, 0, 0], not_better = [0, 0, 0, 0], found = [0, 0, 0, 0]
    cdef int i, rank, first_live = 0, first, stop, count = sweep.lists[0].count
    while first_live < count and not ranks[sweep.order[0][first_live]]:
        first_live += 1
    stop = first_live
    while stop < count:
        first, rank = stop, ranks[sweep.order[0][stop]]
        while stop < count and ranks[sweep.order[0][stop]] == rank:
            stop += 1
        add_up_to(sweep, rank - 1, classes)
        read_hands(sweep, first, stop, classes, found)
        for i in range(4):
            beaten[i] += found[i]
        if add_up_to(sweep, rank, classes):
            read_hands(sweep, first, stop, classes, found)
        for i in range(4):
            not_better[i] += found[i]
    if sweep.ranked.low[0] == NULL:
        found[PE_NO_LOW] = met
    else:
        add_up_to(sweep, HIGH_RANKS, classes)
        read_hands(sweep, first_live, count, classes, found)
    for i in range(4):
        outcomes.weight[PE_WIN][i] += beaten[i]
        outcomes.weight[PE_TIE][i] += not_better[i] - beaten[i]
        outcomes.weight[PE_LOSE][i] += found[i] - not_better[i]


cdef int sweep_pairs(const SharedSubsets *shared, const Ranked *ranked, bint is_weighted, double met,
                     pe_outcomes *outcomes) noexcept nogil:
    """Add the first list's outcomes against the second. Unless `is_weighted`, every pair counts 1.

    In a game with no low, the losses are what is left of `met`, which saves a pass.
    """
    cdef Sweep sweep
    cdef Seen *seen = &sweep.seen
    cdef int side, i
    memset(&sweep, 0, sizeof(sweep))
    sweep.lists = &shared.lists[0]
    sweep.ranked, sweep.is_weighted = ranked, is_weighted
    if ranked.low[0] != NULL:
        for side in range(2):
            for i in range(shared.lists[side].count):
                seen.class_of[ranked.low[side][i]] = 1
    seen.class_of[0], seen.classes = 0, 1
    for i in range(1, LOW_RANKS):
        if seen.class_of[i]:
            seen.class_of[i], seen.classes = seen.classes, seen.classes + 1
    seen.weight = <double *>calloc(<size_t>shared.count * seen.classes + 1, sizeof(double))
    sweep.order[0] = <int32_t *>malloc((shared.lists[0].count + shared.lists[1].count + 1) * sizeof(int32_t))
    cdef bint is_short = seen.weight == NULL or sweep.order[0] == NULL
    if not is_short:
        sweep.order[1] = sweep.order[0] + shared.lists[0].count
        for side in range(2):
            sort_by_rank(ranked.high[side], shared.lists[side].count, sweep.order[side])
        if seen.classes == 1:  # a constant count simplifies the inner loops
            pass_ranks(&sweep, 1, met, outcomes)
        else:
            pass_ranks(&sweep, seen.classes, met, outcomes)
    free(seen.weight)
    free(sweep.order[0])
    return -is_short
