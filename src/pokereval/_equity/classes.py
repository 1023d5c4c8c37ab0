"""Classes of holdings: what own cards make with a board, and what they draw to. docs/classes.md defines them."""

from dataclasses import dataclass
from enum import Enum, IntEnum, IntFlag
from math import prod
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import Index, RangeError, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.once import once
from pokereval._base.threads import run_chunks
from pokereval._base.types import JsonDict, Lazy
from pokereval._cards.checks import Deck, refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.joining import read_hands, read_shared
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike, ManyHands, OneHand, joint_shape
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._equity.lookup import game_with_board
from pokereval._equity.players import Holdings, PlayerLike, RangePlayer
from pokereval._equity.spot import read_players, seat_players
from pokereval._native.cards.rows import Rows
from pokereval._native.cards.text import hand_bytes
from pokereval._native.equity.classes import Classifier
from pokereval._pots.results import aligned_rows
from pokereval._ranking.lookup import evaluator, five_card_ranks, rank_lookup
from pokereval._rules.games import Game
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


def draw_names(draws: int) -> list[str]:
    return [name for name, draw in Draw.__members__.items() if draws & draw]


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


@public
@dataclass(frozen=True, repr=False)
class Breakdown:
    """What a range holds on a board, as `breakdown` returns it. ``str`` lays it out for people.

    Attributes
    ----------
    made : dict of Made to float
        Each class's share of the range's unblocked weight. The shares add up to 1.
    draws : dict of Draw to float
        The share that has each draw.
    combos : float
        The weight of the hands that the board and the dead cards do not block.
    """

    made: dict[Made, float]
    draws: dict[Draw, float]
    combos: float

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with names for the classes and draws.
        """
        made, draws = (
            {str(key.name): share for key, share in part} for part in (self.made.items(), self.draws.items())
        )
        return {"made": made, "draws": draws, "combos": self.combos}

    def __repr__(self) -> str:
        commonest = sorted(self.made, key=self.made.__getitem__, reverse=True)[:3]
        shares = ", ".join(f"{made.name} {self.made[made]:.1%}" for made in commonest)
        return f"<Breakdown of {self.combos:,.10g} combos: {shares}, ...>"

    def __str__(self) -> str:
        rows = []
        for title, shares in (("made", reversed(self.made.items())), ("draw", self.draws.items())):
            found = [
                [label(key).ljust(22), f"{share * self.combos:,.1f}", f"{share:.1%}"] for key, share in shares if share
            ]
            rows += [[title.ljust(22), "combos", "share"], *found] if found else []
        return "\n".join(aligned_rows(rows))


def label(member: Enum) -> str:
    return str(member.name).lower().replace("_", " ")


@once
def _classifier(game: Game) -> Classifier:
    categories = five_card_ranks(game.order).categories
    by_category = np.array([Made[kind.name] if kind >= Category.STRAIGHT else 0 for kind in Category], np.int8)
    # Each straight's mask of ranks is larger than the one below it, but for the lowest, which has the ace.
    lookup = rank_lookup(game.order, 5)
    straights = sorted(lookup.straights, key=lambda mask: int(lookup.flush[mask]))
    return Classifier(
        evaluator(game, False), by_category[categories], int(np.argmax(categories == Category.STRAIGHT)), straights
    )


def _classify_arrays(game: Game, hands: CardsLike, board: CardsLike, workers: int | None) -> ManyClasses:
    own = read_hands(hands)
    shared = read_shared(board, "the board", own.shape or (1,))
    shape = joint_shape(own.shape or (1,) * len(shared.shape), board=shared.shape)
    made, draws = np.empty(prod(shape), np.int8), np.empty(prod(shape), np.uint16)
    own_rows, board_rows, classifier = Rows(own.array, shape), Rows(shared.array, shape), _classifier(game)

    def explain(index: Index) -> None:
        cards = own.values(index)
        with within("the board"):
            board_cards = shared.values(index).rstrip(PADDING)
        Deck(game.deck).take(cards + board_cards)
        check_board_size(game, len(board_cards))
        check_own_size(game, len(cards))

    def work(start: int, stop: int) -> None:
        row = classifier.classify_rows(
            own_rows, board_rows, own.entry is not None, start, made[start:stop], draws[start:stop]
        )
        if row >= 0:
            refuse_row("hand", row, shape, explain)

    run_chunks(work, len(made), 10 if game.has_combos else 50, workers)
    return Classification(made.reshape(shape), draws.reshape(shape))


def _packed_classes(hands: CardsLike, board: CardsLike, game: str, workers: int | None) -> NDArray[np.uint16]:
    """Classify a Dask block, which has room for one number a hand."""
    found = _classify_arrays(game_with_board(game), hands, board, workers)
    return np.asarray(found.draws << 4 | found.made.astype(np.uint16), np.uint16)


@overload
def classify(hands: OneHand, board: OneHand, *, game: str = "holdem", workers: int | None = None) -> OneClass: ...
@overload
def classify(
    hands: Lazy, board: CardsLike, *, game: str = "holdem", workers: int | None = None
) -> Classification[Lazy, Lazy]: ...
@overload
def classify(
    hands: ManyHands, board: CardsLike, *, game: str = "holdem", workers: int | None = None
) -> ManyClasses: ...
@overload
def classify(
    hands: CardsLike, board: CardsLike, *, game: str = "holdem", workers: int | None = None
) -> OneClass | ManyClasses: ...
@public
def classify(
    hands: CardsLike, board: CardsLike, *, game: str = "holdem", workers: int | None = None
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
    if own and shared and workers is None and (found := _classifier(rules).classify_hand(own, shared)):
        return Classification(Made(found[0]), Draw(found[1]))
    check_same_order(hands=hands, board=board)
    if has_dask_array(hands, board):
        packed: Any = map_blocks(
            _packed_classes, np.uint16, {"hands": hands, "board": board}, game=game, workers=workers
        )
        return Classification((packed & 15).astype(np.int8), packed >> 4)
    many = _classify_arrays(rules, hands, board, workers)
    return many if many.made.ndim else Classification(Made(int(many.made)), Draw(int(many.draws)))


def classified_range(hands: PlayerLike, board: CardsLike, dead: CardsLike, game: str) -> tuple[Holdings, ManyClasses]:
    """List a range's unblocked hands with their weights, and classify them."""
    rules = game_with_board(game)
    deck = Deck(rules.deck)
    shared = deck.read(board, "the board")
    check_board_size(rules, len(shared))
    deck.read(dead, "the dead cards")
    given, size = read_players(rules, {"the range": hands}, deck)
    (player,) = seat_players(given, size, deck.left())
    cards, weights = player.holdings
    if not len(cards):
        raise RangeError("too few cards are left to deal a hand")
    scale = player.scale if isinstance(player, RangePlayer) else 1
    return Holdings(cards, weights * scale), _classify_arrays(rules, cards, list(shared), None)


@public
def breakdown(range: PlayerLike, board: CardsLike, *, dead: CardsLike = None, game: str = "holdem") -> Breakdown:
    """Share out a range among the classes and draws that it has on a board.

    Parameters
    ----------
    range : str, Range or OmahaRange
        The range.
    board : cards
        A flop, turn or river.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.

    Returns
    -------
    Breakdown
        The share of each class and each draw.

    Raises
    ------
    CardError
        If the board or the dead cards are bad.
    RangeError
        If the range cannot be read, or all of it is blocked.

    Examples
    --------
    >>> pe.breakdown("QQ+,AK", "Kh 9s 4d")
    <Breakdown of 27 combos: TOP_PAIR 44.4%, UNDERPAIR 22.2%, OVERPAIR 22.2%, ...>
    """
    (_, weights), found = classified_range(range, board, dead, game)
    by_made, by_draws = np.bincount(found.made, weights, len(Made)), np.bincount(found.draws, weights)
    total, values = float(by_made.sum()), np.arange(len(by_draws))
    draws = {draw: float(by_draws[values & int(draw) > 0].sum()) / total for draw in Draw}
    return Breakdown(dict(zip(Made, (by_made / total).tolist(), strict=True)), draws, total)
