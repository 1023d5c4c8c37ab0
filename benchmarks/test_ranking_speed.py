from functools import partial

import numpy as np
import pytest

import pokereval as pe
from pokereval._bench.adapters import OURS, NoAnswer, installed_peers
from pokereval._bench.workloads import WORKLOADS, random_hands
from pokereval._native import backend

PEERS = installed_peers()


def plain_read(rows):
    return rows.reshape(-1).view(np.uint64).max


@pytest.mark.parametrize("adapter", [OURS, None, *PEERS], ids=lambda adapter: adapter.name if adapter else "read")
@pytest.mark.parametrize("workload", ["five", "seven", "omaha"])
def test_beside_peers_and_a_plain_read(measure, workload, adapter):
    rows = random_hands(WORKLOADS[workload])[: 5000 if adapter in PEERS and adapter.name != "pokerfast" else None]
    try:
        job = adapter.prepare(WORKLOADS[workload], rows) if adapter else plain_read(rows)
    except NoAnswer as reason:
        pytest.skip(f"{adapter.name}: {reason}")
    measure(f"{workload}, a hand", adapter.name if adapter else "a plain read of the input", job, len(rows))


@pytest.mark.parametrize("size", [2, 7, 9])
def test_dealing(measure, size):
    measure("dealing", f"{size} cards", lambda: pe.deal(1 << 20, size, workers=1), 1 << 20)


def test_all_cores(measure):
    rows = np.tile(random_hands(WORKLOADS["seven"]), (16, 1))
    out = pe.rank(rows)
    measure("seven cards by form, a hand", "uint8, on all cores", partial(pe.rank, rows, out=out), len(rows))


def test_one_text(measure):
    texts = pe.format_cards(random_hands(WORKLOADS["seven"])[:10_000], sep="").tolist()
    measure("seven cards by form, a hand", "one text a call", lambda: list(map(pe.rank, texts)), len(texts))


@pytest.mark.parametrize("size", [4, 5, 6])
def test_omaha_sizes(measure, size):
    rows = pe.deal(1 << 20, size + 5, seed=1)
    job = partial(pe.rank, rows[:, :size].copy(), rows[:, size:].copy(), game="omaha", workers=1)
    measure("Omaha by size, a hand", f"{size} cards", job, len(rows))


@pytest.mark.parametrize(
    ("game", "size", "wild"),
    [("holdem", 7, None), *(("any", size, None) for size in (3, 5, 7, 9, 13, 52)), ("any", 7, "2"), ("any", 0, None),
     ("badugi", 4, None)],
)  # fmt: skip
def test_other_orders(measure, game, size, wild):
    rows = pe.deal(1 << 20, size, seed=1) if size else random_hands(WORKLOADS["any"])
    name = f"{game}, {size or '1 to 9'} cards" + ", deuces wild" * bool(wild) + " with jokers" * (not size)
    measure("other orders, a hand", name, partial(pe.rank, rows, game=game, wild=wild, workers=1), len(rows))


@pytest.mark.parametrize("name", backend.AVAILABLE)
def test_each_back_end(measure, name):
    rows = random_hands(WORKLOADS["seven"])
    backend.choose(name)
    try:
        measure("seven cards by back end, a hand", name, partial(pe.rank, rows, workers=1), len(rows))
    finally:
        backend.choose(backend.FORCED_AT_IMPORT)


def test_from_numba(measure):
    from numba import njit

    from pokereval.numba import rank_hand

    @njit
    def each(rows, out):
        for row in range(len(rows)):
            out[row] = rank_hand(rows[row], 7)

    rows = random_hands(WORKLOADS["seven"])
    measure("one hand at a time in compiled code", "Numba", partial(each, rows, pe.rank(rows)), len(rows), rounds=30)
