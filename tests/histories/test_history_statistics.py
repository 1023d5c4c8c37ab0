"""The statistics and the table of actions, against counts made straight from the text."""

import re
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest

import pokereval as pe
from playing import card_room_hands, play, random_move
from site_text import CASH, GG, TOURNAMENT, as_pokerstars
from support import corpus

pytest.importorskip("pyarrow")

CHANCES = ["steal", "three_bet", "fold_to_three_bet", "c_bet", "fold_to_c_bet", "won_showdown"]


def money(text):
    return Decimal(re.sub(r"[^\d.]", "", text))


def turns_in(text, names):
    """List each (name, verb, could raise) before the flop, on the flop, and later."""
    stacks = {name: money(stack) for name, stack in re.findall(r"(?m)^Seat \d+: +(.+) \((\S+) in chips", text)}
    streets, folded = [[], [], []], set()
    street = bet = blind = 0
    for line in text.splitlines():
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN)", line):
            street += 1
        name, _, deed = line.rpartition(": ")
        verb, amounts = deed.split(" ")[0], [money(one) for one in re.findall(r"\d[\d,]*(?:\.\d+)?", deed)]
        if name not in names:
            continue
        if verb in ("folds", "checks", "calls", "bets", "raises"):
            rivals = [other for other in names if other != name and other not in folded]
            could_raise = stacks[name] > bet and any(stacks[other] > bet for other in rivals)
            # An all-in for less than a full raise does not let a player raise who has already acted.
            if name in [turn[0] for turn in streets[0]] and bet < 2 * blind:
                could_raise = False
            streets[street].append((name, verb, could_raise))
            folded |= {name} if verb == "folds" else set()
        if "the ante" in deed or "missed blind" in deed:
            stacks[name] -= amounts[0]
        elif verb in ("posts", "raises", "straddle"):
            bet = max(bet, amounts[-1])
            blind = blind if verb == "raises" else bet
    return streets


def naive_statistics(text, positions):
    text = re.sub(r"(?m)^ +", "", text)
    preflop, flop, later = turns_in(text, positions)
    live = [name for name in positions if (name, "folds") not in [turn[:2] for turn in preflop + flop + later]]
    raisers = [name for name, verb, _ in preflop if verb == "raises"]
    found = {name: dict.fromkeys(CHANCES) for name in positions}
    for at, (name, verb, could_raise) in enumerate(preflop):
        before = [turn[1] for turn in preflop[:at]]
        if (could_raise or verb == "raises") and set(before) <= {"folds"} and positions[name] in ("CO", "BTN", "SB"):
            found[name]["steal"] = verb == "raises"
        if (could_raise or verb == "raises") and before.count("raises") == 1:
            found[name]["three_bet"] = verb == "raises"
        if before.count("raises") == 2 and name == raisers[0]:
            found[name]["fold_to_three_bet"] = verb == "folds"
    for at, (name, verb, _) in enumerate(flop):
        bettors = [turn[0] for turn in flop[:at] if turn[1] in ("bets", "raises")]
        if raisers and not bettors and name == raisers[-1]:
            found[name]["c_bet"] = verb == "bets"
        if raisers and bettors == raisers[-1:]:
            found[name]["fold_to_c_bet"] = verb == "folds"
    for name, own in found.items():
        verbs = [verb for who, verb, _ in preflop if who == name]
        own |= {"vpip": "calls" in verbs or "raises" in verbs, "pfr": "raises" in verbs}
        own |= {"saw_flop": "FLOP ***" in text and "folds" not in verbs, "showdown": name in live and len(live) > 1}
        own["walk"] = live == [name] and not verbs and positions[name] == "BB"
        if own["showdown"]:
            own["won_showdown"] = bool(
                re.search(rf"(?m)^{re.escape(name)} collected|: {re.escape(name)} .* won \(", text)
            )
    return found


def check_statistics(path):
    rows, seen = {}, Counter()
    for row in pe.histories.results(path, on_error="skip").to_pylist():
        rows.setdefault((row["path"], row["line"]), {})[row["player"]] = row
    for hand in pe.histories.read(path, on_error="skip"):
        own = rows.get((hand.path, hand.line), {})
        expected = naive_statistics(hand.text, {name: row["position"] for name, row in own.items()})
        for name, counted in expected.items():
            assert {column: own[name][column] for column in counted} == counted, (name, hand.text)
            seen.update(counted.items())
    return seen


