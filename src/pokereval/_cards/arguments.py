"""The arguments of bulk calls that are cards."""

from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, counted, quoted, within
from pokereval._base.frames import Column, tabular
from pokereval._base.limits import MOST_SEATS
from pokereval._base.rows import Argument, Batch
from pokereval._cards.checks import Deck, either
from pokereval._cards.columns import as_rows
from pokereval._cards.joining import Part, read_hands, read_shared
from pokereval._cards.lists import is_list, part_of_list
from pokereval._cards.names import PADDING
from pokereval._cards.notation import USUAL, Notation, notation_of
from pokereval._cards.reading import CardsLike, read_cards, read_each
from pokereval._cards.unchecked import Cards
from pokereval._native.cards.rows import Rows
from pokereval._native.cards.text import is_null
from pokereval._rules.games import Game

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
        if self.notation.keeps_bad and not self.has_seats and isinstance(self.value, list) and not self.value:
            self.take(read_each(np.zeros(0, object), self.notation))  # no hands, and not one bad one
        else:
            self.take(read_hands(self.value, self.notation))

    def keep_bad_rows(self) -> None:
        self.notation = self.notation._replace(keeps_bad=True)

    def cut(self, rows: slice) -> None:
        self.value = part_of_list(self.value, rows, self.notation) if type(self.value) is list else self.value[rows]

    def is_converted(self) -> bool:
        if isinstance(self.value, np.ndarray):
            return self.value.dtype.kind not in "iu"
        return type(self.value) is not Column or as_rows(self.value) is None

    def take(self, cards: Cards) -> None:
        self.cards, self.array = cards, cards.array

    def use_block(self, block: NDArray[Any]) -> None:
        is_kept_column = self.notation.keeps_bad and block.ndim == 1 + self.has_seats
        may_be_single = self.may_be_one_card or self.notation.lone_cards or is_kept_column
        is_each = may_be_single and block.ndim and block.dtype.kind in "OUST"
        self.value = read_each(block, self.notation) if is_each else block

    @property
    def _may_be_card_each(self) -> bool:
        """Whether single cards that were read as one hand could have been meant as one for each row."""
        return self.notation.lone_cards

    def check_rows(self, shape: tuple[float, ...]) -> None:
        if not self._may_be_card_each or self.shape or len(shape) != 1:
            return
        if (parts := len(self.array)) < 2 or not (shape[0] == parts or isnan(shape[0])):
            return
        if tabular(self.value) is not None and not self.has_seats:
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

    @property
    def _may_be_card_each(self) -> bool:
        """Three cards or more are a flop, a turn or a river."""
        return self.notation.lone_cards or (self.part != "the dead cards" and self.cards.size == 2)

    def at(self, index: Index) -> bytes:
        with within(self.part):
            return self.cards.values(index).rstrip(PADDING)


def named_boards(game: Game, board: CardsLike, boards: Sequence[CardsLike] | None) -> dict[Part, CardsLike]:
    """Give the board of a call, or its two boards, by what errors call them."""
    if boards is None:
        return {"the board": board}
    if not (game.has_board or game.is_any):
        raise CardError(f"{game.name} has no board")
    if board is not None or not isinstance(boards, list | tuple):
        raise CardError("boards is a list of two boards, in place of board")
    if not 1 <= len(boards) <= 2:
        raise CardError(f"a double board is two boards on the same street, not {len(boards):,}")
    return dict(zip(("the first board", "the second board"), boards, strict=False))


def board_arguments(
    game: Game, board: CardsLike, boards: Sequence[CardsLike] | None, notation: Notation
) -> dict[str, Shared]:
    """Give the arguments `board` and, for a double board, `second_board`."""
    shared = [Shared(cards, part, notation) for part, cards in named_boards(game, board, boards).items()]
    return dict(zip(("board", "second_board"), shared, strict=False))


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

    def hand_at(self, index: Index, seat: int) -> bytes:
        with within(SEAT_NAMES[seat]):
            return self.cards.values((*index, seat) if self.shape else (seat,)).rstrip(PADDING)

    def at(self, index: Index) -> list[bytes]:
        return [self.hand_at(index, seat) for seat in range(self.count)]


def check_call(
    batch: Batch,
    game: Game,
    sizes: Iterable[tuple[int, int]],
    hands: Hands | None,
    *shared: Shared,
    takes_padding: bool = True,
) -> None:
    """Where bad rows are kept, raise for a mistake that no row could escape.

    That is a fault in the cards that all rows share, or a shape that leaves none of the `sizes` of (own cards, board).
    The first of `shared` is the board. `takes_padding` is whether the own cards in an array may be padded.
    """
    if not (batch.keeps_bad and batch.shape and batch.count):
        return
    deck, board = Deck(game.deck, notation_of(game)), shared[0]
    for argument in shared:
        if not argument.shape:
            deck.take(argument.at(()), argument.part)
    if hands and not hands.shape:
        for own in hands.at(()) if isinstance(hands, Seats) else [hands.cards.values(()).rstrip(PADDING)]:
            deck.take(own)
    if game.is_any:
        return
    fitting = list(sizes)
    if hands and not (hands.shape and hands.cards.is_padded):
        width, taken = hands.cards.size, sorted({own for own, _ in fitting})
        fitting = [size for size in fitting if size[0] == width or (takes_padding and size[0] < width)]
        if not fitting:
            raise CardError(f"every hand has {counted(width, 'card')}, but this call takes {either(taken)}")
    if not (board.shape and board.cards.is_padded):
        width, taken = board.cards.size if board.shape else len(board.at(())), sorted({shown for _, shown in fitting})
        if width not in taken and not (board.shape and width > taken[0]):
            raise CardError(f"the board must have {either(taken)} cards for these hands, not {width}")
