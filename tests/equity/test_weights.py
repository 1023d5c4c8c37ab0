"""`return_weights` of `equity_against`, against listing the opponents' hands."""

from itertools import combinations, product
from math import comb

import numpy as np
import pytest

import pokereval as pe


def listed_weight(hand, gone, opponents):
    gone, lists = set(pe.parse_cards(f"{hand} {gone}").tolist()), []
    for text in opponents:
        known = set(pe.parse_cards(text.replace("??", "")).tolist()) if "?" in text else set()
        weights = pe.Range("100%" if known or text == "random" else text).weights
        pairs = zip(map(set, pe.COMBOS.tolist()), weights, strict=True)
        lists.append([(cards, weight) for cards, weight in pairs if weight and known <= cards and not cards & gone])
    if len(lists) == 1:
        return sum(weight for _, weight in lists[0])
    return sum(first * second for (a, first), (b, second) in product(*lists) if not a & b)


@pytest.mark.parametrize("board", ["", "Kh 9s 4d", "Kh 9s 4d 2c", "Kh 9s 4d 2c 7h"])
@pytest.mark.parametrize(
    "opponents",
    [("random",), ("QQ+:0.5,AK:0.25",), ("Qd??",), ("QdQc",), ("QQ+:0.5", "AQ:0.3,JJ"), ("QQ+:0.5", "Qd??")],
)
@pytest.mark.parametrize("stderr", [None, 0.05])
def test_a_weight_is_that_of_the_opponents_hands_that_are_left(board, opponents, stderr):
    hands, options = ["As Qs", "7d 6d", "As Qs", "Ac Ad"], {"opponents": opponents, "stderr": stderr, "seed": 1}
    if stderr and "AQ:0.3,JJ" in opponents:
        with pytest.raises(pe.PokerError, match="against two ranges need an exact count"):
            pe.equity_against(hands, board, return_weights=True, **options)
        return
    equities, weights = pe.equity_against(hands, board, return_weights=True, **options)
    assert np.array_equal(equities, pe.equity_against(hands, board, **options))
    assert weights == pytest.approx([listed_weight(hand, board, opponents) for hand in hands], rel=1e-12)


@pytest.mark.parametrize("stderr", [None, 0.05])
def test_random_opponents_in_each_kind_of_game(stderr):
    def weight(*question, **options):
        found = pe.equity_against(*question, return_weights=True, stderr=stderr, **options)
        assert list(map(type, found)) == [float, float]
        return found[1]

    assert weight("AsKs", "Kh9s4d", opponents=2, dead="2c") == pytest.approx(comb(46, 2) * comb(44, 2))
    assert weight("AsKs", "Kh9s6d", game="shortdeck") == pytest.approx(comb(31, 2))
    assert weight("AsKsQd2c3c", "Kh9s4d", game="omaha8") == pytest.approx(comb(44, 5))
    assert weight("AsKs", boards=["Kh9s4d", "2c3c4c"]) == pytest.approx(comb(44, 2))
    assert weight("AsKsQs2c3c", opponents="8s8d7c2sJd", game="stud") == pytest.approx(comb(42, 2))


@pytest.mark.parametrize("opponents", ["AK:0.5,99", ("AK:0.5,99", "T9s,AQ"), 2])
def test_hands_average_to_their_range_and_agree_with_combo_equities(opponents):
    board, ours = "Kh 7s 4d 2c", pe.Range("AA,T9s:0.4,KQ").without("Kh 7s 4d 2c")
    live = np.flatnonzero(ours.weights)
    found = pe.equity_against(pe.COMBOS[live], board, opponents=opponents, return_weights=True)
    assert np.allclose(found, np.array(pe.combo_equities(board, opponents=opponents, return_weights=True))[:, live])
    others = ["random"] * 2 if opponents == 2 else np.ravel(opponents).tolist()
    whole = pe.equity([ours, *others], board).equity[0]
    assert np.average(found[0], weights=found[1] * ours.weights[live]) == pytest.approx(whole, abs=1e-12)


def test_a_blocked_row_weighs_nothing_and_a_bad_one_is_nan():
    found = pe.equity_against(["AsKs", "AsAs", "2c2d"], opponents="AsAh", return_weights=True, on_error="keep")
    assert np.isnan(found[0]).tolist() == [True, True, False]
    assert np.array_equal(found[1], [0, np.nan, 1], equal_nan=True)
    assert pe.equity_against("AsKs", opponents="AsAh", return_weights=True)[1] == 0


def test_shapes_and_dask():
    da = pytest.importorskip("dask.array")
    hands = np.array(list(combinations(range(6), 2)), np.uint8).reshape(3, 5, 2)
    wanted = pe.equity_against(hands, "Kh9s4d", opponents="22,AK", return_weights=True)
    lazy = pe.equity_against(da.from_array(hands, (2, 2, 2)), "Kh9s4d", opponents="22,AK", return_weights=True)
    assert np.shape(wanted) == (2, 3, 5)
    assert np.array_equal([part.compute() for part in lazy], wanted)
    assert np.shape(pe.equity_against(hands[0, :0], return_weights=True)) == (2, 0)


@pytest.mark.parametrize("hands", ["AsKs", ["AsKs", "2c2d"]])
def test_three_opponents_are_refused(hands):
    with pytest.raises(pe.PokerError, match="one or two opponents, not 3.*leave out return_weights"):
        pe.equity_against(hands, "Kh9s4d", opponents=3, return_weights=True, stderr=0.01)
