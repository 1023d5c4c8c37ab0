"""Choosing a back end, and that the choice changes no result."""

import os
from pathlib import Path

import numpy as np
import pytest

import pokereval as pe
from pokereval._native.backend import AVAILABLE, choose, vector_bits
from support import python


@pytest.mark.kernel
def test_each_back_end_can_be_chosen(backend):
    width = {"avx512": 512, "avx2": 256, "neon": 128, "portable": 0}[backend]
    assert (pe.backend(), vector_bits()) == (backend, width)


@pytest.mark.parametrize("name", AVAILABLE)
def test_the_environment_chooses(name):
    assert python("print(pe.backend())", POKEREVAL_BACKEND=f" {name.upper()}") == name


def test_a_back_end_that_cannot_run_is_refused():
    with pytest.raises(AssertionError, match="POKEREVAL_BACKEND is 'sse9', but this processor runs only .*portable"):
        python("", POKEREVAL_BACKEND="sse9")


def test_by_default_the_best_is_used():
    choose(AVAILABLE[0])
    code = "from pokereval._native.backend import vector_bits; print(pe.backend(), vector_bits())"
    assert python(code, POKEREVAL_BACKEND="") == f"{AVAILABLE[0]} {vector_bits()}"


@pytest.mark.skipif(not Path("/proc/cpuinfo").exists(), reason="reads the processor's flags from Linux")
def test_every_back_end_that_the_processor_can_run_is_offered():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {"avx512": {"avx512vbmi", "avx512bw"}, "avx2": {"avx2", "bmi2"}, "neon": {"asimd"}, "portable": set()}
    assert tuple(name for name in needs if needs[name] <= flags) == AVAILABLE


