"""With a double board, give each player each of their hands in turn, and count the pairs of runouts."""

from math import inf, prod

from pokereval._base.limits import MOST_EXACT_NS
from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.double_board import DoubleBoard
from pokereval._native.equity.scorer import Wanted


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    each_ns = spot.runouts * (spot.runouts + 20 * spot.own_size * len(spot.players))
    cost_ns: float = prod(player.hand_count for player in spot.players) * each_ns
    # Before the flop there is no count, and unless most of the deck is dead it would be past the limit anyway.
    cost_ns = cost_ns if len(spot.board) >= 3 or cost_ns > MOST_EXACT_NS else inf
    return Plan("double board", cost_ns, DoubleBoard, list(range(len(spot.players))))
