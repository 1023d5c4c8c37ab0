"""A player means the same in every call, and what could mean two things is refused."""

import copy
import csv
import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import pokereval as pe

RIVER = "Kh9s4d2c7h"
HERO = {"holdem": "AsQs", "shortdeck": "AsQs", "omaha": "AsAdQdJd", "omaha8": "AsAdQdJd", "stud": "AsAdQdJd8c8d"}
BOARD = {"holdem": RIVER, "shortdeck": "Kh9s6d8c7h", "omaha": RIVER, "omaha8": RIVER, "stud": None}


@pytest.fixture
def ways(cli, tmp_path):
    """Each way to ask for the hero's equity against one player."""

    def batch(game, player, *columns):
        with (tmp_path / "in.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["a", "b", "board"], [HERO[game], player, BOARD[game]]])
        status, _, errors = cli("batch", "in.csv", "-o", "out.csv", "--board", "board", "--game", game, *columns)
        if status:
            raise pe.PokerError(errors)
        return pd.read_csv(tmp_path / "out.csv")["a_equity"][0]

    def ways(game, player):
        hero, board = HERO[game], BOARD[game]
        found = [
            lambda: pe.equity([hero, player], board, game=game).equity[0],
            lambda: pe.equity_many([[hero, player]], board, game=game)[0, 0],
            lambda: pe.equity_many(pd.DataFrame({"a": [hero], "b": [player]}), board, game=game)[0, 0],
            lambda: pe.equity_against(hero, board, opponents=player, game=game),
            lambda: pe.equity_against(hero, board, opponents=(player,), game=game),
            lambda: pe.equity_against([hero], board, opponents=pd.Series([player]), game=game)[0],
        ]
        if len(hero) == 4:
            found.append(lambda: pe.combo_equities(board, opponents=player, game=game)[pe.combo_index(hero)])
        if isinstance(player, str):
            found.append(lambda: batch(game, player, "--hands", "a,b"))
            found.append(lambda: batch(game, player, "--hands", "a", "--against", "b"))
        return found

    return ways


@pytest.mark.parametrize(
    ("game", "text"),
    [
        *[
            ("omaha", text)
            for text in ["folded", "Mucked", "sat out", "no show", "top 10", "AA, all", "RONP", "fold@50"]
        ],
        *[
            ("omaha", text)
            for text in ["xxxx", "XX XX", "QhQcxx", "KK,QhQcxx", "3c4c5c", "3c 4c", "['Tc', '4c']", "Tc"]
        ],
        *[("omaha", text) for text in ["away", "AWAY", "shows", "ok", "CO", "2d3c4c5c; 6c7c8c"]],
        *[(game, text) for game in ["holdem", "omaha", "stud"] for text in ["nan", "None", "none", "N/A", "-", ""]],
        *[("holdem", text) for text in ["folded", "22,5%", "!KK", "Tc4c3c"]],
    ],
)
def test_text_that_is_no_player_is_refused_by_every_call(ways, game, text):
    for way in ways(game, text):
        with pytest.raises(pe.PokerError):
            way()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("3c4c5c", r"write 3c4c5c\*$"),
        ("folded", "parentheses"),
        ("QhQcxx", r"write \*"),
        ("nan", "random"),
        ("9", "paren"),
    ],
)
def test_the_refusal_says_what_to_write(text, advice):
    with pytest.raises(pe.RangeError, match=f"player 1: .*{advice}"):
        pe.equity([HERO["omaha"], text], RIVER, game="omaha")


@pytest.mark.parametrize(
    "text",
    [
        "3c4c**",
        "(3c4c)",
        "(KcKd,ThTc)",
        "(RONP)",
        "(xxxx)",
        "(folded)",
        "KKRR",
        "KKOO",
        "RROO",
        "xxyy",
        "KxQx",
        "KwQw",
        "KK:xx",
        "kkqq",
    ],
)
def test_notation_in_an_omaha_seat(ways, text):
    expected = pe.equity([HERO["omaha"], pe.OmahaRange(text.strip("()"))], RIVER, game="omaha").equity[0]
    assert [way() for way in ways("omaha", text)] == pytest.approx([expected] * 8)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize("word", ["nan", "None", "none", "NULL", "<NA>", "-", "", None])
