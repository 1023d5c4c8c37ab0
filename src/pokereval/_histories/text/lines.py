"""What the parts of a hand's text have in common: its landmarks, and how cards and amounts are written."""

import re
from functools import lru_cache

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.money import SIGN

HOLE_CARDS, SUMMARY, CANCELLATION = "*** HOLE CARDS ***", "*** SUMMARY ***", "Hand cancelled"
LONGEST_LINE = 1000  # of any but chat
CARDS = r"\[([\w? ]*)\]"
MONEY = re.compile(rf"{SIGN}\d")
AMOUNT = rf"{SIGN}?\d[\d,]{{0,24}}(?:\.\d{{1,8}})?"
SEAT = re.compile(rf"Seat (\d\d?): +(.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)( [a-z(].*)?")
_PARTS = re.compile(rf"{SIGN}?(\d+|\d{{1,3}}(?:,\d\d\d?)*,\d{{3}})(?:\.(\d+))?")


@lru_cache(1 << 14)
def chips_in(text: str, places: int) -> int:
    """Count an amount in units of its last decimal place. Commas only ever group digits."""
    parts = _PARTS.fullmatch(text)
    if not parts or len(fraction := (parts[2] or "").rstrip("0")) > places:
        raise HistoryError(f"{quoted(text)} cannot be read as an amount")
    return int(parts[1].replace(",", "") + fraction.ljust(places, "0"))
