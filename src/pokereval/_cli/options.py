"""Options that several commands take."""

import codecs
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from pokereval._base.errors import quoted
from pokereval._rules.games import GAMES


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


def _picture(context: click.Context, option: click.Parameter, path: Path | None) -> Any:
    """Refuses before the work is done, not after."""
    if path is not None:
        if path.suffix.lower() not in (".png", ".svg", ".pdf", ".jpg", ".jpeg"):
            raise click.BadParameter("a picture's name ends in .png, .svg, .pdf or .jpg")
        if not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}")
        import pokereval.plots  # noqa: F401
    return path


def _encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    try:
        "".encode(name)  # refuses codecs that are not for text, too
    except (LookupError, ValueError):
        raise click.BadParameter(f"{quoted(name)} is not an encoding such as utf-8, cp1252 or cp1251") from None
    return codecs.lookup(name).name.removesuffix("-sig")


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


encoding = click.option("--encoding", callback=_encoding, help="Of text files, such as cp1251; detected by default.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game = click.option("--game", type=click.Choice(list(GAMES)), default="holdem", show_default=True)
wild = click.option("--wild", metavar="RANKS|CARDS", help='With --game any: what is wild, such as 2 or "Jh Js".')
board = click.option("--board", metavar="CARDS", help="The shared cards.")
dead = click.option("--dead", metavar="CARDS", help="Cards that are out of the deck.")
language = click.option("--language", type=click.Choice(["en", "es", "it"]), default="en", help="Of names and reasons.")
workers = click.option("--workers", type=click.IntRange(1), metavar="N", help="How many cores to use; all by default.")
plot = click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), callback=_picture, help="Draw a picture into this file."
)
