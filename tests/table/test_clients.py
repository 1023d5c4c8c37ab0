"""What a server needs: messages as they come, views that catch up, and a deck from outside."""

import json
import os
import re
from contextlib import suppress

import numpy as np
import pytest

import pokereval as pe
from playing import card_room_table, play, random_move
from support import ROOT

KINDS = ["fold", "check", "call", "raise", "show", "muck"]
DEEP = []
for _ in range(5000):
    DEEP = [DEEP]
# None of these is the seat to act, the turn, a kind or a legal amount in the tests below.
STRAYS = [
    True,
    False,
    -1,
    7,
    2.5,
    1e308,
    float("nan"),
    float("inf"),
    10**400,
    "",
    "x",
    "FOLD",
    "1e1",
    "\ud800",
    [],
    [2],
    {},
    DEEP,
]


def test_a_repeated_message_folds_nobody_else():
    table = pe.Table([200] * 3)
    table.act(2, "fold", turn=0)
    for turn, cause in [(0, "is for turn 0"), (1, "for seat 2"), (None, "has no turn")]:
        with pytest.raises(pe.IllegalAction, match=f"cannot fold.*{cause}.*: seat 0 may fold"):
            table.act(2, "fold", turn=turn)
    assert table.folded == (False, False, True)


def test_no_message_of_an_earlier_hand_plays_again():
    table, sent = pe.Table([200] * 2), []
    for _ in range(4):
        table = pe.Table.from_dict(json.loads(json.dumps(table.copy().to_dict())))
        for turn in sent:
            with pytest.raises(pe.IllegalAction, match="is for turn"):
                table.act(table.to_act, "fold", turn=turn)
        sent.append(table.view(None)["turn"])
        table.act(table.to_act, "fold", turn=sent[-1])
        table = table.next_hand()
    assert (sent, table.turn) == ([0, 1, 2, 3], 4)


def test_nor_does_it_act_twice_for_a_seat_that_has_the_next_turn_too():
    table = play(pe.Table([200] * 2), "c")
    table.act(0, "check", turn=1)
    with pytest.raises(pe.IllegalAction, match="is for turn 1, and this is turn 2"):
        table.act(0, "check", turn=1)
    assert (table.to_act, table.turn) == (0, 2)


@pytest.mark.parametrize("kind", ["raise", "call", "fold"])
@pytest.mark.parametrize("key", ["seat", "kind", "amount", "turn"])
def test_any_other_value_is_refused_and_changes_nothing(key, kind):
    table = play(pe.Table([200] * 3), "6")
    message, before = {"seat": 0, "kind": kind, "amount": 10 if kind == "raise" else None, "turn": 1}, table.to_dict()
    near = {"seat": [None, "0", 0.0], "kind": [None, "leave", "check"], "amount": [6], "turn": ["1", 1.0, 0]}
    for stray in STRAYS + near[key] + [None] * (key == "amount" and kind == "raise"):
        with pytest.raises(pe.IllegalAction, match="seat 0 may fold, call 5, or raise to 10 up to 200") as caught:
            table.act(**message | {key: stray})
        assert len(str(caught.value).encode()) < 300
    assert table.to_dict() == before
    table.act(**message)
    assert (table.turn, table.actions[-1].kind) == (2, kind)


def test_an_amount_may_be_text_or_what_the_move_costs():
    table = pe.Table(["20.00"] * 3, blinds=("0.10", "0.20"))
    for seat, kind, amount in [(2, "raise", "0.60"), (0, "call", 0.5), (np.int64(1), "fold", 0)]:
        table.act(seat, kind, amount, turn=table.turn)
    assert table.view(None)["bets"] == ["0.60", "0.20", "0.60"]


@pytest.mark.parametrize("limit", ["no-limit", "fixed-limit"])
def test_may_lists_exactly_the_kinds_that_act_takes(rng, limit):
    listed = set()
    for _ in range(40):
        table = card_room_table(rng, "holdem", limit)
        for turn in range(1000):
            for seat in range(len(table.stacks)):
                view, taken = table.view(seat), []
                for kind in KINDS:
                    with suppress(pe.IllegalAction):
                        table.copy().act(seat, kind, table.legal.min_raise_to if kind == "raise" else None, turn=turn)
                        taken.append(kind)
                assert (view["may"], view["turn"], bool(taken)) == (taken, turn, seat == table.to_act)
                assert view["show_order"] == list(table.show_order) and ("muck" not in taken or view["show_order"])
                listed |= set(taken)
            assert table.view(None)["may"] == [] and pe.Table.from_dict(table.to_dict()).turn == turn
            if table.done:
                break
            random_move(rng, table)
    assert listed == set(KINDS)


