"""Numbers the different entries of columns, so that rows that are alike can be taken together."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokereval._base.frames import Column

Key = TypeVar("Key")
_SLICE = 1 << 14


def entries_of(column: Column | NDArray[Any]) -> Iterator[object]:
    """Give the Python values of a column or an array, without making them all at once."""
    if isinstance(column, Column):
        yield from column.entries()
        return
    for start in range(0, column.size, _SLICE):
        yield from column.flat[start : start + _SLICE].tolist()


def numbered(keys: Iterable[Key], count: int) -> tuple[list[Key], NDArray[np.int32]]:
    """List the different keys, and give the place of each key among them."""
    places: dict[Key, int] = {}
    numbers = np.fromiter((places.setdefault(key, len(places)) for key in keys), np.int32, count)
    return list(places), numbers
