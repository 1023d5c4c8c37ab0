"""Settles arrays of hands."""

from __future__ import annotations

from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.arguments import clipped_to_int64
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index
from pokereval._base.exports import public
from pokereval._base.rows import Argument, Batch
from pokereval._base.types import DaskArray, Lazy, Longs
from pokereval._cards.arguments import Seats, Shared
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._native.pots.settling import settle_rows
from pokereval._pots.amounts import Chip, Rake
from pokereval._pots.arguments import Numbers, Stake, stake_arguments
from pokereval._pots.seats import deal_rows
from pokereval._pots.settle import settle


def _settle_many(
    batch: Batch,
    hands: Seats,
    board: Shared,
    button: Numbers,
    game: str,
    wild: Wild,
    rake: Rake | None,
    workers: int | None,
    **stakes: Stake,
) -> Longs:
    deals, terms = deal_rows(game_with_wild(game, wild), batch, hands, board), Chip(1).rake_terms(rake)
    bets, antes, folded = (stake.by_seat(batch, hands.count) for stake in stakes.values())
    button.array = clipped_to_int64(button.array)  # a negative seat would count from the end
    buttons, payouts = batch.spread(button), np.empty((batch.count, hands.count), np.int64)

    def explain(index: Index) -> None:
        shared, held = list(board.at(index)), [list(own) for own in hands.at(index)]
        settle(bets[index], held, shared, game=game, folded=folded[index], antes=antes[index], button=buttons[index])

    def work(start: int, stop: int) -> int:
        paid, anted, dealers = (batch.part(numbers, start, stop, np.int64) for numbers in (bets, antes, buttons))
        out = batch.part(folded, start, stop, bool)
        return settle_rows(deals, start, paid, anted, out, dealers, terms, payouts[start:stop])

    batch.run(work, explain, 40 * (hands.count + 1), workers)
    return payouts.reshape(*batch.shape, hands.count)


@overload
def settle_many(
    bets: ArrayLike,
    hands: Lazy,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    folded: ArrayLike | None = None,
    antes: ArrayLike | None = None,
    button: ArrayLike = -1,
    rake: Rake | None = None,
    workers: int | None = None,
) -> Lazy: ...
@overload
def settle_many(
    bets: ArrayLike,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    folded: ArrayLike | None = None,
    antes: ArrayLike | None = None,
    button: ArrayLike = -1,
    rake: Rake | None = None,
    workers: int | None = None,
) -> Longs: ...
@public
def settle_many(
    bets: ArrayLike,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    folded: ArrayLike | None = None,
    antes: ArrayLike | None = None,
    button: ArrayLike = -1,
    rake: Rake | None = None,
    workers: int | None = None,
) -> Longs | DaskArray:
    """Pay out many hands, as `settle` does one.

    Parameters
    ----------
    bets : array_like
        Shape (..., seats): all that each seat put in, in whole chips.
    hands : cards
        Shape (..., seats, k). A seat without cards is None or all NO_CARD.
    board : cards, optional
        One whole board for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.
    folded : array_like of bool, optional
        Shape (..., seats): whether each seat has folded.
    antes : array_like, optional
        Shape (..., seats): each seat's ante or other dead money. Part of an ante wins only that much of each.
    button : int or array_like of int, default -1
        The button's seat, for all rows or for each.
    rake : Rake, optional
        What the house takes.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    ndarray of int64
        Shape (..., seats): each seat's winnings plus its refund. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    PotError
        If an amount is negative or not an integer, or no seat is left to win.

    Examples
    --------
    >>> pe.settle_many([[50, 120, 120]], [["AsAd", "KsKd", "QsQd"]], "2c 7d 9h Js 3c").tolist()
    [[150, 140, 0]]
    """
    Chip(1).rake_terms(rake)
    notation = notation_of(game_with_wild(game, wild))
    arguments: dict[str, Argument] = {"hands": Seats(hands, notation), "board": Shared(board, notation=notation)}
    arguments |= stake_arguments(bets, antes, folded, "iu")
    arguments["button"] = Numbers(button, "button", "iu", "a seat number, or one a table", has_seats=False)
    options = {"game": game, "wild": wild, "rake": rake, "workers": workers}
    payouts: Longs = bulk_call(_settle_many, "table", arguments, options, np.int64, by_slabs=True)
    return payouts
