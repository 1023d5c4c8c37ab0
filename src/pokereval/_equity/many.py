"""`equity_many`: every seat's equity, over arrays of spots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Shared, board_arguments
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike
from pokereval._equity.player_cells import SeatedPlayers
from pokereval._equity.request import Request
from pokereval._equity.result import Equity, equity_of, table_width
from pokereval._equity.seats import SeatedSpots
from pokereval._equity.single import shares_at_once
from pokereval._native.equity.spot import Output
from pokereval._rules.games import dealt_game


def _equity_many(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return SeatedSpots(batch, **question).answer(workers, progress)


@overload
def equity_many(
    hands: Lazy,
    board: CardsLike = None,
    *,
    boards: Sequence[CardsLike] | None = None,
    details: Literal[False] = False,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_many(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    boards: Sequence[CardsLike] | None = None,
    details: Literal[False] = False,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@overload
def equity_many(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    boards: Sequence[CardsLike] | None = None,
    details: Literal[True],
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Equity: ...
@public
def equity_many(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    boards: Sequence[CardsLike] | None = None,
    details: bool = False,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray | Equity:
    """Find each seat's equity, in many spots.

    Parameters
    ----------
    hands : cards or players
        Shape (..., seats, k), or one line-up for all the boards. A seat has any player that `equity` takes, such as a
        hand, a range or "random", and may differ by row. One that is None, or all NO_CARD, is out. In a game without a
        board, each seat has the cards that it holds or keeps, and is dealt the rest.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    boards : list of cards, optional
        A double board, in place of `board`: two boards on the same street, each for half of the pot. Each is one for
        all rows, or one a row.
    details : bool, default False
        Whether to give an `Equity`, with the chances of winning and of tying.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    stderr : float, optional
        Allows sampling where that is cheaper than counting. Each row is then unbiased and within this standard error,
        and errs independently of the others. By default every row is exact.
    seed : int, optional
        Makes the result repeatable. By default the operating system's entropy is used.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every seat. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64, or Equity
        Shape (..., seats): each seat's share of the pot. A row whose ranges cannot be dealt is NaN. Dask arrays give a
        Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read. It has an `index` too.
    PokerError
        If there is no `stderr`, and counting would take more than about ten minutes.

    Examples
    --------
    >>> pe.equity_many([["AsKs", "QdQc"], ["AsKs", "QdQc"]], [None, "Kh 9s 4d"]).round(4).tolist()
    [[0.4621, 0.5379], [0.9051, 0.0949]]
    >>> pe.equity_many(["QQ+,AK", "22+,A2s+"], ["Kh 9s 4d", "7h 6h 5c"]).round(3).tolist()
    [[0.823, 0.177], [0.513, 0.487]]
    """
    output = Output.DETAILS if details else Output.EVERY_SHARE
    found = None
    if boards is None and on_error == "raise":
        found = shares_at_once(game, hands, board, dead, output, stderr, seed, workers, progress)
    if found is None:
        rules = dealt_game(game)
        arguments = {
            "hands": SeatedPlayers(hands, rules),
            **board_arguments(rules, board, boards, board_notation(rules)),
            "dead": Shared(dead, "the dead cards"),
        }
        request = Request(output).sampled(stderr, seed)
        options = {"game": game, "request": request, "workers": workers, "progress": progress}
        axes = (table_width(rules),) if details else ()
        found = bulk_call(_equity_many, "spot", arguments, options, np.float64, axes, on_error=on_error)
    return equity_of(found) if details else found
