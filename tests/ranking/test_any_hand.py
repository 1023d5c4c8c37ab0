"""`game="any"`: hands of every size, jokers and wild cards."""

import csv
import json
import pickle

import numpy as np
import pytest

import naive
import pokereval as pe
from enumeration import choices
from support import from_polars, tricky_cards

WILDS = {
    None: [],
    "2": [0, 1, 2, 3],
    "Jh Js": [38, 39],
    "2,3,4,9 A": [*range(12), *range(28, 32), *range(48, 52)],
}


def tricky_hand(rng, size, jokers=(0, 0, 0, 1, 1, 2, 3, 4, 6)):
    count = min(rng.choice(jokers), size)
    cards = tricky_cards(rng, "any", size - count) + [pe.JOKER] * count
    rng.shuffle(cards)
    return cards


def padded(hands, width):
    return np.array([hand + [pe.NO_CARD] * (width - len(hand)) for hand in hands], np.uint8)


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


TEXTS = ["As", "Jk", "AsAd", "🃏 jk,JK", "2c3d4h5s7c9d9hJsQs", "Jk H9 DQ", "K♠ 🃏"]


@pytest.mark.sanitize
@pytest.mark.parametrize("form", [list, tuple, np.array, "pandas", "arrow", from_polars("Series")])
def test_text_in_every_form(form):
    if isinstance(form, str):
        form = pytest.importorskip("pandas").Series if form == "pandas" else pytest.importorskip("pyarrow").array
    hands = [[51], [52], [51, 49], [52] * 3, naive.cards(TEXTS[4]), [52, 30, 41], [47, 52]]
    assert pe.rank(form(TEXTS), game="any").tolist() == list(map(naive.rank_any, hands))


def test_single_cards_in_a_list_are_one_hand_but_at_a_table():
    assert pe.rank(["As", "Ad", "Jk"], game="any") == pe.rank("As Ad Ah", game="any")
    assert pe.rank([["As"], ["Kd"]], game="any").shape == (2,)
    assert pe.showdown(["As", None, "Kd", "Jk"], game="any").tolist() == [0.5, 0, 0, 0.5]
    assert pe.settle([1, 1], ["Kd", "As"], game="any").payouts == (0, 2)
    frame = pytest.importorskip("pandas").DataFrame({"first": ["As", "2c", "9d"], "second": ["Kd", "Jk", "9h"]})
    assert pe.showdown(frame, game="any").tolist() == [[1, 0], [0, 1], [0.5, 0.5]]
    assert pe.rank(frame, game="any").tolist() == pe.rank(["AsKd", "2c2d", "9d9h"], game="any").tolist()


def test_jokers_are_parsed_and_formatted():
    assert pe.parse_cards("Jk As 🃏").tolist() == [pe.JOKER, 51, 52]
    assert pe.format_cards([52, 51, 52]) == "Jk As Jk"
    assert pe.format_cards([[52, 51], [0, 255]], symbols=True).tolist() == ["Jk A♠", "2♣"]


def test_dask():
    da = pytest.importorskip("dask.array")
    rows = pe.deal(300, 9, seed=1)
    rows[::7, 0] = pe.JOKER
    lazy = pe.rank(da.from_array(rows, chunks=(70, 9)), game="any", wild="2")
    assert np.array_equal(lazy.compute(), pe.rank(rows, game="any", wild="2"))
    tables = rows.reshape(300, 3, 3)
    lazy = pe.showdown(da.from_array(tables, chunks=(70, 3, 3)), "Jk", game="any", wild="2")
    assert np.array_equal(lazy.compute(), pe.showdown(tables, "Jk", game="any", wild="2"))


@pytest.mark.parametrize(
    ("spellings", "cards"),
    [(["10", "T", "t", "Tc Td Th Ts", ["T"], "T,T"], [32, 33, 34, 35]), (["", " ", []], []),
     (["2,Jh", "J♥; 2", ("Jh", "2"), "2c2d2h2sJh"], [0, 1, 2, 3, 38])],
)  # fmt: skip
def test_spellings_of_wild(spellings, cards):
    for wild in spellings:
        is_wild = pe.rank([[card, pe.JOKER] for card in range(48)], game="any", wild=wild) == pe.rank(
            "AsAd", game="any"
        )
        assert np.flatnonzero(is_wild).tolist() == cards


