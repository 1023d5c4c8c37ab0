"""The forms in which people have cards. Each makes one from packed bytes: (rows, cards) or (rows, seats, cards)."""

from collections.abc import Callable
from typing import NamedTuple

import dask.array as da
import numpy as np
import polars as pl
import pyarrow as pa

import pokereval as pe

NAMES = pa.array(pe.format_cards(np.arange(52)[:, None]).tolist())
TEXTS = np.array([*NAMES.to_pylist(), *[""] * 204])


class Form(NamedTuple):
    family: str  # forms are compared within their family
    make: Callable
    takes_seats: bool = True


def arrow_lists(cards, kind=np.uint8):
    """A list for each row, without its padding."""
    is_card = cards != pe.NO_CARD
    ends = np.concatenate([[0], is_card.sum(axis=1).cumsum()])
    return pa.LargeListArray.from_arrays(ends, cards[is_card].astype(kind))


def arrow_names(cards):
    lists = arrow_lists(cards)
    return pa.LargeListArray.from_arrays(lists.offsets, NAMES.take(lists.values))


def arrow_text(cards):
    return pl.Series(arrow_names(cards)).list.join("").to_arrow()


def numpy_text(cards):
    return np.ascontiguousarray(TEXTS[cards]).view(f"U{2 * cards.shape[-1]}")[..., 0]


def card_a_column(cards, kind):
    columns = [pa.array(column.astype(kind), mask=column == pe.NO_CARD) for column in cards.T]
    return pa.table(columns, names=[f"c{at}" for at in range(len(columns))])


def name_a_column(cards):
    numbers = card_a_column(cards, np.uint8)
    return pa.table([NAMES.take(column) for column in numbers.columns], names=numbers.column_names)


def by_seat(make_column, convert=lambda data: data):
    """A column, or where there are seats a frame with a column for each."""

    def make(cards):
        if cards.ndim == 2:
            return convert(make_column(cards))
        return convert(pa.table({f"seat{seat}": make_column(cards[:, seat]) for seat in range(cards.shape[1])}))

    return make


def to_polars(data):
    return pl.DataFrame(data) if isinstance(data, pa.Table) else pl.Series(data)


def to_pandas(kind):
    return lambda data: data.to_pandas().astype(kind)


def sliced(cards):
    return np.concatenate([cards, cards], axis=-1)[..., : cards.shape[-1]]


def fixed_lists(cards):
    return pa.FixedSizeListArray.from_arrays(cards.ravel(), cards.shape[1])


FORMS = {
    "uint8": Form("integers", np.ascontiguousarray),
    "int16": Form("integers", lambda cards: cards.astype(np.int16)),
    "int32": Form("integers", lambda cards: cards.astype(np.int32)),
    "int64": Form("integers", lambda cards: cards.astype(np.int64)),
    "uint8, a slice": Form("integers", sliced),
    "uint8 by column": Form("integers", np.asfortranarray),
    "int64 by column": Form("integers", lambda cards: np.asfortranarray(cards, np.int64)),
    "Arrow fixed lists": Form("integers", by_seat(fixed_lists)),
    "Arrow lists": Form("integers", by_seat(arrow_lists)),
    "Polars Array": Form("integers", by_seat(fixed_lists, to_polars)),
    "Polars List of Int64": Form("integers", by_seat(lambda cards: arrow_lists(cards, np.int64), to_polars)),
    "Polars, a uint8 a column": Form("integers", lambda cards: to_polars(card_a_column(cards, np.uint8)), False),
    "pandas, a number a column": Form("integers", lambda cards: card_a_column(cards, np.int64).to_pandas(), False),
    "Arrow text": Form("text", by_seat(arrow_text)),
    "Polars text": Form("text", by_seat(arrow_text, to_polars)),
    "pandas text": Form("text", by_seat(arrow_text, to_pandas("string[pyarrow]"))),
    "pandas objects": Form("text", by_seat(arrow_text, to_pandas(object))),
    "pandas categories": Form("text", by_seat(arrow_text, to_pandas("category"))),
    "Polars categories": Form("text", by_seat(arrow_text, lambda data: to_polars(data).cast(pl.Categorical))),
    "Polars lists of names": Form("text", by_seat(arrow_names, to_polars)),
    "Polars, a name a column": Form("text", lambda cards: to_polars(name_a_column(cards)), False),
    "NumPy text": Form("text", numpy_text),
    "a list of texts": Form("text", lambda cards: numpy_text(cards).tolist()),
    # These two pay a price of their own, for an object a card and for a scheduler.
    "lists of ints": Form("Python lists", lambda cards: cards.tolist()),
    "Dask": Form("Dask", lambda cards: da.from_array(cards, (1 << 18, *cards.shape[1:]), name=False)),
}


def as_file(hands, boards, path):
    """Write a Parquet or CSV file with a column for each seat, and give the options of `batch` that name them."""
    seats = hands if hands.ndim == 3 else hands[:, None]
    columns = {f"seat{seat}": arrow_text(seats[:, seat]) for seat in range(seats.shape[1])}
    options = ["--hands", ",".join(columns)]
    if boards is not None:
        columns["board"] = arrow_text(boards)
        options += ["--board", "board"]
    frame = pa.table(columns).to_pandas()
    frame.to_csv(path, index=False) if path.suffix == ".csv" else frame.to_parquet(path)
    return options
