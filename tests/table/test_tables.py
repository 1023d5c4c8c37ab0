"""Many tables a call."""

import copy
import os
import pickle
import signal
import threading
import time
import tracemalloc

import numpy as np
import pytest

import pokereval as pe
from playing import play, random_actions, state_of
from pokereval._base.threads import run_chunks
from pokereval._table import plays

pytestmark = pytest.mark.sanitize


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.parametrize(
    ("game", "hole_count", "is_shared"),
    [("holdem", 2, False), ("shortdeck", 2, True), ("omaha", 5, True), ("omaha8", 4, False)],
)
def test_each_step_is_that_of_one_table(game, hole_count, is_shared, limit):
    rng = np.random.default_rng(1)
    starts = np.column_stack([rng.integers(12, 60, (12, 2)), rng.integers(0, 9, (12, 3))])
    terms = {"blinds": (1, 2, 4), "ante": 1, "big_blind_ante": 2, "rake": pe.Rake(5, 3)}
    starts = [30, 0, 3, 50, 8] if is_shared else starts
    tables, hands = pe.Tables(12, starts, game=game, hole_count=hole_count, limit=limit, seed=1, **terms), 0
    for _ in range(60):
        singles, actions = [tables.table(i) for i in range(12)], random_actions(rng, tables)
        for i, table in enumerate(singles):
            legal = table.legal
            assert (table.to_act, table.pot, list(table.stacks)) == (
                tables.to_act[i],
                tables.pot[i],
                tables.stacks[i].tolist(),
            )
            assert (legal.to_call, legal.min_raise_to or 0) == (tables.to_call[i], tables.min_raise_to[i])
            assert [list(hole or [pe.NO_CARD] * len(tables.hole[i])) for hole in table.holes] == tables.holes[
                i
            ].tolist()
            assert (list(table.folded), table.button) == (tables.folded[i].tolist(), tables.button[i])
            assert list(table.holes[table.to_act]) == tables.hole[i].tolist()
            assert [*table.board, *[pe.NO_CARD] * 5][:5] == tables.board[i].tolist()
            play(table, "f" if actions[i] < 0 else str(actions[i]) if actions[i] else "k" if legal.can_check else "c")
        net, done = tables.step(actions)
        assert done.tolist() == [table.done for table in singles]
        assert net.tolist() == [list(table.settlement.net) if table.done else [0] * 5 for table in singles]
        hands += done.sum()
    assert hands > 30


def test_results_do_not_depend_on_workers():
    ends = []
    for workers in (1, 3):
        rng, tables = np.random.default_rng(2), pe.Tables(40_000, [40] * 3, seed=2)
        total = sum(tables.step(random_actions(rng, tables), workers=workers)[0] for _ in range(12))
        ends.append((total.tolist(), pickle.dumps(tables)))
    assert ends[0] == ends[1] and not total.sum(axis=1).any() and total.any()


def test_an_illegal_action_changes_no_table():
    tables = pe.Tables(9, [100] * 3, seed=1)
    before = state_of(tables)
    with pytest.raises(pe.IllegalAction, match="may fold, call 2, or raise to 4 up to 100") as caught:
        tables.step([0, 0, -1, 4, 0, 0, 3, 0, 101])
    assert caught.value.index == (6,) and state_of(tables) == before
    with pytest.raises(ValueError, match="read-only"):
        tables.stacks[0, 0] = 1


@pytest.mark.parametrize("stacks", [[2**62, 2**62], [2, 100], [100], [1.5, 100], [-1, 100, 100]])
def test_stacks_that_are_refused(stacks):
    with pytest.raises(pe.PokerError):
        pe.Tables(2, stacks)


@pytest.mark.kernel
def test_rollouts_come_to_the_equity():
    table = play(pe.Table([50, 50], button=0, seed=4), "c k 48")
    copies = pe.Tables.from_table(table, 40_000, seat=0, seed=1)
    assert (copies.hole == table.holes[0]).all() and (copies.board[:, :3] == table.board).all()
    net, done = copies.step(np.full(40_000, pe.Tables.CALL))
    assert done.all() and abs(net[:, 0].mean() - (100 * pe.equity_against(table.holes[0], table.board) - 50)) < 1


