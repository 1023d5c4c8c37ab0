"""Goes through files, folders and zip archives, telling each file's format by its content."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from pokereval._base.encodings import encoding_of, undecodable
from pokereval._base.errors import HistoryError, quoted
from pokereval._base.limits import MOST_HAND_LETTERS
from pokereval._histories.folders import check_size, files_under, is_clutter
from pokereval._histories.hand import Hand
from pokereval._histories.ohh.reading import HAND_START, ohh_hands
from pokereval._histories.outcome import Outcome
from pokereval._histories.phh.fields import WITHOUT_BOARD
from pokereval._histories.phh.history import SUFFIXES, History, hands_in
from pokereval._histories.record import Omission, Record
from pokereval._histories.text.splitting import text_hands

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
_PHH_FIELD = re.compile(r"""^[ \t]*variant[ \t]*=[ \t]*['"][\w/]+['"][ \t]*(?:#.*)?$""", re.MULTILINE)
_OHH_LINE = re.compile(r"^[ \t\[]*" + HAND_START.pattern, re.MULTILINE)
_HEAD = 1 << 16
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)
_NO_HANDS = "no hands of PokerStars, GGPoker, Open Hand History or PHH: other formats are not supported"


def _phh_hands(text: str, name: str) -> Iterator[History | Omission]:
    for found in hands_in(Path(name), text):
        if isinstance(found, HistoryError):
            yield Omission("bad", "", str(found))
        elif found.variant in WITHOUT_BOARD:
            yield Omission("unsupported", found._place, "stud or draw is not supported")
        else:
            yield found


class Scan:
    """One pass over some paths. It holds one hand at a time, or for PHH one file."""

    def __init__(
        self, paths: Paths, encoding: str | None, progress: Callable[[int, int], object] | None = None
    ) -> None:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        if isinstance(listed, bytes | io.IOBase) or not isinstance(listed, Iterable):
            raise TypeError(f"histories are read from a path or a list of them, not {quoted(paths)}")
        self.paths, self._encoding, self._progress = [Path(path) for path in listed], encoding, progress
        for path in self.paths:
            if not path.exists():
                raise HistoryError(f"{path}: no such file or folder")
        try:
            "".encode(encoding or "utf-8")
        except LookupError:
            raise HistoryError(f"{quoted(encoding)} is not an encoding") from None
        self.encodings: dict[str, str] = {}  # of the files that are not UTF-8
        self.duplicates = 0

    def _text_file(self, file: IO[bytes], name: str, size: int) -> Iterator[Record | History | Omission]:
        encoding = self._encoding or encoding_of(file)
        text = io.TextIOWrapper(file, encoding, "surrogateescape")
        try:
            head = text.read(_HEAD)
            text.seek(0)
            head = head[len(text.read(head.startswith("\ufeff"))) :]
            found: Iterable[Record | History | Omission] = ()
            if _OHH_LINE.search(head):
                found = ohh_hands(text, name)
            elif _PHH_FIELD.search(head) or (name.lower().endswith(SUFFIXES) and "*** " not in head):
                check_size(name, size)
                # Encoding raises on the bytes that could not be decoded, which TOML would take into its strings.
                found = _phh_hands(text.read().encode().decode(), name)
            elif "\0" not in head.strip("\0")[:256]:
                found = text_hands(iter(partial(text.readline, MOST_HAND_LETTERS + 1), ""), name)
            for hand in found:
                if encoding != "utf-8":
                    self.encodings[name] = encoding
                yield hand
        except UnicodeError:
            yield Omission("bad", name, undecodable(encoding))
        finally:
            if not file.closed:
                text.detach()

    def _member(
        self, opened: Callable[[], IO[bytes]], name: str, size: int, is_named: bool
    ) -> Iterator[Hand | Omission]:
        number = 0
        try:
            with opened() as file:
                for number, found in enumerate(self._text_file(file, name, size), 1):
                    yield found if isinstance(found, Omission) else Hand(found, number)
            if not number:
                yield Omission("bad" if is_named else "no hands", name, _NO_HANDS)
        except _UNREADABLE as error:
            yield Omission("bad", name, f"cannot be read: {error}")
        except HistoryError as error:
            yield Omission("bad", "", str(error))

    def _archive(self, file: IO[bytes], path: Path) -> Iterator[Hand | Omission]:
        with zipfile.ZipFile(file) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                name = f"{path}/{member.filename}"
                if member.is_dir() or is_clutter(PurePosixPath(member.filename).name):
                    continue
                try:
                    check_size(name, member.file_size)
                    if member.flag_bits & 1 or name.lower().endswith(".zip"):
                        raise HistoryError(f"{name}: it has a password or is an archive itself: unpack it first")
                except HistoryError as error:
                    yield Omission("bad", "", str(error))
                    continue
                yield from self._member(partial(archive.open, member), name, member.file_size, False)

    def __iter__(self) -> Iterator[Hand | Omission]:
        def files() -> Iterator[tuple[Path, int]]:
            return (
                (file, file.stat().st_size if file.is_file() else 0)
                for path in self.paths
                for file in files_under(path)
            )

        done, total, named = 0, sum(size for _, size in files()) if self._progress else 0, set(self.paths)
        for path, size in files():
            try:
                if not path.is_file():
                    raise OSError("it is not a plain file")
                with path.open("rb") as file:
                    is_zip = file.peek(4).startswith(_ZIP_MARKS)
                    hands = (
                        self._archive(file, path)
                        if is_zip
                        else self._member(lambda: file, str(path), size, path in named)
                    )
                    for number, found in enumerate(hands):
                        yield found
                        if self._progress and number % 256 == 255 and not file.closed:
                            self._progress(done + min(file.tell(), size), total)
            except _UNREADABLE as error:
                yield Omission("bad", str(path), f"cannot be read: {error}")
            done += size
            if self._progress:
                self._progress(done, total)

    def judged(self) -> Iterator[tuple[Hand, Outcome] | Omission]:
        """Replay each hand once, however many files hold it. This keeps a digest of every hand."""
        seen: set[int] = set()
        for found in self:
            if isinstance(found, Omission):
                yield found
            elif (identity := found._identity()) in seen:
                self.duplicates += 1
            elif isinstance(outcome := found._judge(), Omission):
                yield outcome
            else:
                seen.add(identity)
                yield found, outcome
