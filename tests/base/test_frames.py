import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import pokereval as pe
from support import from_polars

pytestmark = pytest.mark.sanitize

COLUMNS = {
    "pandas objects": lambda texts: pd.Series([np.nan if text is None else text for text in texts], dtype=object),
    "pandas strings": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas on Arrow": lambda texts: pd.Series(texts, dtype="string[pyarrow]", index=range(len(texts), 0, -1)),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "polars": from_polars("Series"),
    "polars categories": lambda texts: from_polars("Series")(texts).cast(pytest.importorskip("polars").Categorical),
    "arrow": pa.array,
    "arrow sliced": lambda texts: pa.array(["junk", *texts]).slice(1),
    "arrow chunks": lambda texts: pa.chunked_array([texts[:1], [], texts[1:]], pa.large_string()),
    "arrow dictionary": lambda texts: pa.array(texts).dictionary_encode(),
}


@pytest.mark.kernel
@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_columns(column):
    cards = pe.deal(100, 7, seed=1)
    holes, boards = pe.format_cards(cards[:, :2], symbols=True).tolist(), pe.format_cards(cards[:, 2:]).tolist()
    assert np.array_equal(pe.rank(column(holes), column(boards)), pe.rank(cards))
    assert pe.parse_cards(column(["As", None, "Kd"])).tolist() == [[51], [255], [45]]
    holes[70] = "As Xx"
    with pytest.raises(pe.CardError, match="hand 70: cannot read 'Xx'"):
        pe.rank(column(holes), column(boards))


@pytest.mark.kernel
@pytest.mark.parametrize("frame", [pd.DataFrame, from_polars("DataFrame"), pa.table])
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


FRAMES = [pd.DataFrame, from_polars("DataFrame"), pa.table]
BOARDS = {"flop": ["Kh9s4d", "Kh9s4d", None], "turn": ["2c", "-", None], "river": ["9d", None, "NA"]}


@pytest.mark.parametrize("frame", FRAMES)
def test_one_card_a_text_column_is_a_hand(frame):
    cards = pe.deal(50, 7, seed=1)
    texts = {f"c{i}": pe.format_cards(cards[:, [i]]).tolist() for i in range(7)}
    holes, boards = frame(dict([*texts.items()][:2])), frame(dict([*texts.items()][2:]))
    assert pe.rank(frame(texts)).tolist() == pe.rank(holes, boards).tolist() == pe.rank(cards).tolist()
    assert np.array_equal(pe.combo_index(holes), pe.combo_index(cards[:, :2]))
    assert pe.parse_cards(holes).shape == (50, 2, 1)
    texts["c3"][9] = None
    with pytest.raises(pe.CardError, match="hand 9: cell 4 of 7 is empty"):
        pe.rank(frame(texts))


@pytest.mark.kernel
@pytest.mark.parametrize("frame", FRAMES)
def test_streets_in_columns_are_a_board(frame):
    seats, dead = (
        frame({"a": ["AsKs"] * 3, "b": ["QdQc"] * 3}),
        frame({"x": [None, "3c", "3c"], "y": ["Qh", None, "Qh"]}),
    )
    expected = pe.equity_many(seats, ["Kh9s4d2c9d", "Kh9s4d", None], dead=[["Qh"], ["3c"], ["3c", "Qh"]])
    assert np.array_equal(pe.equity_many(seats, frame(BOARDS), dead=dead), expected)
    boards = frame({street: cells[:2] for street, cells in BOARDS.items()})
    assert pe.rank([["AsKs", "QdQc"]] * 2, boards)[:, 0].tolist() == [4830, 3886]
    for bad, cause in [({"river": ["9d", "9d", None]}, "cell 2 of 3 is empty"), ({"flop": ["Kh9s"] * 3}, "flop has 2")]:
        with pytest.raises(pe.CardError, match=cause):
            pe.equity_many(seats, frame(BOARDS | bad))


def test_a_frame_with_a_hand_and_a_board_a_cell_is_not_joined():
    hands, boards = pd.DataFrame([["AsKs", "QdQc"]]), pd.DataFrame([["2c3c4c", "7h8h9h"]])
    assert pe.rank(hands, boards).tolist() == [[pe.rank("AsKs2c3c4c"), pe.rank("QdQc7h8h9h")]]


TYPED = {
    "nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "pandas on Arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": from_polars("DataFrame"),
    "arrow": pa.table,
}


@pytest.mark.kernel
@pytest.mark.parametrize("frame", TYPED.values(), ids=TYPED)
def test_nullable_columns_give_their_values(frame):
    boards = frame({"a": [0, 0], "b": [5, 5], "c": [30, 30], "d": [40, None], "e": [None, None]})
    assert pe.rank(["AsKs"] * 2, boards).tolist() == [pe.rank("AsKs", [0, 5, 30, 40]), pe.rank("AsKs", [0, 5, 30])]
    hands, board = [["AsAd", "KsKd"]] * 2, "2c7d9hJs3c"
    bets, folded = frame({"a": [5, 7], "b": [5, 9]}), frame({"a": [False, True], "b": [False, False]})
    assert pe.settle_many(bets, hands, board, folded=folded).tolist() == [[10, 0], [0, 16]]
    assert pe.all_in_ev(bets, hands, board, folded=folded).tolist() == [[10, 0], [0, 16]]
    assert pe.settle(bets["b"], hands[0], board, folded=folded["b"]).payouts == (10, 4)
    assert pe.category(bets["a"]).tolist() == [0, 0]
    with pytest.raises(pe.PotError, match="row 1: bets, column 0 is null"):
        pe.settle_many(frame({"a": [5, None], "b": [5, 9]}), hands, board)


@pytest.mark.kernel
def test_small_and_unsigned_integers_keep_their_values():
    columns = [
        pd.array([card], kind) for card, kind in zip([0, 5, 30, None], ["UInt64", "Int8", "UInt8", "Int8"], strict=True)
    ]
    assert pe.parse_cards(pd.DataFrame(dict(enumerate(columns)))).tolist() == [[0, 5, 30, 255]]


def test_pandas_inputs_in_a_different_order_are_refused():
    rows = pd.DataFrame({"a": ["AsKs", "7h7d"], "b": ["QdQc", "AcKd"], "board": ["2c3c4c5d9h"] * 2, "x": 1, "y": 1})
    turned = rows[::-1]
    for call in [
        lambda: pe.rank(rows["a"], turned["board"]),
        lambda: pe.showdown(rows[["a", "b"]], turned["board"]),
        lambda: pe.equity_many(rows[["a", "b"]], dead=turned["board"]),
        lambda: pe.all_in_ev(turned[["x", "y"]], rows[["a", "b"]]),
        lambda: pe.settle_many(rows[["x", "y"]], rows[["a", "b"]], rows["board"], button=turned["x"]),
        lambda: pe.settle(turned["x"], rows["a"], "2c3c4c5d9h"),
        lambda: pe.Table(turned["x"], holes=rows["a"]),
    ]:
        with pytest.raises(pe.PokerError, match="same index labels in a different order"):
            call()
    assert len(pe.rank(turned["a"], turned["board"])) == len(pe.rank(rows["a"], rows["board"].set_axis([7, 8]))) == 2
