"""The ways to count a spot exactly, each with an estimate of its work."""

from collections.abc import Callable
from functools import partial
from math import comb, fsum, prod
from typing import NamedTuple

import numpy as np

from pokereval._equity.records import Method, combo_weights, record_methods
from pokereval._equity.result import Equity
from pokereval._equity.spot import Spot
from pokereval._equity.tables import counter, lane_tables, spot_ns
from pokereval._errors import RangeError
from pokereval._lookup import evaluator
from pokereval._native.assignments import count_assignments
from pokereval._native.counter import POT
from pokereval._native.versus import Versus
from pokereval._parallel import Floats, Progress, sum_chunks
from pokereval._ranges.combos import COMBOS

CANNOT_BE_DEALT = "the ranges cannot all be dealt together: every way to do it uses a card twice"


class Plan(NamedTuple):
    cost_ns: float  # on one core of a 2021 server; a count of work, never a clock
    run: Callable[[int | None, Progress], Equity]


def _result(totals: Floats, deals: int) -> Equity:
    """From each player's weighted (shares, wins, takes)."""
    if not deals:
        raise RangeError(CANNOT_BE_DEALT)
    shares, wins, takes = totals
    boards = fsum(shares) / POT
    if boards < 1e-280:
        raise RangeError("the hands that can be dealt together have weights too small to multiply")
    return Equity(shares / (POT * boards), wins / boards, (takes - wins) / boards, np.zeros(len(shares)), True, deals)


def _summed(
    count: Callable[[int, int], tuple[Floats, int]], total: int, item_ns: float, workers: int | None, progress: Progress
) -> tuple[Floats, int]:
    deals = []

    def work(start: int, stop: int) -> Floats:
        totals, counted = count(start, stop)
        deals.append(counted)
        return totals

    return sum_chunks(work, total, item_ns, workers, progress), sum(deals)


def _by_assignments(spot: Spot) -> Plan:
    assignments, each_ns = prod(map(spot.hand_count, spot.players)), spot_ns(spot.game, len(spot.players), spot.draws)

    def run(workers: int | None, progress: Progress) -> Equity:
        field = spot.field([spot.holdings(player) for player in spot.players])
        count = partial(count_assignments, counter(spot.game, True), field)
        return _result(*_summed(count, assignments, each_ns, workers, progress))

    return Plan(assignments * each_ns, run)


def _by_rank_rows(spot: Spot) -> Plan:
    counts = [spot.hand_count(player) for player in spot.players]
    order = sorted(range(len(counts)), key=counts.__getitem__)
    weights = spot.players[order[-1]].weights
    weight_runs = 1 if weights is None else len(set(weights[weights > 0].tolist()))
    vectors = comb(len(spot.unseen), spot.draws) / 16 + 2
    earlier = prod(counts) // max(counts)
    each_ns = max(counts) * (1 + 0.6 * vectors) + weight_runs * len(counts) * (10 + 2 * vectors)

    def run(workers: int | None, progress: Progress) -> Equity:
        field = spot.field([spot.holdings(spot.players[p]) for p in order])
        job = Versus(evaluator(spot.game, False), field, lane_tables(spot.game.order, False).flop)
        totals, deals = _summed(job.count, earlier, each_ns, workers, progress)
        return _result(totals[:, np.argsort(order)], deals)

    return Plan(30_000 + 8 * vectors * sum(counts) + earlier * each_ns, run)


def _by_records(spot: Spot, method: Method) -> Plan:
    def run(workers: int | None, progress: Progress) -> Equity:
        ours, theirs = (combo_weights(spot, player) for player in spot.players)
        held = np.flatnonzero(ours)
        # Running sums, because they add in one order on every machine.
        won, tied, lost = np.cumsum(method.run(workers, progress)[held] * ours[held, None], axis=0)[-1]
        wins = np.array([won, lost])
        our_cards, their_cards = (np.bincount(COMBOS.compress(w > 0, 0).ravel(), minlength=52) for w in (ours, theirs))
        pairs = len(held) * np.count_nonzero(theirs) - our_cards @ their_cards + np.count_nonzero(theirs[held])
        left = len(spot.unseen) + sum(len(player.known) for player in spot.players) - 4
        return _result(np.array([(wins + tied / 2) * POT, wins, wins + tied]), int(pairs) * comb(left, spot.draws))

    return Plan(30_000 + method.cost_ns, run)


def exact_plans(spot: Spot) -> list[Plan]:
    plans = [_by_assignments(spot)]
    if not spot.game.exactly_two and plans[0].cost_ns > 30_000:
        if spot.board:
            plans.append(_by_rank_rows(spot))
        if len(spot.players) == 2:
            plans += [_by_records(spot, method) for method in record_methods(spot)]
    return plans
