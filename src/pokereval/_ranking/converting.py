"""The card integers and ranks of other evaluators. None of them needs to be installed."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, one_of
from pokereval._base.errors import CardError, Index, PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.once import once
from pokereval._base.rows import refuse_row
from pokereval._base.types import Integers
from pokereval._cards.reading import CardsLike
from pokereval._cards.text import checked
from pokereval._ranking.scales import scale_of
from pokereval._rules.orders import HIGH, Category, Faces

_LIBRARIES = ("pokereval", "treys", "phevaluator", "eval7")
_PRIMES = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41])


@once
def _card_numbers(library: str) -> NDArray[Any]:
    rank, suit = np.divmod(np.arange(52, dtype=np.int64), 4)
    if library == "treys":
        return np.asarray(1 << 16 + rank | 8 >> suit << 12 | rank << 8 | _PRIMES[rank])
    return np.asarray(1 << 13 * suit + rank) if library == "eval7" else np.arange(52, dtype=np.uint8)


def _eval7_value(category: int, faces: Faces) -> int:
    """The category, then four bits for each different rank that counts."""
    counted = faces[:1] if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) else dict.fromkeys(faces)
    return category << 24 | sum(face << 16 - 4 * place for place, face in enumerate(counted))


@once
def _rank_numbers(library: str) -> NDArray[Any]:
    """For our ranks 1 to 7462."""
    if library == "eval7":
        five = scale_of(HIGH)
        return np.array(
            list(map(_eval7_value, five.categories[1:].tolist(), map(five.faces, range(1, 7463)))), np.int32
        )
    return np.arange(1, 7463, dtype=np.int16)[:: 1 if library == "pokereval" else -1]


def _places(values: Any, numbers: NDArray[Any], error: type[PokerError], noun: str, library: str) -> NDArray[np.intp]:
    """Where each value is among `numbers`."""
    array = as_array(values, f"{noun}s", error)
    if array.dtype.kind not in "iu" and array.size:
        raise error(f"the {noun}s of {library} are integers, not {quoted(values)}")
    order = np.argsort(numbers)
    wide = array.astype(np.int64)
    places = order[np.searchsorted(numbers[order], wide).clip(max=len(order) - 1)]

    def explain(index: Index) -> None:
        raise error(f"{array[index]} is not a {noun} of {library}")

    if (is_bad := numbers[places] != wide).any():
        refuse_row("entry", int(np.argmax(is_bad)), array.shape, explain)
    return np.asarray(places)


def _as_integers(cards: Any, library: str) -> Any:
    """A peer's Card objects, as its integers. Those of treys are integers already."""
    if isinstance(cards, list | tuple) or (getattr(cards, "dtype", None) == np.dtype(object) and cards.ndim):
        return [_as_integers(card, library) for card in cards]
    if type(cards).__name__ != "Card":
        return cards
    if not type(cards).__module__.startswith(library):
        raise CardError(f"{quoted(cards)} is a card of {type(cards).__module__.partition('.')[0]}, not of {library}")
    return cards.mask if library == "eval7" else int(cards)


def _from_pairs(pairs: Any) -> NDArray[np.intp]:
    """Read the cards of the UCI Poker Hand data set."""
    array = as_array(pairs, "cards", CardError)
    if not array.ndim or array.shape[-1] % 2:
        raise CardError(
            f"uci has a suit and a rank for each card, but the shape is {array.shape}: leave out the column of classes"
        )
    suits = _places(array[..., 0::2], np.array([4, 3, 1, 2]), CardError, "suit", "uci")
    return 4 * _places(array[..., 1::2], np.array([*range(2, 14), 1]), CardError, "rank", "uci") + suits


@overload
def convert_cards(cards: int | np.integer[Any], *, source: str = "pokereval", target: str = "pokereval") -> int: ...
@overload
def convert_cards(cards: CardsLike, *, source: str = "pokereval", target: str = "pokereval") -> Integers: ...
@public
def convert_cards(cards: CardsLike, *, source: str = "pokereval", target: str = "pokereval") -> int | Integers:
    """Convert card integers from one evaluator's to another's. None of them needs to be installed.

    Parameters
    ----------
    cards : cards
        The integers of `source`. Those of pokereval may be text, and those of a peer may be its Card objects.
    source : {"pokereval", "treys", "phevaluator", "eval7", "uci"}, default "pokereval"
        Whose cards they are. The integer of eval7 is ``Card.mask``. A row of the UCI Poker Hand data set has two for
        each card in turn: the suit, 1 to 4 for h, s, d and c, and the rank, 1 to 13 from the ace.
    target : {"pokereval", "treys", "phevaluator", "eval7"}, default "pokereval"
        Whose cards to give.

    Returns
    -------
    int or ndarray
        An int for one integer, and otherwise an array of the same shape; from "uci", with half the last axis.

    Raises
    ------
    CardError
        If a value is not a card of `source`.

    Examples
    --------
    >>> pe.convert_cards("As Kd", target="treys").tolist()
    [268442665, 134236965]
    """
    source = one_of(source, (*_LIBRARIES, "uci"), "library")
    numbers = _card_numbers(one_of(target, _LIBRARIES, "library"))
    is_integers = isinstance(cards, int | np.integer) or (isinstance(cards, np.ndarray) and cards.dtype.kind in "iu")
    if source == "pokereval" and not is_integers:
        cards = checked(cards, may_repeat=True).array
    elif source == "uci":
        cards, source = _from_pairs(cards), "pokereval"
    elif source != "pokereval":
        cards = _as_integers(cards, source)
    converted = numbers[_places(cards, _card_numbers(source), CardError, "card", source)]
    return converted if converted.ndim else int(converted)


@overload
def convert_ranks(ranks: int | np.integer[Any], *, source: str = "pokereval", target: str = "pokereval") -> int: ...
@overload
def convert_ranks(ranks: ArrayLike, *, source: str = "pokereval", target: str = "pokereval") -> Integers: ...
@public
def convert_ranks(ranks: ArrayLike, *, source: str = "pokereval", target: str = "pokereval") -> int | Integers:
    """Convert the ranks of high hands from one evaluator's to another's.

    Parameters
    ----------
    ranks : int or array_like of int
        The ranks of `source`.
    source : {"pokereval", "treys", "phevaluator", "eval7"}, default "pokereval"
        Whose ranks they are.
    target : {"pokereval", "treys", "phevaluator", "eval7"}, default "pokereval"
        Whose ranks to give.

    Returns
    -------
    int or ndarray
        An int for one rank, and otherwise an array of the same shape.

    Raises
    ------
    PokerError
        If a value is not a rank of `source`.

    Examples
    --------
    >>> pe.convert_ranks(7462, target="treys")
    1
    """
    theirs, wanted = (_rank_numbers(one_of(name, _LIBRARIES, "library")) for name in (source, target))
    converted = wanted[_places(ranks, theirs, PokerError, "rank", source)]
    return converted if converted.ndim else int(converted)
