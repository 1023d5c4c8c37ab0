"""`game="any"`: the cards that play, and the names and reasons of hands."""

import pickle

import pytest

import naive
import pokereval as pe
from support import WILDS, tricky_hand


def test_natural_cards_and_the_board_play_first():
    hand = pe.evaluate("Jk As Ks Qs Js Ad Kd Qd Jd Td", "Ac Kc Qc Jc Tc", game="any")
    assert pe.format_cards(hand.cards) == "Ac Kc Qc Jc Tc"


def test_five_of_a_kind_is_the_tenth_category():
    five = pe.evaluate("As Ad Ah Ac Jk", game="any").category
    assert five is pe.Category(9) is pe.Category["FIVE_OF_A_KIND"] is pickle.loads(pickle.dumps(five))
    assert list(pe.Category) == list(range(len(pe.Category))) == list(range(10))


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
