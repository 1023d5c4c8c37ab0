"""What a learning agent reads: each array of Tables against the same worked out from one player's view."""

import copy
import pickle
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import naive
import pokereval as pe
from playing import card_room_table, play, random_actions, random_move

STREETS = ["preflop", "flop", "turn", "river"]


def board_entries(names):
    cards = naive.cards("".join(names))
    entries = [card in cards for card in range(52)]
    for card in (cards + [None] * 5)[3:5]:
        entries += [0] * 5 if card is None else [(card // 4 + 1) / 13, *(card % 4 == suit for suit in range(4))]
    return entries


def naive_observation(view, big_blind, has_two_boards=False):
    """The layout in the manual, from nothing but what the seat is shown."""
    own, seats, unit = view["seat"], len(view["stacks"]), 100 * big_blind
    entries = [card in naive.cards("".join(view["holes"][own])) for card in range(52)] + board_entries(view["board"])
    entries += [view["street"] == street for street in STREETS] + [view["pot"] / unit]
    entries += [((view["legal"] or {}).get(key) or 0) / unit for key in ("to_call", "min_raise_to", "max_raise_to")]
    dealt = [event["seat"] for event in view["events"] if event["kind"] == "deal"]
    for seat in [*range(own, seats), *range(own)]:
        place = (dealt.index(seat) + 1) / len(dealt) if seat in dealt else 0
        put_in = view["bets"][seat] + view["antes"][seat]
        entries += [view["stacks"][seat] / unit, put_in / unit, not view["folded"][seat], place]
        events = [[e for e in view["events"] if (e["seat"], e["street"]) == (seat, street)] for street in STREETS]
        entries += [
            sum(e["amount"] for e in some if e["kind"] in ("blind", "post", "call", "raise")) / unit for some in events
        ]
        entries += [min(sum(e["kind"] == "raise" for e in some), 3) for some in events]
    return np.array(entries + (board_entries([*view["boards"], []][1]) if has_two_boards else []), float)


def naive_choices(view, fractions):
    legal, pot = view["legal"], view["pot"] + view["legal"]["to_call"]
    bet, least, most = (
        view["street_bets"][view["seat"]] + legal["to_call"],
        legal["min_raise_to"],
        legal["max_raise_to"],
    )
    raises = [min(max(bet + int(part * pot), least), most) if most else 0 for part in [*fractions, 10**30]]
    is_new = [bool(total) and total not in raises[:column] for column, total in enumerate(raises)]
    return [-1, 0, *raises], [not legal["can_check"], True, *is_new]


def naive_moves(view, last):
    codes = {"fold": -1, "check": 0, "call": 0}
    moves = [
        [one["seat"], STREETS.index(one["street"]), codes.get(one["kind"], one["amount"])] for one in view["actions"]
    ]
    return (moves[-last:] + [[-2] * 3] * last)[:last]


def check_against_views(tables, big_blind, steps, has_two_boards=False):
    rng = np.random.default_rng(1)
    given, meant = (
        (1.5, 1 / 3, 0.29, 0, Decimal("0.29"), 1000),
        (Fraction(3, 2), Fraction(1, 3), *[Fraction(29, 100), 0, Fraction(29, 100)], 1000),
    )
    for _ in range(steps):
        seen, (actions, legal), moves = tables.observe(), tables.choices(given), tables.moves(5)
        for i in range(len(tables)):
            view = tables.table(i).view(int(tables.to_act[i]))
            np.testing.assert_allclose(seen[i], naive_observation(view, big_blind, has_two_boards), 1e-6)
            assert (actions[i].tolist(), legal[i].tolist()) == naive_choices(view, meant)
            assert moves[i].tolist() == naive_moves(view, 5)
        picked = actions[np.arange(len(tables)), rng.integers(0, 9, len(tables))]
        tables.step(picked if rng.random() < 0.1 else random_actions(rng, tables))


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([200] * 6, {}),
        ([200, 31], {"limit": "fixed-limit", "game": "shortdeck"}),
        ([90, 0, 3, 200, 40], {"limit": "pot-limit", "game": "omaha", "hole_count": 6, "ante": 1, "big_blind_ante": 2}),
        ([[50, 60, 0, 9, 1] * 2, [0, 70, 70, 0, 0] * 2] * 3, {"blinds": (1, 2, 4)}),
        ([2**61, 2**61 + 5, 3**33], {"blinds": (1, 2, 10**13 + 7)}),
    ],
)
def test_all_follows_from_the_view_of_the_seat_to_act(stacks, options):
    check_against_views(pe.Tables(6, stacks, seed=1, **options), 2, 50)


