"""The players of an equity question, and the hands that they may hold."""

from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from pokereval._base.errors import RangeError
from pokereval._base.types import Bytes, Floats
from pokereval._equity.player_reader import KnownCards, ReadPlayer
from pokereval._native.ranges.combos import weights_among
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, clear_of, renamed_combos
from pokereval._ranges.omaha.sets import all_weights
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._ranking.multisets import subsets

_DECK = bytes(range(52))


class Undealable(RangeError):
    """Ranges that leave no way to deal the hands. It never reaches a user as such: it becomes NaN or a RangeError."""


class Holdings(NamedTuple):
    hands: Bytes  # (n, own cards)
    weights: Floats


class Player:
    """A player in one spot. `hand_count` is how many hands they may hold."""

    known = b""
    is_known = False  # the whole hand
    is_any_hand = False  # every hand that can be dealt is as likely
    scale = 1.0  # what their weights were divided by, so that the largest is 1
    least_weight = 1.0  # above 0
    hand_count: int
    listed_count: int  # of `holdings`. It is the larger where those serve many spots.

    @cached_property
    def holdings(self) -> Holdings:
        raise NotImplementedError

    @cached_property
    def combo_weights(self) -> Floats:
        """In a two-card game, the weight of each combo."""
        raise NotImplementedError

    def is_kept_by(self, renaming: bytes) -> bool:
        """Say whether a renaming of suits, which changes no card that is gone, leaves their hands as they are."""
        return sorted(self.known.translate(renaming)) == sorted(self.known)


class OpenPlayer(Player):
    """A player who holds some known cards, or none, and is dealt the rest evenly from the unseen cards."""

    def __init__(self, known: bytes, size: int, unseen: bytes) -> None:
        self.known, self._unseen, self._missing = known, unseen, size - len(known)
        self.is_known, self.is_any_hand = not self._missing, not known
        self.hand_count = self.listed_count = comb(len(unseen), self._missing)

    @cached_property
    def holdings(self) -> Holdings:
        rest = subsets(self._unseen, self._missing)
        known = np.broadcast_to(np.frombuffer(self.known, np.uint8), (len(rest), len(self.known)))
        return Holdings(np.concatenate([known, rest], axis=1), np.ones(len(rest)))

    @cached_property
    def combo_weights(self) -> Floats:
        weights = weights_among(None, self._unseen + self.known)[0]
        for card in self.known:
            weights[clear_of(bytes([card]))] = 0
        return weights


class RangePlayer(Player):
    """A player with a range, less the hands that cannot be dealt."""

    def __init__(self, hands: Range | OmahaRange, size: int, unseen: bytes) -> None:
        if isinstance(hands, Range):
            self._listed = None
            self._weights, self.hand_count, self.least_weight, self.scale = weights_among(hands._weights, unseen)
            self.combo_weights = self._weights
        else:
            self._listed = hands.without(list(_DECK.translate(None, unseen))) if len(unseen) < 52 else hands
            self._weights, self.hand_count = all_weights(self._listed._hands), len(self._listed)
            self.scale = float(self._weights.max(initial=0))
            if self._listed._hands.weights is not None and self.scale:
                self._weights = self._weights / self.scale
                self.least_weight = float(self._weights.min())
        if not self.scale:
            raise Undealable(
                "every hand of the range holds a card that is gone" if len(hands) else "the range is empty"
            )
        self.listed_count = self.hand_count
        self.is_any_hand = self.hand_count == comb(len(unseen), size) and self.least_weight == 1

    @cached_property
    def holdings(self) -> Holdings:
        """Combos come in order of weight and then of ranks, since kernels share work among neighbours."""
        if self._listed is not None:
            return Holdings(self._listed.hands, self._weights)
        combos = BY_PAIR_SLOT[self._weights[BY_PAIR_SLOT] > 0]
        combos = combos[np.argsort(self._weights[combos], kind="stable")]
        return Holdings(COMBO_CARDS.take(combos, 0), self._weights[combos])

    def split(self, weight: float) -> list[Range] | list[OmahaRange]:
        """Give the hands that weigh at least so much, and the rest."""
        parts = [self._weights * (self._weights >= weight), self._weights * (self._weights < weight)]
        if self._listed is None:
            return list(map(Range, parts))
        return [OmahaRange.from_hands(self.holdings.hands, weights) for weights in parts]

    def is_kept_by(self, renaming: bytes) -> bool:
        if self._listed is None:
            return np.array_equal(self._weights[renamed_combos(renaming)], self._weights)
        names = np.frombuffer(renaming, np.uint8)
        return OmahaRange.from_hands(names[self.holdings.hands], self._listed.weights) == self._listed


def seated(player: ReadPlayer, size: int, unseen: bytes) -> Player:
    return (
        OpenPlayer(player.cards, size, unseen) if isinstance(player, KnownCards) else RangePlayer(player, size, unseen)
    )
