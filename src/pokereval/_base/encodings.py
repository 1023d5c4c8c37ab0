"""Turns users' files into text. A byte-order mark decides the encoding, or else the caller, or else it is UTF-8."""

import codecs
import io
from typing import IO

import webencodings

from pokereval._base.errors import PokerError, quoted

# Bytes that do not fit become this lone surrogate, so that the reader can name their line, and go on after them.
# Python's own surrogateescape does that for UTF-8, but gives up on UTF-16.
UNDECODED = "\udcff"
_MARK_UNDECODED = "pokereval.mark"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, error.end))

MISFIT = 'some bytes do not fit the encoding: save the file as UTF-8, or name its encoding, as in encoding="cp1252"'


def codec_named(encoding: str | None) -> codecs.CodecInfo:
    try:
        "".encode(encoding or "utf-8")  # refuses codecs that are not for text, too
    except (LookupError, ValueError):
        raise PokerError(f'{quoted(encoding)} is not an encoding: name one as in encoding="cp1252"') from None
    return codecs.lookup(encoding or "utf-8")


def as_text(file: IO[bytes], encoding: str | None, newline: str | None = None) -> io.TextIOWrapper:
    """Wrap a file that is at its start, and go past any byte-order mark."""
    start, codec = file.read(4), codec_named(encoding)
    found = webencodings.decode(start, webencodings.Encoding(codec.name, codec))[1].codec_info
    file.seek(0)
    text = io.TextIOWrapper(file, found.name, _MARK_UNDECODED, newline)
    if text.read(1) != "\ufeff":
        text.seek(0)
    return text


def misfit_line(text: str, first_line: int) -> int:
    """Give the number of the first line that has UNDECODED."""
    return first_line + text.count("\n", 0, max(text.find(UNDECODED), 0))


def check_decoded(text: str, first_line: int = 1) -> None:
    """Refuse text whose bytes did not fit. UTF-16 without a mark, and UTF-32, fit but give a NUL beside each letter."""
    if UNDECODED in text or "\0" in text[:8].rstrip("\0"):
        raise PokerError(f"line {misfit_line(text, first_line)}: {MISFIT}")
