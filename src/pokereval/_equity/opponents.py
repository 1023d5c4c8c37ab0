"""Reads `opponents`: the same for every row, or a column with one entry a row."""

from math import prod
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.frames import frame_columns, library_of
from pokereval._base.limits import MOST_PLAYERS
from pokereval._base.rows import Argument
from pokereval._equity.numbering import entries_of, numbered
from pokereval._equity.players import PlayerLike, hashable
from pokereval._equity.row_plans import LineUp, Other
from pokereval._equity.rows import LineUps
from pokereval._native.cards.text import hand_bytes, is_null
from pokereval._rules.games import Game

MOST_OPPONENTS = MOST_PLAYERS - 1


def _players(given: object) -> tuple[PlayerLike, ...]:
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
        return (hashable(given),)
    if not 1 <= len(given) <= MOST_OPPONENTS:
        raise PokerError(
            f"a list of opponents has 1 to {MOST_OPPONENTS} players, not {len(given):,}: for one a row, pass "
            "an array or a column"
        )
    return tuple(map(hashable, given))


def read_opponents(given: object) -> LineUp:
    players = _players(given)
    names = [f"opponent {number}" for number in range(len(players))] if len(players) > 1 else ["the opponent"]
    return tuple(map(Other, range(1, MOST_PLAYERS), names, players))


def _as_column(opponents: object, shape: Index, sizes: tuple[int, ...]) -> object | None:
    """Give `opponents` as a column or an array if it has an entry for each row, and otherwise None."""
    if library_of(opponents):
        if frame_columns(opponents) is not None:
            raise PokerError(
                "opponents is one column, not a frame: for several ranges in each row, make a call for each set"
            )
        return opponents
    if isinstance(opponents, list | tuple) and opponents and all(type(entry) is int for entry in opponents):
        could_be_counts = shape == (len(opponents),) and all(1 <= entry <= MOST_OPPONENTS for entry in opponents)
        if could_be_counts and len(opponents) in sizes:
            raise PokerError(
                f"{opponents} could be a hand or a number for each row: write the hand as text, or pass an array"
            )
        return np.array(opponents) if shape == (len(opponents),) and len(opponents) not in sizes else None
    if not isinstance(opponents, np.ndarray) or not opponents.ndim:
        return None
    is_cards = opponents.dtype.kind in "iu" and opponents.ndim == 1 and len(opponents) in sizes
    return None if is_cards and (shape != opponents.shape or opponents.max() > MOST_OPPONENTS) else opponents


class Opponents(Argument):
    """The opponents of each row."""

    def __init__(self, value: object, game: Game) -> None:
        self.value, self._sizes = value, game.own_sizes if game.has_board else game.own_sizes[-1:]

    def use_block(self, block: NDArray[Any]) -> None:
        self.value, self._sizes = block, ()  # however short, it is never the cards of a hand

    def read(self, shape: Index) -> None:
        column: Any = _as_column(self.value, shape, self._sizes)
        if column is None:
            self.line_ups = LineUps([self.value], read_opponents)
        else:
            shape = column.shape if isinstance(column, np.ndarray) else (len(column),)
            keys = (tuple(entry) if isinstance(entry, list | np.ndarray) else entry for entry in entries_of(column))
            entries, numbers = numbered(keys, prod(shape))
            self.line_ups = LineUps(entries, read_opponents, numbers.reshape(shape))
        self.array = self.line_ups.numbers

    def splittable(self, shape: Index) -> NDArray[Any]:
        column = _as_column(self.value, shape, self._sizes)
        return np.zeros(()) if column is None else np.asarray(column)
