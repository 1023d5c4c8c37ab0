"""A referee in plain Python, with which the compiled one is compared at every step."""

from collections.abc import Callable
from typing import NamedTuple


class Limit(NamedTuple):
    # From the bet to call, the least raise, and the pot after calling; None for no ceiling but the stack.
    ceiling: Callable
    is_fixed: bool = False  # then a bigger bet does not enlarge the next raise, and half a raise counts as one
    most_bets: int | None = None

    def is_full(self, increase, step):
        return increase * (2 if self.is_fixed else 1) >= step


LIMITS = {
    "no-limit": Limit(lambda bet, step, pot: None),
    "pot-limit": Limit(lambda bet, step, pot: bet + max(pot, step)),
    "fixed-limit": Limit(lambda bet, step, pot: bet + step, is_fixed=True, most_bets=4),
}


class Betting:
    """Amounts are whole chips. The methods that act trust their caller to have asked what is legal."""

    def __init__(self, setup) -> None:
        seats = len(setup.seating.stacks)
        self.limit, self.least_bets = LIMITS[setup.house.limit], setup.house.least_bets
        self.clockwise = setup.seating.clockwise
        self.live = self.clockwise.copy()  # not folded
        self.stacks = list(setup.seating.stacks)
        self.bets = [0] * seats  # in the whole hand
        self.dead = [0] * seats
        self.bet = self.step = 0
        self.start_street(0)

        positions = setup.seating.positions
        for seat in positions:
            self.bets[seat] += self._take(seat, setup.forced.bomb_pot or setup.forced.antes[0])
        last_blind, largest = self.clockwise[-1], 0
        if not setup.forced.bomb_pot:
            for seat, blind in zip(positions, setup.forced.blinds, strict=False):
                if blind:
                    self._put_in(seat, blind)
                    self.bet = max(self.bet, blind)
                    self.unposted += blind - self.street_bets[seat]  # the pot limit counts a short blind as full
                    if blind >= largest:
                        last_blind, largest = seat, blind
            for seat, post in enumerate(setup.forced.posts):
                self._put_in(seat, post)
                self.bet = max(self.bet, self.street_bets[seat])
            self.dead[positions[1]] += self._take(positions[1], setup.forced.big_blind_ante)
        for seat, post in enumerate(setup.forced.dead_posts):
            self.dead[seat] += self._take(seat, post)
        self.step, self.last_full_bet, self.full_bets = max(self.step, largest), self.bet, int(self.bet > 0)
        if self.limit.is_fixed and not setup.forced.bomb_pot:
            straddles = {blind for blind in setup.forced.blinds if blind > self.least_bets[0]}
            self.step, self.full_bets = self.least_bets[0], self.full_bets + len(straddles)
        self.street = 0
        if not setup.forced.bomb_pot:
            self._pass_turn(last_blind)

    def deal_on(self):
        while self.to_act is None and len(self.live) > 1 and self.street < 3:
            self.street += 1
            self.start_street(self.street)

    def start_street(self, street: int) -> None:
        self.street_bets = [0] * len(self.stacks)
        self.faced: list[int | None] = [None] * len(self.stacks)  # the bet as each seat left it; None before acting
        self.bet = self.last_full_bet = self.full_bets = self.unposted = 0
        self.step = self.least_bets[street >= 2]  # the least that a raise adds
        self.aggressor: int | None = None
        self.to_act: int | None = None
        if street:
            self._pass_turn(self.clockwise[-1])

    @property
    def pot(self) -> int:
        return sum(self.bets) + sum(self.dead)

    def to_call(self, seat: int) -> int:
        return min(self.bet - self.street_bets[seat], self.stacks[seat])

    def all_in(self, seat: int) -> int:
        return self.street_bets[seat] + self.stacks[seat]

    def why_no_raise(self, seat: int) -> str | None:
        faced = self.faced[seat]
        if self.all_in(seat) <= self.bet:
            return "calling takes the whole stack"
        if faced is not None and not self.limit.is_full(self.bet - faced, self.step):
            return "the bet has not grown by a full raise since this seat acted"
        if self.limit.most_bets and self.full_bets >= self.limit.most_bets:
            return "the betting is capped"
        for other in self.live:
            if other != seat and self.stacks[other] + self.street_bets[other] > self.bet:
                return None
        return "no opponent has chips to answer"

    def raise_bounds(self, seat: int) -> tuple[int, int]:
        most = self.all_in(seat)
        # In fixed limit an all-in of less than half a raise is completed, not raised.
        bet = self.last_full_bet if self.limit.is_fixed else self.bet
        ceiling = self.limit.ceiling(bet, self.step, self.pot + self.unposted + self.bet - self.street_bets[seat])
        return min(bet + self.step, most), most if ceiling is None else min(ceiling, most)

    def fold(self, seat: int) -> None:
        """In turn or out of it."""
        self.live.remove(seat)
        self._pass_turn(self.to_act - 1)

    def call(self, seat: int) -> None:
        """A check is a call of nothing."""
        self._put_in(seat, self.bet - self.street_bets[seat])
        self.faced[seat] = self.bet
        self._pass_turn(seat)

    def raise_to(self, seat: int, total: int) -> None:
        if self.limit.is_full(total - self.last_full_bet, self.step):
            self.last_full_bet, self.full_bets = total, self.full_bets + 1
        if not self.limit.is_fixed:
            self.step = max(self.step, total - self.bet)
        self.bet, self.aggressor = total, seat
        self.call(seat)

    def _take(self, seat: int, chips: int) -> int:
        stack = self.stacks[seat]
        chips = chips if chips < stack else stack
        self.stacks[seat] = stack - chips
        return chips

    def _put_in(self, seat: int, chips: int) -> None:
        chips = self._take(seat, chips)
        self.street_bets[seat] += chips
        self.bets[seat] += chips

    def _pass_turn(self, after: int) -> None:
        stacks, faced, bet = self.stacks, self.faced, self.bet
        self.to_act = None
        for seat in [(after + step) % len(stacks) for step in range(1, len(stacks) + 1)]:
            if faced[seat] != bet and stacks[seat] and seat in self.live:
                if self._has_cause_to_act(seat):
                    self.to_act = seat
                return

    def _has_cause_to_act(self, seat: int) -> bool:
        """With nobody left to bet against, a seat acts only if it is short of chips that are really there."""
        for other in self.live:
            if other != seat and (self.stacks[other] or self.street_bets[other] > self.street_bets[seat]):
                return True
        return False
