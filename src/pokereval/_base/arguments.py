"""Arguments that are plain names, numbers or arrays of numbers."""

import operator
from collections.abc import Collection
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError, foreign_letter, quoted
from pokereval._base.frames import Column, Frame, tabular

OnError = Literal["raise", "keep"]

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


def keeps_bad_rows(on_error: object) -> bool:
    return one_of(on_error, ("raise", "keep"), "on_error") == "keep"


def _is_uint64(array: NDArray[Any]) -> bool:
    """In either byte order: the two are unequal as dtypes."""
    return array.dtype.kind == "u" and array.dtype.itemsize == 8


def _side_by_side(columns: list[NDArray[Any]]) -> NDArray[Any]:
    """As np.column_stack, which would make floats of uint64 beside a signed integer."""
    if {column.dtype.kind for column in columns} == {"i", "u"}:
        most = np.uint64(np.iinfo(np.int64).max)
        if all(not _is_uint64(column) or (column <= most).all() for column in columns):
            columns = [column.astype(np.int64) if _is_uint64(column) else column for column in columns]
    return np.column_stack(columns)


def values_and_nulls(data: Column | Frame) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Give two arrays of the data's shape. A null's value may be anything."""
    if isinstance(data, Column):
        return data.values(), data.nulls()
    if not data.columns:
        return np.zeros((len(data), 0)), np.zeros((len(data), 0), bool)
    nulls = np.array([column.nulls() for column in data.columns]).T
    return _side_by_side([column.values() for column in data.columns]), nulls


def as_array(values: object, name: str, error: type[PokerError] = PokerError) -> NDArray[Any]:
    """As np.asarray, which would drop a mask in silence and make objects or floats of nullable columns."""
    if type(values) is np.ndarray:
        return values
    if (data := tabular(values)) is not None:
        array, nulls = values_and_nulls(data)
        if nulls.any():
            row, *column = np.argwhere(nulls)[0].tolist()
            failure = error(f"{name}, column {column[0]} is null" if column else f"{name} is null")
            failure._place("row", (row,))
            raise failure
        return array
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise error(f"{name} has masked values")
    try:
        return np.asarray(values)
    except ValueError:
        raise error(f"the rows of {name} differ in length") from None


def clipped_to_int64(integers: NDArray[Any]) -> NDArray[Any]:
    """Hold unsigned numbers, in either byte order, to the largest int64, or a cast would make them negative."""
    return np.minimum(integers, np.uint64(2**63 - 1)) if _is_uint64(integers) else integers


def check_out(out: object, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {quoted(out)}")
    if out.dtype != dtype or out.shape != shape:
        raise PokerError(f"out must be {dtype} with shape {shape}, not {out.dtype} with shape {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if out.size and any(size > 1 and not stride for size, stride in zip(out.shape, out.strides, strict=True)):
        raise PokerError("out is a broadcast view, so its elements would overwrite each other")
