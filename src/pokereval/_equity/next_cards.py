"""Equity after each next card, or on each flop, with the chance that it comes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import Bytes, Floats
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.dealing import seed_word
from pokereval._equity.joint_ranges import card_sets, checked_joint_ranges
from pokereval._equity.row_plans import Other, Settings
from pokereval._equity.rows import LineUps, Questions
from pokereval._equity.sampling import checked_stderr, ranges_of
from pokereval._equity.spot import Spot, read_spot
from pokereval._native.equity.scorer import Wanted
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import game_with_board

_DRAWS = 200_000  # of the players' hands, for the chances where rows are sampled


class NextCards(NamedTuple):
    """A row for each card or flop that can come. A flop stands for all that the players' suits do not tell from it."""

    cards: Bytes
    probability: Floats
    equities: Floats


def _candidates(spot: Spot) -> tuple[Bytes, Floats]:
    """List the next cards, or a flop of each class, with how many each stands for."""
    cards = subsets(spot.unseen, 1 if spot.board else 3)
    if spot.board:
        return cards, np.ones(len(cards))
    highest = np.max([card_sets(np.frombuffer(renaming, np.uint8)[cards]) for renaming in spot.symmetries()], axis=0)
    return cards[highest == card_sets(cards)], np.unique(highest, return_counts=True)[1].astype(float)


def next_cards(
    players: Sequence[str],
    board: str | None,
    dead: str | None,
    game: str,
    stderr: float | None,
    seed: int | None,
    workers: int | None,
    progress: Progress,
) -> NextCards:
    """After a flop or a turn, give each next card; before the flop, each flop."""
    spot, word = read_spot(game_with_board(game), players, board, dead), seed_word(seed)
    names = [f"player {number}" for number in range(len(players))]
    joint = checked_joint_ranges(ranges_of(spot), names, players)
    cards, sizes = _candidates(spot)
    boards = np.column_stack([np.tile(np.frombuffer(spot.board, np.uint8), (len(cards), 1)), cards])
    nobody, shared, gone = Hands(None), Shared(boards), Shared(dead, "the dead cards")
    batch, weights = Batch("board", {"hands": nobody, "board": shared, "dead": gone}), np.empty(len(cards))
    settings = Settings(
        spot.game, Wanted.SHARES_ONLY, None if stderr is None else checked_stderr(stderr), is_seated=True
    )
    line_up = tuple(map(Other, range(len(players)), names, players))
    questions = Questions(batch, settings, nobody, shared, gone, LineUps([line_up], tuple), workers, progress)
    equities = questions.answer(len(players), word, weights)
    if not questions.is_exact:
        held = joint.draw_cards(word, _DRAWS)
        # Half a draw stands for cards that can come, but that no draw left.
        weights = np.array([np.count_nonzero(held & mask == 0) or 0.5 for mask in card_sets(cards)], float)
    can_come = ~np.isnan(equities[:, 0])
    weights = (weights * sizes)[can_come]
    return NextCards(cards[can_come], weights / weights.sum(), equities[can_come])
