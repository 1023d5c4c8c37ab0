"""Makes the two data files: `python tools/make_lookups.py`.

ordering.txt has a line for each two-card game, with its classes by their equity against a random hand.

match_ups.npy is the heads-up preflop lookup. Each hand's cards go low card first, and the hand whose pair of ranks has
the higher slot goes first. It is
uint32 [the two slots, as a multiset][which of the four suits are equal][the first hand's wins, ties]. Of its entries,
47,008 are different match-ups; the rest repeat one of those or cannot be dealt, and hold 0.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from pokereval._equity.every_combo import combo_equities
from pokereval._equity.lookup import MATCH_UPS, MATCH_UPS_SHAPE, suit_patterns
from pokereval._equity.methods import planner
from pokereval._equity.request import Request
from pokereval._equity.result import Equity, equity_of
from pokereval._native.equity.planner import OneSpot
from pokereval._native.equity.spot import Output
from pokereval._ranges.combos import cell_means, cell_name
from pokereval._ranges.tokens import ORDERING
from pokereval._ranking.multisets import multisets
from pokereval._rules.games import GAMES

_SUITS = list(zip(suit_patterns(), product(range(4), repeat=4), strict=True))
_PAIRS = multisets(2).tolist()


def count_match(first: list[int], second: list[int]) -> Equity:
    """Count two hands, without the lookup."""
    spot = OneSpot(planner(GAMES["holdem"], False), Request(Output.DETAILS), [first, second], [None], None)
    return equity_of(spot.answer(1, False))


def derive_row(first: int, second: int) -> NDArray[np.uint32]:
    """The entries for two slots of pairs of ranks, `first` >= `second`."""
    row = np.zeros(MATCH_UPS_SHAPE[1:], np.uint32)
    for pattern, suits in _SUITS:
        cards = [4 * rank + suit for rank, suit in zip(_PAIRS[first] + _PAIRS[second], suits, strict=True)]
        if not row[pattern].any() and len(set(cards)) == 4 and cards[0] < cards[1] and cards[2] < cards[3]:
            found = count_match(cards[:2], cards[2:])
            row[pattern] = round(found.win[0] * found.deals), round(found.tie[0] * found.deals)
    return row


def derive_ordering() -> str:
    lines = []
    for game in (game.name for game in GAMES.values() if game.has_combos):
        equities = cell_means(combo_equities(game=game))
        best_first = np.argsort(-equities)[: np.count_nonzero(~np.isnan(equities))]
        lines.append(f"{game}: {' '.join(map(cell_name, best_first.tolist()))}\n")
    return "".join(lines)


if __name__ == "__main__":
    np.save(
        MATCH_UPS, np.array([derive_row(first, second) for first in range(91) for second in range(first + 1)], "<u4")
    )
    ORDERING.write_text(derive_ordering())
