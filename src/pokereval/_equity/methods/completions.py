"""In a game without a board, deal each player the rest of their hand in every way."""

from math import comb

from pokereval._equity.methods.plan import Plan
from pokereval._equity.spot import Spot
from pokereval._native.equity.boardless import Boardless
from pokereval._native.equity.scorer import Scorer, Wanted

_MOST_SWEPT = 250_000  # completions in a list that is swept, which cannot stop for Ctrl-C


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    left, missing = len(spot.unseen), [spot.own_size - len(player.known) for player in spot.players]
    order = sorted(range(len(missing)), key=missing.__getitem__)
    counts = [comb(left, missing[player]) for player in order]
    # Each way to deal the earlier players passes over the whole of the next one's list.
    ways, visit_ns = 1, 15.0 * sum(counts)
    for player, count in zip(order, counts, strict=True):
        visit_ns += ways * (100 + 5 * count)
        ways, left = ways * comb(left, missing[player]), left - missing[player]
    sweep_ns = 20_000 + sum(counts) * (20.0 if spot.game.low_order else 12.0) * (1 << min(missing))
    is_swept = len(counts) == 2 and max(counts) <= _MOST_SWEPT and sweep_ns < visit_ns

    def prepare(spot: Spot, wanted: Wanted) -> Scorer:
        return Boardless(spot, wanted, is_swept)

    return Plan("completions", sweep_ns if is_swept else visit_ns, prepare, order, True)
