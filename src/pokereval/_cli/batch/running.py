"""One batch, from its source to its sink."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pokereval._base.errors import PokerError
from pokereval._cli.batch.columns import Wanted, plain_name
from pokereval._cli.batch.scoring import PieceScorer, Request
from pokereval._cli.batch.sources import Piece, open_source
from pokereval._cli.sinks import open_sink

_MOST_LISTED = 20


@dataclass
class Summary:
    output: str
    columns: list[str]  # those added
    rows: int = 0
    bad_rows: int = 0
    errors: list[str] = field(default_factory=list)  # the first few
    blocked_rows: int = 0  # whose opponents cannot be dealt
    guarded_cells: int = 0
    encoding: str | None = None  # that the input was read in; None for Parquet


def _with_fields(schema: Any, fields: list[tuple[str, Any]]) -> Any:
    """A new column whose name is taken gets a number, so that nothing is overwritten."""
    for name, kind in fields:
        taken = set(map(plain_name, schema.names))
        names = (name, *(f"{name}_{number}" for number in range(2, len(schema) + 3)))
        schema = schema.append(pa.field(next(free for free in names if plain_name(free) not in taken), kind))
    return schema


def _scored(piece: Piece, scorer: PieceScorer, unit: str, keeps_bad: bool, summary: Summary) -> list[pa.Array]:
    """Make the columns that are added to one piece, and count its rows in the summary."""
    count, scored = len(piece.rows), scorer.score(piece.rows, summary.rows)
    # A row that does not fit the header has that as its reason.
    bad_cards = dict(scored.faults if keeps_bad else islice(scored.faults, 1))
    reasons = bad_cards | piece.faults
    first = heapq.nsmallest(_MOST_LISTED, reasons)
    listed = [f"{unit} {piece.numbers[row]}, {reasons[row]}" for row in first]
    if scored.columns is None or (reasons and not keeps_bad):
        raise PokerError(f"{listed[0]} (--on-error keep goes on past bad rows)")
    summary.errors = (summary.errors + listed)[:_MOST_LISTED]
    summary.rows, summary.bad_rows = summary.rows + count, summary.bad_rows + len(reasons)
    summary.blocked_rows += len(np.setdiff1d(scored.unanswered, list(reasons)))
    if not keeps_bad:
        return scored.columns
    places = np.full(count, -1)
    places[list(reasons)] = np.arange(len(reasons))
    errors = pa.array(list(reasons.values()), pa.string()).take(pa.array(places, mask=places < 0))
    good_rows = pa.array(np.arange(count), mask=places >= 0)
    return [*(column.take(good_rows) if reasons else column for column in scored.columns), errors]


def run_batch(
    path: Path,
    output: Path,
    wanted: Wanted,
    request: Request,
    *,
    encoding: str | None,
    verbatim: bool,
    progress: Callable[[int, int], object],
) -> Summary:
    try:
        with open_source(path, wanted, encoding) as source:
            scorer = PieceScorer(source.schema, source.columns, request)
            schema = _with_fields(
                source.schema, [*scorer.fields, ("error", pa.string())] if request.keeps_bad else scorer.fields
            )
            summary = Summary(str(output), schema.names[len(source.schema) :], encoding=source.encoding)
            with open_sink(output, schema, verbatim, request.workers) as sink:
                for piece in source.pieces():
                    added = _scored(piece, scorer, source.unit, request.keeps_bad, summary)
                    sink.write(pa.Table.from_arrays(piece.rows.columns + added, schema=schema))
                    progress(summary.rows, round(summary.rows / max(piece.share_read, 1e-9)))
                if not summary.rows:
                    raise PokerError("it has no rows, so nothing is written")
                summary.guarded_cells = sink.guarded
    except (PokerError, pa.ArrowException, UnicodeError) as error:
        raise PokerError(f"{path}: {error}") from None
    return summary
