import numpy as np
import pytest

import pokereval as pe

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
    # Each back end runs this file, so they are all held to the same figures. A release may change them.
    found = [pe.equity(p, b, game=g, method="sample", trials=100_000, seed=1).win[0] for p, b, g in SPOTS]
    assert found == [0.74969, 0.2729, 0.19396, 0.48014, 0.06533]
    assert pe.deal(1, 5, seed=1).tolist() == [[21, 4, 44, 25, 42]]


def test_progress_ends_at_the_deals_made():
    calls = []
    result = pe.equity(["random"] * 3, stderr=3e-4, seed=1, progress=lambda *call: calls.append(call))
    assert calls[-1] == (result.deals, result.deals) and len(calls) > 2
    assert all(done <= total for done, total in calls)
