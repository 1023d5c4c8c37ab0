"""`pokereval equity`."""

from pathlib import Path
from typing import Any

import click

import pokereval as pe
from pokereval._base.layout import columns
from pokereval._cards.reading import read_board
from pokereval._cli import options
from pokereval._cli.terminal import in_flags, say, say_cards, say_json, shortened, waiting_bar
from pokereval._rules.games import GAMES


def _check_report(flag: str, board: str | None, game: str, boards: tuple[str, str] | None, trials: int | None) -> None:
    if not GAMES[game].has_board:
        raise click.UsageError(in_flags(f"{flag} is for games with a board, and {GAMES[game].called} has none"))
    if boards:
        raise click.UsageError(f"{flag} is for a single board, so it takes no --boards")
    if trials is not None:
        raise click.UsageError(f"{flag} takes no --trials: give a --stderr to allow sampling")
    if flag == "--by-card" and len(read_board(board)) not in (3, 4):
        raise click.UsageError("--by-card needs a flop or a turn: give a --board of 3 or 4 cards")
    if flag == "--by-flop" and read_board(board):
        raise click.UsageError("--by-flop deals every flop, so it takes no --board: --by-card goes on from one")


def _check_report_method(flag: str, method: str, stderr: float | None) -> None:
    """A report is exact unless --stderr is given: what suits one spot is too slow for thousands."""
    if method == "sample" and stderr is None:
        raise click.UsageError(f"{flag} with --method sample needs a --stderr for each row, such as 0.002")
    if method == "exact" and stderr is not None:
        raise click.UsageError(f"--stderr lets {flag} sample, and --method exact forbids it: give one or the other")


@click.command(cls=options.Command)
@click.argument("players", nargs=-1, required=True)
@options.against
@options.board
@click.option("--boards", nargs=2, metavar="CARDS CARDS", help="A double board, in place of --board.")
@options.dead
@options.game
@click.option("--by-card", is_flag=True, help="The equities after each card that can follow a flop or a turn.")
@click.option("--by-flop", is_flag=True, help="The equities on every flop, and their averages by kind of flop.")
@click.option("--by-hand", is_flag=True, help="The equity of each hand of the first of two players, and the averages.")
@options.table_output("-o", "--output", help="Write a report's rows to a .csv, .tsv or .parquet file.")
@click.option("--method", type=click.Choice(["auto", "exact", "sample"]), default="auto", show_default=True)
@click.option("--stderr", type=float, help="Sample to this standard error, if that is quicker than counting.")
@click.option("--trials", type=int, help="Sample this many deals, if that is quicker than counting.")
@click.option("--seed", type=int)
@options.workers
@options.plot
@options.as_json
def equity(
    players: tuple[str, ...],
    against: tuple[str, ...],
    board: str | None,
    dead: str | None,
    game: str,
    by_card: bool,
    by_flop: bool,
    by_hand: bool,
    output: Path | None,
    plot: Path | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Each player's equity. A player is a hand, a range, "random" or a hand such as "As??".

    For example: pokereval equity AK vs QQ. One player alone plays against a random hand, and a number, as
    in AhKh 5, adds so many random hands.

    In a stud or draw game, a player is the cards that they hold or keep.

    The reports, --by-card, --by-flop and --by-hand, are exact unless you give a --stderr, which lets each row be
    sampled.
    """
    from pokereval._cli.outs import find_outs, outs_as_json, outs_lines
    from pokereval._cli.players import against_whom, check_words, opponents_of, sides_of

    words = [*(word for side in sides_of(players, GAMES[game]) for word in side), *against]
    check_words(words, GAMES[game], board)
    players = (words[0], *opponents_of(words[1:]))
    # Opponents who were not named are announced, so that nobody takes the answer for that of another question.
    heading = [] if as_json or list(players) == words else [against_whom(list(map(shortened, players[1:])))]
    flags = [
        flag for flag, is_given in (("--by-card", by_card), ("--by-flop", by_flop), ("--by-hand", by_hand)) if is_given
    ]
    if len(flags) > 1:
        raise click.UsageError(f"give {flags[0]} or {flags[1]}, not both")
    if flags:
        from pokereval._answers.question import Question
        from pokereval._cli.reports.by_hand import run_by_hand
        from pokereval._cli.reports.command import run_report

        flag = flags[0]
        if by_hand and len(players) != 2:
            raise click.UsageError(f"--by-hand takes two players, not {len(players)}")
        _check_report(flag, board, game, how["boards"], how["trials"])
        _check_report_method(flag, how["method"], how["stderr"])
        question = Question(players, read_board(board), dead, game, how["stderr"], how["seed"], how["workers"])
        for line in heading:
            say(line)
        (run_by_hand if by_hand else run_report)(question, output, plot, as_json)
        return
    if output:
        raise click.UsageError("-o writes the rows of a report: give --by-card, --by-flop or --by-hand too")
    with waiting_bar("equity") as progress:
        result = pe.equity(players, board, dead=dead, game=game, progress=progress, **how)
    outs = find_outs(players, board, dead, GAMES[game])
    if plot:
        from pokereval._cli.pictures import draw_curves, draw_shares
        from pokereval._equity.each_hand import HandByHand

        labels = list(map(shortened, players))
        if len(players) == 2 and GAMES[game].has_combos and not how["boards"]:
            spot = HandByHand(players, board, dead, game)
            draw_curves(plot, players, labels, spot, spot.each_hand())
        else:
            draw_shares(plot, labels, result)
    if as_json:
        say_json({"players": players, **result.to_dict(), **outs_as_json(outs)})
        return
    shown = result._columns
    rows = [
        [shortened(player), *(f"{values[p]:.{3 if name == 'stderr' else 2}%}" for name, values in shown.items())]
        for p, player in enumerate(players)
    ]
    say("\n".join([*heading, *columns([["player", *shown], *rows], 1), result._method]))
    if outs and (lines := outs_lines(players, outs)):
        say_cards(lines)
