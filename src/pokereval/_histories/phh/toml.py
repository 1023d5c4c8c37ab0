"""The TOML of histories, with floats as decimals, and where each hand of a file starts."""

import re
from collections.abc import Iterator
from decimal import Decimal

import tomli

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.phh.fields import Fields

SUFFIXES = (".phh", ".phhs")
_HEADER = re.compile(r"^[ \t]*\[([^\[\]\n]{1,200})\][ \t]*(?:#.*)?$", re.MULTILINE)
_NEXT_HEADER = re.compile(r"\n" + _HEADER.pattern[1:], re.MULTILINE)  # with a fixed start, which makes the search fast
_CONTENT = re.compile(r"^[ \t]*[^\s#]", re.MULTILINE)
# Of lines that look like headers and lie inside one string or array.
_MOST_FALSE_HEADERS = 50


class _CutShort(HistoryError):
    """TOML that more text could complete."""


def read_toml(text: str, first_line: int = 1) -> Fields:
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        if error.pos >= len(error.doc):
            raise _CutShort(f"not valid TOML: {error.msg} (at end of document)") from None
        line = error.lineno + first_line - 1
        raise HistoryError(f"not valid TOML: {error.msg} (at line {line}, column {error.colno})") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise HistoryError(f"not valid TOML: {error}") from None


def _label_at(text: str, start: int) -> str:
    header = _HEADER.match(text, start)
    return header[1].strip() or "?" if header else ""


def _next_header(text: str, after: int, label: str) -> int:
    """Find the next line that looks like the header of another hand. One that extends `label` is part of this hand."""
    for header in _NEXT_HEADER.finditer(text, after):
        name = header[1].strip()
        if not (label and name.startswith(label + ".") and not name[len(label) + 1 :].isdigit()):
            return header.start() + 1
    return len(text)


def _section_end(text: str, start: int) -> int:
    label = _label_at(text, start)
    first = end = _next_header(text, start, label)
    section = text[start:end]
    if "'''" not in section and '"""' not in section and section.count("[") == section.count("]"):
        return end
    # A string or an array may still be open, and only the parser can tell.
    for _ in range(_MOST_FALSE_HEADERS):
        try:
            read_toml(text[start:end])
            return end
        except HistoryError as error:
            if not isinstance(error, _CutShort) or end == len(text):
                break
        end = _next_header(text, end, label)
    return first


def sections(text: str, path: str) -> Iterator[tuple[str, int]]:
    """Give the text and first line of each hand. Each is parsed apart, so that a broken one spoils no other."""
    start, line = 0, 1
    while start < len(text):
        end = len(text) if path.lower().endswith(".phh") else _section_end(text, start)
        if _CONTENT.search(text, start, end):
            yield text[start:end], line
        start, line = end, line + text.count("\n", start, end)


def place_of(section: str, path: str) -> str:
    label = _label_at(section, 0)
    return f"{path}, hand {label if label.isprintable() else quoted(label)}" if label else path


def read_section(section: str, line: int) -> Fields:
    """Give the fields of one hand, from under its header if it has one."""
    fields = read_toml(section, line)
    if _label_at(section, 0):
        if len(fields) > 1:
            raise HistoryError("it holds another hand or an array of tables: a .phhs file has many, each under [label]")
        # A label such as 1.2 is a table in a table.
        while len(fields) == 1 and dict in map(type, fields.values()):
            (fields,) = fields.values()
    return fields
