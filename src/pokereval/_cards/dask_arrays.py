"""Runs a bulk function over Dask arrays, a block at a time, on whatever scheduler the caller has."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from math import isnan
from typing import Any

import numpy as np

from pokereval._base.arguments import as_array
from pokereval._base.errors import CardError, PokerError
from pokereval._base.frames import check_same_order
from pokereval._base.types import DaskArray
from pokereval._cards.joining import read_hands, read_shared
from pokereval._cards.reading import joint_shape


def has_dask_array(*values: object) -> bool:
    return any(hasattr(type(value), "__dask_graph__") for value in values)


@dataclass
class _Task:
    """The work for one block.

    After the arrays come its offsets, or where those are unknown its place among the blocks.
    """

    function: Callable[..., Any]
    names: list[str]
    constants: dict[str, Any]
    axes: int
    has_offsets: bool
    numbers_rows: bool

    def __call__(self, *blocks: Any) -> Any:
        arrays, offsets = blocks[: len(self.names)], blocks[len(self.names) :]
        arguments = dict(zip(self.names, arrays, strict=True))
        if self.numbers_rows:
            place = tuple(int(at[0]) for at in offsets)
            arguments["first_row"] = place[0] if self.has_offsets and len(place) == 1 else hash(place) % 2**63
        try:
            result = self.function(**arguments, **self.constants)
        except PokerError as error:
            if error.index and self.has_offsets and len(error.index) == len(offsets):
                error._place(error._noun, tuple(i + int(at[0]) for i, at in zip(error.index, offsets, strict=True)))
            elif error.index:
                error._place(f"in a block of unknown position, {error._noun}", error.index)
            raise
        if np.ndim(result) != self.axes:
            raise CardError("a Dask array of text needs a whole hand in each entry, not single cards")
        return np.asarray(result, np.int16) if isinstance(result, int) else result


def map_blocks(
    function: Callable[..., Any],
    dtype: type,
    cards: dict[str, Any],
    per_seat: dict[str, Any] | None = None,
    per_row: dict[str, Any] | None = None,
    *,
    result_axes: tuple[int, ...] = (),
    numbers_rows: bool = False,
    **options: Any,
) -> DaskArray:
    """The lazy result of `function`. The first of `cards` is the hands, with a seat axis if `per_seat` is given.

    `result_axes` follow the leading axes in the result. With `numbers_rows`, each block is told its `first_row`: a
    number from which its rows count on without meeting another block's.
    """
    import dask.array as da

    if options.pop("out", None) is not None or options.pop("progress", None):
        raise PokerError("a lazy result has no out= or progress=: use Dask's store and its progress bar")
    # The scheduler already keeps every core busy.
    constants = {**options, "workers": 1 if options["workers"] is None else options["workers"]}
    given = {**cards, **(per_seat or {}), **(per_row or {})}
    check_same_order(**given)
    hands = next(iter(given))
    arrays: dict[str, tuple[Any, int]] = {}  # each with its number of leading axes
    seats = 0
    for name, value in given.items():
        if has_dask_array(value) and not isinstance(value, da.Array):
            raise TypeError(f"{name} must be a Dask array: call .to_dask_array(lengths=True) on a data frame")
        if has_dask_array(value):
            array = value
        elif name == hands:
            array = read_hands(value).array
        elif name in cards:
            shape = arrays[hands][0].shape[: arrays[hands][1]] if hands in arrays else ()
            array = read_shared(value, "the board" if name == "board" else "the dead cards", shape).array
        else:
            array = as_array(value, name)
        has_seats = per_seat is not None and (name == hands or name in per_seat)
        leading = array.ndim - has_seats - (name in cards and array.dtype.kind not in "OUST")
        if name == hands and has_seats and leading >= 0:
            seats = array.shape[leading]
        if leading < 0 and name == hands:
            raise CardError("the hands need a seat axis and a card axis" if has_seats else "a hand needs a card axis")
        if value is None or (leading <= 0 and not has_dask_array(value)):
            constants[name] = value
        else:
            arrays[name] = da.asarray(array).rechunk(dict.fromkeys(range(leading, array.ndim), -1)), leading

    shapes = {
        name: tuple(1 if isnan(n) else n for n in array.shape[:leading]) for name, (array, leading) in arrays.items()
    }
    axes = len(joint_shape(shapes.pop(hands, ()) or (1,) * len(shapes.get("bets", ())), **shapes))
    # Leading axes are labelled by their numbers, and every other axis by a number of its own.
    labelled, spare_labels = [], count(axes)
    for array, leading in arrays.values():
        labelled += [array, (*range(leading), *(next(spare_labels) for _ in array.shape[leading:]))]
    chunks, labelled[::2] = da.unify_chunks(*labelled)
    has_offsets = not any(isnan(sum(chunks[axis])) for axis in range(axes))
    for axis in range(axes):
        starts = np.cumsum([0, *chunks[axis][:-1]]) if has_offsets else np.arange(len(chunks[axis]))
        labelled += [da.from_array(starts, chunks=1), (axis,)]
    new_axes = {next(spare_labels): size for size in (result_axes if per_seat is None else [seats])}
    result: DaskArray = da.blockwise(
        _Task(function, list(arrays), constants, axes + len(new_axes), has_offsets, numbers_rows),
        (*range(axes), *new_axes),
        *labelled,
        new_axes=new_axes,
        adjust_chunks={axis: chunks[axis] for axis in range(axes)},
        align_arrays=False,
        concatenate=True,
        meta=np.empty((0,) * (axes + len(new_axes)), dtype),
        token=function.__name__,
    )
    return result
