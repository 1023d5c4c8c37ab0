"""Reads the cards in a pandas, Polars or Arrow column."""

from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.frames import holds_integers, library_of, nulls_of, values_of
from pokereval._cards.names import NO_CARD
from pokereval._cards.notation import Notation
from pokereval._native.cards.text import PaddedHands

# Rows between checks for Ctrl-C.
SLICE = 1 << 18


def card_numbers(column: Any) -> NDArray[Any]:
    """Read a column of integers or of nothing but nulls, with NO_CARD for each null."""
    if not holds_integers(column):
        return np.full(len(column), NO_CARD, np.uint8)
    values, nulls = values_of(column), nulls_of(column)
    if not nulls.any():
        return values
    return np.where(nulls, NO_CARD, values.astype(np.promote_types(values.dtype, np.uint8)))


def _as_arrow(column: Any) -> Any:
    """The column's Arrow data, or None where it keeps Python objects."""
    library = library_of(column)
    if library == "polars":
        return column.to_arrow() if find_spec("pyarrow") else None
    if library == "pandas":
        values = getattr(column, "array", column)
        return values.__arrow_array__() if type(values).__name__.startswith("Arrow") else None
    return column


def read_column(column: Any, notation: Notation) -> PaddedHands:
    """One hand a row."""
    hands = PaddedHands(len(column), notation.jokers, notation.ranges)
    arrow = _as_arrow(column)
    if arrow is None:
        values = column.to_list() if library_of(column) == "polars" else np.asarray(column, object).tolist()
        hands.add_objects(values)
        return hands
    for chunk in getattr(arrow, "chunks", [arrow]):
        for start in range(0, len(chunk), SLICE):
            _add_arrow(hands, chunk.slice(start, SLICE))
    return hands


def _add_arrow(hands: PaddedHands, texts: Any) -> None:
    import pyarrow as pa

    if pa.types.is_dictionary(texts.type):
        values = texts.dictionary
        texts = (values.cast(pa.large_string()) if "string" in str(values.type) else values).take(texts.indices)
    if str(texts.type) not in ("string", "large_string", "string_view", "null"):
        hands.add_objects(texts.to_pylist())
        return
    texts = texts.cast(pa.large_string())
    if texts.null_count:
        texts = texts.fill_null("")
    _, offsets, letters = texts.buffers()
    hands.add_utf8(
        np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset), np.frombuffer(letters or b"", np.uint8)
    )
