import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import pokereval as pe

COLUMNS = {
    "pandas objects": lambda texts: pd.Series([np.nan if text is None else text for text in texts], dtype=object),
    "pandas strings": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas on Arrow": lambda texts: pd.Series(texts, dtype="string[pyarrow]", index=range(len(texts), 0, -1)),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "polars": pl.Series,
    "polars categories": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow sliced": lambda texts: pa.array(["junk", *texts]).slice(1),
    "arrow chunks": lambda texts: pa.chunked_array([texts[:1], [], texts[1:]], pa.large_string()),
    "arrow dictionary": lambda texts: pa.array(texts).dictionary_encode(),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_columns(column):
    cards = pe.deal(100, 7, seed=1)
    holes, boards = pe.format_cards(cards[:, :2], symbols=True).tolist(), pe.format_cards(cards[:, 2:]).tolist()
    assert np.array_equal(pe.rank(column(holes), column(boards)), pe.rank(cards))
    assert pe.parse_cards(column(["As", None, "Kd"])).tolist() == [[51], [255], [45]]
    holes[70] = "As Xx"
    with pytest.raises(pe.CardError, match="hand 70: cannot read 'Xx'"):
        pe.rank(column(holes), column(boards))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_frames_with_null_seats_and_boards(frame):
    seats = {"a": ["AsKs", "AsKs"], "b": ["QdQc", None], "c": [None, "7h6h"]}
    rows, boards = list(zip(*seats.values(), strict=True)), frame({"board": [None, "Kh9s4d"]})["board"]
    expected = [[*pe.equity(["AsKs", "QdQc"]).equity, 0], np.insert(pe.equity(["AsKs", "7h6h"], "Kh9s4d").equity, 1, 0)]
    np.testing.assert_allclose(pe.equity_many(frame(seats), boards), expected)
    assert pe.showdown(frame(seats), "2c5h8d9hJs").tolist() == pe.showdown(rows, "2c5h8d9hJs").tolist()
    assert pe.showdown(rows, "2c5h8d9hJs").tolist() == [[0, 1, 0], [0, 0, 1]]
    with pytest.raises(pe.CardError, match="list of columns"):
        pe.equity_many([frame(seats)["a"], frame(seats)["b"]])


def test_a_frame_of_integers_has_a_card_a_column():
    cards = pe.deal(10, 7, seed=1)
    assert np.array_equal(pe.rank(pd.DataFrame(cards)), pe.rank(cards))
