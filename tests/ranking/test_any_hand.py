"""The ranks of `game="any"`: hands of every size, jokers and wild cards."""

import numpy as np
import pytest

import naive
import pokereval as pe
from enumeration import choices
from support import WILDS, padded, tricky_hand


def by_category(ranks):
    """From the worst category up, with royal flushes apart before five of a kind."""
    counts = np.bincount(pe.category(ranks, game="any")).tolist()
    royals = int(np.count_nonzero(ranks == pe.rank("As Ks Qs Js Ts", game="any")))
    return [*counts[:8], counts[8] - royals, royals, counts[9]]


@pytest.mark.kernel
@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_every_hand_of_up_to_five_cards_and_jokers(size):
    for jokers in range(size + 1):
        naturals = choices(52, size - jokers) if jokers < size else np.zeros((1, 0), np.uint8)
        hands = np.column_stack([np.full((len(naturals), jokers), pe.JOKER, np.uint8), naturals])
        # The rules see only the ranks and whether the suits agree, so one hand of each such kind is put to the oracle.
        kinds = (naturals // 4) @ 13 ** np.arange(size - jokers) * 2 + (naturals % 4 == naturals[:, :1] % 4).all(axis=1)
        _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
        expected = [naive.rank_any(hand) for hand in hands[first].tolist()]
        assert np.array_equal(pe.rank(hands, game="any"), np.array(expected)[kind])
        assert [pe.rank(hand, game="any") for hand in hands[first].tolist()] == expected


def test_the_scale():
    assert sorted(set(naive.any_ranking().values())) == list(range(1, 9855))
    names = {rank: naive.read_any(*hand)[0] for hand, rank in naive.any_ranking().items()}
    assert pe.category(list(names), game="any").tolist() == [pe.Category[name] for name in names.values()]
    rising = ["2c", "AsQdJh9c8c", "AsKd", "AsKd2c", "2c2d", "2c2d3h", "AsKsQsJsTs", "2c2d2h2sJk", "JkJkJkJkJk"]
    assert (np.diff(pe.rank(rising, game="any")) > 0).all()
    assert pe.category(9854, game="any") is pe.Category.FIVE_OF_A_KIND == 9
    with pytest.raises(pe.PokerError, match="9855 does not exist"):
        pe.category(9855, game="any")


@pytest.mark.kernel
def test_published_counts_with_one_joker():
    counts = [1_302_540, 1_268_088, 123_552, 137_280, 20_532, 7804, 6552, 3120, 180, 24, 13]
    assert by_category(pe.rank(choices(53, 5), game="any")) == counts


@pytest.mark.kernel
def test_published_counts_with_deuces_wild():
    counts = [799_680, 1_225_008, 95_040, 355_080, 62_232, 14_472, 12_672, 31_552, 2068, 484, 672]
    assert by_category(pe.rank(choices(52, 5), game="any", wild="2")) == counts


@pytest.mark.kernel
@pytest.mark.parametrize("size", [5, 6, 7])
def test_without_wild_cards_it_orders_hands_as_holdem_does(size):
    rows = pe.deal(300_000, size, seed=size)
    pairs = np.unique(pe.rank(rows).astype(int) << 16 | pe.rank(rows, game="any"))
    assert (np.diff(pairs >> 16) > 0).all() and (np.diff(pairs & 0xFFFF) > 0).all()


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("wild", WILDS)
@pytest.mark.parametrize("size", [1, 3, 4, 5, 6, 7, 8, 9, 10, 12])
def test_it_agrees_with_the_naive_evaluator(rng, size, wild):
    hands = [tricky_hand(rng, size) for _ in range(40 if size > 9 else 140)]
    expected = [naive.rank_any(hand, WILDS[wild]) for hand in hands]
    assert pe.rank(np.array(hands, np.uint8), game="any", wild=wild).tolist() == expected
    assert [pe.rank(hand, game="any", wild=wild) for hand in hands] == expected


@pytest.mark.kernel
@pytest.mark.parametrize("wild", WILDS)
@pytest.mark.parametrize("size", [*range(6, 19), 24, 25, 40, 52])
def test_a_hand_is_the_best_of_those_with_one_card_less(size, wild):
    """With the test of every five cards, that is the whole rule."""
    rows = pe.deal(200_000 // size, size, seed=size, dead=range(0, 52 - size, 3) if size % 2 else None)
    rows[::3][rows[::3] % 17 == 0] = pe.JOKER
    shorter = [pe.rank(np.delete(rows, dropped, 1), game="any", wild=wild) for dropped in range(size)]
    assert np.array_equal(pe.rank(rows, game="any", wild=wild), np.max(shorter, axis=0))


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("own", "board"), [(1, 0), (4, 0), (7, 0), (8, 0), (9, 0), (17, 0), (52, 0), (1, 1), (2, 5),
                                            (3, 9), (13, 2), (30, 22)])  # fmt: skip
def test_sizes_mix_in_arrays_of_every_length(rng, own, board):
    deals = [tricky_hand(rng, own + board) for _ in range(130)]
    hands = [deal[: rng.choice([own, rng.randint(1, own)])] for deal in deals]
    boards = [deal[own : own + rng.randint(0, board)] for deal in deals]
    expected = [pe.rank(hand + shared, game="any", wild="7") for hand, shared in zip(hands, boards, strict=True)]
    for length in range(1, len(deals)):
        arrays = padded(hands[:length], own), padded(boards[:length], board)
        assert pe.rank(*arrays, game="any", wild="7").tolist() == expected[:length]
    assert pe.rank(padded(hands, own).astype(int), padded(boards, board), game="any", wild="7").tolist() == expected


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("wild", [None, "2,3,4,5,6,7"])
@pytest.mark.parametrize(("own", "board"), [(3, 0), (5, 0), (9, 0), (14, 0), (3, 4), (9, 9)])
def test_a_bad_hand_is_found_at_every_position(rng, own, board, wild):
    rows = pe.deal(100, own + board, seed=own)
    for position in range(len(rows)):
        place, other = rng.sample(range(own + board), 2)
        outside = rng.choice([53, 55, 56, 63, 64, 116, 127, 128, 179, 180, 251, 252, 254])
        faults = [(place, rows[position, other], "appears twice"), (place, outside, f"{outside} is not a card")]
        faults.append((rng.choice([*range(own - 1), *range(own, own + board - 1)]), pe.NO_CARD, "NO_CARD"))
        faults.append((slice(own), pe.NO_CARD, "at least one card"))
        for where, card, cause in faults:
            spoiled = rows.copy()
            spoiled[position, where] = card
            with pytest.raises(pe.CardError, match=f"^hand {position}: .*{cause}"):
                pe.rank(spoiled[:, :own].copy(), spoiled[:, own:].copy(), game="any", wild=wild)


@pytest.mark.kernel
@pytest.mark.parametrize("card", [0, 48, 51])
def test_a_card_is_refused_however_often_it_comes(card):
    for copies in range(2, 53):
        with pytest.raises(pe.CardError, match=r"^hand 0: .* appears twice"):
            pe.rank(np.full((40, copies), card), game="any", wild="2")


def test_dask():
    da = pytest.importorskip("dask.array")
    rows = pe.deal(300, 9, seed=1)
    rows[::7, 0] = pe.JOKER
    lazy = pe.rank(da.from_array(rows, chunks=(70, 9)), game="any", wild="2")
    assert np.array_equal(lazy.compute(), pe.rank(rows, game="any", wild="2"))
    tables = rows.reshape(300, 3, 3)
    lazy = pe.showdown(da.from_array(tables, chunks=(70, 3, 3)), "Jk", game="any", wild="2")
    assert np.array_equal(lazy.compute(), pe.showdown(tables, "Jk", game="any", wild="2"))
