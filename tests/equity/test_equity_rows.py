"""`equity_many` with ranges, one hand or line-up on many boards, and the weights of `combo_equities`."""

import gc
import json
import pickle
import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pytest

import pokereval as pe
from support import from_polars, tricky_table

OTHERS = {
    "holdem": ["random", "QQ+,AK", "22+:0.3,A2s+", "AsAh,2c2d", pe.Range("JTs,99"), None, None],
    "shortdeck": ["random", "QQ+,AK:0.5", None],
    "omaha8": ["AA:xxyy", pe.OmahaRange("KK23"), None, None],
    "stud": ["random", None, None],
}


def by_equity(seats, board, dead=None, game="holdem"):
    live, found = [seat for seat, player in enumerate(seats) if player is not None], np.zeros(len(seats))
    try:
        found[live] = pe.equity([seats[seat] for seat in live], board, dead=dead, game=game, method="exact").equity
    except pe.RangeError:
        found[:] = np.nan
    return found


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("shortdeck", 2), ("omaha8", 4), ("stud", 6)])
def test_each_row_is_what_equity_gives(rng, game, size):
    rows, boards, dead = [], [], []
    while len(rows) < (60 if size == 2 else 15):
        hands, board, gone = tricky_table(rng, game, size, 3, rng.choice([3, 4, 4, 5, 5]), 30 * (game == "stud") or 1)
        seats = [rng.choice(OTHERS[game]) if rng.random() < 0.6 else pe.format_cards(own) for own in hands]
        if seats.count(None) < 2 and (size == 2 or seats.count("random") + seats.count("AA:xxyy") < 2):
            rows, boards, dead = (
                [*rows, seats],
                [*boards, board],
                [*dead, gone[: rng.choice([0, 30]) or 28 * (size == 6)]],
            )
    expected = [by_equity(*row, game) for row in zip(rows, boards, dead, strict=True)]
    np.testing.assert_allclose(pe.equity_many(rows, boards, dead=dead, game=game), expected, rtol=0, atol=1e-11)


ROWS = [["AsKs", "QQ+,AK", None], ["random", "7h7d", "Ad??"], ["AA", "AA", "AA"], ["QhJh", None, "2c2d"]]
BOARDS = ["Kh9s4d", "Kh9s4d2c", "Kh9s4d2c5h", "Kh9s4d"]


def as_columns(rows):
    return dict(zip("abc", map(list, zip(*rows, strict=True)), strict=True))


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda rows: np.array(rows, object),
        lambda rows: np.array([[cell or "" for cell in row] for row in rows]),
        lambda rows: np.array([[cell or "" for cell in row] for row in rows], "S"),
        pd.DataFrame,
        lambda rows: pd.DataFrame(rows).astype("category"),
        lambda rows: from_polars("DataFrame")(as_columns(rows)),
        lambda rows: pa.table(as_columns(rows)),
        lambda rows: da.from_array(np.array(rows, object), (3, 3)),
    ],
)
def test_every_form_of_rows(form):
    expected = list(map(by_equity, ROWS, BOARDS))
    assert np.isnan(expected).any(axis=1).tolist() == [False, False, True, False]
    np.testing.assert_allclose(np.asarray(pe.equity_many(form(ROWS), BOARDS)), expected, rtol=0, atol=1e-12)
    with pytest.raises(pe.RangeError, match="spot 3: seat 2: 'QQQ'") as caught:
        np.asarray(pe.equity_many(form([*ROWS[:3], ["QhJh", None, "QQQ"]]), BOARDS))
    # Before ranges were read, this was bad cards, and callers catch it as that.
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), pe.CardError) and caught.value.index == (3,)


@pytest.mark.parametrize("form", [list, pd.DataFrame])
def test_ranges_by_row_with_lazy_boards(form):
    lazy = da.from_array(np.array(BOARDS), 3)
    np.testing.assert_array_equal(pe.equity_many(form(ROWS), lazy).compute(), pe.equity_many(ROWS, BOARDS))
    found = pe.equity_against(["AsKs"] * 4, lazy, opponents=pd.Series(["QQ+", "2"] * 2)).compute()
    assert found[1] == pe.equity_against("AsKs", BOARDS[1], opponents=2)


def test_ranges_that_fit_too_rarely_to_sample_are_counted():
    faint = pe.Range(np.where(pe.COMBOS.max(axis=1) == 51, 1, 1e-9))
    np.testing.assert_allclose(pe.equity_many([faint] * 3, ["Kh9s4d2c"], stderr=0.01), 1 / 3, rtol=0, atol=1e-9)


def test_a_frame_of_nothing_but_ranges():
    frame = pd.DataFrame([["QQ+", "AK"], ["random", "22+"]])
    expected = [by_equity(row, "Kh9s4d") for row in frame.to_numpy()]
    np.testing.assert_allclose(pe.equity_many(frame, "Kh9s4d"), expected)
    np.testing.assert_allclose(pe.equity_many(frame.iloc[0], "Kh9s4d"), expected[0])
    assert pe.equity_many(frame.iloc[:0], "Kh9s4d").shape == (0, 2)


