"""Rows that repeat, or that follow one like them, get what each gets alone."""

from itertools import permutations, product

import numpy as np
import pytest

import pokereval as pe
from pokereval._equity.passes import Passes

pytestmark = pytest.mark.sanitize

RENAMINGS = np.array([[card & ~3 | suits[card & 3] for card in range(52)] for suits in permutations(range(4))])
# Alike in every suit, in three, in two pairs of suits, under a double swap alone, and in none.
RANGES = ["QQ+,AK:0.5", "AsKs,QQ+", "AsKs,AhKh,77", "AsKh,AdKc", "AsKs,AhQh:0.5,AdJd:0.25,22", "Qs??", "random"]


def with_suits_renamed(deals, rng):
    rows = RENAMINGS[:, deals].reshape(-1, deals.shape[1])
    return rows[rng.sample(range(len(rows)), len(rows))]


@pytest.fixture
def counted(monkeypatch):
    """Lists how many different rows each survey found."""
    found, survey = [], Passes.survey

    def watched(self, is_whole):
        bad_row = survey(self, is_whole)
        found.append(len(self.rows.different_rows()))
        return bad_row

    monkeypatch.setattr(Passes, "survey", watched)
    return found


@pytest.mark.parametrize("opponent", RANGES)
def test_hands_and_flops_in_every_suit(rng, opponent):
    rows = with_suits_renamed(pe.deal(12, 6, seed=1), rng)
    found = pe.equity_against(rows[:, :2], rows[:, 2:5], dead=rows[:, 5:], opponents=opponent)
    expected = [pe.equity_against(row[:2], row[2:5], dead=row[5:], opponents=opponent) for row in rows]
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-14)


@pytest.mark.parametrize("opponent", RANGES)
def test_combos_and_histograms_follow_their_suits(rng, opponent):
    boards = with_suits_renamed(pe.deal(2, 4, dead="Qs Qh Qd Qc", seed=2), rng)
    found = pe.combo_equities(boards, opponents=opponent, return_weights=True)
    histograms = pe.equity_histograms(boards, opponents=opponent, bins=3)
    for row, board in enumerate(boards):
        expected = pe.combo_equities(board, opponents=opponent, return_weights=True)
        np.testing.assert_allclose([part[row] for part in found], expected, rtol=1e-13, atol=1e-14)
        np.testing.assert_allclose(histograms[row], pe.equity_histograms(board, opponents=opponent, bins=3), atol=1e-14)


def test_the_weights_of_two_even_ranges_stay_apart():
    opponents = np.array([pe.Range("*") * 0.5, "random"], object)
    half, whole = pe.combo_equities(["Kh9s4d"] * 2, opponents=opponents, return_weights=True)[1]
    assert np.array_equal(2 * half, whole) and whole.max() == 1081


def test_the_same_hands_in_other_seats_are_another_row():
    rows = [["AsKs", "QdQc", "7h6h", None], ["AsKs", None, "QdQc", "7h6h"], ["QdQc", "AsKs", "7h6h", None]] * 30
    assert np.array_equal(pe.equity_many(rows), list(map(pe.equity_many, rows)))


def test_the_published_numbers_of_starting_hands_and_of_flops(counted):
    pe.equity_against(np.tile(pe.COMBOS, (3, 1)))
    flops = np.array([cards for cards in product(range(52), repeat=3) if cards[0] < cards[1] < cards[2]])
    pe.equity_many(["AA", "KK"], flops)
    assert counted == [169, 1755]


def test_a_million_of_one_hand_with_dead_cards(counted):
    found = pe.equity_against(np.tile(pe.parse_cards("QdQc"), (1_000_000, 1)), dead="AsKs")
    assert counted == [1] and set(found) == {pe.equity(["QdQc", "random"], dead="AsKs").equity[0]}


def test_slow_rows_among_many_quick_ones_are_still_refused():
    counts = np.ones(200_000, int)
    counts[123_456] = 6
    with pytest.raises(pe.PokerError, match="give a stderr"):
        pe.equity_against("AsKs", "Kh9s4d2c7h", opponents=counts)


