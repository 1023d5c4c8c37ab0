"""Reads range text. docs/ranges.md lists the notation. Nothing is skipped, and nothing is guessed."""

import re
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import RangeError, foreign_letter, quoted
from pokereval._base.limits import MOST_RANGE_LETTERS
from pokereval._cards.entries import joker_advice
from pokereval._ranges.combos import COMBO_COUNT
from pokereval._ranges.tokens import HANDS, NUMBER, SHARE, combos_of, plus_meanings

UNNAMED = -1.0  # the weight of a combo that the text says nothing of
ROUNDED_ONE = 1.01  # exports round their weights


def _pattern(text: str) -> re.Pattern[str]:
    # ASCII, or the Kelvin sign would match k.
    return re.compile(text.replace("~", r"\s\xa0\ufeff"), re.IGNORECASE | re.ASCII)


_ENDS = r"(?=[~,;\[)]|\Z)"
_GAP = _pattern(r"[~,;]*")
_WORD = _pattern(r"[^~,;]*")
_HANDS = _pattern(HANDS)
_SUFFIX = rf" ?(?P<sign>[:@])[ \t]{{0,8}}(?P<weight>{NUMBER}%?)"
_TOKEN = _pattern(
    rf"\[(?P<closing>/?)(?P<bracket>{NUMBER})%?\]"
    rf"|(?P<group>{NUMBER}%?)\("
    rf"|\((?=[^()]*\)(?:{_SUFFIX.replace('P<', 'P<group_')})?)(?P<plain_group>)"
    r"|(?P<ungroup>\))"
    rf"|(?P<out>!?)(?P<hands>{HANDS}|{SHARE})(?:{_SUFFIX})?{_ENDS}"
)
_GROUP_SUFFIX = _pattern(_SUFFIX + _ENDS)
_LABEL = _pattern(r"[~]*(?P<percent>[0-9]{1,3}(?:\.[0-9]{1,30})?)%(?=[~,;])")
_PREFIX = _pattern(rf"(?P<percent>{NUMBER})%? ?:[~]{{0,8}}(?=(?P<hands>!?{HANDS}(?:[~,;:@\[)]|\Z))?)")
_DECIMAL_COMMA = _pattern(rf",[0-9][0-9]{_ENDS}")
_NUMBER = _pattern(NUMBER)


def read_weight(text: str, is_percent: bool, written: str = "") -> float:
    is_percent = is_percent or text.endswith("%")
    exact = Decimal(text.rstrip("%"))
    mantissa, _, exponent = text.rstrip("%").lower().partition("e")
    weight = float(f"{mantissa}e{int(exponent or 0) - 2 * is_percent}")
    if weight > ROUNDED_ONE:
        hint = f": for a percentage, write {written}" if written and not is_percent and exact <= 100 else ""
        raise RangeError(f"a weight is at most {'100%' if is_percent else 1}{hint}")
    if exact and not weight:
        raise RangeError("the weight is too small to hold")
    return min(weight, 1.0)


class _Open(NamedTuple):
    """A bracket that gives its weight to the hands inside."""

    weight: float
    closer: str
    at: int
    sign: str = ""  # where the weight follows the bracket, as in (AA,KK)@50: its @ or colon


