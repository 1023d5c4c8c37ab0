import decimal
import json
import pickle
from decimal import Decimal

import numpy as np
import pytest

import naive
import pokereval as pe
from support import TABLE_GAMES, cases, most_seats, tricky_table

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]

HANDS, BOARD = ["AsAd", "KsKd", "QsQd"], "2c 7d 9h Js 3c"


def random_hand(rng, game, size, seats):
    hands, board, _ = tricky_table(rng, game, size, seats)
    folded = [rng.random() < 0.3 for _ in hands]
    folded[rng.randrange(seats)] = False
    bets = [rng.choice([1, 7, 20, 20, 20, rng.randint(1, 60)]) for _ in hands]
    antes = [rng.choice([0, 0, 1, 3]) for _ in hands]
    return {"bets": bets, "hands": hands, "board": board, "folded": folded, "antes": antes,
            "button": rng.randrange(seats)}  # fmt: skip


def naive_payouts(game, hand, boards=None, **rest):
    parts = hand["bets"], hand["hands"], boards or [hand["board"]], hand["folded"], hand["antes"], hand["button"]
    return naive.settle(game, *parts, **rest)


@pytest.mark.parametrize("case", cases("pots"), ids=lambda case: case["note"])
def test_cases(case):
    given = {name: value for name, value in case.items() if name not in ("payouts", "note")}
    assert list(pe.settle(**given).payouts) == case["payouts"] == pe.settle_many(**given).tolist()


@pytest.mark.parametrize(("game", "size"), TABLE_GAMES)
def test_settle_and_settle_many_agree_with_the_naive_rules(rng, game, size):
    for seats in (2, 3, min(6, most_seats(game, size)), most_seats(game, size)):
        percent, cap = rng.choice([(0, 0), (5, 3), (10, 1000)])
        hands, rake = (
            [random_hand(rng, game, size, seats) for _ in range(70 if size == 2 else 15)],
            pe.Rake(percent, cap),
        )
        expected = [naive_payouts(game, hand, percent=percent, cap=cap) for hand in hands]
        assert [list(pe.settle(**hand, game=game, rake=rake).payouts) for hand in hands] == expected
        arrays = {name: np.array([hand[name] for hand in hands], int if name == "board" else None) for name in hands[0]}
        assert pe.settle_many(**arrays, game=game, rake=rake).tolist() == expected


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("omaha8", 4)])
def test_runouts_and_mucks_agree_with_the_naive_rules(rng, game, size):
    for _ in range(150):
        hand = random_hand(rng, game, size, 5)
        live = [seat for seat in range(5) if not hand["folded"][seat]]
        mucks, flop = rng.sample(live, rng.randrange(len(live))), hand["board"][:3]
        left = rng.sample(sorted(set(range(52)).difference(flop, *hand["hands"])), 6)
        runouts = [left[:2], left[2:4], left[4:]][: rng.randint(1, 3)]
        result = pe.settle(**hand | {"board": flop}, game=game, runouts=runouts, muck_order=mucks)
        assert list(result.payouts) == naive_payouts(game, hand, [flop + rest for rest in runouts], mucks=mucks)


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("omaha8", 4), ("stud8", 7)])
def test_properties(rng, game, size):
    for _ in range(300):
        hand = random_hand(rng, game, size, rng.randint(2, 6))
        bets, result = hand["bets"], pe.settle(**hand, game=game, rake=pe.Rake(5, 4))
        assert sum(result.payouts) + result.rake == sum(bets) + sum(hand["antes"])
        assert sum(result.net) == -result.rake == -sum(pot.rake for pot in result.pots)
        assert all(sum(award.amount for award in pot.awards) == pot.amount - pot.rake for pot in result.pots)
        for bet, payout in zip(bets, result.payouts, strict=True):
            reach = [other if out else min(bet, other) for other, out in zip(bets, hand["folded"], strict=True)]
            assert payout <= sum(reach) + sum(hand["antes"])
        turned = {name: hand[name][1:] + hand[name][:1] for name in ("bets", "hands", "folded", "antes")}
        again = pe.settle(**hand | turned | {"button": hand["button"] - 1}, game=game, rake=pe.Rake(5, 4))
        assert again.payouts == result.payouts[1:] + result.payouts[:1]


