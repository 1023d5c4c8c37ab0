"""Pots on Courchevel's board of one card."""

import pytest

import pokereval as pe
from support import COURCHEVEL_HANDS


def test_the_first_card_is_no_flop():
    options = {"game": "courchevel", "folded": [False, True], "rake": pe.Rake(10, no_flop_no_drop=True)}
    for board, won in (("4s", 20), ("4s 9c Qh", 18)):
        assert pe.settle([10, 10], COURCHEVEL_HANDS, board, **options).payouts == (won, 0)
        assert pe.settle_many([10, 10], COURCHEVEL_HANDS, board, **options).tolist() == [won, 0]
        assert pe.all_in_ev([10, 10], COURCHEVEL_HANDS, board, **options).tolist() == [won, 0]
    runouts = ["Ks Qs Js Tc", "6d 9c Th 2d"]
    assert pe.settle([10, 10], COURCHEVEL_HANDS, "4s", runouts=runouts, game="courchevel").payouts == (10, 10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.showdown(COURCHEVEL_HANDS, "4s", game="courchevel"), "5 cards, not 1"),
        (lambda: pe.settle_many([1, 1], COURCHEVEL_HANDS, "4s", game="courchevel"), "needs 5 cards, not 1"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()
