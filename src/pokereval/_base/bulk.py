"""The one way into a bulk call: at once, a slab of rows at a time, or on Dask."""

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import DTypeLike

from pokereval._base.arguments import OnError, keeps_bad_rows
from pokereval._base.errors import Index
from pokereval._base.frames import check_same_order
from pokereval._base.lazy import is_lazy, map_blocks
from pokereval._base.progress import progress_bar
from pokereval._base.rows import Argument, Batch
from pokereval._base.slabs import answer_by_slabs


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

    The result is of `dtype`, or a tuple with an array for each of its fields. After the rows' axes it has any
    seats of the first argument, and then `result_axes`. `by_slabs` promises that no row's result depends on another.
    """
    keeps_bad = keeps_bad_rows(on_error)
    check_same_order(**{name: argument.value for name, argument in arguments.items()})
    if keeps_bad:
        for argument in arguments.values():
            argument.keep_bad_rows()
    if any(is_lazy(argument.value) for argument in arguments.values()):
        return map_blocks(function, noun, arguments, dtype, result_axes, keeps_bad, options)
    if by_slabs and (result := answer_by_slabs(function, noun, arguments, options, keeps_bad)) is not None:
        return result
    batch = Batch(noun, arguments, keeps_bad=keeps_bad)
    if batch.shape:
        for argument in arguments.values():
            argument.check_rows(batch.shape)
    if options.get("progress") is True:
        with progress_bar() as bar:
            return function(batch, **arguments, **{**options, "progress": bar})
    return function(batch, **arguments, **options)
