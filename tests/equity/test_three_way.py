"""Three players with two cards each: three ranges, a hand against two, and every combo against two."""

import numpy as np
import pytest

import enumeration
import naive
import pokereval as pe
from methods import combo_equities_by_method, first_share_by_method, results_by_method
from support import tricky_cards

pytestmark = pytest.mark.kernel

GAMES = ["holdem", "shortdeck", "shortdeck-trips"]
HARD_BOARDS = ["KhKs4d", "7s7h7d", "2s9sKs", "7s8s9s", "As2s3s4s", "5h6h7h8h", "9c9d9h9s", "TsJsQsKsAs", "2s5s9sJsKs"]


def random_weights(rng, kind):
    choices = {"even": [1], "some": [0, 1], "weighted": [0, 1, 0.3, None]}[kind]
    return np.array([rng.random() if weight is None else weight for weight in rng.choices(choices, k=1326)], float)


def few_cards(rng, game, shown):
    """A board, the cards that are left beside it, and the dead ones."""
    cards = tricky_cards(rng, game, shown + (12 if shown else 13))
    return cards[:shown], sorted(cards[shown:]), sorted(set(naive.deck(game)) - set(cards))


@pytest.mark.sanitize
@pytest.mark.parametrize("shown", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_three_ranges_against_enumeration(rng, game, shown):
    for kinds in [["weighted"] * 3, ["some", "even", "some"], ["even"] * 3][: 3 if shown > 2 else 1]:
        board, cards, dead = few_cards(rng, game, shown)
        weights = [random_weights(rng, kind) for kind in kinds]
        totals, met, deals = enumeration.three_ranges(game, weights, board, cards)
        ranges = list(map(pe.Range, weights))
        results = results_by_method(game, ranges, board, dead, 2e8)
        assert "three ranges" in results
        for result in results.values():
            found = np.array([result.equity, result.win, result.tie]).T
            np.testing.assert_allclose(found, totals.sum(axis=2) / met.sum(), rtol=0, atol=1e-12)
            assert result.deals == deals
        for equities in combo_equities_by_method(game, ranges, board, dead, 2e8).values():
            np.testing.assert_allclose(equities, totals[0, 0] / np.where(met > 0, met, np.nan), rtol=0, atol=1e-12)


@pytest.mark.sanitize
@pytest.mark.parametrize("shown", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_a_hand_against_two_by_enumeration(rng, game, shown):
    for kinds in [["even"] * 2, ["weighted"] * 2, ["some", "even"]] * (4 if shown > 2 else 1):
        board, cards, dead = few_cards(rng, game, shown)
        own, weights = rng.sample(cards, 2), [random_weights(rng, kind) for kind in kinds]
        totals, met, _ = enumeration.three_ranges(
            game, [np.arange(1326) == pe.combo_index(own), *weights], board, cards
        )
        opponents, expected = list(map(pe.Range, weights)), totals[0, 0].sum() / met.sum()
        shares = first_share_by_method(game, [own, *opponents], board, dead)
        assert {"two opponents", "three ranges"} <= set(shares)
        found = [*shares.values(), pe.equity_against(own, board, opponents=opponents, dead=dead, game=game)]
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("board", HARD_BOARDS)
def test_the_methods_agree_with_the_whole_deck(rng, board):
    wide, own = pe.Range(random_weights(rng, "weighted").round(1)), "6s5d" if "6s" not in board else "JdTd"
    for players in (["22+,AK:0.4,76s", "T8s+,A5s,65s", wide], ["Qh??", "QQ+,JTs", "A2s+,33"]):
        results = results_by_method("holdem", players, board, "3c", 3e9)
        first, expected = results["three ranges"], results["runout ranks"]
        np.testing.assert_allclose([first.equity, first.tie], [expected.equity, expected.tie], rtol=0, atol=1e-12)
        assert first.deals == expected.deals
    for opponents in (["random", "random"], [wide, "22+,A2s+"], ["Qd??", "random"], ["QdQc", "random"]):
        shares = first_share_by_method("holdem", [own, *opponents], board, None, 1e9)
        np.testing.assert_allclose(list(shares.values()), shares["two opponents"], rtol=0, atol=1e-12)
        assert "three ranges" in shares


@pytest.mark.parametrize("board", ["2s9sKs", "7s7h2d", "Ks9s4h4d"])
def test_every_combo_against_two_is_each_combo_against_two(board):
    # These boards and ranges leave suits alike, so that one runout stands for several.
    opponents = ["22+,A2s+,KQo:0.5", "random"]
    found, weights = pe.combo_equities(board, opponents=opponents, return_weights=True)
    live = np.flatnonzero(weights)
    assert np.array_equal(live, np.flatnonzero(pe.Range("random").without(board).weights))
    assert np.isnan(np.delete(found, live)).all()
    expected = pe.equity_against(pe.COMBOS[live[::7]], board, opponents=opponents)
    np.testing.assert_allclose(found[live[::7]], expected, rtol=0, atol=1e-12)


def test_three_random_hands_share_alike_and_auto_counts_them():
    result = pe.equity(["random"] * 3, "Kh9s4d")
    assert result.exact and result.deals == 1176 * 1081 * 990 * 903
    np.testing.assert_allclose([result.equity, result.win], [[1 / 3] * 3, [result.win[0]] * 3], rtol=0, atol=1e-14)


def test_before_the_flop_against_counting_each_deal():
    players = ["AsAh", "KK,AKs:0.5", "QQ,JTs"]
    expected = results_by_method("shortdeck", players)
    np.testing.assert_allclose(expected["three ranges"].equity, expected["assignments"].equity, rtol=0, atol=1e-12)
    shares = first_share_by_method("holdem", players, most_ns=1e9)
    assert shares["two opponents"] == pytest.approx(shares["assignments"], abs=1e-12)


@pytest.mark.parametrize("tiny", [1e-4, 1e-9, 1e-40])
def test_tiny_weights_count_where_the_large_ones_block_each_other(tiny):
    opponents = [f"AsKs,2c2d:{tiny},7c7d:{tiny}", f"AsQs,JhTh:{tiny},2c2h:{tiny}"]
    holdings = [enumeration.holdings(pe.Range(player)) for player in ["9h9c", *opponents]]
    expected, _ = enumeration.equity("holdem", holdings, naive.cards("7h8s9d"))
    shares = first_share_by_method("holdem", ["9h9c", *opponents], "7h8s9d")
    assert ("three ranges" in shares) == ("two opponents" in shares) == (tiny > 1e-6)
    found = [*shares.values(), pe.equity_against(["9h9c"] * 2, "7h8s9d", opponents=tuple(opponents))[0]]
    found.append(pe.combo_equities("7h8s9d", opponents=opponents)[pe.combo_index("9h9c")])
    np.testing.assert_allclose(found, expected[0, 0], rtol=0, atol=1e-10)


@pytest.mark.parametrize("tiny", [1e-9, 1e-60])
def test_ranges_with_tiny_weights_on_every_other_hand_are_still_counted(tiny):
    aces = pe.Range(np.maximum(pe.Range("AA").weights, tiny))
    result = pe.equity([aces, aces, "random"], "Ah9s4d")
    # One of them has aces and the other any hand, but for deals that weigh next to nothing.
    expected = pe.equity(["AA", "random", "random"], "Ah9s4d").equity
    assert result.exact and result.deals == 1176 * 1081 * 990 * 903
    np.testing.assert_allclose(result.equity, [expected[:2].mean()] * 2 + [expected[2]], rtol=0, atol=1e-6)
    equities = pe.combo_equities("Ah9s4d2c", opponents=[aces, "random"])
    assert equities[pe.combo_index("AsAd")] == pytest.approx(
        pe.equity_against("AsAd", "Ah9s4d2c", opponents=2), abs=1e-12
    )


def test_opponents_that_the_row_leaves_no_way_to_deal():
    for opponents in (("AA", "AA"), ("AA:0.3", "AA:0.7,AKs")):
        found = pe.equity_against(["AsAh", "2c2d"], ["Kc9s4dKd", "Kc9s4d3d"], opponents=opponents)
        assert np.isnan(found).tolist() == [True, False]
