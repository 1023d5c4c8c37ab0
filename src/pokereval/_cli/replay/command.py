"""The options of `pokereval replay`. The work is imported only when it is run, which keeps the other commands quick."""

from datetime import datetime
from glob import glob
from pathlib import Path

import click

from pokereval._cli import options

_DATE = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


def _matching(context: click.Context, argument: click.Parameter, paths: tuple[Path, ...]) -> list[Path]:
    """Expand patterns such as *.txt, which the shells of Windows pass on as they are."""
    matches = [[] if path.exists() else sorted(glob(str(path), recursive=True)) for path in paths]
    return [Path(name) for path, names in zip(paths, matches, strict=True) for name in names or [str(path)]]


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True, type=options.File(), callback=_matching)
@options.table_output("-o", "--output", help="Write every player's rows to a .parquet or .csv file.")
@options.table_output("--actions", help="Write a row for every action to a .parquet or .csv file.")
@click.option(
    "--player", metavar="NAME", help="Whose summary and plot; by default the hero, or if there is none, everyone."
)
@click.option("--by", type=click.Choice(["position", "stakes", "game", "day"]), help="Break the summary down.")
@click.option("--from", "first", type=_DATE, metavar="DATE", help="The first day to count, such as 2024-07-01.")
@click.option("--to", "last", type=_DATE, metavar="DATE", help="The last day to count.")
@click.option(
    "--zone", metavar="NAME", help="Of days, and of times that name none, such as Europe/Rome; UTC by default."
)
@options.workers
@options.encoding
@options.plot
@options.as_json
def replay(
    paths: list[Path],
    output: Path | None,
    actions: Path | None,
    player: str | None,
    by: str | None,
    first: datetime | None,
    last: datetime | None,
    zone: str | None,
    workers: int | None,
    encoding: str | None,
    plot: Path | None,
    as_json: bool,
) -> int:
    """Replay hand histories, check them against what the site paid, and total the winnings and the statistics.

    PATHS are files, folders or zip archives of PokerStars, GGPoker, Open Hand History or PHH.
    """
    from pokereval._cli.replay import running
    from pokereval._histories.tabulating.totals import accounts_of
    from pokereval._histories.times import read_zone

    if first and last and first > last:
        raise click.UsageError(f"--from {first:%Y-%m-%d} is after --to {last:%Y-%m-%d}")
    local = read_zone(zone)
    gathered, report = running.gather(paths, [output, actions, plot], encoding, local, workers, bool(actions))
    hands = running.within_dates(gathered, first, last, local)
    if not len(hands) and (output or actions or plot):
        raise click.UsageError("nothing is written, since no hand lies within the dates")
    report.count(gathered, hands)
    rows = running.chosen_rows(gathered, hands, player)
    running.write(gathered, hands, output, actions, report)
    if plot:
        running.draw(plot, rows)
    if as_json:
        report.say_json(accounts_of(running.counted_rows(gathered, hands) if player is None else rows, by, local), by)
    else:
        report.say_text(accounts_of(rows, by, local), by)
    return 2 if report.counts["bad"] else 1 if report.counts["different"] else 0
