"""Checks and times one evaluator on one workload, within a budget of time."""

from collections.abc import Callable, Iterable
from math import comb
from statistics import median
from time import perf_counter

from pokereval._bench.adapters import Adapter
from pokereval._bench.checking import Checker, shown
from pokereval._bench.isolation import Crash, Isolated
from pokereval._bench.report import Result
from pokereval._bench.workloads import WORKLOADS, Hands, covering_hands, every_hand, random_hands

_PROBE = 512  # hands
_PROBE_SECONDS = 3.0
_RUNS = 5
_EXHAUSTIVE_ALLOWANCE = 120  # budgets


class _Wrong(Exception):
    """Its text is the detail of the verdict."""


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, Crash) else f"{type(error).__name__}: {error}"


class _Trial:
    def __init__(self, adapter: Adapter | Isolated, size: int, seconds: float) -> None:
        self.adapter, self.size, self.seconds = adapter, size, seconds
        self.checker, self.hands = Checker(size), 0

    def failure(self, rows: Hands) -> str:
        """Say why it gives no answer for some hands; "" if it gives one."""
        try:
            answers = self.adapter.timed(rows)[0]
        except (Exception, SystemExit) as error:
            return _cause(error)
        first = answers[0] if isinstance(answers, list) and answers else answers
        return "it gave no answer" if first is None or first is NotImplemented else ""

    def why_not_offered(self) -> str:
        """It does not offer a workload if it fails on every hand. The first call also lets it build its lookups."""
        rows = random_hands(self.size)[:_PROBE]
        cause, deadline = self.failure(rows), perf_counter() + _PROBE_SECONDS
        for at in range(_PROBE if cause else 0):
            if not self.failure(rows[at : at + 1]):
                return ""
            if perf_counter() > deadline and at > 8:
                break
        return cause

    def timed(self, rows: Hands) -> tuple[object, float]:
        try:
            return self.adapter.timed(rows)
        except (Exception, SystemExit) as error:
            cause = _cause(error)
        while len(rows) > 1:
            halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
            failing = next(((half, why) for half in halves if (why := self.failure(half))), None)
            if not failing:
                raise _Wrong(f"it failed on {len(rows):,} hands from {shown(rows[0])}, but on neither half: {cause}")
            rows, cause = failing
        raise _Wrong(f"it failed on {shown(rows[0])}: {cause}")

    def checked(self, rows: Hands) -> float:
        answers, taken = self.timed(rows)
        self.hands += len(rows)
        if fault := self.checker.fault(rows, answers):
            raise _Wrong(fault)
        return taken

    def affordable(self) -> int:
        """Estimate how many hands it ranks within the budget, its preparation included."""
        rows, size = random_hands(self.size), _PROBE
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
            progress(self.hands / comb(52, self.size))
        return taken


def measure(
    adapter: Adapter | Isolated, workload: str, seconds: float, is_asked_for: bool, progress: Callable[[float], object]
) -> Result:
    """`progress` is called with the share of the workload that is done."""
    size, detail = WORKLOADS[workload], ""
    trial = _Trial(adapter, size, seconds)
    if cause := trial.why_not_offered():
        return Result(adapter.name, workload, "skipped", cause)
    try:
        affordable = trial.affordable()
        if not workload.startswith("every-"):
            times = trial.repeated(random_hands(size)[: max(affordable, _PROBE)])
        elif is_asked_for or comb(52, size) <= affordable * _EXHAUSTIVE_ALLOWANCE:
            times = [trial.streamed(every_hand(size), progress)]
        else:
            rows, least = covering_hands(size)
            times = [trial.checked(rows[: max(_RUNS * affordable, least)])]
            needed = comb(52, size) * seconds / affordable
            detail = f"a sample, of every rank and pattern of suits; all would take {needed:,.0f} s: ask for it by name"
    except _Wrong as fault:
        return Result(adapter.name, workload, "wrong", str(fault), trial.hands)
    speeds = [trial.hands / taken for taken in times]
    spread = median(speeds), min(speeds), max(speeds)
    return Result(adapter.name, workload, "right", detail, trial.hands, *spread, len(speeds))
