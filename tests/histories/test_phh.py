import json
import random
import warnings
from decimal import Decimal

import pytest

import pokereval as pe
from playing import play, random_move, random_table
from support import FILES, corpus

DEALT = ["d dh p1 AsAd", "d dh p2 KsKd", "d dh p3 QsQd"]
UNSEEN = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????"]
BOARD = ["d db 2c7d9h", "d db Js", "d db 3c"]
ALL_IN = ["p3 cbr 100", "p1 cc", "p2 cc"]


def text(actions, **fields):
    given = {"variant": "NT", "antes": [0, 0, 0], "blinds_or_straddles": [1, 2, 0], "min_bet": 2,
             "starting_stacks": [100, 100, 100], "actions": actions}  # fmt: skip
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in (given | fields).items())


def replay(actions, **fields):
    return pe.phh.loads(text(actions, **fields)).replay()


@pytest.mark.parametrize(
    ("game", "limit"),
    [("holdem", "no-limit"), ("holdem", "fixed-limit"), ("shortdeck", "no-limit"), ("omaha", "pot-limit"),
     ("omaha8", "fixed-limit")],
)  # fmt: skip
def test_random_play_survives_a_round_trip(rng, game, limit):
    for _ in range(300):
        table, stacks = random_table(rng, game, limit)
        while not table.done and rng.random() > 0.02:
            random_move(rng, table)
        written = pe.phh.dumps(table)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            again = pe.phh.loads(written).replay()
        seats = [seat for seat in [*range(table.button + 1, len(stacks)), *range(table.button + 1)] if stacks[seat]]
        assert (again.done, again.board) == (table.done, table.board), written
        assert list(again.stacks) == [table.stacks[seat] for seat in seats], written
        assert [action[1:] for action in again.actions] == [action[1:] for action in table.actions]
        assert pe.Table.from_dict(again.to_dict()).view(0) == again.view(0)


def test_pokerkit_reads_what_we_write(rng):
    pokerkit = pytest.importorskip("pokerkit")
    for _ in range(40):
        table = pe.Table([rng.randint(20, 200) for _ in range(rng.randint(2, 6))], seed=rng.randrange(1000))
        while not table.done:
            random_move(rng, table)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            *_, state = pokerkit.HandHistory.loads(pe.phh.dumps(table))
        # It gives every odd chip to one player.
        assert state.stacks == pytest.approx(table.stacks, abs=2)


@pytest.mark.parametrize("options", [{"game": "omaha8", "limit": "pot-limit"}, {"game": "shortdeck-trips"},
                                     {"game": "omaha", "limit": "pot-limit", "hole_count": 5}])  # fmt: skip
def test_games_without_a_code_are_refused_by_name(options):
    with pytest.raises(pe.HistoryError, match=f"no code for .*{options['game']}"):
        pe.phh.dumps(pe.Table([100, 100], **options))


def test_names_stay_text():
    names = ["a'b\"c\\", "[1]\nvariant = 'x'", "\x1b[31m\x7f王"]
    assert pe.phh.loads(pe.phh.dumps(play(pe.Table([9] * 3), "f f"), players=names)).players == tuple(names)


def test_every_real_hand_reaches_its_recorded_stacks():
    checked = skipped = 0
    for history in pe.phh.read(corpus("phh")):
        if history.variant not in ("NT", "FT", "NS", "PO", "FO/8"):
            with pytest.raises(pe.HistoryError, match="stud or draw"):
                history.replay()
            skipped += 1
            continue
        table = history.replay()
        if history.finishing_stacks:
            assert max(abs(a - b) for a, b in zip(table.stacks, history.finishing_stacks, strict=True)) <= 0.5, history
            checked += 1
    assert (checked, skipped) == (1020, 2)