def test_leaving_is_a_move_and_choosing_the_runs_is_not():
    table = pe.Table([200] * 3)
    table.run_it(2)
    table.leave(0)
    assert table.turn == 1


def test_views_since_any_event_add_up_to_the_whole(rng):
    for _ in range(60):
        table = card_room_table(rng, "omaha8", "pot-limit")
        seats = [None, *range(len(table.stacks))]
        got, is_over = {seat: [] for seat in seats}, False
        while not is_over:
            is_over = table.done
            if is_over and rng.random() < 0.5:
                table.reveal(table.view(None)["seated"].index(True))
            for seat in seats if is_over else rng.sample(seats, 2):
                since = len(got[seat])
                view, whole = json.loads(json.dumps(table.view(seat, since=since))), table.copy().view(seat)
                got[seat] += view["events"]
                assert got[seat] == whole["events"] and view["next_event"] == len(table.events)
                assert ("actions" in view) == (since == 0)
                assert view | {"events": whole["events"], "actions": whole["actions"]} == whole
            if not is_over:
                random_move(rng, table)


@pytest.mark.parametrize(("since", "cause"), [(-1, "at least 0"), (5, "since is 5, but this hand has had 4 events")])
def test_a_place_that_the_hand_does_not_have_is_refused(since, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.Table([200] * 2).view(0, since=since)


def emptied(value):
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            emptied(item)
        value.clear()


@pytest.mark.parametrize("script", ["c k", "200 c"])
def test_changing_a_view_changes_no_other(script):
    table = play(pe.Table([200] * 2), script)
    expected = [table.copy().view(seat) for seat in (None, 0, 1)]
    for seat in (0, 1, None):
        emptied(table.view(seat))
    assert [table.view(seat) for seat in (None, 0, 1)] == expected


def test_the_manual_lists_every_key_of_a_view():
    section = (ROOT / "docs/table.md").read_text("utf-8").split("### A view's keys")[1].split("\n#")[0]
    listed = [key for cell in re.findall(r"(?m)^\| (.*?) \|", section) for key in re.findall("`(.*?)`", cell)]
    assert sorted(listed) == sorted(pe.Table([200] * 2).view(0))


@pytest.mark.parametrize("form", [list, np.array, pe.format_cards])
@pytest.mark.parametrize(("game", "lowest"), [("holdem", 0), ("shortdeck", 16)])
def test_a_deck_is_dealt_in_its_order(rng, game, lowest, form):
    first, deck = (rng.sample(range(lowest, 52), 52 - lowest) for _ in range(2))
    table = play(pe.Table([9, 9], game=game, deck=form(first)), "f")
    assert table.holes == ((first[0], first[2]), (first[1], first[3]))
    table = play(table.next_hand([9, 9], deck=form(deck)), "9 c")
    assert (table.holes, table.board) == (((deck[1], deck[3]), (deck[0], deck[2])), (*deck[5:8], deck[9], deck[11]))
    assert table.to_dict()["deck"] == deck


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": range(51)}, "all 52 cards of holdem, not 51"),
        ({"deck": []}, "all 52 cards of holdem, not 0"),
        ({"deck": [*range(51), 255]}, "all 52 cards of holdem, not 51"),
        ({"deck": [*range(51), 0]}, "the deck: 2c appears twice"),
        ({"deck": set(range(52))}, "a set has no order"),
        ({"runs": 0}, "1 to 21 runs, even of the river, not 0"),
        ({"deck": range(1, 53)}, "the deck: .*52"),
        ({"deck": range(52), "game": "shortdeck"}, "2c is not in this game's deck"),
        ({"deck": range(52), "seed": 0}, "cannot go with a seed"),
        ({"deck": range(52), "board": "2c3c4c"}, "cannot go with a seed, holes or a board"),
    ],
)
def test_decks_that_are_refused(options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.Table([9, 9], **options)


def test_a_seed_is_passed_on_until_a_deck_or_another_seed_is_given():
    table = play(pe.Table([9, 9], seed=1), "f")
    assert table.next_hand().to_dict()["deck"] == table.next_hand().to_dict()["deck"]
    assert table.next_hand(seed=0).to_dict()["deck"] == pe.Table([9, 9], seed=0).to_dict()["deck"]
    table = play(table.next_hand(deck=range(52)), "f")
    assert table.next_hand().to_dict()["deck"] != table.next_hand().to_dict()["deck"]


def test_without_a_seed_each_card_is_drawn_from_the_operating_system(monkeypatch):
    drawn = []
    monkeypatch.setattr("random._urandom", lambda size: drawn.append(size) or os.urandom(size))
    pe.Table([9, 9])
    assert len(drawn) >= 51
