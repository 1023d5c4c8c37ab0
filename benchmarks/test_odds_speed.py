"""Odds, strength and potential."""

import numpy as np
import pytest

import pokereval as pe

ROWS = 100_000


@pytest.mark.parametrize(
    ("call", "game", "size", "shown"),
    [
        *(("odds", game, size, shown) for game, size in [("holdem", 2), ("omaha", 4)] for shown in (0, 3, 4)),
        *(("strength", game, size, shown) for game, size in [("holdem", 2), ("omaha", 4)] for shown in (3, 4)),
        *(("potential", "holdem", 2, shown) for shown in (3, 4)),
    ],
)
def test_random_hands(measure, call, game, size, shown):
    cards, function = pe.deal(ROWS, size + shown, seed=1), getattr(pe, call)
    hands, boards = cards[:, :size].copy(), cards[:, size:].copy()
    measure("odds", f"{call}, {game}, board of {shown}", lambda: function(hands, boards, game=game, workers=1), ROWS, 3)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_the_odds_of_any_hand(measure, game):
    measure("odds", f"odds of any hand, {game}", lambda: pe.odds("random", game=game, workers=1), rounds=3)


def test_the_potential_of_every_flop_holding(measure):
    index = pe.SuitIndex(2, 3)
    hands, flops = np.split(index.cards(np.arange(len(index))), [2], axis=1)
    assert len(index) == 1_286_792
    measure("odds", "potential of every flop holding", lambda: pe.potential(hands, flops, workers=1), rounds=1)
