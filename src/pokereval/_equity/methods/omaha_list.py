"""Heads-up in Omaha, find for each hand the runouts on which each pair of the other's cards beats it."""

from pokereval._equity.methods.plan import Plan, narrowest_first
from pokereval._equity.spot import Spot
from pokereval._native.equity.omaha import AgainstList
from pokereval._native.equity.scorer import Wanted

_HAND_NS = {2: 400_000, 1: 30_000, 0: 6000}  # by the cards to come


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.must_play and len(spot.board) >= 3 and len(spot.players) == 2):
        return None
    order = narrowest_first(spot, wanted)
    ours, theirs = (spot.players[player] for player in order)
    if theirs.is_known:
        return None
    sides = 2 if spot.game.low_order else 1
    hand_ns, each_ns = sides * _HAND_NS[spot.to_come], sides * spot.own_size**2 * (5 if spot.to_come == 2 else 0.7)
    cost_ns = ours.hand_count * (hand_ns + theirs.hand_count * each_ns + 2 * theirs.listed_count)
    return Plan("Omaha list", cost_ns, AgainstList, order, True, 10 * theirs.listed_count, hand_ns)
