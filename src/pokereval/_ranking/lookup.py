"""Lookups, derived on first use from an order's scale. kernels/ranking/order.h describes their layout."""

from itertools import combinations, product
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.once import once
from pokereval._native.ranking.evaluator import FIVES_AT, SIXES_AT
from pokereval._ranking.multisets import RANKS, best_without_one, count, joined_slots, multisets, slots
from pokereval._ranking.scales import scale_of
from pokereval._rules.orders import Category, Order

_MASKS = np.arange(1 << RANKS, dtype=np.uint16)


class RankLookup(NamedTuple):
    ranks: dict[int, NDArray[np.int16]]
    flush: NDArray[np.int16]
    first_flush: int
    first_straight_flush: int
    straights: list[int]


class PairLookup(NamedTuple):
    row_of: dict[int, NDArray[np.uint16]]
    rows: NDArray[np.int16]
    top_two: NDArray[np.uint16]
    top_three: NDArray[np.uint16]


class AnyLookup(NamedTuple):
    by_symbols: NDArray[np.int16]
    by_mask: NDArray[np.int16]
    top_symbols: NDArray[np.uint16]


def best_subsets(five: NDArray[np.int16]) -> NDArray[np.int16]:
    """From a lookup by multisets of five, one by rank mask: the best of its subsets of five."""
    rows, best = multisets(5), np.zeros(1 << RANKS, np.int16)
    is_set = (rows[:, 1:] != rows[:, :-1]).all(axis=1)
    best[_masks_of(rows[is_set])] = five[is_set]
    for rank in range(RANKS):
        halves = best.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])
    return best


def _masks_of(rows: NDArray[np.uint8]) -> NDArray[np.int64]:
    masks: NDArray[np.int64] = (1 << rows.astype(np.int64)).sum(axis=1)
    return masks


@once
def rank_lookup(order: Order, most_cards: int) -> RankLookup:
    scale = scale_of(order)
    plain, flush = scale.plain[5], best_subsets(scale.suited)
    ranks = {5: np.concatenate([plain, scale.suited])}
    for size in range(6, most_cards + 1):
        plain = best_without_one(plain, size)
        ranks[size] = np.concatenate([plain, flush])
    for size, by_slot in ranks.items():
        by_slot[count(size)] = -1
    if most_cards == 7:
        together = np.zeros(SIXES_AT + len(ranks[6]), np.int16)
        for size, start in {7: 0, 5: FIVES_AT, 6: SIXES_AT}.items():
            place = together[start : start + len(ranks[size])]
            place[:], ranks[size] = ranks[size], place

    def first(category: Category) -> int:
        return int(np.argmax(scale.categories == category))

    straights = _masks_of(multisets(5)[scale.categories[scale.suited] == Category.STRAIGHT_FLUSH]).tolist()
    return RankLookup(ranks, flush, first(Category.FLUSH), first(Category.STRAIGHT_FLUSH), straights)


def aligned(lookup: NDArray[np.int16]) -> NDArray[np.int16]:
    """A copy that starts on a cache line, its rows padded with zeros to whole lines."""
    shape = (*lookup.shape[:-1], -(-lookup.shape[-1] // 32) * 32)
    size = int(np.prod(shape))
    store = np.zeros(size + 32, np.int16)
    start = -store.__array_interface__["data"][0] % 64 // 2
    copy = store[start : start + size].reshape(shape)
    copy[..., : lookup.shape[-1]] = lookup
    return copy


def distinct_rows(lookup: NDArray[np.int16]) -> tuple[NDArray[np.int16], NDArray[np.uint16]]:
    """The different rows of a lookup, aligned, and where each of its rows is among them."""
    flat = np.ascontiguousarray(lookup).reshape(len(lookup), -1)
    numbers: dict[bytes, int] = {}
    rows = flat.view(f"V{flat[0].nbytes}").ravel().tolist()
    where = np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.uint16)
    return aligned(np.frombuffer(b"".join(numbers), np.int16).reshape(-1, *lookup.shape[1:])), where


def _highest_bits(wanted: int) -> NDArray[np.uint16]:
    kept, taken = np.zeros_like(_MASKS), np.zeros_like(_MASKS)
    for rank in reversed(range(RANKS)):
        take = (_MASKS >> rank & 1) * (taken < wanted)
        kept |= take << rank
        taken += take
    return kept


@once
def pair_lookup(order: Order) -> PairLookup:
    """[the board's multiset][pair of own ranks]: the best hand of that pair and three of the board."""
    flops = scale_of(order).plain[5][joined_slots(3, 2)]
    turns = best_without_one(flops, 4)
    rows, where = distinct_rows(np.concatenate([best_without_one(turns, 5), turns, flops]))
    row_of = dict(zip((5, 4, 3), np.split(where, [count(5), count(5) + count(4)]), strict=True))
    return PairLookup(row_of, rows, _highest_bits(2), _highest_bits(3))


@once
def badugi_lookup(order: Order) -> NDArray[np.int16]:
    """[pattern of suits][multiset of four ranks]: the best of the cards of different suits. See badugi.h."""
    plain, rows = scale_of(order).plain, multisets(4)
    choices = [places for size in order.sizes for places in combinations(range(4), size)]
    ranks = {places: plain[len(places)][slots(rows[:, places])] for places in choices}
    lookup = np.zeros((factorial(4), len(rows)), np.int16)
    for suits in product(range(4), repeat=4):
        pattern = sum(factorial(at) * (bytes(suits[:at]).rfind(suits[at]) + 1) for at in range(4))
        playing = [places for places in choices if len({suits[at] for at in places}) == len(places)]
        lookup[pattern] = np.max([ranks[places] for places in playing], axis=0)
    return lookup


def _with_wild_cards(plain: dict[int, NDArray[np.int16]]) -> NDArray[np.int16]:
    """By multiset of five symbols. A wild card is the best of the ranks that it could stand for."""
    rows, best = multisets(5, RANKS + 2), {(size, 0): ranks for size, ranks in plain.items()}
    missing, wild = (rows == 0).sum(axis=1), (rows == RANKS + 1).sum(axis=1)
    lookup = np.zeros(len(rows), np.int16)
    for wilds in range(6):
        for size in range(not wilds, 6 - wilds):
            if wilds:
                best[size, wilds] = best[size + 1, wilds - 1][joined_slots(size, 1)].max(axis=1)
            where = (wild == wilds) & (missing == 5 - wilds - size)
            lookup[where] = best[size, wilds][slots(rows[where, 5 - wilds - size : 5 - wilds] - np.uint8(1))]
    return lookup


@once
def any_lookup(order: Order) -> AnyLookup:
    scale = scale_of(order)
    by_mask = [np.stack([best_subsets(scale.plain[5]), best_subsets(scale.suited)])]
    for _ in range(3):
        by_mask.append(np.max([by_mask[-1].take(_MASKS | 1 << rank, axis=1) for rank in range(RANKS)], axis=0))
    top_symbols = np.zeros_like(_MASKS)
    for rank in range(RANKS):
        top_symbols[1 << rank : 2 << rank] = rank + 1 << 12 | top_symbols[: 1 << rank] >> 4
    return AnyLookup(_with_wild_cards(scale.plain), np.stack(by_mask, axis=1), top_symbols)
