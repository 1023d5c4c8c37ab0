"""Reads the `opponents` of equity_against: the same for every row, or a column with one entry a row."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.frames import frame_columns, library_of
from pokereval._base.limits import MOST_PLAYERS
from pokereval._cards.reading import read_hand
from pokereval._equity.lineup import Lineup
from pokereval._native.cards.text import hand_bytes, is_null
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game

MOST_OPPONENTS = MOST_PLAYERS - 1
# A two-card lineup is small, and keeping it makes a loop of single hands quick.
_kept_lineup = lru_cache(256)(Lineup)


def _hashable(player: object) -> object:
    return player if isinstance(player, str | Range | OmahaRange) else tuple(read_hand(player))


def _players(given: object) -> tuple[object, ...]:
    """Read a number of random hands, one player, or a list of players."""
    if is_null(given) or (isinstance(given, str) and hand_bytes(given) == b""):
        raise PokerError('the opponent is missing: give a number, a range or "random"')
    if isinstance(given, str) and given.strip().removesuffix(".0") in (*"0123456789", "10"):
        given = float(given)
    if isinstance(given, Real):
        if isinstance(given, bool) or given not in range(1, MOST_OPPONENTS + 1):
            raise PokerError(f"the opponent count is 1 to {MOST_OPPONENTS}, not {quoted(given)}")
        return ("random",) * int(float(given))
    if not isinstance(given, list | tuple) or (len(given) > 1 and hand_bytes(given)):
        return (_hashable(given),)
    if not 1 <= len(given) <= MOST_OPPONENTS:
        raise PokerError(
            f"a list of opponents has 1 to {MOST_OPPONENTS} players, not {len(given):,}: for one a row, pass "
            "an array or a column"
        )
    return tuple(map(_hashable, given))


def as_column(opponents: object, shape: Index, size: int) -> object | None:
    """Give `opponents` as a column or an array if it has an entry for each row, and otherwise None."""
    if library_of(opponents):
        if frame_columns(opponents) is not None:
            raise PokerError(
                "opponents is one column, not a frame: for several ranges in each row, make a call for each set"
            )
        return opponents
    if isinstance(opponents, list | tuple) and opponents and all(type(entry) is int for entry in opponents):
        could_be_counts = shape == (len(opponents),) and all(1 <= entry <= MOST_OPPONENTS for entry in opponents)
        if could_be_counts and len(opponents) == size:
            raise PokerError(
                f"{opponents} could be a hand or a number for each row: write the hand as text, or pass an array"
            )
        return np.array(opponents) if shape == (len(opponents),) and len(opponents) != size else None
    if not isinstance(opponents, np.ndarray) or not opponents.ndim:
        return None
    is_cards = opponents.dtype.kind in "iu" and opponents.shape == (size,)
    return None if is_cards and (shape != (size,) or opponents.max() > MOST_OPPONENTS) else opponents


def column_shape(column: Any) -> Index:
    return () if column is None else (len(column),) if library_of(column) else column.shape


class Opponents:
    """Gives the lineup of each row. `column` is what as_column gave, and `shape` that of the rows."""

    def __init__(
        self, game: Game, size: int, stderr: float | None, given: object, column: object | None, shape: Index
    ) -> None:
        make: Callable[..., Lineup] = _kept_lineup if game.has_combos else lru_cache(16)(Lineup)
        self._lineup: Callable[[object], Lineup] = lambda entry: make(game, size, _players(entry), stderr)
        self._for_all = self._lineup(given) if column is None else None
        self._shape = shape
        self._column = (
            column
            if library_of(column) and shape == column_shape(column)
            else np.broadcast_to(np.asarray(column), shape)
        )

    def _entries(self, start: int, stop: int) -> list[object]:
        column: Any = self._column
        if isinstance(column, np.ndarray):
            return list(column.flat[start:stop].tolist())
        part = getattr(column, "iloc", column)[start:stop]
        return list(part.to_pylist() if library_of(part) == "pyarrow" else part.to_list())

    def groups(self, start: int, stop: int) -> Iterator[tuple[Lineup, NDArray[np.intp] | None]]:
        """Give each lineup of some rows, with the places of its rows among them, or None for all."""
        if self._for_all:
            yield self._for_all, None
            return
        places: dict[object, list[int]] = defaultdict(list)
        for place, entry in enumerate(self._entries(start, stop)):
            places[tuple(entry) if isinstance(entry, list) else entry].append(place)
        for entry, rows in places.items():
            try:
                lineup = self._lineup(entry)
            except PokerError as error:
                error._place("spot", tuple(map(int, np.unravel_index(start + rows[0], self._shape))))
                raise
            yield lineup, np.array(rows, np.intp)