@pytest.mark.parametrize("players", [["QQ+,AK", "22+,A2s+"], [pe.Range("QQ+"), [0, 1], "random"], ["AsQs", "KdQd"]])
def test_one_line_up_on_many_boards(players):
    boards = ["Kh9s4d", "7h8h9h6h", "AhAdAcKh2h", None] if len(players) == 2 else ["Kh9s4d", "7h8h9h6h"]
    expected = [by_equity(players, board) for board in boards]
    np.testing.assert_allclose(pe.equity_many(players, boards), expected, rtol=0, atol=1e-12)
    lazy = da.from_array(pe.parse_cards(boards), 1)
    np.testing.assert_allclose(pe.equity_many(players, lazy).compute(scheduler="sync"), expected, rtol=0, atol=1e-12)
    assert pe.equity_many(players, np.zeros((0, 3), int)).shape == (0, len(players))


@pytest.mark.parametrize("lazily", [np.asarray, lambda boards: da.from_array(boards, (2, 5))])
def test_one_hand_or_table_goes_with_many_boards_in_every_call(lazily):
    boards, table = pe.deal(5, 5, dead="AsKs QdQc", seed=1), ["AsKs", "QdQc"]
    calls = [
        lambda board: pe.rank("AsKs", board),
        lambda board: pe.showdown(table, board),
        lambda board: pe.classify("AsKs", board).made,
        lambda board: pe.all_in_ev([10, 20], table, board),
        lambda board: pe.settle_many([10, 20], table, board),
        lambda board: pe.SuitIndex(2, 5).index("AsKs", board),
    ]
    for call in calls:
        assert np.array_equal(np.asarray(call(lazily(boards))), list(map(call, boards)))
    with pytest.raises(pe.CardError, match="hand 1: As appears twice"):
        pe.rank("AsKs", ["2c3c4c", "2c3cAs"])


@pytest.mark.parametrize(
    ("row", "options", "cause"),
    [
        (["KhKs", "QQ+"], {}, "spot 1: seat 0: Kh appears twice"),
        (["QQ+", "Kh??"], {}, "spot 1: seat 1: Kh appears twice"),
        (["As??", "AsKs"], {}, r"spot 1: seat 1: As appears twice \(see seat 0\)"),
        (["QQ+", "none"], {}, "spot 1: equity needs 2 to 10 live seats, not 1"),
        (["QQ+", None], {}, "spot 1: equity needs 2 to 10 live seats, not 1"),
        (["QQ+", "AsKsQs"], {}, "spot 1: seat 1: holdem takes 2 own cards"),
        (["QQ+", pe.OmahaRange("AA")], {}, "spot 1: seat 1: holdem takes a Range"),
        (["QQ+", 3.5], {}, "spot 1: seat 1: 3.5 is not a hand"),
        (["QQ+", "AK"], {"dead": [None, "4d2c"]}, "spot 1: the dead cards: 4d appears twice"),
        (["QQ+", "AK"], {"stderr": 2}, "stderr must be"),
    ],
)
def test_bad_rows(row, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.equity_many([["AsKs", "random"], row, ["AsAs", "random"]][: 2 + (not options)], "Kh9s4d", **options)


def test_an_empty_range_cannot_be_dealt():
    assert np.isnan(pe.equity_many([pe.Range("none"), "random"], ["Kh9s4d", None])).all()


def test_too_much_work_is_refused_unless_it_may_be_sampled():
    players, boards = ["QQ+,AK", "random", "random", "random"], pe.deal(3, 3, seed=1)
    with pytest.raises(pe.PokerError, match=r"about \d+ (minutes|hours) of work .* give a stderr"):
        pe.equity_many(players, boards)
    found = pe.equity_many(players, boards, stderr=0.002, seed=1, workers=1)
    assert np.array_equal(found, pe.equity_many(players, boards, stderr=0.002, seed=1, workers=3))
    expected = [pe.equity(players, board, stderr=5e-4, seed=2).equity for board in boards]
    np.testing.assert_allclose(found, expected, rtol=0, atol=0.009)


def test_the_estimate_allows_for_dead_cards():
    hands, dead = ["AsKsQs", "2c2d3h", "7h8h9h"], pe.deal(1, 31, dead="AsKsQs 2c2d3h 7h8h9h", seed=1)[0]
    expected = pe.equity(hands, dead=dead, game="stud", method="exact").equity
    np.testing.assert_allclose(pe.equity_many([hands], dead=dead, game="stud")[0], expected)
    assert pe.equity_against(hands[0], opponents=hands[1:], dead=dead, game="stud") == pytest.approx(expected[0])


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("players", "board", "stderr"),
    [(["QQ+,AK", "22+,A2s+", "random", "7h6h"], "Kh9s4d2c", 0.002), (["AsKs", "QQ+,AK", "JJ-88"], None, 0.002)],
)
def test_rows_that_take_a_pilot_are_unbiased_and_within_their_error(players, board, stderr):
    errors = pe.equity_many([players] * 400, board, stderr=stderr, seed=1) - by_equity(players, board)
    assert 0.6 * stderr < errors.std(axis=0).max() < 1.08 * stderr
    assert (abs(errors.mean(axis=0)) <= 4 * errors.std(axis=0) / 20).all()


