"""With three players of two cards, pass the hands from worst to best on each runout."""

from pokereval._equity.levels import levels
from pokereval._equity.methods.plan import Plan, narrowest_first
from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._native.equity.three_way import ThreeRanges

_LONG_NS = 3e6  # past this, it is worth finding how many runouts differ only by their suits


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return ThreeRanges(spot, wanted, levels(spot.game))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.has_combos and len(spot.players) == 3):
        return None
    order = narrowest_first(spot, wanted)
    counts = [spot.players[player].hand_count for player in order]
    scored = counts[0] + (0 if wanted == Wanted.BY_COMBO else counts[1])
    cost_ns = spot.runouts * (800 + 9.0 * sum(counts) + 33 * scored)
    cost_ns /= len(spot.symmetries()) if cost_ns > _LONG_NS else 1
    set_up_ns = 10_000 + 10 * sum(counts) + 50 * counts[0]
    return Plan("three ranges", set_up_ns + cost_ns, _prepare, order, True, chunk_ns=set_up_ns)
