from functools import partial

import numpy as np
import pytest

import pokereval as pe
from pokereval._bench.adapters import OURS
from pokereval._bench.workloads import WORKLOADS, random_hands

SEVEN = WORKLOADS["seven"]
TABLES = 1 << 18
CARDS = pe.deal(TABLES, 17, seed=1)
BOARDS, HANDS = CARDS[:, :5].copy(), CARDS[:, 5:].reshape(TABLES, 6, 2).copy()


def settling(bets):
    return partial(pe.settle_many, np.random.default_rng(1).choice(bets, (TABLES, 6)), HANDS, BOARDS, workers=1), TABLES


JOBS = {
    "rank, seven cards": (OURS.prepare(SEVEN, random_hands(SEVEN)), len(random_hands(SEVEN))),
    "showdown, heads-up": (partial(pe.showdown, HANDS[:, :2].copy(), BOARDS, workers=1), TABLES),
    "settle_many, six seats, one pot": settling([100]),
    "settle_many, six seats, all bets differ": settling(range(1, 1000)),
    "one evaluate": (partial(pe.evaluate, "AsKs", "Kh9s4d2c9d"), 1),
}


@pytest.mark.parametrize("name", JOBS)
def test_beside_ranking(measure, name):
    measure("showdowns and pots, a table", name, *JOBS[name])


@pytest.mark.parametrize("method", ["copy", "resample"])
def test_tree_search(measure, method):
    table = pe.Table([200] * 6, seed=1)
    measure("a Table of six", method, table.copy if method == "copy" else partial(table.resample, 0))
