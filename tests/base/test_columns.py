"""Columns of lists, names, categories and floats, and long columns, which are read a slab at a time."""

import gc
import tracemalloc

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import pokereval as pe
from pokereval._base import slabs
from pokereval._base.frames import tabular
from support import from_polars, python

pytestmark = pytest.mark.sanitize

CARDS = pe.deal(300, 7, seed=1)
LISTS = [row[: 5 + at % 3] for at, row in enumerate(CARDS.tolist())]
NAMES = [pe.format_cards(row).split() for row in LISTS]
TEXTS = [" ".join(row) for row in NAMES]
RANKS = [pe.rank(text) for text in TEXTS]
HOLDERS = {
    "arrow": lambda array: array,
    "sliced": lambda array: pa.concat_arrays([array[:3], array])[3:],
    "chunks": lambda array: pa.chunked_array([array[:11], array[:0], array[11:]]),
    "pandas on Arrow": lambda array: pd.Series(array, dtype=pd.ArrowDtype(array.type)),
    "polars": from_polars("Series"),
    "narwhals": lambda array: nw.from_native(pa.chunked_array([array]), series_only=True),
}
KINDS = {
    "bytes": (LISTS, pa.list_(pa.uint8())),
    "int64": (LISTS, pa.large_list(pa.int64())),
    "padded with nulls": ([[*row, None, None][:7] for row in LISTS], pa.list_(pa.int16(), 7)),
    "padded with NO_CARD": ([[*row, 255, 255][:7] for row in LISTS], pa.list_(pa.int32(), 7)),
    "names": (NAMES, pa.list_(pa.string())),
    "names, suit first": ([[name[::-1] for name in row] for row in NAMES], pa.list_(pa.large_string())),
    "names as categories": (NAMES, pa.list_(pa.dictionary(pa.int8(), pa.string()))),
    "categories": (TEXTS, pa.dictionary(pa.int16(), pa.string())),
}


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
@pytest.mark.parametrize(("rows", "kind"), KINDS.values(), ids=KINDS)
def test_a_hand_in_each_entry(hold, rows, kind):
    assert pe.rank(hold(pa.array(rows, kind))).tolist() == RANKS
    with_null = hold(pa.array([*rows[:70], None, *rows[71:]], kind))
    assert pe.rank(with_null, on_error="keep").tolist() == [*RANKS[:70], -1, *RANKS[71:]]
    assert pe.rank(with_null[13:99], on_error="keep").tolist() == [*RANKS[13:70], -1, *RANKS[71:99]]
    with pytest.raises(pe.CardError, match="hand 70: .*not 0"):
        pe.rank(with_null)


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ([0, 1, 2, 3, 260], "260 is not a card"),
        ([0, 1, 2, 3, -1], "-1 is not a card"),
        ([0, 1, 2, None, 4, 5], "NO_CARD"),
        (list(range(60)), "60 cards"),
        (["As", "Ks", "Qs", "Js", "Xx"], "cannot read 'Xx'"),
        (["As", "Ks", "Qs", "Js", "Ts9s"], "not one card"),
        (["As", "Ks", "Qs", "Js", "ST"], "rank first"),
    ],
)
def test_a_bad_list(hand, cause):
    rows = NAMES if isinstance(hand[0], str) else LISTS
    column = pa.array([*rows[:40], hand, *rows[41:]])
    assert pe.rank(column, on_error="keep").tolist() == [*RANKS[:40], -1, *RANKS[41:]]
    with pytest.raises(pe.CardError, match=f"hand 40: .*{cause}"):
        pe.rank(column)


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
def test_lists_of_one_length_serve_as_seats(hold):
    cards = pe.deal(40, 9, seed=2).astype(np.int64)
    first, second, board = (
        pa.FixedSizeListArray.from_arrays(part.ravel(), part.shape[1]) for part in np.split(cards, [2, 4], axis=1)
    )
    expected = pe.showdown(cards[:, :4].reshape(-1, 2, 2), cards[:, 4:])
    assert np.array_equal(pe.showdown(pa.table({"a": first, "b": second}), hold(board)), expected)


def test_other_holders_of_text():
    polars = pytest.importorskip("polars")
    for column in (
        pd.Index(TEXTS),
        pd.Categorical(TEXTS),
        pd.array(TEXTS, "string[python]"),
        polars.Series(TEXTS, dtype=polars.Object),
        polars.Series(TEXTS, dtype=polars.Enum(TEXTS)),
        polars.concat([polars.Series(TEXTS[:9]), polars.Series(TEXTS[9:])], rechunk=False),
        pa.array(TEXTS, pa.string_view()),
    ):
        assert pe.rank(column).tolist() == RANKS
    assert pe.rank(pd.Series([TEXTS[0], 5], dtype="category"), on_error="keep").tolist() == [RANKS[0], -1]
    with pytest.raises(TypeError, match="LazyFrame is lazy"):
        pe.rank(polars.LazyFrame({"hand": TEXTS}))


def test_a_pandas_index_is_no_card():
    frame = pd.DataFrame(CARDS[:3, :5], columns=list("abcde"), index=[46, 3, 47])
    expected = pe.rank(CARDS[:3, :5]).tolist()
    table = pa.Table.from_pandas(frame)
    named = pa.Table.from_pandas(frame.rename_axis("hand number"))
    for given in (table, named, *named.to_batches(), from_polars("DataFrame")(table)):
        assert pe.rank(given).tolist() == expected
    assert pe.icm(named, [1]).shape == (3, 5)
    chosen = named.select(["hand number", *"abcd"])
    with pytest.raises(pe.PokerError, match="'hand number' was the index"):
        pe.rank(chosen)
    assert pe.parse_cards(chosen.replace_schema_metadata(), on_error="keep").shape == (3, 5)


