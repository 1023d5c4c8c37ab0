import json
import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pytest

import pokereval as pe
from support import from_polars, tricky_table

pytestmark = pytest.mark.kernel

TWO_CARD_GAMES = ["holdem", "shortdeck", "shortdeck-trips"]


def slowly(game, own, board, opponents, dead=None):
    try:
        return pe.equity([own, *opponents], board, dead=dead, game=game, method="exact").equity[0]
    except (pe.RangeError, pe.CardError):
        return np.nan


def spots(rng, game, size, count, streets, dead=2):
    tables = [tricky_table(rng, game, size, 1, rng.choice(streets), rng.randrange(dead + 1)) for _ in range(count)]
    return [own for (own,), _, _ in tables], [board for _, board, _ in tables], [gone for _, _, gone in tables]


def check(game, hands, boards, dead, opponents):
    found = pe.equity_against(hands, boards, opponents=opponents, dead=dead, game=game)
    expected = [slowly(game, own, board, opponents, gone) for own, board, gone in zip(hands, boards, dead, strict=True)]
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize("opponent", ["random", "22+,A2s+,KTs+,AJo+,76s", "weighted", "As??", "QhJh"])
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_two_cards_against_one_opponent(rng, game, opponent):
    if opponent == "weighted":
        opponent = pe.Range([rng.choice([0, 1, rng.random(), 1e-30]) for _ in range(1326)])
    check(game, *spots(rng, game, 2, 400, [3, 3, 4, 5]), [opponent])


@pytest.mark.parametrize(("game", "dead"), [("holdem", 0), ("holdem", 1), ("shortdeck", 0)])
def test_before_the_flop(rng, game, dead):
    check(game, *spots(rng, game, 2, 12, [0, 0, 3], dead), ["QQ+,AKs:0.3"])
    check(game, *spots(rng, game, 2, 3, [0], dead), ["random"])


@pytest.mark.parametrize("opponents", [["random", "random"], ["QQ+,AK", "JJ+:0.5,AQs", "Kh??"]])
def test_several_opponents(rng, opponents):
    check("holdem", *spots(rng, "holdem", 2, 12, [4, 5]), opponents)


@pytest.mark.parametrize("opponent", ["random", "AA,KK@30,A2:xx"])
@pytest.mark.parametrize(("game", "size"), [("omaha", 4), ("omaha8", 4), ("omaha", 5)])
def test_omaha(rng, game, size, opponent):
    check(game, *spots(rng, game, size, 24 if size == 4 else 3, [3, 4, 5, 5]), [opponent])


def test_games_without_a_board():
    hands = ["AhKhQh2c3d9s", "Ah2h3h4cKd", "8s8h7h6h5hJh2d"]
    for game in ("stud", "stud8", "razz"):
        check(game, hands, [None] * 3, [None, "4h9h", None], ["8s8d7c6c5d"])
    check("deuce-seven", ["7s5d4c2h", "7s5d4c"], [None] * 2, [None] * 2, ("8h6d3c2d", "9s8s6c3d"))


@pytest.mark.parametrize(
    ("game", "own", "board", "opponents"),
    [
        ("holdem", "AsKs", "Kh9s4d", ["QQ+,AK", "KK+:0.4,AK,99", "AQ+,JJ+"]),
        ("holdem", "7h7d", "Kh9s4d", ["random", "random"]),
        ("holdem", "AsKs", "Kh9s4d", ["Ad??", "QQ+"]),
        ("omaha8", "As2dKhKd", "3c4c", ["random"]),
        ("omaha", "As2dKhKd", None, ["AA:xxyy"]),
        ("stud8", "Ah2h3h", None, ["KsKc9d9c"]),
    ],
)
def test_sampled_rows_are_unbiased_within_their_error_and_independent(game, own, board, opponents):
    rows, stderr = 3000, 0.03
    found = pe.equity_against([own] * rows, board, opponents=opponents, game=game, stderr=stderr, seed=1)
    errors = found - slowly(game, own, board, opponents)
    assert 0.1 * stderr < errors.std() <= stderr
    assert abs(errors.mean()) < 4 * errors.std() / rows**0.5
    assert all(abs(np.corrcoef(errors[lag:], errors[:-lag])[0, 1]) < 0.08 for lag in (1, 2, 256))


