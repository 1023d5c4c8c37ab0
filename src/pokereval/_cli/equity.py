"""`pokereval equity` and `pokereval range`."""

from pathlib import Path
from typing import Any

import click
from rich.text import Text

import pokereval as pe
from pokereval._base.errors import counted
from pokereval._cards.names import spell
from pokereval._cli import options
from pokereval._cli.terminal import columns, inert, progress_bar, say, say_cards, say_json
from pokereval._equity.spot import read_spot
from pokereval._ranges.combos import cell_means, cell_name
from pokereval._rules.games import GAMES


def _short(player: str) -> str:
    text = inert(" ".join(player.split()))
    return text if len(text) <= 40 else text[:37] + "..."


def _outs(players: tuple[str, ...], board: str | None, dead: str | None, game: str) -> list[str] | None:
    """For known hands on a flop or turn."""
    spot = read_spot(GAMES[game], players, board, dead)
    if spot.to_come not in (1, 2) or any(len(player.known) < spot.own_size for player in spot.players):
        return None
    return [spell(cards[::-1].tolist()) for cards in pe.outs(players, board, dead=dead, game=game)]


@click.command(cls=options.Command)
@click.argument("players", nargs=-1, required=True)
@options.board
@click.option("--dead", metavar="CARDS", help="Cards that are out of the deck.")
@options.game
@click.option("--method", type=click.Choice(["auto", "exact", "sample"]), default="auto", show_default=True)
@click.option("--stderr", type=float, default=1e-4, show_default=True, help="Sample to this standard error.")
@click.option("--trials", type=int, help="Sample this many deals instead.")
@click.option("--seed", type=int)
@options.workers
@options.plot
@options.as_json
def equity(
    players: tuple[str, ...],
    board: str | None,
    dead: str | None,
    game: str,
    plot: Path | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Each player's equity. A player is a hand, a range, "random" or a hand such as "As??"."""
    with progress_bar("equity") as progress:
        result = pe.equity(players, board, dead=dead, game=game, progress=progress, **how)
    outs = _outs(players, board, dead, game)
    if plot:
        from pokereval._cli.pictures import draw_equity

        draw_equity(plot, players, list(map(_short, players)), result, board, dead, game)
    if as_json:
        say_json({"players": players, **result.to_dict(), "outs": outs})
        return
    shown = {"equity": result.equity, "win": result.win, "tie": result.tie} | (
        {} if result.exact else {"stderr": result.stderr}
    )
    rows = [
        [_short(player), *(f"{values[p]:.{3 if name == 'stderr' else 2}%}" for name, values in shown.items())]
        for p, player in enumerate(players)
    ]
    say("\n".join([*columns([["player", *shown], *rows], 1), result._method]))
    if outs and any(outs):
        lists = [(pe.format_cards(player), cards) for player, cards in zip(players, outs, strict=True) if cards]
        say_cards([f"outs for {player} ({len(cards.split())}): {cards}" for player, cards in lists])


@click.command("range", cls=options.Command)
@click.argument("text", nargs=-1, required=True)
@options.plot
@options.as_json
def range_grid(text: tuple[str, ...], plot: Path | None, as_json: bool) -> None:
    """A range as the 13 x 13 grid, with its number of combos. A * marks a class that is only partly in."""
    hands = pe.Range(" ".join(text))
    shares, summary = cell_means(hands.weights).tolist(), hands.to_dict()
    if plot:
        from pokereval._cli.pictures import draw_range

        draw_range(plot, hands)
    if as_json:
        say_json({**summary, "grid": [shares[start : start + 13] for start in range(0, 169, 13)]})
        return
    grid = Text()
    for number, share in enumerate(shares):
        label = "." if not share else cell_name(number) if share == 1 else cell_name(number) + "*"
        grid.append(label.ljust(4), "dim" if not share else "black on green" if share == 1 else "black on yellow")
        grid.append("\n" if number % 13 == 12 else " ")
    weighing = "" if summary["weight"] == len(hands) else f" weighing {summary['weight']:.6g}"
    combos = counted(len(hands), "combo") + weighing
    say(grid.append(f"{combos}, {summary['weight'] / 1326:.1%} of all hands: {hands}"))
