"""How the river equity of each of the 1,326 combos is spread."""

from __future__ import annotations

from typing import Any, overload

import numpy as np

from pokereval._base.arguments import OnError, whole_number
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_BINS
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


def _equity_histograms(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return OpposedSpots(batch, None, **question).answer(workers, progress)


@overload
def equity_histograms(
    board: Lazy,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_histograms(
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def equity_histograms(
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count how every two-card hand's equity on the river is spread over the runouts of one board or many.

    A runout weighs as much as the opponent's hands that it leaves possible.

    Parameters
    ----------
    board : cards
        Shape (..., 3 or 4): flops and turns.
    opponents : player or column, default "random"
        One opponent, as `equity_against` takes one: the same for all rows, or one a row.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    bins : int, default 50
        The number of equal bins from 0 to 1. The last one includes 1.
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
    ndarray of float64
        Shape (..., 1326, bins), in the order of COMBOS. A combo's bins sum to 1, or are NaN where it meets no hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If the opponent's range cannot be read or is empty.

    Examples
    --------
    >>> pe.equity_histograms("Kh 9s 4d 2c", bins=4)[pe.combo_index("KsKd")].tolist()
    [0.0, 0.0, 0.0, 1.0]
    """
    if (bins := whole_number(bins, "bins", 1)) > MOST_BINS:
        raise PokerError(f"bins must be at most {MOST_BINS:,}, not {quoted(bins)}")
    opposing = Opponents(opponents, two_card_game(game), most=1, for_any_hand=True)
    arguments = {"board": Shared(board), "dead": Shared(dead, "the dead cards"), "opponents": opposing}
    request = Request(Output.HISTOGRAMS, bins=bins, fewest_shown=3, most_shown=4)
    options = {"game": game, "request": request, "workers": workers, "progress": progress}
    axes = COMBO_COUNT, bins
    histograms: Floats = bulk_call(_equity_histograms, "board", arguments, options, np.float64, axes, on_error=on_error)
    return histograms
