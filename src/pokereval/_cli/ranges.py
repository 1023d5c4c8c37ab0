"""`pokereval range`."""

import os
from math import comb
from pathlib import Path

import click
from rich.text import Text

import pokereval as pe
from pokereval._base.errors import counted
from pokereval._cards.sizes import check_own_size
from pokereval._cli import options
from pokereval._cli.outputs import check_outputs
from pokereval._cli.terminal import in_flags, say, say_json, shortened
from pokereval._ranges.combos import cell_means, cell_name
from pokereval._rules.games import GAMES


def _read(
    text: str, game: str, size: int | None, encoding: str | None, plot: Path | None
) -> "pe.Range | pe.OmahaRange":
    if not (rules := GAMES[game]).has_board:
        raise click.UsageError(in_flags(f"{rules.called} has no ranges"))
    if not rules.has_combos:
        if text.lower().endswith((".rng", ".csv")):
            check_outputs([plot], [file := Path(os.path.expanduser(text))])
            hands = pe.OmahaRange.read(file, encoding=encoding)
        else:
            hands = pe.OmahaRange(text, size or rules.own_sizes[0], game=rules.range_game)
        check_own_size(rules, hands.size)
        return hands
    if size:
        raise click.UsageError("--size is for Omaha: give --game too")
    return pe.Range(text, game=game).without(range(rules.deck.start))


def _grid(shares: list[float]) -> Text:
    grid = Text()
    for number, share in enumerate(shares):
        label = "." if not share else cell_name(number) if share == 1 else cell_name(number) + "*"
        grid.append(label.ljust(4), "dim" if not share else "black on green" if share == 1 else "black on yellow")
        grid.append("\n" if number % 13 == 12 else " ")
    return grid


@click.command("range", cls=options.Command)
@click.argument("text", nargs=-1, required=True)
@click.option("--board", metavar="CARDS", help="Share the range out among the classes that it has on this board.")
@options.dead
@options.game
@click.option(
    "--size", type=click.IntRange(4, 6), help="The cards in an Omaha hand; by default the fewest that the game deals."
)
@options.encoding
@options.plot
@options.as_json
def range_command(
    text: tuple[str, ...],
    board: str | None,
    dead: str | None,
    game: str,
    size: int | None,
    encoding: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """A range with its number of combos, and what it holds on a board.

    Two-card hands are shown as the 13 x 13 grid, where a * marks a class that is only partly in. An Omaha range may be
    the name of a file that MonkerSolver saved.
    """
    given = " ".join(text)
    hands = _read(given, game, size, encoding, plot).without(dead)
    found = None if board is None else pe.breakdown(hands, board, dead=dead, game=game)
    shares = cell_means(hands.weights).tolist() if isinstance(hands, pe.Range) else []
    if plot:
        from pokereval._cli.range_pictures import draw_breakdown, draw_range

        if board is not None and found:
            draw_breakdown(plot, hands, shortened(given, 60), board, game, found)
        elif isinstance(hands, pe.Range):
            draw_range(plot, hands)
        else:
            raise click.UsageError("an Omaha range has no grid: give a --board to draw what it holds there")
    if as_json:
        grid = {"grid": [shares[start : start + 13] for start in range(0, 169, 13)]} if shares else {}
        say_json(hands.to_dict() | grid | ({"breakdown": found} if found else {}))
        return
    weight, own = float(hands.weights.sum()), 2 if isinstance(hands, pe.Range) else hands.size
    weighing = "" if weight == len(hands) else f" weighing {weight:.6g}"
    share = weight / comb(len(GAMES[game].deck), own)
    name = str(hands) if shares else shortened(given, 200)
    say(_grid(shares).append(f"{counted(len(hands), 'combo')}{weighing}, {share:.1%} of all hands: {name}"))
    if found:
        say(f"\n{found.combos:,.10g} of them are left on {pe.format_cards(board or '')}\n{found}")
