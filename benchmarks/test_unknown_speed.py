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


@pytest.mark.parametrize(
    ("game", "size", "shown", "opponents", "rows"),
    [
        ("holdem", 2, 5, 2, 10_000),
        ("holdem", 2, 3, 2, 300),
        ("holdem", 2, 3, ["22+,A2s+,KTs+,AJo+", "22+:0.5,A2+,K2+"], 300),
        ("omaha", 4, 5, 1, 10_000),
        ("omaha", 4, 3, 1, 300),
        ("omaha8", 4, 3, 1, 300),
        ("omaha", 6, 3, 1, 30),
    ],
)
def test_two_opponents_and_omaha(measure, game, size, shown, opponents, rows):
    cards, options = pe.deal(rows, size + shown, seed=1), {"opponents": opponents, "game": game, "workers": 1}
    name = f"{game} {size}+{shown}, against {opponents if opponents in (1, 2) else 'two ranges'}"
    measure("unknown", name, lambda: pe.equity_against(cards[:, :size], cards[:, size:], **options), rows, 3)


def test_classify(measure):
    cards = pe.deal(1 << 20, 5, seed=1)
    hands, boards = cards[:, :2].copy(), cards[:, 2:].copy()
    measure("unknown", "classify", lambda: pe.classify(hands, boards, workers=1), len(cards))


SPOTS = {
    "an Omaha hand and a range": (["AsKsQdJd", "KK,QQ"], {"board": "Ts7d2c", "game": "omaha", "method": "exact"}),
    "two Omaha ranges": (["AA", "KK"], {"board": "Ts7d2c", "game": "omaha", "method": "exact"}),
    "Omaha ranges, sampled": (["AA", "15%", "JT98ds"], {"game": "omaha", "method": "sample", "stderr": 0.0005}),
    "three Omaha ranges on a flop, by default": (["10%", "30%", "50%"], {"board": "Kh9s4d", "game": "omaha"}),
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