@pytest.mark.kernel
def test_whole_floats_are_cards_in_a_frame():
    boards = pd.DataFrame({"a": [0, 1], "b": [5, 6], "c": [10, 11], "turn": [15, None], "river": [None, None]})
    expected = [pe.rank("AsKs", [0, 5, 10, 15]), pe.rank("AsKs", [1, 6, 11])]
    for given in (boards, boards.astype(np.float32), boards.astype("category"), pa.Table.from_pandas(boards)):
        assert pe.rank("AsKs", given).tolist() == expected
    assert pe.rank("AsKs", boards.astype(float).iloc[1]) == expected[1]
    for number, shown in ((15.5, "15.5"), (-1.0, "-1"), (271.0, "271"), (np.inf, "inf")):
        with pytest.raises(pe.CardError, match=f"hand 1: the board: {shown} is not a card"):
            pe.rank("AsKs", boards.assign(turn=[15, number]))


@pytest.mark.kernel
def test_only_whole_floats_are_cards():
    cards = [*range(52), -0.0]
    others = [0.5, -0.5, 1e-300, 50.999999999, -3, 53, 256, 259, 2.0**32 + 3, 2.0**52 + 3, -(2.0**52), 1e300, -np.inf]
    frame = pd.DataFrame({"card": [*cards, *others, np.nan] * 3, "none": np.nan})
    expected = [*range(52), 0, *[pe.NO_CARD] * (len(others) + 1)] * 3
    assert pe.parse_cards(frame, on_error="keep")[:, 0].tolist() == expected
    for number in others:
        with pytest.raises(pe.CardError, match="is not a card"):
            pe.parse_cards(pd.DataFrame({"card": [1.0] * 70 + [number] + [1.0] * 70}))


def test_a_frame_of_numbers_may_mix_streets():
    assert pe.rank(pd.DataFrame([[*row, None, None][:7] for row in LISTS])).tolist() == RANKS


def test_a_view_outlives_the_column():
    numbers = tabular(pa.array(range(100_000))).values()
    gc.collect()
    assert pa.total_allocated_bytes() >= numbers.nbytes
    assert numbers.sum() == 99_999 * 50_000


def test_frames_need_no_pyarrow_and_arrays_no_narwhals():
    code = """
import sys
sys.modules["pyarrow"] = None
pe.rank(pe.deal(9999, 7)), pe.showdown([["AsKs", "QdQc"]], ["Kh9s4d2c9d"])
print("narwhals" in sys.modules)
import pandas as pd
boards = pd.DataFrame({"a": [0, 0], "b": [5, 5], "c": [30, 30], "d": [40, None]}).convert_dtypes()
print(*pe.rank(pd.Series(["AsKs", "AsKs"], dtype="category"), boards))
"""
    assert python(code).split() == ["False", *(str(pe.rank("AsKs", [0, 5, 30, 40][:size])) for size in (4, 3))]


def polars_categories(texts):
    return from_polars("Series")(texts).cast(pytest.importorskip("polars").Categorical)


@pytest.fixture
def small_slabs(monkeypatch):
    monkeypatch.setattr(slabs, "SLAB", 64)


@pytest.mark.parametrize("make", [list, np.array, pa.array, pd.Series, polars_categories])
@pytest.mark.parametrize("workers", [1, 3])
def test_slabs_give_what_the_whole_does(small_slabs, make, workers):
    own, boards = make(pe.format_cards(CARDS[:, :2]).tolist()), make([text[6:] for text in TEXTS])
    assert pe.rank(own, boards, workers=workers).tolist() == RANKS
    assert pe.rank(own, CARDS[:, 2:], workers=workers).tolist() == pe.rank(CARDS).tolist()
    assert pe.evaluate_many(own, boards, workers=workers) == pe.evaluate_many(CARDS[:, :2], pe.parse_cards(boards))
    assert pe.classify(own, boards, workers=workers) == pe.classify(CARDS[:, :2], pe.parse_cards(boards))
    out = np.zeros(600, np.int16)[::2]
    assert pe.rank(own, boards, out=out, workers=workers) is out and out.tolist() == RANKS


def test_slabs_change_no_error_and_no_meaning(small_slabs):
    with pytest.raises(pe.CardError, match="hand 250: As appears twice"):
        pe.rank(pa.array([*TEXTS[:250], "AsAsKsQsJs", *TEXTS[251:]]))
    with pytest.raises(pe.CardError, match="leading axes"):
        pe.rank(pa.array(["AsKs"] * 300), ["2c3c4c"] * 60)
    with pytest.raises(pe.PokerError, match="out must be"):
        pe.rank(pa.array(TEXTS), out=np.zeros(301, np.int16))
    cells = pd.DataFrame({"a": ["As"] * 299 + ["AsKs"], "b": ["Kd"] * 300})
    assert pe.rank(cells, game="any").shape == (300, 2)


@pytest.mark.parametrize("kind", ["texts", "objects", "lists", "numbers"])
def test_memory_does_not_grow_with_the_rows(monkeypatch, kind):
    monkeypatch.setattr(slabs, "SLAB", 4096)
    cards = np.tile(CARDS, (1000, 1))
    given = {
        "texts": lambda: pa.array(TEXTS * 1000),
        "objects": lambda: pd.Series(TEXTS * 1000, dtype="string[python]"),
        "lists": lambda: pa.array(LISTS * 1000),
        "numbers": lambda: pd.DataFrame(cards.astype(np.int64)),
    }[kind]()
    out = pe.rank(given)
    tracemalloc.start()
    pe.rank(given, out=out, workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(cards)
