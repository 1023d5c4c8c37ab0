"""`details=`, `boards=`, what lets a call sample, and the bar."""

import copy
import dataclasses
import io
import json
import pickle
import sys

import dask.array as da
import numpy as np
import pytest

import enumeration
import pokereval as pe
from pokereval._base import progress
from support import tricky_table

ARRAYS = ["equity", "win", "tie", "stderr", "win_high", "tie_high", "win_low", "tie_low"]


@pytest.mark.parametrize(("game", "size", "other"), [("holdem", 2, "QQ+,AK:0.5"), ("omaha8", 4, "AA23")])
def test_details_are_those_of_each_spot(game, size, other):
    cards = pe.deal(12, 2 * size + 4, dead="As Ah 2c 3c", seed=1)
    hands = pe.format_cards(cards[:, 4:].reshape(12, 2, size), sep="").tolist()
    rows = [[first, None if row % 2 else other, second] for row, (first, second) in enumerate(hands)]
    found = pe.equity_many(rows, cards[:, :4], game=game, details=True)
    for row, seats in enumerate(rows):
        expected, live = pe.equity(list(filter(None, seats)), cards[row, :4], game=game), np.array(seats) != None  # noqa: E711
        assert (found.exact[row], found.deals[row]) == (True, expected.deals)
        for name in ARRAYS:
            np.testing.assert_allclose(getattr(found, name)[row, live], getattr(expected, name), rtol=0, atol=1e-14)
            assert not getattr(found, name)[row, ~live].any()
    lazy = pe.equity_many(rows, da.from_array(cards[:, :4], (5, 4)), game=game, details=True)
    for name in [*ARRAYS, "exact", "deals"]:
        assert np.array_equal(getattr(lazy, name).compute(scheduler="sync"), getattr(found, name))


def test_rows_that_are_counted_sampled_undealt_and_bad():
    rows = [["AsKs", "QdQc", None, None], ["random"] * 4, ["AA", "AA", "AA", None], ["AsAs", "QdQc", None, None]]
    found = pe.equity_many([rows] * 3, details=True, stderr=0.01, seed=1, on_error="keep")
    assert found.equity.shape == (3, 4, 4) and found.exact.tolist() == [[True, False, False, False]] * 3
    assert found.deals[0, [0, 2, 3]].tolist() == [1_712_304, 0, 0] and found.deals[0, 1] > 2500
    assert (found.stderr[:, 1] > 0).all() and (found.stderr[:, 1] <= 0.01).all()
    assert all(np.isnan(getattr(found, name)[:, 2:]).all() for name in ARRAYS)
    assert pickle.loads(pickle.dumps(found)) == found == copy.deepcopy(found)
    assert json.loads(json.dumps(found.to_dict()))["deals"] == found.deals.tolist()
    assert str(found).startswith("<Equity of 4 seats in 3 × 4 spots>\nequity\n[[[0.46")


def test_one_spot_and_none():
    one = pe.equity_many(["AsKs", "QQ+"], "Kh9s4d", details=True)
    assert one == pe.equity(["AsKs", "QQ+"], "Kh9s4d") and (type(one.exact), type(one.deals)) == (bool, int)
    assert dataclasses.asdict(one).keys() == one.to_dict().keys() <= set(dir(one)) and not hasattr(one, "wins")
    none = pe.equity_many(np.zeros((0, 3, 2), int), details=True)
    assert (none.win.shape, none.deals.shape) == ((0, 3), (0,))


