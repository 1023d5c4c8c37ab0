"""`pokereval equity`."""

from pathlib import Path
from typing import Any

import click

import pokereval as pe
from pokereval._cards.names import spell
from pokereval._cli import options
from pokereval._cli.terminal import columns, progress_bar, say, say_cards, say_json, shortened
from pokereval._native.cards.text import hand_bytes
from pokereval._rules.games import GAMES


def _outs(players: tuple[str, ...], board: str | None, dead: str | None, game: str) -> list[str] | None:
    """List each player's outs, if every hand is known and the board is a flop or a turn."""
    is_known = all(len(hand_bytes(player) or b"") in GAMES[game].own_sizes for player in players)
    if not is_known or len(hand_bytes(board) or b"") not in (3, 4):
        return None
    return [spell(cards[::-1].tolist()) for cards in pe.outs(players, board, dead=dead, game=game)]


@click.command(cls=options.Command)
@click.argument("players", nargs=-1, required=True)
@options.board
@click.option("--boards", nargs=2, metavar="CARDS CARDS", help="A double board, in place of --board.")
@options.dead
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
    """Each player's equity. A player is a hand, a range, "random" or a hand such as "As??".

    In a stud or draw game, a player is the cards that they hold or keep.
    """
    with progress_bar("equity") as progress:
        result = pe.equity(players, board, dead=dead, game=game, progress=progress, **how)
    outs = _outs(players, board, dead, game)
    if plot:
        from pokereval._cli.pictures import draw_equity, draw_shares

        labels = list(map(shortened, players))
        if len(players) == 2 and GAMES[game].has_combos and not how["boards"]:
            draw_equity(plot, players, labels, board, dead, game)
        else:
            draw_shares(plot, labels, result)
    if as_json:
        say_json({"players": players, **result.to_dict(), "outs": outs})
        return
    shown = result._columns
    rows = [
        [shortened(player), *(f"{values[p]:.{3 if name == 'stderr' else 2}%}" for name, values in shown.items())]
        for p, player in enumerate(players)
    ]
    say("\n".join([*columns([["player", *shown], *rows], 1), result._method]))
    if outs and any(outs):
        lists = [(pe.format_cards(player), cards) for player, cards in zip(players, outs, strict=True) if cards]
        say_cards([f"outs for {player} ({len(cards.split())}): {cards}" for player, cards in lists])