def test_memory_does_not_grow_with_the_rows():
    boards = pe.deal(1_000_000, 5, dead="AsKs", seed=1)
    pe.equity_many(["AsKs", "22+"], boards[:1])
    tracemalloc.start()
    found = pe.equity_many(["AsKs", "22+"], boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < found.nbytes + 4_000_000
    np.testing.assert_allclose(found[-1], by_equity(["AsKs", "22+"], boards[-1]))


@pytest.mark.kernel
@pytest.mark.parametrize("board", [None, "Kh9s4d", "Kh9s4d2c5h"])
@pytest.mark.parametrize("opponents", ["QQ+:0.5,AK:0.25", ["QQ+,AK:0.5", "JJ:0.5,AQs:0.1"]])
def test_weights_average_combos_into_the_equity_of_a_range(board, opponents):
    ours, players = pe.Range("AA,KK:0.4,AKs,A5s"), [opponents] if isinstance(opponents, str) else opponents
    if board is None and len(players) == 2:
        board = "2c3c4c7d"
    equities, weights = pe.combo_equities(board, opponents=opponents, return_weights=True)
    mean = np.average(np.nan_to_num(equities), weights=weights * ours.weights)
    assert mean == pytest.approx(pe.equity([ours, *players], board).equity[0], abs=1e-12)
    gone, lists = set(pe.parse_cards((board or "") + "AsAh")), [[*pe.Range(player)] for player in players]
    ways = [(gone, 1)]
    for hands in lists:
        dealt = [(set(pe.parse_cards(hand)), weight) for hand, weight in hands]
        ways = [(used | own, so_far * weight) for used, so_far in ways for own, weight in dealt if not used & own]
    assert weights[pe.combo_index("AsAh")] == pytest.approx(sum(weight for _, weight in ways))


def test_no_omaha_plan_outlives_its_rows():
    cards, ranges = pe.deal(12, 9, seed=1), np.array([f"!{rank}{rank}" for rank in "23456789TJQK"])
    pe.equity_against(cards[:1, :4], cards[:1, 4:], opponents="AA", game="omaha")
    gc.disable()
    tracemalloc.start()
    pe.equity_against(cards[:, :4], cards[:, 4:], opponents=ranges, game="omaha", workers=1)
    left, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    gc.enable()
    assert left < 1_000_000 and peak < 30_000_000


def test_weights_on_many_boards():
    boards, options = ["Kh9s4d", "AhAdAc2c"], {"opponents": "AA,KK:1e-300", "return_weights": True}
    expected = np.array([pe.combo_equities(board, **options) for board in boards]).swapaxes(0, 1)
    np.testing.assert_allclose(pe.combo_equities(boards, **options), expected)
    lazy = pe.combo_equities(da.from_array(pe.parse_cards(boards), 1), **options)
    np.testing.assert_allclose([part.compute(scheduler="sync") for part in lazy], expected)
    assert expected[0, 1, pe.combo_index("QsQh")] == pytest.approx(pe.equity(["QsQh", "KK"], boards[1]).equity[0])
    assert expected[1, 1, pe.combo_index("QsQh")] == pytest.approx(6e-300, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": 3}, "one or two opponents, not 3"),
        ({"opponents": ["AsAh,AsAd", "AsKs,AsQs"]}, "cannot all be dealt"),
        ({"opponents": ["AA", "AA"], "dead": "As"}, "opponent 0 .* and opponent 1 .* cannot all be dealt"),
        ({"opponents": ["QQ+", "QQQ"]}, "opponent 1: 'QQQ'"),
    ],
)
def test_combo_equities_refuses(options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.combo_equities("Kh9s4d", **options)


def test_batch_takes_ranges(cli, tmp_path):
    lines = ['AsKs,"QQ+,AK",,Kh9s4d', "random,7h7d,Ad??,Kh9s4d2c", "AA,AA,AA,Kh9s4d", "QhJh,QQQ,,Kh9s4d"]
    (tmp_path / "in.csv").write_text("\n".join(["a,b,c,board", *lines, "random,random,random,"]))
    common = ["batch", "in.csv", "-o", "out.csv", "--hands", "a,b,c", "--board", "board", "--on-error", "keep"]
    summary = json.loads(cli(*common, "--labels", "--json", "--stderr", "0.002", "--seed", "1")[1])
    assert (summary["rows"], summary["bad_rows"], summary["blocked_rows"]) == (5, 1, 1)
    rows = pyarrow.csv.read_csv(tmp_path / "out.csv").to_pydict()
    found = np.array([rows[f"{seat}_equity"] for seat in "abc"], float).T
    expected = [*map(by_equity, ROWS[:3], BOARDS), [np.nan] * 3, [1 / 3] * 3]
    np.testing.assert_allclose(found, expected, rtol=0, atol=0.008)
    assert rows["error"][3].startswith("column 'b': 'QQQ'")
    assert (rows["a_made"][:3], rows["b_made"][:2]) == (["TOP_PAIR", "", ""], ["", "UNDERPAIR"])
