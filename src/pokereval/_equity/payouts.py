"""`all_in_ev`: expected payouts, over arrays of spots."""

from __future__ import annotations

from itertools import product
from typing import overload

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
from pokereval._cards.arguments import Seats, Shared, check_call
from pokereval._cards.notation import board_notation
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_cards_left, check_players
from pokereval._equity.known_hands import run_known_hands
from pokereval._equity.lookup import runout_counter
from pokereval._native.equity.bulk import expect_rows
from pokereval._pots.amounts import CENT, AmountRows, Chip, Rake, rake_cap, read_amounts
from pokereval._pots.arguments import Stake, stake_arguments
from pokereval._pots.seats import check_seats, deal_rows
from pokereval._pots.settle import claimants
from pokereval._pots.stakes import Stakes, read_folded
from pokereval._rules.games import game_with_board


def _all_in_ev(
    batch: Batch,
    hands: Seats,
    board: Shared,
    dead: Shared,
    game: str,
    rake: Rake | None,
    workers: int | None,
    progress: Progress,
    **stakes: Stake,
) -> Floats:
    rules, payouts = game_with_board(game), np.empty((batch.count, hands.count))
    rows = runout_counter(rules, True), deal_rows(rules, batch, hands, board), dead.rows(batch)
    bets, antes, folded = (stake.by_seat(batch, hands.count) for stake in stakes.values())
    in_cents = any(amounts.dtype.kind not in "iu" for amounts in (bets, antes))
    chip = Chip.of(CENT if in_cents else None, rake_cap(rake))
    terms, chips = chip.rake_terms(rake), chip.count(1)

    def explain(index: Index) -> None:
        paid, anted = read_amounts(bets[index], "bets"), read_amounts(antes[index], "antes")
        if sum(map(float, paid + anted)) * chips > MOST_CHIPS:
            raise PotError(f"the total is past {MOST_CHIPS:,} chips, which would overflow int64")
        shared, held = board.at(index), hands.at(index)
        out = read_folded(folded[index], hands.count)
        deck = check_seats(rules, held, shared, out)
        deck.take(dead.at(index), "the dead cards")
        # Only who has put something in matters here, not how much.
        put_in = Stakes([int(bet > 0) for bet in paid], [int(ante > 0) for ante in anted], out, chip)
        if showing := claimants(put_in.pots([seat for seat, own in enumerate(held) if own]), held):
            check_players(len(showing))
            check_cards_left(deck, 5 - len(shared))

    def step(start: int, stop: int) -> tuple[int, bool]:
        paid, anted = (batch.part(amounts, start, stop, np.float64) for amounts in (bets, antes))
        out = batch.part(folded, start, stop, bool)
        return expect_rows(*rows, start, paid, anted, out, terms, chips, payouts[start:stop], batch.keeps_bad)

    for name in ("bets", "antes"):
        if batch.keeps_bad and batch.shape and stakes[name].array.ndim == 1:  # all rows share them
            read_amounts(stakes[name].array, name)
    check_call(batch, rules, product(rules.own_sizes, rules.streets), None, board, dead)
    run_known_hands(batch, rules, hands.count, board.cards.size > 0, step, explain, workers, progress)
    return payouts.reshape(*batch.shape, hands.count)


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
        "board": Shared(board, notation=board_notation(rules)),
        "dead": Shared(dead, "the dead cards"),
    }
    options = {"game": rules.name, "rake": rake, "workers": workers, "progress": progress}
    stakes = stake_arguments(bets, antes, folded, "iuf")
    payouts: Floats = bulk_call(_all_in_ev, "spot", arguments | stakes, options, np.float64, on_error=on_error)
    return payouts
