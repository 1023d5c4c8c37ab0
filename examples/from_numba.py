"""Ranks hands inside a Numba loop: python examples/from_numba.py"""

import numpy as np
from numba import njit

import pokereval as pe
from pokereval.numba import rank_hand


@njit
def rivers_won(ours: np.ndarray, theirs: np.ndarray) -> int:
    """Each is two own cards and a turn, with room for the river."""
    won = 0
    for river in range(52):
        ours[6] = theirs[6] = river
        # A river that is already dealt makes an invalid hand, which ranks 0.
        won += rank_hand(ours, 7) > rank_hand(theirs, 7) > 0
    return won


print(rivers_won(pe.parse_cards("QdQc Kh9s4d2c 3c"), pe.parse_cards("AsKs Kh9s4d2c 3c")), "rivers win for the queens")
