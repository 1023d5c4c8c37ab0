"""Give each player each of their hands in turn, and count the runouts. It suits any spot with one board."""

from math import perm, prod

from pokereval._equity.lookup import has_match_ups, runout_counter, spot_ns
from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.assignments import Assignments
from pokereval._native.equity.scorer import Scorer, Wanted

_MOST_LISTED = 3_000_000  # hands that are searched anew for each row


def _prepare(spot: Spot, wanted: Wanted) -> Scorer:
    return Assignments(spot, wanted, runout_counter(spot.game, True))


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    players, cards = spot.players, spot.open_count
    ways, listed = prod([player.hand_count for player in players]), [player.listed_count for player in players]
    if len(players) == 2 and not spot.board and cards == 52 and has_match_ups(spot.game):
        each_ns = 4.0
    else:
        missing = [spot.own_size - len(player.known) for player in players]
        fit = perm(len(spot.unseen), sum(missing)) / prod([perm(len(spot.unseen), count) for count in missing])
        each_ns = 6 + fit * spot_ns(spot.game, len(players), spot.to_come)
    is_by_row = sum(listed) <= _MOST_LISTED and prod(listed) < 1 << 62
    order = list(range(len(players)))
    return Plan("assignments", 2 * sum(listed) + ways * each_ns, _prepare, order, is_by_row, 5 * sum(listed))
