"""One batch, from its source to its sink."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pokereval._batch.scoring import Scorer
from pokereval._batch.sinks import open_sink
from pokereval._batch.sources import open_source, plain_name
from pokereval._errors import PokerError

_MOST_LISTED = 20


@dataclass
class Summary:
    output: str
    columns: list[str]  # those added
    rows: int = 0
    bad_rows: int = 0
    errors: list[str] = field(default_factory=list)  # the first few
    guarded_cells: int = 0


def _with_fields(schema: Any, fields: list[tuple[str, Any]]) -> Any:
    """A new column whose name is taken gets a number, so that nothing is overwritten."""
    for name, kind in fields:
        taken = set(map(plain_name, schema.names))
        names = (name, *(f"{name}_{number}" for number in range(2, len(schema) + 3)))
        schema = schema.append(pa.field(next(free for free in names if plain_name(free) not in taken), kind))
    return schema


def run_batch(
    path: Path,
    output: Path,
    hands: list[str],
    board: str | None,
    dead: str | None,
    *,
    game: str,
    keep_bad: bool,
    verbatim: bool,
    workers: int | None,
    progress: Callable[[int, int], object],
) -> Summary:
    if output.exists() and output.samefile(path):
        raise PokerError("the output would replace the input: give it another name")
    try:
        source = open_source(path, hands + [name for name in (board, dead) if name is not None])
        others = iter(source.columns[len(hands) :])
        board_column, dead_column = (None if name is None else next(others) for name in (board, dead))
        scorer = Scorer(source.schema, source.columns[: len(hands)], board_column, dead_column, game, workers)
        schema = _with_fields(source.schema, scorer.fields + [("error", pa.string())] * keep_bad)
        summary = Summary(str(output), schema.names[len(source.schema) :])
        with open_sink(output, schema, verbatim, workers) as sink:
            for rows, faults in source.pieces():
                values = scorer.empty(len(rows))
                reasons: dict[int, str] = {}
                for row, reason in heapq.merge(faults.items(), scorer.fill(rows, values), key=lambda fault: fault[0]):
                    if row not in reasons and len(summary.errors) < _MOST_LISTED:
                        summary.errors.append(f"{source.place(summary.rows + row)}, {reason}")
                    if not keep_bad:
                        raise PokerError(f"{summary.errors[0]} (--on-error keep goes on past bad rows)")
                    reasons.setdefault(row, reason)
                is_bad = np.isin(np.arange(len(rows)), list(reasons)) if reasons else None
                added = scorer.columns(values, is_bad)
                if keep_bad:
                    added.append(pa.array(map(reasons.get, range(len(rows))), pa.string()))
                sink.write(pa.Table.from_arrays(rows.columns + added, schema=schema))
                summary.rows, summary.bad_rows = summary.rows + len(rows), summary.bad_rows + len(reasons)
                progress(summary.rows, max(source.expected_rows, summary.rows))
            summary.guarded_cells = sink.guarded
    except (PokerError, pa.ArrowException, UnicodeError) as error:
        raise PokerError(f"{path}: {error}") from None
    return summary
