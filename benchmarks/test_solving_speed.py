"""The inner loops of a solver."""

import numpy as np
import pytest

import pokereval as pe


def test_suit_index(measure):
    cards, index = pe.deal(1 << 20, 7, seed=1), pe.SuitIndex(2, 5)
    hands, boards = cards[:, :2].copy(), cards[:, 2:].copy()
    measure("solving", "suit index, river", lambda: index.index(hands, boards, workers=1), len(cards))


@pytest.mark.parametrize("kind", ["float32", "float64"])
@pytest.mark.parametrize("count", [1, 256])
def test_river_showdowns(measure, count, kind):
    matchups, reach = pe.Matchups("Kh9s4d2c7h"), np.random.default_rng(1).random((count, 1326), kind)
    out = np.empty_like(reach)
    measure("solving", f"showdown, {count} of {kind}", lambda: matchups.showdown(reach, out=out), count)


def test_preparing_a_flop(measure):
    reach = np.ones(1326)
    measure("solving", "a flop's first showdown", lambda: pe.Matchups("Kh9h4d").showdown(reach), rounds=20)
