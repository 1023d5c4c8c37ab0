"""`pokereval icm`."""

from decimal import Decimal

import click

import pokereval as pe
from pokereval._base.layout import columns
from pokereval._cli import options
from pokereval._cli.terminal import say, say_json


@click.command(cls=options.Command)
@click.argument("stacks", nargs=-1, required=True, type=options.amounts)
@click.option("--prizes", required=True, type=options.amounts, metavar="A,B,...", help="First place first.")
@click.option(
    "--before",
    type=options.amounts,
    metavar="A,B,...",
    help="The stacks when the hand began, which place those who have none now.",
)
@options.as_json
def icm(
    stacks: tuple[list[int | Decimal], ...],
    prizes: list[int | Decimal],
    before: list[int | Decimal] | None,
    as_json: bool,
) -> None:
    """Each player's expected prize, from their stacks, such as 5000,3000,2000."""
    if len(stacks) > 1 and any(len(group) > 1 for group in stacks):
        raise click.UsageError("put commas or spaces between the stacks, not both, and no commas between thousands")
    if before is not None and len(before) != sum(map(len, stacks)):
        raise click.UsageError("--before has an amount for each stack, with commas between them, as in 5000,3000,2000")
    chips, paid = [float(stack) for group in stacks for stack in group], list(map(float, prizes))
    money = pe.icm(chips, paid, before=before)
    if as_json:
        say_json({"stacks": chips, "prizes": paid, "equity": money})
        return
    rows = [
        [
            str(player),
            f"{stack:,.15g}",
            f"{stack / (sum(chips) or 1):.1%}",
            f"{prize:,.2f}",
            f"{prize / (sum(money) or 1):.1%}",
        ]
        for player, (stack, prize) in enumerate(zip(chips, money, strict=True))
    ]
    say("\n".join(columns([["player", "stack", "of chips", "equity", "of prizes"], *rows], 0)))
