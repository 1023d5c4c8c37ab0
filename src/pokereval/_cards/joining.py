"""Frames that spread one hand or one board over several text columns."""

from typing import Literal

import numpy as np

from pokereval._base.errors import CardError, Index, within
from pokereval._cards.columns import SLICE
from pokereval._cards.entries import MOST_CARDS
from pokereval._cards.names import NO_CARD
from pokereval._cards.notation import USUAL, Notation
from pokereval._cards.reading import CardsLike, read_cards
from pokereval._cards.unchecked import Cards, has_stray_hands
from pokereval._native.cards.padded import PaddedHands

Part = Literal["the hand", "the board", "the first board", "the second board", "the dead cards"]


def join_columns(frame: Cards, part: Part, most_in_cell: int = MOST_CARDS) -> Cards:
    """Join the cells of each row.

    A river after a missing turn, or a turn after two cards of a flop, would pass for an earlier street, so those rows
    are bad. Only dead cards may have an empty cell before a full one.
    """
    may_skip = part == "the dead cards"
    has_flop = part.endswith("board") and not frame.notation.jokers  # the game with jokers has no streets
    if frame.size == 1 and not may_skip and frame.shape[1] <= MOST_CARDS:
        array = frame.array[..., 0]  # every kernel refuses padding before a card
    else:
        joined = PaddedHands(frame.shape[0], False, False)
        for start in range(0, frame.shape[0], SLICE):
            joined.add_joined(
                np.ascontiguousarray(frame.array[start : start + SLICE]), may_skip, has_flop, most_in_cell
            )
        array = joined.array()

    def entry(index: Index) -> list[int]:
        cells = [frame.values((index[0], column)) for column in range(frame.shape[1])]
        if not may_skip and b"" in cells and any(cells[cells.index(b"") :]):
            raise CardError(f"cell {cells.index(b'') + 1} of {len(cells)} is empty, but a later one has a card")
        if has_flop and len(cells[0]) == 2:
            raise CardError("the flop has 2 cards, not 3")
        if max(map(len, cells)) > most_in_cell:
            raise CardError("a cell has several cards, where the others have one each")
        return list(b"".join(cells))

    return Cards(array, entry, notation=frame.notation)


def read_hands(hands: CardsLike, notation: Notation = USUAL) -> Cards:
    """Read players' own cards. A text frame is a hand a cell, unless no cell has more than one card."""
    cards = read_cards(hands, notation)
    if cards.is_text_frame and (cards.size == 1 or has_stray_hands(cards.array, notation)):
        return join_columns(cards, "the hand", 1)
    return cards


def read_shared(given: CardsLike, part: Part, shape: Index, notation: Notation) -> Cards:
    """Read the boards or dead cards of hands whose leading axes are `shape`.

    The columns of a text frame are joined, unless the hands have two leading axes and each cell fits one of them.
    """
    with within(part):
        cards = read_cards(given, notation)
    if not cards.is_text_frame:
        return cards
    if len(shape) != 2:
        return join_columns(cards, part)
    has_cell_each = cards.shape[1] == shape[1] or 1 in (cards.shape[1], shape[1])
    if has_cell_each and (
        not part.endswith("board") or not np.isin((cards.array != NO_CARD).sum(axis=2), (1, 2)).any()
    ):
        return cards
    if notation.lone_cards and cards.shape[1] == shape[1] > 1:
        raise CardError(
            f"the board: its {shape[1]} columns could be the parts of one board, or a board for each column of hands: "
            "join them into one column, or pass an array of whole boards"
        )
    joined = join_columns(cards, part)
    return Cards(joined.array[:, None], lambda index: list(joined.values(index[:1])), notation=notation)