@pytest.mark.kernel
@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("omaha8", 4)])
def test_a_double_board_in_every_call(rng, game, size):
    hands, cards, _ = tricky_table(rng, game, size, 3, 5, 0)
    gone = [*cards, *np.ravel(hands)]
    first, second = cards[:4], pe.deal(1, 4, dead=gone, seed=1)[0].tolist()
    left = sorted(set(range(52)) - {*first, *second, *np.ravel(hands)})
    rivers = np.array([[[*first, a], [*second, b]] for a in left for b in left if a != b])
    each = np.mean([enumeration.shares(game, hands, rivers[:, board]) for board in (0, 1)], axis=0).T
    np.testing.assert_allclose(pe.showdown(hands, boards=[rivers[:, 0], rivers[:, 1]], game=game), each)
    options = {"boards": [first, [second] * 2], "game": game}
    np.testing.assert_allclose(pe.equity_many(hands, **options), [each.mean(axis=0)] * 2)
    np.testing.assert_allclose(pe.equity_many(hands, details=True, **options).win, [(each == 1).mean(axis=0)] * 2)
    opponents = tuple(map(pe.format_cards, hands[1:]))
    np.testing.assert_allclose(pe.equity_against(hands[0], opponents=opponents, **options), each[:, 0].mean())
    bets = [504_000, 1_008_000, 1_512_000]  # so round that no chip is odd
    paid = [pe.settle_many(bets, [hands], rivers[:, board], game=game) for board in (0, 1)]
    np.testing.assert_allclose(pe.all_in_ev(bets, hands, **options), [np.mean(paid, axis=(0, 1))] * 2)


def test_a_double_board_with_ranges_and_before_the_flop():
    players, boards = ["AsKs", "QQ+,AK:0.5"], ["Kh9s4d2c", "7h8hAd2d"]
    np.testing.assert_allclose(pe.equity_many(players, boards=boards), pe.equity(players, boards=boards).equity)
    np.testing.assert_allclose(pe.equity_many(players, boards=[None, None]), pe.equity_many(players))
    with pytest.raises(pe.PokerError, match="no exact count: give a stderr"):
        pe.equity_many(players, boards=[None, None], details=True)


@pytest.mark.parametrize(
    "call", [pe.equity_many, pe.showdown, lambda hands, **options: pe.all_in_ev([1, 2], hands, **options)]
)
def test_bad_double_boards(call):
    hands, first = ["AsKs", "QdQc"], "Kh9s4d2c7h"
    boards = [first, ["2d3d4h5h9c", "2d3d4h5hKh", "2d3d4h5h"]]
    with pytest.raises(pe.CardError, match=r"1: the second board: Kh appears twice \(see the first board\)"):
        call(hands, boards=boards)
    assert np.isnan(call(hands, boards=boards, on_error="keep")[:, 0]).tolist() == [False, True, True]
    for options in ({"boards": first}, {"boards": [first] * 3}, {"boards": boards, "board": first}):
        with pytest.raises(pe.CardError, match="two boards"):
            call(hands, **options)


def test_short_boards():
    assert pe.equity(["JdTd", "AcQs"], "9d 8h").equity[0] == pytest.approx(19143 / 30360, abs=1e-15)
    rows, flop = [["JdTd", "AcQs"]] * 3, ["9d", "8h", "2c"]
    expected = [pe.equity(rows[0], board).equity for board in ("9d", "9d8h", "9d8h2c")]
    np.testing.assert_allclose(pe.equity_many(rows, [["9d"], "9d8h", "9d8h2c"]), expected)
    np.testing.assert_allclose(pe.equity_many(rows, flop), [expected[2]] * 3)
    with pytest.raises(pe.CardError, match="could be meant for all 2 rows, or a part for each"):
        pe.equity_many(rows[:2], flop[:2])


def test_xx_is_an_unknown_card():
    assert pe.equity(["9c9d", "XxXx"], "Jh 6s 2d").equity[0] == pytest.approx(0.72114484, abs=1e-8)
    for game, own, written, known in [
        ("holdem", "9c9d", "as XX", "As??"),
        ("omaha", "9c9d2h3h", "AsKsXxXx", "AsKs????"),
    ]:
        assert pe.equity([own, written], "Jh6s2d", game=game) == pe.equity([own, known], "Jh6s2d", game=game)


