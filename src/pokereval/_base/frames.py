"""pandas, Polars and Arrow columns and frames. A library is imported only if the caller's object came from it."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError

_FRAMES = ("DataFrame", "Table", "RecordBatch")


@lru_cache(256)
def _library_of_type(kind: type) -> str | None:
    libraries = (base.__module__.partition(".")[0] for base in kind.__mro__ if hasattr(kind, "__len__"))
    return next((library for library in libraries if library in ("pandas", "polars", "pyarrow")), None)


def library_of(value: object) -> str | None:
    """Name the library that a column or a frame is from; None for any other value."""
    return _library_of_type(type(value))  # type: ignore[arg-type]


def frame_columns(value: Any) -> list[Any] | None:
    """List the columns of a data frame; None for a single column."""
    if not any(kind.__name__ in _FRAMES for kind in type(value).__mro__):
        return None
    if library_of(value) == "pandas":
        return [value.iloc[:, i] for i in range(value.shape[1])]
    return list(value.get_columns() if library_of(value) == "polars" else value.columns)


def type_name(column: Any) -> str:
    """Name a column's type in lower case. In all three libraries it then starts with int, uint, bool or float."""
    return str(column.type if library_of(column) == "pyarrow" else column.dtype).lower()


def holds_integers(column: Any) -> bool:
    return type_name(column).startswith(("int", "uint")) and not type_name(column).startswith("interval")


def nulls_of(column: Any) -> NDArray[np.bool_]:
    return np.asarray(column.isna() if library_of(column) == "pandas" else column.is_null(), bool)


def values_of(column: Any) -> NDArray[Any]:
    """Give a column's values in their own NumPy type. A null among integers becomes 0."""
    if holds_integers(column) and nulls_of(column).any():
        column = column.fillna(0) if library_of(column) == "pandas" else column.fill_null(0)
    # Older pandas turns a nullable column into Python objects unless it is told the type.
    own_type = getattr(getattr(column, "dtype", None), "numpy_dtype", None)
    return np.asarray(column, own_type if holds_integers(column) or type_name(column).startswith("bool") else None)


def is_uint64(array: NDArray[Any]) -> bool:
    """In either byte order: the two are unequal as dtypes."""
    return array.dtype.kind == "u" and array.dtype.itemsize == 8


def side_by_side(columns: list[NDArray[Any]]) -> NDArray[Any]:
    """As np.column_stack, which would make floats of uint64 beside a signed integer."""
    if {column.dtype.kind for column in columns} == {"i", "u"}:
        most = np.uint64(np.iinfo(np.int64).max)
        if all(not is_uint64(column) or (column <= most).all() for column in columns):
            columns = [column.astype(np.int64) if is_uint64(column) else column for column in columns]
    return np.column_stack(columns)


def entry_at(column: Any, row: int) -> object:
    if library_of(column) == "pyarrow":
        return column[row].as_py()
    return column.iloc[row] if hasattr(column, "iloc") else column[row]


def check_same_order(**inputs: object) -> None:
    """Refuse two pandas inputs whose rows pandas would pair by label, since we pair them by position."""
    indexes: list[tuple[str, Any]] = []
    for name, value in inputs.items():
        if hasattr(value, "iloc") and library_of(value) == "pandas":
            index = value.index  # type: ignore[attr-defined]
            for other_name, other in indexes:
                is_alike = len(index) == len(other) and index.nlevels == other.nlevels
                if is_alike and not index.equals(other) and index.isin(other).all() and other.isin(index).all():
                    raise PokerError(
                        f"{other_name} and {name} have the same index labels in a different order, but rows pair by "
                        f"position: pass {name}.loc[{other_name}.index], or reset both indexes"
                    )
            indexes.append((name, index))
