"""Every hand, line and amount of a history is counted once, or reported."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
import warnings
import zipfile
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

import pokereval as pe
from playing import play
from pokereval._histories.tabulating.processes import _in_processes
from site_text import CASH, GG, STARS, TOURNAMENT, walk, walks

pytest.importorskip("pyarrow")
pytestmark = pytest.mark.filterwarnings("error")


def steal(to=6, **options):
    return play(pe.Table([200] * 3, seed=1, **options), f"{to} f f")


def ohh(table, **changes):
    hand = json.loads(pe.histories.dumps(table, id=1, time=datetime(2024, 1, 1)))["ohh"]
    return json.dumps({"ohh": hand | changes}) + "\n\n"


# Copies.


@pytest.mark.parametrize("number", ["1", ""])
@pytest.mark.parametrize(
    "other",
    [
        ohh(steal(8)),
        ohh(steal(button=0)),
        ohh(steal(holes=["2c2d", "3c3d", "4c4d"])),
        ohh(steal()).replace("Player 1", "Zed"),
        ohh(steal()).replace("200", "300"),
        *[ohh(steal(), **{key: "USD"}) for key in ("site_name", "table_name", "currency")],
        ohh(steal(), start_date_utc="2024-01-01T00:00:01Z"),
    ],
    ids=lambda text: "",
)
def test_hands_that_differ_in_anything_are_two(results, number, other):
    texts = [text.replace('"game_number": "1"', f'"game_number": "{number}"') for text in (ohh(steal()), other)]
    assert len(results({"a": texts[0], "b": texts[1]})) == 6
    assert len(results({"a": texts[0], "b": texts[1], "c": texts[1], "d": texts[0]})) == 6


def test_hands_with_no_number_are_copies_only_between_files(results):
    first, second = (pe.phh.dumps(steal(holes=holes)) for holes in (None, ["2c2d", "3c3d", "4c4d"]))
    assert len(results({"a.phhs": f"[1]\n{first}[2]\n{second}", "b.phh": second})) == 6
    assert len(results({"a.phhs": f"[1]\n{first}[2]\n{first}", "b.phh": first})) == 6
    assert len(pe.histories.results(["a.phhs", "a.phhs"])) == 6


def test_copies_merge_their_heroes_and_cards(results):
    found = results({"ann": walk(), "bo": walk(hero="Bo")}).to_pydict()
    assert (found["is_hero"], found["cards"], found["path"]) == ([True] * 2, ["7c 2d", "As Ad"], ["ann"] * 2)


def test_a_card_that_only_a_copy_knows_is_dead_in_the_adjustment(results):
    found = results({"ann": CASH, "cyd": CASH.replace("Dealt to Ann [Ah Kh]", "Dealt to Cyd [3h 4h]")})
    share = pe.equity(["AhKh", "QsQd"], "Qh7h2c", dead="3h4h").equity[0]
    assert found["adjusted"][0].as_py() == pytest.approx(80 * share - 40)


def test_the_copy_that_could_be_checked_gives_the_status(results):
    hidden = CASH.replace("Ann: shows [Ah Kh] (a flush, Ace high)\n", "").replace("showed [Ah Kh] and ", "")
    hidden = hidden.replace("Dealt to Ann [Ah Kh]\n", "")
    assert results(hidden)["status"][0].as_py() == "unchecked"
    assert results(hidden + CASH)["status"].to_pylist() == ["matched"] * 4


def test_copies_in_another_zone_or_with_no_table(results):
    assert len(results({"a": GG, "b": GG.replace("12:00:00", "17:45:00")})) == 3
    for later in ("03/02 12:00:00", "03/01 12:00:01"):
        assert len(results({"a": GG, "b": GG.replace("03/01 12:00:00", later)})) == 6
    assert len(results({"a": ohh(steal()), "b": ohh(steal(), table_name=None, site_name="PokerEval")})) == 3


# Text that no reader takes.


@pytest.mark.parametrize(
    ("data", "rows", "place"),
    [
        (walks(2) + ohh(steal()), 4, "line 35: 1 line"),
        (walks(2).rstrip() + "\n" + ohh(steal()), 4, "line 33: 1 line"),
        (walks(1) + pe.phh.dumps(steal()) + walks(1, 5), 4, "line 18: 9 lines"),
        (walks(2).encode() + walks(2, 5).encode("utf-16"), 4, r"line \d+: \d+ lines?"),
        (ohh(steal()) + walks(2), 3, "line 3: 30 lines"),
        ("My hands\n" + ohh(steal()), 3, "line 1: 1 line"),
        (walks(1) + "Poker Hand #OM5: PLO ($1/$2) - 2024/", 2, "line 18: 1 line"),
        ("x" * 3_000_000 + "\n" + walks(1), 2, "line 1: 1 line"),
    ],
    ids=lambda value: "",
)
def test_text_outside_every_hand_is_reported(results, data, rows, place):
    with pytest.warns(UserWarning, match=f"hands, {place} of text that no reader took") as caught:
        found = results(data)
    assert found["status"].to_pylist() == ["matched"] * rows and caught[0].filename.endswith("conftest.py")


def test_a_file_that_is_joined_on_with_no_line_end_is_reported(results):
    for data in (walk().rstrip() + ohh(steal()), walk().rstrip().encode("utf-16") + walks(9, 5).encode()):
        with pytest.warns(UserWarning, match="hands, line 15: .* cannot be read"):
            results(data)


def test_no_notice_hides_the_text_after_its_hand(results):
    for hand in (walk().partition("\n")[2], walk().partition("*** HOLE")[0] + "Hand cancelled\n"):
        with pytest.warns(UserWarning, match="skipped") as caught:
            results(walk() + hand + ohh(steal()), on_error="skip")
        assert len(caught) == 2 and "no reader took" in str(caught[1].message)


def test_what_divides_hands_is_not_reported(results):
    assert len(results("".join(f"*********** # {at} **************\n\ufeff{walks(1, at)}" for at in range(3)))) == 6
    assert len(results(array := f"[{ohh(steal())},\n{ohh(steal(8))}]")) == len(results(f'{{"hands": {array}}}')) == 6


def test_past_a_hundred_warnings_one_gives_the_totals(results):
    with pytest.warns(UserWarning, match="skipped") as caught:
        results(walks(150).replace("\n\n\n", "\n\nnote\n"))
    assert len(caught) == 101 and "150 unread" in str(caught[-1].message)


# Amounts.


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (CASH, "*** SHOW DOWN ***", "Ann: pays the dealer $5"),
        (CASH, "*** SHOW DOWN ***", 'Ann: receives $5 as "bonus"'),
        (CASH, "*** SHOW DOWN ***", "Jackpot of €1,000 goes to Bob"),
        (CASH, "Board [Qh 7h 2c 3s 9h]", "Splash fee $1"),
        (CASH, "Rake $2.50", "Rake $2.50 | Bad beat fee: $1"),
        (CASH, "Ace high\nSeat 2", "Ace high, Premium ($4)\nSeat 2"),
        (CASH, "Seat 6: Dee folded before Flop", "Seat 6: Dee folded before Flop\nDee is refunded 2"),
        (CASH, "Seat 6: Dee folded", "Promotion of 2\nSeat 6: Dee folded"),
        (CASH, "Dee folded", "Dee paid ($1), folded"),
        (TOURNAMENT, "of Eights\n\n", "of Eights and $0.25\n\n"),
        (CASH, "*** SHOW DOWN ***", "Dee: pays $5 and leaves the table"),
        (CASH, "*** SHOW DOWN ***", "Dee: receives 5USD"),
        (CASH, "*** SHOW DOWN ***", "Bob: shows [Qs Qd] (cashed out for $5)"),
        (
            CASH,
            "*** SUMMARY ***\nTotal pot $82.50 | Rake $2.50",
            "Ann: Pays Cashout Risk ($4)\n*** SUMMARY ***\n"
            "Total pot $82.50 | Rake $2.50\nSeat 1: Ann won ($80), Cashout Risk ($4), Bonus ($9)",
        ),
        (CASH, "Dee ($100 in chips)", "Dee ($100 in chips) posts $5"),
        (TOURNAMENT, "*** SHOW DOWN ***", "Ann: pays kill blind 50"),
    ],
    ids=lambda text: text[:30],
)
def test_a_hand_with_an_amount_that_is_not_understood_is_not_matched(results, text, old, new):
    with pytest.warns(UserWarning, match=r"hands, line \d+: .* may hold an amount"):
        assert set(results(text.replace(old, new))["status"].to_pylist()) == {"different"}


@pytest.mark.parametrize(
    "line",
    [
        "77 joins the table at seat #3",
        "Ann 2 leaves the table",
        "level 9: sits out",
        "$5 will be allowed to play after the button",
        "Cyd finished the tournament in 3rd place and received $12.50.",
        "Ann wins $1 for eliminating Cyd and their own bounty increases by $1 to $3",
        "Cyd re-buys and receives 1500 chips for $5.00",
        "Ann wins the tournament and receives $20.00 - congratulations!",
        "Ben10 has timed out while disconnected",
    ],
)
def test_numbers_that_are_not_the_hands_money(results, line):
    assert results(TOURNAMENT.replace("*** SUMMARY", f"{line}\n*** SUMMARY"))["status"][0].as_py() == "matched"


@pytest.mark.parametrize(
    "text",
    [
        CASH.replace("$80 from", "$79.99 from"),
        CASH.replace("$80 from", "$80.01 from"),
        CASH.replace("Ann collected $80", "Bob cashed out the hand for $3\nAnn collected $8"),
        CASH.replace("*** SUMMARY", "Cyd cashed out the hand for $3\n*** SUMMARY"),
        CASH.replace("*** SUMMARY", "Bob cashed out the hand for $3000\n*** SUMMARY"),
        ohh(steal()).replace('"win_amount": 5', '"win_amount": 7'),
        pe.phh.dumps(steal()).replace("[199, 198, 203]", "[199, 198, 204]"),
        pe.phh.dumps(steal()).replace("[199, 198, 203]", "[150, 198, 203]"),
        pe.phh.dumps(steal()).replace("[199, 198, 203]", f"[{'9' * 38}, 198, 203]"),
        pe.phh.dumps(steal()).replace("finishing_stacks = [199, 198, 203]", "winnings = [0, 0, 6]"),
    ],
    ids=lambda text: "",
)
def test_money_that_does_not_add_up_is_null(results, text):
    with pytest.warns(UserWarning, match="does not add up"):
        found = results(text).to_pydict()
    assert set(found["status"]) == {"different"}
    assert {value for name in ("net", "rake", "adjusted", "net_bb", "adjusted_bb") for value in found[name]} == {None}


@pytest.mark.parametrize("tail", ["3.8000002", "3.799999", "3.8000000000000003", "3.8"])
def test_the_tails_of_floats_are_rounded_away(results, tail):
    table = play(pe.Table([100.0] * 2, blinds=(0.5, 1)), "")
    table.raise_to(4.8)
    play(table, "c 41 f")
    found = results(ohh(table).replace('"amount": 3.8,', f'"amount": {tail},')).to_pydict()
    assert (found["net"], found["status"][0]) == ([Decimal("4.8"), Decimal("-4.8")], "matched")
    found = results(pe.phh.dumps(table).replace("cbr 4.80", f"cbr 4{tail[1:]}")).to_pydict()
    assert (found["net"], found["status"][0]) == ([Decimal("4.8"), Decimal("-4.8")], "matched")


def test_small_amounts_are_not_taken_for_tails(results):
    satoshi = Decimal("1e-8")
    table = pe.Table([200 * satoshi] * 2, blinds=(satoshi, 2 * satoshi), chip=satoshi)
    table.fold()
    text = re.sub(r', "_chip": "[^"]*"', "", ohh(table))
    assert results(text + "\n")["net"].to_pylist() == [satoshi, -satoshi]
    assert results({"a": text, "b": walk()})["net"].to_pylist() == [satoshi, -satoshi, -1, 1]


# Damage.


def archive(method=zipfile.ZIP_DEFLATED, name="a.txt"):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as packed:
        packed.writestr(name, walks(5, 10))
    return data.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_no_damage_to_an_archive_stops_the_rest_or_passes_in_silence(results, rng, method):
    whole = archive(method, "é.txt")
    for at in [*range(4, 60, 2), *range(len(whole) - 80, len(whole))]:
        damaged = whole[:at] + rng.choice([b"\xff", b"\x07", b"\xe9\xe9"]) + whole[at + 1 :]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            ids = set(results({"a.zip": damaged, "b": walk()}, on_error="skip")["hand_id"].to_pylist())
        assert "1" in ids and (len(ids) == 6 or caught), at


@pytest.mark.parametrize(
    "text",
    [
        ohh(steal()).replace("200", "9" * 30),
        ohh(steal(), big_blind_amount=2**63 - 1, currency="USD"),
        ohh(steal(), start_date_utc="0001-01-01T00:00:00+12:00"),
        ohh(steal(), _chip="1e-30"),
        ohh(steal(), _chip="0." + "0" * 19 + "1"),
        ohh(steal()).replace('"amount": 6', '"amount": 1e999'),
        ohh(steal(), site_name=["a"]),
        pe.phh.dumps(steal()).replace("[200, 200, 200]", f"[200, 200, {2**62}]").replace("203]", "203.5]"),
        pe.phh.dumps(steal()) + "x = " + "[" * 5000,
        pe.phh.dumps(steal()).encode() + b"players = ['\xff', '\xc3\xa9\xc3\xa9', '\xe7\x8e\x8b\x81']",
        walk().replace("($1) returned", f"(${2**62}) returned"),
        walk().replace("$500", "$" + "9" * 24),
        walk().replace("2024/07/01 21", "9999/12/31 23"),
        zipfile.ZipFile(empty := io.BytesIO(), "w").close() or empty.getvalue(),
    ],
    ids=lambda text: "",
)
def test_no_value_stops_the_rest(results, text):
    with pytest.warns(UserWarning, match=r"^(skipped )?a\b"):
        found = results({"a": text, "b": walks(1, 9)}, on_error="skip")
    assert found["hand_id"].to_pylist().count("9") == 2


def test_half_a_surrogate_pair_is_spelled_out(results):
    found = results(ohh(steal(), **dict.fromkeys(["site_name", "table_name", "game_number", "currency"], "\ud83d")))
    assert {found[name][0].as_py() for name in ("site", "table", "hand_id", "currency")} == {"\\ud83d"}


def test_a_file_that_is_cut_within_a_letter_keeps_its_whole_hands(results):
    with pytest.warns(UserWarning, match="cut off"):
        assert len(results(walks(40).encode("utf-16")[:-201], on_error="skip")) == 78


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs links and names of any bytes")
def test_odd_entries_of_a_folder(results):
    Path("in").mkdir()
    Path(os.fsdecode(b"in/\xff.txt")).write_text(walk())
    Path("in/loop").symlink_to(".")
    Path("in/gone").symlink_to("nowhere")
    os.mkfifo("in/pipe")
    with pytest.warns(UserWarning, match="skipped in/(loop|gone|pipe)") as caught:
        assert pe.histories.results("in", on_error="skip")["path"].to_pylist() == ["in/\\udcff.txt"] * 2
    assert len(caught) == 3


# Workers.


@pytest.mark.parametrize("call", [pe.histories.results, pe.histories.actions])
def test_workers_give_the_same_table_and_warnings(results, monkeypatch, call):
    monkeypatch.setattr("pokereval._histories.tabulating.processes._TASK_LETTERS", 2000)
    files = {"a": walks(30) + STARS + "\n\nnote\n" + walks(9, 25), "b": GG, "c": CASH[:500], "d": ohh(steal())}
    outcomes = []
    for workers in (1, 2, None):
        with pytest.warns(UserWarning, match="skipped") as caught:
            table = results(files, call=call, on_error="skip", workers=workers)
        outcomes.append((table.to_pylist(), [str(one.message) for one in caught]))
    assert outcomes[0] == outcomes[1] == outcomes[2] and len(outcomes[0][1]) == 2
    with pytest.raises(pe.HistoryError, match="c, line 1: the hand is cut off"):
        results({"b": walks(50), "c": CASH[:500], "d": walks(50)}, call=call, workers=2)
    with pytest.raises(pe.PokerError, match="workers must be at least 1"):
        results(GG, call=call, workers=0)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("victim", ["worker", "parent"])
def test_no_process_is_left_when_another_is_killed(tmp_path, victim):
    (tmp_path / "hands").write_text(walks(2000))
    command = [sys.executable, "-m", "pokereval", "replay", *[tmp_path / "hands"] * 200, "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as parent:
        workers = []
        while len(workers) < 2 and parent.poll() is None:
            time.sleep(0.2)
            # From Python 3.14, a tracker and a server come first. The server is listed only until it has children.
            workers = [pid for pid in descendants(parent.pid) if b"_tracker" not in command_line(pid)]
        os.kill(parent.pid if victim == "parent" else workers[-1], signal.SIGKILL)
        try:
            # The pipes close only when every process that has them has ended.
            errors = parent.communicate(timeout=60)[1]
        finally:
            parent.kill()
    assert victim == "parent" or (parent.returncode, "a worker process ended early" in errors) == (2, True)


def die_while_sending(task):
    """Write the start of a long message to the only pipe that a worker has, and die."""
    pipe = sys._getframe(1).f_locals["pipe"]
    os.write(pipe.fileno(), (1 << 20).to_bytes(4, "big") + b"half")
    os._exit(1)


@pytest.mark.skipif(os.name != "posix", reason="writes to a pipe's descriptor")
def test_a_worker_that_dies_in_the_middle_of_a_message_ends_the_run():
    with pytest.raises(pe.HistoryError, match="a worker process ended early"):
        list(_in_processes(die_while_sending, [[], [], []], 2))


def command_line(pid):
    return Path(f"/proc/{pid}/cmdline").read_bytes()


def descendants(pid):
    """Those that have no children themselves."""
    children = [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return [leaf for child in children for leaf in descendants(child) or [child]]


def test_a_table_in_many_parts_or_of_no_hands_has_the_same_columns(results, monkeypatch):
    whole = results(walks(9) + STARS)
    monkeypatch.setattr("pokereval._histories.tabulating.arrow._HANDS_IN_A_CHUNK", 2)
    assert results(walks(9) + STARS).equals(whole)
    assert pe.histories.results([]).schema == whole.schema and len(pe.histories.actions([])) == 0
