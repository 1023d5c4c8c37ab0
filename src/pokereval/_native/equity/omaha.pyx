"""Heads-up Omaha: each hand by itself against every hand or against a list, and two lists against each other."""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.blockers cimport Ranked, SharedSubsets, find_shared_subsets, sweep_pairs
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.costs cimport runouts_of_a_deal
from pokereval._native.equity.counter cimport Lanes
from pokereval._native.equity.method cimport (NO_ANSWER, NO_MEMORY, Job, Method, first_holding, keep_block,
                                              least_precise_share, list_hands, sort_players)
from pokereval._native.equity.players cimport HandList
from pokereval._native.equity.spot cimport Spot, open_cards
from pokereval._native.equity.totals cimport DEALS, Winners, add_outcomes
from pokereval._native.kernels cimport (PE_NO_LOW, PE_TIE, pe_board_row, pe_count_bits, pe_holding, pe_long_suit,
                                        pe_lowest_bit, pe_omaha_flush, pe_order, pe_outcomes, pe_pair_slot,
                                        pe_runout_sets, pe_slot, pe_suit_ranks)
from pokereval._native.ranking.evaluator cimport CardSum, sum_cards


cdef class HandByHand(Method):
    """Takes the narrower player's hands one at a time, each in some steps. A part is one step for one hand."""

    cdef int64_t prepare_steps(self, Job *job) noexcept nogil:
        """Returns the steps for one hand, or -1 where memory runs out."""
        return 0

    cdef void count_hand(self, const Job *job, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        pass

    cdef int prepare(self, Job *job) noexcept nogil:
        sort_players(job, 0)
        cdef int64_t steps = self.prepare_steps(job)
        if steps < 0 or list_hands(job, 0):
            return NO_MEMORY
        job.parts = job.hands[0].count * steps
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef const HandList *ours = &job.hands[0]
        cdef int64_t at, steps = job.parts // ours.count
        cdef pe_holding hand
        cdef pe_outcomes outcomes
        first_holding(spot, &hand)
        for at in range(start // steps, (stop + steps - 1) // steps):
            memcpy(hand.own, ours.cards + at * spot.size, spot.size)
            hand.own_size, hand.own_bits, hand.unseen = spot.size, ours.bits[at], open_cards(spot, 1) & ~ours.bits[at]
            memset(&outcomes, 0, sizeof(outcomes))
            self.count_hand(job, &hand, max(start - at * steps, 0), min(stop - at * steps, steps), scratch, &outcomes)
            add_outcomes(totals, 2, ours.weights[at], &outcomes, 1, Winners(2, 2))
            totals[2 * DEALS] += outcomes.deals
        return 0


@cython.final
cdef class OmahaUnknown(HandByHand):
    """The other player may have any hand. A step is a lane."""

    cdef Lanes lanes

    def __init__(self, Lanes lanes not None):
        self.lanes = lanes

    cdef int64_t prepare_steps(self, Job *job) noexcept nogil:
        job.start_ns = 2500 << 2 * (job.spot.size - 3)
        return self.lanes.counts[job.spot.to_come]

    cdef void count_hand(self, const Job *job, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        cdef int size = job.spot.to_come
        kernels.omaha_unknown(job.spot.rules.orders, hand, self.lanes.ranks[size] + start * size, stop - start,
                              outcomes)


@cython.final
cdef class OmahaList(HandByHand):
    """After the flop. A step is one of the other player's hands."""

    def __init__(self):
        self.scratch_size = sizeof(pe_runout_sets)

    cdef int64_t prepare_steps(self, Job *job) noexcept nogil:
        job.start_ns = 400000 if job.spot.to_come == 2 else 30000
        if job.spot.ranges[1] != NULL:  # the kernel passes over those that are blocked
            job.hands[1] = job.spot.ranges[1].hands
        elif list_hands(job, 1):
            return -1
        return job.hands[1].count

    cdef void count_hand(self, const Job *job, const pe_holding *hand, int64_t start, int64_t stop, void *scratch,
                         pe_outcomes *outcomes) noexcept nogil:
        kernels.omaha_against(job.spot.rules.orders, hand, job.hands[1].cards + start * hand.own_size,
                              job.hands[1].weights + start, stop - start, <pe_runout_sets *>scratch, outcomes)


cdef void rank_pairs(const pe_order *order, CardSum board, int size, int16_t by_cards[52][64]) noexcept nogil:
    """Rank every two cards, in either order, with three of the board."""
    cdef const int16_t *row = pe_board_row(order, pe_slot(order, board.key, size), size)
    cdef unsigned long_suit = pe_long_suit(board.key, 3)
    cdef int high, low, suit
    for high in range(52):
        for low in range(high):
            by_cards[high][low] = by_cards[low][high] = row[pe_pair_slot(high >> 2, low >> 2)]
    if long_suit:
        suit = pe_lowest_bit(long_suit) // 4
        for high in range(suit, 52, 4):
            for low in range(suit, high, 4):
                by_cards[high][low] = by_cards[low][high] = max(by_cards[high][low], pe_omaha_flush(
                    order, 1 << (high >> 2) | 1 << (low >> 2), pe_suit_ranks(board.bits, suit)))


cdef inline void rank_hands(const HandList *hands, int size, int16_t by_cards[52][64], uint64_t board_bits,
                            int16_t *ranks) noexcept nogil:
    cdef const uint8_t *cards = hands.cards
    cdef Py_ssize_t hand
    cdef int i, j, best
    for hand in range(hands.count):
        best = 0
        for i in range(1, size):
            for j in range(i):
                best = max(best, by_cards[cards[i]][cards[j]])
        ranks[hand], cards = 0 if hands.bits[hand] & board_bits else best, cards + size


cdef struct RangePair:
    SharedSubsets shared
    double deals, met  # the number and the weight of all the deals


cdef int16_t *make_room(const Job *job, Ranked *ranked) noexcept nogil:
    """Give every hand a rank of 1, in new memory, which it returns."""
    cdef Py_ssize_t i, first = job.hands[0].count, count = first + job.hands[1].count
    cdef int16_t *ranks = <int16_t *>malloc(2 * count * sizeof(int16_t))
    if ranks != NULL:
        for i in range(2 * count):
            ranks[i] = 1
        ranked.high[0], ranked.high[1] = ranks, ranks + first
        ranked.low[0], ranked.low[1] = ranks + count if job.spot.rules.orders[1] else NULL, ranks + count + first
    return ranks


cdef double unblocked_pairs(const Job *job, bint is_weighted) noexcept nogil:
    """Weigh or count the pairs of hands that share no card; -1 where memory runs out."""
    cdef Ranked ranked
    cdef int16_t *store = make_room(job, &ranked)
    cdef pe_outcomes outcomes
    memset(&outcomes, 0, sizeof(outcomes))
    ranked.low[0] = NULL
    cdef bint is_short = store == NULL or sweep_pairs(&(<RangePair *>job.state).shared, &ranked, is_weighted, 0,
                                                      &outcomes)
    free(store)
    return -1 if is_short else outcomes.weight[PE_TIE][PE_NO_LOW]


@cython.final
cdef class Blockers(Method):
    """Two players' lists, for blockers.pyx to sweep. A part is one runout."""

    cdef int prepare(self, Job *job) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef RangePair *pair = <RangePair *>keep_block(job, malloc(sizeof(RangePair)))
        cdef double[2] in_all = [0, 0]
        cdef Py_ssize_t hand
        cdef int side, status
        if pair == NULL or list_hands(job, 0) or list_hands(job, 1):
            return NO_MEMORY
        job.state = pair
        for side in range(2):
            pair.shared.lists[side].count, pair.shared.lists[side].size = job.hands[side].count, spot.size
            pair.shared.lists[side].cards = job.hands[side].cards
            pair.shared.lists[side].weights = job.hands[side].weights
            for hand in range(job.hands[side].count):
                in_all[side] += job.hands[side].weights[hand]
        status = find_shared_subsets(&pair.shared)
        for side in range(2):
            keep_block(job, pair.shared.lists[side].first_subset)
            keep_block(job, pair.shared.lists[side].subsets)
        if status:
            return NO_MEMORY
        cdef double pairs = unblocked_pairs(job, False), weight = unblocked_pairs(job, True)
        if pairs < 0 or weight == -1:
            return NO_MEMORY
        pair.deals, pair.met = pairs * runouts_of_a_deal(spot), weight * runouts_of_a_deal(spot)
        job.parts = choose(pe_count_bits(open_cards(spot, 0)), spot.to_come) if pairs else 0
        return NO_ANSWER if pairs and weight < least_precise_share() * in_all[0] * in_all[1] else 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef const RangePair *pair = <RangePair *>job.state
        cdef const pe_order *const *orders = &spot.rules.orders[0]
        cdef Ranked ranked
        cdef int16_t *store = make_room(job, &ranked)
        cdef int16_t by_cards[52][64]
        cdef CardSubsets subsets
        cdef uint8_t board[8]
        cdef pe_outcomes outcomes
        cdef CardSum cards
        cdef int16_t *ranks
        cdef int half, side, status = 0, shown = spot.board_size
        cdef double met = 0 if start else pair.met
        if store == NULL:
            return NO_MEMORY
        memset(&outcomes, 0, sizeof(outcomes))
        memcpy(board, spot.boards[0], 8)
        start_subsets(&subsets, open_cards(spot, 0), spot.to_come, start)
        for _ in range(stop - start):
            take_subset(&subsets, board + shown)
            for half in range(2 if orders[1] else 1):
                cards = sum_cards(orders[half], board, shown + spot.to_come)
                rank_pairs(orders[half], cards, shown + spot.to_come, by_cards)
                for side in range(2):
                    ranks = <int16_t *>(ranked.low[side] if half else ranked.high[side])
                    if spot.size == 4:  # a constant size unrolls
                        rank_hands(&job.hands[side], 4, by_cards, cards.bits, ranks)
                    else:
                        rank_hands(&job.hands[side], spot.size, by_cards, cards.bits, ranks)
            status |= sweep_pairs(&pair.shared, &ranked, True, met, &outcomes)
            met = 0
        free(store)
        add_outcomes(totals, 2, 1, &outcomes, 1, Winners(2, 2))
        if not start:
            totals[2 * DEALS] += pair.deals
        return NO_MEMORY if status else 0
