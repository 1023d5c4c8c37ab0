"""`pokereval odds`, the players of both commands as beginners type them, and the figures of `batch`."""

import csv
import json
import shlex

import numpy as np
import pytest

import naive
import pokereval as pe


def answer(cli, command):
    status, out, errors = cli(*shlex.split(command), "--json")
    assert (status, errors) == (0, "")
    return json.loads(out)


def test_a_flush_draw(cli):
    found = answer(cli, "odds AhKh --board Qh7h2c --pot 100 --call 50")
    assert list(found["odds"]) == ["turn", "river"]
    assert found["odds"]["turn"]["FLUSH"] == {"exactly": 9 / 47, "or_better": 9 / 47}
    assert found["odds"]["river"]["FLUSH"] == pytest.approx({"exactly": 377 / 1081, "or_better": 378 / 1081})
    assert found["improving"] == {"FLUSH": "Jh Th 9h 8h 6h 5h 4h 3h 2h", "PAIR": "As Ad Ac Ks Kd Kc"}
    assert found["equity"]["equity"][0] == pytest.approx(pe.equity_against("AhKh", "Qh7h2c"))
    assert (found["made"], found["needed_equity"], found["outs"]) == ("ACE_HIGH", pytest.approx(1 / 3), None)


@pytest.mark.parametrize(("price", "verdict"), [("2 --call 2", "breaks even"), ("10.5 --call 0", "gains")])
def test_the_price_of_a_call(cli, price, verdict):
    assert f"a call {verdict}\n" in cli(*f"odds AhKh vs AdKd --board 2c3c8s9sQs --pot {price}".split())[1]


def test_a_call_that_loses(cli):
    assert (
        "needs 33.33%, so with no more betting a call loses"
        in cli("odds", "7c2d", "vs", "AA", "--pot", 2, "--call", 1)[1]
    )


@pytest.mark.parametrize(
    ("spot", "title"),
    [
        ("2c3c --board AhKhQhJhTh", "Th: plays the board"),
        ("9h8h --board 7h6h2c", "2c: flush draw, open ended, overcards"),
    ],
)
def test_the_title_says_what_the_hand_holds(cli, spot, title):
    assert cli("odds", *spot.split())[1].splitlines()[0].endswith(title)


def test_the_picture_follows_the_order_of_the_game(cli, tmp_path):
    cli("odds", "9h9s", "--game", "shortdeck", "--plot", "odds.svg")
    drawn = (tmp_path / "odds.svg").read_text()
    assert drawn.index("<!-- straight -->") < drawn.index("<!-- full house -->") < drawn.index("<!-- flush -->")


def test_or_better_follows_the_order_of_the_game(cli):
    river = answer(cli, "odds 9h9s --board 9c7h6h --game shortdeck")["odds"]["river"]
    assert list(river)[:4] == ["STRAIGHT_FLUSH", "FOUR_OF_A_KIND", "FLUSH", "FULL_HOUSE"]
    assert river["FULL_HOUSE"]["or_better"] == pytest.approx(sum(river[name]["exactly"] for name in list(river)[:4]))


@pytest.mark.parametrize(
    ("spot", "improving"),
    [
        ("KsQd --board Kh7d2c", {"THREE_OF_A_KIND": "Kd Kc", "TWO_PAIR": "Qs Qh Qc"}),
        ("7s7c --board Kh7d2c4s", {"FOUR_OF_A_KIND": "7h", "FULL_HOUSE": "Ks Kd Kc 4h 4d 4c 2s 2h 2d"}),
        ("2s2d --board 9h8d7c6s --dead 2c", {"THREE_OF_A_KIND": "2h"}),
        ("8s9s --board 7sAh8h6d --game shortdeck-trips", {"THREE_OF_A_KIND": "8d 8c"}),
        ("Ks7s --board 2d8d3dJd", {"PAIR": "Kh Kc 7h 7c"}),
        ("AsKs --board QsJsTs", {}),
    ],
)
def test_cards_that_only_change_the_board_do_not_improve_a_hand(cli, spot, improving):
    assert answer(cli, f"odds {spot}")["improving"] == improving


def test_the_cards_of_a_known_opponent_cannot_come(cli):
    found = answer(cli, "odds AhKh --board Qh7h2c9s --against Jh3h")
    assert found["odds"]["river"]["FLUSH"]["exactly"] == 7 / 44
    assert found["improving"]["FLUSH"] == "Th 9h 8h 6h 5h 4h 2h"


@pytest.mark.parametrize("command", ["odds As5d vs AdQc", "equity As5d AdQc"])
def test_outs_that_split_are_apart(cli, command):
    command += " --board Kh9h4d4c"
    board, by_result = naive.cards("Kh9h4d4c"), {-1: [], 0: [], 1: []}
    for card in sorted(set(range(52)) - {*board, *naive.cards("As5dAdQc")}, reverse=True):
        ours, theirs = (pe.rank(hand, [*board, card]) for hand in ("As5d", "AdQc"))
        by_result[np.sign(ours - theirs)].append(naive.NAMES[card])
    out = cli(*command.split())[1]
    assert f"outs for As 5d (3): {' '.join(by_result[1])}\n" in out
    assert f"outs for As 5d that only split the pot (10): {' '.join(by_result[0])}\n" in out
    assert answer(cli, command)["splitting_outs"] == [" ".join(by_result[0]), ""]


