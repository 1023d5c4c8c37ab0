"""What is particular to these games. The tests of ranking, pots and equity run them beside the others."""

import json
from itertools import pairwise

import numpy as np
import pytest

import naive
import pokereval as pe
from enumeration import choices
from support import tricky_cards, tricky_table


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
    ("game", "variant"), [("badugi", "badugi"), ("courchevel", "courchevel"), ("courchevel8", "courchevel_hi_lo")]
)
def test_poker_equity_finds_the_same_equities(rng, game, variant):
    peer = pytest.importorskip("poker_equity")
    for seats in (2, 2, 2, 3, 3, 4):
        hands, board, dead = tricky_table(rng, game, 4 if game == "badugi" else 5, seats, rng.choice([1, 1, 3]), 2)
        if game == "badugi":
            hands = [own[: rng.randint(2 if seats == 2 and at else 3, 4)] for at, own in enumerate(hands)]
        *players, board, dead = (pe.format_cards(cards, sep="") for cards in [*hands, board, dead])
        theirs = [player["equity"] for player in peer.exact_from_text(variant, players, board, dead)["players"]]
        np.testing.assert_allclose(pe.equity(players, board, dead=dead, game=game).equity, theirs, atol=1e-9)


PLAYERS = ["As2s3hKhKd", "8d7d6c5c5h"]


@pytest.mark.parametrize("game", ["courchevel", "courchevel8"])
def test_every_call_for_equity_takes_a_board_of_one_card(game):
    boards = ["4s", "", "4s 9c Qh", "Jd"]
    expected = np.array([pe.equity(PLAYERS, board, game=game).equity for board in boards])
    np.testing.assert_allclose(
        pe.equity_many([PLAYERS], [[b] if len(b) == 2 else b for b in boards], game=game), expected
    )
    rows = pe.parse_cards([["4s"], ["Jd"]])
    np.testing.assert_allclose(
        pe.equity_against(PLAYERS[0], rows, opponents=PLAYERS[1], game=game), expected[[0, 3], 0]
    )
    np.testing.assert_allclose(pe.all_in_ev([50, 50], PLAYERS, "4s", game=game), 100 * expected[0])
    np.testing.assert_allclose(pe.equity(PLAYERS, game=game.replace("courchevel", "omaha")).equity, expected[1])
    double = pe.equity(PLAYERS, boards=["4s", "Jd"], game=game, stderr=0.002, seed=1).equity
    halves = [pe.equity(PLAYERS, one, dead=other, game=game).equity for one, other in (("4s", "Jd"), ("Jd", "4s"))]
    np.testing.assert_allclose(double, np.mean(halves, axis=0), atol=0.008)


