"""Showdowns and pots of `game="any"`."""

import numpy as np
import pytest

import naive
import pokereval as pe
from support import WILDS, padded, tricky_hand


@pytest.mark.sanitize
@pytest.mark.parametrize("wild", [None, "2"])
def test_pots_agree_with_the_naive_rules(rng, wild):
    tables, boards, stakes, shares, payouts = [], [], [], [], []
    for _ in range(60):
        cards = iter(tricky_hand(rng, 36))
        hands = [[next(cards) for _ in range(rng.choice([1, 2, 2, 4, 8]))] for _ in range(4)]
        board, bets = [next(cards) for _ in range(rng.choice([0, 1, 3]))], [rng.randint(1, 9) for _ in range(4)]
        *jokered, shared = ([52 if card in WILDS[wild] else card for card in part] for part in [*hands, board])
        shares.append(list(map(float, naive.shares("any", jokered, shared))))
        payouts.append(naive.settle("any", bets, jokered, [shared], [False] * 4, [0] * 4, 3))
        result = pe.settle(bets, hands, board, game="any", wild=wild)
        assert list(result.payouts) == payouts[-1]
        best = result.pots[0].awards[0].hand
        assert naive.rank_any(best.cards, WILDS[wild]) == best.rank
        tables.append(padded(hands, 9)), boards.append(board), stakes.append(bets)
    np.testing.assert_allclose(pe.showdown(np.array(tables), padded(boards, 3), game="any", wild=wild), shares)
    assert pe.settle_many(stakes, np.array(tables), padded(boards, 3), game="any", wild=wild).tolist() == payouts


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("seats", "own", "board"), [(1, 1, 0), (2, 2, 5), (3, 13, 0), (9, 3, 20), (32, 1, 1)])
def test_many_showdowns_agree_with_ranks_and_find_a_repeat_between_seats(seats, own, board):
    rows = pe.deal(3000, seats * own + board, seed=seats)
    hands, boards = rows[:, board:].reshape(-1, seats, own).copy(), rows[:, :board].copy()
    ranks = pe.rank(hands, boards[:, None], game="any", wild="2")
    hands[::3, 1::2], ranks[::3, 1::2] = pe.NO_CARD, 0
    wins = ranks == ranks.max(axis=1, keepdims=True)
    np.testing.assert_allclose(pe.showdown(hands, boards, game="any", wild="2"), wins / wins.sum(axis=1, keepdims=True))
    for table in (2999, 1031, 1030, 511, 1):
        hands[table, -1, -1] = hands[table, 0, 0] if seats > 1 else pe.NO_CARD
        with pytest.raises(pe.CardError, match=f"^table {table}: (seat {seats - 1}: .. appears twice|no seat)"):
            pe.showdown(hands, boards, game="any")


def test_runouts_and_the_limits_of_a_table():
    options = {"game": "any", "wild": "2"}
    assert pe.settle([4, 4], ["AsKs", "QdQc"], "9h", runouts=["Ad 3c", "2d 3d"], **options).payouts == (4, 4)
    with pytest.raises(pe.CardError, match="runout 1: with the board that makes 2 cards, not 3"):
        pe.settle([4, 4], ["AsKs", "QdQc"], "9h", runouts=["Ad 3c", "2d"], **options)
    with pytest.raises(pe.CardError, match="at most 52 times"):
        pe.settle([4, 4], ["AsKs", "QdQc"], runouts=["Jk"] * 53, **options)
    assert pe.showdown(np.full((40, 32, 8), pe.JOKER), **options).tolist() == [[1 / 32] * 32] * 40
    with pytest.raises(pe.CardError, match="288 places, past the 256"):
        pe.showdown(np.full((32, 9), pe.JOKER), **options)
