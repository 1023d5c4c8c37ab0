"""A hand's cards. The deck is kept in the order of dealing, so a card's place says whose it is."""

import hashlib
import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pokereval._base.arguments import whole_number
from pokereval._base.errors import CardError, within
from pokereval._cards.checks import Deck
from pokereval._cards.dealing import seed_word
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._native.cards.dealing import deal_rows
from pokereval._pots.amounts import per_seat
from pokereval._table.setup import Setup

BOARD_SIZE_AT = (0, 3, 4, 5)


def resample_word(seed: int | None, resamples: int) -> int | None:
    """Derive a word that is unrelated to any that dealt the cards now hidden, even if the seed is the same.

    Those came from `seed_word`, or from this function when the table had been resampled fewer times.
    """
    if seed is None:
        return None
    message = f"resample {resamples} {whole_number(seed, 'seed', 0)}".encode()
    return int.from_bytes(hashlib.blake2b(message, digest_size=8).digest(), "little")


def _shuffled(cards: bytes, word: int | None) -> bytes:
    """From the operating system's entropy, unless a seed's word is given."""
    if word is None:
        return bytes(random.SystemRandom().sample(cards, len(cards)))
    order = np.empty((1, len(cards)), np.uint8)
    deal_rows(cards, word, 0, order)
    return order.tobytes()


class Dealt(NamedTuple):
    """NO_CARD stands for a card that a history does not name."""

    deck: bytes
    clockwise: tuple[int, ...]
    hole_count: int

    @classmethod
    def blank(cls, setup: Setup) -> "Dealt":
        seats = tuple(setup.clockwise)
        return cls(PADDING * max(len(setup.game.deck), len(seats) * setup.hole_count + 8), seats, setup.hole_count)

    def hole_places(self, seat: int) -> slice:
        """Cards go out one at a time, from the button's left."""
        _, seats, count = self
        return slice(seats.index(seat), len(seats) * count, len(seats)) if seat in seats else slice(0)

    def hole(self, seat: int) -> bytes:
        return self.deck[self.hole_places(seat)]

    def board(self, size: int) -> bytes:
        """After the hole cards come a burn, the flop, a burn, the turn, a burn and the river."""
        rest = self.deck[len(self.clockwise) * self.hole_count :]
        return (rest[1:4] + rest[5:8:2])[:size]

    def with_hole(self, seat: int, cards: bytes) -> "Dealt":
        deck = bytearray(self.deck)
        deck[self.hole_places(seat)] = cards
        return Dealt(bytes(deck), self.clockwise, self.hole_count)

    def with_board(self, cards: bytes) -> "Dealt":
        deck, start = bytearray(self.deck), len(self.clockwise) * self.hole_count
        for place, card in zip((1, 2, 3, 5, 7), cards, strict=False):
            deck[start + place] = card
        return Dealt(bytes(deck), self.clockwise, self.hole_count)

    def filled(self, cards: range, word: int | None) -> "Dealt":
        """With the rest of the deck shuffled into the places that have no card."""
        rest = iter(_shuffled(bytes(cards).translate(None, self.deck), word))
        return self._replace(deck=bytes([next(rest, card) if card == NO_CARD else card for card in self.deck]))

    def keeping(self, seats: Iterable[int], board_size: int) -> "Dealt":
        kept = self._replace(deck=PADDING * len(self.deck)).with_board(self.board(board_size))
        for seat in seats:
            kept = kept.with_hole(seat, self.hole(seat))
        return kept


def deal_hand(setup: Setup, holes: CardsLike, board: CardsLike) -> Dealt:
    """`holes` and `board` fix some cards; the rest are shuffled."""
    dealt, deck = Dealt.blank(setup), Deck(setup.game.deck)
    for seat, hole in enumerate([] if holes is None else _listed(holes, len(setup.stacks))):
        if cards := deck.read(hole, f"seat {seat}"):
            if len(cards) != len(dealt.hole(seat)):
                raise CardError(f"seat {seat} is dealt {len(dealt.hole(seat))} cards, not {len(cards)}")
            dealt = dealt.with_hole(seat, cards)
    cards = deck.read(board, "the board")
    if len(cards) > 5:
        raise CardError(f"the board has at most 5 cards, not {len(cards)}")
    return dealt.with_board(cards).filled(setup.game.deck, None if setup.seed is None else seed_word(setup.seed))


def _listed(holes: CardsLike, seats: int) -> list[CardsLike]:
    return per_seat(list(holes) if isinstance(holes, np.ndarray) else holes, "holes", seats)


def hole_count_of(holes: CardsLike, seats: int) -> int | None:
    """The size of the first hand that is given."""
    for seat, hole in enumerate([] if holes is None else _listed(holes, seats)):
        with within(f"seat {seat}"):
            if cards := read_hand(hole).rstrip(PADDING):
                return len(cards)
    return None