CALLS = {
    "rank": lambda hand, **options: pe.rank(hand, "3c 4c 5c 8d 9d", **options),
    "rank many": lambda hand, **options: pe.rank(["KdKh", hand], "3c 4c 5c 8d 9d", **options),
    "evaluate": lambda hand, **options: pe.evaluate(hand, "3c 4c 5c 8d 9d", **options),
    "compare": lambda hand, **options: pe.compare("KdKh", hand, "3c 4c 5c 8d 9d", **options),
    "showdown": lambda hand, **options: pe.showdown(["KdKh", hand], "3c 4c 5c 8d 9d", **options),
    "settle": lambda hand, **options: pe.settle([1, 1], ["KdKh", hand], "3c 4c 5c 8d 9d", **options),
    "settle_many": lambda hand, **options: pe.settle_many([[1, 1]], [["KdKh", hand]], "3c 4c 5c 8d 9d", **options),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("As Jk", {}, "'Jk' at position 3 of 'As Jk'.*game=\"any\""),
        ("As 🃏", {}, "'🃏' at position 3.*game=\"any\""),
        ([51, 52], {}, '52 is not a card.*game="any"'),
        ("AsAd", {"wild": "2"}, 'holdem has no wild cards.*game="any"'),
        ("AsAd", {"game": "any", "wild": "2,X"}, "wild: cannot read 'X' at position 2 of '2,X'"),
        ("AsAd", {"game": "any", "wild": "2J"}, "wild: cannot read '2J'"),
        ("AsAd", {"game": "any", "wild": "JK"}, "jokers are always wild"),
        ("AsAd", {"game": "any", "wild": 2}, "wild is text or a list of texts, not 2"),
        ("AsAd", {"game": "any", "wild": [2]}, "wild is text"),
        ("AsAd", {"game": "any", "wild": "2," * 501}, "at most 1,000"),
        ("As Jk As", {"game": "any", "wild": "A"}, "As appears twice"),
        ("Jk 3c", {"game": "any"}, "3c appears twice"),
        ([53, 0], {"game": "any"}, "53 is not a card"),
    ],
)
def test_refusals(call, hand, options, cause):
    with pytest.raises(pe.PokerError, match=cause):
        CALLS[call](hand, **options)


@pytest.mark.parametrize("joker", ["Jk", " Jk", "🃏"])
@pytest.mark.parametrize(("game", "cards"), [("holdem", "As"), ("omaha", "AsAdKs"), ("stud", "AsAd"), ("badugi", "As")])
def test_equity_names_the_game_that_has_jokers(game, cards, joker):
    with pytest.raises(pe.PokerError, match=r'^player 1: .*position \d.*a joker is only for game="any"'):
        pe.equity(["random", cards + joker], game=game)


@pytest.mark.parametrize("holder", [list, np.array])
def test_single_cards_that_could_be_for_all_rows_or_for_each_are_refused(holder):
    pairs, any_game = [["AsAd", "KdKh"]] * 2, {"game": "any"}
    for call in (
        lambda: pe.settle_many([[10, 10]] * 2, holder([["As", "Kd"], ["2c", "3c"]]), **any_game),
        lambda: pe.showdown(pairs, holder(["Ks", "2c"]), **any_game),
        lambda: pe.rank(holder(["As", "Kd"]), ["2c3c", "AdAc"], **any_game),
    ):
        with pytest.raises(pe.CardError, match="for all 2 rows, or a part for each"):
            call()
    assert pe.showdown(pairs, [["Ks"], ["2c"]], **any_game).tolist() == [[0, 1], [1, 0]]
    assert pe.showdown(pairs * 2, holder(["Ks", "2c"]), **any_game).tolist() == [[0, 1]] * 4
    assert pe.settle_many([[10, 10]] * 2, holder(["As", "Kd"]), **any_game).tolist() == [[20, 0]] * 2
    seats = [[["As"], ["Kd"]], [["2c"], ["3c"]]]
    assert pe.settle_many([[10, 10]] * 2, seats, **any_game).tolist() == [[20, 0], [0, 20]]


