"""Checks and times evaluators, within a budget of time for each."""

import math
import platform
from collections.abc import Callable, Iterable
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

from pokereval._base.arguments import one_of
from pokereval._base.exports import public_in
from pokereval._bench.adapters import OURS, Adapter, adapter_of, installed_peers
from pokereval._bench.checking import fault_of
from pokereval._bench.report import Report, Result, cpu_name
from pokereval._bench.workloads import EXHAUSTIVE, WORKLOADS, Hands, rows_of
from pokereval._native.backend import backend, vector_bits
from pokereval._version import VERSION

_PROBE = 512
# Seconds for one run on a workload, its preparation included. The evaluator under test gets more than its peers.
_PEER_SECONDS, _OWN_SECONDS = 0.08, 1.0
_EXHAUSTIVE_ALLOWANCE = 10
_RUNS = 5


def _timed(adapter: Adapter, rows: Hands) -> tuple[Any, float, float]:
    """The answers, and the seconds without and with preparing. It gets a copy, which it may change."""
    start = perf_counter()
    job = adapter.prepare(rows.copy())
    prepared = perf_counter()
    answers = job()
    end = perf_counter()
    return answers, max(end - prepared, 1e-9), end - start


def _measure(adapter: Adapter, workload: str, seconds: float, is_asked_for: bool) -> Result:
    rows = rows_of(workload)
    try:
        # The first call may build lookups, and tells whether it can do this at all.
        first = _timed(adapter, rows[:_PROBE])[0]
        if first is None or first is NotImplemented or (isinstance(first, list) and first[0] is None):
            return Result(adapter.name, workload, "skipped", "it gave no answer")
    except Exception as error:
        return Result(adapter.name, workload, "skipped", f"{type(error).__name__}: {error}")
    try:
        size = _PROBE
        while (spent := _timed(adapter, rows[:size])[2]) < seconds / 4 and size < len(rows):
            size = min(4 * size, len(rows))
        if workload == EXHAUSTIVE:
            if (needed := spent * len(rows) / size) > seconds * _EXHAUSTIVE_ALLOWANCE and not is_asked_for:
                return Result(adapter.name, workload, "skipped", f"about {math.ceil(needed)} s: ask for it by name")
        else:
            rows = rows[: max(int(size * seconds / spent), _PROBE)]
        times: list[float] = []
        deadline = perf_counter() + _RUNS * seconds
        while len(times) < _RUNS and (not times or perf_counter() < deadline):
            answers, taken, _ = _timed(adapter, rows)
            if not times and (fault := fault_of(rows, answers)):
                return Result(adapter.name, workload, "wrong", fault, len(rows))
            times.append(taken)
    except Exception as error:
        return Result(adapter.name, workload, "wrong", f"it failed on some hands: {type(error).__name__}: {error}")
    speeds = [len(rows) / taken for taken in times]
    return Result(adapter.name, workload, "right", "", len(rows), median(speeds), min(speeds), max(speeds), len(speeds))


@public_in("pokereval.bench")
def run(
    evaluator: Callable[..., Any] | str | None = None, *, workloads: Iterable[str] | None = None, per_hand: bool = False
) -> Report:
    """Check and time an evaluator beside pokereval.

    Parameters
    ----------
    evaluator : callable or str, optional
        A function from a uint8 array (n, k) to n numbers, or its name as "module:function" or "library.so:symbol". By
        default, every peer that is installed.
    workloads : iterable of str, optional
        Some of "five", "seven", "omaha" and "every-five"; by default, all.
    per_hand : bool, default False
        The function takes a list of k cards, and returns one number.

    Returns
    -------
    Report
        Whether each evaluator orders hands rightly, and how fast.

    Raises
    ------
    PokerError
        If the evaluator cannot be loaded, or a workload is unknown.
    """
    chosen = list(WORKLOADS if workloads is None else [workloads] if isinstance(workloads, str) else workloads)
    for name in chosen or [""]:
        one_of(name, WORKLOADS, "workload")
    adapters = [OURS, *installed_peers()] if evaluator is None else [adapter_of(evaluator, per_hand), OURS]
    results = [
        _measure(adapter, workload, _PEER_SECONDS if evaluator is None else _OWN_SECONDS, workloads is not None)
        for workload in chosen
        for adapter in adapters
    ]
    versions = {"Python": platform.python_version(), "NumPy": np.__version__, "pokereval": VERSION}
    versions |= {adapter.name: adapter.version for adapter in adapters if adapter.version}
    return Report(tuple(results), cpu_name(), backend(), vector_bits(), versions)
