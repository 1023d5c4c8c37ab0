"""Shares of one pot, over arrays of deals."""

from typing import overload

import numpy as np

from pokereval._base.errors import CardError, Index
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.threads import run_chunks
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.checks import refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size
from pokereval._pots.seats import DealArrays, check_seats
from pokereval._rules.games import game_named


@overload
def showdown(hands: Lazy, board: CardsLike = None, *, game: str = "holdem", workers: int | None = None) -> Lazy: ...
@overload
def showdown(
    hands: CardsLike, board: CardsLike = None, *, game: str = "holdem", workers: int | None = None
) -> Floats: ...
@public
def showdown(
    hands: CardsLike, board: CardsLike = None, *, game: str = "holdem", workers: int | None = None
) -> Floats | DaskArray:
    """Share one pot among the best hands, for one deal or many.

    Parameters
    ----------
    hands : cards
        Shape (..., seats, k). A seat that is None, or all NO_CARD, is out.
    board : cards, optional
        One whole board for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    ndarray of float64
        Shape (..., seats): each seat's share. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.

    Examples
    --------
    >>> pe.showdown(["AsKs", "AdKd", None, "QcQd"], "Kh 9s 4d 2c 9d").tolist()
    [0.5, 0.5, 0.0, 0.0]
    """
    rules = game_named(game)
    if has_dask_array(hands, board):
        return map_blocks(showdown, np.float64, {"hands": hands, "board": board}, {}, game=game, workers=workers)
    check_same_order(hands=hands, board=board)
    arrays = DealArrays(rules, hands, board)
    shares = np.empty((arrays.count, arrays.seats))

    def explain(index: Index) -> None:
        held, shared = arrays.cards_at(index)
        check_seats(rules, held, shared)
        check_board_size(rules, len(shared), (5,))
        if not any(held):
            raise CardError("no seat has cards")

    def work(start: int, stop: int) -> None:
        if (row := arrays.deals.showdown_rows(start, shares[start:stop])) >= 0:
            refuse_row("table", row, arrays.shape, explain)

    run_chunks(work, arrays.count, (arrays.seats + 1) * (3 if arrays.hand_size == 2 else 30), workers)
    return shares.reshape(*arrays.shape, arrays.seats)
