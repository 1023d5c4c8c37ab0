"""The next cards that help: those that take a pot from known hands, and those that improve one hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import pokereval as pe
from pokereval._base.frames import Marks
from pokereval._base.types import Bytes, Ranks
from pokereval._cards.names import spell
from pokereval._cards.reading import read_board, read_hand
from pokereval._equity.players import read_player
from pokereval._holdings.outs import outs_and_splits
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game


class Outs(NamedTuple):
    """One player's, as text, with the highest card first."""

    every: str
    winning: str  # the whole pot
    splitting: str


def is_known(player: str, game: Game) -> bool:
    read = read_player(game, player)
    return len(read.cards) == read.size > 0


def find_outs(players: Sequence[str], board: str | None, dead: str | None, game: Game) -> list[Outs] | None:
    """List each player's outs, if every hand is known and the board is a flop or a turn."""
    if len(read_board(board)) not in (3, 4) or not all(is_known(player, game) for player in players):
        return None
    return [
        Outs(spell(every[::-1]), spell(every.translate(None, bytes(splitting))[::-1]), spell(splitting[::-1]))
        for every, splitting in outs_and_splits(players, board, dead, game.name)
    ]


def line_of_cards(title: str, cards: str) -> str:
    return f"{title} ({len(cards.split())}): {cards}"


def outs_lines(players: Sequence[str], outs: Sequence[Outs]) -> list[str]:
    return [
        line_of_cards(f"outs for {pe.format_cards(player)}{purpose}", cards)
        for player, own in zip(players, outs, strict=True)
        for purpose, cards in (("", own.winning), (" that only split the pot", own.splitting))
        if cards
    ]


def outs_as_json(outs: Sequence[Outs] | None) -> dict[str, list[str] | None]:
    if outs is None:
        return {"outs": None, "splitting_outs": None}
    return {"outs": [own.every for own in outs], "splitting_outs": [own.splitting for own in outs]}


def plays_board(rank: int | Ranks, board: Sequence[int] | Bytes, game: Game) -> Marks:
    """Whether a hand is no better than the board by itself, which only five cards outside Omaha can be."""
    if np.shape(board)[-1] < 5 or game.must_play:
        return np.zeros(np.shape(rank), bool)
    return np.asarray(rank == pe.rank(board, game=game.name))


def improving_cards(hand: str, board: bytes, gone: bytes, game: Game) -> dict[str, str]:
    """Give the next cards that raise a hand's category with the help of its own cards, by that category, best first."""
    own, name = np.frombuffer(read_hand(hand), np.uint8), game.name
    cards = np.array([card for card in reversed(game.deck) if card not in {*own, *board, *gone}], np.uint8)
    boards = np.column_stack([np.tile(np.frombuffer(board, np.uint8), (len(cards), 1)), cards])
    ranks = np.asarray(pe.rank(own, boards, game=name))
    categories = pe.category(ranks, game=name)
    rises = categories != pe.evaluate(hand, list(board), game=name).category
    # A card that only pairs the board leaves the class as it is.
    is_own = pe.classify(own, boards, game=name).made > pe.classify(hand, list(board), game=name).made
    improves = rises & (is_own | np.isin(cards >> 2, own >> 2)) & ~plays_board(ranks, boards, game)
    found = {kind: cards[improves & (categories == kind)].tolist() for kind in scale_of(game.order).ladder[::-1]}
    return {pe.Category(kind).name: spell(some) for kind, some in found.items() if some}
