"""Reads the cards in a column, as padded rows of bytes."""

import numpy as np
from numpy.typing import NDArray

from pokereval._base.frames import Column, Marks, Numbers, chunk_numbers, dictionary_choices
from pokereval._base.types import Bytes, Integers, Longs
from pokereval._cards.entries import MOST_CARDS
from pokereval._cards.names import JOKER, NO_CARD, UNREADABLE
from pokereval._cards.notation import Notation
from pokereval._native.cards.arrow import NUMBER_TYPES, TEXT_FORMATS, Chunk
from pokereval._native.cards.padded import PaddedHands
from pokereval._native.cards.plain import SUIT_FIRST_MARK, single_cards
from pokereval._native.cards.rows import narrow_numbers

# Rows between checks for Ctrl-C.
SLICE = 1 << 18
# Arrow's formats of lists, with the types of their offsets; and what the format of lists of one length starts with.
_OFFSET_TYPES = {"+l": NUMBER_TYPES["i"], "+L": NUMBER_TYPES["l"]}
_FIXED_LISTS = "+w:"


def write_card_numbers(values: Numbers, nulls: Marks | None, out: Bytes) -> None:
    narrow_numbers(values, out)
    if nulls is not None:
        out |= np.negative(nulls.view(np.uint8))  # a null's -1 is NO_CARD


def as_bytes(numbers: Numbers) -> Bytes:
    """Narrow a contiguous array, in which a number that is past a byte becomes UNREADABLE."""
    if numbers.dtype == np.uint8:
        return numbers.view(np.uint8)
    cards = np.empty(numbers.shape, np.uint8)
    narrow_numbers(numbers.reshape(-1), cards.reshape(-1))
    return cards


def _one_card_each(items: Chunk, jokers: bool) -> tuple[Bytes, bool] | None:
    """Read integers or names, and say whether they are names. None for another type."""
    if items.format in TEXT_FORMATS:
        return single_cards(items, jokers), True
    if items.format == "n":
        return np.full(items.length, NO_CARD, np.uint8), False
    if items.dictionary is not None and items.dictionary.format in TEXT_FORMATS:
        return np.append(single_cards(items.dictionary, jokers), np.uint8(NO_CARD))[dictionary_choices(items)], True
    if (numbers := chunk_numbers(items)) is None or numbers[0].dtype.kind not in "iu":
        return None
    if numbers[1] is None:
        return as_bytes(numbers[0]), False
    cards = np.empty(items.length, np.uint8)
    write_card_numbers(*numbers, cards)
    return cards, False


def _settle_spellings(cards: Bytes, offsets: Longs) -> None:
    """Take the marks off the names that have their suit first, and spoil each hand that has both spellings."""
    is_suit_first = cards - np.uint8(SUIT_FIRST_MARK) < JOKER
    if is_suit_first.any():
        ends = offsets - offsets[0]
        one_way, other_way = (np.diff(np.append(0, np.cumsum(marks))[ends]) for marks in (is_suit_first, cards < JOKER))
        cards[is_suit_first] -= np.uint8(SUIT_FIRST_MARK)
        cards[ends[:-1][(one_way > 0) & (other_way > 0)]] = UNREADABLE


def _list_offsets(lists: Chunk) -> Longs | None:
    if lists.format in _OFFSET_TYPES:
        return np.asarray(lists.view(1, _OFFSET_TYPES[lists.format], lists.offset, lists.length + 1), np.int64)
    if lists.format.startswith(_FIXED_LISTS):
        return np.arange(lists.offset, lists.offset + lists.length + 1) * int(lists.format.removeprefix(_FIXED_LISTS))
    return None


def _add_chunk(hands: PaddedHands, chunk: Chunk, jokers: bool) -> bool:
    """Add a hand for each entry, unless they are of a type that is not read in place."""
    if chunk.format in TEXT_FORMATS:
        hands.add_texts(chunk)
        return True
    if chunk.dictionary is not None and chunk.dictionary.format in TEXT_FORMATS:
        hands.add_texts(chunk.dictionary, dictionary_choices(chunk))
        return True
    if chunk.items is None or (offsets := _list_offsets(chunk)) is None:
        return False
    if (found := _one_card_each(chunk.items.slice(offsets[0], offsets[-1]), jokers)) is None:
        return False
    cards, are_names = found
    if are_names:
        _settle_spellings(cards, offsets)
    hands.add_lists(cards, offsets, chunk.nulls())
    return True


def read_column(column: Column, notation: Notation) -> PaddedHands:
    """One hand a row."""
    hands, done = PaddedHands(len(column), notation.jokers, notation.ranges), 0
    if isinstance(column.parts, np.ndarray):
        hands.add_objects(np.asarray(column.parts, object), 0, len(column))
        return hands
    for chunk in column.parts:
        for start in range(0, chunk.length, SLICE):
            part = chunk.slice(start, min(start + SLICE, chunk.length))
            if not _add_chunk(hands, part, notation.jokers):
                hands.add_objects(list(column[done : done + part.length].entries()), 0, part.length)
            done += part.length
    return hands


def as_rows(column: Column) -> Integers | None:
    """View lists of integers as an array, where they are of one length, in one piece and without nulls."""
    if isinstance(column.parts, np.ndarray) or len(column.parts) != 1:
        return None
    (lists,) = column.parts
    items = lists.items
    if not lists.format.startswith(_FIXED_LISTS) or items is None or items.dictionary or lists.nulls() is not None:
        return None
    size = int(lists.format.removeprefix(_FIXED_LISTS))
    numbers = chunk_numbers(items.slice(lists.offset * size, (lists.offset + lists.length) * size))
    if numbers is None or numbers[0].dtype.kind not in "iu" or numbers[1] is not None or size > MOST_CARDS:
        return None
    rows: NDArray[np.integer] = numbers[0].reshape(lists.length, size)  # type: ignore[assignment]
    return rows
