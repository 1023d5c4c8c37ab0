"""Sites' hand histories.

The cases are written for these tests; real files are read where POKEREVAL_CORPUS names them.
"""

import codecs
import tracemalloc
import warnings
import zipfile
from collections import Counter
from datetime import datetime, timezone
from decimal import Decimal

import pytest

import pokereval as pe
from site_text import CASH, GG, STARS, TOURNAMENT
from support import ROOT, corpus

pytest.importorskip("pyarrow")

NETS = [Decimal(net) for net in ("40", "-40", "-1", "-1.50")]


@pytest.fixture
def rows(results):
    return lambda text, **options: results(text, **options).to_pydict()


def test_every_column_of_a_cash_hand(rows):
    found, share = rows(CASH), pe.equity(["AhKh", "QsQd"], "Qh7h2c").equity[0]
    assert found.pop("adjusted") == pytest.approx([80 * share - 40, 40 - 80 * share, -1, -1.5])
    assert found.pop("adjusted_bb") == pytest.approx([80 * share - 40, 40 - 80 * share, -1, -1.5])
    hand = {"site": "PokerStars", "hand_id": "1001", "time": datetime(2024, 7, 2, 1, 30, tzinfo=timezone.utc)}
    hand |= {"game": "holdem", "currency": "USD", "big_blind": 1, "board": "Qh 7h 2c 3s 9h", "status": "matched"}
    hand |= {"table": "Pebble II", "tournament": None, "limit": "no-limit", "players": 4, "pot": Decimal("82.5")}
    hand |= {"path": "hands", "line": 1, "walk": False}
    hand |= dict.fromkeys(["fold_to_three_bet", "c_bet", "fold_to_c_bet"])
    assert found == {name: [value] * 4 for name, value in hand.items()} | {
        "player": ["Ann", "Bob", "Cyd", "Dee"],
        "position": ["BTN", "SB", "BB", "CO"],
        "cards": ["Ah Kh", "Qs Qd", None, None],
        "net": NETS,
        "net_bb": NETS,
        "stack": [Decimal("1020.5"), 40, 100, 100],
        "three_bet": [None, False, False, False],
        "steal": [None, None, None, False],
        "won_showdown": [True, False, None, None],
        "rake": [Decimal("2.50"), 0, 0, 0],
        **{name: [True, False, False, False] for name in ("is_hero", "pfr")},
        **{name: [True, True, False, False] for name in ("vpip", "saw_flop", "showdown")},
    }


def test_tournaments_runs_and_house_money_in_order_of_time(rows):
    found = rows(STARS + GG)
    assert found["net"] == [45, -20, -25, -1, Decimal("4.25"), Decimal("4.25"), *NETS]
    assert found["tournament"][2:4] == ["77", None] and found["pot"][2:4] == [70, 47]
    assert set(found["status"]) == {"matched"} and found["currency"][2:4] == ["chips", "USD"]


def test_a_hand_and_its_replay():
    cash, second = pe.histories.read(path := ROOT / "tests/cases/pokerstars.txt")
    assert (second.path, second.line, second.text + "\n\n") == (str(path), 39, TOURNAMENT)
    assert (cash.id, cash.hero, cash.players) == ("1001", "Ann", ("Ann", "Bob", "Cyd", "Dee"))
    assert list(pe.Table.from_dict(cash.replay().to_dict()).settlement.net) == NETS


def test_a_cash_out_is_paid_in_place_of_the_pot(rows):
    found = rows(
        CASH.replace("Ann collected $80 from pot\n", "Ann cashed out the hand for $20.25 | Cash Out Fee $0.20\n")
    )
    assert (found["net"][:2], found["status"][0]) == ([Decimal("-19.75"), -40], "matched")


def test_net_is_what_the_site_paid_even_to_the_wrong_player(rows):
    found = rows(CASH.replace("Ann collected $80 from pot", "Bob collected $80 from pot"))
    assert (found["net"][:2], found["status"][0]) == ([-40, 40], "different")


@pytest.mark.parametrize(
    "name",
    [
        "Ann: folds",
        "Cyd: calls $5",
        "a (b) [c]",
        "Seat 1: Ann",
        "Dealt to Ann",
        'x said, "y',
        "*** FLOP ***",
        "Hand #1: x",
        "Poker Hand #1",
        "Uncalled bet",
        'é"',
        "Ann collected",
    ],
)
@pytest.mark.parametrize("whose", ["Bob", "Ann"])
def test_no_name_changes_a_result(rows, name, whose):
    found = rows(CASH.replace(whose, name))
    assert (found["net"], found["status"][0]) == (NETS, "matched") and name in found["player"]


def test_no_chat_changes_a_result(rows):
    lines = STARS.splitlines()
    chat = "".join(f'{who} said, "{line}"\n' for line in lines for who in ("Dee", "Eve [observer]"))
    assert rows(CASH.replace("Bob: bets", chat + "Bob: bets")) == rows(CASH)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n "])