@pytest.mark.parametrize("on_error", ["raise", "keep"])
def test_runs_of_rows_of_one_kind(rng, on_error):
    """Each row changes one thing in the row before it, or only the cards."""
    rows, kind = [], {"board": 3, "dead": 0, "second": "known", "third": None}
    choices = {"board": [2, 3, 4, 5], "dead": [0, 1], "second": ["known", "QQ+", "Kd??"], "third": [None, "known"]}
    for cards in pe.deal(600, 12, dead="Kd", seed=3).tolist():
        if rng.random() < 0.3:
            name = rng.choice(list(kind))
            kind[name] = rng.choice(choices[name])
        if on_error == "keep" and rng.random() < 0.1:
            cards[rng.choice([2, 6, 11])] = cards[0]
        hands = [pe.format_cards(cards[at : at + 2], sep="") for at in (0, 2, 4)]
        seats = [
            hands[0],
            *(hands[p] if kind[name] == "known" else kind[name] for p, name in [(1, "second"), (2, "third")]),
        ]
        rows.append((seats, cards[6 : 6 + kind["board"]], cards[11 : 11 + kind["dead"]]))
    seats, boards, dead = map(list, zip(*rows, strict=True))
    expected = [pe.equity_many([seats], [board], dead=[dead], on_error=on_error)[0] for seats, board, dead in rows]
    for workers in (1, 3):
        found = pe.equity_many(seats, boards, dead=dead, on_error=on_error, workers=workers)
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-14)


def test_rivers_in_vectors_need_two_players_too():
    rows = [["AsKs", "QdQc", None]] * 40
    rows[33] = [None, "QdQc", None]
    with pytest.raises(pe.CardError, match="spot 33: equity needs 2 to 10 live seats, not 1"):
        pe.equity_many(rows, "Kh9s4d2c7h")


@pytest.mark.parametrize(("game", "size", "count"), [("holdem", 2, 2100), ("omaha", 4, 6)])
def test_more_ranges_than_are_listed_at_once(rng, game, size, count):
    ranges = [f"AA,KK{':' if size == 2 else '@'}{(at + 1) / count:.4f}" for at in range(count)]
    column = np.array(rng.sample(ranges * 2, 2 * count), object)
    cards = pe.deal(len(column), size + 5, dead="As Ah", seed=4)
    hands, boards = cards[:, :size], cards[:, size:].copy()
    found = pe.equity_against(hands, boards, opponents=column, game=game)
    for row in rng.sample(range(len(column)), 10):
        assert found[row] == pytest.approx(pe.equity([hands[row], column[row]], boards[row], game=game).equity[0])
    boards[[3, 7, 11], 0] = boards[[3, 7, 11], 1]
    with pytest.raises(pe.CardError, match="spot 3: the board"):
        pe.equity_against(hands, boards, opponents=column, game=game)
    kept = pe.equity_against(hands, boards, opponents=column, game=game, on_error="keep")
    assert np.flatnonzero(kept != found).tolist() == [3, 7, 11]


def test_every_starting_hand_against_every_other(rng):
    names = sorted({f"{a}{b}{kind * (a != b)}" for a, b, kind in product("AKQJT98765432", "AKQJT98765432", "so")})
    rows = list(product(names[::2], repeat=2))
    found = pe.equity_many(rows)
    for row in rng.sample(range(len(rows)), 50):
        assert found[row].tolist() == pe.equity(rows[row]).equity.tolist()


@pytest.mark.parametrize("folded", [[False] * 4, [False, True, False, False], [True, True, True, False]])
def test_payouts_with_the_same_bets_in_every_row(rng, counted, folded):
    hands, bets = with_suits_renamed(pe.deal(5, 8, seed=5), rng).reshape(-1, 4, 2), [30, 10, 20, 45]
    found = pe.all_in_ev(bets, hands, folded=folded)
    assert counted == [0 if folded[0] else 5]
    assert np.array_equal(found, pe.all_in_ev([bets] * len(hands), hands, folded=folded)) and len(counted) == 1
