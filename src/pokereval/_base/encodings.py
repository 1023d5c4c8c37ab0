"""Tells how a text file was saved."""

from typing import IO

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 1 << 16


def _sample(file: IO[bytes]) -> bytes:
    """Pick the bytes that tell encodings apart: those around the first outside ASCII, which may come late."""
    start = file.read(64)
    file.seek(0)
    while block := file.read(_BLOCK):
        if not block.isascii():
            return block + file.read(_BLOCK)
    return start


def encoding_of(file: IO[bytes]) -> str:
    """Detect the encoding of a file, which is then rewound. Decode strictly: the rest of it may not agree."""
    import chardet

    found = chardet.detect(_sample(file), include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    file.seek(0)
    return "utf-8" if found in (None, "ascii", "utf-8-sig") else str(found)


def undecodable(encoding: str) -> str:
    return f"this is not all {encoding} text: save it as UTF-8, or on the command line give its --encoding"
