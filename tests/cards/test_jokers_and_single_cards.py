"""Reading the cards of `game="any"`: jokers, `wild`, and hands or boards of a single card."""

import numpy as np
import pytest

import naive
import pokereval as pe
from support import from_polars

TEXTS = ["As", "Jk", "AsAd", "🃏 jk,JK", "2c3d4h5s7c9d9hJsQs", "Jk H9 DQ", "K♠ 🃏"]


@pytest.mark.sanitize
@pytest.mark.parametrize("form", [list, tuple, np.array, "pandas", "arrow", from_polars("Series")])
def test_text_in_every_form(form):
    if isinstance(form, str):
        form = pytest.importorskip("pandas").Series if form == "pandas" else pytest.importorskip("pyarrow").array
    hands = [[51], [52], [51, 49], [52] * 3, naive.cards(TEXTS[4]), [52, 30, 41], [47, 52]]
    assert pe.rank(form(TEXTS), game="any").tolist() == list(map(naive.rank_any, hands))


def test_jokers_are_parsed_and_formatted():
    assert pe.parse_cards("Jk As 🃏").tolist() == [pe.JOKER, 51, 52]
    assert pe.format_cards([52, 51, 52]) == "Jk As Jk"
    assert pe.format_cards([[52, 51], [0, 255]], symbols=True).tolist() == ["Jk A♠", "2♣"]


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


def test_single_cards_in_a_list_are_one_hand_but_at_a_table():
    assert pe.rank(["As", "Ad", "Jk"], game="any") == pe.rank("As Ad Ah", game="any")
    assert pe.rank([["As"], ["Kd"]], game="any").shape == (2,)
    assert pe.showdown(["As", None, "Kd", "Jk"], game="any").tolist() == [0.5, 0, 0, 0.5]
    assert pe.settle([1, 1], ["Kd", "As"], game="any").payouts == (0, 2)
    frame = pytest.importorskip("pandas").DataFrame({"first": ["As", "2c", "9d"], "second": ["Kd", "Jk", "9h"]})
    assert pe.showdown(frame, game="any").tolist() == [[1, 0], [0, 1], [0.5, 0.5]]
    assert pe.rank(frame, game="any").tolist() == pe.rank(["AsKd", "2c2d", "9d9h"], game="any").tolist()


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
