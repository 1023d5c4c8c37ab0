"""Tells whether a line that the reader did not take may hold money that belongs to the hand."""

import re
from collections.abc import Iterable

from pokereval._histories.money import SIGN
from pokereval._histories.text.amounts import AMOUNT

# Lines that move no chips in this hand, though they or the names in them have numbers. Bounties, prizes and re-buys are
# the tournament's money, and the offer of insurance is followed by a line for what was paid.
_HARMLESS = re.compile(
    r" (?:joins the table at seat #\d+|leaves the table|is (?:dis)?connected|is sitting out|sits out|has returned"
    r"|has timed out[a-z ]*|will be allowed to play after the button|was removed from the table[a-z\d ]*"
    rf"|finished the tournament(?: in \d+\w\w place)?(?: and received {AMOUNT}\.?)?|wins the tournament.*"
    rf"|wins (?:the )?{AMOUNT} (?:bounty )?for (?:eliminating|splitting the elimination of) .*"
    r"|wins an? (?:entry to .*|.* ticket)"
    rf"|(?:re-buys|takes the add-on) and receives {AMOUNT} chips for .*"
    r"|get an all-in insurance \(.*\))$"
)
_DIGIT = re.compile(r"\d")
_MONEY = rf"{SIGN}\d"
_NUMBER = re.compile(rf"{_MONEY}|(?<![\w#])\d[\d,.]*[kKM]?(?!\w)")
# Hands are described with digits, so here an amount has a sign or parentheses.
_IN_SUMMARY = re.compile(rf"{_MONEY}|\(\d")
_WINNINGS = re.compile(rf"(?:won|collected) \({AMOUNT}\)")


def holds_amount(line: str, names: Iterable[str]) -> bool:
    if not _DIGIT.search(line) or _HARMLESS.search(line):
        return False
    name = max([name for name in names if line.startswith((f"{name} ", f"{name}:"))], key=len, default="")
    return bool(_NUMBER.search(line, len(name)))


def adds_amount(summary: str) -> bool:
    """Say whether what the summary says of a player has an amount other than the winnings, which it only repeats."""
    return bool(_IN_SUMMARY.search(_WINNINGS.sub("", summary)))
