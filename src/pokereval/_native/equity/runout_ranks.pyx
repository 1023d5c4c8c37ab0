"""Ranges of two-card hands after the flop: each hand's ranks over all runouts are a row, and rows are compared."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, malloc
from libc.string cimport memcpy, memset

from pokereval._native.arrays cimport on_cache_line
from pokereval._native.backend cimport kernels
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.method cimport (NO_MEMORY, Assignment, Job, Method, advance, cards_held, keep_block,
                                              list_assignments, numbered, sort_players)
from pokereval._native.equity.players cimport HandList
from pokereval._native.equity.spot cimport Spot, open_cards
from pokereval._native.equity.totals cimport DEALS, add_counts
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards
from pokereval._native.kernels cimport (PE_COMBOS, PE_PLAYERS, PE_POT, PE_ROW, pe_counts, pe_order, pe_pair_slot,
                                        pe_slot, pe_suit_ranks)

cnp.import_array()

cdef enum:
    MOST_RUNOUTS = 1184  # those of a flop, padded


cdef struct Runouts:
    int count
    CardSum boards[MOST_RUNOUTS]
    int board_row[MOST_RUNOUTS]  # in pe_side.after_five
    int holding[52][52]  # for each card, the runouts that it is in
    int holding_count[52]
    int flushing[4][3][MOST_RUNOUTS]  # for each suit and number of own cards of it, the runouts that make a flush
    int flushing_count[4][3]
    int width  # of a row of ranks
    const int16_t *rows[PE_PLAYERS]  # by hand


cdef void add_runout(Runouts *runouts, const pe_order *order, CardSum board, const uint8_t *cards,
                     int size) noexcept nogil:
    cdef int i, suit, own, at = runouts.count
    board = runouts.boards[at] = add_cards(order, board, cards, size)
    runouts.board_row[at] = PE_ROW * pe_slot(order, board.key, 5)
    runouts.count += 1
    for i in range(size):
        runouts.holding[cards[i]][runouts.holding_count[cards[i]]] = at
        runouts.holding_count[cards[i]] += 1
    for suit in range(4):
        for own in range(max(5 - <int>(board.key >> (48 + 4 * suit) & 15), 0), 3):
            runouts.flushing[suit][own][runouts.flushing_count[suit][own]] = at
            runouts.flushing_count[suit][own] += 1


cdef void list_runouts(Runouts *runouts, const pe_order *order, const Spot *spot) noexcept nogil:
    cdef CardSum board = sum_cards(order, spot.boards[0], spot.board_size)
    cdef uint8_t cards[2]
    cdef CardSubsets subsets
    for _ in range(start_subsets(&subsets, open_cards(spot, 0), spot.to_come, 0)):
        add_runout(runouts, order, board, take_subset(&subsets, cards), subsets.size)


cdef void fill_row(const Runouts *runouts, const pe_order *order, const uint8_t *cards, const int16_t *plain,
                   int16_t *row) noexcept nogil:
    """From the hand's ranks as if it had no suits: put in its flushes, and take out the runouts that it blocks."""
    cdef CardSum own = sum_cards(order, cards, 2)
    cdef int i, at, suit, held
    memcpy(row, plain, runouts.count * sizeof(int16_t))
    for suit in range(4):
        held = own.key >> (48 + 4 * suit) & 15
        for i in range(runouts.flushing_count[suit][held]):
            at = runouts.flushing[suit][held][i]
            row[at] = order.flush[pe_suit_ranks(runouts.boards[at].bits | own.bits, suit)]
    for held in range(2):
        for i in range(runouts.holding_count[cards[held]]):
            row[runouts.holding[cards[held]][i]] = 0


@cython.final
cdef class RunoutRanks(Method):
    """A part is an assignment of all but the last player, whose hands of equal weight should be neighbours.

    `after_five` is pe_side's.
    """

    cdef cnp.ndarray after_five

    def __init__(self, cnp.ndarray after_five not None):
        self.after_five = after_five

    cdef int prepare(self, Job *job) noexcept nogil:
        cdef Runouts *runouts = <Runouts *>keep_block(job, calloc(1, sizeof(Runouts)))
        cdef int p, hands = 0
        sort_players(job, 0)
        if runouts == NULL or list_assignments(job, job.spot.players - 1):
            return NO_MEMORY
        for p in range(job.spot.players):
            hands += job.hands[p].count
        list_runouts(runouts, job.spot.rules.orders[0], job.spot)
        job.state, runouts.width = runouts, (runouts.count + 31) // 32 * 32
        cdef int16_t *row = <int16_t *>on_cache_line(keep_block(job, malloc(2 * hands * runouts.width + 64)))
        if row == NULL:
            return NO_MEMORY
        for p in range(job.spot.players):
            runouts.rows[p] = row
            self.fill_rows(runouts, job.spot.rules.orders[0], &job.hands[p], row)
            row += job.hands[p].count * runouts.width
        return 0

    cdef void fill_rows(self, const Runouts *runouts, const pe_order *order, const HandList *hands,
                        int16_t *row) noexcept nogil:
        cdef const int16_t *sevens = <const int16_t *>cnp.PyArray_DATA(self.after_five)
        cdef int16_t plain[MOST_RUNOUTS]
        cdef const uint8_t *cards
        cdef int hand, at, pair, known_pair = -1
        for hand in range(hands.count):
            cards = hands.cards + 2 * hand
            pair = pe_pair_slot(cards[0] >> 2, cards[1] >> 2)
            if pair != known_pair:
                known_pair = pair
                for at in range(runouts.count):
                    plain[at] = sevens[runouts.board_row[at] + pair]
            fill_row(runouts, order, cards, plain, row)
            memset(row + runouts.count, 0, (runouts.width - runouts.count) * sizeof(int16_t))
            row += runouts.width

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef const Runouts *runouts = <Runouts *>job.state
        cdef int p, hand, found, last = spot.players - 1
        cdef const HandList *theirs = &job.hands[last]
        cdef const int16_t *earlier[PE_PLAYERS]
        cdef const int16_t *hands[PE_COMBOS]
        cdef Assignment at = numbered(job.hands, last, start)
        cdef int64_t shares = 0
        cdef uint64_t held
        cdef double weight
        cdef pe_counts counts
        memset(&counts, 0, sizeof(counts))
        for _ in range(stop - start):
            held, found = cards_held(job.hands, &at, &weight), 0
            for p in range(last):
                earlier[p] = runouts.rows[p] + at.hand[p] * runouts.width
            advance(job.hands, &at)
            if not held:
                continue
            for hand in range(theirs.count):
                hands[found] = runouts.rows[last] + hand * runouts.width
                found += not theirs.bits[hand] & held
                if found and (hand + 1 == theirs.count or theirs.weights[hand + 1] != theirs.weights[hand]):
                    kernels.compare_hands(earlier, last, hands, found, runouts.width, &counts)
                    add_counts(totals, spot.players, weight * theirs.weights[hand], &counts)
                    for p in range(spot.players):
                        shares += counts.shares[0][p]
                    found = 0
        totals[DEALS * spot.players] += shares // PE_POT
        return 0
