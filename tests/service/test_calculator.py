"""What the calculator's routes say of a spot."""

import json

import numpy as np
import pytest

import enumeration
import naive
import pokereval as pe
from pokereval._holdings.classes import label


@pytest.fixture
def ask(service):
    return lambda question, **spot: service.result(f"calculator/{question}", **spot)


def test_each_error_goes_to_its_field(ask):
    spot = {"players": ["AhKh", "KK:50", "Ah2c", "QhQs:0.5", "AsKsQs"], "board": "Qh 7h", "dead": "7h"}
    found = ask("read", **spot, bets=["1", "1,5"])
    assert found["questions"] == []
    assert {field: message[:28] for field, message in found["errors"].items()} == {
        "dead": "7h appears twice (see the bo",
        "player1": "'KK:50' at position 0: a wei",
        "player2": "Ah appears twice (see player",
        "player3": "every hand of the range hold",
        "player4": "3 cards, but a hand of this ",
        "bet1": "'1,5' is not an amount: writ",
    }
    assert "player 2 ('AA') and player 3" in ask("read", players=["AhKh", "AA", "AA"])["errors"]["spot"]


def test_a_range_is_measured_with_and_without_the_cards_that_are_gone(ask):
    found = ask("read", players=["AA, AKs:0.5", "Ah??", "100%", ""])["players"]
    assert found[0]["range"] == {"hands": 3 + 1.5, "share": 8 / 1326, "cells": {"AA": 1, "AKs": 0.5}}
    assert (found[1], found[3]) == ({"cards": ["Ah"], "range": None}, {"cards": [], "range": None})
    assert (found[2]["range"]["hands"], len(found[2]["range"]["cells"])) == (51 * 50 // 2, 169)


def test_painting_keeps_the_other_cells_as_they_are(ask):
    painted = ask("paint", game="holdem", text="QQ+, AhKh", cells=["KK", "72o"], weight=0.25)
    assert pe.Range(painted) == pe.Range("QQ, AA, AhKh, KK:0.25, 72o:0.25")
    assert ask("paint", game="holdem", text="AA", cells=["AA"], weight=0) == ""
    assert pe.Range(ask("paint", game="shortdeck", text="5%", cells=["66"], weight=1)) == pe.Range("TT+, 66")


@pytest.mark.parametrize("stderr", [None, 0.002])
def test_each_combo_against_several_ranges_is_as_enumerated(ask, stderr):
    """The opponents both want the aces, so a hand with one is far less likely than its own weight says."""
    players, board = ["AA, QQ", "AsKs, AdAh:0.5, JsJd", "AK, AA", "9c9d, 8c8d"], "2c 7d 9h Th"
    found = ask("combos", players=players, board=board, chosen=1, stderr=stderr)
    assert {row["cell"] for row in found["rows"]} <= {"AKs", "AA", "JJ"}
    ranges, cards = [enumeration.holdings(pe.Range(text)) for text in players], naive.cards(board)
    for row in found["rows"]:
        alone = [*ranges[:1], enumeration.holdings(pe.Range(row["hand"].replace(" ", ""))), *ranges[2:]]
        assert row["equity"] == pytest.approx(
            enumeration.equity("holdem", alone, cards)[0][0, 1], abs=4 * (stderr or 1e-9)
        )
    overall = sum(row["probability"] * row["equity"] for row in found["rows"])
    assert overall == pytest.approx(pe.equity(players, board).equity[1], abs=3 * (stderr or 1e-9))


def test_the_chances_of_sampled_combos_allow_for_clashes_between_opponents(ask):
    spot = {"players": ["AsKs, 2c2d", "AA, QQ:0.1", "AA, JJ:0.1", "random"], "board": "7c 8d 9h 3h 3d"}
    exact, sampled = (
        {row["hand"]: row["probability"] for row in ask("combos", **spot, stderr=stderr)["rows"]}
        for stderr in (None, 0.05)
    )
    assert sampled == pytest.approx(exact, abs=0.02)


def test_the_size_of_a_hand_is_the_game_s_even_where_no_player_shows_it(ask):
    spot = {"game": "omaha", "size": 5, "players": ["AAKK", "7766"], "board": "2c 7d 9h Th"}
    ranges = [pe.OmahaRange(text, 5) for text in spot["players"]]
    expected = pe.equity(ranges, spot["board"], game="omaha").equity
    assert ask("equity", **spot)["equity"] == pytest.approx(expected)
    assert ask("next_cards", **spot)["equity"] == pytest.approx(expected)
    flush = pe.odds(ranges[0], spot["board"], game="omaha")[pe.Category.FLUSH]
    assert ask("odds", **spot)["odds"]["river"]["FLUSH"]["exactly"] == pytest.approx(flush)


def test_the_calculator_and_the_command_give_the_same_answers(ask, cli):
    def printed(*words):
        return json.loads(cli(*words, "--board", "Qh7h2c", "--json")[1])

    spot = {"players": ["QQ+,AK", "Jh9h"], "board": "Qh7h2c"}
    assert ask("odds", **spot)["odds"] == printed("odds", "QQ+,AK", "--against", "Jh9h")["odds"]
    assert ask("next_cards", **spot)["rows"] == printed("equity", *spot["players"], "--by-card")["rows"]
    assert ask("combos", **spot)["averages"] == printed("equity", *spot["players"], "--by-hand")["averages"]
    made = {found["name"]: found["share"] for found in ask("classes", **spot)["made"]}
    by_command = printed("range", "QQ+,AK", "--dead", "Jh9h")["breakdown"]["made"]
    assert made == {name: share for name, share in by_command.items() if share}


def test_whole_bets_are_paid_in_whole_chips(ask):
    spot = {"players": ["AsKd", "AdKs", "2d3d"], "board": "Ah 7c 9h Js 4c"}
    assert ask("showdown", **spot, bets=["5", "5", "5"])["settlement"]["payouts"] == [8, 7, 0]
    assert ask("showdown", **spot, bets=["5.00", "5", "5"])["settlement"]["payouts"] == ["7.50", "7.50", "0.00"]
    assert "settlement" not in ask("showdown", **spot, bets=["5", "", "5"])
    assert "0.005 is not a multiple" in ask("read", **spot, bets=["5", "0.005", "5"])["errors"]["bet1"]


@pytest.mark.parametrize("language", ["es", "it"])
def test_every_class_has_its_own_label_in_each_language(language):
    members = {member.name: member for kind in (pe.Category, pe.Made, pe.Draw) for member in kind}
    labels = np.array([[label(member), label(member, language)] for member in members.values()])
    assert len(set(labels[:, 1])) == len(members)
    assert set(labels[labels[:, 0] == labels[:, 1], 0]) == {"wrap"}
