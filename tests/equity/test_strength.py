"""`strength` and `potential`, against comparing every pair of hands on every runout."""

from itertools import combinations

import numpy as np
import pytest

import enumeration
import naive
import pokereval as pe
from methods import strength_by_method
from support import padded, tricky_cards, tricky_table

TWO_CARD_GAMES = ["holdem", "shortdeck", "shortdeck-trips"]


def assert_close(found, wanted):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-12)


def every_hand(cards, size):
    return [(list(hand), 1) for hand in combinations(cards, size)]


def some_range(rng, game, is_weighted):
    weights = np.array([rng.choice([0, 0, 1, rng.random() if is_weighted else 1]) for _ in range(1326)])
    return pe.Range(weights * (pe.COMBOS[:, 0] >= naive.deck(game)[0]))


def test_the_published_example():
    # Billings, Papp, Schaeffer and Szafron, "Opponent Modeling in Poker", 1998.
    assert pe.strength("AdQc", "3h4cJh") == pytest.approx((628 + 9 / 2) / 1081, abs=1e-15)
    assert pe.potential("AdQc", "3h4cJh").round(3).tolist() == [0.208, 0.274]


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
@pytest.mark.parametrize("kind", ["random", "range", "weighted", "known", "half known"])
def test_two_cards_match_enumeration(rng, game, kind):
    for shown in [3, 4, 5, 4, 4, 3]:
        (own, other), board, dead = tricky_table(rng, game, 2, 2, shown, rng.choice([0, 3, 20]))
        opponent, theirs = "random", every_hand(naive.deck(game), 2)
        if kind in ("range", "weighted"):
            theirs = enumeration.holdings(opponent := some_range(rng, game, kind == "weighted"))
        elif kind == "known":
            opponent, theirs = pe.format_cards(other), [(other, 1)]
        elif kind == "half known":
            opponent, theirs = naive.NAMES[other[0]] + "??", [hand for hand in theirs if other[0] in hand[0]]
        question = {"opponents": opponent, "dead": dead, "game": game}
        wanted = enumeration.strength(game, [(own, 1)], theirs, board, dead)
        assert_close(pe.strength(own, board, **question), wanted)
        assert_close(list(strength_by_method(game, [own, opponent], board, dead).values()), wanted)
        if shown < 5:
            wanted = enumeration.potential(game, [(own, 1)], theirs, board, dead)
            assert_close(pe.potential(own, board, **question), wanted)


@pytest.mark.kernel
@pytest.mark.parametrize("game", TWO_CARD_GAMES)
def test_mixed_streets_in_bulk_match_enumeration(rng, game):
    spots = [tricky_table(rng, game, 2, 1, rng.choice([3, 4, 4, 4, 5])) for _ in range(60)]
    hands, boards = np.array([own for (own,), _, _ in spots]), [board for _, board, _ in spots]
    listed = [([(own, 1)], every_hand(naive.deck(game), 2), board) for (own,), board, _ in spots]
    wanted = [enumeration.strength(game, *spot) for spot in listed]
    assert_close(pe.strength(hands, padded(boards, 5), game=game), wanted)
    wanted = [enumeration.potential(game, *spot) if len(spot[2]) < 5 else [np.nan] * 2 for spot in listed]
    assert_close(pe.potential(hands, padded(boards, 5), game=game, on_error="keep"), wanted)


