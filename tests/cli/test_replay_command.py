import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pokereval as pe
from playing import play
from site_text import CASH, GG, STARS, TOURNAMENT, walk, walks
from support import ROOT, python

pq = pytest.importorskip("pyarrow.parquet")

PLAY_MONEY = walk("PokerStars Hand #5:  Hold'em No Limit (1/2) - 2024/07/03 21:30:00 ET", "")


@pytest.fixture
def report(cli):
    def report(text, *options):
        Path("hands.txt").write_text(text, "utf-8")
        return json.loads(cli("replay", "hands.txt", "--json", *options)[1])

    return report


def test_the_summary_and_the_files(cli):
    Path("hands.txt").write_text(STARS + CASH.replace("Hold'em No", "Badugi") + GG + GG + "\n" + PLAY_MONEY + "note")
    files = ["-o", "out.csv", "--actions", "actions.parquet", "--plot", "out.png"]
    status, out, errors = cli("replay", "hands.txt", *files, "--player", "Ann")
    lines = [line.split() for line in out.splitlines()]
    assert status == 0 and [line[:5] for line in lines[1:4]] == [
        ["Ann", "USD", "1", "+40.00", "+4,000.0"],
        ["Ann", "chips", "1", "-1", "-50.0"],
        ["Ann", "tournaments", "1", "+1.5bb", "+150.0"],
    ]
    assert lines[6] == ["Ann", "USD", "100.0%", "100.0%", "-", "-", "-", "-", "-", "100.0%", "100.0%"]
    assert "skipped 1: the game 'Badugi Limit' is not supported" in out and "not counted again: 1" in out
    assert "not read: 1" in out and "from 'note'" in errors
    assert "2024-07-02 01:30:00.000000Z" in Path("out.csv").read_text()
    with pytest.warns(UserWarning, match="skipped"):
        assert pq.read_table("actions.parquet").equals(pe.histories.actions("hands.txt", on_error="skip"))
    assert Path("out.png").stat().st_size > 5000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--player", "Zed"], "no hand has a player named 'Zed'"),
        (["--zone", "Mars"], "not a time zone"),
        (["--from", "01/02/2024"], "--from"),
        (["--from", "2024-02-01", "--to", "2024-01-01"], "is after"),
        (["--actions", "x.txt"], "must end in"),
        (["--actions", "x.csv", "-o", "x.csv"], "the same file"),
    ],
)
def test_what_is_refused(cli, options, cause):
    Path("hands.txt").write_text(STARS)
    status, _, errors = cli("replay", "hands.txt", *options)
    assert status == 2 and cause in errors


@pytest.mark.parametrize(
    ("options", "groups"),
    [
        (["position"], {"BTN": 1, "SB": 3}),
        (["stakes"], {"1.00": 1, "2.00": 3}),
        (["game"], {"holdem": 4}),
        (["day"], {"2024-07-02": 4}),
        (["day", "--zone", "America/New_York"], {"2024-07-01": 4}),
    ],
)
def test_grouping(report, options, groups):
    players = report(CASH + walks(3), "--player", "Ann", "--by", *options)["players"]
    assert [(one[options[0]], one["hands"]) for one in players] == list(groups.items())
    assert sum(float(one["winnings"]) for one in players) == 37


def test_dates_choose_the_hands_and_count_the_rest(report, cli):
    text = TOURNAMENT + CASH + PLAY_MONEY + walk().replace(" ET\n", " XYZ\n")
    found = report(text, "--from", "2024-07-02", "--to", "2024-07-02", "-o", "out.parquet")
    assert (found["hands"], found["outside_dates"]) == (1, 3)
    assert set(pq.read_table("out.parquet")["hand_id"].to_pylist()) == {"1001"}
    assert report(text, "--to", "2024-07-01", "--zone", "America/New_York")["hands"] == 2
    status, out, _ = cli("replay", "hands.txt", "--from", "2030-01-01", "--player", "Ann")
    assert status == 0 and "outside the dates or with none: 4" in out
    status, _, errors = cli("replay", "hands.txt", "--from", "2030-01-01", "-o", "out.parquet")
    assert status == 2 and "no hand lies within the dates" in errors and len(pq.read_table("out.parquet"))


