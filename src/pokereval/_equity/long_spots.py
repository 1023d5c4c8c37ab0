"""Answers a spot that needs threads or Ctrl-C, or that its first method could not answer."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from pokereval._base.budget import foresee
from pokereval._base.errors import PokerError
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.progress import part_of, watching
from pokereval._base.threads import Progress, check_stopped, sum_chunks
from pokereval._base.types import Floats
from pokereval._equity.joint_ranges import SeldomDealt, TooFaint, Undealable, joint_ranges
from pokereval._equity.request import QUICK_COUNT_NS
from pokereval._native.equity.costs import MethodName
from pokereval._native.equity.joint import JointRanges
from pokereval._native.equity.planner import OneSpot
from pokereval._native.equity.players import ListedRange
from pokereval._native.equity.run import Imprecise, Run
from pokereval._native.equity.spot import Output

OR_SAMPLE = "give a stderr, such as 0.005, to sample"
OR_ASK_LESS = "ask for fewer rows, or narrower ranges"  # for the calls that cannot sample
_LIGHT = 0.01  # of a range's largest weight
# A loop of calls, or the parts of a file, ask for the same few starting hands again and again.
_MOST_REMEMBERED = 20_000
remembered: dict[tuple[object, ...], tuple[Floats, float]] = {}


class TooLong(Exception):
    """The cheapest count would take longer than was allowed. It reaches a user as its `refusal`."""

    def __init__(self, cost_ns: float) -> None:
        self.cost_ns = cost_ns

    def refusal(self, way_out: str = OR_SAMPLE) -> PokerError:
        if self.cost_ns == inf:
            return PokerError(f"this spot has no exact count: {way_out}")
        foresee(self.cost_ns)  # a budget is the lower limit, and so the one to name
        minutes = self.cost_ns / 60e9
        size, unit = (minutes, "minutes") if minutes < 120 else (minutes / 60, "hours")
        size, unit = (size, unit) if minutes < 2880 else (minutes / 1440, "days")
        return PokerError(
            f"an exact count would be about {size:{',.0f' if size < 1e6 else '.0e'}} {unit} of work for one core, "
            f"past the limit of {MOST_EXACT_NS / 60e9:.0f} minutes: {way_out}"
        )


def across_stages(progress: Progress, before: int, part_size: int, planned: int) -> Progress:
    """Report the parts of one stage on the scale of all."""
    if not callable(progress):
        return None
    return lambda done, parts: progress(min(before + done * part_size, planned), planned)


def add_up(run: Run, workers: int | None = None, progress: Progress = None) -> Floats:
    """Give the totals that _native/equity/totals.pxd describes."""
    while True:
        parts, cost_ns, start_ns = run.work
        if not parts:
            return run.add(0, 0)
        report = across_stages(progress, *run.progress)
        totals = sum_chunks(run.add, parts, max(cost_ns, 1) / parts, workers, report, 20 * start_ns)
        if not run.goes_on(totals):
            return totals


def _sample(spot: OneSpot, joint: JointRanges, workers: int | None, progress: Progress) -> Floats:
    run = Run(spot, MethodName.SAMPLING, 0, joint)
    totals = add_up(run, workers, progress)
    if callable(progress):
        deals = run.progress[0]
        progress(deals, deals)
    return totals


@lru_cache(4)
def _kept_joint(ranges: tuple[tuple[int, ListedRange], ...]) -> JointRanges:
    return joint_ranges(dict(ranges))


def _split(spot: OneSpot) -> list[tuple[OneSpot, float]]:
    """Part the range whose weights differ most into its heavy hands and its light ones, each with its scale."""
    if not (ranges := spot.ranges):
        return []
    player = min(ranges, key=lambda player: ranges[player].least_weight)
    hands, weights = ranges[player].hands, ranges[player].weights
    if ranges[player].least_weight >= _LIGHT:
        return []
    parts = [ListedRange(hands, weights * is_kept, spot.unseen) for is_kept in (weights >= _LIGHT, weights < _LIGHT)]
    return [(spot.with_range(player, part), part.scale) for part in parts]


def _count(spot: OneSpot, most_ns: float, workers: int | None, progress: Progress) -> Floats:
    """Give the totals by the cheapest method that has them."""
    cost_ns = inf
    for cost_ns, name in spot.counts():
        if cost_ns > most_ns:
            break
        with suppress(Imprecise):
            apart = spot.counted_apart(name)
            runs = (Run(part, name, cost_ns / len(apart)) for part in apart)
            first, *rest = [
                add_up(run, workers, part_of(progress, 1000 * at, 1000, 1000 * len(apart)) or None)
                for at, run in enumerate(runs)
            ]
            return sum(rest, first)
        if parts := _split(spot):
            # The totals are linear in each range, and weights of one size do not drown each other.
            heavy, light = (spot.scaled(_count(part, most_ns, workers, progress), scale) for part, scale in parts)
            return heavy + light
    raise TooLong(cost_ns)


def _check_dealt(spot: OneSpot, cost_ns: float) -> None:
    """Find ranges that cannot be dealt now, and not after a long count."""
    try:
        joint_ranges(spot.ranges)
    except SeldomDealt:
        if cost_ns > MOST_EXACT_NS:
            raise


def _count_or_sample(spot: OneSpot, workers: int | None, progress: Progress) -> Floats:
    (name, cost_ns), always_counted_ns = spot.plan(), spot.request["always_counted_ns"]
    with watching(progress, cost_ns, workers) as report:
        if name != MethodName.SAMPLING:
            if cost_ns > QUICK_COUNT_NS:
                _check_dealt(spot, cost_ns)
            if always_counted_ns == inf:
                return _count(spot, MOST_EXACT_NS, workers, report)
            with suppress(TooLong):
                return _count(spot, max(cost_ns, QUICK_COUNT_NS), workers, report)
        try:
            return _sample(spot, joint_ranges(spot.ranges), workers, report)
        except SeldomDealt:
            if not spot.request["must_sample"]:
                with suppress(TooLong):
                    return _count(spot, QUICK_COUNT_NS, workers, report)
            raise


def narrowed(spot: OneSpot) -> OneSpot:
    """Leave each range only the hands that can be dealt, which makes the costs exact and the largest weights 1."""
    live = {hands: ListedRange(hands.hands, hands.weights, spot.unseen) for hands in set(spot.ranges.values())}
    for player, hands in spot.ranges.items():
        if not len(live[hands].hands):
            raise Undealable
        spot = spot.with_range(player, live[hands])
    return spot


def report_end(progress: Progress, total: int) -> None:
    """For a spot that was too quick to come here."""
    with watching(progress, total=total):
        pass


def _solve(spot: OneSpot, workers: int | None, progress: Progress) -> tuple[Floats, float]:
    name, cost_ns = spot.plan()
    if name == MethodName.SAMPLING and spot.size == 2 and cost_ns < spot.request["longest_ns"]:
        # Its ranges compete for cards. Merging them takes longer than a small sample, and the next row has them too.
        with suppress(Imprecise, SeldomDealt):
            return _sample(spot, _kept_joint(tuple(spot.ranges.items())), workers, progress), spot.scale
    live = narrowed(spot)
    return _count_or_sample(live, workers, progress), live.scale


def solve(spot: OneSpot, workers: int | None, progress: Progress) -> tuple[Floats, float] | None:
    """Give a spot's totals and their scale, or None if it has no deal."""
    check_stopped()
    is_starting_hand = spot.request["output"] == Output.FIRST_SHARE and spot.size == 2 and not spot.board
    key = (spot.planner, spot.key) if is_starting_hand and spot.request["always_counted_ns"] == inf else ()
    with watching(progress) as report, suppress(Undealable, TooFaint):
        found = remembered.get(key) or _solve(spot, workers, report)
        if key:
            if len(remembered) >= _MOST_REMEMBERED:
                remembered.clear()
            remembered[key] = found
        return found
    return None
