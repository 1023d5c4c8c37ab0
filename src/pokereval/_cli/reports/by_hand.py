"""Runs the report of each hand that the first of two players may hold, and prints or writes it."""

from pathlib import Path

from pokereval._answers.by_hand import HandRows, hand_rows
from pokereval._answers.question import Question
from pokereval._base.errors import counted
from pokereval._base.layout import columns, inert
from pokereval._cli.outputs import check_outputs
from pokereval._cli.terminal import say, say_cards, say_json, shortened, waiting_bar
from pokereval._equity.each_hand import HandByHand
from pokereval._holdings.classes import label

_AT_EACH_END = 10


def _write(path: Path, rows: HandRows) -> None:
    import pyarrow as pa

    from pokereval._cli.sinks import write_table

    named = rows.named()
    kinds = {name: pa.float64() if column.dtype == float else pa.string() for name, column in named.items()}
    write_table(path, pa.table(named, pa.schema(kinds)))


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
    spot = HandByHand(question.players, list(question.board), question.dead, question.game)
    with waiting_bar("equity") as progress:
        sides = spot.each_hand([0, 1] if plot else [0], question.stderr, question.seed, question.workers, progress)
    rows = hand_rows(sides[0], question)
    if output:
        _write(output, rows)
    if plot:
        from pokereval._cli.pictures import draw_curves

        note = "" if question.stderr is None else question.method
        draw_curves(plot, question.players, list(map(shortened, question.players)), spot, sides, note)
    if as_json:
        equity = rows.average()[2]
        say_json({"players": question.players, "equity": [equity, 1 - equity], **question.precision, **rows.to_dict()})
    else:
        _print(rows, question, output)