@pytest.mark.parametrize(
    "hands", [["As", [47, 3]], ("As", "Ks2s"), np.array(["As", "Ks"]), np.array(["As", "Ks"], object)]
)
def test_a_seat_of_one_card_in_any_container(hands):
    assert pe.showdown(hands, game="any").tolist() == [1, 0] and pe.settle([1, 1], hands, game="any").payouts == (2, 0)


def test_a_column_of_integers_as_long_as_the_rows_is_refused():
    cards = pytest.importorskip("pandas").Series([50, 42])
    with pytest.raises(pe.CardError, match="a card for each: pass it as a frame"):
        pe.rank(["AsKd", "QsQd"], cards, game="any")
    ranks = pe.rank(["AsKd", "QsQd"], cards.to_frame(), game="any")
    assert ranks.tolist() == pe.rank(["AsKdAh", "QsQdQh"], game="any").tolist()


def test_a_frame_of_short_boards_beside_a_frame_of_hands_is_refused():
    pd = pytest.importorskip("pandas")
    hands, boards = pd.DataFrame([["AsAd", "KdKh"]]), pd.DataFrame([["5h6h", "7h8h"]])
    with pytest.raises(pe.CardError, match="parts of one board, or a board for each"):
        pe.rank(hands, boards, game="any")


def test_natural_cards_and_the_board_play_first():
    hand = pe.evaluate("Jk As Ks Qs Js Ad Kd Qd Jd Td", "Ac Kc Qc Jc Tc", game="any")
    assert pe.format_cards(hand.cards) == "Ac Kc Qc Jc Tc"


def test_five_of_a_kind_is_a_category_that_iteration_leaves_out():
    five = pe.evaluate("As Ad Ah Ac Jk", game="any").category
    assert five is pe.Category(9) is pe.Category["FIVE_OF_A_KIND"] is pickle.loads(pickle.dumps(five))
    assert list(pe.Category) == list(range(len(pe.Category))) == list(range(9))
    assert list(pe.Category.__members__.values()) == list(range(10))


def test_ranges_that_spell_a_joker_are_still_ranges():
    assert pe.equity(["JK", "2c2d"]).to_dict() == pe.equity(["KJ", "2c2d"]).to_dict()
    rows = pe.equity_many([["JK", "2c2d"], ["KJ", "2c2d"]], "3c 4c 9h")
    assert rows[0].tolist() == rows[1].tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda: pe.equity(["AsKs", "QdQc"], game="any"),
        lambda: pe.equity_many([["AsKs", "QdQc"]], game="any"),
        lambda: pe.equity_against("AsKs", game="any"),
        lambda: pe.all_in_ev([1, 1], ["AsKs", "QdQc"], game="any"),
        lambda: pe.combo_equities(game="any"),
        lambda: pe.classify("AsKs", "2c3c4c", game="any"),
        lambda: pe.outs(["AsKs", "QdQc"], "2c3c4c", game="any"),
        lambda: pe.nuts("2c3c4c", game="any"),
        lambda: pe.Matchups("2c3c4c", game="any"),
        lambda: pe.Table([100, 100], game="any"),
        lambda: pe.Tables(2, [100, 100], game="any"),
    ],
)
def test_what_needs_a_size_is_refused(call):
    with pytest.raises(pe.PokerError, match="no fixed size"):
        call()


@pytest.mark.parametrize("wild", WILDS)
def test_the_cards_that_play_are_held_and_make_the_rank(rng, wild):
    for _ in range(400):
        cards = tricky_hand(rng, rng.choice([1, 2, 3, 4, 5, 6, 7, 9, 13, 30]))
        cut = rng.randint(1, len(cards))
        hand = pickle.loads(pickle.dumps(pe.evaluate(cards[:cut], cards[cut:], game="any", wild=wild)))
        assert len(hand.cards) == min(len(cards), 5)
        assert all(hand.cards.count(card) <= cards.count(card) for card in hand.cards)
        assert naive.rank_any(hand.cards, WILDS[wild]) == hand.rank == pe.rank(cards, game="any", wild=wild)


