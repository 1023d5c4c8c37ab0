"""Where a request's work is done, so that a long count never holds up a short one.

Work is first tried on the event loop, within a budget of a millisecond, since handing it to a thread would take longer
than most calls do. What is over that budget starts again in a lane of threads whose own budget has room for it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from pokereval._base.budget import OVERRUN, Budget, OverBudget
from pokereval._service.refusals import Refusal

Work = Callable[[], bytes]

_AT_ONCE_NS, _BRIEF_NS = 1e6, 100e6
_AT_ONCE_BYTES = 2048  # of a body, since no estimate covers reading it
# How many requests run together, and how many may run or wait.
BRIEF_THREADS, BRIEF_PLACES = 4, 256
LONG_THREADS, LONG_PLACES = 2, 12
_WAY_OUT = (
    "ask for fewer rows, players or trials, or narrower ranges; or where the call has a stderr, allow one of 0.005"
)


def _within(budget: Budget, work: Work) -> bytes:
    with budget:
        return work()


class _Lane:
    def __init__(self, most_ns: float, threads: int, places: int) -> None:
        self.most_ns, self._places, self._taken = most_ns, places, 0
        self._threads = ThreadPoolExecutor(threads, "pokereval-lane")
        self.longest_wait_ns = OVERRUN * most_ns * places / threads

    async def run(self, work: Work, receive: Receive) -> bytes:
        """The work is stopped if the client leaves, as the calculator does whenever the spot changes."""
        if self._taken >= self._places:
            message = f"{self._places} requests of this size are running or waiting: try again soon"
            raise Refusal(503, "Busy", message, headers={"Retry-After": "1"})
        budget = Budget(self.most_ns)
        done = asyncio.wrap_future(self._threads.submit(_within, budget, work))
        left = asyncio.ensure_future(receive())  # after the body, the only message is that the client has gone
        self._taken += 1
        try:
            await asyncio.wait([done, left], return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
            if not done.done():
                raise ClientDisconnect
            return done.result()
        finally:
            self._taken -= 1
            budget.is_cancelled = True
            done.cancel()
            left.cancel()


class Lanes:
    def __init__(self, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._brief = _Lane(min(_BRIEF_NS, 1e9 * most_seconds), BRIEF_THREADS, BRIEF_PLACES)
        self._long = _Lane(1e9 * most_seconds, LONG_THREADS, LONG_PLACES)
        self.longest_wait_seconds = (self._brief.longest_wait_ns + self._long.longest_wait_ns) / 1e9

    async def run(self, work: Work, body_size: int, receive: Receive) -> bytes:
        cost_ns: float | None = None
        if body_size <= _AT_ONCE_BYTES:
            try:
                return _within(Budget(_AT_ONCE_NS), work)
            except OverBudget as excess:
                cost_ns = excess.cost_ns
        for lane in self._brief, self._long:
            if cost_ns is None or cost_ns <= lane.most_ns:
                try:
                    return await lane.run(work, receive)
                except OverBudget as excess:
                    cost_ns = excess.cost_ns
        limit = f"--most-seconds is {self._most_seconds:g}"
        if cost_ns is None:
            cause = f"the work was stopped after {OVERRUN * self._most_seconds:g} seconds"
        else:
            cause = f"the work is estimated at {cost_ns / 1e9:.4g} seconds of one core or more"
        raise Refusal(422, "TooMuchWork", f"{cause}, and {limit}: {_WAY_OUT}")
