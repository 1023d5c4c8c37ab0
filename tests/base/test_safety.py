"""Ctrl-C, forks, threads and memory."""

import multiprocessing
import os
import signal
import sys
import sysconfig
import threading
import tracemalloc
from traceback import walk_stack

import numpy as np
import pytest

import pokereval as pe
from support import python

MANY = 2**27
OMAHA = [range(4), range(4, 8)]


def endless(cards, rows=MANY):
    return np.broadcast_to(cards, (rows, *np.shape(cards)))


def dealt(cards):
    """Rows that repeat would be counted only once."""
    return pe.deal(500_000, cards, seed=1)


LONG_CALLS = {
    "rank": lambda **how: pe.rank(endless([0, 9, 18, 27], 2**30), [40, 41, 42], game="omaha", **how),
    "showdown": lambda **how: pe.showdown(endless(OMAHA), range(40, 45), game="omaha", **how),
    "settle_many": lambda **how: pe.settle_many([1, 2], endless(OMAHA), range(9, 14), game="omaha", **how),
    "equity_many": lambda **how: pe.equity_many(dealt(6).reshape(-1, 3, 2), [255] * 5, **how),
    "all_in_ev": lambda **how: pe.all_in_ev([1, 2, 3], dealt(6).reshape(-1, 3, 2), **how),
    "exact": lambda **how: pe.equity(["AsKs", "random", "22+,A2+"], method="exact", **how),
    "exact on a flop": lambda **how: pe.equity(["AA", *["22+,A2+"] * 3], "2c3d9h", method="exact", **how),
    "ranges by row": lambda **how: pe.equity_many(["22+,AsKh,QsJd", "random"], dealt(4), **how),
    "long rows": lambda **how: pe.equity_many(["random"] * 3, dealt(3)[:999], **how),
    "two opponents": lambda **how: pe.equity_against(dealt(5)[:, :2], dealt(5)[:, 2:], opponents=2, **how),
    "sampled rows": lambda **how: pe.equity_against(endless([8, 9], 10**6), opponents=5, stderr=0.001, **how),
    "sampled": lambda **how: pe.equity(["random"] * 6, stderr=1e-6, **how),
    "odds": lambda **how: pe.odds("??" * 5, dead="2c7d9h", game="omaha", **how),
    "potential": lambda **how: pe.potential("22+:0.3,A2+", dealt(4), opponents="K2+:0.3,Q2+", **how),
    "combo_equities": lambda **how: pe.combo_equities(dead="2c", **how),
}  # fmt: skip


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_stops_a_long_call_and_its_threads(call, workers, monkeypatch):
    main, is_over, is_pressed = threading.get_ident(), threading.Event(), threading.Event()

    def press_again_if_python_dropped_it(dropped):
        """It ignores an error in the callback that runs when a Thread is freed."""
        if dropped.exc_traceback.tb_frame.f_code.co_filename.endswith("_weakrefset.py"):
            is_pressed.clear()

    monkeypatch.setattr(sys, "unraisablehook", press_again_if_python_dropped_it)

    def press_once_the_work_has_begun():
        while not is_over.wait(0.05):
            if is_pressed.is_set():
                continue
            if any(frame.f_code.co_name == "_drain" for frame, _ in walk_stack(sys._current_frames()[main])):
                is_pressed.set()
                signal.raise_signal(signal.SIGINT)

    user = threading.Thread(target=press_once_the_work_has_begun)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        user.start()
        with pytest.raises(KeyboardInterrupt):
            call(workers=workers)
    finally:
        is_over.set()
        user.join()
        signal.signal(signal.SIGINT, handler)
    assert "pokereval" not in [thread.name for thread in threading.enumerate()]


def test_ctrl_c_while_waiting_for_a_lookup_leaves_no_lock_held():
    code = """
import signal, threading, time
from pokereval._base.once import once
is_building = threading.Event()

@once
def lookup(name):
    if name == "slow":
        is_building.set()
        time.sleep(0.3)
        signal.raise_signal(signal.SIGINT)  # in this thread, so that the main one goes on waiting

threading.Thread(target=lookup, args=["slow"]).start()
try:
    is_building.wait()
    lookup("slow")
    time.sleep(60)
except KeyboardInterrupt:
    later = threading.Thread(target=lookup, args=["another"], daemon=True)
    later.start()
    later.join(30)
    print(later.is_alive())
"""
    assert python(code) == "False"


def test_one_worker_and_small_calls_start_no_thread(monkeypatch):
    rows = pe.deal(2_000_000, 7, seed=1)
    monkeypatch.delattr(threading.Thread, "start")
    assert pe.rank(rows, workers=1)[:10_000].tolist() == pe.rank(rows[:10_000].astype(int)).tolist()
    assert pe.equity(["AsKs", "QdQc", "7h6h"]).exact


