"""Cards to and from text."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import OnError, keeps_bad_rows
from pokereval._base.errors import Index
from pokereval._base.exports import public
from pokereval._base.rows import refuse_row
from pokereval._base.threads import run_chunks
from pokereval._cards.checks import Deck
from pokereval._cards.names import JOKER, NAMES_WITH_JOKER, NO_CARD, PADDING, SYMBOL_NAMES
from pokereval._cards.notation import USUAL, WITH_JOKERS, Notation
from pokereval._cards.reading import CardsLike, ManyHands, OneHand, read_cards
from pokereval._cards.unchecked import Cards
from pokereval._native.cards.rows import Rows, mark_bad_rows


def checked(cards: CardsLike, may_repeat: bool = False, notation: Notation = USUAL) -> Cards:
    """Cards that are all in the full deck, with padding only at the end of a hand. A bad row that is kept has none."""
    read = read_cards(cards, notation)
    rows = Rows(read.array, read.shape)
    kept = np.array(read.array, np.uint8, order="C") if notation.keeps_bad else None

    def explain(index: Index) -> None:
        values = read.values(index).rstrip(PADDING)
        Deck(notation=notation).take(bytes(dict.fromkeys(values)) if may_repeat else values)

    def check(start: int, stop: int) -> None:
        is_bad = np.empty(stop - start, bool)
        if not mark_bad_rows(rows, start, is_bad, may_repeat, notation.jokers):
            return
        if kept is None:
            refuse_row("hand", start + int(is_bad.argmax()), read.shape, explain)
        kept.reshape(-1, read.size)[start + np.flatnonzero(is_bad)] = NO_CARD

    run_chunks(check, prod(read.shape), 10, 1)
    return read if kept is None else Cards(kept, notation=notation)


def _notation(on_error: OnError) -> Notation:
    return WITH_JOKERS._replace(keeps_bad=True) if keeps_bad_rows(on_error) else WITH_JOKERS


@public
def parse_cards(cards: CardsLike, *, on_error: OnError = "raise") -> NDArray[np.uint8]:
    """Check cards, and turn them into their integers.

    Parameters
    ----------
    cards : cards
        One hand or many, as text, lists, arrays or columns. They may have any number of jokers.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row is all NO_CARD. Other calls take that for an empty seat or board, not for a bad one.

    Returns
    -------
    ndarray of uint8
        Shape (k,) for one hand, and (..., k) for many. Shorter hands are padded at the end with NO_CARD.

    Raises
    ------
    CardError
        If a card cannot be read, or comes twice in one hand.

    Examples
    --------
    >>> pe.parse_cards("2c A♠ 10h").tolist()
    [0, 51, 34]
    >>> pe.parse_cards(["AsKd", "2c2d"]).tolist()
    [[51, 45], [0, 1]]
    """
    return np.array(checked(cards, notation=_notation(on_error)).array, np.uint8, order="C")


@lru_cache(16)
def _letters(sep: str, names: tuple[str, ...]) -> NDArray[np.uint32]:
    """Spell each byte after a separator. NumPy ends a string at its trailing zeros, which is all that padding has."""
    letters = np.zeros((256, len(sep) + 2), np.uint32)
    letters[: len(names)] = [[ord(letter) for letter in sep + name] for name in names]
    return letters


@overload
def format_cards(
    cards: OneHand | int, *, sep: str = " ", symbols: bool = False, on_error: OnError = "raise"
) -> str: ...
@overload
def format_cards(
    cards: ManyHands, *, sep: str = " ", symbols: bool = False, on_error: OnError = "raise"
) -> NDArray[np.str_]: ...
@overload
def format_cards(
    cards: CardsLike, *, sep: str = " ", symbols: bool = False, on_error: OnError = "raise"
) -> str | NDArray[np.str_]: ...
@public
def format_cards(
    cards: CardsLike, *, sep: str = " ", symbols: bool = False, on_error: OnError = "raise"
) -> str | NDArray[np.str_]:
    """Write cards as text, leaving out any padding.

    Parameters
    ----------
    cards : cards
        One hand or many. A card may repeat.
    sep : str, default " "
        What goes between two cards.
    symbols : bool, default False
        Write suits as ♣♦♥♠.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives "".

    Returns
    -------
    str or ndarray of str
        One text for each hand.

    Raises
    ------
    CardError
        If a card cannot be read.

    Examples
    --------
    >>> pe.format_cards([51, 45])
    'As Kd'
    >>> pe.format_cards([[51, 45], [0, 1]], sep="", symbols=True).tolist()
    ['A♠K♦', '2♣2♦']
    """
    if not isinstance(sep, str):
        raise TypeError("sep must be text")
    read = checked(cards, may_repeat=True, notation=_notation(on_error))
    names = (*SYMBOL_NAMES, NAMES_WITH_JOKER[JOKER]) if symbols else NAMES_WITH_JOKER
    if not read.shape:
        return sep.join([names[card] for card in read.array.tolist() if card != NO_CARD])
    if not read.array.size:
        return np.zeros(read.shape, "U1")
    step, letters = len(sep) + 2, _letters(sep, names)
    texts = np.empty(read.shape, f"U{step * read.size - len(sep)}")

    def spell(start: int, stop: int) -> None:
        spelled = letters.take(read.array[start:stop], axis=0, mode="clip").reshape(stop - start, *read.shape[1:], -1)
        texts[start:stop] = np.ascontiguousarray(spelled[..., len(sep) :]).view(texts.dtype)[..., 0]

    run_chunks(spell, len(texts), 10 * read.array[0].size, 1)
    return texts
