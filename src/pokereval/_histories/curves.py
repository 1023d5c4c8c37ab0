"""Players' winnings hand by hand, from a table of results in any library's form."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from narwhals.stable.v2 import Object, Series, String
from numpy.typing import NDArray

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.frames import Column, Frame, tabular
from pokereval._base.types import Floats, Longs, SupportsArray
from pokereval._histories.money import CHIPS

MOST_CURVES = 6
TOURNAMENTS = "tournaments"  # as a kind of money
_MOST_POINTS = 2048


class Results(Protocol):
    """An Arrow table, a pandas or Polars frame, or a dict of NumPy arrays."""

    def __getitem__(self, name: str, /) -> SupportsArray: ...


class Curve(NamedTuple):
    player: str
    money: str  # a currency, or TOURNAMENTS
    unit: str
    hands: Longs  # played so far, at points along the way
    net: Floats
    adjusted: Floats


def _column(results: Results, name: str, rows: Longs | None = None) -> Series[Any] | NDArray[Any]:
    try:
        given = results[name]
    # Each library has its own error for a column that it lacks.
    except Exception:
        raise HistoryError(f"the results have no column {name!r}: pass a table from histories.results") from None
    column = data.series if isinstance(data := tabular(given), Column) else np.asarray(given)
    # Converting decimals is slow, so the rows are chosen first.
    return column if rows is None else column[rows]


def _objects(column: Series[Any] | NDArray[Any], null: object) -> NDArray[np.object_]:
    if isinstance(column, np.ndarray):
        return column.astype(object)
    values = np.array(column.to_native(), object)
    values[column.is_null().to_numpy()] = null
    return values


def _times(column: Series[Any] | NDArray[Any]) -> NDArray[np.datetime64]:
    # CSV does not keep a null apart from an empty text either, and so not a cash game from a tournament.
    if not isinstance(column, np.ndarray) and column.dtype in (String, Object):
        raise HistoryError("the times of these results are text, as if from CSV: save and load them as Parquet")
    return np.asarray(column if isinstance(column, np.ndarray) else column.to_native(), "datetime64[us]")


def is_chosen(names: NDArray[np.object_], is_hero: NDArray[np.bool_], player: str | None) -> NDArray[np.bool_]:
    """Mark the rows of a player, or by default of the heroes, or where there are none, of everyone."""
    chosen = set(names[is_hero]) if player is None else {player}
    marks = np.fromiter((not chosen or name in chosen for name in names), bool, len(names))
    if player is not None and not marks.any():
        raise HistoryError(f"no hand has a player named {quoted(player)}")
    return marks


def money_of(currency: str, tournament: str | None) -> str:
    """Name a kind of money that may be added up."""
    return TOURNAMENTS if tournament is not None and currency == CHIPS else currency


def curves_of(results: Results, player: str | None, big_blinds: bool) -> tuple[list[Curve], int]:
    """Give the longest curves, each of one player and kind of money, and count all that there are."""
    if not (isinstance(results, Mapping) or isinstance(tabular(results), Frame)) or not isinstance(player, str | None):
        raise TypeError(f"winnings takes a table of results and a name, not {quoted(results)} and {quoted(player)}")
    names = _objects(_column(results, "player"), "")
    # Only their positions keep apart the players of a hand that names none.
    if len(unnamed := np.flatnonzero(names == "")):
        names[unnamed] = [f"(unnamed {place})" for place in _objects(_column(results, "position", unnamed), "")]
    rows = np.flatnonzero(is_chosen(names, _objects(_column(results, "is_hero"), False).astype(bool), player))
    rows = rows[np.argsort(_times(_column(results, "time", rows)), kind="stable")]
    currencies, tournaments = (_objects(_column(results, name, rows), None) for name in ("currency", "tournament"))
    accounts = defaultdict(list)
    for row, name, money in zip(rows.tolist(), names[rows], map(money_of, currencies, tournaments), strict=True):
        accounts[name, money].append(row)
    curves = []
    for (name, money), own in sorted(accounts.items(), key=lambda account: -len(account[1]))[:MOST_CURVES]:
        is_in_blinds = big_blinds or money == TOURNAMENTS
        columns = [
            _column(results, f"{kind}_bb" if is_in_blinds else kind, np.array(own)) for kind in ("net", "adjusted")
        ]
        steps = np.array([_objects(column, np.nan) for column in columns], float)
        # A hand whose money does not add up has no net.
        sums = np.cumsum(np.c_[[0, 0], steps[:, ~np.isnan(steps[0])]], axis=1)
        hands = np.linspace(0, sums.shape[1] - 1, min(sums.shape[1], _MOST_POINTS)).round().astype(np.int64)
        curves.append(Curve(name, money, "big blinds" if is_in_blinds else money, hands, *sums[:, hands]))
    return curves, len(accounts)
