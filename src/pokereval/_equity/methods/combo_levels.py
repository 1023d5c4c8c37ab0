"""Heads-up with two cards after the flop, score each hand against the other's 91 pairs of ranks side by side."""

from pokereval._equity.levels import levels
from pokereval._equity.methods.plan import Plan, narrowest_first, rank_pairs
from pokereval._equity.spot import Spot
from pokereval._native.equity.levels import AgainstRange
from pokereval._native.equity.scorer import Wanted

# By the cards to come: the passes for one hand, and those for all hands of two ranks.
_HAND_NS, _RANKS_NS = {2: 2000, 1: 250, 0: 40}, {2: 6000, 1: 900, 0: 150}


def prepare(spot: Spot, wanted: Wanted) -> AgainstRange:
    return AgainstRange(spot, wanted, levels(spot.game))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.has_combos and spot.board and len(spot.players) == 2):
        return None
    order = narrowest_first(spot, wanted)
    hands = spot.players[order[0]].hand_count
    if spot.players[order[0]].is_known and spot.players[order[1]].is_known:
        return None
    cost_ns = min(hands * _HAND_NS[spot.to_come], rank_pairs(hands) * _RANKS_NS[spot.to_come])
    cost_ns += hands * (100 if spot.players[order[1]].least_weight == 1 else 700)
    return Plan("combo levels", cost_ns * (1.3 if wanted == Wanted.OUTCOMES else 1), prepare, order, True, 5000)
