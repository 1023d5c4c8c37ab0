"""One hand with the cards that play and its name, and why it beats another."""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering
from typing import Any, Literal, overload

from pokereval._base.errors import PokerError, within
from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING, spell
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike, read_board, read_hand
from pokereval._cards.sizes import check_hand
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._native.cards.text import hand_bytes
from pokereval._ranking import sentences
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.playing import card_picker
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import GAMES, Game
from pokereval._rules.orders import CATEGORIES, Category, Order


def _called(order: Order) -> str:
    if order.has_wild_cards:
        return 'a hand of game="any"'
    return f"{'an' if order.name[0] in 'aeiou' else 'a'} {order.name} hand"


@public
@total_ordering
class Hand:
    """The cards of a holding that play, as `evaluate` returns it.

    Hands of one order compare, sort and hash by rank. Comparing hands of different orders raises PokerError.
    """

    __slots__ = ("_board", "_low", "_own", "_rank", "_rules")

    def __init__(self, _game: str, _low: bool, _own: bytes, _board: bytes, _rank: int, _wild: bytes = b"", /) -> None:
        self._rules = GAMES[_game]._replace(wild=_wild) if _wild else GAMES[_game]
        self._low, self._own, self._board, self._rank = _low, _own, _board, _rank

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self._rules.name, self._low, self._own, self._board, self._rank, self._rules.wild)

    @property
    def _order(self) -> Order:
        return self._rules.side(self._low)

    @property
    def rank(self) -> int:
        """The hand's strength, as `rank` gives it."""
        return self._rank

    @property
    def category(self) -> Category:
        """What the hand is called, as a `Category`."""
        return CATEGORIES[int(scale_of(self._order).categories[self._rank])]

    @property
    def cards(self) -> tuple[int, ...]:
        """The cards that play, most significant first. A wild card is in the place of the card that it stands for.

        Of equal cards, natural ones play before wild ones, and the board's before the player's.
        """
        return card_picker(self._rules, self._low).pick(self._own, self._board, self._rank)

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

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            The rank, the category's name, the cards as text, and the name.
        """
        return {
            "rank": self._rank,
            "category": self.category.name,
            "cards": spell(self.cards),
            "name": self.name(language),
        }

    def _rank_of(self, other: Hand) -> int:
        if other._order is not self._order:
            raise PokerError(f"{_called(self._order)} cannot be compared with {_called(other._order)}")
        return other._rank

    def __eq__(self, other: object) -> bool:
        return self._rank == self._rank_of(other) if isinstance(other, Hand) else NotImplemented

    def __lt__(self, other: Hand) -> bool:
        return self._rank < self._rank_of(other) if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._order.name, self._rank))

    def __str__(self) -> str:
        return f"{spell(self.cards)}: {self.name()}"

    def __repr__(self) -> str:
        return f"<Hand {self}>"


def best_hand(game: Game, low: bool, own: bytes, board: bytes) -> Hand | None:
    own = own.rstrip(PADDING) if game.is_any else own
    rank = evaluator(game, low).rank(own, board)
    if rank < 0:
        check_hand(game, own, board)
    return Hand(game.name, low, own, board, rank, game.wild) if rank else None


@overload
def evaluate(
    cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: Literal[False] = False, wild: Wild = None
) -> Hand: ...
@overload
def evaluate(
    cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False, wild: Wild = None
) -> Hand | None: ...
@public
def evaluate(
    cards: CardsLike, board: CardsLike = None, *, game: str = "holdem", low: bool = False, wild: Wild = None
) -> Hand | None:
    """Find the cards that play in one hand: the best five, in most games.

    Parameters
    ----------
    cards : cards
        The own cards, or without a board all the cards.
    board : cards, optional
        The shared cards: none, or 3 to 5; with ``game="any"``, any number.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.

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
    rules = game_with_wild(game, wild)
    notation = notation_of(rules)
    own = read_hand(cards, "a hand", notation)
    return best_hand(rules, bool(low), own, b"" if board is None else read_board(board, notation))


@public
@dataclass(frozen=True, repr=False)
class Comparison:
    """Which of two hands wins, as `compare` returns it.

    Attributes
    ----------
    winners : tuple of int
        (0,) or (1,); (0, 1) for a tie; and () where neither has a low.
    hands : tuple of Hand or None
        Each player's best hand.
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

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            The winners, the hands and the reason.
        """
        hands = [hand and hand.to_dict(language=language) for hand in self.hands]
        return {"winners": list(self.winners), "hands": hands, "reason": self.reason(language)}

    def __repr__(self) -> str:
        return f"<Comparison winners={self.winners}: {self.reason()}>"


def _read_compared(
    game: Game, low: bool, first: CardsLike, second: CardsLike, board: CardsLike
) -> tuple[bytes, bytes, bytes]:
    """Read the board and both hands in any form, and raise what is wrong with them."""
    notation = notation_of(game)
    deck = Deck(game.deck, notation)
    shared, owns = deck.read(board, "the board"), []
    for seat, cards in enumerate((first, second)):
        with within(f"seat {seat}"):
            own = read_hand(cards, notation=notation)
            best_hand(game, low, own, shared)
        owns.append(deck.take(own.rstrip(PADDING), f"seat {seat}"))
    return shared, owns[0], owns[1]


@public
def compare(
    first: CardsLike,
    second: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
) -> Comparison:
    """Say which of two hands at one table wins, and why.

    Parameters
    ----------
    first : cards
        One player's own cards.
    second : cards
        The other's.
    board : cards, optional
        The shared cards: none, or 3 to 5; with ``game="any"``, any number.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.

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
    rules, low = game_with_wild(game, wild), bool(low)
    ranker = evaluator(rules, low)
    shared, ours, theirs = hand_bytes(board), hand_bytes(first), hand_bytes(second)
    if shared is None or not ours or not theirs or rules.is_any or not set(ours).isdisjoint(theirs):
        shared, ours, theirs = _read_compared(rules, low, first, second, board)
    ranks = ranker.rank(ours, shared), ranker.rank(theirs, shared)
    if min(ranks) < 0:
        shared, ours, theirs = _read_compared(rules, low, first, second, board)
        ranks = ranker.rank(ours, shared), ranker.rank(theirs, shared)
    hands = (
        Hand(rules.name, low, ours, shared, ranks[0], rules.wild) if ranks[0] else None,
        Hand(rules.name, low, theirs, shared, ranks[1], rules.wild) if ranks[1] else None,
    )
    winners = (0,) if ranks[0] > ranks[1] else (1,) if ranks[1] > ranks[0] else (0, 1) if ranks[0] else ()
    return Comparison(winners, hands, rules.name, low, ranker.rank(shared, b"") == max(ranks))
