import json
import pickle
from itertools import combinations

import numpy as np
import pytest

import enumeration
import make_lookups
import naive
import pokereval as pe
from pokereval._equity.lookup import MATCH_UPS
from support import BOARD_GAMES, most_seats, tricky_table

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]


def assert_equal_to_enumeration(game, hands, board, dead):
    expected, deals = enumeration.equity(game, enumeration.known(hands), board, dead)
    result = pe.equity(hands, board, dead=dead, game=game)
    np.testing.assert_allclose([result.equity, result.win, result.tie], expected, rtol=0, atol=1e-12)
    assert (result.exact, result.deals, result.stderr.any()) == (True, deals, False)
    np.testing.assert_allclose(pe.equity_many(hands, board, dead=dead, game=game), expected[0], rtol=0, atol=1e-12)


@pytest.mark.parametrize("shown", [3, 4, 5])
@pytest.mark.parametrize(("game", "size"), BOARD_GAMES)
def test_after_the_flop(rng, game, size, shown):
    for _ in range(100):
        seats = rng.choice([2, 2, 3, rng.randint(2, most_seats(game, size, 8))])
        assert_equal_to_enumeration(game, *tricky_table(rng, game, size, seats, shown, rng.choice([0, 0, 3])))


@pytest.mark.parametrize(("game", "size"), BOARD_GAMES)
def test_before_the_flop(rng, game, size):
    # Dead cards keep most enumerations short.
    for seats, left in [(2, 48), *((rng.randint(2, most_seats(game, size)), rng.randint(5, 26)) for _ in range(40))]:
        dead = max(len(naive.deck(game)) - seats * size - left, 0)
        hands, _, _ = tricky_table(rng, game, size, seats)
        rest = sorted(set(naive.deck(game)).difference(*hands))
        assert_equal_to_enumeration(game, hands, [], rng.sample(rest, dead))


@pytest.mark.parametrize("shown", [1, 2])
@pytest.mark.parametrize(("game", "size"), [*BOARD_GAMES, ("courchevel", 5), ("courchevel8", 5)])
def test_on_a_board_of_one_or_two_cards(rng, game, size, shown):
    for left in [41, *(rng.randint(4, 26) for _ in range(40))]:
        hands, board, _ = tricky_table(rng, game, size, rng.choice([2, 2, 3, 5]), shown)
        rest = sorted(set(naive.deck(game)).difference(*hands, board))
        assert_equal_to_enumeration(game, hands, board, rng.sample(rest, max(len(rest) - left, 0)))


@pytest.mark.parametrize("hands", ["7s6s 9s8s AsKd", "As2s KsQs 5s4d", "AsAd AhAc"])
def test_shared_suits_and_straight_flushes(hands):
    assert_equal_to_enumeration("holdem", list(map(naive.cards, hands.split())), [], [])


def test_a_published_count():
    result = pe.equity(["AsKs", "QdQc"])
    assert (result.deals, (result.win * result.deals).round().tolist()) == (1_712_304, [787_966, 917_606])
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict()))["exact"] is True


