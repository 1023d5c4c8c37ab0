"""Reads the seats of `equity_many`, each of which has known cards, nobody, or a player such as a range."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import repeat
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError
from pokereval._base.frames import Column, Frame, tabular
from pokereval._cards.arguments import SEAT_NAMES, Seats
from pokereval._cards.checks import Deck
from pokereval._cards.joining import read_hands
from pokereval._cards.names import NO_CARD, UNREADABLE
from pokereval._cards.notation import Notation
from pokereval._cards.reading import read_cards
from pokereval._cards.unchecked import Cards
from pokereval._equity.numbering import entries_of, numbered
from pokereval._equity.player_reader import read_players
from pokereval._equity.row_plans import LineUp, line_up_of
from pokereval._equity.rows import LineUps
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game

_PLAYER_TYPES = (str, Range, OmahaRange)


def _line_up(game: Game, entries: Sequence[object]) -> LineUp:
    return line_up_of(
        game, [(seat, SEAT_NAMES[seat], given) for seat, given in enumerate(entries) if given is not None]
    )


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


def _players_in(column: Column | NDArray[Any] | None, is_odd: NDArray[np.bool_]) -> Iterable[object]:
    if column is None or not is_odd.any():
        return repeat(None, is_odd.size)
    return (
        entry if odd and isinstance(entry, _PLAYER_TYPES) else None
        for entry, odd in zip(entries_of(column), entries_of(is_odd), strict=True)
    )


class SeatedPlayers(Seats):
    """Among the cards, a seat is empty where the line-up has a player.

    `columns` goes with a value that is Cards already: what was written for each seat, or None for cards alone.
    """

    def __init__(self, value: object, game: Game, columns: Sequence[Column | None] = ()) -> None:
        self._game = game
        self.value, self._columns, self._hand_sizes = value, columns, game.hand_text_sizes if game.has_board else None
        self._line_up, self.notation = partial(_line_up, game), Notation(ranges=bool(game.must_play))

    def _find_odd(self, cards: Cards) -> NDArray[np.bool_]:
        """Mark the cells that are neither empty nor a whole hand. Single cards are a hand's, spread over columns."""
        is_odd: NDArray[np.bool_] = cards.array[..., 0] == UNREADABLE
        if self._hand_sizes is None:
            return is_odd
        for size in range(2, cards.size + 1):
            if size not in self._hand_sizes:
                ends_here = cards.array[..., size] == NO_CARD if size < cards.size else True
                is_odd |= (cards.array[..., size - 1] != NO_CARD) & ends_here
        return is_odd

    def read(self, shape: Index) -> None:
        data = tabular(self.value)
        given = self.value if data is None else data
        cards, self.line_ups = read_cards(given, self.notation), LineUps([()], self._line_up)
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
        by_seat = map(_players_in, columns, is_odd.reshape(-1, self.count).T)
        entries, numbers = numbered(zip(*by_seat, strict=True), prod(self.shape))
        self.line_ups = LineUps(entries, self._line_up, numbers.reshape(self.shape))
        is_player = np.array([[given is not None for given in entry] for entry in entries])[self.line_ups.numbers]
        self._as_written = cards
        self.take(cards._replace(array=np.where(is_player[..., None], np.uint8(NO_CARD), cards.array)))

    def without_bad_players(self) -> Seats | None:
        """Where no row's players can be read, give the seats with those as bad cards. Otherwise give None."""
        if not self.shape or any(map(self._can_read, self.line_ups.entries)):
            return None
        seats = Seats(self._as_written)
        seats.take(self._as_written)
        return seats

    def _can_read(self, entry: Sequence[object]) -> bool:
        """Whether it has players, and they are good for some size of hand."""
        players = {SEAT_NAMES[seat]: given for seat, given in enumerate(entry) if given is not None}
        for size in self._game.own_sizes:
            with suppress(PokerError):
                return bool(read_players(self._game, players, Deck(self._game.deck), size)[0])
        return False

    def splittable(self, shape: Index) -> NDArray[Any]:
        self.read(shape)
        return _as_objects(self.value, self.cards.shape) if self.has_players else self.array

    @property
    def has_players(self) -> bool:
        return any(given is not None for entry in self.line_ups.entries for given in entry)
