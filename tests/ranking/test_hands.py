import json
import pickle
from collections import Counter

import pytest

import naive
import pokereval as pe
from support import TABLE_GAMES, cases, tricky_table


@pytest.mark.parametrize(("game", "size"), [kind for kind in TABLE_GAMES if kind[0] != "badugi"])
def test_the_best_five_rank_as_the_whole_hand(rng, game, size):
    for _ in range(150):
        (own,), board, _ = tricky_table(rng, game, size, 1, rng.choice([3, 4, 5]))
        for low, order in enumerate(naive.ORDERS[game]):
            hand, expected = pe.evaluate(own, board, game=game, low=bool(low)), naive.rank(game, own, board, low)
            if not expected:
                assert hand is None
                continue
            assert hand.rank == expected == naive.rank_five(order, hand.cards)
            assert len(set(hand.cards) & {*own, *board}) == 5
            assert not game.startswith("omaha") or len(set(hand.cards) & set(own)) == 2
            counts = Counter(card // 4 for card in hand.cards)
            assert list(counts.values()) == sorted(counts.values(), reverse=True)


@pytest.mark.parametrize(
    ("cards", "game", "faces", "english", "spanish", "italian"),
    [
        ("AsKsKh9s9d", "holdem", "KK99A", "two pair, kings and nines, ace kicker",
         "doble pareja de reyes y nueves, con as", "doppia coppia di re e nove, con asso"),
        ("As2d3c4h5s", "holdem", "5432A", "straight, five high", "escalera al cinco", "scala al cinque"),
        ("8s9dTcJhQs", "holdem", "QJT98", "straight, queen high", "escalera a la reina", "scala alla donna"),
        ("4s5s6s7s8s", "holdem", "87654", "straight flush, eight high", "escalera de color al ocho",
         "scala a colore all'otto"),
        ("TsJsQsKsAs", "holdem", "AKQJT", "royal flush", "escalera real", "scala reale"),
        ("Ts6dTc6h6s", "holdem", "666TT", "full house, sixes full of tens", "full de seises y dieces",
         "full di sei e dieci"),
        ("As6d7c8h9s", "shortdeck", "9876A", "straight, nine high", "escalera al nueve", "scala al nove"),
        ("As2d3c4h5s", "razz", "5432A", "the wheel, 5-4-3-2-A", "la rueda, 5-4-3-2-A", "la ruota, 5-4-3-2-A"),
        ("7s2d3c4h5s", "deuce-seven", "75432", "seven-five low, 7-5-4-3-2", "mano baja siete-cinco, 7-5-4-3-2",
         "mano bassa sette-cinque, 7-5-4-3-2"),
    ],
)  # fmt: skip
def test_names(cards, game, faces, english, spanish, italian):
    hand = pe.evaluate(cards, game=game)
    assert pe.format_cards(hand.cards)[::3] == faces
    assert (hand.name(), hand.name("es"), hand.name("it")) == (english, spanish, italian)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "razz", "deuce-seven"])
def test_every_rank_has_a_name_of_its_own(game):
    hands = {}
    for (values, suited), rank in naive.ranking(naive.ORDERS[game][0]).items():
        suits = [0] * 5 if suited else [0, 1, 2, 3, 0]
        hands[rank] = pe.evaluate(
            [4 * (value - 2) + suit for value, suit in zip(values, suits, strict=True)], game=game
        )
    for language in ("en", "es", "it"):
        assert len({hand.name(language) for hand in hands.values()}) == len(hands)


