"""One hand with its best five cards and its name, and why it beats another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import total_ordering
from itertools import combinations
from typing import Any, Literal, overload

from pokereval._base.errors import PokerError, within
from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.names import spell
from pokereval._cards.reading import CardsLike, read_board, read_hand
from pokereval._cards.sizes import check_hand
from pokereval._ranking import sentences
from pokereval._ranking.lookup import evaluator, five_card_ranks
from pokereval._rules.games import GAMES, Game, game_named
from pokereval._rules.orders import Category, Order


@public
@total_ordering
class Hand:
    """The best five cards of a holding, as `evaluate` returns it.

    Hands of one order compare, sort and hash by rank. Comparing hands of different orders raises PokerError.
    """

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
        """The hand's strength, as `rank` gives it."""
        return self._rank

    @property
    def category(self) -> Category:
        """What the hand is called, as a `Category`."""
        return Category(five_card_ranks(self._order).categories[self._rank])

    @property
    def cards(self) -> tuple[int, ...]:
        """The five cards, most significant first. Of equal cards, the board's play before the player's."""
        five = five_card_ranks(self._order)
        faces = five.faces[self._rank].tolist()
        wanted = sorted(faces)
        is_flush = five.categories[self._rank] in (Category.FLUSH, Category.STRAIGHT_FLUSH)
        for cards in self._choices():
            if sorted([card >> 2 for card in cards]) == wanted and (not is_flush or len({c & 3 for c in cards}) == 1):
                return tuple(sorted(cards, key=lambda card: (faces.index(card >> 2), -card)))
        raise PokerError("this Hand was not made by evaluate")

    def _choices(self) -> Iterator[tuple[int, ...]]:
        if count := GAMES[self._game].must_play:
            boards = list(combinations(self._board, 5 - count))
            return (own + board for own in combinations(self._own, count) for board in boards)
        return combinations(self._board + self._own, 5)

    def name(self, language: str = "en") -> str:
        """Put the hand in words.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            English, Spanish or Italian.

        Returns
        -------
        str
            A name that no other rank of its order has.

        Raises
        ------
        PokerError
            If the language is unknown.
        """
        return sentences.name(self._order, self._rank, language)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            The rank, the category's name, the cards as text, and the English name.
        """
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


@overload
def evaluate(
    cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: Literal[False] = False
) -> Hand: ...
@overload
def evaluate(cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False) -> Hand | None: ...
@public
def evaluate(cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False) -> Hand | None:
    """Find the best five cards of one hand.

    Parameters
    ----------
    cards : cards
        The own cards, or without a board all the cards.
    board : cards, optional
        The shared cards: none, or 3 to 5.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.

    Returns
    -------
    Hand or None
        None where `low` is True and no low qualifies.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.

    Examples
    --------
    >>> pe.evaluate("AsKs", "Kh 9s 4d 2c 9d")
    <Hand Ks Kh 9s 9d As: two pair, kings and nines, ace kicker>
    """
    return best_hand(game_named(game), bool(low), read_hand(cards), read_board(board))


@public
@dataclass(frozen=True, repr=False)
class Comparison:
    """Which of two hands wins, as `compare` returns it.

    Attributes
    ----------
    winners : tuple of int
        (0,) or (1,); (0, 1) for a tie; and () where neither has a low.
    hands : tuple of Hand or None
        Each player's best five cards.
    """

    winners: tuple[int, ...]
    hands: tuple[Hand | None, Hand | None]
    _game: str
    _low: bool
    _on_board: bool

    def reason(self, language: str = "en") -> str:
        """Say what decides it.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            English, Spanish or Italian.

        Returns
        -------
        str
            One sentence.

        Raises
        ------
        PokerError
            If the language is unknown.
        """
        first, second = (hand.rank if hand else 0 for hand in self.hands)
        return sentences.reason(GAMES[self._game].side(self._low), first, second, self._on_board, language)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            The winners, the hands and the English reason.
        """
        hands = [hand and hand.to_dict() for hand in self.hands]
        return {"winners": list(self.winners), "hands": hands, "reason": self.reason()}

    def __repr__(self) -> str:
        return f"<Comparison winners={self.winners}: {self.reason()}>"


@public
def compare(
    first: CardsLike, second: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False
) -> Comparison:
    """Say which of two hands at one table wins, and why.

    Parameters
    ----------
    first : cards
        One player's own cards.
    second : cards
        The other's.
    board : cards, optional
        The shared cards: none, or 3 to 5.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.

    Returns
    -------
    Comparison
        The winners, both hands and the reason.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.

    Examples
    --------
    >>> result = pe.compare("AsKs", "KdQc", "Kh 9s 4d 2c 9d")
    >>> result.winners, result.reason()
    ((0,), 'both have two pair, kings and nines; the ace kicker beats the queen')
    """
    rules, low = game_named(game), bool(low)
    ranker = evaluator(rules, low)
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
    return Comparison(winners, (hands[0], hands[1]), rules.name, low, ranker.rank(shared, b"") == max(ranks))
