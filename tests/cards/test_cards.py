import pickle

import numpy as np
import pytest

import naive
import pokereval as pe

pytestmark = pytest.mark.sanitize

SPELLINGS = ["AsTd", "As Td", "as,td", "AS TD", "As 10d", "A♠ T♦", "A♤10♢", "A♠\ufe0f T♦\ufe0f", "[As Td]",
             "['As', 'Td']", " As\tTd\n"]  # fmt: skip


def test_card_numbers():
    assert pe.parse_cards(naive.NAMES).tolist() == list(range(52))
    assert pe.format_cards(range(52)).split() == naive.NAMES


@pytest.mark.parametrize("cards", [*SPELLINGS, ["As", "Td"], (51, 33), [51, "Td"], np.array(["As", "Td"])])
def test_one_hand(cards):
    parsed = pe.parse_cards(cards)
    assert (parsed.tolist(), parsed.dtype) == ([51, 33], np.uint8)


@pytest.mark.parametrize("kind", [list, tuple, np.array, lambda texts: np.array(texts, object)])
def test_many_hands(kind):
    assert pe.parse_cards(kind(SPELLINGS)).tolist() == [[51, 33]] * len(SPELLINGS)
    assert pe.parse_cards(kind(["AsKs", "", "2c2d2h"])).tolist() == [[51, 47, 255], [255] * 3, [0, 1, 2]]


def test_no_cards():
    assert pe.parse_cards("").shape == pe.parse_cards(None).shape == (0,)


@pytest.mark.kernel
@pytest.mark.parametrize("symbols", [False, True])
@pytest.mark.parametrize("sep", ["", " ", ", "])
def test_text_round_trip(symbols, sep):
    rows = pe.deal(600, 7, seed=1).reshape(20, 30, 7)
    texts = pe.format_cards(rows, sep=sep, symbols=symbols)
    assert texts[3, 4] == pe.format_cards(rows[3, 4], sep=sep, symbols=symbols)
    assert np.array_equal(pe.parse_cards(texts), rows)
    assert np.array_equal(pe.rank(texts.tolist()), pe.rank(rows))


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("As Xd", "'Xd' at position 3"),
        ("AsK", "'K' at position 2"),
        ("As 1d", "'1d'"),
        ("As\0Kd", "position 2"),
        ("AsAs", "As appears twice"),
        (["AsKs", "QdQd"], "hand 1: Qd appears twice"),
        (["AsKs", "QdQd", "zz"], "hand 1: Qd appears twice"),
        (["AsKs", "Qd"], "mix single cards"),
        (["Qd", "AsKs"], "mix single cards"),
        (["AsKs", 3], "mix single cards"),
        ([0, 53], "53 is not a card"),
        ([0, 267], "267 is not a card"),
        ([0, -1], "-1 is not a card"),
        ([0, 2**70], "is not a card"),
        ([0, True], "True is not a card"),
        ([0, 1.0], "1.0 is not a card"),
        (np.array([0.0, 1.0]), "float64"),
        (np.array([True, False]), "bool"),
        (np.ma.array([0, 1], mask=[0, 1]), "masked"),
        (np.zeros((7, 1000), int), "last axis"),
        ("As" * 53, "more than the 52"),
    ],
)
def test_refusals(cards, cause):
    with pytest.raises(pe.CardError, match=cause):
        pe.parse_cards(cards)


def test_errors_pickle_with_their_index():
    rows = pe.deal(6, 5, seed=1).reshape(2, 3, 5)
    rows[1, 2] = 51
    with pytest.raises(ValueError, match=r"hand \(1, 2\): As appears twice") as caught:
        pe.rank(rows)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), twin.index) == (pe.CardError, str(caught.value), (1, 2))


@pytest.mark.kernel
def test_deal_is_uniform_and_without_repeats():
    rows = pe.deal(340_000, 3, dead="As Ks", game="shortdeck", seed=1)
    assert (np.diff(np.sort(rows).astype(int)) > 0).all()
    assert set(np.unique(rows)) == set(range(16, 52)) - {51, 47}
    pairs = np.unique(rows[:, 0].astype(int) * 52 + rows[:, 2], return_counts=True)[1]
    assert len(pairs) == 34 * 33
    assert 0.85 < pairs.var() / pairs.mean() < 1.15


@pytest.mark.kernel
def test_deal_follows_its_seed():
    assert np.array_equal(pe.deal(9, 7, seed=1), pe.deal(9, 7, seed=1))
    assert not np.array_equal(pe.deal(9, 7, seed=1), pe.deal(9, 7, seed=2**64 + 1))
    assert not np.array_equal(pe.deal(9, 7), pe.deal(9, 7))
    with pytest.raises(pe.CardError, match="cannot deal 52 cards from the 51"):
        pe.deal(1, 52, dead="As")


@pytest.mark.parametrize("given", ["H9 DQ ST", "h9,dq,s10", "♥9♦Q♠️T", ["H9", "DQ", "ST"], np.array(["H9", "DQ", "ST"])])
def test_suits_may_come_first(given):
    assert pe.format_cards(given) == "9h Qd Ts"


@pytest.mark.parametrize("given", ["H9 Qd", "9h DQ", ["H9", "Qd"], [["2c", "3c"], ["H9", "Qd"]]])
def test_but_then_in_every_card_of_the_hand(given):
    with pytest.raises(pe.CardError, match="every card suit first"):
        pe.parse_cards(given)


@pytest.mark.parametrize("null", ["-", "--", "NA", "n/a", "NaN", "None", "NULL", " null "])
def test_words_for_an_empty_cell(null):
    for form in (list, np.array):
        assert pe.showdown(form(["AsKs", null, "QdQc"]), "Kh9s4d2c9d").tolist() == [1, 0, 0]
        assert pe.equity_many([["AsKs", "QdQc"]], form([null]))[0, 0] == pe.equity(["AsKs", "QdQc"], null).equity[0]
        assert pe.rank(["AsKs"], form([["Kh", "9s", "4d", null, null]])).tolist() == [3886]
    with pytest.raises(pe.CardError, match="cannot read"):
        pe.parse_cards(f"As {null}")
    with pytest.raises(pe.CardError, match="a card or none in each row"):
        pe.equity_many([["AsKs", "QdQc"]] * 2, dead=["Qh", null])


def test_a_look_alike_letter_is_named():
    for call in (pe.parse_cards, lambda text: pe.rank([text] * 2), pe.Range, lambda text: pe.rank("", game=text)):
        with pytest.raises(pe.PokerError, match=r"'с' is U\+0441 CYRILLIC SMALL LETTER ES"):
            call("KdAс")
