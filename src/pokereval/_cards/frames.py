"""Says what a column or a data frame means as cards. columns.py reads their buffers."""

import numpy as np

from pokereval._base.errors import Index
from pokereval._base.frames import Column, Frame
from pokereval._base.types import Bytes
from pokereval._cards import columns
from pokereval._cards.names import NO_CARD
from pokereval._cards.notation import Notation
from pokereval._cards.unchecked import Cards, from_integers


def _hand_a_row(column: Column, notation: Notation) -> Cards:
    rows = columns.as_rows(column)
    array = columns.read_column(column, notation).array() if rows is None else rows
    return Cards(array, lambda index: column.entry(index[0]), notation=notation)


def has_numbers(column: Column) -> bool:
    """pandas makes floats of integers with gaps, but also of texts that are all missing."""
    numbers = column.numbers()
    kind = numbers[0].dtype.kind if numbers else ""
    return kind in ("i", "u") or (kind == "f" and not column.nulls().all())


def _as_card(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _card_numbers(parts: list[Column]) -> Bytes | None:
    """Read a card from each column, as (rows, columns); None unless they hold numbers. An empty one has any type."""
    if not any(map(has_numbers, parts)):
        return None
    by_column = np.empty((len(parts), len(parts[0])), np.uint8)
    for part, cards in zip(parts, by_column, strict=True):
        if (numbers := part.numbers()) and numbers[0].dtype.kind != "b":
            columns.write_card_numbers(*numbers, cards)
        elif part.nulls().all():
            cards[:] = NO_CARD
        else:
            return None
    return by_column.T


def from_column(column: Column, notation: Notation) -> Cards:
    if (numbers := _card_numbers([column])) is None:
        return _hand_a_row(column, notation)
    hand = from_integers(numbers[:, 0], notation)
    return hand._replace(entry=lambda index: list(map(_as_card, column.entries())))


def from_frame(frame: Frame, notation: Notation) -> Cards:
    def numbers_at(index: Index) -> list[object]:
        return [_as_card(column.entry(index[0])) for column in frame.columns]

    if (numbers := _card_numbers(frame.columns)) is not None:
        return from_integers(numbers, notation)._replace(entry=numbers_at)
    cells = stack_columns([_hand_a_row(column, notation) for column in frame.columns], len(frame))
    return cells._replace(is_text_frame=True, notation=notation)


def stack_columns(parts: list[Cards], rows: int) -> Cards:
    """Put columns of hands side by side, as (rows, columns, cards)."""
    size = max((part.size for part in parts), default=0)
    array = np.full((rows, len(parts), size), NO_CARD, np.uint8, order="F" if size == 1 else "C")
    for at, part in enumerate(parts):
        if part.size == 1:
            array[:, at, :1] = columns.as_bytes(part.array)
        elif part.size:
            # Copying a hand as one item is several times faster than copying its cards.
            hand = f"V{part.size}"
            array[:, at, : part.size].view(hand)[:] = np.ascontiguousarray(columns.as_bytes(part.array)).view(hand)
    return Cards(array, lambda index: list(parts[index[1]].values(index[:1])))
