"""The players of an equity question: reading one, and listing the hands that they may hold."""

import re
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokereval._base.errors import CardError, RangeError
from pokereval._base.types import Bytes, Floats
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._cards.sizes import check_own_size
from pokereval._native.cards.text import hand_bytes
from pokereval._native.ranges.combos import weights_among
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, clear_of, renamed_combos
from pokereval._ranges.omaha.sets import all_weights
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import Game

PlayerLike = CardsLike | Range | OmahaRange
_DECK = bytes(range(52))
# Reading a range takes longer than most questions about it.
_LONGEST_KEPT = 2000
_kept_range = lru_cache(512)(Range)


class Undealable(RangeError):
    """Ranges that leave no way to deal the hands. It never reaches a user as such: it becomes NaN or a RangeError."""


class Holdings(NamedTuple):
    hands: Bytes  # (n, own cards)
    weights: Floats


class KnownCards(NamedTuple):
    """A player as given: some cards, the rest being any."""

    cards: bytes
    size: int | None  # of the whole hand, where that is stated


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


# A str is the text of an Omaha range, whose size the other players settle.
GivenPlayer = KnownCards | Range | OmahaRange | str


def is_range_text(game: Game, text: str) -> bool:
    cards = hand_bytes(text)
    if not game.has_combos:
        return game.has_board and (cards is None or len(cards) not in game.hand_text_sizes)
    if not cards or len(cards) <= 2:
        return not cards
    return all(len(hand_bytes(word) or b"") in (0, 2) for word in re.split(r"[\s,;]+", text))


def read_player(game: Game, given: object) -> GivenPlayer:
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING:
            return KnownCards(b"", None)
        if "??" in given:
            cards = read_hand(given.replace("??", "  "))
            return KnownCards(cards, len(cards) + given.count("??"))
        if is_range_text(game, given):
            return (_kept_range if len(given) <= _LONGEST_KEPT else Range)(given) if game.has_combos else given
    if isinstance(given, Range | OmahaRange):
        if not game.has_board:
            raise RangeError(f'{game.name} has no ranges: give the cards that the player holds, or "random"')
        if isinstance(given, Range) != game.has_combos:
            kind = "a Range" if game.has_combos else "an OmahaRange: a Range is for two-card games"
            raise RangeError(f"{game.name} takes {kind}")
        return given
    cards = read_hand(given).rstrip(b"" if game.has_board else PADDING)
    return KnownCards(cards, len(cards))


def hashable(player: object) -> PlayerLike:
    """Give a player as given, in a form that can be a key."""
    return player if isinstance(player, str | Range | OmahaRange) else tuple(read_hand(player))


def stated_size(game: Game, player: GivenPlayer, earlier: int | None) -> int | None:
    """Check a player's number of cards against that of the earlier players, and give the size that is now settled."""
    size = None if isinstance(player, str | Range) else player.size
    if not game.has_board:
        if size and size > max(game.own_sizes):
            raise CardError(f"{game.name} deals {max(game.own_sizes)} cards to a player, not {size}")
        return max(game.own_sizes)
    if size is not None:
        check_own_size(game, size)
        if earlier not in (None, size):
            raise CardError(f"{size} cards, but an earlier player has {earlier}")
    return size or earlier


def with_size(game: Game, player: GivenPlayer, size: int) -> KnownCards | Range | OmahaRange:
    return OmahaRange(player, size, game=game.range_game) if isinstance(player, str) else player


def seated(player: KnownCards | Range | OmahaRange, size: int, unseen: bytes) -> Player:
    return (
        OpenPlayer(player.cards, size, unseen) if isinstance(player, KnownCards) else RangePlayer(player, size, unseen)
    )
