import json
import subprocess

import numpy as np
import pytest

import pokereval as pe

WRONG_IN_C = """
#include <stddef.h>
#include <stdint.h>
void first_card(const uint8_t *cards, size_t n, int k, uint32_t *out) {
    for (size_t i = 0; k == 5 && i < n; i++) out[i] = 1 + cards[i * k];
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


def test_a_c_symbol(cli):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", "wrong.so"], input=WRONG_IN_C, text=True, check=True)
    status, out, _ = cli("bench", "--against", "wrong.so:first_card", "--workloads", "five,seven", "--json")
    assert (status, [result["status"] for result in json.loads(out)["results"][::2]]) == (1, ["wrong", "skipped"])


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