def test_the_first_card_is_no_flop():
    options = {"game": "courchevel", "folded": [False, True], "rake": pe.Rake(10, no_flop_no_drop=True)}
    for board, won in (("4s", 20), ("4s 9c Qh", 18)):
        assert pe.settle([10, 10], PLAYERS, board, **options).payouts == (won, 0)
        assert pe.settle_many([10, 10], PLAYERS, board, **options).tolist() == [won, 0]
        assert pe.all_in_ev([10, 10], PLAYERS, board, **options).tolist() == [won, 0]
    runouts = ["Ks Qs Js Tc", "6d 9c Th 2d"]
    assert pe.settle([10, 10], PLAYERS, "4s", runouts=runouts, game="courchevel").payouts == (10, 10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.Table([100, 100], game="badugi"), "does not deal badugi: it has no board"),
        (lambda: pe.Table([100, 100], game="courchevel"), "does not deal courchevel: .* before the first bet"),
        (lambda: pe.Tables(2, [100, 100], game="courchevel8"), "does not deal courchevel8"),
        (lambda: pe.rank("As2d3h", game="badugi"), "badugi ranks 4 cards, not 3"),
        (lambda: pe.rank("As2d3hJk", game="badugi"), 'game="any"'),
        (lambda: pe.rank(PLAYERS[0], "4s", game="courchevel"), "3, 4 or 5 cards, not 1"),
        (lambda: pe.rank("As2s3hKh", "4s9cQh", game="courchevel"), "takes 5 own cards"),
        (lambda: pe.showdown(PLAYERS, "4s", game="courchevel"), "5 cards, not 1"),
        (lambda: pe.settle_many([1, 1], PLAYERS, "4s", game="courchevel"), "needs 5 cards, not 1"),
        (lambda: pe.equity(PLAYERS, "4s9c", game="courchevel"), "0, 1, 3, 4 or 5 cards, not 2"),
        (lambda: pe.equity_many([PLAYERS], "4s9c", game="courchevel"), "0, 1, 3, 4 or 5 cards, not 2"),
        (lambda: pe.equity(PLAYERS, "4s", game="omaha"), "0, 3, 4 or 5 cards, not 1"),
        (lambda: pe.equity_many([PLAYERS], "4s", game="omaha"), "0, 3, 4 or 5 cards, not 1"),
        (lambda: pe.equity(["As2d3h4c5c", "random"], game="badugi"), "deals 4 cards to a player, not 5"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()


def test_commands(cli, tmp_path):
    assert cli("rank", "As 2s 3h Kc", "--game", "badugi")[1] == "Kc 3h As  three-card hand, K-3-A  (rank 156)\n"
    expected = pe.equity(PLAYERS, "4s", game="courchevel8").equity.tolist()
    assert (
        json.loads(cli("equity", *PLAYERS, "--board", "4s", "--game", "courchevel8", "--json")[1])["equity"] == expected
    )
    assert cli("range", "AA,5%", "--game", "courchevel8") == cli("range", "AA,5%", "--game", "omaha8", "--size", 5)
    assert cli("range", "AA", "--game", "courchevel", "--size", 4)[0] == 2
    csv = pytest.importorskip("pyarrow.csv")
    (tmp_path / "in.csv").write_text("a,b,first,rest\n{0},{1},4s,\n{0},{1},4s,9c Qh\n".format(*PLAYERS))
    arguments = "--hands", "a,b", "--board", "first,rest", "--game", "courchevel8", "--labels"
    assert cli("batch", "in.csv", "-o", "out.csv", *arguments)[0] == 0
    table = csv.read_csv(tmp_path / "out.csv").to_pydict()
    assert table["a_equity"][0] == pytest.approx(expected[0]) and table["a_made"] == ["", "OVERPAIR"]


@pytest.mark.parametrize("other", ["QdQcJhTh", "QdQcJhTh4s4d"])
def test_a_courchevel_hand_of_another_omaha_size_is_no_pattern(other):
    hero, options = "AsKsAd2d3c", {"board": "7h2c9d", "game": "courchevel"}
    for call in (
        lambda: pe.equity([hero, other], **options),
        lambda: pe.equity_many([[hero, other]], **options),
        lambda: pe.equity_against(hero, opponents=other, **options),
    ):
        with pytest.raises(pe.CardError, match=f"takes 5 own cards with a board, not {len(other) // 2}"):
            call()


def test_courchevel_boards_of_one_card_by_row():
    hands, boards = ["AsKsAd2d3c", "QdQcJhTh4s"], ["6h7h9d", "7h", "6h", "9d"]
    expected = [pe.equity(hands, board, game="courchevel").equity for board in boards]
    np.testing.assert_allclose(pe.equity_many([hands] * 4, boards, game="courchevel"), expected)
    np.testing.assert_allclose(pe.all_in_ev([0.5, 0.5], hands, boards, game="courchevel"), expected)
    with pytest.raises(pe.CardError, match="for all 3 rows"):
        pe.equity_many([hands] * 3, boards[1:], game="courchevel")


def test_a_range_file_of_four_cards_is_not_for_courchevel(cli, tmp_path):
    (tmp_path / "four.csv").write_text("AsKsQdJd,1\n")
    assert cli("range", "four.csv", "--game", "omaha")[0] == 0
    assert "takes 5 own cards" in cli("range", "four.csv", "--game", "courchevel")[2]
