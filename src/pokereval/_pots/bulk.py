"""Settles arrays of hands."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array
from pokereval._base.errors import Index, PotError, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.threads import run_chunks
from pokereval._base.types import DaskArray, Lazy, Longs
from pokereval._cards.checks import refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.reading import CardsLike
from pokereval._native.pots.settling import settle_rows
from pokereval._pots.amounts import AmountRows, Chip, Rake, read_amount
from pokereval._pots.seats import DealArrays
from pokereval._pots.settle import settle
from pokereval._rules.games import Game, game_named


def amount_array(values: Any, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    array = as_array(values, name, PotError)
    if array.dtype.kind in "OUT" and "f" in kinds:
        with within(name):
            array = np.array([float(read_amount(value)) for value in array.flat]).reshape(array.shape)
    if array.dtype.kind not in kinds and array.size:
        raise PotError(f"{name} must be {wanted}, not {array.dtype}")
    return array


class StakedDeals:
    """Many deals with their bets, antes and folds, each a view with a row for every deal."""

    def __init__(
        self,
        game: Game,
        bets: AmountRows,
        hands: CardsLike,
        board: CardsLike,
        antes: AmountRows | None,
        folded: ArrayLike | None,
        kinds: str,
        button: ArrayLike = -1,
        dead: CardsLike = None,
    ) -> None:
        check_same_order(bets=bets, hands=hands, board=board, antes=antes, folded=folded, button=button, dead=dead)
        self.buttons = amount_array(button, "button", "iu", "a seat number, or one a table")
        wanted = "numbers" if "f" in kinds else "integers that fit int64 (count in cents, or use settle)"
        given = {"bets": amount_array(bets, "bets", kinds, wanted)}
        if antes is not None:
            given["antes"] = amount_array(antes, "antes", kinds, wanted)
        if folded is not None:
            given["folded"] = amount_array(folded, "folded", "b", "one True or False a seat")
        shapes = {name: array.shape[:-1] for name, array in given.items()}
        self.arrays = DealArrays(game, hands, board, dead, **shapes, buttons=self.buttons.shape)
        for name, array in given.items():
            if array.shape[-1:] != (self.arrays.seats,):
                raise PotError(f"{name} has shape {array.shape}, but the hands have {self.arrays.seats} seats")
        self.bets = self.arrays.spread(given["bets"])
        self.antes = self.arrays.spread(given.get("antes", np.zeros((), np.int64)))
        self.folded = self.arrays.spread(given.get("folded", np.zeros((), bool)))

    def rows(self, start: int, stop: int, dtype: type) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
        rows = self.arrays.rows
        return (
            rows(self.bets, start, stop, dtype),
            rows(self.antes, start, stop, dtype),
            rows(self.folded, start, stop, bool),
        )


@overload
def settle_many(
    bets: ArrayLike,
    hands: Lazy,
    board: CardsLike = None,
    *,
    game: str = "holdem",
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
    folded : array_like of bool, optional
        Shape (..., seats): whether each seat has folded.
    antes : array_like, optional
        Shape (..., seats): each seat's dead money, which goes to the main pot.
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
    terms = Chip(1).rake_terms(rake)
    rules = game_named(game)
    if has_dask_array(bets, hands, board, folded, antes, button):
        cards, stakes = {"hands": hands, "board": board}, {"bets": bets, "antes": antes, "folded": folded}
        return map_blocks(
            settle_many, np.int64, cards, stakes, {"button": button}, game=game, rake=rake, workers=workers
        )
    staked = StakedDeals(rules, bets, hands, board, antes, folded, "iu", button)
    arrays, buttons = staked.arrays, staked.buttons
    if buttons.dtype == np.uint64:
        # Or the largest would wrap around to the seats that count from the end.
        buttons = np.minimum(buttons, np.uint64(2**63 - 1))
    buttons = arrays.spread(buttons, 0)
    payouts = np.empty((arrays.count, arrays.seats), np.int64)

    def explain(index: Index) -> None:
        held, shared = arrays.cards_at(index)
        settle(
            staked.bets[index],
            [list(own) for own in held],
            list(shared),
            game=game,
            folded=staked.folded[index],
            antes=staked.antes[index],
            button=buttons[index],
        )

    def work(start: int, stop: int) -> None:
        amounts, dealers = staked.rows(start, stop, np.int64), arrays.rows(buttons, start, stop, np.int64)
        if (row := settle_rows(arrays.deals, start, *amounts, dealers, terms, payouts[start:stop])) >= 0:
            refuse_row("table", row, arrays.shape, explain)

    run_chunks(work, arrays.count, 40 * (arrays.seats + 1), workers)
    return payouts.reshape(*arrays.shape, arrays.seats)
