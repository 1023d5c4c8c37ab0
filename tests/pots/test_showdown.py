import numpy as np
import pytest

import naive
import pokereval as pe
from support import TABLE_GAMES, most_seats, tricky_table

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]


@pytest.mark.parametrize(("game", "size"), TABLE_GAMES)
def test_shares_agree_with_the_naive_rules(rng, game, size):
    for seats in (1, 2, 3, most_seats(game, size)):
        tables = [tricky_table(rng, game, size, seats)[:2] for _ in range(70 if size == 2 else 12)]
        hands, boards = (np.array(part, np.uint8) for part in zip(*tables, strict=True))
        if seats > 1:
            hands[-2, 1], tables[-2][0][1] = pe.NO_CARD, None
        expected = np.array([naive.shares(game, *table) for table in tables], float)
        np.testing.assert_allclose(pe.showdown(hands, boards, game=game), expected, atol=1e-15)


def test_a_whole_deck_of_seats(rng):
    tables = [tricky_table(rng, "holdem", 2, 23)[:2] for _ in range(33)]
    expected = [[float(share) for share in naive.shares("holdem", *table)] for table in tables]
    assert pe.showdown(*map(np.array, zip(*tables, strict=True))).tolist() == expected


@pytest.mark.parametrize("seats", [2, 3])
def test_a_repeat_is_found_between_any_two_cards(seats):
    rows = pe.deal(70, 2 * seats + 5, seed=1)
    for number, (place, other) in enumerate(np.argwhere(~np.eye(rows.shape[1], dtype=bool))):
        spoiled, table = rows.copy(), number % 70
        spoiled[table, place] = rows[table, other]
        with pytest.raises(pe.CardError, match=f"table {table}: .*{naive.NAMES[rows[table, other]]} appears twice"):
            pe.showdown(spoiled[:, 5:].reshape(70, seats, 2), spoiled[:, :5])


@pytest.mark.parametrize(
    ("hands", "board", "cause"),
    [
        (["AsKs", "QdQc"], "2c3c4c", "board must have 5 cards"),
        ([None, None], "2c3c4c5c6c", "no seat has cards"),
        (["AsKs", "QdQcQh"], "2c3c4c5c6c", "seat 1"),
        ("AsKs", "2c3c4c5c6c", "seat axis"),
        (["AsKs"] * 33, "2c3c4c5c6c", "at most 32 seats"),
        ([["AsKs", "QdQc"]] * 3, ["2c3c4c5c6c", "2d3d4d5d6d"], "leading axes"),
    ],
)
def test_refusals(hands, board, cause):
    with pytest.raises(pe.CardError, match=cause):
        pe.showdown(hands, board)


@pytest.mark.parametrize("copies", [2, 16, 17, 18])
def test_a_card_is_refused_however_often_it_comes(copies):
    with pytest.raises(pe.CardError, match="As appears twice"):
        pe.showdown([[51, card] for card in range(5, 5 + copies)], range(5))
    with pytest.raises(pe.CardError, match="As appears twice"):
        pe.equity_many([["2c2d", "3c3d"]], "4c 5d 9h", dead=[51] * copies)
