"""`pokereval equity --by-card` and `--by-flop`, against `pe.equity` on the same boards."""

import json
import os
import sys
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import pokereval as pe
from pokereval._answers import by_card
from pokereval._cli.reports import pictures

BY_CARD = "AsQs QQ+,AK --board Kh9s4s --by-card"
BY_FLOP = "AA,AKs QQ --game shortdeck --by-flop"
TEN_HANDS = "AsKs QdQc 7h6h 2c2d JhTh 9c8c 5s5d Ad3d KhQh 4c3c"


@pytest.fixture
def report(cli):
    def run(command, *more):
        status, out, errors = cli("equity", *command.split(), *more, "--json")
        assert (status, errors) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return run


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(by_card, "next_cards", lambda *arguments: pytest.fail("the work began"))


@pytest.mark.parametrize(
    ("players", "board", "dead", "game", "count"),
    [
        ("AsQs QQ+,AK", "Kh9s4s", "", "holdem", 47),
        ("AA AA", "Kh9s4s2d", "7c", "holdem", 43),  # between them, they hold every ace
        ("As?? KK,QQ 8h7h", "Kh9s6s", "", "shortdeck", 30),
        ("AsKs2d3d QhQcJhTc", "Kh8s4s", "", "omaha8", 41),
        (TEN_HANDS, "Kd9s4s", "", "holdem", 29),
        ("AA,AKs QQ", "", "", "shortdeck", 572),  # of 573, since three queens cannot come
        ("AsKs QhQs 8s7s", "", "6s", "shortdeck", None),
        ("AsKsQhJh 9s8s7h6h", "", "", "omaha", None),
    ],
)
def test_rows_and_their_average_are_what_equity_gives(report, rng, players, board, dead, game, count):
    found = report(players, "--by-card" if board else "--by-flop", "--board", board, "--dead", dead, "--game", game)
    spot = {"players": players.split(), "dead": dead, "game": game, "method": "exact"}
    assert (found["players"], found["exact"], found["stderr"]) == (players.split(), True, None)
    assert found["equity"] == pytest.approx(pe.equity(board=board, **spot).equity, abs=1e-9)
    assert sum(row["probability"] for row in found["rows"]) == pytest.approx(1)
    assert count in (None, len(found["rows"]))
    for row in rng.sample(found["rows"], 25):
        cards = f"{board} {row['card' if board else 'flop']}"
        assert row["equity"] == pytest.approx(pe.equity(board=cards, **spot).equity, abs=1e-9)


def test_averages_are_those_over_every_flop_of_the_kind(report):
    hands, deck = ["AsKs", "QdQc"], [rank + suit for rank in "AKQJT9876" for suit in "shdc"]
    flops = list(combinations([card for card in deck if card not in "".join(hands)], 3))
    kinds = {
        "high_card": [flop[0][0] for flop in flops],
        "pairing": [{3: "unpaired", 2: "paired", 1: "trips"}[len({card[0] for card in flop})] for flop in flops],
        "suits": [{3: "rainbow", 2: "two-tone", 1: "monotone"}[len({card[1] for card in flop})] for flop in flops],
    }
    equities = pe.equity_many([hands] * len(flops), list(map("".join, flops)), game="shortdeck")
    averages = report("AsKs QdQc --game shortdeck --by-flop")["averages"]
    for way, names in kinds.items():
        assert {line[way] for line in averages[way]} == set(names)
        for line in averages[way]:
            chosen = np.array(names) == line[way]
            assert line["probability"] == pytest.approx(chosen.mean())
            assert line["equity"] == pytest.approx(equities[chosen].mean(axis=0))


def test_cards_are_printed_best_first(cli):
    header, *cards, overall, method = map(str.split, cli("equity", *BY_CARD.split())[1].splitlines())
    assert (header, method, len(cards)) == (["card", "probability", "AsQs", "QQ+,AK"], ["exact"], 47)
    assert (cards[0][0], cards[-1][0]) == ("Js", "4c")
    assert overall[2:] == [f"{share:.2%}" for share in pe.equity(["AsQs", "QQ+,AK"], "Kh9s4s").equity]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.parquet"])
@pytest.mark.parametrize("command", [BY_CARD, BY_FLOP])
def test_the_file_holds_the_rows(report, tmp_path, command, name):
    found = report(command, "-o", name)
    frame = pd.read_parquet(name) if "parquet" in name else pd.read_csv(name, sep="\t" if "tsv" in name else ",")
    noun, *groups = ["card"] if command == BY_CARD else ["flop", "high_card", "pairing", "suits"]
    assert list(frame) == [noun, "probability", *found["players"], *groups]
    assert frame[found["players"]].to_numpy() == pytest.approx(np.array([row["equity"] for row in found["rows"]]))
    for column in (noun, "probability", *groups):
        assert frame[column].tolist() == pytest.approx([row[column] for row in found["rows"]])
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_players_with_the_same_text_have_columns_of_their_own(cli):
    long = "AA,KK,QQ,JJ,TT,99,88,77,66,55,44"
    out = cli("equity", "AK", "AK", long, long + ",33", "--board", "2c7d9hJs", "--by-card", "-o", "out.parquet")[1]
    assert list(pd.read_parquet("out.parquet"))[2:] == ["AK (player 0)", "AK (player 1)", long, long + ",33"]
    assert all(f"(player {number})" in out.splitlines()[0] for number in range(4))


