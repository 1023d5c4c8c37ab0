"""What `equity` returns."""

from __future__ import annotations

from dataclasses import dataclass, fields
from math import fsum

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import RangeError
from pokereval._base.exports import public
from pokereval._base.layout import columns
from pokereval._base.types import Floats, JsonDict
from pokereval._equity.players import Undealable
from pokereval._migrations.values import equity_state
from pokereval._native.equity.counter import POT

_SIDES = ("win_high", "tie_high", "win_low", "tie_low")


@public
@dataclass(frozen=True, eq=False, repr=False)
class Equity:
    """What `equity` returns. Each array has an entry for each player, and ``str`` lays them out.

    Attributes
    ----------
    equity : ndarray of float64
        The expected share of the pot.
    win : ndarray of float64
        The chance of taking the whole pot.
    tie : ndarray of float64
        The chance of taking a part of it.
    stderr : ndarray of float64
        The standard error of `equity`; 0 where it is exact.
    exact : bool
        Whether the deals were counted, not sampled.
    deals : int
        How many deals were counted or sampled.
    win_high : ndarray of float64
        The chance of taking the high side alone. In a game with one side, this is `win`.
    tie_high : ndarray of float64
        The chance of sharing the high side. In a game with one side, this is `tie`.
    win_low : ndarray of float64
        The chance of taking the low side alone; 0 in a game with one side.
    tie_low : ndarray of float64
        The chance of sharing the low side; 0 in a game with one side.
    """

    equity: NDArray[np.float64]
    win: NDArray[np.float64]
    tie: NDArray[np.float64]
    stderr: NDArray[np.float64]
    exact: bool
    deals: int
    win_high: NDArray[np.float64]
    tie_high: NDArray[np.float64]
    win_low: NDArray[np.float64]
    tie_low: NDArray[np.float64]

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(equity_state(state))

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with lists for arrays.
        """
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in values.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Equity):
            return NotImplemented
        return all(
            np.array_equal(value, getattr(other, name)) for name, value in vars(self).items() if name not in _SIDES
        )

    @property
    def _columns(self) -> dict[str, Floats]:
        """What is worth showing: the sides only where there is a low, and the error only where there is one."""
        sides = _SIDES if (self.win_low + self.tie_low > 0).any() else ()
        return {
            name: getattr(self, name) for name in ("equity", "win", "tie", *sides, *(() if self.exact else ["stderr"]))
        }

    @property
    def _method(self) -> str:
        return f"{'exact' if self.exact else 'sampled'}, over {self.deals:,} deals"

    def __repr__(self) -> str:
        return f"<Equity {', '.join(f'{share:.2%}' for share in self.equity)}: {self._method}>"

    def __str__(self) -> str:
        shown = self._columns
        rows = [[str(p), *(f"{column[p]:.3%}" for column in shown.values())] for p in range(len(self.equity))]
        return "\n".join([*columns([["player", *shown], *rows]), self._method])


def equity_from(totals: Floats, has_low: bool, stderr: Floats | None = None, boards: int = 1) -> Equity:
    """Make the result from the totals that _native/equity/totals.pxd describes, with a POT for each of `boards`."""
    if not totals[-1, 0]:
        raise Undealable
    pots = fsum(totals[0].tolist())
    if pots < 1e-276:
        raise RangeError("the hands that can be dealt together have weights too small to multiply")
    rates, zeros = totals / (pots / (boards * POT)), np.zeros((3, totals.shape[1]))
    ties = np.maximum(rates[2::2] - rates[1:6:2], 0)
    sides = (rates[3], ties[1], rates[5], ties[2]) if has_low else (rates[1].copy(), ties[0].copy(), zeros[0], zeros[1])
    errors = zeros[2] if stderr is None else stderr
    return Equity(totals[0] / pots, rates[1], ties[0], errors, stderr is None, int(totals[-1, 0]), *sides)
