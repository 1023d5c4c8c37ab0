"""Cuts a stream of text where hands start."""

from collections.abc import Callable, Iterator
from typing import IO

from pokereval._base.limits import MOST_HAND_LETTERS

_BLOCK = 1 << 16
_OVERLAP = 1 << 10  # more than it takes to tell the start of a hand


def read_block(file: IO[str]) -> str:
    """Read on to the end of a line, unless that is far."""
    return file.read(_BLOCK) + file.readline(_BLOCK)


def pieces(head: str, file: IO[str], starts: Callable[[str], Iterator[int]]) -> Iterator[tuple[str, int, bool]]:
    """Give all of the text in pieces, each with its first line's number and whether a hand starts it.

    `head` has been read from the file already. A piece runs to the start of the next hand, or is cut soon after it is
    too long for one.
    """
    text, line, is_hand = head, 1, False
    while True:
        done = 0
        for start in starts(text):
            if start > done:
                yield text[done:start], line, is_hand
                line, done = line + text.count("\n", done, start), start
            is_hand = True
        if (end := len(text) - _OVERLAP) - done > MOST_HAND_LETTERS:
            yield text[done:end], line, is_hand
            line, done, is_hand = line + text.count("\n", done, end), end, False
        block = read_block(file)
        text = text[done:] + block
        if not block:
            yield text, line, is_hand
            return
