"""on_error="keep": a bad row gets its mark, the others their answers, and a mistake in the whole call still raises."""

from functools import partial

import dask.array as da
import numpy as np
import pandas as pd
import pytest

import pokereval as pe
from untidy import one_by_one

OWN = ["AsKs", "AsAs", "7h7d", "AsZz", "As", "AsKsQs", None, "Kh2c", "QdQc"]
BOARDS = ["Kh9s4d2c9d", "Kh9s4d", "Kh9s4d2c", "Kh9s4d", "Kh9s4d", "Kh9s4d", "Kh9s4d", "Kh9s4d", "Kh9s4d2c9d8d"]
SEATS = [[own, "3c3d"] for own in OWN]
NAN = np.nan
CALLS = {
    "rank": (pe.rank, -1, OWN, BOARDS),
    "classify": (lambda *cards, **options: pe.classify(*cards, **options).made, -1, OWN, BOARDS),
    "showdown": (pe.showdown, [NAN] * 2, SEATS, BOARDS),
    "equity_many": (pe.equity_many, [NAN] * 2, SEATS, BOARDS),
    "preflop": (pe.equity_many, [NAN] * 2, SEATS),
    "ranges": (pe.equity_many, [NAN] * 2, [[own, "QQ+"] for own in OWN] + [["Kh??", "JJ"]], [*BOARDS, "Kh9s4d"]),
    "stud": (partial(pe.equity_many, game="stud"), [NAN] * 2, [["AsKs2c3c4c5h9h", "8s8d8h7c7d6s6d"], ["AsKs", "As2c"]]),
    "equity_against": (pe.equity_against, NAN, OWN, BOARDS),
    "all_in_ev": (partial(pe.all_in_ev, [5, 9]), [NAN] * 2, SEATS, BOARDS),
    "combo_equities": (pe.combo_equities, [NAN] * 1326, ["Kh9s4d2c9d", "KhKh4d", "Kh9s4d2c9d8d", "junk"]),
    "weights": (
        lambda board, **options: pe.combo_equities(board, return_weights=True, **options)[1],
        [NAN] * 1326,
        ["KhKh4d", "Kh9s4d2c9d"],
    ),
    "histograms": (partial(pe.equity_histograms, bins=2), [[NAN] * 2] * 1326, ["Kh9s4d2c", "KhKh4d", "Kh9s4d2c9d"]),
    "icm": (partial(pe.icm, prizes=[70, 30]), [NAN] * 3, [[1, 2, 3], [1, -2, 3], [NAN, 1, 1], [5, 0, None], [1, 1, 9]]),
    "index": (pe.SuitIndex(2, 3).index, -1, [*OWN, "QdQc"], [*BOARDS, "Kh9s4d"]),
    "combo_index": (pe.combo_index, -1, OWN),
    "format_cards": (pe.format_cards, "", ["AsKs", "AsXx", "2c3c4c"]),
    "parse_cards": (pe.parse_cards, [255, 255], ["AsKs", "AsAs", "AsXx"]),
    "category": (pe.category, -1, [1, 0, 7462, 7463, -1, 2**40]),
}


@pytest.mark.parametrize("name", CALLS)
def test_rows_are_as_they_are_alone(name):
    call, bad, *columns = CALLS[name]
    expected = one_by_one(call, bad, *columns)
    assert any(row is bad for row in expected) and any(row is not bad for row in expected)
    for copies in (1, 20):
        found = call(*(column * copies for column in columns), on_error="keep")
        np.testing.assert_array_equal(found, np.array(expected * copies))
    np.testing.assert_array_equal(call(*(column[::-1] for column in columns), on_error="keep"), expected[::-1])
    with pytest.raises(pe.PokerError):
        call(*columns)
    with pytest.raises(pe.PokerError, match="unknown on_error 'skip': choose from raise, keep"):
        call(*columns, on_error="skip")


