"""What users store: saved tables, pickles and PHH.

Release 154a489 wrote cases/released, but for what names a35a8a3 or 0e639fb, and tables-format-1.pickle.
"""

import json
import pickle
import warnings

import numpy as np
import pytest

import pokereval as pe
from playing import play, random_move
from support import ROOT, cases, python

RELEASED = ROOT / "tests/cases/released"
TABLES = cases("released/tables") | cases("released/0e639fb-tables")
STRADDLES = cases("released/a35a8a3-straddles")
holds_arrays_of_numpy_2 = pytest.mark.skipif(
    np.lib.NumpyVersion(np.__version__) < "1.26.1", reason="NumPy before 1.26.1 cannot load arrays that NumPy 2 pickled"
)


def state(table):
    amounts = {"stacks": list(map(str, table.stacks)), "bets": list(map(str, table.bets))}
    course = {"to_act": table.to_act, "done": table.done, "board": list(table.board), "actions": len(table.actions)}
    return amounts | course


def test_a_saved_table_plays_on_in_a_new_process():
    table = play(pe.Table([100.5, 80, 60]), "6 c")
    saved = json.dumps(table.to_dict())
    code = f"import json; t = pe.Table.from_dict(json.loads({saved!r}))\n"
    code += "t.raise_to(80); t.call(); t.call(); print(t.stacks)"
    assert python(code) == str(play(table, "80 c c").stacks)


def test_a_table_saved_in_format_1_still_opens():
    table = pe.Table.from_dict(cases("released/table-format-1"))
    assert (table.street, table.pot, table.to_act) == ("flop", 21, 1)
    assert play(table, "c k 18 c k k").stacks == (199, 168, 230, 200)


@pytest.mark.parametrize("name", TABLES)
def test_released_tables_open_as_they_stood_and_play_on(rng, name):
    table = pe.Table.from_dict(TABLES[name]["saved"])
    assert state(table) == TABLES[name]["state"]
    while table.to_act is not None:
        assert state(pe.Table.from_dict(table.to_dict())) == state(table)
        random_move(rng, table)


def test_a_released_table_gets_its_dropped_blind_back_in_the_next_hand():
    table = play(pe.Table.from_dict(TABLES["a button blind that was dropped"]["saved"]), "f f f")
    assert table.next_hand().bets == (4, 1, 0, 2, 0)


def test_released_phh_with_a_full_raise_over_a_short_all_in_replays():
    (history,) = pe.phh.read(RELEASED / "fixed-limit.phh")
    with pytest.warns(UserWarning, match="completed, not raised"):
        assert history.replay().stacks == history.finishing_stacks


@pytest.mark.parametrize("name", STRADDLES)
def test_hands_in_which_a_fixed_limit_straddle_was_doubled_still_open(tmp_path, name):
    case = STRADDLES[name]
    table = pe.Table.from_dict(case["saved"])
    tables = [table, pe.Table.from_dict(table.to_dict())]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tables += [pe.phh.loads(text).replay() for text in (case["phh"], pe.phh.dumps(table))]
        if table.done:
            (tmp_path / "hand.ohh").write_text(case["ohh"])
            tables += [hand.replay() for hand in pe.histories.read(tmp_path)]
            assert table.next_hand([200] * 4).legal.min_raise_to == 6
    assert len(tables) == 4 + table.done
    assert all((list(one.stacks), one.view(None)["limit"]) == (case["stacks"], "fixed-limit") for one in tables)


@pytest.mark.parametrize(("name", "least"), [("no raise yet", 6), ("one raise", 12)])
def test_the_released_rule_holds_only_in_a_hand_that_was_raised_under_it(name, least):
    assert pe.Table.from_dict(STRADDLES[name]["saved"]).legal.min_raise_to == least


def test_a_table_that_the_second_release_pickled_loads():
    table, legal, actions, events, view = pickle.loads((RELEASED / "a35a8a3-table.pickle").read_bytes())
    assert (table.legal, table.actions, table.events) == (legal, actions, events)
    assert view.items() <= table.view(1).items()


def test_many_tables_pickled_in_format_1_play_on_as_they_did():
    pickled = pickle.loads((RELEASED / "tables-format-1.pickle").read_bytes())
    assert len(pickled) == 3
    for tables, seen, steps, holes in pickled:
        assert np.array_equal(tables.observe(), seen)
        for actions, net in steps:
            assert tables.step(actions)[0].tolist() == net
        assert tables.holes.tolist() == holes


@holds_arrays_of_numpy_2
def test_released_pickles_load():
    values = pickle.loads((RELEASED / "values.pickle").read_bytes())
    for name, expected in cases("released/values").items():
        for value in (values[name], pickle.loads(pickle.dumps(values[name]))):
            assert repr(value) == expected["repr"]
            assert not expected["dict"] or expected["dict"].items() <= json.loads(json.dumps(value.to_dict())).items()
    assert values["history"].replay().stacks == values["history"].finishing_stacks
    assert python(f"import pickle; print(len(pickle.load(open({str(RELEASED / 'values.pickle')!r}, 'rb'))))") == "15"


