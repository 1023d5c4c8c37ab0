"""The players of a command as people type them: `AK vs QQ`, or `AhKh 5` for five random opponents."""

import re
from collections.abc import Sequence
from itertools import pairwise

import click

from pokereval._base.errors import counted, quoted
from pokereval._cards.names import spell
from pokereval._equity.opponents import MOST_OPPONENTS
from pokereval._equity.players import COUNT, read_player
from pokereval._native.cards.text import hand_bytes
from pokereval._rules.games import BOARD_SIZES, Game

_VERSUS = re.compile(r"(?i)(?:^|\s+)(?:vs?\.?|versus|against)(?:\s+|$)")
# As in AKvQQ. Only where hands have two cards, since in Omaha a V stands for a rank.
_JOINED_VERSUS = re.compile(r"(?i)(?<=\S[0-9tjqkacdhso+%])vs?\.?(?=[0-9tjqka]|random)")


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
        missing = game.own_sizes[0] - len(cards)
        as_range = (
            f"; for all the hands that hold it, write {spell(cards, '')}{'*' * missing}" if game.must_play else ""
        )
        if len(cards) == 1:
            raise click.UsageError(
                f"{quoted(word)} is one card: write the cards of a hand or a board with no spaces, as in AhKh and "
                f'--board Qh7h2c, or put them in quotes, as in "Ah Kh"{as_range}'
            )
        is_board_size = len(cards) in BOARD_SIZES and len(cards) not in game.hand_text_sizes
        if at and board is None and is_board_size and not (game.has_combos and read_player(game, word).lister):
            raise click.UsageError(
                f"{quoted(word)} is no hand: if it is the board, write --board {spell(cards, '')}{as_range}"
            )


def opponents_of(words: Sequence[str]) -> list[str]:
    """A number stands for so many random hands, and so it does before "random". With nobody, there is one."""
    opponents = []
    for before, word in pairwise(["", *words]):
        if COUNT.fullmatch(word):
            if not 1 <= (count := int(float(word))) <= MOST_OPPONENTS:
                raise click.UsageError(
                    f"a number by itself is 1 to {MOST_OPPONENTS} random opponents, not {count}: a hand has no spaces, "
                    "as in A10"
                )
            opponents += ["random"] * count
        elif not (word == "random" and COUNT.fullmatch(before)):
            opponents.append(word)
    return opponents or ["random"]


def against_whom(labels: Sequence[str]) -> str:
    randoms = labels.count("random")
    named = [label for label in labels if label != "random"]
    if randoms:
        named.append("a random hand" if randoms == 1 else counted(randoms, "random hand"))
    return "against " + " and ".join(named)
