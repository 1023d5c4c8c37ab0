"""For a known hand's share against two opponents, weigh the pairs of hands that it beats on each runout."""

import numpy as np

from pokereval._equity.levels import levels
from pokereval._equity.lookup import lanes
from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._native.equity.three_way import TwoOpponents

_RUNOUT_NS = {5: 220, 2: 200, 1: 250, 0: 1000}  # by the cards to come


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return TwoOpponents(spot, wanted, levels(spot.game), lanes(spot.game, spot.to_come))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.has_combos and len(spot.players) == 3 and spot.players[0].is_known):
        return None
    first, second = spot.players[1:]
    are_alike = first.is_any_hand and second.is_any_hand
    # Opponents with the same range share the rest equally, but nothing here says how often they tie.
    is_even = wanted == Wanted.SHARES_ONLY and (are_alike or np.array_equal(first.combo_weights, second.combo_weights))
    if not (wanted == Wanted.FIRST_SHARE or is_even):
        return None
    cost_ns = spot.runouts * _RUNOUT_NS[spot.to_come] * (1 if are_alike else 2)
    return Plan("two opponents", cost_ns, _prepare, [0, 1, 2], True, 30_000)