def test_a_low_that_takes_half_is_an_out_that_splits(cli):
    found = answer(cli, "equity As2dJcJd KsKhQcQd --board Kd7c8h --game omaha8")
    assert set(found["splitting_outs"][0].split()) == {rank + suit for rank in "3456" for suit in "cdhs"}


@pytest.mark.parametrize(
    ("spot", "streets"),
    [
        ("AKs", ["flop", "turn", "river"]),
        ("random --board Qh7h2c3d", ["river"]),
        ("As?? --board Qh7h2c3d4d", ["river"]),
        ("AhKhQh2c3d --game stud8 --against 8s8d7c2sJd", ["river"]),
        ("As2s3dKd --board 4s9sKh --game omaha8", ["turn", "river"]),
        ("AA --board 4s9sKh2c --game omaha --against KdQdJdTd", ["river"]),
        ("As2s3dKd5c --board 4s --game courchevel --against KcQdJdTd9d", ["flop", "turn", "river"]),
    ],
)
def test_every_street_and_game_is_printed_and_drawn(cli, tmp_path, spot, streets):
    assert list(answer(cli, f"odds {spot}")["odds"]) == streets
    status, out, _ = cli("odds", *spot.split(), "--plot", "odds.svg")
    assert status == 0 and "100.00%" in out and max(map(len, out.splitlines())) <= 80
    assert "straight flush" in (tmp_path / "odds.svg").read_text()


@pytest.mark.parametrize(("hand", "same"), [("AAKK", pe.OmahaRange("AAKK", 5)), ("random", "??" * 5)])
def test_an_omaha_range_is_as_long_as_its_opponent(cli, hand, same):
    found = answer(cli, f"odds {hand} vs 2c3c4c5d6d --board Th9h8s7s --game omaha")["odds"]["river"]
    wanted = pe.odds(same, "Th9h8s7s", dead="2c3c4c5d6d", game="omaha")
    assert found["FLUSH"]["exactly"] == wanted[pe.Category.FLUSH]


@pytest.mark.parametrize("command", ["equity", "odds"])
@pytest.mark.parametrize(
    ("typed", "players"),
    [
        *((f"AK {versus} QQ", ["AK", "QQ"]) for versus in ("vs", "VS", "vs.", "v", "versus", "against")),
        ("'AK vs QQ'", ["AK", "QQ"]),
        ("AKvQQ", ["AK", "QQ"]),
        ("AhKhvsrandom", ["AhKh", "random"]),
        ("'Ah Kh' vs QQ vs 22", ["Ah Kh", "QQ", "22"]),
        ("AhKh vs 2", ["AhKh", "random", "random"]),
        ("AhKh vs 2 random", ["AhKh", "random", "random"]),
        ("AhKh 1 --against QQ", ["AhKh", "random", "QQ"]),
        ("AhKh --against 1 --against QQ", ["AhKh", "random", "QQ"]),
        ("AhKh vs QQ 1", ["AhKh", "QQ", "random"]),
        ("AhKhQcJc vs '(AAVV)' --game omaha", ["AhKhQcJc", "(AAVV)"]),
    ],
)
def test_players_as_beginners_type_them(cli, command, typed, players):
    assert answer(cli, f"{command} {typed} --board 3c4d9hTsJs")["players"] == players


@pytest.mark.parametrize("command", ["equity AhKh 5", "odds AhKh 5", "odds AhKh --against 5"])
def test_a_number_of_opponents_is_announced(cli, command):
    assert "against 5 random hands" in cli(*command.split(), "--board", "3c4d9hTsJs")[1]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        *(
            (f"{command} {typed}", message)
            for command in ("equity", "odds")
            for typed, message in [
                ("AhKj", "'Kj' is no card: a card is a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"),
                ("QQ vs 1hKh", "'1h' is no card"),
                ("AhKx", "which is left out where any will do"),
                ("aces", "such as AsKd, AKs, QQ+"),
                ("AhKh --board Qh7h2x", "the board: cannot read '2x'"),
                ("Ah Kh", "'Ah' is one card: write the cards of a hand or a board with no spaces"),
                ("AhKh --board Qh 7h 2c", "'7h' is one card"),
                ("AhKh Qh7h2c", "write --board Qh7h2c"),
                ("AK vs QQ on 'Qh 7h 2c 3d'", "write --board Qh7h2c3d"),
                ("AK vs", "vs goes between two players"),
                ("vs AK", "vs goes between two players"),
                ("AhKh vs 0", "1 to 9 random opponents, not 0"),
                ("A 10", "a hand has no spaces, as in A10"),
                ("AhKh vs QQ 9", "2 to 10 live seats, not 11"),
                ("Av5h", "'Av' is no card"),
                (
                    "AhKhQdJd vs AsAdKs --game omaha",
                    "write --board AsAdKs; for all the hands that hold it, write AsAdKs*",
                ),
            ]
        ),
        ("odds AhKh QsQd", "an opponent after --against"),
        ("odds Ah Kh Qh --game stud", "write your cards together"),
        ("odds AhKh --against AhQd", "the opponent: Ah appears twice (see the hand)"),
        ("odds AA --board AsAhAd", "the hand: every hand of the range holds a card that is gone"),
        ("odds AhKh --pot 100", "--pot and --call go together"),
        ("odds AhKh --pot 50 --call 100", "write --pot 150"),
        ("icm 9 0 0 --prizes 5,3 --before 5 2 2", "with commas between them"),
        ("odds AhKh --pot 0 --call 0", "--pot must be more than 0"),
        ("odds AhKh2c --game razz", "odds are for games with a board and for stud high, not razz"),
        ("odds AhKh --game any", "not --game any"),
    ],
)
def test_a_mistake_says_what_to_type(cli, command, message):
    status, out, errors = cli(*shlex.split(command))
    assert (status, out) == (2, "") and message in errors