def test_the_examples_of_the_rules():
    assert [(pot.amount, pot.eligible) for pot in pe.side_pots([50, 120, 120])] == [(150, (0, 1, 2)), (140, (1, 2))]
    result = pe.settle([1, 32, 32, 0], [None, "KdQc", "AsKs", None], "Kh9s4d2c9d", folded=[True, False, False, True])
    assert (result.payouts, result.net) == ((0, 0, 65, 0), (-1, -32, 33, 0))


def test_the_last_one_in_needs_no_cards_and_gets_the_uncalled_bet_unraked():
    result = pe.settle([10, 100], [None, None], folded=[True, False], rake=pe.Rake(10))
    assert (result.payouts, result.refunds, result.rake) == ((0, 108), (0, 90), 2)


def test_decimals_are_exact_in_any_context():
    with decimal.localcontext(decimal.Context(prec=2)):
        result = pe.settle([1000.10, Decimal("1000.1"), 0.01], ["AsKs", "AdKd", "4s5d"], BOARD, button=0)
    assert result.payouts == (Decimal("1000.10"), Decimal("1000.11"), 0)
    assert type(pe.settle([32.0, 32], HANDS[:2], BOARD).payouts[0]) is Decimal
    assert pe.settle([25, 25, 25], ["AsKs", "AdKd", "4s5d"], BOARD, chip=25).payouts == (50, 25, 0)


def test_amounts_near_the_limit_stay_exact():
    bets, rake = [2**61, 2**61 + 7, 2**61 + 7], pe.Rake(Decimal("4.5"))
    result = pe.settle(bets, HANDS, BOARD, rake=rake)
    assert result.rake == sum(bets) * 45 // 1000 == sum(bets) - sum(result.payouts)
    assert pe.settle_many(bets, HANDS, BOARD, rake=rake).tolist() == list(result.payouts)


def test_a_settlement_prints_pickles_and_dumps():
    result = pe.settle([50, 120, 150], HANDS, BOARD, rake=pe.Rake(5, 3))
    assert str(result).splitlines() == [
        "main pot: 150 less 2 rake, for seats 0, 1, 2",
        "  seat 0 wins 148 with As Ad Js 9h 7d: pair of aces, jack, nine and seven kickers",
        "side pot 1: 140 less 1 rake, for seats 1, 2",
        "  seat 1 wins 139 with Ks Kd Js 9h 7d: pair of kings, jack, nine and seven kickers",
        "seat  put in  refund  payout   net",
        "   0      50       0     148   +98",
        "   1     120       0     139   +19",
        "   2     150      30      30  -120",
        "rake: 3",
    ]
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict()))["payouts"] == [148, 139, 30]


BOTH_REFUSE = [
    ({"bets": [5, -5, 5]}, "seat 1: -5 is negative"),
    ({"antes": [0, 0, -1]}, "seat 2: -1 is negative"),
    ({"bets": [5, 5]}, "3"),
    ({"bets": [2**62, 2**62, 1]}, "seat 1 .*overflow"),
    ({"folded": [True] * 3}, "everyone has folded"),
    ({"folded": [0, 1, 0]}, "True or False"),
    ({"hands": ["AsAd", None, "QsQd"]}, "seat 1 .* no cards"),
    ({"hands": ["AsAd", "KsKd", "2cQd"]}, "seat 2: 2c appears twice"),
    ({"board": "2c7d9h"}, "5 cards, not 3"),
    ({"button": 3}, "button"),
]


@pytest.mark.parametrize(("change", "cause"), BOTH_REFUSE)
@pytest.mark.parametrize("settle", [pe.settle, pe.settle_many])
def test_refusals(settle, change, cause):
    with pytest.raises((pe.PotError, pe.CardError), match=cause):
        settle(**{"bets": [5, 5, 5], "hands": HANDS, "board": BOARD} | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bets": [5, float("nan"), 5]}, "seat 1: NaN"),
        ({"bets": [5, 5, 0.1 + 0.2]}, "seat 2: .*not a multiple"),
        ({"bets": [5, True, 5]}, "seat 1"),
        ({"chip": 2}, "seat 0: 5 is not a multiple"),
        ({"muck_order": [1, 1]}, "seat 1 cannot muck"),
        ({"board": "2c7d9h", "runouts": ["Js3c", "Js4c"]}, "runout 1: Js appears twice"),
        ({"board": "2c7d9h", "runouts": ["Js3c", "4c"]}, "runout 1: .*4 cards"),
    ],
)
def test_refusals_of_one_hand(change, cause):
    with pytest.raises((pe.PotError, pe.CardError), match=cause):
        pe.settle(**{"bets": [5, 5, 5], "hands": HANDS, "board": BOARD} | change)