@pytest.mark.parametrize(
    ("cards", "playing", "names"),
    [
        ("Kd", "Kd", "high card, king|carta alta, rey|carta più alta, re"),
        ("3d Kd", "Kd 3d", "high card, king, with three|carta alta, rey, con tres|carta più alta, re, con tre"),
        ("4c Jk 9d", "9d Jk 4c", "pair of nines, four kicker|pareja de nueves, con cuatro|coppia di nove, con quattro"),
        ("9h 3c 4c 9d", "9h 9d 4c 3c",
         "pair of nines, four and three kickers|pareja de nueves, con cuatro y tres|coppia di nove, con quattro e tre"),
        ("As Ad Ah 2c Jk", "As Ah Ad 2c Jk", "five of a kind, aces|repóker de ases|pokerissimo di assi"),
        ("Ah 9h 2c 7h 4h Kd", "Ah 2c 9h 7h 4h", "flush, ace high, with king, nine, seven and four"),
        ("Ah 3d 2c 4h 5s", "5s 4h 3d 2c Ah", "straight, five high"),
    ],
)  # fmt: skip
def test_names(cards, playing, names):
    hand = pe.evaluate(cards, game="any", wild="2")
    assert pe.format_cards(hand.cards) == playing
    assert "|".join(map(hand.name, ["en", "es", "it"])).startswith(names)


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_every_rank_has_a_name_of_its_own_and_a_reason_to_beat_the_next(language):
    from pokereval._ranking.sentences import name, reason
    from pokereval._rules.orders import ANY, BADUGI

    for order, count in ((ANY, 9854), (BADUGI, 1092)):
        assert len({name(order, rank, language) for rank in range(1, count + 1)}) == count
        reasons = {reason(order, rank, rank - step, False, language) for rank in range(2, count + 1) for step in (0, 1)}
        assert not any("{" in text or "  " in text for text in reasons)


@pytest.mark.parametrize(
    ("first", "second", "board", "winners", "reason"),
    [
        ("AsKd", "AhKc2d", None, (1,), "both have ace high; the two beats a missing card"),
        ("AsKd", "AhQdJh9c8c", None, (0,), "both have ace high; the king beats the queen"),
        ("9s9d", "9h Jk", None, (0, 1), "both have a pair of nines, with the same ranks; suits never break a tie"),
        ("Jk 3c 3d 3h 3s", "AsKsQsJsTs", None, (0,), "five of a kind beats a straight flush"),
        ("Jk 3c", "4c 4d", "Jk Jk Jk", (1,), "both have five of a kind; fours beat threes"),
        ("3c", "4d", "AsKsQsJsTs", (0, 1), "both play the board"),
    ],
)
def test_reasons(first, second, board, winners, reason):
    result = pickle.loads(pickle.dumps(pe.compare(first, second, board, game="any")))
    assert (result.winners, result.reason()) == (winners, reason)


def test_hands_compare_across_wild_cards_but_not_across_orders():
    assert pe.evaluate("As 2c", game="any", wild="2") == pe.evaluate("As Ad", game="any")
    with pytest.raises(pe.PokerError, match='a hand of game="any" cannot be compared with a high hand'):
        pe.evaluate("AsKsQsJsTs", game="any") < pe.evaluate("AsKsQsJsTs")  # noqa: B015


