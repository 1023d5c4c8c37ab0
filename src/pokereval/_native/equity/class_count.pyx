"""Counts blocks of Omaha classes: weighs each class for each subset of cards, and adds up what the kernel makes of it.

By inclusion and exclusion, what is found for a subset with an odd number of cards is taken away.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from pokereval._native.backend cimport kernels
from pokereval._native.equity.class_blocks cimport Block, SortedHands
from pokereval._native.equity.class_costs cimport compare_ns, sweep_ns
from pokereval._native.equity.contests cimport record_size
from pokereval._native.kernels cimport PE_CONTEST_STEP, pe_class_list, pe_omaha_block, pe_record_slice

cdef enum:
    SUITINGS = 1 << 12  # of six cards


cdef struct Room:
    # For one block at a time. Its subsets are told apart by their suits, and numbered from 1. Row 0 of an array that is
    # by subset takes the hands of the second player whose subset the first has not.
    pe_omaha_block block
    double *weights[2]
    double *scores
    uint16_t number_of[SUITINGS]
    uint16_t suits_of[SUITINGS + 1]
    uint32_t hands[2][SUITINGS + 1]
    double met[SUITINGS + 1]  # the second player's weight


# [a bit for each card that is chosen][the suits of all]: the suits of those chosen
cdef uint16_t CHOSEN_SUITS[64][SUITINGS]


cdef void fill_chosen_suits() noexcept nogil:
    cdef int chosen, suits, rest
    for chosen in range(1, 64):
        for suits in range(SUITINGS):
            rest = CHOSEN_SUITS[chosen >> 1][suits >> 2]
            CHOSEN_SUITS[chosen][suits] = rest << 2 | suits & 3 if chosen & 1 else rest


fill_chosen_suits()


cdef Room *new_room(const ClassBlocks *built, void *scratch) noexcept nogil:
    cdef size_t weights = built.most_weights, classes = built.most_classes
    cdef Room *room = <Room *>malloc(sizeof(Room) + weights * (2 * sizeof(double) + sizeof(int32_t))
                                     + classes * (sizeof(void *) + sizeof(pe_record_slice)))
    if room != NULL:
        memset(room.number_of, 0, sizeof(room.number_of))
        room.block.contests, room.block.scratch = &built.contests.laid_out, scratch
        room.weights[0] = <double *>(room + 1)
        room.scores = room.weights[0] + weights
        room.block.ours.records = <const uint8_t **>(room.scores + weights)
        room.block.ours.listed = <int32_t *>(room.block.ours.records + classes)
        room.block.ours.slices = <pe_record_slice *>(room.block.ours.listed + weights)
    return room


cdef inline int number_subset(Room *room, int suits) noexcept nogil:
    cdef int number = room.block.subsets + 1
    room.block.subsets, room.number_of[suits], room.suits_of[number] = number, number, suits
    room.hands[0][number] = room.hands[1][number] = 0
    memset(room.weights[0] + <size_t>number * room.block.ours.count, 0, room.block.ours.count * sizeof(double))
    return number


cdef inline void weigh_classes(const ClassBlocks *built, const Block *block, int player, bint by_hand,
                               Room *room) noexcept nogil:
    """The first player's come first. `by_hand` only marks them, with a weight of 1."""
    cdef SortedHands hands = built.hands[player]
    cdef pe_class_list *classes = &room.block.theirs if player else &room.block.ours
    cdef const uint16_t *chosen_suits
    cdef double *weights = room.weights[player] - 1
    cdef size_t subset, count = classes.count
    cdef uint32_t member, hand
    cdef int number, last = -1
    for member in range(block.first, block.stop):
        number, chosen_suits = built.members[member] >> 6, CHOSEN_SUITS[built.members[member] & 63]
        if hands.starts[number] == hands.starts[number + 1]:
            continue
        weights, last = weights + (number != last), number
        classes.records[weights - room.weights[player]] = built.records + <size_t>number * record_size(built.contests)
        for hand in range(hands.starts[number], hands.starts[number + 1]):
            subset = room.number_of[chosen_suits[hands.suits[hand]]]
            if not player and not subset:
                subset = number_subset(room, chosen_suits[hands.suits[hand]])
            if by_hand and not player:
                weights[subset * count] = 1
            else:
                weights[subset * count] += hands.weights[hand]
            if not by_hand:
                room.hands[player][subset] += 1


