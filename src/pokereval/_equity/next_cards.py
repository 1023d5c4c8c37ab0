"""Equity after each next card, or on each flop, with the chance that it comes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import Bytes, Floats
from pokereval._cards.arguments import Shared
from pokereval._equity.faults import check_dealable, check_spot
from pokereval._equity.joint_ranges import draws_clear_of
from pokereval._equity.long_spots import narrowed
from pokereval._equity.one_spot import numbered_players, read_spot
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots
from pokereval._native.equity.planner import OneSpot
from pokereval._native.equity.spot import Output
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import game_with_board

_DRAWS = 200_000  # of the players' hands, for the chances where rows are sampled


class NextCards(NamedTuple):
    """A row for each card or flop that can come. A flop stands for all that the players' suits do not tell from it."""

    cards: Bytes
    probability: Floats
    equities: Floats


def _candidates(spot: OneSpot) -> tuple[Bytes, Floats]:
    """List the next cards, or a flop of each class, with how many each stands for."""
    cards = subsets(spot.unseen, 1 if spot.board else 3)
    if spot.board:
        return cards, np.ones(len(cards))
    sets = [(1 << np.frombuffer(new, np.uint8)[cards].astype(np.int64)).sum(axis=1) for new in spot.renamings()]
    highest = np.max(sets, axis=0)
    return cards[highest == sets[0]], np.unique(highest, return_counts=True)[1].astype(float)


def next_cards(
    players: Sequence[object],
    board: str | None,
    dead: str | None,
    game: str,
    stderr: float | None,
    seed: int | None,
    workers: int | None,
    progress: Progress,
) -> NextCards:
    """After a flop or a turn, give each next card; before the flop, each flop."""
    rules, named = game_with_board(game), numbered_players(players)
    request = Request(Output.EVERY_SHARE, with_weights=True).sampled(stderr, seed)
    checked = check_spot(rules, named, {"the board": board}, dead)
    check_dealable(named, checked.players, checked.size, checked.unseen)
    spot = narrowed(read_spot(rules, request, named, {"the board": board}, dead))
    cards, sizes = _candidates(spot)
    shared = Shared(np.column_stack([np.tile(np.frombuffer(spot.board, np.uint8), (len(cards), 1)), cards]))
    gone, numbers = Shared(dead, "the dead cards"), np.arange(1, len(players) + 1, dtype=np.uint32)
    batch = Batch("board", {"board": shared, "dead": gone}, keeps_bad=True)
    found = Spots(batch, request, None, game, shared, gone, None, numbers, checked.players).answer(workers, progress)
    equities, weights = found[:, :-1], found[:, -1]
    if np.isnan(weights[~np.isnan(equities[:, 0])]).any():  # some rows were sampled
        weights = draws_clear_of(cards, spot.ranges, request.seed, _DRAWS)
    can_come = ~np.isnan(equities[:, 0])
    weights = (weights * sizes)[can_come]
    return NextCards(cards[can_come], weights / weights.sum(), equities[can_come])
