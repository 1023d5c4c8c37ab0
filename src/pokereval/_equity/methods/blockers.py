"""Heads-up in Omaha, sweep both ranges by rank on each runout, taking off the hands that block each other."""

from math import comb, prod

import numpy as np

from pokereval._equity.methods.plan import Plan
from pokereval._equity.players import Holdings
from pokereval._equity.spot import Spot
from pokereval._native.equity.omaha import RangePair
from pokereval._native.equity.scorer import Imprecise, Scorer, Wanted

# Of the hands of both ranges together. It bounds the memory, and the time of one runout.
_MOST_SUBSETS = 12_000_000


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    holdings = [Holdings(np.sort(player.holdings.hands), player.holdings.weights) for player in spot.players]
    scorer = RangePair(spot, wanted, holdings)
    pairs, weight = round(scorer.unblocked_pairs(False)), scorer.unblocked_pairs(True)
    if not pairs:
        return Scorer(spot, wanted)
    if weight < 1e-4 * prod(weights.sum() for _, weights in holdings):
        raise Imprecise
    scorer.deals, scorer.met = pairs * spot.runouts_of_a_deal, weight * spot.runouts_of_a_deal
    return scorer


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    subsets = sum([player.hand_count for player in spot.players]) << spot.own_size
    if not (spot.game.must_play and len(spot.players) == 2 and subsets <= _MOST_SUBSETS):
        return None
    each_ns = 12_000 + subsets * (2.2 if spot.game.low_order else 1.2)
    return Plan(
        "blockers", comb(spot.open_count, spot.to_come) * each_ns, _prepare, [0, 1], False, 30_000 + 10 * subsets
    )
