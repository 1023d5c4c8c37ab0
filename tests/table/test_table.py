import json
import pickle
import re

import pytest

import naive
import pokereval as pe
from playing import play, random_move, random_table

LIMITS = ["no-limit", "pot-limit", "fixed-limit"]


def bounds(table):
    return table.to_act, table.legal.to_call, table.legal.min_raise_to, table.legal.max_raise_to


def test_the_example_of_the_rules():
    table = pe.Table([200] * 4, holes=[None, "KdQc", "AsKs", None], board="Kh9s4d2c9d")
    for script, pot, street in [("6 f f c", 13, "flop"), ("k 8 c", 29, "turn"), ("k 18 c", 65, "river")]:
        play(table, script)
        assert (table.pot, table.street, table.to_act) == (pot, street, 1)
    play(table, "k k")
    assert (table.done, table.show_order, table.stacks, table.to_act) == (True, (1, 2), (199, 168, 233, 200), None)


@pytest.mark.parametrize(
    ("stacks", "options", "script", "expected"),
    [
        pytest.param([100] * 4, {}, "", (2, 2, 4, 100), id="left of the big blind opens"),
        pytest.param([100] * 3, {}, "c c", (1, 0, 4, 100), id="the big blind has the option"),
        pytest.param([100] * 3, {}, "c c k", (0, 0, 2, 98), id="left of the button opens the flop"),
        pytest.param([100] * 2, {}, "", (1, 1, 4, 100), id="heads-up the button opens"),
        pytest.param([100] * 2, {}, "c k", (0, 0, 2, 98), id="and is last on the flop"),
        pytest.param([100, 0, 0, 100], {"button": 0}, "", (0, 1, 4, 100), id="heads-up among empty seats"),
        pytest.param([100] * 5, {"blinds": (1, 2, 4)}, "", (3, 4, 8, 100), id="a straddle is the big blind"),
        pytest.param([100] * 4, {"blinds": (1, 2, 4)}, "c c c k", (0, 0, 2, 96), id="but only before the flop"),
        pytest.param([100, 1, 100], {}, "", (2, 2, 4, 100), id="a short blind does not lower the call"),
        pytest.param([100] * 3, {}, "7", (0, 6, 12, 100), id="a raise adds the last raise"),
        pytest.param([900, 142, 900], {}, "c c k 100 140", (2, 140, 240, 898), id="the last full one"),
        pytest.param([100, 100, 3], {}, "", (2, 2, 3, 3), id="all-in for less"),
        pytest.param([70, 500, 60, 500], {"blinds": (5, 10)}, "60 c 70 c", (3, 10, None, None), id="not reopened"),
        pytest.param([900, 142, 202, 900], {}, "c c c k 100 140 200 c", (0, 100, 300, 898), id="short all-ins add up"),
        pytest.param([100, 30], {}, "30", (0, 28, None, None), id="nobody left to answer"),
        pytest.param([100] * 4, {"limit": "pot-limit"}, "", (2, 2, 4, 7), id="pot limit"),
        pytest.param([100] * 4, {"limit": "pot-limit"}, "7 f", (0, 6, 12, 23), id="pot limit from the blind"),
        pytest.param([100] * 3, {"limit": "fixed-limit"}, "c c k", (0, 0, 2, 2), id="a small bet"),
        pytest.param([100] * 2, {"limit": "fixed-limit"}, "c k k k", (0, 0, 4, 4), id="a big bet"),
        pytest.param([100] * 3, {"limit": "fixed-limit"}, "4 6 8", (2, 4, None, None), id="the preflop cap"),
        pytest.param([100] * 2, {"limit": "fixed-limit"}, "c k 2 4 6 8", (0, 2, None, None), id="the flop cap"),
        pytest.param([99, 25, 99], {"limit": "fixed-limit", "blinds": (5, 10)}, "c c k 10 15 c", (0, 5, 25, 25),
                     id="half a bet reopens"),
        pytest.param([99, 24, 99], {"limit": "fixed-limit", "blinds": (5, 10)}, "c c k 10 14 c", (0, 4, None, None),
                     id="less does not"),
        pytest.param([10, 99, 99], {"limit": "fixed-limit", "blinds": (4, 8)}, "c c k 2", (1, 2, 8, 8),
                     id="a short all-in is completed"),
        pytest.param([12, 99, 99], {"limit": "fixed-limit", "blinds": (4, 8)}, "c c k 4", (1, 4, 12, 12),
                     id="half a bet is raised"),
        pytest.param([99, 99, 11], {"limit": "fixed-limit", "blinds": (4, 8)}, "11", (0, 7, 16, 16),
                     id="a short raise is completed"),
        pytest.param([10, 99, 99], {"limit": "fixed-limit", "blinds": (4, 8)}, "c c k 2 8 16 24 32", (1, 8, None, None),
                     id="the completion is the first of four bets"),
        pytest.param([99] * 4, {"limit": "fixed-limit", "blinds": (1, 2, 4)}, "", (3, 4, 6, 6),
                     id="a straddle is raised by one small bet"),
        pytest.param([99] * 4, {"limit": "fixed-limit", "blinds": (1, 2, 4)}, "6 8", (1, 6, None, None),
                     id="and is one of the three raises"),
        pytest.param([99] * 5, {"limit": "fixed-limit", "blinds": (1, 2, 4, 6)}, "8", (0, 7, None, None),
                     id="as is a second straddle"),
        pytest.param([99, 99, 99, 0], {"limit": "fixed-limit", "blinds": (0, 2, 4, 8)}, "", (0, 6, 10, 10),
                     id="a straddle in the big blind's position is still one"),
        pytest.param([99] * 4, {"limit": "fixed-limit", "blinds": (0, 0, 0, 4)}, "8 12", (2, 12, 16, 16),
                     id="a button blind alone is no straddle"),
        pytest.param([9999, 30, 9999, 9999], {"limit": "pot-limit", "blinds": (25, 50)}, "", (2, 50, 100, 175),
                     id="pot limit counts a short big blind as full"),
        pytest.param([5, 999, 999, 999], {"limit": "pot-limit", "blinds": (25, 50)}, "175", (3, 175, 300, 600),
                     id="and a short small blind, for a second raise too"),
        pytest.param([999, 30, 999], {"limit": "pot-limit", "blinds": (25, 50)}, "c c", (0, 0, 50, 130),
                     id="but not after the flop"),
    ],
)  # fmt: skip
def test_betting(stacks, options, script, expected):
    assert bounds(play(pe.Table(stacks, **options), script)) == expected


