import json
import pickle
from itertools import combinations

import numpy as np
import pytest

import naive
import pokereval as pe
from support import TABLE_GAMES, WILDS, has_board, tricky_cards, tricky_hand
from untidy import one_by_one, untidy_hands


def assert_as_evaluate(own, boards, **options):
    found = pe.evaluate_many(own, boards, on_error="keep", **options)
    singles = one_by_one(lambda *cards: pe.evaluate(*cards, **options), -1, own, boards)
    rows = zip(found.rank.tolist(), found.category.tolist(), found.cards.tolist(), found.names("it"), strict=True)
    for hand, row in zip(singles, rows, strict=True):
        if isinstance(hand, pe.Hand):
            assert row == (hand.rank, hand.category, [*hand.cards, *[pe.NO_CARD] * 5][:5], hand.name("it"))
        else:
            assert row == (hand or 0, -1, [pe.NO_CARD] * 5, "")


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "size"), TABLE_GAMES)
def test_many_are_as_one(rng, game, size):
    own, boards = untidy_hands(rng, game, size, 5 * has_board(game), 400)
    for low in [False, True] if game.endswith("8") else [False]:
        assert_as_evaluate(own, boards, game=game, low=low)


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("wild", WILDS)
@pytest.mark.parametrize(("size", "width"), [(1, 0), (4, 0), (2, 5), (20, 9)])
def test_hands_of_any_size(rng, wild, size, width):
    rows = np.array([tricky_hand(rng, size + width) for _ in range(150)], np.uint8)
    assert_as_evaluate(rows[:, :size], rows[:, size:], game="any", wild=wild)


@pytest.mark.kernel
@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("shortdeck", 2), ("omaha", 4), ("omaha", 6)])
def test_the_first_five_that_make_the_rank_play(rng, game, size):
    deals = np.array([tricky_cards(rng, game, size + 5) for _ in range(150)])
    found = pe.evaluate_many(deals[:, :size], deals[:, size:], game=game)
    for deal, rank, five in zip(deals.tolist(), found.rank, found.cards.tolist(), strict=True):
        own, board = deal[:size], deal[size:]
        ways = combinations(board + own, 5)
        if game == "omaha":
            ways = (two + three for two in combinations(own, 2) for three in combinations(board, 3))
        assert {*five} == next({*way} for way in ways if naive.rank_five(naive.ORDERS[game][0], way) == rank)


def test_shapes():
    cards = pe.deal(6, 7, seed=1).reshape(2, 3, 7)
    found = pe.evaluate_many(cards)
    assert found.rank.shape == found.category.shape == found.names().shape == found.cards.shape[:-1] == (2, 3)
    assert (found.rank.dtype, found.category.dtype, found.cards.dtype) == (np.int16, np.int8, np.uint8)
    empty = pe.evaluate_many(cards[0, :0])
    assert (empty.rank.shape, empty.cards.shape, empty.names().shape) == ((0,), (0, 5), (0,))
    one = pe.evaluate_many("As Ks Qs Js Ts 2c")
    assert (one.rank, one.category, one.names()) == (7462, pe.Category.STRAIGHT_FLUSH, "royal flush")
    assert one.to_dict() == pe.evaluate("As Ks Qs Js Ts 2c").to_dict()


def test_it_pickles_prints_and_converts():
    found = pe.evaluate_many(["AsKsQsJsTs", "AsAs"], on_error="keep")
    assert pickle.loads(pickle.dumps(found)) == found != pe.evaluate_many(["AsKsQsJsTs"])
    assert repr(found) == "<BestHands of shape (2,)>"
    assert json.loads(json.dumps(found.to_dict())) == {
        "rank": [7462, -1],
        "category": ["STRAIGHT_FLUSH", None],
        "cards": ["As Ks Qs Js Ts", ""],
        "name": ["royal flush", ""],
    }
    with pytest.raises(pe.PokerError, match="unknown language"):
        found.names("xx")


def test_dask():
    da = pytest.importorskip("dask.array")
    cards = pe.deal(1000, 7, seed=1)
    cards[500, 0] = 99
    lazy, expected = (pe.evaluate_many(given, on_error="keep") for given in (da.from_array(cards, 300), cards))
    for name in ("rank", "category", "cards"):
        assert np.array_equal(getattr(lazy, name).compute(), getattr(expected, name))
    assert lazy.names("es").compute().tolist() == expected.names("es").tolist()
    with pytest.raises(pe.CardError, match="hand 500"):
        pe.evaluate_many(da.from_array(cards, 300)).cards.compute()
