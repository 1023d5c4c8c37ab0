"""What the next card can do, and the best that a board allows."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike, read_board
from pokereval._errors import CardError, PokerError
from pokereval._games import Game, game_named
from pokereval._hands import Hand
from pokereval._lookup import evaluator, evaluators
from pokereval._seats import check_table, read_table
from pokereval._sizes import check_board_size


def _game(name: str) -> Game:
    game = game_named(name)
    if not game.has_board:
        raise PokerError(f"{name} has no board")
    return game


def _shares(game: Game, hands: list[bytes], board: bytes) -> list[float]:
    """Of the pot, if the hand ended on this board."""
    sides = []
    for tables in filter(None, evaluators(game)):
        ranks = [tables.rank(own, board) if own else 0 for own in hands]
        if best := max(ranks):
            sides.append([(rank == best) / ranks.count(best) for rank in ranks])
    return [round(sum(parts) / len(sides), 12) for parts in zip(*sides, strict=True)]


def outs(
    hands: CardsLike, board: CardsLike, *, dead: CardsLike = None, game: str = "holdem"
) -> list[NDArray[np.uint8]]:
    """For each seat, the next cards that raise its share of the pot as the hands would then stand.

    >>> [pe.format_cards(cards) for cards in pe.outs(["AsKs", "QdQc"], "Kh 9s 4d")]
    ['', 'Qh Qs']
    """
    rules, held, shared = _game(game), read_table(hands), read_board(board)
    deck = check_table(rules, held, shared)
    deck.read(dead, "the dead cards")
    check_board_size(rules, len(shared), (3, 4))
    if sum(map(bool, held)) < 2:
        raise CardError(f"outs needs at least 2 live seats, not {sum(map(bool, held))}")
    now = _shares(rules, held, shared)
    then = {card: _shares(rules, held, shared + bytes([card])) for card in deck.left()}
    return [np.array([card for card in then if then[card][seat] > now[seat]], np.uint8) for seat in range(len(held))]


def best_holding(game: Game, board: bytes, unseen: bytes) -> Hand:
    """The best hand that two of the unseen cards make with the board."""
    tables = evaluator(game, False)
    spare = game.own_sizes[0] - 2
    # In Omaha the best two cards are in some hand, whatever else it holds; and no hand beats its own best two.
    hands = (bytes(pair) + unseen.translate(None, bytes(pair))[:spare] for pair in combinations(unseen[::-1], 2))
    own = max(hands, key=lambda own: tables.rank(own, board))
    return Hand(game.name, False, own, board, tables.rank(own, board))


def nuts(board: CardsLike, *, game: str = "holdem") -> Hand:
    """The best high hand that anyone could hold now.

    >>> pe.nuts("Kh 9s 4d 2c 9d").name()
    'four of a kind, nines, king kicker'
    """
    rules = _game(game)
    deck = Deck(rules.deck)
    shared = deck.read(board, "the board")
    check_board_size(rules, len(shared))
    return best_holding(rules, shared, deck.left())
