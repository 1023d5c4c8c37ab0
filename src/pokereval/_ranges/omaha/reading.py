"""Reads Omaha range text, which docs/omaha.md describes.

The whole text is parsed before any hand is matched, so that a fault or an excess is refused at once.
"""

import re
from functools import cache, partial
from itertools import islice
from math import comb
from string import ascii_lowercase, ascii_uppercase
from typing import NoReturn

from pokereval._base.budget import spend
from pokereval._base.errors import RangeError, foreign_letter, quoted
from pokereval._base.limits import MOST_NESTING, MOST_OMAHA_NS, MOST_PATTERNS, MOST_RANGE_LETTERS, MOST_WEIGHTS
from pokereval._cards.entries import joker_advice
from pokereval._ranges.omaha.hand_lists import read_hand_list
from pokereval._ranges.omaha.patterns import RANKS, Pattern, PatternError, has_only_bare_x
from pokereval._ranges.omaha.sets import WeightedHands
from pokereval._ranges.omaha.suit_classes import ORDERED_SIZES
from pokereval._ranges.omaha.terms import Steps, Term, add_narrowed, add_pattern, add_share, add_union, hands_of
from pokereval._ranges.tokens import LETTER_NS, NUMBER
from pokereval._ranges.weights import check_commas, read_weight

_SUIT_MACROS = {
    "ds": ":xxyy", "ss": ":xxyz", "np": "!rr", "op": ":rron", "tp": ":rroo", "nt": "!rrr", "s": ":xx", "o": ":xy",
}  # fmt: skip
_SHORTHANDS = {"ds": ":xxyy", "ss": ":xxyz!xxyy", "r": ":wxyz"}
_SUIT_MACRO = re.compile(rf"\$({'|'.join(_SUIT_MACROS)})")  # $ss and $op are tried before $s and $o
_PATTERN = re.compile(rf"(?:[^,:!@()\n\[$]+|\[[^\[\]]*\]|(?!{_SUIT_MACRO.pattern})[\[$])+")
_SHARE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})%")
_WEIGHT = re.compile(rf"@({NUMBER})%?")
_UNDEFINED = re.compile(r"\$[012]g|\{")
_SHORTHAND = re.compile(f"(?P<wild>[{RANKS}]+)x+|(?P<ranks>[{RANKS}*]+)(?P<shape>ds|ss|r)|(?:[{RANKS}][cdhs])+")
# In a seat's text: any letters make a pattern, so a word would be read as one, and players write x for any card.
_WORD = re.compile(r"(?=[a-z0-9]*[befgilmnpuv])(?!(?:random|any|none)\b)[a-z0-9]+(?=[,@\n])")
# Such as "away" and "ok": a pattern's first suit variable is x, and it has O only twice or beside R.
_PLAIN_WORD = re.compile(r"(?i:(?=[^x]*[wyz][^x]*$|[^or]*o[^or]*$)(?!any$))(?:[A-Z]?[a-z]+|[A-Z]+)")

_TEN = re.compile(r"10(?<![0-9.@e]10)(?<![0-9.][eE]-10)(?![0-9.]*%)")
# A line's end separates two terms, unless an operator or a bracket is beside it.
_LINE = re.compile(r"(?<=[^\s,;:!@(\[])[^\S\r\n]*[\r\n](?=\s*[^\s,;:!@)\]])")
_SPELLINGS = str.maketrans("♣♦♥♠♧♢♡♤–;\ufeff\ufe0e\ufe0f" + ascii_uppercase, "cdhscdhs-,   " + ascii_lowercase)

# For the estimate of work, as measured on one core.
_PASS_NS = {4: 10e3, 5: 60e3, 6: 400e3}  # through a whole set of hands, to match a row or to combine two sets
_SHARE_NS = 40