SPOTS = 'hero,board,villain,gone\nAhKh,Qh7h2c,QQ+,3d\nAKs,,random,\n7c7d,Qh7h2c3d4d,AsKs,\n"QQ+,AK",Qh7h2c3d,JJ,2h\n'


def columns_of(path):
    with path.open(newline="") as file:
        names, *rows = csv.reader(file)
    return dict(zip(names, zip(*rows, strict=True), strict=True))


def numbers(cells):
    return [float(cell or "nan") for cell in cells]


def test_batch_adds_the_three_and_leaves_other_streets_empty(cli, tmp_path):
    (tmp_path / "in.csv").write_text(SPOTS)
    command = "batch in.csv -o out.csv --hands hero --board board --dead gone --odds --strength --potential"
    assert answer(cli, command)["bad_rows"] == 0
    out = columns_of(tmp_path / "out.csv")
    spots, options = (out["hero"], out["board"]), {"dead": [["3d"], None, None, ["2h"]], "on_error": "keep"}
    wanted = [*pe.odds(*spots, **options).T[:9], pe.strength(*spots, **options), *pe.potential(*spots, **options).T]
    assert list(out)[4:] == [
        *(f"odds_{name.lower()}" for name in naive.USUAL[:9]),
        *("strength", "positive_potential", "negative_potential"),
    ]
    np.testing.assert_array_equal([numbers(out[name]) for name in list(out)[4:]], wanted)
    assert [bool(cell) for cell in out["positive_potential"]] == [True, False, False, True]


def test_batch_takes_the_opponent_of_each_row(cli, tmp_path):
    (tmp_path / "in.csv").write_text("hero,board,villain\nAhKh,Qh7h2c,JJ+\n7c7d,Qh7h2c3d4d,6s5s\nAhKh,Qh7h2c,AhQd\n")
    summary = answer(cli, "batch in.csv -o out.csv --hands hero --board board --against villain --strength")
    assert (summary["columns"], summary["blocked_rows"]) == (["strength"], 1)
    np.testing.assert_array_equal(numbers(columns_of(tmp_path / "out.csv")["strength"]), [0, 0, np.nan])


@pytest.mark.parametrize("flag", ["--odds", "--strength", "--potential"])
@pytest.mark.parametrize(
    ("row", "reason"),
    [("AhAh,", "Ah appears twice"), ("AhKj,2c3c4c5c6c", "'Kj' is no card"), ("AhKh,Ah2c3c", "Ah appears twice")],
)
def test_batch_finds_a_bad_row_on_any_street(cli, tmp_path, flag, row, reason):
    (tmp_path / "in.csv").write_text(f"hero,board\nAhKh,Qh7h2c\n{row}\nAhKh,\n")
    command = ["batch", "in.csv", "-o", "out.csv", "--hands", "hero", "--board", "board", flag]
    status, _, errors = cli(*command)
    assert status == 2 and "line 3" in errors and reason in errors and not (tmp_path / "out.csv").exists()
    assert cli(*command, "--on-error", "keep")[0] == 0
    assert [reason in cell for cell in columns_of(tmp_path / "out.csv")["error"]] == [False, True, False]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hands hero --strength", "--strength needs --board"),
        ("--hands hero,villain --odds", "--odds takes one seat"),
        ("--hands hero --board board --potential --game omaha", "potential is for Hold'em and short deck"),
        ("--hands hero --board board --strength --against 2", "the opponent must be one player, not 2"),
        ("--hands hero --odds --against villain", "give their column as --dead"),
        ("--hands hero --board board --strength --against villain --stderr 0.1", "--strength is exact"),
    ],
)
def test_batch_refuses_what_has_no_figure(cli, tmp_path, options, message):
    (tmp_path / "in.csv").write_text("hero,board,villain\nAhKh,Qh7h2c,QQ+\n")
    status, _, errors = cli("batch", "in.csv", "-o", "out.csv", *options.split())
    assert status == 2 and message in errors
