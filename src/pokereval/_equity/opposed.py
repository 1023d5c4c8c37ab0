"""Rows in which a hand, or every combo, plays against opponents who are not part of the row."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, PokerError
from pokereval._base.rows import Batch, index_of
from pokereval._base.threads import Progress
from pokereval._base.types import Floats
from pokereval._cards.arguments import Hands
from pokereval._cards.checks import Deck
from pokereval._cards.columns import as_bytes
from pokereval._cards.names import NO_CARD
from pokereval._equity.faults import check_dealable, check_spot, take_players
from pokereval._equity.long_spots import OR_ASK_LESS
from pokereval._equity.one_spot import refuse_undealt
from pokereval._equity.opponents import Opponents
from pokereval._equity.player_cells import OwnPlayers, known_player
from pokereval._equity.players import ANY_HAND
from pokereval._equity.request import Request
from pokereval._equity.spots import Spots
from pokereval._rules.games import Game, dealt_game

_FEW_ROWS = 64  # are answered sooner than their opponents are checked


def _hand_size(game: Game, hands: Hands, keeps_bad: bool) -> int:
    """In Omaha, the first hand settles the size of all. Where that may be a bad one, the commonest size does."""
    if not game.must_play or not hands.array.size:
        return 0
    if keeps_bad:
        counts = np.bincount(np.count_nonzero(hands.array != NO_CARD, axis=-1).ravel(), minlength=7)
        return max(game.own_sizes, key=counts.__getitem__)
    first = int(np.count_nonzero(hands.array[(0,) * len(hands.shape)] != NO_CARD))
    return first if first in game.own_sizes else game.own_sizes[0]


def _side_by_side(shape: Index, first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.uint8]:
    seats = np.full((*shape, 2, max(first.shape[-1], second.shape[-1])), NO_CARD, np.uint8)
    seats[..., 0, : first.shape[-1]], seats[..., 1, : second.shape[-1]] = as_bytes(first), as_bytes(second)
    return seats


class OpposedSpots(Spots):
    """Without `hands`, the first seat may hold any combo."""

    def __init__(
        self, batch: Batch, hands: Hands | None, opponents: Opponents, request: Request, game: str, **question: Any
    ) -> None:
        self._hands, self._opponents, self._dealable = hands, opponents, set[int]()
        request, seats = request._replace(first_opponent=1), None
        numbers, players = opponents.numbers, opponents.players
        if hands is None:
            self.way_out = "ask for less, or sample with equity_against"
        elif isinstance(hands, OwnPlayers):
            self.way_out = OR_ASK_LESS
            if hands.numbers is not None:  # its players are numbered after the opponents
                numbers = np.array(np.broadcast_to(numbers, (*batch.shape, numbers.shape[-1])))
                numbers[..., 0] = np.where(hands.numbers, hands.numbers + len(players), 0)
                players = [*players, *hands.players]
        else:
            request = request._replace(size=_hand_size(dealt_game(game), hands, batch.keeps_bad))
        if hands:
            seats = hands.array[..., None, :]
            if opponents.hands:
                seats = _side_by_side(batch.shape, hands.array, opponents.hands.array)
        super().__init__(batch, request, seats, game, **question, numbers=numbers, players=players)

    def _own_player(self, index: Index) -> object:
        if self._hands is None:
            return ANY_HAND
        if isinstance(self._hands, OwnPlayers):
            return self._hands.players_at(index)[""]
        player, size = known_player(self.game, self._hands, index), self.request.size
        if size not in (0, player.size):
            usual = "most have" if self.batch.keeps_bad else "the first hand has"
            raise CardError(f"{player.size} own cards, but {usual} {size}")
        return player

    def _check_opponents(self, index: Index, size: int) -> None:
        """Raise if a row's opponents could never be dealt, whatever its cards."""
        if (line_up := int(self.batch.spread(self._opponents)[index])) not in self._dealable:
            named, deck = self._opponents.at(index), Deck(self.game.deck)
            check_dealable(named, *take_players(self.game, named, deck, size), deck.left())
            self._dealable |= {line_up} - {0}

    def explain(self, index: Index) -> None:
        own, dead = {"": self._own_player(index)}, list(self.dead.at(index))
        spot = check_spot(self.game, own, self.boards_at(index), dead, self._opponents.at(index), self.request)
        self._check_opponents(index, spot.size)

    def _check_shared_opponents(self) -> None:
        """Raise if the opponents of all the rows suit no size of hand that a row may have."""
        errors = []
        for size in [self.request.size] if self.request.size else self.game.own_sizes:
            try:
                return self._check_opponents((0,) * len(self.batch.shape), size)
            except PokerError as error:
                errors.append(error)
        raise errors[0]

    def _check_row(self, row: int) -> None:
        try:
            self.explain(index_of(row, self.batch.shape))
        except PokerError:
            self.batch.refuse(row, self.explain)

    def check_call(self, hands: Hands | None = None) -> None:
        super().check_call(self._hands)
        may_sample = self.request.always_counted_ns < inf
        if may_sample and self.request.with_weights and (self.find_ranges()[self._opponents.numbers].sum(-1) > 1).any():
            raise PokerError("the weights against two ranges need an exact count: leave out stderr or return_weights")
        if not self._opponents.shape and self.batch.shape and self.batch.count:
            if self.batch.keeps_bad:
                self._check_shared_opponents()
            elif self.batch.count > _FEW_ROWS and self.request.seats > 2 and len(self._opponents.players) > 1:
                self._check_row(0)

    def answer(self, workers: int | None, progress: Progress) -> Floats:
        found, batch = super().answer(workers, progress), self.batch
        if not self.has_unanswered or batch.keeps_bad:
            return found
        unanswered = np.flatnonzero(np.isnan(found.reshape(batch.count, -1)[:, 0]))
        firsts = np.unique(batch.spread(self._opponents).flat[unanswered], return_index=True)[1]
        for row in np.sort(unanswered[firsts]).tolist():
            self._check_row(row)
        if self._hands is None and not batch.shape:  # one board is refused where it leaves the opponents no deal
            refuse_undealt(
                self.game, {"": ANY_HAND, **self._opponents.at(())}, self.boards_at(()), list(self.dead.at(()))
            )
        return found
