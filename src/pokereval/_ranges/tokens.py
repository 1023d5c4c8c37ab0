"""The combos that one token of range text names, weights aside."""

import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.names import RANK_LETTERS
from pokereval._errors import RangeError
from pokereval._native.text import hand_bytes
from pokereval._ranges.combos import CELL_OF, CELL_SIZES, COMBO_COUNT, COMBO_OF, cell, cell_name

ORDERING = Path(__file__).with_name("ordering.txt")

# The lengths are bounded so that no text makes a pattern backtrack for long.
NUMBER = r"(?:[0-9]{1,30}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:e[-+]?[0-9]{1,3})?"
_RANK = r"(?:10|[2-9tjqka])"
_CARD = _RANK + r"[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"
_CLASS = f"{_RANK}{_RANK}[so]?"
_DASH = r" ?[-–] ?"
EVERYTHING = ("random", "any", "*")
HANDS = rf"(?:{_CARD}{_CARD}|{_CLASS}(?:\+|{_DASH}{_CLASS})?|random|any|\*|none)"
SHARE = rf"{NUMBER}%(?:{_DASH}{NUMBER}%)?"

_Class = tuple[int, int, str]  # high rank, low rank, and "s", "o" or ""


def _read_class(text: str) -> _Class:
    letters = text.replace("10", "t").upper()
    low, high = sorted(map(RANK_LETTERS.index, letters[:2]))
    if high == low and letters[2:]:
        raise RangeError(f"a pair is neither suited nor offsuit: write {letters[:2]}")
    return high, low, letters[2:].lower()


def class_name(high: int, low: int, kind: str) -> str:
    return RANK_LETTERS[high] + RANK_LETTERS[low] + kind


def _upwards(high: int, low: int, kind: str) -> list[_Class]:
    if high == low:
        return [(rank, rank, kind) for rank in range(low, 13)]
    if high - low == 1 and high < 12:
        name = class_name(high, low, kind)
        raise RangeError(f"programs read it as {name} alone, and many players as AK{kind}-{name}: write one of those")
    return [(high, rank, kind) for rank in range(low, high)]


def _span(first: _Class, second: _Class) -> list[_Class]:
    (high, low, kind), (top_high, top_low, top_kind) = sorted([first, second])
    if kind == top_kind and high - low == top_high - top_low:
        return [(high + step, low + step, kind) for step in range(top_high - high + 1)]
    if kind == top_kind and high == top_high != top_low:
        return [(high, rank, kind) for rank in range(low, top_low + 1)]
    raise RangeError("the ends of a span need the same high card or the same gap, and the same s or o")


@cache
def _ordering() -> list[int]:
    numbers = {cell_name(number): number for number in range(169)}
    return [numbers[name] for name in ORDERING.read_text().split()]


def _top_share(percents: list[float]) -> list[int]:
    if max(percents) > 100:
        raise RangeError("no share is above 100%")
    totals = np.concatenate([[0], np.cumsum(CELL_SIZES[_ordering()])])
    ends = sorted(int(np.argmin(abs(totals - percent * COMBO_COUNT / 100))) for percent in percents)
    return _ordering()[ends[0] if len(ends) > 1 else 0 : ends[-1]]


@lru_cache(maxsize=4096)
def combos_of(token: str) -> NDArray[np.intp]:
    """`token` is in lower case, and matches HANDS or SHARE."""
    if cards := hand_bytes(token):
        if cards[0] == cards[1]:
            raise RangeError("a combo needs two different cards")
        return np.array([COMBO_OF[cards[0], cards[1]]])
    chosen = np.full(169, token in EVERYTHING)
    if token.endswith("%"):
        chosen[_top_share([float(number) for number in re.findall(NUMBER, token)])] = True
    elif token not in (*EVERYTHING, "none"):
        ends = [_read_class(end) for end in re.split(_DASH, token.rstrip("+"))]
        classes = _upwards(*ends[0]) if token.endswith("+") else _span(ends[0], ends[-1])
        chosen[[cell(high, low, each) for high, low, kind in classes for each in kind or "so"]] = True
    return np.flatnonzero(chosen[CELL_OF])
