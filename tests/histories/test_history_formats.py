"""What each site and each format has of its own."""

import json
from datetime import datetime, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

import pokereval as pe
from playing import play
from site_text import CASH, GG, TOURNAMENT, walk

pytest.importorskip("pyarrow")
pytestmark = pytest.mark.filterwarnings("error")

STARS_HEADING = "PokerStars Hand #1:  Hold'em No Limit ({}) - {}"
GG_HEADING = "Poker Hand #HD1: Hold'em No Limit ({}) - 2025/01/01 10:00:00"
PHH = pe.phh.dumps(play(pe.Table([100] * 2), "f"))
DATED_PHH = PHH + "year = 2020\nmonth = 11\nday = 1\ntime = 01:30:00\n"


def utc(*parts):
    return datetime(*parts, tzinfo=timezone.utc)


@pytest.fixture
def first(results):
    return lambda text, **options: results(text, **options).to_pylist()[0]


@pytest.fixture
def nets(results):
    def nets(text):
        found = results(text).to_pydict()
        assert set(found["status"]) == {"matched"}
        return list(map(float, found["net"]))

    return nets


@pytest.mark.parametrize("tag", ["[ADM ID: M5A1B2C3D4E5F6GH]", "[AAMS ID: M4AB2]"])
def test_pokerstars_italy(results, tag):
    assert results(CASH.replace("USD) -", f"USD) {tag} -")).equals(results(CASH))
    assert results(CASH.replace(" ET]", f" ET] {tag}")).equals(results(CASH))
    assert results(TOURNAMENT.replace("30) -", f"30) {tag} -")).equals(results(TOURNAMENT))


@pytest.mark.parametrize(
    ("sign", "code", "currency"),
    [("¥", "", "CNY"), ("¥", " JPY", "JPY"), ("C$", "", "CAD"), ("C$", " CAD", "CAD"), ("Rs. ", "", "INR"),
     ("Rs. ", " INR", "INR"), ("₹", "", "INR"), ("₩", "", "KRW"), ("₴", "", "₴"), ("", "", "chips")],
)  # fmt: skip
def test_currencies(first, sign, code, currency):
    stakes = f"{sign}1/{sign}2{code}"
    for heading in (GG_HEADING.format(stakes), STARS_HEADING.format(stakes, "2025/01/01 10:00:00 ET")):
        row = first(walk(heading, sign))
        assert (row["currency"], row["big_blind"], row["net"], row["status"]) == (currency, 2, -1, "matched")


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("2020/11/01 6:30:00 CET [2020/11/01 1:30:00 ET]", utc(2020, 11, 1, 5, 30)),
        ("2020/11/01 7:30:00 CET [2020/11/01 1:30:00 ET]", utc(2020, 11, 1, 6, 30)),
        ("2020/07/01 9:30:00 XYZ [2020/07/01 1:30:00 ET]", utc(2020, 7, 1, 5, 30)),
        ("2020/07/01 9:30:00 UTC", utc(2020, 7, 1, 9, 30)),
        ("2020/07/01 9:30:00 XYZ", None),
    ],
)
def test_pokerstars_times(first, time, expected):
    assert first(walk(STARS_HEADING.format("$1/$2", time)), zone="Asia/Tokyo")["time"] == expected


def test_the_zone_of_times_that_name_none(first):
    assert first(GG)["time"] == utc(2024, 3, 1, 12)
    assert first(GG, zone=ZoneInfo("Europe/Rome"))["time"] == utc(2024, 3, 1, 11)
    assert next(pe.histories.read("hands", zone="Asia/Tokyo")).time == utc(2024, 3, 1, 3)
    assert first(DATED_PHH, zone="Asia/Tokyo")["time"] == utc(2020, 10, 31, 16, 30)
    for wrong in ("Rome", "../x", "", "Europe"):
        with pytest.raises(pe.HistoryError, match="is not a time zone"):
            first(GG, zone=wrong)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hero: pay premium of all-in insurance ($4)", [-1, 4.25, 0.25]),
        ("b2: get main compensation of all-in insurance ($10.5)", [-1, 14.75, 4.25]),
        ("Hero: get an all-in insurance (premium ($0/$4/$0) for ($0/$14/$0) - (Mandatory/Main/Sub))", [-1, 4.25, 4.25]),
        ("Hero: Pays All-in Insurance premium ($4)\nb2: Receives All-in Insurance compensation ($1)", [-1, 5.25, 0.25]),
        ("Hero: Pays Cashout Risk ($20)\nb2: Receives Cashout ($1)", [-1, 5.25, -15.75]),
    ],
)
def test_ggpoker_insurance(nets, line, expected):
    assert nets(GG.replace("*** FIRST SHOWDOWN", f"{line}\n*** FIRST SHOWDOWN")) == expected


