"""Finds the files that may hold histories."""

import os
from collections.abc import Iterator
from pathlib import Path

from pokereval._base.errors import HistoryError
from pokereval._base.limits import MOST_HISTORY_BYTES


def is_clutter(name: str) -> bool:
    """Say whether a file is one that an operating system leaves in folders."""
    return name.startswith("._") or name.lower() in (".ds_store", "thumbs.db", "desktop.ini")


def _unlistable(error: OSError) -> None:
    raise HistoryError(f"{error.filename}: cannot be read: {error.strerror}")


def files_under(path: str | os.PathLike[str]) -> Iterator[Path]:
    """List a folder's files in order of name, without following links to folders. A file is listed itself."""
    if not Path(path).is_dir():
        yield Path(path)
        return
    for folder, folders, names in os.walk(path, onerror=_unlistable):
        folders.sort()
        yield from (Path(folder, name) for name in sorted(names) if not is_clutter(name))


def check_size(name: object, size: int) -> None:
    if size > MOST_HISTORY_BYTES:
        raise HistoryError(f"{name}: a file of histories has at most {MOST_HISTORY_BYTES >> 20} MB: split it")