@holds_arrays_of_numpy_2
def test_pickles_of_the_second_release_load():
    values, functions = pickle.loads((RELEASED / "a35a8a3.pickle").read_bytes())
    assert functions == [getattr(pe, function.__name__) for function in functions] and len(functions) == 11
    assert values["made"] is pe.Made.SET and values["draw"] == pe.Draw.GUTSHOT | pe.Draw.OVERCARDS
    assert values["class"] == pe.classify("AsKs", "Kh9s4s") and values["range"] == pe.OmahaRange("AAKK")
    assert values["breakdown"] == pe.breakdown("QQ+,AK", "Kh9s4d")
    assert values["equity"].equity.tolist() == pytest.approx(pe.equity(["QQ+", "AK"], "Kh9s4d").equity)
    reach = pe.Range("QQ+").weights
    assert (values["matchups"].showdown(reach) == pe.Matchups("Kh9s4d2c", dead="3c").showdown(reach)).all()


def test_hands_that_the_second_release_pickled_load():
    values = pickle.loads((RELEASED / "a35a8a3-histories.pickle").read_bytes())
    assert len(values["hands"]) == 6 and values["history"].replay().stacks == (199, 0, 401)
    for hand, facts, stacks in values["hands"]:
        for again in (hand, pickle.loads(pickle.dumps(hand))):
            assert (again.to_dict(), list(again.replay().stacks), again.text) == (facts, stacks, "")
            assert json.loads(pe.histories.dumps(again))["ohh"]["game_number"] == facts["id"]


@holds_arrays_of_numpy_2
def test_pickles_of_the_third_release_load():
    values, facts = pickle.loads((RELEASED / "0e639fb.pickle").read_bytes())
    for name, (shown, saved) in facts.items():
        for value in (values[name], pickle.loads(pickle.dumps(values[name]))):
            assert repr(value) == shown
            assert not saved or name == "stray_byte" or saved == json.loads(json.dumps(value.to_dict()))
    assert values["stray_byte"].replay().stacks == values["site_hand"].replay().stacks
    assert (values["table"].turn, play(values["table"], "f 6 f").next_hand().turn) == (2, 5)
    for name in ("omaha", "omaha_comma", "omaha_less"):
        assert pe.OmahaRange(str(values[name])) == values[name]
        assert pe.breakdown(values[name], "7h5s4s", game="omaha8").combos
    with pytest.raises(pe.RangeError, match="orders hands differently"):
        pe.breakdown(values["omaha_share"], "7h5s4s", game="omaha8")


@holds_arrays_of_numpy_2
def test_environments_that_the_third_release_pickled_play_on():
    pytest.importorskip("pettingzoo")
    new, begun, seen = pickle.loads((RELEASED / "0e639fb-environments.pickle").read_bytes())
    new.reset(), begun.reset()
    assert new.agents == begun.agents and begun.observe("player_0")["observation"].tolist() == seen


def test_the_released_straddle_rule_is_not_tried_on_others_hands():
    with pytest.raises(pe.HistoryError, match="cbr 8"):
        pe.phh.loads(STRADDLES["one raise"]["phh"] + "venue = 'a card room'").replay()


def test_boards_as_the_second_release_wrote_them():
    nets = [hand.replay().settlement.net for hand in pe.histories.read(RELEASED / "a35a8a3.ohh")]
    assert nets == [(5, -5), (200, -200), (0, 0)]


@pytest.mark.parametrize(
    "damage", [{"format": 99}, {"deck": [0] * 52}, {"moves": [[0, "fold", 0]]}, {"stacks": [-1, 5]}, {"chip": "x"}]
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(pe.PokerError, match="saved table"):
        pe.Table.from_dict(pe.Table([100] * 3).to_dict() | damage)


@pytest.mark.parametrize("script", ["6", "6 c c k", "f f", "100 c c"])
def test_a_save_whose_last_move_is_cut_off_is_refused(script):
    saved = play(pe.Table([100] * 3), script).to_dict()
    for moves in (saved["moves"][:-1], [*saved["moves"][:-1], saved["moves"][-1][:2]]):
        with pytest.raises(pe.PokerError, match="saved table is damaged"):
            pe.Table.from_dict(saved | {"moves": moves})


def test_so_is_a_finished_hand_of_format_1():
    saved = TABLES["a showdown"]["saved"]
    for kept in range(len(saved["moves"])):
        with pytest.raises(pe.PokerError, match="saved table is damaged"):
            pe.Table.from_dict(saved | {"moves": saved["moves"][:kept]})
