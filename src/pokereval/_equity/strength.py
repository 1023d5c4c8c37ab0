"""`strength` and `potential`: how a hand stands now against one opponent, and how that may change."""

from __future__ import annotations

from typing import Any, overload

import numpy as np

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import PokerError
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Shared
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._equity.opponents import Opponents, OpponentsLike, plain_line_up
from pokereval._equity.opposed import OpposedSpots
from pokereval._equity.player_cells import ONE_PLAYER, OwnPlayers
from pokereval._equity.players import PlayerLike
from pokereval._equity.request import Request
from pokereval._equity.single import answer_at_once, is_plain
from pokereval._native.equity.spot import Output
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game, game_named

_STRENGTH = Request(Output.FIRST_SHARE, fewest_shown=3, board_end=0)
_POTENTIAL = Request(Output.POTENTIAL, fewest_shown=3, most_shown=4)


def strength_request(game: Game) -> Request:
    """Refuses a game in which a hand has no strength."""
    if not game.has_board:
        raise PokerError(f"strength is for Hold'em, short deck and Omaha, not {game.called}")
    if game.low_order:
        high = game.name.removesuffix("8")
        raise PokerError(f'strength is for one side of a pot, and {game.name} has two: for the high, use game="{high}"')
    return _STRENGTH


def potential_request(game: Game) -> Request:
    """Refuses a game in which a hand has no potential."""
    if not game.has_combos:
        raise PokerError(f"potential is for Hold'em and short deck, not {game.called}")
    return _POTENTIAL


def _standing(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return OpposedSpots(batch, **question).answer(workers, progress)


def _answer(
    request: Request,
    hands: PlayerLike,
    board: CardsLike,
    opponents: OpponentsLike,
    dead: CardsLike,
    game: Game,
    on_error: OnError,
    workers: int | None,
    progress: Progress,
) -> Floats:
    """Give the answers with a last axis, even where that has one number."""
    is_one = is_plain(hands) or isinstance(hands, ONE_PLAYER)
    if on_error == "raise" and is_one and (line_up := plain_line_up(opponents, 1)):
        found = answer_at_once(game.name, [hands, *line_up], board, dead, request, workers, progress)
        if found is not None:
            return found
    arguments = {
        "hands": OwnPlayers(hands, game),
        "board": Shared(board),
        "dead": Shared(dead, "the dead cards"),
        "opponents": Opponents(opponents, game, 1),
    }
    options = {"game": game.name, "request": request, "workers": workers, "progress": progress}
    width = 2 if request.output == Output.POTENTIAL else 1
    answers: Floats = bulk_call(_standing, "spot", arguments, options, np.float64, (width,), on_error=on_error)
    return answers


@overload
def strength(
    hands: OneHand | Range | OmahaRange,
    board: OneHand,
    *,
    opponents: str | Range | OmahaRange = "random",
    dead: OneHand | None = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float: ...
@overload
def strength(
    hands: Lazy,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def strength(
    hands: ManyHands,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@overload
def strength(
    hands: PlayerLike,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats: ...
@public
def strength(
    hands: PlayerLike,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats | DaskArray:
    """Count the share of one opponent's hands that a hand beats on the board as it stands, with a tie as half.

    No more cards are dealt, so a draw counts for nothing. On the river, this is the hand's equity.

    Parameters
    ----------
    hands : cards or players
        One hand or one a row. A range, or any other player that `equity` takes, stands for all of its hands.
    board : cards
        A flop, a turn or a river. One for all rows, or one a row; streets may mix.
    opponents : player or column, default "random"
        One opponent, as `equity_against` takes one: the same for all rows, or one a row.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        Hold'em, short deck or Omaha without a low, such as "shortdeck" or "omaha".
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    float or ndarray of float64
        A float for one spot, and otherwise shape (...). It is NaN where the players cannot be dealt. Dask arrays give
        a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read, or the opponent's is empty.
    PokerError
        If the game is not one of those above, or counting would take more than about ten minutes.

    Examples
    --------
    >>> round(pe.strength("AdQc", "3h 4c Jh"), 3)
    0.585
    >>> pe.strength(["AsKs", "QdQc"], "Kh 9s 4d", opponents="JJ+,AK").round(3).tolist()
    [0.682, 0.232]
    """
    rules = game_named(game)
    found = _answer(strength_request(rules), hands, board, opponents, dead, rules, on_error, workers, progress)
    return found[..., 0] if found.ndim > 1 or type(found) is not np.ndarray else found.item()


@overload
def potential(
    hands: Lazy,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def potential(
    hands: PlayerLike,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def potential(
    hands: PlayerLike,
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count a hand's chances of getting ahead of one opponent by the river, and of falling behind.

    These are the potentials of Billings and others (1998). The positive one is over the opponent's hands that are ahead
    now, and the negative one over those that are behind. A tie is half way between the two, both now and on the river.

    Parameters
    ----------
    hands : cards or players
        One hand or one a row. A range, or any other player that `equity` takes, stands for all of its hands.
    board : cards
        A flop or a turn. One for all rows, or one a row; streets may mix.
    opponents : player or column, default "random"
        One opponent, as `equity_against` takes one: the same for all rows, or one a row.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        Hold'em or short deck: "holdem", "shortdeck" or "shortdeck-trips".
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64
        Shape (..., 2): positive, then negative. Each is 0 where no hand of the opponent's is on that side, and both
        are NaN where the players cannot be dealt. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read, or the opponent's is empty.
    PokerError
        If the game is not one of those above, or counting would take more than about ten minutes.

    Examples
    --------
    >>> pe.potential("AdQc", "3h 4c Jh").round(3).tolist()
    [0.208, 0.274]
    """
    rules = game_named(game)
    return _answer(potential_request(rules), hands, board, opponents, dead, rules, on_error, workers, progress)
