"""The tables that counting reads: an order's ranks, laid out by the ranks still to come."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._errors import PokerError
from pokereval._games import Game, game_named
from pokereval._lookup import aligned, distinct_rows, evaluators, fives, pair_tables, tables
from pokereval._multisets import joined_slots
from pokereval._native.counter import Counter
from pokereval._once import once
from pokereval._orders import HIGH, Order

MATCH_UPS = Path(__file__).with_name("match_ups.npy")
MATCH_UPS_SHAPE = (91 * 92 // 2, 15, 2)


class LaneTables(NamedTuple):
    """kernels/pe_counting.h describes them. Own pairs with equal rows share one."""

    preflop: NDArray[np.int16]
    preflop_row: NDArray[np.uint16]
    flop: NDArray[np.int16]
    flop_row: NDArray[np.uint16] | None


def game_with_board(name: str) -> Game:
    game = game_named(name)
    if not game.has_board:
        raise PokerError(f"equity does not cover {name}: it has no board")
    return game


@once
def lane_tables(order: Order, exactly_two: bool) -> LaneTables:
    if not exactly_two:
        sevens = tables(order, 7).ranks[7].take(joined_slots(5, 2))
        return LaneTables(*distinct_rows(sevens.T), aligned(sevens), None)
    pairs = pair_tables(order)
    by_board = pairs.rows[pairs.row_of[5], :91]
    by_pair = fives(order).plain[joined_slots(3, 2)[joined_slots(2, 1)]]
    return LaneTables(*distinct_rows(by_board.T), *distinct_rows(by_pair))


def spot_ns(game: Game, players: int, draws: int) -> float:
    """About how long one core takes to count one spot of known hands."""
    return players * {5: 5000, 2: 200, 1: 150, 0: 30}[draws] * (1 + game.exactly_two + bool(game.low_order))


def has_match_ups(game: Game) -> bool:
    return game.order is HIGH and not game.exactly_two


def _load_match_ups() -> NDArray[np.uint32]:
    table: NDArray[np.uint32] = np.load(MATCH_UPS)
    if table.shape != MATCH_UPS_SHAPE:
        raise PokerError(f"{MATCH_UPS} is damaged: install pokereval again")
    return table


@once
def counter(game: Game, with_match_ups: bool) -> Counter:
    if game.low_order and not game.exactly_two:
        raise NotImplementedError("counting takes a board of one suit to be won by flushes alone, with no low")
    sides = zip(evaluators(game), (game.order, game.low_order), strict=True)
    return Counter(
        [(evaluator, lane_tables(order, game.exactly_two)) for evaluator, order in sides if evaluator and order],
        _load_match_ups() if with_match_ups and has_match_ups(game) else None,
    )