class _Parser:
    """Each method that parses returns a function that will compute its hands, and counts the work that this will be.

    `is_seat` says that the text stands for a player, and so may not have been meant as notation.
    """

    def __init__(self, text: str, size: int, game: str, is_seat: bool = False) -> None:
        self.given, self.size, self.game, self.is_seat, self.has_share = text, size, game, is_seat, False
        # Every letter stays in its place here, so that a fault can be found in the user's text.
        self.spaced = _TEN.sub("t ", _LINE.sub(lambda line: ",".ljust(len(line[0])), text)).translate(_SPELLINGS)
        self.text = "".join(self.spaced.split()) + "\n"  # which marks the end
        self.at = self.patterns = self.weights = self.depth = 0
        self.ns, self.read_pattern = 0.0, cache(partial(Pattern, size=size))

    def fail(self, cause: object, at: int | None = None) -> NoReturn:
        letter = next(islice(re.finditer(r"\S", self.spaced), self.at if at is None else at, None), None)
        position = letter.start() if letter else len(self.given)
        word = re.match(r".[^\s,:!@()]*", self.given[position : position + 50])
        place = f"{quoted(word[0])} at position {position}" if word else f"at the end, position {position}"
        raise RangeError(f"{place}: {cause}{foreign_letter(word and word[0])}{joker_advice(self.given)}")

    def whole(self) -> Term:
        check_commas(self.given)
        term = self.union()
        if (sign := self.text[self.at]) != "\n":
            self.fail("this closes nothing" if sign == ")" else "an operator is missing before this")
        return term

    def union(self) -> Term:
        terms, weights = [], set()
        while True:
            earlier, term, weight = self.weights, self.narrowing(), 1.0
            if self.text[self.at] == "@":
                if self.weights > earlier:
                    self.fail("a weight inside another could multiply it or replace it: give each hand one")
                weights.add(weight := self.weight())
            terms.append((term, weight))
            if self.text[self.at] != ",":
                break
            self.at += 1
            if self.text[self.at] in ")\n":
                break
        if not weights and len(terms) == 1:
            return term
        self.weights += len(weights)
        if self.weights > MOST_WEIGHTS[self.size]:
            self.fail(f"a range of patterns has at most {MOST_WEIGHTS[self.size]:,} different weights")
        return partial(add_union, terms)

    def weight(self) -> float:
        if not (found := _WEIGHT.match(self.text, self.at)):
            self.fail("@ takes a percentage")
        try:
            weight = read_weight(found[1], True)
        except RangeError as error:
            self.fail(error)
        self.at = found.end()
        return weight

    def narrowing(self) -> Term:
        start, text = self.weights, self.text
        if self.is_seat and not self.depth:
            self.check_meant()
        first = self.pattern("*") if text[self.at] in ":!" or self.macro() else self.operand()
        if text[self.at] not in ":!$":
            return first
        steps = [(":", first)]
        while True:
            if (sign := text[self.at]) in ":!":
                self.at, earlier = self.at + 1, self.weights
                steps.append((sign, self.operand()))
                if start < earlier < self.weights and sign == ":":  # both sides have weights
                    self.add_passes(2 * (self.weights - start))
            elif macro := self.macro():
                steps += self.written_out(_SUIT_MACROS[macro[1]])
                self.at = macro.end()
            else:
                return self.narrowed(steps, self.weights - start)

    def check_meant(self) -> None:
        """Refuse a term of a seat's text that is notation only by accident."""
        if _WORD.match(self.text, self.at) or _PLAIN_WORD.fullmatch(self.given.strip()):
            self.fail(
                "this looks like a word, and its letters would be variables: leave an empty seat blank, "
                'write "random" for any hand, and put a pattern in parentheses'
            )
        if (found := _PATTERN.match(self.text, self.at)) and has_only_bare_x(found[0]):
            self.fail(
                "to players an x is any card, and in the notation it is a suit: write * for any card, or put the "
                "pattern in parentheses"
            )

    def narrowed(self, steps: Steps, weights: int = 0) -> Term:
        self.add_passes(len(steps) + 2 * weights)
        return partial(add_narrowed, steps)

    def macro(self) -> re.Match[str] | None:
        return _SUIT_MACRO.match(self.text, self.at) if self.text[self.at] == "$" else None

    def written_out(self, text: str) -> Steps:
        return [(sign, self.pattern(letters)) for sign, letters in re.findall(r"([:!])([^:!]+)", text)]

    def operand(self) -> Term:
        if self.text[self.at] == "(":
            return self.group()
        if found := _PATTERN.match(self.text, self.at):
            term = self.share(found[0]) if "%" in found[0] else self.shorthand(found[0])
        elif found := self.macro():
            term = self.narrowed(self.written_out(":*" + _SUIT_MACROS[found[1]]))
        else:
            self.fail("a pattern is missing")
        self.at = found.end()
        return term

    def group(self) -> Term:
        start, self.at, self.depth = self.at, self.at + 1, self.depth + 1
        if self.depth > MOST_NESTING:
            self.fail(f"parentheses nest at most {MOST_NESTING} deep", start)
        term = self.union()
        if self.text[self.at] != ")":
            self.fail("the parenthesis is never closed", start)
        self.at, self.depth = self.at + 1, self.depth - 1
        return term

    def share(self, text: str) -> Term:
        if re.search(r"%[0-9]+h$", text):
            self.fail("ProPokerTools' orderings for a number of players are its own data: write a plain percentage")
        ends = [_SHARE.fullmatch(end) for end in text.split("-", 1)]
        percents = [float(end[1]) for end in ends if end]
        if len(percents) < len(ends) or max(percents) > 100:
            self.fail("a share is a percentage up to 100, such as 15% or 10%-30%")
        if self.size not in ORDERED_SIZES:
            self.fail(f"hands of {self.size} cards have no ordering, so no percentages")
        self.has_share |= percents != [100]
        # A percentage costs some passes, and more for each hand that it takes.
        width = abs(percents[0] - sum(percents[1:])) / 100
        self.count(1, 20 + width * comb(52, self.size) * _SHARE_NS / _PASS_NS[self.size])
        return partial(add_share, self.game, percents)

    def shorthand(self, text: str) -> Term:
        if undefined := _UNDEFINED.search(text):
            name = "{}" if undefined[0] == "{" else undefined[0]
            self.fail(f"{name} is not supported, since no definition of it is published", self.at + undefined.start())
        if text == "none":
            return self.narrowed(self.written_out(":*!*"))
        if not (found := _SHORTHAND.fullmatch(text)):
            return self.pattern("*" if text in ("random", "any") else text)
        if wild := found["wild"]:
            if len(text) == self.size:
                ranks, count = wild.upper(), len(text) - len(wild)
                self.fail(
                    f"to players the x is any card, and to ProPokerTools it is a suit: write {ranks}{'*' * count} "
                    f"or {ranks}x{'*x' * (count - 1) if count > 1 else '*'}"
                )
        elif shape := found["shape"]:
            if len(ranks := found["ranks"]) == self.size:
                if shape == "r" and self.size > 4:
                    self.fail(f"{self.size} cards cannot each have a suit of their own")
                return self.narrowed(self.written_out(f":{ranks}{_SHORTHANDS[shape]}"))
            if len(ranks) < self.size and shape != "r":
                self.fail(
                    f"this could be a shape or two suits: write {ranks.upper().ljust(self.size, '*')}{shape} or "
                    f"{ranks.upper()}{shape[0]}*{shape[1]}"
                )
        elif 2 * len({text[at : at + 2] for at in range(0, len(text), 2)}) < len(text):
            self.fail("a card appears twice")
        return self.pattern(text)

    def pattern(self, text: str) -> Term:
        try:
            pattern = self.read_pattern(text)
        except PatternError as error:
            self.fail(error, self.at + error.offset)
        # Lists can overlap so that a card has to be tried in each of them.
        self.count(pattern.count or 1, 1 + text.count("[") / 2 if "," in text else 1)
        return partial(add_pattern, pattern)

    def count(self, patterns: int, passes_each: float) -> None:
        self.patterns += patterns
        if self.patterns > MOST_PATTERNS[self.size]:
            self.fail(
                f"a range of {self.size} cards has at most {MOST_PATTERNS[self.size]:,} patterns, once spans "
                "and variables are written out"
            )
        self.add_passes(patterns * passes_each)

    def add_passes(self, passes: float) -> None:
        self.ns += passes * _PASS_NS[self.size]
        if self.ns > MOST_OMAHA_NS:
            self.fail(
                f"a range may take an estimated {MOST_OMAHA_NS / 1e9:g} seconds to work out, and this one needs more: "
                "use fewer patterns, percentages, or weights under : and !, or read it in parts and join them with |"
            )


def is_notation(text: str, size: int, is_seat: bool = False) -> bool:
    """Whether the text parses, which is quick to find out."""
    try:
        return len(text) <= MOST_RANGE_LETTERS and _Parser(text, size, "omaha", is_seat).whole() is not None
    except RangeError:
        return False


def read_omaha_range(text: str, size: int, game: str, is_seat: bool) -> tuple[WeightedHands, bool]:
    """Give the hands, and whether a percentage chose some by the game's ordering."""
    spend(LETTER_NS * len(text) + 5 * comb(52, size))
    if listed := read_hand_list(text, size):
        return listed, False
    if len(text) > MOST_RANGE_LETTERS:
        raise RangeError(
            f"range text has at most {MOST_RANGE_LETTERS:,} characters unless it only lists hands, not {len(text):,}"
        )
    parser = _Parser(text, size, game, is_seat)
    whole = parser.whole()
    spend(parser.ns)
    return hands_of(whole, size), parser.has_share
