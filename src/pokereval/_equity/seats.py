"""The rows of `equity_many`, in which each seat has known cards, nobody, or a player such as a range."""

from typing import Any

from pokereval._base.errors import Index, RangeError
from pokereval._base.rows import Batch
from pokereval._cards.arguments import Hands
from pokereval._equity.faults import check_spot
from pokereval._equity.player_cells import SeatedPlayers
from pokereval._equity.players import CardOrRangeError
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots


class SeatedSpots(Spots):
    """Rows in which every seat is the row's own."""

    def __init__(self, batch: Batch, hands: SeatedPlayers, request: Request, **question: Any) -> None:
        super().__init__(batch, request, hands.array[..., :8], **question, numbers=hands.numbers, players=hands.players)
        self._hands = hands

    def check_call(self, hands: Hands | None = None) -> None:
        super().check_call(self._hands)

    def explain(self, index: Index) -> None:
        try:
            check_spot(self.game, self._hands.players_at(index), self.boards_at(index), list(self.dead.at(index)))
        except RangeError as error:
            raise CardOrRangeError(*error.args) from None
