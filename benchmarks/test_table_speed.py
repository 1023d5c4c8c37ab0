"""Six-seat self-play, a server, and sites' histories. Times are for each hand, unless they say otherwise."""

import random
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import pokereval as pe

CASES = Path(__file__).parents[1] / "tests/cases"


# Every player raises the least if its luck is above RAISES, folds to a bet if it is below FOLDS, and otherwise calls.
RAISES, FOLDS = 0.85, 0.3


def with_tables(count=8192, steps=300):
    """Each way to play gives the hands that it finished and the actions that it took."""
    rng, tables, hands = np.random.default_rng(1), pe.Tables(count, [200] * 6, seed=1), 0
    for _ in range(steps):
        luck = rng.random(count, np.float32)
        folding = (luck < FOLDS) & (tables.to_call > 0)
        _, done = tables.step((luck > RAISES) * tables.min_raise_to - folding, workers=1)
        hands += np.count_nonzero(done)
    return hands, count * steps


def with_one_table(hands=1000):
    rng, actions = random.Random(1), 0
    for seed in range(hands):
        table = pe.Table([200] * 6, seed=seed)
        while not table.done:
            legal, luck, actions = table.legal, rng.random(), actions + 1
            if luck > RAISES and legal.min_raise_to:
                table.raise_to(legal.min_raise_to)
            else:
                table.check() if legal.can_check else table.fold() if luck < FOLDS else table.call()
    return hands, actions


def with_open_spiel(hands=1000):
    rules = {
        "betting": "nolimit", "bettingAbstraction": "fullgame", "numPlayers": 6, "stack": " ".join(["200"] * 6),
        "blind": "1 2 0 0 0 0", "numRounds": 4, "firstPlayer": "3 1 1 1", "numRanks": 13, "numSuits": 4,
        "numHoleCards": 2, "numBoardCards": "0 3 1 1",
    }  # fmt: skip
    game = pytest.importorskip("pyspiel").load_game("universal_poker", rules)
    rng, actions, fold, call = random.Random(1), 0, 0, 1
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()  # in rising order: cards, or the fold, the call and each raise
            if state.is_chance_node():
                move = rng.choice(legal)
            else:
                luck, actions = rng.random(), actions + 1
                if luck > RAISES and legal[-1] > call:
                    move = legal[legal.index(call) + 1]
                else:
                    move = fold if luck < FOLDS and legal[0] == fold else call
            state.apply_action(move)
    return hands, actions


@pytest.mark.parametrize("play", [with_tables, with_one_table, with_open_spiel])
def test_self_play(measure, play):
    hands, actions = play()
    measure("self-play", f"{play.__name__}, {actions / hands:.1f} actions a hand", play, hands, 10)


@pytest.mark.parametrize("name", ["observe", "choices", "moves"])
def test_what_an_agent_reads(measure, name):
    tables = pe.Tables(4096, [200] * 6, seed=1)
    for _ in range(14):
        tables.step(pe.Tables.CALL)
    read = partial(tables.observe, tables.observe(), 1) if name == "observe" else getattr(tables, name)
    measure("self-play, for each table", name, read, len(tables), 200)


@pytest.mark.parametrize("views", ["none", "since the last", "whole"])
def test_a_server(measure, views):
    def serve(hands=20):
        for seed in range(hands):
            table, since = pe.Table([200] * 6, seed=seed), 0
            while not table.done:
                table.act(table.to_act, "check" if table.legal.can_check else "call", turn=table.turn)
                sent = [table.view(seat, since=since) for seat in range(0 if views == "none" else 6)]
                since = sent[0]["next_event"] if views == "since the last" else 0
        return table.turn * hands

    measure("a server, for each action", f"six views: {views}", serve, serve(), 5)


def write_hands(path, count):
    """One hand in twenty is all-in before the river. The others are checked down."""
    all_in = (CASES / "pokerstars.txt").read_text().split("\n\n\n")[0]
    all_in = all_in.replace("Dee: posts small & big blinds $1.50\n", "").replace("Dee: checks", "Dee: calls $1")
    all_in = all_in.replace("Cyd: folds\nBob: calls $3.50", "Bob: calls $3.50\nCyd: folds").replace(
        "$82.50 | Rake $2.50", "$82 | Rake $2"
    )
    all_in = all_in.replace("Seat 4: Away ($100 in chips) is sitting out\n", "").replace("1,020.50", "1020")
    all_in = all_in.replace("3:30:00 CET [2024/07/01 21:30:00 ET]", "21:30:00 ET")
    checks = "Bob: checks\nAnn: checks\n"
    plain = (
        all_in[: all_in.index("Bob: bets")]
        + checks
        + all_in[all_in.index("*** TURN") :].replace("$80", "$8").replace("$82", "$10")
    )
    plain = plain.replace("*** RIVER", checks + "*** RIVER").replace("*** SHOW DOWN", checks + "*** SHOW DOWN")
    with path.open("w") as file:
        file.writelines(
            (plain if number % 20 else all_in).replace("#1001", f"#{number}") + "\n\n\n" for number in range(count)
        )
    return path


def test_pokerkit(measure, tmp_path):
    histories = pytest.importorskip("pokerkit").HandHistory
    text = write_hands(tmp_path / "hands.txt", 200).read_text()
    stacks = measure(
        "histories", "PokerKit", lambda: [list(hand)[-1].stacks for hand in histories.from_pokerstars(text)], 200, 3
    )
    assert len(stacks) == 200


@pytest.mark.parametrize(("count", "workers"), [(100_000, 1), (100_000, 2)])
def test_results(measure, tmp_path, count, workers):
    path, name = write_hands(tmp_path / "hands.txt", count), f"results of {count:,} hands, workers={workers}"
    table = measure("histories", name, lambda: pe.histories.results(path, workers=workers), count, 1)
    assert table["status"].to_pylist() == ["matched"] * 4 * count


def test_the_size_of_results(record, tmp_path):
    path, start = write_hands(tmp_path / "hands.txt", 10_000), time.perf_counter()
    size = pe.histories.results(path, workers=1).nbytes / 10_000
    record("histories", "results of 10,000 hands, once", (time.perf_counter() - start) / 10_000, f"{size:.0f} bytes")
