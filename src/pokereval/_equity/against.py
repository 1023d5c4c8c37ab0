"""`equity_against`: known hands against unknown ones, over arrays of spots."""

from __future__ import annotations

from typing import overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import CardError
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.names import NO_CARD
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._cards.sizes import check_own_size
from pokereval._equity.opponents import Opponents, OpponentsLike
from pokereval._equity.player_reader import PlayerLike
from pokereval._equity.row_plans import Settings
from pokereval._equity.rows import Questions
from pokereval._equity.sampling import sampling_options
from pokereval._native.equity.scorer import Wanted
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game, dealt_game


def _hand_size(game: Game, hands: Hands, keeps_bad: bool) -> int:
    """In Omaha, the first hand settles the size of all. Where that may be a bad one, the commonest size does."""
    if not game.must_play or not hands.array.size:
        return max(game.own_sizes)
    if keeps_bad:
        counts = np.bincount(np.count_nonzero(hands.array != NO_CARD, axis=-1).ravel(), minlength=7)
        return max(game.own_sizes, key=counts.__getitem__)
    first = int(np.count_nonzero(hands.array[(0,) * len(hands.shape)] != NO_CARD))
    return first if first in game.own_sizes else game.own_sizes[0]


def questions_against(
    batch: Batch,
    hands: Hands,
    board: Shared,
    dead: Shared,
    opponents: Opponents,
    game: str,
    stderr: float | None,
    workers: int | None,
    progress: Progress = None,
) -> Questions:
    rules = dealt_game(game)
    size = _hand_size(rules, hands, batch.keeps_bad)

    def check_sizes(sizes: list[int]) -> None:
        if rules.has_board:
            check_own_size(rules, sum(sizes))
        if not 0 < sum(sizes) <= size or (rules.has_board and sum(sizes) != size):
            if not rules.has_board:
                limit = f"{game} takes 1 to {size}"
            elif batch.keeps_bad:
                limit = f"most have {size}"
            else:
                limit = f"the first hand has {size}"
            raise CardError(f"{sum(sizes)} own cards, but {limit}")

    settings = Settings(rules, Wanted.FIRST_SHARE, stderr)
    return Questions(batch, settings, hands, board, dead, opponents.line_ups, workers, progress, check_sizes)


def shares_against(
    batch: Batch,
    hands: Hands,
    board: Shared,
    dead: Shared,
    opponents: Opponents,
    game: str,
    stderr: float | None,
    seed: int,
    workers: int | None,
    progress: Progress = None,
) -> float | Floats:
    questions = questions_against(batch, hands, board, dead, opponents, game, stderr, workers, progress)
    shares = questions.answer(1, seed)[..., 0]
    return shares if batch.shape else float(shares)


@overload
def equity_against(
    hands: OneHand,
    board: OneHand | None = None,
    *,
    opponents: int | str | Range | OmahaRange | tuple[PlayerLike, ...] | list[str] | list[Range] = 1,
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
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats: ...
@public
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: OpponentsLike = 1,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats | DaskArray:
    """Find the equity of known hands against unknown ones, in one spot or many.

    Parameters
    ----------
    hands : cards
        Shape (..., k): the own cards in each spot. In a game without a board, those held or kept.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    opponents : int, player, tuple of those, or column, default 1
        A number of random hands, from 1 to 9, or a player such as a range or "AsKs". A tuple has up to nine who all
        play, and so has a list, unless it is as long as there are rows. An array or a column has an entry a row.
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
    float or ndarray of float64
        Each hand's share of the pot: a float for one spot, and otherwise shape (...). It is NaN where the opponents
        cannot be dealt. Dask arrays give a Dask array.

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
    rules = dealt_game(game)
    arguments = {
        "hands": Hands(hands),
        "board": Shared(board, notation=board_notation(rules)),
        "dead": Shared(dead, "the dead cards"),
        "opponents": Opponents(opponents, rules),
    }
    options = sampling_options(stderr, seed)
    shares: float | Floats = bulk_call(
        shares_against,
        "spot",
        arguments,
        {"game": game, "workers": workers, "progress": progress, **options},
        np.float64,
        on_error=on_error,
    )
    return shares
