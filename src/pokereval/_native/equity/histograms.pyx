"""Every combo's equity on each river of a flop or a turn, by the sweep of kernels/solving/matchups_kernel.h."""

cimport cython
from libc.math cimport floor, frexp, ldexp
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport malloc

from pokereval._native.backend cimport kernels
from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.method cimport NO_MEMORY, Job, Method, combo_weight, keep_block
from pokereval._native.equity.players cimport bit_of, combo_of
from pokereval._native.equity.spot cimport Spot, open_cards
from pokereval._native.kernels cimport PE_COMBOS, pe_lined_up
from pokereval._native.ranking.evaluator cimport CardSum, add_cards, sum_cards
from pokereval._native.solving.matchups cimport line_up

cdef enum:
    # The sweep takes blocked weight off, which would drown a small weight beside a large one. So the weights are cut
    # into pieces of this many bits, with which its sums are exact.
    PIECE_BITS = 41
    MOST_PIECES = 28


cdef struct Pieces:
    int count
    double weights[MOST_PIECES][PE_COMBOS]


cdef struct Scratch:
    double sweeping[2 * PE_COMBOS]
    double found[PE_COMBOS]
    double sums[2][PE_COMBOS]  # the weight beaten less that which beats, and all that is met
    pe_lined_up line


cdef void cut_weights(const Spot *spot, Pieces *pieces) noexcept nogil:
    """Cut until each weight is matched to 12 digits."""
    cdef double weights[PE_COMBOS]
    cdef double left[PE_COMBOS]
    cdef double *piece
    cdef double largest = 0
    cdef int low, high, combo, exponent
    for high in range(52):
        for low in range(high):
            combo = combo_of(low, high)
            weights[combo] = left[combo] = (0 if (bit_of(low) | bit_of(high)) & ~open_cards(spot, 1)
                                            else combo_weight(spot, 1, low, high))
            largest = max(largest, left[combo])
    pieces.count = 0
    while largest:
        frexp(largest, &exponent)
        piece, largest, exponent = pieces.weights[pieces.count], 0, exponent - PIECE_BITS
        pieces.count += 1
        for combo in range(PE_COMBOS):
            piece[combo] = ldexp(floor(ldexp(left[combo], -exponent)), exponent)
            left[combo] -= piece[combo]
            if left[combo] <= weights[combo] * 1e-12:
                left[combo] = 0
            largest = max(largest, left[combo])


cdef void add_river(const Pieces *pieces, int bins, Scratch *scratch, double *totals) noexcept nogil:
    cdef int piece, is_met, combo
    cdef double met, equity
    for is_met in range(2):
        for piece in range(pieces.count):
            kernels.sweep_doubles(&scratch.line, pieces.weights[piece], 1, 1, is_met, scratch.sweeping,
                                  &scratch.found[0] if piece else &scratch.sums[is_met][0])
            if piece:
                for combo in range(PE_COMBOS):
                    scratch.sums[is_met][combo] += scratch.found[combo]
    for combo in range(PE_COMBOS):
        met = scratch.sums[1][combo]
        equity = (scratch.sums[0][combo] + met) / (2 * met + (met == 0))
        # The nudge keeps an equity that is exactly on an edge from rounding into the bin below.
        scratch.found[combo] = min(equity * bins + 1e-10, bins - 1)
    for combo in range(PE_COMBOS):
        totals[combo * bins + <int>scratch.found[combo]] += scratch.sums[1][combo]


@cython.final
cdef class RiverSweeps(Method):
    """The first player may have any hand. A part is one runout."""

    def __init__(self):
        self.scratch_size = sizeof(Scratch)

    cdef int prepare(self, Job *job) noexcept nogil:
        job.state = keep_block(job, malloc(sizeof(Pieces)))
        if job.state == NULL:
            return NO_MEMORY
        cut_weights(job.spot, <Pieces *>job.state)
        job.parts = choose(job.spot.unseen_count, job.spot.to_come) if (<Pieces *>job.state).count else 0
        job.start_ns = 1000 * job.spot.request.bins
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        cdef const Spot *spot = job.spot
        cdef CardSum whole, board = sum_cards(spot.rules.orders[0], spot.boards[0], spot.board_size)
        cdef uint8_t runout[2]
        cdef CardSubsets subsets
        start_subsets(&subsets, spot.unseen, spot.to_come, start)
        for _ in range(stop - start):
            whole = add_cards(spot.rules.orders[0], board, take_subset(&subsets, runout), subsets.size)
            line_up(spot.rules.orders[0], whole.key, whole.bits, open_cards(spot, 1) & ~whole.bits,
                    &(<Scratch *>scratch).line)
            add_river(<Pieces *>job.state, spot.request.bins, <Scratch *>scratch, totals)
        return 0
