"""Scores the rows of a batch, going on past bad ones, and says what is wrong with each in the file's own terms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pokereval._base.errors import PokerError, RangeError, quoted
from pokereval._base.types import Floats
from pokereval._cards.dealing import seed_word
from pokereval._cards.joining import Part, join_columns
from pokereval._cards.notation import Notation, notation_of
from pokereval._cards.reading import Cards, read_cards
from pokereval._cards.wild import game_with_wild
from pokereval._cli.batch.additions import Addition, Equities, Labels, Mask, RankAndName, Spots
from pokereval._cli.batch.columns import CardColumns
from pokereval._cli.terminal import in_flags
from pokereval._equity.sampling import checked_stderr
from pokereval._rules.games import dealt_game, game_named, game_with_board


class Request(NamedTuple):
    """What the command line asks to have added."""

    game: str
    wild: str | None
    against: str | None
    stderr: float | None
    seed: int | None
    labels: bool
    workers: int | None


def _cards(rows: pa.Table, columns: list[int], part: Part, notation: Notation) -> Cards:
    if len(columns) > 1:
        return join_columns(read_cards(rows.select(columns), notation), part)
    return read_cards(rows.column(columns[0]) if columns else None, notation)


def _additions(seats: list[str], columns: CardColumns, request: Request) -> list[Addition]:
    game, additions = game_with_wild(request.game, request.wild), list[Addition]()
    if request.against is not None or len(seats) > 1:
        dealt_game(game.name)
        stderr = None if request.stderr is None else checked_stderr(request.stderr)
        additions.append(Equities(game, seats, stderr, seed_word(request.seed)))
    elif columns.dead:
        raise PokerError("dead cards change equity, not ranks: name two or more columns of hands, or give --against")
    else:
        additions += [RankAndName(game, low, request.wild) for low in ([False, True] if game.low_order else [False])]
    if request.labels:
        game_with_board(game.name)
        additions += [Labels(game, number, f"{seat}_" if len(seats) > 1 else "") for number, seat in enumerate(seats)]
    return additions


class PieceScorer:
    def __init__(self, schema: pa.Schema, columns: CardColumns, request: Request) -> None:
        self._names, self._columns, self._hands, self._request = schema.names, columns, columns.seats, request
        for column in columns.all:
            if pa.types.is_integer(schema.field(column).type):
                raise PokerError(f"column {quoted(schema.names[column])} holds numbers, not cards as text")
        seats = ["+".join(schema.names[column].strip() for column in seat) for seat in self._hands]
        self._additions = _additions(seats, columns, request)
        self.fields = [field for addition in self._additions for field in addition.fields]

    def _values(self, rows: pa.Table, first_row: int) -> Floats:
        columns, request = self._columns, self._request
        notation = notation_of(game := game_named(request.game))
        of_seats = notation._replace(ranges=bool(game.must_play) and len(self._hands) > 1)
        spots = Spots(
            len(rows),
            first_row,
            [_cards(rows, seat, "the hand", of_seats if len(seat) == 1 else notation) for seat in self._hands],
            [rows.column(seat[0]) if len(seat) == 1 else None for seat in self._hands],
            _cards(rows, columns.board, "the board", notation),
            _cards(rows, columns.dead, "the dead cards", notation),
            request.against if columns.against is None else rows.column(columns.against),
        )
        return np.column_stack([addition.values(spots, request.workers) for addition in self._additions])

    def _called(self, columns: list[int]) -> str:
        return ("columns " if len(columns) > 1 else "column ") + ", ".join(quoted(self._names[at]) for at in columns)

    def _reason(self, cause: str) -> str:
        """The library speaks of seats; a file has columns."""
        parts = {f"seat {seat}": columns for seat, columns in enumerate(self._hands)}
        parts |= {"the board": self._columns.board, "the dead cards": self._columns.dead}
        parts |= {"the opponent": [] if self._columns.against is None else [self._columns.against]}
        called = {part: self._called(columns) for part, columns in parts.items() if columns}
        cause = re.sub(r"(?<=\(see )[a-z0-9 ]+(?=\)$)", lambda part: called.get(part[0], part[0]), cause)
        for part, column in called.items():
            if re.match(rf"{part}\b", cause):
                return f"{column}: {cause.removeprefix(part + ': ')}"
        return f"{self._called([column for seat in self._hands for column in seat])}: {cause}"

    def empty(self, count: int) -> Floats:
        return np.zeros((count, sum(addition.width for addition in self._additions)))

    def fill(self, rows: pa.Table, first_row: int, values: Floats) -> Iterator[tuple[int, str]]:
        """Score the good rows, and yield each bad one with its reason, in order."""
        start, size = 0, len(rows)
        while start < len(rows):
            try:
                values[start : start + size] = self._values(rows.slice(start, size), first_row + start)
                start, size = start + size, 2 * size
            except PokerError as error:
                if not error.index:
                    raise
                if isinstance(error, RangeError) and self._request.against and self._columns.against is None:
                    raise PokerError(f"--against names no column, and no range: {error._cause}") from None
                if error.index[0]:
                    size = error.index[0]  # the rows before it may hold a fault of another kind
                    continue
                yield start, self._reason(in_flags(error._cause))
                # Short steps, so that a file full of bad rows is not read over and over.
                start, size = start + 1, 16

    def columns(self, values: Floats, is_bad: Mask) -> list[pa.Array]:
        parts = np.split(values, np.cumsum([addition.width for addition in self._additions])[:-1], axis=1)
        return [
            column
            for addition, part in zip(self._additions, parts, strict=True)
            for column in addition.columns(part, is_bad)
        ]
