"""Omaha ranges, games without a board and double boards, against plain enumeration."""

import json
from itertools import combinations, product

import numpy as np
import pytest

import naive
import pokereval as pe
from methods import results_by_method
from pokereval._rules.games import GAMES
from support import cases, tricky_cards

pytestmark = pytest.mark.kernel

FIELDS = ["equity", "win", "tie", "win_high", "tie_high", "win_low", "tie_low"]


def by_showdowns(game, hands, boards, weights):
    """Every field of an Equity, from (deals, players, cards) and a (deals, 5) array or None for each board."""
    shares, winners = 0, {False: False, True: False}
    for board in boards:
        shares = shares + pe.showdown(hands, board, game=game) / len(boards)
        for low in [False, True][: 1 + game.endswith("8")]:
            ranks = pe.rank(hands, None if board is None else board[:, None], game=game, low=low)
            winners[low] = winners[low] | (ranks == ranks.max(axis=1, keepdims=True)) & (ranks > 0)
    fields = [shares, shares > 1 - 1e-9, (shares > 0) & (shares < 1 - 1e-9)]
    for won in winners.values():
        won = np.broadcast_to(won, shares.shape)
        fields += [won & (won.sum(axis=1, keepdims=True) == 1), won & (won.sum(axis=1, keepdims=True) > 1)]
    return np.array([np.average(field, axis=0, weights=weights) for field in fields]), len(hands)


def fields_of(result):
    return np.array([getattr(result, name) for name in FIELDS])


def enumerate_boards(game, ranges, boards, dead):
    hands, runouts, weights = [], [], []
    for chosen in product(*(zip(r.hands.tolist(), r.weights, strict=True) for r in ranges)):
        used = [*dead, *(card for cards in [*boards, *(own for own, _ in chosen)] for card in cards)]
        if len(set(used)) == len(used):
            left = sorted(set(naive.deck(game)) - set(used))
            for coming in product(combinations(left, 5 - len(boards[0])), repeat=len(boards)):
                if len({card for cards in coming for card in cards}) == sum(map(len, coming)):
                    hands.append([own for own, _ in chosen])
                    runouts.append([[*board, *cards] for board, cards in zip(boards, coming, strict=True)])
                    weights.append(np.prod([weight for _, weight in chosen]))
    return by_showdowns(game, np.array(hands), list(np.array(runouts).swapaxes(0, 1)), weights) if hands else (None, 0)


def small_spot(rng, game, size, counts, shown, boards=1, left=24):
    cards = tricky_cards(rng, game, 52)
    pool, shared = cards[shown * boards :][:left], [cards[shown * at :][:shown] for at in range(boards)]
    ranges = [
        pe.OmahaRange.from_hands(
            [rng.sample(pool, size) for _ in range(count)], [rng.choice([1, 0.3]) for _ in range(count)]
        )
        for count in counts
    ]
    return ranges, shared, cards[shown * boards + left :]


def on_each_street(*games):
    return [(*game, shown) for game in games for shown in range(6)] + [("courchevel", 5, 1), ("courchevel8", 5, 1)]


@pytest.mark.parametrize(
    ("game", "size", "shown"), on_each_street(("omaha", 4), ("omaha8", 4), ("omaha", 5), ("omaha8", 6))
)
def test_every_exact_method_for_omaha_ranges(rng, game, size, shown):
    for counts in [(1, 30), (30, 1), (12, 12), (12, 12), (5, 5, 5)]:
        ranges, boards, dead = small_spot(
            rng, game, size, counts, shown, left=(18 if shown > 2 else 6) + len(counts) * size
        )
        expected, deals = enumerate_boards(game, ranges, boards, dead)
        if not deals:
            with pytest.raises(pe.RangeError, match="cannot all be dealt together"):
                pe.equity(ranges, boards[0], dead=dead, game=game)
            continue
        results = results_by_method(game, ranges, boards[0], dead)
        assert len(results) == 1 + (len(counts) == 2) * (1 + 2 * (shown > 2))
        for result in results.values():
            np.testing.assert_allclose(fields_of(result), expected, rtol=0, atol=1e-11)
            assert result.deals == deals


@pytest.mark.parametrize("shown", [3, 4, 5])
@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_double_boards(rng, game, shown):
    for counts in [(1, 1), (3, 3), (4, 4, 4)] * 2:
        ranges, boards, dead = small_spot(rng, game, 4, counts, shown, 2, left=4 * len(counts) + 10)
        expected, deals = enumerate_boards(game, ranges, boards, dead)
        if deals:
            result = pe.equity(ranges, boards=boards, dead=dead, game=game)
            np.testing.assert_allclose(fields_of(result), expected, rtol=0, atol=1e-11)
            assert (result.exact, result.deals) == (True, deals)


