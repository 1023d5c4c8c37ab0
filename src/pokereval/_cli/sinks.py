"""Writes a table as Parquet, CSV or TSV."""

import gzip
import json
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from pokereval._base.errors import PokerError
from pokereval._cli.outputs import writing

_DELIMITERS = {".csv": ",", ".tsv": "\t", ".parquet": None, ".pq": None}
# A spreadsheet runs anything after = or @, and anything after a sign but a plain number.
_FORMULA = r"^\s*[-+=@]"
_HARMLESS = r"^\s*(?:[-+](?:(?:\d[\d,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?%?)?|-+)\s*$"


class Sink:
    """Writing takes longer than scoring, so given a thread it writes each piece while the next is read and scored."""

    def __init__(self, file: Any, schema: Any, delimiter: str | None, verbatim: bool, thread: Executor | None) -> None:
        self._thread = thread
        self._writing: Future[None] | None = None
        self.guarded = 0  # cells that were given a leading apostrophe
        self._is_text, self._verbatim = delimiter is not None, verbatim
        if self._is_text:
            self._schema = self._as_text(schema.empty_table(), self._guard(pa.array(schema.names)).to_pylist()).schema
            self.writer = pyarrow.csv.CSVWriter(
                file, self._schema, write_options=pyarrow.csv.WriteOptions(delimiter=delimiter)
            )
        else:
            # Equities seldom repeat, and trying a dictionary on them costs more than writing them.
            plain = all(not pa.types.is_nested(field.type) for field in schema)
            repeating = [field.name for field in schema if not pa.types.is_floating(field.type)] if plain else True
            self.writer = pyarrow.parquet.ParquetWriter(file, schema, use_dictionary=repeating)

    def _guard(self, column: Any) -> Any:
        if pa.types.is_timestamp(column.type) and column.type.tz == "UTC":
            # On Windows, Arrow has no database of time zones with which to write even this one.
            return pc.binary_join_element_wise(column.cast(pa.timestamp(column.type.unit)).cast(pa.string()), "Z", "")
        kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
        if pa.types.is_nested(kind):
            as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
            texts = [None if cell is None else as_json(cell) for cell in column.to_pylist()]
            return pa.array(texts, pa.string())
        if "string" not in str(kind) and "binary" not in str(kind):
            return column
        column = column.cast(pa.string())
        is_formula = pc.match_substring_regex(column, _FORMULA)
        if pc.any(is_formula).as_py():
            is_formula = pc.and_not(is_formula, pc.match_substring_regex(column, _HARMLESS))
        count = 0 if self._verbatim else pc.sum(is_formula).as_py() or 0
        self.guarded += count
        return pc.if_else(is_formula, pc.binary_join_element_wise("'", column, ""), column) if count else column

    def _as_text(self, rows: Any, names: list[str]) -> Any:
        return pa.Table.from_arrays(list(map(self._guard, rows.columns)), names)

    def write(self, rows: Any) -> None:
        ready = self._as_text(rows, self._schema.names) if self._is_text else rows
        if self._thread:
            self.wait()
            self._writing = self._thread.submit(self.writer.write_table, ready)
        else:
            self.writer.write_table(ready)

    def wait(self) -> None:
        """Until the last piece is written. Raises what writing it raised."""
        if self._writing:
            self._writing.result()


def delimiter_for(path: Path) -> str | None:
    """Give the delimiter that an output's name asks for; None for Parquet."""
    is_gzip = path.name.lower().endswith((".csv.gz", ".tsv.gz"))
    suffix = (path.with_suffix("") if is_gzip else path).suffix.lower()
    if suffix not in _DELIMITERS:
        raise PokerError(f"the output must end in .csv, .tsv, .csv.gz, .tsv.gz or .parquet, not {path.name!r}")
    return _DELIMITERS[suffix]


@contextmanager
def open_sink(path: Path, schema: Any, verbatim: bool, workers: int | None) -> Iterator[Sink]:
    delimiter, is_gzip = delimiter_for(path), path.name.lower().endswith(".gz")
    with writing(path) as raw, gzip.GzipFile(path.name, "wb", 6, raw) if is_gzip else raw as file:
        thread = ThreadPoolExecutor(1, "pokereval")  # it starts with its first task
        sink = Sink(file, schema, delimiter, verbatim, None if workers == 1 else thread)
        with sink.writer, thread:
            yield sink
            sink.wait()


def write_table(path: Path, table: pa.Table) -> None:
    """Write a table that is whole in memory."""
    with open_sink(path, table.schema, verbatim=False, workers=1) as sink:
        sink.write(table)