def test_ggpoker_summaries_with_insurance_and_time_banks(results):
    text = GG.replace("*** FIRST SHOWDOWN", "Hero: Pays All-in Insurance premium ($4)\n*** FIRST SHOWDOWN")
    text += "Seat 2: b2 (big blind) bought time bank card ($1), showed [Ks Kd 4h 3h] and won ($22.25)\n"
    text += (
        "Seat 3: Hero received ($0.5) from time bank card, showed [As Ad 8c 7c] and won ($22.25), AII Premium ($4)\n"
    )
    found = results(text.replace("b2: shows [Ks Kd 4h 3h]\n", "")).to_pydict()
    assert (found["net"], found["status"][0]) == ([-1, 4.25, 0.25], "matched")


def test_ggpoker_splits_its_fees_unevenly_but_no_more_than_them(nets, first):
    def paying(one, other):
        return GG.replace("b2 collected $22.25", f"b2 collected ${one}").replace("$22.25", f"${other}")

    assert nets(paying(22, 22.5)) == [-1, 4, 4.5]
    assert first(paying(20.5, 24))["status"] == "different"
    assert first(paying(22, 22.5).replace("Poker Hand", "PokerStars Hand").replace(":00\n", ":00 ET\n"))["status"] == (
        "different"
    )


@pytest.mark.parametrize("fees", ["Jackpot $1 | Tax $0.02", "Jackpot $0.98 | Tax $0.02"])
def test_ggpoker_tax_is_rake_only_if_it_was_taken(results, fees):
    found = results(GG.replace("Jackpot $1", fees)).to_pydict()
    assert (found["rake"], found["status"][0]) == ([0, Decimal("1.25"), Decimal("1.25")], "matched")


def all_in(**options):
    table = play(pe.Table([200] * 2, seed=1, **options), "200 c")
    return json.loads(pe.histories.dumps(table))["ohh"], list(table.settlement.net)


@pytest.mark.parametrize(
    ("changes", "currency", "tournament"),
    [
        ({"currency": "XPM"}, "chips", None),
        ({"currency": "PPC"}, "chips", None),
        ({"currency": "USD", "tournament": True}, "chips", ""),
        ({"currency": "USD", "tournament": None, "tournament_info": {"tournament_number": 5}}, "chips", "5"),
        ({"currency": "USD", "tournament": False, "tournament_info": {"tournament_number": ""}}, "USD", None),
    ],
)
def test_open_hand_history_money(first, changes, currency, tournament):
    row = first(json.dumps({"ohh": all_in()[0] | changes}))
    assert (row["currency"], row["tournament"]) == (currency, tournament)


@pytest.mark.parametrize("indent", [None, 2])
def test_open_hand_history_with_keys_before_its_own(nets, indent):
    hand, expected = all_in()
    wrapped = [{"id": "{", "more": {"a": [{}]}, "ohh": hand | {"game_number": number}, "z": 1} for number in range(99)]
    assert nets("\n".join(json.dumps(one, indent=indent) for one in wrapped)) == expected * 99


def test_open_hand_history_boards_street_by_street(nets):
    (hand, expected), order = all_in(runs=3), ["Preflop", "Flop", "Turn", "River", "Showdown"]
    hand["rounds"].sort(key=lambda one: order.index(one["street"]))
    assert nets(json.dumps({"ohh": hand})) == expected


