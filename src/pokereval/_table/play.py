"""The course of one hand in whole chips: streets, the showdown and the payout. Table is its public face."""

from typing import NamedTuple

from pokereval._cards.names import NO_CARD
from pokereval._pots.results import Settlement
from pokereval._pots.settle import pay
from pokereval._pots.stakes import Stakes
from pokereval._table.betting import Betting
from pokereval._table.dealing import BOARD_SIZE_AT, Dealt
from pokereval._table.setup import Setup

RIVER = 3


class Move(NamedTuple):
    seat: int
    kind: str  # fold, check, call, raise, show, muck or stay
    chips: int  # paid by a call; the total of a raise
    street: int


class Play:
    """Its methods trust their caller to have asked what is legal."""

    def __init__(self, setup: Setup, dealt: Dealt) -> None:
        self.setup, self.dealt, self.betting = setup, dealt, Betting(setup)
        self.street = 0
        self.moves: list[Move] = []
        self.show_order: tuple[int, ...] = ()
        self.shown: list[int] = []
        self.mucked: list[int] = []
        self.settlement: Settlement | None = None
        self.advance()

    def copy(self) -> "Play":
        twin = object.__new__(Play)
        twin.__dict__ = vars(self).copy()
        twin.betting, twin.moves = self.betting.copy(), self.moves.copy()
        twin.shown, twin.mucked = self.shown.copy(), self.mucked.copy()
        return twin

    @property
    def board(self) -> bytes:
        return self.dealt.board(BOARD_SIZE_AT[self.street])

    @property
    def claimants(self) -> list[int]:
        return [seat for seat in self.betting.live if seat not in self.mucked]

    @property
    def to_show(self) -> int | None:
        waiting = (seat for seat in self.show_order if seat not in self.shown and seat not in self.mucked)
        return None if self.settlement else next(waiting, None)

    @property
    def betting_is_over(self) -> bool:
        return self.betting.to_act is None and (
            self.street == RIVER or self.betting.is_closed or len(self.betting.live) < 2
        )

    def bet(self, seat: int, kind: str, total: int = 0) -> None:
        """Fold, raise to a total, or else check or call."""
        betting = self.betting
        if kind == "fold":
            betting.fold(seat)
        elif kind == "raise":
            betting.raise_to(seat, total)
        else:
            total = betting.to_call(seat)
            kind = "call" if total else "check"
            betting.call(seat)
        self.moves.append(Move(seat, kind, total, self.street))
        if betting.to_act is None:
            self.advance()

    def declare(self, seat: int, kind: str) -> None:
        """Show, muck, or (in a history) stay in without showing."""
        if kind != "stay":
            (self.shown if kind == "show" else self.mucked).append(seat)
        self.moves.append(Move(seat, kind, 0, self.street))

    def advance(self) -> None:
        """Deal until somebody has a turn, the hand is over, or a history has yet to name the next cards."""
        betting = self.betting
        if len(betting.live) == 1:
            self.settle([])
            return
        while betting.to_act is None and self.street < RIVER:
            if NO_CARD in self.dealt.board(BOARD_SIZE_AT[self.street + 1]):
                return
            self.street += 1
            betting.start_street(self.street)
        if betting.to_act is None:
            first = betting.live.index(betting.aggressor) if betting.aggressor in betting.live else 0
            self.show_order = (*betting.live[first:], *betting.live[:first])
            if self.setup.auto_show:
                for seat in self.show_order:
                    self.declare(seat, "show")
                self.settle([])

    def stakes(self) -> Stakes:
        betting = self.betting
        out = [seat for seat in range(len(betting.stacks)) if seat not in betting.live]
        return Stakes(betting.bets, betting.dead, out, self.setup.chip)

    def settle(self, given_up: list[int]) -> None:
        setup, betting = self.setup, self.betting
        hands = [self.dealt.hole(seat) if seat in betting.live else b"" for seat in range(len(betting.stacks))]
        self.settlement = pay(setup.game, self.stakes(), hands, [self.board], given_up, setup.button, setup.rake)
        for seat, payout in enumerate(setup.chip.counts(self.settlement.payouts, "payouts")):
            betting.stacks[seat] += payout