def test_a_word_for_a_missing_value_is_an_empty_seat_beside_ranges_too(game, word):
    found = pe.equity_many([[HERO[game], word, "KK"]], RIVER, game=game)[0]
    assert found[1] == 0 and found[::2] == pytest.approx(pe.equity([HERO[game], "KK"], RIVER, game=game).equity)


@pytest.mark.parametrize("text", ["Kc, Kd, Th, Tc", "('Kc', 'Kd', 'Th', 'Tc')", "(KcKdThTc)", "KcKd, ThTc"])
def test_commas_or_parentheses_leave_one_omaha_hand(ways, text):
    expected = pe.equity([HERO["omaha"], "KcKdThTc"], RIVER, game="omaha").equity[0]
    assert [way() for way in ways("omaha", text)] == [expected] * 8


@pytest.mark.parametrize("column", [pd.Series, pa.array, lambda cells: pd.Series(list(map(np.array, cells)))])
def test_a_cell_with_a_list_of_cards_is_one_opponent(column):
    hero, cards = "AsAdQdJd8c8d", ["Kc", "Kd", "Th", "Tc", "9c", "2c"]
    expected = pe.equity([hero, "".join(cards)], game="stud").equity[0]
    assert pe.equity_against([hero], opponents=column([cards]), game="stud") == pytest.approx([expected])


def test_other_forms_of_one_opponent_and_of_a_column():
    hands, expected = ["AsQs", "8h8d"], pe.equity_against(["AsQs", "8h8d"], RIVER, opponents="QdQc").tolist()
    for opponents in (["Qd", "Qc"], pd.array(["QdQc"] * 2, "string"), np.array([b"QdQc"] * 2)):
        assert pe.equity_against(hands, RIVER, opponents=opponents).tolist() == expected
    rows = [["AsQs", "QQ"]]
    assert pe.equity_many(pd.Series(rows).values, RIVER).tolist() == pe.equity_many(rows, RIVER).tolist()


def test_an_empty_seat_is_not_a_random_hand_in_a_game_without_a_board():
    for nobody in (None, np.nan, [pe.NO_CARD] * 4):
        with pytest.raises(pe.CardError, match="player 1: .* is an empty seat"):
            pe.equity(["As2d3h4c", nobody], game="badugi")


@pytest.mark.parametrize(("game", "kind"), [("shortdeck", pe.Range), ("omaha8", pe.OmahaRange)])
def test_a_percentage_is_read_in_the_game_of_the_call(ways, game, kind):
    own = kind("15%", game=game)
    found = [way() for way in ways(game, "15%") + ways(game, own) + ways(game, own | own)]
    assert found == pytest.approx([found[0]] * len(found))


@pytest.mark.parametrize(("game", "kind"), [("shortdeck", pe.Range), ("omaha8", pe.OmahaRange)])
def test_the_percentage_of_another_game_is_refused_whatever_is_made_of_it(ways, game, kind):
    other, plain = kind("3%"), kind("KK")
    same_hands = pe.Range(other.weights) if kind is pe.Range else kind.from_hands(other.hands)
    assert all(0 <= way() <= 1 for way in ways(game, same_hands) + ways(game, kind("100%") & kind("KK@50%")))
    made = [other, plain | other, other & plain, kind("*") - other, other.without("2h"), copy.copy(other)]
    made += [pickle.loads(pickle.dumps(other))] + ([other * 0.5, kind(other), kind(["3%"])] if kind is pe.Range else [])
    for hands in made:
        for way in [*ways(game, hands), lambda hands=hands: pe.breakdown(hands, BOARD[game], game=game)]:
            with pytest.raises(pe.RangeError, match=f'orders hands differently.*game="{game}"'):
                way()


@pytest.mark.parametrize("column", [np.array, pd.Series, pa.array, lambda values: da.from_array(np.array(values))])
@pytest.mark.parametrize("hands", ["AsQs", ["AsQs"] * 2])
def test_an_array_of_integers_has_a_count_for_each_row(column, hands):
    expected = [pe.equity_against("AsQs", RIVER, opponents=count) for count in (1, 2)]
    assert np.asarray(pe.equity_against(hands, RIVER, opponents=column([1, 2]))).tolist() == expected