def test_the_table_of_match_ups_is_what_its_generator_makes(rng):
    table = np.load(MATCH_UPS)
    assert MATCH_UPS.stat().st_size < 1_000_000
    for _ in range(60):
        second, first = sorted(rng.choices(range(91), k=2))
        assert np.array_equal(table[first * (first + 1) // 2 + second], make_lookups.derive_row(first, second))
    assert make_lookups.derive_ordering() == make_lookups.ORDERING.read_text()


def test_looking_up_a_match_equals_counting_it():
    hands = pe.deal(3000, 4, seed=1).reshape(-1, 2, 2)
    shares = np.array([make_lookups.count_match(*table).equity for table in hands.tolist()])
    np.testing.assert_allclose(pe.equity_many(hands), shares, atol=1e-14)


@pytest.mark.parametrize("workers", [1, 3])
def test_streets_and_seats_mix_in_one_call(rng, workers):
    cards = pe.deal(3000, 14, seed=2)
    hands, boards, dead = cards[:, :8].reshape(-1, 4, 2).copy(), cards[:, 8:13].copy(), cards[:, 13:].copy()
    for row in range(len(cards)):
        hands[row, rng.sample(range(4), rng.randrange(3))] = boards[row, rng.choice([0, 3, 4, 5]) :] = pe.NO_CARD
        dead[row, rng.randrange(2) :] = pe.NO_CARD
    calls = []
    found = pe.equity_many(hands, boards, dead=dead, workers=workers, progress=lambda *call: calls.append(call))
    np.testing.assert_allclose(found.sum(axis=1), 1)
    assert calls == sorted(calls) and calls[-1] == (3000, 3000) and (len(calls) > 1 or workers > 1)
    for row in range(0, 3000, 30):
        live = hands[row, :, 0] != pe.NO_CARD
        np.testing.assert_allclose(found[row, live], pe.equity(hands[row, live], boards[row], dead=dead[row]).equity)
        assert not found[row, ~live].any()


def test_a_progress_bar_goes_to_standard_error(capsys):
    pe.equity_many([["AsKs", "QdQc"]] * 3, progress=True)
    pe.equity(["AsKs", "QQ+"], method="sample", trials=500, progress=True)
    out, errors = capsys.readouterr()
    assert not out and [line.split()[-3:] for line in errors.splitlines()] == [["3", "of", "3"], ["500", "of", "500"]]


@pytest.mark.parametrize(("game", "size"), BOARD_GAMES)
def test_expected_payouts_are_the_mean_over_every_runout(rng, game, size):
    for shown in [0, 3, 3, 3, 4, 4, 5] if game != "holdem" else [3, 4, 5] * 10:
        seats = most_seats(game, size, 20) if not shown else rng.randint(2, 5)
        hands, board, _ = tricky_table(rng, game, size, seats, shown)
        # Amounts so round that no chip is ever odd.
        bets, antes = ([504_000 * rng.randint(least, 4) for _ in hands] for least in (1, 0))
        stakes = {"folded": [seat > 1 and rng.random() < 0.3 for seat in range(seats)], "antes": antes}
        boards = enumeration.boards_of(game, board, [card for own in hands for card in own])
        for rake in (None, pe.Rake(5)):
            paid = pe.settle_many(bets, [hands], boards, game=game, rake=rake, **stakes)
            found = pe.all_in_ev(bets, hands, board, game=game, rake=rake, **stakes)
            np.testing.assert_allclose(found, paid.mean(axis=0), rtol=1e-11)
            assert found.sum() == pytest.approx(paid[0].sum())


def test_expected_payouts_with_decimals_a_cap_and_an_unknown_fold():
    found = pe.all_in_ev([1.5, 2.5, 0.5], ["AsKs", "QdQc", None], folded=[False, False, True], rake=pe.Rake(10, 0.25))
    np.testing.assert_allclose(found, [*(3.25 * pe.equity(["AsKs", "QdQc"]).equity + [0, 1]), 0])
    assert pe.all_in_ev([5, 9], [None, None], folded=[True, False]).tolist() == [0, 14]
    with pytest.raises(pe.PotError, match="spot 1: bets, seat 0: NaN"):
        pe.all_in_ev([[1, 1], [np.nan, 1]], ["AsKs", "QdQc"])


@pytest.mark.parametrize(
    ("hands", "board", "dead", "cause"),
    [
        (["AsKs", "AsQc"], None, None, "seat 1: As appears twice"),
        (["AsKs", "QdQc"], None, "Qc3d", "dead cards: Qc appears twice"),
        (["AsKs", None], None, None, "2 to 10 live seats, not 1"),
        (["AsKs", "QdQc"], "2c3c4c5c6c7c", None, "0, 1, 2, 3, 4 or 5 cards, not 6"),
        (["AsKs", "2c2d"], None, pe.format_cards(range(2, 46)), "too few cards"),
    ],
)
def test_refusals_name_the_spot(hands, board, dead, cause):
    with pytest.raises(pe.CardError, match=f"spot 1: .*{cause}") as caught:
        pe.equity_many([["AhKh", "JdJc"], hands], ["7c8c9c", board], dead=["2h2s", dead])
    assert caught.value.index == (1,)


@pytest.mark.parametrize(("game", "size"), [*BOARD_GAMES[:4], ("omaha8", 4)])
def test_outs_and_nuts(rng, game, size):
    for shown in (3, 4, 3, 4):
        hands, board, dead = tricky_table(rng, game, size, 3, shown, 2)
        left, now = sorted(set(naive.deck(game)).difference(board, dead, *hands)), naive.shares(game, hands, board)
        then = {card: naive.shares(game, hands, [*board, card]) for card in left}
        expected = [[card for card in left if then[card][seat] > now[seat]] for seat in range(3)]
        assert [cards.tolist() for cards in pe.outs(hands, board, dead=dead, game=game)] == expected
        pairs = combinations(set(naive.deck(game)) - set(board), 2)
        assert pe.nuts(board, game=game).rank == max(naive.rank(game, pair, board) for pair in pairs)
