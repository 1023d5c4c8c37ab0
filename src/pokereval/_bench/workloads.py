"""The standard workloads: uint8 rows of cards. Omaha rows have the four own cards first, then the board."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.dealing import deal
from pokereval._ranking.entry import rank
from pokereval._ranking.multisets import subsets

Hands = NDArray[np.uint8]

WORKLOADS = {"five": 5, "seven": 7, "omaha": 9, "every-five": 5}
EXHAUSTIVE = "every-five"
_RANDOM_HANDS = 1 << 20


@cache
def rows_of(workload: str) -> Hands:
    size = WORKLOADS[workload]
    rows = subsets(bytes(range(52)), size) if workload == EXHAUSTIVE else deal(_RANDOM_HANDS, size, seed=size)
    rows.flags.writeable = False
    return rows


def true_ranks(rows: Hands) -> NDArray[np.int16]:
    is_omaha = rows.shape[1] == WORKLOADS["omaha"]
    return np.asarray(rank(rows[:, :4], rows[:, 4:], game="omaha") if is_omaha else rank(rows))
