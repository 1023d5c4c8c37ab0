import csv
import json
from itertools import combinations

import numpy as np
import pytest

import naive
import pokereval as pe
from enumeration import choices
from support import corpus, tricky_cards

pytestmark = pytest.mark.kernel

SIZES = (
    [
        (game, own, 0)
        for game in ("holdem", "shortdeck", "shortdeck-trips", "stud", "stud8", "razz")
        for own in (5, 6, 7)
    ]
    + [(game, 2, board) for game in ("holdem", "shortdeck", "shortdeck-trips") for board in (3, 4, 5)]
    + [(game, own, board) for game in ("omaha", "omaha8") for own in (4, 5, 6) for board in (3, 4, 5)]
    + [("deuce-seven", 5, 0), ("badugi", 4, 0), ("courchevel", 5, 3), ("courchevel8", 5, 5)]
)
# High card first, then the number of distinct ranks.
PUBLISHED = {
    5: ([1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40], 7462),
    6: ([6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844], 6075),
    7: ([23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584], 4824),
}


def split(rows, own):
    return rows[:, :own].copy(), rows[:, own:].copy() if rows.shape[1] > own else None


@pytest.mark.parametrize(
    ("game", "low", "distinct"),
    [("holdem", 0, 7462), ("shortdeck", 0, 1404), ("shortdeck-trips", 0, 1404), ("razz", 0, 6175), ("stud8", 1, 56),
     ("deuce-seven", 0, 7462)],
)  # fmt: skip
def test_every_five_card_hand(game, low, distinct):
    deck = naive.deck(game)
    hands = choices(len(deck), 5) + np.uint8(deck[0])
    # The rules see only the ranks and whether the suits agree, so one hand of each such kind is put to the oracle.
    kinds = (hands // 4) @ 13 ** np.arange(5) * 2 + (hands % 4 == hands[:, :1] % 4).all(axis=1)
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    order = naive.ORDERS[game][low]
    expected = np.array([naive.rank_five(order, hand) for hand in hands[first].tolist()])
    assert np.array_equal(pe.rank(hands, game=game, low=bool(low)), expected[kind])
    assert set(expected) - {0} == set(range(1, distinct + 1))
    names = [naive.read(order, *naive.values_of(hand))[0] for hand in hands[first][expected > 0].tolist()]
    assert pe.category(expected[expected > 0], game=game, low=bool(low)).tolist() == [pe.Category[n] for n in names]


@pytest.mark.parametrize("size", PUBLISHED)
def test_published_counts(size):
    five_card_ranks = (51 - choices(52, 5))[::-1]  # those below a card are a prefix
    hands, seen = np.empty((len(five_card_ranks), size), np.uint8), np.zeros(7463, np.int64)
    hands[:, :5] = five_card_ranks
    for tops in combinations(range(52), size - 5):
        count = np.searchsorted(five_card_ranks[:, 0], np.uint8(min(tops, default=52)))
        hands[:count, 5:] = tops
        seen += np.bincount(pe.rank(hands[:count]), minlength=7463)
    assert (np.bincount(pe.category(np.arange(1, 7463)), seen[1:]).tolist(), np.count_nonzero(seen)) == PUBLISHED[size]


def test_published_counts_are_those_of_the_corpus():
    tables = json.loads(corpus("tables/category-counts.json").read_text())
    assert {int(size): ([*row.values()][:0:-1], row["distinct"]) for size, row in tables.items()} == PUBLISHED


@pytest.mark.parametrize(("game", "own", "board"), SIZES)
def test_every_game_agrees_with_the_naive_evaluator(rng, game, own, board):
    rows = [tricky_cards(rng, game, own + board) for _ in range(330)]
    for low in (False, True)[: len(naive.ORDERS[game])]:
        expected = [naive.rank(game, row[:own], row[own:], low) for row in rows]
        assert pe.rank(*split(np.array(rows, np.uint8), own), game=game, low=low).tolist() == expected
        assert [pe.rank(row[:own], row[own:], game=game, low=low) for row in rows] == expected


@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "own", "board"), SIZES)
def test_every_length_agrees_with_the_scalar_evaluator(game, own, board):
    rows = pe.deal(600, own + board, game=game, seed=own)
    expected = [pe.rank(row[:own], row[own:], game=game) for row in rows.tolist()]
    for length in range(len(rows)):
        assert pe.rank(*split(rows[:length], own), game=game).tolist() == expected[:length]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i2", ">u4", ">i8"])
