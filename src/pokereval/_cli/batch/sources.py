"""Reads Parquet, and CSV as people save it, a piece at a time."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import IO, NamedTuple, cast

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from pokereval._base.encodings import UNDECODED, as_text, check_decoded
from pokereval._base.errors import PokerError, quoted
from pokereval._cli.batch.columns import CardColumns, Wanted
from pokereval._cli.batch.headers import find_header
from pokereval._equity.players import is_player_text

PIECE_ROWS = 1 << 16
_HEADER_WITHIN = 100  # lines
_LONGEST_LINE = 1 << 24
_GZIP_START, _ZIP_START, _PARQUET_START = b"\x1f\x8b", b"PK\x03\x04", b"PAR1"


class Piece(NamedTuple):
    rows: pa.Table
    numbers: Sequence[int]  # for each row, its line in a text file or its row in Parquet, from 1
    faults: dict[int, str]  # the rows that do not fit the header, with the reason
    share_read: float  # of the file, so far


class ParquetSource:
    unit, encoding = "row", None

    def __init__(self, file: IO[bytes], wanted: Wanted) -> None:
        if not wanted.has_header:
            raise PokerError("--no-header is for CSV and TSV: a Parquet file names its columns")
        self._file = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        self.schema = self._file.schema_arrow
        self.columns = wanted.find(self.schema.names)

    def pieces(self) -> Iterator[Piece]:
        done = 0
        for batch in self._file.iter_batches(PIECE_ROWS):
            numbers, done = range(done + 1, done + len(batch) + 1), done + len(batch)
            yield Piece(pa.Table.from_batches([batch]), numbers, {}, done / max(self._file.metadata.num_rows, 1))


class TextSource:
    """Every cell is read as text, so that it is written back as it came."""

    unit = "line"

    def __init__(self, file: IO[bytes], wanted: Wanted, encoding: str | None, is_gzip: bool) -> None:
        csv.field_size_limit(_LONGEST_LINE)
        self._file, self._size = file, file.seek(0, io.SEEK_END)
        file.seek(0)
        content = cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_gzip else file
        self._text, self._game = as_text(content, encoding, newline=""), wanted.game
        self.encoding, lines = self._text.encoding, self._lines()
        start = list(islice(lines, _HEADER_WITHIN))
        self._header = find_header(start, wanted)
        self._after_header = chain(start[self._header.lines.stop :], lines)
        self.columns: CardColumns = wanted.find(self._header.names)
        self.schema = pa.schema([(name, pa.string()) for name in self._header.names])
        self._check_lines(self._header.lines.start + 1, start[self._header.lines], 0)

    def _lines(self) -> Iterator[str]:
        for number, line in enumerate(iter(partial(self._text.readline, _LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise PokerError(f"a line has at most {_LONGEST_LINE:,} characters")
            if number == 1 or UNDECODED in line:
                check_decoded(line, number)
            yield line

    def _looks_like_row(self, line: str) -> bool:
        """Whether a line has cards or a range in their columns, with its quotation marks as such or as letters."""
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            cells = next(csv.reader([line], delimiter=self._header.delimiter, quoting=quoting), [])
            if len(cells) > max(self.columns.all) and any(
                is_player_text(self._game, cells[column]) for column in self.columns.all
            ):
                return True
        return False

    def _spans_only_players(self, cells: list[str]) -> bool:
        """Whether the cells that span lines are all ranges, in columns of players."""
        players = [self.columns.against, *chain(*self.columns.seats)]
        spanning = [at for at, cell in enumerate(cells) if "\n" in cell or "\r" in cell]
        return all(at in players and is_player_text(self._game, cells[at]) for at in spanning)

    def _check_lines(self, first: int, lines: list[str], own_rows: int) -> None:
        """Refuse lines that CSV takes as one record only because a stray quotation mark has swallowed rows."""
        if len(lines) > 1 and sum(map(self._looks_like_row, lines)) > own_rows:
            raise PokerError(
                f"line {first}: a quotation mark opens a cell that runs to line {first + len(lines) - 1}, over what "
                'look like rows: remove the mark, or write it as "" inside a quoted cell'
            )

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        """Give the rows that are not blank, each with the line where it starts."""
        lines, same_lines = tee(self._after_header)
        reader, lines_done = csv.reader(lines, delimiter=self._header.delimiter), 0
        first = self._header.lines.stop + 1
        try:
            for cells, line in zip(reader, same_lines, strict=False):
                if reader.line_num > lines_done + 1:
                    spanned = [line, *islice(same_lines, reader.line_num - lines_done - 1)]
                    if not self._spans_only_players(cells):
                        self._check_lines(first + lines_done, spanned, 1)
                    next(csv.reader(spanned, delimiter=self._header.delimiter, strict=True))
                elif ' "' in line and any(cell.startswith(" ") and cell.lstrip(" ")[:1] == '"' for cell in cells):
                    # A space before a quoted cell is dropped. Other rows keep theirs, which may be part of the text.
                    with suppress(csv.Error):
                        cells = next(csv.reader([line], reader.dialect, skipinitialspace=True, strict=True))
                if "".join(cells).strip():
                    yield first + lines_done, cells
                lines_done = reader.line_num
        except csv.Error as error:
            raise PokerError(
                f"line {first + lines_done}: a quotation mark is out of place or never closed ({error})"
            ) from None

    def _misfit(self, cells: list[str]) -> str | None:
        width, delimiter = len(self.schema), self._header.delimiter
        if "".join(cells[width:]).strip():
            return f"{len(cells)} cells under {width} headers, with {delimiter.join(cells[width:])!r} left over"
        if missing := [column for column in self.columns.all if column >= len(cells)]:
            name = self.schema.names[min(missing)]
            return f"column {quoted(name)}: the row ends before it; an empty cell needs its {delimiter!r}"
        return None

    def pieces(self) -> Iterator[Piece]:
        records, width = self._records(), len(self.schema)
        while True:
            numbers: list[int] = []
            all_cells: list[str] = []
            faults = {}
            for number, cells in islice(records, PIECE_ROWS):
                if len(cells) != width:
                    if fault := self._misfit(cells):
                        faults[len(numbers)] = fault
                    cells = (cells + [""] * width)[:width]
                numbers.append(number)
                all_cells += cells
            if not numbers:
                return
            texts = pa.array(all_cells, pa.string())
            columns = [texts.take(np.arange(column, len(texts), width)) for column in range(width)]
            yield Piece(
                pa.Table.from_arrays(columns, schema=self.schema), numbers, faults, self._file.tell() / self._size
            )


@contextmanager
def open_source(path: Path, wanted: Wanted, encoding: str | None) -> Iterator[ParquetSource | TextSource]:
    with path.open("rb") as file:
        start = file.read(4)
        if start == _ZIP_START:
            raise PokerError("this is a workbook or an archive: save it as CSV, TSV or Parquet")
        try:
            if start == _PARQUET_START:
                yield ParquetSource(file, wanted)
            else:
                yield TextSource(file, wanted, encoding, start.startswith(_GZIP_START))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise PokerError(f"the gzip file is damaged: {error}") from None
        except csv.Error as error:
            raise PokerError(f"the header cannot be read: {error}") from None
