"""Exact equity and expected payouts, over arrays of spots."""

from collections.abc import Callable
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.errors import Index, PotError
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.limits import MOST_CHIPS
from pokereval._base.threads import Progress, run_steps
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.checks import refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_cards_left, check_players
from pokereval._equity.boardless import boardless_equities
from pokereval._equity.lookup import game_with_board, has_match_ups, runout_counter, spot_ns
from pokereval._native.cards.rows import Rows
from pokereval._native.equity.bulk import equity_rows, expect_rows
from pokereval._pots.amounts import CENT, AmountRows, Chip, Rake, rake_cap, read_amounts
from pokereval._pots.bulk import StakedDeals
from pokereval._pots.seats import DealArrays, check_seats
from pokereval._pots.settle import claimants
from pokereval._pots.stakes import Stakes, read_folded
from pokereval._rules.games import game_named


def _run(
    arrays: DealArrays,
    step: Callable[[int, int], tuple[int, bool]],
    explain: Callable[[Index], None],
    workers: int | None,
    progress: Progress,
) -> None:
    def checked_step(start: int, stop: int) -> int:
        done, is_bad = step(start, stop)
        if is_bad:
            refuse_row("spot", start + done, arrays.shape, explain)
        return done

    if not arrays.board_size and arrays.seats == 2 and has_match_ups(arrays.game):
        each_ns = 20.0
    else:
        # Padded boards may be preflop after all. Steps end early by themselves, so Ctrl-C stays prompt either way.
        each_ns = spot_ns(arrays.game, max(arrays.seats, 1), 2 if arrays.board_size else 5)
    run_steps(checked_step, arrays.count, each_ns, workers, progress)


@overload
def equity_many(
    hands: Lazy,
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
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
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count the exact equity of known hands, in many spots.

    Parameters
    ----------
    hands : cards
        Shape (..., seats, k). A seat that is None, or all NO_CARD, is out. In a game without a board, each seat has
        the cards that it holds or keeps, and is dealt the rest.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64
        Shape (..., seats): each seat's share of the pot over every runout. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.

    Examples
    --------
    >>> pe.equity_many([["AsKs", "QdQc"], ["AsKs", "QdQc"]], [None, "Kh 9s 4d"]).round(4).tolist()
    [[0.4621, 0.5379], [0.9051, 0.0949]]
    """
    rules = game_named(game)
    if has_dask_array(hands, board, dead):
        cards = {"hands": hands, "board": board, "dead": dead}
        return map_blocks(equity_many, np.float64, cards, {}, game=game, workers=workers, progress=progress)
    check_same_order(hands=hands, board=board, dead=dead)
    arrays = DealArrays(rules, hands, board, dead)
    if not rules.has_board:
        return boardless_equities(arrays, workers, progress)
    runouts, dead_rows = runout_counter(rules, True), Rows(arrays.dead.array, arrays.shape)
    equity = np.empty((arrays.count, arrays.seats))

    def explain(index: Index) -> None:
        held, shared = arrays.cards_at(index)
        deck = check_seats(rules, held, shared)
        arrays.take_dead(deck, index)
        check_players(sum(map(bool, held)))
        check_cards_left(deck, 5 - len(shared))

    def step(start: int, stop: int) -> tuple[int, bool]:
        return equity_rows(runouts, arrays.deals, dead_rows, start, equity[start:stop])

    _run(arrays, step, explain, workers, progress)
    return equity.reshape(*arrays.shape, arrays.seats)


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
        Shape (..., seats): each seat's dead money, which goes to the main pot.
    rake : Rake, optional
        What the house takes.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.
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
    if has_dask_array(bets, hands, board, folded, antes, dead):
        cards, stakes = {"hands": hands, "board": board, "dead": dead}, {"bets": bets, "antes": antes, "folded": folded}
        return map_blocks(
            all_in_ev, np.float64, cards, stakes, game=game, rake=rake, workers=workers, progress=progress
        )
    staked = StakedDeals(rules, bets, hands, board, antes, folded, "iuf", dead=dead)
    arrays, runouts = staked.arrays, runout_counter(rules, True)
    in_cents = any(amounts.dtype.kind not in "iu" for amounts in (staked.bets, staked.antes))
    chip = Chip.of(CENT if in_cents else None, rake_cap(rake))
    terms, chips = chip.rake_terms(rake), chip.count(1)
    dead_rows = Rows(arrays.dead.array, arrays.shape)
    payouts = np.empty((arrays.count, arrays.seats))

    def explain(index: Index) -> None:
        paid, anted = read_amounts(staked.bets[index], "bets"), read_amounts(staked.antes[index], "antes")
        if sum(map(float, paid + anted)) * chips > MOST_CHIPS:
            raise PotError(f"the total is past {MOST_CHIPS:,} chips, which would overflow int64")
        held, shared = arrays.cards_at(index)
        out = read_folded(staked.folded[index], arrays.seats)
        deck = check_seats(rules, held, shared, out)
        arrays.take_dead(deck, index)
        # Only who has put something in matters here, not how much.
        stakes = Stakes([int(bet > 0) for bet in paid], [int(ante > 0) for ante in anted], out, chip)
        if showing := claimants(stakes.pots([seat for seat, own in enumerate(held) if own]), held):
            check_players(len(showing))
            check_cards_left(deck, 5 - len(shared))

    def step(start: int, stop: int) -> tuple[int, bool]:
        amounts = staked.rows(start, stop, np.float64)
        return expect_rows(runouts, arrays.deals, dead_rows, start, *amounts, terms, chips, payouts[start:stop])

    _run(arrays, step, explain, workers, progress)
    return payouts.reshape(*arrays.shape, arrays.seats)
