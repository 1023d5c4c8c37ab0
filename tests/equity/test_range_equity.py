import csv
from itertools import combinations

import numpy as np
import pytest

import enumeration
import naive
import pokereval as pe
from methods import combo_equities_by_method, results_by_method
from support import cases, corpus, tricky_cards

pytestmark = pytest.mark.kernel

TWO_CARD_GAMES = ["holdem", "shortdeck", "shortdeck-trips"]


def small_range(rng, cards, size):
    weights = np.zeros(1326)
    for _ in range(size):
        weights[pe.combo_index(rng.sample(cards, 2))] = rng.choice([1, 1, 0.5, rng.random(), 1e-9])
    return pe.Range(weights)


def small_spot(rng, game, players, shown, size):
    """Ranges from so few cards that they block each other. Before the flop, dead cards shorten the enumeration."""
    cards = tricky_cards(rng, game, 16)
    rest = sorted(set(naive.deck(game)) - set(cards))
    dead = rng.sample(rest, rng.choice([0, 2]) if shown > 2 else len(rest) - 2)
    return [small_range(rng, cards[3:], size) for _ in range(players)], cards[:shown], dead


@pytest.mark.parametrize("case", cases("equity"), ids=lambda case: " v ".join(case["players"]))
def test_cases(case):
    question = {name: case[name] for name in ("players", "board", "dead", "game")}
    exact, sampled = pe.equity(**question), pe.equity(**question, method="sample", stderr=5e-4, seed=1)
    np.testing.assert_allclose(exact.equity, case["equity"], rtol=0, atol=1e-11)
    assert (exact.exact, sampled.exact) == (True, False)
    assert (abs(sampled.equity - case["equity"]) < 4 * sampled.stderr).all()
    assert sampled.stderr.max() <= 5e-4


def test_every_starting_hand_against_a_random_one():
    rows = list(csv.DictReader(corpus("tables/preflop-169-vs-random.csv").read_text().splitlines()))
    equities = pe.combo_equities()
    assert len(rows) == 169
    for row in rows:
        combos = np.flatnonzero(pe.Range(row["hand"]).weights)
        result = pe.equity([pe.COMBOS[combos[0]], "random"])
        counts = np.array([*result.win, result.tie[0]]) * result.deals
        assert counts.round().tolist() == [int(row[name]) for name in ("wins", "losses", "ties")]
        np.testing.assert_allclose(equities[combos], float(row["equity"]), rtol=0, atol=1e-10)


@pytest.mark.parametrize("shown", range(6))
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_every_exact_method_agrees_with_enumeration(rng, game, shown):
    for players, size in [(2, 14)] * 6 + [(3, 6), (3, 6), (4, 4)]:
        ranges, board, dead = small_spot(rng, game, players, shown, size)
        expected, deals = enumeration.equity(game, map(enumeration.holdings, ranges), board, dead)
        if not deals:
            with pytest.raises(pe.RangeError):
                pe.equity(ranges, board, dead=dead, game=game)
            continue
        results = results_by_method(game, ranges, board, dead)
        assert len(results) >= 1 + (shown > 2) + (players == 3)
        for result in results.values():
            np.testing.assert_allclose([result.equity, result.win, result.tie], expected, rtol=0, atol=1e-12)
            assert result.deals == deals


def test_weighted_ranges_through_the_preflop_table():
    ranges = [pe.Range("AsKs:0.3,QdQc"), pe.Range("AsQs,7h6h:0.2")]
    expected, deals = enumeration.equity("holdem", map(enumeration.holdings, ranges))
    for result in results_by_method("holdem", ranges).values():
        np.testing.assert_allclose([result.equity, result.win, result.tie], expected, rtol=0, atol=1e-12)
        assert result.deals == deals


@pytest.mark.parametrize("board", ["Kh9s4d", "7s8s9s", "AhAdAc", "2s7s7dKs", "2s5s9sJsKs", "5h6h7h8h"])
def test_the_methods_agree_on_wide_weighted_ranges(board):
    generator = np.random.default_rng(len(board))
    ranges = [pe.Range(generator.choice([0, 0.25, 1], 1326)), pe.Range(generator.choice([0, 0.3, 1, 1], 1326))]
    first, other = results_by_method("holdem", ranges, board, "3c").values()
    np.testing.assert_allclose([other.equity, other.win], [first.equity, first.win], rtol=0, atol=1e-11)


def test_a_tiny_weight_counts_where_the_large_ones_are_blocked():
    opponent = pe.Range("AsKs, 2c2d:1e-40, 7c7d:3e-40")
    expected = pe.equity(["AsAh", "2c2d:0.25, 7c7d:0.75"], "7h8s9d").equity[0]
    assert pe.combo_equities("7h8s9d", opponents=opponent)[pe.combo_index("AsAh")] == pytest.approx(expected, abs=1e-11)
    for equities in combo_equities_by_method("holdem", ["AsAh", opponent], "7h8s9d").values():
        assert equities[pe.combo_index("AsAh")] == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(("game", "known", "other"), [("holdem", "As", "QdQc"), ("omaha8", "AsAh2d", "KdKc3h4h")])
