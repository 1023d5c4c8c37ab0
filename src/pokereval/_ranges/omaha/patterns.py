"""One pattern of Omaha notation, such as AxAyxy, JT98-8765 or [T+][T+], as the rows of slots that it stands for.

A slot is the cards that fit it, with the bit 1 << card for each. The text is in lower case, without spaces.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, permutations, product
from math import factorial, perm, prod
from operator import or_
from string import ascii_lowercase
from typing import NamedTuple

from pokereval._base.errors import RangeError
from pokereval._cards.names import RANK_LETTERS, SUIT_LETTERS

RANKS = RANK_LETTERS.lower()
_SUIT_VARIABLES = "wxyz"
_SUITS = SUIT_LETTERS + _SUIT_VARIABLES
_RANK_VARIABLES = "".join(letter for letter in ascii_lowercase if letter not in RANKS + _SUITS)
_TOKEN = re.compile(rf"(?:\[[^\[\]]*\]|\$[^-+]?|[{RANKS}*{_RANK_VARIABLES}])[{_SUITS}]?|.")
_RANK_MACROS = {
    "b": "a-j", "m": "t-7", "z": "6-2", "r": "a-t", "f": "k-j", "n": "k-9", "w": "a,5-2", "l": "a,8-2",
}  # fmt: skip
_DECK, _CLUBS = (1 << 52) - 1, int("1" * 13, 16)
_HEIGHTS = {rank: height for height, rank in enumerate(RANKS)}
_CARDS = (
    {"": _DECK}
    | {rank: 15 << 4 * height for rank, height in _HEIGHTS.items()}
    | {suit: _CLUBS << place for place, suit in enumerate(SUIT_LETTERS)}
)


class PatternError(RangeError):
    """A fault at some offset into the pattern."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class _Slot(NamedTuple):
    """A rank or a suit is a letter, a variable, or "" for any."""

    rank: str  # as written outside brackets
    suit: str
    choices: frozenset[tuple[str, str]]  # of a rank and a suit: a card may fit any of them
    letters: frozenset[str]  # of all the choices


_Row = list[_Slot]
# By their text: every slot that has no bracket. The macros are added below.
_SLOTS = {
    rank + suit: _Slot(name, suit, frozenset([(name, suit)]), frozenset(name + suit))
    for rank in ("", "*", *RANKS, *_RANK_VARIABLES)
    for name in [rank.strip("*")]
    for suit in ("", *_SUITS)
    if rank or suit
}


def has_only_bare_x(text: str) -> bool:
    """Whether x is the only suit variable of a pattern, and is a slot by itself somewhere, as in QdQcxx."""
    return "x" in text and "x" in _TOKEN.findall(text) and not re.search("[wyz]", text)


def _either(slots: _Row) -> _Slot:
    _, _, choices, letters = zip(*slots, strict=True)
    return _Slot("", "", frozenset().union(*choices), frozenset().union(*letters))


@cache  # only some thousands of texts are valid
def _read_item(text: str) -> _Slot:
    row, steps = _read_span(text)
    if len(row) > 1:
        raise PatternError("a bracket is one slot: put commas between its cards")
    return _either([_shifted(row, step)[0] for step in steps])


def _read_list(text: str, offset: int) -> _Slot:
    slots = []
    for item in text.split(","):
        try:
            slots.append(_read_item(item))
        except PatternError as error:
            error.offset += offset
            raise
        offset += len(item) + 1
    return _either(slots) if len(slots) > 1 else slots[0]


def _read_bracket(token: str, offset: int) -> _Row:
    """Read a list, with any suit after it."""
    if token[0] == "$":
        raise PatternError("not a macro", offset)
    inner, closer, suit = token[1:].partition("]")
    if not inner:
        cause = "the bracket is empty" if closer else "not a rank, a suit or a bracket that is closed"
        raise PatternError(cause, offset)
    slot = _read_list(inner, offset + 1)
    if not suit:
        return [slot]
    # A bracket of ranks takes the suit after it, as a rank does.
    if slot.letters.isdisjoint(_SUITS):
        return [_Slot("", "", frozenset([(rank, suit) for rank, _ in slot.choices]), slot.letters | {suit})]
    return [slot, _SLOTS[suit]]


def _shifted(row: _Row, step: int) -> _Row:
    return [_SLOTS[RANKS[_HEIGHTS[slot.rank] + step] + slot.suit] if slot.rank in _HEIGHTS else slot for slot in row]


