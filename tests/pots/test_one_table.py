"""One table in plain lists skips the array code, and must get the answers and errors that the array code gives."""

import copy
import pickle
from decimal import Decimal

import numpy as np
import pytest

import pokereval as pe

pytestmark = pytest.mark.sanitize


def outcome(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except pe.PokerError as error:
        return type(error), str(error)


def tables(rng, size, shown):
    """Some have an empty seat, a card twice, or too few cards."""
    for cards in pe.deal(300, shown + 3 * size, seed=size).tolist():
        if rng.random() < 0.1:
            cards[rng.randrange(len(cards))] = cards[0]
        hands = [cards[at : at + size - (rng.random() < 0.03 and size > 2)] for at in range(shown, len(cards), size)]
        texts = [None if rng.random() < 0.15 else pe.format_cards(own) for own in hands]
        yield texts, pe.format_cards(cards[: shown - 2 * (rng.random() < 0.1)]) if shown else None


@pytest.mark.parametrize(
    ("game", "size", "shown"), [("holdem", 2, 5), ("omaha8", 4, 5), ("stud8", 7, 0), ("badugi", 4, 0)]
)
def test_showdown_and_settle(rng, game, size, shown):
    for hands, board in tables(rng, size, shown):
        found, expected = (outcome(pe.showdown, form(hands), board, game=game) for form in (list, np.array))
        assert np.array_equal(found, expected)
        bets, options = [rng.randrange(9) for _ in hands], {"game": game, "button": rng.randrange(-4, 4)}
        options["antes"] = rng.choice([None, [rng.randrange(3) for _ in hands]])
        options["folded"] = rng.choice([None, [rng.random() < 0.4 for _ in hands]])
        options["rake"] = rng.choice([None, pe.Rake(10, 2), pe.Rake(20, no_flop_no_drop=True)])
        # A chip that is given takes the long way.
        assert outcome(pe.settle, bets, hands, board, **options) == outcome(
            pe.settle, bets, hands, board, chip=1, **options
        )


def test_a_settlement_keeps_what_it_was_given():
    bets, hands, folded = [50, 120, 120], [[51, 49], [47, 45], [43, 41]], [False] * 3
    made = [pe.settle(bets, hands, "2c 7d 9h Js 3c", folded=folded) for _ in range(3)]
    expected = pe.settle(bets, hands, "2c 7d 9h Js 3c", chip=1)
    bets[0], hands[0][0], folded[1] = 7, 4, True
    assert made[0].pots == expected.pots and not hasattr(made[0], "pot")
    assert pickle.loads(pickle.dumps(made[1])) == expected == copy.copy(made[2])


def test_a_cap_in_cents_still_gives_decimals():
    paid = pe.settle([50, 50], ["AsAd", "KsKd"], "2c 7d 9h Js 3c", rake=pe.Rake(5, "0.25")).payouts
    assert paid == (Decimal("99.75"), 0)
