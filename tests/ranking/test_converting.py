import numpy as np
import pytest

import naive
import pokereval as pe

HANDS = pe.deal(2000, 7, seed=1)


def peer(library):
    """The package's card from its name, and its rank from a list of its cards."""
    module = pytest.importorskip(library)
    if library == "treys":
        evaluator = module.Evaluator()
        return module.Card.new, lambda hand: evaluator.evaluate(hand[:2], hand[2:])
    if library == "eval7":
        return module.Card, module.evaluate
    return module.Card.to_id, lambda hand: module.evaluate_cards(*hand)


@pytest.mark.parametrize("library", ["treys", "phevaluator", "eval7"])
def test_cards_and_every_rank_against_the_package(library):
    card_of, rank_of = peer(library)
    theirs = list(map(card_of, naive.NAMES))
    assert pe.convert_cards(range(52), target=library).tolist() == [getattr(card, "mask", card) for card in theirs]
    assert pe.convert_cards(theirs, source=library).tolist() == list(range(52))
    for (values, suited), rank in naive.ranking("high").items():
        hand = [theirs[4 * (value - 2) + (0 if suited else at % 4)] for at, value in enumerate(values)]
        assert pe.convert_ranks(rank, target=library) == rank_of(hand)
    ranks = [rank_of([theirs[card] for card in hand]) for hand in HANDS.tolist()]
    assert np.array_equal(pe.convert_ranks(ranks, source=library), pe.rank(HANDS))


def test_refusals():
    with pytest.raises(pe.CardError, match="entry 1: 5 is not a card of treys"):
        pe.convert_cards([268442665, 5], source="treys")
    with pytest.raises(pe.PokerError, match="0 is not a rank"):
        pe.convert_ranks(0, target="treys")
    for library in ("deuces", np.arange(2)):
        with pytest.raises(pe.PokerError, match="unknown library"):
            pe.convert_ranks(1, target=library)