def test_a_stderr_or_trials_takes_the_quicker_way():
    ranges = ["QQ+,AK", "22+", "AT+"]
    assert pe.equity(ranges, trials=1000).deals == 1000 and not pe.equity(ranges, stderr=0.01).exact
    assert pe.equity(ranges, "Kh9s4d").exact and pe.equity(ranges, "Kh9s4d", trials=1000, method="exact").exact
    assert pe.equity(["AsKs", "QdQc"], trials=1000).exact and pe.equity(["AsKs", "random", "random"]).exact


@pytest.mark.parametrize("how", [{"trials": 9000}, {"stderr": 0.002}, {"stderr": 3e-4}])
def test_progress_does_not_change_a_seeded_result(how):
    calls, players = [], ["AsKs", "QQ+,AK", "random", "22+"]
    found = pe.equity(players, seed=1, progress=lambda *call: calls.append(call), **how)
    assert found == pe.equity(players, seed=1, **how) and calls[-1] == (found.deals, found.deals)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    "call",
    [
        lambda **how: pe.equity(["QQ+", "22+", "random"], "Kh9s4d", **how),
        lambda **how: pe.equity_many(["22+", "random"], pe.deal(100, 3, seed=1), **how),
    ],
)
def test_a_long_call_shows_a_bar_on_a_terminal(monkeypatch, call):
    monkeypatch.setenv("TERM", "xterm")

    def shown(stream, **how):
        monkeypatch.setattr(sys, "stderr", stream)
        call(workers=1, **how)
        return stream.getvalue()

    assert not shown(Terminal())
    monkeypatch.setattr(progress, "_LONG_NS", 1e6)
    assert "100%" in shown(Terminal())
    assert not shown(Terminal(), progress=False) and not shown(io.StringIO())


@pytest.mark.parametrize(
    "call",
    [
        lambda **how: pe.equity_many([["AsKs", "QdQc"]], "Kh9s4d2c7h", **how),
        lambda **how: pe.equity_many(["AA"] * 3, "Kh9s4d", **how),
        lambda **how: pe.equity_many(["30%", "40%", "50%"], boards=["Kh9s4d", "2d3c4c"], **how),
        lambda **how: pe.equity_against("AsKs", opponents="22+", dead="2c", **how),
        lambda **how: pe.equity_against("AsKs", "Kh9s4d2c7h", opponents=np.r_[[1] * 99_999, 3], stderr=2e-4, **how),
        lambda **how: pe.all_in_ev([1, 2], ["AsKs", None], folded=[False, True], **how),
    ],
)
def test_progress_never_goes_back_and_ends_once(call):
    for _ in range(2):  # the second time, some answers are remembered
        calls = []
        call(progress=lambda *report, calls=calls: calls.append(report), workers=1)
        assert [done == total for done, total in calls] == [False] * (len(calls) - 1) + [True]
        assert [done for done, _ in calls] == sorted(done for done, _ in calls)
    with pytest.raises(pe.RangeError, match="QQQ"):
        call(progress=lambda *_: pe.Range("QQQ"))


def test_rows_of_ranges_that_compete_for_cards():
    players, boards = ["QQ+,AK"] * 4 + ["JJ+,AK", "QQ+"], ["Ah7c2d", "Qs9s9d"]
    found = pe.equity_many(players, boards * 200, details=True, stderr=0.02, seed=1)
    for at, board in enumerate(boards):
        expected = pe.equity(players, board, method="sample", stderr=3e-4, seed=2).equity
        scores = (found.equity[at::2] - expected) / found.stderr[at::2]
        assert abs(scores.mean(axis=0)).max() < 0.3 and abs(scores.std(axis=0) - 1).max() < 0.2


def test_a_loose_stderr_leaves_starting_hands_exact():
    assert np.array_equal(pe.equity_against(pe.COMBOS, stderr=0.05), pe.equity_against(pe.COMBOS))
