"""A budget refuses work before it starts, and stops what runs past it."""

import threading

import numpy as np
import pytest

import pokereval as pe
from pokereval._base.budget import Budget, OverBudget, spend
from pokereval._base.threads import run_chunks

BOARDS = pe.deal(3000, 3, seed=1)
LONG = {
    "a count": lambda progress: pe.equity(["30%", "31%", "32%"], method="exact", progress=progress),
    "a count past the package's own limit": lambda progress: pe.equity(["30%"] * 5, method="exact", progress=progress),
    "a sample": lambda progress: pe.equity(["30%"] * 5, trials=10**10, progress=progress),
    "cheap rows": lambda progress: pe.combo_equities(BOARDS, progress=progress),
    "kept rows": lambda progress: pe.equity_many(["30%", "20%"], BOARDS, on_error="keep", progress=progress),
    "sampled rows": lambda progress: pe.equity_against("AsKs", ["2c3c4c", None], opponents=5, stderr=1e-5),
    "icm": lambda progress: pe.icm(np.ones((100, 5000)), np.ones(500)),
    "an Omaha range": lambda progress: pe.breakdown("(*!AA)", "2c 3d 4h", game="courchevel"),
    "the hands of any Omaha player": lambda progress: pe.breakdown("??" * 6, "2c 3d 4h", game="omaha"),
    "range text": lambda progress: pe.Range("AKs, " * 100_000),
}


@pytest.mark.parametrize("name", LONG)
def test_long_work_is_refused_by_its_estimate(name):
    with pytest.raises(OverBudget) as caught, Budget(100e6):
        LONG[name](lambda done, total: pytest.fail("the work began"))
    assert caught.value.cost_ns > 100e6


def test_what_is_spent_adds_up_and_ends_with_the_block():
    with Budget(10e9):
        spend(6e9)
        with pytest.raises(OverBudget) as caught:
            spend(6e9)
    assert caught.value.cost_ns == 12e9
    spend(1e30)


def test_a_budget_changes_no_result():
    with Budget(60e9):
        inside = pe.equity(["20%", "AK", "QQ+", "random"], trials=200_000, seed=1)
    assert inside == pe.equity(["20%", "AK", "QQ+", "random"], trials=200_000, seed=1)


@pytest.mark.parametrize("how", ["is_cancelled", "deadline_ns"])
def test_every_thread_of_a_job_stops(how):
    budget, threads, both = Budget(60e9), [], threading.Barrier(2, timeout=60)

    def work(start, stop):
        threads.append(threading.get_ident())
        both.wait()
        setattr(budget, how, 1)

    with pytest.raises(OverBudget) as caught, budget:
        run_chunks(work, 1000, 1e6, 2)
    assert caught.value.cost_ns is None
    assert len(threads) == len(set(threads)) == 2