def test_a_stderr_allows_sampling_and_the_output_says_so(cli, report):
    command = "AsQs random random --board Kh9s4s --by-card --stderr 0.01 --seed 1"
    found = report(command)
    assert (found["exact"], found["stderr"]) == (False, 0.01)
    assert found == report(command, "--method", "sample", "--workers", 1)
    expected = pe.equity(found["players"], "Kh9s4s", method="sample", stderr=0.001, seed=1).equity
    assert found["equity"] == pytest.approx(expected, abs=0.02)
    assert "rows may be sampled, each to a standard error of 1%" in cli("equity", *command.split())[1]
    assert report(BY_CARD, "--method", "exact", "--seed", 1) == report(BY_CARD)


@pytest.mark.parametrize(("players", "grids"), [("AsQs QQ+,AK", 1), ("AsQs QQ+,AK 7h6h 9c8c", 4)])
def test_the_picture_by_card_has_a_grid_for_each_player(report, monkeypatch, players, grids):
    figures = []
    monkeypatch.setattr(pictures, "save", lambda figure, path: figures.append(figure))
    found = report(players, "--board", "Kh9s4s", "--by-card", "--plot", "out.png")
    drawn = [{text.get_text() for text in ax.texts} for ax in figures[0].axes if ax.images]
    assert len(drawn) == grids
    for p, texts in enumerate(drawn):
        assert {f"{row['card']}\n{row['equity'][p]:.0%}" for row in found["rows"]} | {"Kh"} <= texts


@pytest.mark.parametrize("command", [BY_FLOP, "AAKK$ds QQJJ$ds --game omaha --board Kh9s4s2d --by-card"])
def test_pictures_are_written_with_the_players_as_text(cli, tmp_path, command):
    assert cli("equity", *command.split(), "--plot", "out.svg")[0] == 0
    drawn = (tmp_path / "out.svg").read_text("utf-8")
    assert all(player in drawn for player in command.split()[:2])
    assert "Oblique" not in drawn  # which is how text between two $ would be set


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("AA KK --by-card", "needs a flop or a turn"),
        ("AA KK --by-card --board 2c3c4c5c9d", "needs a flop or a turn"),
        ("AA KK --by-card --board 2c3c4x", "the board: "),
        ("AA KK --by-flop --board 2c3c4c", "takes no --board:"),
        ("AA KK --by-flop --by-card --board 2c3c4c", "not both"),
        ("AA KK --by-card --boards 2c3c4c 5c6c7c", "takes no --boards"),
        ("AA KK --by-flop --trials 0", "takes no --trials"),
        ("AsKs QdQc --by-flop --game stud", "stud has none"),
        ("AA KK --by-flop --method sample", "needs a --stderr"),
        ("AA KK --by-flop --method exact --stderr 0.0001", "one or the other"),
        ("AA KK -o out.csv", "give --by-card, --by-flop or --by-hand"),
        ("AA KK --by-flop -o out.xlsx", "must end in .csv"),
        ("AA KK --by-flop -o no/out.csv", "its folder does not exist"),
        ("AA KK --by-flop -o out.csv --plot no/out.png", "its folder does not exist"),
    ],
)
def test_refusals_come_before_any_work(cli, tmp_path, no_work, command, message):
    status, out, errors = cli("equity", *command.split())
    assert (status, out, errors.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert message in errors


@pytest.mark.parametrize(("option", "name"), [("-o", "out.csv"), ("--plot", "out.png")])
def test_a_read_only_place_is_refused_before_any_work(cli, tmp_path, monkeypatch, no_work, option, name):
    (tmp_path / name).write_text("kept")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write anywhere, whatever the modes
    assert "read-only" in cli("equity", *BY_FLOP.split(), option, name)[2]
    assert (tmp_path / name).read_text() == "kept"


def test_bad_players_leave_no_files(cli, tmp_path):
    assert cli("equity", "AsKs", "AsQs", "--by-flop", "-o", "out.csv", "--plot", "out.png")[0] == 2
    assert not list(tmp_path.iterdir())


def test_only_the_file_needs_the_arrow_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert cli("equity", *BY_CARD.split())[0] == 0
    assert 'pip install ".[arrow]"' in cli("equity", *BY_CARD.split(), "-o", "out.csv")[2]


def test_a_sampled_report_keeps_cards_that_hardly_ever_come(report):
    found = report("22,AA:0.00000001 33+ random random --board 2c2d9h --by-card --stderr 0.05 --seed 1")
    chances = {row["card"]: row["probability"] for row in found["rows"]}
    assert len(chances) == 49 and 0 < chances["2s"] < 1e-6
