"""The lookups of kernels/equity/combo_against_kernel.h: ranks squeezed into bytes. equity/against.h describes them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.once import once
from pokereval._base.types import Bytes, Ranks
from pokereval._native.equity.levels import FLUSH_AT, OVER_FLUSH, Levels
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.lookup import RankLookup, rank_lookup
from pokereval._ranking.multisets import RANKS, joined_slots, multisets, slots
from pokereval._rules.games import BOARD_SIZES, Game
from pokereval._rules.orders import Order

_ROW = FLUSH_AT + 1


class LevelLookup(NamedTuple):
    plain: dict[int, Bytes]
    flush_row: NDArray[np.uint16]
    flushes: Bytes
    with_two: NDArray[np.uint16]
    holds: Bytes
    rank_bits: Bytes


def _places(ranks: Ranks) -> Bytes:
    """Number each row's different ranks from 1, in rising order."""
    order = np.argsort(ranks, axis=1, kind="stable")
    rising = np.take_along_axis(ranks, order, axis=1)
    places = np.empty(ranks.shape, np.uint8)
    np.put_along_axis(
        places, order, np.cumsum(np.diff(rising, prepend=np.int16(-1)) > 0, axis=1, dtype=np.uint8), axis=1
    )
    return places


def _padded(by_pair: NDArray[np.integer[Any]]) -> NDArray[np.int16]:
    rows = np.zeros((*by_pair.shape[:-1], _ROW), np.int16)
    rows[..., : by_pair.shape[-1]] = by_pair
    return rows


def _plain_levels(lookup: RankLookup, board_size: int) -> Bytes:
    ranks = _padded(lookup.ranks[board_size + 2].take(joined_slots(board_size, 2)))
    ranks[:, FLUSH_AT] = lookup.first_flush
    return _places(ranks)


def level_lookup(order: Order) -> LevelLookup:
    lookup = rank_lookup(order, 7)
    plain = {size: _plain_levels(lookup, size) for size in BOARD_SIZES}

    lower, higher = multisets(2).T.astype(np.int16)
    is_picked = np.array([[suiting & 1, suiting >> 1] for suiting in range(4)], np.int16)
    suited_ranks = is_picked[:, :1] << lower | is_picked[:, 1:] << higher
    boards = np.array([mask for mask in range(1 << RANKS) if 3 <= mask.bit_count() <= 5], np.int16)
    flush_row = np.zeros(1 << RANKS, np.uint16)
    flush_row[boards] = np.arange(len(boards))
    flushes = _padded(lookup.flush[boards[:, None, None] | suited_ranks]).reshape(len(boards), -1)
    # Straight flushes come in an unbroken run of ranks.
    over_flush = OVER_FLUSH + 1 + flushes - lookup.first_straight_flush
    flush_levels = np.where(flushes >= lookup.first_straight_flush, over_flush, _places(flushes))

    ranks = np.minimum(np.arange(16, dtype=np.uint8), RANKS - 1)
    with_two = joined_slots(3, 2)[:, slots(np.sort(np.dstack(np.broadcast_arrays(ranks[:RANKS, None], ranks))))]
    is_rank = np.array([lower, higher])[:, None] == np.arange(RANKS)[:, None]
    holds = _padded(np.tensordot(is_picked, is_rank, 1))
    rank_bits = _padded(np.array([[1 << card & 255, 1 << card >> 8] for card in (lower, higher)]))
    return LevelLookup(
        plain, flush_row, flush_levels.astype(np.uint8), with_two, holds.astype(np.uint8), rank_bits.astype(np.uint8)
    )


@once
def levels(game: Game) -> Levels:
    return Levels(evaluator(game, False), *level_lookup(game.order))
