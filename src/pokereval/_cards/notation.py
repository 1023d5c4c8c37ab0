"""What may be written where cards are read."""

from typing import NamedTuple

from pokereval._rules.games import Game


class Notation(NamedTuple):
    jokers: bool = False
    lone_cards: bool = False  # whether a single card may be a whole hand, in a list of hands
    ranges: bool = False  # whether text such as "(AsKs,QdQc)" is left unread, for the reader of players
    keeps_bad: bool = False  # whether a row that makes no sense is left for a kernel to mark, and raises nothing


USUAL = Notation()
WITH_JOKERS = Notation(jokers=True)
_ANY = Notation(jokers=True, lone_cards=True)


def notation_of(game: Game) -> Notation:
    return _ANY if game.is_any else USUAL


def board_notation(game: Game) -> Notation:
    """For a board of which more may be to come."""
    return Notation(lone_cards=1 in game.streets)
