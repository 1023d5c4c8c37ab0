"""`equity_many` for stud and draw games."""

from functools import partial

import numpy as np

from pokereval._base.errors import CardError, Index, PokerError, within
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress, run_steps
from pokereval._base.types import Floats
from pokereval._cards.checks import Deck, refuse_row
from pokereval._cards.sizes import check_board_size, check_cards_left, check_players
from pokereval._equity.counting import exact_plans
from pokereval._equity.plans import cheapest, past_the_limit
from pokereval._equity.players import KnownCards, OpenPlayer, Player, stated_size
from pokereval._equity.spot import Spot
from pokereval._native.cards.rows import Rows
from pokereval._native.equity.boardless import boardless_rows
from pokereval._pots.seats import DealArrays
from pokereval._ranking.lookup import evaluators

# Rows that are this quick are never refused, however many there are.
_QUICK_ROW_NS = 1e6


def _spot(arrays: DealArrays, index: Index) -> tuple[Spot, list[int]]:
    """Read and check one row. Gives its live seats too."""
    game, deck, size = arrays.game, Deck(arrays.game.deck), max(arrays.game.own_sizes)
    held, board = arrays.cards_at(index)
    check_board_size(game, len(board))
    for seat, cards in enumerate(held):
        deck.take(cards, f"seat {seat}")
        with within(f"seat {seat}"):
            stated_size(game, KnownCards(cards, len(cards)), None)
    arrays.take_dead(deck, index)
    seats = [seat for seat, cards in enumerate(held) if cards]
    check_players(len(seats))
    check_cards_left(deck, size * len(seats) - sum(map(len, held)))
    players: list[Player] = [OpenPlayer(held[seat], size, deck.left()) for seat in seats]
    return Spot(game, players, size, b"", deck.left()), seats


def boardless_equities(arrays: DealArrays, workers: int | None, progress: Progress) -> Floats:
    """Estimate every row first, so that a bad row or a hopeless count is refused at once."""
    game, equity = arrays.game, np.empty((arrays.count, arrays.seats))
    count_rows = partial(
        boardless_rows, *evaluators(game), max(game.own_sizes), arrays.hand_rows, Rows(arrays.dead.array, arrays.shape)
    )
    if arrays.has_board_cards or (arrays.count and not arrays.seats):
        raise CardError(f"{game.name} has no board" if arrays.seats else "the hands have no seats")
    slow_ns = []

    def step(is_estimate: bool, start: int, stop: int) -> int:
        done, is_bad = count_rows(start, equity[start:stop], is_estimate)
        if is_bad:
            refuse_row("spot", start + done, arrays.shape, partial(_spot, arrays))
        firsts = equity[start : start + done, 0]
        if is_estimate:
            slow_ns.append(firsts[firsts > _QUICK_ROW_NS].sum())
        for row in (start + np.flatnonzero(firsts < 0)).tolist():
            spot, seats = _spot(arrays, tuple(map(int, np.unravel_index(row, arrays.shape))) if arrays.shape else ())
            equity[row] = 0
            equity[row, seats] = cheapest(exact_plans(spot)).run(workers if arrays.count == 1 else 1, None).equity
        return done

    run_steps(partial(step, True), arrays.count, 200, workers)
    if sum(slow_ns) > MOST_EXACT_NS:
        raise PokerError(
            f"an exact count would be {past_the_limit(sum(slow_ns))}: equity and equity_against can sample"
        )
    run_steps(partial(step, False), arrays.count, equity[:, :1].sum() / max(arrays.count, 1) + 1, workers, progress)
    return equity.reshape(*arrays.shape, arrays.seats)
