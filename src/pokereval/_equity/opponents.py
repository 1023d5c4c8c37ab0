"""Reads `opponents`. An array or a column has an entry for each row, and anything else is the same for all."""

from collections.abc import Sequence
from functools import partial
from math import isnan, prod
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.frames import Column, Frame, tabular
from pokereval._base.limits import MOST_PLAYERS
from pokereval._base.rows import Argument
from pokereval._equity.numbering import entries_of, numbered
from pokereval._equity.player_reader import COUNT, PlayerLike, is_missing
from pokereval._equity.row_plans import LineUp, line_up_of
from pokereval._equity.rows import LineUps
from pokereval._native.cards.text import hand_bytes
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._rules.games import Game

MOST_OPPONENTS = MOST_PLAYERS - 1
OpponentsLike = PlayerLike | Sequence[PlayerLike]
_NO_CARD_NUMBERS = 'integers are numbers of random hands, so write a hand as text, such as "AsKd"'


def _is_card_names(given: object) -> bool:
    """Whether it is several texts of one card each, such as ["As", "Kd"]."""
    return isinstance(given, list | tuple) and len(given) > 1 and isinstance(given[0], str) and bool(hand_bytes(given))


def _players_of(entry: Any) -> list[object]:
    """Read one player, or a number of random hands."""
    if isinstance(entry, bytes):
        entry = entry.decode(errors="replace")
    if isinstance(entry, str) and COUNT.fullmatch(entry):
        entry = float(entry)
    if is_missing(entry):
        raise PokerError('the opponent is missing: give a number, a range or "random"')
    if isinstance(entry, str | Range | OmahaRange):
        return [entry]
    if isinstance(entry, Real):
        if isinstance(entry, bool) or entry not in range(1, MOST_OPPONENTS + 1):
            raise PokerError(f"the opponent count is 1 to {MOST_OPPONENTS}, not {quoted(entry)}: {_NO_CARD_NUMBERS}")
        return ["random"] * int(float(entry))
    if isinstance(entry, list | tuple | set | frozenset | np.ndarray) and all(isinstance(card, str) for card in entry):
        return [entry]
    raise PokerError(f"{quoted(entry)} is not a player: {_NO_CARD_NUMBERS}")


def read_opponents(game: Game, most: int, given: object) -> LineUp:
    """Read the opponents of one row."""
    # Without a board, a single card is a player. With one, it can only be part of a hand.
    if not isinstance(given, list | tuple) or (game.has_board and _is_card_names(given)):
        players = _players_of(given)
    else:
        players = [player for entry in given for player in _players_of(entry)]
    if not 1 <= len(players) <= most:
        more = "for one a row, pass an array or a column" if most == MOST_OPPONENTS else "equity_against takes more"
        allowed = {1: "one opponent", 2: "one or two opponents"}.get(most, f"1 to {most} opponents")
        raise PokerError(f"a row takes {allowed}, not {len(players):,}: {more}")
    names = [f"opponent {number}" for number in range(len(players))] if len(players) > 1 else ["the opponent"]
    return line_up_of(game, zip(range(1, MOST_PLAYERS), names, players, strict=False))


class Opponents(Argument):
    """The opponents of each row, up to `most` of them."""

    def __init__(self, value: object, game: Game, most: int = MOST_OPPONENTS) -> None:
        self.value, self._read_entry = value, partial(read_opponents, game, most)
        if isinstance(tabular(value), Frame):
            raise PokerError("opponents is one column, not a frame: for several in each row, give a column of tuples")
        if isinstance(value, list) and len(value) > 1:
            if all(isinstance(entry, Real) for entry in value):
                raise PokerError(
                    f"{quoted(value)} could be a hand or a number for each row: write text, or pass an array"
                )
            if game.has_board and _is_card_names(value):
                self.value = tuple(value)  # one hand, however many rows there are
            elif _is_card_names(value):
                raise PokerError(
                    f"opponents={quoted(value)} could be one player or several: write one text, or else a tuple"
                )

    @property
    def _is_by_row(self) -> bool:
        return tabular(self.value) is not None or (isinstance(self.value, np.ndarray) and self.value.ndim > 0)

    def read(self, shape: Index) -> None:
        column = data if isinstance(data := tabular(self.value), Column) else self.value
        if isinstance(column, Column) or self._is_by_row:
            shape = column.shape if isinstance(column, np.ndarray) else (len(column),)
            entries, numbers = numbered(map(_key, entries_of(column)), prod(shape))
            self.line_ups = LineUps(entries, self._read_entry, numbers.reshape(shape))
        else:
            self.line_ups = LineUps([column.item() if isinstance(column, np.ndarray) else column], self._read_entry)
        self.array = self.line_ups.numbers

    def check_rows(self, shape: tuple[float, ...]) -> None:
        rows = prod(shape)
        if isinstance(self.value, list) and len(self.value) > 1 and (len(self.value) == rows or isnan(rows)):
            raise PokerError(
                f"a list of {len(self.value):,} opponents could have one for each row, or all play in every row: "
                "pass an array or a column for the first, and a tuple for the second"
            )

    def splittable(self, shape: Index) -> NDArray[Any]:
        return np.asarray(self.value) if self._is_by_row else np.zeros(())


def _key(entry: object) -> object:
    """Make a cell of a column hashable. A list of cards there is one hand, as it is in `equity_many`."""
    if not isinstance(entry, list | np.ndarray):
        return entry
    if _is_card_names(list(entry)) or (len(entry) and isinstance(entry[0], Real)):
        return (tuple(entry),)
    return tuple(map(_key, entry))