@pytest.mark.sanitize
@pytest.mark.parametrize("wild", [None, "2"])
def test_pots_agree_with_the_naive_rules(rng, wild):
    tables, boards, stakes, shares, payouts = [], [], [], [], []
    for _ in range(60):
        cards = iter(tricky_hand(rng, 36))
        hands = [[next(cards) for _ in range(rng.choice([1, 2, 2, 4, 8]))] for _ in range(4)]
        board, bets = [next(cards) for _ in range(rng.choice([0, 1, 3]))], [rng.randint(1, 9) for _ in range(4)]
        *jokered, shared = ([52 if card in WILDS[wild] else card for card in part] for part in [*hands, board])
        shares.append(list(map(float, naive.shares("any", jokered, shared))))
        payouts.append(naive.settle("any", bets, jokered, [shared], [False] * 4, [0] * 4, 3))
        result = pe.settle(bets, hands, board, game="any", wild=wild)
        assert list(result.payouts) == payouts[-1]
        best = result.pots[0].awards[0].hand
        assert naive.rank_any(best.cards, WILDS[wild]) == best.rank
        tables.append(padded(hands, 9)), boards.append(board), stakes.append(bets)
    np.testing.assert_allclose(pe.showdown(np.array(tables), padded(boards, 3), game="any", wild=wild), shares)
    assert pe.settle_many(stakes, np.array(tables), padded(boards, 3), game="any", wild=wild).tolist() == payouts


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("seats", "own", "board"), [(1, 1, 0), (2, 2, 5), (3, 13, 0), (9, 3, 20), (32, 1, 1)])
def test_many_showdowns_agree_with_ranks_and_find_a_repeat_between_seats(seats, own, board):
    rows = pe.deal(3000, seats * own + board, seed=seats)
    hands, boards = rows[:, board:].reshape(-1, seats, own).copy(), rows[:, :board].copy()
    ranks = pe.rank(hands, boards[:, None], game="any", wild="2")
    hands[::3, 1::2], ranks[::3, 1::2] = pe.NO_CARD, 0
    wins = ranks == ranks.max(axis=1, keepdims=True)
    np.testing.assert_allclose(pe.showdown(hands, boards, game="any", wild="2"), wins / wins.sum(axis=1, keepdims=True))
    for table in (2999, 1031, 1030, 511, 1):
        hands[table, -1, -1] = hands[table, 0, 0] if seats > 1 else pe.NO_CARD
        with pytest.raises(pe.CardError, match=f"^table {table}: (seat {seats - 1}: .. appears twice|no seat)"):
            pe.showdown(hands, boards, game="any")


def test_runouts_and_the_limits_of_a_table():
    options = {"game": "any", "wild": "2"}
    assert pe.settle([4, 4], ["AsKs", "QdQc"], "9h", runouts=["Ad 3c", "2d 3d"], **options).payouts == (4, 4)
    with pytest.raises(pe.CardError, match="runout 1: with the board that makes 2 cards, not 3"):
        pe.settle([4, 4], ["AsKs", "QdQc"], "9h", runouts=["Ad 3c", "2d"], **options)
    with pytest.raises(pe.CardError, match="at most 52 times"):
        pe.settle([4, 4], ["AsKs", "QdQc"], runouts=["Jk"] * 53, **options)
    assert pe.showdown(np.full((40, 32, 8), pe.JOKER), **options).tolist() == [[1 / 32] * 32] * 40
    with pytest.raises(pe.CardError, match="288 places, past the 256"):
        pe.showdown(np.full((32, 9), pe.JOKER), **options)


def test_commands(cli):
    assert cli("rank", "As Ad Ah 2c Jk", "--game", "any", "--wild", "2") == (
        0, "As Ah Ad 2c Jk  five of a kind, aces  (rank 9854)\n", ""
    )  # fmt: skip
    status, out, _ = cli("showdown", "Kd", "2c 3d", "-", "--game", "any", "--wild", "2", "--bets", "5,5,1", "--json")
    assert (status, json.loads(out)["winners"], json.loads(out)["settlement"]["payouts"]) == (0, [1], [0, 11, 0])
    for arguments in (["rank", "As Ad Ah 2c Jk"], ["rank", "AsAdAh2c3c", "--wild", "2"],
                      ["equity", "AsKs", "QdQc", "--game", "any"], ["range", "AA", "--game", "any"]):  # fmt: skip
        status, _, error = cli(*arguments)
        assert status == 2 and "--game any" in error


def test_batch(cli, tmp_path):
    pytest.importorskip("pyarrow")
    (tmp_path / "in.csv").write_text("a,b,board\nAs,,\nJk,🃏,2c\nKd Qd,9c,Jd Td\n,,As\n3c,3c,\n", "utf-8")
    common = "batch", "in.csv", "-o", "out.csv", "--board", "board", "--on-error", "keep", "--hands"

    def column(name):
        return [row[name] for row in csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())]

    assert cli(*common, "a+b", "--game", "any", "--wild", "2")[0] == 0
    assert column("name") == ["high card, ace", "three of a kind, aces", "straight, king high", "", ""]
    assert "at least one card" in column("error")[3] and "3c appears twice" in column("error")[4]
    cli(*common, "a+b")
    assert "--game any" in column("error")[1]
    status, _, error = cli(*common, "a,b", "--game", "any")
    assert status == 2 and "no fixed size" in error
