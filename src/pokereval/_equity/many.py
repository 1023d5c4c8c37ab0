"""`equity_many`: every seat's equity, over arrays of spots."""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Seats, Shared, check_call
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike
from pokereval._equity.known_hands import run_known_hands
from pokereval._equity.lookup import runout_counter
from pokereval._equity.row_plans import Settings
from pokereval._equity.rows import Questions
from pokereval._equity.sampling import sampling_options
from pokereval._equity.seated_players import SeatedPlayers
from pokereval._native.equity.bulk import equity_rows
from pokereval._native.equity.scorer import Wanted
from pokereval._pots.seats import deal_rows
from pokereval._rules.games import dealt_game


def questions_by_seat(
    batch: Batch,
    hands: SeatedPlayers,
    board: Shared,
    dead: Shared,
    game: str,
    stderr: float | None,
    workers: int | None,
    progress: Progress = None,
) -> Questions:
    settings = Settings(dealt_game(game), Wanted.SHARES_ONLY, stderr, is_seated=True)
    return Questions(batch, settings, hands, board, dead, hands.line_ups, workers, progress)


def shares_by_seat(
    batch: Batch,
    hands: SeatedPlayers,
    board: Shared,
    dead: Shared,
    game: str,
    stderr: float | None,
    seed: int,
    workers: int | None,
    progress: Progress = None,
) -> Floats:
    rules = dealt_game(game)
    questions = partial(questions_by_seat, batch, hands, board, dead, game, stderr, workers, progress)
    known: Seats | None = hands
    if hands.has_players:  # a bad row must not change how the others are counted
        known = hands.without_bad_players() if batch.keeps_bad else None
    if known is None or not rules.has_board:
        return questions().answer(hands.count, seed)
    rows, shares = (deal_rows(rules, batch, known, board), dead.rows(batch)), np.empty((batch.count, hands.count))

    def step(start: int, stop: int) -> tuple[int, bool]:
        return equity_rows(runout_counter(rules, True), *rows, start, shares[start:stop], batch.keeps_bad)

    def explain(index: Index) -> None:
        questions().explain(index)

    check_call(batch, rules, product(rules.own_sizes, rules.streets), hands, board, dead)
    run_known_hands(batch, rules, hands.count, board.cards.size > 0, step, explain, workers, progress)
    return shares.reshape(*batch.shape, hands.count)


@overload
def equity_many(
    hands: Lazy,
    board: CardsLike = None,
    *,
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
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def equity_many(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Find each seat's equity, in many spots.

    Parameters
    ----------
    hands : cards or players
        Shape (..., seats, k), or one line-up for all the boards. A seat has any player that `equity` takes, such as a
        hand, a range or "random", and may differ by row. One that is None, or all NO_CARD, is out. In a game without a
        board, each seat has the cards that it holds or keeps, and is dealt the rest.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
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
    ndarray of float64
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
    rules = dealt_game(game)
    arguments = {
        "hands": SeatedPlayers(hands, rules),
        "board": Shared(board, notation=board_notation(rules)),
        "dead": Shared(dead, "the dead cards"),
    }
    options = sampling_options(stderr, seed)
    shares: Floats = bulk_call(
        shares_by_seat,
        "spot",
        arguments,
        {"game": game, "workers": workers, "progress": progress, **options},
        np.float64,
        on_error=on_error,
    )
    return shares
