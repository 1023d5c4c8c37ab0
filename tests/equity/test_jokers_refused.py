"""Equity, and all else that needs hands of one size, refuses jokers and `game="any"`."""

import pytest

import pokereval as pe


@pytest.mark.parametrize("joker", ["Jk", " Jk", "🃏"])
@pytest.mark.parametrize(("game", "cards"), [("holdem", "As"), ("omaha", "AsAdKs"), ("stud", "AsAd"), ("badugi", "As")])
def test_equity_names_the_game_that_has_jokers(game, cards, joker):
    with pytest.raises(pe.PokerError, match=r'^player 1: .*position \d.*a joker is only for game="any"'):
        pe.equity(["random", cards + joker], game=game)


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
