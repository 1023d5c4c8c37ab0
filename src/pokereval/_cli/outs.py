"""The next cards that help: those that take a pot from known hands, and those that improve one hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import pokereval as pe
from pokereval._cards.names import spell
from pokereval._cards.reading import read_board, read_hand
from pokereval._equity.players import read_player
from pokereval._holdings.outs import outs_and_splits
from pokereval._rules.games import Game


class Outs(NamedTuple):
    """One player's, as text, with the highest card first."""

    every: str
    winning: str  # the whole pot
    splitting: str


def is_known(player: str, game: Game) -> bool:
    return len(read_player(game, player).cards) == read_player(game, player).size > 0


def find_outs(players: Sequence[str], board: str | None, dead: str | None, game: Game) -> list[Outs] | None:
    """List each player's outs, if every hand is known and the board is a flop or a turn."""
    if len(read_board(board)) not in (3, 4) or not all(is_known(player, game) for player in players):
        return None
    return [
        Outs(spell(every[::-1]), spell(every.translate(None, bytes(splitting))[::-1]), spell(splitting[::-1]))
        for every, splitting in outs_and_splits(players, board, dead, game.name)
    ]


def listed(title: str, cards: str) -> str:
    return f"{title} ({len(cards.split())}): {cards}"


def outs_lines(players: Sequence[str], outs: Sequence[Outs]) -> list[str]:
    return [
        listed(f"outs for {pe.format_cards(player)}{purpose}", cards)
        for player, own in zip(players, outs, strict=True)
        for purpose, cards in (("", own.winning), (" that only split the pot", own.splitting))
        if cards
    ]


def outs_as_json(outs: Sequence[Outs] | None) -> dict[str, list[str] | None]:
    if outs is None:
        return {"outs": None, "splitting_outs": None}
    return {"outs": [own.every for own in outs], "splitting_outs": [own.splitting for own in outs]}


def improving_cards(hand: str, board: bytes, gone: bytes, game: Game) -> dict[str, str]:
    """Give the next cards that raise a hand's category, by the name of its new class, best first.

    The class must rise too, which leaves out a card that only pairs the board for everybody.
    """
    own = list(read_hand(hand))
    cards = np.array([card for card in reversed(game.deck) if card not in {*own, *board, *gone}], np.uint8)
    boards = np.column_stack([np.tile(list(board), (len(cards), 1)), cards])
    made, made_now = (np.asarray(pe.classify(own, shown, game=game.name).made) for shown in (boards, list(board)))
    category, category_now = (
        pe.category(pe.rank(own, shown, game=game.name), game=game.name) for shown in (boards, list(board))
    )
    improves = (made > made_now) & (made > pe.Made.ACE_HIGH) & (category != category_now)
    return {
        pe.Made(value).name: spell(cards[improves & (made == value)].tolist())
        for value in np.unique(made[improves])[::-1]
    }
