"""Answers the rows of Omaha that share all but one known hand, by counting those hands together."""

import threading
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pokereval._base.progress import part_of
from pokereval._base.threads import Progress, cores, run_steps
from pokereval._base.types import Bytes, Floats
from pokereval._equity.joint_ranges import Undealable
from pokereval._equity.long_spots import across_stages, narrowed
from pokereval._native.equity.cohorts import Cohorts
from pokereval._native.equity.costs import MethodName
from pokereval._native.equity.omaha_classes import LEAST_PRECISE_SHARE, EachHand
from pokereval._native.equity.planner import OneSpot
from pokereval._native.equity.players import ListedRange
from pokereval._native.equity.rows import SpotRows
from pokereval._native.equity.spot import Output

# Each thread has sums of its own, of 16 bytes a hand.
_MOST_THREADS, _MOST_THREADS_TIMES_HANDS = 24, 1 << 27
_MOST_ROUNDING = 1e-9  # as a share of a range's weight, with a wide margin
_LONG_NS = 200e6  # cohorts that take longer go one after another, each on every core


def _count_stage(each: EachHand, workers: int | None, progress: Progress) -> NDArray[np.int64]:
    by_thread: dict[int, NDArray[np.int64]] = {}

    def step(start: int, stop: int) -> int:
        if (thread := threading.get_ident()) not in by_thread:
            by_thread[thread] = each.new_sums()
        each.add(start, stop, by_thread[thread])
        return stop - start

    parts, cost_ns = each.work
    threads = min(workers or cores(), _MOST_THREADS, max(_MOST_THREADS_TIMES_HANDS // len(each.won), 1))
    run_steps(step, parts, max(cost_ns, 1) / parts, threads, across_stages(progress, *each.progress))
    sums, *others = by_thread.values()
    for other in others:
        sums += other
    return sums


def _count(spot: OneSpot, hands: Bytes, workers: int | None, progress: Progress) -> Floats:
    """Give each hand's share, its opponent's share, and the weight that it meets. That is 0 where they are NaN."""
    found = np.full((3, len(hands)), [[np.nan], [np.nan], [0]])
    if any(theirs.least_weight < 1 for theirs in spot.ranges.values()):
        try:
            spot = narrowed(spot)  # so that the heaviest hand that can be dealt weighs 1
        except Undealable:
            return found
    boards, won = spot.counted_apart(MethodName.OMAHA_CLASSES), np.zeros(len(hands))
    for at, board in enumerate(boards):
        each, report = EachHand(board, hands), part_of(progress, 1000 * at, 1000, 1000 * len(boards))
        while each.goes_on(_count_stage(each, workers, report)):
            pass
        won += each.won
    pots = each.met * (each.runouts * len(boards))
    np.clip(won, 0, pots, won)
    np.divide([won, pots - won], pots, found[:2], where=pots > 0)
    found[2] = each.met * spot.scale
    if (theirs := spot.ranges.get(1)) and theirs.least_weight < 1:
        # Blocked weight was taken off, so what is left of very little is mostly rounding error. Such a hand blocks all
        # that weigh more than that, and is counted again without them. The heaviest, of weight 1, always go.
        in_all = theirs.weights.sum()
        if (is_faint := each.met < min(LEAST_PRECISE_SHARE * in_all, 0.25)).any():
            is_light = theirs.weights <= 2 * each.met[is_faint].max() + _MOST_ROUNDING * in_all
            light = ListedRange(theirs.hands, theirs.weights * is_light, spot.unseen)
            found[:, is_faint] = _count(spot.with_range(1, light), hands[is_faint], workers, False)
    return found


def _answer(rows: SpotRows, cohorts: Cohorts, name: int, workers: int | None, progress: Progress) -> None:
    spot, members, hands, seats = cohorts.members(name)
    shares, their_shares, weights = _count(spot, hands, workers, progress)
    if spot.request["output"] == Output.FIRST_SHARE:
        rows.out[members, 0] = np.where(seats[0] == 0, shares, their_shares)
    else:
        rows.out[members] = np.where(np.isnan(shares), np.nan, 0)[:, None]
        rows.out[members, seats[0]], rows.out[members, seats[1]] = shares, their_shares
    if spot.request["with_weights"]:
        rows.out[members, -1] = weights
    if np.isnan(shares).any():
        rows.has_unanswered = True


def _answer_next(rows: SpotRows, cohorts: Cohorts, names: list[int], start: int, stop: int) -> int:
    """Take one cohort a step, so that Ctrl-C is seen between them."""
    _answer(rows, cohorts, names[start], 1, False)
    return 1


def answer_cohorts(rows: SpotRows, cohorts: Cohorts, workers: int | None, progress: Progress) -> None:
    """Answer those that were chosen. Where they are many and short, each thread takes its own."""
    waiting = sorted(cohorts.chosen)
    total_ns = left_ns = round(cohorts.cost_ns)
    while waiting and waiting[-1][0] > min(_LONG_NS, left_ns / 8):
        cost_ns, name = waiting.pop()
        _answer(rows, cohorts, name, workers, part_of(progress, total_ns - left_ns, int(cost_ns), total_ns))
        left_ns -= int(cost_ns)
    if waiting:
        step = partial(_answer_next, rows, cohorts, [name for _, name in reversed(waiting)])
        report = part_of(progress, total_ns - left_ns, left_ns, total_ns)
        run_steps(step, len(waiting), left_ns / len(waiting), workers, report or None)