@pytest.mark.parametrize("order", "<>")
def test_the_largest_unsigned_number_does_not_wrap_round(order):
    largest = np.array([2**64 - 1], f"{order}u8")
    with pytest.raises(pe.IllegalAction, match=f"cannot raise to {2**64 - 1}"):
        pe.Tables(1, [200] * 2).step(largest)
    with pytest.raises(pe.PotError, match="the button is at seat"):
        pe.settle_many([[1, 1]], [["AsAd", "KsKd"]], "2c3d9hJsQs", button=largest)


def test_exactly_the_actions_within_the_bounds_are_legal():
    for action in [-(2**63), -2, -1, 0, 1, 3, 4, 100, 101, 2**63 - 1]:
        tables = pe.Tables(3, [100] * 3)
        if action in (-1, 0, 4, 100):
            tables.step([0, action, 0])
        else:
            with pytest.raises(pe.IllegalAction, match="table 1"):
                tables.step([0, action, 0])


@pytest.mark.parametrize(
    ("n", "options", "cause"),
    [
        (10**7, {"game": "razz"}, "no board"),
        (10**7, {"blinds": (1, 200)}, "two seats must have more"),
        (10**7, {"seed": -1}, "seed must be at least 0"),
        (10**15, {}, "limit of 100,000,000 tables"),
        (2**70, {}, "limit of 100,000,000 tables"),
    ],
)
def test_arguments_are_checked_before_anything_large_is_allocated(n, options, cause):
    pe.Tables(1, [200] * 6)
    tracemalloc.start()
    try:
        with pytest.raises(pe.PokerError, match=cause):
            pe.Tables(n, [200] * 6, **options)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_tables_that_do_not_fit_in_memory_say_so(monkeypatch):
    table = pe.Table([200] * 6)

    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr(np, "zeros", refuse)
    for make in (lambda: pe.Tables(10**8, [200] * 6), lambda: pe.Tables.from_table(table, 10**8, seat=0)):
        with pytest.raises(pe.PokerError, match="not enough memory for 100,000,000 tables"):
            make()


def test_a_table_of_six_takes_under_790_bytes_through_a_whole_hand():
    pe.Tables(1, [200] * 6)
    tracemalloc.start()
    tables = pe.Tables(20_000, [200] * 6)
    for _ in range(24):
        tables.step(pe.Tables.CALL)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 20_000 * 500 < peak < 20_000 * 790


@pytest.mark.parametrize(("game", "lowest"), [("holdem", 0), ("shortdeck", 16)])
def test_deals_are_uniform_and_unrelated_to_the_last(game, lowest):
    tables, size = pe.Tables(40_000, [9] * 4, game=game, seed=1), 52 - lowest
    last = tables.holes.reshape(-1, 8) - lowest
    tables.reset()
    cards = tables.holes.reshape(-1, 8).astype(int) - lowest
    assert (np.diff(np.sort(cards)) > 0).all()
    pairs = [(cards[:, i], cards[:, j], size * (size - 1)) for i in range(8) for j in range(i)]
    for first, second, ways in [*pairs, (cards[:, 0], last[:, 0], size**2), (cards[1:, 0], cards[:-1, 0], size**2)]:
        counts = np.bincount(first * size + second)
        chi_squared = (counts**2).sum() * ways / len(first) - len(first)
        assert abs(chi_squared - ways) < 4.5 * (2 * ways) ** 0.5


def under_way(kind, n=40):
    """Tables at all stages of their hands."""
    rng = np.random.default_rng(3)
    if kind == "copied":
        table = pe.Table([60, 0, 50, 40, 30], game="omaha", boards=2, runs=2, posts={4: 2}, ante=1, seed=1)
        tables = pe.Tables.from_table(play(table, "c 6 c c c k"), n, seat=2, seed=1)
    elif kind == "uneven":
        stacks = np.column_stack([rng.integers(20, 10**12, (n, 2)), rng.integers(0, 3, (n, 4)) * 9])
        tables = pe.Tables(n, stacks, game="shortdeck", limit="pot-limit", ante=1, rake=pe.Rake(5, 3), seed=1)
    else:
        tables = pe.Tables(n, [40] * 3, limit="fixed-limit", blinds=(1, 2, 4), seed=1)
    for _ in range(6):
        tables.step(random_actions(rng, tables))
    return tables


