"""The perfect hash: a multiset of ranks, sorted as r0 ≤ r1 ≤ …, has the slot Σ C(rᵢ + i, i + 1)."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.once import once

RANKS = 13
LOW_RANKS = 7  # those in the first of a key's two fields
_TERMS = np.array([[comb(rank + place, place + 1) for rank in range(RANKS)] for place in range(7)], np.uint16)


def count(size: int, ranks: int = RANKS) -> int:
    return comb(ranks + size - 1, size)


def subsets(items: bytes, size: int) -> NDArray[np.uint8]:
    """As rows in colex order, where those that end in an item are a prefix of the shorter ones, extended."""
    rows = np.zeros((1, 0), np.uint8)
    for shorter in range(size):
        lengths = [comb(top, shorter) for top in range(len(items))]
        tops = np.repeat(np.frombuffer(items, np.uint8), lengths)
        rows = np.column_stack([np.concatenate([rows[:length] for length in lengths]), tops])
    return rows


def multisets(size: int, ranks: int = RANKS) -> NDArray[np.uint8]:
    """All multisets as sorted rows, by slot. Adding i to the i-th rank makes each a subset, in the same order."""
    rows = subsets(bytes(range(ranks + size - 1)), size)
    rows -= np.arange(size, dtype=np.uint8)
    return rows


def slots(rows: NDArray[np.uint8], first_place: int = 0) -> NDArray[np.uint16]:
    """The slot of each sorted row, or its part of a slot if `first_place` lower cards come before it."""
    total = np.zeros(rows.shape[:-1], np.uint16)
    for place in range(rows.shape[-1]):
        total += _TERMS[first_place + place].take(rows[..., place])
    return total


def joined_slots(first_size: int, second_size: int) -> NDArray[np.uint16]:
    """[slot of a multiset][slot of another] -> the slot of both together."""
    joined = np.arange(count(first_size), dtype=np.uint16)[:, None]
    for size in range(second_size):
        shorter = multisets(first_size + size)
        grown = np.empty((len(shorter), RANKS, shorter.shape[1] + 1), np.uint8)
        grown[..., :-1], grown[..., -1] = shorter[:, None], np.arange(RANKS)
        with_rank = slots(np.sort(grown))
        added = multisets(size + 1)
        joined = with_rank[joined[:, slots(added[:, :-1])], added[:, -1]]
    return joined


def best_without_one(shorter: NDArray[np.int16], size: int) -> NDArray[np.int16]:
    """From a lookup by multisets of `size` - 1, the one for `size`: the best that is left after dropping a card."""
    rows = multisets(size)
    best = np.zeros((len(rows), *shorter.shape[1:]), np.int16)
    slot = slots(rows[:, 1:])
    for dropped in range(size):
        np.maximum(best, shorter.take(slot, axis=0), out=best)
        if dropped + 1 < size:
            slot += _TERMS[dropped].take(rows[:, dropped]) - _TERMS[dropped].take(rows[:, dropped + 1])
    return best


def rank_key(rank: int) -> int:
    """A base-5 digit for the rank, so that a sum of keys counts each rank."""
    return int(5**rank if rank < LOW_RANKS else 5 ** (rank - LOW_RANKS) << 32)


class Hashing(NamedTuple):
    """The slot of n cards is low_part[first field of their key] + high_parts[n][second field]."""

    low_part: NDArray[np.uint16]
    high_parts: NDArray[np.uint16]


@once
def hashing() -> Hashing:
    high_ranks = RANKS - LOW_RANKS
    low_part, high_parts = np.zeros(5**LOW_RANKS, np.uint16), np.zeros((8, 5**high_ranks), np.uint16)
    for size in range(1, 8):
        every = multisets(size)[: count(size, LOW_RANKS)]
        possible = every[(every[:, 4:] != every[:, :-4]).all(axis=1)] if size > 4 else every
        low_part[(5 ** possible.astype(int)).sum(axis=1)] = slots(possible)
        high = possible[possible[:, -1] < high_ranks]
        fields = (5 ** high.astype(int)).sum(axis=1)
        for cards in range(size, 8):
            high_parts[cards, fields] = slots(high + np.uint8(LOW_RANKS), cards - size)
    return Hashing(low_part, high_parts)
