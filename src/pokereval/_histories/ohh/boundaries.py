"""Where a hand of Open Hand History starts, and what lies between hands."""

import json
import re
from collections.abc import Iterator

from pokereval._histories.notices import BAD, Notice, unread_text

# A quotation mark inside a string is escaped, so this can only be the key of a hand.
HAND_KEY = re.compile(r'"ohh"\s{0,100}:')
_ARRAY_KEY = re.compile(r'\s*\{\s*"\w+"\s*:\s*\[\s*')  # as in {"hands": [
_MOST_BRACES = 50  # among the keys that come before the hand's
_PUNCTUATION = " \t\n,[]}\ufeff\0\x1a"  # of an array of hands, and what joining or padding files leaves


def _object_start(text: str, after: int, key: int) -> int:
    """Find the brace that opens the object with this key, which others may precede; the key itself if none does."""
    start = key
    for _ in range(_MOST_BRACES):
        if (start := text.rfind("{", after, start)) < 0:
            break
        try:
            json.loads(text[start:key] + '"":0}')
        except (ValueError, RecursionError):
            continue
        return start
    return key


def starts(text: str) -> Iterator[int]:
    after = 0
    for key in HAND_KEY.finditer(text):
        yield _object_start(text, after, key.start())
        after = key.end()


def leftovers(text: str, path: str, first: int) -> list[Notice]:
    """Report text outside every hand's object. JSON's keys are what is left of a hand."""
    if not text.strip(_PUNCTUATION) or _ARRAY_KEY.fullmatch(text):
        return []
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), first) if line.strip(_PUNCTUATION)]
    if '":' in text:
        return [Notice(BAD, f"{path}, line {lines[0][0]}", "this hand has no start")]
    return unread_text(lines, path)
