"""Builds each lookup once, however many threads ask for it at the same moment."""

import functools
import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from pokereval._base.budget import foresee
from pokereval._base.locks import holding

_BUILD_NS = 20e6  # about what the larger lookups take

Builder = TypeVar("Builder", bound=Callable[..., Any])

# One lock for all, and re-entrant, because builders call each other.
_building = threading.RLock()


def _unlock_in_child() -> None:
    """A fork may copy the lock while a thread that the child does not have is holding it."""
    global _building
    _building = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)


def once(build: Builder) -> Builder:
    """Cache a function of hashable positional arguments."""
    built: dict[tuple[Any, ...], Any] = {}

    def build_if_missing(arguments: tuple[Any, ...]) -> Any:
        if arguments not in built:
            built[arguments] = build(*arguments)
        return built[arguments]

    @functools.wraps(build)
    def get(*arguments: Any) -> Any:
        try:
            return built[arguments]
        except KeyError:
            pass
        foresee(_BUILD_NS)
        return holding(_building, functools.partial(build_if_missing, arguments))

    return cast(Builder, get)