@pytest.mark.sanitize
def test_copies_of_a_hand_know_its_past(rng):
    checked = 0
    while checked < 25:
        table = card_room_table(rng, "holdem", "no-limit")
        for _ in range(rng.randrange(9)):
            if not table.done:
                table.leave(rng.randrange(3)) if rng.random() < 0.1 else random_move(rng, table)
        saved = table.to_dict()
        if saved["chip"] == 1 and not table.done and not table.show_order and sorted(saved["stacks"])[-2] > 12:
            tables = pe.Tables.from_table(table, 2, seat=table.to_act, seed=1)
            check_against_views(tables, saved["least_bets"][0], 8, saved["boards"] == 2)
            checked += 1


def test_raises_are_counted_up_to_three():
    tables = pe.Tables(1, [200] * 2)
    for _ in range(9):
        tables.step(tables.min_raise_to)
    check_against_views(tables, 2, 1)


@pytest.mark.parametrize("boards", [1, 2])
def test_an_observation_does_not_change_with_any_hidden_card(rng, boards):
    for seed in range(15):
        table = pe.Table([200] * 4, game="omaha", boards=boards, seed=seed)
        while not table.done:
            # Every card that the seat cannot see differs among these, those of folded hands and of the deck too.
            copies = pe.Tables.from_table(table, 50, seat=table.to_act, seed=seed)
            other = (table.to_act + 1) % 4
            assert len(np.unique(copies.holes[:, other], axis=0)) > 45
            assert all((array == array[0]).all() for array in (copies.observe(), *copies.choices(), copies.moves()))
            random_move(rng, table)


def test_dealt_tables_that_show_the_same_cards_look_the_same():
    tables = pe.Tables(20_000, [200] * 6, seed=1)
    seen, own = tables.observe(), np.sort(tables.hole)
    _, first, group = np.unique(pe.combo_index(own), return_index=True, return_inverse=True)
    assert (seen == seen[first][group]).all() and len(np.unique(seen[first], axis=0)) == 1326


@pytest.mark.sanitize
def test_out_may_have_any_strides_and_workers_change_nothing():
    tables = pe.Tables(30_000, [40] * 2, seed=1)
    tables.step(random_actions(np.random.default_rng(1), tables))
    seen = tables.observe(workers=1)
    rows, width = seen.shape
    unaligned = np.ones(seen.nbytes + 1, np.uint8)[1:].view(np.float32).reshape(seen.shape)
    buffer = np.full((rows, 2, width), np.nan, np.float32)
    for out in (buffer[::-1, 1], np.ones((width, rows), np.float32).T, unaligned):
        assert tables.observe(out, workers=3) is out and np.array_equal(out, seen)
    assert np.isnan(buffer[:, 0]).all()
    with pytest.raises(pe.PokerError, match=r"out must be float32 with shape \(30000, 146\)"):
        tables.observe(seen.astype(float))


@pytest.mark.parametrize(
    "fractions", [[-0.5], [np.nan], [np.inf], [Decimal("nan")], [True], ["1"], [None], [1] * 101, 0.5, [[1]]]
)
def test_fractions_that_are_refused(fractions):
    with pytest.raises((pe.PokerError, TypeError), match="fraction"):
        pe.Tables(1, [200] * 2).choices(fractions)


def test_the_least_and_the_most_that_can_be_asked():
    tables = pe.Tables(2, [200] * 2)
    assert tables.choices(())[0].tolist() == [[-1, 0, 200]] * 2 and tables.moves(0).shape == (2, 0, 3)
    odd = [np.float16(0.75), Decimal("1e-99999999"), Fraction(1, 10**5000), np.int64(2)]
    assert tables.choices(odd)[0][0, 2:-1].tolist() == [5, 4, 4, 10]
    assert pe.Tables(1, [10**9] * 2, blinds=(1, 2), ante=10**8 - 2).choices([np.float32(0.29)])[0][0, 2] == 58_000_002
    with pytest.raises(pe.PokerError, match="limit of 10,000 moves"):
        tables.moves(10**12)


