"""The players of a command as people type them: `AK vs QQ`, or `AhKh 5` for five random opponents."""

import re
from collections.abc import Sequence

import click

from pokereval._base.errors import counted, quoted
from pokereval._cards.names import spell
from pokereval._equity.opponents import MOST_OPPONENTS
from pokereval._equity.players import COUNT, read_player
from pokereval._native.cards.text import hand_bytes
from pokereval._rules.games import BOARD_SIZES, Game

_VERSUS = re.compile(r"(?i)(?:^|\s+)(?:vs?\.?|versus|against)(?:\s+|$)")
# As in AKvQQ. Only where hands have two cards, since in Omaha a V stands for a rank.
_JOINED_VERSUS = re.compile(r"(?i)(?<=[0-9tjqkacdhso+%])vs?\.?(?=[0-9tjqka]|random)")


def sides_of(words: Sequence[str], game: Game) -> list[list[str]]:
    """Part the words at each "vs"."""
    sides: list[list[str]] = [[]]
    for word in words:
        first, *rest = _VERSUS.split(_JOINED_VERSUS.sub(" vs ", word) if game.has_combos else word)
        if first or not rest:
            sides[-1].append(first)
        sides += [[part] if part else [] for part in rest]
    if not all(sides):
        raise click.UsageError("vs goes between two players, as in AK vs QQ")
    return sides


def check_words(words: Sequence[str], game: Game, board: str | None) -> None:
    """Say what to type where the shell has parted some cards, or a board stands among the players."""
    for at, word in enumerate(words if game.has_board else ()):
        cards = hand_bytes(word) or b""
        if len(cards) == 1:
            raise click.UsageError(
                f"{quoted(word)} is one card: write the cards of a hand or a board with no spaces, as in AhKh and "
                '--board Qh7h2c, or put them in quotes, as in "Ah Kh"'
            )
        may_be_board = at and board is None and len(cards) in BOARD_SIZES and len(cards) not in game.own_sizes
        if may_be_board and not (game.has_combos and read_player(game, word).lister):
            raise click.UsageError(f"{quoted(word)} is no hand: if it is the board, write --board {spell(cards, '')}")


def opponents_of(words: Sequence[str]) -> list[str]:
    """A number at the end stands for so many random hands, and with nobody else there is one."""
    *named, last = words or ["1"]
    for word in filter(COUNT.fullmatch, named):
        raise click.UsageError(f"a number of random opponents goes last and by itself, as in AhKh {word.strip()}")
    if not COUNT.fullmatch(last):
        return list(words)
    count, most = int(float(last)), max(MOST_OPPONENTS - len(named), 1)
    if not 1 <= count <= most:
        raise click.UsageError(f"there is room for 1 to {most} random opponents, not {count}")
    return [*named, *["random"] * count]


def against_whom(labels: Sequence[str]) -> str:
    randoms = labels.count("random")
    named = [label for label in labels if label != "random"]
    if randoms:
        named.append("a random hand" if randoms == 1 else counted(randoms, "random hand"))
    return "against " + " and ".join(named)
