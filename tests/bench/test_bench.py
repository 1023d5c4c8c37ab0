import json
import pickle
import re
import shutil
import subprocess
import sys
from functools import partial
from math import comb

import numpy as np
import pytest

import naive
import pokereval as pe
import pokereval._rules.orders
from pokereval._bench.workloads import WORKLOADS, covering_hands, every_hand, random_hands
from pokereval._rules.orders import Order

WRONG_IN_C = """
#include <stddef.h>
#include <stdint.h>
void first_card(const uint8_t *cards, size_t n, int k, uint32_t *out) {
    for (size_t i = 0; k == 5 && i < n; i++) out[i] = 1 + cards[i * k];
}
void crash_always(const uint8_t *cards, size_t n, int k, uint32_t *out) { *(volatile uint32_t *)0 = 1; }
void crash_on_quad_deuces(const uint8_t *cards, size_t n, int k, uint32_t *out) {
    for (size_t i = 0; i < n; i++) {
        int deuces = 0;
        for (int j = 0; j < k; j++) deuces += cards[i * k + j] < 4;
        *(deuces == 4 ? (volatile uint32_t *)0 : out + i) = 1;
    }
}
"""


def statuses(evaluator, workloads=("five",), **options):
    return [result.status for result in pe.bench.run(evaluator, workloads=workloads, **options).results[::2]]


def test_any_numbers_in_either_direction_are_right():
    assert statuses(lambda rows: -0.5 * pe.rank(rows), ["five", "seven", "omaha"]) == ["right", "right", "skipped"]


def test_one_hand_at_a_time(monkeypatch):
    monkeypatch.setattr("pokereval._bench.running._OWN_SECONDS", 0.02)
    assert statuses(pe.rank, per_hand=True) == ["right"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda ranks: np.minimum(ranks, 7461),
        lambda ranks: ranks + np.arange(len(ranks)) % 2 / 2,
        lambda ranks: np.where(ranks == 7453, 7460.5, ranks),
        lambda ranks: np.where(ranks == 7462, np.nan, ranks),
        lambda ranks: ranks * 0,
    ],
)
def test_the_smallest_fault_is_found(spoil):
    report = pe.bench.run(lambda rows: spoil(pe.rank(rows)), workloads=["every-five"])
    assert not report.ok and "but they got" in report.results[0].detail


@pytest.mark.skipif(not shutil.which("cc") or sys.platform == "win32", reason="needs cc")
def test_a_c_symbol(cli):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", "wrong.so"], input=WRONG_IN_C, text=True, check=True)
    status, out, _ = cli("bench", "--against", "wrong.so:first_card", "--workloads", "five,seven", "--json")
    assert (status, [result["status"] for result in json.loads(out)["results"][::2]]) == (1, ["wrong", "skipped"])
    status, out, _ = cli("bench", "--against", "wrong.so:crash_on_quad_deuces", "--workloads", "seven")
    assert status == 1 and re.search("it failed on .* .four of a kind, twos.*process ended", out, re.IGNORECASE)
    result = pe.bench.run("wrong.so:crash_always", workloads=["five"]).results[0]
    assert result.status == "wrong" and "process ended" in result.detail


@pytest.mark.parametrize("source", ["raise SystemExit(0)", "import os; os._exit(0)", "rank = 1 / 0"])
def test_a_module_that_cannot_be_imported(cli, tmp_path, source):
    (tmp_path / "unloadable.py").write_text(source)
    status, _, error = cli("bench", "--against", "unloadable:rank", "--workloads", "five")
    assert status == 2 and "cannot load 'unloadable:rank'" in error


def test_answers_of_a_class_from_the_evaluators_module(cli, tmp_path):
    source = "import numpy, pokereval\nclass Ranks(numpy.ndarray): pass\nrank = lambda h: pokereval.rank(h).view(Ranks)"
    (tmp_path / "own_class.py").write_text(source)
    assert cli("bench", "--against", "own_class:rank", "--workloads", "five")[0] == 0


def test_what_a_module_prints_stays_out_of_the_report(cli, tmp_path):
    (tmp_path / "noisy.py").write_text("from pokereval import rank\nprint('loading')")
    assert json.loads(cli("bench", "--against", "noisy:rank", "--workloads", "five", "--json")[1])["ok"]


