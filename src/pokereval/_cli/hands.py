"""`pokereval rank` and `pokereval showdown`."""

from typing import Any

import click

import pokereval as pe
from pokereval._answers.showdown import explained_showdown
from pokereval._base.layout import columns
from pokereval._base.types import JsonDict
from pokereval._cards.names import spell
from pokereval._cli import options
from pokereval._cli.terminal import say_cards, say_json
from pokereval._rules.games import GAMES


@click.command(cls=options.Command)
@click.argument("cards", nargs=-1, required=True)
@options.board
@options.game
@options.wild
@click.option("--low", is_flag=True, help="Only the low side of a split game.")
@options.language
@options.as_json
def rank(
    cards: tuple[str, ...], board: str | None, game: str, wild: str | None, low: bool, language: str, as_json: bool
) -> None:
    """The cards that play in one hand, with its name and rank."""
    own = " ".join(cards)
    main = pe.evaluate(own, board, game=game, low=low, wild=wild)
    result: JsonDict = (
        main.to_dict(language=language) if main else {"rank": 0, "category": None, "cards": None, "name": None}
    )
    sides = [main]
    if GAMES[game].low_order and not low:
        sides.append(pe.evaluate(own, board, game=game, low=True))
        result["low"] = sides[1]
    lines = [f"{spell(side.cards)}  {side.name(language)}  (rank {side.rank})" if side else "no low" for side in sides]
    if game == "holdem" and pe.parse_cards(board).size:
        result["labels"] = sorted(pe.describe(own, board))
        if result["labels"]:
            lines.append(", ".join(result["labels"]))
    say_json(result, language) if as_json else say_cards(lines)


def _side_lines(side: JsonDict, hands: list[str | None], title: str) -> list[str]:
    rows = [
        [
            f"seat {seat}",
            pe.format_cards(own or ""),
            *((hand["cards"], hand["name"]) if hand else ("", "no low" if own else "out")),
        ]
        for seat, (own, hand) in enumerate(zip(hands, side["hands"], strict=True))
    ]
    seats = ", ".join(map(str, side["winners"]))
    verdict = (
        "nobody wins" if not seats else f"seat {seats} wins" if len(side["winners"]) == 1 else f"seats {seats} split"
    )
    return [*columns(rows, 4), title + verdict + (f": {side['reason']}" if side["reason"] else "")]


@click.command(cls=options.Command)
@click.argument("hands", nargs=-1, required=True)
@options.board
@options.game
@options.wild
@click.option("--bets", type=options.amounts, metavar="A,B,...", help="All that each seat put in: shows the pots.")
@click.option("--antes", type=options.amounts, metavar="A,B,...", help="Each seat's dead money.")
@click.option("--button", type=int, metavar="SEAT", help="For odd chips; the last seat by default.")
@click.option("--chip", type=options.amount, metavar="AMOUNT", help="The smallest unit.")
@click.option("--rake", type=options.amounts, metavar="PERCENT[,CAP]")
@options.language
@options.as_json
def showdown(
    hands: tuple[str, ...],
    board: str | None,
    game: str,
    wild: str | None,
    bets: Any,
    rake: Any,
    language: str,
    as_json: bool,
    **terms: Any,
) -> None:
    """Who wins and why, and who is paid what. A hand of - has folded."""
    held = [None if own.strip() == "-" else own for own in hands]
    result = explained_showdown(held, board, game, wild, language)
    held = [own if pe.parse_cards(own).size else None for own in held]
    is_split = "low" in result
    lines = _side_lines(result, held, "high: " if is_split else "")
    if is_split:
        lines += ["", *_side_lines(result["low"], held, "low: ")]
    terms = {name: value for name, value in terms.items() if value is not None}
    if bets is None and (terms or rake):
        raise click.UsageError(f"--{next(iter(terms), 'rake')} needs --bets")
    if rake and len(rake) > 2:
        raise click.UsageError("--rake takes a percentage and a cap, such as 5,3")
    if bets is not None:
        if len(bets) != len(held):
            raise click.UsageError(f"--bets has {len(bets)} amounts for {len(held)} hands")
        folded = [own.strip() == "-" for own in hands]
        settlement = pe.settle(
            bets, held, board, game=game, wild=wild, folded=folded, rake=rake and pe.Rake(*rake), **terms
        )
        result["settlement"] = settlement
        lines += ["", str(settlement)]
    say_json(result, language) if as_json else say_cards(lines)
