"""Converts and answers a long input a slab of rows at a time, so that memory does not grow with the rows."""

from collections.abc import Callable, Mapping
from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np

from pokereval._base.errors import Index, PokerError
from pokereval._base.frames import Column, Frame, tabular
from pokereval._base.rows import Argument, Batch
from pokereval._base.threads import run_chunks

# The most rows that are converted at once. A slab takes milliseconds, beside which its Python code costs little.
SLAB = 1 << 18
_SLAB_NS = 1e7
_SLICEABLE = (list, tuple, np.ndarray, Column, Frame)


class _ReadDifferently(Exception):
    """A slab by itself has not the shape that it has among the others."""


def _length(value: object) -> int:
    is_scalar = isinstance(value, np.ndarray) and not value.ndim
    return len(value) if isinstance(value, _SLICEABLE) and not is_scalar else 0


def _rows_to_convert(arguments: Mapping[str, Argument]) -> int:
    """The length of the longest argument that is past a slab and would be copied, or 0. Frames are taken in."""
    rows = 0
    for argument in arguments.values():
        if (data := tabular(argument.value)) is not None:
            argument.value = data
        if _length(argument.value) > SLAB and argument.is_converted():
            rows = max(rows, _length(argument.value))
    return rows


def _can_cut(out: object, rows: int, arguments: Mapping[str, Argument]) -> bool:
    """Whether checking `out` a slab at a time finds all that may be wrong with it."""
    arrays = [argument.value for argument in arguments.values() if isinstance(argument.value, np.ndarray)]
    return (
        isinstance(out, np.ndarray)
        and _length(out) == rows
        and not any(np.may_share_memory(out, array) for array in arrays)
    )


def answer_by_slabs(
    function: Callable[..., Any],
    noun: str,
    arguments: Mapping[str, Argument],
    options: Mapping[str, Any],
    keeps_bad: bool,
) -> Any:
    """As `bulk_call`, on threads. None where the input is short, or has to be read whole to say what is wrong."""
    rows, out = _rows_to_convert(arguments), options.get("out")
    if not rows or (out is not None and not _can_cut(out, rows, arguments)):
        return None
    slab_count = -(-rows // SLAB)
    slabs = [slice(*ends) for ends in pairwise(rows * number // slab_count for number in range(slab_count + 1))]
    by_row = {name for name, argument in arguments.items() if _length(argument.value) == rows}
    inner_shapes = set[tuple[Index, ...]]()

    def answer(slab: slice) -> Any:
        parts = {name: copy(argument) for name, argument in arguments.items()}
        for name in by_row:
            parts[name].cut(slab)
        batch = Batch(noun, parts, slab.start, keeps_bad)
        inner_shapes.add(tuple(part.shape[1:] for part in parts.values()))
        for name, part in parts.items():
            first_axes = [(slab.stop - slab.start,)] if name in by_row else [(), (1,)]
            if part.shape[:1] not in first_axes or len(inner_shapes) > 1:
                raise _ReadDifferently
        own_options = {"workers": 1} if out is None else {"workers": 1, "out": out[slab]}
        return function(batch, **parts, **{**options, **own_options})

    def store(slab: slice, result: Any) -> None:
        for whole, part in zip(wholes, _as_tuple(result), strict=False):
            whole[slab] = part

    def work(start: int, stop: int) -> None:
        for slab in slabs[1 + start : 1 + stop]:
            store(slab, answer(slab))

    try:
        first = answer(slabs[0])  # which gives the results' types
        wholes = [] if out is not None else [np.empty((rows, *part.shape[1:]), part.dtype) for part in _as_tuple(first)]
        store(slabs[0], first)
        run_chunks(work, slab_count - 1, _SLAB_NS, options["workers"])
    except (PokerError, _ReadDifferently):
        return None
    if out is not None:
        return out
    return tuple(wholes) if isinstance(first, tuple) else wholes[0]


def _as_tuple(result: object) -> tuple[Any, ...]:
    return result if isinstance(result, tuple) else (result,)