@pytest.mark.parametrize("name", ["rank", "classify", "showdown", "equity_many", "equity_against", "index"])
def test_one_bad_row_is_no_different(name):
    call, bad, own, boards = CALLS[name]
    for row in (1, 3, 8):
        np.testing.assert_array_equal(call(own[row], boards[row], on_error="keep"), bad)
        np.testing.assert_array_equal(call([own[row]], [boards[row]], on_error="keep"), [bad])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (partial(pe.rank, OWN, "KhKh4d"), "the board: Kh appears twice"),
        (partial(pe.rank, OWN, "Kh9sXx"), "cannot read 'Xx'"),
        (partial(pe.rank, OWN, "Kh9s"), "4 or 5 cards for these hands, not 2"),
        (partial(pe.rank, "AsAs", BOARDS), "As appears twice"),
        (partial(pe.rank, pe.deal(30, 4, seed=1)), "every hand has 4 cards, but this call takes 2, 5, 6 or 7"),
        (partial(pe.rank, ["AsKsQsJs"] * 30, game="omaha"), "3, 4 or 5 cards for these hands, not 0"),
        (partial(pe.rank, ["As", "Kd"] * 30), "60 cards"),
        (partial(pe.rank, OWN, BOARDS[:3]), "leading axes"),
        (partial(pe.evaluate_many, OWN, BOARDS, low=True), "no low side"),
        (partial(pe.classify, OWN, None), "3, 4 or 5 cards for these hands, not 0"),
        (partial(pe.showdown, SEATS, "Kh9s4d"), "5 cards for these hands, not 3"),
        (partial(pe.equity_many, SEATS, dead="2c2c"), "2c appears twice"),
        (partial(pe.equity_many, ["AsKs", "QZ+"], BOARDS), "QZ"),
        (partial(pe.equity_against, OWN, opponents="QZ+"), "QZ"),
        (partial(pe.equity_against, OWN, opponents=12), "1 to 9"),
        (partial(pe.equity_against, OWN, opponents=("AA", "AA", "AA")), "dealt"),
        (partial(pe.equity_histograms, BOARDS, opponents="QZ+"), "QZ"),
        (partial(pe.all_in_ev, [1, 2, 3], SEATS), "2 seats"),
        (partial(pe.all_in_ev, [1, -2], SEATS), "bets, seat 1"),
        (partial(pe.icm, [[1, 2]], [-1]), "prize"),
        (partial(pe.combo_index, pe.deal(3, 3, seed=1)), "2 cards, not 3"),
    ],
)
def test_a_mistake_in_the_call_still_raises(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call(on_error="keep")


def test_money_is_never_paid_past_a_bad_row():
    with pytest.raises(TypeError, match="on_error"):
        pe.settle_many([[1, 1]], SEATS[:1], BOARDS[0], on_error="keep")


def test_no_low_is_not_bad():
    ranks = pe.rank(["As2s3s4s5s", "AsKsQsJsTs", "AsAs3s4s5s"], game="stud8", low=True, on_error="keep")
    assert ranks.tolist() == [56, 0, -1]


def test_an_odd_row_does_not_change_how_the_others_are_read():
    names = pe.format_cards(pe.deal(9, 5, seed=1)[..., None]).astype("U4")
    expected = [-1, *pe.rank(names)[1:]]
    names[0, 2] = "AsAd"
    for given in (names, pd.DataFrame(names)):
        assert pe.rank(given, on_error="keep").tolist() == expected
    tables = [["AsKs"], None, ["AsKs", "QdQc"], ["QdQc", "AsKs"]]
    shares = pe.showdown(tables, "Kh9s4d2c9d", on_error="keep")
    np.testing.assert_array_equal(shares, [[NAN, NAN], [NAN, NAN], [1, 0], [0, 1]])
    omaha = ["AsKsQsJsTs", "AsKsQsJs", "AdKdQdJd"]
    assert np.isnan(pe.equity_against(omaha, "2c3c4c7h8h", game="omaha", on_error="keep")).tolist() == [1, 0, 0]


def test_null_numbers_and_bad_opponents_spoil_their_rows():
    bets = pd.DataFrame({"a": [5, None], "b": [5, 9]}).convert_dtypes()
    paid = pe.all_in_ev(bets, ["AsKs", "QdQc"], "Kh9s4d2c9d", on_error="keep")
    np.testing.assert_array_equal(paid, [[10, 0], [NAN, NAN]])
    assert pe.category(pd.Series([1, None], dtype="Int16"), on_error="keep").tolist() == [0, -1]
    shares = pe.equity_against("AsKs", "Kh9s4d", opponents=pd.Series(["QZ", "QQ", None]), on_error="keep")
    np.testing.assert_array_equal(shares, [NAN, pe.equity_against("AsKs", "Kh9s4d", opponents="QQ"), NAN])


def test_dask_and_out():
    cards = pe.deal(500, 7, seed=1)
    expected = np.where(np.arange(500) % 7, pe.rank(cards), -1)
    cards[::7, 3] = 200
    assert np.array_equal(pe.rank(da.from_array(cards, 99), on_error="keep").compute(), expected)
    out = np.zeros(1000, np.int16)[::2]
    assert np.array_equal(pe.rank(cards, out=out, on_error="keep"), expected)


@pytest.mark.parametrize("odd", [["Ks", "4c4s"], ["4c4s", "Ks"], ["folded", "Ks"], "Ks", [["Ks", "Kd"], "4c4s"]])
def test_the_first_table_may_be_the_bad_one(odd):
    for good in (1, 3):
        shares = pe.showdown([odd, *[["AsKs", "QdQc"]] * good], "2c7d9hJc3s", on_error="keep")
        assert shares[1:].tolist() == [[0, 1]] * good
        assert np.isnan(shares[0]).all() or odd == [["Ks", "Kd"], "4c4s"]


def test_the_first_hand_may_be_the_bad_one():
    hands = [["As Ks", "Qs", "Js", "Ts"], ["As", "Ks", "Qs", "Js", "Ts"]]
    assert pe.rank(hands, on_error="keep").tolist() == [-1, 7462]
    texts = np.array(["AsKs", "Ad", "QdQc", "Kh"], object)
    expected = one_by_one(partial(pe.rank, board="2c7d9h"), -1, texts)
    assert pe.rank(da.from_array(texts, 1), "2c7d9h", on_error="keep").compute().tolist() == expected


def test_no_hands_give_no_results():
    assert pe.rank([], on_error="keep").shape == pe.evaluate_many([], "2c7d9h", on_error="keep").rank.shape == (0,)


def test_padding_that_a_call_takes_is_no_mistake():
    hands = np.array([[23, 18, pe.NO_CARD]])
    assert pe.equity_against(hands, "8c9c8d", on_error="keep") == pe.equity_against(hands, "8c9c8d")
    frame = pd.DataFrame([[51, 47, None], [50, 46, 42]])
    assert pe.rank(frame, "2c7d9h", on_error="keep").tolist() == [pe.rank("AsKs", "2c7d9h"), -1]
    assert pe.category(pd.Series([1, None, 7462, 1.5]), on_error="keep").tolist() == [0, -1, 8, -1]


def test_a_bad_row_does_not_make_the_others_sampled():
    row, options = ["2hQh3h3s", "4d6dJh8h"], {"game": "omaha", "stderr": 0.05, "seed": 1, "on_error": "keep"}
    found = pe.equity_many([row, ["junk!", row[1]], ["??", row[1]]], **options)
    np.testing.assert_array_equal(found, [pe.equity(row, game="omaha").equity, [NAN] * 2, [NAN] * 2])


@pytest.mark.parametrize("odd", [None, "QQ", [], ["QQ"], ["QQ", "JJ", "TT"]])
@pytest.mark.parametrize("call", [pe.equity_many, pe.odds, pe.strength])
def test_a_row_with_another_number_of_players_is_bad_and_moves_no_other(call, odd):
    good = [["AA", "KK"], ["AsKs", "77"], ["random", "T9s"]]
    found = call([good[0], odd, *good[1:]], "2c 3d 7h", on_error="keep")
    assert np.isnan(found[1]).all()
    np.testing.assert_allclose(found[[0, 2, 3]], call(good, "2c 3d 7h"))
