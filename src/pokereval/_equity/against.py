"""`equity_against`: known hands against unknown ones, over arrays of spots."""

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
from pokereval._cards.arguments import Hands, Shared, board_arguments
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._equity.opponents import MOST_OPPONENTS, Opponents, OpponentsLike, plain_line_up
from pokereval._equity.opposed import OpposedSpots
from pokereval._equity.players import PlayerLike
from pokereval._equity.request import Request
from pokereval._equity.single import is_plain, shares_at_once
from pokereval._native.equity.spot import Output
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import dealt_game

_FIRST_SHARE = Output.FIRST_SHARE


def _equity_against(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> float | Floats:
    found = OpposedSpots(batch, **question).answer(workers, progress)
    if question["request"].with_weights:
        return found
    return found[..., 0] if batch.shape else found.item()


@overload
def equity_against(
    hands: OneHand,
    board: OneHand | None = None,
    *,
    opponents: int | str | Range | OmahaRange | tuple[PlayerLike, ...] | list[str] | list[Range] = 1,
    return_weights: Literal[False] = False,
    boards: Sequence[OneHand] | None = None,
    dead: OneHand | None = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float: ...
@overload
def equity_against(
    hands: Lazy,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[False] = False,
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_against(
    hands: ManyHands,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[False] = False,
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@overload
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[False] = False,
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats: ...
@overload
def equity_against(
    hands: OneHand,
    board: OneHand | None = None,
    *,
    opponents: int | str | Range | OmahaRange | tuple[PlayerLike, ...] | list[str] | list[Range] = 1,
    return_weights: Literal[True],
    boards: Sequence[OneHand] | None = None,
    dead: OneHand | None = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[float, float]: ...
@overload
def equity_against(
    hands: Lazy,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[True],
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[Lazy, Lazy]: ...
@overload
def equity_against(
    hands: ManyHands,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[True],
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[Floats, Floats]: ...
@overload
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: Literal[True],
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> tuple[float | Floats, float | Floats]: ...
@public
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    return_weights: bool = False,
    boards: Sequence[CardsLike] | None = None,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats | DaskArray | tuple[float | Floats | DaskArray, ...]:
    """Find the equity of known hands against unknown ones, in one spot or many.

    In Omaha after the flop, the rows that share a board, dead cards and one opponent are counted together, so every
    hand of a range costs little more than a few do.

    Parameters
    ----------
    hands : cards
        Shape (..., k): the own cards in each spot. In a game without a board, those held or kept.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    opponents : int, player, tuple of those, or column, default 1
        A number of random hands, from 1 to 9, or a player such as a range or "AsKs". A tuple has up to nine who all
        play, and so has a list, unless it is as long as there are rows. An array or a column has an entry a row.
    return_weights : bool, default False
        Whether to give each hand's weight too, against one opponent or two: that of the ways to deal their hands which
        it leaves. A range's equity is the mean of its hands' by ``weights * range.weights``, and not by its own weights
        alone. The weights are always exact, so against two ranges they take no `stderr`.
    boards : list of cards, optional
        A double board, in place of `board`: two boards on the same street, each for half of the pot. Each is one for
        all rows, or one a row.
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
        With "keep", a bad row gives NaN. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    equities : float or ndarray of float64
        Each hand's share of the pot: a float for one spot, and otherwise shape (...). It is NaN where the opponents
        cannot be dealt. Dask arrays give a Dask array.
    weights : float or ndarray of float64
        Only with `return_weights`: the same shape, and 0 where the opponents cannot be dealt.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read or is empty, or the opponents can never be dealt together.
    PokerError
        If there is no `stderr`, and counting would take more than about ten minutes.

    Examples
    --------
    >>> round(pe.equity_against("AsKs", "Kh 9s 4d"), 4)
    0.8921
    >>> pe.equity_against(["AsKs", "7h7d"], [None, "Kh 9s 4d"], opponents="QQ+,AK").round(3).tolist()
    [0.419, 0.076]
    """
    most = 2 if return_weights else MOST_OPPONENTS
    if boards is None and on_error == "raise" and is_plain(hands) and (line_up := plain_line_up(opponents, most)):
        players = [hands, *line_up]
        found = shares_at_once(
            game, players, board, dead, _FIRST_SHARE, stderr, seed, workers, progress, return_weights
        )
        if found is not None:
            return (found.item(0), found.item(1)) if return_weights else found.item()
    rules = dealt_game(game)
    arguments = {
        "hands": Hands(hands),
        **board_arguments(rules, board, boards, board_notation(rules)),
        "dead": Shared(dead, "the dead cards"),
        "opponents": Opponents(opponents, rules, most),
    }
    request = Request(_FIRST_SHARE, with_weights=bool(return_weights)).sampled(stderr, seed)
    options = {"game": game, "request": request, "workers": workers, "progress": progress}
    axes = (2,) if return_weights else ()
    answers: Floats = bulk_call(_equity_against, "spot", arguments, options, np.float64, axes, on_error=on_error)
    if not return_weights:
        return answers
    return (answers[..., 0], answers[..., 1]) if answers.ndim > 1 else (float(answers[0]), float(answers[1]))
