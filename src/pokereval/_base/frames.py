"""The one door for columns and data frames.

Narwhals tells them from other values, and gives their entries as Python objects. Their data is read where it lies:
through the Arrow C data interface, or as the NumPy array that pandas holds. Nothing is imported until one comes.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError
from pokereval._native.cards.arrow import NUMBER_TYPES, Chunk, chunks_of

if TYPE_CHECKING:
    from narwhals.stable.v2 import Series

Marks = NDArray[np.bool_]
Numbers = NDArray[np.number[Any] | np.bool_]
# The entries that become Python objects at once.
_PAGE = 1 << 10
# What Arrow and Parquet call a pandas index that had no name. Polars keeps the name and drops the metadata.
_UNNAMED_INDEX = re.compile(r"__index_level_\d+__")


def chunk_numbers(chunk: Chunk) -> tuple[Numbers, Marks | None] | None:
    """Give a chunk's numbers or flags, of which the nulls may be anything, and its nulls. None for other types."""
    if chunk.format == "b":
        return chunk.bits(1), chunk.nulls()
    if chunk.format not in NUMBER_TYPES:
        return None
    if chunk.dictionary is None:
        return chunk.view(1, NUMBER_TYPES[chunk.format], chunk.offset, chunk.length), chunk.nulls()
    if (words := chunk_numbers(chunk.dictionary)) is None:
        return None
    values, nulls = words[0], np.zeros(len(words[0]), bool) if words[1] is None else words[1]
    choices = dictionary_choices(chunk)
    return np.append(values, np.zeros(1, values.dtype))[choices], np.append(nulls, True)[choices]


def dictionary_choices(chunk: Chunk) -> NDArray[np.int64]:
    """Give each entry's place in the chunk's dictionary, or -1 for a null."""
    choices = chunk.view(1, NUMBER_TYPES[chunk.format], chunk.offset, chunk.length).astype(np.int64)
    if (nulls := chunk.nulls()) is not None:
        choices |= -nulls.view(np.int8)
    return choices


class Column:
    """Some rows of a column. Its `parts` are Arrow chunks, or else one NumPy array."""

    def __init__(self, native: Any, parts: list[Chunk] | NDArray[Any]) -> None:
        self.parts, self._native, self._first, self._length = parts, native, 0, len(native)
        self._page: tuple[int, list[object]] = (-1, [])

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: slice) -> Column:
        start, stop, _ = rows.indices(len(self))
        part = copy(self)
        part._first, part._length = self._first + start, stop - start
        if isinstance(self.parts, np.ndarray):
            part.parts = self.parts[rows]
            return part
        part.parts = []
        for chunk in self.parts:
            if start < chunk.length and stop > 0:
                part.parts.append(chunk.slice(max(start, 0), min(stop, chunk.length)))
            start, stop = start - chunk.length, stop - chunk.length
        return part

    @cached_property
    def _whole(self) -> Series[Any]:
        import narwhals.stable.v2 as nw

        whole: Series[Any] = nw.from_native(self._native, series_only=True)
        return whole

    @property
    def series(self) -> Series[Any]:
        return self._whole[self._first : self._first + len(self)]

    def entry(self, row: int) -> object:
        number, place = divmod(self._first + row, _PAGE)
        if (page := self._page)[0] != number:
            page = self._page = number, self._whole[number * _PAGE : (number + 1) * _PAGE].to_list()
        return page[1][place]

    def entries(self) -> Iterator[object]:
        """Give the Python values, without making them all at once."""
        for start in range(0, len(self), 16 * _PAGE):
            yield from self[start : start + 16 * _PAGE].series.to_list()

    def numbers(self) -> tuple[Numbers, Marks | None] | None:
        """As `chunk_numbers`. NaN in a NumPy array is left as it is."""
        if isinstance(self.parts, np.ndarray):
            return (self.parts, None) if self.parts.dtype.kind in "iufb" and self.parts.ndim == 1 else None
        found = [numbers for chunk in self.parts if (numbers := chunk_numbers(chunk))]
        if len(found) < 2:
            return found[0] if found else None
        nulls = np.concatenate([np.zeros(len(values), bool) if nulls is None else nulls for values, nulls in found])
        return np.concatenate([values for values, _ in found]), nulls

    def nulls(self) -> Marks:
        if (numbers := self.numbers()) is None:
            return np.asarray(self.series.is_null().to_numpy(), bool)
        values, nulls = numbers
        if nulls is None:
            nulls = np.zeros(len(self), bool)
        return nulls | np.isnan(values) if values.dtype.kind == "f" else nulls

    def values(self) -> NDArray[Any]:
        """Give the values in their own NumPy type. A null among numbers may become any number."""
        numbers = self.numbers()
        return np.asarray(self.series.to_native()) if numbers is None else numbers[0]


