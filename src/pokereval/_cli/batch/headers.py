"""Where the rows of a CSV file start, what its columns are called, and what separates them."""

import csv
from contextlib import suppress
from typing import NamedTuple

from pokereval._base.errors import PokerError
from pokereval._cli.batch.columns import Wanted
from pokereval._equity.players import is_missing, is_player_text

_DELIMITERS = ",;\t|"


class Header(NamedTuple):
    lines: slice  # of the file; empty where it has no header
    delimiter: str
    names: list[str]


def _readings(lines: list[str], start: int) -> list[Header]:
    """Read a line under each delimiter, starting with the one that gives the most cells."""
    found = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
        cells = next(reader)
        found.append(Header(slice(start, start + reader.line_num), delimiter, cells))
    return sorted(found, key=lambda header: -len(header.names))


def _numbered(first_row: list[Header], wanted: Wanted) -> Header:
    """Choose the delimiter of a file without a header. The cells of a file that uses another often hold commas."""

    def numbers(row: Header) -> list[str]:
        return [str(number + 1) for number in range(len(row.names))]

    def has_players(row: Header) -> bool:
        try:
            hands = [row.names[column] for seat in wanted.find(numbers(row)).seats for column in seat]
        except PokerError:
            return False
        return len(row.names) > 1 and all(is_missing(hand) or is_player_text(wanted.game, hand) for hand in hands)

    chosen = next(filter(has_players, sorted(first_row, key=lambda row: row.delimiter == ",")), first_row[0])
    return Header(slice(0, 0), chosen.delimiter, numbers(chosen))


def find_header(lines: list[str], wanted: Wanted) -> Header:
    """Find the first line that has the named columns. If none has, give the likeliest, for the error to list."""
    readings = [_readings(lines, start) for start, line in enumerate(lines) if line.strip(_DELIMITERS + " \r\n")]
    if not readings:
        raise PokerError("the file is empty")
    if not wanted.has_header:
        return _numbered(readings[0], wanted)
    # A line of one cell comes last, since it may be a title that is also the name of a column.
    readings.sort(key=lambda line: sum(map(bool, line[0].names)) == 1)
    fitting = []
    for header in (header for line in readings for header in line):
        with suppress(PokerError):
            # --against may be a range, so its column is only preferred.
            if wanted.find(header.names).against is not None or wanted.against is None:
                return header
            fitting.append(header)
    return fitting[0] if fitting else max((line[0] for line in readings), key=lambda one: sum(map(bool, one.names)))
