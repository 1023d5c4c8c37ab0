"""The ways to count a spot exactly. Each yields its plans where it applies, and plain enumeration always does."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb, fsum, prod

import numpy as np

from pokereval._base.errors import RangeError
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress, sum_chunks
from pokereval._base.types import Floats
from pokereval._equity.combo_counts import combo_count_plans
from pokereval._equity.lookup import lane_lookup, omaha_against_ns, runout_counter, spot_ns
from pokereval._equity.plans import Plan
from pokereval._equity.players import Holdings, Undealable
from pokereval._equity.result import Equity, equity_from
from pokereval._equity.spot import Spot
from pokereval._native.equity.assignments import count_assignments
from pokereval._native.equity.boardless import BoardlessCount
from pokereval._native.equity.counter import POT
from pokereval._native.equity.double_board import count_double_board
from pokereval._native.equity.omaha import RangePair, count_hand_against
from pokereval._native.equity.runout_ranks import RunoutRanks
from pokereval._ranges.combos import COMBOS
from pokereval._ranking.lookup import evaluator, evaluators

# What it costs to set up any method but plain enumeration.
_SET_UP_NS = 30_000
# Of the hands of two Omaha ranges together. It bounds the memory, and the time of one runout.
_MOST_SUBSETS = 12_000_000


def _result(spot: Spot, totals: Floats, deals: int) -> Equity:
    """Make the result from the totals that _native/equity/totals.pxd describes."""
    if not deals:
        raise Undealable
    weight = fsum(totals[0].tolist()) / POT
    if weight < 1e-280:
        raise RangeError("the hands that can be dealt together have weights too small to multiply")
    rates = totals / weight
    rates[0] = totals[0] / (POT * weight)
    return equity_from(rates, spot.game.low_order is not None, np.zeros(len(spot.players)), True, deals)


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
        return _result(spot, *_summed(count, assignments, each_ns, workers, progress))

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
        return _result(spot, totals[:, np.argsort(order)], deals)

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
        return _result(
            spot, np.array([(wins + tied / 2) * POT, wins, wins + tied]), int(pairs) * comb(left, spot.to_come)
        )

    for counts in combo_count_plans(spot):
        yield Plan(_SET_UP_NS + counts.cost_ns, partial(run, counts))


def _by_runout_sets(spot: Spot) -> Iterator[Plan[Equity]]:
    """Heads-up in Omaha with one hand known, find the runouts on which each pair of the other's cards beats it."""
    counts = [player.hand_count for player in spot.players]
    if not (spot.game.must_play and spot.board and len(counts) == 2 and 1 in counts):
        return
    order = [0, 1] if counts[0] == 1 else [1, 0]
    set_up_ns, each_ns = omaha_against_ns(spot.game, spot.own_size, spot.to_come)

    def run(workers: int | None, progress: Progress) -> Equity:
        count = partial(
            count_hand_against, *evaluators(spot.game), spot.possible_hands([spot.players[p].holdings for p in order])
        )
        totals, deals = _summed(count, max(counts), each_ns / 8, workers, progress)  # longer chunks share the set-up
        return _result(spot, totals[:, order], deals)

    yield Plan(_SET_UP_NS + set_up_ns + max(counts) * each_ns, run)


def _by_blockers(spot: Spot) -> Iterator[Plan[Equity]]:
    """Heads-up in Omaha, sweep both ranges by rank on each runout, taking off the hands that block each other."""
    subsets = sum(player.hand_count for player in spot.players) << spot.own_size
    if not (spot.game.must_play and len(spot.players) == 2 and subsets <= _MOST_SUBSETS):
        return
    each_ns = 20_000 + subsets * (6 if spot.game.low_order else 2)

    def run(workers: int | None, progress: Progress) -> Equity:
        holdings = [Holdings(np.sort(player.holdings.hands), player.holdings.weights) for player in spot.players]
        pair = RangePair(*evaluators(spot.game), spot.possible_hands(holdings))
        if not (pairs := round(pair.unblocked_pairs(False))):
            raise Undealable
        # Where nearly all the weight is blocked, taking it off would leave rounding error in place of the rest.
        if pair.unblocked_pairs(True) < 1e-4 * prod(weights.sum() for _, weights in holdings):
            return _by_assignments(spot).run(workers, progress)
        left = len(spot.unseen) + known
        totals = sum_chunks(pair.count, comb(left, spot.to_come), each_ns, workers, progress)
        return _result(spot, totals.clip(0), pairs * comb(left - 2 * spot.own_size, spot.to_come))

    known = sum(len(player.known) for player in spot.players)
    yield Plan(_SET_UP_NS + 10 * subsets + comb(len(spot.unseen) + known, spot.to_come) * each_ns, run)


def _by_completions(spot: Spot) -> Plan[Equity]:
    """In a game without a board, deal each player the rest of their hand in every way."""
    job = BoardlessCount(*evaluators(spot.game), spot.own_size, [player.known for player in spot.players], spot.unseen)

    def run(workers: int | None, progress: Progress) -> Equity:
        return _result(spot, *_summed(job.count, job.parts, job.cost_ns / job.parts, workers, progress))

    return Plan(job.cost_ns, run)


def _by_runout_pairs(spot: Spot, second_board: bytes) -> Plan[Equity]:
    """With a double board, give each player each of their hands in turn, and count the pairs of runouts."""
    assignments = prod(player.hand_count for player in spot.players)
    each_ns = spot.runouts * (spot.runouts + 20 * spot.own_size * len(spot.players))

    def run(workers: int | None, progress: Progress) -> Equity:
        hands = spot.possible_hands([player.holdings for player in spot.players])
        count = partial(count_double_board, *evaluators(spot.game), hands, second_board)
        return _result(spot, *_summed(count, assignments, each_ns, workers, progress))

    # Before the flop that is past the limit even for known hands, unless most of the deck is dead.
    return Plan(assignments * each_ns if spot.board else max(assignments * each_ns, 2 * MOST_EXACT_NS), run)


def exact_plans(spot: Spot) -> list[Plan[Equity]]:
    if not spot.game.has_board:
        return [_by_completions(spot)]
    if spot.second_board is not None:
        return [_by_runout_pairs(spot, spot.second_board)]
    plain = _by_assignments(spot)
    if plain.cost_ns <= _SET_UP_NS:
        return [plain]
    methods = (_by_runout_ranks, _by_combo_counts, _by_runout_sets, _by_blockers)
    return [plain, *(plan for method in methods for plan in method(spot))]
