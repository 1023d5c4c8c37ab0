"""The first line of a hand: the site, the game, the stakes and the time."""

import re
from datetime import datetime, timezone
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.record import CHIPS, Record, Unsupported
from pokereval._histories.text.amounts import AMOUNT, chips_in
from pokereval._pots.amounts import CENT, Chip

OWN_START = re.compile(r"(PokerStars(?: Zoom| Home Game)?|Poker) (?:Hand|Game) #|PokerStars Home Game #")
_HEADING = re.compile(
    r"(\w+): *(.*) - (\d{4})[/-](\d\d?)[/-](\d\d?)(?: -)? (\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]+)\)?)?"
    r"(?: \[(\d{4})[/-](\d\d?)[/-](\d\d?) (\d\d?):(\d\d):(\d\d) ([A-Z]+)\])?"
)
_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "UTC": "UTC",
    "GMT": "UTC",
}
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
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
    r"(?:(?:Match Round|Level|Button Blind|Ante|Cap|[A-Z]{1,8}\b)[^A-Za-z]*)*"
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
    big_blind: str
    cap: str


@lru_cache(1024)
def _read_stakes(text: str) -> _Stakes:
    is_tournament, found = "Tournament #" in text, _GAME.fullmatch(text)
    is_ours = found and (found[3] or found[2].startswith("PLO") or "(NL" in text) and not _VARIATIONS.search(found[1])
    if not (found and is_ours and (is_tournament or _CASH_PREFIX.fullmatch(found[1]))):
        game = re.sub(r"^.*Tournament #\d+, (?:\S*\d\S* )?(?:[A-Z]{3} )?|(?: - |,? \(?[$€£₹]|,? \(\d+/).*", "", text)
        raise Unsupported(f"the game {quoted(game + ')' * (game.count('(') - game.count(')')), 60)}")
    if re.search(r"Tournament #\d{14}", text):
        raise Unsupported("another site's hand in the form of PokerStars")
    terms = text[found.end(2) :]
    if not (stakes := _STAKES.search(terms)):
        raise HistoryError("the first line has no stakes")
    currency = CHIPS
    if not is_tournament:
        code = re.search(r" ([A-Z]{2,3})\)", terms)
        currency = code[1] if code else _CURRENCIES.get(stakes[1][0], CHIPS)
    (game, hole_count), limit, cap = _GAMES[found[2]], _LIMITS[found[3]], _CAP.search(terms)
    # Fixed-limit stakes are the two sizes of bet, of which the smaller is the big blind.
    big_blind = stakes[1] if limit == "fixed-limit" else stakes[2] or stakes[1]
    return _Stakes(
        currency, game, "no-limit" if "(NL" in terms else limit, hole_count, big_blind, cap[1] if cap else "0"
    )


def _time(parts: tuple[str, ...], zone: str) -> datetime | None:
    year, month, day, hour, minute, second = map(int, parts)
    try:
        local = datetime(year, month, day, hour, minute, second, tzinfo=ZoneInfo(_ZONES.get(zone, "UTC")))
        return local.astimezone(timezone.utc) if zone in _ZONES else None
    except (ValueError, OverflowError) as error:
        raise HistoryError(f"the time cannot be read: {error}") from None


def read_heading(line: str, place: str) -> tuple[Record, int]:
    """Start a record, and give the number of decimal places in its amounts."""
    if not (start := OWN_START.match(line)):
        raise Unsupported(f"the format {quoted(line.partition('#')[0].strip())}")
    site = "GGPoker" if start[1] == "Poker" else "PokerStars"
    if len(line) > _LONGEST_HEADING or not (found := _HEADING.fullmatch(" ".join(line[start.end() :].split()))):
        raise HistoryError("the first line cannot be read")
    parts = found.groups()
    # PokerStars always names a time zone. Converters leave it out, and differ on what the amounts mean.
    if site == "PokerStars" and not found[9]:
        raise Unsupported("another site's hand in the form of PokerStars")
    stakes = _read_stakes(found[2])
    time = _time(parts[9:15], found[16]) if found[16] else _time(parts[2:8], found[9] or "UTC")
    places = 2 if stakes.currency != CHIPS or "." in stakes.big_blind else 0
    big_blind, cap = chips_in(stakes.big_blind, places), chips_in(stakes.cap, places)
    return Record(place, site, found[1], time, *stakes[:4], Chip(CENT if places else 1), big_blind, cap), places