class _ConvertedColumn(Column):
    """A Polars column whose parts have to be made. That waits until they are wanted, which may be a slab at a time."""

    def __init__(self, series: Any, convert: Callable[[Any], list[Chunk] | NDArray[Any]]) -> None:
        self._native, self._first, self._length, self._page = series, 0, len(series), (-1, [])
        self._convert = convert

    def __getitem__(self, rows: slice) -> Column:
        start, stop, _ = rows.indices(len(self))
        return _ConvertedColumn(self._native.slice(start, stop - start), self._convert)

    @cached_property
    def parts(self) -> list[Chunk] | NDArray[Any]:  # type: ignore[override]
        return self._convert(self._native)


class Frame:
    """Some rows of a data frame."""

    def __init__(self, columns: list[Column], length: int) -> None:
        self.columns, self._length = columns, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: slice) -> Frame:
        return Frame([column[rows] for column in self.columns], len(range(len(self))[rows]))


def arrow_column(native: Any) -> Column:
    return Column(native, chunks_of(native))


def _arrow_array(array: Any) -> Column:
    import pyarrow as pa

    return Column(pa.chunked_array([array]), chunks_of(array))


def _arrow_frame(table: Any) -> Frame:
    """Leave out the columns in which Arrow keeps a pandas index."""
    names, metadata = table.schema.names, table.schema.pandas_metadata or {}
    named = [name for name in metadata.get("index_columns", ()) if name in names and not _UNNAMED_INDEX.fullmatch(name)]
    if named and names != [column["field_name"] for column in metadata["columns"]]:
        raise PokerError(
            f"column {named[0]!r} was the index of a pandas frame, and may have been chosen or only left in: "
            "drop it, or to read it pass table.replace_schema_metadata()"
        )
    kept = [at for at, name in enumerate(names) if name not in named and not _UNNAMED_INDEX.fullmatch(name)]
    read = arrow_column if hasattr(table, "to_batches") else _arrow_array
    return Frame([read(table.column(at)) for at in kept], len(table))


def _pandas_column(series: Any) -> Column:
    if isinstance(series.dtype, np.dtype):
        return Column(series, series.to_numpy())
    if getattr(series.dtype, "storage", None) == "python":
        return Column(series, np.asarray(series.array, object))
    # Without pyarrow, or with categories of several types, the entries are Python objects.
    with suppress(ImportError, TypeError, ValueError):
        import pyarrow as pa

        return Column(series, chunks_of(pa.array(series.array, from_pandas=True)))
    return _other_column(series)


def _pandas_array(values: Any) -> Column:
    import pandas as pd

    return _pandas_column(pd.Series(values.to_flat_index() if isinstance(values, pd.MultiIndex) else values))


def _pandas_frame(frame: Any) -> Frame:
    """Narwhals would refuse two columns of one name."""
    return Frame([_pandas_column(series) for _, series in frame.items()], len(frame))


def _other_column(native: Any) -> Column:
    import narwhals.stable.v2 as nw

    series = nw.from_native(native, series_only=True)
    return Column(series.to_native(), series.to_numpy())


