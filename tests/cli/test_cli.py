import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import pokereval as pe
from pokereval._cli import run

BOARD = "Kh 9s 4d 2c 9d"


def on_a_terminal(*arguments):
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command, written = [sys.executable, "-m", "pokereval", *arguments], b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env=environment | {"TERM": "xterm", "PYTHONUTF8": "1"}
    ):
        os.close(theirs)
        try:
            while part := os.read(ours, 1 << 16):
                written += part
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return written.decode()


def test_rank(cli):
    assert cli("rank", "As Ks Qs Js Ts 2c 3d") == (0, "As Ks Qs Js Ts  royal flush  (rank 7462)\n", "")
    assert cli("rank", "AsKs", "--board", "Kh9s4s")[1].endswith("flush draw, top pair\n")
    result = json.loads(cli("rank", "As2dKhKd", "--board", "3c4c5d", "--game", "omaha8", "--json")[1])
    assert (result["category"], result["low"]["rank"]) == ("STRAIGHT", 56)


def test_showdown(cli):
    status, out, _ = cli("showdown", "AsKs", "KdQc", "--board", BOARD, "--bets", "32,32")
    assert status == 0 and "\x1b" not in out
    assert "seat 0 wins: both have two pair, kings and nines; the ace kicker beats the queen" in out
    result = json.loads(cli("showdown", "AsKs", "AdKd", "-", "--board", BOARD, "--bets", "3.2,3.2,0.01", "--json")[1])
    assert (result["winners"], result["settlement"]["payouts"]) == ([0, 1], ["3.21", "3.20", "0.00"])


def test_equity(cli):
    assert "outs for Qd Qc (2): Qs Qh" in cli("equity", "AsKs", "QdQc", "--board", "Kh9s4d")[1]
    result = json.loads(cli("equity", "AsKs", "QQ+,AK", "random", "--trials", 9000, "--seed", 1, "--json")[1])
    assert result["equity"] == pe.equity(["AsKs", "QQ+,AK", "random"], trials=9000, seed=1).equity.tolist()


def test_range(cli):
    lines = cli("range", "QQ+,AK")[1].splitlines()
    assert (len(lines), lines[1].split()[:3], lines[-1][:9]) == (14, ["AKo", "KK", "."], "34 combos")
    assert json.loads(cli("range", "AA:0.5", "--json")[1])["grid"][0][:2] == [0.5, 0]


@pytest.mark.parametrize("command", ["equity QQ+ 22+", "equity AsKs QdQc 7h6h", "range 15%", "bench --workloads five"])
def test_pictures(cli, tmp_path, command):
    assert cli(*command.split(), "--plot", "out.png")[0] == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "command",
    ["rank AsAs", "rank", "rank AsKsQsJsTs --game x", "showdown AsKs KdQc --board 2c3c4c", "range 76s+", "nonsense",
     "showdown AsKs KdQc --board 2c3c4c5c9d --bets 1,x", "equity AA AA AA", "equity AA KK --plot no/such.png",
     "replay missing.phh", "replay .", "bench --against nothing:here", "range \x1b[2J"],
)  # fmt: skip
def test_bad_input_is_one_line_and_status_2(cli, command):
    status, out, errors = cli(*command.split())
    assert (status, out, errors.count("\n"), "\x1b" in errors) == (2, "", 1, False)


@pytest.mark.parametrize("option", ["--bets", "--antes", "--chip", "--rake"])
def test_a_bad_amount_is_given_its_option_and_the_reason(cli, option):
    errors = cli("showdown", "AsKs", "KdQc", "--board", BOARD, option, "x")[2]
    assert option in errors and "is not an amount such as 32 or 0.25" in errors


def test_a_terminal_gets_coloured_suits_and_a_progress_bar():
    assert "\x1b[31mK♥" in on_a_terminal("showdown", "AsKs", "KdQc", "--board", BOARD)
    assert "━" in on_a_terminal("equity", "random", "random", "random", "--trials", "150000000", "--workers", "1")


@pytest.mark.parametrize("command", ["rank AsKs --board 2c3c4c --board=5c6c7c", "equity AA KK --seed 1 --seed 1"])
def test_an_option_given_twice_is_refused(cli, command):
    status, _, errors = cli(*command.split())
    assert status == 2 and "is given twice" in errors


def test_a_star_is_a_range_on_windows_too(tmp_path, monkeypatch, capsys):
    (tmp_path / "AA").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["pokereval", "range", "*"])
    assert run() == 0 and "1,326 combos" in capsys.readouterr().out


def test_one_player_plays_a_random_hand(cli):
    alone = cli("equity", "AhKh", "--board", "Qh7h2c")[1]
    assert alone == "against a random hand\n" + cli("equity", "AhKh", "random", "--board", "Qh7h2c")[1]
    assert json.loads(cli("equity", "AhKh", "--json")[1])["players"] == ["AhKh", "random"]
