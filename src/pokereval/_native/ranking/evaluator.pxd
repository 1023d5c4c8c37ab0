cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t

from pokereval._native.kernels cimport PE_NOT_IN_DECK, pe_is_hand, pe_order, pe_rank_best_five, pe_rank_omaha, pe_rows


cdef struct CardSum:
    # Some cards added up.
    uint64_t key, bits, repeated


@cython.final
cdef class Evaluator:
    cdef pe_order order
    cdef uint8_t own_sizes[8]  # for each board size, a bit for each number of own cards that goes with it
    cdef bint is_any  # whether hands have no fixed size
    cdef list arrays

    cdef int rank_other(self, const uint8_t *own, int own_size, const uint8_t *board, int board_size) noexcept nogil
    cdef (int, int) sizes_taken(self, int own_size, int board_size) noexcept nogil
    cdef void rank_untidy(self, pe_rows own, pe_rows board, bint own_is_padded, Py_ssize_t count,
                          int16_t *out) noexcept nogil
    cdef Py_ssize_t rank_block(self, pe_rows own, pe_rows board, bint own_is_padded, Py_ssize_t count,
                               int16_t *out) noexcept nogil


cdef inline CardSum add_cards(const pe_order *order, CardSum total, const uint8_t *cards, int size) noexcept nogil:
    # Each card is read once, so another thread's writing to it cannot slip past the check.
    cdef int i
    cdef uint8_t card
    for i in range(size):
        card = cards[i]
        total.key += order.key[card]
        total.repeated |= total.bits & order.bit[card]
        total.bits |= order.bit[card]
    return total


cdef inline CardSum sum_cards(const pe_order *order, const uint8_t *cards, int size) noexcept nogil:
    return add_cards(order, CardSum(0, 0, 0), cards, size)


cdef inline bint is_valid(CardSum total) noexcept nogil:
    return not (total.repeated | total.bits & PE_NOT_IN_DECK)


cdef inline bint accepts_sizes(Evaluator evaluator, int own_size, int board_size) noexcept nogil:
    return <unsigned>own_size < 8 and <unsigned>board_size < 8 and evaluator.own_sizes[board_size] >> own_size & 1


cdef inline int rank_on_board(const pe_order *order, const uint8_t *own, int own_size, CardSum board, int board_size,
                              bint exactly_two) noexcept nogil:
    """The rank of a hand whose sizes the order takes, or -1 if a card repeats or is not in the deck.

    It is for the orders of five cards. GCC stops inlining it if it grows, which doubles the time of a hand.
    """
    cdef uint8_t held[8]
    cdef CardSum whole
    cdef int i
    if not exactly_two:
        whole = add_cards(order, board, own, own_size)
        if not pe_is_hand(whole.key, whole.bits):
            return -1
        return pe_rank_best_five(order, whole.key, whole.bits, own_size + board_size)
    for i in range(own_size):
        held[i] = own[i]
    whole = add_cards(order, board, held, own_size)
    if not is_valid(whole):
        return -1
    return pe_rank_omaha(order, held, own_size, whole.bits ^ board.bits, board.key, board.bits, board_size)


cdef inline int rank_hand(Evaluator evaluator, const uint8_t *own, int own_size, const uint8_t *board,
                          int board_size) noexcept nogil:
    """The rank, or -1 for a hand that is invalid in any way."""
    cdef const pe_order *order = &evaluator.order
    if not accepts_sizes(evaluator, own_size, board_size) or order.badugi != NULL:
        return evaluator.rank_other(own, own_size, board, board_size)
    return rank_on_board(order, own, own_size, sum_cards(order, board, board_size), board_size, order.exactly_two)
