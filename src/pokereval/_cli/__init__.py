"""The command line. Exit status: 0 for success, 1 where a check found a difference, 2 for bad input."""

import os
import signal
import sys
import threading
from typing import NoReturn

import click

from pokereval._base.errors import PokerError
from pokereval._cli import bench, equity, hands, icm, odds, ranges, serve
from pokereval._cli.batch.command import batch as batch_command
from pokereval._cli.replay.command import replay as replay_command
from pokereval._cli.terminal import complain, in_flags
from pokereval._version import VERSION


@click.group(
    commands=[
        hands.rank,
        hands.showdown,
        odds.odds,
        equity.equity,
        ranges.range_command,
        icm.icm,
        batch_command,
        replay_command,
        serve.serve,
        bench.bench,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
    invoke_without_command=True,
)
@click.version_option(VERSION, prog_name="pokereval")
@click.pass_context
def program(context: click.Context) -> None:
    """Rank poker hands, count equity and settle pots."""
    if not context.invoked_subcommand:
        click.echo(context.get_help())


def run(arguments: list[str] | None = None) -> int:
    try:
        # On Windows, click would otherwise turn the range * into the names of files.
        return int(program.main(arguments, "pokereval", standalone_mode=False, windows_expand_args=False) or 0)
    except click.Abort:
        return 130
    except click.ClickException as error:
        complain(error.format_message())
    except (PokerError, ImportError) as error:
        complain(in_flags(str(error)))
    except OSError as error:
        complain(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error))
    return 2


def _stop(number: int, frame: object) -> None:
    """End by an exception, so that a half-written output is removed.

    Some libraries swallow every exception while they are imported, so the signal repeats until the program has ended.
    """
    again = threading.Timer(0.1, signal.raise_signal, [number])
    again.daemon = True
    again.start()
    if not isinstance(sys.exc_info()[1], SystemExit):
        sys.exit(128 + number)


def main() -> NoReturn:
    stops = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    for number in stops:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        sys.exit(run())
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_IGN)
