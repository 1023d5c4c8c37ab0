"""Shares of one pot, over arrays of tables."""

from typing import Any

import numpy as np

from pokereval._cards.checks import refuse_row
from pokereval._cards.reading import CardsLike
from pokereval._errors import CardError, Index
from pokereval._frames import check_same_order
from pokereval._games import game_named
from pokereval._lazy import is_lazy, map_blocks
from pokereval._parallel import run_chunks
from pokereval._seats import Seating, check_table
from pokereval._sizes import check_board_size


def showdown(hands: CardsLike, board: CardsLike = None, *, game: str = "holdem", workers: int | None = None) -> Any:
    """Each seat's share of one pot: hands (..., seats, k) and a whole board (..., 5) give float64 (..., seats).

    A seat that is None, or all NO_CARD, is out and gets 0.

    >>> pe.showdown(["AsKs", "AdKd", None, "QcQd"], "Kh 9s 4d 2c 9d").tolist()
    [0.5, 0.5, 0.0, 0.0]
    """
    rules = game_named(game)
    if is_lazy(hands, board):
        return map_blocks(showdown, np.float64, {"hands": hands, "board": board}, {}, game=game, workers=workers)
    check_same_order(hands=hands, board=board)
    seating = Seating(rules, hands, board)
    shares = np.empty((seating.count, seating.seats))

    def explain(index: Index) -> None:
        held, shared = seating.table(index)
        check_table(rules, held, shared)
        check_board_size(rules, len(shared), (5,))
        if not any(held):
            raise CardError("no seat has cards")

    def work(start: int, stop: int) -> None:
        if (row := seating.deals.showdown_rows(start, shares[start:stop])) >= 0:
            refuse_row("table", row, seating.shape, explain)

    run_chunks(work, seating.count, (seating.seats + 1) * (3 if seating.hand_size == 2 else 30), workers)
    return shares.reshape(*seating.shape, seating.seats)
