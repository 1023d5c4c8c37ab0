"""Cuts a file of text into hands."""

import re
from collections.abc import Iterable, Iterator

from pokereval._base.limits import MOST_HAND_LETTERS
from pokereval._histories.record import TOO_LONG, Omission, Record
from pokereval._histories.text.hand import SUMMARY, read_hand
from pokereval._histories.text.heading import OWN_START

_ANY_START = re.compile(r"(?:hand|game) #\w{1,40}:.{0,400}\d{4}[/-]\d\d?[/-]\d", re.IGNORECASE)
_CUT_HEADING = re.compile(r"\w*\s*$|\w{4,}:")  # no name is long enough to hold one
_LANDMARKS = ("*** HOLE CARDS ***", SUMMARY)


def _start_in(line: str) -> int | None:
    """Find where a hand starts in a line. After a hand that was cut off, that is not the line's start."""
    found = _ANY_START.search(line)
    if not found:
        own = OWN_START.match(line)
        return 0 if own and _CUT_HEADING.match(line, own.end()) else None
    if ' said, "' in line[: found.start()]:
        return None
    own = OWN_START.search(line)
    # Other sites' names end in "Poker" too.
    return own.start() if own and not (own[1] == "Poker" and line[: own.start()].endswith(" ")) else 0


def text_hands(lines: Iterable[str], name: str) -> Iterator[Record | Omission]:
    """Read each hand. What lies between hands, such as the headers of a mail, is passed over."""
    hand: list[str] = []
    first = size = 0
    is_open = False  # whether the landmarks that come now belong to a hand that has been counted
    for number, line in enumerate(lines, 1):
        if "#" in line and (start := _start_in(line)) is not None:
            if hand:
                yield read_hand(hand, name, first)
            hand, first, size, is_open = [line[start:].lstrip("\ufeff ").rstrip()], number, 0, True
            continue
        size += len(line)
        line = line.strip()
        if line in _LANDMARKS:
            if not is_open:
                if hand:
                    yield read_hand(hand, name, first)
                hand = []
                yield Omission("bad", f"{name}, line {number}", "this hand has no first line")
            is_open = line != SUMMARY
        if hand:
            hand.append(line)
            if size > MOST_HAND_LETTERS:
                yield Omission("bad", f"{name}, line {first}", TOO_LONG) if is_open else read_hand(hand, name, first)
                hand = []
    if hand:
        yield read_hand(hand, name, first)
