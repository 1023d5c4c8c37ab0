"""`pokereval odds`."""

from decimal import Decimal
from pathlib import Path

import click

from pokereval._base.errors import quoted
from pokereval._cli import options
from pokereval._cli.terminal import say_cards, say_json, waiting_bar
from pokereval._rules.games import GAMES


def _check_price(pot: int | Decimal | None, call: int | Decimal | None) -> None:
    if pot is None and call is None:
        return
    if pot is None or call is None:
        raise click.UsageError("--pot and --call go together, as in --pot 100 --call 50")
    if pot <= 0 or call < 0:
        raise click.UsageError("--pot must be more than 0, and --call may not be negative")
    if call > pot:
        raise click.UsageError(f"--pot includes the bet that you face: if that is not in it, write --pot {pot + call}")


@click.command(cls=options.Command)
@click.argument("words", metavar="HAND", nargs=-1, required=True)
@options.board
@options.against
@click.option("--pot", type=options.amount, metavar="AMOUNT", help="All that is in the pot, the bet to call included.")
@click.option("--call", type=options.amount, metavar="AMOUNT", help="What it costs to call.")
@options.dead
@options.game
@options.plot
@options.as_json
def odds(
    words: tuple[str, ...],
    board: str | None,
    against: tuple[str, ...],
    pot: int | Decimal | None,
    call: int | Decimal | None,
    dead: str | None,
    game: str,
    plot: Path | None,
    as_json: bool,
) -> None:
    """The chance of making each hand, with its outs and equity.

    HAND is your cards, such as AhKh, or a range, such as AKs or "QQ+,AK". For example:

    \b
        pokereval odds AhKh --board Qh7h2c --against "QQ+,AK" --pot 100 --call 50
    """
    from pokereval._cli.odds_report import OddsReport
    from pokereval._cli.players import check_words, opponents_of, sides_of
    from pokereval._equity.players import COUNT

    rules = GAMES[game]
    (hand, *extra), *sides = sides_of(words, rules)
    if extra and COUNT.fullmatch(extra[0]):
        extra, sides = [], [extra, *sides]
    others = [*(word for side in sides for word in side), *against]
    check_words([hand, *extra, *others], rules, board)
    if extra:
        raise click.UsageError(
            f"odds takes one hand, and {quoted(extra[0])} is a second: write your cards together, as in AhKh, and an "
            "opponent after --against"
        )
    _check_price(pot, call)
    with waiting_bar("odds") as progress:
        report = OddsReport(hand, opponents_of(others), board, dead, rules, pot, call, progress)
    if plot:
        from pokereval._cli.pictures import draw_odds

        draw_odds(plot, report.title, report.by_heading, rules)
    say_json(report.to_dict()) if as_json else say_cards(report.lines())
