"""The one way into a bulk call: at once, a slab of rows at a time, or on Dask."""

from collections.abc import Callable, Mapping
from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pokereval._base.arguments import OnError, keeps_bad_rows
from pokereval._base.errors import Index, PokerError
from pokereval._base.frames import Column, Frame, check_same_order, tabular
from pokereval._base.lazy import is_lazy, map_blocks
from pokereval._base.progress import progress_bar
from pokereval._base.rows import Argument, Batch
from pokereval._base.threads import run_chunks

# The most rows that are converted at once. A slab takes milliseconds, beside which its Python code costs little.
SLAB = 1 << 18
_SLAB_NS = 1e7


def bulk_call(
    function: Callable[..., Any],
    noun: str,
    arguments: Mapping[str, Argument],
    options: Mapping[str, Any],
    dtype: DTypeLike,
    result_axes: Index = (),
    *,
    on_error: OnError = "raise",
    by_slabs: bool = False,
) -> Any:
    """Read the arguments, and give `function(batch, **arguments, **options)`, or a Dask array of it.

    The result is of `dtype`, or a tuple with an array for each of its fields. After the rows' axes it has
    `result_axes`, or the seats of the first argument. `by_slabs` promises that no row's result depends on another row.
    """
    keeps_bad = keeps_bad_rows(on_error)
    check_same_order(**{name: argument.value for name, argument in arguments.items()})
    if keeps_bad:
        for argument in arguments.values():
            argument.keep_bad_rows()
    if any(is_lazy(argument.value) for argument in arguments.values()):
        return map_blocks(function, noun, arguments, dtype, result_axes, keeps_bad, options)
    if by_slabs and (rows := _rows_to_convert(arguments)) > SLAB:
        try:
            return _by_slabs(function, noun, arguments, keeps_bad, options, rows)
        except PokerError:
            pass  # What is wrong, and where, is said of the whole.
    batch = Batch(noun, arguments, keeps_bad=keeps_bad)
    if batch.shape:
        for argument in arguments.values():
            argument.check_rows(batch.shape)
    if options.get("progress") is True:
        with progress_bar() as bar:
            return function(batch, **arguments, **{**options, "progress": bar})
    return function(batch, **arguments, **options)


def _length(value: object) -> int:
    is_scalar = isinstance(value, np.ndarray) and not value.ndim
    return len(value) if isinstance(value, Column | Frame | np.ndarray | list | tuple) and not is_scalar else 0


def _rows_to_convert(arguments: Mapping[str, Argument]) -> int:
    """The length of the longest argument that would be copied. Columns and frames are taken in on the way."""
    rows = 0
    for argument in arguments.values():
        if (data := tabular(argument.value)) is not None:
            argument.value = data
        if _length(argument.value) > SLAB and argument.is_converted():
            rows = max(rows, _length(argument.value))
    return rows


def _by_slabs(
    function: Callable[..., Any],
    noun: str,
    arguments: Mapping[str, Argument],
    keeps_bad: bool,
    options: Mapping[str, Any],
    rows: int,
) -> Any:
    """Convert and answer a slab at a time, on threads. Raises PokerError unless all slabs are read alike."""
    slab_count = -(-rows // SLAB)
    slabs = [slice(*ends) for ends in pairwise(rows * number // slab_count for number in range(slab_count + 1))]
    by_row = {name for name, argument in arguments.items() if _length(argument.value) == rows}
    out = options.get("out")
    if out is not None:
        arrays = [argument.value for argument in arguments.values() if isinstance(argument.value, np.ndarray)]
        if (
            not isinstance(out, np.ndarray)
            or _length(out) != rows
            or any(np.may_share_memory(out, array) for array in arrays)
        ):
            raise PokerError("out is checked as a whole")
    readings = set[tuple[Index, ...]]()

    def answer(slab: slice) -> Any:
        parts = {name: copy(argument) for name, argument in arguments.items()}
        for name in by_row:
            parts[name].cut(slab)
        batch = Batch(noun, parts, slab.start, keeps_bad)
        readings.add(tuple(part.shape[1:] for part in parts.values()))
        for name, part in parts.items():
            part.check_rows((rows, *batch.shape[1:]))
            first_axes = [(slab.stop - slab.start,)] if name in by_row else [(), (1,)]
            if part.shape[:1] not in first_axes or len(readings) > 1:
                raise PokerError("a slab means something else by itself")
        return function(batch, **parts, **{**options, "workers": 1} | ({} if out is None else {"out": out[slab]}))

    def arrays_of(result: Any) -> tuple[NDArray[Any], ...]:
        return result if isinstance(result, tuple) else (result,)

    def store(slab: slice, result: Any) -> None:
        for whole, part in zip(wholes, arrays_of(result), strict=False):
            whole[slab] = part

    def work(start: int, stop: int) -> None:
        for slab in slabs[1:][start:stop]:
            store(slab, answer(slab))

    first = answer(slabs[0])
    is_tuple = isinstance(first, tuple)
    wholes = [np.empty((rows, *part.shape[1:]), part.dtype) for part in arrays_of(first) if out is None]
    store(slabs[0], first)
    del first
    run_chunks(work, slab_count - 1, _SLAB_NS, options["workers"])
    if out is not None:
        return out
    return tuple(wholes) if is_tuple else wholes[0]
