"""Reads a little ahead. Staying with one stage for some hands keeps its code in the processor's caches."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from pokereval._base.errors import PokerError

Item = TypeVar("Item")
_HANDS = 32


def ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Give the same items, making several at a time. An error still comes after all the items before it."""
    while True:
        made: list[Item] = []
        try:
            made.extend(islice(items, _HANDS))
        except PokerError:
            yield from made
            raise
        yield from made
        if len(made) < _HANDS:
            return
