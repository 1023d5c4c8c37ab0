"""Every accepted form of cards, as one integer array whose last axis is the cards. Arrays are never copied."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, quoted
from pokereval._base.frames import Frame, tabular
from pokereval._base.types import SupportsArray
from pokereval._cards import columns
from pokereval._cards.entries import MOST_CARDS
from pokereval._cards.frames import from_column, from_frame
from pokereval._cards.lists import from_entries, from_entry, from_list, from_padded
from pokereval._cards.names import NO_CARD, PADDING, UNREADABLE
from pokereval._cards.notation import USUAL, Notation
from pokereval._cards.unchecked import Cards, from_integers, has_stray_hands
from pokereval._native.cards.padded import PaddedHands
from pokereval._native.cards.text import hand_bytes, is_null, is_peer_card

# Cards in any form that docs/ranking.md lists. The two narrower types tell overloads one hand from many.
CardsLike = str | int | np.integer[Any] | Sequence[object] | Set[object] | SupportsArray | None
OneHand = str | Sequence[int]
ManyHands = SupportsArray | Sequence[Sequence[int]]

_NOTHING = np.zeros(0, np.uint8)


def read_cards(cards: object, notation: Notation = USUAL) -> Cards:
    if isinstance(cards, Cards):
        return cards
    if isinstance(cards, np.ndarray):
        return _from_array(cards, notation)
    if is_null(cards):
        return Cards(_NOTHING)
    if isinstance(cards, str):
        return from_entry(cards, notation)
    if isinstance(cards, int | np.integer) or is_peer_card(cards):
        return from_entry([cards], notation)
    if isinstance(cards, bytes | bytearray):
        raise TypeError("bytes could be text or card numbers: pass cards.decode() or list(cards)")
    if isinstance(cards, Sequence | Set):
        return from_list(cards if type(cards) is list else _listed(cards), notation)
    if (data := tabular(cards)) is not None:
        return from_frame(data, notation) if isinstance(data, Frame) else from_column(data, notation)
    if hasattr(cards, "__array__"):
        return _from_array(np.asarray(cards), notation)
    raise TypeError(f"cards must be text, a list, an array or a column, not {quoted(cards)}")


def _listed(cards: Sequence[Any] | Set[Any]) -> list[Any]:
    if isinstance(cards, range) and len(cards[: MOST_CARDS + 1]) > MOST_CARDS:
        raise CardError(f"{cards} has more than the {MOST_CARDS} cards of a deck")
    return list(cards)


def _from_array(array: NDArray[Any], notation: Notation) -> Cards:
    if type(array) is not np.ndarray:
        if getattr(array, "mask", np.False_).any():
            raise CardError("the array has masked values: fill them, with NO_CARD where they stand for no card")
        array = np.asarray(array)
    if array.ndim == 0:
        return read_cards(array.item(), notation)
    if array.dtype.kind in "iu":
        return from_integers(array, notation)
    if array.dtype.kind not in "USOT":
        raise CardError(f"cards must be integers or text, not an array of {array.dtype}")
    if array.dtype.kind in "OT":
        return from_list(array.tolist(), notation) if array.size else Cards(np.zeros((*array.shape, 0), np.uint8))
    return _from_texts(array, notation)


def _from_texts(array: NDArray[Any], notation: Notation, may_join: bool = True) -> Cards:
    if array.dtype.kind == "S":
        array = np.char.decode(array, "utf-8", "replace")
    hands, flat = PaddedHands(array.size, notation.jokers, notation.ranges), array.reshape(-1)
    for start in range(0, array.size, columns.SLICE):
        texts = flat[start : start + columns.SLICE]
        hands.add_fixed_width(np.require(texts, flat.dtype.newbyteorder("="), ("C", "A")))
    if (
        may_join
        and hands.singles
        and (hands.width == 1 or (array.ndim > 1 and has_stray_hands(hands.array(), notation)))
    ):
        cells = hands.array()
        singles = np.where((cells[:, 1:] == NO_CARD).all(axis=1), cells[:, 0], np.uint8(UNREADABLE))
        return _from_array(singles.reshape(array.shape), notation)._replace(entry=array.__getitem__)
    return from_padded(hands, array.shape, array.__getitem__, notation)


def read_each(texts: NDArray[Any], notation: Notation) -> Cards:
    """Read an array in which each entry is a hand, even if none has more than one card."""
    notation = notation._replace(lone_cards=True)
    if texts.dtype.kind in "US":
        return _from_texts(texts, notation, may_join=False)
    return from_entries(texts.ravel().tolist(), texts.shape, notation)


def read_hand(cards: object, name: str = "a hand", notation: Notation = USUAL) -> bytes:
    """One hand, its cards as `entry_values` gives them."""
    quick = hand_bytes(cards, notation.jokers)
    if quick is not None and (not quick or type(cards) is str or max(quick) < 52):
        return quick
    read = read_cards(cards, notation)
    if read.shape:
        raise CardError(f"{name} must be one set of cards, not {' × '.join(map(str, read.shape))} of them")
    return read.values(())


def read_board(cards: CardsLike, notation: Notation = USUAL) -> bytes:
    """One board, less its padding."""
    try:
        return b"" if cards is None else read_hand(cards, "it", notation).rstrip(PADDING)
    except CardError as error:
        raise CardError(f"the board: {error}") from None