def test_each_board_of_a_double_board_is_half_the_pot():
    players, boards = ["AsKs", "QdQc"], ["Kh9s4d", "2c3c7s"]
    halves = [pe.equity(players, boards[at], dead=boards[1 - at]).equity for at in (0, 1)]
    np.testing.assert_allclose(pe.equity(players, boards=boards).equity, np.mean(halves, axis=0))
    preflop = pe.equity(players, boards=["", ""], stderr=0.001, seed=1)
    assert abs(preflop.equity[0] - 0.4621) < 0.004 and preflop.win[0] < 0.25
    for options in (
        {"boards": ["Kh9s4d", "2c3c7s8s"]},
        {"boards": boards, "board": "Kh9s4d"},
        {"boards": ["Kh9s4d"] * 2},
    ):
        with pytest.raises(pe.CardError):
            pe.equity(players, **options)


@pytest.mark.parametrize("case", cases("boardless-equity"), ids=lambda case: case["game"])
def test_known_answers_without_a_board(case):
    options = {"dead": case["dead"], "game": case["game"]}
    np.testing.assert_allclose(pe.equity(case["players"], **options).equity, case["equity"], rtol=0, atol=1e-12)
    np.testing.assert_allclose(
        pe.equity_many([[None, *case["players"]]], **options)[0], [0, *case["equity"]], rtol=0, atol=1e-12
    )


def completed(held, left, size):
    if not held:
        yield []
        return
    for drawn in combinations(left, size - len(held[0])):
        for rest in completed(held[1:], [card for card in left if card not in drawn], size):
            yield [[*held[0], *drawn], *rest]


@pytest.mark.parametrize("game", ["stud", "stud8", "razz", "deuce-seven", "five-card-draw", "badugi"])
def test_games_without_a_board_against_enumeration(rng, game):
    size = max(GAMES[game].own_sizes)
    for missing, left in [
        ((0, 0), 5),
        ((1, 1), 30),
        ((2, 2), 22),
        ((1, 3), 19),
        ((3, 4), 11),
        ((0, min(size, 5)), 12),
        ((1, 2, 1), 12),
        ((1,) * 5, 8),
    ]:
        cards = tricky_cards(rng, "stud", 52)
        rest = iter(cards[left:])
        held = [[next(rest) for _ in range(size - count)] for count in missing]
        dead = list(rest)
        expected, deals = by_showdowns(game, np.array(list(completed(held, cards[:left], size))), [None], None)
        result = pe.equity(held, dead=dead, game=game, method="exact")
        np.testing.assert_allclose(fields_of(result), expected, rtol=0, atol=1e-12)
        assert result.deals == deals


def test_slow_rows_without_a_board():
    rows = [["AhKhQh", "8s8d7c"], ["AhKhQh2c3d9s", "8s8d7c6c5dJs"]]
    expected = [pe.equity(row, game="stud", method="exact").equity for row in rows]
    np.testing.assert_allclose(pe.equity_many(rows, game="stud"), expected)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["AA", "A2:xx@50,KK"], {"game": "omaha8", "board": "3c4cKd9h"}),
        (["AsKsQdJd", "!AA@50,KK"], {"game": "omaha", "board": "3c4cKd"}),
        (["AsKsQdJd", "!AA"], {"game": "omaha", "board": "3c4cKd"}),
        (["AsAhKsKhQd", "A2345,KKQQJ:xxyy"], {"game": "omaha8"}),
        (["As2d3h4h", "KsKhQsQh"], {"game": "omaha8", "boards": ["5c6cKd", "7d8dQc"]}),
        (["Ah2h3h4cKd", "KsKc9d9c5s"], {"game": "stud8"}),
        (["7s5d4c2h", "8h6d3c", "9s8s6c3d"], {"game": "deuce-seven", "dead": "KcKd"}),
        (["As2d3c", "4h5s", "6d7c8hKs"], {"game": "badugi", "dead": "KcKd"}),
        (["As2s3hKhKd", "8d7d6c5c5h"], {"game": "courchevel8", "board": "4s"}),
    ],
)
def test_sampling_is_unbiased_and_its_error_is_true(players, options):
    exact = pe.equity(players, method="exact", **options)
    runs = [pe.equity(players, method="sample", trials=20_000, seed=seed, **options) for seed in range(40)]
    scores = np.array([(run.equity[0] - exact.equity[0]) / run.stderr[0] for run in runs])
    assert abs(scores.mean()) < 0.6 and 0.65 < scores.std() < 1.4
    np.testing.assert_allclose(np.mean(list(map(fields_of, runs)), axis=0), fields_of(exact), atol=0.004)


def test_narrow_ranges_that_compete_for_cards():
    result = pe.equity(["AA", "AA", "KK", "KK", "QQ", "QQ"], game="omaha", trials=2000, seed=1)
    assert abs(result.equity[0] - result.equity[1]) < 0.06
    with pytest.raises(pe.RangeError, match=r"player 0 \('AAA'\) and player 2 \('AA'\) cannot all be dealt"):
        pe.equity(["AAA", "KK", "AA"], game="omaha")


