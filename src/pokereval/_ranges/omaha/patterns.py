"""One pattern of Omaha notation, such as AxAyxy, JT98-8765 or [T+][T+], as the rows of slots that it stands for.

A slot is the cards that fit it, with the bit 1 << card for each. The text is in lower case, without spaces.
"""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import permutations, product
from math import perm
from operator import or_
from typing import NamedTuple

from pokereval._base.errors import RangeError
from pokereval._cards.names import RANK_LETTERS, SUIT_LETTERS

RANKS = RANK_LETTERS.lower()
_RANK_VARIABLES, _SUIT_VARIABLES = "ron", "wxyz"
_ATOM = re.compile(rf"([{RANKS}*{_RANK_VARIABLES}]?)([{SUIT_LETTERS}{_SUIT_VARIABLES}]?)")
_SLOT = re.compile(r"\[(?P<list>[^\[\]]*)\]|\$(?P<macro>.?)")
_RANK_MACROS = {
    "b": "a-j", "m": "t-7", "z": "6-2", "r": "a-t", "f": "k-j", "n": "k-9", "w": "a,5-2", "l": "a,8-2",
}  # fmt: skip
_DECK, _CLUBS = (1 << 52) - 1, int("1" * 13, 16)


class PatternError(RangeError):
    """A fault at some offset into the pattern."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class _Atom(NamedTuple):
    rank: str  # a letter, a variable, or "" for any
    suit: str


class _Slot(NamedTuple):
    atoms: tuple[_Atom, ...]  # a card may fit any of them
    is_bracket: bool


_Row = tuple[_Slot, ...]


def _read_row(text: str, offset: int) -> _Row:
    slots, at = [], 0
    while at < len(text):
        if bracket := _SLOT.match(text, at):
            inner = _RANK_MACROS.get(bracket["macro"], "") if bracket["list"] is None else bracket["list"]
            if not inner:
                raise PatternError(
                    "the bracket is empty" if bracket["list"] is not None else "not a macro", offset + at
                )
            atoms, at = _read_list(inner, offset + at + 1), bracket.end()
            # A bracket of ranks takes the suit after it, as a rank does.
            if text[at : at + 1] in [*SUIT_LETTERS, *_SUIT_VARIABLES] and not any(atom.suit for atom in atoms):
                atoms, at = tuple(atom._replace(suit=text[at]) for atom in atoms), at + 1
            slots.append(_Slot(atoms, True))
        elif (atom := _ATOM.match(text, at)) and atom[0]:
            slots.append(_Slot((_Atom(atom[1].strip("*"), atom[2]),), False))
            at = atom.end()
        else:
            raise PatternError("not a rank, a suit or a bracket that is closed", offset + at)
        if len(slots) > 6:
            raise PatternError("the pattern has more slots than a hand has cards", offset)
    if not slots:
        raise PatternError("a pattern is missing", offset)
    return tuple(slots)


def _read_list(text: str, offset: int) -> tuple[_Atom, ...]:
    atoms: list[_Atom] = []
    for item in text.split(","):
        rows = _read_span(item, offset)
        if len(rows[0]) > 1:
            raise PatternError("a bracket is one slot: put commas between its cards", offset)
        atoms += [atom for row in rows for atom in row[0].atoms]
        offset += len(item) + 1
    return tuple(dict.fromkeys(atoms))


def _literal_ranks(row: _Row) -> list[int]:
    return [RANKS.index(rank) for slot in row if not slot.is_bracket and (rank := slot.atoms[0].rank) in [*RANKS]]


def _shifted(row: _Row, step: int) -> _Row:
    def moved(slot: _Slot) -> _Slot:
        rank, suit = slot.atoms[0]
        is_literal = not slot.is_bracket and rank in [*RANKS]
        return _Slot((_Atom(RANKS[RANKS.index(rank) + step], suit),), False) if is_literal else slot

    return tuple(map(moved, row))


def _read_span(text: str, offset: int) -> list[_Row]:
    sign = re.search(r"[-+](?![^\[]*\])", text)
    if not sign:
        return [_read_row(text, offset)]
    row, rest = _read_row(text[: sign.start()], offset), text[sign.end() :]
    if not (ranks := _literal_ranks(row)):
        raise PatternError("a span needs a rank to move", offset)
    steps = range(13 - max(ranks)) if sign[0] == "+" else range(-min(ranks), 1)
    if rest:
        last = _read_row(rest, offset + sign.end())
        distances = [step for step in range(-min(ranks), 13 - max(ranks)) if _shifted(row, step) == last]
        if sign[0] == "+" or not distances:
            raise PatternError("a span moves every rank together, as in AA-TT or JT98-8765", offset)
        steps = range(min(distances[0], 0), max(distances[0], 0) + 1)
    return [_shifted(row, step) for step in steps]


def _choices(row: _Row, part: int, variables: str, values: str) -> tuple[list[str], list[str]]:
    """List a row's variables for ranks or for suits, and the values that its literals leave to them."""
    used = {atom[part] for slot in row for atom in slot.atoms}
    literals = {slot.atoms[0][part] for slot in row if not slot.is_bracket}
    return [name for name in variables if name in used], [value for value in values if value not in literals]


def _cards(atom: _Atom, values: dict[str, str]) -> int:
    rank, suit = values.get(atom.rank, atom.rank), values.get(atom.suit, atom.suit)
    return (15 << 4 * RANKS.index(rank) if rank else _DECK) & (_CLUBS << SUIT_LETTERS.index(suit) if suit else _DECK)


class Pattern:
    """`count` is how many rows of slots it stands for, at most."""

    def __init__(self, text: str, size: int) -> None:
        self._size, self._rows = size, _read_span(text, 0)
        if len(self._rows[0]) > size:
            raise PatternError(f"the pattern has {len(self._rows[0])} slots, but a hand has {size} cards")
        self._variables = [
            (_choices(row, 0, _RANK_VARIABLES, RANKS), _choices(row, 1, _SUIT_VARIABLES, SUIT_LETTERS))
            for row in self._rows
        ]
        self.count = sum(
            perm(len(ranks), len(rank_names)) * perm(len(suits), len(suit_names))
            for (rank_names, ranks), (suit_names, suits) in self._variables
        )

    def rows(self) -> Iterator[tuple[int, ...]]:
        """Give each different row, with its missing slots wild."""
        seen = set()
        for row, ((rank_names, ranks), (suit_names, suits)) in zip(self._rows, self._variables, strict=True):
            for chosen in product(permutations(ranks, len(rank_names)), permutations(suits, len(suit_names))):
                values = dict(zip(rank_names + suit_names, chosen[0] + chosen[1], strict=True))
                slots = [reduce(or_, (_cards(atom, values) for atom in slot.atoms)) for slot in row]
                if (filled := (*sorted(slots), *[_DECK] * (self._size - len(slots)))) not in seen:
                    seen.add(filled)
                    yield filled
