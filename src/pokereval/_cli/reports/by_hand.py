"""The report of each hand that the first of two players may hold."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import counted
from pokereval._base.layout import columns, inert
from pokereval._base.types import Floats, JsonDict
from pokereval._cards.text import format_cards
from pokereval._cli.outputs import check_outputs
from pokereval._cli.reports.rows import Question
from pokereval._cli.terminal import say, say_cards, say_json, shortened, waiting_bar
from pokereval._equity.each_hand import HandEquities, HeadsUp
from pokereval._holdings.classes import Made, classify, label, names_by_number

_AT_EACH_END = 10


class HandRows(NamedTuple):
    """Best first. Until the flop is whole, `made` and `draws` are None."""

    hand: NDArray[np.str_]
    probability: Floats
    equity: Floats
    made: NDArray[np.int8] | None
    draws: NDArray[np.uint16] | None

    def named(self) -> dict[str, NDArray[np.generic]]:
        """Give the columns, with classes and draws by name."""
        made = draws = np.full(len(self.hand), None)
        if self.made is not None and self.draws is not None:
            made_names, draws_names = names_by_number()
            made, draws = np.array(made_names, object)[self.made], np.array(draws_names, object)[self.draws]
        return {"hand": self.hand, "probability": self.probability, "equity": self.equity, "made": made, "draws": draws}

    def average(self, rows: slice | NDArray[np.bool_] = slice(None)) -> tuple[int, float, float]:
        """Give the number of some rows, their probability and their equity."""
        equity, weights = self.equity[rows], self.probability[rows]
        return len(equity), float(weights.sum()), float(np.average(equity, weights=weights if weights.any() else None))

    def by_made(self) -> dict[Made, tuple[int, float, float]]:
        held = [] if self.made is None else np.unique(self.made)[::-1].tolist()
        return {Made(made): self.average(self.made == made) for made in held}


def _rows(found: HandEquities, question: Question) -> HandRows:
    hands = np.sort(found.hands)[:, ::-1]
    # Rounded, so that the last bit of a sum does not shuffle hands that are worth the same.
    order = np.lexsort([*hands.T[::-1], found.equity.round(12)])[::-1]
    hands, made, draws = hands[order], None, None
    if len(question.board) >= 3:
        classes = classify(hands, list(question.board), game=question.game, workers=question.workers)
        made, draws = classes.made, classes.draws
    return HandRows(np.asarray(format_cards(hands)), found.probability[order], found.equity[order], made, draws)


def _write(path: Path, rows: HandRows) -> None:
    import pyarrow as pa

    from pokereval._cli.sinks import write_table

    named = rows.named()
    kinds = {name: pa.float64() if column.dtype == float else pa.string() for name, column in named.items()}
    write_table(path, pa.table(named, pa.schema(kinds)))


def _as_dict(rows: HandRows, question: Question) -> JsonDict:
    named, equity = rows.named(), rows.average()[2]
    keys = "made", "hands", "probability", "equity"
    averages = [dict(zip(keys, (made.name, *found), strict=True)) for made, found in rows.by_made().items()]
    cells = zip(*(column.tolist() for column in named.values()), strict=True)
    return {
        "players": question.players,
        "equity": [equity, 1 - equity],
        "exact": question.stderr is None,
        "stderr": question.stderr,
        "averages": {"made": averages},
        "rows": [dict(zip(named, row, strict=True)) for row in cells],
    }


def _cells(name: str, hands: int, probability: float, equity: float) -> list[str]:
    return [name, f"{hands:,}", f"{probability:.2%}", f"{equity:.2%}"]


def _ends(rows: HandRows) -> list[list[str]]:
    """List the best hands and the worst, where there are no made hands to average by."""
    count = len(rows.hand)
    shown = range(count) if count <= 3 * _AT_EACH_END else [*range(_AT_EACH_END), *range(-_AT_EACH_END, 0)]
    lines = [_cells(rows.hand[at], 1, rows.probability[at], rows.equity[at]) for at in shown]
    if len(lines) < count:
        lines.insert(_AT_EACH_END, _cells("between", *rows.average(slice(_AT_EACH_END, -_AT_EACH_END))))
    return lines


def _print(rows: HandRows, question: Question, output: Path | None) -> None:
    lines = [_cells(label(made), *found) for made, found in rows.by_made().items()] or _ends(rows)
    header = ["hand" if rows.made is None else "made", "hands", "probability", "equity"]
    say_cards(columns([header, *lines, _cells("overall", *rows.average())], 1))
    say(question.method)
    if output:
        say(inert(f"wrote {counted(len(rows.hand), 'hand')} to {output}"))


def run_by_hand(question: Question, output: Path | None, plot: Path | None, as_json: bool) -> None:
    check_outputs([output, plot])
    spot = HeadsUp(question.players, list(question.board), question.dead, question.game)
    with waiting_bar("equity") as progress:
        sides = spot.each_hand(2 if plot else 1, question.stderr, question.seed, question.workers, progress)
    rows = _rows(sides[0], question)
    if output:
        _write(output, rows)
    if plot:
        from pokereval._cli.pictures import draw_curves

        note = "" if question.stderr is None else question.method
        draw_curves(plot, question.players, list(map(shortened, question.players)), spot, sides, note)
    if as_json:
        say_json(_as_dict(rows, question))
    else:
        _print(rows, question, output)