@pytest.mark.parametrize(
    ("first", "second", "board", "options", "winners", "reason"),
    [
        ("AsKs", "KdQc", "Kh9s4d2c9d", {}, (0,), "both have two pair, kings and nines; the ace kicker beats the queen"),
        ("2s3s", "2d4d", "AhKhQhJhTh", {}, (0, 1), "both play the board"),
        ("QsQd", "KsKd", "2h3h8cJd9c", {}, (1,), "both have a pair; kings beat queens"),
        ("3sAh", "6s2c", "KsJs9s5sQh", {}, (1,), "both have a flush, king high; the six beats the five"),
        ("7h8h", "AsAd", "5c6d9sAhKc", {}, (0,), "a straight beats three of a kind"),
        ("7h8h", "AsAd", "Tc6d9sAhKc", {"game": "shortdeck-trips"}, (1,), "three of a kind beats a straight"),
        ("AsKsQsJs", "AdKdQdJd", "2c3c4c", {"game": "omaha8", "low": True}, (),
         "neither hand has a low of eight or better"),
        ("As2s3s4s7d", "Ad2d3d5d7c", None, {"game": "razz"}, (0,),
         "both have a low to the seven; the four is lower than the five"),
    ],
)  # fmt: skip
def test_reasons(first, second, board, options, winners, reason):
    result = pe.compare(first, second, board, **options)
    assert (result.winners, result.reason()) == (winners, reason)
    assert len({result.reason(language) for language in ("en", "es", "it")}) == 3
    assert pickle.loads(pickle.dumps(result)).to_dict() == json.loads(json.dumps(result.to_dict()))


@pytest.mark.kernel
@pytest.mark.parametrize("case", cases("showdowns"), ids=lambda case: case["note"])
def test_cases(case):
    shares = pe.showdown(case["hands"], case["board"], game=case["game"])
    assert [seat for seat, share in enumerate(shares) if share] == case["winners"]
    hands = [pe.evaluate(own, case["board"], game=case["game"]) for own in case["hands"]]
    if "categories" in case:
        assert [hand.category.name for hand in hands] == case["categories"]


def test_hands_compare_within_one_order_only():
    pair, same, flush = map(pe.evaluate, ["AsAd9c8h6s", "AhAc9d8s6d", "AsJs9s8s6s"])
    assert sorted([flush, pair]) == [same, flush]
    assert len({pair, same, flush}) == 2
    assert pe.evaluate("AsAd9c8h6s", game="stud") == pair
    with pytest.raises(pe.PokerError, match="a high hand cannot be compared with an ace-to-five hand"):
        _ = pair < pe.evaluate("AsAd9c8h6s", game="razz")


def test_refusals():
    with pytest.raises(pe.CardError, match=r"seat 1: As appears twice \(see seat 0\)"):
        pe.compare("AsKs", "AsQd", "2c3c4c")
    with pytest.raises(pe.PokerError, match="en, es, it"):
        pe.evaluate("AsKsQsJsTs").name("fr")


@pytest.mark.parametrize(
    ("hole", "board", "labels"),
    [
        ("7s7d", "", "pocket pair"),
        ("As2s", "", "suited, connectors"),
        ("Kd9s", "", "offsuit"),
        ("QsQd", "Jh7c2d", "overpair"),
        ("KsQd", "Kh7c2d", "top pair"),
        ("KsQd", "Kh7c7d", "top pair"),
        ("Ks2s", "Kh7c2d", "two pair"),
        ("Ks7s", "Kh7c2d", "two pair, top two pair"),
        ("7s7d", "Kh7c2d", "set"),
        ("KsKd", "Kh7c2d", "set, nuts"),
        ("As7d", "7h7c2d", "trips"),
        ("AsKs", "9s7s2d", "ace high, overcards, flush draw"),
        ("AsKd", "9s7s2d", "ace high, overcards, backdoor flush draw"),
        ("AdKd", "9s7s2s4s", "ace high, overcards"),
        ("9s8d", "7h6cKd", "nothing, open-ended"),
        ("9s7d", "5h8cJd", "nothing, double gutshot"),
        ("9s8d", "6h5cKd", "nothing, gutshot"),
        ("AsKd", "QhJc2d", "ace high, overcards, gutshot"),
        ("2s2d", "9h8c7d6s", "underpair"),
        ("9s8d", "7h6cKd2c2h", "nothing"),
        ("2s3d", "AhKcQdJsTh", "nothing, nuts, plays the board"),
    ],
)
def test_describe(hole, board, labels):
    assert pe.describe(hole, board) == frozenset(filter(None, labels.split(", ")))


@pytest.mark.parametrize(("own", "board"), [("Kd9c", "KhKs9d"), ("9c9h", "KhKs9d"), ("Kd2c", "KhKs9d9c")])
def test_a_full_house_or_better_is_neither_trips_nor_a_set(own, board):
    assert not pe.describe(own, board) & {"trips", "set"}