def test_files_as_they_are_saved(rows, encoding, line_end):
    text = "Subject: your hands\n\n" + CASH.replace("$", "€").replace("USD", "EUR").replace("Bob", "José")
    with pytest.warns(UserWarning, match="1 line of text that no reader took, from 'Subject: your hands'"):
        found = rows(text.replace("\n", line_end).encode(encoding), encoding=None if "utf" in encoding else encoding)
    assert (found["net"], found["currency"][0], found["player"][1]) == (NETS, "EUR", "José")


def test_a_hand_that_is_cut_off_anywhere_is_reported_and_spoils_no_other(rows):
    for end in range(20, CASH.index("Seat 1: Ann (button)"), 13):
        with pytest.warns(UserWarning, match="hands, line 33: "):
            assert len(rows(GG + CASH[:end] + "\n" + TOURNAMENT, on_error="skip")["net"]) == 6
    with pytest.warns(UserWarning, match="cut off"):
        assert len(rows(CASH[:400] + TOURNAMENT, on_error="skip")["net"]) == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("calls $3.50", "calls $3,50", "line 16: .*3,50"),
        ("Dee: checks", "Eve: checks", "line 13: 'Eve' has no seat"),
        ("[Qs Qd]", "[Qs Qh]", "Qh appears twice"),
        ("Bob: calls $3.50\n", "", "out of turn"),
        ("Hold'em No Limit", "Razz Limit", "'Razz Limit' is not supported"),
        ("Hold'em", "Split Hold'em", "not supported"),
        ("PokerStars", "Run It Once Poker", "not supported"),
        ("PokerStars Hand #1001", "", "has no first line"),
        pytest.param("Dee: checks", "x" * 2_000_000, "at most 1,048,576 characters", id="long"),
    ],
)
def test_what_is_refused(rows, old, new, cause):
    with pytest.raises(pe.HistoryError, match=cause):
        rows(CASH.replace(old, new))


def test_archives_folders_and_copies(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x/stars.txt", STARS.encode("utf-16"))
        archive.writestr("gg.txt", GG)
    (tmp_path / "again.txt").write_text(CASH)
    calls = []
    assert len(pe.histories.results([tmp_path], progress=lambda *done: calls.append(done))) == 10
    assert calls[-1][0] == calls[-1][1]
    monkeypatch.setattr("pokereval._histories.sources.MOST_HISTORY_BYTES", 2000)
    with pytest.raises(pe.HistoryError, match=r"a\.zip/x/stars\.txt: .* at most"):
        pe.histories.results(tmp_path)


def test_memory_does_not_grow_with_the_hands(tmp_path):
    (tmp_path / "many").write_text(STARS * 1000)
    next(pe.histories.read(tmp_path / "many"))
    tracemalloc.start()
    count = sum(1 for _ in pe.histories.read(tmp_path / "many"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000 and peak < 1_000_000


def test_open_hand_history_with_float_tails_and_a_broken_hand(rows):
    hand, _ = pe.histories.read(ROOT / "tests/cases/pokerstars.txt")
    text = pe.histories.dumps(hand.replay(), players=['{"ohh":', "b", "c", "d"])
    with pytest.warns(UserWarning, match="line 1: the hand is cut off"):
        found = rows(text[:300] + "\n" + text.replace("3.5,", "3.5000000000000004,"), on_error="skip")
    assert (found["net"], found["status"][0], found["player"][0]) == (NETS, "matched", '{"ohh":')
    with pytest.warns(UserWarning, match="line 3: this hand has no start"):
        assert rows(text + text[40:], on_error="skip")["net"] == NETS


def test_phh_is_told_by_its_content(rows):
    _, hand = pe.histories.read(ROOT / "tests/cases/pokerstars.txt")
    found = rows(pe.phh.dumps(hand.replay(), players=hand.players))
    assert (found["player"], found["net"], found["position"]) == (
        ["Bob", "Cyd", "Ann"],
        [-20, -25, 45],
        ["SB", "BB", "BTN"],
    )


@pytest.mark.parametrize(("folder", "hands"), [("pokerstars", 604), ("ggpoker", 82), ("ohh", 385), ("other-games", 0)])
def test_real_files(tmp_path, folder, hands):
    for path in corpus(f"histories/{folder}").iterdir():
        data = path.read_bytes()
        is_code_page = "\ufffd" in data.decode(errors="replace") and not data.startswith(codecs.BOM_UTF16_LE)
        (tmp_path / path.name).write_bytes(data.decode("cp1252").encode() if is_code_page else data)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        table = pe.histories.results(tmp_path, on_error="skip")
    assert Counter(table.group_by(["hand_id", "time", "status"]).aggregate([])["status"].to_pylist()) == Counter(
        matched=hands
    )
