"""Runs a report, and prints or writes it."""

from pathlib import Path

from pokereval._answers.by_card import GROUPS, Line, Report, make_report
from pokereval._answers.question import Question
from pokereval._base.errors import counted
from pokereval._base.layout import columns, inert
from pokereval._cli.outputs import check_outputs
from pokereval._cli.terminal import say, say_cards, say_json, shortened, waiting_bar

_LABEL_LETTERS = 28


def _distinct(names: list[str]) -> list[str]:
    """Number the players whose text is also another column's name."""
    taken = [*names, "card", "flop", "probability", *GROUPS]
    return [name if taken.count(name) == 1 else f"{name} (player {p})" for p, name in enumerate(names)]


def _write(path: Path, report: Report) -> None:
    import pyarrow as pa

    from pokereval._cli.sinks import write_table

    names = _distinct([inert(" ".join(player.split())) for player in report.question.players])
    table = pa.table(
        {report.noun: [line.name for line in report.lines()], "probability": report.probability}
        | dict(zip(names, report.equities.T, strict=True))
        | report.groups
    )
    write_table(path, table)


def _print(report: Report, labels: list[str], output: Path | None) -> None:
    def cells(line: Line) -> list[str]:
        return [line.name, *(f"{share:.2%}" for share in (line.probability, *line.equity))]

    gap, rows = [""] * (2 + len(labels)), []
    for way, lines in report.averages().items():
        rows += [[way, *gap[1:]], *(cells(line._replace(name="  " + line.name)) for line in lines)]
    if not rows and not output:
        rows = list(map(cells, report.lines()))
    header, *body = columns([[report.noun, "probability", *labels], *rows, cells(report.overall)], 1)
    say(header)  # apart, since what looks like a card in a player's text may not be one
    say_cards(body)
    say(report.question.method)
    if output:
        say(inert(f"wrote {counted(len(report.cards), report.noun)} to {output}"))


def run_report(question: Question, output: Path | None, plot: Path | None, as_json: bool) -> None:
    check_outputs([output, plot])
    with waiting_bar("equity") as progress:
        report = make_report(question, question.players, progress)
    labels = _distinct([shortened(player, _LABEL_LETTERS) for player in question.players])
    if output:
        _write(output, report)
    if plot:
        from pokereval._cli.reports.pictures import draw_cards, draw_flops

        (draw_cards if question.board else draw_flops)(plot, report, labels)
    if as_json:
        say_json({"players": question.players, **report.to_dict()})
    else:
        _print(report, labels, output)
