"""Reads the text of one action."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from pokereval._base.errors import HistoryError, foreign_letter, quoted
from pokereval._base.limits import MOST_PLAYERS
from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._cards.reading import read_hand
from pokereval._pots.amounts import Amount, read_amount

# The code, the seat (0 for the dealer), and the amount or the cards, if it has any: "-" shows those dealt.
ScriptLine = tuple[str, int, Any]

_SEATS = {f"p{seat + 1}": seat for seat in range(MOST_PLAYERS)}
_CARDS = {**{name: card for card, name in enumerate(NAMES)}, "??": NO_CARD}
_AMOUNT = re.compile(r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?")


def _seat(name: str, players: int) -> int:
    seat = _SEATS.get(name, players)
    if seat >= players:
        raise HistoryError(f"there is no player {quoted(name)}: the players are p1 to p{players}{foreign_letter(name)}")
    return seat


def _amount(text: str) -> Amount:
    if text.isascii() and text.isdigit() and len(text) <= 40:
        return int(text)
    if not _AMOUNT.fullmatch(text):
        raise HistoryError(f"{quoted(text)} is not an amount")
    return read_amount(Decimal(text))


def _cards(text: str) -> bytes:
    try:
        return bytes([_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        return PADDING.join(map(read_hand, text.split("??")))


@lru_cache(maxsize=1 << 14)
def read_action(text: str, players: int) -> ScriptLine:
    """A comment or a blank has the code ""."""
    match text.partition("#")[0].split():
        case ["d", "dh", player, cards]:
            return "dh", _seat(player, players), _cards(cards)
        case ["d", "db", cards]:
            return "db", 0, _cards(cards)
        case [player, "cbr", amount]:
            return "cbr", _seat(player, players), _amount(amount)
        case [player, "f" | "cc" | "sm" as code]:
            return code, _seat(player, players), None
        case [player, "sm", cards]:
            return "sm", _seat(player, players), cards if cards == "-" else _cards(cards)
        case []:
            return "", 0, None
    raise HistoryError(f"this is not an action of a game with a board{foreign_letter(text.partition('#')[0])}")
