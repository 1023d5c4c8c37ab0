"""Heads-up with two cards: each of the first player's hands' wins, ties and losses against the second's range."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._equity.spot import BY_PAIR_SLOT, Player, Spot
from pokereval._equity.tables import counter, has_match_ups, lane_tables, spot_ns
from pokereval._lookup import evaluator
from pokereval._multisets import multisets
from pokereval._native.assignments import count_assignments, look_up_records
from pokereval._native.sweep import WEIGHT_BITS, Sweep
from pokereval._parallel import Floats, Progress, run_chunks, sum_chunks
from pokereval._ranges.combos import COMBO_COUNT, COMBO_OF, COMBOS, clear_of


class Method(NamedTuple):
    cost_ns: float
    run: Callable[[int | None, Progress], Floats]  # given workers and progress: (1326, 3), by combo


def _combos(hands: NDArray[np.uint8]) -> NDArray[np.intp]:
    return COMBO_OF[hands[:, 0], hands[:, 1]]


def combo_weights(spot: Spot, player: Player) -> Floats:
    if player.weights is not None:
        return player.weights
    can_hold = clear_of(bytes(range(52)).translate(None, spot.unseen + player.known))
    for card in player.known:
        can_hold &= ~clear_of(bytes([card]))
    return can_hold.astype(np.float64)


def _by_combo(combos: NDArray[np.intp], rows: Floats) -> Floats:
    spread = np.zeros((COMBO_COUNT, rows.shape[1]))
    spread[combos] = rows
    return spread


def _look_up(spot: Spot, workers: int | None, progress: Progress) -> Floats:
    holdings = [spot.holdings(player) for player in spot.players]
    field, tables = spot.field(holdings), counter(spot.game, True)
    (rows,) = run_chunks(lambda start, stop: look_up_records(tables, field), 1, 1, workers, progress)
    return _by_combo(_combos(holdings[0][0]), rows)


def _count(spot: Spot, workers: int | None, progress: Progress) -> Floats:
    holdings = [spot.holdings(player) for player in spot.players]
    tables, hands, others = counter(spot.game, False), holdings[0][0], len(holdings[1][0])
    field = spot.field([(hands, np.ones(len(hands))), holdings[1]])

    def work(start: int, stop: int) -> list[list[float]]:
        totals = (
            count_assignments(tables, field, hand * others, (hand + 1) * others)[0] for hand in range(start, stop)
        )
        return [[wins[0], takes[0] - wins[0], wins[1]] for _, wins, takes in totals]

    chunks = run_chunks(work, len(hands), others * spot_ns(spot.game, 2, spot.draws), workers, progress)
    return _by_combo(_combos(hands), np.concatenate(chunks))


def _integer_parts(weights: Floats) -> tuple[list[NDArray[np.int64]], list[float]]:
    """Weights as sums of integers times units, until each is matched to 12 digits. One part nearly always does."""
    parts, units, left = [], [], weights
    while (left > weights * 1e-12).any():
        exponent = max(int(np.frexp(left.max())[1]) - WEIGHT_BITS, -1074)
        whole = np.floor(np.ldexp(left, -exponent))
        parts.append(whole.astype(np.int64))
        units.append(float(np.ldexp(1.0, exponent)))
        left = left - np.ldexp(whole, exponent)
        left[left <= weights * 1e-12] = 0
    return parts, units


def _board_ns(hands: int, bins: int = 0) -> float:
    return 500 + 8 * hands if bins else 100 + 2 * hands


def sweep(spot: Spot, bins: int, workers: int | None, progress: Progress) -> Floats:
    """With `bins`, each hand's weighted histogram of river equity in place of its record."""
    ours, theirs = (combo_weights(spot, player) for player in spot.players)
    combos = BY_PAIR_SLOT[(ours + theirs)[BY_PAIR_SLOT] > 0]
    field = spot.field([(COMBOS[combos].astype(np.uint8), ours[combos])])
    lanes = multisets(spot.draws)
    lanes = lanes[(lanes >= spot.game.order.lowest_rank).all(axis=1)]
    sevens = lane_tables(spot.game.order, False).flop
    job = Sweep(evaluator(spot.game, False), field, sevens, *_integer_parts(theirs[combos]), lanes)
    lane_ns = comb(len(spot.unseen), spot.draws) * _board_ns(len(combos), bins) / len(lanes)
    rows = sum_chunks(partial(job.run, bins), len(lanes), lane_ns, workers, progress)
    return _by_combo(combos, rows) * (ours > 0)[:, None]


def record_methods(spot: Spot) -> list[Method]:
    ours, theirs = map(spot.hand_count, spot.players)
    boards = comb(len(spot.unseen), spot.draws)
    methods = [
        Method(100_000 + boards * _board_ns(min(ours + theirs, comb(len(spot.unseen), 2))), partial(sweep, spot, 0)),
        Method(ours * (3000 + theirs * spot_ns(spot.game, 2, spot.draws)), partial(_count, spot)),
    ]
    if has_match_ups(spot.game) and len(spot.gone) == sum(len(player.known) for player in spot.players):
        methods.append(Method(5 * ours * theirs, partial(_look_up, spot)))
    return methods
