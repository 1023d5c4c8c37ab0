"""What the next card can do, and the best that a board allows."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError
from pokereval._base.exports import public
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike, read_board
from pokereval._cards.sizes import check_board_size
from pokereval._native.holdings.outs import best_holding, outs_by_seat
from pokereval._pots.seats import check_seats, read_seats
from pokereval._ranking.evaluators import evaluator, evaluators
from pokereval._ranking.hands import Hand
from pokereval._rules.games import game_with_board


def outs_and_splits(
    hands: CardsLike, board: CardsLike, dead: CardsLike, game: str
) -> list[tuple[bytearray, bytearray]]:
    """Give each seat's outs, and those of them that only split the pot."""
    rules, held, shared = game_with_board(game), read_seats(hands), read_board(board)
    deck = check_seats(rules, held, shared)
    deck.read(dead, "the dead cards")
    check_board_size(rules, len(shared), (3, 4))
    if sum(map(bool, held)) < 2:
        raise CardError(f"outs needs at least 2 live seats, not {sum(map(bool, held))}")
    return outs_by_seat(*evaluators(rules), held, shared, deck.left())


@public
def outs(
    hands: CardsLike, board: CardsLike, *, dead: CardsLike = None, game: str = "holdem"
) -> list[NDArray[np.uint8]]:
    """List the next cards that would raise each seat's share of the pot, as the hands would then stand.

    Parameters
    ----------
    hands : sequence of cards
        Each seat's own cards, or None for a seat that is out.
    board : cards
        A flop or a turn.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.

    Returns
    -------
    list of ndarray of uint8
        The cards for each seat, in rising order.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.

    Examples
    --------
    >>> [pe.format_cards(cards) for cards in pe.outs(["AsKs", "QdQc"], "Kh 9s 4d")]
    ['', 'Qh Qs']
    """
    return [np.frombuffer(cards, np.uint8) for cards, _ in outs_and_splits(hands, board, dead, game)]


@public
def nuts(board: CardsLike, *, game: str = "holdem") -> Hand:
    """Find the best high hand that anyone could hold now.

    Parameters
    ----------
    board : cards
        The 3 to 5 shared cards.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.

    Returns
    -------
    Hand
        That hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.

    Examples
    --------
    >>> pe.nuts("Kh 9s 4d 2c 9d").name()
    'four of a kind, nines, king kicker'
    """
    rules = game_with_board(game)
    deck = Deck(rules.deck)
    shared = deck.read(board, "the board")
    check_board_size(rules, len(shared))
    own, rank = best_holding(evaluator(rules, False), shared, deck.left(), rules.own_sizes[0])
    return Hand(rules.name, False, own, shared, rank)
