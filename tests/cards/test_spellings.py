import unicodedata

import numpy as np
import pytest

import pokereval as pe

pa = pytest.importorskip("pyarrow")
pytestmark = pytest.mark.sanitize


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Ts8d3c/Kh/3s", "Ts 8d 3c Kh 3s"),
        ("/Ts8d3c/Kh", "Ts 8d 3c Kh"),
        ("As-Kd - 10h", "As Kd Th"),
        ("Kh9s4d-2c-9d", "Kh 9s 4d 2c 9d"),
        ("0C 0h", "Tc Th"),
        ("H0 S10 DA", "Th Ts Ad"),
        ("K\u2764\ufe0f 4\u2660\ufe0f", "Kh 4s"),
        ("\u2764K \u26604", "Kh 4s"),
        ("9c joker JOKER \U0001f0df", "9c Jk Jk Jk"),
        ("\U0001f0bd As", "Qh As"),
        ("N/A", ""),
        ("#N/A", ""),
        ("--", ""),
    ],
)
def test_spellings(text, plain):
    for given in ([text, "2c2d"], np.array([text, "2c2d"]), pa.array([text, "2c2d"])):
        assert pe.format_cards(given)[0] == plain
    assert pe.format_cards(text) == plain


def test_every_playing_card_of_unicode():
    ranks = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE".split()  # noqa: SIM905
    names = [f"PLAYING CARD {rank} OF {suit}" for rank in ranks for suit in ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")]
    cards = {unicodedata.lookup(name): card for card, name in enumerate(names)}
    for letter in map(chr, range(0x1F090, 0x1F100)):
        if letter in cards:
            assert pe.parse_cards(letter).tolist() == [cards[letter]]
        elif "JOKER" in unicodedata.name(letter, ""):
            assert pe.parse_cards(letter).tolist() == [pe.JOKER]
        else:
            with pytest.raises(pe.CardError, match="cannot read"):
                pe.parse_cards(letter)


@pytest.mark.parametrize(
    "text",
    ["-As", "AsKd-", "As--Kd", "Kh 9s 4d - -", "Kh,9s,4d,-,2c", "Kh9s4d/-/2c", "AsKs-QsJs", "00h", "joke", "A/s"],
)
def test_near_misses(text):
    with pytest.raises(pe.CardError, match="cannot read"):
        pe.parse_cards(text)


def test_a_joker_needs_its_game():
    with pytest.raises(pe.CardError, match="cannot read 'joker'.*only for game=\"any\""):
        pe.rank("9c 9d joker 9h 9s")


@pytest.mark.parametrize("span", ["AsKs-QsJs", "As-Ts", "[As-Qs][Kd-Jd]", "9s8s7h6h-"])
def test_a_span_of_omaha_hands_is_still_a_range(span):
    own, board = "2c2d3c3d", "Ah Kh 4c 5c Tc"
    expected = pe.equity([own, pe.OmahaRange(span)], board, game="omaha").equity
    assert np.allclose(pe.equity([own, span], board, game="omaha").equity, expected)
    assert np.allclose(pe.equity_many([[own, span]], board, game="omaha"), expected)


@pytest.mark.parametrize(("game", "hands"), [("holdem", ["As-Ks", "Qd/Qc"]), ("omaha", ["As-Ks-2h-3h", "Qd/Qc/5h/6h"])])
def test_a_mark_after_every_card_makes_a_hand(game, hands):
    expected = pe.equity(pe.format_cards(hands).tolist(), "Kh9s4d", game=game).equity
    assert np.allclose(pe.equity(hands, "Kh9s4d", game=game).equity, expected)
    assert np.allclose(pe.equity_many([hands], "Kh9s4d", game=game), expected)


def test_the_pairs_of_uci():
    rows = [[1, 1, 2, 1, 3, 6, 4, 6, 2, 13], [4, 10, 4, 11, 4, 12, 4, 13, 4, 1]]
    assert pe.format_cards(pe.convert_cards(rows, source="uci")).tolist() == ["Ah As 6d 6c Ks", "Tc Jc Qc Kc Ac"]
    for bad, cause in (
        ([[*rows[0], 2]], "column of classes"),
        ([5, 1], "5 is not a suit"),
        ([1, 0], "0 is not a rank"),
    ):
        with pytest.raises(pe.CardError, match=cause):
            pe.convert_cards(bad, source="uci")


def test_the_cards_of_pokerkit():
    cards = list(pytest.importorskip("pokerkit").Card.parse("6h6dTcTs3h??"))
    assert pe.rank(cards[:5]) == pe.rank([cards[:5]] * 2)[1] == pe.rank(tuple(cards[:2]), cards[2:5])
    assert pe.rank(cards[:5]) == pe.rank("6h6dTcTs3h")
    with pytest.raises(pe.CardError, match=r"cannot read '\?\?'"):
        pe.rank(cards)


@pytest.mark.parametrize("library", ["phevaluator", "eval7"])
def test_the_card_objects_of_peers(library):
    cards = list(map(pytest.importorskip(library).Card, ["As", "2d"]))
    assert pe.convert_cards([cards], source=library).tolist() == [[51, 1]]
    with pytest.raises(pe.CardError, match=f"a card of {library}, not of treys"):
        pe.convert_cards(cards, source="treys")


@pytest.mark.kernel
@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view(), "dictionary"])
@pytest.mark.parametrize(
    ("sep", "most"), [("", 1), ("", 2), (" ", 2), ("", 5), (" ", 5), (" ", 7), (" ", 12), ("", 20)]
)
def test_a_column_reads_as_its_texts_do(rng, kind, sep, most):
    """Each plain text has one chance in three of a slip."""
    texts = []
    for _ in range(900):
        letters = list(pe.format_cards(rng.sample(range(52), rng.randint(0, most)), sep=sep))
        if letters and rng.random() < 0.33:
            letters[rng.randrange(len(letters))] = rng.choice(["", "  ", "♠", "10", *map(chr, range(128))])
        texts.append("".join(letters) or rng.choice(["", None]))
    column = pa.array(texts).dictionary_encode() if kind == "dictionary" else pa.array(texts, kind)
    found = pe.format_cards(column[5:], on_error="keep").tolist()
    assert found == [pe.format_cards(text, on_error="keep") for text in texts[5:]]
    if most == 1:
        names = pa.LargeListArray.from_arrays(range(901), column)
        assert pe.format_cards(names[5:], on_error="keep").tolist() == [text * (len(text) == 2) for text in found]
