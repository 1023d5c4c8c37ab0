"""Finds the cells of a column that are not plain hands, so that each different one is read once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.frames import Column, Marks
from pokereval._cards.names import NO_CARD
from pokereval._cards.unchecked import Cards
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range

PlayerNumbers = NDArray[np.uint32]


def have_sizes(cards: Cards, sizes: Iterable[int]) -> Marks:
    """Mark the hands that have one of some numbers of cards. One that could not be read has one card."""
    marks = np.zeros(cards.shape, bool)
    for size in sizes:
        if size <= cards.size:
            ends_here = cards.array[..., size] == NO_CARD if size < cards.size else True
            marks |= (cards.array[..., size - 1] != NO_CARD) & ends_here
    return marks


def marked_cells(column: Column | NDArray[Any], marks: Marks) -> list[object]:
    if isinstance(column, np.ndarray):
        return list(column[marks].tolist())
    if 64 * np.count_nonzero(marks) < len(marks):
        return list(map(column.entry, np.flatnonzero(marks).tolist()))
    return list(compress(column.entries(), marks.tolist()))


def _key(cell: object) -> object:
    """Cells can be equal and yet one of them be refused: True beside 1, or a range for its percentage."""
    if isinstance(cell, tuple | list | np.ndarray):
        return tuple(map(_key, cell))
    return (type(cell), id(cell)) if isinstance(cell, Range | OmahaRange | bool) else cell


def numbered(cells: Sequence[object]) -> tuple[list[object], PlayerNumbers]:
    """List the different cells, and give each cell's number among them, counting from 1."""
    keys = cells if set(map(type, cells)) <= {str, int, float} else list(map(_key, cells))
    numbers = defaultdict[object, int](count(1).__next__)
    found = np.fromiter(map(numbers.__getitem__, keys), np.uint32, len(keys))
    return list(numbers if keys is cells else dict(zip(keys, cells, strict=True)).values()), found