@pytest.mark.parametrize(("game", "own"), [("holdem", 2), ("omaha", 4)])
def test_any_dtype_and_strides(dtype, game, own):
    rows = pe.deal(5000, own + 5, seed=1)
    expected, wide = pe.rank(*split(rows, own), game=game), rows.astype(dtype)
    unaligned = np.frombuffer(b"." + wide.tobytes(), dtype, offset=1).reshape(wide.shape)
    for view in (wide, np.asfortranarray(wide), wide[::-1].copy()[::-1], wide.repeat(2, axis=1)[:, ::2], unaligned):
        assert np.array_equal(pe.rank(view[:, :own], view[:, own:], game=game), expected)
    cubes = wide.reshape(50, 100, -1).swapaxes(0, 1)
    assert np.array_equal(pe.rank(cubes[..., :own], cubes[..., own:], game=game), expected.reshape(50, 100).T)
    assert np.array_equal(wide, rows)


def test_boards_broadcast():
    holes, boards = pe.deal(40, 2, dead=range(20), seed=1), pe.deal(50, 5, dead=range(20, 52), seed=2)
    expected = [[naive.rank("holdem", own, board) for board in boards.tolist()] for own in holes.tolist()]
    assert pe.rank(holes[:, None], boards[None]).tolist() == expected
    assert pe.rank(holes, boards[7]).tolist() == [row[7] for row in expected]
    with pytest.raises(pe.CardError, match="leading axes"):
        pe.rank(holes.reshape(20, 2, 2), boards[:2])


