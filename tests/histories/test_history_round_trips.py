"""Whatever we write reads back as matched, with the same nets."""

import json
import pickle
import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

import pokereval as pe
from playing import card_room_hands, play
from site_text import CASH, GG, STARS
from support import FILES, corpus

pytest.importorskip("pyarrow")
pytestmark = pytest.mark.usefixtures("results")

NAMES = [f"Player {seat}" for seat in range(7)]
NOON = datetime(2024, 7, 1, 12, tzinfo=timezone.utc)


def written(table, **options):
    return json.loads(pe.histories.dumps(table, **options))["ohh"]


def check_nets(found, tables):
    assert len(tables) > 100
    expected = {
        (str(number), NAMES[seat]): (table.settlement.net[seat], "matched")
        for number, table in enumerate(tables)
        for seat, is_seated in enumerate(table.view(None)["seated"])
        if is_seated
    }
    assert {(row["hand_id"], row["player"]): (row["net"], row["status"]) for row in found.to_pylist()} == expected


@pytest.mark.parametrize("game", ["holdem", "omaha", "omaha8"])
@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
def test_card_room_hands_in_open_hand_history(results, rng, game, limit):
    tables, texts = list(card_room_hands(rng, game, limit, 300)), []
    for number, table in enumerate(tables):
        seat = rng.choice([None, table.view(None)["seated"].index(True)])
        options = {"players": NAMES[: len(table.stacks)], "seat": seat, "currency": rng.choice([None, "USD"])}
        texts.append(pe.histories.dumps(table, id=number, **options))
    check_nets(results("".join(texts)), tables)
    check_nets(results("".join(map(pe.histories.dumps, pe.histories.read("hands")))), tables)


@pytest.mark.parametrize(
    ("game", "limit"),
    [("holdem", "no-limit"), ("holdem", "fixed-limit"), ("shortdeck", "no-limit"), ("omaha", "pot-limit"),
     ("omaha8", "fixed-limit")],
)  # fmt: skip
@pytest.mark.filterwarnings("error")
def test_card_room_hands_in_phh(results, rng, game, limit):
    tables, texts = [], []
    for table in card_room_hands(rng, game, limit, 500):
        seat = rng.choice([None, table.view(None)["seated"].index(True)])
        with suppress(pe.HistoryError):  # PHH has no notation for some
            text = pe.phh.dumps(table, players=NAMES[: len(table.stacks)], seat=seat)
            texts.append(f"[{len(tables)}]\nhand = {len(tables)}\n{text}")
            tables.append(table)
    check_nets(results("".join(texts)), tables)
    if game != "shortdeck":
        exported = "".join(map(pe.histories.dumps, pe.histories.read("hands")))
        assert len(results({"hands": "".join(texts), "exported": exported})) == len(results("".join(texts)))
        check_nets(results(exported), tables)


CASHED_OUT = CASH.replace("Ann collected $80 from pot", "Ann cashed out the hand for $20.25")
INSURED = GG.replace("*** FIRST SHOWDOWN", "Hero: pay premium of all-in insurance ($4)\n*** FIRST SHOWDOWN")
UNEVEN = GG.replace("b2 collected $22.25", "b2 collected $22.2").replace(
    "Hero collected $22.25", "Hero collected $22.3"
)
MISPAID = CASH.replace("Ann collected $80 from pot", "Bob collected $80 from pot")
RAKED_PHH = (FILES / "raked.phhs").read_text()


@pytest.mark.parametrize("text", [STARS, GG, CASHED_OUT, INSURED, UNEVEN, MISPAID, RAKED_PHH])
def test_an_export_is_the_same_hand(results, text):
    before = results(text).drop(["path", "line"])
    exported = "".join(map(pe.histories.dumps, pe.histories.read("hands")))
    assert results({"hands": text, "copy": exported}).num_rows == before.num_rows
    Path("copy").unlink()
    assert results(exported).drop(["path", "line"]).to_pylist() == before.to_pylist()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("folder", ["histories/pokerstars", "histories/ggpoker", "histories/ohh", "phh"])
def test_exports_of_real_hands_are_the_same_hands(results, folder):
    texts, places = [], set()
    for hand in pe.histories.read(corpus(folder), on_error="skip"):
        with suppress(pe.HistoryError):  # short deck, or an unknown stack
            texts.append(pe.histories.dumps(hand))
            places.add((hand.path, hand.line))
    before, after = pe.histories.results(corpus(folder), on_error="skip"), results("".join(texts))
    before = before.filter([(row["path"], row["line"]) in places for row in before.to_pylist()])
    same = [name for name in after.column_names if name not in ("path", "line", "status", "adjusted", "adjusted_bb")]
    assert len(texts) > 70 and after.select(same).to_pylist() == before.select(same).to_pylist()
    assert after["adjusted"].to_pylist() == pytest.approx(before["adjusted"].to_pylist())
    assert set(after["status"].to_pylist()) == {"matched"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("$80 from", "$79 from", "nets 40.00, but the file says 39.00"),
        ("*** SUMMARY", "Ann wins a prize of $5\n*** SUMMARY", "would be lost"),
        ("Dee: checks\n", "", "out of turn"),
    ],
)
def test_an_export_that_would_change_the_hand_is_refused(old, new, cause):
    Path("hands").write_text(CASH.replace(old, new))
    with pytest.raises(pe.HistoryError, match=f"hands, line 1: .*{cause}"):
        pe.histories.dumps(next(pe.histories.read("hands")))


def test_the_caller_may_give_an_identity():
    table, rome = play(pe.Table([200] * 3), "f f"), timezone(timedelta(hours=2))
    Path("hands").write_text(pe.histories.dumps(table, id=7, time=NOON.astimezone(rome), site="Club", currency="EUR"))
    (hand,) = pe.histories.read("hands")
    assert (hand.id, hand.time, hand.site, hand.currency) == ("7", NOON, "Club", "EUR")
    again = written(pickle.loads(pickle.dumps(hand)), id="8", time=datetime(2020, 1, 2))
    assert (again["game_number"], again["start_date_utc"], again["site_name"]) == ("8", "2020-01-02T00:00:00Z", "Club")
    for wrong in ({"id": 1.5}, {"time": "noon"}, {"site": 1}, {"currency": 1}):
        with pytest.raises(TypeError, match=next(iter(wrong))):
            pe.histories.dumps(table, **wrong)


def test_each_seats_export_is_a_copy_of_one_hand(results):
    table = play(pe.Table([200] * 3, holes=["AsAd", "KsKd", "QsQd"]), "f f")
    found = results("".join(pe.histories.dumps(table, seat=seat) for seat in (0, 2))).to_pydict()
    assert (found["cards"], found["is_hero"]) == (["As Ad", None, "Qs Qd"], [True, False, True])


def test_what_the_standard_asks_of_a_writer():
    Path("hands").write_text(GG + "\n\n" + STARS)
    dropped, _, tournament = map(written, pe.histories.read("hands"))
    assert dropped["rounds"][0]["actions"][0].keys() == {"action_number", "action", "amount", "is_allin"}
    assert (tournament["tournament"], tournament["tournament_info"]) == (True, {"tournament_number": "77"})
    double = written(play(pe.Table([200] * 2, boards=2, bomb_pot=5), "k k k k k k"))
    assert [(one["id"], one["street"], len(one["actions"])) for one in double["rounds"][1:5]] == [
        (1, "Flop", 0), (2, "Flop", 2), (3, "Turn", 0), (4, "Turn", 2)
    ]  # fmt: skip
    assert double["currency"] == "XPM" and re.fullmatch(r"\d+\.\d+\.\d+", double["internal_version"])
