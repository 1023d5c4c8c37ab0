"""The players of an equity question: reading one, and listing the hands that they may hold."""

import re
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from pokereval._base.errors import CardError, RangeError
from pokereval._base.types import Bytes, Floats
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._cards.sizes import check_own_size
from pokereval._native.cards.text import hand_bytes
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, clear_of
from pokereval._ranges.omaha.sets import all_weights
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import Game

PlayerLike = CardsLike | Range | OmahaRange


class Undealable(RangeError):
    """Ranges that leave no way to deal the hands. It never reaches a user as such: it becomes NaN or a RangeError."""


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
    """A player with a range, less the hands that cannot be dealt. Its weights are divided by `scale`, the largest."""

    known = b""

    def __init__(self, hands: Range | OmahaRange, unseen: bytes) -> None:
        gone = bytes(range(52)).translate(None, unseen)
        if isinstance(hands, Range):
            self._listed, weights = None, hands.weights * clear_of(gone) if gone else hands.weights
        else:
            self._listed = hands.without(list(gone)) if gone else hands
            weights = all_weights(self._listed._hands)
        self.scale = float(weights.max(initial=0))
        if not self.scale:
            raise Undealable(
                "every hand of the range holds a card that is gone" if len(hands) else "the range is empty"
            )
        self._weights = weights if self.scale == 1 else weights / self.scale
        self.hand_count = int(np.count_nonzero(weights))

    @property
    def combo_weights(self) -> Floats:
        """In a two-card game, the weight of each combo."""
        return self._weights

    @cached_property
    def holdings(self) -> Holdings:
        """Combos come in order of weight and then of ranks, since kernels share work among neighbours."""
        if self._listed is not None:
            return Holdings(self._listed.hands, self._weights)
        combos = BY_PAIR_SLOT[self._weights[BY_PAIR_SLOT] > 0]
        combos = combos[np.argsort(self._weights[combos], kind="stable")]
        return Holdings(COMBO_CARDS[combos], self._weights[combos])

    def is_any_hand(self, unseen: int, size: int) -> bool:
        return self.hand_count == comb(unseen, size) and bool(np.count_nonzero(self._weights == 1) == self.hand_count)


Player = OpenPlayer | RangePlayer
# A str is the text of an Omaha range, whose size the other players settle.
GivenPlayer = KnownCards | Range | OmahaRange | str


def _is_range_text(game: Game, text: str) -> bool:
    cards = hand_bytes(text)
    if not game.has_combos:
        return game.has_board and (cards is None or len(cards) not in game.own_sizes)
    is_combo_list = all(len(hand_bytes(word) or b"") in (0, 2) for word in re.split(r"[\s,;]+", text))
    return not cards or (len(cards) > 2 and is_combo_list)


def read_player(game: Game, given: object) -> GivenPlayer:
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING:
            return KnownCards(b"", None)
        if "??" in given:
            cards = read_hand(given.replace("??", "  "))
            return KnownCards(cards, len(cards) + given.count("??"))
        if _is_range_text(game, given):
            return Range(given) if game.has_combos else given
    if isinstance(given, Range | OmahaRange):
        if not game.has_board:
            raise RangeError(f'{game.name} has no ranges: give the cards that the player holds, or "random"')
        if isinstance(given, Range) != game.has_combos:
            kind = "a Range" if game.has_combos else "an OmahaRange: a Range is for two-card games"
            raise RangeError(f"{game.name} takes {kind}")
        return given
    cards = read_hand(given).rstrip(b"" if game.has_board else PADDING)
    return KnownCards(cards, len(cards))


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
    return OmahaRange(player, size, game=game.name) if isinstance(player, str) else player


def seated(player: KnownCards | Range | OmahaRange, size: int, unseen: bytes) -> Player:
    return OpenPlayer(player.cards, size, unseen) if isinstance(player, KnownCards) else RangePlayer(player, unseen)
