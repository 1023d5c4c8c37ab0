"""`pokereval bench`."""

from pathlib import Path

import click

import pokereval as pe
from pokereval._base.layout import inert
from pokereval._cli import options
from pokereval._cli.terminal import progress_bar, say, say_json


@click.command(cls=options.Command)
@click.option(
    "--against", metavar="MODULE:FUNCTION|LIBRARY.so:SYMBOL", help="The evaluator; installed peers by default."
)
@click.option("--per-hand", is_flag=True, help="The function takes one hand as a list, not an array of hands.")
@click.option(
    "--workloads",
    type=options.names,
    metavar="NAME,...",
    help="Of five, six, seven, omaha, every-five, every-six and every-seven.",
)
@options.plot
@options.as_json
def bench(against: str | None, per_hand: bool, workloads: list[str] | None, plot: Path | None, as_json: bool) -> int:
    """Check that evaluators order hands as the rules do, and time them."""
    if per_hand and not against:
        raise click.UsageError("--per-hand needs --against")
    with progress_bar("bench") as progress:
        report = pe.bench.run(against, workloads=workloads, per_hand=per_hand, progress=progress)
    tried = [result for result in report.results if result.evaluator == against]
    if tried and all(result.status == "skipped" for result in tried):
        raise pe.PokerError(f"{against} did no workload: {tried[0].detail}")
    if plot:
        from pokereval._cli.pictures import draw_speeds

        draw_speeds(plot, report)
    say_json(report.to_dict()) if as_json else say("\n".join(map(inert, str(report).split("\n"))))
    return 0 if report.ok else 1
