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
    if len(line) > LONGEST_LINE:
        return True
    if not _DIGIT.search(line):
        return False
    remark = _HARMLESS.search(line)
    seated = [len(name) for name in names if line.startswith(name) and line.startswith((" ", ":"), len(name))]
    if not seated:
        # A digit may be part of an onlooker's name.
        return not remark and bool(_NUMBER.search(line))
    deed = line[max(seated) : remark.start() if remark else None]
    # An onlooker's name may also start with a seated one, as "Ann 2" does.
    is_onlooker = remark and ":" not in deed and not MONEY.search(deed)
    return not is_onlooker and bool(_DIGIT.search(deed))
