"""What every method of equity is: a way to add up the totals of totals.pxd for a spot. One object serves a game."""

from libc.stdint cimport uint8_t
from libc.stdlib cimport malloc

from pokereval._native.cards.subsets cimport choose
from pokereval._native.equity.card_subsets cimport CardSubsets, start_subsets, take_subset
from pokereval._native.equity.costs cimport hand_count
from pokereval._native.equity.players cimport bits_of
from pokereval._native.equity.spot cimport BY_COMBO, is_known
from pokereval._native.equity.symmetry cimport rename_combos
from pokereval._native.equity.totals cimport DEALS
from pokereval._native.kernels cimport PE_COMBOS

cdef double ONE = 1


cdef class Method:
    """Its `scratch_size` bytes of scratch are a thread's own. They start as zeros, and stay between jobs."""

    cdef int prepare(self, Job *job) noexcept nogil:
        """Do what all the parts share, and set their number if that is not 1."""
        return 0

    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil:
        """Add some parts to the totals."""
        return NO_ANSWER

    cdef int end_stage(self, Job *job, double *totals) noexcept nogil:
        """Look at the totals of all the parts. A method that GOES_ON clears them, and sets new parts."""
        return 0


cdef void *keep_block(Job *job, void *block) noexcept nogil:
    """Take what malloc gave, to free it with the job."""
    job.blocks[job.block_count] = block
    job.block_count += 1
    return block


cdef void sort_players(Job *job, int first) noexcept nogil:
    """Put the players from `first` on in rising order of their numbers of hands."""
    cdef const Spot *spot = job.spot
    cdef Spot *moved = &job.reordered
    cdef double counts[PE_PLAYERS]
    cdef bint has_moved = False
    cdef int p, at
    for p in range(spot.players):
        counts[p], at = hand_count(spot, p) - is_known(spot, p), p
        while at > first and counts[job.order[at - 1]] > counts[p]:
            job.order[at], at, has_moved = job.order[at - 1], at - 1, True
        job.order[at] = p
    if has_moved:
        moved[0], job.spot = spot[0], moved
        for p in range(spot.players):
            at = job.order[p]
            memcpy(moved.known[p], spot.known[at], 8)
            moved.known_size[p], moved.known_bits[p] = spot.known_size[at], spot.known_bits[at]
            moved.ranges[p] = spot.ranges[at]


cdef int list_hands(Job *job, int player) noexcept nogil:
    """List the hands that a player may have in the job's spot."""
    cdef const Spot *spot = job.spot
    cdef const HandList *every = NULL if spot.ranges[player] == NULL else &spot.ranges[player].hands
    cdef int i, size = spot.size, known = spot.known_size[player]
    cdef Py_ssize_t hand, count = 0
    cdef CardSubsets subsets
    if is_known(spot, player):
        job.hands[player] = HandList(1, &spot.known[player][0], &spot.known_bits[player], &ONE)
        return 0
    cdef Py_ssize_t most = every.count if every else choose(spot.unseen_count, size - known)
    cdef uint64_t *bits = <uint64_t *>keep_block(job, malloc(most * (16 + size) + 8))
    if bits == NULL:
        return NO_MEMORY
    cdef double *weights = <double *>(bits + most)
    cdef uint8_t *cards = <uint8_t *>(weights + most)
    if every:
        for hand in range(most):
            for i in range(size):
                cards[count * size + i] = every.cards[hand * size + i]
            bits[count], weights[count] = every.bits[hand], every.weights[hand]
            count += not every.bits[hand] & ~spot.unseen
    else:
        count = start_subsets(&subsets, spot.unseen, size - known, 0)
        for hand in range(most):
            memcpy(cards + hand * size, spot.known[player], 8)
            take_subset(&subsets, cards + hand * size + known)
            bits[hand], weights[hand] = bits_of(cards + hand * size, size), 1
    job.hands[player] = HandList(count, cards, bits, weights)
    return 0


cdef int list_assignments(Job *job, int assigned) noexcept nogil:
    """List everybody's hands, and make a part of each assignment to the first `assigned` players."""
    cdef int p
    for p in range(job.spot.players):
        if list_hands(job, p):
            return NO_MEMORY
        job.parts *= job.hands[p].count if p < assigned else 1
    return 0


cdef void share_among_suits(const Renamings *renamings, double *totals) noexcept nogil:
    """A deal that stood for others gave their totals to its own combo."""
    cdef double own[PE_COMBOS]
    cdef double moved[PE_COMBOS]
    cdef int i, combo
    memcpy(own, totals, sizeof(own))
    for i in range(1, renamings.count):
        rename_combos(renamings.suits[i], own, 1, moved)
        for combo in range(PE_COMBOS):
            totals[combo] += moved[combo]
    for combo in range(PE_COMBOS):
        totals[combo] /= renamings.count


cdef void finish_totals(const Job *job, double *totals) noexcept nogil:
    """Undo what a method did for its own ease."""
    cdef double row[PE_PLAYERS]
    cdef int i, p, players = job.spot.players
    if job.spot.request.output == BY_COMBO:
        if job.renamings.count > 1:
            share_among_suits(&job.renamings, totals)
            share_among_suits(&job.renamings, totals + PE_COMBOS)
    elif job.spot == &job.reordered:
        for i in range(DEALS):
            for p in range(players):
                row[job.order[p]] = totals[i * players + p]
            for p in range(players):
                totals[i * players + p] = row[p]
