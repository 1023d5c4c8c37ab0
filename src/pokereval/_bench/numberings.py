"""The usual ways to number cards, other than ours."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pokereval._bench.workloads import Hands
from pokereval._cards.names import RANK_LETTERS


def other_numberings(deck: range) -> Iterator[tuple[str, Hands]]:
    """Give each in words, with its number for each of our bytes. Suits are all alike, so their order is left alone."""
    cards = np.array(deck)
    for rising in dict.fromkeys([RANK_LETTERS, RANK_LETTERS[deck.start // 4 :]]):
        for letters, suit_first, start in product([rising, "A" + rising[:-1], rising[::-1]], (False, True), (0, 1)):
            ranks, suits = np.array([letters.index(RANK_LETTERS[card // 4]) for card in deck]), cards % 4
            numbers = np.arange(256, dtype=np.uint8)
            numbers[cards] = start + (len(letters) * suits + ranks if suit_first else 4 * ranks + suits)
            if (numbers[cards] != cards).any():
                formula = (f"{len(letters)} * suit + rank" if suit_first else "4 * rank + suit") + " + 1" * start
                yield f"{formula}, with ranks from 0 in the order {letters}", numbers
