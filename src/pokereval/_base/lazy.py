"""Runs a bulk call on Dask arrays, a block at a time, on whatever scheduler the caller has."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import count
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from pokereval._base.errors import CardError, Index, PokerError
from pokereval._base.rows import Argument, Batch, joint_shape


def is_lazy(value: object) -> bool:
    return hasattr(type(value), "__dask_graph__")


@dataclass
class _Task:
    """The work for one block. After its arrays come its offsets or, where those are unknown, its place among blocks."""

    function: Callable[..., Any]
    noun: str
    arguments: Mapping[str, Argument]
    split: dict[str, int]  # the arguments that come in blocks, and how many leading axes each has
    options: Mapping[str, object]
    dtype: np.dtype[Any]
    keeps_bad: bool
    has_offsets: bool

    def __call__(self, *blocks: Any) -> Any:
        arguments = {name: copy(argument) for name, argument in self.arguments.items()}
        place = tuple(int(at[0]) for at in blocks[len(self.split) :])
        first_row = place[0] if self.has_offsets and len(place) == 1 else hash(place) % 2**63
        try:
            for name, block in zip(self.split, blocks, strict=False):
                arguments[name].use_block(block)
            batch = Batch(self.noun, arguments, first_row, self.keeps_bad)
            if any(len(arguments[name].shape) != axes for name, axes in self.split.items()):
                raise CardError("a Dask array of text needs a whole hand in each entry, not single cards")
            result = self.function(batch, **arguments, **self.options)
            if not self.dtype.names:
                return np.asarray(result, self.dtype)
            records = np.empty(batch.shape, self.dtype)
            for name, field in zip(self.dtype.names, result, strict=True):
                records[name] = field
            return records
        except PokerError as error:
            if error.index and self.has_offsets and len(error.index) == len(place):
                error._place(error._noun, tuple(i + at for i, at in zip(error.index, place, strict=True)))
            elif error.index:
                error._place(f"in a block of unknown position, {error._noun}", error.index)
            raise


def map_blocks(
    function: Callable[..., Any],
    noun: str,
    arguments: Mapping[str, Argument],
    dtype: DTypeLike,
    result_axes: Index,
    keeps_bad: bool,
    options: Mapping[str, object],
) -> Any:
    import dask.array as da

    if options.get("out") is not None or options.get("progress"):
        raise PokerError("a lazy result has no out= or progress=: use Dask's store and its progress bar")
    # The scheduler already keeps every core busy.
    options = {**options, "workers": 1 if options["workers"] is None else options["workers"]}
    if "progress" in options:
        options["progress"] = False
    arrays, shapes, first = {}, dict[str, Index](), next(iter(arguments.values()))
    at_hand = {name: copy(argument) for name, argument in arguments.items() if not is_lazy(argument.value)}
    for name, argument in arguments.items():
        if is_lazy(array := argument.value) and not isinstance(array, da.Array):
            raise TypeError(f"{name} must be a Dask array: call .to_dask_array(lengths=True) on a data frame")
        if not is_lazy(array):
            array = at_hand[name].splittable(joint_shape(shapes))
        leading = array.ndim - argument.has_seats - (argument.has_cards and array.dtype.kind not in "OUST")
        if argument is first and leading < 0:
            raise CardError(f"{name} needs {'an axis for seats' if first.has_seats else 'a card axis'}")
        if argument is first and first.has_seats:
            result_axes = (array.shape[leading], *result_axes)
        if leading > 0 or is_lazy(array):
            # Dask cannot size the blocks of objects by itself.
            array = array if is_lazy(array) else da.from_array(array, -1 if array.dtype.hasobject else "auto")
            arrays[name] = array.rechunk(dict.fromkeys(range(max(leading, 0), array.ndim), -1))
            shapes[name], argument.value = tuple(1 if isnan(n) else n for n in array.shape[:leading]), None

    # Leading axes are labelled by their numbers, and every other axis by a number of its own.
    axes = len(joint_shape(shapes))
    labelled, spare_labels = [], count(axes)
    for array, shape in zip(arrays.values(), shapes.values(), strict=True):
        labelled += [array, (*range(len(shape)), *(next(spare_labels) for _ in array.shape[len(shape) :]))]
    chunks, labelled[::2] = da.unify_chunks(*labelled)
    has_offsets = not any(isnan(sum(chunks[axis])) for axis in range(axes))
    for argument in at_hand.values():
        argument.check_rows(tuple(sum(chunks[axis]) for axis in range(axes)))
    for axis in range(axes):
        starts = np.cumsum([0, *chunks[axis][:-1]]) if has_offsets else np.arange(len(chunks[axis]))
        labelled += [da.from_array(starts, chunks=1), (axis,)]
    new_axes = {next(spare_labels): size for size in result_axes}
    split, kind = {name: len(shapes[name]) for name in arrays}, np.dtype(dtype)
    result = da.blockwise(
        _Task(function, noun, arguments, split, options, kind, keeps_bad, has_offsets),
        (*range(axes), *new_axes),
        *labelled,
        new_axes=new_axes,
        adjust_chunks={axis: chunks[axis] for axis in range(axes)},
        align_arrays=False,
        concatenate=True,
        meta=np.empty((0,) * (axes + len(new_axes)), dtype),
        token=function.__name__.strip("_"),
    )
    return tuple(result[name] for name in kind.names) if kind.names else result
