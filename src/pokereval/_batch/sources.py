"""Reads Parquet, and CSV as people save it, a piece at a time."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from pokereval._encodings import encoding_of
from pokereval._errors import PokerError, quoted

PIECE_ROWS = 1 << 16
_HEADER_WITHIN = 100  # lines


class Piece(NamedTuple):
    rows: Any  # a pyarrow Table
    faults: dict[int, str]  # rows that do not fit the header


def plain_name(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold()


def column_numbers(names: list[str], wanted: list[str]) -> list[int]:
    """By exact name, or else whatever the case and spacing."""
    numbers = []
    for name in wanted:
        found = [i for i, have in enumerate(names) if have == name]
        found = found or [i for i, have in enumerate(names) if plain_name(have) == plain_name(name)]
        if len(found) != 1:
            columns = ", ".join(map(quoted, names[:30]))
            raise PokerError(
                f"{len(found) or 'no'} column{'s' * bool(found)} called {quoted(name)}: the columns are {columns}"
            )
        numbers += found
    if len(set(numbers)) < len(numbers):
        raise PokerError("a column is named twice among the hands, the board and the dead cards")
    return numbers


class ParquetSource:
    def __init__(self, path: Path, wanted: list[str]) -> None:
        self._file = pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False)
        self.schema = self._file.schema_arrow
        self.columns = column_numbers(self.schema.names, wanted)
        self.expected_rows: int = self._file.metadata.num_rows

    def pieces(self) -> Iterator[Piece]:
        with self._file:
            for batch in self._file.iter_batches(PIECE_ROWS):
                yield Piece(pa.Table.from_batches([batch]), {})

    def place(self, row: int) -> str:
        return f"row {row + 1}"


class TextSource:
    """Every cell is read as text, so that it is written back as it came."""

    def __init__(self, path: Path, wanted: list[str]) -> None:
        csv.field_size_limit(1 << 24)
        with path.open("rb") as file:
            self._path, self._encoding = path, encoding_of(file)
        with self._open() as text:
            lines = list(islice(iter(lambda: text.readline(1 << 20), ""), _HEADER_WITHIN))
        if not lines:
            raise PokerError("the file is empty")
        self._header_lines, self._delimiter, names = self._find_header(lines, wanted)
        self.columns = column_numbers(names, wanted)
        self.schema = pa.schema([(name, pa.string()) for name in names])
        self.expected_rows = path.stat().st_size * len(lines) // len("".join(lines).encode(self._encoding))
        self._places, self._next_place = self._records(strict=False), 0

    def _open(self) -> Any:
        return self._path.open(encoding=self._encoding, newline="")

    @staticmethod
    def _find_header(lines: list[str], wanted: list[str]) -> tuple[int, str, list[str]]:
        """The earliest row with the most wanted names, under the delimiter that cuts it into the most cells."""
        names, candidates = set(map(plain_name, wanted)), []
        for delimiter in ",;\t|":
            for start in range(len(lines)):
                reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
                cells = next(reader)
                found = len(names.intersection(map(plain_name, cells)))
                candidates.append(
                    ((found, len(cells) > 1, -start, len(cells)), (start + reader.line_num, delimiter, cells))
                )
        return max(candidates, key=lambda candidate: candidate[0])[1]

    def _records(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """The rows that are not blank, each with the line where it starts."""
        with self._open() as text:
            reader = csv.reader(islice(text, self._header_lines, None), delimiter=self._delimiter, strict=strict)
            line = self._header_lines + 1
            try:
                for cells in reader:
                    if any(map(str.strip, cells)):
                        yield line, cells
                    line = self._header_lines + reader.line_num + 1
            except csv.Error as error:
                raise PokerError(f"line {line}: a quotation mark is out of place or never closed ({error})") from None

    def place(self, row: int) -> str:
        """Rows must be asked about in order."""
        line, _ = next(islice(self._places, row - self._next_place, None))
        self._next_place = row + 1
        return f"line {line}"

    def pieces(self) -> Iterator[Piece]:
        done = 0
        try:
            for rows in self._regular_pieces():
                done += len(rows)
                yield Piece(rows, {})
            return
        except pa.ArrowInvalid:
            pass
        # pyarrow can only skip or refuse a row of another length, so the rest of such a file is read slowly.
        records = islice(self._records(strict=True), done, None)
        while records_now := [cells for _, cells in islice(records, PIECE_ROWS)]:
            yield self._uneven_piece(records_now)

    def _regular_pieces(self) -> Iterator[Any]:
        numbers = list(map(str, range(len(self.schema))))
        encoding = "utf8" if self._encoding.startswith("utf-8") else self._encoding
        with pyarrow.csv.open_csv(
            self._path,
            pyarrow.csv.ReadOptions(skip_rows=self._header_lines, column_names=numbers, encoding=encoding),
            pyarrow.csv.ParseOptions(delimiter=self._delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(numbers, pa.string())),
        ) as reader:
            for batch in reader:
                # pyarrow lets a quotation mark that is never closed swallow the rows after it.
                if pc.any(pc.match_substring_regex(batch.columns[-1], "[\r\n]")).as_py():
                    raise pa.ArrowInvalid("a cell spans lines")
                is_blank = pa.scalar(True)
                for column in batch.columns:
                    is_blank = pc.and_(is_blank, pc.equal(pc.utf8_trim_whitespace(column), ""))
                    if not pc.any(is_blank).as_py():
                        break
                yield pa.Table.from_arrays(batch.filter(pc.invert(is_blank)).columns, schema=self.schema)

    def _uneven_piece(self, records: list[list[str]]) -> Piece:
        width, faults = len(self.schema), {}
        for row, cells in enumerate(records):
            if any(map(str.strip, cells[width:])):
                faults[row] = (
                    f"{len(cells)} cells under {width} headers, with {self._delimiter.join(cells[width:])!r} left over"
                )
            elif len(cells) <= max(self.columns):
                name = self.schema.names[min(column for column in self.columns if column >= len(cells))]
                faults[row] = (
                    f"column {quoted(name)}: the row ends before it; an empty cell needs its {self._delimiter!r}"
                )
            cells[:] = (cells + [""] * width)[:width]
        columns = [pa.array(column, pa.string()) for column in zip(*records, strict=True)]
        return Piece(pa.Table.from_arrays(columns, schema=self.schema), faults)


def open_source(path: Path, wanted: list[str]) -> ParquetSource | TextSource:
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"PK\x03\x04" or start.startswith(b"\x1f\x8b"):
        raise PokerError("this is a workbook or an archive: save it as CSV, TSV or Parquet")
    return ParquetSource(path, wanted) if start == b"PAR1" else TextSource(path, wanted)
