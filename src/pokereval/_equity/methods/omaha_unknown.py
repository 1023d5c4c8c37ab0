"""Heads-up in Omaha against any hand, count the hands below ours by their ranks."""

from pokereval._equity.lookup import lanes
from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.omaha import AgainstUnknown
from pokereval._native.equity.scorer import Scorer, Wanted

_RUNOUT_NS = {5: 130, 4: 140, 2: 240, 1: 400, 0: 4000}  # by the cards to come, for four own cards
_BY_SIZE = {4: 1, 5: 5, 6: 22}


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return AgainstUnknown(spot, wanted, lanes(spot.game, spot.to_come))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.must_play and len(spot.players) == 2 and any(player.is_any_hand for player in spot.players)):
        return None
    order = [0, 1] if spot.players[1].is_any_hand else [1, 0]
    ours, size_ns = spot.players[order[0]], _BY_SIZE[spot.own_size]
    hand_ns = spot.runouts_of_a_deal * _RUNOUT_NS[spot.to_come] * size_ns * (2 if spot.game.low_order else 1)
    cost_ns = ours.hand_count * hand_ns
    return Plan("Omaha unknown", cost_ns, _prepare, order, True, 10 * ours.listed_count, 10_000 * size_ns)
