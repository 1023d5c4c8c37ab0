"""`pokereval bench`."""

from pathlib import Path

import click

import pokereval as pe
from pokereval._base.layout import inert
from pokereval._cli import options
from pokereval._cli.terminal import say, say_json, waiting_bar


@click.command(cls=options.Command)
@click.option(
    "--against",
    multiple=True,
    metavar="MODULE:FUNCTION|LIBRARY.so:SYMBOL",
    help="An evaluator; give it again for more. Installed peers by default.",
)
@click.option("--per-hand", is_flag=True, help="The function takes one hand as a list, not an array of hands.")
@click.option(
    "--workloads",
    type=options.names,
    metavar="NAME,...",
    help="By default five, six, seven, omaha, every-five, every-six and every-seven. There are also omaha5, omaha6, "
    "shortdeck, shortdeck-trips, razz, eight-or-better, deuce-seven, badugi and any.",
)
@options.plot
@options.as_json
def bench(
    against: tuple[str, ...], per_hand: bool, workloads: list[str] | None, plot: Path | None, as_json: bool
) -> int:
    """Check that evaluators order hands as the rules do, and time them."""
    if per_hand and not against:
        raise click.UsageError("--per-hand needs --against")
    with waiting_bar("bench") as progress:
        report = pe.bench.run(against or None, workloads=workloads, per_hand=per_hand, progress=progress)
    theirs = [result for result in report.results if result.evaluator != "pokereval"]
    if against and all(result.status == "skipped" for result in theirs):
        raise pe.PokerError(
            "; ".join(f"{one.evaluator} did no workload: {one.detail}" for one in theirs[: len(against)])
        )
    if plot:
        from pokereval._cli.pictures import draw_speeds

        draw_speeds(plot, report)
    say_json(report.to_dict()) if as_json else say("\n".join(map(inert, str(report).split("\n"))))
    return 0 if report.ok else 1
