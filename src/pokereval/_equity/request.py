"""What a call asks of each of its spots."""

from math import inf
from numbers import Real
from typing import NamedTuple

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.limits import LEAST_STDERR, MOST_SEATS, MOST_TRIALS
from pokereval._cards.dealing import seed_word
from pokereval._native.equity.spot import Output

# Nanoseconds of one core.
QUICK_COUNT_NS = 1e9  # is worth an exact answer, unless the caller says how rough one may be
_BRIEF_COUNT_NS = 20_000  # is worth one even then
_THREADS_NS = 1e6


class Request(NamedTuple):
    """By default every spot is counted."""

    output: Output
    seats: int = 0
    bins: int = 0  # of HISTOGRAMS
    size: int = 0  # of every hand, or 0 where each spot settles its own
    first_opponent: int = MOST_SEATS  # from this seat on, a card that is gone leaves no deal, and is no mistake
    fewest_shown: int = 0  # of a board's cards
    most_shown: int = 5
    board_end: int = 5  # the size up to which a board is dealt; 0 to take it as it stands
    with_weights: bool = False
    always_counted_ns: float = inf  # a count that takes longer gives way to sampling, if that is quicker
    must_sample: bool = False
    wanted_error: float = 1e-4  # the caller's stderr, which is a macro in C and cannot name a field there
    trials: int = 0  # in its place
    seed: int = 0
    longest_ns: float = _THREADS_NS  # a spot that takes longer goes to long_spots.py

    @property
    def board_sizes(self) -> tuple[int, ...]:
        return tuple(range(self.fewest_shown, self.most_shown + 1))

    def sampled(self, stderr: float | None, seed: int | None, trials: int | None = None) -> "Request":
        """Check the caller's arguments. A `stderr` or `trials` lets spots be sampled."""
        request = self
        if stderr is not None:
            request = request._replace(wanted_error=checked_stderr(stderr), always_counted_ns=_BRIEF_COUNT_NS)
        if trials is not None:
            if (trials := whole_number(trials, "trials", 1)) > MOST_TRIALS:
                raise PokerError(f"trials must be at most {MOST_TRIALS:,}, not {quoted(trials)}")
            request = request._replace(trials=trials, always_counted_ns=_BRIEF_COUNT_NS)
        return request if seed is None and request.always_counted_ns == inf else request._replace(seed=seed_word(seed))


def checked_stderr(stderr: object) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, Real) or not LEAST_STDERR <= float(stderr) <= 1:
        raise PokerError(f"stderr must be a number from {LEAST_STDERR:g} to 1, not {quoted(stderr)}")
    return float(stderr)
