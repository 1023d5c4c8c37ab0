"""Padded, empty and bad rows go through vectors with their neighbours, and give what each gives alone."""

from functools import partial
from itertools import product

import numpy as np
import pytest

import naive
import pokereval as pe
from support import BOARD_GAMES, TABLE_GAMES, WILDS, has_board, tricky_hand
from untidy import one_by_one, spoil, untidy_hands, untidy_tables

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]


def sides(game):
    return [False, True] if game.endswith("8") else [False]


def without_padding(rows):
    return [list(bytes(row).rstrip(b"\xff")) for row in rows]


@pytest.mark.parametrize(("game", "size"), [*TABLE_GAMES, ("holdem", 5), ("holdem", 6), ("holdem", 7)])
def test_ranks(rng, game, size):
    takes_board = has_board(game) and (game, size > 2) != ("holdem", True)
    for width in (3, 4, 5, 7) if takes_board else (0,):
        own, boards = untidy_hands(rng, game, size, width, 300)
        for low in sides(game):
            call = partial(pe.rank, game=game, low=low)
            expected = one_by_one(call, -1, own, boards)
            assert call(own, boards, on_error="keep").tolist() == expected
            good = [row for row, rank in enumerate(expected) if rank >= 0]
            assert 50 < len(good) < 300
            for row, board in zip(good[:20], without_padding(boards[good[:20]]), strict=True):
                assert expected[row] == naive.rank(game, own[row].tolist(), board, low)
            with pytest.raises(pe.CardError) as caught:
                call(own, boards)
            assert caught.value.index == (expected.index(-1),)


@pytest.mark.parametrize("game", naive.ORDERS)
@pytest.mark.parametrize("longest", [5, 6, 8])
def test_lists_may_differ_in_length(rng, game, longest):
    own, boards = untidy_hands(rng, game, longest, 5 * has_board(game), 300)
    lists = [hand[: rng.choice([1, 2, 2, 3, 4, 4, 5, 6, 7, 8])] for hand in without_padding(own)]
    for low in sides(game):
        call = partial(pe.rank, game=game, low=low)
        expected = one_by_one(call, -1, without_padding(map(bytes, lists)), boards)
        assert call(lists, boards, on_error="keep").tolist() == expected


@pytest.mark.parametrize("wild", WILDS)
@pytest.mark.parametrize(("size", "width"), [(1, 0), (3, 0), (7, 0), (2, 5), (9, 0), (20, 6)])
def test_hands_of_any_size(rng, wild, size, width):
    rows = spoil(rng, np.array([tricky_hand(rng, size + width) for _ in range(300)], np.uint8), 0.2)
    call = partial(pe.rank, game="any", wild=wild)
    assert call(rows[:, :size], rows[:, size:], on_error="keep").tolist() == one_by_one(
        call, -1, rows[:, :size], rows[:, size:]
    )


@pytest.mark.parametrize("game", naive.ORDERS)
def test_only_the_sizes_of_the_game_are_ranked(game):
    cards, call = pe.deal(70, 15, game="shortdeck", seed=1), partial(pe.rank, game=game)
    for size, width in product(range(1, 9), range(7)):
        own, boards = cards[:, :size].tolist(), cards[:, 15 - width :].tolist()
        assert call(own, boards, on_error="keep").tolist() == one_by_one(call, -1, own, boards), (size, width)


def test_a_bad_row_is_found_wherever_it_is():
    cards = pe.deal(4400, 7, seed=1)
    expected = pe.rank(cards)
    for row in (*range(130), *range(4080, 4400, 7)):
        spoilt = cards.copy()
        spoilt[[row, -1], 6] = spoilt[[row, -1], 0]
        assert np.array_equal(
            pe.rank(spoilt, on_error="keep"), np.where(np.isin(range(4400), [row, 4399]), -1, expected)
        )
        with pytest.raises(pe.CardError, match=f"hand {row}: .* twice"):
            pe.rank(spoilt)


@pytest.mark.parametrize(("game", "size"), [*TABLE_GAMES, ("any", 3), ("any", 9)])
@pytest.mark.parametrize("seats", [1, 2, 4])
def test_showdowns(rng, game, size, seats):
    hands, boards = untidy_tables(rng, game, size, seats, 5 * has_board(game) + 2 * (game == "any"), 300)
    call = partial(pe.showdown, game=game)
    expected = np.array(one_by_one(call, [np.nan] * seats, hands, boards))
    assert np.array_equal(call(hands, boards, on_error="keep"), expected, equal_nan=True)
    is_good = ~np.isnan(expected[:, 0])
    assert np.array_equal(call(hands[is_good], boards[is_good]), expected[is_good])
    with pytest.raises(pe.CardError) as caught:
        call(hands, boards)
    assert caught.value.index == (is_good.argmin(),)


