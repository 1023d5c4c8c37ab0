"""The players of an equity question: reading one, and listing the hands that they may hold."""

import re
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from pokereval._base.errors import RangeError
from pokereval._base.types import Bytes, Floats
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._native.cards.text import hand_bytes
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, clear_of
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import Game

PlayerLike = CardsLike | Range


class Holdings(NamedTuple):
    hands: Bytes  # (n, own cards)
    weights: Floats


class KnownCards(NamedTuple):
    """A player as given: some cards, the rest being any."""

    cards: bytes
    size: int | None  # of the whole hand, where that is stated


class OpenPlayer:
    """A player who holds some known cards, or none, and is dealt the rest evenly from the unseen cards."""

    def __init__(self, known: bytes, size: int, unseen: bytes) -> None:
        self.known, self._unseen, self._missing = known, unseen, size - len(known)
        self.hand_count = comb(len(unseen), self._missing)

    @cached_property
    def holdings(self) -> Holdings:
        rest = subsets(self._unseen, self._missing)
        known = np.broadcast_to(np.frombuffer(self.known, np.uint8), (len(rest), len(self.known)))
        return Holdings(np.concatenate([known, rest], axis=1), np.ones(len(rest)))

    @cached_property
    def combo_weights(self) -> Floats:
        """In a two-card game, 1 for each combo that the player may hold."""
        can_hold = clear_of(bytes(range(52)).translate(None, self._unseen + self.known))
        for card in self.known:
            can_hold &= ~clear_of(bytes([card]))
        return can_hold.astype(np.float64)


class RangePlayer:
    """A player with a range of two-card hands, less those that cannot be dealt. The largest weight is 1."""

    known = b""

    def __init__(self, hands: Range, unseen: bytes) -> None:
        gone = bytes(range(52)).translate(None, unseen)
        weights = hands.weights * clear_of(gone) if gone else hands.weights
        if not (largest := weights.max()):
            raise RangeError(
                "every hand of the range holds a card that is gone" if len(hands) else "the range is empty"
            )
        self.combo_weights: Floats = weights / largest
        self.hand_count = int(np.count_nonzero(weights))

    @cached_property
    def holdings(self) -> Holdings:
        """In order of weight, and then of the slot of their ranks, since the kernels share work among neighbours."""
        combos = BY_PAIR_SLOT[self.combo_weights[BY_PAIR_SLOT] > 0]
        combos = combos[np.argsort(self.combo_weights[combos], kind="stable")]
        return Holdings(COMBO_CARDS[combos], self.combo_weights[combos])


Player = OpenPlayer | RangePlayer


def _is_range_text(game: Game, text: str) -> bool:
    cards = hand_bytes(text)
    if game.has_combos:
        is_combo_list = all(len(hand_bytes(word) or b"") in (0, 2) for word in re.split(r"[\s,;]+", text))
        return not cards or (len(cards) > 2 and is_combo_list)
    try:
        return not cards and Range(text) is not None
    except RangeError:
        return False


def read_player(game: Game, given: PlayerLike) -> KnownCards | Range:
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING:
            return KnownCards(b"", None)
        if "??" in given:
            cards = read_hand(given.replace("??", "  "))
            return KnownCards(cards, len(cards) + given.count("??"))
        if _is_range_text(game, given):
            given = Range(given)
    if isinstance(given, Range):
        if not game.has_combos:
            raise RangeError(f'ranges are for two-card games: in {game.name}, give a hand, "AsAh????" or "random"')
        return given
    cards = read_hand(given)
    return KnownCards(cards, len(cards))
