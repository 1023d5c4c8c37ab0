"""`odds`, against ranking every runout and against the published counts of hands."""

from itertools import combinations
from math import comb

import numpy as np
import pytest

import enumeration
import naive
import pokereval as pe
from support import BOARD_GAMES, padded, tricky_cards

STREETS = {"flop": 3, "turn": 4, "river": 5}
# From high card to straight flush.
FIVE_CARDS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
SIX_CARDS = [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844]
SEVEN_CARDS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
SHORT_DECK_FIVE_CARDS = [122400, 193536, 36288, 16128, 6120, 480, 1728, 288, 24]


def assert_close(found, wanted):
    np.testing.assert_allclose(found, wanted, rtol=1e-12, atol=0)


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("game", "by", "counts"),
    [
        ("holdem", "flop", FIVE_CARDS),
        ("holdem", "turn", SIX_CARDS),
        ("holdem", "river", SEVEN_CARDS),
        ("stud", "river", SEVEN_CARDS),
        ("stud8", "river", SEVEN_CARDS),
        ("shortdeck", "flop", SHORT_DECK_FIVE_CARDS),
        ("shortdeck-trips", "flop", SHORT_DECK_FIVE_CARDS),
    ],
)
def test_a_random_hand_has_the_published_counts(game, by, counts):
    assert_close(pe.odds("random", by=by, game=game) * sum(counts), [*counts, 0])


def test_the_odds_that_players_learn():
    assert_close(pe.odds("AhKh", "Qh7h2c")[pe.Category.FLUSH :].sum(), 1 - comb(38, 2) / comb(47, 2))
    assert_close(pe.odds("AhKh", "Qh7h2c", by="turn")[pe.Category.FLUSH], 9 / 47)
    assert_close(pe.odds("9c8d", "7h6s2c Kd")[pe.Category.STRAIGHT], 8 / 46)
    assert_close(pe.odds("AKs", by="flop")[[pe.Category.FLUSH, pe.Category.STRAIGHT_FLUSH]].sum(), 165 / 19600)
    assert_close(pe.odds("77", by="flop")[pe.Category.FOUR_OF_A_KIND], 48 / 19600)


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize(("game", "size"), [*BOARD_GAMES, ("courchevel", 5), ("courchevel8", 5)])
@pytest.mark.parametrize("by", STREETS)
def test_known_hands_on_every_street_match_enumeration(rng, game, size, by):
    hands, boards, deads, wanted = [], [], [], []
    for shown in [*range(STREETS[by] + 1)] * 8:
        # Few cards are left before the flop, and those lean to flushes and pairs too.
        left = 18 if STREETS[by] - shown > 2 else rng.choice([STREETS[by] - shown, 12, 27])
        cards = tricky_cards(rng, game, size + shown + left)
        hands.append(cards[:size])
        boards.append(cards[size : size + shown])
        deads.append([card for card in naive.deck(game) if card not in cards] if left < 27 else [])
        wanted.append(enumeration.odds(game, [(hands[-1], 1)], boards[-1], deads[-1], STREETS[by]))
        assert_close(pe.odds(hands[-1], boards[-1], by=by, dead=deads[-1], game=game), wanted[-1])
    assert_close(pe.odds(np.array(hands), padded(boards, 5), by=by, dead=padded(deads, 50), game=game), wanted)


@pytest.mark.kernel
@pytest.mark.parametrize(("game", "hand"), [("holdem", "5h4h"), ("shortdeck", "Ac6c"), ("omaha", "AsKsQh2h")])
def test_a_whole_deck_before_the_flop_matches_enumeration(game, hand):
    assert_close(pe.odds(hand, game=game), enumeration.odds(game, [(naive.cards(hand), 1)]))


