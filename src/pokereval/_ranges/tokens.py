"""The combos that one token of range text names, weights aside."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import RangeError
from pokereval._cards.names import RANK_LETTERS, SUIT_LETTERS
from pokereval._native.cards.text import hand_bytes
from pokereval._ranges.combos import CELL_OF, CELL_SIZES, COMBO_COUNT, COMBO_OF, STARTING_HANDS, cell

ORDERING = Path(__file__).with_name("ordering.txt")
LETTER_NS = 2000  # to read range text, by estimate

# The lengths are bounded so that no text makes a pattern backtrack for long.
NUMBER = r"(?:[0-9]{1,30}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:e[-+]?[0-9]{1,3})?"
_RANK = r"(?:10|[2-9tjqka])"
CARD = _RANK + r"[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"
_CLASS = f"{_RANK}(?:{_RANK}|x)[so]?"
_DASH = r" ?[-–] ?"
# A final minus. Before a space and a hand it could as well be the dash of a span, so there it is not taken.
_DOWN = r"[-–](?![\s\xa0]+[0-9tjqka])"
EVERYTHING = ("random", "any", "any two", "any two cards", "*")
HANDS = (
    rf"(?:{CARD}{CARD}(?:\+|{_DASH}{CARD}{CARD})?|{_CLASS}(?:\+|{_DASH}{_CLASS}|{_DOWN})?|{CARD}{_RANK}"
    r"|random|any(?: two(?: cards)?)?|\*|none)"
)
SHARE = rf"{NUMBER}%(?:{_DASH}{NUMBER}%)?"

_ANY_LOWER = -1  # the x of Ax


class _Class(NamedTuple):
    high: int
    low: int
    suits: str  # "s", "o", "" for both, or the exact suits of the higher card and the lower

    def __str__(self) -> str:
        high, low = RANK_LETTERS[self.high], RANK_LETTERS[self.low]
        return high + self.suits[0] + low + self.suits[1] if len(self.suits) == 2 else high + low + self.suits


def _read_class(text: str) -> _Class:
    if cards := hand_bytes(text):
        if cards[0] == cards[1]:
            raise RangeError("a combo needs two different cards")
        return _Class(max(cards) >> 2, min(cards) >> 2, SUIT_LETTERS[max(cards) & 3] + SUIT_LETTERS[min(cards) & 3])
    letters = text.replace("10", "t").upper()
    if letters[1] == "X":
        return _Class(RANK_LETTERS.index(letters[0]), _ANY_LOWER, letters[2:].lower())
    low, high = sorted(map(RANK_LETTERS.index, letters[:2]))
    if high == low and letters[2:]:
        raise RangeError(f"a pair is neither suited nor offsuit: write {letters[:2]}")
    return _Class(high, low, letters[2:].lower())


def class_name(high: int, low: int, kind: str) -> str:
    return str(_Class(high, low, kind))


def _upwards(start: _Class, connectors_rise: bool) -> list[_Class]:
    high, low, suits = start
    if low == _ANY_LOWER:
        return [_Class(rank, low, suits) for rank in range(high, 13)]
    if high == low or (high - low == 1 and connectors_rise):
        return [_Class(high + step, low + step, suits) for step in range(13 - high)]
    return [_Class(high, rank, suits) for rank in range(low, high)]


def _downwards(start: _Class) -> list[_Class]:
    high, low, suits = start
    if low == _ANY_LOWER:
        return [_Class(rank, low, suits) for rank in range(high + 1)]
    if high == low:
        return [_Class(rank, rank, suits) for rank in range(high + 1)]
    if high - low == 1 and low:
        one_card, both = _Class(high, 0, suits), _Class(1, 0, suits)
        raise RangeError(f"one card could run down, or both: write {start}-{one_card} or {start}-{both}")
    return [_Class(high, rank, suits) for rank in range(low + 1)]


def plus_meanings(token: str) -> str | None:
    """Spell out both meanings of a plus on connectors, such as 76s+; None for any other token."""
    if token.endswith("+"):
        start = _read_class(token[:-1])
        if start.low >= 0 and start.high - start.low == 1 and start.high < 12:
            return f"programs read it as {start} alone, and many players as {_Class(12, 11, start.suits)}-{start}"
    return None


def _span(first: _Class, last: _Class) -> list[_Class]:
    if not first.suits and last.suits in ("s", "o") and first.high != first.low:
        first = first._replace(suits=last.suits)
    if not last.suits and first.suits in ("s", "o") and last.high != last.low:
        last = last._replace(suits=first.suits)
    (high, low, suits), (top_high, top_low, top_suits) = sorted([first, last])
    if suits == top_suits and (low == _ANY_LOWER) == (top_low == _ANY_LOWER):
        if low == _ANY_LOWER:
            return [_Class(rank, low, suits) for rank in range(high, top_high + 1)]
        if high - low == top_high - top_low:
            return [_Class(high + step, low + step, suits) for step in range(top_high - high + 1)]
        if high == top_high != top_low:
            return [_Class(high, rank, suits) for rank in range(low, top_low + 1)]
    raise RangeError("the ends of a span need the same high card or the same gap, and the same suits, s or o")


def _combos_of_classes(classes: list[_Class]) -> NDArray[np.intp]:
    if len(classes[0].suits) == 2:
        first, second = map(SUIT_LETTERS.index, classes[0].suits)
        return np.array([COMBO_OF[4 * high + first, 4 * low + second] for high, low, _ in classes])
    cells = [
        cell(high, rank, kind)
        for high, low, suits in classes
        for rank in (range(high) if low == _ANY_LOWER else [low])
        for kind in suits or "so"
    ]
    if not cells:
        raise RangeError("no rank is lower than a two")
    return _combos_of_cells(cells)


def _combos_of_cells(cells: list[int]) -> NDArray[np.intp]:
    chosen = np.zeros(169, bool)
    chosen[cells] = True
    return np.flatnonzero(chosen[CELL_OF])


@cache
def _ordering(game: str) -> list[int]:
    """List the cells of a game's hands, best first."""
    numbers = {name: number for number, name in enumerate(STARTING_HANDS)}
    lines = dict(line.split(": ") for line in ORDERING.read_text().splitlines())
    return [numbers[name] for name in lines[game].split()]


