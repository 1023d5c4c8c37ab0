"""The rows of `equity_many`, in which each seat has known cards, nobody, or a player such as a range."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, RangeError
from pokereval._base.frames import Column, Frame, Marks, tabular
from pokereval._base.rows import Batch
from pokereval._cards.arguments import SEAT_NAMES, Hands, Seats
from pokereval._cards.checks import Deck
from pokereval._cards.joining import read_hands
from pokereval._cards.names import UNREADABLE
from pokereval._cards.notation import Notation
from pokereval._cards.reading import read_cards
from pokereval._cards.unchecked import Cards
from pokereval._equity.cells import PlayerNumbers, have_sizes, marked_cells, numbered
from pokereval._equity.faults import Named, check_spot, take_players
from pokereval._equity.players import CardOrRangeError
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots
from pokereval._native.equity.players import Player
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game


def _as_objects(value: Any, shape: Index) -> NDArray[Any]:
    """Give what was written in each cell of an array, a frame, a column or nested lists."""
    if isinstance(value, np.ndarray) and value.shape == shape:
        return value.astype(str) if value.dtype.kind == "S" else value
    if isinstance(data := tabular(value), Frame):
        return np.stack([_as_objects(column, shape[:1]) for column in data.columns], axis=1)
    entries: Iterable[Any] = value if data is None else data.entries()
    for _ in shape[1:]:
        entries = [entry for inner in entries for entry in inner]
    return np.fromiter(entries, object, prod(shape)).reshape(shape)


class SeatedPlayers(Seats):
    """A seat has its cards, or else one of the `players`, whose number from 1 it has in `numbers`.

    `columns` goes with a value that is Cards already: what was written for each seat, or None for cards alone.
    """

    def __init__(self, value: object, game: Game, columns: Sequence[Column | None] = ()) -> None:
        self.value, self._columns, self._hand_sizes = value, columns, game.hand_text_sizes if game.has_board else None
        self.notation = Notation(ranges=bool(game.must_play))
        self.players: list[object] = []
        self.numbers: PlayerNumbers | None = None

    def _find_odd(self, cards: Cards) -> Marks:
        """Mark the cells that are neither empty nor a whole hand. Single cards are a hand's, spread over columns."""
        is_odd: Marks = cards.array[..., 0] == UNREADABLE
        if self._hand_sizes is None:
            return is_odd
        return is_odd | have_sizes(cards, [size for size in range(2, cards.size + 1) if size not in self._hand_sizes])

    def read(self, shape: Index) -> None:
        data = tabular(self.value)
        given = self.value if data is None else data
        cards, self.players, self.numbers = read_cards(given, self.notation), [], None
        is_number_frame = isinstance(data, Frame) and not cards.is_text_frame
        if is_number_frame or not (
            cards.is_padded and cards.size and cards.shape and (is_odd := self._find_odd(cards)).any()
        ):
            self.take(read_hands(cards))
            return
        self.take(cards)
        columns: Sequence[Column | NDArray[Any] | None] = data.columns if isinstance(data, Frame) else self._columns
        if not columns:
            columns = list(_as_objects(given, cards.shape).reshape(-1, self.count).T)
        by_seat = is_odd.reshape(-1, self.count).T & np.array([[column is not None] for column in columns])
        cells = list[object]()
        for column, marks in zip(columns, by_seat, strict=True):
            cells += [] if column is None else marked_cells(column, marks)
        if not set(map(type, cells)) <= {str}:
            is_player = [isinstance(cell, str | Range | OmahaRange) for cell in cells]
            by_seat[by_seat.nonzero()] = is_player
            cells = [cell for cell, is_kept in zip(cells, is_player, strict=True) if is_kept]
        self.numbers = np.zeros(cards.shape, np.uint32)
        self.players, self.numbers.reshape(-1, self.count).T[by_seat] = numbered(cells)

    def players_at(self, index: Index) -> Named:
        """Give the seats of a row that are not empty."""
        index = tuple(i if size > 1 else 0 for i, size in zip(index, self.shape, strict=False))
        named = dict[str, object]()
        for seat, name in enumerate(SEAT_NAMES[: self.count]):
            if self.numbers is not None and (number := self.numbers[(*index, seat)]):
                named[name] = self.players[number - 1]
            elif cards := self.hand_at(index, seat):
                named[name] = Player(cards, len(cards))
        return named

    def splittable(self, shape: Index) -> NDArray[Any]:
        self.read(shape)
        return _as_objects(self.value, self.cards.shape) if self.players else self.array


class SeatedSpots(Spots):
    """Rows in which every seat is the row's own."""

    def __init__(self, batch: Batch, hands: SeatedPlayers, request: Request, **question: Any) -> None:
        super().__init__(batch, request, hands.array[..., :8], **question, numbers=hands.numbers, players=hands.players)
        self._hands = hands

    def check_call(self, hands: Hands | None = None) -> None:
        super().check_call(None if self._hands.players else self._hands)
        if self.batch.keeps_bad and self.batch.shape and not self._hands.shape:
            take_players(self.game, self._hands.players_at(()), Deck(self.game.deck))

    def explain(self, index: Index) -> None:
        try:
            check_spot(self.game, self._hands.players_at(index), self.boards_at(index), list(self.dead.at(index)))
        except RangeError as error:
            raise CardOrRangeError(*error.args) from None
