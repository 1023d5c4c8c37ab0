"""`pokereval replay`."""

from pathlib import Path

import click

from pokereval._base.errors import HistoryError, counted
from pokereval._cli import options
from pokereval._cli.terminal import columns, complain, inert, progress_bar, say, say_json

_MEANINGS = {
    "matched": "reached the recorded stacks",
    "unchecked": "have no stacks to check",
    "different": "differ from the recorded stacks",
    "unfinished": "stop early or have no known winner",
    "skipped": "skipped (stud or draw)",
    "bad": "bad",
}
_MOST_LISTED = 1000


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@options.encoding
@options.plot
@options.as_json
def replay(paths: tuple[Path, ...], encoding: str | None, plot: Path | None, as_json: bool) -> int:
    """Replay PHH files or folders, check them against their recorded stacks, and total each player's winnings."""
    from pokereval._histories.ledger import Ledger
    from pokereval._histories.phh.history import files_under, scan
    from pokereval._pots.amounts import printable

    sizes = (file.stat().st_size for path in paths for file in files_under(path) if file.exists())
    ledger, done, total = Ledger(keeps_curves=bool(plot)), 0, sum(sizes)
    problems: list[dict[str, str]] = []
    encodings: dict[str, str] = {}  # of the files that are not UTF-8

    def note_encoding(file: Path, used: str) -> None:
        if used != "utf-8":
            encodings[str(file)] = used

    with progress_bar("replay") as progress:
        for found in (found for path in paths for found in scan(path, encoding, note_encoding)):
            for kind, message in ledger.add(found):
                complain(f"warning: {message}" if kind == "warning" else message)
                if len(problems) < _MOST_LISTED:
                    problems.append({"kind": kind, "message": message})
            done += 0 if isinstance(found, HistoryError) else found._size
            progress(done, total)
    hands = sum(ledger.counts.values())
    if not hands:
        raise HistoryError(f"no hands in .phh or .phhs files under {', '.join(map(str, paths))}")
    accounts = dict(sorted(ledger.accounts.items(), key=lambda item: (-item[1].winnings, item[0])))
    if plot:
        from pokereval._cli.pictures import draw_winnings

        draw_winnings(plot, accounts)
    if as_json:
        players = [
            {
                "name": name,
                "hands": account.hands,
                "winnings": printable(account.winnings),
                "adjusted": account.adjusted,
            }
            for name, account in accounts.items()
        ]
        counts = {"hands": hands, **ledger.counts, "raked": ledger.raked}
        say_json({**counts, "players": players, "problems": problems, "encodings": encodings})
    else:
        rows = [
            [inert(name), f"{a.hands:,}", f"{a.winnings:+,}", f"{a.adjusted:+,.2f}"] for name, a in accounts.items()
        ]
        if rows:
            say("\n".join(columns([["player", "hands", "winnings", "all-in adjusted"], *rows], 1)))
        outcomes = ", ".join(f"{count:,} {_MEANINGS[outcome]}" for outcome, count in ledger.counts.items() if count)
        say(f"{counted(hands, 'hand')}: {outcomes}")
        if ledger.raked:
            say(f"hands whose winners the file paid less a rake, counted as paid: {ledger.raked:,}")
        for used in dict.fromkeys(encodings.values()):
            first, *others = (file for file in encodings if encodings[file] == used)
            say(inert(f"read as {used} (see --encoding): {first}" + (f" and {len(others):,} more" if others else "")))
    return 2 if ledger.counts["bad"] else 1 if ledger.counts["different"] else 0
