"""The one writer of files. An output appears whole or not at all, and never in place of an input."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pokereval._base.errors import PokerError


def _why_not(target: Path, inputs: Iterable[Path]) -> str | None:
    if not target.parent.is_dir():
        return "its folder does not exist"
    if not os.access(target.parent, os.W_OK):
        return "its folder is read-only"
    if not os.path.lexists(target):
        return None
    if not target.is_file():
        return "it is a folder" if target.is_dir() else "it is not a plain file"
    if any(map(target.samefile, inputs)):
        return "the output would replace the input, so give it another name"
    return None if os.access(target, os.W_OK) else "it is read-only"


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path] = ()) -> None:
    """Refuse before the work is done, not after."""
    targets = set()
    for path in filter(None, outputs):
        target = Path(os.path.realpath(path))
        if why := "another output names the same file" if target in targets else _why_not(target, inputs):
            raise PokerError(f"cannot write {path}: {why}")
        targets.add(target)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Give a hidden file, which takes the output's place at the end. Where the path is a link, the link stays."""
    target = Path(os.path.realpath(path))
    has_old = target.exists()
    partial = target.with_name(f".pokereval-{os.urandom(6).hex()}.part")
    try:
        # Nobody else may open it until it has the mode of the file that it replaces.
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if has_old else 0o666)) as file:
            yield file
        if target.exists():
            _keep_access(partial, target)
        partial.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def _keep_access(new: Path, old: Path) -> None:
    """Keep the mode, the access list and, where allowed, the owner and group. Another group gets no rights."""
    status = old.stat()
    for owner in (status.st_uid, -1) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(new, owner, status.st_gid)
    shutil.copystat(old, new)
    os.utime(new)
    if new.stat().st_gid != status.st_gid:
        new.chmod(stat.S_IMODE(status.st_mode) & ~stat.S_IRWXG)