@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "own"), [("holdem", 2), ("omaha", 5)])
def test_boards_may_mix_streets(rng, game, own):
    holes, boards = split(pe.deal(300, own + 5, seed=3), own)
    sizes = [5] * 100 + rng.choices([3, 4, 5], k=200)
    boards[np.arange(5) >= np.array(sizes)[:, None]] = pe.NO_CARD
    expected = [naive.rank(game, h, b[:n]) for h, b, n in zip(holes.tolist(), boards.tolist(), sizes, strict=True)]
    assert pe.rank(holes, boards, game=game).tolist() == expected
    assert pe.rank(holes, pe.format_cards(boards), game=game).tolist() == expected


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("game", "own", "board"), [*SIZES[:4], ("holdem", 2, 5), ("omaha", 4, 5), ("omaha8", 6, 3), ("badugi", 4, 0)]
)
def test_a_bad_hand_is_found_at_every_position(rng, game, own, board):
    rows = pe.deal(290, own + board, game=game, seed=4)
    for position in range(len(rows)):
        place, other = rng.sample(range(own + board), 2)
        outside = rng.choice([52, 63, 64, 127, 128, 179, 180, 204, 254])
        faults = {
            rows[position, other]: f"{naive.NAMES[rows[position, other]]} appears twice",
            outside: f"{outside} is",
        }
        for card, cause in (faults | ({15: "5s is not in"} if game == "shortdeck" else {})).items():
            spoiled = rows.copy()
            spoiled[-1, 0], spoiled[position, place] = 99 if position < 289 else spoiled[-1, 0], card
            with pytest.raises(pe.CardError, match=f"^hand {position}: .*{cause}") as caught:
                pe.rank(*split(spoiled, own), game=game)
            assert caught.value.index == (position,)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("i1", -1), ("i2", 267), ("i2", -245), (">i2", 2816), ("u4", 65547), ("i8", 2**32 + 11), ("u8", 2**63 + 11)],
)
def test_values_are_checked_before_they_are_narrowed(dtype, value):
    rows = pe.deal(100, 7, dead=[11], seed=5).astype(dtype)
    rows[70, 6] = value
    with pytest.raises(pe.CardError, match=f"hand 70: {value} is not a card"):
        pe.rank(rows)


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_workers_change_neither_the_ranks_nor_the_first_fault(workers):
    rows = pe.deal(1_500_000, 7, seed=6)
    assert np.array_equal(pe.rank(rows, workers=workers), np.concatenate([pe.rank(p) for p in np.split(rows, 100)]))
    rows[[799_000, 801_000, 1_499_999]] = 0
    with pytest.raises(pe.CardError, match="hand 799000: 2c appears twice"):
        pe.rank(rows, workers=workers)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["AsKs"], {}, "5, 6 or 7 cards"),
        (["As Ks Qs Js Ts 9s 8s 7s"], {}, "not 8"),
        (["AsKsQsJs", "2c3c4c"], {}, 'game="omaha"'),
        (["AsKs", "2c3c4c"], {"game": "omaha"}, "4, 5 or 6 own cards"),
        (["AsKsQsJs2c3c4c"], {"game": "omaha"}, "board must have"),
        (["AsKs", "2c3c"], {}, "board must have 3, 4 or 5"),
        (["AsKsQsJsTs", "2c3c4c"], {"game": "stud"}, "no board"),
        (["AsKsQsJsTs2c"], {"game": "deuce-seven"}, "not 6"),
        (["AsKsQsJsTs"], {"low": True}, "no low side"),
        (["AsKsQsJsTs"], {"game": "badeucy"}, "unknown game"),
        (["AsKsQsJsTs"], {"workers": 0}, "workers"),
        ([[0, 1, 2, 3, 4, 5, 255]], {}, "NO_CARD"),
        (["AsKs", [0, 255, 2, 3, 4]], {}, "NO_CARD"),
    ],
)
def test_refusals(arguments, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        pe.rank(*arguments, **options)


def test_result_types():
    assert type(pe.rank(np.arange(7))) is int
    assert pe.rank(np.zeros((0, 7), int)).shape == (0,)
    assert pe.rank(pe.deal(3, 7)).dtype == np.int16
    assert pe.category(7462) is pe.Category.STRAIGHT_FLUSH
    assert pe.category([1, 7462]).dtype == np.int8
    for rank in (0, -1, 7463, [5, 0], 1.0, [1, [2]], np.ma.array([1, 2], mask=[0, 1])):
        with pytest.raises(pe.PokerError, match="rank"):
            pe.category(rank)


def test_out():
    rows, store = pe.deal(100, 7, seed=7), np.zeros(200, np.int16)
    strided = store[::2]
    assert pe.rank(rows, out=strided) is strided
    assert np.array_equal(strided, pe.rank(rows))
    assert not store[1::2].any()
    wide = rows.astype(np.int16)
    refused = {"read-only": np.frombuffer(bytes(200), np.int16), "overlaps": wide[:, 0], "shape": store,
               "int16": np.zeros(100)}  # fmt: skip
    for cause, out in refused.items():
        with pytest.raises(pe.PokerError, match=cause):
            pe.rank(wide, out=out)
    assert np.array_equal(wide, rows)


@pytest.mark.parametrize("name", ["six", "seven", "plo4", "plo5", "plo6"])
def test_public_rows(name):
    _, *rows = csv.reader(corpus(f"ranks/{name}.csv").read_text().splitlines())
    if name.startswith("plo"):
        ranks = pe.rank([row[5:-1] for row in rows], [row[:5] for row in rows], game="omaha")
    else:
        ranks = pe.rank([row[:-1] for row in rows])
    assert (7463 - ranks).tolist() == [int(row[-1]) for row in rows]
