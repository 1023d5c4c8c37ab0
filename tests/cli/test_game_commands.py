"""The commands with `--game any`, badugi and Courchevel."""

import csv
import json

import pytest

import pokereval as pe
from support import COURCHEVEL_HANDS


def test_commands_for_any_hand(cli):
    assert cli("rank", "As Ad Ah 2c Jk", "--game", "any", "--wild", "2") == (
        0, "As Ah Ad 2c Jk  five of a kind, aces  (rank 9854)\n", ""
    )  # fmt: skip
    status, out, _ = cli("showdown", "Kd", "2c 3d", "-", "--game", "any", "--wild", "2", "--bets", "5,5,1", "--json")
    assert (status, json.loads(out)["winners"], json.loads(out)["settlement"]["payouts"]) == (0, [1], [0, 11, 0])
    for arguments in (["rank", "As Ad Ah 2c Jk"], ["rank", "AsAdAh2c3c", "--wild", "2"],
                      ["equity", "AsKs", "QdQc", "--game", "any"], ["range", "AA", "--game", "any"]):  # fmt: skip
        status, _, error = cli(*arguments)
        assert status == 2 and "--game any" in error


def test_batch_for_any_hand(cli, tmp_path):
    pytest.importorskip("pyarrow")
    (tmp_path / "in.csv").write_text("a,b,board\nAs,,\nJk,🃏,2c\nKd Qd,9c,Jd Td\n,,As\n3c,3c,\n", "utf-8")
    common = "batch", "in.csv", "-o", "out.csv", "--board", "board", "--on-error", "keep", "--hands"

    def column(name):
        return [row[name] for row in csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())]

    assert cli(*common, "a+b", "--game", "any", "--wild", "2")[0] == 0
    assert column("name") == ["high card, ace", "three of a kind, aces", "straight, king high", "", ""]
    assert "at least one card" in column("error")[3] and "3c appears twice" in column("error")[4]
    cli(*common, "a+b")
    assert "--game any" in column("error")[1]
    status, _, error = cli(*common, "a,b", "--game", "any")
    assert status == 2 and "no fixed size" in error


def test_commands_for_badugi_and_courchevel(cli, tmp_path):
    assert cli("rank", "As 2s 3h Kc", "--game", "badugi")[1] == "Kc 3h As  three-card hand, K-3-A  (rank 156)\n"
    expected = pe.equity(COURCHEVEL_HANDS, "4s", game="courchevel8").equity.tolist()
    assert (
        json.loads(cli("equity", *COURCHEVEL_HANDS, "--board", "4s", "--game", "courchevel8", "--json")[1])["equity"]
        == expected
    )
    assert cli("range", "AA,5%", "--game", "courchevel8") == cli("range", "AA,5%", "--game", "omaha8", "--size", 5)
    assert cli("range", "AA", "--game", "courchevel", "--size", 4)[0] == 2
    csv = pytest.importorskip("pyarrow.csv")
    (tmp_path / "in.csv").write_text("a,b,first,rest\n{0},{1},4s,\n{0},{1},4s,9c Qh\n".format(*COURCHEVEL_HANDS))
    arguments = "--hands", "a,b", "--board", "first,rest", "--game", "courchevel8", "--labels"
    assert cli("batch", "in.csv", "-o", "out.csv", *arguments)[0] == 0
    table = csv.read_csv(tmp_path / "out.csv").to_pydict()
    assert table["a_equity"][0] == pytest.approx(expected[0]) and table["a_made"] == ["", "OVERPAIR"]


def test_a_range_file_of_four_cards_is_not_for_courchevel(cli, tmp_path):
    (tmp_path / "four.csv").write_text("AsKsQdJd,1\n")
    assert cli("range", "four.csv", "--game", "omaha")[0] == 0
    assert "takes 5 own cards" in cli("range", "four.csv", "--game", "courchevel")[2]