@pytest.mark.parametrize("verb", ["Add to Pot", "Added To Pot"])
def test_open_hand_history_house_money_and_bonuses(nets, verb):
    hand, expected = all_in(holes=["AsAd", "KsKd"], board="2c 7d 9h Js 3c")
    hand["rounds"][0]["actions"].insert(0, {"action": verb, "amount": 10})
    hand["pots"][0]["player_wins"][0] |= {"win_amount": 410, "bonus_amount": 5}
    assert nets(json.dumps({"ohh": hand})) == [expected[0] + 15, expected[1]]


@pytest.mark.parametrize(
    ("fields", "hour"),
    [
        ("", 1),
        ("time_zone = 'Europe/Rome'", 0),
        ("time_zone_abbreviation = 'EDT'", 5),
        ("time_zone = 'America/New_York'\ntime_zone_abbreviation = 'EDT'", 5),
        ("time_zone = 'America/New_York'\ntime_zone_abbreviation = 'EST'", 6),
        ("time_zone_abbreviation = 'CST'", None),
        ("time_zone = 5", None),
    ],
)
def test_phh_zones(first, fields, hour):
    assert first(DATED_PHH + fields)["time"] == (None if hour is None else utc(2020, 11, 1, hour, 30))


@pytest.mark.parametrize(
    ("fields", "currency"),
    [("", "chips"), ("currency_symbol = '€'", "EUR"), ("currency_symbol = '$'\ncurrency = 'CAD'", "CAD"),
     ("currency_symbol = 'kr'", "kr"), ("currency = 'USD'\nlevel = 3", "chips"), ("currency = 'usd'", "USD"),
     ("currency = 'XPM'", "chips")],
)  # fmt: skip
def test_phh_currencies(first, fields, currency):
    assert first(PHH + fields)["currency"] == currency


@pytest.mark.parametrize("states_rake", [True, False])
def test_phh_rake_is_shared_among_the_winners(results, states_rake):
    table = pe.Table([200] * 2, holes=["AsKd", "AhKc"], board="2c 7d 9h Js 3s", rake=pe.Rake(5))
    text = pe.phh.dumps(play(table, "200 c"))
    assert results(text if states_rake else text.replace("_rake", "_other"))["rake"].to_pylist() == [10, 10]


def test_a_phh_winner_whose_cards_are_hidden_is_unchecked(results):
    table = play(pe.Table([200] * 2, holes=["AsAd", "KsKd"], board="2c 7d 9h Js 3s"), "200 c")
    found = results(pe.phh.dumps(table).replace("AsAd", "????").replace("KsKd", "????")).to_pydict()
    assert (found["net"], found["status"][0]) == ([200, -200], "unchecked")


@pytest.mark.parametrize(
    ("fields", "tournament"),
    [("", None), ("level = 1", ""), ("event = 'Main'", "Main"), ("event = 'High Stakes'\ncurrency = 'USD'", None)],
)
def test_phh_tournaments(first, fields, tournament):
    assert first(PHH + fields)["tournament"] == tournament


@pytest.mark.parametrize("third", ["200.3333333333333333333333333", "200.33333333333334"])
def test_phh_may_pay_thirds(results, third):
    table = pe.Table([200] * 4, holes=[None, "AsKd", "AhKc", "AdKh"], board="2c 7d 9h Js 3s")
    text = pe.phh.dumps(play(table, "200 c f c")).replace("201, 200, 200]", f"{third}, {third}, {third}]")
    found = results(text).to_pydict()
    assert found["net"] == [-1, Decimal("0.3334"), Decimal("0.3333"), Decimal("0.3333")]
    assert (found["status"][0], sum(found["rake"])) == ("matched", 0)


def test_open_hand_history_with_whole_floats_and_no_big_blind(results):
    text = json.dumps({"ohh": all_in()[0] | {"dealer_seat": 2.0, "big_blind_amount": None}})
    assert results(text)["net_bb"].to_pylist() == [net / 2 for net in all_in()[1]]


def test_phh_may_pay_parts_of_a_chip(nets):
    table = play(pe.Table([200] * 3, holes=[None, "AsKd", "AhKc"], board="2c 7d 9h Js 3s"), "200 f c")
    assert nets(pe.phh.dumps(table).replace("201, 200]", "200.5, 200.5]")) == [-1, 0.5, 0.5]
