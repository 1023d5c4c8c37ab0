"""Runs a long job in short chunks, on threads that live for one call.

A pool that outlived the call would hang in a forked child, and one long compiled call would ignore Ctrl-C.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial
from typing import TypeVar

import numpy as np

from pokereval._base.arguments import whole_number
from pokereval._base.budget import foresee
from pokereval._base.errors import quoted
from pokereval._base.locks import holding
from pokereval._base.types import Floats

Result = TypeVar("Result")
Report = Callable[[int, int], object]
Step = Callable[[int, int], int]
Progress = bool | Report | None

# Nanoseconds. A chunk outlasts the start of a thread, yet ends soon enough for Ctrl-C.
_SHORTEST_CHUNK = 400_000
_LONGEST_CHUNK = 10_000_000
_CHUNKS_WANTED = 32


# The job that a thread is working for, so that a job inside it ends when that one is stopped.
_current = threading.local()


class _Stopped(Exception):
    """Ends a step whose job has been stopped. The caller sees what stopped the job, and never this."""


def check_stopped() -> None:
    """Call this between the parts of a long step, since Ctrl-C reaches only the main thread."""
    for job in getattr(_current, "jobs", ()):
        if job.is_stopped:
            raise _Stopped
    foresee(0)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reporter(progress: Progress) -> Report | None:
    """A public call has turned True into a bar already."""
    if progress is None or progress is False:
        return None
    if not callable(progress):
        raise TypeError(f"progress must be True or a callable (done, total), not {quoted(progress)}")
    return progress


def _is_brief(total: int, item_ns: float, workers: int | None, progress: Progress) -> bool:
    if workers is not None:
        whole_number(workers, "workers", 1)  # a bad value is refused however small the job
    return total * item_ns < _SHORTEST_CHUNK and progress is None


def run_chunks(
    work: Callable[[int, int], Result], total: int, item_ns: float, workers: int | None, progress: Progress = None
) -> list[Result]:
    """`work(start, stop)` over `range(total)`, with the results in order.

    The chunks depend on the size of the job alone, so no result depends on `workers`. The error raised is that of the
    earliest chunk. `progress` is called from the calling thread only.
    """
    if total and _is_brief(total, item_ns, workers, progress):
        check_stopped()
        return [work(0, total)]
    results: dict[int, Result] = {}

    def step(start: int, stop: int) -> int:
        results[start] = work(start, stop)
        return stop - start

    run_steps(step, total, item_ns, workers, progress)
    return [results[start] for start in sorted(results)]


def sum_chunks(
    work: Callable[[int, int], Floats],
    total: int,
    item_ns: float,
    workers: int | None,
    progress: Progress,
    least_ns: float = 0,
) -> Floats:
    """The sum of `run_chunks`, for `total` > 0. It adds in order, so it rounds alike, and holds few chunks."""
    if _is_brief(total, item_ns, workers, progress):
        return work(0, total)
    waiting: dict[int, tuple[int, Floats]] = {}
    lock = threading.RLock()
    added, so_far = 0, np.zeros(())

    def add_those_due() -> None:
        nonlocal added, so_far
        while added in waiting:
            added, part = waiting.pop(added)
            so_far = so_far + part

    def step(start: int, stop: int) -> int:
        waiting[start] = stop, work(start, stop)
        holding(lock, add_those_due)
        return stop - start

    run_steps(step, total, item_ns, workers, progress, least_ns)
    return so_far


def run_steps(
    step: Step, total: int, item_ns: float, workers: int | None, progress: Progress = None, least_ns: float = 0
) -> None:
    """As `run_chunks`, for items of uneven cost: a step may stop early, and returns how many items it did.

    `least_ns` asks for longer chunks, where each has a cost of its own.
    """
    if workers is not None:
        workers = whole_number(workers, "workers", 1)
    report = reporter(progress)
    foresee(total * item_ns)
    chunk_ns = min(max(total * item_ns / _CHUNKS_WANTED, _SHORTEST_CHUNK, least_ns), _LONGEST_CHUNK)
    size = max(int(chunk_ns / item_ns), 1)
    if size > 1024:
        size -= size % 256
    if total >= 2 * size:
        _Job(step, total, size).run(min(workers or cores(), total // size), report)
    else:
        done = 0
        while done < total:
            check_stopped()
            done += step(done, total)
    if report:
        report(total, total)


def _wait_for(busy: Sequence[threading.RLock]) -> None:
    """Wait until no helper holds its lock, even through another Ctrl-C, so that none writes after its job has ended.

    A join will not do: in some Pythons, one that is interrupted marks its thread as ended.
    """
    try:
        for lock in busy:
            holding(lock, lambda: None)
    except BaseException:
        _wait_for(busy)
        raise


class _Job:
    def __init__(self, step: Step, total: int, size: int) -> None:
        self.step, self.total, self.size = step, total, size
        self.waiting = iter(range(0, total, size))
        self.lock = threading.RLock()
        self.failures: dict[int, Exception] = {}
        self.done = 0
        self.is_stopped = False
        self.outer_jobs: tuple[_Job, ...] = getattr(_current, "jobs", ())

    def run(self, workers: int, report: Report | None) -> None:
        busy = [threading.RLock() for _ in range(workers - 1)]
        # The context has the caller's budget.
        helpers = [
            threading.Thread(target=copy_context().run, args=(self._help, lock), name="pokereval") for lock in busy
        ]
        try:
            for helper in helpers:
                helper.start()
            self._drain(report)
            for helper in helpers:
                helper.join()
        finally:
            # Ctrl-C may come in the middle of a start. A helper that is not alive yet will find the job stopped.
            self.is_stopped, _current.jobs = True, self.outer_jobs
            _wait_for(busy)
            for helper in filter(threading.Thread.is_alive, helpers):
                helper.join()
        if self.failures:
            raise self.failures[min(self.failures)]

    def _help(self, busy: threading.RLock) -> None:
        with busy:
            self._drain(None)

    def _add_done(self, count: int) -> None:
        self.done += count

    def _drain(self, report: Report | None) -> None:
        _current.jobs = (*self.outer_jobs, self)
        # A chunk that has begun is finished even after a failure elsewhere, since it may hold an earlier one.
        while not self.failures:
            start = holding(self.lock, lambda: next(self.waiting, self.total))
            stop = min(start + self.size, self.total)
            if start == stop or self.is_stopped:
                return
            while start < stop and not self.is_stopped:
                try:
                    check_stopped()
                    done = self.step(start, stop)
                except Exception as error:
                    self.failures[start] = error
                    return
                start += done
                holding(self.lock, partial(self._add_done, done))
                if report and (so_far := self.done) < self.total:
                    report(so_far, self.total)
