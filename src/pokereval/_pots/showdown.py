"""Shares of one pot, over arrays of deals."""

from __future__ import annotations

from typing import overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import CardError, Index
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Seats, Shared, check_call
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._pots.seats import check_seats, deal_rows


def _showdown(batch: Batch, hands: Seats, board: Shared, game: str, wild: Wild, workers: int | None) -> Floats:
    rules, shares = game_with_wild(game, wild), np.empty((batch.count, hands.count))
    deals = deal_rows(rules, batch, hands, board)

    def explain(index: Index) -> None:
        shared, held = board.at(index), hands.at(index)
        check_seats(rules, held, shared)
        check_board_size(rules, len(shared), (5,))
        if not any(held):
            raise CardError("no seat has cards")

    check_call(batch, rules, [(own, rules.board_size) for own in rules.own_sizes], hands, board)
    row_ns = (hands.count + 1) * max(hands.cards.size - 1, 1)
    batch.run(lambda start, stop: deals.showdown_rows(start, shares[start:stop]), explain, row_ns, workers)
    return shares.reshape(*batch.shape, hands.count)


@overload
def showdown(
    hands: Lazy,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Lazy: ...
@overload
def showdown(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Floats: ...
@public
def showdown(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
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
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every seat. A mistake in the call as a whole still raises.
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
    notation = notation_of(game_with_wild(game, wild))
    arguments = {"hands": Seats(hands, notation), "board": Shared(board, notation=notation)}
    shares: Floats = bulk_call(
        _showdown,
        "table",
        arguments,
        {"game": game, "wild": wild, "workers": workers},
        np.float64,
        on_error=on_error,
        by_slabs=True,
    )
    return shares
