"""Goes through files, folders and zip archives, tells each file's format by its content, and cuts it into passages."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from pokereval._base.encodings import MISFIT, codec_named
from pokereval._base.errors import HistoryError, quoted
from pokereval._base.threads import Report
from pokereval._histories.cutting import pieces, read_block
from pokereval._histories.notices import BAD, NO_HANDS, UNREAD, Notice, at_place
from pokereval._histories.ohh import boundaries as ohh
from pokereval._histories.passages import Passage
from pokereval._histories.phh import toml
from pokereval._histories.sources import Source, check_size, files_under, opened_as_text, sources_in
from pokereval._histories.text import boundaries as text

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# What only a hand of each format has. The first in a file tells its format.
_MARKS = re.compile(
    r"""(?m)(?P<phh>^[ \t]*variant[ \t]*=[ \t]*['"][\w/]+['"][ \t]*(?:#.*)?$)"""
    rf"|(?P<text>^[ \t]*\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*[ \t]*$)|(?P<ohh>{ohh.HAND_KEY.pattern})"
)
_NO_HANDS = "no hands of PokerStars, GGPoker, Open Hand History or PHH: other formats are not supported"
_PASSAGES_IN_A_REPORT = 256


def _passages(file: IO[str], source: Source) -> Iterator[Passage | Notice]:
    name, head = source.name, read_block(file)
    mark = _MARKS.search(head)
    if not mark and "\0" in head and _MARKS.search(head.replace("\0", "")):  # UTF-16 without a mark, or UTF-32
        raise HistoryError(MISFIT)
    form = str(mark.lastgroup) if mark else "phh" if name.lower().endswith(toml.SUFFIXES) else "text"
    if form == "phh":
        check_size(source.size)
        yield from (Passage(form, section, name, line) for section, line in toml.sections(head + file.read(), name))
    elif mark or "\0" not in head.strip("\0")[:256]:
        starts, leftovers = (ohh.starts, ohh.leftovers) if form == "ohh" else (text.starts, text.leftovers)
        for piece, line, is_hand in pieces(head, file, starts):
            yield from [Passage(form, piece, name, line)] if is_hand else leftovers(piece, name, line)


def _size(path: Path | Notice) -> int:
    return os.path.getsize(path) if isinstance(path, Path) and os.path.isfile(path) else 0


class Scan:
    """One pass over some paths. It holds a few hands at a time, or for PHH one file."""

    def __init__(self, paths: Paths, encoding: str | None, progress: Report | None = None) -> None:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        if isinstance(listed, bytes | io.IOBase) or not isinstance(listed, Iterable):
            raise TypeError(f"histories are read from a path or a list of them, not {quoted(paths)}")
        self.paths, self._encoding, self._progress = [Path(path) for path in listed], encoding, progress
        for path in self.paths:
            if not os.path.exists(path):
                raise HistoryError(f"{path}: no such file or folder")
        with at_place("encoding"):
            codec_named(encoding)
        self.read_files: set[Path] = set()  # those that had hands
        self.encodings: dict[str, str] = {}  # of the files that are not UTF-8
        self._done = self._total = 0  # bytes

    def _files(self) -> Iterator[Path | Notice]:
        return (file for path in self.paths for file in files_under(path))

    def _report(self, more: int = 0) -> None:
        if self._progress:
            self._progress(min(self._done + more, self._total), self._total)

    def _read(self, source: Source, is_named: bool) -> Iterator[Passage | Notice]:
        preamble: list[Notice] = []  # held back, since a file with no hands is reported once
        has_hands = False
        try:
            with opened_as_text(source, self._encoding) as file:
                for found in _passages(file, source):
                    if not has_hands and isinstance(found, Notice) and found.kind == UNREAD:
                        preamble.append(found)
                        continue
                    if not has_hands and file.encoding != "utf-8":
                        self.encodings[source.name] = file.encoding
                    yield from [*preamble, found]
                    preamble, has_hands = [], True
        except HistoryError as error:
            yield Notice(BAD, source.name, str(error))
            return
        if not has_hands:
            yield Notice(BAD if is_named else NO_HANDS, source.name, _NO_HANDS)

    def _read_file(self, path: Path, is_named: bool) -> Iterator[Passage | Notice]:
        stored = 0
        for source in sources_in(path):
            if isinstance(source, Notice):
                yield source._replace(kind=BAD) if is_named else source
                continue
            letters = 0
            for number, found in enumerate(self._read(source, is_named and source.name == str(path))):
                yield found
                if isinstance(found, Passage) or found.kind == BAD:
                    self.read_files.add(path)
                letters += len(found.text) if isinstance(found, Passage) else 0
                if number % _PASSAGES_IN_A_REPORT == _PASSAGES_IN_A_REPORT - 1:
                    self._report(stored + source.stored_size * min(letters, source.size) // source.size)
            stored += source.stored_size
            self._report(stored)

    def __iter__(self) -> Iterator[Passage | Notice]:
        self._total, named = sum(map(_size, self._files())) if self._progress else 0, set(self.paths)
        for path in self._files():
            yield from [path] if isinstance(path, Notice) else self._read_file(path, path in named)
            self._done += _size(path) if self._progress else 0
        self._report(self._total)
