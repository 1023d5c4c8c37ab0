"""One hand in whole chips: the compiled referee, with its setup, its cards and its results.

Table is its public face.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pokereval._cards.names import NO_CARD
from pokereval._native.table.referee import Referee
from pokereval._pots.amounts import Rake
from pokereval._pots.results import Settlement
from pokereval._pots.settle import pay
from pokereval._pots.stakes import Stakes
from pokereval._ranking.lookup import evaluators
from pokereval._table.setup import Setup

RIVER = 3
# In the order of their numbers in _native/table/state.pxd. A move is what somebody chose, and so what a save holds.
MOVE_KINDS = ("fold", "check", "call", "raise", "show", "muck", "stay", "leave", "run_it", "reveal")
EVENT_KINDS = (*MOVE_KINDS, "ante", "blind", "post", "dead_post", "deal", "board", "settled")
FOLD, CHECK, CALL, RAISE, SHOW, MUCK, STAY, LEAVE, RUN_IT, REVEAL = range(len(MOVE_KINDS))


class Move(NamedTuple):
    seat: int  # -1 for a change in the number of runs
    kind: str
    chips: int  # what a call paid, what a raise went to, or the number of runs
    street: int


class Play(Referee):
    def __init__(self, setup: Setup, deck: bytes) -> None:
        Referee.__init__(self, setup, evaluators(setup.game), deck)
        self.setup = setup
        self._settlement: Settlement | None = None

    def copy(self) -> "Play":
        twin = Play.__new__(Play)
        twin.copy_from(self)
        twin.setup, twin._settlement = self.setup, self._settlement
        return twin

    def hole(self, seat: int) -> bytes:
        return self.cards_at(self.hole_places(seat))

    def knows_hole(self, seat: int) -> bool:
        return NO_CARD not in self.hole(seat)

    @property
    def boards(self) -> list[bytes]:
        return list(map(self.cards_at, self.board_places(self.street)))

    @property
    def moves(self) -> list[Move]:
        return [
            Move(seat, MOVE_KINDS[kind], total or chips, street)
            for kind, seat, street, _, chips, total in self.events()
            if kind < len(MOVE_KINDS)
        ]

    def seen_by(self, seats: Iterable[int]) -> "Play":
        """Copy the hand, with no card but the boards, the hands that were shown, and those of these seats."""
        twin = self.copy()
        twin.deck, twin._settlement = b"", None
        for places in (*self.board_places(self.street), *map(self.hole_places, [*seats, *self.shown])):
            twin.put_cards(places, self.cards_at(places))
        return twin

    def stakes(self, bets: Iterable[int] | None = None) -> Stakes:
        out = [seat for seat in range(len(self.setup.stacks)) if seat not in self.live]
        return Stakes(
            list(self.bets if bets is None else bets), list(self.dead), out, self.setup.chip, self.setup.house_money
        )

    def payout(self, rake: Rake | None) -> Settlement:
        """Work out what a finished hand pays under some rake."""
        setup, live = self.setup, self.live
        hands = [self.hole(seat) if seat in live else b"" for seat in range(len(setup.stacks))]
        return pay(setup.game, self.stakes(), hands, self.boards, self.mucked, setup.button, rake)

    @property
    def settlement(self) -> Settlement | None:
        """The referee has paid the stacks already. This is the same payout in full, for those who ask."""
        if self.is_done and not self._settlement:
            self._settlement = self.payout(self.setup.rake)
        return self._settlement
