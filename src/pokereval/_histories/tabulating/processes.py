"""Shares out the passages of a scan among processes. Reading is Python's work, which threads could not do at once."""

import gc
import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import tzinfo
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from typing import cast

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


def _serve(work: Callable[[Task], Done], pipe: Connection, parents_end: Connection) -> None:
    """Do each task that comes, until the parent has gone."""
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops the rest
    # A collection would touch, and so copy, every object that a forked worker shares with its parent.
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))


def _start(work: Callable[[Task], Done], stack: ExitStack) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    with theirs:
        process = multiprocessing.Process(target=_serve, args=(work, theirs, stack.enter_context(ours)), daemon=True)
        process.start()
    stack.callback(process.join)
    stack.callback(process.kill)
    return ours


def _in_processes(work: Callable[[Task], Done], tasks: Iterable[Task], workers: int) -> Generator[Done, None, None]:
    """Give the results in order.

    Each worker has a pipe of its own, so that when either side dies the other reads the end of it. The workers of
    concurrent.futures and of loky share one, and their pool waits for ever for the rest of a dead worker's message.
    """
    with ExitStack() as stack:
        idle = [_start(work, stack) for _ in range(workers)]
        busy: dict[Connection, int] = {}  # with the number of its task
        done: dict[int, Done] = {}
        upcoming, given = enumerate(tasks), 0
        task = next(upcoming, None)
        while task or busy:
            try:
                if task and idle:
                    idle[-1].send(task[1])
                    busy[idle.pop()], task = task[0], None
                else:
                    for pipe in cast(list[Connection], wait(list(busy))):
                        done[busy.pop(pipe)] = pipe.recv()
                        idle.append(pipe)
            except (EOFError, OSError):
                raise HistoryError(
                    "a worker process ended early: the machine is out of memory, or a script that asks for workers "
                    'lacks `if __name__ == "__main__":`'
                ) from None
            # The next task is read while the workers are busy.
            task = task or next(upcoming, None)
            while given in done:
                yield done.pop(given)
                given += 1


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
