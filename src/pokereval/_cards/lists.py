"""Reads one hand, or lists of them that may be nested."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, islice
from math import prod
from numbers import Number
from typing import Any

import numpy as np

from pokereval._base.errors import CardError, Index, quoted
from pokereval._base.frames import tabular
from pokereval._base.rows import index_of
from pokereval._cards.entries import MOST_CARDS, entry_values
from pokereval._cards.names import JOKER, NO_CARD, UNREADABLE
from pokereval._cards.notation import Notation
from pokereval._cards.unchecked import Cards
from pokereval._native.cards.padded import PaddedHands
from pokereval._native.cards.text import hand_bytes, is_null, is_peer_card

_MOST_AXES = 30
_VOTERS = 25


def from_entry(entry: object, notation: Notation) -> Cards:
    try:
        return Cards(np.frombuffer(entry_values(entry, notation.jokers), np.uint8), notation=notation)
    except CardError:
        if not notation.keeps_bad:
            raise
        return Cards(np.full(1, UNREADABLE, np.uint8), lambda index: entry, notation=notation)


def from_padded(hands: PaddedHands, shape: Index, entry: Callable[[Index], object], notation: Notation) -> Cards:
    cards = Cards(hands.array().reshape(*shape, hands.width), entry, notation=notation)
    if hands.singles and hands.width > 1 and not notation.lone_cards:
        single = (cards.array[..., 0] < JOKER + notation.jokers) & (cards.array[..., 1] == NO_CARD)
        for index in map(tuple, np.argwhere(single).tolist()):
            if isinstance(entry(index), str) and notation.keeps_bad:
                cards.array[index] = UNREADABLE
            elif isinstance(entry(index), str):
                error = CardError(f"{quoted(entry(index))} is one card: a list cannot mix single cards with hands")
                error._place("hand", index)
                raise error
    return cards


def is_list(entry: object) -> bool:
    return isinstance(entry, list | tuple) or (isinstance(entry, np.ndarray) and entry.ndim > 0)


def _is_hand(entry: object) -> bool:
    """Whether it cannot be one card of a hand."""
    return is_list(entry) or (isinstance(entry, str) and len(hand_bytes(entry, True) or b"") > 1)


def _is_mixed(entries: list[object]) -> bool:
    """Whether it has both single cards and hands."""
    sizes = {min(len(hand_bytes(entry, True) or b""), 2) for entry in entries if isinstance(entry, str)}
    return sizes >= {1, 2}


def _levels(entry: Any, notation: Notation, room: int = _MOST_AXES) -> int | None:
    """How many lists lie between here and a hand: 0 at a hand, -1 at a single card, None if nothing tells."""
    if not room:
        raise CardError("the lists are nested too deeply to be cards")
    if isinstance(entry, str):
        cards = hand_bytes(entry, notation.jokers)
        return None if not cards else -1 if len(cards) == 1 else 0
    if not is_list(entry):
        if tabular(entry) is not None:
            raise CardError("a list of columns is not cards: pass a data frame with those columns")
        return -1 if is_peer_card(entry) or (isinstance(entry, Number | np.bool_) and not is_null(entry)) else None
    for inner in entry:
        levels = _levels(inner, notation, room - 1)
        if levels is not None:
            if levels > 0 and isinstance(inner, np.ndarray):
                raise CardError(
                    "a list of arrays of hands could be seats or tables: join them with np.stack, "
                    "with axis=1 for one array a seat"
                )
            if levels < 0 and notation.lone_cards and isinstance(inner, str) and any(map(_is_hand, entry)):
                return 1
            if levels <= 0 and notation.keeps_bad and not notation.lone_cards and _is_mixed(entry):
                return None  # a bad row, which could be a hand or a table
            return levels + 1
    return None


def _list_levels(entries: list[Any], notation: Notation) -> int | None:
    """As `_levels`. Where the first row may be a bad one, the commonest of the first rows decides."""
    if not notation.keeps_bad:
        return _levels(entries, notation)
    found = (levels for entry in entries if (levels := _levels(entry, notation)) is not None)
    votes = Counter(islice(found, _VOTERS))
    if set(votes) == {-1}:
        return int(any(map(_is_hand, entries)))
    del votes[-1]
    if set(votes) - {0} and isinstance(entries[0], np.ndarray):
        return _levels(entries, notation)  # which refuses a list of arrays of hands
    return 1 + max(votes, key=lambda levels: (votes[levels], levels)) if votes else None


def _blank_levels(entry: Any) -> int:
    """The levels of lists that hold no readable card: their texts and nulls count as hands."""
    return 1 + _blank_levels(entry[0]) if is_list(entry) and len(entry) else 0


def of_length(row: Any, length: int) -> Sequence[object]:
    """Give a row of hands, or in place of one that is no list of this length, as many unreadable hands."""
    return row if is_list(row) and len(row) == length else [[UNREADABLE]] * length


def _evened(entries: list[Any], shape: Index, notation: Notation) -> list[Any]:
    """Check that the entries are lists of one length. One that is not is a bad row."""
    sizes = [len(inner) if is_list(inner) else None for inner in entries]
    lengths = (size for size in sizes if size is not None)
    wanted = Counter(lengths).most_common(1)[0][0] if notation.keeps_bad else next(lengths)
    for at, size in enumerate(sizes):
        if size != wanted and not notation.keeps_bad:
            error = CardError(
                f"{quoted(entries[at])} is not a list of {wanted} hands like the others: None fills a seat"
            )
            error._place("row", index_of(at, shape))
            raise error
    return [of_length(inner, wanted) for inner in entries]


def from_list(entries: list[Any], notation: Notation) -> Cards:
    levels = _list_levels(entries, notation)
    if levels is None:
        levels = _blank_levels(entries)
    if levels == 0:
        # Such a list could be one hand with padding, or a card for each of several rows.
        for entry in entries:
            if is_null(entry) or (isinstance(entry, str) and hand_bytes(entry) == b""):
                raise CardError(f"{quoted(entry)} is not a card: for a card or none in each row, write [['As'], None]")
        # More than a deck of single cards is a mistake in the call, not a bad row.
        return from_entry(entries, notation if len(entries) <= MOST_CARDS else notation._replace(keeps_bad=False))
    shape = [len(entries)]
    for _ in range(levels - 1):
        is_even = set(map(type, entries)) <= {list, tuple} and len(set(map(len, entries))) == 1
        if not is_even:
            entries = _evened(entries, tuple(shape), notation)
        shape.append(len(entries[0]))
        entries = list(chain.from_iterable(entries))
    return from_entries(entries, tuple(shape), notation)


def from_entries(entries: list[Any], shape: Index, notation: Notation, first: int = 0) -> Cards:
    """Read a flat list in which each entry is a hand, from the `first` on."""
    hands = PaddedHands(prod(shape), notation.jokers, notation.ranges)
    hands.add_objects(entries, first, first + prod(shape))
    return from_padded(hands, shape, lambda index: entries[first + np.ravel_multi_index(index, shape)], notation)


def part_of_list(entries: list[Any], rows: slice, notation: Notation) -> Cards | list[Any]:
    """Give some rows. Where each is a hand they are read at once, since copying them would take longer than that."""
    if _list_levels(entries, notation) == 1:
        return from_entries(entries, (rows.stop - rows.start,), notation, rows.start)
    return entries[rows]
