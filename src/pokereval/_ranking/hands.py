"""One hand with its best five cards and its name, and why it beats another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import total_ordering
from itertools import combinations
from typing import Any

from pokereval._cards.checks import Deck
from pokereval._cards.names import spell
from pokereval._cards.reading import CardsLike, read_board, read_hand
from pokereval._errors import PokerError, within
from pokereval._games import GAMES, Game, game_named
from pokereval._lookup import evaluator, fives
from pokereval._orders import Category, Order
from pokereval._sizes import check_hand
from pokereval._wording import sentences


@total_ordering
class Hand:
    """The best five cards of a holding, as `evaluate` returns it. Hands of one order compare and hash by rank."""

    __slots__ = ("_board", "_game", "_low", "_own", "_rank")

    def __init__(self, _game: str, _low: bool, _own: bytes, _board: bytes, _rank: int, /) -> None:
        self._game, self._low, self._own, self._board, self._rank = _game, _low, _own, _board, _rank

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self._game, self._low, self._own, self._board, self._rank)

    @property
    def _order(self) -> Order:
        return GAMES[self._game].side(self._low)

    @property
    def rank(self) -> int:
        return self._rank

    @property
    def category(self) -> Category:
        return Category(fives(self._order).categories[self._rank])

    @property
    def cards(self) -> tuple[int, ...]:
        """The five cards, most significant first. Of equal cards, the board's play before the player's."""
        five = fives(self._order)
        faces = five.faces[self._rank].tolist()
        wanted = sorted(faces)
        is_flush = five.categories[self._rank] in (Category.FLUSH, Category.STRAIGHT_FLUSH)
        for cards in self._choices():
            if sorted([card >> 2 for card in cards]) == wanted and (not is_flush or len({c & 3 for c in cards}) == 1):
                return tuple(sorted(cards, key=lambda card: (faces.index(card >> 2), -card)))
        raise PokerError("this Hand was not made by evaluate")

    def _choices(self) -> Iterator[tuple[int, ...]]:
        if GAMES[self._game].exactly_two:
            return (own + board for own in combinations(self._own, 2) for board in combinations(self._board, 3))
        return combinations(self._board + self._own, 5)

    def name(self, language: str = "en") -> str:
        """The hand in words, in "en", "es" or "it"."""
        return sentences.name(self._order, self._rank, language)

    def to_dict(self) -> dict[str, Any]:
        return {"rank": self._rank, "category": self.category.name, "cards": spell(self.cards), "name": self.name()}

    def _rank_of(self, other: "Hand") -> int:
        if other._order is not self._order:
            raise PokerError(f"a {self._order.name} hand cannot be compared with a {other._order.name} hand")
        return other._rank

    def __eq__(self, other: object) -> bool:
        return self._rank == self._rank_of(other) if isinstance(other, Hand) else NotImplemented

    def __lt__(self, other: "Hand") -> bool:
        return self._rank < self._rank_of(other) if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._order.name, self._rank))

    def __str__(self) -> str:
        return f"{spell(self.cards)}: {self.name()}"

    def __repr__(self) -> str:
        return f"<Hand {self}>"


def best_hand(game: Game, low: bool, own: bytes, board: bytes) -> Hand | None:
    rank = evaluator(game, low).rank(own, board)
    if rank < 0:
        check_hand(game, own, board)
    return Hand(game.name, low, own, board, rank) if rank else None


def evaluate(cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False) -> Hand | None:
    """The best hand in one holding, or None where `low=True` and no low qualifies.

    >>> pe.evaluate("AsKs", "Kh 9s 4d 2c 9d")
    <Hand Ks Kh 9s 9d As: two pair, kings and nines, ace kicker>
    """
    return best_hand(game_named(game), bool(low), read_hand(cards), read_board(board))


@dataclass(frozen=True, repr=False)
class Comparison:
    winners: tuple[int, ...]
    hands: tuple[Hand | None, Hand | None]
    _game: str
    _low: bool
    _on_board: bool

    def reason(self, language: str = "en") -> str:
        """What decides it, in one sentence, in "en", "es" or "it"."""
        first, second = (hand.rank if hand else 0 for hand in self.hands)
        return sentences.reason(GAMES[self._game].side(self._low), first, second, self._on_board, language)

    def to_dict(self) -> dict[str, Any]:
        hands = [hand and hand.to_dict() for hand in self.hands]
        return {"winners": list(self.winners), "hands": hands, "reason": self.reason()}

    def __repr__(self) -> str:
        return f"<Comparison winners={self.winners}: {self.reason()}>"


def compare(
    first: CardsLike, second: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False
) -> Comparison:
    """Which of two hands at one table wins, and why.

    >>> result = pe.compare("AsKs", "KdQc", "Kh 9s 4d 2c 9d")
    >>> result.winners, result.reason()
    ((0,), 'both have two pair, kings and nines; the ace kicker beats the queen')
    """
    rules, low = game_named(game), bool(low)
    tables = evaluator(rules, low)
    deck = Deck(rules.deck)
    shared = deck.read(board, "the board")
    hands = []
    for seat, cards in enumerate((first, second)):
        with within(f"seat {seat}"):
            own = read_hand(cards)
            hands.append(best_hand(rules, low, own, shared))
        deck.take(own, f"seat {seat}")
    ranks = [hand.rank if hand else 0 for hand in hands]
    winners = tuple(seat for seat in (0, 1) if ranks[seat] == max(ranks) > 0)
    return Comparison(winners, (hands[0], hands[1]), rules.name, low, tables.rank(shared, b"") == max(ranks))
