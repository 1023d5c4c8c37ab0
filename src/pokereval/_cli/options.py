"""Options that several commands take."""

import os
import re
from collections.abc import Callable
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import click

from pokereval._base.errors import missing_extra, quoted
from pokereval._cli.outputs import check_outputs
from pokereval._rules.games import GAMES

Function = TypeVar("Function", bound=Callable[..., object])


def amount(text: str) -> int | Decimal:
    if not re.fullmatch(r"-?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})", text := text.strip()):
        raise click.BadParameter(f"{quoted(text)} is not an amount such as 32 or 0.25")
    return Decimal(text) if "." in text else int(text)


def amounts(text: str) -> list[int | Decimal]:
    for part in text.split(",")[1:]:
        if re.fullmatch(r"0[0-9]{2}(?:\.[0-9]*)?", part):
            raise click.BadParameter(
                f"{quoted(part)} looks like the end of a number: commas go between amounts, not thousands"
            )
    return list(map(amount, text.split(",")))


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


class File(click.Path):
    """A path in which ~ is the home folder, since the shells of Windows pass it on as it is."""

    def convert(self, value: str | os.PathLike[str], param: click.Parameter | None, ctx: click.Context | None) -> Path:
        return Path(os.fsdecode(super().convert(os.path.expanduser(value), param, ctx)))


def _picture(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuses before the work is done, not after."""
    if path is not None:
        if path.suffix.lower() not in (".png", ".svg", ".pdf", ".jpg", ".jpeg"):
            raise click.BadParameter("a picture's name ends in .png, .svg, .pdf or .jpg")
        check_outputs([path])
        import pokereval.plots  # noqa: F401
    return path


def _table(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path is not None:
        if not find_spec("pyarrow"):
            raise missing_extra("pyarrow", "arrow", f"{context.command_path} {option.opts[0]}")
        from pokereval._cli.sinks import delimiter_for

        delimiter_for(path)
        check_outputs([path])
    return path


def table_output(*flags: str, help: str, required: bool = False) -> Callable[[Function], Function]:
    return click.option(*flags, type=File(), callback=_table, required=required, help=help)


class Command(click.Command):
    """A command that refuses an option given twice, where click would drop the first in silence."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if (
                isinstance(option, click.Option)
                and given.count(option) > 1
                and not (option.is_eager or option.multiple)
            ):
                raise click.UsageError(f"{option.opts[-1]} is given twice")
        return super().parse_args(ctx, args)


encoding = click.option("--encoding", help="Of text files without a byte-order mark, such as cp1252; UTF-8 by default.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game = click.option("--game", type=click.Choice(list(GAMES)), default="holdem", show_default=True)
wild = click.option("--wild", metavar="RANKS|CARDS", help='With --game any: what is wild, such as 2 or "Jh Js".')
board = click.option("--board", metavar="CARDS", help="The shared cards.")
dead = click.option("--dead", metavar="CARDS", help="Cards that are out of the deck.")
against = click.option(
    "--against",
    multiple=True,
    metavar="OPPONENT",
    help="A hand, a range, or a number of random hands; one random hand by default. Repeat it for more.",
)
language = click.option("--language", type=click.Choice(["en", "es", "it"]), default="en", help="Of names and reasons.")
workers = click.option("--workers", type=click.IntRange(1), metavar="N", help="How many cores to use; all by default.")
plot = click.option("--plot", type=File(), callback=_picture, help="Draw a picture into this file.")
