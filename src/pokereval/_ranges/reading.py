"""Reads range text. docs/ranges.md lists the notation. Nothing is skipped, and nothing is guessed."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.budget import spend
from pokereval._base.errors import RangeError, foreign_letter, quoted
from pokereval._base.limits import MOST_RANGE_LETTERS
from pokereval._cards.entries import CARD_SPELLING, joker_advice
from pokereval._ranges.combos import COMBO_COUNT, COMBOS
from pokereval._ranges.tokens import CARD, HANDS, LETTER_NS, NUMBER, SHARE, combos_of, plus_meanings
from pokereval._ranges.weights import check_commas, decimal_comma, read_weight
from pokereval._rules.games import Game

UNNAMED = -1.0  # the weight of a combo that the text says nothing of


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
_WHOLE_PART = _pattern(r"(?<![\w.])[0-9]{1,2},[0-9]+\Z")
_NUMBER = _pattern(NUMBER)
_SLIP = r"(?-i:[0-9A-Ztjqka])\w?"  # so that a word such as "aces" is not taken for a hand
_MISSPELT = _pattern(rf"(?:{CARD}(?P<after>{_SLIP})|(?P<before>{_SLIP}){CARD}){_ENDS}")


class Reading(NamedTuple):
    weights: NDArray[np.float64]  # of each combo, or UNNAMED
    has_share: bool = False  # whether a percentage chose some by the game's ordering


def _error(text: str, at: int, cause: object) -> RangeError:
    word = _WORD.match(text, at)
    advice = foreign_letter(word and word[0]) + joker_advice(text)
    return RangeError(f"{quoted(word and word[0])} at position {at}: {cause}{advice}")


def _why_unread(text: str, at: int) -> str:
    """A word that is one card and a slip was meant as a hand, and anything else as part of a range."""
    found = _MISSPELT.match(text, at)
    if not found:
        return "not a hand, a span of hands or a weight, such as AsKd, AKs, QQ+ or AA:0.5"
    slip = found["after"] or found["before"]
    any_suit = ", which is left out where any will do" if slip.lower().endswith("x") else ""
    return f"{quoted(slip)} is no card: {CARD_SPELLING}{any_suit}"


class _Open(NamedTuple):
    """A bracket that gives its weight to the hands inside."""

    weight: float
    closer: str
    at: int
    sign: str = ""  # where the weight follows the bracket, as in (AA,KK)@50: its @ or colon


class _Reader:
    """`follows_hands` says that the text goes on from another, so that it may start by leaving hands out."""

    def __init__(self, text: str, game: Game, follows_hands: bool = False, connectors_rise: bool = False) -> None:
        self.text, self.game, self.follows_hands, self.connectors_rise = text, game, follows_hands, connectors_rise
        self.ambiguous: list[tuple[int, str]] = []  # the position and the meanings of each plus on connectors
        self.at_weights = np.zeros(COMBO_COUNT)  # the weights that an @ gave, and nothing else has replaced
        self.has_share = False
        self.weights = np.full(COMBO_COUNT, UNNAMED)
        self.standing = 1.0  # from a percentage and a colon, until the next
        self.open: _Open | None = None
        self.wants_hands_at: int | None = None
        self.has_hands = False

    def read(self) -> NDArray[np.float64]:
        at = 0
        while (gap := _GAP.match(self.text, at)) and (at := gap.end()) < len(self.text):
            try:
                at = self._token(at)
            except RangeError as error:
                raise _error(self.text, at, error) from None
        if self.open:
            raise _error(self.text, self.open.at, f"the bracket is never closed with {self.open.closer}")
        if self.wants_hands_at is not None:
            raise _error(self.text, self.wants_hands_at, "no hands follow this weight")
        if not self.has_hands:
            raise RangeError("the text names no hands: write none for an empty range")
        return self.weights

    def _token(self, at: int) -> int:
        prefix = _PREFIX.match(self.text, at)
        # In "55: 22" the 55 is a weight, and in "55:0.5" a pair: what follows the colon decides.
        if prefix and (prefix["hands"] or not _HANDS.fullmatch(prefix["percent"])) and not self._is_weighted_share(at):
            if self.open or self.wants_hands_at is not None:
                raise RangeError("another weight is already waiting for these hands")
            if found := _WHOLE_PART.search(self.text, max(at - 3, 0), prefix.end("percent")):
                raise RangeError(decimal_comma(found[0]))
            self.standing, self.wants_hands_at = read_weight(prefix["percent"], True), at
            return prefix.end()
        token = _TOKEN.match(self.text, at)
        if not token:
            raise RangeError(_why_unread(self.text, at))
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
            weight = read_weight(token["weight"], token["sign"] == "@", f"{token[0]}%")
        if token["out"] and not (self.has_hands or self.follows_hands):
            raise RangeError("this removes hands from those before it, and there are none: put it last, or after *")
        hands = token["hands"].lower()
        combos = combos_of(hands, self.game.name, self.connectors_rise)
        if not token["out"] and (token["sign"] or (self.open and self.open.sign)) == "@":
            # ProPokerTools, whose sign this is, keeps a combo's largest weight.
            self.weights[combos] = self.at_weights[combos] = np.maximum(self.at_weights[combos], weight)
        else:
            self.weights[combos], self.at_weights[combos] = 0 if token["out"] else weight, 0
        if meanings := plus_meanings(hands):
            self.ambiguous.append((token.start(), meanings))
        self.has_share |= hands.endswith("%") and hands != "100%"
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
            raise _error(text, word.start(), error) from None
    return weights


def _read_notation(text: str, game: Game, follows_hands: bool = False) -> Reading:
    """Read the text, and refuse it if the two meanings of a plus on connectors give different ranges."""
    weights = (reader := _Reader(text, game, follows_hands)).read()
    if reader.ambiguous:
        differs = weights.clip(0) != _Reader(text, game, follows_hands, connectors_rise=True).read().clip(0)
        for at, meanings in reader.ambiguous:
            token = _TOKEN.match(text, at)
            if token and differs[combos_of(token["hands"].lower(), game.name, True)].any():
                raise _error(text, at, f"{meanings}: write one of those")
    return Reading(weights, reader.has_share)


def _read_after_label(text: str, game: Game) -> Reading | None:
    """Read the hands after a leading percentage, if that only states their share, as in HoldemResources' export."""
    label = _LABEL.match(text)
    if not label:
        return None
    reader = _Reader(" " * label.end() + text[label.end() :], game)
    try:
        weights = reader.read().clip(0)
    except RangeError:
        return None
    stated, places = float(label["percent"]), len(label["percent"].partition(".")[2])
    shares = 100 * weights.mean(), 100 * weights[COMBOS[:, 0] >= game.deck.start].mean()  # of either deck
    if reader.has_share or min(abs(share - stated) for share in shares) > max(stated / 30, 0.5 / 10**places) + 1e-9:
        return None
    # The export has only spaces between its hands. With commas, the sizes may agree by chance.
    if "," in reader.text.strip(", \t\r\n") and (weights != _Reader(text, game).read().clip(0)).any():
        cause = "this could add the best hands, or only state the size of the rest: put it last, or leave it out"
        raise _error(text, label.start("percent"), cause)
    return _read_notation(reader.text, game)


def read_range(text: str, game: Game, follows_hands: bool = False) -> Reading:
    if len(text) > MOST_RANGE_LETTERS:
        raise RangeError(f"range text has at most {MOST_RANGE_LETTERS:,} characters, not {len(text):,}")
    spend(LETTER_NS * len(text))
    inner = text.strip(" \t\r\n\ufeff")
    if inner.startswith("{") and inner.endswith("}"):
        # Blanked, not cut, so that positions stay those of the user's text.
        text = " ".join(text.replace("{", " ", 1).rsplit("}", 1))
    if (weights := _read_numbers(text)) is not None:
        return Reading(weights)
    check_commas(text)
    return _read_after_label(text, game) or _read_notation(text, game, follows_hands)
