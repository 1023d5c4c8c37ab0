"""Orders Omaha's suit classes by their equity against a random hand: `python tools/order_omaha_hands.py`.

It writes the four files that percentages such as "15%" read, in about a quarter of an hour of one core. Each class is
sampled, and what a seed draws may change between releases, so a new run may swap neighbours. Stored range text depends
on the files, so they must not be replaced once released.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

import pokereval as pe
from pokereval._native.ranges.patterns import hands_at
from pokereval._ranges.omaha.suit_classes import ORDERED_SIZES, ordering_path, renamed

STDERR = {4: 0.001, 5: 0.003}


def class_numbers(size: int) -> NDArray[np.int32]:
    """List the lowest number of each class."""
    numbers = np.arange(comb(52, size), dtype=np.int32)
    return numbers[renamed(hands_at(numbers, size)).min(axis=0) == numbers]


if __name__ == "__main__":
    for size in ORDERED_SIZES:
        numbers = class_numbers(size)
        for game in ("omaha", "omaha8"):
            equity = pe.equity_against(
                hands_at(numbers, size), game=game, stderr=STDERR[size], seed=size, progress=True
            )
            np.save(ordering_path(game, size), numbers[np.argsort(-equity, kind="stable")].astype("<u4"))
