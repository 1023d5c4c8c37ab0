"""Lookups, derived on first use from an order's five-card rule. kernels/ranking/order.h describes their layout."""

from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.once import once
from pokereval._native.ranking.evaluator import Evaluator
from pokereval._ranking.multisets import RANKS, best_without_one, count, hashing, joined_slots, multisets, rank_key
from pokereval._rules.games import Game
from pokereval._rules.orders import Category, Order

_MASKS = np.arange(1 << RANKS, dtype=np.uint16)
_NOT_IN_DECK = 1 << 63


class FiveCardRanks(NamedTuple):
    """An order's distinct five-card hands, numbered from 1 for the worst."""

    plain: NDArray[np.int16]  # by slot
    suited: NDArray[np.int16]  # by slot
    categories: NDArray[np.int8]  # by rank
    faces: NDArray[np.uint8]  # by rank: the five card ranks, most significant first


class RankLookup(NamedTuple):
    keys: list[int]
    bits: list[int]
    ranks: dict[int, NDArray[np.int16]]
    flush: NDArray[np.int16]
    lowest_card: int
    first_flush: int
    first_straight_flush: int
    straights: list[int]


class PairLookup(NamedTuple):
    row_of: dict[int, NDArray[np.uint16]]
    rows: NDArray[np.int16]
    top_two: NDArray[np.uint16]
    top_three: NDArray[np.uint16]


@once
def five_card_ranks(order: Order) -> FiveCardRanks:
    rows = multisets(5)[:, ::-1]
    is_dealt = (rows[:, 4] >= order.lowest_rank) & (rows[:, 0] != rows[:, 4])
    can_be_suited = is_dealt & (rows[:, :-1] != rows[:, 1:]).all(axis=1) & order.has_flushes
    suited, slots = np.nonzero([is_dealt, can_be_suited])
    readings = list(map(order.rule, zip(*rows[slots].T.tolist(), strict=True), (suited > 0).tolist()))
    strengths = {hand: reading[0] for hand, reading in enumerate(readings) if reading}
    rising = sorted(strengths, key=strengths.__getitem__)
    lookup = np.zeros((2, count(5)), np.int16)
    lookup[suited[rising], slots[rising]] = np.arange(1, len(rising) + 1)
    ranked = list(filter(None, map(readings.__getitem__, rising)))
    categories = bytes(1) + bytes(map(itemgetter(1), ranked))
    faces = bytes(5) + bytes(chain.from_iterable(map(itemgetter(2), ranked)))
    return FiveCardRanks(
        lookup[0], lookup[1], np.frombuffer(categories, np.int8), np.frombuffer(faces, np.uint8).reshape(-1, 5)
    )


def _flush_lookup(five: FiveCardRanks, masks: NDArray[np.int64]) -> NDArray[np.int16]:
    """By rank mask, the best flush among its subsets of five."""
    flush = np.zeros(1 << RANKS, np.int16)
    flush[masks[five.suited > 0]] = five.suited[five.suited > 0]
    for rank in range(RANKS):
        halves = flush.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])
    return flush


@once
def rank_lookup(order: Order, most_cards: int) -> RankLookup:
    five = five_card_ranks(order)
    masks = (1 << multisets(5).astype(np.int64)).sum(axis=1)
    flush = _flush_lookup(five, masks)
    ranks = {5: np.concatenate([five.plain, five.suited])}
    plain = five.plain
    for size in range(6, most_cards + 1):
        plain = best_without_one(plain, size)
        ranks[size] = np.concatenate([plain, flush])

    keys, bits = [0] * 256, [_NOT_IN_DECK] * 256
    for card in range(4 * order.lowest_rank, 52):
        rank, suit = divmod(card, 4)
        keys[card] = rank_key(rank) + (1 << 17 + rank) + (order.has_flushes << 48 + 4 * suit)
        bits[card] = 1 << 16 * suit + rank

    def first(category: Category) -> int:
        return int(np.argmax(five.categories == category))

    straights = masks[five.categories[five.suited] == Category.STRAIGHT_FLUSH].tolist()
    return RankLookup(
        keys,
        bits,
        ranks,
        flush,
        4 * order.lowest_rank,
        first(Category.FLUSH),
        first(Category.STRAIGHT_FLUSH),
        straights,
    )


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
    flops = five_card_ranks(order).plain[joined_slots(3, 2)]
    turns = best_without_one(flops, 4)
    rows, where = distinct_rows(np.concatenate([best_without_one(turns, 5), turns, flops]))
    row_of = dict(zip((5, 4, 3), np.split(where, [count(5), count(5) + count(4)]), strict=True))
    return PairLookup(row_of, rows, _highest_bits(2), _highest_bits(3))


@once
def evaluator(game: Game, low: bool) -> Evaluator:
    order = game.side(low)
    if game.must_play:
        return Evaluator(hashing(), rank_lookup(order, 5), pair_lookup(order), game.sizes)
    return Evaluator(hashing(), rank_lookup(order, max(map(sum, game.sizes))), None, game.sizes)


def evaluators(game: Game) -> tuple[Evaluator, Evaluator | None]:
    """Those of the main side and, in a split game, the low."""
    return evaluator(game, False), evaluator(game, True) if game.low_order else None
