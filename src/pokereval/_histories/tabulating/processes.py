"""Shares out the passages of a scan among processes. Reading is Python's work, which threads could not do at once."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing
from datetime import tzinfo
from functools import partial
from itertools import chain, islice

from pokereval._base.errors import HistoryError
from pokereval._histories.notices import Notice
from pokereval._histories.passages import Passage
from pokereval._histories.tabulating.batches import Batch, judge_batch

Task = list[Passage | Notice]
Done = tuple[Batch, list[Notice]]

_TASK_LETTERS = 1 << 18  # about 250 hands, or 60 ms
_TASK_PASSAGES = 1000
_LEAST_TASKS = 4  # with fewer, starting processes costs more than it saves
_MOST_PROCESSES = 61  # Windows allows no more


def _tasks(passages: Iterable[Passage | Notice]) -> Iterator[Task]:
    task: Task = []
    letters = 0
    for passage in passages:
        task.append(passage)
        letters += len(passage.text) if isinstance(passage, Passage) else 0
        if letters >= _TASK_LETTERS or len(task) >= _TASK_PASSAGES:
            yield task
            task, letters = [], 0
    yield task


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker() -> None:
    # Ctrl-C is for the parent, which stops the rest. It does that with SIGTERM, whatever handler a fork passed on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A collection would touch, and so copy, every object that a forked worker shares with its parent.
    gc.freeze()


def _in_processes(work: Callable[[Task], Done], tasks: Iterable[Task], workers: int) -> Generator[Done, None, None]:
    """Give the results in order. Only a few tasks wait at a time, so that the files' text is never all in memory."""
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    waiting: deque[Future[Done]] = deque()
    try:
        for task in tasks:
            waiting.append(pool.submit(work, task))
            if len(waiting) > 4 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        if sys.version_info < (3, 11, 5):
            # There, the pool waits for ever to finish writing a task to the dead workers (CPython's gh-94777).
            pool._call_queue._reader.close()  # type: ignore[attr-defined]
        raise HistoryError(
            "a worker process ended early: the machine is out of memory, or a script that asks for workers lacks "
            '`if __name__ == "__main__":`'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def judge_all(
    passages: Iterable[Passage | Notice], zone: tzinfo, workers: int, lists_actions: bool
) -> Generator[Batch | Notice, None, None]:
    """Give batches and notices in the order of reading, whatever the number of workers."""
    work, tasks = partial(judge_batch, zone=zone, lists_actions=lists_actions), _tasks(passages)
    first = list(islice(tasks, max(workers, _LEAST_TASKS) if workers > 1 else 0))
    done = (work(task) for task in chain(first, tasks))
    # A worker of multiprocessing.Pool may start no process.
    if len(first) >= _LEAST_TASKS and not multiprocessing.current_process().daemon:
        done = _in_processes(work, chain(first, tasks), min(workers, len(first), _MOST_PROCESSES))
    with closing(done):
        for batch, notices in done:
            yield from notices
            yield batch