ENVIRONMENTS = [
    {},
    {"stacks": [30, 0, 200, 5], "fractions": [1 / 3], "game": "omaha8", "limit": "pot-limit", "rake": pe.Rake(5)},
    {"stacks": [10**9] * 9, "fractions": (), "limit": "fixed-limit", "ante": 1},
]


@pytest.fixture
def env():
    pytest.importorskip("pettingzoo")
    return pe.pettingzoo.env


@pytest.mark.parametrize("options", ENVIRONMENTS)
def test_pettingzoo_passes_the_environment(env, options):
    from pettingzoo.test import api_test, seed_test

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Older releases warn of every environment that has an action mask, unless it is on their own list.
        warnings.filterwarnings("ignore", "Observation (space for each agent probably|is not a NumPy array)")
        api_test(env(**options), num_cycles=300)
    seed_test(lambda: env(**options))


def test_each_agent_sees_its_own_view_and_is_paid_its_net(env, rng):
    game = env([30, 0, 200, 50])
    game.reset(seed=1)
    for _ in range(30):
        table, paid = game.unwrapped._tables.table(0), {}
        for agent in game.agent_iter():
            seen, reward, is_over, _, _ = game.last()
            if is_over:
                paid[agent] = reward
                assert not seen["action_mask"].any()
                game.step(None)
                continue
            for seat in (0, 2, 3):
                other = game.observe(f"player_{seat}")
                assert other["observation"] == pytest.approx(naive_observation(table.view(seat), 2), rel=1e-6)
                assert other["action_mask"].any() == (seat == table.to_act)
            actions, legal = naive_choices(table.view(table.to_act), (Fraction(1, 2), 1))
            assert seen["action_mask"].tolist() == legal
            game.step(picked := rng.choice(np.flatnonzero(legal)))
            play(table, {-1: "f", 0: "k" if table.legal.can_check else "c"}.get(actions[picked], str(actions[picked])))
        assert paid == {f"player_{seat}": table.settlement.net[seat] for seat in (0, 2, 3)}
        game.reset()


def test_the_button_moves_with_each_episode_and_with_the_seed(env):
    game, openers = env(), []
    for _ in range(4):
        game.reset()
        openers.append(game.agent_selection)
        game.step(0)
    assert openers == ["player_1", "player_0"] * 2
    assert 10 < sum(game.reset(seed=seed) or game.agent_selection == "player_0" for seed in range(40)) < 30


@pytest.mark.parametrize("action", [None, -1, 5, 3, 1.0, "1", 2**70])
def test_an_action_outside_the_mask_is_refused(env, action):
    game = env(limit="fixed-limit", render_mode="ansi")
    game.reset()
    before = game.render()
    with pytest.raises(pe.IllegalAction, match=r"its action mask allows \[0, 1, 2\]"):
        game.step(action)
    assert game.render() == before


def test_an_environment_takes_any_integer_and_names_bad_fractions(env):
    game = env()
    game.reset()
    game.step(np.uint64(0))
    assert game.rewards == {"player_0": 1, "player_1": -1}
    with pytest.raises(TypeError, match="fractions must be numbers"):
        env(fractions=0.5)


def test_an_environment_pickles_and_copies(env):
    game = env()
    game.reset()
    game.step(2)
    games = [game, copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for one in games:
        one.step(4)
        one.step(1)
    assert games[0].rewards == games[1].rewards == games[2].rewards and all(game.terminations.values())


def test_copies_of_a_new_environment_deal_different_cards(env):
    def deals(game):
        return [game.reset() or game.observe("player_0")["observation"][:52].tolist() for _ in range(5)]

    game = env()
    assert deals(copy.deepcopy(game)) != deals(copy.deepcopy(game))
    game.reset()
    assert deals(copy.deepcopy(game)) == deals(copy.deepcopy(game))