@pytest.mark.kernel
@pytest.mark.sanitize
@pytest.mark.parametrize("game", ["stud", "stud8"])
def test_stud_matches_enumeration_from_any_number_of_cards(rng, game):
    hands, deads, wanted = [], [], []
    for held in [1, 2, 2, 1, 3, 3, 2, 4, 5, 6, 7] * 3:
        cards = tricky_cards(rng, game, held + 17)
        hands.append(cards[:held])
        deads.append([card for card in range(52) if card not in cards])
        wanted.append(enumeration.odds(game, [(hands[-1], 1)], dead=deads[-1], board_size=7))
        assert_close(pe.odds(hands[-1], dead=deads[-1], game=game), wanted[-1])
    assert_close(pe.odds(padded(hands, 7), dead=padded(deads, 40), game=game), wanted)
    assert_close(pe.odds("As Ks ?? Qs", game=game), pe.odds("As Ks Qs", game=game))


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize(
    ("board", "by"), [("", "flop"), ("Kh9h8c", "river"), ("Kh9h8c", "turn"), ("Kh9h8c7h7d", "river")]
)
def test_a_range_is_the_mean_of_its_live_hands(game, board, by):
    text, cards, dead = "KK+:0.5,AKs,T9s:0.125,QhJh", naive.cards(board), naive.cards("Ad")
    wanted = enumeration.odds(game, enumeration.holdings(pe.Range(text)), cards, dead, STREETS[by])
    assert_close(pe.odds(text, board, by=by, dead="Ad", game=game), wanted)
    assert_close(pe.odds([pe.Range(text), text], board, by=by, dead="Ad", game=game), [wanted] * 2)


@pytest.mark.parametrize(
    ("game", "known", "missing"),
    [("holdem", "As", 1), ("holdem", "", 2), ("omaha", "AsKs", 2), ("omaha8", "AsKs2h3h", 1)],
)
def test_unknown_cards_are_dealt_at_random(game, known, missing):
    board, held = naive.cards("Ts9s2d3c"), naive.cards(known)
    hands = [([*held, *more], 1) for more in combinations(range(52), missing)]
    assert_close(pe.odds(known + "??" * missing, board, game=game), enumeration.odds(game, hands, board))


def test_an_omaha_range_matches_enumeration():
    hands, board = pe.OmahaRange("AAKK@50,AKQJ:xxyy"), naive.cards("Ts9s2d")
    wanted = enumeration.odds("omaha", list(zip(hands.hands.tolist(), hands.weights, strict=True)), board)
    assert_close(pe.odds(hands, board, game="omaha"), wanted)


def test_long_counts_do_not_depend_on_workers():
    hands = "22+:0.3,A2+:0.7,K2+"
    assert pe.odds(hands, dead="2c7d9h", workers=1).tolist() == pe.odds(hands, dead="2c7d9h", workers=2).tolist()


def test_a_range_that_cannot_be_dealt_is_nan_among_many_and_refused_alone():
    assert np.isnan(pe.odds("AA", ["AsAhAd", "KsKhKd"])).all(axis=1).tolist() == [True, False]
    with pytest.raises(pe.RangeError, match="every hand of the range holds a card that is gone"):
        pe.odds("AA", "AsAhAd")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(({"game": game}, f"odds are for games with a board and for stud high, not {game}$")
          for game in ("razz", "badugi", "deuce-seven", "five-card-draw")),
        ({"game": "any"}, 'not game="any"'),
        ({"game": "stud", "by": "flop"}, 'stud has no flop: its odds are by="river"'),
        ({"game": "stud", "board": "2c3c4c"}, "stud has no board"),
        ({"by": "showdown"}, "unknown street .*: choose from flop, turn, river"),
        ({"by": ["flop"]}, "unknown street .*: choose from flop, turn, river"),
        ({"by": "flop", "board": "2c3c4c5c"}, "^the board has 4 cards, so the flop is past"),
        ({"by": "turn", "board": ["2c3c4c", "2c3c4c5c6c"]}, "^spot 1: the board has 5 cards, so the turn is past"),
        ({"board": "2c3c4c5c6c7c"}, "the board must have"),
        ({"board": "As2c3c"}, "As appears twice"),
        ({"dead": list(range(46))}, "too few cards are left to deal: 4, for 5 to come"),
        ({"by": "flop", "dead": list(range(48))}, "too few cards are left to deal: 2, for 3 to come"),
        ({"game": "omaha"}, "too few cards for a hand"),
    ],
)  # fmt: skip
def test_what_has_no_odds_is_refused(arguments, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.odds("AsAh", **arguments)