def test_statistics_of_random_hands(tmp_path, rng):
    texts = []
    for number in range(1500):
        stacks = [rng.choice([rng.randint(3, 12), 200, 200]) for _ in range(rng.randint(2, 7))]
        table = pe.Table(stacks, button=rng.randrange(len(stacks)), seed=number, auto_show=number % 2 == 0)
        while not table.done:
            table.check_or_fold() if not table.show_order and rng.random() < 0.3 else random_move(rng, table)
        texts.append(as_pokerstars(table, number))
    (tmp_path / "hands").write_text("".join(texts))
    seen = check_statistics(tmp_path)
    assert min(seen[name, value] for name in [*CHANCES, "walk"] for value in (True, False)) > 10


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("site", ["pokerstars", "ggpoker"])
def test_statistics_of_real_hands(site):
    assert check_statistics(corpus(f"histories/{site}"))["steal", True] > 5


def test_every_action_of_a_hand(results):
    found = results(CASH, call=pe.histories.actions)
    assert found.column_names == [
        "site", "hand_id", "order", "street", "player", "kind", "amount", "pot", "to_call", "is_all_in"
    ]  # fmt: skip
    assert found["order"].to_pylist() == list(range(14)) and set(found["hand_id"].to_pylist()) == {"1001"}
    assert [tuple(row.values())[3:] for row in found.to_pylist()] == [
        ("preflop", "Bob", "blind", 0.5, 0, 0, False),
        ("preflop", "Cyd", "blind", 1, 0.5, 0, False),
        ("preflop", "Dee", "post", 1, 1.5, 0, False),
        ("preflop", "Dee", "dead_post", 0.5, 2.5, 0, False),
        ("preflop", "Dee", "check", 0, 3, 0, False),
        ("preflop", "Ann", "raise", 4, 3, 1, False),
        ("preflop", "Cyd", "fold", 0, 7, 3, False),
        ("preflop", "Bob", "call", 3.5, 7, 3.5, False),
        ("preflop", "Dee", "fold", 0, 10.5, 3, False),
        ("flop", "Bob", "raise", 6, 10.5, 0, False),
        ("flop", "Ann", "raise", 100, 16.5, 6, False),
        ("flop", "Bob", "call", 30, 116.5, 30, True),
        ("river", "Bob", "show", 0, 146.5, 0, False),
        ("river", "Ann", "show", 0, 146.5, 0, False),
    ]


def test_actions_are_a_tables_events(results, rng):
    tables = list(card_room_hands(rng, "omaha", "pot-limit", 200))
    texts = [pe.histories.dumps(table, id=number, time=datetime(2024, 1, 1)) for number, table in enumerate(tables)]
    found = results("".join(texts), call=pe.histories.actions).to_pylist()
    bets = ("fold", "check", "call", "raise")
    assert [(row["player"], row["kind"], row["amount"], row["street"]) for row in found if row["kind"] in bets] == [
        (f"Player {event.seat + 1}", event.kind, event.amount, event.street)
        for table in tables
        for event in table.events
        if event.kind in bets
    ]
    assert all(row["to_call"] == row["amount"] for row in found if row["kind"] in ("call", "check"))
    pots = {row["hand_id"]: row["pot"] + row["amount"] for row in found}
    assert list(pots.values()) == [sum(table.bets) + sum(map(Decimal, table.view(0)["antes"])) for table in tables]


@pytest.mark.parametrize(("stack", "ante"), [(30, 0), (10, 10)])
def test_a_short_big_blind_costs_the_whole_blind_though_nobody_calls_it(results, stack, ante):
    table = play(pe.Table([1000, stack, 1000, 1000], blinds=(50, 100), ante=ante, seed=1), "f 300 f")
    for text in (pe.histories.dumps(table), pe.phh.dumps(table)):
        rows = results(text, call=pe.histories.actions).to_pylist()
        assert [row["to_call"] for row in rows if row["kind"] in ("fold", "raise")] == [100, 100, 250]
        assert results(text)["position"].to_pylist() == ["SB", "BB", "CO", "BTN"]


def test_actions_of_short_blinds_house_money_copies_and_hands_that_break_a_rule(results):
    found = results(TOURNAMENT + GG + "\n" + GG + "\n" + CASH.replace("Dee: checks\n", ""), call=pe.histories.actions)
    rows = {(row["hand_id"], row["player"], row["kind"]): row for row in found.to_pylist()}
    assert (rows["1002", "Bob", "fold"]["to_call"], rows["1002", "Cyd", "blind"]["is_all_in"]) == (15, True)
    assert rows["OM5", "a1", "blind"]["pot"] == 10 and Counter(found["hand_id"].to_pylist())["OM5"] == 8
    assert (rows["1001", "Bob", "call"]["amount"], rows["1001", "Bob", "call"]["pot"]) == (30, 116.5)
