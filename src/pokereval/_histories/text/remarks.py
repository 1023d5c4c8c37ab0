"""Tells whether a line that the reader did not take may hold money that belongs to the hand."""

import re
from collections.abc import Iterable

from pokereval._histories.text.lines import AMOUNT, LONGEST_LINE, MONEY

# Lines that move no chips in this hand, though they or the names in them have numbers. Bounties, prizes and re-buys are
# the tournament's money, and the offer of insurance is followed by a line for what was paid.
_HARMLESS = re.compile(
    r":? (?:joins the table at seat #\d+|leaves the table|is (?:dis)?connected|is sitting out|sits out|has returned"
    r"|has timed out[a-z ]*|has \d+ seconds left to act"
    r"|will be allowed to play after the button|was removed from the table[a-z\d ]*"
    r"|finished the tournament(?: in \d+\w\w place)?(?: and received .*)?|wins the tournament.*"
    rf"|wins (?:the )?{AMOUNT} (?:bounty )?for (?:eliminating|splitting the elimination of) .*"
    r"|wins an? (?:entry to .*|.* ticket)"
    rf"|(?:re-buys|takes the add-on) and receives {AMOUNT} chips for .*"
    r"|get an all-in insurance \(.*\))$"
)
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(rf"{MONEY.pattern}|(?<![\w#])\d[\d,.]*(?:[kKM]|[A-Z]{{3}})?(?!\w)")


def holds_amount(line: str, names: Iterable[str]) -> bool:
    if len(line) > LONGEST_LINE or not _DIGIT.search(line):
        return len(line) > LONGEST_LINE
    # After a seated name every digit counts. Elsewhere one may be part of an onlooker's name.
    rests = [line[len(name) :] for name in names if line.startswith(name) and line.startswith((" ", ":"), len(name))]
    if rests:
        rest = min(rests, key=len)
        # An onlooker's name may start with a seated one, but no deed is part of it.
        remark = _HARMLESS.search(rest)
        before = rest[: remark.start()] if remark else rest
        return bool(_DIGIT.search(before)) and not (remark and ":" not in before and not MONEY.search(before))
    return bool(_NUMBER.search(line)) and not _HARMLESS.search(line)
