"""Classes of holdings: what own cards make with a board, and what they draw to. docs/classes.md defines them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, IntFlag
from itertools import product
from typing import Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import OnError
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index
from pokereval._base.exports import public
from pokereval._base.lazy import is_lazy
from pokereval._base.once import once
from pokereval._base.rows import Batch
from pokereval._base.types import JsonDict, Lazy
from pokereval._cards.arguments import Hands, Shared, check_call
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._native.cards.text import hand_bytes
from pokereval._native.holdings.classes import Classifier
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.languages import LANGUAGES
from pokereval._ranking.lookup import rank_lookup
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import BOARD_SIZES, Game, game_with_board
from pokereval._rules.orders import Category


@public
class Made(IntEnum):
    """What the own cards add to the board, from NOTHING up to STRAIGHT_FLUSH. A hand has the highest that applies."""

    NOTHING = 0
    ACE_HIGH = 1
    UNDERPAIR = 2
    WEAK_PAIR = 3
    SECOND_PAIR = 4
    TOP_PAIR = 5
    OVERPAIR = 6
    TWO_PAIR = 7
    TRIPS = 8
    SET = 9
    STRAIGHT = 10
    FLUSH = 11
    FULL_HOUSE = 12
    FOUR_OF_A_KIND = 13
    STRAIGHT_FLUSH = 14


@public
class Draw(IntFlag):
    """What a hand on the flop or turn may become with the help of its own cards. A hand may have several."""

    FLUSH_DRAW = 1
    NUT_FLUSH_DRAW = 2
    BACKDOOR_FLUSH_DRAW = 4
    GUTSHOT = 8
    OPEN_ENDED = 16
    DOUBLE_GUTSHOT = 32
    WRAP = 64
    BACKDOOR_STRAIGHT_DRAW = 128
    OVERCARDS = 256


MadeType = TypeVar("MadeType", covariant=True)
DrawType = TypeVar("DrawType", covariant=True)


def label(member: Made | Draw | Category, language: str = "en") -> str:
    name = str(member.name)
    return LANGUAGES[language].labels.get(name) or name.lower().replace("_", " ")


def draw_names(draws: int) -> list[str]:
    return [name for name, draw in Draw.__members__.items() if draws & draw]


def draws_to_tell(draws: int) -> list[Draw]:
    """List one hand's draws as a player would, to whom a nut flush draw is not a flush draw as well."""
    if draws & Draw.NUT_FLUSH_DRAW:
        draws &= ~Draw.FLUSH_DRAW
    return [draw for draw in Draw if draws & draw]


def names_by_number() -> tuple[list[str], list[str]]:
    """Give the text that a table has for each made hand, and for each set of draws."""
    return list(Made.__members__), ["|".join(draw_names(draws)) for draws in range(2 * max(Draw))]


