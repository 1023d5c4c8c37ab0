"""What `equity` returns."""

from __future__ import annotations

from dataclasses import dataclass, fields
from math import isnan
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.exports import public
from pokereval._base.layout import columns
from pokereval._base.types import Floats, JsonDict
from pokereval._migrations.values import equity_state
from pokereval._rules.games import Game

_SIDES = ("win_high", "tie_high", "win_low", "tie_low")
# The last axis of a table of details, as _native/equity/answers.pxd has it. Only a split game has the sides.
_TABLE_FIELDS = ("equity", "stderr", "deals", "win", "tie", *_SIDES)


@public
@dataclass(frozen=True, eq=False, repr=False)
class Equity:
    """What `equity` returns. Each array has an entry for each player, and ``str`` lays them out.

    From ``equity_many(details=True)`` every attribute has the rows' axes in front, and the arrays have an entry for
    each seat. A row without an answer has NaN, no deals, and is not exact.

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

    if not TYPE_CHECKING:  # which would then take any name

        def __getattr__(self, name: str) -> object:
            """Make an attribute when it is first asked for, since making them all takes longer than most counts."""
            if "_table" not in vars(self) or name not in (*_TABLE_FIELDS, "exact"):
                raise AttributeError(f"'Equity' object has no attribute {name!r}")
            return vars(self).setdefault(name, _attribute(self._table, name))

    def __dir__(self) -> set[str]:
        return {*super().__dir__(), *self.__dataclass_fields__}

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(equity_state(state))

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with lists for arrays.
        """
        if isinstance(table := vars(self).get("_table"), np.ndarray) and table.ndim == 2:
            return _one_spot_as_dict(table)
        return {name: np.asarray(value).tolist() for name, value in self.__getstate__().items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Equity):
            return NotImplemented
        names = ("equity", "win", "tie", "stderr", "exact", "deals")
        return all(np.array_equal(getattr(self, name), getattr(other, name), equal_nan=True) for name in names)

    @property
    def _columns(self) -> dict[str, Floats]:
        """What is worth showing: the sides only where there is a low, and the error only where there is one."""
        sides = _SIDES if (self.win_low + self.tie_low > 0).any() else ()
        return {
            name: getattr(self, name) for name in ("equity", "win", "tie", *sides, *(() if self.exact else ["stderr"]))
        }

    @property
    def _method(self) -> str:
        if not self.deals:
            return "no deal"
        return f"{'exact' if self.exact else 'sampled'}, over {self.deals:,} deals"

    def __repr__(self) -> str:
        if self.equity.ndim > 1:
            *rows, seats = self.equity.shape
            return f"<Equity of {seats} seats in {' × '.join(f'{count:,}' for count in rows)} spots>"
        return f"<Equity {', '.join(f'{share:.2%}' for share in self.equity)}: {self._method}>"

    def __str__(self) -> str:
        if self.equity.ndim > 1:
            return "\n".join([repr(self), *(f"{name}\n{getattr(self, name)}" for name in ("equity", "win", "tie"))])
        shown = self._columns
        rows = [[str(p), *(f"{column[p]:.3%}" for column in shown.values())] for p in range(len(self.equity))]
        return "\n".join([*columns([["player", *shown], *rows]), self._method])


def table_width(game: Game) -> int:
    return len(_TABLE_FIELDS) - (0 if game.low_order else len(_SIDES))


def _attribute(table: NDArray[Any], name: str) -> object:
    """Take one from a table of details, which may be a Dask array."""
    is_one_spot = table.ndim == 2 and isinstance(table, np.ndarray)
    if name == "exact":
        exact = (table[..., _TABLE_FIELDS.index("stderr")] == 0).all(axis=-1)
        return bool(exact) if is_one_spot else exact
    if name == "deals":
        deals = np.nan_to_num(table[..., _TABLE_FIELDS.index("deals")].max(axis=-1))
        return int(deals) if is_one_spot else deals.astype(np.int64)
    if (field := _TABLE_FIELDS.index(name)) < table.shape[-1]:
        return table[..., field].copy()
    outcome, side = name.split("_")
    return table[..., _TABLE_FIELDS.index(outcome)] * (side == "high")


def _one_spot_as_dict(table: Floats) -> JsonDict:
    """Give the values of `_attribute` as lists. Making an array for each would take longer than counting a flop."""
    found = dict(zip(_TABLE_FIELDS, table.T.tolist(), strict=False))
    zeros = [0 * chance for chance in found["win"]]  # or NaN
    deals = found["deals"]
    found |= {"exact": not any(found["stderr"]), "deals": 0 if isnan(deals[0]) else int(max(deals))}
    one_side = {"win_high": found["win"][:], "tie_high": found["tie"][:], "win_low": zeros, "tie_low": zeros[:]}
    return {name: found[name] if name in found else one_side[name] for name in Equity.__dataclass_fields__}


def equity_of(table: NDArray[Any]) -> Equity:
    result = object.__new__(Equity)
    vars(result)["_table"] = table
    return result