def assert_play_alike(first, second, steps=40):
    rng = np.random.default_rng(4)
    for _ in range(steps):
        assert state_of(first) == state_of(second)
        actions = random_actions(rng, first)
        assert all(map(np.array_equal, first.step(actions), second.step(actions)))
    assert first.table(-1).to_dict() == second.table(-1).to_dict()


KINDS = ["even", "uneven", "copied"]


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda tables: pickle.loads(pickle.dumps(tables))])
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_plays_on_as_the_original_does(kind, twin_of):
    tables = under_way(kind)
    assert_play_alike(tables, twin_of(tables), 3)
    tables.reset(np.arange(40) % 3 == 0, stacks=[25] * tables.stacks.shape[1])
    assert_play_alike(tables, twin_of(tables))


def test_tables_without_a_seed_resume_too_and_differ_from_each_other():
    tables = pe.Tables(40, [30] * 2)
    assert_play_alike(tables, pickle.loads(pickle.dumps(tables)))
    assert not np.array_equal(pe.Tables(40, [30] * 2).holes, pe.Tables(40, [30] * 2).holes)


def test_a_long_hand_outgrows_its_log():
    tables = pe.Tables(2, [10**15] * 2, seed=1)
    totals = [10**12 * number for number in range(1, 300)]
    for total in totals:
        tables.step([total, pe.Tables.CALL])
    assert pickle.loads(pickle.dumps(tables)).moves(299)[0, :, 2].tolist() == totals
    assert [action.amount for action in tables.table(0).actions] == totals


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_pickle_is_refused_or_plays_legally(rng, kind):
    saved, refused = under_way(kind, 5).__getstate__(), 0
    for _ in range(300):
        key = rng.choice(sorted(saved))
        value = rng.choice([None, -1, 2, 10**30, b"", "x", [0], [999], {}])
        if isinstance(saved[key], bytes) and rng.random() < 0.8:
            value = bytearray(saved[key])
            value[rng.randrange(len(value))] = rng.choice([0, 1, 64, 128, 255, rng.randrange(256)])
        tables = pe.Tables.__new__(pe.Tables)
        try:
            tables.__setstate__(saved | {key: value})
        except pe.PokerError as error:
            refused += "pickle" in str(error)
            continue
        assert [tables.table(i).pot for i in range(5)] == tables.pot.tolist()
        assert_play_alike(tables, copy.copy(tables), 2)
    assert refused > 150


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("chunks_done", [0, 1, 3])
def test_a_step_that_is_interrupted_is_taken_back(monkeypatch, kind, chunks_done):
    def interrupted(work, total, *_):
        for start in [30, 0, 15][:chunks_done]:
            work(start, min(start + 15, total))
        raise KeyboardInterrupt

    tables, twin, rng = under_way(kind), under_way(kind), np.random.default_rng(5)
    for _ in range(15):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(plays, "run_chunks", interrupted)
            tables.step(random_actions(rng, tables))
        assert_play_alike(tables, twin, 1)


@pytest.mark.skipif(os.name == "nt", reason="sends a signal to its own process")
@pytest.mark.parametrize("workers", [1, 3])
def test_ctrl_c_moves_every_table_or_none(workers):
    tables, handler = pe.Tables(100_000, [200] * 2), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for _ in range(5):
            with pytest.raises(KeyboardInterrupt):
                threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()
                while True:
                    tables.step(pe.Tables.FOLD, workers=workers)
            assert len(np.unique(tables.button)) == len(np.unique(tables._plays.hands.hand_numbers)) == 1
    finally:
        signal.signal(signal.SIGINT, handler)


@pytest.mark.skipif(os.name == "nt", reason="sends a signal to its own process")
def test_no_helper_outlasts_a_job_that_is_interrupted_twice():
    started, ended = threading.Event(), []

    def work(start, stop):
        if threading.current_thread() is threading.main_thread():
            started.wait()
            raise KeyboardInterrupt
        started.set()
        time.sleep(0.1)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        time.sleep(0.1)
        ended.append(start)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_chunks(work, 2, 10**9, 2)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert len(ended) == 1


