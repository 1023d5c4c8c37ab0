"""`pokereval rank` and `pokereval showdown`."""

from typing import Any

import click

import pokereval as pe
from pokereval._base.layout import columns
from pokereval._cli import options
from pokereval._cli.terminal import say_cards, say_json
from pokereval._rules.games import GAMES


def _described(hand: "pe.Hand | None", language: str) -> dict[str, Any] | None:
    return None if hand is None else {**hand.to_dict(), "name": hand.name(language)}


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
    main = _described(pe.evaluate(own, board, game=game, low=low, wild=wild), language)
    result = dict(main or {"rank": 0, "category": None, "cards": None, "name": None})
    sides = [main]
    if GAMES[game].low_order and not low:
        sides.append(_described(pe.evaluate(own, board, game=game, low=True), language))
        result["low"] = sides[1]
    lines = [f"{side['cards']}  {side['name']}  (rank {side['rank']})" if side else "no low" for side in sides]
    if game == "holdem" and pe.parse_cards(board).size:
        result["labels"] = sorted(pe.describe(own, board))
        if result["labels"]:
            lines.append(", ".join(result["labels"]))
    say_json(result) if as_json else say_cards(lines)


def _side(
    hands: list[str | None], board: str | None, game: str, wild: str | None, low: bool, language: str
) -> dict[str, Any]:
    """The reason is for the two best hands."""
    best = {seat: pe.evaluate(own, board, game=game, low=low, wild=wild) for seat, own in enumerate(hands) if own}
    ranks = {seat: hand.rank if hand else 0 for seat, hand in best.items()}
    order = sorted(ranks, key=lambda seat: -ranks[seat])
    versus = (
        pe.compare(hands[order[0]], hands[order[1]], board, game=game, low=low, wild=wild) if len(order) > 1 else None
    )
    return {
        "hands": [_described(best.get(seat), language) for seat in range(len(hands))],
        "winners": [seat for seat in order if ranks[seat] == ranks[order[0]] > 0],
        "reason": versus and versus.reason(language),
    }


def _side_lines(side: dict[str, Any], hands: list[str | None], title: str) -> list[str]:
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
    shares = pe.showdown(held, board, game=game, wild=wild)
    held = [own if pe.parse_cards(own).size else None for own in held]
    result = {**_side(held, board, game, wild, False, language), "shares": shares.tolist()}
    is_split = bool(GAMES[game].low_order)
    lines = _side_lines(result, held, "high: " if is_split else "")
    if is_split:
        result["low"] = _side(held, board, game, wild, True, language)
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
        result["settlement"] = settlement.to_dict()
        lines += ["", str(settlement)]
    say_json(result) if as_json else say_cards(lines)
