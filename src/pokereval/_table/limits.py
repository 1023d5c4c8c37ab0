"""The betting limits. Amounts are whole chips, and a raise is given as the total that it goes to."""

from collections.abc import Callable
from typing import NamedTuple


class Limit(NamedTuple):
    # From the bet to call, the least raise, and the pot after calling; None for no ceiling but the stack.
    ceiling: Callable[[int, int, int], int | None]
    late_bet: int = 1  # the least bet on the turn and river, in big blinds
    is_fixed: bool = False  # then a bigger bet does not enlarge the next raise, and half a raise counts as one
    most_bets: int | None = None  # on one street, the first included

    def is_full(self, increase: int, step: int) -> bool:
        return increase * (2 if self.is_fixed else 1) >= step


LIMITS = {
    "no-limit": Limit(lambda bet, step, pot: None),
    "pot-limit": Limit(lambda bet, step, pot: bet + max(pot, step)),
    "fixed-limit": Limit(lambda bet, step, pot: bet + step, late_bet=2, is_fixed=True, most_bets=4),
}
