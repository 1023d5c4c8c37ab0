"""The 1,326 two-card hands, and their 169 classes."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import OnError, keeps_bad_rows
from pokereval._base.errors import CardError, Index
from pokereval._base.exports import public
from pokereval._base.rows import refuse_row
from pokereval._cards.joining import read_hands
from pokereval._cards.names import NO_CARD, PADDING, RANK_LETTERS
from pokereval._cards.notation import Notation
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._cards.text import checked
from pokereval._native.cards.text import hand_bytes

COMBO_COUNT = 1326


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A copy over bytes, which no flag can make writable."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


COMBOS: NDArray[np.intp] = frozen(np.column_stack(np.tril_indices(52, -1)[::-1]).astype(np.intp))

_LOW_CARD, _HIGH_CARD = COMBOS.T.copy()
COMBO_OF = np.zeros((52, 52), np.intp)  # by two different cards, in either order
COMBO_OF[_LOW_CARD, _HIGH_CARD] = COMBO_OF[_HIGH_CARD, _LOW_CARD] = np.arange(COMBO_COUNT)
_LOW, _HIGH = (COMBOS >> 2).T
_SUITED = _LOW_CARD & 3 == _HIGH_CARD & 3
# Each combo's place in the usual 13 × 13 grid, row by row: aces first, and suited hands above the diagonal.
CELL_OF: NDArray[np.intp] = np.where(_SUITED, 13 * (12 - _HIGH) + 12 - _LOW, 13 * (12 - _LOW) + 12 - _HIGH)
CELL_SIZES: NDArray[np.intp] = np.bincount(CELL_OF)
PAIR_SLOT: NDArray[np.intp] = _HIGH * (_HIGH + 1) // 2 + _LOW  # of each combo's two ranks, as a multiset
BY_PAIR_SLOT = np.argsort(PAIR_SLOT, kind="stable")
COMBO_CARDS = COMBOS.astype(np.uint8)
COMBO_BITS = (1 << COMBOS.astype(np.int64)).sum(axis=1)  # 1 << card for both cards


def cell(high: int, low: int, kind: str) -> int:
    """`kind` is "s" or "o", and either for a pair."""
    return 13 * (12 - high) + 12 - low if kind == "s" else 13 * (12 - low) + 12 - high


def cell_name(number: int) -> str:
    row, column = divmod(number, 13)
    kind = "" if row == column else "s" if row < column else "o"
    return RANK_LETTERS[12 - min(row, column)] + RANK_LETTERS[12 - max(row, column)] + kind


STARTING_HANDS: tuple[str, ...] = tuple(map(cell_name, range(169)))


def cell_means(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.bincount(CELL_OF, values) / CELL_SIZES


def clear_of(cards: bytes) -> NDArray[np.bool_]:
    """Which combos hold none of these cards."""
    return np.asarray(COMBO_BITS & sum([1 << card for card in set(cards)]) == 0)


@overload
def combo_index(hands: OneHand, *, on_error: OnError = "raise") -> int: ...
@overload
def combo_index(hands: ManyHands, *, on_error: OnError = "raise") -> NDArray[np.intp]: ...
@overload
def combo_index(hands: CardsLike, *, on_error: OnError = "raise") -> int | NDArray[np.intp]: ...
@public
def combo_index(hands: CardsLike, *, on_error: OnError = "raise") -> int | NDArray[np.intp]:
    """Find where two-card hands are in COMBOS.

    Parameters
    ----------
    hands : cards
        One hand or many, each with its two cards in either order.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives -1.

    Returns
    -------
    int or ndarray of intp
        An int for one hand, and otherwise shape (...).

    Raises
    ------
    CardError
        If a hand is not two different cards.

    Examples
    --------
    >>> pe.combo_index("AsAh"), pe.COMBOS[1325].tolist()
    (1325, [50, 51])
    """
    notation = Notation(keeps_bad=keeps_bad_rows(on_error))
    if (pair := hand_bytes(hands)) and len(pair) == len(set(pair)) == 2 and max(pair) < 52:
        return int(COMBO_OF[pair[0], pair[1]])
    given = read_hands(hands, notation)
    cards = checked(given, notation=notation)
    held = np.full((3, *cards.shape), NO_CARD, np.uint8)
    held[: cards.size] = np.moveaxis(cards.array[..., :3], -1, 0)
    is_bad = (held[1] == NO_CARD) | (held[2] != NO_CARD)

    def explain(index: Index) -> None:
        raise CardError(f"a combo has 2 cards, not {len(cards.values(index).rstrip(PADDING))}")

    is_wrong_shape = bool(given.shape) and not given.is_padded and given.size != 2
    if is_bad.any() and (is_wrong_shape or not notation.keeps_bad):
        refuse_row("hand", int(np.argmax(is_bad)), cards.shape, explain)
    index = np.where(is_bad, -1, COMBO_OF.take(held[0].astype(np.intp) * 52 + held[1], mode="clip"))
    return index if cards.shape else int(index)
