"""Finds the files and archive members that may hold histories, and opens them as text."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pokereval._base.encodings import as_text
from pokereval._base.errors import HistoryError
from pokereval._base.limits import MOST_HISTORY_BYTES
from pokereval._histories.notices import BAD, NO_HANDS, Notice
from pokereval._histories.record import valid_text

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")


class Source(NamedTuple):
    """A file, or a member of an archive."""

    name: str
    size: int  # unpacked
    stored_size: int
    open: Callable[[], IO[bytes]]


def _is_clutter(name: str) -> bool:
    """Say whether a file is one that an operating system leaves in folders."""
    return name.startswith("._") or name.lower() in (".ds_store", "thumbs.db", "desktop.ini")


def _unreadable(name: object, error: object) -> Notice:
    return Notice(BAD, valid_text(str(name)), f"cannot be read: {error}")


def files_under(path: Path) -> Iterator[Path | Notice]:
    """List a folder's files in order of name, and then those of its folders. A file is listed itself."""
    if not os.path.isdir(path):
        yield path
        return
    try:
        entries = sorted((os.path.isdir(entry), entry.name) for entry in path.iterdir() if not _is_clutter(entry.name))
    except OSError as error:
        yield _unreadable(path, error.strerror)
        return
    for is_folder, name in entries:
        if is_folder and os.path.islink(path / name):
            yield Notice(NO_HANDS, valid_text(str(path / name)), "a link to a folder is followed only if it is named")
        else:
            yield from files_under(path / name) if is_folder else [path / name]


def check_size(size: int) -> None:
    if size > MOST_HISTORY_BYTES:
        raise HistoryError(f"a file of histories has at most {MOST_HISTORY_BYTES >> 20} MB: split it")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    check_size(member.file_size)
    if member.flag_bits & 1 or member.filename.lower().endswith(".zip"):
        raise HistoryError("it has a password or is an archive itself: unpack it first")
    return archive.open(member)


def file_source(path: Path) -> Source:
    if not os.path.isfile(path):
        raise HistoryError("it is not a plain file")
    size = path.stat().st_size
    return Source(valid_text(str(path)), size, size, lambda: path.open("rb"))


def sources_in(path: Path) -> Iterator[Source | Notice]:
    """Give a file, or the members of an archive in order of name. Each must be read before the next is asked for."""
    try:
        whole = file_source(path)
        with whole.open() as file:
            archive = zipfile.ZipFile(path) if file.read(4) in _ZIP_MARKS else None
    # A damaged archive raises errors of many kinds, of which zipfile documents few.
    except Exception as error:
        yield _unreadable(path, error)
        return
    if not archive:
        yield whole
        return
    name = whole.name
    with archive:
        members = [
            Source(f"{name}/{one.filename}", one.file_size, one.compress_size, partial(_open_member, archive, one))
            for one in archive.infolist()
            if not (one.filename.endswith("/") or _is_clutter(PurePosixPath(one.filename).name))
        ]
        yield from sorted(members, key=lambda one: one.name)
    if not members:
        yield Notice(NO_HANDS, name, "the archive is empty")


@contextmanager
def opened_as_text(source: Source, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Open a source, with its line ends made alike. What reading it raises becomes a HistoryError."""
    try:
        with source.open() as file:
            yield as_text(file, encoding)
    except HistoryError:
        raise
    # Each decompressor and codec has errors of its own.
    except Exception as error:
        raise HistoryError(f"cannot be read: {error}") from None
