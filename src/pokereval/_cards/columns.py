"""pandas, Polars and Arrow columns and frames. A library is imported only if the caller's object came from it."""

from importlib.util import find_spec
from typing import Any

import numpy as np

from pokereval._native.text import Sheet

_FRAMES = ("DataFrame", "Table", "RecordBatch")
# Rows between checks for Ctrl-C.
SLICE = 1 << 18


def library_of(value: object) -> str | None:
    for kind in type(value).__mro__:
        library = kind.__module__.partition(".")[0]
        if library in ("pandas", "polars", "pyarrow") and hasattr(value, "__len__"):
            return library
    return None


def is_null(value: object) -> bool:
    """None, NaN or pd.NA."""
    is_nan = isinstance(value, float | np.floating) and value != value
    return value is None or bool(is_nan) or type(value).__name__ == "NAType"


def frame_columns(value: Any) -> list[Any] | None:
    """The columns of a data frame; None for a single column."""
    if not any(kind.__name__ in _FRAMES for kind in type(value).__mro__):
        return None
    if library_of(value) == "pandas":
        return [value.iloc[:, i] for i in range(value.shape[1])]
    return list(value.get_columns() if library_of(value) == "polars" else value.columns)


def holds_integers(column: Any) -> bool:
    kind = column.type if library_of(column) == "pyarrow" else column.dtype
    return str(kind).lower().startswith(("int", "uint"))


def entry_at(column: Any, row: int) -> object:
    if library_of(column) == "pyarrow":
        return column[row].as_py()
    return column.iloc[row] if hasattr(column, "iloc") else column[row]


def _as_arrow(column: Any) -> Any:
    """The column's Arrow data, or None where it keeps Python objects."""
    library = library_of(column)
    if library == "polars":
        return column.to_arrow() if find_spec("pyarrow") else None
    if library == "pandas":
        values = getattr(column, "array", column)
        return values.__arrow_array__() if type(values).__name__.startswith("Arrow") else None
    return column


def read_column(column: Any) -> Sheet:
    """One hand a row."""
    sheet = Sheet(len(column))
    arrow = _as_arrow(column)
    if arrow is None:
        values = column.to_list() if library_of(column) == "polars" else np.asarray(column, object).tolist()
        sheet.add_objects(values, is_null)
        return sheet
    for chunk in getattr(arrow, "chunks", [arrow]):
        for start in range(0, len(chunk), SLICE):
            _add_arrow(sheet, chunk.slice(start, SLICE))
    return sheet


def _add_arrow(sheet: Sheet, texts: Any) -> None:
    import pyarrow as pa

    if pa.types.is_dictionary(texts.type):
        values = texts.dictionary
        texts = (values.cast(pa.large_string()) if "string" in str(values.type) else values).take(texts.indices)
    if str(texts.type) not in ("string", "large_string", "string_view", "null"):
        sheet.add_objects(texts.to_pylist(), is_null)
        return
    texts = texts.cast(pa.large_string())
    if texts.null_count:
        texts = texts.fill_null("")
    _, offsets, letters = texts.buffers()
    sheet.add_utf8(
        np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset), np.frombuffer(letters or b"", np.uint8)
    )
