"""What is particular to equity in these games. The other tests of equity run them beside the rest."""

import numpy as np
import pytest

import pokereval as pe
from support import COURCHEVEL_HANDS, tricky_table


@pytest.mark.parametrize(
    ("game", "variant"), [("badugi", "badugi"), ("courchevel", "courchevel"), ("courchevel8", "courchevel_hi_lo")]
)
def test_poker_equity_finds_the_same_equities(rng, game, variant):
    peer = pytest.importorskip("poker_equity")
    for seats in (2, 2, 2, 3, 3, 4):
        hands, board, dead = tricky_table(rng, game, 4 if game == "badugi" else 5, seats, rng.choice([1, 1, 3]), 2)
        if game == "badugi":
            hands = [own[: rng.randint(2 if seats == 2 and at else 3, 4)] for at, own in enumerate(hands)]
        *players, board, dead = (pe.format_cards(cards, sep="") for cards in [*hands, board, dead])
        theirs = [player["equity"] for player in peer.exact_from_text(variant, players, board, dead)["players"]]
        np.testing.assert_allclose(pe.equity(players, board, dead=dead, game=game).equity, theirs, atol=1e-9)


@pytest.mark.parametrize("game", ["courchevel", "courchevel8"])
def test_every_call_for_equity_takes_a_board_of_one_card(game):
    boards = ["4s", "", "4s 9c Qh", "Jd"]
    expected = np.array([pe.equity(COURCHEVEL_HANDS, board, game=game).equity for board in boards])
    np.testing.assert_allclose(
        pe.equity_many([COURCHEVEL_HANDS], [[b] if len(b) == 2 else b for b in boards], game=game), expected
    )
    rows = pe.parse_cards([["4s"], ["Jd"]])
    np.testing.assert_allclose(
        pe.equity_against(COURCHEVEL_HANDS[0], rows, opponents=COURCHEVEL_HANDS[1], game=game), expected[[0, 3], 0]
    )
    np.testing.assert_allclose(pe.all_in_ev([50, 50], COURCHEVEL_HANDS, "4s", game=game), 100 * expected[0])
    np.testing.assert_allclose(
        pe.equity(COURCHEVEL_HANDS, game=game.replace("courchevel", "omaha")).equity, expected[1]
    )
    double = pe.equity(COURCHEVEL_HANDS, boards=["4s", "Jd"], game=game, stderr=0.002, seed=1).equity
    halves = [
        pe.equity(COURCHEVEL_HANDS, one, dead=other, game=game).equity for one, other in (("4s", "Jd"), ("Jd", "4s"))
    ]
    np.testing.assert_allclose(double, np.mean(halves, axis=0), atol=0.008)


def test_courchevel_boards_of_one_card_by_row():
    hands, boards = ["AsKsAd2d3c", "QdQcJhTh4s"], ["6h7h9d", "7h", "6h", "9d"]
    expected = [pe.equity(hands, board, game="courchevel").equity for board in boards]
    np.testing.assert_allclose(pe.equity_many([hands] * 4, boards, game="courchevel"), expected)
    np.testing.assert_allclose(pe.all_in_ev([0.5, 0.5], hands, boards, game="courchevel"), expected)
    with pytest.raises(pe.CardError, match="for all 3 rows"):
        pe.equity_many([hands] * 3, boards[1:], game="courchevel")


@pytest.mark.parametrize("other", ["QdQcJhTh", "QdQcJhTh4s4d"])
def test_a_courchevel_hand_of_another_omaha_size_is_no_pattern(other):
    hero, options = "AsKsAd2d3c", {"board": "7h2c9d", "game": "courchevel"}
    for call in (
        lambda: pe.equity([hero, other], **options),
        lambda: pe.equity_many([[hero, other]], **options),
        lambda: pe.equity_against(hero, opponents=other, **options),
    ):
        with pytest.raises(pe.CardError, match=f"takes 5 own cards with a board, not {len(other) // 2}"):
            call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.equity(["As2d3h4c5c", "random"], game="badugi"), "deals 4 cards to a player, not 5"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()
