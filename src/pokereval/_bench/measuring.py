"""Checks and times one evaluator on one workload, within a budget of time."""

from collections.abc import Callable, Iterable
from functools import partial
from math import comb
from statistics import median
from time import perf_counter

from pokereval._base.errors import counted
from pokereval._bench.adapters import Adapter, cause_of
from pokereval._bench.checking import Checker, NotRanks
from pokereval._bench.isolation import Crash, Isolated
from pokereval._bench.numberings import other_numberings
from pokereval._bench.report import Result
from pokereval._bench.workloads import Hands, Workload, covering_hands, every_hand, random_hands
from pokereval._cards.names import JOKER

_PROBE = 512  # hands
_PROBE_SECONDS = 3.0
_HINTED = 1 << 16  # the most hands on which another numbering is tried
_RUNS = 5
_EXHAUSTIVE_ALLOWANCE = 120  # budgets


class _Failed(Exception):
    """Its text names a hand on which an evaluator gave no answer."""


class _Trial:
    def __init__(self, adapter: Adapter | Isolated, workload: Workload, seconds: float) -> None:
        self.adapter, self.workload, self.seconds = adapter, workload, seconds
        self.checker, self.hands = Checker(workload), 0

    def failure(self, rows: Hands) -> BaseException | None:
        try:
            self.adapter.timed(self.workload, rows)
        except (Exception, SystemExit) as error:
            return error
        return None

    def why_not_offered(self) -> str:
        """It does not offer a workload if it declines every hand. The first call also lets it build its lookups."""
        rows = random_hands(self.workload)[:_PROBE]
        error, deadline = self.failure(rows), perf_counter() + _PROBE_SECONDS
        if error is None or isinstance(error, Crash):
            return ""
        for at in range(_PROBE):
            if isinstance(self.failure(rows[at : at + 1]), Crash | None):
                return ""
            if perf_counter() > deadline and at > 8:
                break
        return cause_of(error)

    def timed(self, rows: Hands) -> tuple[object, float]:
        try:
            return self.adapter.timed(self.workload, rows)
        except (Exception, SystemExit) as raised:
            error: BaseException = raised
        while len(rows) > 1:
            for half in rows[: len(rows) // 2], rows[len(rows) // 2 :]:
                # Only the same kind of failure: a few right answers of zero would look like a C function's refusal.
                if isinstance(again := self.failure(half), type(error)):
                    rows, error = half, again
                    break
            else:
                hands = f"{len(rows):,} hands from {self.workload.shown(rows[0])}"
                raise _Failed(f"it failed on {hands}, but on neither half: {cause_of(error)}")
        raise _Failed(f"it failed on {self.workload.shown(rows[0])}: {cause_of(error)}")

    def checked(self, rows: Hands) -> float:
        answers, taken = self.timed(rows)
        self.hands += len(rows)
        self.checker.add(rows, answers)
        return taken

    def affordable(self) -> int:
        """Estimate how many hands it ranks within the budget, its preparation included."""
        rows, size = random_hands(self.workload), _PROBE
        while True:
            start = perf_counter()
            self.timed(rows[:size])
            spent = max(perf_counter() - start, 1e-9)
            if spent > self.seconds / 4 or size >= len(rows):
                return max(int(size * self.seconds / spent), 1)
            size = min(4 * size, len(rows))

    def repeated(self, rows: Hands) -> list[float]:
        deadline, times = perf_counter() + _RUNS * self.seconds, [self.checked(rows)]
        while len(times) < _RUNS and perf_counter() < deadline:
            times.append(self.timed(rows)[1])
        return times

    def streamed(self, blocks: Iterable[Hands], progress: Callable[[float], object]) -> float:
        taken = 0.0
        for rows in blocks:
            taken += self.checked(rows)
            progress(self.hands / comb(52, self.workload.size))
        return taken

    def is_right_with(self, numbers: Hands, rows: Hands) -> bool:
        """Try it on cards that are numbered in another way."""
        checker = Checker(self.workload)
        try:
            checker.add(rows, self.adapter.timed(self.workload, numbers[rows])[0])
            return checker.fault() is None
        except (Exception, SystemExit):
            return False

    def hint(self) -> str:
        """Say which usual numbering of the cards makes it right, if one does."""
        for words, numbers in other_numberings(self.workload.game.deck):
            rows = random_hands(self.workload)[: max(min(self.hands, _HINTED), 8 * _PROBE)]
            # A card that becomes 52 could pass for a joker, or take compiled code past the end of its tables.
            is_safe = ((numbers[rows] != JOKER) | (rows == JOKER)).all(axis=1)
            rows, but = rows[is_safe], "" if is_safe.all() else " without card 52"
            if self.is_right_with(numbers, rows[:_PROBE]) and self.is_right_with(numbers, rows):
                return f"; it is right on {len(rows):,} random hands{but} if the numbering of cards is {words}"
        return ""


def _times(trial: _Trial, is_asked_for: bool, progress: Callable[[float], object]) -> tuple[list[float], str]:
    """Give the seconds of each run, and a remark if a sample stood in for every hand."""
    size, affordable = trial.workload.size, trial.affordable()
    if not trial.workload.is_every_hand:
        return trial.repeated(random_hands(trial.workload)[: max(affordable, _PROBE)]), ""
    if is_asked_for or comb(52, size) <= affordable * _EXHAUSTIVE_ALLOWANCE:
        return [trial.streamed(every_hand(size), progress)], ""
    (rows, least), needed = covering_hands(size), comb(52, size) * trial.seconds / affordable
    remark = f"a sample, of every rank and pattern of suits; all would take {needed:,.0f} s: ask for it by name"
    return [trial.checked(rows[: max(_RUNS * affordable, least)])], remark


def measure(
    adapter: Adapter | Isolated,
    workload: Workload,
    seconds: float,
    is_asked_for: bool,
    progress: Callable[[float], object],
) -> Result:
    """`progress` is called with the share of the workload that is done."""
    trial, result = _Trial(adapter, workload, seconds), partial(Result, adapter.name, workload.name)
    if cause := trial.why_not_offered():
        return result("skipped", cause)
    try:
        times, remark = _times(trial, is_asked_for, progress)
    except NotRanks as error:
        return result("wrong", str(error), trial.hands)
    except _Failed as error:
        return result("wrong", f"{error}{trial.hint()}", trial.hands)
    speeds = [trial.hands / taken for taken in times]
    timing = trial.hands, median(speeds), min(speeds), max(speeds), len(speeds)
    if not (fault := trial.checker.fault()):
        return result("right", remark, *timing, {})
    wrong = trial.checker.wrong_by_category()
    counts = ", ".join(f"{name.lower().replace('_', ' ')} {count:,}" for name, count in wrong.items())
    detail = f"{counted(sum(wrong.values()), 'wrong hand')} ({counts}): {fault}{trial.hint()}"
    return result("wrong", detail + (f"; {remark}" if remark else ""), *timing, wrong)