@public
@dataclass(frozen=True, eq=False, repr=False)
class Classification(Generic[MadeType, DrawType]):
    """What `classify` returns.

    Attributes
    ----------
    made : Made or ndarray of int8
        The class of one hand, or the values of many hands' classes.
    draws : Draw or ndarray of uint16
        The draws of one hand, or the values of many hands' draws.
    """

    made: MadeType
    draws: DrawType

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            For one hand, the names of its class and its draws. For many, lists of their values.
        """
        if isinstance(self.made, Made) and isinstance(self.draws, Draw):
            return {"made": self.made.name, "draws": draw_names(self.draws)}
        return {"made": np.asarray(self.made).tolist(), "draws": np.asarray(self.draws).tolist()}

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Classification) else NotImplemented

    def __repr__(self) -> str:
        if isinstance(self.made, Made) and isinstance(self.draws, Draw):
            return f"<Classification {', '.join([self.made.name, *draw_names(self.draws)])}>"
        return f"<Classification of hands of shape {getattr(self.made, 'shape', ())}>"


OneClass = Classification[Made, Draw]
ManyClasses = Classification[NDArray[np.int8], NDArray[np.uint16]]


@once
def _classifier(game: Game) -> Classifier:
    categories = scale_of(game.order).categories
    by_category = np.array([Made.__members__.get(kind.name, 0) for kind in Category], np.int8)
    by_category[: Category.STRAIGHT] = 0
    # Each straight's mask of ranks is larger than the one below it, but for the lowest, which has the ace.
    lookup = rank_lookup(game.order, 5)
    straights = sorted(lookup.straights, key=lambda mask: int(lookup.flush[mask]))
    return Classifier(
        evaluator(game, False), by_category[categories], int(np.argmax(categories == Category.STRAIGHT)), straights
    )


def _classify(
    batch: Batch, hands: Hands, board: Shared, game: str, workers: int | None
) -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    rules, made, draws = game_with_board(game), np.empty(batch.count, np.int8), np.empty(batch.count, np.uint16)
    rows = hands.rows(batch), board.rows(batch), hands.cards.is_padded

    def explain(index: Index) -> None:
        own, shared = hands.cards.values(index), board.at(index)
        Deck(rules.deck).take(own + shared)
        check_board_size(rules, len(shared))
        check_own_size(rules, len(own))

    def work(start: int, stop: int) -> int:
        return _classifier(rules).classify_rows(*rows, start, made[start:stop], draws[start:stop])

    check_call(batch, rules, product(rules.own_sizes, BOARD_SIZES), hands, board, takes_padding=False)
    batch.run(work, explain, 10 if rules.has_combos else 50, workers)
    return made.reshape(batch.shape), draws.reshape(batch.shape)


@overload
def classify(
    hands: OneHand, board: OneHand, *, game: str = "holdem", on_error: OnError = "raise", workers: int | None = None
) -> OneClass: ...
@overload
def classify(
    hands: Lazy, board: CardsLike, *, game: str = "holdem", on_error: OnError = "raise", workers: int | None = None
) -> Classification[Lazy, Lazy]: ...
@overload
def classify(
    hands: ManyHands, board: CardsLike, *, game: str = "holdem", on_error: OnError = "raise", workers: int | None = None
) -> ManyClasses: ...
@overload
def classify(
    hands: CardsLike, board: CardsLike, *, game: str = "holdem", on_error: OnError = "raise", workers: int | None = None
) -> OneClass | ManyClasses: ...
@public
def classify(
    hands: CardsLike, board: CardsLike, *, game: str = "holdem", on_error: OnError = "raise", workers: int | None = None
) -> Classification[object, object]:
    """Say what hands have made on a board, and what they draw to.

    Parameters
    ----------
    hands : cards
        Shape (..., k): the own cards of each hand.
    board : cards
        A flop, turn or river for all hands, or one for each. Streets may mix.
    game : str, default "holdem"
        Hold'em, short deck or Omaha. In Omaha hi/lo, the classes are those of the high.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives a class of -1 and no draws. A mistake in the call as a whole still raises.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    Classification
        A Made and a Draw for one hand, and otherwise arrays of shape (...). Dask arrays give Dask arrays.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.

    Examples
    --------
    >>> pe.classify("AsKs", "Kh 9s 4s")
    <Classification TOP_PAIR, FLUSH_DRAW, NUT_FLUSH_DRAW>
    >>> (pe.classify(["AsKs", "9h9d"], "Kh 9s 4s").made >= pe.Made.TWO_PAIR).tolist()
    [False, True]
    """
    rules = game_with_board(game)
    own, shared = hand_bytes(hands), hand_bytes(board)
    is_plain = workers is None and on_error == "raise"
    if own and shared and is_plain and (found := _classifier(rules).classify_hand(own, shared)):
        return Classification(Made(found[0]), Draw(found[1]))
    arguments, fields = {"hands": Hands(hands), "board": Shared(board)}, [("made", np.int8), ("draws", np.uint16)]
    made, draws = bulk_call(
        _classify, "hand", arguments, {"game": game, "workers": workers}, fields, on_error=on_error, by_slabs=True
    )
    if is_lazy(made) or made.ndim:
        return Classification(made, draws)
    return Classification(-1 if made < 0 else Made(int(made)), Draw(int(draws)))
