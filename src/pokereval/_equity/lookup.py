"""The lookups that counting reads: an order's ranks, laid out by the ranks still to come."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError
from pokereval._base.once import once
from pokereval._native.equity.counter import Lanes, RunoutCounter
from pokereval._ranking.evaluators import evaluators
from pokereval._ranking.lookup import aligned, distinct_rows, pair_lookup, rank_lookup
from pokereval._ranking.multisets import RANKS, joined_slots, multisets
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game
from pokereval._rules.orders import HIGH, Order

MATCH_UPS = Path(__file__).with_name("match_ups.npy")
MATCH_UPS_SHAPE = (91 * 92 // 2, 15, 2)


class LaneLookup(NamedTuple):
    """kernels/equity/counting.h describes them. Own pairs with equal rows share one."""

    preflop: NDArray[np.int16]
    preflop_row: NDArray[np.uint16]
    flop: NDArray[np.int16]
    flop_row: NDArray[np.uint16] | None


class MatchUps(NamedTuple):
    """kernels/equity/match_ups.h describes them."""

    results: NDArray[np.uint32]
    suit_pattern: NDArray[np.uint8]


@once
def lane_lookup(order: Order, exactly_two: bool) -> LaneLookup:
    if not exactly_two:
        sevens = rank_lookup(order, 7).ranks[7].take(joined_slots(5, 2))
        return LaneLookup(*distinct_rows(sevens.T), aligned(sevens), None)
    pairs = pair_lookup(order)
    by_board = pairs.rows[pairs.row_of[5], :91]
    by_pair = scale_of(order).plain[5][joined_slots(3, 2)[joined_slots(2, 1)]]
    return LaneLookup(*distinct_rows(by_board.T), *distinct_rows(by_pair))


@once
def lanes(game: Game) -> Lanes:
    lowest = game.order.lowest_rank
    return Lanes([multisets(size, RANKS - lowest) + lowest for size in range(6)])


def has_match_ups(game: Game) -> bool:
    return game.order is HIGH and game.has_combos


def suit_patterns() -> list[int]:
    """For the suits of four cards, as digits in base 4: a number that depends only on which of them are equal."""
    numbers: dict[tuple[int, ...], int] = {}
    return [numbers.setdefault(tuple(map(suits.index, suits)), len(numbers)) for suits in product(range(4), repeat=4)]


def load_match_ups() -> MatchUps:
    results = np.load(MATCH_UPS)
    if results.shape != MATCH_UPS_SHAPE:
        raise PokerError(f"{MATCH_UPS} is damaged: install pokereval again")
    return MatchUps(results, np.array(suit_patterns(), np.uint8))


@once
def runout_counter(game: Game) -> RunoutCounter:
    if game.low_order and game.has_combos:
        raise NotImplementedError("counting takes a board of one suit to be won by flushes alone, with no low")
    sides = zip(evaluators(game), (game.order, game.low_order if game.has_board else None), strict=True)
    scale = scale_of(game.order)
    return RunoutCounter(
        [(evaluator, lane_lookup(order, bool(game.must_play))) for evaluator, order in sides if evaluator and order],
        np.ascontiguousarray(joined_slots(1, 4)),
        np.ascontiguousarray(joined_slots(1, 3)),
        scale.ladder,
        [np.argmax(scale.categories[1:] == category) for category in scale.ladder],
        load_match_ups() if has_match_ups(game) else None,
    )
