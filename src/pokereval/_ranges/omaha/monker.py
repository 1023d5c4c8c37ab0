"""MonkerSolver's range files.

A .rng has two lines for each class of hands: its name, and then "weight;EV". In a name, ranks in parentheses share a
suit, and every group or bare rank has a suit of its own. A .csv has a hand, its weight and its EV on each line.
"""

import csv
import re
from pathlib import Path

import numpy as np

from pokereval._base.encodings import as_text, check_decoded
from pokereval._base.errors import PokerError, RangeError, foreign_letter, quoted
from pokereval._base.limits import MOST_HAND_LIST_LETTERS
from pokereval._cards.checks import Deck
from pokereval._cards.names import RANK_LETTERS
from pokereval._cards.reading import read_hand
from pokereval._native.cards.text import hand_bytes
from pokereval._native.ranges.patterns import numbers_of
from pokereval._ranges.omaha.sets import WeightedHands, largest_weights
from pokereval._ranges.omaha.suit_classes import renamed
from pokereval._ranges.tokens import NUMBER
from pokereval._ranges.weights import read_weight

_CLASS_NAME = re.compile(r"(?:\([2-9TJQKA]+\)|[2-9TJQKA]){1,6}")
_WEIGHT_NAME = re.compile(r"(?i)(?:weights?|freq(?:uency)?|prob(?:ability)?)\s*")
_Line = tuple[int, str]  # its number, and its text
_Entry = tuple[int, str, str]  # a line's number, a hand or a class, and its weight


def _class_cards(name: str) -> bytes:
    groups = re.findall(r"\((\w+)\)|(\w)", name) if _CLASS_NAME.fullmatch(name := name.upper()) else []
    if not 0 < len(groups) <= 4:
        raise RangeError(f"{quoted(name)} is not a class of at most four suits, such as (AK)QJ{foreign_letter(name)}")
    return bytes(4 * RANK_LETTERS.index(rank) + suit for suit, group in enumerate(groups) for rank in "".join(group))


def _class_entries(lines: list[_Line]) -> list[_Entry]:
    if len(lines) % 2:
        raise RangeError(f"line {lines[-1][0]}: each class needs a line with its weight after it")
    return [
        (number, name, weight.partition(";")[0])
        for (number, name), (_, weight) in zip(lines[::2], lines[1::2], strict=True)
    ]


def _is_row(cells: list[str]) -> bool:
    first, second, *_ = (*map(str.strip, cells), "")
    is_weight_first = re.fullmatch(NUMBER, first) and hand_bytes(second)
    return bool(hand_bytes(first) or re.fullmatch(NUMBER, second) or is_weight_first)


def _columns(titles: list[list[str]], cells: int) -> tuple[int, int, int]:
    """Give the columns of hands and of weights, and how many there are, from the lines above a row of so many cells."""
    for names in titles:
        named = [at for at, name in enumerate(names) if _WEIGHT_NAME.fullmatch(name)]
        if len(named) == 1 and len(names) > 1:
            hand = 1 if named[0] == 0 else 0
            return hand, named[0], len(names)
    for names in titles:
        if cells > 1 and sum(map(bool, names)) > 1:
            raise RangeError(f"one column must be called weight, but they are {', '.join(map(quoted, names))}")
    return 0, 1, 3


def _hand_entries(lines: list[_Line]) -> list[_Entry]:
    """The lines before the first with a hand or a weight are titles, and one may be a header."""
    delimiter = next((sign for sign in ";\t" if sign in lines[-1][1]), ",")
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for _, line in lines]
    first = next((at for at, row in enumerate(rows) if _is_row(row)), len(rows))
    if first == len(rows):
        return []
    hand, weight, width = _columns(rows[:first], len(rows[first]))
    fewest, entries = min(map(len, rows[first:])), []
    for (number, _), row in zip(lines[first:], rows[first:], strict=True):
        cells = [*row, *[""] * (width + 1)]
        if delimiter == "," and len(row) > fewest and cells[weight] == "0" and cells[weight + 1].isdigit():
            raise RangeError(f"line {number}: it has more cells than others: write decimals with a point")
        if "".join(row[width:]).strip():
            raise RangeError(f"line {number}: it has more than {width} cells: write decimals with a point")
        entries.append((number, cells[hand], cells[weight]))
    return entries


def _lines(path: Path, encoding: str | None) -> list[_Line]:
    if path.stat().st_size > MOST_HAND_LIST_LETTERS:
        raise RangeError(f"a range file has at most {MOST_HAND_LIST_LETTERS >> 20:,} MB")
    with path.open("rb") as file, as_text(file, encoding) as decoded:
        text = decoded.read()
    check_decoded(text)
    return [(number, line) for number, line in enumerate(map(str.strip, text.split("\n")), 1) if line.strip(" \t,;")]


def read_monker(path: Path, encoding: str | None) -> tuple[WeightedHands, int]:
    """Give the hands of a file, and their number of cards."""
    lines = _lines(path, encoding)
    has_classes = bool(lines) and (
        path.suffix.lower() == ".rng" or _CLASS_NAME.fullmatch(lines[0][1].upper()) is not None
    )
    entries = _class_entries(lines) if has_classes else _hand_entries(lines) if lines else []
    if not entries:
        raise RangeError("the file names no hands")
    hands, weights = [], []
    for number, name, weight in entries:
        try:
            hands.append(Deck().take(_class_cards(name) if has_classes else read_hand(name)))
            if len(hands[-1]) != len(hands[0]) or not 4 <= len(hands[0]) <= 6:
                raise RangeError(f"{quoted(name)} has {len(hands[-1])} cards, but all must have 4, or 5, or 6")
            if not re.fullmatch(NUMBER, weight := weight.strip().lower().replace(",", ".")):
                raise RangeError(f"the weight of {quoted(name)} is {quoted(weight)}, not a number from 0 to 1")
            weights.append(read_weight(weight, False))
        except PokerError as error:
            raise RangeError(f"line {number}: {error}") from None
    cards = np.frombuffer(b"".join(hands), np.uint8).reshape(len(hands), -1)
    numbers = renamed(cards) if has_classes else numbers_of(cards)[None]
    first_weights: dict[int, float] = {}
    for (number, name, _), key, given in zip(entries, numbers.min(axis=0).tolist(), weights, strict=True):
        if first_weights.setdefault(key, given) != given:
            raise RangeError(f"line {number}: {quoted(name)} has another weight on an earlier line")
    return largest_weights(
        [WeightedHands(numbers.ravel(), np.tile(weights, len(numbers)))], cards.shape[1]
    ), cards.shape[1]
