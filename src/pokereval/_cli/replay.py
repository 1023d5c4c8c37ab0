"""`pokereval replay`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokereval._base.errors import HistoryError, counted, quoted
from pokereval._cli import options
from pokereval._cli.terminal import columns, complain, inert, progress_bar, say, say_json

if TYPE_CHECKING:
    from pokereval._histories.ledger import Account, Ledger
    from pokereval._histories.rows import Rows
    from pokereval._histories.scanning import Scan

_MEANINGS = {
    "matched": "reached the recorded stacks",
    "unchecked": "have no stacks to check",
    "different": "differ from the recorded stacks",
    "unfinished": "stop early or have no known winner",
    "skipped": "skipped",
    "bad": "bad",
}
_MOST_LISTED = 1000


def _go_through(scan: "Scan", ledger: "Ledger", rows: "Rows | None") -> list[dict[str, str]]:
    """Enter every hand, and list the first of the problems."""
    from pokereval._histories.record import Omission

    problems: list[dict[str, str]] = []
    for found in scan.judged():
        if isinstance(found, Omission):
            ledger.omit(found)
            notes = [("bad", str(found))] if found.kind == "bad" else []
        else:
            ledger.add(*found)
            notes = found[1].notes
            if rows:
                rows.add(*found)
        for kind, message in notes:
            complain(f"warning: {message}" if kind == "warning" else message)
            if len(problems) < _MOST_LISTED:
                problems.append({"kind": kind, "message": message})
    return problems


def _some(names: list[str]) -> str:
    return inert(names[0]) + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")


def _say_summary(accounts: list["Account"], ledger: "Ledger", scan: "Scan") -> None:
    rows = [
        [
            inert(a.name),
            inert(a.currency),
            f"{a.hands:,}",
            f"{a.winnings:+,}",
            f"{a.big_blinds_per_100:+,.1f}",
            f"{a.adjusted:+,.2f}",
        ]
        for a in accounts
    ]
    if rows:
        say("\n".join(columns([["player", "currency", "hands", "net", "bb/100", "all-in adjusted"], *rows], 2)))
    outcomes = ", ".join(f"{count:,} {_MEANINGS[outcome]}" for outcome, count in ledger.counts.items() if count)
    say(f"{counted(sum(ledger.counts.values()), 'hand')}: {outcomes}")
    for cause, count in ledger.skipped.most_common():
        say(f"skipped {count:,}: {inert(cause)}")
    if scan.duplicates:
        say(f"copies of those hands, not counted again: {scan.duplicates:,}")
    if ledger.other_files:
        say(f"files with no hands in a supported format: {_some(ledger.other_files)}")
    if ledger.raked:
        say(f"hands whose winners the file paid less a rake, counted as paid: {ledger.raked:,}")
    for used in dict.fromkeys(scan.encodings.values()):
        say(
            f"read as {used} (see --encoding): "
            f"{_some([file for file in scan.encodings if scan.encodings[file] == used])}"
        )


def _say_json(accounts: list["Account"], ledger: "Ledger", scan: "Scan", problems: list[dict[str, str]]) -> None:
    from pokereval._pots.amounts import printable

    names = ("name", "currency", "is_hero", "hands", "adjusted", "big_blinds_per_100")
    players = [{name: getattr(one, name) for name in names} | {"winnings": printable(one.winnings)} for one in accounts]
    counts = {
        "hands": sum(ledger.counts.values()),
        **ledger.counts,
        "raked": ledger.raked,
        "duplicates": scan.duplicates,
    }
    left_out = {"skipped_because": ledger.skipped, "other_files": ledger.other_files}
    say_json({**counts, "players": players, "problems": problems, **left_out, "encodings": scan.encodings})


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write every player's rows to a .parquet or .csv file."
)
@click.option(
    "--player", metavar="NAME", help="Whose summary and plot; by default the hero, or if there is none, everyone."
)
@options.encoding
@options.plot
@options.as_json
def replay(
    paths: tuple[Path, ...],
    output: Path | None,
    player: str | None,
    encoding: str | None,
    plot: Path | None,
    as_json: bool,
) -> int:
    """Replay hand histories, check them against what the site paid, and total the winnings.

    PATHS are files, folders or zip archives of PokerStars, GGPoker, Open Hand History or PHH.
    """
    from pokereval._histories.ledger import Ledger
    from pokereval._histories.scanning import Scan

    ledger, rows = Ledger(keeps_curves=bool(plot)), None
    if output:
        from pokereval._histories.rows import Rows  # isort: skip  # first, since it explains a missing pyarrow
        from pokereval._cli.sinks import delimiter_for, open_sink

        delimiter_for(output)
        rows = Rows()
    with progress_bar("replay") as progress:
        problems = _go_through(scan := Scan(paths, encoding, progress), ledger, rows)
    if not any(ledger.counts.values()):
        raise HistoryError(
            f"no hands of PokerStars, GGPoker, Open Hand History or PHH under {', '.join(map(str, paths))}"
        )
    everyone = sorted(ledger.accounts.values(), key=lambda one: (one.currency, -one.winnings, one.name))
    chosen = [one for one in everyone if one.name == player or (player is None and one.is_hero)]
    if player is not None and not chosen:
        raise HistoryError(f"no hand has a player named {quoted(player)}")
    if output and rows:
        table = rows.table()
        with open_sink(output, table.schema, False, 1) as sink:
            sink.write(table)
    if plot:
        from pokereval._cli.pictures import draw_winnings

        draw_winnings(plot, chosen or everyone)
    if as_json:
        _say_json(everyone if player is None else chosen, ledger, scan, problems)
    else:
        _say_summary(chosen or everyone, ledger, scan)
    return 2 if ledger.counts["bad"] else 1 if ledger.counts["different"] else 0