@pytest.mark.parametrize("board", ["Kh9h8c", "Kh9h8c7h"])
@pytest.mark.parametrize(("ours", "theirs"), [("KK+:0.5,AKs,T9s", "AK:0.3,JTs"), ("TT+,AQ+:0.25", "AsKd")])
def test_a_range_stands_for_all_of_its_hands(board, ours, theirs):
    spot = enumeration.holdings(pe.Range(ours)), enumeration.holdings(pe.Range(theirs)), naive.cards(board)
    assert_close(pe.strength(ours, board, opponents=theirs), enumeration.strength("holdem", *spot))
    assert_close(pe.potential(ours, board, opponents=theirs), enumeration.potential("holdem", *spot))


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "size"), [("omaha", 4), ("omaha", 5), ("omaha", 6), ("courchevel", 5)])
@pytest.mark.parametrize("shown", [3, 4, 5])
def test_every_method_of_omaha_matches_enumeration(rng, game, size, shown):
    used = set()
    for _ in range(6):
        cards = tricky_cards(rng, game, size + shown + 12)
        own, board, left = cards[:size], cards[size : size + shown], cards[size + shown :]
        dead, every = [card for card in range(52) if card not in cards], every_hand(left, size)
        some = [(hand, rng.choice([1, 0.25])) for hand, _ in rng.sample(every, 30)]
        listed = pe.OmahaRange.from_hands([hand for hand, _ in some], [weight for _, weight in some])
        for opponent, theirs in [("random", every), (listed, some), (pe.format_cards(every[0][0]), every[:1])]:
            wanted = enumeration.strength(game, [(own, 1)], theirs, board, dead)
            found = strength_by_method(game, [own, opponent], board, dead)
            used |= set(found)
            assert_close([*found.values(), pe.strength(own, board, opponents=opponent, dead=dead, game=game)], wanted)
    assert used == {"known hands", "assignments", "omaha unknown", "omaha list", "omaha classes", "blockers"}


@pytest.mark.parametrize("board", ["Kh9h4h", "Kh9h4s", "Kh9h4s2h"])
def test_omaha_rows_that_are_counted_together_match_enumeration(rng, board):
    shared, opponent = naive.cards(board), pe.OmahaRange("20%")
    hands = [rng.sample([card for card in range(52) if card not in shared], 4) for _ in range(3000)]
    listed = [(hand, 1) for hand in opponent.without(board).hands.tolist()]
    wanted = [enumeration.strength("omaha", [(hand, 1)], listed, shared) for hand in hands[:5]]
    found = pe.strength(np.array(hands), board, opponents=opponent, game="omaha")
    assert_close(found[:5], wanted)
    # The hands that differ from row to row may as well be the opponent's.
    assert_close(pe.strength(opponent, board, opponents=pe.format_cards(np.array(hands)), game="omaha"), 1 - found)


def test_strength_on_the_river_is_equity():
    cards = pe.deal(500, 7, seed=1)
    assert pe.strength(cards[:, :2], cards[:, 2:]).tolist() == pe.equity_against(cards[:, :2], cards[:, 2:]).tolist()


def test_potential_is_zero_on_a_side_that_has_no_hands():
    assert pe.potential("AsKs", "QsJsTs").tolist() == [0, 0]
    assert pe.potential("AsAh", "Ad7c2h", opponents="KK:0.1,QQ:0.7")[0] == 0
    assert pe.potential("7h6h", "AdKc2h", opponents="AA")[1] == 0


def test_strength_needs_no_cards_to_come():
    assert pe.strength("AsAh", "AdAcKs", dead=list(range(45))) == 1


def test_an_opponent_who_cannot_be_dealt_gives_nan():
    assert np.isnan(pe.strength("AsAh", "Ad7c2h", opponents="AA"))
    assert np.isnan(pe.potential("AsAh", "Ad7c2h", opponents="AA")).all()


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        (pe.strength, {"game": "stud"}, "strength is for Hold'em, short deck and Omaha, not stud"),
        (pe.strength, {"game": "any"}, 'not game="any"'),
        (pe.strength, {"game": "omaha8"}, 'omaha8 has two: for the high, use game="omaha"'),
        (pe.strength, {"board": None}, "the board must have 3, 4 or 5 cards, not 0"),
        (pe.strength, {"board": ["2c3c4c", "2c3c"]}, "spot 1: the board must have 3, 4 or 5 cards, not 2"),
        (pe.strength, {"opponents": 2}, "the opponent must be one player, not 2"),
        (pe.strength, {"opponents": "AKx"}, "the opponent: 'AKx'"),
        (pe.potential, {"game": "omaha"}, "potential is for Hold'em and short deck, not omaha"),
        (pe.potential, {"board": "2c3c4c5c6c"}, "the board must have 3 or 4 cards, not 5"),
        (pe.potential, {"board": ""}, "the board must have 3 or 4 cards, not 0"),
        (pe.potential, {"opponents": ("AA", "KK")}, "one player"),
    ],
)
def test_what_cannot_be_served_is_refused(call, arguments, message):
    with pytest.raises(pe.PokerError, match=message):
        call("AsAh", **{"board": "2c3c4c", **arguments})
