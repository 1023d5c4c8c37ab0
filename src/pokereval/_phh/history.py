"""One hand history, and the files that hold them."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pokereval._encodings import encoding_of
from pokereval._errors import HistoryError, PokerError, quoted
from pokereval._phh.fields import VARIANTS, WITHOUT_BOARD, Fields, amounts, listed, required
from pokereval._phh.replay import replay
from pokereval._phh.toml import read_toml
from pokereval._pots.amounts import Amount
from pokereval._table.table import Table

_SUFFIXES = (".phh", ".phhs")
_MOST_BYTES = 1 << 28
_HEADER = re.compile(r"^[ \t]*\[([^\[\],\n]{1,200})\][ \t]*(?:#.*)?$", re.MULTILINE)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return value if isinstance(value, str | int) else str(value)


class History:
    """One hand as a file records it. `players` has "" for an unknown name; `finishing_stacks` may be None."""

    def __init__(self, _fields: Fields, _place: str, _size: int = 0, /) -> None:
        self._fields, self._place, self._size = _fields, _place, _size
        try:
            self.variant: str = required(_fields, "variant")
            if not isinstance(self.variant, str) or (
                self.variant not in VARIANTS and self.variant not in WITHOUT_BOARD
            ):
                raise HistoryError(f"{quoted(self.variant)} is not a variant of PHH")
            count = len(listed(_fields, "starting_stacks"))
            self.players: tuple[str, ...] = tuple(
                listed(_fields, "players", count) if "players" in _fields else [""] * count
            )
            if not all(isinstance(name, str) for name in self.players):
                raise HistoryError("players must be strings")
            self.finishing_stacks: tuple[Amount, ...] | None = None
            if "finishing_stacks" in _fields:
                self.finishing_stacks = tuple(amounts(_fields, "finishing_stacks", count))
        except PokerError as error:
            raise HistoryError(f"{_place}: {error}") from None

    def _replay(self) -> tuple[Table, list[str]]:
        notes: list[str] = []
        try:
            return Table._of(replay(self._fields, notes)), [f"{self._place}: {note}" for note in notes]
        except PokerError as error:
            raise HistoryError(f"{self._place}: {error}") from None

    def replay(self) -> Table:
        """The Table after the last action, seat i being player i + 1. It warns of a breach that some houses allow."""
        table, notes = self._replay()
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return table

    def to_dict(self) -> dict[str, Any]:
        """Every field of the file, with decimals and times as text."""
        return dict(_plain(self._fields))

    def __repr__(self) -> str:
        return f"<History {self._place!r}: {self.variant}, {len(self.players)} players>"


def _clean(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _tables(text: str, name: str) -> Iterator[History | HistoryError]:
    """The hands of a .phhs file, each parsed apart, so that a broken one spoils no other."""
    start = search_from = 0
    line, place, label = 1, "", ""
    while start <= len(text):
        header = _HEADER.search(text, search_from)
        end = header.start() if header else len(text)
        part = text[start:end]
        if header:
            search_from = header.end()
            # What looks like a header may lie inside a long string, or open a table within this hand.
            is_quoted = part.count("'''") % 2 or part.count('"""') % 2
            if is_quoted or (place and header[1].startswith(label + ".")):
                continue
        try:
            fields = read_toml(part, place or name, line, has_header=bool(place))
            if place or fields:
                yield History(fields, place or name, len(part))
        except HistoryError as error:
            yield error
        if not header:
            return
        label = header[1].strip()
        start, line, place = (
            end,
            line + part.count("\n"),
            f"{name}, hand {label if label.isprintable() else quoted(label)}",
        )


def _file(path: Path) -> Iterator[History | HistoryError]:
    try:
        if not path.is_file():
            raise HistoryError(f"{path}: no such file or folder")
        if path.stat().st_size > _MOST_BYTES:
            raise HistoryError(f"{path}: a file of histories has at most {_MOST_BYTES >> 20} MB: split it")
        with path.open("rb") as file:
            encoding = encoding_of(file)
            text = _clean(file.read().decode(encoding))
        if path.suffix.lower() == ".phh":
            yield History(read_toml(text, str(path)), str(path), len(text))
            return
    except (OSError, UnicodeError) as error:
        yield HistoryError(f"{path}: cannot be read: {error}")
    except HistoryError as error:
        yield error
    else:
        yield from _tables(text, str(path))


def files_under(path: str | os.PathLike[str]) -> Iterator[Path]:
    """In order of name, without following links to folders."""
    if not Path(path).is_dir():
        yield Path(path)
        return
    for folder, folders, names in os.walk(path, onerror=_unlistable):
        folders.sort()
        yield from (
            Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES) and name[:2] != "._"
        )


def _unlistable(error: OSError) -> None:
    raise HistoryError(f"{error.filename}: cannot be read: {error.strerror}")


def scan(path: str | os.PathLike[str]) -> Iterator[History | HistoryError]:
    """As `read`, but a bad hand is yielded as its error and the rest go on."""
    for file in files_under(path):
        yield from _file(file)


def read(path: str | os.PathLike[str]) -> Iterator[History]:
    """The hands of a .phh or .phhs file, or of all those under a folder, one at a time."""
    for found in scan(path):
        if isinstance(found, HistoryError):
            raise found
        yield found


def loads(text: str) -> History:
    """The one hand in PHH text."""
    if not isinstance(text, str):
        raise TypeError(f"loads takes text, not {quoted(text)}")
    fields = read_toml(_clean(text), "the text")
    if fields and all(isinstance(value, dict) for value in fields.values()):
        if len(fields) > 1:
            raise HistoryError(f"the text has {len(fields):,} hands: loads takes one, and read takes a file of many")
        (fields,) = fields.values()
    return History(fields, "the text")
