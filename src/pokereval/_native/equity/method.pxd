from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from pokereval._native.equity.players cimport HandList, bit_of, combo_of
from pokereval._native.equity.spot cimport Spot, open_cards
from pokereval._native.equity.symmetry cimport Renamings
from pokereval._native.kernels cimport PE_PLAYERS, pe_holding


cdef enum:
    # What a method returns in place of 0.
    NO_ANSWER = 1  # by this method: it would be imprecise, or take too many draws
    NO_MEMORY = 2
    GOES_ON = 3  # to another stage


cdef struct Job:
    # One method's work on one spot.
    const Spot *spot  # with the players in the method's order
    int order[PE_PLAYERS]  # where each of them was at first, if `spot` is `reordered`
    Spot reordered
    HandList hands[PE_PLAYERS]  # filled in by list_hands
    Renamings renamings  # under which deals are counted as one
    int64_t parts  # that threads can share
    double cost_ns, start_ns  # of all the parts, and of beginning a run of them
    int64_t done_before, part_size, planned  # the progress of a method that has stages, in units of its own
    void *state  # the method's own
    void (*free_state)(void *state) noexcept nogil  # NULL unless it has more memory than the blocks
    void *blocks[2 * PE_PLAYERS]  # memory that goes with the job
    int block_count


cdef struct Assignment:
    # One hand for each of the first `players`, numbered with the last of them varying fastest.
    int players
    Py_ssize_t hand[PE_PLAYERS]


cdef class Method:
    cdef size_t scratch_size

    cdef int prepare(self, Job *job) noexcept nogil
    cdef int add(self, const Job *job, int64_t start, int64_t stop, void *scratch, double *totals) noexcept nogil
    cdef int end_stage(self, Job *job, double *totals) noexcept nogil


cdef void *keep_block(Job *job, void *block) noexcept nogil
cdef void sort_players(Job *job, int first) noexcept nogil
cdef int list_hands(Job *job, int player) noexcept nogil
cdef int list_assignments(Job *job, int assigned) noexcept nogil
cdef void finish_totals(const Job *job, double *totals) noexcept nogil


cdef inline double least_precise_share() noexcept nogil:
    """Of the weight in all. Where taking off what is blocked leaves less, rounding has cost too many digits."""
    return 1e-4


cdef inline double combo_weight(const Spot *spot, int player, int low, int high) noexcept nogil:
    """A player's weight for two cards, whether or not those are gone."""
    if spot.ranges[player] != NULL:
        return spot.ranges[player].by_combo[combo_of(low, high)]
    return not spot.known_bits[player] & ~(bit_of(low) | bit_of(high))


cdef inline void first_holding(const Spot *spot, pe_holding *hand) noexcept nogil:
    """Describe the first player's known cards. Those of the others are among its unseen ones."""
    memcpy(hand.own, spot.known[0], 8)
    memcpy(hand.board, spot.boards[0], 8)
    hand.own_size, hand.board_size, hand.to_come = spot.known_size[0], spot.board_size, spot.to_come
    hand.own_bits, hand.board_bits, hand.unseen = spot.known_bits[0], spot.board_bits[0], open_cards(spot, 1)


cdef inline Assignment numbered(const HandList *hands, int players, Py_ssize_t number) noexcept nogil:
    cdef Assignment at
    cdef int p
    at.players = players
    for p in range(players - 1, -1, -1):
        at.hand[p], number = number % hands[p].count, number // hands[p].count
    return at


cdef inline void advance(const HandList *hands, Assignment *at) noexcept nogil:
    cdef int p
    for p in range(at.players - 1, -1, -1):
        at.hand[p] += 1
        if at.hand[p] < hands[p].count:
            return
        at.hand[p] = 0


cdef inline uint64_t cards_held(const HandList *hands, const Assignment *at, double *weight) noexcept nogil:
    """All the hands' cards, or 0 if two of them clash."""
    cdef uint64_t held = 0, bits
    cdef int p
    weight[0] = 1
    for p in range(at.players):
        bits = hands[p].bits[at.hand[p]]
        if held & bits:
            return 0
        held |= bits
        weight[0] *= hands[p].weights[at.hand[p]]
    return held


cdef inline void open_job(Job *job, const Spot *spot, double cost_ns) noexcept nogil:
    job.spot, job.parts, job.cost_ns, job.start_ns, job.state = spot, 1, cost_ns, 0, NULL
    job.block_count, job.renamings.count, job.planned, job.free_state = 0, 1, 0, NULL


cdef inline void close_job(Job *job) noexcept nogil:
    if job.free_state:
        job.free_state(job.state)
        job.free_state = NULL
    while job.block_count:
        job.block_count -= 1
        free(job.blocks[job.block_count])
