"""Arguments that are plain names, numbers or arrays of numbers."""

import operator
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError, foreign_letter, quoted
from pokereval._base.frames import frame_columns, is_uint64, library_of, nulls_of, side_by_side, values_of

# Python refuses to print a much longer integer, so none may reach a message or a saved table.
_MOST_BITS = 4096


def one_of(value: object, names: Collection[str], noun: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise PokerError(f"unknown {noun} {quoted(value)}: choose from {', '.join(names)}{foreign_letter(value)}")
    return value


def whole_number(value: object, name: str, least: int | None = None) -> int:
    if type(value) is int and (least or 0) <= value < 1 << 62:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {quoted(value)}")
    number = operator.index(value)
    if least is not None and number < least:
        raise PokerError(f"{name} must be at least {least}, not {quoted(number)}")
    if number.bit_length() > _MOST_BITS:
        raise PokerError(f"{name} is too large: it is {quoted(number)}")
    return number


def _from_columns(values: object, name: str, error: type[PokerError]) -> NDArray[Any]:
    columns = frame_columns(values)
    for number, column in enumerate([values] if columns is None else columns):
        if (nulls := nulls_of(column)).any():
            failure = error(f"{name} is null" if columns is None else f"{name}, column {number} is null")
            failure._place("row", (int(nulls.argmax()),))
            raise failure
    return side_by_side(list(map(values_of, columns))) if columns else values_of(values)


def as_array(values: object, name: str, error: type[PokerError] = PokerError) -> NDArray[Any]:
    """As np.asarray, which would drop a mask in silence and make objects or floats of nullable columns."""
    if type(values) is np.ndarray:
        return values
    if library_of(values) and frame_columns(values) != []:
        return _from_columns(values, name, error)
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise error(f"{name} has masked values")
    try:
        return np.asarray(values)
    except ValueError:
        raise error(f"the rows of {name} differ in length") from None


def clipped_to_int64(integers: NDArray[Any]) -> NDArray[Any]:
    """Hold unsigned numbers, in either byte order, to the largest int64, or a cast would make them negative."""
    return np.minimum(integers, np.uint64(2**63 - 1)) if is_uint64(integers) else integers


def check_out(out: object, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {quoted(out)}")
    if out.dtype != dtype or out.shape != shape:
        raise PokerError(f"out must be {dtype} with shape {shape}, not {out.dtype} with shape {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if out.size and any(size > 1 and not stride for size, stride in zip(out.shape, out.strides, strict=True)):
        raise PokerError("out is a broadcast view, so its elements would overwrite each other")