def _top_share(percents: list[float], game: str) -> list[int]:
    if max(percents) > 100:
        raise RangeError("no share is above 100%")
    totals = np.concatenate([[0], np.cumsum(CELL_SIZES[_ordering(game)])])
    ends = sorted(int(np.argmin(abs(totals - percent * totals[-1] / 100))) for percent in percents)
    return _ordering(game)[ends[0] if len(ends) > 1 else 0 : ends[-1]]


@lru_cache(maxsize=4096)
def combos_of(token: str, game: str, connectors_rise: bool = False) -> NDArray[np.intp]:
    """`token` is in lower case, and matches HANDS or SHARE. `connectors_rise` chooses what 76s+ means."""
    if token in (*EVERYTHING, "none"):
        return np.arange(0 if token == "none" else COMBO_COUNT)
    if token.endswith("%"):
        return _combos_of_cells(_top_share([float(number) for number in re.findall(NUMBER, token)], game))
    if half_known := re.fullmatch(f"({CARD})({_RANK})", token):
        (card,), (lowest,) = (hand_bytes(text) or b"" for text in (half_known[1], half_known[2] + "c"))
        return np.array([COMBO_OF[card, other] for other in range(lowest, lowest + 4) if other != card])
    if token.endswith(("-", "–")):
        return _combos_of_classes(_downwards(_read_class(token[:-1])))
    ends = [_read_class(end) for end in re.split(_DASH, token.rstrip("+"))]
    return _combos_of_classes(_upwards(ends[0], connectors_rise) if token.endswith("+") else _span(ends[0], ends[-1]))
