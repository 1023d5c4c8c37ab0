"""`odds`: a player's chance of each category of hand."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np

from pokereval._base.arguments import OnError, one_of
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import CardError, Index, PokerError, counted
from pokereval._base.exports import public
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike
from pokereval._equity.faults import check_dealable, check_spot
from pokereval._equity.long_spots import OR_ASK_LESS
from pokereval._equity.player_cells import ONE_PLAYER, OwnPlayers
from pokereval._equity.players import PlayerLike
from pokereval._equity.request import Request
from pokereval._equity.single import answer_at_once, is_plain
from pokereval._equity.spots import Spots
from pokereval._native.equity.spot import Output
from pokereval._rules.games import Game, game_named
from pokereval._rules.orders import CATEGORIES, HIGH

Street = Literal["flop", "turn", "river"]
BOARD_SIZE_ON: dict[Street, int] = {"flop": 3, "turn": 4, "river": 5}
_STREET_OF = {size: street for street, size in BOARD_SIZE_ON.items()}
_REQUESTS: dict[str, Request] = {
    street: Request(Output.ODDS, most_shown=size, board_end=size) for street, size in BOARD_SIZE_ON.items()
}


def odds_request(game: Game, by: str = "river") -> Request:
    """Refuses a game or a street that has no odds."""
    one_of(by, _REQUESTS, "street")
    if not game.has_board:
        if game.order is not HIGH or max(game.own_sizes) != 7:
            raise PokerError(f"odds are for games with a board and for stud high, not {game.called}")
        if by != "river":
            raise PokerError(f'{game.name} has no {by}: its odds are by="river", which is seven cards')
    return _REQUESTS[by]


class LoneSpots(Spots):
    """Rows that have one player each."""

    way_out = OR_ASK_LESS

    def __init__(self, batch: Batch, hands: OwnPlayers, request: Request, **question: Any) -> None:
        numbers = None if hands.numbers is None else hands.numbers[..., None]
        cards = hands.array[..., None, :8]
        super().__init__(batch, request, cards, **question, numbers=numbers, players=hands.players)
        self._hands = hands

    def check_call(self, hands: Hands | None = None) -> None:
        super().check_call(self._hands)

    def explain(self, index: Index) -> None:
        shown, end = len(self.boards[0].at(index)), self.request.most_shown
        if end < shown <= self.game.board_size:
            raise CardError(f"the board has {counted(shown, 'card')}, so the {_STREET_OF[end]} is past")
        named = self._hands.players_at(index)
        spot = check_spot(self.game, named, self.boards_at(index), list(self.dead.at(index)), request=self.request)
        if not self.batch.shape:
            check_dealable(named, spot.players, spot.size, spot.unseen)

    def answer(self, workers: int | None, progress: Progress) -> Floats:
        found = super().answer(workers, progress)
        if self.has_unanswered and not (self.batch.shape or self.batch.keeps_bad):
            self.explain(())
        return found


def _odds(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return LoneSpots(batch, **question).answer(workers, progress)


@overload
def odds(
    hands: Lazy,
    board: CardsLike = None,
    *,
    by: Street = "river",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def odds(
    hands: PlayerLike,
    board: CardsLike = None,
    *,
    by: Street = "river",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def odds(
    hands: PlayerLike,
    board: CardsLike = None,
    *,
    by: Street = "river",
    dead: CardsLike = None,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count a player's chance of holding each category of hand, in one spot or many.

    A hand counts once, in its best category, whether its own cards or the board's make it.

    Parameters
    ----------
    hands : cards or players
        One player or one a row: a hand, a hand with unknown cards such as "As??", "random" or a range. In stud, the
        cards held so far.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    by : {"flop", "turn", "river"}, default "river"
        The street on which the hand is judged. No board may be past it. Stud has only "river", which is seven cards.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        Any game with a board, "stud" or "stud8". In a split game, the odds are those of the high hand.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every category. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64
        Shape (..., 10), indexed by `Category`. Each row sums to 1, or among many is NaN where its range cannot be
        dealt. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read, or that of a call's only row cannot be dealt.
    PokerError
        If the game has no odds, or counting would take more than about ten minutes.

    Examples
    --------
    >>> chances = pe.odds("AhKh", "Qh 7h 2c")
    >>> print(f"{chances[pe.Category.FLUSH:].sum():.2%}")
    34.97%
    >>> pe.odds(["77", "random"], by="flop")[:, pe.Category.THREE_OF_A_KIND].round(4).tolist()
    [0.1078, 0.0211]
    """
    rules = game_named(game)
    request, found = odds_request(rules, by), None
    if on_error == "raise" and (is_plain(hands) or isinstance(hands, ONE_PLAYER)):
        found = answer_at_once(game, [hands], board, dead, request, workers, progress)
    if found is None:
        arguments = {
            "hands": OwnPlayers(hands, rules),
            "board": Shared(board, notation=board_notation(rules)),
            "dead": Shared(dead, "the dead cards"),
        }
        options = {"game": game, "request": request, "workers": workers, "progress": progress}
        found = bulk_call(_odds, "spot", arguments, options, np.float64, (len(CATEGORIES),), on_error=on_error)
    return found
