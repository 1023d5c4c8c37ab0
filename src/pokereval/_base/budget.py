"""A limit on the work of the calls in a block, for a server that cannot trust its callers to ask for little.

Code that has estimated some work says so here before it starts. Outside a budget, that does nothing.
"""

import time
from contextvars import ContextVar

# Estimates can be low and machines slow, so work is also stopped once it has taken this many times its limit.
OVERRUN = 3


class OverBudget(Exception):
    """`cost_ns` is the estimate for one core, or None for work that was stopped after it began.

    It is no PokerError, since a call that keeps its bad rows would take it for one and go on.
    """

    def __init__(self, cost_ns: float | None) -> None:
        self.cost_ns = cost_ns


class Budget:
    """Inside a `with` block, work that is estimated at over `most_ns` of one core raises OverBudget."""

    def __init__(self, most_ns: float) -> None:
        self.most_ns, self.spent_ns, self.is_cancelled = most_ns, 0.0, False

    def __enter__(self) -> None:
        self.deadline_ns = time.monotonic_ns() + OVERRUN * self.most_ns
        self._token = _budget.set(self)

    def __exit__(self, *error: object) -> None:
        _budget.reset(self._token)


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


def has_budget() -> bool:
    return _budget.get() is not None


def foresee(cost_ns: float) -> None:
    """Raise if there is no room for work that is about to start. Its parts may be foreseen again."""
    if (budget := _budget.get()) is not None:
        if budget.spent_ns + cost_ns > budget.most_ns:
            raise OverBudget(budget.spent_ns + cost_ns)
        if budget.is_cancelled or time.monotonic_ns() > budget.deadline_ns:
            raise OverBudget(None)


def spend(cost_ns: float) -> None:
    """As `foresee`, for work that no estimate of the whole call includes, and that so leaves less room for the rest."""
    if (budget := _budget.get()) is not None:
        foresee(cost_ns)
        budget.spent_ns += cost_ns