def test_unknown_cards(game, known, other):
    board, mine = naive.cards("5s7dKh9c"), naive.cards(known)
    players = [[([*mine, card], 1) for card in range(52)], [(naive.cards(other), 1)]]
    expected, deals = enumeration.equity(game, players, board)
    result = pe.equity([known + "??", other], board, game=game)
    np.testing.assert_allclose(result.equity, expected[0], rtol=0, atol=1e-12)
    assert result.deals == deals


def test_random_takes_the_size_of_the_other_omaha_hands():
    board, dead = naive.cards("5s7dKh9cAd"), list(range(12))
    left = set(range(52)).difference(board, dead, naive.cards("AsAhKsQsJd"))
    theirs = pe.rank(list(combinations(left, 5)), board, game="omaha")
    ours = pe.rank("AsAhKsQsJd", board, game="omaha")
    result = pe.equity(["AsAhKsQsJd", "random"], board, dead=dead, game="omaha")
    assert (result.win[0], result.deals) == (pytest.approx((ours > theirs).mean()), len(theirs))


@pytest.mark.parametrize("shown", [3, 4])
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_combo_equities_and_histograms(rng, game, shown):
    for _ in range(3):
        (opponent,), board, dead = small_spot(rng, game, 1, shown, 6)
        equities = pe.combo_equities(board, opponents=opponent, dead=dead, game=game)
        histograms = pe.equity_histograms(board, opponents=opponent, dead=dead, game=game, bins=7)
        for combo in rng.sample(range(1326), 60):
            own = pe.COMBOS[combo].tolist()
            gone = {*own, *board, *dead}
            met = [(hand, weight) for hand, weight in enumeration.holdings(opponent) if not gone & set(hand)]
            if not met or len(gone) < 2 + shown + len(dead) or own[0] not in naive.deck(game):
                assert np.isnan(equities[combo]) and np.isnan(histograms[combo]).all()
                continue
            boards = enumeration.boards_of(game, board, gone)
            shares, weights = np.zeros((2, len(boards)))
            for hand, weight in met:
                is_open = ~np.isin(boards, hand).any(axis=1)
                shares[is_open] += weight * enumeration.shares(game, [own, hand], boards[is_open])[0]
                weights[is_open] += weight
            assert equities[combo] == pytest.approx(shares.sum() / weights.sum(), abs=1e-11)
            bins = np.minimum(shares[weights > 0] / weights[weights > 0] * 7 + 1e-10, 6).astype(int)
            expected = np.bincount(bins, weights[weights > 0], 7) / weights.sum()
            np.testing.assert_allclose(histograms[combo], expected, rtol=0, atol=1e-11)


def test_no_exact_result_depends_on_the_workers():
    for players in (["22+:0.3,A2+", "random"], ["QQ+,AK:0.7", "22+,A2s+", "55+:0.1,T9s"]):
        assert pe.equity(players, "Kh9s4d", workers=1) == pe.equity(players, "Kh9s4d", workers=3)


def test_the_method_is_chosen_by_the_work():
    assert pe.equity(["AsAh, 2c2d", "Ks Kd", "QQ+"]).exact
    assert not pe.equity(["random"] * 3, stderr=0.01).exact
    with pytest.raises(pe.PokerError, match='limit of 10 minutes: use method="sample"'):
        pe.equity(["random"] * 4, method="exact")


@pytest.mark.parametrize("method", ["auto", "exact", "sample"])
@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["AA"] * 3, ""),
        (["AA", "KK"], "AsAhAd"),
        (["none", "KK"], ""),
        (["AsKs", "AsQs,AsJs"], ""),
        (["A2+"] * 5, ""),
        (["JJ+"] * 9, ""),
        (["A2+", "A2+", "A2+", "AA", "random", "random", "22+", "K2+"], ""),
    ],
)
def test_ranges_that_cannot_be_dealt(players, board, method):
    with pytest.raises(pe.RangeError, match="dealt together|gone|empty"):
        pe.equity(players, board, method=method)


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (["AsKs"], {}, "2 to 10"),
        (["random"] * 11, {}, "2 to 10"),
        (["AsKs", "QQ+,XX"], {}, "player 1: 'XX' at position 4"),
        (["AsKsQsJs", pe.Range("QQ+")], {"game": "omaha"}, "player 1: omaha takes an OmahaRange"),
        (["AsKsQsJs", "random"], {}, 'game="omaha"'),
        (["AsKs", "random"], {"method": "fast"}, "method"),
        (["AsKs", "random"], {"stderr": 0}, "stderr"),
        (["AsKs", "random"], {"trials": 0}, "trials"),
    ],
)
def test_refusals(players, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.equity(players, **options)
