"""The kinds of column that a batch adds. Each computes an array with a row for each row of cards."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pokereval._cards.names import NO_CARD
from pokereval._cards.reading import Cards, stack_columns
from pokereval._equity.against import score_spots
from pokereval._equity.bulk import equity_many
from pokereval._equity.classes import Made, classify, draw_names
from pokereval._ranking.entry import rank
from pokereval._ranking.lookup import five_card_ranks
from pokereval._ranking.sentences import name as name_of
from pokereval._rules.games import Game

Mask = NDArray[np.bool_] | None  # of the bad rows


class Spots(NamedTuple):
    """Some rows of a file."""

    row_count: int
    first_row: int
    hands: list[Cards]  # by seat
    board: Cards
    dead: Cards
    opponents: object


class Addition(Protocol):
    fields: list[tuple[str, pa.DataType]]
    width: int  # of `values`

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]: ...
    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]: ...


class Equities:
    """Each seat's equity against the other seats."""

    def __init__(self, game: Game, seats: list[str]) -> None:
        self.game, self.width, self.fields = game, len(seats), [(f"{seat}_equity", pa.float64()) for seat in seats]

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        hands = stack_columns(spots.hands, spots.row_count)
        return equity_many(hands, spots.board, dead=spots.dead, game=self.game.name, workers=workers)

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        return [
            pa.array(column, mask=np.isnan(column) if is_bad is None else np.isnan(column) | is_bad)
            for column in values.T
        ]


class EquityAgainst(Equities):
    """One seat's equity against unknown hands."""

    def __init__(self, game: Game, seat: str, stderr: float | None, seed: int) -> None:
        super().__init__(game, [seat])
        self._stderr, self._seed = stderr, seed

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        options: dict[str, Any] = {
            "stderr": self._stderr,
            "seed": self._seed,
            "first_row": spots.first_row,
            "workers": workers,
        }
        return score_spots(
            spots.hands[0], spots.board, opponents=spots.opponents, dead=spots.dead, game=self.game.name, **options
        )[:, None]


class RankAndName:
    """One hand's rank and name, on the main side or the low."""

    width = 1

    def __init__(self, game: Game, low: bool) -> None:
        self._game, self._low, prefix = game, low, "low_" if low else ""
        self.fields = [(f"{prefix}rank", pa.int16()), (f"{prefix}name", pa.string())]
        self._names = np.full(len(five_card_ranks(game.side(low)).categories), None)

    def values(self, spots: Spots, workers: int | None) -> NDArray[Any]:
        return np.reshape(
            rank(spots.hands[0], spots.board, game=self._game.name, low=self._low, workers=workers), (-1, 1)
        )

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        ranks = values[:, 0].astype(np.int16)
        for new in np.flatnonzero(np.bincount(ranks)).tolist():
            if new and self._names[new] is None:
                self._names[new] = name_of(self._game.side(self._low), new, "en")
        numbers = pa.array(ranks, mask=is_bad)
        return [numbers, pa.array(self._names, pa.string()).take(numbers)]


class Labels:
    """One seat's class and draws, by name. They are empty before the flop, and for a seat that is out."""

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
        rows = np.flatnonzero((own != NO_CARD).any(axis=-1) & (board != NO_CARD).any(axis=-1))
        if len(rows):
            found = classify(Cards(own[rows], own.__getitem__), board[rows], game=self._game.name, workers=workers)
            values[rows] = np.column_stack([found.made, found.draws])
        return values

    def columns(self, values: NDArray[Any], is_bad: Mask) -> list[pa.Array]:
        is_empty = values[:, 0] < 0 if is_bad is None else (values[:, 0] < 0) | is_bad
        return [
            names.take(pa.array(column.astype(np.int16), mask=is_empty))
            for names, column in zip(self._names, values.T, strict=True)
        ]
