import json
import re
import runpy
import shutil
import subprocess
import sys

import numpy as np
import pytest

import pokereval as pe
from support import ROOT


def run(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_demo():
    out = run(ROOT / "examples/demo.py")
    assert "hand 7654321: As appears twice" in out and "seat 2 wins 65" in out and "side pot 1: 140" in out
    assert "1,000,000 flops, turns and rivers, 50,000 of them bad" in out


def test_the_bots_write_hands_that_replay(cli):
    run(ROOT / "examples/bots.py", "hands.phhs")
    report = json.loads(cli("replay", "hands.phhs", "--json")[1])
    assert (report["matched"], sum(player["winnings"] for player in report["players"])) == (100, 0)


def test_the_home_game():
    assert re.match("every screen agreed with the table for 30 hands, and [1-9]", run(ROOT / "examples/home_game.py"))


def test_the_trained_policy_beats_one_who_always_calls():
    won, error = map(float, re.findall(r"-?\d+\.\d+", run(ROOT / "examples/train_policy.py")))
    assert won > 5 * error > 0


def test_the_rollout_bot_beats_one_who_always_calls():
    assert int(run(ROOT / "examples/rollout_bot.py").split()[-1]) > 300


def test_the_river_is_solved():
    assert 0 <= float(run(ROOT / "examples/river_cfr.py").split()[1].rstrip("%")) < 0.5


def test_push_or_fold_prints_and_draws_the_known_ranges(tmp_path):
    out = run(ROOT / "examples/push_fold.py", "--plot", tmp_path / "grids.svg")
    assert re.findall(r"(pushes|calls) (\d\d)", out) == [("pushes", "58"), ("calls", "37")]
    assert out.count("AKo  KK") == (tmp_path / "grids.svg").read_text().count("<!-- 72o -->") == 2


def gain_of_going_in(others, payoffs):
    """For each combo: the share of deals in which the other player is in too, and its expected payoff from those."""
    against = pe.equity_many([[combo, others] for combo in pe.format_cards(pe.COMBOS).tolist()], details=True)
    met = pe.equity_against(pe.COMBOS, opponents=others, return_weights=True)[1] / 1225
    return met, met * np.dot(payoffs, [against.win[:, 0], against.tie[:, 0], against.win[:, 1]])


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ([10, 10], None),
        ([25, 3], None),
        ([10, 15, 25, 4], [50, 30, 20]),
        ([20, 8, 8], [65, 35]),
        ([6, 6, 0, 9], [5, 3, 2, 1]),
    ],
)
def test_no_combo_can_exploit_push_or_fold(stacks, prizes):
    *plays, claimed = runpy.run_path(ROOT / "examples/push_fold.py")["solve"](stacks, prizes)
    pushes, calls = (pe.Range(dict(zip(pe.STARTING_HANDS, shares.tolist(), strict=True))) for shares in plays)

    def value(player, won):
        after = [stacks[0] + won, stacks[1] - won, *stacks[2:]]
        return (pe.icm(after, prizes, before=stacks) if prizes else after)[player]

    risked = min(stacks[:2])
    called, at_showdown = gain_of_going_in(calls, [value(0, won) for won in (risked, 0, -risked)])
    pushing = at_showdown + (1 - called) * value(0, 1) - value(0, -0.5)
    pushed, at_showdown = gain_of_going_in(pushes, [value(1, won) for won in (-risked, 0, risked)])
    calling = at_showdown - pushed * value(1, 1)
    missed = sum((gain.clip(0) - gain * hands.weights).mean() for gain, hands in [(pushing, pushes), (calling, calls)])
    assert missed == pytest.approx(claimed, abs=1e-10) and missed < 1e-4


def test_from_numba():
    pytest.importorskip("numba")
    assert run(ROOT / "examples/from_numba.py") == "2 rivers win for the queens\n"


@pytest.mark.skipif(sys.platform == "win32" and not shutil.which("cl"), reason="needs MSVC")
def test_from_cython(tmp_path, monkeypatch):
    run("-m", "Cython.Build.Cythonize", "-q", "-i", shutil.copy(ROOT / "examples/from_cython.pyx", tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    import from_cython

    rows = pe.deal(300, 9, seed=1)
    assert [from_cython.omaha(row[:4], row[4:]) for row in rows] == pe.rank(
        rows[:, :4], rows[:, 4:], game="omaha"
    ).tolist()
    assert from_cython.omaha(rows[0, :4], rows[0, 3:8]) == from_cython.omaha(rows[0, :3], rows[0, 4:]) == 0
    for size in range(4, 9):
        hands, ranks = rows[:, :size].copy(), np.ones(300, np.int16)
        expected = pe.rank(hands) if 5 <= size <= 7 else ranks * 0
        hands[[0, 99, 299], 1], expected[[0, 99, 299]] = [hands[0, 0], 52, 255], 0
        assert from_cython.fill(hands, ranks) == (expected == 0).sum()
        assert ranks.tolist() == list(map(from_cython.holdem, hands)) == expected.tolist()