def test_a_signal_handler_cannot_save_half_a_step(monkeypatch):
    tables, twin = under_way("even"), under_way("even")
    with monkeypatch.context() as patch, pytest.raises(pe.PokerError, match="signal handler"):
        patch.setattr(plays, "run_chunks", lambda work, *_: (work(0, 15), pickle.dumps(tables)))
        tables.step(pe.Tables.CALL)
    assert_play_alike(tables, twin, 3)


def test_a_copy_keeps_attributes_that_were_added():
    tables = pe.Tables(2, [9, 9])
    tables.totals = [5]
    assert copy.deepcopy(tables).totals == pickle.loads(pickle.dumps(tables)).totals == [5]


@pytest.mark.parametrize("bad", [[-1, 99, 99], [2**62] * 3, [2, 2, 99], [0, 0, 99]])
@pytest.mark.parametrize("place", [0, 1])
def test_bad_stacks_name_their_table(bad, place):
    with pytest.raises(pe.PotError, match=f"^table {place}: ") as caught:
        pe.Tables(2, [bad if table == place else [99] * 3 for table in range(2)])
    assert caught.value.index == (place,)


def test_the_same_seed_does_not_give_a_later_hand_away():
    tables = pe.Tables.from_table(pe.Table([200] * 6), 1, seat=2, seed=7)
    tables.reset()
    copies = pe.Tables.from_table(tables.table(0), 1, seat=2, seed=7)
    copies.reset()
    assert (copies.holes != tables.holes).any()


def test_reset_deals_anew_where_it_is_asked_to():
    tables, where = under_way("even"), np.arange(40) % 2 == 0
    before = {name: np.array(values) for name, values in state_of(tables).items()}
    stacks = np.where(where[:, None], [[70, 80, 90]], -1)
    tables.reset(where, stacks=stacks)
    assert all(
        np.array_equal(np.array(values)[~where], before[name][~where]) for name, values in state_of(tables).items()
    )
    assert (tables.button == before["button"]).all() and (tables.pot[where] == 7).all()
    assert (tables.holes != before["holes"]).any(axis=(1, 2)).tolist() == where.tolist()
    for _ in range(10):
        assert (tables.stacks + tables.bets).sum(axis=1).tolist() == [240, 120] * 20
        tables.step(pe.Tables.FOLD)


def test_reset_can_change_who_is_seated():
    tables = pe.Tables(3, [50] * 4, blinds=(1, 2, 4))
    tables.reset(stacks=[50, 0, 50, 0])
    assert (tables.button.tolist(), tables.bets[0].tolist()) == ([2] * 3, [2, 0, 1, 0])
    assert (tables.holes[:, 1::2] == pe.NO_CARD).all()


@pytest.mark.parametrize(
    ("where", "stacks", "cause"),
    [
        ([0, 2], None, "where is a mask"),
        ([True] * 2, None, "where is a mask"),
        (None, [50] * 7, r"of shape \(8,\) or \(3, 8\)"),
        (None, [50.0] * 8, "whole chips"),
        ([False, True, True], [[0] * 8, [50, 50] + [0] * 6, [50] + [0] * 7], "table 2: two seats must have more"),
        (None, [50] * 8, "the deck is too small"),
    ],
)
def test_a_reset_that_is_refused_changes_no_table(where, stacks, cause):
    tables = pe.Tables(3, [50] * 4 + [0] * 4, game="omaha", hole_count=6)
    twin = copy.copy(tables)
    with pytest.raises(pe.PokerError, match=cause):
        tables.reset(where, stacks=stacks)
    assert_play_alike(tables, twin, 10)


def test_arrays_keep_their_values_and_new_ones_follow_the_play():
    tables, rng = pe.Tables(50, [200] * 3, seed=1), np.random.default_rng(1)
    for move in [lambda: tables.step(random_actions(rng, tables))] * 8 + [tables.reset]:
        kept = {name: getattr(tables, name) for name in pe.Tables.__annotations__}
        then = {name: array.tolist() for name, array in kept.items()}
        move()
        assert {name: array.tolist() for name, array in kept.items()} == then
        assert state_of(tables) == state_of(copy.copy(tables)) and tables.hole.tolist() != then["hole"]
