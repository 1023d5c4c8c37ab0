"""Equity against unknown hands and Omaha ranges, classes, other games and ICM."""

import numpy as np
import pytest

import pokereval as pe

ROWS = 100_000


@pytest.mark.parametrize(("shown", "opponents"), [(3, 1), (3, "22+,A2s+,KTs+,AJo+"), (4, 1), (5, 1)])
def test_equity_against(measure, shown, opponents):
    cards = pe.deal(ROWS, 2 + shown, seed=1)
    name = f"board of {shown}, against {opponents}"
    measure(
        "unknown", name, lambda: pe.equity_against(cards[:, :2], cards[:, 2:], opponents=opponents, workers=1), ROWS, 3
    )


def test_classify(measure):
    cards = pe.deal(1 << 20, 5, seed=1)
    hands, boards = cards[:, :2].copy(), cards[:, 2:].copy()
    measure("unknown", "classify", lambda: pe.classify(hands, boards, workers=1), len(cards))


SPOTS = {
    "an Omaha hand and a range": (["AsKsQdJd", "KK,QQ"], {"board": "Ts7d2c", "game": "omaha", "method": "exact"}),
    "two Omaha ranges": (["AA", "KK"], {"board": "Ts7d2c", "game": "omaha", "method": "exact"}),
    "Omaha ranges, sampled": (["AA", "15%", "JT98ds"], {"game": "omaha", "method": "sample", "stderr": 0.0005}),
    "stud on fifth street": (["AhKhQh2c3d", "8s8d7c2sJd"], {"game": "stud", "method": "exact"}),
}


@pytest.mark.parametrize("name", SPOTS)
def test_games(measure, name):
    players, options = SPOTS[name]
    measure("games", name, lambda: pe.equity(players, workers=1, **options), rounds=3)


@pytest.mark.parametrize(("rows", "players"), [(ROWS, 6), (ROWS, 9), (1, 10_000)])
def test_icm(measure, rows, players):
    stacks, prizes = np.random.default_rng(1).integers(1, 9000, (rows, players)), 1 / np.arange(1, players // 6 + 3)
    measure("icm", f"{players} players", lambda: pe.icm(stacks, prizes, workers=1), rows, 3)