def _read_span(text: str) -> tuple[_Row, range]:
    """Give the first row, and the steps by which its ranks move."""
    first: _Row = []
    row, sign, start, at = first, "", 0, 0
    for token in _TOKEN.findall(text):
        if token in _SLOTS:
            row.append(_SLOTS[token])
        elif token in "+-" and not sign:
            row, sign, start = [], token, at + 1
        else:
            row += _read_bracket(token, at)
        if len(row) > 6:
            raise PatternError("the pattern has more slots than a hand has cards", start)
        at += len(token)
    if not first:
        raise PatternError("a pattern is missing")
    if not sign:
        return first, range(1)
    if not (heights := [_HEIGHTS[slot.rank] for slot in first if slot.rank in _HEIGHTS]):
        raise PatternError("a span needs a rank to move")
    down, up = -min(heights), 12 - max(heights)
    if not row:
        return first, range(up + 1) if sign == "+" else range(down, 1)
    step = next((_HEIGHTS[slot.rank] for slot in row if slot.rank in _HEIGHTS), 0) - heights[0]
    if sign == "+" or not down <= step <= up or _shifted(first, step) != row:
        raise PatternError("a span moves every rank together, as in AA-TT or JT98-8765")
    return first, range(min(step, 0), max(step, 0) + 1)


_SLOTS |= {
    f"${name}{suit}": _read_bracket(f"[{ranks}]{suit}", 0)[0]
    for name, ranks in _RANK_MACROS.items()
    for suit in ("", *_SUITS)
}


def _alike(row: _Row, variables: frozenset[str]) -> list[str]:
    """Group rank variables that can trade values, such as all of RONP, so that only one order of them is tried."""
    groups: dict[object, str] = defaultdict(str)
    # A suit variable that comes only once can trade along with its rank.
    lone = [suit for suit in _SUIT_VARIABLES if sum(suit in slot.letters for slot in row) == 1]
    for name in sorted(variables):
        slots = [slot for slot in row if name in slot.letters]
        suits = tuple(sorted("?" if slot.suit in lone else slot.suit for slot in slots))
        groups[suits if all(slot.rank for slot in slots) else name] += name
    return list(groups.values())


def _assignments(groups: list[str], ranks: list[str]) -> Iterator[tuple[str, ...]]:
    if not groups:
        yield ()
        return
    for chosen in combinations(ranks, len(groups[0])):
        for others in _assignments(groups[1:], [rank for rank in ranks if rank not in chosen]):
            yield chosen + others


class Pattern:
    """`count` is how many rows of slots it stands for, at most."""

    __slots__ = ("_rank_groups", "_row", "_steps", "_suit_names", "count")

    def __init__(self, text: str, size: int) -> None:
        row, self._steps = _read_span(text)
        if len(row) > size:
            raise PatternError(f"the pattern has {len(row)} slots, but a hand has {size} cards")
        ranks, suits, _, letters = zip(*row, strict=True)
        used: frozenset[str] = frozenset().union(*letters)
        self._row, self._suit_names, self.count = row, "".join(used.intersection(_SUIT_VARIABLES)), len(self._steps)
        self._rank_groups: list[str] = []
        if self._suit_names:
            self.count *= perm(len(set(SUIT_LETTERS).difference(suits)), len(self._suit_names))
        if names := used.intersection(_RANK_VARIABLES):
            self._rank_groups = _alike(row, names)
            orders = prod(factorial(len(group)) for group in self._rank_groups)
            self.count *= perm(len(set(RANKS).difference(ranks)), len(names)) // orders

    def rows(self, size: int) -> Iterator[tuple[int, ...]]:
        """Give each different row, with its missing slots wild."""
        if not self.count:
            return
        seen, cards, wild = set(), _CARDS.copy(), [_DECK] * (size - len(self._row))
        names = "".join(self._rank_groups) + self._suit_names
        for step in self._steps:
            row = _shifted(self._row, step)
            named = {letter for slot in row for letter in slot.rank + slot.suit}
            ranks, suits = ([letter for letter in letters if letter not in named] for letters in (RANKS, SUIT_LETTERS))
            for chosen in product(_assignments(self._rank_groups, ranks), permutations(suits, len(self._suit_names))):
                cards.update(zip(names, map(_CARDS.__getitem__, chosen[0] + chosen[1]), strict=True))
                slots = [reduce(or_, [cards[rank] & cards[suit] for rank, suit in slot.choices]) for slot in row]
                if (filled := (*sorted(slots), *wild)) not in seen:
                    seen.add(filled)
                    yield filled
