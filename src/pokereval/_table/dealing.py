"""A hand's cards. The deck is kept in the order of dealing, so a card's place says whose it is."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pokereval._cards.checks import Deck
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._dealing import seed_word
from pokereval._errors import CardError, within
from pokereval._native.dealing import deal_rows
from pokereval._pots.amounts import per_seat
from pokereval._table.setup import Setup

# After the hole cards: a burn, the flop, a burn, the turn, a burn, the river.
_BOARD_PLACES = (1, 2, 3, 5, 7)
BOARD_SIZE_AT = (0, 3, 4, 5)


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

    def hole_places(self, seat: int) -> range:
        """Cards go out one at a time, from the button's left."""
        players = len(self.clockwise)
        return (
            range(self.clockwise.index(seat), players * self.hole_count, players)
            if seat in self.clockwise
            else range(0)
        )

    def board_places(self, size: int) -> list[int]:
        return [len(self.clockwise) * self.hole_count + place for place in _BOARD_PLACES[:size]]

    def hole(self, seat: int) -> bytes:
        places = self.hole_places(seat)
        return self.deck[places.start : places.stop : places.step]

    def board(self, size: int) -> bytes:
        return bytes(map(self.deck.__getitem__, self.board_places(size)))

    def placed(self, places: Iterable[int], cards: bytes) -> "Dealt":
        deck = bytearray(self.deck)
        for place, card in zip(places, cards, strict=False):
            deck[place] = card
        return Dealt(bytes(deck), self.clockwise, self.hole_count)

    def filled(self, cards: range, word: int | None) -> "Dealt":
        """With the rest of the deck shuffled into the places that have no card."""
        rest = _shuffled(bytes(cards).translate(None, self.deck), word)
        return self.placed([place for place, card in enumerate(self.deck) if card == NO_CARD], rest)

    def keeping(self, places: list[int]) -> "Dealt":
        return self._replace(deck=PADDING * len(self.deck)).placed(places, bytes(map(self.deck.__getitem__, places)))


def deal_hand(setup: Setup, holes: CardsLike, board: CardsLike) -> Dealt:
    """`holes` and `board` fix some cards; the rest are shuffled."""
    dealt, deck = Dealt.blank(setup), Deck(setup.game.deck)
    for seat, hole in enumerate([] if holes is None else _listed(holes, len(setup.stacks))):
        cards, places = deck.read(hole, f"seat {seat}"), dealt.hole_places(seat)
        if cards and len(cards) != len(places):
            raise CardError(f"seat {seat} is dealt {len(places)} cards, not {len(cards)}")
        dealt = dealt.placed(places, cards)
    cards = deck.read(board, "the board")
    if len(cards) > 5:
        raise CardError(f"the board has at most 5 cards, not {len(cards)}")
    return dealt.placed(dealt.board_places(5), cards).filled(
        setup.game.deck, None if setup.seed is None else seed_word(setup.seed)
    )


def _listed(holes: CardsLike, seats: int) -> list[CardsLike]:
    return per_seat(list(holes) if isinstance(holes, np.ndarray) else holes, "holes", seats)


def hole_count_of(holes: CardsLike, seats: int) -> int | None:
    """The size of the first hand that is given."""
    for seat, hole in enumerate([] if holes is None else _listed(holes, seats)):
        with within(f"seat {seat}"):
            if cards := read_hand(hole).rstrip(PADDING):
                return len(cards)
    return None