def test_short_stacks_and_antes():
    cards = {"holes": ["KsKd", "AsAd", "QsQd"], "board": "2c7d9hJs3c"}
    table = pe.Table([100, 3, 100], big_blind_ante=2, **cards)
    assert (table.bets, table.antes) == ((1, 2, 0), (0, 1, 0))
    table = play(pe.Table([100, 2, 100], ante=5, **cards), "c c k k k k k k")
    assert table.stacks == (103, 6, 93)


def test_the_board_is_dealt_out_and_a_lone_player_wins_unseen():
    table = play(pe.Table([50, 100], seed=1), "100 c")
    assert (table.done, len(table.board), table.settlement.refunds) == (True, 5, (0, 50))
    table = play(pe.Table([50, 100], seed=1), "10 f")
    assert (table.board, table.show_order, table.view(0)["holes"][1]) == ((), (), None)


def test_cards_go_out_one_at_a_time_with_burns():
    table = play(pe.Table([2, 2, 2], button=0, seed=1), "c c")
    deck = table.to_dict()["deck"]
    assert table.holes == ((deck[2], deck[5]), (deck[0], deck[3]), (deck[1], deck[4]))
    assert table.board == (*deck[7:10], deck[11], deck[13])


def test_showing_and_mucking():
    table = pe.Table([100] * 3, holes=["AsAd", "KsKd", "QsQd"], board="2c7d9hJs3c", auto_show=False)
    play(table, "c c k k k k k k k k 10 c c")
    assert (table.show_order, table.to_act, table.done) == ((1, 2, 0), 1, False)
    assert play(table, "s s m").stacks == (88, 124, 88)
    assert table.view(2)["holes"] == [None, ["Ks", "Kd"], ["Qs", "Qd"]]


