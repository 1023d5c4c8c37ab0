"""Exact equity and expected payouts, over arrays of spots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pokereval._cards.checks import Deck, refuse_row
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike
from pokereval._equity.tables import counter, game_with_board, has_match_ups, spot_ns
from pokereval._errors import CardError, Index, PotError, within
from pokereval._frames import check_same_order
from pokereval._lazy import is_lazy, map_blocks
from pokereval._native.rows import Rows
from pokereval._native.spots import equity_rows, expect_rows
from pokereval._parallel import Progress, run_steps
from pokereval._pots.amounts import CENT, MOST_CHIPS, Chip, Rake, rake_cap, read_amounts
from pokereval._pots.bulk import StakedTables
from pokereval._pots.settle import claimants
from pokereval._pots.stakes import Stakes, read_folded
from pokereval._seats import Seating, check_table

MOST_PLAYERS = 10


def check_players(players: int) -> None:
    if not 2 <= players <= MOST_PLAYERS:
        raise CardError(f"equity needs 2 to {MOST_PLAYERS} live seats, not {players}")


def check_cards_left(deck: Deck, needed: int) -> None:
    if len(deck.left()) < needed:
        raise CardError(f"too few cards are left to deal: {len(deck.left())}, for {needed} to come")


def _run(
    seating: Seating,
    step: Callable[[int, int], tuple[int, bool]],
    explain: Callable[[Index], None],
    workers: int | None,
    progress: Progress,
) -> None:
    def checked_step(start: int, stop: int) -> int:
        done, is_bad = step(start, stop)
        if is_bad:
            refuse_row("spot", start + done, seating.shape, explain)
        return done

    if not seating.board_size and seating.seats == 2 and has_match_ups(seating.game):
        each_ns = 20.0
    else:
        # Padded boards may be preflop after all. Steps end early by themselves, so Ctrl-C stays prompt either way.
        each_ns = spot_ns(seating.game, max(seating.seats, 1), 2 if seating.board_size else 5)
    run_steps(checked_step, seating.count, each_ns, workers, progress)


def equity_many(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Any:
    """The exact equity of known hands: hands (..., seats, k) and board (..., 0 to 5) give float64 (..., seats).

    Streets and numbers of seats may differ from row to row: pad with NO_CARD, or use None in text.

    >>> pe.equity_many([["AsKs", "QdQc"], ["AsKs", "QdQc"]], [None, "Kh 9s 4d"]).round(4).tolist()
    [[0.4621, 0.5379], [0.9051, 0.0949]]
    """
    rules = game_with_board(game)
    if is_lazy(hands, board, dead):
        cards = {"hands": hands, "board": board, "dead": dead}
        return map_blocks(equity_many, np.float64, cards, {}, game=game, workers=workers, progress=progress)
    check_same_order(hands=hands, board=board, dead=dead)
    seating = Seating(rules, hands, board, dead)
    tables, dead_rows = counter(rules, True), Rows(seating.dead.array, seating.shape)
    equity = np.empty((seating.count, seating.seats))

    def explain(index: Index) -> None:
        held, shared = seating.table(index)
        deck = check_table(rules, held, shared)
        with within("the dead cards"):
            values = seating.dead.values(index).rstrip(PADDING)
        deck.take(values, "the dead cards")
        check_players(sum(map(bool, held)))
        check_cards_left(deck, 5 - len(shared))

    def step(start: int, stop: int) -> tuple[int, bool]:
        return equity_rows(tables, seating.deals, dead_rows, start, equity[start:stop])

    _run(seating, step, explain, workers, progress)
    return equity.reshape(*seating.shape, seating.seats)


def all_in_ev(
    bets: Any,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    folded: Any = None,
    antes: Any = None,
    rake: Rake | None = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Any:
    """The expected payouts over every runout and every side pot, refunds included: float64 (..., seats).

    Odd chips are ignored. A folded seat's cards are dead, if they are given.

    >>> pe.all_in_ev([100, 150], ["AsKs", "QdQc"]).round(2).tolist()
    [92.43, 157.57]
    """
    rules = game_with_board(game)
    if is_lazy(bets, hands, board, folded, antes):
        cards, stakes = {"hands": hands, "board": board}, {"bets": bets, "antes": antes, "folded": folded}
        return map_blocks(
            all_in_ev, np.float64, cards, stakes, game=game, rake=rake, workers=workers, progress=progress
        )
    staked = StakedTables(rules, bets, hands, board, antes, folded, "iuf")
    seating, tables = staked.seating, counter(rules, True)
    in_cents = any(amounts.dtype.kind not in "iu" for amounts in (staked.bets, staked.antes))
    chip = Chip.of(CENT if in_cents else None, rake_cap(rake))
    terms, chips = chip.rake_terms(rake), chip.count(1)
    payouts = np.empty((seating.count, seating.seats))

    def explain(index: Index) -> None:
        paid, dead = read_amounts(staked.bets[index], "bets"), read_amounts(staked.antes[index], "antes")
        if sum(map(float, paid + dead)) * chips > MOST_CHIPS:
            raise PotError(f"the total is past {MOST_CHIPS:,} chips, which would overflow int64")
        held, shared = seating.table(index)
        out = read_folded(staked.folded[index], seating.seats)
        deck = check_table(rules, held, shared, out)
        # Only who has put something in matters here, not how much.
        stakes = Stakes([int(bet > 0) for bet in paid], [int(ante > 0) for ante in dead], out, chip)
        if showing := claimants(stakes.pots([seat for seat, own in enumerate(held) if own]), held):
            check_players(len(showing))
            check_cards_left(deck, 5 - len(shared))

    def step(start: int, stop: int) -> tuple[int, bool]:
        amounts = staked.rows(start, stop, np.float64)
        return expect_rows(tables, seating.deals, start, *amounts, terms, chips, payouts[start:stop])

    _run(seating, step, explain, workers, progress)
    return payouts.reshape(*seating.shape, seating.seats)
