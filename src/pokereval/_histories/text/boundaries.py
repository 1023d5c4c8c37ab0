"""Where a hand of text starts and ends, and what lies between hands."""

import re
from collections.abc import Iterator

from pokereval._base.encodings import MISFIT, UNDECODED
from pokereval._histories.notices import BAD, Notice, unread_text
from pokereval._histories.text.heading import OWN_START
from pokereval._histories.text.lines import CANCELLATION, HOLE_CARDS, LONGEST_LINE, MONEY, SEAT, SUMMARY

# With its fixed part first, which makes the search fast.
_NUMBER_SIGN = re.compile(r"#(?<=(?i:hand|game) #)")
_ANY_START = re.compile(r"(?:hand|game) #\w{1,40}:.{0,400}\d{4}[/-]\d\d?[/-]\d", re.IGNORECASE)
_CUT_HEADING = re.compile(r"\w*\s*$|\w{4,}:")  # no name is long enough to hold one
# PokerStars numbers the hands in a mail.
_DIVIDER = re.compile(r"\*+ # \d+ \*+|[\ufeff\0\x1a ]+")
# In every language, a hand's first line has the site's name, a long number and the time. Seats follow it.
_FOREIGN_START = re.compile(r"(?=.*PokerStars)(?=.*\d{7}).*\d:\d\d:\d\d")
_FOREIGN_SEAT = re.compile(r"\D{0,20}\d\d?\D{0,12}[:：].{1,60}[(（]")
NOT_ENGLISH = "the hand is not in English, which is the only language that is read: have the site save hands in English"
_MOST_LATE_LINES = 5  # of a hand, after a seat's line of its summary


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


def starts(text: str) -> Iterator[int]:
    end = 0
    while found := _NUMBER_SIGN.search(text, end):
        begin, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end()) + 1 or len(text)
        if (start := _start_in(text[begin:end])) is not None:
            yield begin + start


def _is_of_the_hand(lines: list[str], at: int) -> bool:
    """Say whether a line that comes straight after a seat's line of the summary is still about the hand."""
    names = tuple(found[2] for line in lines[:at] if (found := SEAT.match(line[:LONGEST_LINE])))
    is_among_seats = at + 1 < len(lines) and lines[at + 1].startswith("Seat ")
    is_about_money = lines[at].startswith(names) or bool(MONEY.search(lines[at]))
    return not lines[at].startswith("Table ") and (is_among_seats or is_about_money)


def end_of_hand(lines: list[str]) -> int:
    """Count the stripped lines of a passage that are its hand's. A hand ends with the seats' lines of its summary."""
    if SUMMARY not in lines:
        return lines.index(CANCELLATION) + 1 if CANCELLATION in lines else len(lines)
    end = late = 0
    for at in range(lines.index(SUMMARY) + 1, len(lines)):
        line = lines[at]
        if line.startswith("Seat ") and " in chips" not in line:
            end = at + 1
        elif line and end:
            if end < at or late == _MOST_LATE_LINES or not _is_of_the_hand(lines, at):
                break
            end, late = at + 1, late + 1
    return end or len(lines)


def leftovers(text: str, path: str, first: int) -> list[Notice]:
    """Report text that no hand's first line starts."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), first)]
    headless, is_open = [], False
    for at, (number, line) in enumerate(lines):
        is_start = _FOREIGN_START.match(line[:LONGEST_LINE]) and not OWN_START.search(line)
        is_foreign = is_start and any(_FOREIGN_SEAT.match(later) for _, later in lines[at + 1 : at + 7])
        if is_foreign or (line in (HOLE_CARDS, SUMMARY) and not is_open):
            cause = MISFIT if UNDECODED in text else "this hand has no first line"
            headless.append(Notice(BAD, f"{path}, line {number}", NOT_ENGLISH if is_foreign else cause))
        if is_foreign or line in (HOLE_CARDS, SUMMARY):
            is_open = line != SUMMARY
    return headless + unread_text([one for one in lines if one[1] and not _DIVIDER.fullmatch(one[1])], path)
