"""For a known hand's share against two opponents, weigh the pairs of hands that it beats on each runout."""

from pokereval._equity.levels import levels
from pokereval._equity.lookup import lanes
from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._native.equity.three_way import TwoOpponents

_RUNOUT_NS = {5: 70, 2: 120, 1: 180, 0: 1200}  # by the cards to come


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return TwoOpponents(spot, wanted, levels(spot.game), lanes(spot.game, spot.to_come))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    players = spot.players
    if not (wanted == Wanted.FIRST_SHARE and spot.game.has_combos and len(players) == 3 and players[0].is_known):
        return None
    are_alike = players[1].is_any_hand and players[2].is_any_hand
    cost_ns = spot.runouts * _RUNOUT_NS[spot.to_come] * (1 if are_alike else 2.5)
    return Plan("two opponents", cost_ns, _prepare, [0, 1, 2], True, 30_000)
