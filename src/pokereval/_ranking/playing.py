"""Finds which of a hand's cards make its rank."""

from collections.abc import Iterator
from itertools import combinations

from pokereval._base.errors import PokerError
from pokereval._cards.names import JOKER
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game
from pokereval._rules.orders import Category, Faces, Order

_Cards = tuple[int, ...]


def _choices(game: Game, order: Order, own: bytes, board: bytes, size: int) -> Iterator[_Cards]:
    """Give the sets of cards that may play together."""
    if game.must_play:
        boards = list(combinations(board, size - game.must_play))
        return (mine + shared for mine in combinations(own, game.must_play) for shared in boards)
    if order.suits_must_differ:
        return (cards for cards in combinations(own, size) if len({card & 3 for card in cards}) == size)
    return iter([(*board, *own)])


def _filled(faces: Faces, naturals: list[int], wilds: list[int]) -> _Cards | None:
    """Take the first natural cards of each face, and wild cards for those that are lacking."""
    cards, used = list[int](), 0
    for face in dict.fromkeys(faces):
        wanted = faces.count(face)
        found = sorted([card for card in naturals if card >> 2 == face][:wanted], reverse=True)
        cards += found + wilds[used : (used := used + wanted - len(found))]
        if used > len(wilds):
            return None
    return tuple(cards)


def playing_cards(game: Game, low: bool, own: bytes, board: bytes, rank: int) -> _Cards:
    order = game.side(low)
    scale, wild = scale_of(order), {JOKER, *game.wild}
    faces, is_flush = scale.faces(rank), int(scale.categories[rank]) in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    own, board = (bytes([card for card in part if card >> 2 in faces or card in wild]) for part in (own, board))
    for cards in _choices(game, order, own, board, len(faces)):
        wilds = [card for card in cards if card in wild]
        ways = [
            _filled(faces, [card for card in cards if card not in wild and card & 3 in suits], wilds)
            for suits in (((3,), (2,), (1,), (0,)) if is_flush else (range(4),))
        ]
        if found := [way for way in ways if way]:
            return min(found, key=lambda way: (sum(card in wild for card in way), sum(card in own for card in way)))
    raise PokerError("this Hand was not made by evaluate")