def _polars_column(series: Any) -> Column:
    import polars as pl

    kind, categories = series.dtype, (pl.Categorical, pl.Enum)
    is_nested = isinstance(kind, pl.List | pl.Array)
    item = kind.inner if is_nested else kind
    # Text is quicker to make than a dictionary. Polars 1 lends a slice of arrays with nulls at the wrong offset.
    if isinstance(item, categories) or (isinstance(kind, pl.Array) and series.null_count()):
        plain = pl.String if isinstance(item, categories) else item
        return _ConvertedColumn(series, lambda part: chunks_of(part.cast(pl.List(plain) if is_nested else plain)))
    if item.is_integer() or item.is_float() or isinstance(item, pl.String | pl.Boolean | pl.Null):
        return arrow_column(series)
    return _ConvertedColumn(series, lambda part: np.fromiter(part.to_list(), object, len(part)))


def _polars_frame(frame: Any) -> Frame:
    """Narwhals would take longer to wrap a small frame than all the rest of a call."""
    kept = [series for series in frame.get_columns() if not _UNNAMED_INDEX.fullmatch(series.name)]
    return Frame(list(map(_polars_column, kept)), len(frame))


def _other_frame(native: Any) -> Frame:
    import narwhals.stable.v2 as nw

    frame = nw.from_native(native, eager_only=True)
    return Frame([_other_column(series.to_native()) for series in frame.iter_columns()], len(frame))


def _lazy_frame(frame: object) -> Frame:
    raise TypeError(f"a {type(frame).__name__} is lazy, so it has no rows yet: collect it, or map over its batches")


_Reader = Callable[[Any], Column | Frame | None]
_readers: dict[type, _Reader | None] = dict.fromkeys((Column, _ConvertedColumn, Frame), lambda taken: taken)


def _reader_of(value: object) -> _Reader | None:
    import narwhals.dependencies as libraries

    pandas, arrow = libraries.get_pandas(), libraries.get_pyarrow()
    if libraries.is_narwhals_series(value) or libraries.is_narwhals_dataframe(value):
        return lambda wrapped: tabular(wrapped.to_native())
    if pandas and isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return _pandas_array
    if arrow and isinstance(value, arrow.Array):
        return _arrow_array
    if arrow and isinstance(value, arrow.Table | arrow.RecordBatch):
        return _arrow_frame
    tests: dict[Callable[[Any], bool], _Reader] = {
        libraries.is_pandas_series: _pandas_column,
        libraries.is_pandas_dataframe: _pandas_frame,
        libraries.is_polars_series: _polars_column,
        libraries.is_polars_dataframe: _polars_frame,
        libraries.is_pyarrow_chunked_array: arrow_column,
        libraries.is_into_series: _other_column,
        libraries.is_into_dataframe: _other_frame,
        libraries.is_polars_lazyframe: _lazy_frame,
        libraries.is_duckdb_relation: _lazy_frame,
    }
    return next((reader for fits, reader in tests.items() if fits(value)), None)


def tabular(value: object) -> Column | Frame | None:
    """Take a column or a data frame of any library; None for any other value."""
    if (kind := type(value)) not in _readers:
        # Narwhals is not imported for what is plainly something else.
        may_be = not issubclass(kind, np.ndarray | np.generic) and any(
            hasattr(kind, name) for name in ("__array__", "dtypes")
        )
        _readers[kind] = _reader_of(value) if may_be else None
    reader = _readers[kind]
    return reader(value) if reader else None


def check_same_order(**inputs: object) -> None:
    """Refuse two pandas inputs whose rows pandas would pair by label, since we pair them by position."""
    indexes: list[tuple[str, Any]] = []
    for name, value in inputs.items():
        index: Any = getattr(value, "index", None) if hasattr(type(value), "iloc") else None
        if hasattr(index, "nlevels"):
            for other_name, other in indexes:
                is_alike = len(index) == len(other) and index.nlevels == other.nlevels
                if is_alike and not index.equals(other) and index.isin(other).all() and other.isin(index).all():
                    raise PokerError(
                        f"{other_name} and {name} have the same index labels in a different order, but rows pair by "
                        f"position: pass {name}.loc[{other_name}.index], or reset both indexes"
                    )
            indexes.append((name, index))
