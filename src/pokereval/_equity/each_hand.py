"""Each hand that a player may hold, with its equity against the others and its chance."""

from collections.abc import Sequence
from math import comb, inf
from typing import NamedTuple

import numpy as np

from pokereval._base.budget import spend
from pokereval._base.progress import part_of
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import Bytes, Floats
from pokereval._cards.arguments import Shared
from pokereval._cards.reading import CardsLike
from pokereval._equity.faults import check_dealable, check_spot, live_range
from pokereval._equity.joint_ranges import draws_clear_of
from pokereval._equity.one_spot import numbered_players, refuse_undealt
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots
from pokereval._native.equity.players import Player
from pokereval._native.equity.spot import Output
from pokereval._ranking.multisets import subsets
from pokereval._rules.games import game_with_board

_DRAWS = 20_000  # of the other players' hands, for the chances where rows are sampled


class Holdings(NamedTuple):
    hands: Bytes  # (n, own cards)
    weights: Floats


class HandEquities(NamedTuple):
    hands: Bytes
    probability: Floats
    equity: Floats


def live_hands(name: str, player: Player, size: int, unseen: bytes) -> Holdings:
    """List a player's hands that need no card but the player's own and the unseen ones."""
    if listed := player.range_of(size):
        live = live_range(name, listed, unseen)
        return Holdings(live.hands, live.weights * (live.scale * listed.scale))
    missing = size - len(player.cards)
    spend(20 * comb(len(unseen), missing))
    rest = subsets(unseen, missing)
    cards = np.column_stack([np.tile(np.frombuffer(player.cards, np.uint8), (len(rest), 1)), rest])
    return Holdings(cards, np.ones(len(cards)))


class HandByHand:
    """Players on a board. `way_out` is what to do about a count that is too long."""

    def __init__(
        self, players: Sequence[object], board: CardsLike, dead: CardsLike, game: str, way_out: str = Spots.way_out
    ) -> None:
        self._game, self._way_out = game_with_board(game), way_out
        self._question = numbered_players(players), {"the board": board}, dead
        self._spot = check_spot(self._game, *self._question)
        check_dealable(self._question[0], self._spot.players, self._spot.size, self._spot.unseen)
        self.board = bytes(self._spot.boards[0])

    def _rows(self, player: int, request: Request) -> tuple[Holdings, Spots]:
        spot = self._spot
        held = live_hands(f"player {player}", spot.players[player], spot.size, spot.unseen)
        board, dead = Shared(np.array(spot.boards[0], np.uint8)), Shared(np.array(spot.dead, np.uint8))
        batch = Batch("hand", {"hands": Shared(held.hands), "board": board, "dead": dead}, keeps_bad=True)
        numbers = np.arange(len(spot.players), dtype=np.uint32)
        others = spot.players[:player] + spot.players[player + 1 :]
        spots = Spots(batch, request, held.hands[:, None], self._game.name, board, dead, None, numbers, others)
        spots.way_out = self._way_out
        return held, spots

    def _answer(
        self, player: int, held: Holdings, spots: Spots, workers: int | None, progress: Progress
    ) -> HandEquities:
        equity, met = spots.answer(workers, progress).T
        spot = self._spot
        others = {at: other for at, other in enumerate(spot.players) if at != player}
        ranges = {at: hands for at, other in others.items() if (hands := other.range_of(spot.size))}
        if len(ranges) > 1 and spots.request.always_counted_ns < inf:  # a sampled row has a weight against one range
            live = {at: live_range("", hands, spot.unseen) for at, hands in ranges.items()}
            met = ~np.isnan(equity) * draws_clear_of(held.hands, live, spots.request.seed, _DRAWS)
        # Each is scaled first, so that the product of small weights is not lost.
        chances = held.weights / held.weights.max() * (met / (met.max() or 1))
        if not chances.any():
            refuse_undealt(self._game, *self._question)
        is_live = met > 0
        return HandEquities(held.hands[is_live], chances[is_live] / chances.sum(), equity[is_live])

    def each_hand(
        self,
        players: Sequence[int] = (0, 1),
        stderr: float | None = None,
        seed: int | None = None,
        workers: int | None = None,
        progress: Progress = None,
    ) -> list[HandEquities]:
        """For some of the players, without the hands that the others' leave no room for."""
        request = Request(Output.FIRST_SHARE, size=self._spot.size, with_weights=True).sampled(stderr, seed)
        sides = [self._rows(player, request) for player in players]
        for _, spots in sides[1:]:
            spots.check_work()
        return [
            self._answer(
                player,
                *sides[at],
                workers,
                part_of(progress, 1000 * at, 1000, 1000 * len(sides)) if progress else progress,
            )
            for at, player in enumerate(players)
        ]
