"""Reads deals, and says what is wrong with one. A deal is a hand for each seat, and a board."""

from collections.abc import Container, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, within
from pokereval._base.limits import MOST_SEATS
from pokereval._cards.checks import Deck
from pokereval._cards.joining import read_hands, read_shared
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._cards.reading import Cards, CardsLike, joint_shape
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._native.cards.rows import Rows
from pokereval._native.cards.text import hand_bytes
from pokereval._native.pots.showdown import Deals
from pokereval._ranking.lookup import evaluators
from pokereval._rules.games import Game

STREETS = (0, 3, 4, 5)
_SEAT_NAMES = [f"seat {seat}" for seat in range(MOST_SEATS)]


def _with_seat_axis(hands: CardsLike) -> Cards:
    cards = read_hands(hands)
    if not cards.shape:
        raise CardError("the hands need a seat axis: give a list with one hand a seat, such as ['AsKs', 'QdQc']")
    if cards.shape[-1] > MOST_SEATS:
        raise CardError(
            f"a table has at most {MOST_SEATS} seats, not {cards.shape[-1]:,}: "
            "many tables go in a list of lists, a data frame or an array (tables, seats, cards)"
        )
    return cards


def _hands_at(cards: Cards, index: Index) -> list[bytes]:
    hands = []
    for seat in range(cards.shape[-1]):
        with within(_SEAT_NAMES[seat]):
            hands.append(cards.values((*index, seat) if len(cards.shape) > 1 else (seat,)).rstrip(PADDING))
    return hands


def read_seats(hands: CardsLike) -> list[bytes]:
    """The hands of one deal; a seat without cards has none."""
    if (type(hands) is list or type(hands) is tuple) and len(hands) <= MOST_SEATS:
        quick = [hand_bytes(hand) for hand in hands]
        found = [hand for hand in quick if hand is not None and len(hand) != 1 and (not hand or max(hand) < 52)]
        if len(found) == len(quick):
            return found
    cards = _with_seat_axis(hands)
    if len(cards.shape) > 1:
        raise CardError(f"this takes the hands of one table, not an array of shape {cards.array.shape}")
    return _hands_at(cards, ())


def check_seats(game: Game, hands: Sequence[bytes], board: bytes, out: Container[int] = ()) -> Deck:
    """No card twice, and live hands of one size. Seats that are `out` may show any cards. Returns what is left."""
    deck = Deck(game.deck)
    deck.take(board, "the board")
    size = 0
    for seat, own in enumerate(hands):
        deck.take(own, _SEAT_NAMES[seat])
        if len(own) not in (0, size) and (seat not in out or len(own) > 7):
            with within(_SEAT_NAMES[seat]):
                check_own_size(game, len(own))
                if size:
                    raise CardError(f"{len(own)} cards, but an earlier seat has {size}")
            size = len(own)
    check_board_size(game, len(board), STREETS)
    return deck


class DealArrays:
    """Many deals, for the compiled loops. `others` are the leading axes of whatever else goes with each deal."""

    def __init__(self, game: Game, hands: CardsLike, board: CardsLike, dead: CardsLike = None, **others: Index) -> None:
        self.game = game
        self._hands = _with_seat_axis(hands)
        self.seats = self._hands.shape[-1]
        shape = self._hands.shape[:-1] or (1,) * len(others.get("bets", ()))
        self._board, self.dead = read_shared(board, "the board", shape), read_shared(dead, "the dead cards", shape)
        self.shape = joint_shape(shape, board=self._board.shape, dead=self.dead.shape, **others)
        self.count = prod(self.shape)
        # No hand has eight cards, so eight columns are enough to find every hand that is too long.
        wide = self._hands.array
        if wide.shape[-1] > 8 and self._hands.entry is None:
            check_own_size(game, wide.shape[-1])
        self.hand_rows = Rows(wide[..., :8], self.shape, 2)
        self.deals = Deals(*evaluators(game), self.hand_rows, Rows(self._board.array, self.shape))
        self.hand_size, self.board_size = self._hands.size, self._board.size

    def cards_at(self, index: Index) -> tuple[list[bytes], bytes]:
        with within("the board"):
            board = self._board.values(index).rstrip(PADDING)
        return _hands_at(self._hands, index), board

    @property
    def has_board_cards(self) -> bool:
        return bool((self._board.array != NO_CARD).any())

    def take_dead(self, deck: Deck, index: Index) -> bytes:
        with within("the dead cards"):
            values = self.dead.values(index).rstrip(PADDING)
        return deck.take(values, "the dead cards")

    def spread(self, array: NDArray[Any], row_axes: int = 1) -> NDArray[Any]:
        """A view of an array with a row for every deal."""
        return np.broadcast_to(array, (*self.shape, *(self.seats,) * row_axes))

    def rows(self, spread: NDArray[Any], start: int, stop: int, dtype: type) -> NDArray[Any]:
        """Some rows of such a view, as a contiguous array."""
        if len(self.shape) > 1:
            return np.require(spread[np.unravel_index(np.arange(start, stop), self.shape)], dtype, ("C", "A"))
        return np.require(spread[start:stop] if self.shape else spread[None], dtype, ("C", "A"))
