"""`all_in_ev`: expected payouts, over arrays of spots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index, PotError
from pokereval._base.exports import public
from pokereval._base.limits import MOST_CHIPS
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Seats, Shared, board_arguments
from pokereval._cards.checks import Deck
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_cards_left, check_players
from pokereval._equity.faults import take_boards
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots
from pokereval._native.equity.spot import Output
from pokereval._native.equity.stakes import StakeRows
from pokereval._pots.amounts import CENT, AmountRows, Chip, Rake, rake_cap, read_amounts
from pokereval._pots.arguments import Stake, stake_arguments
from pokereval._pots.seats import take_seats
from pokereval._pots.settle import claimants
from pokereval._pots.stakes import Stakes, read_folded
from pokereval._rules.games import game_with_board


class _StakedSpots(Spots):
    def __init__(
        self, batch: Batch, hands: Seats, bets: Stake, antes: Stake, folded: Stake, rake: Rake | None, **question: Any
    ) -> None:
        super().__init__(batch, Request(Output.PAYOUTS), hands.array[..., :8], **question)
        self._hands, self._rake = hands, rake
        self._bets, self._antes, self._folded = (stake.by_seat(batch, hands.count) for stake in (bets, antes, folded))
        self._is_shared = not (bets.shape or antes.shape or folded.shape)
        in_cents = any(amounts.dtype.kind not in "iu" for amounts in (self._bets, self._antes))
        self._chip = Chip.of(CENT if in_cents else None, rake_cap(rake))
        self._terms, self._chips = self._chip.rake_terms(rake), self._chip.count(1)
        for name, stake in (("bets", bets), ("antes", antes)):
            if batch.keeps_bad and batch.shape and stake.array.ndim == 1:  # all rows share them
                read_amounts(stake.array, name)

    def stakes(self, start: int, stop: int) -> StakeRows:
        if self._is_shared:
            start, stop = 0, 1
        paid, anted = (self.batch.part(amounts, start, stop, np.float64) for amounts in (self._bets, self._antes))
        out = self.batch.part(self._folded, start, stop, bool)
        return StakeRows(paid, anted, out, None if self._is_shared else start, self._terms, self._chips)

    def explain(self, index: Index) -> None:
        paid, anted = read_amounts(self._bets[index], "bets"), read_amounts(self._antes[index], "antes")
        if sum(map(float, paid + anted)) * self._chips > MOST_CHIPS:
            raise PotError(f"the total is past {MOST_CHIPS:,} chips, which would overflow int64")
        deck, held = Deck(self.game.deck), self._hands.at(index)
        shared = take_boards(self.game, self.boards_at(index), deck)
        out = read_folded(self._folded[index], len(held))
        take_seats(self.game, deck, held, out)
        deck.take(self.dead.at(index), "the dead cards")
        # Only who has put something in matters here, not how much.
        put_in = Stakes([int(bet > 0) for bet in paid], [int(ante > 0) for ante in anted], out, self._chip)
        if showing := claimants(put_in.pots([seat for seat, own in enumerate(held) if own]), held):
            check_players(len(showing))
            check_cards_left(deck, len(shared) * (5 - len(shared[0])))


def _all_in_ev(batch: Batch, workers: int | None, progress: Progress, **question: Any) -> Floats:
    return _StakedSpots(batch, **question).answer(workers, progress)


@overload
def all_in_ev(
    bets: AmountRows,
    hands: Lazy,
    board: CardsLike = None,
    *,
    folded: ArrayLike | None = None,
    antes: AmountRows | None = None,
    rake: Rake | None = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
    on_error: OnError = "raise",
    dead: CardsLike = None,
    boards: Sequence[CardsLike] | None = None,
) -> Lazy: ...
@overload
def all_in_ev(
    bets: AmountRows,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    folded: ArrayLike | None = None,
    antes: AmountRows | None = None,
    rake: Rake | None = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
    on_error: OnError = "raise",
    dead: CardsLike = None,
    boards: Sequence[CardsLike] | None = None,
) -> Floats: ...
@public
def all_in_ev(
    bets: AmountRows,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    folded: ArrayLike | None = None,
    antes: AmountRows | None = None,
    rake: Rake | None = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
    on_error: OnError = "raise",
    dead: CardsLike = None,
    boards: Sequence[CardsLike] | None = None,
) -> Floats | DaskArray:
    """Count the expected payouts over every runout and every side pot. Odd chips are ignored.

    Parameters
    ----------
    bets : array_like
        Shape (..., seats): all that each seat put in, in any unit.
    hands : cards
        Shape (..., seats, k). A seat without cards is None or all NO_CARD. A folded seat's cards are dead.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    folded : array_like of bool, optional
        Shape (..., seats): whether each seat has folded.
    antes : array_like, optional
        Shape (..., seats): each seat's ante or other dead money. Part of an ante wins only that much of each.
    rake : Rake, optional
        What the house takes.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every seat. A mistake in the call as a whole still raises.
    dead : cards, optional
        Other cards that are out of the deck: one set for all rows, or one a row.
    boards : list of cards, optional
        A double board, in place of `board`: two boards on the same street, each for half of each pot. Each is one for
        all rows, or one a row.

    Returns
    -------
    ndarray of float64
        Shape (..., seats), refunds included. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    PotError
        If an amount is negative or not finite, or no seat is left to win.

    Examples
    --------
    >>> pe.all_in_ev([100, 150], ["AsKs", "QdQc"]).round(2).tolist()
    [92.43, 157.57]
    """
    rules = game_with_board(game)
    arguments = {
        "hands": Seats(hands),
        **board_arguments(rules, board, boards, board_notation(rules)),
        "dead": Shared(dead, "the dead cards"),
    }
    options = {"game": rules.name, "rake": rake, "workers": workers, "progress": progress}
    stakes = stake_arguments(bets, antes, folded, "iuf")
    payouts: Floats = bulk_call(_all_in_ev, "spot", arguments | stakes, options, np.float64, on_error=on_error)
    return payouts
