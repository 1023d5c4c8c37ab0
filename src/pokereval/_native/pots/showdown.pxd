cimport cython
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

from pokereval._native.kernels cimport PE_SEATS, pe_deals
from pokereval._native.ranking.evaluator cimport Evaluator
from pokereval._native.cards.rows cimport Rows
from pokereval._native.cards.text cimport DECK


cdef struct CheckedDeal:
    # One deal's cards, copied and checked: no card twice, and every live hand of one size that the game takes.
    uint8_t own[PE_SEATS][8]
    uint8_t board[8]
    uint64_t own_bits[PE_SEATS]
    uint64_t board_bits, seen
    int jokers[PE_SEATS]
    uint32_t live  # has cards and has not folded
    int own_size, board_size


cdef struct Table:
    # One deal's cards as they were given, padded.
    uint8_t hands[PE_SEATS][8]
    uint8_t board[DECK]


@cython.final
cdef class Deals:
    cdef Evaluator high, low
    cdef Rows hands, board
    cdef int seats, hand_size, board_width, whole_board
    cdef unsigned streets  # a bit for each size that a board may have

    cdef Deals one_table(self, hands, board, Table *table)
    cdef bint seat(self, const uint8_t *hands, const uint8_t *board, uint32_t folded, CheckedDeal *deal) noexcept nogil
    cdef bint seat_any(self, const uint8_t *hands, const uint8_t *board, uint32_t folded,
                       CheckedDeal *deal) noexcept nogil
    cdef void rank(self, const CheckedDeal *deal, int16_t *high, int16_t *low) noexcept nogil
    cdef bint has_vectors_for(self, Py_ssize_t count) noexcept nogil
    cdef object room_for(self, Py_ssize_t count)
    cdef void check_and_rank(self, const uint8_t *hands, const uint8_t *board, Py_ssize_t readable,
                             pe_deals *block) noexcept nogil
    cdef bint share_one(self, const uint8_t *hands, const uint8_t *board, int fewest_live,
                        double *shares) noexcept nogil