def test_settle_many_names_the_first_bad_table():
    cards, bets = pe.deal(100, 11, seed=1), np.full((100, 3), 10)
    for table in range(99, -1, -1):
        bets[table, table % 3] = -1
        with pytest.raises(pe.PotError, match=f"table {table}: bets, seat {table % 3}"):
            pe.settle_many(bets, cards[:, 5:].reshape(100, 3, 2), cards[:, :5])
    with pytest.raises(pe.PotError, match="integers"):
        pe.settle_many([0.5, 1, 1], HANDS, BOARD)


def test_amounts_as_text():
    cards = ["AsAd", "KsKd"], "2c7d9hJs3c"
    assert pe.settle(["0.20", "0.20"], *cards, rake=pe.Rake("5", "0.01")).to_dict()["payouts"] == ["0.39", "0.00"]
    assert pe.all_in_ev(["0.25", "0.25"], *cards).tolist() == [0.5, 0]
    for bad in ("1,5", "1e3", "", "inf", "-1", "9" * 5000, 10**5000):
        with pytest.raises(pe.PotError, match="bets, seat 0"):
            pe.settle([bad, 1], *cards)


@pytest.mark.parametrize(
    ("bets", "antes", "folded", "payouts"),
    [
        ([0, 200, 200], [10, 25, 25], [], [30, 430, 0]),
        ([0, 200, 200], [25, 25, 25], [], [75, 400, 0]),
        ([0, 200, 0], [10, 25, 5], [2], [25, 215, 0]),  # a shorter stack that mucked
        ([0, 200, 200], [10, 25, 5], [], [25, 415, 0]),  # one that posted its blind first
        ([0, 0, 200], [10, 20, 25], [], [30, 20, 205]),
        ([0, 0, 0], [10, 25, 25], [], [30, 30, 0]),
        ([0, 0, 0], [10, 25, 25], [1, 2], [60, 0, 0]),
        ([0, 200, 200], [25, 25, 75], [], [125, 400, 0]),  # a whole ante wins the big blind's extra too
        ([0, 200, 200], [1, 0, 25], [], [26, 400, 0]),  # a dead post, beside a big-blind ante
        ([5, 200, 200], [0, 0, 25], [], [40, 390, 0]),
    ],
)
def test_part_of_an_ante_wins_only_that_much_of_each(bets, antes, folded, payouts):
    hand = {"bets": bets, "hands": ["AsAd", "KsKd", "QsQd"], "board": "2c 7d 9h Js 3c", "antes": antes}
    hand["folded"] = [seat in folded for seat in range(3)]
    assert (
        list(pe.settle(**hand).payouts) == pe.settle_many(**hand).tolist() == pe.all_in_ev(**hand).tolist() == payouts
    )


def test_antes_given_apart_pay_as_those_that_a_table_counts_among_its_bets(rng):
    short = 0
    for _ in range(600):
        stacks = [rng.choice([rng.randint(1, 12), rng.randint(1, 40)]) for _ in range(rng.randint(2, 7))]
        rake = rng.choice([None, pe.Rake(10, 5)])
        table = pe.Table(stacks, ante=10, rake=rake, seed=rng.randrange(10**9))
        while not table.done:
            table.call() if table.legal.to_call and rng.random() < 0.7 else table.check_or_fold()
        antes = [min(stack, 10) for stack in stacks]
        if len(table.board) == 5 and max(antes) == 10:
            bets, short = np.subtract(table.bets, antes), short + (min(antes) < 10)
            hand = {"hands": table.holes, "board": table.board, "antes": antes, "folded": table.folded, "rake": rake}
            assert pe.settle(bets, **hand).payouts == table.settlement.payouts == tuple(pe.settle_many(bets, **hand))
    assert short > 200