def test_a_table_of_omaha_hands_has_one_size(rng):
    hands, boards = untidy_tables(rng, "omaha8", 7, 3, 5, 400, share=0)
    for table in hands:
        table[:, rng.choice([3, 4, 5, 6, 7]) :] = pe.NO_CARD
        table[0, rng.choice([4, 7, 7, 7]) :] = pe.NO_CARD
    call = partial(pe.showdown, game="omaha8")
    expected = one_by_one(call, [np.nan] * 3, hands, boards)
    assert np.array_equal(call(hands, boards, on_error="keep"), expected, equal_nan=True)


@pytest.mark.parametrize(("game", "size"), [*TABLE_GAMES, ("any", 3)])
def test_settlements_with_folds_and_early_endings(rng, game, size):
    hands, boards = untidy_tables(rng, game, size, 4, 5 * has_board(game), 400, share=0.03)
    bets = np.array([[rng.choice([0, 3, 10, 10, 25]) for _ in range(4)] for _ in hands])
    folded = (hands[..., 0] == pe.NO_CARD) | np.array([[rng.random() < 0.3 for _ in range(4)] for _ in hands])
    for table, board, out in zip(hands, boards, folded, strict=True):
        board[rng.choice([0, 2, 3, 4, 5, 5, 5, 5]) :] = pe.NO_CARD
        table[out.argmax(), rng.choice([1, size, size]) :] = pe.NO_CARD  # a seat that folds may show one card
    rake = pe.Rake(10, no_flop_no_drop=True)

    def settle(paid, table, board, out):
        return list(pe.settle(paid.tolist(), table, board, game=game, folded=out, rake=rake).payouts)

    expected = one_by_one(settle, None, bets, hands, boards, folded)
    good = [row for row, payouts in enumerate(expected) if payouts]
    assert len(good) > 100

    def settle_rows(rows):
        return pe.settle_many(bets[rows], hands[rows], boards[rows], game=game, folded=folded[rows], rake=rake)

    assert settle_rows(good).tolist() == [expected[row] for row in good]
    for bad in sorted({*range(400)} - {*good})[:40]:
        with pytest.raises(pe.PokerError) as caught:
            settle_rows([*good[:9], bad, *good[9:20]])
        assert caught.value.index == (9,)


@pytest.mark.parametrize(("game", "size"), BOARD_GAMES)
def test_classes(rng, game, size):
    own, boards = untidy_hands(rng, game, size, 6, 1200)
    for given in (own, [[*own[0], 51, 50, 49], *without_padding(own[1:])]):  # one long hand widens them all
        expected = one_by_one(lambda *cards: [*vars(pe.classify(*cards, game=game)).values()], [-1, 0], given, boards)
        found = pe.classify(given, boards, game=game, on_error="keep")
        assert np.column_stack([found.made, found.draws]).tolist() == expected


@pytest.mark.parametrize("dtype", ["u1", "i8"])
@pytest.mark.parametrize("seats", [2, 3, 6, 13, 23])
def test_seats_share_a_board(dtype, seats):
    cards = pe.deal(3000, 2 * seats + 5, seed=seats).astype(dtype)
    hands = cards[:, 5:].reshape(-1, seats, 2)
    for width in (3, 4, 5):
        boards = cards[:, None, :width]
        expected = pe.rank(hands.reshape(-1, 2), boards.repeat(seats, axis=1).reshape(-1, width)).reshape(-1, seats)
        for given in (hands, hands.copy(), np.asfortranarray(hands)):
            assert np.array_equal(pe.rank(given, boards), expected)
        assert np.array_equal(pe.rank(hands[:, ::-1], boards), expected[:, ::-1])
        assert np.array_equal(pe.evaluate_many(hands, boards).rank, expected)


def test_a_few_hands_are_not_guessed_at():
    for board in (["Kh", "9s"], ("Kh", "9s"), np.array(["Kh", "9s"])):
        with pytest.raises(pe.CardError, match="could be meant for all 2 rows"):
            pe.rank(["AsKs", "QdQc"], board, game="any")
