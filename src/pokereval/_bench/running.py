"""Sets evaluators side by side."""

from __future__ import annotations

import platform
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import chain, count, product
from typing import Any

import numpy as np

from pokereval._base.arguments import one_of
from pokereval._base.errors import PokerError
from pokereval._base.exports import public_in
from pokereval._bench.adapters import OURS, Adapter, adapter_of, installed_peers
from pokereval._bench.isolation import Isolated
from pokereval._bench.measuring import measure
from pokereval._bench.report import Report, Result, cpu_name
from pokereval._bench.workloads import USUAL_WORKLOADS, WORKLOADS
from pokereval._native.backend import backend, vector_bits
from pokereval._version import VERSION

# Seconds for one run on a workload, its preparation included. The evaluator under test gets more than its peers.
_PEER_SECONDS, _OWN_SECONDS = 0.08, 1.0
_STEPS = 1000  # of progress, for each evaluator on each workload
EvaluatorLike = Callable[..., Any] | str


def _adapters(evaluators: Sequence[EvaluatorLike], per_hand: bool, stack: ExitStack) -> list[Adapter | Isolated]:
    """Evaluators of one name are numbered, so that each result says whose it is."""
    if not evaluators:
        raise PokerError("the list of evaluators is empty: pass None for the installed peers")
    adapters: list[Adapter | Isolated] = []

    def unused(name: str) -> str:
        taken = {adapter.name for adapter in [OURS, *adapters]}
        return next(one for one in chain([name], (f"{name} ({number})" for number in count(2))) if one not in taken)

    for given in evaluators:
        if isinstance(given, str) and given.rpartition(":")[0] not in sys.modules:
            isolated = stack.enter_context(closing(Isolated(unused(given), given, per_hand)))
            isolated.load()
            adapters.append(isolated)
        else:
            adapter = adapter_of(given, per_hand)
            adapters.append(adapter._replace(name=unused(adapter.name)))
    return adapters


@public_in("pokereval.bench")
def run(
    evaluator: EvaluatorLike | list[EvaluatorLike] | tuple[EvaluatorLike, ...] | None = None,
    *,
    workloads: Iterable[str] | None = None,
    per_hand: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Check and time evaluators beside pokereval.

    Parameters
    ----------
    evaluator : callable, str or a list of those, optional
        A function from a uint8 array (n, k) to n numbers, or its name as "module:function" or "library.so:symbol". By
        default, every peer that is installed. One that is given by name, and is not imported yet, runs in a process of
        its own, so that even a segmentation fault is reported. A function whose later parameters include `workload`,
        with no default, is given the workload's name there.
    workloads : iterable of str, optional
        By default "five", "six", "seven" and "omaha", which are random hands, and "every-five", "every-six" and
        "every-seven", with a sample in place of every hand where that would take an evaluator over two minutes. The
        others are random hands too: "omaha5", "omaha6", "shortdeck", "shortdeck-trips", "razz", "eight-or-better",
        "deuce-seven", "badugi" and "any".
    per_hand : bool, default False
        Each Python function takes a list of k cards, and returns one number.
    progress : callable, optional
        Called with the work done, and the work in all.

    Returns
    -------
    Report
        Whether each evaluator orders hands rightly, and how fast.

    Raises
    ------
    PokerError
        If an evaluator cannot be loaded, or a workload is unknown.
    """
    chosen = list(USUAL_WORKLOADS if workloads is None else [workloads] if isinstance(workloads, str) else workloads)
    for name in chosen or [""]:
        one_of(name, WORKLOADS, "workload")
    results: list[Result] = []
    with ExitStack() as stack:
        listed = evaluator if isinstance(evaluator, list | tuple) else [evaluator] if evaluator is not None else None
        given = [] if listed is None else _adapters(listed, per_hand, stack)
        adapters: list[Adapter | Isolated] = [*given, OURS] if given else [OURS, *installed_peers()]

        def report(share: float) -> None:
            if progress:
                progress(int(_STEPS * (len(results) + share)), _STEPS * len(chosen) * len(adapters))

        for workload, one in product(chosen, adapters):
            seconds = _PEER_SECONDS if evaluator is None else _OWN_SECONDS
            results.append(measure(one, WORKLOADS[workload], seconds, workloads is not None, report))
            report(0)
    versions = {"Python": platform.python_version(), "NumPy": np.__version__, "pokereval": VERSION}
    versions |= {adapter.name: adapter.version for adapter in adapters if adapter.version}
    return Report(tuple(results), cpu_name(), backend(), vector_bits(), versions, tuple(one.name for one in given))