@pytest.mark.parametrize("move", ["k", "3", "101", "2", "s", "m", "-5"])
def test_an_illegal_action_changes_nothing_and_says_what_is_legal(move):
    table = pe.Table([100] * 3)
    before = table.to_dict()
    with pytest.raises(pe.IllegalAction, match="seat 2 may fold, call 2, or raise to 4 up to 100"):
        play(table, move)
    assert table.to_dict() == before


def test_the_next_hand():
    table = pe.Table([100, 0, 100, 100], button=0, big_blind_ante=2, seed=1)
    with pytest.raises(pe.IllegalAction, match="next hand"):
        table.next_hand()
    table.check_or_fold()
    table.check_or_fold()
    with pytest.raises(pe.IllegalAction, match="the hand is over"):
        table.fold()
    later = table.next_hand()
    assert (later.button, later.bets, later.antes, later.to_act) == (2, (2, 0, 0, 1), (2, 0, 0, 0), 2)
    assert later.holes == table.next_hand().holes != table.holes
    rebought = table.next_hand([100] * 4, blinds=(5, 10), big_blind_ante=10)
    assert (rebought.button, rebought.stacks) == (2, (80, 100, 100, 95))


@pytest.mark.parametrize(
    ("stacks", "blinds", "bets", "opener"),
    [
        ([200, 200, 0, 200, 200], (1, 2, 0, 0, 4), (1, 2, 0, 0, 4), 0),
        ([200, 0, 0, 200, 200], (1, 2, 0, 0, 4), (1, 0, 0, 2, 4), 0),
        ([200, 0, 200, 200, 200], (1, 2, 4, 0, 0), (1, 0, 2, 4, 0), 4),
        ([200, 0, 0, 0, 200], (1, 2, 0, 0, 4), (2, 0, 0, 0, 1), 4),
        ([200, 0, 200, 200], (0, 0, 0, 4), (0, 0, 0, 4), 0),
        ([0, 200, 0, 200], (0, 0, 0, 4), (0, 0, 0, 4), 1),
    ],
)
def test_blinds_go_to_the_players_who_are_dealt_in(stacks, blinds, bets, opener):
    table = pe.Table(stacks, blinds=blinds)
    assert (table.bets, table.to_act) == (bets, opener)


def fold_out(table):
    while not table.done:
        table.fold()
    return table


def test_a_button_blind_outlasts_a_bust_and_a_rebuy():
    table = pe.Table([200] * 4, blinds=(0, 0, 0, 4), ante=4, game="shortdeck")
    for stacks, bets in [([9, 0, 9, 9], (8, 0, 4, 4)), ([9, 0, 9, 0], (4, 0, 8, 0)), ([9] * 4, (4, 4, 4, 8))]:
        table = pe.Table.from_dict(fold_out(table).to_dict()).next_hand(stacks)
        assert table.bets == bets


