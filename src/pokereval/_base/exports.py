"""Marks what is public."""

from collections.abc import Callable
from typing import TypeVar

Named = TypeVar("Named")


def public_in(module: str) -> Callable[[Named], Named]:
    """Make help() and pickles name the public `module` that exports a class or function, so that its code may move."""

    def mark(value: Named) -> Named:
        value.__module__ = module
        return value

    return mark


def public(value: Named) -> Named:
    """As `public_in`, for what `pokereval` itself exports."""
    return public_in("pokereval")(value)
