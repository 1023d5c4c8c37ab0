"""One hand in whole chips: the compiled referee, with its setup, its cards and its results.

Table is its public face.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pokereval._base.types import JsonDict
from pokereval._cards.names import NO_CARD
from pokereval._native.table.referee import KINDS, MOVES, Referee
from pokereval._pots.amounts import Rake
from pokereval._pots.results import Settlement
from pokereval._pots.settle import pay
from pokereval._pots.stakes import Stakes
from pokereval._ranking.evaluators import evaluators
from pokereval._table.setup import Setup

Logged = tuple[int, int, int, int, int, int]  # an event of the referee's: kind, seat, street, board, chips and total
RIVER = 3
KIND_NAMES = {number: name for name, number in KINDS.items()}
FOLD, CHECK, CALL, RAISE = KINDS["fold"], KINDS["check"], KINDS["call"], KINDS["raise"]
SHOW, MUCK, STAY = KINDS["show"], KINDS["muck"], KINDS["stay"]
LEAVE, RUN_IT, REVEAL = KINDS["leave"], KINDS["run_it"], KINDS["reveal"]
BETTING = frozenset([FOLD, CHECK, CALL, RAISE])


class Move(NamedTuple):
    seat: int  # -1 for a change in the number of runs
    kind: str
    chips: int  # what a call paid, what a raise went to, or the number of runs
    street: int


class Play(Referee):
    # What a spectator last saw, as `view_of` keeps it, after `logged` at the time and `since`.
    last_view: tuple[tuple[int, int], JsonDict] | None = None

    def __init__(self, setup: Setup, deck: bytes) -> None:
        Referee.__init__(self, setup, evaluators(setup.house.game), deck)
        self.setup, self.is_in_chips = setup, setup.house.chip.is_one  # kept at hand, since every move asks
        self._settlement: Settlement | None = None

    def copy(self) -> "Play":
        twin = Play.__new__(Play)
        twin.copy_from(self)
        twin.setup, twin.is_in_chips, twin._settlement = self.setup, self.is_in_chips, self._settlement
        return twin

    @property
    def to_act(self) -> int | None:
        return self.to_show if self.to_bet is None else self.to_bet

    @property
    def turn(self) -> int:
        return self.setup.seating.first_turn + self.moves_made

    def knows_hole(self, seat: int) -> bool:
        return NO_CARD not in self.hole(seat)

    @property
    def boards(self) -> list[bytes]:
        return list(map(self.cards_at, self.board_places(self.street)))

    @property
    def moves(self) -> list[Move]:
        return [
            Move(seat, KIND_NAMES[kind], total or chips, street)
            for kind, seat, street, _, chips, total in self.events()
            if KIND_NAMES[kind] in MOVES
        ]

    def seen_by(self, seats: Iterable[int]) -> "Play":
        """Copy the hand, with no card but the boards, the hands that were shown, and those of these seats."""
        twin = self.copy()
        twin.deck, twin._settlement = b"", None
        for places in (*self.board_places(self.street), *map(self.hole_places, [*seats, *self.shown])):
            twin.put_cards(places, self.cards_at(places))
        return twin

    def stakes(self, bets: Iterable[int] | None = None) -> Stakes:
        setup, live = self.setup, self.live
        out = [seat for seat in self.seats if seat not in live]
        put_in = list(self.bets if bets is None else bets)
        return Stakes(put_in, list(self.dead), out, setup.house.chip, setup.forced.house_money, antes_are_dead=True)

    def payout(self, rake: Rake | None) -> Settlement:
        """Work out what a finished hand pays under some rake."""
        setup, live = self.setup, self.live
        hands = [self.hole(seat) if seat in live else b"" for seat in self.seats]
        return pay(setup.house.game, self.stakes(), hands, self.boards, self.mucked, setup.seating.button, rake)

    @property
    def settlement(self) -> Settlement | None:
        """The referee has paid the stacks already. This is the same payout in full, for those who ask."""
        if self.is_done and not self._settlement:
            self._settlement = self.payout(self.setup.house.rake)
        return self._settlement