def test_only_a_later_parameter_without_a_default_is_given_the_workload():
    def with_game(rows, workload):
        return pe.rank(rows, game=workload)

    report = pe.bench.run([lambda workload: pe.rank(workload), partial(with_game, workload="holdem")], workloads="five")
    assert report.ok


def test_integers_that_no_one_numpy_type_holds(monkeypatch):
    monkeypatch.setattr("pokereval._bench.measuring._Trial.affordable", lambda trial: 5000)
    assert statuses(lambda rows: [rank + 2**63 - 3000 for rank in pe.rank(rows).tolist()]) == ["right"]


@pytest.mark.parametrize("holder", [list, np.array])
def test_a_hand_without_an_answer_is_named(holder):
    def evaluator(rows):
        return holder([rank or None for rank in pe.rank(rows, game="stud8", low=True).tolist()])

    result = pe.bench.run(evaluator, workloads="eight-or-better").results[0]
    assert result.status == "wrong" and re.search(r"failed on (\w\w ){7}.no low.: it gave no answer", result.detail)
    assert statuses(lambda rows: holder([None] * len(rows))) == ["skipped"]


def test_a_module_in_the_current_folder(cli, tmp_path):
    (tmp_path / "my_evaluator.py").write_text("from pokereval import rank")
    status, out, _ = cli("bench", "--against", "my_evaluator:rank", "--workloads", "seven")
    assert status == 0 and out.splitlines()[1].split()[:3] == ["seven", "my_evaluator:rank", "right"]


def test_installed_peers_are_found_and_agree():
    pytest.importorskip("treys")
    report = pe.bench.run(workloads=["seven", "omaha"])
    right = {(result.evaluator, result.workload) for result in report.results if result.status == "right"}
    assert report.ok and {("treys", "seven"), ("treys", "omaha")} <= right
    assert report.cpu and "treys" in report.versions


def card_masks(rows):
    return sum(np.left_shift(1, rows[:, column], dtype=np.int64) for column in range(rows.shape[1]))


def counts(rows, of):
    return (of(rows)[:, :, None] == np.arange(13)).sum(axis=1)


