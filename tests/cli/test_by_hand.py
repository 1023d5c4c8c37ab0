"""`pokereval equity --by-hand`, against `pe.equity` and `pe.classify`."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pokereval as pe

SPOTS = [
    ("AA,T9s:0.5 AK", "Kh7s4s", "holdem", 10),
    ("As?? AhAd,AhKd:0.1", "Kh7s6d8c", "shortdeck", 30),  # it cannot hold Ah
    ("AAK@50,QQJT 10%", "Kh9s4s", "omaha", len(pe.OmahaRange("AAK,QQJT").without("Kh9s4s"))),
    ("As2s3h??Qd A23", "5h9s4s8d2c", "omaha8", 43),
]


@pytest.mark.parametrize(("players", "board", "game", "count"), SPOTS)
def test_the_rows_and_their_averages(cli, players, board, game, count):
    players = players.split()
    status, out, _ = cli("equity", *players, "--board", board, "--game", game, "--by-hand", "-o", "rows.csv", "--json")
    report, rows = json.loads(out, parse_constant=pytest.fail), pd.read_csv("rows.csv", keep_default_na=False)
    assert (status, list(rows), len(rows)) == (0, ["hand", "probability", "equity", "made", "draws"], count)
    pd.testing.assert_frame_equal(rows, pd.DataFrame(report["rows"]))
    assert rows.equity.round(12).is_monotonic_decreasing
    assert rows.probability.sum() == pytest.approx(1)
    whole = pe.equity(players, board, game=game).equity
    assert [rows.equity @ rows.probability, *report["equity"]] == pytest.approx([whole[0], *whole])
    for row in rows[:: count // 5].itertuples():
        assert row.equity == pytest.approx(pe.equity([row.hand, players[1]], board, game=game).equity[0])
        classes = pe.classify(row.hand, board, game=game)
        assert (row.made, row.draws) == (classes.made.name, "|".join(d.name for d in pe.Draw if d & classes.draws))
    for line in report["averages"]["made"]:
        own = rows[rows.made == line["made"]]
        wanted = len(own), own.probability.sum(), np.average(own.equity, weights=own.probability)
        assert (line["hands"], line["probability"], line["equity"]) == pytest.approx(wanted)
    assert sum(line["hands"] for line in report["averages"]["made"]) == count


def test_before_the_flop_it_prints_the_best_hands_and_the_worst(cli):
    status, out, _ = cli("equity", "22+", "AKo", "--by-hand", "-o", "rows.parquet")
    lines = [line.split() for line in out.splitlines()]
    assert (status, len(lines), lines[1][:2], lines[11][:2]) == (0, 25, ["As", "Ah"], ["between", "58"])
    assert lines[-3] == ["overall", "78", "100.00%", f"{pe.equity(['22+', 'AKo']).equity[0]:.2%}"]
    assert pd.read_parquet("rows.parquet")[["made", "draws"]].isna().all(axis=None)


def test_a_count_that_is_too_long_can_be_sampled(cli):
    assert "give a --stderr" in cli("equity", "50%", "random", "--game", "omaha", "--by-hand", "--dead", "2c3d4h")[2]
    command = "equity KKQJ:$ds 5% --game omaha --by-hand --stderr 0.01 --seed 1 --json --plot curves.png"
    report = json.loads(cli(*command.split())[1])
    assert not report["exact"]
    assert report["equity"] == pytest.approx(pe.equity(["KKQJ:$ds", "5%"], game="omaha", stderr=1e-3).equity, abs=0.01)
    assert Path("curves.png").stat().st_size


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("AA KK QQ", "takes two players, not 3"),
        ("AA KK --by-flop", "--by-flop or --by-hand, not both"),
        ("AsKs 2c2d --game stud", "games with a board"),
        ("AA KK --trials 100", "takes no --trials"),
        ("AsAh,AsKh AsQd,AsJd", "cannot all be dealt together"),
        ("AA KK --board AsAhAd", "player 0: every hand of the range holds a card that is gone"),
    ],
)
def test_what_is_refused(cli, command, message):
    status, _, errors = cli("equity", *command.split(), "--by-hand", "-o", "rows.csv")
    assert (status, message in errors, Path("rows.csv").exists()) == (2, True, False)
