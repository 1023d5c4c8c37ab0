"""The compiled referee against the oracle, a card room's rules, and what a client is given."""

import json
import pickle
import random

import pytest

import pokereval as pe
from oracle import Betting
from playing import card_room_table, play, random_move

GAMES_AND_LIMITS = [
    (game, limit)
    for game in ("holdem", "shortdeck", "omaha", "omaha8")
    for limit in ("no-limit", "pot-limit", "fixed-limit")
]
TO_THE_SEAT = ("refund", "award")


def check_payout(table, oracle, setup):
    seats, amounts = range(len(setup.seating.stacks)), setup.house.chip.amounts
    house, button = setup.house, setup.seating.button
    terms = {"antes": amounts(oracle.dead), "button": button, "chip": house.chip.size, "game": house.game.name}
    holes = [list(table.holes[seat]) if seat in oracle.live else None for seat in seats]
    folded = [seat not in oracle.live for seat in seats]
    if len(table.boards) == 1 and len(oracle.live) > 1:
        paid = pe.settle(
            amounts(oracle.bets), holes, list(table.board), folded=folded, rake=setup.house.rake, **terms
        ).payouts
        assert paid == table.settlement.payouts
    assert table.stacks == tuple(map(sum, zip(amounts(oracle.stacks), table.settlement.payouts, strict=True)))
    assert sum(table.stacks) + table.settlement.rake == sum(amounts(setup.seating.stacks))


@pytest.mark.parametrize(("game", "limit"), GAMES_AND_LIMITS)
def test_random_play_agrees_with_the_oracle_at_every_step(rng, game, limit):
    for _ in range(250):
        table = card_room_table(rng, game, limit, auto_show=True)
        setup = table._play.setup
        oracle, amounts = Betting(setup), setup.house.chip.amounts
        oracle.deal_on()
        while (seat := oracle.to_act) is not None:
            bounds = (None, None) if oracle.why_no_raise(seat) else oracle.raise_bounds(seat)
            legal = table.legal
            assert (table.to_act, table.stacks, table.bets) == (seat, amounts(oracle.stacks), amounts(oracle.bets))
            assert (legal.to_call, table.pot) == amounts([oracle.to_call(seat), oracle.pot])
            assert (legal.min_raise_to, legal.max_raise_to) == (amounts(bounds) if bounds[0] else bounds)
            if (luck := rng.random()) < 0.03:
                table.leave(seat := rng.choice([other for other in oracle.live if oracle.stacks[other]]))
                oracle.fold(seat)
            elif luck < 0.15:
                table.fold()
                oracle.fold(seat)
            elif luck < 0.45 and bounds[0]:
                total = rng.choice([*bounds, min(bounds[0] + 1, bounds[1])])
                table.raise_to(setup.house.chip.amount(total))
                oracle.raise_to(seat, total)
            else:
                table.check() if legal.can_check else table.call()
                oracle.call(seat)
            if len(oracle.live) == 1:
                break
            oracle.deal_on()
        assert table.done
        check_payout(table, oracle, setup)


@pytest.mark.parametrize(("game", "limit"), GAMES_AND_LIMITS[::2])
def test_a_client_that_applies_events_arrives_at_the_stacks(rng, game, limit):
    for _ in range(60):
        table = card_room_table(rng, game, limit)
        stacks, applied = list(table._play.setup.house.chip.amounts(table._play.setup.seating.stacks)), ()
        while True:
            events = table.events
            assert events[: len(applied)] == applied
            for event in events[len(applied) :]:
                if event.seat is not None:
                    stacks[event.seat] += event.amount if event.kind in TO_THE_SEAT else -event.amount
            applied = events
            assert tuple(stacks) == table.stacks
            if table.done:
                break
            random_move(rng, table)
            if rng.random() < 0.1:
                table = rng.choice(
                    [pe.Table.from_dict(json.loads(json.dumps(table.to_dict()))), pickle.loads(pickle.dumps(table))]
                )


def given_to(seat, table):
    given = [
        table.view(seat),
        json.loads(pe.histories.dumps(table, seat=seat))["ohh"]["rounds"],
        pe.phh.dumps(table, seat=seat),
    ]
    if not table.done and not table.show_order:
        copies = pe.Tables.from_table(table, 3, seat=seat, seed=1)
        given += [[copies.table(i).holes[other] for other in range(4)] for i in range(3)]
    return given


