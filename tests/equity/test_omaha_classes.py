"""Omaha by classes of hands, for each hand and for totals, against a plain enumeration of every deal."""

from itertools import combinations, pairwise
from math import comb

import numpy as np
import pytest

import naive
import pokereval as pe
from methods import answers_by_method, results_by_method
from pokereval._equity import cohorts, passes
from pokereval._equity.long_spots import add_up
from pokereval._equity.one_spot import numbered_players, read_spot
from pokereval._equity.request import Request
from pokereval._native.equity.costs import MethodName
from pokereval._native.equity.run import Run
from pokereval._native.equity.spot import Output
from pokereval._rules.games import GAMES

BOARDS = [
    "Kh 9s 4s",
    "Ah 2d 7c",
    "5s 6s 7s",
    "4h 4d 3h",
    "8c 8d 8h",
    "2s 3s 6h 8h",
    "2s 3s 4s 5s",
    "Ah 2d 7c 7s",
    "Ah 2h 7h 7d 3c",
    "Ah 2d 7c 7s Ks",
    "9s Ts Js Qs Ks",
]
FLOP = "Kh 9s 4s"


def bits(cards):
    return (1 << np.asarray(cards, np.int64)).sum(axis=-1)


def enumerate_deals(game, ours, theirs, board, dead=""):
    """Give [our hand, their hand, runout] arrays: whether it is a deal, and the signs of our high and our low."""
    board, gone = pe.parse_cards(board), pe.parse_cards(f"{board} {dead}")
    runouts = np.array(list(combinations(np.setdiff1d(range(52), gone), 5 - len(board))), np.uint8)
    boards = np.column_stack([np.tile(board, (len(runouts), 1)), runouts])[None]

    def ranks(low):
        if low and game == "omaha":
            return np.zeros((len(ours), 1, 1), np.int16), np.zeros((1, len(theirs), 1), np.int16)
        first, second = (pe.rank(h[:, None], boards, game=game, low=low, on_error="keep") for h in (ours, theirs))
        return first[:, None], second[None]

    (high, their_high), (low, their_low) = ranks(False), ranks(True)
    is_deal = (high > 0) & (their_high > 0) & (bits(ours)[:, None] & bits(theirs) == 0)[..., None]
    is_deal &= (bits(theirs) & bits(gone) == 0)[:, None]
    has_low = np.broadcast_to((low > 0) | (their_low > 0), is_deal.shape)
    return is_deal, np.sign(high - their_high), np.sign(low - their_low), has_low


def enumerate_each(game, ours, theirs, weights, board, dead=""):
    is_deal, high, low, has_low = enumerate_deals(game, ours, theirs, board, dead)
    shares = (2 + high + np.where(has_low, low, high)) / 4
    with np.errstate(invalid="ignore"):
        return (shares * is_deal).sum(2) @ weights / (is_deal.sum(2) @ weights), is_deal.any(2) @ weights


def count_together(game, hands, opponent, board, dead=""):
    """However few the hands are."""
    players = numbered_players(["??" * hands.shape[1], opponent])
    spot = read_spot(GAMES[game], Request(Output.FIRST_SHARE), players, {"the board": board}, dead)
    return cohorts._count(spot, hands, None, None)[::2]


def crowded_hands(seed, count, size, gone):
    """Hands from so few cards that they overlap in every way, and make the board's flushes and lows."""
    rng, left = np.random.default_rng(seed), np.setdiff1d(range(52), pe.parse_cards(gone))
    suit = pe.parse_cards(gone)[2] % 4
    chances = (1 + 5 * (left % 4 == suit)) * (1 + 2 * ((left < 32) | (left >= 48)))
    deck = np.random.default_rng(0).choice(left, 18, False, chances / chances.sum())
    return np.unique(np.sort([rng.choice(deck, size, False) for _ in range(count)]), axis=0).astype(np.uint8)


