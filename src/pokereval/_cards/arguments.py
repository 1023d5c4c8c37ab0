"""The arguments of bulk calls that are cards."""

from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, quoted, within
from pokereval._base.frames import library_of
from pokereval._base.limits import MOST_SEATS
from pokereval._base.rows import Argument, Batch
from pokereval._cards.joining import Part, read_hands, read_shared
from pokereval._cards.names import PADDING
from pokereval._cards.notation import USUAL, Notation
from pokereval._cards.reading import Cards, CardsLike, is_list, read_cards, read_each
from pokereval._native.cards.rows import Rows
from pokereval._native.cards.text import is_null

SEAT_NAMES = [f"seat {seat}" for seat in range(MOST_SEATS)]


def _holds_texts(value: Any, depth: int) -> bool:
    """Whether its first entry, so many lists down, is text."""
    if is_list(value):
        return len(value) > 0 and _holds_texts(value[0], depth - 1)
    return depth == 0 and isinstance(value, str | bytes)


def _is_flat_text(value: Any) -> bool:
    return is_list(value) and all(isinstance(entry, str) or is_null(entry) for entry in value)


class Hands(Argument):
    """One player's own cards in each row."""

    has_cards = True
    cards: Cards
    notation = USUAL
    may_be_one_card = False  # even where the game's hands may not

    def __init__(self, value: object, notation: Notation = USUAL) -> None:
        self.value, self.notation = value, notation

    def read(self, shape: Index) -> None:
        self.take(read_hands(self.value, self.notation))

    def take(self, cards: Cards) -> None:
        self.cards, self.array = cards, cards.array

    def use_block(self, block: NDArray[Any]) -> None:
        is_each = (self.may_be_one_card or self.notation.lone_cards) and block.ndim and block.dtype.kind in "OUST"
        self.value = read_each(block, self.notation) if is_each else block

    def check_rows(self, shape: tuple[float, ...]) -> None:
        if not self.notation.lone_cards or self.shape or len(shape) != 1:
            return
        if (parts := len(self.array)) < 2 or not (shape[0] == parts or isnan(shape[0])):
            return
        if library_of(self.value) and not self.has_seats:
            raise CardError(
                f"a column of integers could be for all {parts} rows, or a card for each: pass it as a frame"
            )
        if _holds_texts(self.value, self.array.ndim):
            raise CardError(
                f"{quoted(self.value)} could be meant for all {parts} rows, or a part for each: write cards that go "
                "together as one text, such as 'AsKd', and a card that stands alone as a list, such as ['As']"
            )

    def rows(self, batch: Batch) -> Rows:
        return Rows(self.array, batch.shape)


class Shared(Hands):
    """The board or the dead cards of each row."""

    may_be_one_card = True

    def __init__(self, value: CardsLike, part: Part = "the board", notation: Notation = USUAL) -> None:
        self.value, self.part, self.notation = value, part, notation

    def read(self, shape: Index) -> None:
        self.take(read_shared(self.value, self.part, shape, self.notation))

    def at(self, index: Index) -> bytes:
        with within(self.part):
            return self.cards.values(index).rstrip(PADDING)


class Seats(Hands):
    """A hand for each seat of each row."""

    has_seats = True

    def read(self, shape: Index) -> None:
        """Where one card is a hand, each text of a list or a frame is a seat, even if none has more than that."""
        if not self.notation.lone_cards:
            super().read(shape)
        elif _is_flat_text(self.value):
            self.take(read_each(np.array(self.value, object), self.notation))
        else:
            self.take(read_cards(self.value, self.notation))

    def take(self, cards: Cards) -> None:
        super().take(cards)
        if not self.cards.shape:
            raise CardError("the hands need a seat axis: give a list with one hand a seat, such as ['AsKs', 'QdQc']")
        if self.count > MOST_SEATS:
            raise CardError(
                f"a table has at most {MOST_SEATS} seats, not {self.count:,}: "
                "many tables go in a list of lists, a data frame or an array (tables, seats, cards)"
            )

    @property
    def count(self) -> int:
        return self.cards.shape[-1]

    def rows(self, batch: Batch, columns: int = 8) -> Rows:
        """No hand of a fixed size has eight cards, so eight columns are enough to find every one that is too long."""
        return Rows(self.array[..., :columns], batch.shape, 2)

    def at(self, index: Index) -> list[bytes]:
        hands = []
        for seat in range(self.count):
            with within(SEAT_NAMES[seat]):
                hands.append(self.cards.values((*index, seat) if self.shape else (seat,)).rstrip(PADDING))
        return hands
