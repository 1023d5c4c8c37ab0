"""The kinds of column that a batch adds. Each computes an array with a row for each row of cards."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pokereval._base.rows import Batch
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.names import NO_CARD
from pokereval._cards.reading import Cards, stack_columns
from pokereval._equity.against import shares_against
from pokereval._equity.many import shares_by_seat
from pokereval._equity.opponents import Opponents
from pokereval._equity.seated_players import SeatedPlayers
from pokereval._holdings.classes import Made, classify, draw_names
from pokereval._ranking.entry import rank
from pokereval._ranking.scales import scale_of
from pokereval._ranking.sentences import name as name_of
from pokereval._rules.games import Game

Mask = NDArray[np.bool_] | None  # of the bad rows


class Spots(NamedTuple):
    """Some rows of a file."""

    row_count: int
    first_row: int
    hands: list[Cards]  # by seat
    written: list[pa.ChunkedArray | None]  # each seat's column, which may hold ranges; None where several are joined
    board: Cards
    dead: Cards
    opponents: object


class Addition(Protocol):
    fields: list[tuple[str, pa.DataType]]
    width: int  # of `values`

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]: ...
    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]: ...


class Equities:
    """Each seat's equity against the other seats, or one seat's against unknown hands."""

    def __init__(self, game: Game, seats: list[str], stderr: float | None, seed: int) -> None:
        self._game, self._stderr, self._seed = game, stderr, seed
        self.width, self.fields = len(seats), [(f"{seat}_equity", pa.float64()) for seat in seats]

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        arguments: dict[str, Any] = {"board": Shared(spots.board), "dead": Shared(spots.dead, "the dead cards")}
        if self.width > 1:
            hands = stack_columns(spots.hands, spots.row_count)
            arguments["hands"] = SeatedPlayers(hands, self._game, spots.written)
        else:
            arguments |= {"hands": Hands(spots.hands[0]), "opponents": Opponents(spots.opponents, self._game)}
        batch = Batch("spot", arguments, spots.first_row)
        shares = (shares_by_seat if self.width > 1 else shares_against)(
            batch, **arguments, game=self._game.name, stderr=self._stderr, seed=self._seed, workers=workers
        )
        return np.reshape(shares, (-1, self.width))

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        return [
            pa.array(column, mask=np.isnan(column) if is_bad is None else np.isnan(column) | is_bad)
            for column in values.T
        ]


class RankAndName:
    """One hand's rank and name, on the main side or the low."""

    width = 1

    def __init__(self, game: Game, low: bool, wild: str | None) -> None:
        self._game, self._low, self._wild, prefix = game, low, wild, "low_" if low else ""
        self.fields = [(f"{prefix}rank", pa.int16()), (f"{prefix}name", pa.string())]
        self._names = np.full(len(scale_of(game.side(low)).categories), None)

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        return np.reshape(
            rank(spots.hands[0], spots.board, game=self._game.name, low=self._low, wild=self._wild, workers=workers),
            (-1, 1),
        )

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        ranks = values[:, 0].astype(np.int16)
        for new in np.flatnonzero(np.bincount(ranks)).tolist():
            if new and self._names[new] is None:
                self._names[new] = name_of(self._game.side(self._low), new, "en")
        numbers = pa.array(ranks, mask=is_bad)
        return [numbers, pa.array(self._names, pa.string()).take(numbers)]


class Labels:
    """One seat's class and draws, by name. They are empty before the flop, and for a seat with no known hand."""

    width = 2

    def __init__(self, game: Game, seat: int, prefix: str) -> None:
        self._game, self._seat, self.fields = (
            game,
            seat,
            [(f"{prefix}{name}", pa.string()) for name in ("made", "draws")],
        )
        self._names = [
            pa.array(list(Made.__members__)),
            pa.array(["|".join(draw_names(draws)) for draws in range(512)]),
        ]

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        """An earlier addition has checked these cards."""
        own, board = spots.hands[self._seat].array, spots.board.array
        values = np.full((spots.row_count, 2), -1)
        rows = np.flatnonzero(
            np.isin((own < 52).sum(axis=-1), self._game.own_sizes) & ((board != NO_CARD).sum(axis=-1) >= 3)
        )
        if len(rows):
            found = classify(
                Cards(own[rows, : max(self._game.own_sizes)], own.__getitem__),
                board[rows],
                game=self._game.name,
                workers=workers,
            )
            values[rows] = np.column_stack([found.made, found.draws])
        return values

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        is_empty = values[:, 0] < 0 if is_bad is None else (values[:, 0] < 0) | is_bad
        return [
            names.take(pa.array(column.astype(np.int16), mask=is_empty))
            for names, column in zip(self._names, values.T, strict=True)
        ]
