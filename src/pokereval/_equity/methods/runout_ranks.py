"""After the flop, rank each two-card hand once on every runout, and compare those rows of ranks."""

from math import prod

from pokereval._equity.lookup import lane_lookup
from pokereval._equity.methods.plan import Plan, narrowest_first
from pokereval._equity.spot import Spot
from pokereval._native.equity.runout_ranks import RunoutRanks
from pokereval._native.equity.scorer import Scorer, Wanted


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return RunoutRanks(spot, wanted, lane_lookup(spot.game.order, False).flop)


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.has_combos and spot.board and len(spot.players) > 2 and wanted != Wanted.BY_COMBO):
        return None
    order, counts = narrowest_first(spot, wanted), [player.hand_count for player in spot.players]
    weights = spot.players[order[-1]].combo_weights
    different_weights = len(set(weights[weights > 0].tolist()))
    vectors = spot.runouts / 16 + 2
    each_ns = max(counts) * (1 + 0.6 * vectors) + different_weights * len(counts) * (10 + 2 * vectors)
    set_up_ns = 50_000 + 8 * vectors * sum(counts)
    return Plan("runout ranks", prod(counts) // max(counts) * each_ns, _prepare, order, set_up_ns=set_up_ns)
