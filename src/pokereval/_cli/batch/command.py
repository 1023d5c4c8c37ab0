"""`pokereval batch`."""

from dataclasses import asdict
from pathlib import Path

import click

from pokereval._base.errors import counted
from pokereval._base.layout import inert
from pokereval._cli import options
from pokereval._cli.outputs import check_outputs
from pokereval._cli.terminal import complain, say, say_json, waiting_bar
from pokereval._rules.games import GAMES


@click.command(cls=options.Command)
@click.argument("file", type=options.File(exists=True, dir_okay=False))
@options.table_output("-o", "--output", required=True, help="A .csv, .tsv, .csv.gz or .parquet file.")
@click.option(
    "--hands",
    required=True,
    type=options.names,
    metavar="COLUMN,...",
    help="A column of hands or ranges for each seat; + joins columns, as in c1+c2,v1+v2.",
)
@click.option("--board", metavar="COLUMN,...", help="One column, or several to join, as in flop,turn,river.")
@click.option("--dead", metavar="COLUMN,...", help="Cards that are out of the deck.")
@click.option(
    "--against",
    metavar="OPPONENTS",
    help="For one seat's equity, strength or potential: a number of random hands, a range, or a column of those.",
)
@click.option("--stderr", type=float, help="Allow sampling to this standard error.")
@click.option("--seed", type=int, help="Makes sampling repeatable.")
@click.option("--labels", is_flag=True, help="Add what each hand has made, and what it draws to.")
@click.option("--odds", is_flag=True, help="Add one seat's chance of each category by the river.")
@click.option("--strength", is_flag=True, help="Add the share of an opponent's hands that one seat beats now.")
@click.option("--potential", is_flag=True, help="Add one seat's chances of getting ahead and of falling behind.")
@click.option("--no-header", is_flag=True, help="The first line is a row, and the columns are called 1, 2 and so on.")
@options.encoding
@options.game
@options.wild
@click.option(
    "--on-error",
    type=click.Choice(["stop", "keep"]),
    default="stop",
    show_default=True,
    help="keep leaves a bad row empty, with the reason, and goes on.",
)
@click.option("--verbatim", is_flag=True, help="Put no apostrophe before CSV cells that a spreadsheet would run.")
@options.workers
@options.as_json
def batch(
    file: Path,
    output: Path,
    hands: list[str],
    board: str | None,
    dead: str | None,
    against: str | None,
    stderr: float | None,
    seed: int | None,
    labels: bool,
    odds: bool,
    strength: bool,
    potential: bool,
    no_header: bool,
    encoding: str | None,
    game: str,
    wild: str | None,
    on_error: str,
    verbatim: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Add each seat's equity to a CSV, TSV or Parquet file.

    For one seat, this adds its rank, name and best five cards, or with --against its equity against unknown hands.
    --odds, --strength and --potential take the place of those; the last two play a random hand, or --against.
    """
    if against is not None and len(hands) > 1:
        raise click.UsageError("--against takes one seat in --hands: join a hand's columns with +, as in c1+c2")
    if against is None and len(hands) == 1 and (stderr is not None or seed is not None):
        raise click.UsageError("--stderr and --seed are for equity: name two or more seats, or give --against")
    for flag, is_given in (("--labels", labels), ("--strength", strength), ("--potential", potential)):
        if is_given and board is None:
            raise click.UsageError(f"{flag} needs --board")
    figures = [
        name for name, is_given in (("odds", odds), ("strength", strength), ("potential", potential)) if is_given
    ]
    if figures and len(hands) > 1:
        raise click.UsageError(f"--{figures[0]} takes one seat in --hands: name an opponent's column with --against")
    if figures == ["odds"] and against is not None:
        raise click.UsageError(
            "--odds takes no --against: for the cards of a known opponent, give their column as --dead"
        )
    if figures and (stderr is not None or seed is not None):
        raise click.UsageError(f"--{figures[0]} is exact, and takes no --stderr or --seed")
    check_outputs([output], [file])
    from pokereval._cli.batch.columns import Wanted
    from pokereval._cli.batch.running import run_batch
    from pokereval._cli.batch.scoring import Request

    with waiting_bar("rows") as progress:
        summary = run_batch(
            file,
            output,
            Wanted(hands, board, dead, against, GAMES[game], has_header=not no_header),
            Request(game, wild, against, stderr, seed, labels, figures, on_error == "keep", workers),
            encoding=encoding,
            verbatim=verbatim,
            progress=progress,
        )
    for error in summary.errors:
        complain(f"{file}: {error}")
    if as_json:
        say_json(asdict(summary))
        return
    say(inert(f"wrote {counted(summary.rows, 'row')} to {output}, adding {', '.join(summary.columns)}"))
    if summary.bad_rows:
        say(inert(f"bad rows left empty, with the reason under {summary.columns[-1]}: {summary.bad_rows:,}"))
    if summary.blocked_rows:
        say(f"rows left empty, since their ranges cannot be dealt: {summary.blocked_rows:,}")
    if summary.guarded_cells:
        say(f"cells given a leading ' so that no spreadsheet runs them (see --verbatim): {summary.guarded_cells:,}")