cdef double total_of(const double *values, size_t count, double *nonzero) noexcept nogil:
    cdef double[4] sums = [0, 0, 0, 0]
    cdef size_t at, found = 0
    cdef int i
    for at in range(count // 4):
        for i in range(4):
            sums[i] += values[4 * at + i]
    for at in range(count - count % 4, count):
        sums[0] += values[at]
    for at in range(count):
        found += values[at] != 0
    nonzero[0] += found
    return sums[0] + sums[1] + sums[2] + sums[3]


cdef void add_by_hand(const ClassBlocks *built, const Block *block, const Room *room, double sign, bint adds_met,
                      Sums *sums) noexcept nogil:
    cdef SortedHands hands = built.hands[0]
    cdef const uint16_t *chosen_suits
    cdef const double *scores = room.scores - 1
    cdef double score_scale = sign * sums.score_scale, met_scale = sign * sums.met_scale * adds_met
    cdef uint64_t *by_hand = <uint64_t *>sums.by_hand  # a sum over only some of the subsets may overflow
    cdef size_t subset, hand, count = block.classes[0]
    cdef uint32_t member
    cdef int number, last = -1
    for member in range(block.first, block.stop):
        number, chosen_suits = built.members[member] >> 6, CHOSEN_SUITS[built.members[member] & 63]
        if hands.starts[number] == hands.starts[number + 1]:
            continue
        scores, last = scores + (number != last), number
        for hand in range(hands.starts[number], hands.starts[number + 1]):
            subset = room.number_of[chosen_suits[hands.suits[hand]]]
            by_hand[2 * hand] += <int64_t>(scores[subset * count] * score_scale)
            by_hand[2 * hand + 1] += <int64_t>(room.met[subset] * met_scale)


cdef void count_block(const ClassBlocks *built, const Block *block, Room *room, Sums *sums) noexcept nogil:
    cdef pe_omaha_block *counted = &room.block
    cdef size_t at, subset, ours = block.classes[0], theirs = block.classes[1]
    cdef double met = 0, pairs = 0, weights = 0, score = 0, sign = -1 if block.size % 2 else 1
    cdef int high, low, contests = min(counted.stop, counted.contests.count) - counted.first
    counted.subsets, counted.ours.count, counted.theirs.count = 0, ours, theirs
    counted.theirs.records, counted.theirs.slices = counted.ours.records + ours, counted.ours.slices + ours
    if sums.by_hand:  # a constant argument takes the test out of the inner loop
        weigh_classes(built, block, 0, True, room)
    else:
        weigh_classes(built, block, 0, False, room)
    cdef size_t subsets = counted.subsets
    room.weights[1] = room.weights[0] + (subsets + 1) * ours
    counted.theirs.listed = counted.ours.listed + subsets * (ours + 1)
    memset(room.weights[1], 0, (subsets + 1) * theirs * sizeof(double))
    if sums.by_hand:
        weigh_classes(built, block, 1, True, room)
    else:
        weigh_classes(built, block, 1, False, room)
    for subset in range(1, subsets + 1):
        room.met[subset] = total_of(room.weights[1] + subset * theirs, theirs, &weights)
        met += room.met[subset] * total_of(room.weights[0] + subset * ours, ours, &weights)
        pairs += <double>room.hands[0][subset] * room.hands[1][subset]
    if met:
        counted.ours.weights, counted.theirs.weights = room.weights[0] + ours, room.weights[1] + theirs
        counted.is_swept = (sweep_ns(weights, subsets, contests, counted.contests.has_lows)
                            < compare_ns(ours, theirs, subsets, contests, counted.contests.has_lows))
        counted.scores = NULL if sums.wants_tallies else room.scores + ours
        memset(counted.tallies, 0, sizeof(counted.tallies))
        if counted.scores:
            memset(counted.scores, 0, subsets * ours * sizeof(double))
        kernels.omaha_block(counted)
        if sums.by_hand:
            add_by_hand(built, block, room, sign, counted.first == 0, sums)
        elif counted.scores:
            for at in range(subsets * ours):
                score += counted.ours.weights[at] * counted.scores[at]
            sums.score += sign * score
        else:
            for high in range(3):
                for low in range(4):
                    sums.tallies[high][low] += sign * counted.tallies[high][low]
    if counted.first == 0:
        sums.met, sums.pairs = sums.met + sign * met, sums.pairs + sign * pairs
    for subset in range(1, subsets + 1):
        room.number_of[room.suits_of[subset]] = 0


cdef inline int contest_at(const ClassBlocks *built, const Block *block, int64_t cost_ns) noexcept nogil:
    """The first of a block's contests that comes after so much of the work of all the blocks."""
    cdef int64_t steps = built.contests.laid_out.width // PE_CONTEST_STEP
    cdef int64_t into = min(max(cost_ns - block.cost_before, 0), block.cost_ns)
    return (steps * into + block.cost_ns - 1) // block.cost_ns * PE_CONTEST_STEP


cdef int count_parts(const ClassBlocks *built, int64_t start, int64_t stop, void *scratch, Sums *sums) noexcept nogil:
    """The parts are equal shares of the estimated work. Returns -1 where memory runs out."""
    cdef int64_t start_ns = built.cost_ns * start // STAGE_PARTS, stop_ns = built.cost_ns * stop // STAGE_PARTS
    cdef int middle, at = 0, above = built.block_count
    cdef Room *room = new_room(built, scratch)
    if room == NULL:
        return -1
    while at + 1 < above:
        middle = (at + above) // 2
        if built.blocks[middle].cost_before <= start_ns:
            at = middle
        else:
            above = middle
    while at < built.block_count and built.blocks[at].cost_before < stop_ns:
        room.block.first = contest_at(built, &built.blocks[at], start_ns)
        room.block.stop = contest_at(built, &built.blocks[at], stop_ns)
        if room.block.first < room.block.stop:
            count_block(built, &built.blocks[at], room, sums)
        at += 1
    free(room)
    return 0
