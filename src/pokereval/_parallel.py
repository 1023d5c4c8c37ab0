"""Runs a long job in short chunks, on threads that live for one call.

A pool that outlived the call would hang in a forked child, and one long compiled call would ignore Ctrl-C.
"""

import operator
import os
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from pokereval._errors import PokerError, quoted

Result = TypeVar("Result")
Report = Callable[[int, int], object]
Progress = bool | Report | None

# Nanoseconds. A chunk outlasts the start of a thread, yet ends soon enough for Ctrl-C.
_SHORTEST_CHUNK = 400_000
_LONGEST_CHUNK = 10_000_000
_CHUNKS_WANTED = 32


def whole_number(value: object, name: str, least: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {quoted(value)}")
    number = operator.index(value)
    if least is not None and number < least:
        raise PokerError(f"{name} must be at least {least}, not {quoted(number)}")
    return number


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _draw_bar(done: int, total: int) -> None:
    filled = 30 * done // total if total else 30
    end = "\n" if done == total else ""
    print(f"\r[{'#' * filled:-<30}] {done:,} of {total:,}", end=end, file=sys.stderr, flush=True)


def reporter(progress: Progress) -> Report | None:
    if progress is None or isinstance(progress, bool):
        return _draw_bar if progress else None
    if not callable(progress):
        raise TypeError(f"progress must be True or a callable (done, total), not {quoted(progress)}")
    return progress


def run_chunks(
    work: Callable[[int, int], Result], total: int, item_ns: float, workers: int | None, progress: Progress = None
) -> list[Result]:
    """`work(start, stop)` over `range(total)`, with the results in order.

    The chunks depend on the size of the job alone, so no result depends on `workers`. The error raised is that of the
    earliest chunk. `progress` is called from the calling thread only.
    """
    if workers is not None:
        workers = whole_number(workers, "workers", 1)
    report = reporter(progress)
    chunk_ns = min(max(total * item_ns / _CHUNKS_WANTED, _SHORTEST_CHUNK), _LONGEST_CHUNK)
    size = max(int(chunk_ns / item_ns), 1)
    if size > 1024:
        size -= size % 256
    if total < 2 * size:
        results = [work(0, total)] if total else []
    else:
        results = _share_out(work, total, size, workers or _cores(), report)
    if report:
        report(total, total)
    return results


def _share_out(
    work: Callable[[int, int], Result], total: int, size: int, workers: int, report: Report | None
) -> list[Result]:
    starts = range(0, total, size)
    waiting = iter(starts)
    lock = threading.Lock()
    results: dict[int, Result] = {}
    failures: dict[int, Exception] = {}
    stopped = False

    def drain(report: Report | None) -> None:
        while not (stopped or failures):
            with lock:
                start = next(waiting, None)
            if start is None:
                return
            try:
                results[start] = work(start, min(start + size, total))
            except Exception as error:
                failures[start] = error
            done = len(results) * size
            if report and done < total:
                report(done, total)

    helpers = []
    try:
        for _ in range(min(workers, len(starts)) - 1):
            helper = threading.Thread(target=drain, args=(None,), name="pokereval")
            helper.start()
            helpers.append(helper)
        drain(report)
    finally:
        stopped = True
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[min(failures)]
    return [results[start] for start in starts]
