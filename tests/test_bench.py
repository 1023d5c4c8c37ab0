import json
import re
import shutil
import subprocess
import sys
from math import comb

import numpy as np
import pytest

import pokereval as pe
from pokereval._bench.workloads import covering_hands, every_hand

WRONG_IN_C = """
#include <stddef.h>
#include <stdint.h>
void first_card(const uint8_t *cards, size_t n, int k, uint32_t *out) {
    for (size_t i = 0; k == 5 && i < n; i++) out[i] = 1 + cards[i * k];
}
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