CARDS = pe.deal(3000, 17, seed=1)
HANDS, BOARDS = CARDS[:, 5:].reshape(-1, 3, 4), CARDS[:, :5]
REACH = np.random.default_rng(1).random((25, 1326))  # rows for whole vectors of float32, and some left over
# Between them these reach every kernel, so that the sanitizers do.
CALLS = {
    "deal": lambda: pe.deal(1000, 19, dead="As 6d", game="shortdeck", seed=1),
    "rank": lambda: pe.rank(CARDS[:, :7]),
    "rank Omaha": lambda: pe.rank(CARDS[:, 5:11], BOARDS, game="omaha8", low=True),
    "rank any hand": lambda: pe.rank(CARDS[:, 5:], BOARDS, game="any", wild="2"),
    "rank badugi": lambda: pe.rank(CARDS[:, :4], game="badugi"),
    "sampling badugi": lambda: pe.equity(["As", "random"], game="badugi", method="sample", trials=9000, seed=1).equity,
    "showdown": lambda: pe.showdown(HANDS[..., :2], BOARDS),
    "Omaha showdowns": lambda: pe.showdown(HANDS, BOARDS, game="omaha8"),
    "rank untidy rows": lambda: pe.rank(CARDS[:, 5:7], BOARDS | 255 * (BOARDS < 5).astype("u1"), on_error="keep"),
    "rank on shared boards": lambda: pe.rank(HANDS, BOARDS[:, None] % 50, game="omaha", on_error="keep"),
    "the cards that play": lambda: pe.evaluate_many(HANDS[:, 0], BOARDS, game="omaha").cards,
    "plain text": lambda: pe.rank(pytest.importorskip("pyarrow").array(pe.format_cards(BOARDS))),
    "classify Omaha": lambda: pe.classify(HANDS[:, 0], BOARDS[:, :3], game="omaha").draws,
    "classify": lambda: pe.classify(HANDS[:, 0, :2], BOARDS[:, :3]).draws,
    "runouts": lambda: pe.equity_many(HANDS[:300], BOARDS[:300, :3], game="omaha8"),
    "two ranges": lambda: pe.equity(["22+:0.3,AK", "random"], "2c7d9h").equity,
    "three ranges": lambda: pe.equity(["QQ+", "AK", "T9s"], "2c7d9h", method="exact").equity,
    "three weighted ranges": lambda: pe.equity(["22+:0.3,AK", "A2+:0.7", "random"], "2c7c9c3d").equity,
    "four ranges": lambda: pe.equity(["QQ+", "AK", "T9s", "88"], "2c7d9h", method="exact").equity,
    "histograms": lambda: pe.equity_histograms("2c7c9h3d", opponents="22+:0.3,AK", bins=3)[-4:],
    "against two": lambda: pe.equity_against(HANDS[:9, 0, :2], BOARDS[:9, :3], opponents=2),
    "against two ranges": lambda: pe.equity_against(HANDS[:9, 0, :2], BOARDS[:9, :3], opponents=["22+:0.3", "A2+"]),
    "against an Omaha range": lambda: pe.equity_against(HANDS[:3, 0], BOARDS[:3, :3], opponents="AA", game="omaha8"),
    "each Omaha hand": lambda: pe.equity_against(
        pe.OmahaRange("QQ:$ds").without("2c7c8h").hands, "2c7c8h", opponents="AA@30,KK", game="omaha8"
    ),
    "two Omaha ranges": lambda: pe.equity(["QQ:$ds", "AA@30,A23"], "2c7c8h", game="omaha8").tie,
    "sampled rows": lambda: pe.equity_against(
        HANDS[:9, 0, :2], opponents=["22+", "A2+", "random"], stderr=0.002, seed=1
    ),
    "matchups on a flop": lambda: pe.Matchups("2c7c9h").showdown(np.eye(1326)[1000:1003]),
    "against": lambda: pe.equity_against(HANDS[:100, 0, :2], BOARDS[:100, :3]),
    "against on the turn": lambda: pe.equity_against(HANDS[:100, 0, :2], BOARDS[:100, :4]),
    "against weights": lambda: pe.equity_against(HANDS[:100, 0, :2], BOARDS[:100], opponents="22+:0.3,AK"),
    "odds": lambda: [pe.odds(HANDS[:30, 0, :2], BOARDS[:30, :shown]) for shown in range(6)],
    "odds in Omaha": lambda: [pe.odds(HANDS[:9, 0], by=by, game="omaha") for by in ("flop", "turn", "river")],
    "strength": lambda: pe.strength(HANDS[:100, 0, :2], BOARDS[:100, :3]),
    "potential": lambda: pe.potential(HANDS[:100, 0, :2], BOARDS[:100, :3], opponents="22+:0.3,AK"),
    "against Omaha": lambda: pe.equity_against(HANDS[:3, 0], BOARDS[:3, :4], game="omaha"),
    "against Omaha on the river": lambda: pe.equity_against(HANDS[:3, 0], BOARDS[:3], game="omaha"),
    "against Omaha with a low": lambda: pe.equity_against(HANDS[:1, 0], BOARDS[:1, :3], game="omaha8"),
    "sampling": lambda: pe.equity(["QQ+", "random"], method="sample", trials=20_000, seed=1).equity,
    "icm": lambda: pe.icm(REACH[:, :6] + 1, [50, 30, 20]),
    "icm of a field": lambda: pe.icm(REACH[0, :60] + 1, range(20, 0, -1)),
    "matchups": lambda: pe.Matchups("2c7d9hJsQs").showdown(REACH),
    "matchups in float32": lambda: pe.Matchups("2c7d9hJsQs").showdown(REACH.astype(np.float32)),
}


@pytest.mark.sanitize
@pytest.mark.kernel
@pytest.mark.parametrize("call", CALLS)
def test_results_equal_those_of_another_back_end_to_the_last_bit(call, backend):
    """Where there is only one, this shows that none of its kernels uses an instruction that the processor lacks."""
    found = CALLS[call]()
    choose(AVAILABLE[AVAILABLE.index(backend) - 1])
    assert np.array_equal(found, CALLS[call]())


@pytest.mark.kernel
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="AddressSanitizer enlarges every frame")
def test_a_thread_with_a_small_stack_is_enough():
    code = """
import threading
cards = pe.deal(999, 29, seed=1)
hands, boards = cards[:, 5:].reshape(-1, 6, 4), cards[:, :5] | (cards[:, :5] == 7) * np.uint8(255)
def work():
    pe.showdown(hands, boards, game="omaha8", on_error="keep")
    pe.settle_many([9] * 6, hands, cards[:, :5], game="omaha8")
    pe.rank(hands, boards[:, None], game="omaha", on_error="keep")
    pe.evaluate_many(hands, boards[:, None], game="any", on_error="keep")
    print("done")
work()
threading.stack_size(160 << 10)
threading.Thread(target=work).start()
"""
    assert python(code).split() == ["done", "done"]
