"""Scores the rows of a batch, a piece at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pokereval._base.errors import Index, PokerError, RangeError, quoted
from pokereval._base.frames import Column, Frame, arrow_column
from pokereval._cards.dealing import seed_word
from pokereval._cards.frames import has_numbers
from pokereval._cards.joining import Part, join_columns
from pokereval._cards.notation import Notation, notation_of
from pokereval._cards.reading import read_cards
from pokereval._cards.unchecked import Cards
from pokereval._cards.wild import game_with_wild
from pokereval._cli.batch.additions import BestHand, Equities, Labels, Spots
from pokereval._cli.batch.columns import CardColumns
from pokereval._cli.batch.figures import Figures
from pokereval._cli.batch.reasons import Reasons
from pokereval._equity.request import checked_stderr
from pokereval._rules.games import dealt_game, game_named, game_with_board


class Request(NamedTuple):
    """What the command line asks to have added."""

    game: str
    wild: str | None
    against: str | None
    stderr: float | None
    seed: int | None
    labels: bool
    figures: list[str]  # of odds, strength and potential
    keeps_bad: bool
    workers: int | None


class Scored(NamedTuple):
    columns: list[pa.Array] | None  # None where a bad row has stopped the work
    faults: Iterator[tuple[int, str]]  # each bad row with its reason, in order
    unanswered: NDArray[np.intp] = np.zeros(0, np.intp)  # the bad rows, and those whose ranges cannot be dealt


def _cards(columns: list[Column], part: Part, notation: Notation) -> Cards:
    if len(columns) > 1:
        return join_columns(read_cards(Frame(columns, len(columns[0])), notation), part)
    return read_cards(columns[0] if columns else None, notation)


def _answers(seats: list[str], columns: CardColumns, request: Request) -> list[Equities | Figures | BestHand]:
    game = game_with_wild(request.game, request.wild)
    if request.figures:
        return [Figures(game, name) for name in request.figures]
    if request.against is not None or len(seats) > 1:
        dealt_game(game.name)
        stderr = None if request.stderr is None else checked_stderr(request.stderr)
        return [Equities(game, seats, stderr, seed_word(request.seed), request.keeps_bad)]
    if columns.dead:
        raise PokerError("dead cards change equity, not ranks: name two or more columns of hands, or give --against")
    return [BestHand(game, low, request.wild) for low in ([False, True] if game.low_order else [False])]


def _labels(seats: list[str], request: Request) -> list[Labels]:
    if not request.labels:
        return []
    game = game_with_board(request.game)
    return [Labels(game, number, f"{seat}_" if len(seats) > 1 else "") for number, seat in enumerate(seats)]


class PieceScorer:
    def __init__(self, schema: pa.Schema, columns: CardColumns, request: Request) -> None:
        self._columns, self._request, self._game = columns, request, game_named(request.game)
        seats = ["+".join(schema.names[column].strip() for column in seat) for seat in columns.seats]
        self._answers, self._labels = _answers(seats, columns, request), _labels(seats, request)
        self._names, self._reasons = schema.names, Reasons(schema.names, columns, self._game)
        self.fields = [field for answer in self._answers for field in answer.fields]
        self.fields += [field for labels in self._labels for field in labels.fields]

    def _spots(self, cells: dict[int, Column], count: int, first_row: int) -> Spots:
        columns, notation = self._columns, notation_of(self._game)
        takes_ranges = len(columns.seats) > 1 or bool(self._request.figures)
        of_seats = notation._replace(ranges=bool(self._game.must_play) and takes_ranges)
        *seats, board, dead = (
            [cells[number] for number in part] for part in (*columns.seats, columns.board, columns.dead)
        )
        return Spots(
            count,
            first_row,
            [_cards(seat, "the hand", of_seats if len(seat) == 1 else notation) for seat in seats],
            [seat[0] if len(seat) == 1 else None for seat in seats],
            _cards(board, "the board", notation),
            _cards(dead, "the dead cards", notation),
            self._request.against if columns.against is None else cells[columns.against],
        )

    def score(self, rows: pa.Table, first_row: int) -> Scored:
        columns = self._columns
        cells = {
            number: arrow_column(rows.column(number))
            for number in (*columns.all, columns.against)
            if number is not None
        }
        for number in columns.all:
            if has_numbers(cells[number]):
                raise PokerError(f"column {quoted(self._names[number])} holds numbers, not cards as text")
        spots = self._spots(cells, len(rows), first_row)
        try:
            answers = [answer.add(spots, self._request.workers) for answer in self._answers]
        except PokerError as error:
            if isinstance(error, RangeError) and isinstance(spots.opponents, str):
                raise PokerError(f"--against names no column, and no range: {error._cause or error}") from None
            if not error.index or self._request.keeps_bad:
                raise
            return Scored(None, iter([(error.index[0], self._reasons.worded(error._cause))]))

        def explain(index: Index) -> None:
            for answer in answers:
                if answer.unanswered[index]:
                    answer.explain(index)

        unanswered = np.flatnonzero(np.any([answer.unanswered for answer in answers], axis=0))
        added = [column for answer in answers for column in answer.columns]
        added += [column for labels in self._labels for column in labels.add(spots, self._request.workers)]
        return Scored(added, self._reasons.of_rows(spots, cells, unanswered, explain), unanswered)
