"""The suit index, and showdowns between ranges."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import pokereval as pe

SIZES = {(1, 0): 13, (2, 0): 169, (3, 0): 1755, (4, 0): 16_432, (5, 0): 134_459, (6, 0): 962_988, (7, 0): 6_009_159}
SIZES |= {(2, 3): 1_286_792, (2, 4): 13_960_050, (2, 5): 123_156_254}
PINNED = {
    (1, 0): 12182714,
    (2, 0): 207792179,
    (3, 0): 2130117249,
    (4, 0): 18819142376,
    (5, 0): 142970521162,
    (6, 0): 994421864946,
    (7, 0): 6061807257078,
    (2, 3): 1408869694794,
    (2, 4): 14620094977667,
    (2, 5): 125362901237009,
}
MASKS = (1 << pe.COMBOS.astype(np.int64)).sum(axis=1)
APART = (MASKS[:, None] & MASKS) == 0


def numbers(index, own, cards):
    return index.index(cards) if cards.shape[-1] == own else index.index(cards[..., :own], cards[..., own:])


@pytest.mark.parametrize(
    ("own", "board"), [pytest.param(*shape, marks=[pytest.mark.slow] * (SIZES[shape] > 2e7)) for shape in SIZES]
)
def test_every_class_comes_back_and_the_counts_sum_to_the_deals(own, board):
    index, deals = pe.SuitIndex(own, board), 0
    assert len(index) == SIZES[own, board]
    for start in range(0, len(index), 1 << 20):
        wanted = np.arange(start, min(start + (1 << 20), len(index)))
        assert np.array_equal(numbers(index, own, index.cards(wanted)), wanted)
        deals += int(index.counts(wanted).sum())
    assert deals == comb(52, own) * comb(52 - own, board)


@pytest.mark.sanitize
@pytest.mark.kernel
@pytest.mark.parametrize(("own", "board"), SIZES)
def test_suits_and_order_make_no_difference(own, board):
    index, cards, rng = pe.SuitIndex(own, board), pe.deal(3001, own + board, seed=1), np.random.default_rng(1)
    wanted = numbers(index, own, cards)
    for suits in permutations(range(4)):
        renamed = cards // 4 * 4 + np.array(suits)[cards % 4]
        mixed = np.hstack([rng.permuted(renamed[:, :own], axis=1), rng.permuted(renamed[:, own:], axis=1)])
        assert np.array_equal(numbers(index, own, mixed), wanted)
    assert [numbers(index, own, deal) for deal in cards[:50]] == wanted[:50].tolist()


def test_counts_are_those_of_listing_every_flop():
    index = pe.SuitIndex(3)
    assert np.bincount(index.index(list(combinations(range(52), 3)))).tolist() == index.counts(np.arange(1755)).tolist()


@pytest.mark.kernel
@pytest.mark.parametrize(("own", "board"), SIZES)
def test_the_numbering_never_changes(own, board):
    rng = np.random.RandomState(7)  # NumPy keeps this generator's stream fixed
    cards = np.array([rng.permutation(52)[: own + board] for _ in range(2000)])
    assert int(numbers(pe.SuitIndex(own, board), own, cards) @ np.arange(1, 2001)) == PINNED[own, board]


@pytest.mark.sanitize
@pytest.mark.kernel
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.SuitIndex(2, 3).index("AsKs", "As2c3d"), "As appears twice"),
        (lambda: pe.SuitIndex(2, 3).index("AsKs", "2c3d"), "3"),
        (lambda: pe.SuitIndex(2).cards([0, 169]), "169"),
        (lambda: pe.SuitIndex(2).counts(-1), "-1"),
        (lambda: pe.SuitIndex(3, 3), "one group"),
        (lambda: pe.Matchups("AsAs2c"), "twice"),
        (lambda: pe.Matchups("As2c3d4h9s").showdown(np.ones(1325)), "1326"),
        (lambda: pe.Matchups("As2c3d4h9s").showdown(np.full(1326, np.nan)), "(?i)nan"),
        (lambda: pe.Matchups("As2c3d").unblocked(np.full((9, 1326), np.inf)), "inf"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()


def plain_margins(board, dead):
    """Give P(win) - P(lose) for every pair of combos, and which pairs can meet."""
    board, gone = pe.parse_cards(board).tolist(), pe.parse_cards(board + dead).tolist()
    margins, left = np.zeros((1326, 1326), np.int32), [card for card in range(52) if card not in gone]
    for runout in combinations(left, 5 - len(board)):
        live = np.flatnonzero(MASKS & sum(1 << card for card in [*gone, *runout]) == 0)
        ranks = pe.rank(pe.COMBOS[live], [*board, *runout])
        margins[np.ix_(live, live)] += np.sign(ranks[:, None] - ranks)
    is_live = MASKS & sum(1 << card for card in gone) == 0
    meet = APART & is_live & is_live[:, None]
    return margins * meet / comb(len(left) - 4, 5 - len(board)), meet


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("board", "dead"),
    [
        ("Kh9s4d2c7h", ""),
        ("AsKsQsJsTs", ""),
        ("7c7d7h7s2c", "AsAd"),
        ("5h6d7c8s9h", ""),
        ("Kh9h4h4c", "2s"),
        ("QsJs4d", pe.format_cards(range(8), sep="") + pe.format_cards(range(12, 32), sep="")),
    ],
)
def test_against_the_plain_sum(board, dead):
    (margins, meet), matchups = plain_margins(board, dead), pe.Matchups(board, dead=dead)
    reach = np.random.default_rng(1).random((19, 1326)) - 0.2
    for method, matrix in ((matchups.showdown, margins), (matchups.unblocked, meet)):
        for kind, error in ((np.float64, 1e-14), (np.float32, 2e-6)):
            given = reach.astype(kind)
            found, bound = method(given), error * np.abs(reach).sum(axis=1).max()
            assert found.dtype == kind and np.abs(found - given.astype(float) @ matrix.T).max() < bound
            assert np.abs(method(given[3]) - found[3]).max() < bound
            assert method(given, out=given) is given and np.array_equal(given, found)


@pytest.mark.kernel
def test_before_the_flop():
    matchups, reach = pe.Matchups(), np.zeros(1326)
    ours, theirs = (
        int(np.flatnonzero(sum(1 << int(card) for card in pe.parse_cards(hand)) == MASKS)[0])
        for hand in ("AsKs", "QdQc")
    )
    reach[theirs] = 3
    assert matchups.showdown(reach)[ours] == pytest.approx(3 * (2 * pe.equity(["AsKs", "QdQc"]).equity[0] - 1))


@pytest.mark.kernel
def test_one_object_serves_many_threads():
    matchups, reach = pe.Matchups("Kh9s4d2c7h"), np.random.default_rng(2).random((40, 33, 1326), np.float32)
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(matchups.showdown, reach)), list(map(matchups.showdown, reach)))
