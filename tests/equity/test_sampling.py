import zlib

import numpy as np
import pytest

import pokereval as pe

pytestmark = pytest.mark.kernel

SPOTS = [
    (["AsAh, 2c2d", "AsQs, AhQh, JcJd"], "Kd7c4h3s9d", "holdem"),
    (["QQ+,AK", "JJ+:0.3,AQs+", "AK,KK+"], "", "holdem"),
    (["QQ+", "QQ+", "QQ+:0.5,AKs", "KK+,AK", "QQ+,AQs"], "2c7d9h", "holdem"),
    (["As??", "random"], "Kh9s6d", "shortdeck"),
    (["AsAh2s??", "KdKc3h4h", "6c7c8d9d"], "5s7dKh", "omaha8"),
]


@pytest.mark.parametrize(("players", "board", "game"), SPOTS)
def test_errors_are_as_large_as_they_are_said_to_be(players, board, game):
    exact = pe.equity(players, board, game=game, method="exact")
    runs = [pe.equity(players, board, game=game, method="sample", trials=20_011, seed=seed) for seed in range(300)]
    scores = np.array([(run.equity - exact.equity) / run.stderr for run in runs])
    assert abs(scores.mean(axis=0)).max() < 0.2
    assert abs(scores.std(axis=0) - 1).max() < 0.15
    assert {run.deals for run in runs} == {20_011}
    for part in ("win", "tie"):
        np.testing.assert_allclose(
            np.mean([getattr(run, part) for run in runs], axis=0), getattr(exact, part), atol=2e-3
        )


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["QQ+,AK", "22+:0.3,A2s+,KQ", "random"], "Kh9s4s", "holdem"),
        (["QQ+,AK", "JJ+:0.3,AQs+", "T9s"], "", "holdem"),
        (["AsKs", "random", "random"], "Kh9s4s", "holdem"),
        (["AA", "KK@40,QQ:xxyy"], "Ts7d2c4h", "omaha"),
    ],
)
def test_sampling_to_a_standard_error_is_unbiased_and_within_it(players, board, game):
    # So small an error spreads the hands of a unit over the ranges, and deals several boards from a shuffle.
    players = [pe.OmahaRange(player) for player in players] if game == "omaha" else players
    exact = pe.equity(players, board, game=game, method="exact")
    runs = [pe.equity(players, board, game=game, method="sample", stderr=1.2e-3, seed=seed) for seed in range(300)]
    scores = np.array([(run.equity - exact.equity) / run.stderr for run in runs])
    assert abs(scores.mean(axis=0)).max() < 0.2
    assert abs(scores.std(axis=0) - 1).max() < 0.15
    assert max(run.stderr.max() for run in runs) <= 1.2e-3


@pytest.mark.parametrize(("players", "game"), [(["random"] * 10, "holdem"), (["JJ+"] * 8, "holdem"),
                                               (["??????????"] * 9, "omaha8")])  # fmt: skip
def test_players_alike_share_alike(players, game):
    result = pe.equity(players, game=game, stderr=5e-4, seed=1, method="sample")
    assert result.stderr.max() <= 5e-4
    assert (abs(result.equity - 1 / len(players)) < 4 * result.stderr).all()


def test_a_seed_gives_one_result_on_any_number_of_workers():
    def run(seed, workers):
        return pe.equity(["QQ+,AK", "22+,A2s+", "random", "random"], stderr=3e-4, seed=seed, workers=workers)

    assert run(1, 1) == run(1, 2) == run(1, 7) != run(2, 1)
    assert run(None, 1) != run(None, 1)


def test_a_seed_gives_one_result_on_every_back_end():
    # Every back end is held to the same figures. A release may change them.
    found = [pe.equity(p, b, game=g, method="sample", trials=100_000, seed=1).win[0] for p, b, g in SPOTS]
    assert found == [0.75102, 0.27371, 0.19727, 0.4809, 0.06652]
    assert pe.deal(1, 5, seed=1).tolist() == [[47, 35, 30, 42, 45]]
    assert [zlib.crc32(pe.deal(5000, k, seed=1)) for k in (2, 7, 9, 23, 52)] == [
        296926891,
        836728894,
        3816447418,
        1596064185,
        2696820803,
    ]


def test_a_seed_deals_alike_with_any_number_of_workers():
    deals = [pe.deal(3_000_001, 7, seed=5, workers=workers) for workers in (1, 2, 5)]
    assert np.array_equal(deals[0], deals[1]) and np.array_equal(deals[0], deals[2])
    assert np.array_equal(pe.deal(777, 7, seed=5), deals[0][:777])


@pytest.mark.parametrize(("k", "dead"), [(7, ""), (9, "AsKd7h"), (23, ""), (52, "")])
def test_dealing_is_unbiased(k, dead):
    cards, left = pe.deal(1_000_000, k, dead=dead, seed=k).astype(int), 52 - len(dead) // 2
    # Each ordered pair of places holds each ordered pair of cards alike; so do neighbouring rows, and rows a vector
    # apart.
    pairs = [
        (cards[:, a], cards[:, b], left * (left - 1)) for a, b in [(0, 1), (1, 2), (0, k - 1), (k - 2, k - 1), (3, 4)]
    ]
    pairs += [(cards[:-step, 2], cards[step:, 2], left * left) for step in (1, 32)]
    for first, second, cells in pairs:
        seen = np.bincount(52 * first + second)
        seen, expected = seen[seen > 0], len(first) / cells
        assert len(seen) == cells and abs(((seen - expected) ** 2).sum() / expected - cells) < 5 * (2 * cells) ** 0.5


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_ends_at_the_deals_made(workers):
    calls = []
    result = pe.equity(["random"] * 3, stderr=3e-4, seed=1, workers=workers, progress=lambda *call: calls.append(call))
    assert calls[-1] == (result.deals, result.deals)
    assert len(calls) > 2 or workers > 1  # only the calling thread reports, and another may take every chunk
    assert all(done <= total for done, total in calls)
