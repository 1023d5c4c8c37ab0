"""Holding a lock in a way that Ctrl-C cannot leave it held."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import TypeVar

Result = TypeVar("Result")


def holding(lock: RLock, work: Callable[[], Result]) -> Result:
    """As `with lock`, which in Python 3.14 never releases the lock if Ctrl-C comes just as it is acquired."""
    try:
        lock.acquire()
        return work()
    finally:
        try:  # noqa: SIM105, since Ctrl-C could come within contextlib.suppress too
            lock.release()
        except RuntimeError:  # Ctrl-C came before it was acquired
            pass
