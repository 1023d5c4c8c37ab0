"""The equity of each of the 1,326 combos."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Shared
from pokereval._cards.reading import CardsLike
from pokereval._equity.opponents import Opponents, OpponentsLike
from pokereval._equity.opposed import OpposedSpots
from pokereval._equity.request import Request
from pokereval._native.equity.spot import Output
from pokereval._ranges.combos import COMBO_COUNT
from pokereval._rules.games import two_card_game


def _combo_equities(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return OpposedSpots(batch, None, **question).answer(workers, progress)


@overload
def combo_equities(
    board: Lazy,
    *,
    opponents: OpponentsLike = "random",
    return_weights: Literal[False] = False,
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def combo_equities(
    board: Lazy,
    *,
    opponents: OpponentsLike = "random",
    return_weights: Literal[True],
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[Lazy, Lazy]: ...
@overload
def combo_equities(
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = "random",
    return_weights: Literal[False] = False,
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@overload
def combo_equities(
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = "random",
    return_weights: Literal[True],
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[Floats, Floats]: ...
@public
def combo_equities(
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = "random",
    return_weights: bool = False,
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray | tuple[Floats | DaskArray, Floats | DaskArray]:
    """Count the exact equity of every two-card hand against one or two opponents, on one board or many.

    Parameters
    ----------
    board : cards, optional
        Shape (..., 0 to 5). Streets may mix.
    opponents : int, player, tuple of those, or column, default "random"
        One or two opponents, as `equity_against` takes them.
    return_weights : bool, default False
        Whether to give each combo's weight too: that of the ways to deal the opponents' hands which it leaves. A
        range's equity is the mean of its combos' by ``weights * range.weights``, and not by its own weights alone.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every combo. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    equities : ndarray of float64
        Shape (..., 1326), in the order of COMBOS; NaN where a combo is blocked or meets no hand.
    weights : ndarray of float64
        Only with `return_weights`: the same shape, and 0 where the equity is NaN.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read or is empty, or two can never be dealt together.
    PokerError
        If there are more than two opponents, or counting would take more than about ten minutes.

    Examples
    --------
    >>> round(float(pe.combo_equities("Kh 9s 4d", opponents="QQ+")[pe.combo_index("9c9d")]), 4)
    0.7311
    """
    opposing = Opponents(opponents, two_card_game(game), most=2, for_any_hand=True)
    arguments = {"board": Shared(board), "dead": Shared(dead, "the dead cards"), "opponents": opposing}
    request = Request(Output.BY_COMBO, with_weights=bool(return_weights))
    options = {"game": game, "request": request, "workers": workers, "progress": progress}
    axes = (COMBO_COUNT * (1 + request.with_weights),)
    found: Floats = bulk_call(_combo_equities, "board", arguments, options, np.float64, axes, on_error=on_error)
    return (found[..., :COMBO_COUNT], found[..., COMBO_COUNT:]) if return_weights else found
