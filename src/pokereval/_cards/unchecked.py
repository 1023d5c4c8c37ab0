"""Cards as they are behind the door: an array, and a way back to what was written."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index
from pokereval._base.types import Bytes
from pokereval._cards.entries import MOST_CARDS, entry_values
from pokereval._cards.names import JOKER, NO_CARD, PADDING
from pokereval._cards.notation import USUAL, Notation

_PLAIN = frozenset([*range(52), NO_CARD])


class Cards(NamedTuple):
    """Hands that are not checked yet. A hand that could not be read holds a value that every kernel refuses."""

    array: NDArray[Any]
    entry: Callable[[Index], object] | None = None  # what was written at an index, where `array` is not that itself
    is_text_frame: bool = False  # then the array is (rows, columns, cards), and the columns may need joining
    notation: Notation = USUAL

    @property
    def is_padded(self) -> bool:
        """Whether hands may differ in length, as all but an array's may. Only then may padding in own cards be ours."""
        return self.entry is not None

    @property
    def shape(self) -> Index:
        return self.array.shape[:-1]

    @property
    def size(self) -> int:
        return int(self.array.shape[-1])

    def values(self, index: Index) -> bytes:
        """The hand at an index of the broadcast shape, as given. Raises if it cannot be read."""
        index = tuple(i if size > 1 else 0 for i, size in zip(index, self.shape, strict=False))
        row = self.array[index].tolist()
        if _PLAIN.issuperset(row) and NO_CARD not in (cards := bytes(row).rstrip(PADDING)):
            return cards if self.is_padded else bytes(row)
        return entry_values(self.entry(index) if self.entry else row, self.notation.jokers)


def from_integers(array: NDArray[Any], notation: Notation) -> Cards:
    if array.shape[-1] > MOST_CARDS:
        raise CardError(f"the last axis holds the cards of one hand, but the array has shape {array.shape}")
    return Cards(array, notation=notation)


def has_stray_hands(cells: Bytes, notation: Notation) -> bool:
    """Whether bad rows are kept and most cells are single cards, so that each longer cell spoils only its row."""
    if not notation.keeps_bad or notation.lone_cards or cells.shape[-1] < 2:
        return False
    return bool(2 * np.count_nonzero(cells[..., 1] != NO_CARD) < np.count_nonzero(cells[..., 0] < JOKER))
