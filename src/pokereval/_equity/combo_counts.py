"""Heads-up with two cards: each of the first player's hands' wins, ties and losses against the second's range."""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval._base.threads import Progress, run_chunks, sum_chunks
from pokereval._base.types import Floats
from pokereval._equity.lookup import has_match_ups, lane_lookup, runout_counter, spot_ns
from pokereval._equity.plans import Plan
from pokereval._equity.players import Holdings
from pokereval._equity.spot import Spot
from pokereval._native.equity.assignments import count_assignments, look_up_combo_counts
from pokereval._native.equity.sweep import WEIGHT_BITS, Sweep
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, COMBO_COUNT, COMBO_OF
from pokereval._ranking.lookup import evaluator
from pokereval._ranking.multisets import multisets


def _combos(hands: NDArray[np.uint8]) -> NDArray[np.intp]:
    return COMBO_OF[hands[:, 0], hands[:, 1]]


def _by_combo(combos: NDArray[np.intp], rows: Floats) -> Floats:
    spread = np.zeros((COMBO_COUNT, rows.shape[1]))
    spread[combos] = rows
    return spread


def _look_up(spot: Spot, workers: int | None, progress: Progress) -> Floats:
    holdings = [player.holdings for player in spot.players]
    possible, runouts = spot.possible_hands(holdings), runout_counter(spot.game, True)
    (rows,) = run_chunks(lambda start, stop: look_up_combo_counts(runouts, possible), 1, 1, workers, progress)
    return _by_combo(_combos(holdings[0][0]), rows)


def _count(spot: Spot, workers: int | None, progress: Progress) -> Floats:
    holdings = [player.holdings for player in spot.players]
    runouts, hands, others = runout_counter(spot.game, False), holdings[0][0], len(holdings[1][0])
    possible = spot.possible_hands([Holdings(hands, np.ones(len(hands))), holdings[1]])

    def work(start: int, stop: int) -> list[list[float]]:
        totals = (
            count_assignments(runouts, possible, hand * others, (hand + 1) * others)[0] for hand in range(start, stop)
        )
        return [[wins[0], paid[0] - wins[0], wins[1]] for _, wins, paid, *_ in totals]

    chunks = run_chunks(work, len(hands), others * spot_ns(spot.game, 2, spot.to_come), workers, progress)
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
    """With `bins`, each hand's weighted histogram of river equity in place of its wins, ties and losses."""
    ours, theirs = (player.combo_weights for player in spot.players)
    combos = BY_PAIR_SLOT[(ours + theirs)[BY_PAIR_SLOT] > 0]
    possible = spot.possible_hands([Holdings(COMBO_CARDS[combos], ours[combos])])
    lanes = multisets(spot.to_come)
    lanes = lanes[(lanes >= spot.game.order.lowest_rank).all(axis=1)]
    sevens = lane_lookup(spot.game.order, False).flop
    job = Sweep(evaluator(spot.game, False), possible, sevens, *_integer_parts(theirs[combos]), lanes)
    lane_ns = comb(len(spot.unseen), spot.to_come) * _board_ns(len(combos), bins) / len(lanes)
    rows = sum_chunks(partial(job.run, bins), len(lanes), lane_ns, workers, progress)
    return _by_combo(combos, rows) * (ours > 0)[:, None]


def combo_count_plans(spot: Spot) -> list[Plan[Floats]]:
    """List the ways to count (wins, ties, losses) for each of the 1,326 combos."""
    ours, theirs = (player.hand_count for player in spot.players)
    boards = spot.runouts
    plans = [
        Plan(100_000 + boards * _board_ns(min(ours + theirs, comb(len(spot.unseen), 2))), partial(sweep, spot, 0)),
        Plan(ours * (3000 + theirs * spot_ns(spot.game, 2, spot.to_come)), partial(_count, spot)),
    ]
    if has_match_ups(spot.game) and len(spot.gone) == sum(len(player.known) for player in spot.players):
        plans.append(Plan(5 * ours * theirs, partial(_look_up, spot)))
    return plans