def test_nobody_posts_the_big_blind_twice_running(rng):
    table = fold_out(pe.Table([100] * 3)).next_hand([100, 100, 0])
    assert (table.button, table.bets) == (1, (2, 1, 0))
    table = pe.Table([100] * 6)
    for _ in range(500):
        last, stacks = table.bets.index(2), [rng.choice([0, 100]) for _ in range(6)]
        for seat in rng.sample(range(6), 2):
            stacks[seat] = 100
        table = fold_out(table).next_hand(stacks)
        assert table.bets.index(2) != last


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha8"])
def test_random_play_ends_conserves_chips_and_leaks_nothing(rng, game, limit):
    for _ in range(60):
        table, stacks = random_table(rng, game, limit)
        for _ in range(300):
            if table.done:
                break
            assert sum(table.stacks) + table.pot == sum(stacks) and min(table.stacks) >= 0
            saved = json.loads(json.dumps(table.to_dict()))
            assert pe.Table.from_dict(saved).view(table.to_act) == table.view(table.to_act)
            random_move(rng, table)
            seat = rng.randrange(len(stacks))
            open_seats = {seat, *(action.seat for action in table.actions if action.kind == "show")}
            allowed = {*table.board, *(card for other in open_seats for card in table.holes[other])}
            seen = re.findall(r"\b[2-9TJQKA][cdhs]\b", json.dumps(table.view(seat)) + repr(table))
            assert set(naive.cards("".join(seen))) == allowed
        assert table.done and sum(table.stacks) + table.settlement.rake == sum(stacks)
        assert pickle.loads(pickle.dumps(table)).settlement == table.settlement
        mucks, rake = [action.seat for action in table.actions if action.kind == "muck"], table.to_dict()["rake"]
        again = pe.settle(table.bets, table.holes, table.board, game=game, folded=table.folded, antes=table.antes,
                          button=table.button, muck_order=mucks, rake=rake and pe.Rake(**rake))  # fmt: skip
        assert again.payouts == table.settlement.payouts


def test_copy_and_resample():
    table = play(pe.Table([100] * 3, game="omaha", hole_count=6, seed=1), "c c k")
    twin = play(table.copy(), "98 c c")
    assert not table.done and play(table.copy(), "98 c c").board == twin.board
    others = [table.resample(1, seed) for seed in range(200)]
    assert all(other.view(1) == table.view(1) for other in others)
    assert {card for other in others for card in other.holes[0]} == set(range(52)) - {*table.holes[1], *table.board}
    assert table.resample(1, 5).holes == others[5].holes
    assert len({play(other, "98 c c").board for other in others}) > 100


@pytest.mark.parametrize("is_resampled", [False, True])
def test_resampling_with_the_seed_that_dealt_tells_nothing(is_resampled):
    kept = 0
    for seed in range(600):
        table = pe.Table([100] * 3, seed=seed)
        table = pe.Table.from_dict(table.resample(2, seed).to_dict()) if is_resampled else table
        kept += table.resample(2, seed).holes[0][0] // 4 == table.holes[0][0] // 4
    assert 25 < kept < 70  # one in 13 is 46


def test_resampling_does_not_depend_on_hidden_cards():
    tables = [pe.Table([100] * 2, holes=["AsKs", other], seed=seed) for seed, other in enumerate(["QdQc", "7h2c"])]
    assert tables[0].resample(0, 1).to_dict() == tables[1].resample(0, 1).to_dict()


def test_amounts_may_be_text_as_a_view_writes_them():
    table = pe.Table(["20.00", "20.00"], blinds=("0.10", "0.20"))
    table.raise_to(table.view(1)["legal"]["min_raise_to"])
    assert table.view(0)["bets"] == ["0.20", "0.40"]
    assert fold_out(table).next_hand(["5", "7.50"]).view(0)["stacks"] == ["4.90", "7.30"]


@pytest.mark.parametrize(
    ("stacks", "options", "cause"),
    [
        ([100, 0], {}, "2 players"),
        ([100] * 11, {}, "at most 10"),
        ([100] * 8, {"game": "omaha", "hole_count": 6}, "deck is too small"),
        ([100] * 2, {"game": "razz"}, "no board"),
        ([100] * 2, {"limit": "spread"}, "unknown limit"),
        ([100] * 2, {"blinds": (2, 1)}, "must rise"),
        ([100] * 2, {"holes": ["AsKs", "AsQd"]}, "seat 1: As appears twice"),
    ],
)
def test_bad_setups(stacks, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.Table(stacks, **options)


def test_each_kind_of_ante_changes_by_itself_and_then_lasts():
    table, pots = pe.Table([200] * 4), []
    for change in [
        {"big_blind_ante": 2},
        {},
        {"big_blind_ante": 0},
        {"big_blind_ante": 5},
        {"ante": 1},
        {},
        {"ante": 0},
    ]:
        table = play(table, "f f f").next_hand(**change)
        pots.append(table.pot - 3)
    assert pots == [2, 2, 0, 5, 9, 9, 5]
