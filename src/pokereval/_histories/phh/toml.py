"""The TOML of histories, with floats as decimals."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import tomli

from pokereval._base.errors import HistoryError, quoted

_HEADER = re.compile(r"^[ \t]*\[([^\[\]\n]{1,200})\][ \t]*(?:#.*)?$", re.MULTILINE)
# Of lines that look like headers and lie inside one string or array.
_MOST_FALSE_HEADERS = 50


def read_toml(text: str, place: str, first_line: int = 1) -> dict[str, Any]:
    try:
        return tomli.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise HistoryError(f"{place}: not valid TOML: {cause}") from None


def _section_end(text: str, after: int, label: str) -> int:
    """Find the next line that looks like the header of another hand. One that extends `label` is part of this hand."""
    for header in _HEADER.finditer(text, after):
        name = header[1].strip()
        if not (label and name.startswith(label + ".") and not name[len(label) + 1 :].isdigit()):
            return header.start()
    return len(text)


def _read_section(
    text: str, start: int, label: str, place: str, line: int
) -> tuple[dict[str, Any] | HistoryError, int]:
    """Parse the section at `start`, and say where it ends. Only the parser can tell a header from text in a string."""
    first_end = end = _section_end(text, start + bool(label), label)
    first_error = None
    for _ in range(_MOST_FALSE_HEADERS):
        try:
            return read_toml(text[start:end], place, line), end
        except HistoryError as error:
            first_error = first_error or error
            if not str(error).endswith("(at end of document)") or end == len(text):
                break
        end = _section_end(text, end + 1, label)
    assert first_error
    return first_error, first_end


def read_sections(text: str, name: str) -> Iterator[tuple[dict[str, Any] | HistoryError, str, int]]:
    """Give the fields or the error, the place and the length of each hand of a .phhs file.

    Each is parsed apart, so that a broken one spoils no other.
    """
    start, line = 0, 1
    while start < len(text):
        header = _HEADER.match(text, start)
        label = header[1].strip() or "?" if header else ""
        place = f"{name}, hand {label if label.isprintable() else quoted(label)}" if header else name
        fields, end = _read_section(text, start, label, place, line)
        if header and isinstance(fields, dict):
            if len(fields) > 1:
                fields = HistoryError(f"{place}: a hand cannot hold an array of tables")
            # A label such as 1.2 is a table in a table.
            while isinstance(fields, dict) and list(map(type, fields.values())) == [dict]:
                (fields,) = fields.values()
        if header or fields:
            yield fields, place, end - start
        start, line = end, line + text.count("\n", start, end)
