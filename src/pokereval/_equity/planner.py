"""The list of exact methods, and the choice of the cheapest."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from pokereval._base.errors import PokerError
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress, sum_chunks
from pokereval._base.types import Floats
from pokereval._equity.methods import (
    assignments,
    blockers,
    combo_levels,
    completions,
    double_board,
    omaha_list,
    omaha_unknown,
    runout_ranks,
    sweep,
    three_ranges,
    two_opponents,
)
from pokereval._equity.methods.plan import Plan
from pokereval._equity.players import RangePlayer
from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Imprecise, Wanted

Method = Callable[[Spot, Wanted], Plan | None]

_LIGHT = 0.01  # of a range's largest weight
_FOR_TWO_CARDS: tuple[Method, ...] = (
    assignments.plan,
    combo_levels.plan,
    sweep.plan,
    three_ranges.plan,
    two_opponents.plan,
    runout_ranks.plan,
)
_FOR_OMAHA: tuple[Method, ...] = assignments.plan, omaha_unknown.plan, omaha_list.plan, blockers.plan


class TooLong(Exception):
    """The cheapest count that is left would take longer than was allowed. It never reaches a user as such."""

    def __init__(self, cost_ns: float) -> None:
        self.cost_ns = cost_ns


def too_long(cost_ns: float, way_out: str) -> PokerError:
    """Refuse a count. `way_out` says what to do, in the terms of the call."""
    if cost_ns == np.inf:
        return PokerError(f"this spot has no exact count: {way_out}")
    minutes = cost_ns / 60e9
    size, unit = (minutes, "minutes") if minutes < 120 else (minutes / 60, "hours")
    size, unit = (size, unit) if minutes < 2880 else (minutes / 1440, "days")
    return PokerError(
        f"an exact count would be about {size:{',.0f' if size < 1e6 else '.0e'}} {unit} of work for one core, "
        f"past the limit of {MOST_EXACT_NS / 60e9:.0f} minutes: {way_out}"
    )


def exact_plans(spot: Spot, wanted: Wanted) -> list[Plan]:
    """List the plans for a spot, cheapest first. There is always one."""
    if not spot.game.has_board or spot.second_board is not None:
        methods: tuple[Method, ...] = (double_board.plan if spot.game.has_board else completions.plan,)
    else:
        methods = _FOR_TWO_CARDS if spot.game.has_combos else _FOR_OMAHA
    plans = [plan for method in methods if (plan := method(spot, wanted))]
    return sorted(plans, key=whole_ns)


def whole_ns(plan: Plan) -> float:
    return plan.set_up_ns + plan.cost_ns


def in_order(spot: Spot, plan: Plan) -> Spot:
    return Spot(spot.game, [spot.players[player] for player in plan.order], *spot[2:])


def run(plan: Plan, spot: Spot, wanted: Wanted, workers: int | None = None, progress: Progress = None) -> Floats:
    """Give the totals that _native/equity/totals.pxd describes."""
    scorer = plan.prepare(in_order(spot, plan), wanted)
    part_ns = max(plan.cost_ns, 1) / scorer.parts
    totals = sum_chunks(scorer.count, scorer.parts, part_ns, workers, progress, 20 * plan.chunk_ns)
    if wanted != Wanted.BY_COMBO:
        deals = totals[-1, 0] + scorer.deals  # which stay in the first column when the players go back to theirs
        totals = totals.take(sorted(range(len(plan.order)), key=plan.order.__getitem__), 1)
        totals[-1, 0] = deals
    # Some methods take weight off, and rounding may leave less than none.
    return np.maximum(totals, 0)


def _split(spot: Spot) -> list[tuple[Spot, float]]:
    """Part the range whose weights differ most into its heavy hands and its light ones, each with its scale."""
    at = min(range(len(spot.players)), key=lambda player: spot.players[player].least_weight)
    player = spot.players[at]
    if not isinstance(player, RangePlayer) or player.least_weight >= _LIGHT:
        return []
    parts = [RangePlayer(hands, spot.own_size, spot.unseen) for hands in player.split(_LIGHT)]
    return [(spot._replace(players=[*spot.players[:at], part, *spot.players[at + 1 :]]), part.scale) for part in parts]


def count(spot: Spot, wanted: Wanted, most_ns: float, workers: int | None, progress: Progress = None) -> Floats:
    """Give the totals by the cheapest method that has them. Raises TooLong if its estimate is more than `most_ns`."""
    for plan in exact_plans(spot, wanted):
        if whole_ns(plan) > most_ns:
            break
        with suppress(Imprecise):
            return run(plan, spot, wanted, workers, progress)
        if parts := _split(spot):
            # The totals are linear in each range, and weights of one size do not drown each other.
            totals = [count(part, wanted, most_ns, workers, progress) for part, _ in parts]
            weighed = slice(None if wanted == Wanted.BY_COMBO else -1)
            for found, (_, scale) in zip(totals, parts, strict=True):
                found[weighed] *= scale
            return totals[0] + totals[1]
    raise TooLong(whole_ns(plan))
