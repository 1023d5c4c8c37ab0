"""Many tables a call."""

import numpy as np
import pytest

import pokereval as pe
from playing import play

NAMES = [
    "to_act",
    "button",
    "street",
    "pot",
    "to_call",
    "min_raise_to",
    "max_raise_to",
    "stacks",
    "bets",
    "street_bets",
    "folded",
    "hole",
    "board",
]


def state(tables):
    return [getattr(tables, name).tolist() for name in NAMES]


def random_actions(rng, tables):
    luck, least, most = rng.random(len(tables.pot)), tables.min_raise_to, tables.max_raise_to
    return np.select([luck < 0.15, luck < 0.3, luck < 0.35], [pe.Tables.FOLD, least, most], pe.Tables.CALL)


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha8"])
def test_each_step_is_that_of_one_table(game, limit):
    rng = np.random.default_rng(1)
    starts = np.column_stack([rng.integers(12, 60, (12, 2)), rng.integers(0, 9, (12, 3))])
    terms = {"blinds": (1, 2, 4), "ante": 1, "big_blind_ante": 2, "rake": pe.Rake(5, 3)}
    tables, hands = pe.Tables(12, starts, game=game, limit=limit, seed=1, **terms), 0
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
        rng, tables = np.random.default_rng(2), pe.Tables(30_000, [40] * 3, seed=2)
        total = sum(tables.step(random_actions(rng, tables), workers=workers)[0] for _ in range(12))
        ends.append((total.tolist(), state(tables)))
    assert ends[0] == ends[1] and not total.sum(axis=1).any() and total.any()


def test_an_illegal_action_changes_no_table():
    tables = pe.Tables(9, [100] * 3, seed=1)
    before = state(tables)
    with pytest.raises(pe.IllegalAction, match="may fold, call 2, or raise to 4 up to 100") as caught:
        tables.step([0, 0, -1, 4, 0, 0, 3, 0, 101])
    assert caught.value.index == (6,) and state(tables) == before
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
