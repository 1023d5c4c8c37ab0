"""The columns that a batch adds: each seat's equity, or one hand's rank and name."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pokereval._base.errors import CardError, PokerError, quoted
from pokereval._cards.joining import Part, join_columns
from pokereval._cards.reading import Cards, read_cards, stack_columns
from pokereval._cli.batch.columns import CardColumns
from pokereval._equity.bulk import equity_many
from pokereval._equity.lookup import game_with_board
from pokereval._ranking.entry import rank
from pokereval._ranking.lookup import five_card_ranks
from pokereval._ranking.sentences import name as name_of
from pokereval._rules.games import game_named


def _cards(rows: pa.Table, columns: list[int], part: Part) -> Cards:
    if len(columns) > 1:
        return join_columns(read_cards(rows.select(columns)), part)
    return read_cards(rows.column(columns[0]) if columns else None)


class Scorer:
    def __init__(self, schema: pa.Schema, columns: CardColumns, game: str, workers: int | None) -> None:
        self._names, self._columns, self._hands, self._workers = schema.names, columns, columns.seats, workers
        self._game = game_named(game) if len(self._hands) == 1 else game_with_board(game)
        for column in columns.all:
            if pa.types.is_integer(schema.field(column).type):
                raise PokerError(f"column {quoted(schema.names[column])} holds numbers, not cards as text")
        self._sides = [False, True][: 1 + bool(self._game.low_order)] if len(self._hands) == 1 else []
        if self._sides and columns.dead:
            raise PokerError("dead cards change equity, not ranks: name two or more columns of hands")
        self._hand_names = [np.full(len(five_card_ranks(self._game.side(low)).categories), None) for low in self._sides]
        seat_names = ["+".join(schema.names[column].strip() for column in seat) for seat in self._hands]
        self.fields = [
            (f"low_{name}" if low else name, kind)
            for low in self._sides
            for name, kind in (("rank", pa.int16()), ("name", pa.string()))
        ] or [(f"{name}_equity", pa.float64()) for name in seat_names]

    def _values(self, rows: Any) -> NDArray[Any]:
        hands = [_cards(rows, seat, "the hand") for seat in self._hands]
        board, dead = _cards(rows, self._columns.board, "the board"), _cards(rows, self._columns.dead, "the dead cards")
        options: dict[str, Any] = {"game": self._game.name, "workers": self._workers}
        if self._sides:
            return np.column_stack([rank(hands[0], board, low=low, **options) for low in self._sides])
        return np.asarray(equity_many(stack_columns(hands, len(rows)), board, dead=dead, **options))

    def _called(self, columns: list[int]) -> str:
        return ("columns " if len(columns) > 1 else "column ") + ", ".join(quoted(self._names[at]) for at in columns)

    def _reason(self, cause: str) -> str:
        """The library speaks of seats; a file has columns."""
        parts = {f"seat {seat}": columns for seat, columns in enumerate(self._hands)}
        parts |= {"the board": self._columns.board, "the dead cards": self._columns.dead}
        called = {part: self._called(columns) for part, columns in parts.items() if columns}
        cause = re.sub(r"(?<=\(see )[a-z0-9 ]+(?=\)$)", lambda part: called.get(part[0], part[0]), cause)
        for part, column in called.items():
            if re.match(rf"{part}\b", cause):
                return f"{column}: {cause.removeprefix(part + ': ')}"
        return f"{self._called([column for seat in self._hands for column in seat])}: {cause}"

    def empty(self, count: int) -> NDArray[Any]:
        return np.zeros((count, len(self._sides)), np.int16) if self._sides else np.zeros((count, len(self._hands)))

    def fill(self, rows: Any, values: NDArray[Any]) -> Iterator[tuple[int, str]]:
        """Score the good rows, and yield each bad one with its reason, in order."""
        start, size = 0, len(rows)
        while start < len(rows):
            try:
                values[start : start + size] = self._values(rows.slice(start, size))
                start, size = start + size, 2 * size
            except CardError as error:
                if not error.index:
                    raise
                good = error.index[0]
                yield start + good, self._reason(error._cause)
                if good:
                    values[start : start + good] = self._values(rows.slice(start, good))
                # Short steps, so that a file full of bad rows is not read over and over.
                start, size = start + good + 1, 16

    def columns(self, values: NDArray[Any], is_bad: NDArray[np.bool_] | None) -> list[Any]:
        if not self._sides:
            return [pa.array(column, mask=is_bad) for column in values.T]
        columns = []
        for low, names, ranks in zip(self._sides, self._hand_names, values.T, strict=True):
            for new in np.flatnonzero(np.bincount(ranks)).tolist():
                if new and names[new] is None:
                    names[new] = name_of(self._game.side(low), new, "en")
            numbers = pa.array(ranks, mask=is_bad)
            columns += [numbers, pa.array(names, pa.string()).take(numbers)]
        return columns
