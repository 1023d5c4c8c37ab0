"""The columns of one seat's odds, strength and potential."""

from typing import Any

import numpy as np
import pyarrow as pa

from pokereval._base.frames import Marks
from pokereval._base.rows import Batch
from pokereval._cards.arguments import Shared
from pokereval._cards.names import NO_CARD
from pokereval._cli.batch.additions import Added, Spots
from pokereval._equity.odds import LoneSpots, odds_request
from pokereval._equity.opponents import Opponents
from pokereval._equity.opposed import OpposedSpots
from pokereval._equity.player_cells import OwnPlayers
from pokereval._equity.request import Request
from pokereval._equity.strength import potential_request, strength_request
from pokereval._native.equity.spot import Output
from pokereval._rules.games import Game
from pokereval._rules.orders import CATEGORIES, Category

_REQUESTS = {"odds": odds_request, "strength": strength_request, "potential": potential_request}
_COLUMNS = {
    "odds": [f"odds_{kind.name.lower()}" for kind in CATEGORIES[: Category.FIVE_OF_A_KIND]],
    "strength": ["strength"],
    "potential": ["positive_potential", "negative_potential"],
}
_QUICKEST = Request(Output.ODDS, board_end=3)  # of the questions that any good row can answer


class Figures:
    """A row on a street that has no such figure is empty, and is not bad."""

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._request = game, _REQUESTS[name](game)
        self.fields = [(column, pa.float64()) for column in _COLUMNS[name]]

    def _rows(self, spots: Spots, request: Request) -> LoneSpots | OpposedSpots:
        arguments: dict[str, Any] = {
            "hands": OwnPlayers(spots.hands[0], self._game, spots.written),
            "board": Shared(spots.board),
            "dead": Shared(spots.dead, "the dead cards"),
        }
        if request.output != Output.ODDS:
            arguments["opponents"] = Opponents("random" if spots.opponents is None else spots.opponents, self._game, 1)
        batch = Batch("spot", arguments, spots.first_row, keeps_bad=True)
        kind = LoneSpots if request.output == Output.ODDS else OpposedSpots
        return kind(batch, game=self._game.name, request=request, **arguments)

    def _is_off_street(self, spots: Spots) -> Marks:
        unserved = [size for size in self._game.streets if size not in self._request.board_sizes]
        return np.isin(np.count_nonzero(spots.board.array != NO_CARD, axis=-1), unserved)

    def add(self, spots: Spots, workers: int | None) -> Added:
        rows = self._rows(spots, self._request)
        figures = rows.answer(workers, False)
        is_empty = np.isnan(figures[:, 0])
        columns = [pa.array(column, mask=is_empty) for column in figures.T[: len(self.fields)]]
        if not (is_off_street := self._is_off_street(spots)).any():
            return Added(columns, is_empty, rows.explain)
        any_street = self._rows(spots, _QUICKEST)
        unanswered = np.where(is_off_street, np.isnan(any_street.answer(workers, False)[:, 0]), is_empty)
        return Added(columns, unanswered, lambda index: (any_street if is_off_street[index] else rows).explain(index))