def test_nothing_given_to_a_seat_depends_on_hidden_cards(rng):
    changed = 0
    for seed in range(60):
        table, seat = pe.Table([30, 9, 30, 20], seed=seed, auto_show=False), seed % 4
        while True:
            twin = pickle.loads(pickle.dumps(table))
            state = twin._play
            visible = [*state.board_places(state.street), *map(state.hole_places, [seat, *state.shown])]
            hidden = [place for place in range(52) if not any(place in places for places in visible)]
            state.put_cards(hidden, state.cards_at(rng.sample(hidden, len(hidden))))
            changed += twin.holes[(seat + 1) % 4] != table.holes[(seat + 1) % 4]
            assert given_to(seat, twin) == given_to(seat, table)
            if table.done:
                break
            random_move(rng, table)
    assert changed > 200


def test_posts_are_live_and_dead_posts_are_not():
    table = pe.Table([100] * 5, button=0, posts={4: 2}, dead_posts={4: 1})
    assert (table.pot, table.stacks) == (6, (100, 99, 98, 100, 97))
    assert play(table, "c").legal.can_check


def test_a_bomb_pot_starts_on_the_flop_of_each_board():
    table = pe.Table([100] * 3, button=0, bomb_pot=5, boards=2, game="omaha")
    assert (table.pot, table.to_act, [len(board) for board in table.boards]) == (15, 1, [3, 3])
    assert len({card for board in table.boards for card in board}) == 6


def test_all_in_hands_are_shown_before_the_runs():
    table = play(pe.Table([50, 50], auto_show=False, seed=3), "c k")
    table.run_it(3)
    kinds = [event.kind for event in play(table, "48 c").events]
    assert kinds[kinds.index("show") :][:8] == ["show"] * 2 + ["board"] * 6
    assert (
        len({board[:3] for board in table.boards}) == 1 and len({card for board in table.boards for card in board}) == 9
    )
    with pytest.raises(pe.IllegalAction, match="the betting has closed"):
        table.run_it(2)


def test_an_ante_alone_sets_the_least_bet():
    table = pe.Table([50] * 3, blinds=(0, 0), ante=4, button=0)
    assert (table.to_act, table.legal.can_check, table.legal.min_raise_to) == (1, True, 4)


def test_no_flop_no_drop():
    rake = pe.Rake(10, no_flop_no_drop=True)
    assert play(pe.Table([90, 90], rake=rake), "20 40 f").settlement.rake == 0
    assert play(pe.Table([90, 90], rake=rake), "20 c 5 f").settlement.rake == 4


def test_the_big_blind_moves_one_player_at_a_time_with_a_dead_button():
    rng, table = random.Random(5), pe.Table([100] * 6, dead_button=True)
    for _ in range(300):
        last = next(event.seat for event in table.events if event.kind == "blind" and event.amount == 2)
        while not table.done:
            table.fold()
        stacks = [100 * (rng.random() < 0.7) for _ in range(6)]
        stacks = stacks if sum(stacks) >= 200 else [100] * 6
        table = table.next_hand(stacks)
        blinds = {event.amount: event.seat for event in table.events if event.kind == "blind"}
        assert blinds[2] == next(seat % 6 for seat in range(last + 1, last + 7) if stacks[seat % 6])
        assert sum(stacks) == 200 or blinds.get(1) == (last if stacks[last] else None)


def test_leaving_and_revealing():
    table = play(pe.Table([10, 50, 50], button=0), "10")
    table.leave(0)
    table.leave(2)
    assert (table.folded, table.to_act) == ((False, False, True), 1)
    with pytest.raises(pe.IllegalAction, match="not over"):
        table.reveal(2)
    table.fold()
    assert table.view(1)["holes"][0] is None
    table.reveal(0)
    assert table.view(1)["holes"][0] == table.view(0)["holes"][0]


def test_pots_hold_the_streets_that_are_finished():
    table = play(pe.Table([10, 50, 50], button=0), "10 20")
    assert table.pots == ()
    assert [(pot.amount, pot.eligible) for pot in play(table, "c 5").pots] == [(30, (0, 1, 2)), (20, (1, 2))]
