"""The forms in which `odds`, `strength` and `potential` take their hands."""

import dask.array as da
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import pokereval as pe
from support import from_polars

CALLS = pytest.mark.parametrize("call", [pe.odds, pe.strength, pe.potential])
PLAYERS = ["AhKh", "QQ+,AK:0.5", "As??", "random", "7c7d", "AsKs,JdJc"]
BOARDS = ["Qh7h2c", "Qh7h2c3d", "Th9h8h", "2c2d2h", "Qh7h2c", "5c6c9dTd"]


def one_by_one(call, players=PLAYERS, boards=BOARDS):
    return np.array([call(player, board) for player, board in zip(players, boards, strict=True)])


def lazy(texts):
    return da.from_array(np.array(texts), chunks=2)


@CALLS
@pytest.mark.parametrize("on_error", ["raise", "keep"])
@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        np.array,
        pd.Series,
        pa.array,
        from_polars("Series"),
        lazy,
        lambda texts: np.array(texts, object),
        lambda texts: pd.Series(texts, dtype="category"),
    ],
)
def test_a_column_may_mix_hands_and_ranges(call, form, on_error):
    assert np.asarray(call(form(PLAYERS), form(BOARDS), on_error=on_error)).tolist() == one_by_one(call).tolist()


@CALLS
@pytest.mark.parametrize("player", ["AhKh", ["Ah", "Kh"], [50, 46], "QQ+", pe.Range("QQ+"), np.array("QQ+"), "As??"])
@pytest.mark.parametrize("form", [list, lazy])
def test_one_player_goes_with_every_board(call, player, form):
    assert np.asarray(call(player, form(BOARDS))).tolist() == one_by_one(call, [player] * 6).tolist()


@CALLS
def test_frames_of_cards_are_joined_and_frames_of_players_are_not(call):
    cards = pd.DataFrame({"first": ["Ah", "7c"], "second": ["Kh", "7d"]})
    streets = pd.DataFrame({"flop": ["Qh7h2c", "Qh7h2c"], "turn": [None, "3d"]})
    assert call(cards, streets).tolist() == one_by_one(call, ["AhKh", "7c7d"], BOARDS[:2]).tolist()
    players = pd.DataFrame({"first": PLAYERS[:3], "second": PLAYERS[3:]})
    wanted = [one_by_one(call, row, ["Qh7h2c"] * 2).tolist() for row in players.to_numpy()]
    assert call(players, "Qh7h2c").tolist() == call(players.to_numpy(), "Qh7h2c").tolist() == wanted


@pytest.mark.parametrize("frame", [pd.DataFrame, from_polars("DataFrame")])
@pytest.mark.parametrize(
    ("call", "options"),
    [(pe.odds, {"game": "stud"}), *((call, {"board": "Qh7h2c"}) for call in (pe.odds, pe.strength, pe.potential))],
)
def test_a_bad_cell_in_a_frame_of_cards_spoils_only_its_row(frame, call, options):
    cards = frame({"first": ["Ah", "Qd", "5s"], "second": ["Kh", "zz", "5d"]})
    kept = call(cards, **options, on_error="keep")
    assert np.isnan(kept[1]).all() and kept[::2].tolist() == call(["AhKh", "5s5d"], **options).tolist()
    with pytest.raises(pe.CardError, match=r"^spot 1: .*'zz'"):
        call(cards, **options)


@pytest.mark.parametrize("on_error", ["raise", "keep"])
@pytest.mark.parametrize("last", ["AsKsQsJs", "AAKK"])
@pytest.mark.parametrize("call", [pe.odds, pe.strength])
def test_each_omaha_row_has_its_own_size(call, last, on_error):
    hands = ["AsKsQsJs", "AsKsQsJsTs", last]
    wanted = [np.asarray(call(hand, "Qh7h2c", game="omaha")).tolist() for hand in hands]
    assert call(hands, "Qh7h2c", game="omaha", on_error=on_error).tolist() == wanted


def test_a_shared_opponent_is_refused_only_if_it_suits_no_size():
    hands, question = ["AsKsQsJs", "AsKsQsJsTs"], {"board": "Qh7h2c", "game": "omaha", "on_error": "keep"}
    assert np.isnan(pe.strength(hands, opponents="99887", **question)).tolist() == [True, False]
    with pytest.raises(pe.RangeError):
        pe.strength(hands, opponents="99(", **question)


@CALLS
def test_leading_axes_broadcast(call):
    found = call(np.array(PLAYERS)[:, None], np.array(BOARDS)[None])
    assert found.tolist() == [one_by_one(call, [player] * 6).tolist() for player in PLAYERS]


@pytest.mark.parametrize("call", [pe.strength, pe.potential])
def test_each_row_may_have_its_own_player_and_opponent(call):
    opponents = ["JJ+", "9s9c", "random", "Ks??", "AhKh", "JJ+"]
    wanted = [call(*spot[:2], opponents=spot[2]) for spot in zip(PLAYERS, BOARDS, opponents, strict=True)]
    assert call(PLAYERS, BOARDS, opponents=np.array(opponents)).tolist() == np.array(wanted).tolist()


@CALLS
@pytest.mark.parametrize("bad", ["AKx", "AhAh", "AhKhQd", "Qh2d", None, ""])
def test_a_bad_row_is_named_or_kept(call, bad):
    players = ["AhKh", bad, "QQ+"]
    with pytest.raises(pe.PokerError, match=r"^spot 1: ") as raised:
        call(players, "Qh7h2c")
    assert raised.value.index == (1,)
    kept = call(players, "Qh7h2c", on_error="keep")
    assert np.isnan(kept[1]).all() and kept[::2].tolist() == call(players[::2], "Qh7h2c").tolist()


@CALLS
@pytest.mark.parametrize(("hands", "board"), [("AKx", BOARDS), (PLAYERS, "QhQh2c"), (np.zeros((4, 1), int), "Qh7h2c")])
def test_a_mistake_in_the_whole_call_is_never_kept(call, hands, board):
    with pytest.raises(pe.PokerError):
        call(hands, board, on_error="keep")


@pytest.mark.parametrize(("call", "axes"), [(pe.odds, (10,)), (pe.strength, ()), (pe.potential, (2,))])
def test_shapes(call, axes):
    assert np.shape(call("AhKh", "Qh7h2c")) == np.shape(call("AhKh", "Qh7h2c", on_error="keep")) == axes
    assert call(["AhKh"], "Qh7h2c").shape == (1, *axes)
    assert call(np.zeros((0, 2), int), "Qh7h2c").shape == call([], "Qh7h2c", on_error="keep").shape == (0, *axes)
    assert type(pe.strength("AhKh", "Qh7h2c", progress=lambda *_: None)) is float


def test_lazy_seats_keep_their_ranges_where_bad_rows_are_kept():
    seats = [["AsKs", "QQ"], ["AA", "KK"]]
    assert pe.equity_many(lazy(seats), on_error="keep").compute().tolist() == pe.equity_many(seats).tolist()
