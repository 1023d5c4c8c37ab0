"""Marks what is public.

A module whose public signatures name type aliases has ``from __future__ import annotations``, so that help() shows the
aliases and not all that they stand for.
"""

from collections.abc import Callable
from inspect import get_annotations, isfunction
from typing import Any, TypeVar

Named = TypeVar("Named")


def _evaluate_annotations(owner: Any) -> None:
    """`get_type_hints` looks up a class's postponed annotations in its `__module__`, which is about to change."""
    written = get_annotations(owner)
    if not any(isinstance(text, str) for text in written.values()):
        return
    hints = get_annotations(owner, eval_str=True)
    if fields := getattr(owner, "__dataclass_fields__", None):
        # From Python 3.14, __init__ reads the class's annotations on first use. Its signature is to keep the text.
        owner.__init__.__annotations__ = get_annotations(owner.__init__)
        for name in written:
            fields[name].type = hints[name]
    owner.__annotations__ = hints


def public_in(module: str) -> Callable[[Named], Named]:
    """Make help() and pickles name the public `module` that exports a class or function, so that its code may move."""

    def mark(value: Named) -> Named:
        if isinstance(value, type):
            _evaluate_annotations(value)
            for member in vars(value).values():
                method = getattr(member, "__func__", member)
                if isfunction(method) and method.__module__ == value.__module__:
                    method.__module__ = module
        value.__module__ = module
        return value

    return mark


def public(value: Named) -> Named:
    """As `public_in`, for what `pokereval` itself exports."""
    return public_in("pokereval")(value)
