"""Reads Omaha range text, which docs/omaha.md describes.

The whole text is parsed before any hand is matched, so that a fault or an excess is refused at once.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import comb
from operator import or_
from typing import NoReturn

import numpy as np

from pokereval._base.errors import RangeError, foreign_letter, quoted
from pokereval._base.limits import MOST_NESTING, MOST_PATTERNS, MOST_RANGE_LETTERS, MOST_WEIGHTS
from pokereval._native.ranges.patterns import add_matches, empty_set, numbers_in
from pokereval._ranges.omaha.hand_lists import read_hand_list
from pokereval._ranges.omaha.patterns import RANKS, Pattern, PatternError
from pokereval._ranges.omaha.sets import Bits, WeightedHands, weighted
from pokereval._ranges.omaha.suit_classes import ORDERED_SIZES, top_share
from pokereval._ranges.reading import read_weight
from pokereval._ranges.tokens import NUMBER

# The hands that have each weight. A hand that is under several has the largest.
_ByWeight = dict[float, Bits]
_Term = Callable[[], _ByWeight]

_SUIT_MACROS = {"ds": ":xxyy", "ss": ":xxyz", "np": "!rr", "op": ":rron", "tp": ":rroo", "nt": "!rrr"}
_SHORTHANDS = {"ds": ":xxyy", "ss": ":xxyz!xxyy", "r": ":wxyz"}
_SUIT_MACRO = re.compile(rf"\$({'|'.join(_SUIT_MACROS)})")
_PATTERN = re.compile(rf"(?:\[[^\[\]]*\]|(?!{_SUIT_MACRO.pattern})[^,:!@()])+")
_SHARE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})%")
_WEIGHT = re.compile(rf"@({NUMBER})%?")
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤–;", "cdhscdhs-,")
# A line's end separates two terms, unless an operator or a bracket is beside it.
_PIECE = re.compile(
    r"(?P<ten>(?<![0-9.@e])10(?![0-9.]*%))|(?P<line>(?<=[^\s,;:!@(\[])\s*[\r\n](?=\s*[^\s,;:!@)\]]))|[^\s\ufeff\ufe0e\ufe0f]"
)


def _union(terms: list[_Term]) -> _ByWeight:
    united: _ByWeight = {}
    for term in terms:
        for weight, hands in term().items():
            united[weight] = united[weight] | hands if weight in united else hands
    return united


def _at_least(hands: _ByWeight, weights: list[float]) -> Iterator[Bits]:
    """Give the hands that weigh at least each of some falling weights."""
    so_far = np.zeros((), np.uint64)
    for weight in weights:
        so_far = so_far | hands.get(weight, np.uint64(0))
        yield so_far


def _narrowed(first: _Term, steps: list[tuple[str, _Term]]) -> _ByWeight:
    """Apply : and ! from the left. The first keeps the smaller weight."""
    hands = first()
    for sign, term in steps:
        others = term()
        if sign == "!":
            named = reduce(or_, (bits for weight, bits in others.items() if weight), np.zeros((), np.uint64))
            hands = {weight: bits & ~named for weight, bits in hands.items()}
        else:
            weights = sorted({*hands, *others}, reverse=True)
            both = zip(weights, _at_least(hands, weights), _at_least(others, weights), strict=True)
            hands = {weight: ours & theirs for weight, ours, theirs in both}
    return hands


def _with_weight(term: _Term, weight: float) -> _ByWeight:
    return {weight: term()[1.0]}


def _matches(pattern: Pattern, size: int) -> _ByWeight:
    hands = empty_set(size)
    for row in pattern.rows():
        add_matches(row, hands)
    return {1.0: hands}


class _Parser:
    """Each method that parses returns a function that will compute its hands."""

    def __init__(self, text: str, size: int, game: str) -> None:
        self.given, self.size, self.game = text, size, game
        pieces = list(_PIECE.finditer(text))
        letters = ["t" if piece["ten"] else "," if piece["line"] else piece[0] for piece in pieces]
        self.text = "".join(letter.lower() if letter.isascii() else letter for letter in letters).translate(_SYMBOLS)
        self.positions = [*(piece.start() for piece in pieces), len(text)]  # in the user's text
        self.at = self.patterns = self.weights = self.depth = 0

    def fail(self, cause: object, at: int | None = None) -> NoReturn:
        position = self.positions[min(self.at if at is None else at, len(self.text))]
        word = re.match(r".[^\s,:!@()]*", self.given[position : position + 50])
        place = f"{quoted(word[0])} at position {position}" if word else f"at the end, position {position}"
        raise RangeError(f"{place}: {cause}{foreign_letter(word and word[0])}")

    def next_is(self, signs: str) -> bool:
        return self.text[self.at : self.at + 1] in [*signs]

    def whole(self) -> _Term:
        term = self.union()
        if self.at < len(self.text):
            self.fail("this closes nothing" if self.next_is(")") else "an operator is missing before this")
        return term

    def union(self) -> _Term:
        terms, weights = [], set()
        while True:
            earlier, term = self.weights, self.narrowing()
            if self.next_is("@"):
                if self.weights > earlier:
                    self.fail("a weight inside another could multiply it or replace it: give each hand one")
                weights.add(weight := self.weight())
                term = partial(_with_weight, term, weight)
            terms.append(term)
            if not self.next_is(","):
                break
            self.at += 1
            if self.at == len(self.text) or self.next_is(")"):
                break
        self.weights += len(weights)
        if self.weights > MOST_WEIGHTS[self.size]:
            self.fail(f"a range of patterns has at most {MOST_WEIGHTS[self.size]:,} different weights")
        return partial(_union, terms)

    def weight(self) -> float:
        if not (found := _WEIGHT.match(self.text, self.at)):
            self.fail("@ takes a percentage")
        try:
            weight = read_weight(found[1], True)
        except RangeError as error:
            self.fail(error)
        self.at = found.end()
        return weight

    def narrowing(self) -> _Term:
        is_implied = self.next_is(":!") or _SUIT_MACRO.match(self.text, self.at)
        first, steps = self.pattern("*") if is_implied else self.operand(), []
        while True:
            if macro := _SUIT_MACRO.match(self.text, self.at):
                steps += self.written_out(_SUIT_MACROS[macro[1]])
                self.at = macro.end()
            elif self.next_is(":!"):
                sign, self.at = self.text[self.at], self.at + 1
                steps.append((sign, self.operand()))
            else:
                return partial(_narrowed, first, steps)

    def written_out(self, text: str) -> list[tuple[str, _Term]]:
        return [(sign, self.pattern(letters)) for sign, letters in re.findall(r"([:!])(\w+)", text)]

    def operand(self) -> _Term:
        if self.next_is("("):
            return self.group()
        if macro := _SUIT_MACRO.match(self.text, self.at):
            self.at = macro.end()
            return partial(_narrowed, self.pattern("*"), self.written_out(_SUIT_MACROS[macro[1]]))
        if not (found := _PATTERN.match(self.text, self.at)):
            self.fail("a pattern is missing")
        term = self.share(found[0]) if "%" in found[0] else self.shorthand(found[0])
        self.at = found.end()
        return term

    def group(self) -> _Term:
        start, self.at, self.depth = self.at, self.at + 1, self.depth + 1
        if self.depth > MOST_NESTING:
            self.fail(f"parentheses nest at most {MOST_NESTING} deep", start)
        term = self.union()
        if not self.next_is(")"):
            self.fail("the parenthesis is never closed", start)
        self.at, self.depth = self.at + 1, self.depth - 1
        return term

    def share(self, text: str) -> _Term:
        if re.search(r"%[0-9]+h$", text):
            self.fail("ProPokerTools' orderings for a number of players are its own data: write a plain percentage")
        ends = [_SHARE.fullmatch(end) for end in text.split("-", 1)]
        percents = [float(end[1]) for end in ends if end]
        if len(percents) < len(ends) or max(percents) > 100:
            self.fail("a share is a percentage up to 100, such as 15% or 10%-30%")
        if self.size not in ORDERED_SIZES:
            self.fail(f"hands of {self.size} cards have no ordering, so no percentages")
        self.count(MOST_PATTERNS[self.size] // 200)
        return lambda: {1.0: top_share(self.game, self.size, percents)}

    def shorthand(self, text: str) -> _Term:
        if undefined := re.search(r"\$[012]g|\{", text):
            name = "{}" if undefined[0] == "{" else undefined[0]
            self.fail(f"{name} is not supported, since no definition of it is published", self.at + undefined.start())
        if (wild := re.fullmatch(f"([{RANKS}]+)(x+)", text)) and len(text) == self.size:
            ranks, count = wild[1].upper(), len(wild[2])
            self.fail(
                f"to players the x is any card, and to ProPokerTools it is a suit: write {ranks}{'*' * count} "
                f"or {ranks}x{'*x' * (count - 1) if count > 1 else '*'}"
            )
        found = re.fullmatch(f"([{RANKS}*]+)(ds|ss|r)", text)
        if found and len(found[1]) == self.size:
            if found[2] == "r" and self.size > 4:
                self.fail(f"{self.size} cards cannot each have a suit of their own")
            return partial(_narrowed, self.pattern(found[1]), self.written_out(_SHORTHANDS[found[2]]))
        if found and len(found[1]) < self.size and found[2] != "r":
            ranks, first, second = found[1].upper(), found[2][0], found[2][1]
            self.fail(
                f"this could be a shape or two suits: write {ranks.ljust(self.size, '*')}{found[2]} or "
                f"{ranks}{first}*{second}"
            )
        if text == "none":
            return partial(_narrowed, self.pattern("*"), [("!", self.pattern("*"))])
        if hand := re.fullmatch(f"(?:[{RANKS}][cdhs])+", text):
            cards = re.findall("..", hand[0])
            if len(set(cards)) < len(cards):
                self.fail("a card appears twice")
        return self.pattern("*" if text in ("random", "any") else text)

    def pattern(self, text: str) -> _Term:
        try:
            pattern = Pattern(text, self.size)
        except PatternError as error:
            self.fail(error, self.at + error.offset)
        self.count(max(pattern.count, 1))
        return partial(_matches, pattern, self.size)

    def count(self, patterns: int) -> None:
        self.patterns += patterns
        if self.patterns > MOST_PATTERNS[self.size]:
            self.fail(
                f"a range of {self.size} cards has at most {MOST_PATTERNS[self.size]:,} patterns, once spans "
                "and variables are written out"
            )


def is_notation(text: str, size: int) -> bool:
    """Whether the text parses, which is quick to find out."""
    try:
        return len(text) <= MOST_RANGE_LETTERS and _Parser(text, size, "omaha").whole() is not None
    except RangeError:
        return False


def read_omaha_range(text: str, size: int, game: str) -> WeightedHands:
    if listed := read_hand_list(text, size):
        return listed
    if len(text) > MOST_RANGE_LETTERS:
        raise RangeError(
            f"range text has at most {MOST_RANGE_LETTERS:,} characters unless it only lists hands, not {len(text):,}"
        )
    by_weight = _Parser(text, size, game).whole()()
    by_weight = {weight: bits for weight, bits in sorted(by_weight.items()) if weight and bits.ndim}
    numbers = numbers_in(reduce(or_, by_weight.values(), empty_set(size)))
    if set(by_weight) <= {1.0}:
        return WeightedHands(numbers, None)
    weights = np.zeros(comb(52, size))
    for weight, bits in by_weight.items():
        weights[numbers_in(bits)] = weight
    return weighted(numbers, weights[numbers])
