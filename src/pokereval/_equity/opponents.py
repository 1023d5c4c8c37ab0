"""Reads `opponents`. An array or a column has an entry for each row, and anything else is the same for all."""

from collections.abc import Sequence
from contextlib import suppress
from math import isnan, prod
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.frames import Column, Frame, tabular
from pokereval._base.limits import MOST_PLAYERS
from pokereval._base.rows import Argument
from pokereval._cards.notation import Notation
from pokereval._cards.reading import read_cards, read_each
from pokereval._cards.unchecked import Cards
from pokereval._equity.cells import have_sizes, marked_cells, numbered
from pokereval._equity.faults import Named
from pokereval._equity.players import ANY_HAND, COUNT, PlayerLike, is_missing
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
        return [tuple(entry)]
    raise PokerError(f"{quoted(entry)} is not a player: {_NO_CARD_NUMBERS}")


def _read_line_up(game: Game, most: int, more: str, given: object) -> list[object]:
    """Read the opponents of one row. `more` is the advice to one who has too many."""
    # Without a board, a single card is a player. With one, it can only be part of a hand.
    if not isinstance(given, list | tuple) or (game.has_board and _is_card_names(given)):
        players = _players_of(given)
    else:
        players = [player for entry in given for player in _players_of(entry)]
    if most == 1 and len(players) != 1:
        raise PokerError(f"the opponent must be one player, not {len(players):,}")
    if not 1 <= len(players) <= most:
        allowed = "one or two opponents" if most == 2 else f"1 to {most} opponents"
        raise PokerError(f"a row takes {allowed}, not {len(players):,}: {more}")
    return players


def plain_line_up(given: object, most: int) -> list[object]:
    """Give the players of a number or of one player, and none for anything else."""
    if type(given) is int:
        return [ANY_HAND] * given if given <= most else []
    if isinstance(given, Range | OmahaRange) or (type(given) is str and not COUNT.fullmatch(given)):
        return [given]
    return []


def _read_texts(column: Column | NDArray[Any], notation: Notation) -> Cards | None:
    """Read a column as hands, unless it may have lists, whose integers would pass for cards."""
    cells = column.parts if isinstance(column, Column) else column
    if isinstance(cells, list):
        is_text = all((chunk.dictionary or chunk).format in ("u", "U", "vu") for chunk in cells)
        return read_cards(column, notation) if is_text and cells else None
    if cells.dtype.kind in "US" or (
        cells.dtype.kind in "OT" and set(map(type, cells.flat)) <= {str, float, type(None)}
    ):
        return read_each(cells, notation)
    return None


class Opponents(Argument):
    """The opponents of each row, up to `most` of them. They follow a first seat, which may be `for_any_hand`.

    `numbers` has each seat's number among the `players`, from 1. Where it is 0, `hands` may have an opponent's cards.
    """

    def __init__(self, value: object, game: Game, most: int = MOST_OPPONENTS, for_any_hand: bool = False) -> None:
        self.value, self._game, self._most, self._for_any_hand = value, game, most, for_any_hand
        self._more = "for one a row, pass an array or a column"
        if most < MOST_OPPONENTS:
            self._more = "equity_against takes more" if for_any_hand else "for more, leave out return_weights"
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
        """`array` gets the number of each row's line-up, from 1, and 0 for one whole hand."""
        column = data if isinstance(data := tabular(self.value), Column) else self.value
        self.hands: Cards | None = None
        if self._is_by_row:
            self.array = np.zeros(column.shape if isinstance(column, np.ndarray) else len(column), np.uint32)
            is_odd, game = np.ones(self.array.shape, bool), self._game
            if not self._for_any_hand and (texts := _read_texts(column, Notation(ranges=bool(game.must_play)))):
                is_odd = ~have_sizes(texts, game.own_sizes if game.has_board else range(2, 8))
                self.hands = None if is_odd.all() else texts
            cells = marked_cells(column, is_odd)
            self._line_ups, self.array[is_odd] = numbered(_hashable(cells))
        else:
            self._line_ups = [column.item() if isinstance(column, np.ndarray) else column]
            self.array = np.ones((), np.uint32)
        self._number_players()

    def _number_players(self) -> None:
        line_ups: list[list[object]] = [[None] for _ in self._line_ups]  # None is refused in its turn
        for at, given in enumerate(self._line_ups):
            with suppress(PokerError):
                line_ups[at] = _read_line_up(self._game, self._most, self._more, given)
        self.players, numbers = numbered(["random", *(player for line_up in line_ups for player in line_up)])
        counts = np.array([0, *map(len, line_ups)])
        by_line_up = np.zeros((len(counts), 1 + max(counts.max(), 1)), np.uint32)
        by_line_up[:, 0] = self._for_any_hand
        by_line_up[:, 1:][np.arange(by_line_up.shape[1] - 1) < counts[:, None]] = numbers[1:]
        self.numbers = by_line_up.take(self.array, axis=0)

    def at(self, index: Index) -> Named:
        index = tuple(i if size > 1 else 0 for i, size in zip(index, self.shape, strict=False))
        if self.hands and not self.array[index]:
            return {"the opponent": list(self.hands.values(index))}
        players = _read_line_up(self._game, self._most, self._more, self._line_ups[self.array[index] - 1])
        if len(players) == 1:
            return {"the opponent": players[0]}
        return {f"opponent {number}": player for number, player in enumerate(players)}

    def check_rows(self, shape: tuple[float, ...]) -> None:
        rows = prod(shape)
        if isinstance(self.value, list) and len(self.value) > 1 and (len(self.value) == rows or isnan(rows)):
            raise PokerError(
                f"a list of {len(self.value):,} opponents could have one for each row, or all play in every row: "
                "pass an array or a column for the first, and a tuple for the second"
            )

    def splittable(self, shape: Index) -> NDArray[Any]:
        return np.asarray(self.value) if self._is_by_row else np.zeros(())


def _hashable(cells: list[object]) -> list[object]:
    """A list of cards in a cell is one hand, as it is in `equity_many`."""

    def as_tuples(entry: object) -> object:
        if not isinstance(entry, list | np.ndarray):
            return entry
        if _is_card_names(list(entry)) or (len(entry) and isinstance(entry[0], Real)):
            return (tuple(entry),)
        return tuple(map(as_tuples, entry))

    return cells if set(map(type, cells)) <= {str, int, float} else list(map(as_tuples, cells))
