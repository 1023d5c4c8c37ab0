"""Shares of one pot, over arrays of deals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import CardError, Index
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Seats, Shared, board_arguments, check_call
from pokereval._cards.checks import Deck
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._pots.seats import deal_rows, one_table, take_seats


def _showdown(
    batch: Batch,
    hands: Seats,
    board: Shared,
    game: str,
    wild: Wild,
    workers: int | None,
    second_board: Shared | None = None,
) -> Floats:
    rules, shares = game_with_wild(game, wild), np.empty((batch.count, hands.count))
    boards = [board, second_board] if second_board else [board]
    deals = [deal_rows(rules, batch, hands, shared) for shared in boards]

    def explain(index: Index) -> None:
        deck, held = Deck(rules.deck, notation_of(rules)), hands.at(index)
        sizes = [len(deck.take(shared.at(index), shared.part)) for shared in boards]
        take_seats(rules, deck, held)
        for size in sizes:
            check_board_size(rules, size, (5,))
        if sizes[0] != sizes[-1]:
            raise CardError("a double board is two boards on the same street")
        if not any(held):
            raise CardError("no seat has cards")

    def work(start: int, stop: int) -> int:
        bad_row = deals[0].showdown_rows(start, shares[start:stop])
        return deals[0].add_second_board(deals[1], start, shares[start:stop]) if second_board else bad_row

    check_call(batch, rules, [(own, rules.board_size) for own in rules.own_sizes], hands, *boards)
    batch.run(work, explain, len(boards) * (hands.count + 1) * max(hands.cards.size - 1, 1), workers)
    return shares.reshape(*batch.shape, hands.count)


@overload
def showdown(
    hands: Lazy,
    board: CardsLike = None,
    *,
    boards: Sequence[CardsLike] | None = None,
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
    boards: Sequence[CardsLike] | None = None,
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
    boards: Sequence[CardsLike] | None = None,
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
    boards : list of cards, optional
        A double board, in place of `board`: two whole boards, each for half of the pot. Each is one for all rows, or
        one a row.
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
    rules = game_with_wild(game, wild)
    is_plain = boards is None and (workers is None or (type(workers) is int and workers > 0)) and on_error == "raise"
    if is_plain and (found := one_table(rules.name).showdown_one(hands, board)) is not None:
        return found
    notation = notation_of(rules)
    arguments = {"hands": Seats(hands, notation), **board_arguments(rules, board, boards, notation)}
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
