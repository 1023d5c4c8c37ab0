"""`icm`: tournament chips into money. kernels/pots/icm_kernel.h describes the two methods."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations, pairwise
from math import comb
from typing import overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import OnError
from pokereval._base.budget import foresee
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index, PotError, counted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_ICM_PLAYERS
from pokereval._base.rows import Batch
from pokereval._base.threads import sum_chunks
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._native.pots.icm import FinishingSets, integrate_panel, pay_empty_stacks, time_panels
from pokereval._pots.amounts import AmountRows
from pokereval._pots.arguments import Numbers, amount_array


@lru_cache(16)
def _finishing_sets(players: int, places: int) -> FinishingSets:
    foresee(300 * players * sum(comb(players, size) for size in range(places)))
    sets = [members for size in range(places) for members in combinations(range(players), size)]
    numbers = {sum(1 << player for player in members): number for number, members in enumerate(sets)}
    others = [(mask, player) for mask in numbers for player in range(players) if not mask >> player & 1]
    larger = [numbers.get(mask | 1 << player, 0) for mask, player in others]
    return FinishingSets(
        players, [comb(players, size) for size in range(places)], [player for _, player in others], larger
    )


def _steps_by_sets(players: int, places: int, most: int) -> int | None:
    """Count the steps of the method of sets; None if there are more than `most`."""
    steps = 0
    for size in range(places):
        if (steps := steps + comb(players, size) * (players - size)) > most:
            return None
    return steps


def _by_time(stacks: Floats, prizes: Floats, workers: int | None) -> Floats:
    panels = list(pairwise(time_panels(stacks, len(prizes))))

    def work(start: int, stop: int) -> Floats:
        money = np.zeros(len(stacks))
        for panel in panels[start:stop]:
            integrate_panel(stacks, prizes, *panel, money)
        return money

    return sum_chunks(work, len(panels), 1000 * len(stacks), workers, None)


def _read_prizes(prizes: AmountRows) -> Floats:
    given = amount_array(prizes, "prizes", "iuf", "numbers").astype(np.float64)
    if given.ndim != 1:
        raise PotError(f"prizes is a list with one amount for each place paid, not of shape {given.shape}")
    for place in np.flatnonzero(~((given >= 0) & (given < np.inf))):
        raise PotError(f"the prize for place {place + 1} is {given[place]}, but prizes are finite and not negative")
    return given


def _bad_rows(rows: Floats) -> NDArray[np.intp]:
    if rows.min() >= 0 and rows.max() < np.inf:
        return np.zeros(0, np.intp)
    return np.flatnonzero(~((rows >= 0) & (rows < np.inf)).all(axis=1))


def _icm(batch: Batch, stacks: Numbers, prizes: Floats, workers: int | None, before: Numbers | None = None) -> Floats:
    given = stacks.array
    if not given.ndim or not 1 <= given.shape[-1] <= MOST_ICM_PLAYERS:
        raise PotError(
            f"the last axis of stacks has 1 to {MOST_ICM_PLAYERS:,} players, but their shape is {given.shape}"
        )
    players = given.shape[-1]
    if before and before.array.shape[-1:] != (players,):
        raise PotError(f"before has shape {before.array.shape}, but stacks has {counted(players, 'player')}")
    named = {"the stack": batch.spread(stacks)} | ({"the earlier stack": batch.spread(before)} if before else {})
    paid = prizes[: max(prizes[:players].nonzero()[0], default=-1) + 1]  # np.trim_zeros is slow for a small call
    largest = float(paid.max(initial=0))
    paid = paid / largest if largest else np.zeros(1)
    money = np.empty((batch.count, players))
    # Listing the sets in Python takes as long as 500 rows of them, and a row by time as long as 10,000 steps a player.
    steps = _steps_by_sets(players, len(paid), min(300_000, players * 10_000 * len(money) // (500 + len(money)) + 3000))
    sets = _finishing_sets(players, len(paid)) if steps else None

    def explain(index: Index) -> None:
        for name, amounts in named.items():
            for player, amount in enumerate(amounts[index].tolist()):
                if not 0 <= amount < np.inf:
                    raise PotError(f"{name} of player {player} is {amount}, but stacks are finite and not negative")

    def work(start: int, stop: int) -> int:
        rows, *earlier = parts = [batch.part(amounts, start, stop, np.float64) for amounts in named.values()]
        if len(bad := np.concatenate(list(map(_bad_rows, parts)))):
            if not batch.keeps_bad:
                return start + int(bad.min())
            rows = rows.copy()
            rows[bad] = 1
        if sets:
            sets.pay(rows, paid, money[start:stop])
        else:
            money[start:stop] = [_by_time(row, paid, workers if len(money) == 1 else 1) for row in rows]
        pay_empty_stacks(rows, earlier[0] if earlier else None, paid, money[start:stop])
        money[start:stop] *= largest
        money[start + bad] = np.nan
        return -1

    batch.run(work, explain, 0.3 * steps + 5 * players if steps else 20_000 * players, workers)
    return money.reshape(*batch.shape, players)


@overload
def icm(
    stacks: Lazy,
    prizes: AmountRows,
    *,
    before: AmountRows | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Lazy: ...
@overload
def icm(
    stacks: AmountRows,
    prizes: AmountRows,
    *,
    before: AmountRows | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Floats: ...
@public
def icm(
    stacks: AmountRows,
    prizes: AmountRows,
    *,
    before: AmountRows | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Floats | DaskArray:
    """Turn tournament chips into expected prizes, by the Malmuth-Harville model.

    Each place goes to one of the players left, with a chance in proportion to their stacks. Players with no chips take
    the lowest places. Each result is within 1e-9 of the prize pool.

    Parameters
    ----------
    stacks : array_like
        Shape (..., players), for up to 10,000 players.
    prizes : array_like
        The prize for each place, first place first. Those beyond the number of players are ignored.
    before : array_like, optional
        The stacks when the hand began: one set for all rows, or one a row. Of the players with no chips, one who had
        more finishes higher, and those who had the same share their prizes. By default they all share.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a row with a bad stack gives NaN for every player. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    ndarray of float64
        Shape (..., players). Dask arrays give a Dask array.

    Raises
    ------
    PotError
        If a stack or a prize is negative or not finite. Its `index` is that of the first bad row.

    Examples
    --------
    >>> pe.icm([5000, 3000, 2000], [50, 30, 20]).round(2).tolist()
    [38.39, 32.75, 28.86]
    >>> pe.icm([10_000, 0, 0], [50, 30, 20], before=[5000, 2000, 3000]).tolist()
    [50.0, 20.0, 30.0]
    """
    arguments, paid = {"stacks": Numbers(stacks, "stacks", "iuf", "numbers")}, _read_prizes(prizes)
    if before is not None:
        arguments["before"] = Numbers(before, "before", "iuf", "numbers")
    money: Floats = bulk_call(
        _icm, "row", arguments, {"prizes": paid, "workers": workers}, np.float64, on_error=on_error
    )
    return money