@pytest.fixture
def chosen(monkeypatch):
    """The cohorts of each call."""
    found = []

    def answer_cohorts(rows, gathered, *how):
        found.append(gathered.chosen)
        cohorts.answer_cohorts(rows, gathered, *how)

    monkeypatch.setattr(passes, "answer_cohorts", answer_cohorts)
    return found


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("game", "size"), [("omaha", 4), ("omaha8", 4), ("omaha8", 5), ("omaha", 6)])
def test_each_hand_and_the_totals(game, size, board):
    dead = "Qd 3d"
    ours, theirs = (crowded_hands(seed, 40, size, f"{board} {dead}") for seed in (1, 2))
    weights = [np.random.default_rng(3).random(len(hands)) for hands in (ours, theirs)]
    players = list(map(pe.OmahaRange.from_hands, (ours, theirs), weights))
    wanted = enumerate_each(game, ours, theirs, weights[1], board, dead)
    assert np.allclose(count_together(game, ours, players[1], board, dead), wanted, 0, 1e-12, equal_nan=True)

    is_deal, high, low, has_low = enumerate_deals(game, ours, theirs, board, dead)
    chances = is_deal * np.outer(*weights)[..., None]
    second_half = np.where(has_low, low, high)
    found = results_by_method(game, players, board, dead, most_ns=2e8)["omaha classes"]
    assert found.deals == is_deal.sum()
    for player, sign in enumerate((1, -1)):
        share = (2 + sign * (high + second_half)) / 4
        outcomes = {"equity": share, "win": share == 1, "tie": (share > 0) & (share < 1)}
        if game == "omaha8":
            outcomes |= {"win_high": high == sign, "tie_high": high == 0}
            outcomes |= {"win_low": has_low & (low == sign), "tie_low": has_low & (low == 0)}
        for name, outcome in outcomes.items():
            assert getattr(found, name)[player] == pytest.approx((outcome * chances).sum() / chances.sum(), abs=1e-12)
    shares = answers_by_method(game, players, board, dead, Request(Output.EVERY_SHARE), 2e8)["omaha classes"]
    assert shares == pytest.approx(found.equity, abs=1e-12)


@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_the_enumeration_agrees_with_the_naive_rules(game):
    board = "2s 3s 6h 8h"
    ours, theirs = (crowded_hands(seed, 4, 4, board) for seed in (1, 2))
    for hand, equity in zip(ours.tolist(), enumerate_each(game, ours, theirs, np.ones(4), board)[0], strict=True):
        shares = [
            naive.shares(game, [hand, other], [*naive.cards(board), river])[0]
            for other in theirs.tolist()
            for river in range(52)
            if len({*hand, *other, *naive.cards(board), river}) == 13
        ]
        assert equity == pytest.approx(float(sum(shares) / len(shares)) if shares else np.nan, nan_ok=True)


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "board"), [("omaha", FLOP), ("omaha8", "2s 3s 6h 8h"), ("omaha8", "Ah 2h 7h 7d 3c")])
def test_wide_ranges_have_the_totals_of_the_sweep_by_runouts(game, board):
    players = [pe.OmahaRange("AA:$ds,A23:$ss@40"), pe.OmahaRange("KQ:$ds,A[5-4]:xxyy@70")]
    spot = read_spot(GAMES[game], Request(Output.DETAILS), numbered_players(players), {"the board": board}, None)
    found, wanted = (add_up(Run(spot, name, 1e8)) for name in (MethodName.OMAHA_CLASSES, MethodName.BLOCKERS))
    assert spot.answer_from(found) == pytest.approx(spot.answer_from(wanted), rel=1e-11, abs=1e-12)


