"""Sets evaluators side by side."""

import platform
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from itertools import product
from typing import Any

import numpy as np

from pokereval._base.arguments import one_of
from pokereval._base.exports import public_in
from pokereval._bench.adapters import OURS, Adapter, adapter_of, installed_peers
from pokereval._bench.isolation import Isolated
from pokereval._bench.measuring import measure
from pokereval._bench.report import Report, Result, cpu_name
from pokereval._bench.workloads import WORKLOADS
from pokereval._native.backend import backend, vector_bits
from pokereval._version import VERSION

# Seconds for one run on a workload, its preparation included. The evaluator under test gets more than its peers.
_PEER_SECONDS, _OWN_SECONDS = 0.08, 1.0
_STEPS = 1000  # of progress, for each evaluator on each workload


@public_in("pokereval.bench")
def run(
    evaluator: Callable[..., Any] | str | None = None,
    *,
    workloads: Iterable[str] | None = None,
    per_hand: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Check and time an evaluator beside pokereval.

    Parameters
    ----------
    evaluator : callable or str, optional
        A function from a uint8 array (n, k) to n numbers, or its name as "module:function" or "library.so:symbol". By
        default, every peer that is installed. One that is given by name, and is not imported yet, runs in a process of
        its own, so that even a segmentation fault is reported.
    workloads : iterable of str, optional
        Some of "five", "six", "seven" and "omaha", which are random hands, and "every-five", "every-six" and
        "every-seven". By default, all of them, with a sample in place of every hand where that would take the evaluator
        over two minutes.
    per_hand : bool, default False
        The function takes a list of k cards, and returns one number.
    progress : callable, optional
        Called with the work done, and the work in all.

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
    results: list[Result] = []
    with ExitStack() as stack:
        adapters: list[Adapter | Isolated] = [OURS, *installed_peers()] if evaluator is None else [OURS]
        if evaluator is not None:
            is_new = isinstance(evaluator, str) and evaluator.rpartition(":")[0] not in sys.modules
            adapter = adapter_of(evaluator, per_hand)
            adapters.insert(0, stack.enter_context(closing(Isolated(adapter.name, per_hand))) if is_new else adapter)

        def report(share: float) -> None:
            if progress:
                progress(int(_STEPS * (len(results) + share)), _STEPS * len(chosen) * len(adapters))

        for workload, one in product(chosen, adapters):
            seconds = _PEER_SECONDS if evaluator is None else _OWN_SECONDS
            results.append(measure(one, workload, seconds, workloads is not None, report))
            report(0)
    versions = {"Python": platform.python_version(), "NumPy": np.__version__, "pokereval": VERSION}
    versions |= {adapter.name: adapter.version for adapter in adapters if adapter.version}
    return Report(tuple(results), cpu_name(), backend(), vector_bits(), versions)
