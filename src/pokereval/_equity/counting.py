"""The ways to count a spot exactly. Each yields its plans where it applies, and plain enumeration always does."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb, fsum, prod

import numpy as np

from pokereval._base.errors import RangeError
from pokereval._base.threads import Progress, sum_chunks
from pokereval._base.types import Floats
from pokereval._equity.combo_counts import combo_count_plans
from pokereval._equity.lookup import lane_lookup, runout_counter, spot_ns
from pokereval._equity.plans import Plan
from pokereval._equity.result import Equity
from pokereval._equity.spot import CANNOT_BE_DEALT, Spot
from pokereval._native.equity.assignments import count_assignments
from pokereval._native.equity.counter import POT
from pokereval._native.equity.runout_ranks import RunoutRanks
from pokereval._ranges.combos import COMBOS
from pokereval._ranking.lookup import evaluator

# What it costs to set up any method but plain enumeration.
_SET_UP_NS = 30_000


def _result(totals: Floats, deals: int) -> Equity:
    """Make the result from each player's weighted shares, whole pots won, and pots of which they were paid any part."""
    if not deals:
        raise RangeError(CANNOT_BE_DEALT)
    shares, wins, paid = totals
    boards = fsum(shares) / POT
    if boards < 1e-280:
        raise RangeError("the hands that can be dealt together have weights too small to multiply")
    return Equity(shares / (POT * boards), wins / boards, (paid - wins) / boards, np.zeros(len(shares)), True, deals)


def _summed(
    count: Callable[[int, int], tuple[Floats, int]], total: int, item_ns: float, workers: int | None, progress: Progress
) -> tuple[Floats, int]:
    deals = []

    def work(start: int, stop: int) -> Floats:
        totals, counted = count(start, stop)
        deals.append(counted)
        return totals

    return sum_chunks(work, total, item_ns, workers, progress), sum(deals)


def _by_assignments(spot: Spot) -> Plan[Equity]:
    """Give each player each of their hands in turn, and count the runouts."""
    assignments = prod(player.hand_count for player in spot.players)
    each_ns = spot_ns(spot.game, len(spot.players), spot.to_come)

    def run(workers: int | None, progress: Progress) -> Equity:
        hands = spot.possible_hands([player.holdings for player in spot.players])
        count = partial(count_assignments, runout_counter(spot.game, True), hands)
        return _result(*_summed(count, assignments, each_ns, workers, progress))

    return Plan(assignments * each_ns, run)


def _by_runout_ranks(spot: Spot) -> Iterator[Plan[Equity]]:
    """Rank each two-card hand once on every runout of a board, and compare those rows of ranks."""
    if not (spot.game.has_combos and spot.board):
        return
    counts = [player.hand_count for player in spot.players]
    order = sorted(range(len(counts)), key=counts.__getitem__)
    weights = spot.players[order[-1]].combo_weights
    different_weights = len(set(weights[weights > 0].tolist()))
    vectors = spot.runouts / 16 + 2
    earlier = prod(counts) // max(counts)
    each_ns = max(counts) * (1 + 0.6 * vectors) + different_weights * len(counts) * (10 + 2 * vectors)

    def run(workers: int | None, progress: Progress) -> Equity:
        hands = spot.possible_hands([spot.players[p].holdings for p in order])
        ranks = RunoutRanks(evaluator(spot.game, False), hands, lane_lookup(spot.game.order, False).flop)
        totals, deals = _summed(ranks.count, earlier, each_ns, workers, progress)
        return _result(totals[:, np.argsort(order)], deals)

    yield Plan(_SET_UP_NS + 8 * vectors * sum(counts) + earlier * each_ns, run)


def _by_combo_counts(spot: Spot) -> Iterator[Plan[Equity]]:
    """Heads-up with two cards, add up the wins, ties and losses of each of the first player's combos."""
    if not (spot.game.has_combos and len(spot.players) == 2):
        return

    def run(counts: Plan[Floats], workers: int | None, progress: Progress) -> Equity:
        ours, theirs = (player.combo_weights for player in spot.players)
        held = np.flatnonzero(ours)
        # These are running sums, because those add in one order on every machine.
        won, tied, lost = np.cumsum(counts.run(workers, progress)[held] * ours[held, None], axis=0)[-1]
        wins = np.array([won, lost])
        our_cards, their_cards = (np.bincount(COMBOS.compress(w > 0, 0).ravel(), minlength=52) for w in (ours, theirs))
        pairs = len(held) * np.count_nonzero(theirs) - our_cards @ their_cards + np.count_nonzero(theirs[held])
        left = len(spot.unseen) + sum(len(player.known) for player in spot.players) - 4
        return _result(np.array([(wins + tied / 2) * POT, wins, wins + tied]), int(pairs) * comb(left, spot.to_come))

    for counts in combo_count_plans(spot):
        yield Plan(_SET_UP_NS + counts.cost_ns, partial(run, counts))


def exact_plans(spot: Spot) -> list[Plan[Equity]]:
    plain = _by_assignments(spot)
    if plain.cost_ns <= _SET_UP_NS:
        return [plain]
    return [plain, *_by_runout_ranks(spot), *_by_combo_counts(spot)]
