"""What is particular to the ranks of these games. The other tests of ranking run them beside the rest."""

from itertools import pairwise

import numpy as np
import pytest

import naive
import pokereval as pe
from enumeration import choices
from support import COURCHEVEL_HANDS, tricky_cards


@pytest.mark.kernel
def test_every_badugi_hand():
    hands = choices(52, 4)
    # Renaming suits changes nothing, so one hand of each such kind is put to the oracle.
    shared = np.column_stack([hands[:, i] % 4 == hands[:, j] % 4 for i in range(4) for j in range(i)])
    kinds = (hands // 4) @ 13 ** np.arange(4) * 64 + shared @ 2 ** np.arange(6)
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    expected = np.array([naive.rank_badugi(hand) for hand in hands[first].tolist()])[kind]
    assert np.array_equal(pe.rank(np.random.default_rng(1).permuted(hands, axis=1), game="badugi"), expected)
    assert set(expected) == set(range(1, 1093))
    # The published counts of hands in which one to four cards play, which have 13, 78, 286 and 715 ranks.
    assert np.histogram(expected, [1, 14, 92, 378, 1093])[0].tolist() == [2873, 96_252, 154_440, 17_160]


def test_the_cards_of_a_badugi_hand(rng):
    for _ in range(500):
        own = tricky_cards(rng, "badugi", 4)
        hand = pe.evaluate(own, game="badugi")
        assert hand.rank == naive.rank_badugi(own) == naive.rank_badugi(hand.cards) and set(hand.cards) <= set(own)
        assert len({card % 4 for card in hand.cards}) == len({card // 4 for card in hand.cards}) == len(hand.cards)


@pytest.mark.parametrize(
    ("cards", "names"),
    [
        ("As 2d 3h 4c", ["badugi, 4-3-2-A", "badugi, 4-3-2-A", "badugi, 4-3-2-A"]),
        ("As 2s 3h Kc", ["three-card hand, K-3-A", "mano de tres cartas, K-3-A", "mano di tre carte, K-3-A"]),
        ("Ks Kd Kh Kc", ["one-card hand, K", "mano de una carta, K", "mano di una carta, K"]),
    ],
)
def test_badugi_names(cards, names):
    assert list(map(pe.evaluate(cards, game="badugi").name, ["en", "es", "it"])) == names


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Ks Qd Jh Tc", "As 2d 3h 4h", "a badugi beats a three-card hand"),
        ("8s 4d 3h 2c", "8d 5s 2h Ac", "both have a badugi; the four is lower than the five"),
        ("As 2d 3h Kh", "Ad 2h 3c 3s", "both have a three-card hand, with the same ranks; suits never break a tie"),
    ],
)
def test_badugi_reasons(first, second, reason):
    assert pe.compare(first, second, game="badugi").reason() == reason


def assert_ordered_alike(ranks, theirs):
    """Theirs rise as ours do."""
    order = np.argsort(ranks).tolist()
    for worse, better in pairwise(order):
        assert (theirs[worse] < theirs[better], theirs[worse] == theirs[better]) == (
            ranks[worse] < ranks[better], ranks[worse] == ranks[better]
        )  # fmt: skip


def test_pokerkit_orders_hands_alike(rng):
    pokerkit = pytest.importorskip("pokerkit")
    texts = pe.format_cards([tricky_cards(rng, "badugi", 4) for _ in range(2000)], sep="").tolist()
    assert_ordered_alike(pe.rank(texts, game="badugi"), list(map(pokerkit.BadugiHand.from_game, texts)))
    deals = np.array([tricky_cards(rng, "courchevel", 10) for _ in range(200)])
    holes, boards = (pe.format_cards(part, sep="").tolist() for part in (deals[:, :5], deals[:, 5:]))
    for game, low, theirs in (
        ("courchevel", False, pokerkit.OmahaHoldemHand),
        ("courchevel8", True, pokerkit.OmahaEightOrBetterLowHand),
    ):
        ranks, hands = pe.rank(holes, boards, game=game, low=low), list(map(theirs.from_game_or_none, holes, boards))
        assert [hand is not None for hand in hands] == (ranks > 0).tolist()
        assert_ordered_alike(ranks[ranks > 0], [hand for hand in hands if hand is not None])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.rank("As2d3h", game="badugi"), "badugi ranks 4 cards, not 3"),
        (lambda: pe.rank("As2d3hJk", game="badugi"), 'game="any"'),
        (lambda: pe.rank(COURCHEVEL_HANDS[0], "4s", game="courchevel"), "3, 4 or 5 cards, not 1"),
        (lambda: pe.rank("As2s3hKh", "4s9cQh", game="courchevel"), "takes 5 own cards"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()