def test_statistics_leave_out_walks_and_chances_that_never_came(report):
    raised = (
        walks(1, 7)
        .replace("Ann: folds", "Ann: raises $2 to $4\nBo: folds")
        .replace("($1) returned to Bo", "($2) returned to Ann")
    )
    raised = raised.replace("Bo collected $2", "Ann collected $4")
    players = {one["name"]: one for one in report(walks(3) + raised)["players"]}
    assert [players["Ann"][name] for name in ("vpip", "steal", "three_bet")] == [0.25, 0.25, None]
    assert [players["Bo"][name] for name in ("vpip", "steal", "three_bet", "hands")] == [0, None, 0, 4]


def test_money_that_does_not_add_up_enters_no_total(report, cli):
    found = report(CASH.replace("$80 from", "$800 from") + walk(), "--player", "Ann")
    assert (found["different"], found["unbalanced"]) == (1, 1)
    assert [(one["hands"], one["winnings"]) for one in found["players"]] == [(1, "-1.00")]
    status, out, errors = cli("replay", "hands.txt")
    assert status == 1 and "left out of the totals: 1" in out and "line 1: 'Ann' nets 40.00" in errors


@pytest.mark.parametrize("name", ["-2+3", "+E1", "=Bo()", "@Bo", "-1-1", "+1%1", "-e"])
def test_names_stay_text_in_csv(report, name):
    report(walk().replace("Bo", name).replace("Ann", "-12.5"), "-o", "out.csv", "--actions", "actions.csv")
    for file in ("out.csv", "actions.csv"):
        assert {row["player"] for row in csv.DictReader(Path(file).read_text().splitlines())} == {"-12.5", f"'{name}"}


@pytest.mark.parametrize("name", ["a\uffffb", "a\ufffeb", "a\x01b", "--> <b>&", "a--b-", "$\\frac$", "]]>", "\ud800"])
def test_no_name_makes_an_svg_ill_formed(report, name):
    table = pe.Table([9, 9])
    table.fold()
    report(pe.histories.dumps(table, players=[name, "Bo"], currency=name), "--plot", "out.svg")
    assert ElementTree.parse("out.svg").getroot().tag.endswith("svg")


def test_a_summary_needs_no_arrow():
    code = "import sys; sys.modules['pyarrow'] = None; from pokereval._cli import run\n"
    assert "2 hands" in python(code + f"run(['replay', {str(ROOT / 'tests/cases/pokerstars.txt')!r}])")


def test_the_plot_has_every_player_of_the_summary(report):
    observed = PLAY_MONEY.replace("Dealt to Ann [7c 2d]\n", "") + PLAY_MONEY.replace("#5", "#6").replace(
        "to Ann", "to Bo"
    )
    report(CASH + observed, "--plot", "out.svg")
    assert all(f"<!-- {label} -->" in Path("out.svg").read_text() for label in ("Ann, USD", "Ann, chips", "Bo, chips"))


@pytest.mark.parametrize(
    ("stacks", "options", "script", "vpip"),
    [([200] * 3, {"bomb_pot": 10}, "k " * 9, 1), ([200, 2, 200], {}, "6 f", 1), ([200, 20, 200], {}, "200 f f", 0.5)],
    ids=["a bomb pot", "all-in on the blind", "facing a shove"],
)
def test_vpip_and_pfr_leave_out_hands_that_gave_no_chance(report, stacks, options, script, vpip):
    tables = [play(pe.Table([200] * 3, seed=1), "c f 8 f"), play(pe.Table(stacks, seed=2, **options), script)]
    text = "".join(pe.histories.dumps(table, players=["Ann", "Bo", "Cy"], currency="USD") for table in tables)
    (found,) = report(text, "--player", "Bo")["players"]
    assert (found["hands"], found["vpip"], found["pfr"]) == (2, vpip, 1)


def test_json_adds_up_no_chips_of_tournaments(report):
    cash, tournament = report(CASH + TOURNAMENT, "--player", "Ann")["players"]
    assert (cash["winnings"], tournament["winnings"], tournament["adjusted"]) == ("40.00", None, None)
    assert tournament["big_blinds"] == 1.5


def test_patterns_that_a_shell_did_not_expand(cli):
    Path("a.txt").write_text(walks(2)), Path("b[1].txt").write_text(walks(1, 2))
    assert "3 hands" in cli("replay", "*.txt")[1] and "1 hand" in cli("replay", "b[1].txt")[1]
    assert "*.phh: no such file" in cli("replay", "*.phh")[2]
