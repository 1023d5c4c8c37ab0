"""Classes of hands that differ only by a renaming of suits, and the orderings of them that "15%" reads."""

from itertools import permutations
from math import comb
from pathlib import Path

import numpy as np

from pokereval._base.once import once
from pokereval._base.types import Bytes, Longs
from pokereval._native.ranges.patterns import hands_at, numbers_of
from pokereval._ranges.omaha.sets import Bits, Numbers, bits_of

ORDERED_SIZES = (4, 5)
# For bytes.translate: each way to rename the suits, starting with the one that changes nothing.
SUIT_RENAMINGS = [bytes(4 * rank + suit for rank in range(64) for suit in suits) for suits in permutations(range(4))]


def ordering_path(game: str, size: int) -> Path:
    """Locate the file that tools/order_omaha_hands.py writes: the lowest number in each class, best class first."""
    return Path(__file__).with_name(f"{game}_{size}_cards.npy")


def renamed(hands: Bytes) -> Numbers:
    """Give the numbers of hands under each of the 24 renamings of suits, as (24, hands)."""
    return np.array([numbers_of(np.frombuffer(suits, np.uint8)[hands]) for suits in SUIT_RENAMINGS], np.int32)


@once
def _ordering(game: str, size: int) -> tuple[Bytes, Longs]:
    """Give a hand of each class, best first, and how many hands come before each class."""
    numbers = np.load(ordering_path(game, size)).astype(np.int32)
    hands = hands_at(numbers, size)
    return hands, np.concatenate([[0], np.cumsum(24 // (renamed(hands) == numbers).sum(axis=0))])


def top_share(game: str, size: int, percents: list[float]) -> Bits:
    """Take the best hands up to one percentage, or those between two, to the nearest whole class."""
    hands, before = _ordering(game, size)
    ends = sorted(int(np.argmin(abs(before - percent * comb(52, size) / 100))) for percent in percents)
    return bits_of(renamed(hands[ends[0] if len(ends) > 1 else 0 : ends[-1]]).ravel(), size)