def test_text_that_is_one_hand_stays_one_hand():
    other = "QsQhJsJh"
    assert pe.equity(["AsAh, KsKh", other], game="omaha") == pe.equity(["AsAhKsKh", other], game="omaha")
    assert pe.equity(["AsAh**", other], "2c3c4c", game="omaha") == pe.equity(
        ["AsAh????", other], "2c3c4c", game="omaha"
    )
    assert pe.equity(["AAKKQ", "2s3s4s5s6s"], "2c3c4c9d9h", game="omaha").deals == 36 * 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.equity(["random"] * 8, game="stud"), "too few cards are left to deal: 52, for 56 to come"),
        (lambda: pe.equity_many([[[c, c + 8] for c in range(8)]], game="razz"), "spot 0: too few cards"),
        (lambda: pe.equity(["AsKsQsJsTs9s", "random"], game="five-card-draw"), "deals 5 cards to a player, not 6"),
        (lambda: pe.equity(["AsKs", "QdQc"], "2c3c4c", game="stud"), "stud has no board"),
        (lambda: pe.equity_many([["AsKs", "QdQc"]], "2c3c4c", game="stud"), "stud has no board"),
        (lambda: pe.equity(["AA", "KK"], game="stud"), "cannot read 'AA'"),
        (lambda: pe.equity([pe.Range("AA"), "random"], game="omaha"), "omaha takes an OmahaRange"),
        (lambda: pe.equity([pe.OmahaRange("AA", 5), "QsQhJsJh"], game="omaha"), "an earlier player has 5"),
        (lambda: pe.equity_many([["AsKsQs", "2c2d3h", "7h8h9h"]], game="stud"), "past the limit"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()


def test_dead_cards_in_expected_payouts():
    expected = 200 * pe.equity(["AsKs", "QdQc"], dead="AhAd").equity
    np.testing.assert_allclose(pe.all_in_ev([100, 100], ["AsKs", "QdQc"], dead="AhAd"), expected)
    with pytest.raises(pe.CardError, match="the dead cards: As appears twice"):
        pe.all_in_ev([100, 100], ["AsKs", "QdQc"], dead="As")


def test_the_commands(cli):
    out = cli("equity", "Ah2h3h4cKd", "KsKc9d9c5s", "--game", "stud8")[1]
    assert "42.34%" in out and "win_low" in out
    report = json.loads(cli("equity", "AsKs", "QdQc", "--boards", "Kh9s4d", "2c3c7s", "--json")[1])
    assert report["equity"] == pe.equity(["AsKs", "QdQc"], boards=["Kh9s4d", "2c3c7s"]).equity.tolist()
    assert cli("range", "AA", "--game", "omaha")[1].startswith("6,961 combos, 2.6% of all hands")
    assert "use --game omaha" in cli("rank", "AsKsQsJs", "--board", "2c3c4c")[2]


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("game", "size", "shown"), on_each_street(("omaha", 4), ("omaha8", 4), ("omaha", 5), ("omaha8", 5), ("omaha8", 6))
)
def test_an_omaha_hand_against_any_other(rng, game, size, shown):
    for _ in range({0: 1, 1: 2, 2: 2, 3: 3, 4: 5, 5: 12}[shown]):
        cards = tricky_cards(rng, game, size + shown + {0: 11, 1: 11, 2: 11, 3: 11, 4: 12, 5: 14}[shown])
        own, board, left = cards[:size], cards[size:][:shown], cards[size + shown :]
        dead = sorted(set(range(52)) - set(cards))
        ranges = [pe.OmahaRange.from_hands(hands) for hands in ([own], list(combinations(left, size)))]
        expected, deals = enumerate_boards(game, ranges, [board], dead)
        result = results_by_method(game, [own, "random"], board, dead)["omaha unknown"]
        np.testing.assert_allclose(fields_of(result), expected, rtol=0, atol=1e-12)
        assert result.deals == deals


@pytest.mark.parametrize("game", ["omaha", "omaha8"])
@pytest.mark.parametrize("board", ["7s8s9s", "KhKs4s", "2s3s4h5s", "5s6s7s8s9s", "As3s5sKsKd", "9c9d9h"])
@pytest.mark.parametrize("own", ["QsJsTs2d", "6h6d4c2c", "KcQsTsAh"])
def test_omaha_methods_agree_with_the_whole_deck(game, board, own):
    results = results_by_method(game, ["random", own], board, None, 1e8)
    found, expected = results["omaha unknown"], results["omaha list"]
    np.testing.assert_allclose(fields_of(found), fields_of(expected), rtol=0, atol=1e-12)
    assert found.deals == expected.deals


def test_an_omaha_range_against_any_hand():
    results = results_by_method("omaha8", ["AA2[3,4]:xxyy@40,KKQQ", "****"], "3c4cKd9h", None, 3e9)
    assert len(results) == 4
    for result in results.values():
        np.testing.assert_allclose(fields_of(result), fields_of(results["blockers"]), rtol=0, atol=1e-11)