def groups(rows, size):
    return (counts(rows, lambda cards: cards // 4) == size).sum(axis=1)


def longest_suit(rows):
    return counts(rows, lambda cards: cards % 4).max(axis=1)


def one_lower(where):
    return lambda rows: pe.rank(rows) - where(rows)


WHEEL = pe.rank("As2d3c4h5s")
PLANTED = {
    "the wheel": one_lower(lambda rows: pe.rank(rows) == WHEEL),
    "kickers": lambda rows: np.where(groups(rows, 4) > 0, (pe.rank(rows) - 7297) // 12 * 12 + 7297, pe.rank(rows)),
    "three pairs": one_lower(lambda rows: groups(rows, 2) == 3),
    "two sets of trips": one_lower(lambda rows: groups(rows, 3) == 2),
    "a flush of six": one_lower(lambda rows: longest_suit(rows) == 6),
    "a flush of seven": one_lower(lambda rows: longest_suit(rows) == 7),
    "six cards": lambda rows: pe.rank(rows[:, :5] if rows.shape[1] == 6 else rows),
}


@pytest.mark.parametrize("fault", PLANTED.values(), ids=PLANTED)
def test_planted_faults_are_found_in_the_sample_for_a_slow_evaluator(fault, monkeypatch):
    monkeypatch.setattr("pokereval._bench.measuring._Trial.affordable", lambda trial: 15_000)
    report = pe.bench.run(fault)
    assert any(result.status == "wrong" for result in report.results[::2] if result.workload.startswith("every"))
    assert all(result.status == "right" for result in report.results[1::2])
    assert "a sample" in report.results[-1].detail


def test_omaha_without_its_two_and_three_rule():
    def any_five(rows):
        return np.max(
            [pe.rank(rows[:, [first, second, *range(4, 9)]]) for second in range(4) for first in range(second)], 0
        )

    assert statuses(any_five, ["omaha"]) == ["wrong"]


@pytest.mark.parametrize("hand", ["2c 5d 9h Js Kc Kd", pytest.param("3d 5d 9h Js Kc Kd As", marks=pytest.mark.slow)])
def test_one_wrong_hand_among_all(hand):
    cards, calls = pe.parse_cards(hand), []
    evaluator = one_lower(lambda rows: card_masks(rows) == card_masks(cards[None]))
    workloads = ["every-six"] if len(cards) == 6 else None
    report = pe.bench.run(evaluator, workloads=workloads, progress=lambda *done: calls.append(done))
    (wrong,) = (result for result in report.results if result.status == "wrong")
    assert hand in wrong.detail and report.results[-1].hands == comb(52, len(cards))
    assert calls == sorted(calls) and calls[-1][0] == calls[-1][1] and len(calls) > 20


def test_every_hand_comes_once():
    masks = np.concatenate([card_masks(rows) for rows in every_hand(5)])
    assert len(np.unique(masks)) == len(masks) == 2_598_960


@pytest.mark.parametrize(("size", "ranks"), [(5, 7462), (6, 6075), (7, 4824)])
def test_the_least_sample_has_every_rank_and_every_share_of_suits(size, ranks):
    rows, least = covering_hands(size)
    assert len(set(pe.rank(rows[:least]).tolist())) == ranks
    assert len({tuple(sorted(hand)) for hand in (rows[:least] % 4).tolist()}) == comb(size + 3, 3)


def test_an_evaluator_that_raises_on_some_hands_is_wrong():
    def fragile(rows):
        if (groups(rows, 2) == 2).any():
            raise KeyError("two")
        return pe.rank(rows)

    result = pe.bench.run(fragile, workloads=["five"]).results[0]
    assert result.status == "wrong" and re.search(r"failed on (\w\w ){5}.two pair.*KeyError", result.detail)


@pytest.mark.parametrize("workloads", [["five", "seven"], None])
def test_a_report_in_which_an_evaluator_was_never_checked_is_not_ok(workloads, monkeypatch):
    monkeypatch.setattr("pokereval._bench.measuring._Trial.affordable", lambda trial: 1000)

    def broken(rows):
        raise NameError("a typing mistake")

    for evaluators in (broken, [pe.rank, broken]):
        report = pe.bench.run(evaluators, workloads=workloads)
        assert not report.ok and not report.to_dict()["ok"] and "broken did no workload" in str(report)
        assert not pickle.loads(pickle.dumps(report)).ok


def test_several_evaluators_in_one_run(cli, tmp_path):
    report = pe.bench.run([lambda rows: pe.rank(rows), lambda rows: pe.rank(rows) // 2], workloads=["five"])
    assert [(result.evaluator, result.status) for result in report.results] == [
        ("<lambda>", "right"), ("<lambda> (2)", "wrong"), ("pokereval", "right")
    ]  # fmt: skip
    assert len(set(report.results)) == 3
    (tmp_path / "several.py").write_text("from pokereval import rank\ndef declines(rows): pass")
    common = "bench", "--workloads", "five", "--against", "several:declines", "--against"
    status, out, _ = cli(*common, "several:rank", "--json")
    assert (status, [result["status"] for result in json.loads(out)["results"]]) == (1, ["skipped", "right", "right"])
    status, _, error = cli(*common, "several:declines")
    assert status == 2 and "several:declines (2) did no workload" in error
    with pytest.raises(pe.PokerError, match="empty"):
        pe.bench.run([])


@pytest.mark.parametrize("scale", [lambda ranks: ranks, lambda ranks: 7463 - ranks])
@pytest.mark.parametrize(
    ("spoil", "wrong"),
    [
        (lambda ranks, rows: np.where(ranks == WHEEL, 700, ranks), {"STRAIGHT": 1020}),
        (lambda ranks, rows: ranks - (ranks == WHEEL), {"STRAIGHT": 1020}),
        (lambda ranks, rows: np.where(ranks == 7462, np.nan, ranks), {"STRAIGHT_FLUSH": 4}),
        # Spades never flush: a quarter of the 5,108 flushes and of the 40 straight flushes.
        (lambda ranks, rows: np.where((rows % 4 == 3).all(axis=1), 1, ranks), {"FLUSH": 1277, "STRAIGHT_FLUSH": 10}),
    ],
)
def test_wrong_hands_are_counted_by_category_and_still_timed(spoil, wrong, scale):
    result = pe.bench.run(lambda rows: scale(spoil(pe.rank(rows), rows)), workloads=["every-five"]).results[0]
    assert (result.status, result.hands, result.wrong, result.to_dict()["wrong"]) == ("wrong", 2_598_960, wrong, wrong)
    assert result.hands_per_second > 0 and result.detail.startswith(f"{sum(wrong.values()):,} wrong hands")
    assert "numbering" not in result.detail


def test_wrong_hands_are_counted_on_a_scale_of_any_steps():
    def without_wheel(rows):
        return np.where(pe.rank(rows) == WHEEL, 700.5, pe.rank(rows)) ** 1.5

    assert pe.bench.run(without_wheel, workloads=["every-five"]).results[0].wrong == {"STRAIGHT": 1020}

    def worst_flush_ties_best_straight(rows):
        return 2 * np.where(pe.rank(rows) == pe.rank("7c5c4c3c2c"), pe.rank("AsKdQhJcTc"), pe.rank(rows))

    assert pe.bench.run(worst_flush_ties_best_straight, workloads=["every-five"]).results[0].wrong == {"FLUSH": 4}


@pytest.mark.parametrize("step", [1, 2])
def test_wrong_lows_are_counted(step):
    def lows(rows):
        return pe.rank(rows, game="stud8", low=True)

    def evaluator(rows):  # misses the worst low, and finds one where four kings are
        kings = (rows // 4 == 11).sum(axis=1) == 4
        return step * np.where(kings, 30, np.where(lows(rows) == 1, 0, lows(rows)))

    result = pe.bench.run(evaluator, workloads="eight-or-better").results[0]
    rows = random_hands(WORKLOADS["eight-or-better"])[: result.hands]
    spoiled = evaluator(rows) != step * lows(rows)
    assert result.wrong == {
        "HIGH_CARD": (spoiled & (lows(rows) > 0)).sum(),
        "NO_LOW": (spoiled & (lows(rows) == 0)).sum(),
    }


@pytest.mark.parametrize(
    ("workload", "ours", "words"),
    [
        ("seven", lambda cards: cards % 13 * 4 + cards // 13, "13 * suit + rank, with ranks from 0 in the order 234"),
        ("seven", lambda cards: cards - 1, "4 * rank + suit + 1, with"),
        ("five", lambda cards: 51 - cards, "4 * rank + suit, with ranks from 0 in the order AKQ"),
        ("five", lambda cards: (cards - 1) % 13 * 4 + cards // 13,
         "13 * suit + rank, with ranks from 0 in the order A2"),
        ("shortdeck", lambda cards: (cards + 16) % 256, "4 * rank + suit, with ranks from 0 in the order 6789"),
    ],
)  # fmt: skip
def test_another_numbering_of_the_cards_is_named(workload, ours, words):
    game = "shortdeck" if workload == "shortdeck" else "holdem"
    result = pe.bench.run(lambda rows: pe.rank(ours(rows.astype(int)), game=game), workloads=[workload]).results[0]
    assert result.status == "wrong" and f"the numbering of cards is {words}" in result.detail


NAIVE_WORKLOADS = {
    "omaha5": lambda hand: naive.rank("omaha", hand[:5], hand[5:]),
    "omaha6": lambda hand: naive.rank("omaha", hand[:6], hand[6:]),
    "eight-or-better": lambda hand: naive.rank("stud8", hand, low=True),
    **{
        game: partial(naive.rank, game)
        for game in ("shortdeck", "shortdeck-trips", "razz", "deuce-seven", "badugi", "any")
    },
}


@pytest.mark.parametrize("name", NAIVE_WORKLOADS)
def test_each_order_has_a_workload_that_tells_it_from_the_others(name, monkeypatch):
    monkeypatch.setattr("pokereval._bench.measuring._Trial.affordable", lambda trial: 1000)
    monkeypatch.setattr("pokereval._bench.measuring._RUNS", 1)

    def right(hand, workload):
        return NAIVE_WORKLOADS[workload](hand)

    def high(hand):
        return pe.rank(hand, game="any") if name != "any" else pe.rank(hand[:7], game="any")

    report = pe.bench.run([right, high], workloads=[name], per_hand=True)
    assert [result.status for result in report.results] == ["right", "wrong", "right"]


def test_every_order_has_a_workload():
    orders = {order for order in vars(pokereval._rules.orders).values() if isinstance(order, Order)}
    assert {workload.order for workload in WORKLOADS.values()} == orders


def test_poker_equity_agrees_on_its_other_orders():
    pytest.importorskip("poker_equity")
    report = pe.bench.run(workloads=["shortdeck", "razz", "deuce-seven", "badugi"])
    assert (
        report.ok
        and [result.status for result in report.results if result.evaluator == "poker-equity"] == ["right"] * 4
    )