def test_use_in_spawned_processes():
    rows = pe.deal(1000, 7, seed=1)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(pe.rank, [rows]).tolist() == pe.rank(rows).tolist()
        assert pool.apply(pe.Table.view, [pe.Table([9, 9], seed=1), 0]) == pe.Table([9, 9], seed=1).view(0)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_no_module_turns_the_gil_on():
    assert python("import sys; [getattr(pe, name) for name in pe.__all__]; print(sys._is_gil_enabled())") == "False"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_use_after_a_fork():
    code = """
import multiprocessing
rows = pe.deal(2_000_000, 7, seed=1)
def total(_):
    return int(pe.rank(rows, workers=2).sum()), pe.equity(["random"] * 3, trials=10**6, seed=1, workers=2).win[0]
before = total(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(total, range(2)) == [before] * 2)
"""
    assert python(code) == "True"


def test_first_use_of_each_lookup_from_many_threads():
    code = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
calls = [lambda: pe.rank("AsKsQsJsTs"), lambda: pe.rank("As2s3d4d", "5c6c7c", game="omaha8", low=True),
         lambda: pe.rank("AsKsQsJs9s9d", game="shortdeck"), lambda: pe.rank("As2s3d4d5cKhKd", game="razz"),
         lambda: pe.equity(["AsKs", "QdQc"]).deals, lambda: pe.settle([1, 1], ["AsKs", "QdQc"], "2c3d9hKh5s").payouts,
         lambda: pe.Table([5, 5]).pot, lambda: len(pe.Range("10%")), lambda: len(pe.OmahaRange("AA,5%")),
         lambda: float(pe.equity_against("AsKs", "Qs7h2d")), lambda: float(pe.equity_against("AsKs")),
         lambda: str(pe.classify("AsKs", "Qs7s2d")), lambda: pe.SuitIndex(2, 3).index("AsKs", "Qs7h2d"),
         lambda: pe.Matchups("Qs7h2d3c9c").showdown([1.0] * 1326).tolist(), lambda: str(pe.icm([5, 3, 2], [7, 3]))]
gate = threading.Barrier(3 * len(calls))
def first(call):
    gate.wait()
    return call()
raced = list(ThreadPoolExecutor(3 * len(calls)).map(first, calls * 3))
print(raced == [call() for call in calls] * 3, raced[0], raced[1], raced[4])
"""
    assert python(code) == "True 7462 41 1712304"


@pytest.mark.kernel
@pytest.mark.parametrize("game", ["holdem", "omaha8"])
def test_cards_that_change_during_a_call_give_an_answer_or_an_error(game):
    own = 2 if game == "holdem" else 4
    cards = pe.deal(20_000, 3 * own + 5, seed=1)
    hands, boards = cards[:, 5:].reshape(-1, 3, own).copy(), cards[:, :5].copy()
    first, bets, stop = hands[:, 0].copy(), np.ones((20_000, 3), np.int64), threading.Event()

    def scribble():
        while not stop.is_set():
            for array in (hands, boards, first, bets):
                for value in (254, 255, 7, array[::50].copy()):
                    array[::50] = value

    calls = [
        lambda: pe.rank(first, boards, game=game),
        lambda: pe.showdown(hands, boards, game=game),
        lambda: pe.settle_many(bets, hands, boards, game=game),
        lambda: pe.equity_many(hands, boards[:, :4], game=game),
        lambda: pe.all_in_ev(bets, hands, boards[:, :4], game=game),
    ]
    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        for call in calls * 15:
            try:
                result = call()
            except pe.PokerError as error:
                assert error.index
            else:
                assert 0 <= result.min() <= result.max() <= 7462
    finally:
        stop.set()
        writer.join()


def test_input_is_never_copied_whole():
    cards = pe.deal(1_000_000, 9, seed=1).astype(np.int64)
    hands, boards = cards[:, :4].reshape(-1, 2, 2), cards[:, 4:]
    for call in (
        lambda: pe.rank(cards[:, :7]),
        lambda: pe.showdown(hands, boards),
        lambda: pe.equity_many(hands, boards),
    ):
        call()
        tracemalloc.start()
        result = call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < result.nbytes + 500_000


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_during_another_threads_first_call():
    code = """
import os, signal, sys, threading, time
call = lambda: pe.equity_against("AsKs", "2c3c9h")
thread = threading.Thread(target=call)
thread.start()
while thread.is_alive() and "pokereval._equity.against" not in sys.modules:
    time.sleep(0.0002)
if not (child := os.fork()):
    signal.alarm(60)
    call()
    os._exit(0)
print(os.waitpid(child, 0)[1])
"""
    assert python(code) == "0"
