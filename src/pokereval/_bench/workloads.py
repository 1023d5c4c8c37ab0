"""The standard workloads: uint8 rows of cards. Omaha rows have the four own cards first, then the board."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.dealing import deal
from pokereval._ranking.entry import rank
from pokereval._ranking.multisets import multisets, subsets

Hands = NDArray[np.uint8]

WORKLOADS = {"five": 5, "six": 6, "seven": 7, "omaha": 9, "every-five": 5, "every-six": 6, "every-seven": 7}
_BLOCK = 1 << 20  # hands


def true_ranks(rows: Hands) -> NDArray[np.int16]:
    is_omaha = rows.shape[1] == WORKLOADS["omaha"]
    return np.asarray(rank(rows[:, :4], rows[:, 4:], game="omaha") if is_omaha else rank(rows))


@cache
def random_hands(size: int) -> Hands:
    rows = deal(_BLOCK, size, seed=size)
    rows.flags.writeable = False
    return rows


def every_hand(size: int) -> Iterator[Hands]:
    """Give every hand once, in blocks that share one buffer."""
    # In colex order, the sets of five below any card are a prefix of all the sets of five.
    fives = subsets(bytes(range(52)), 5).view("V5")[:, 0]
    block, filled = np.empty((_BLOCK, size), np.uint8), 0
    lowest_five = block[:, :5].view("V5")[:, 0]
    for top in combinations(range(52), size - 5):
        left = fives[: comb(min(top, default=52), 5)]
        while len(left):
            part = slice(filled, filled := min(filled + len(left), _BLOCK))
            lowest_five[part], left = left[: filled - part.start], left[filled - part.start :]
            for column, card in enumerate(top, 5):
                block[part, column] = card
            if filled == _BLOCK:
                yield block
                filled = 0
    yield block[:filled]


@cache
def covering_hands(size: int) -> tuple[Hands, int]:
    """List a hand for each set of ranks, each flush, and each sequence of suits.

    The number that comes with them is that of the first hands, which have every rank that there is and every way to
    share the cards among the suits.
    """
    rng, places = np.random.default_rng(size), np.arange(size)
    ranks = multisets(size)
    ranks = ranks[(ranks[:, 4:] != ranks[:, :-4]).all(axis=1)]
    # Suits taken in turn give equal ranks different suits, and make no flush.
    parts = [4 * ranks + (places + rng.integers(4, size=(len(ranks), 1))) % 4]
    for length in range(5, size + 1):
        suited = subsets(bytes(range(13)), length)
        ranks = np.column_stack([suited, rng.integers(13, size=(len(suited), size - length))])
        parts.append(4 * ranks + (np.maximum(places - length + 1, 0) + rng.integers(4, size=(len(ranks), 1))) % 4)
    suits = np.array(list(product(range(4), repeat=size)))
    by_suits = 4 * rng.permuted(np.tile(np.arange(13), (len(suits), 1)), axis=1)[:, :size] + suits
    rows = rng.permutation(np.concatenate([rng.permuted(np.concatenate(parts), axis=1), by_suits])).astype(np.uint8)
    is_first = np.zeros(len(rows), bool)
    for classes in (true_ranks(rows), (8 ** (rows % 4).astype(int)).sum(axis=1)):
        is_first[np.unique(classes, return_index=True)[1]] = True
    return np.concatenate([rows[is_first], rows[~is_first]]), int(is_first.sum())
