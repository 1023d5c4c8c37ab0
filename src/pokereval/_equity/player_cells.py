"""Arguments whose cells have known cards, or else a player such as a range."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index
from pokereval._base.frames import Column, Frame, Marks, tabular
from pokereval._cards.arguments import SEAT_NAMES, Hands, Seats
from pokereval._cards.joining import read_hands
from pokereval._cards.lists import of_length
from pokereval._cards.names import NO_CARD, PADDING, UNREADABLE
from pokereval._cards.notation import Notation
from pokereval._cards.reading import read_cards
from pokereval._cards.sizes import check_own_size
from pokereval._cards.unchecked import Cards
from pokereval._equity.cells import PlayerNumbers, have_sizes, marked_cells, numbered
from pokereval._equity.faults import Named
from pokereval._native.equity.players import Player
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game

ONE_PLAYER = str, Range, OmahaRange, Player


def _as_objects(value: Any, shape: Index) -> NDArray[Any]:
    """Give what was written in each cell of an array, a frame, a column or nested lists."""
    if isinstance(value, np.ndarray) and value.shape == shape:
        return value.astype(str) if value.dtype.kind == "S" else value
    if isinstance(data := tabular(value), Frame):
        return np.stack([_as_objects(column, shape[:1]) for column in data.columns], axis=1)
    entries: Iterable[Any] = value if data is None else data.entries()
    for length in shape[1:]:
        entries = [entry for inner in entries for entry in of_length(inner, length)]
    return np.fromiter(entries, object, prod(shape)).reshape(shape)


def known_player(game: Game, hands: Hands, index: Index) -> Player:
    """Give the own cards of a row, or raise if they are too few or too many."""
    cards = hands.cards.values(index).rstrip(PADDING)
    if not game.has_board and not 0 < len(cards) <= max(game.own_sizes):
        raise CardError(f"{len(cards)} own cards, but {game.name} takes 1 to {max(game.own_sizes)}")
    if game.has_board:
        check_own_size(game, len(cards))
    return Player(cards, len(cards))


class PlayerCells(Hands):
    """A cell has its cards, or else one of the `players`, whose number from 1 it has in `numbers`.

    `columns` goes with a value that is Cards already: what was written in each of its columns, or None for cards alone.
    """

    def __init__(self, value: object, game: Game, columns: Sequence[Column | NDArray[Any] | None] = ()) -> None:
        self.value, self._game, self._columns = value, game, columns
        self.notation = Notation(ranges=bool(game.must_play))
        self.players: list[object] = []
        self.numbers: PlayerNumbers | None = None

    def _find_odd(self, cards: Cards) -> Marks:
        """Mark the cells that are neither empty nor a whole hand. Single cards are a hand's, spread over columns."""
        is_odd: Marks = cards.array[..., 0] == UNREADABLE
        if not self._game.has_board:
            return is_odd
        return is_odd | have_sizes(cards, set(range(2, cards.size + 1)) - {*self._game.hand_text_sizes})

    def _spreads_each_hand(self, frame: Cards) -> bool:
        """Whether a frame spreads each hand over its columns, so that a cell that is no card is only a bad one."""
        if self.has_seats:
            return False
        singles = np.count_nonzero(have_sizes(frame, [1]) & (frame.array[..., 0] != UNREADABLE))
        return bool(2 * singles >= np.count_nonzero(frame.array[..., 0] != NO_CARD))

    def _split(self, objects: NDArray[Any]) -> list[NDArray[Any]]:
        return list(objects.reshape(-1, objects.shape[-1] if self.has_seats else 1).T)

    def use_block(self, block: NDArray[Any]) -> None:
        super().use_block(block)
        if isinstance(self.value, Cards):
            self._columns = self._split(_as_objects(block, block.shape))

    def read(self, shape: Index) -> None:
        data = tabular(self.value)
        given = self.value if data is None else data
        cards, self.players, self.numbers = read_cards(given, self.notation), [], None
        may_have_players = bool(cards.is_padded and cards.size and cards.shape)
        if isinstance(data, Frame):
            may_have_players = may_have_players and cards.is_text_frame and not self._spreads_each_hand(cards)
        if not (may_have_players and (is_odd := self._find_odd(cards)).any()):
            self.take(read_hands(cards))
            return
        self.take(cards)
        columns: Sequence[Column | NDArray[Any] | None] = data.columns if isinstance(data, Frame) else self._columns
        if isinstance(data, Column) and len(cards.shape) == 1 and not self.has_seats:
            columns = [data]
        elif not columns:
            columns = self._split(_as_objects(given, cards.shape))
        by_column = is_odd.reshape(-1, len(columns)).T & np.array([[column is not None] for column in columns])
        cells = list[object]()
        for column, marks in zip(columns, by_column, strict=True):
            cells += [] if column is None else marked_cells(column, marks)
        if not set(map(type, cells)) <= {str}:
            is_player = [isinstance(cell, ONE_PLAYER) for cell in cells]
            by_column[by_column.nonzero()] = is_player
            cells = [cell for cell, is_kept in zip(cells, is_player, strict=True) if is_kept]
        self.numbers = np.zeros(cards.shape, np.uint32)
        self.players, self.numbers.reshape(-1, len(columns)).T[by_column] = numbered(cells)

    def players_at(self, index: Index) -> Named:
        """Give the players of a row, by what errors call them."""
        raise NotImplementedError

    def _player_in(self, cell: Index) -> object | None:
        """Give the player that a cell has in place of cards, if any."""
        if self.numbers is None:
            return None
        number = self.numbers[tuple(i if size > 1 else 0 for i, size in zip(cell, self.numbers.shape, strict=False))]
        return self.players[number - 1] if number else None

    def splittable(self, shape: Index) -> NDArray[Any]:
        self.read(shape)
        return _as_objects(self.value, self.cards.shape) if self.players and self.cards.shape else self.array


class OwnPlayers(PlayerCells):
    """The one player of each row that a question is about."""

    def read(self, shape: Index) -> None:
        if isinstance(self.value, np.ndarray) and not self.value.ndim:
            self.value = self.value.item()
        if isinstance(self.value, ONE_PLAYER):
            self.take(read_cards(None))
            self.players, self.numbers = [self.value], np.ones((), np.uint32)
        elif self.notation.keeps_bad and isinstance(self.value, list) and not self.value:
            Hands.read(self, shape)
        else:
            super().read(shape)

    def players_at(self, index: Index) -> Named:
        given = self._player_in(index)
        return {"": known_player(self._game, self, index) if given is None else given}


class SeatedPlayers(PlayerCells, Seats):
    """A player, or nobody, for each seat of each row."""

    def players_at(self, index: Index) -> Named:
        """Give the seats of a row that are not empty."""
        index = index[: len(self.shape)]
        named = dict[str, object]()
        for seat, name in enumerate(SEAT_NAMES[: self.count]):
            if (given := self._player_in((*index, seat))) is not None:
                named[name] = given
            elif cards := self.hand_at(index, seat):
                named[name] = Player(cards, len(cards))
        return named
