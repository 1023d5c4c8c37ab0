import numpy as np
import pytest

import pokereval as pe
from hands_to_compare import RANDOM, SIZES, every_five_cards, rank_of_text, ranks_of, texts, with_bad_hands
from pokereval._native.backend import AVAILABLE

on_each_back_end = pytest.mark.parametrize("backend", AVAILABLE, indirect=True)


def in_bulk(library, rows, own):
    hands, boards, ranks = rows[:, :own].copy(), rows[:, own:].copy(), np.full(len(rows), -1, np.int16)
    if boards.shape[1]:
        invalid = library.pokereval_rank_omaha_hands(hands, own, boards, boards.shape[1], len(rows), ranks)
    else:
        invalid = library.pokereval_rank_hands(hands, len(rows), own, ranks)
    assert invalid == np.count_nonzero(ranks == 0)
    return ranks


def one_by_one(library, rows, own):
    if shown := rows.shape[1] - own:
        return [library.pokereval_rank_omaha(row[:own], own, row[own:], shown) for row in rows]
    return [library.pokereval_rank_hand(row, own) for row in rows]


@on_each_back_end
def test_every_five_card_hand(library):
    rows = every_five_cards()
    assert np.array_equal(in_bulk(library, rows, 5), pe.rank(rows))


@on_each_back_end
@pytest.mark.parametrize(("count", "own", "shown"), RANDOM)
def test_random_hands(library, count, own, shown):
    rows = pe.deal(count, own + shown, seed=count)
    assert np.array_equal(in_bulk(library, rows, own), ranks_of(rows, own))


@pytest.mark.sanitize
@on_each_back_end
@pytest.mark.parametrize(("own", "shown"), SIZES)
def test_bad_hands_rank_zero_and_leave_the_others_alone(library, own, shown):
    rows, ranks = with_bad_hands(own, shown)
    assert np.array_equal(in_bulk(library, rows, own), ranks)
    for count in range(140):
        assert np.array_equal(in_bulk(library, rows[3 : 3 + count], own), ranks[3 : 3 + count])
    some = (ranks == 0) | (np.arange(len(rows)) < 2000)
    assert one_by_one(library, rows[some], own) == ranks[some].tolist()


@pytest.mark.sanitize
def test_other_sizes_rank_zero_and_read_nothing(library):
    nothing = np.empty(0, np.uint8)
    for own in (-(2**31), -1, *range(9), 2**31 - 1):
        if (own, 0) not in SIZES:
            ranks = np.ones(100, np.int16)
            assert library.pokereval_rank_hands(nothing, 100, own, ranks) == 100
            assert not ranks.any() and library.pokereval_rank_hand(nothing, own) == 0
        for shown in (-1, *range(7)):
            if not shown or (own, shown) not in SIZES:
                ranks = np.ones(100, np.int16)
                assert library.pokereval_rank_omaha_hands(nothing, own, nothing, shown, 100, ranks) == 100
                assert not ranks.any() and library.pokereval_rank_omaha(nothing, own, nothing, shown) == 0


def parse(library, text, room=52):
    cards = np.empty(max(room, 0), np.uint8)
    count = library.pokereval_parse_cards(text, cards, room)
    return cards[:count].tolist() if count >= 0 else count


@pytest.mark.sanitize
def test_text_is_read_as_the_package_reads_it(library, rng):
    cards, found = np.empty(7, np.uint8), []
    for text in texts(rng, 3000):
        found.append(library.pokereval_rank_hand(cards, library.pokereval_parse_cards(text.encode(), cards, 7)))
        assert found[-1] == rank_of_text(text), text
    assert 500 < found.count(0) < 1600


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("text", "room", "expected"),
    [
        ("2c A♠ 10h".encode(), 3, [0, 51, 34]),
        (b"", 0, []),
        (b"As As", 2, [51, 51]),
        (b"As Kd Qh", 2, -1 - 6),
        (b"As", -1, -1),
        ("A♠ Kx".encode(), 9, -1 - 5),
        (b"As Jk", 9, -1 - 3),
        (b"As K", 9, -1 - 3),
        (b"n/a", 9, -1),
        (b"As\xa0Kd", 9, -1 - 2),  # Latin-1
        (b"As\xc2 Kd", 9, -1 - 2),
        (b"As K\xe2\x99", 9, -1 - 3),
        (b"\xc1\x81s", 9, -1),  # "A", in more bytes than UTF-8 allows
        (b"\xe0\x81\x81s", 9, -1),
        (b"A\xf0\x82\x99\xa0", 9, -1),
    ],
)
def test_where_text_cannot_be_read(library, text, room, expected):
    assert parse(library, text, room) == expected


@pytest.mark.sanitize
def test_categories(library):
    found = [library.pokereval_category(rank) for rank in (-(2**31), -1, *range(7464), 2**31 - 1)]
    assert found == [-1, -1, -1, *pe.category(np.arange(1, 7463)).tolist(), -1, -1]
