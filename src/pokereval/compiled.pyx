"""The functions that compiled.pxd declares. Importing this module builds their lookups."""

from libc.string cimport memset

from pokereval._native.kernels cimport pe_rows_at
from pokereval._native.ranking cimport evaluator as scalar

from pokereval._rules.games import GAMES as _GAMES
from pokereval._ranking.evaluators import evaluator as _evaluator

cdef scalar.Evaluator holdem = _evaluator(_GAMES["holdem"], False), omaha = _evaluator(_GAMES["omaha"], False)


cdef int abi_version() noexcept nogil:
    return ABI_VERSION


cdef int rank_hand(const uint8_t *cards, int k) noexcept nogil:
    if k == 7:  # a constant size unrolls
        return max(scalar.rank_on_board(&holdem.order, cards, 7, scalar.CardSum(0, 0, 0), 0, False), 0)
    if not scalar.accepts_sizes(holdem, k, 0):
        return 0
    return max(scalar.rank_on_board(&holdem.order, cards, k, scalar.CardSum(0, 0, 0), 0, False), 0)


cdef int rank_omaha(const uint8_t *hole, int k, const uint8_t *board, int b) noexcept nogil:
    return max(scalar.rank_hand(omaha, hole, k, board, b), 0)


cdef size_t rank_hands(const uint8_t *cards, size_t n, int k, int16_t *out) noexcept nogil:
    cdef size_t row, invalid = 0
    if not scalar.accepts_sizes(holdem, k, 0):
        memset(out, 0, n * sizeof(int16_t))
        return n
    for row in range(holdem.rank_block(pe_rows_at(cards, k), pe_rows_at(cards, 0), False, n, out), n):
        invalid += out[row] < 0
        out[row] = max(out[row], 0)
    return invalid