def test_ranges_that_seldom_fit_or_are_blocked():
    hands, opponents = ["AsAh", "AsKs", "2c2d"], ["AA", "AA,72o:0.00001"]
    found = pe.equity_against(hands, "Kh9s4d", opponents=[*opponents, "random", "random"], stderr=0.01, seed=1)
    expected = [
        pe.equity([own, *opponents, "random", "random"], "Kh9s4d", stderr=0.002, seed=1).equity[0] for own in hands
    ]
    np.testing.assert_allclose(found, expected, atol=0.04)
    assert np.isnan(pe.equity_against(["AsAh"], "Ad9s4d", opponents=["AA", "random", "random"], stderr=0.01)).all()
    with pytest.raises(
        pe.RangeError, match=r"opponent 0 \('AA'\) and opponent 2 .* and opponent 3 .* cannot all be dealt"
    ):
        pe.equity_against("2c2d", opponents=["AA", "KK", "AA", "AA"], stderr=0.01)


def test_no_result_depends_on_workers_or_on_dask():
    cards = pe.deal(3000, 5, seed=1)
    options = {"opponents": 3, "stderr": 0.03, "seed": 5}
    alone = pe.equity_against(cards[:, :2], cards[:, 2:], workers=1, **options)
    assert np.array_equal(alone, pe.equity_against(cards[:, :2], cards[:, 2:], workers=3, **options))
    lazy = da.from_array(cards, chunks=(700, 5))
    assert np.array_equal(alone, pe.equity_against(lazy[:, :2], lazy[:, 2:], **options).compute(scheduler="sync"))
    same = da.from_array(np.tile(cards[:1], (4, 1)), chunks=(1, 5))
    unsized = same[same[:, 0] < 52]
    assert (
        len(set(pe.equity_against(unsized[:, :2], unsized[:, 2:], opponents=3, stderr=0.002).compute(scheduler="sync")))
        > 2
    )


@pytest.mark.parametrize(
    "column", [np.array, pd.Series, from_polars("Series"), pa.array, lambda texts: da.from_array(np.array(texts), 2)]
)
def test_a_column_of_opponents(column):
    hands, boards, texts = ["AsKs", "7h7d", "AsAh", "2c2d"], ["Kh9s4d2h5c"] * 4, ["QQ+", "2", "AdAs", "QQ+"]
    expected = [
        slowly("holdem", *row) for row in zip(hands, boards, [["QQ+"], ["random"] * 2, ["AdAs"], ["QQ+"]], strict=True)
    ]
    np.testing.assert_allclose(np.asarray(pe.equity_against(hands, boards, opponents=column(texts))), expected)
    with pytest.raises(pe.RangeError, match="spot 3: the opponent: 'QQQ'"):
        np.asarray(pe.equity_against(hands, boards, opponents=column([*texts[:3], "QQQ"])))


