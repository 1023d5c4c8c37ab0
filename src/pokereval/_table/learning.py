"""What a learning agent reads from many tables: observations, choices and moves."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import check_out, whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.limits import MOST_FRACTIONS, MOST_LAST_MOVES
from pokereval._base.threads import run_chunks
from pokereval._base.types import Longs
from pokereval._native.table import learning
from pokereval._table.plays import Plays

Observations = NDArray[np.float32]
FractionLike = float | Decimal | Fraction

# A float that is meant as a third or as 0.29 is taken for that, so that a part of the pot is not a chip short.
_FINEST_PART = 10**6
_MOST_POTS = 10**6


def observations(plays: Plays, out: Observations | None, workers: int | None) -> Observations:
    shape = plays.count, learning.observation_width(plays.hands)
    if out is not None:
        check_out(out, np.dtype(np.float32), shape)
    seen = np.empty(shape, np.float32) if out is None else out

    def work(start: int, stop: int) -> None:
        if seen.strides[1] == seen.itemsize and seen.flags.aligned:
            learning.observe(plays.hands, seen[start:stop], start)
        else:
            learning.observe(plays.hands, rows := np.empty((stop - start, shape[1]), np.float32), start)
            seen[start:stop] = rows

    run_chunks(work, plays.count, 30, workers)
    return seen


def observation_for(plays: Plays, seat: int) -> Observations:
    """Observe the first table as any seat that is dealt in."""
    seen = np.empty((1, learning.observation_width(plays.hands)), np.float32)
    learning.observe(plays.hands, seen, 0, seat)
    return seen.ravel()


def largest_entry(plays: Plays) -> float:
    """Bound the first table's observations: by all its chips, with room for rounding, or by a count of raises."""
    return max(1.001 * plays.scale * sum(map(int, plays.hands.first_stacks[0])), 3)


def _ratio(fraction: FractionLike) -> tuple[int, int]:
    if isinstance(fraction, np.floating):
        fraction = float(str(fraction))  # as it was written, which a float32 is too coarse to hold
    # NaN is the one value that differs from itself.
    is_number = isinstance(fraction, Real | Decimal) and not isinstance(fraction, bool) and fraction == fraction
    if not is_number or not 0 <= fraction <= _MOST_POTS:
        raise PokerError(f"a fraction of the pot is a number from 0 to {_MOST_POTS:,}, not {quoted(fraction)}")
    # The ratio of a Decimal such as 1e-99999999 would take minutes to make.
    is_tiny = fraction < Fraction(1, 2 * _FINEST_PART)
    return Fraction(0 if is_tiny else fraction).limit_denominator(_FINEST_PART).as_integer_ratio()


@lru_cache(64, typed=True)
def _ratios(*fractions: FractionLike) -> Longs:
    if len(fractions) > MOST_FRACTIONS:
        raise PokerError(f"there are {len(fractions):,} fractions, which is more than the limit of {MOST_FRACTIONS}")
    return np.array(list(map(_ratio, fractions)), np.int64).reshape(-1, 2)


def read_fractions(fractions: Iterable[FractionLike]) -> Longs:
    """Give a row for each, of its numerator and denominator. Later calls get the same array."""
    try:
        return _ratios(*fractions)
    except TypeError:
        raise TypeError(f"fractions must be numbers, such as (0.5, 1.0), not {quoted(fractions)}") from None


def choices(plays: Plays, fractions: Longs) -> tuple[Longs, NDArray[np.bool_]]:
    shape = plays.count, 3 + len(fractions)
    actions, legal = np.empty(shape, np.int64), np.empty(shape, bool)
    run_chunks(partial(learning.choose, plays.hands, fractions, actions, legal), plays.count, 2 * shape[1], 1)
    return actions, legal


def last_moves(plays: Plays, last: int) -> Longs:
    if (last := whole_number(last, "last", 0)) > MOST_LAST_MOVES:
        raise PokerError(f"last is {quoted(last)}, which is more than the limit of {MOST_LAST_MOVES:,} moves")
    moves = np.empty((plays.count, last, 3), np.int64)
    run_chunks(partial(learning.list_moves, plays.hands, moves), plays.count, 20 + 2 * last, 1)
    return moves
