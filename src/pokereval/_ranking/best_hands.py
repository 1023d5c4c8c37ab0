"""`evaluate_many`: the rank, the cards that play and the name of each of many hands."""

from __future__ import annotations

from functools import partial
from typing import Any, Generic, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import OnError, one_of
from pokereval._base.bulk import bulk_call
from pokereval._base.exports import public
from pokereval._base.lazy import is_lazy
from pokereval._base.rows import Batch
from pokereval._base.types import Bytes, JsonDict, Lazy, Ranks
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._cards.text import format_cards
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._ranking import sentences
from pokereval._ranking.bulk import by_rank, categories_of, hand_arguments, run_hands
from pokereval._ranking.languages import LANGUAGES
from pokereval._ranking.playing import card_picker
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import GAMES
from pokereval._rules.orders import CATEGORIES, Category

Rank = TypeVar("Rank", covariant=True)
Kind = TypeVar("Kind", covariant=True)
Five = TypeVar("Five", covariant=True)
Names = TypeVar("Names", covariant=True)

_FEW_HANDS = 100  # are named sooner than a table of every rank is made


def _categories(game: str, low: bool, ranks: Ranks) -> NDArray[np.int8]:
    return categories_of(GAMES[game].side(low), ranks)


def _names(game: str, low: bool, language: str, ranks: Ranks) -> NDArray[np.object_]:
    order = GAMES[game].side(low)
    if ranks.size <= _FEW_HANDS:
        few = [sentences.name(order, rank, language) if rank > 0 else "" for rank in ranks.ravel().tolist()]
        return np.array(few, object).reshape(ranks.shape)
    names = np.full(len(scale_of(order).categories), "", object)
    # Past a few for each rank, finding which are wanted would take longer than naming all.
    wanted = range(len(names)) if ranks.size > 64 * len(names) else np.unique(ranks).tolist()
    for rank in wanted:
        if rank > 0:
            names[rank] = sentences.name(order, rank, language)
    return by_rank(names, ranks)


@public
class BestHands(Generic[Rank, Kind, Five, Names]):
    """What `evaluate_many` returns. A row without a hand, which is a bad one or one with no low, has no cards or name.

    Attributes
    ----------
    rank : int or ndarray of int16
        Shape (...): as `rank` gives it.
    cards : ndarray of uint8
        Shape (..., 5): those of `Hand.cards`, in its order, padded with NO_CARD.
    """

    def __init__(self, _game: str, _low: bool, _rank: Rank, _cards: Five, /) -> None:
        self._game, self._low, self.rank, self.cards = _game, _low, _rank, _cards
        self._category: Kind | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return BestHands, (self._game, self._low, self.rank, self.cards)

    def _by_rank(self, look_up: partial[NDArray[Any]], dtype: type) -> Any:
        ranks: Any = self.rank
        if is_lazy(ranks):
            return ranks.map_blocks(look_up, meta=np.empty((0,) * ranks.ndim, dtype))
        return look_up(np.asarray(ranks))[()]

    @property
    def category(self) -> Kind:
        """Shape (...): as `category` gives it, and -1 for a row without a hand."""
        if self._category is None:
            found = self._by_rank(partial(_categories, self._game, self._low), np.int8)
            if isinstance(found, np.int8):
                found = -1 if found < 0 else CATEGORIES[found]
            self._category = cast(Kind, found)
        return self._category

    def names(self, language: str = "en") -> Names:
        """Put each hand in words, as `Hand.name` does.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            English, Spanish or Italian.

        Returns
        -------
        str or ndarray of str
            Shape (...), of dtype object, so that equal names are stored once. A row without a hand has "".

        Raises
        ------
        PokerError
            If the language is unknown.
        """
        one_of(language, LANGUAGES, "language")
        names: Names = self._by_rank(partial(_names, self._game, self._low, language), object)
        return names

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            As `Hand.to_dict`, with a list for each key where there are many hands.
        """
        categories = np.array([*Category.__members__, None], object)[np.asarray(self.category)]
        found = {
            "rank": self.rank,
            "category": categories,
            "cards": format_cards(np.asarray(self.cards)),
            "name": self.names(language),
        }
        return {key: np.asarray(values).tolist() for key, values in found.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BestHands):
            return NotImplemented
        is_alike = GAMES[self._game].side(self._low) is GAMES[other._game].side(other._low)
        pairs = (self.rank, other.rank), (self.cards, other.cards)
        return is_alike and all(np.array_equal(np.asarray(ours), theirs) for ours, theirs in pairs)

    def __repr__(self) -> str:
        if isinstance(self.rank, int):
            return f"<BestHands {format_cards(np.asarray(self.cards))}: {self.names() or 'no hand'}>"
        return f"<BestHands of shape {getattr(self.rank, 'shape', ())}>"


OneBest = BestHands[int, int, Bytes, str]
ManyBest = BestHands[Ranks, NDArray[np.int8], Bytes, NDArray[np.object_]]


def _evaluate_many(
    batch: Batch, cards: Hands, board: Shared, game: str, low: bool, wild: Wild, workers: int | None
) -> tuple[Ranks, Bytes]:
    rules = game_with_wild(game, wild)
    ranks, five = np.empty(batch.count, np.int16), np.empty((batch.count, 5), np.uint8)
    picker, rows = card_picker(rules, low), (cards.rows(batch), board.rows(batch), cards.cards.is_padded)

    def work(start: int, stop: int) -> int:
        return picker.evaluate_rows(*rows, start, ranks[start:stop], five[start:stop])

    row_ns = 3 * (cards.cards.size + board.cards.size) if rules.is_any else 8 if rules.must_play else 2
    run_hands(batch, rules, cards, board, work, max(row_ns, 1), workers)
    return ranks.reshape(batch.shape), five.reshape(*batch.shape, 5)


@overload
def evaluate_many(
    cards: OneHand,
    board: OneHand | None = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> OneBest: ...
@overload
def evaluate_many(
    cards: Lazy,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> BestHands[Lazy, Lazy, Lazy, Lazy]: ...
@overload
def evaluate_many(
    cards: ManyHands,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> ManyBest: ...
@overload
def evaluate_many(
    cards: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> OneBest | ManyBest: ...
@public
def evaluate_many(
    cards: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> BestHands[object, object, object, object]:
    """Find the rank, the cards that play and the name of many hands, as `evaluate` does of one.

    Parameters
    ----------
    cards : cards
        The own cards of each hand, or without a board all its cards, in any form that `rank` takes.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives a rank and a category of -1, and no cards or name.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    BestHands
        Its arrays have the rows' axes in front. Dask arrays give Dask arrays.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.

    Examples
    --------
    >>> hands = pe.evaluate_many(["AsKs", "7h7d", "Kh2d"], "Kh 9s 4d 9d", on_error="keep")
    >>> pe.format_cards(hands.cards).tolist()
    ['Ks Kh 9s 9d As', '9s 9d 7h 7d Kh', '']
    >>> hands.rank.tolist(), hands.names()[0]
    ([4830, 4433, -1], 'two pair, kings and nines, ace kicker')
    """
    rules, low = game_with_wild(game, wild), bool(low)
    rules.side(low)
    options = {"game": game, "low": low, "wild": wild, "workers": workers}
    fields = np.dtype([("rank", np.int16), ("cards", np.uint8, (5,))])
    ranks, five = bulk_call(
        _evaluate_many, "hand", hand_arguments(cards, board, game), options, fields, on_error=on_error, by_slabs=True
    )
    return BestHands(rules.name, low, ranks if is_lazy(ranks) or ranks.ndim else int(ranks), five)
