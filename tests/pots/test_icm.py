import json
from fractions import Fraction

import dask.array as da
import numpy as np
import pytest

import pokereval as pe
from pokereval._pots import icm
from support import cases

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]


def by_every_order(stacks, prizes):
    """Gives each place in turn to each player left, in fractions."""
    money = [Fraction(0)] * len(stacks)

    def place(left, chance, number):
        total = sum(stacks[player] for player in left)
        for player in left if number < len(prizes) else ():
            odds = chance * (Fraction(stacks[player], total) if total else Fraction(1, len(left)))
            money[player] += odds * prizes[number]
            if odds:
                place(left - {player}, odds, number + 1)

    place(set(range(len(stacks))), 1, 0)
    return list(map(float, money))


@pytest.fixture(params=["sets", "time"])
def method(request, monkeypatch):
    if request.param == "time":
        monkeypatch.setattr(icm, "_steps_by_sets", lambda *_: None)


@pytest.mark.parametrize("case", cases("icm"))
def test_known_answers(method, case):
    np.testing.assert_allclose(pe.icm(case["stacks"], case["prizes"]), case["equity"], rtol=0, atol=1e-9)


def test_against_every_order_of_finishing(rng, method):
    for _ in range(60):
        stacks = [rng.choice([0, 1, rng.randint(1, 9999), 10**15]) for _ in range(rng.randint(1, 6))]
        prizes = [rng.randrange(100) for _ in range(rng.randint(0, 7))]
        np.testing.assert_allclose(
            pe.icm(stacks, prizes), by_every_order(stacks, prizes), rtol=0, atol=1e-9 * sum(prizes)
        )


@pytest.mark.parametrize(
    ("players", "places", "big"), [(40, 40, 3), (1000, 150, 0.01), (1000, 1000, 500), (10_000, 1500, 20)]
)
def test_a_field_of_equal_stacks_and_one_other(players, places, big):
    prizes, expected, still_in = 1e6 / np.arange(1, places + 1) // 100, 0, 1
    for place, prize in enumerate(prizes):
        odds = big / (big + players - 1 - place)
        expected, still_in = expected + still_in * odds * prize, still_in * (1 - odds)
    found = pe.icm([big, *[1] * (players - 1)], prizes)
    np.testing.assert_allclose(
        found,
        [expected, *[(prizes.sum() - expected) / (players - 1)] * (players - 1)],
        rtol=0,
        atol=1e-11 * prizes.sum(),
    )


def test_a_field_of_uneven_stacks_is_paid_the_pool():
    stacks = np.random.default_rng(1).lognormal(0, 3, 2000)
    for prizes in (np.ones(300), np.arange(2000.0)[::-1], np.eye(2000)[0], np.eye(2000)[777]):
        assert abs(pe.icm(stacks, prizes).sum() / prizes.sum() - 1) < 1e-10
    np.testing.assert_allclose(pe.icm(stacks, [1, 0, 0, 1e-300]), stacks / stacks.sum(), rtol=0, atol=1e-12)


def test_arrays():
    stacks = np.random.default_rng(1).integers(0, 99, (7, 3001, 5))
    found = pe.icm(stacks, [50, 30, 20], workers=3)
    assert np.array_equal(found, pe.icm(da.from_array(stacks, 1000), [50, 30, 20]).compute(scheduler="sync"))
    assert np.array_equal(found[6, 3000], pe.icm(stacks[6, 3000], ["50", "30", "20"])) and pe.icm(
        stacks[:0], [1]
    ).shape == (0, 3001, 5)


@pytest.mark.parametrize(
    ("stacks", "prizes", "cause"),
    [
        ([[1, 2], [1, -2]], [1], "row 1: the stack of player 1 is -2"),
        ([1, np.nan], [1], "player 1 is nan"),
        ([1, 2], [1, np.inf], "place 2 is inf"),
        ([1] * 10_001, [1], "1 to 10,000 players"),
        ([1, 2], [[1]], "one amount for each place"),
    ],
)
def test_refusals(stacks, prizes, cause):
    with pytest.raises(pe.PotError, match=cause):
        pe.icm(stacks, prizes)


def test_the_command(cli):
    report = json.loads(cli("icm", "5000,3000,2000", "--prizes", "50,30,20", "--json")[1])
    assert report["equity"] == pytest.approx(by_every_order([5, 3, 2], [50, 30, 20]))
    assert "not thousands" in cli("icm", "5,000,3,000", "--prizes", "1")[2]


def test_players_without_chips_are_placed_by_their_stacks_before(rng, method):
    for _ in range(60):
        before = [rng.choice([0, 1, 2, 3]) for _ in range(rng.randint(1, 6))]
        stacks = [rng.choice([0, 0, rng.randint(1, 99)]) for _ in before]
        prizes = [rng.randrange(100) for _ in range(rng.randint(0, 7))]
        # Stacks that are each vastly smaller than the last finish in their order.
        wanted = by_every_order(
            [now * 10**80 or 10 ** (20 * was) for now, was in zip(stacks, before, strict=True)], prizes
        )
        np.testing.assert_allclose(pe.icm(stacks, prizes, before=before), wanted, rtol=0, atol=1e-6)


def test_stacks_before_are_for_all_rows_or_one_a_row():
    after, before, prizes = np.array([[9, 0, 0], [0, 9, 0]]), np.array([[3, 2, 4], [4, 2, 3]]), [50, 30, 20]
    assert pe.icm(after, prizes, before=before).tolist() == [[50, 20, 30], [30, 50, 20]]
    assert pe.icm(after, prizes, before=before[0]).tolist() == [[50, 20, 30], [20, 50, 30]]
    assert pe.icm(after[0], prizes, before=before[:, ::-1]).tolist() == [[50, 20, 30], [50, 20, 30]]
    lazy = pe.icm(da.from_array(after, chunks=1), prizes, before=before)
    assert lazy.compute().tolist() == [[50, 20, 30], [30, 50, 20]]


def test_bad_stacks_before():
    after, before = [[9, 0], [9, 0]], [[4, 5], [4, np.nan]]
    with pytest.raises(pe.PotError, match=r"^row 1: the earlier stack of player 1 is nan"):
        pe.icm(after, [2, 1], before=before)
    np.testing.assert_array_equal(pe.icm(after, [2, 1], before=before, on_error="keep"), [[2, 1], [np.nan] * 2])
    for wrong in ([1, 2, 3], 5):
        with pytest.raises(pe.PotError, match="but stacks has 2 players"):
            pe.icm(after, [2, 1], before=wrong)


def test_the_command_takes_stacks_before(cli):
    out = cli("icm", "9,0,0", "--prizes", "50,30,20", "--before", "3,2,4", "--json")[1]
    assert json.loads(out)["equity"] == [50, 20, 30]
