"""`pokereval batch`."""

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import click

from pokereval._base.errors import missing_extra
from pokereval._cli import options
from pokereval._cli.terminal import complain, inert, progress_bar, say, say_json


@click.command(cls=options.Command)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="A .csv, .tsv, .csv.gz or .parquet file."
)
@click.option(
    "--hands",
    required=True,
    type=options.names,
    metavar="COLUMN,...",
    help="A column for each seat; + joins columns, as in c1+c2,v1+v2.",
)
@click.option("--board", metavar="COLUMN,...", help="One column, or several to join, as in flop,turn,river.")
@click.option("--dead", metavar="COLUMN,...", help="Cards that are out of the deck.")
@options.encoding
@options.game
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
    encoding: str | None,
    game: str,
    on_error: str,
    verbatim: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Add each seat's equity to a CSV, TSV or Parquet file; or, for one column of hands, its rank and name."""
    if not find_spec("pyarrow"):
        raise missing_extra("pyarrow", "arrow", "pokereval batch")
    from pokereval._cli.batch.columns import Wanted
    from pokereval._cli.batch.running import run_batch

    with progress_bar("rows") as progress:
        summary = run_batch(
            file,
            output,
            Wanted(hands, board, dead),
            game=game,
            encoding=encoding,
            keep_bad=on_error == "keep",
            verbatim=verbatim,
            workers=workers,
            progress=progress,
        )
    for error in summary.errors:
        complain(f"{file}: {error}")
    if as_json:
        say_json(asdict(summary))
        return
    say(inert(f"wrote {summary.rows:,} rows to {output}, adding {', '.join(summary.columns)}"))
    if summary.encoding not in (None, "utf-8"):
        say(f"read the input as {summary.encoding}: if its letters come out wrong, give its --encoding")
    if summary.bad_rows:
        say(inert(f"bad rows left empty, with the reason under {summary.columns[-1]}: {summary.bad_rows:,}"))
    if summary.guarded_cells:
        say(f"cells given a leading ' so that no spreadsheet runs them (see --verbatim): {summary.guarded_cells:,}")
