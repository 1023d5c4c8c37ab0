"""The first line of a hand: the site, the game, the stakes and the time."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.money import CHIPS, SIGN, currency_of
from pokereval._histories.notices import Unsupported
from pokereval._histories.record import Record
from pokereval._histories.text.lines import AMOUNT, chips_in
from pokereval._histories.times import in_utc, zone_named
from pokereval._pots.amounts import CENT, Chip

OWN_START = re.compile(r"(PokerStars(?: Zoom| Home Game)?|Poker) (?:Hand|Game) #|PokerStars Home Game #")
_HEADING = re.compile(
    r"(\w+): *(.*) - (\d{4})[/-](\d\d?)[/-](\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]+)\)?)?"
    r"(?: \[(\d{4})[/-](\d\d?)[/-](\d\d?) (\d\d?):(\d\d):(\d\d) ([A-Z]+)\])?"
)
# PokerStars Italy adds the regulator's number for the session.
_LICENCE_TAG = re.compile(r" \[(?:ADM|AAMS) ID: ?[\w-]*\]")
# PokerStars' name for each game, and then GGPoker's: our name, and the number of hole cards.
_GAMES = {
    "Hold'em": ("holdem", 2),
    "6+ Hold'em": ("shortdeck", 2),
    "ShortDeck": ("shortdeck", 2),
    "Omaha": ("omaha", None),
    "Omaha Hi/Lo": ("omaha8", None),
    **{f"{cards} Card Omaha": ("omaha", cards) for cards in (5, 6)},
    **{f"{cards} Card Omaha Hi/Lo": ("omaha8", cards) for cards in (5, 6)},
    "PLO": ("omaha", None),
    **{f"PLO{dash}{cards}": ("omaha", cards) for cards in (5, 6) for dash in ("-", "")},
}
_LIMITS = {"No Limit": "no-limit", "Pot Limit": "pot-limit", "Limit": "fixed-limit", None: "pot-limit"}
_GAME = re.compile(
    rf"(.*?)({'|'.join(map(re.escape, sorted(_GAMES, key=len, reverse=True)))})"
    r"(?: \(NL postflop\))?(?: ((?:No |Pot )?Limit))?\)?(?=,| +- | *\()[^A-Za-z]*"
    r"(?:(?:Match Round|Level|Button Blind|Ante|Cap|Rs|[A-Z]{1,8}\b)[^A-Za-z]*)*"
)
# What may come before the game in a cash hand: a club, and the name of a rotation.
_CASH_PREFIX = re.compile(r"(?:\{.*\} *)?(?:[^()]*\()?")
# Games whose names end in one of ours.
_VARIATIONS = re.compile(r"(?:Split|Showtime|Swap|Fusion|Deep Water|Tempest|Card) $")
_STAKES = re.compile(rf"(?:\(|, )(?:Button Blind )?({AMOUNT})(?:/({AMOUNT}))?(?:[ )(/]|$)")
_CAP = re.compile(rf"({AMOUNT}) Cap")
_LONGEST_HEADING = 500


class _Stakes(NamedTuple):
    currency: str
    game: str
    limit: str
    hole_count: int | None
    small_blind: str
    big_blind: str
    cap: str
    tournament: str | None


@lru_cache(1024)
def _read_stakes(text: str) -> _Stakes:
    tournament, found = re.search(r"Tournament #(\w*)", text), _GAME.fullmatch(text)
    is_ours = found and (found[3] or found[2].startswith("PLO") or "(NL" in text) and not _VARIATIONS.search(found[1])
    if not (found and is_ours and (tournament or _CASH_PREFIX.fullmatch(found[1]))):
        game = re.sub(rf"^.*Tournament #\d+, (?:\S*\d\S* )?(?:[A-Z]{{3}} )?|(?: - |,? \(?{SIGN}|,? \(\d+/).*", "", text)
        raise Unsupported(f"the game {quoted(game + ')' * (game.count('(') - game.count(')')), 60)}")
    if re.search(r"Tournament #\d{14}", text):
        raise Unsupported("another site's hand in the form of PokerStars")
    terms = text[found.end(2) :]
    if not (stakes := _STAKES.search(terms)):
        raise HistoryError("the first line has no stakes")
    currency = CHIPS
    if not tournament:
        code, sign = re.search(r" ([A-Z]{2,3})\)", terms), re.match(SIGN, stakes[1])
        currency = code[1] if code else currency_of(sign[0]) if sign else CHIPS
    (game, hole_count), limit, cap = _GAMES[found[2]], _LIMITS[found[3]], _CAP.search(terms)
    # Fixed-limit stakes are the two sizes of bet, of which the smaller is the big blind.
    small, big = ("0", stakes[1]) if limit == "fixed-limit" or not stakes[2] else (stakes[1], stakes[2])
    limit = "no-limit" if "(NL" in terms else limit
    return _Stakes(currency, game, limit, hole_count, small, big, cap[1] if cap else "0", tournament and tournament[1])


def _time(parts: tuple[str, ...], zone: str | None) -> datetime | None:
    """Read a time, which is naive if it names no zone, and None if it names one that is not known."""
    year, month, day, hour, minute, second = map(int, parts)
    try:
        time = datetime(year, month, day, hour, minute, second, tzinfo=zone_named(zone) if zone else None)
    except ValueError as error:
        raise HistoryError(f"the time cannot be read: {error}") from None
    return None if zone and not time.tzinfo else time


def _start_time(found: re.Match[str]) -> datetime | None:
    """Prefer the site's own time, in brackets. The player's beside it tells the two 1:30s of November apart."""
    parts = found.groups()
    time = found[16] and _time(parts[9:15], found[16])
    if not time:
        return _time(parts[2:8], found[9])
    later = time.replace(fold=1)
    if later.utcoffset() != time.utcoffset() and (local := _time(parts[2:8], found[9])) and local.tzinfo:
        return later if in_utc(later) == in_utc(local) else time
    return time


def read_heading(line: str, place: str) -> tuple[Record, int]:
    """Start a record, and give the number of decimal places in its amounts."""
    if not (start := OWN_START.match(line)):
        raise Unsupported(f"the format {quoted(line.partition('#')[0].strip())}")
    site, rest = "GGPoker" if start[1] == "Poker" else "PokerStars", " ".join(line[start.end() :].split())
    if len(line) > _LONGEST_HEADING or not (found := _HEADING.fullmatch(_LICENCE_TAG.sub("", rest))):
        raise HistoryError("the first line cannot be read")
    # PokerStars always names a time zone. Converters leave it out, and differ on what the amounts mean.
    if site == "PokerStars" and not found[9]:
        raise Unsupported("another site's hand in the form of PokerStars")
    stakes = _read_stakes(found[2])
    places = 2 if stakes.currency != CHIPS or "." in stakes.small_blind + stakes.big_blind else 0
    big_blind, cap = chips_in(stakes.big_blind, places), chips_in(stakes.cap, places)
    record = Record(place, site, found[1], _start_time(found), *stakes[:4], Chip(CENT if places else 1), big_blind, cap)
    record.small_blind, record.tournament = chips_in(stakes.small_blind, places), stakes.tournament
    record.rakes_unevenly = site == "GGPoker"
    return record, places