class _Reader:
    def __init__(self, text: str, connectors_rise: bool = False) -> None:
        self.text, self.connectors_rise = text, connectors_rise
        self.ambiguous: list[tuple[int, str]] = []  # the position and the meanings of each plus on connectors
        self.at_weights = np.zeros(COMBO_COUNT)  # the weights that an @ gave, and nothing else has replaced
        self.has_share = False
        self.weights = np.full(COMBO_COUNT, UNNAMED)
        self.standing = 1.0  # from a percentage and a colon, until the next
        self.open: _Open | None = None
        self.wants_hands_at: int | None = None
        self.has_hands = False

    def error(self, at: int, cause: object) -> RangeError:
        word = _WORD.match(self.text, at)
        advice = foreign_letter(word and word[0]) + joker_advice(self.text)
        return RangeError(f"{quoted(word and word[0])} at position {at}: {cause}{advice}")

    def read(self) -> NDArray[np.float64]:
        at = 0
        while (gap := _GAP.match(self.text, at)) and (at := gap.end()) < len(self.text):
            try:
                at = self._token(at)
            except RangeError as error:
                raise self.error(at, error) from None
        if self.open:
            raise self.error(self.open.at, f"the bracket is never closed with {self.open.closer}")
        if self.wants_hands_at is not None:
            raise self.error(self.wants_hands_at, "no hands follow this weight")
        if not self.has_hands:
            raise RangeError("the text names no hands: write none for an empty range")
        return self.weights

    def _token(self, at: int) -> int:
        prefix = _PREFIX.match(self.text, at)
        # In "55: 22" the 55 is a weight, and in "55:0.5" a pair: what follows the colon decides.
        if prefix and (prefix["hands"] or not _HANDS.fullmatch(prefix["percent"])) and not self._is_weighted_share(at):
            if self.open or self.wants_hands_at is not None:
                raise RangeError("another weight is already waiting for these hands")
            self.standing, self.wants_hands_at = read_weight(prefix["percent"], True), at
            return prefix.end()
        token = _TOKEN.match(self.text, at)
        if not token:
            raise RangeError("not a hand, a span of hands or a weight")
        if token["hands"]:
            self._hands(token)
        elif token["ungroup"] or token["closing"]:
            weight = read_weight(token["bracket"], True) if token["closing"] else None
            if not self.open or (self.open.closer == ")") != (weight is None) or weight not in (None, self.open.weight):
                raise RangeError(f"expected {self.open.closer}" if self.open else "this closes nothing")
            suffix = _GROUP_SUFFIX.match(self.text, token.end()) if self.open.sign else None
            self.open = None
            return (suffix or token).end()
        elif self.open or self.standing != 1:
            raise RangeError("a weight inside another could multiply it or replace it: give each hand one")
        elif token["plain_group"] is not None:
            sign, written = token["group_sign"] or "", token["group_weight"] or "1"
            self.open = _Open(read_weight(written, sign == "@", f"(...):{written}%"), ")", at, sign)
        elif token["group"]:
            self.open = _Open(read_weight(token["group"], False, f"{token['group']}%(...)"), ")", at)
        else:
            self.open = _Open(read_weight(token["bracket"], True), f"[/{token[0][1:]}", at)
        return token.end()

    def _is_weighted_share(self, at: int) -> bool:
        """As in "15%:0.5", but not "15%: 22"."""
        token, prefix = _TOKEN.match(self.text, at), _PREFIX.match(self.text, at)
        return bool(token and token["weight"] and "%" in token["hands"] and prefix and not prefix["hands"])

    def _hands(self, token: re.Match[str]) -> None:
        weight = self.open.weight if self.open else self.standing
        if token["weight"]:
            if token["out"] or weight != 1:
                raise RangeError(
                    "these hands already have a weight" if weight != 1 else "hands left out have no weight"
                )
            if token["weight"] == "0" and (rest := _DECIMAL_COMMA.match(self.text, token.end())):
                raise RangeError(f"write 0.{rest[0][1:]} for a weight, or put a space after the comma for a hand")
            weight = read_weight(token["weight"], token["sign"] == "@", f"{token[0]}%")
        hands = token["hands"].lower()
        combos = combos_of(hands, self.connectors_rise)
        if not token["out"] and (token["sign"] or (self.open and self.open.sign)) == "@":
            # ProPokerTools, whose sign this is, keeps a combo's largest weight.
            self.weights[combos] = self.at_weights[combos] = np.maximum(self.at_weights[combos], weight)
        else:
            self.weights[combos], self.at_weights[combos] = 0 if token["out"] else weight, 0
        if meanings := plus_meanings(hands):
            self.ambiguous.append((token.start(), meanings))
        self.has_share |= hands.endswith("%")
        self.has_hands, self.wants_hands_at = True, None


def _read_numbers(text: str) -> NDArray[np.float64] | None:
    """A weight for each combo in turn, or None if the text is not a long list of numbers."""
    if len(text) < 400 or re.search(r"[^-+.,;0-9eE\s\[\]]", text):
        return None
    words = list(re.finditer(r"[^\s,;\[\]]+", text))
    if all(_HANDS.fullmatch(word[0]) for word in words) or not all(_NUMBER.fullmatch(word[0]) for word in words):
        return None
    if len(words) != COMBO_COUNT:
        raise RangeError(f"a list of weights has one for each of the {COMBO_COUNT:,} combos, not {len(words):,}")
    weights = np.zeros(COMBO_COUNT)
    for combo, word in enumerate(words):
        try:
            weights[combo] = read_weight(word[0], False)
        except RangeError as error:
            raise _Reader(text).error(word.start(), error) from None
    return weights


def _read_notation(reader: _Reader) -> NDArray[np.float64]:
    """Read the text, and refuse it if the two meanings of a plus on connectors give different ranges."""
    weights = reader.read()
    if (
        reader.ambiguous
        and (differs := weights.clip(0) != _Reader(reader.text, connectors_rise=True).read().clip(0)).any()
    ):
        for at, meanings in reader.ambiguous:
            token = _TOKEN.match(reader.text, at)
            if token and differs[combos_of(token["hands"].lower(), True)].any():
                raise reader.error(at, f"{meanings}: write one of those")
    return weights


def _read_after_label(text: str) -> NDArray[np.float64] | None:
    """Read the hands after a leading percentage, if that only states their share, as in HoldemResources' export."""
    label = _LABEL.match(text)
    if not label:
        return None
    reader = _Reader(" " * label.end() + text[label.end() :])
    try:
        weights = reader.read()
    except RangeError:
        return None
    stated, places = float(label["percent"]), len(label["percent"].partition(".")[2])
    is_label = abs(100 * weights.clip(0).mean() - stated) <= max(stated / 30, 0.5 / 10**places) + 1e-9
    return _read_notation(_Reader(reader.text)) if is_label and not reader.has_share else None


def read_range(text: str) -> NDArray[np.float64]:
    """Give the weight of each combo, or UNNAMED."""
    if len(text) > MOST_RANGE_LETTERS:
        raise RangeError(f"range text has at most {MOST_RANGE_LETTERS:,} characters, not {len(text):,}")
    inner = text.strip(" \t\r\n\ufeff")
    if inner.startswith("{") and inner.endswith("}"):
        # Blanked, not cut, so that positions stay those of the user's text.
        text = " ".join(text.replace("{", " ", 1).rsplit("}", 1))
    for read in (_read_numbers, _read_after_label):
        if (weights := read(text)) is not None:
            return weights
    return _read_notation(_Reader(text))