@pytest.mark.parametrize(
    ("game", "size", "opponent", "board"),
    [
        ("omaha", 4, "30%", FLOP),
        ("omaha8", 4, "random", "Ah 2d 7c"),
        ("omaha8", 4, "AA@30,KK,A2@0.1", "5s 6s 7s"),
        ("omaha", 4, "Qd Qs ?? ??", "4h 4d 3h"),
        ("omaha8", 5, "A23", "2s 3s 6h 8h"),
        ("courchevel", 5, "random", "Ah 2h 7h 7d 3c"),
        ("omaha", 6, "KKQ", "9s Ts Js Qs Ks"),
    ],
)
def test_the_hands_of_a_range_are_each_as_alone_and_average_to_it(game, size, opponent, board, chosen):
    held = "Qd Qs" if "?" in opponent else ""
    ours = pe.OmahaRange({4: "JT,88@25", 5: "JT9,88@25", 6: "JJT8,8876@25"}[size], size).without(f"{board} {held}")
    hands, options = ours.hands, {"opponents": opponent, "game": game, "return_weights": True}
    equities, weights = pe.equity_against(hands, board, **options)
    assert list(map(len, chosen)) == [1]
    for row in range(0, len(hands), len(hands) // 5):
        alone = pe.equity_against(hands[row], board, **options)
        assert alone == pytest.approx((equities[row], weights[row]), 1e-12, nan_ok=True)
    whole = pe.equity([ours, opponent], board, game=game, method="exact").equity[0]
    assert np.average(np.nan_to_num(equities), weights=weights * ours.weights) == pytest.approx(whole, abs=1e-12)


def test_all_hands_against_any_hand_average_to_a_half():
    equities = pe.equity_against(pe.OmahaRange("100%").without(FLOP).hands, FLOP, game="omaha8")
    assert len(equities) == 211_876
    assert equities.mean() == pytest.approx(0.5, abs=1e-13)


@pytest.mark.parametrize("light", [1e-5, 1e-12, 1e-150, 0])
@pytest.mark.parametrize("board", [FLOP, "Kh 9s 4s 2d 7s"])
def test_a_hand_that_blocks_all_the_heavy_hands_meets_the_light_ones_precisely(light, board):
    ours, theirs = (crowded_hands(seed, 80, 4, board) for seed in (1, 2))
    first, second = np.argsort(np.bincount(theirs.ravel()))[-2:]
    # Three tiers of weight, of which the first two can each be blocked by one card.
    tiers = np.where((theirs == first).any(1), 1, np.where((theirs == second).any(1), light, light**2))
    weights = tiers * np.random.default_rng(1).uniform(0.1, 1, len(theirs))
    wanted = enumerate_each("omaha8", ours, theirs, weights, board)
    assert wanted[1].min() <= 100 * light**2
    equities, met = count_together("omaha8", ours, pe.OmahaRange.from_hands(theirs, weights), board)
    assert equities == pytest.approx(wanted[0], abs=1e-10, nan_ok=True)
    assert met == pytest.approx(wanted[1], rel=1e-10, abs=0)


@pytest.mark.parametrize("light", [1e-3, 1e-5, 1e-12, 1e-100])
def test_totals_where_only_light_hands_can_meet(light):
    players = [pe.OmahaRange(text).without(FLOP) for text in ("AsQQ[2-3],JJTT", "As88[5-6],7766")]
    weights = [np.where((hands.hands == 51).any(1), 1, light) for hands in players]
    equities, met = enumerate_each("omaha", players[0].hands, players[1].hands, weights[1], FLOP)
    weighted = [pe.OmahaRange.from_hands(hands.hands, own) for hands, own in zip(players, weights, strict=True)]
    found = pe.equity(weighted, FLOP, game="omaha", method="exact").equity[0]
    assert found == pytest.approx(np.average(equities, weights=met * weights[0]), abs=1e-10)


def test_weighted_ranges_that_always_clash_have_no_deal():
    found = pe.equity_many(["AsK@37,AsQ", "AsJ@11,AsT"], [FLOP, "2c 3c 4d 5h 9h"], game="omaha")
    assert np.isnan(found).all()


def mixed_rows():
    """Boards of each street that come in several suits, among rows that are in no cohort, and bad ones."""
    rng = np.random.default_rng(1)
    boards = ["Kh 9s 4s", "Kd 9c 4c", "Ks 9h 4h 2d", "Kc 9d 4d 2s", "Ah 2h 7h 7d 3c", "As 2s 7s 7h 3d"]
    hands = pe.format_cards(pe.deal(6000, 4, seed=1)).astype(object)
    opponents = rng.choice(np.array(["AA", "KQJ@50,T98", "AsQsJ*"], object), len(hands))
    boards, dead = rng.choice(np.array(boards, object), len(hands)), rng.choice(["", "8c 5d"], len(hands))
    boards[:3], opponents[:9], hands[9] = None, "Ac Qc Jd Td", "As Kd"
    return hands, boards, opponents, dead


@pytest.mark.sanitize
def test_rows_of_many_cohorts_in_any_order(chosen):
    hands, boards, opponents, dead = mixed_rows()
    options = {"game": "omaha8", "return_weights": True, "on_error": "keep"}
    found = np.array(pe.equity_against(hands, boards, opponents=opponents, dead=dead, **options))
    assert 20 < len(chosen[0]) < 36  # those that differ only by suits are one
    assert np.isnan(found[:, 9]).all()
    assert (found[1] == 0).any()
    for row in [*range(9), *range(10, len(hands), 30)]:
        alone = pe.equity_against(hands[[row]], boards[[row]], opponents=opponents[row], dead=dead[[row]], **options)
        assert found[:, row] == pytest.approx(np.ravel(alone), abs=1e-11, nan_ok=True)


@pytest.mark.parametrize("workers", [2, 5])
def test_no_result_depends_on_the_workers(workers):
    hands, boards, opponents, _ = mixed_rows()
    ours, theirs = pe.OmahaRange("5%").without(FLOP), pe.OmahaRange("AA@33,KK@7,QJ")
    for call in (
        lambda n: pe.equity_against(ours.hands, FLOP, opponents=theirs, game="omaha", workers=n, return_weights=True),
        lambda n: pe.equity_against(hands, boards, opponents=opponents, game="omaha", on_error="keep", workers=n),
        lambda n: pe.equity([ours, theirs], FLOP, game="omaha", workers=n).tie,
    ):
        assert np.array_equal(call(1), call(workers), equal_nan=True)


def test_equity_many_with_the_hand_in_any_seat_and_a_double_board(chosen):
    boards = [FLOP, "2c 3c 8d"]
    hands = pe.format_cards(pe.deal(300, 4, dead=" ".join(boards), seed=1)).tolist()
    rows = [np.roll([hand, "AsQ", None], at).tolist() for at, hand in enumerate(hands)]
    found = pe.equity_many(rows, boards=boards, game="omaha8")
    assert chosen[0]
    assert np.isnan(found).any()
    for row in range(0, 300, 7):
        assert found[row] == pytest.approx(pe.equity_many(rows[row], boards=boards, game="omaha8"), nan_ok=True)


def test_ranges_of_every_hand_at_different_weights_are_different_opponents(chosen):
    board, opponents = "Kh 9s 4s 2d", np.repeat(["random", "100%@50"], 4000)
    hands = pe.deal(8000, 4, dead=board, seed=1)
    weights = pe.equity_against(hands, board, opponents=opponents, game="omaha", return_weights=True)[1]
    assert len(chosen[0]) == 2
    assert weights.tolist() == [comb(44, 4)] * 4000 + [comb(44, 4) / 2] * 4000


def test_a_cohort_is_closed_once_it_has_had_room_for_every_hand(chosen):
    board = "Kh 9s 4s 2d 7c"
    hands = pe.OmahaRange("100%").without(board).hands
    found = pe.equity_against(np.tile(hands, (4, 1)), board, opponents="AA", game="omaha").reshape(4, -1)
    assert len(chosen[0]) == 2
    assert np.array_equal(found, [pe.equity_against(hands, board, opponents="AA", game="omaha")] * 4, equal_nan=True)


def test_a_few_hands_that_come_again_and_again_are_left_as_repeats(chosen):
    few = pe.deal(3, 5, dead=FLOP, seed=1)
    found = pe.equity_against(np.tile(few, (1000, 1)), FLOP, game="omaha")
    assert chosen == [[]]
    assert found.tolist() == [pe.equity_against(hand, FLOP, game="omaha") for hand in few] * 1000


def test_a_bad_row_is_named_before_any_cohort_is_counted(monkeypatch):
    monkeypatch.setattr(cohorts, "_count", lambda *arguments: pytest.fail("the work began"))
    hands = pe.deal(100_000, 4, dead=FLOP, seed=1)
    hands[99_000, 0] = pe.parse_cards("Kh")[0]
    with pytest.raises(pe.CardError, match="Kh") as caught:
        pe.equity_against(hands, FLOP, game="omaha")
    assert caught.value.index == (99_000,)


def test_too_many_cohorts_are_refused_with_their_estimate(monkeypatch):
    monkeypatch.setattr(cohorts, "_count", lambda *arguments: pytest.fail("the work began"))
    cards = pe.deal(1500, 3, seed=1)[:, None], pe.deal(1000, 5, seed=2)[None]
    with pytest.raises(pe.PokerError, match=r"about \d+ minutes of work"):
        pe.equity_against(cards[1], cards[0], opponents="50%", game="omaha", on_error="keep")


@pytest.mark.parametrize("is_by_hand", [False, True])
def test_progress_rises_through_the_stages(is_by_hand):
    reports, board = [], "Ah 2d 7c"
    options = {"game": "omaha", "workers": 1, "progress": lambda done, total: reports.append(done / total)}
    if is_by_hand:
        pe.equity_against(pe.OmahaRange("10%").without(board).hands, board, opponents="10%", **options)
    else:
        pe.equity(["10%", "10%"], board, **options)
    assert all(0 <= after - before < 0.25 for before, after in pairwise([0, *reports]))
    assert reports.index(1) == len(reports) - 1
