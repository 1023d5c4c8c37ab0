# cython: show_performance_hints=False
"""Ranks hands from Cython, without the GIL. Build it with: cythonize -i examples/from_cython.pyx"""

from libc.stdint cimport int16_t, uint8_t

from pokereval.compiled cimport ABI_VERSION, abi_version, rank_hand, rank_hands, rank_omaha

if abi_version() < ABI_VERSION:
    raise ImportError("the installed pokereval is older than the one that this was built against")


def holdem(const uint8_t[::1] cards):
    return rank_hand(&cards[0], cards.shape[0])


def omaha(const uint8_t[::1] hole, const uint8_t[::1] board):
    return rank_omaha(&hole[0], hole.shape[0], &board[0], board.shape[0])


def fill(const uint8_t[:, ::1] hands, int16_t[::1] ranks):
    """Returns how many hands were invalid."""
    cdef size_t invalid
    if ranks.shape[0] < hands.shape[0]:
        raise ValueError("there is no room for the ranks")
    with nogil:
        invalid = rank_hands(&hands[0, 0], hands.shape[0], hands.shape[1], &ranks[0])
    return invalid