@pytest.mark.parametrize(
    "opponents",
    [
        [1, 2],
        [5, 6],
        (40, 41),
        np.array([40, 41]),
        [[5, 6]],
        ("QQ+", np.array([5, 6])),
        range(1, 3),
        {5, 6},
        pa.array([[1, 2]]),
    ],
)
def test_integers_are_never_the_cards_of_an_opponent(opponents):
    with pytest.raises(pe.PokerError, match="text"):
        pe.equity_against("AsQs", RIVER, opponents=opponents)


def test_a_tuple_is_a_line_up_and_so_is_a_list_unless_it_could_be_a_column():
    hands, ranges = ["AsQs", "8h8d", "3c3d"], ["QQ+", "22-55"]
    expected = [pe.equity([hand, *ranges], RIVER).equity[0] for hand in hands]
    assert pe.equity_against(hands, RIVER, opponents=ranges) == pytest.approx(expected)
    assert pe.equity_against(hands[:2], RIVER, opponents=tuple(ranges)) == pytest.approx(expected[:2])
    assert pe.equity_against("AsQs", RIVER, opponents=("KK", 1)) == pe.equity_against(
        "AsQs", RIVER, opponents=["KK", "*"]
    )
    lazy = da.from_array(pe.parse_cards(hands[:2]))
    for call, *cards in [
        (pe.equity_against, hands[:2], RIVER),
        (pe.equity_against, [hands[:2]], RIVER),
        (pe.equity_against, "AsQs", [RIVER] * 2),
        (pe.equity_against, lazy, RIVER),
        (pe.equity_against, lazy[lazy[:, 0] > 0], RIVER),
        (pe.combo_equities, [RIVER] * 2),
    ]:
        with pytest.raises(pe.PokerError, match="could have one for each row"):
            call(*cards, opponents=ranges)


def test_single_cards_in_stud_are_players_only_in_a_tuple():
    options = {"game": "stud", "stderr": 0.01, "seed": 1}
    with pytest.raises(pe.PokerError, match="one player or several"):
        pe.equity_against("AsAd2c", opponents=["Kd", "Qc"], **options)
    found = pe.equity_against("AsAd2c", opponents=("Kd", "Qc"), **options)
    assert found == pytest.approx(pe.equity(["AsAd2c", "Kd", "Qc"], **options).equity[0], abs=0.05)


@pytest.mark.parametrize("call", [pe.combo_equities, pe.equity_histograms])
def test_every_combo_takes_an_opponent_for_each_board(call):
    boards, ranges = ["Kh9s4d2c", "7h6h5c2d"], ["QQ+", "As??"]
    expected = [call(board, opponents=hands) for board, hands in zip(boards, ranges, strict=True)]
    np.testing.assert_allclose(call(boards, opponents=np.array(ranges)), expected)
    np.testing.assert_allclose(call(boards, opponents=da.from_array(np.array(ranges), 1)), expected)


@pytest.mark.parametrize("nothing", [[], (), set(), np.zeros(0, int)])
def test_a_hand_of_no_cards_is_not_a_random_one(nothing):
    with pytest.raises(pe.CardError, match="player 0: holdem takes 2 own cards with a board, not 0"):
        pe.equity([nothing, "QdQc"], RIVER)
    with pytest.raises(pe.CardError, match="the opponent: holdem takes 2"):
        pe.equity_against("AsQs", RIVER, opponents=(nothing,))


def test_four_seats_of_one_card_are_not_two_hands():
    with pytest.raises(pe.CardError, match="spot 0: seat 0: holdem takes 2 own cards"):
        pe.equity_many(np.arange(8).reshape(2, 4, 1))


def test_true_is_no_count_even_beside_one():
    found = pe.equity_against("AsQs", RIVER, opponents=np.array([1, True], object), on_error="keep")
    assert np.isnan(found).tolist() == [False, True]