@pytest.mark.parametrize(
    ("actions", "fields", "stacks"),
    [
        pytest.param([*DEALT, *ALL_IN, "p1 sm -", "p2 sm KsKd", "p3 sm -", *BOARD], {}, (300, 0, 0), id="shown early"),
        pytest.param([*DEALT, *ALL_IN, *BOARD, "p1 sm", "p2 sm -", "p3 sm -"], {}, (0, 300, 0), id="best hand mucks"),
        pytest.param([*UNSEEN, *ALL_IN, *BOARD, "p1 sm ????", "p2 sm 4c5d", "p3 sm ??Ad"], {}, (0, 300, 0),
                     id="unshown loses"),
        pytest.param([*DEALT, "  p3   f # why not", "", "# nothing", "p1 f", "p2 sm KsKd"], {}, (99, 101, 100),
                     id="comments, and a show after the end"),
        pytest.param([*DEALT, "p3 cc", "p1 f", "p2 f"], {"blinds_or_straddles": [1, 2, -2]}, (99, 98, 103), id="post"),
        pytest.param([*DEALT, "p3 f", "p1 f"], {"antes": [0, 3, 0]}, (99, 101, 100), id="big-blind ante"),
        pytest.param([*DEALT[:2], "p2 f"], {"antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [9, 9]},
                     (10, 8), id="heads-up is reversed"),
        pytest.param([*DEALT, "p3 cbr 4.5", "p1 f", "p2 f"], {}, (99, 98, 103), id="a decimal raise"),
        *[
            pytest.param([*DEALT, "p3 f", *BOARD, "p1 sm -", "p2 sm -"],
                         {"antes": [5] * 3, "starting_stacks": [2, 100, 100], "ante_trimming_status": trimmed}, stacks)
            for trimmed, stacks in [(False, (12, 95, 95)), (True, (6, 101, 95))]
        ],
    ],
)  # fmt: skip
def test_oddities(actions, fields, stacks):
    table = replay(actions, **fields)
    assert (table.done, table.stacks) == (True, stacks)


@pytest.mark.parametrize(
    "actions", [[], DEALT, [*DEALT, *ALL_IN, BOARD[0]], [*UNSEEN, *ALL_IN, *BOARD, "p1 sm ????", "p2 sm ????", "p3 sm"]]
)
def test_a_hand_that_stops_early_or_has_no_known_winner_is_not_paid(actions):
    assert replay(actions).settlement is None


def test_unknown_stacks():
    table = pe.phh.loads(text([*DEALT, "p3 cbr 900", "p1 f", "p2 f"]).replace("100]", "inf]")).replay()
    assert (table.stacks, table.settlement.net) == ((99, 98, Decimal("inf")), (-1, -2, 3))


def test_a_house_rule_is_a_warning():
    with pytest.warns(UserWarning, match="action 4, 'p3 cbr 3': .*below the minimum"):
        assert replay([*DEALT, "p3 cbr 3"]).pot == 6


@pytest.mark.parametrize(
    ("actions", "fields", "cause"),
    [
        ([*DEALT, "p1 cc"], {}, "action 4, 'p1 cc': out of turn: p3 is to act"),
        ([*DEALT, "p3 cbr 101"], {}, "action 4, .*beyond the stack"),
        ([*DEALT, *ALL_IN, "d db As2c3c"], {}, "action 7, .*As appears twice"),
        ([*DEALT, BOARD[0]], {}, "out of turn"),
        ([*DEALT, "p3 f", "p1 f", "p2 cc"], {}, "the hand is over"),
        ([*DEALT, *ALL_IN, "p1 sm 2c2d"], {}, "not the cards that p1 was dealt"),
        ([*DEALT, "p4 f"], {}, "no player 'p4'"),
        ([*DEALT, "p3 dance"], {}, "not an action"),
        (["d dh p1 2c2d"], {"variant": "NS"}, "2c is not in the deck"),
        ([], {"antes": [0, 0]}, "antes has 2 entries for 3 players"),
        ([], {"variant": "XX"}, "not a variant"),
        ([], {"starting_stacks": [100, -1, 100]}, "p2: -1 is negative"),
    ],
)
def test_a_broken_history_names_the_file_the_hand_and_the_action(tmp_path, actions, fields, cause):
    (path := tmp_path / "hands.phhs").write_text(f"[1]\n{text([])}\n[7]\n{text(actions, **fields)}")
    with pytest.raises(pe.HistoryError, match=f"hands.phhs, hand 7: .*{cause}"):
        [history.replay() for history in pe.phh.read(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    hand = text([*DEALT, "p3 f", "p1 f"]) + "players = ['José', 'B', '']\n"
    (tmp_path / "deep").mkdir()
    for name, content in {"a.phh": hand, "deep/b.PHHS": f"# notes\n[1]\n{hand}\n[2]\n{hand}", "c.txt": "?"}.items():
        (tmp_path / name).write_text(content, encoding, newline="\r\n")
    named = None if "utf" in encoding else encoding
    found = [(history.players, history.replay().stacks) for history in pe.phh.read(tmp_path, encoding=named)]
    assert found == [(("José", "B", ""), (99, 101, 100))] * 3


@pytest.mark.parametrize(("trimmed", "main_pot"), [(True, 6), (False, 12)])
def test_a_short_ante_is_adjusted_by_the_rule_that_pays_it(tmp_path, trimmed, main_pot):
    moves = [*DEALT, "p3 cbr 95", "p2 cc", *BOARD]
    (tmp_path / "x.phh").write_text(
        text(moves, antes=[5] * 3, starting_stacks=[2, 100, 100], ante_trimming_status=trimmed)
    )
    found = pe.histories.results(tmp_path).to_pydict()
    share = pe.equity(["AsAd", "KsKd", "QsQd"]).equity[0]
    assert (found["net"][0], found["adjusted"][0]) == (main_pot - 2, pytest.approx(share * main_pot - 2))


def test_replay_reports_each_hand_and_goes_on(cli, tmp_path):
    won = [*DEALT, "p3 f", "p1 cbr 100", "p2 cc", *BOARD]
    names = ["[red]\x1b[2JAnn", "_$Bo$", "Cy"]
    hands = [text(won, players=names, finishing_stacks=[200, 0, 100]), text([], variant="FR"), text(DEALT)]

    def write(*more):
        (tmp_path / "x.phhs").write_text("".join(f"[{i}]\n{hand}" for i, hand in enumerate([*more, *hands])))

    write()
    status, out, _ = cli("replay", ".", "--plot", "curves.png")
    assert (status, "\x1b" in out, "[red]\\x1b[2JAnn" in out) == (0, False, True)
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    report = json.loads(cli("replay", "x.phhs", "--json")[1])
    expected = 200 * pe.equity(["AsAd", "KsKd"], dead="QsQd").equity[0] - 100
    account = {"name": names[0], "hands": 1, "winnings": 100, "adjusted": pytest.approx(expected)}
    account |= {"currency": "chips", "is_hero": False, "big_blinds_per_100": 5000}
    assert {key: report["players"][0][key] for key in account} == account
    assert (report["matched"], report["skipped"], report["unfinished"]) == (1, 1, 1)

    write(text(won, finishing_stacks=[0, 200, 100]))
    status, _, errors = cli("replay", "x.phhs")
    assert (status, errors) == (1, "pokereval: x.phhs, hand 0: p1 ends with 200, but the file says 0\n")
    write("variant = \n", text(["p1 f"]))
    status, out, errors = cli("replay", "x.phhs")
    assert (status, len(errors.splitlines()), "1 reached" in out, "2 bad" in out) == (2, 2, True, True)


def test_one_players_dead_blind_is_not_the_next_hands_ante():
    assert replay([*DEALT, "p3 f", "p1 f"], antes=[0, 0, 1]).next_hand().pot == 3
    assert replay([*DEALT, "p3 f", "p1 f"], antes=[5, 5, 6]).next_hand().pot == 18


SHORT_BLIND = {"blinds_or_straddles": [5, 10, 0], "min_bet": 10, "starting_stacks": [100, 7, 100]}
LIMPED = [*DEALT, "p3 cc", "p1 cc", *[action for cards in BOARD for action in (cards, "p1 cc", "p3 cc")], "p1 sm -",
          "p2 sm -", "p3 sm -"]  # fmt: skip


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("stacks", [[117, 0, 90], [114, 0, 93]])
def test_a_short_big_blind_is_called_as_the_file_has_it(stacks):
    table = replay(LIMPED, **SHORT_BLIND, finishing_stacks=stacks)
    for again in (table, pe.Table.from_dict(table.to_dict()), pe.phh.loads(pe.phh.dumps(table)).replay()):
        assert list(again.stacks) == stacks


def test_where_both_readings_fit_it_is_the_card_rooms_with_a_warning():
    with pytest.warns(UserWarning, match="PokerKit's rule would leave the stacks at 114, 0, 93"):
        assert replay(LIMPED, **SHORT_BLIND).stacks == (117, 0, 90)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("antes", [0, {1: 10}])
def test_we_read_what_pokerkit_writes_with_short_blinds(rng, antes):
    pokerkit = pytest.importorskip("pokerkit")
    random.seed(rng.random())  # PokerKit shuffles with the global generator.
    for _ in range(300):
        stacks = [rng.choice([rng.randint(1, 24), 100]) for _ in range(rng.randint(2, 4))]
        game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), not antes, antes, (5, 10), 10)
        state = game(stacks, len(stacks))
        while state.status:
            if state.can_complete_bet_or_raise_to() and rng.random() < 0.2:
                state.complete_bet_or_raise_to()
            elif state.checking_or_calling_amount and rng.random() < 0.2:
                state.fold()
            else:
                state.check_or_call()
        written = pokerkit.HandHistory.from_game_state(game, state, finishing_stacks=state.stacks).dumps()
        # It gives every odd chip to one player.
        assert pe.phh.loads(written).replay().stacks == pytest.approx(state.stacks, abs=2), written


def test_quotation_marks_in_names_hide_no_hand(tmp_path):
    assert [history.players[0] for history in pe.phh.read(FILES / "quoted_name.phhs")] == ["Ann'''", *["Ann Lee"] * 4]
    hand = text([*DEALT, "p3 f", "p1 f"])
    hands = {"1": hand + '# """\n', "1.1": hand + "_note = '''\n[2]\n'''\n", '"a,b"': hand}
    (tmp_path / "x.phhs").write_text("".join(f"[{label}]\n{hand}" for label, hand in hands.items()))
    assert [history.to_dict().get("_note") for history in pe.phh.read(tmp_path)] == [None, "[2]\n", None]
    (tmp_path / "x.phh").write_text(f"{hand}[2]\n{hand}")
    with pytest.raises(pe.HistoryError, match="holds another hand"):
        list(pe.phh.read(tmp_path / "x.phh"))


def test_a_string_that_is_never_closed_spoils_one_hand(cli, tmp_path):
    hand = text([*DEALT, "p3 f", "p1 f"])
    (tmp_path / "x.phhs").write_text(f"[1]\n{hand}_note = '''\n[2]\n{hand}[3]\n{hand}")
    report = json.loads(cli("replay", "x.phhs", "--json")[1])
    assert (report["hands"], report["bad"]) == (3, 1)


def test_a_huge_integer_gets_one_clear_line(cli, tmp_path):
    status, _, errors = cli("replay", FILES / "hexint.phh")
    assert status == 2 and errors.count("\n") == 1 and "finishing_stacks, p3" in errors
    for name in ("min_bet", "_chip", "_rake_percent", "_big_blind_ante", "variant", "hand", "winnings"):
        others = [
            line for line in text([*DEALT, "p3 f", "p1 f"], antes=[1] * 3).splitlines() if not line.startswith(name)
        ]
        (tmp_path / "x.phh").write_text("\n".join([*others, f"{name} = 0x{'f' * 5000}"]))
        assert cli("replay", "x.phh")[0] == (0 if name == "hand" else 2)


def test_raked_hands_count_as_the_file_paid_them(cli, tmp_path):
    status, out, _ = cli("replay", FILES / "raked.phhs", "--json")
    report = json.loads(out)
    assert (status, report["matched"], report["raked"]) == (0, 2, 1)
    assert {player["name"]: player["winnings"] for player in report["players"]} == {
        "Cy Dunn": 399,
        "Ann Lee": -2,
        "Bo Chan": -400,
    }
    (tmp_path / "x.phh").write_text(text([*DEALT, *ALL_IN, *BOARD], winnings=[297, 0, 0]))
    assert json.loads(cli("replay", "x.phh", "--json")[1])["players"][0]["winnings"] == 197
    (tmp_path / "x.phh").write_text(text([*DEALT, "p3 f", "p1 f"], finishing_stacks=[99, 101, 97]))
    assert cli("replay", "x.phh")[0] == 1


@pytest.mark.parametrize(
    ("stack", "status"), [(400, "matched"), (320, "matched"), (319, "different"), (10, "different")]
)
@pytest.mark.filterwarnings("ignore:.*does not add up")
def test_no_more_than_a_fifth_of_a_pot_is_rake(results, stack, status):
    table = pe.Table([200] * 2, holes=["AsAd", "KsKd"], board="2c 7d 9h Js 3c")
    table.raise_to(200), table.call()
    written = pe.phh.dumps(table)
    for outcome in (f"finishing_stacks = [{stack}, 0]", f"winnings = [{stack}, 0]"):
        found = results(written.replace("finishing_stacks = [400, 0]", outcome)).to_pydict()
        assert (found["status"][0], found["rake"][0]) == (status, 400 - stack if status == "matched" else None)