def test_shapes():
    one = pe.equity_against("AsKs", "Kh9s4d2c5h")
    assert type(one) is float and pe.equity_against([51, 47], "Kh9s4d2c5h", opponents="any") == one
    assert pe.equity_against(np.zeros((0, 2), int)).shape == (0,)
    assert pe.equity_against([["AsKs"] * 3] * 2, "Kh9s4d2c5h").tolist() == [[one] * 3] * 2
    counts = pe.equity_against(["AsKs"] * 3, "Kh9s4d2c5h", opponents=np.array([1, 2, 1]))
    assert counts[0] == counts[2] == one > counts[1]
    assert pe.equity_against("AsKs", ["Kh9s4d2c5h", None])[0] == one
    assert pe.equity_against("AsKs", opponents=["Qd", "Qc"]) == pe.equity(["AsKs", "QdQc"]).equity[0]


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["AsKs", "AsAs"], {}, "spot 1: As appears twice"),
        (["AsKs", None], {}, "spot 1: holdem takes 2 own cards"),
        (["AsKs"] * 2, {"board": ["2c3c4c", "2c3c4c5c6c7c"]}, "spot 1: the board must have"),
        (["AsKs"] * 2, {"dead": ["2c3c", "2cAs"]}, "spot 1: the dead cards: As appears twice"),
        (["AsKsQsJs", "AsKsQsJsTs"], {"game": "omaha"}, "spot 1: 5 own cards, but the first hand has 4"),
        (["AsKsQs"], {"game": "stud", "opponents": 7}, "spot 0: too few cards are left"),
        (["AsKs"], {"opponents": 10}, "1 to 9"),
        (["AsKs"] * 2, {"opponents": [1, 2]}, "could be a hand or a number for each row"),
        (["AsKs"] * 12, {"opponents": ["QQ+"] * 12}, "pass an array or a column"),
        (["AsKs"] * 2, {"opponents": pd.Series(["QQ+", None])}, "spot 1: the opponent is missing"),
        (["AsKs"], {"opponents": "none"}, "opponent"),
        (["AsKs"], {"opponents": 5}, r"about .* days of work .* give a stderr"),
        (
            pe.deal(100_000, 3, seed=1)[:, :2],
            {"opponents": 2, "dead": pe.deal(100_000, 3, seed=1)[:, 2:]},
            "give a stderr",
        ),
        (["AsKs"], {"stderr": 0}, "stderr must be"),
    ],
)
def test_refusals(hands, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.equity_against(hands, **options)


def test_memory_does_not_grow_with_the_rows():
    cards = pe.deal(2_000_000, 7, seed=1)
    pe.equity_against(cards[:1, :2], cards[:1, 2:])
    tracemalloc.start()
    calls = []
    found = pe.equity_against(cards[:, :2], cards[:, 2:], workers=1, progress=lambda *call: calls.append(call))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < found.nbytes + 4_000_000 and abs(found.mean() - 0.5) < 0.001
    assert len(calls) > 2 and calls[-1] == (len(cards), len(cards))


@pytest.mark.parametrize("opponent", ["random", "QQ+,AK:0.5", "Kh??"])
def test_every_combo_on_many_boards(opponent):
    boards, dead = ["Ks9s4d", "7s8s9s2c", None, "AhAdAcKh2d"], ["2c2d", None, None, "3c3d"]
    found = pe.combo_equities(boards, opponents=opponent, dead=dead)
    for row, board, gone in zip(found, boards, dead, strict=True):
        is_blocked = opponent == "Kh??" and "Kh" in (board or "")
        np.testing.assert_allclose(
            row, np.nan if is_blocked else pe.combo_equities(board, opponents=opponent, dead=gone), atol=1e-12
        )
    histograms = pe.equity_histograms([boards[:2]], opponents=opponent, bins=5)
    np.testing.assert_array_equal(histograms[0, 1], pe.equity_histograms(boards[1], opponents=opponent, bins=5))
    lazy = da.from_array(pe.parse_cards(boards[:2]), 1)
    np.testing.assert_array_equal(
        pe.equity_histograms(lazy, opponents=opponent, bins=5).compute(scheduler="sync"), histograms[0]
    )
    with pytest.raises(pe.CardError, match="board 1: the board must have 3 or 4"):
        pe.equity_histograms(boards[1:])


def test_batch_against_unknown_hands(cli, tmp_path):
    (tmp_path / "in.csv").write_text(
        "hero,board,villain\nAsKs,Kh9s4s,QQ+\n7h7d,,1\nAsAh,Ad2c3c,AA\n2c2d,,QQQ\nAsAs,,1\n"
    )
    common = ["batch", "in.csv", "-o", "out.csv", "--hands", "hero", "--board", "board", "--on-error", "keep"]
    summary = json.loads(cli(*common, "--against", "Villain", "--labels", "--json")[1])
    assert (summary["columns"], summary["bad_rows"], summary["blocked_rows"]) == (
        ["hero_equity", "made", "draws", "error"],
        2,
        1,
    )
    rows = pyarrow.csv.read_csv(tmp_path / "out.csv").to_pydict()
    expected = [pe.equity_against("AsKs", "Kh9s4s", opponents="QQ+"), pe.equity_against("7h7d"), None, None, None]
    assert (rows["hero_equity"], rows["made"][:3]) == (expected, ["TOP_PAIR", "", "SET"])
    assert rows["draws"][0] == "FLUSH_DRAW|NUT_FLUSH_DRAW" and rows["error"][3].startswith("column 'villain': 'QQQ'")
    assert "give a --stderr" in cli(*common, "--against", "5")[2]
    assert "names no column, and no range" in cli(*common, "--against", "vilain")[2]
    assert cli(*common, "--against", "5", "--stderr", "0.01", "--seed", "1")[0] == 0
    sampled = pe.equity_against(["AsKs", "7h7d"], ["Kh9s4s", None], opponents=5, stderr=0.01, seed=1)
    assert pyarrow.csv.read_csv(tmp_path / "out.csv")["hero_equity"].to_pylist()[:2] == sampled.tolist()
