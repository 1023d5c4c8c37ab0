"""The standard workloads: uint8 rows of cards. Omaha rows have the own cards first, then the board."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.dealing import deal
from pokereval._cards.names import JOKER, NO_CARD, PADDING, spell
from pokereval._ranking.entry import rank
from pokereval._ranking.hands import best_hand
from pokereval._ranking.multisets import multisets, subsets
from pokereval._rules.games import GAMES, Game
from pokereval._rules.orders import Order

Hands = NDArray[np.uint8]

_BLOCK = 1 << 20  # hands


class Workload(NamedTuple):
    name: str
    game: Game
    own: int
    board: int = 0
    low: bool = False
    is_every_hand: bool = False

    @property
    def size(self) -> int:
        return self.own + self.board

    @property
    def order(self) -> Order:
        return self.game.side(self.low)

    def true_ranks(self, rows: Hands) -> NDArray[np.int16]:
        return np.asarray(rank(rows[:, : self.own], rows[:, self.own :], game=self.game.name, low=self.low))

    def shown(self, row: Hands) -> str:
        own, board = row[: self.own].tobytes().rstrip(PADDING), row[self.own :].tobytes()
        hand = best_hand(self.game, self.low, own, board)
        return f"{' on '.join(map(spell, filter(None, (own, board))))} ({hand.name() if hand else 'no low'})"


_HIGH_SIZES = {"five": 5, "six": 6, "seven": 7}
# Nothing in a hand says which order it is for, so only these are run unless others are asked for.
_USUAL = (
    *(Workload(name, GAMES["holdem"], size) for name, size in _HIGH_SIZES.items()),
    Workload("omaha", GAMES["omaha"], 4, 5),
    *(Workload(f"every-{name}", GAMES["holdem"], size, is_every_hand=True) for name, size in _HIGH_SIZES.items()),
)
_OTHERS = (
    Workload("omaha5", GAMES["omaha"], 5, 5),
    Workload("omaha6", GAMES["omaha"], 6, 5),
    *(Workload(name, GAMES[name], 7) for name in ("shortdeck", "shortdeck-trips", "razz")),
    Workload("eight-or-better", GAMES["stud8"], 7, low=True),
    Workload("deuce-seven", GAMES["deuce-seven"], 5),
    Workload("badugi", GAMES["badugi"], 4),
    Workload("any", GAMES["any"], 9),
)
WORKLOADS = {workload.name: workload for workload in (*_USUAL, *_OTHERS)}
USUAL_WORKLOADS = [workload.name for workload in _USUAL]


@lru_cache(4)
def _dealt(game: Game, size: int) -> Hands:
    rows = deal(_BLOCK, size, game=game.name, seed=size)
    if game.is_any:
        # Every size is as common, and a card in seventeen is a joker.
        noise = deal(_BLOCK, size, seed=0)
        rows[noise < 3] = JOKER
        rows[np.arange(size) > np.arange(_BLOCK)[:, None] % size] = NO_CARD
    rows.flags.writeable = False
    return rows


def random_hands(workload: Workload) -> Hands:
    return _dealt(workload.game, workload.size)


def every_hand(size: int) -> Iterator[Hands]:
    """Give every hand once, in blocks that share one buffer."""
    # In colex order, the sets of five below any card are a prefix of all the sets of five.
    fives = subsets(bytes(range(52)), 5).view("V5")[:, 0]
    block, filled = np.empty((_BLOCK, size), np.uint8), 0
    lowest_five = block[:, :5].view("V5")[:, 0]
    for top in combinations(range(52), size - 5):
        left = fives[: comb(min(top, default=52), 5)]
        while len(left):
            part = slice(filled, filled := min(filled + len(left), _BLOCK))
            lowest_five[part], left = left[: filled - part.start], left[filled - part.start :]
            for column, card in enumerate(top, 5):
                block[part, column] = card
            if filled == _BLOCK:
                yield block
                filled = 0
    yield block[:filled]


@cache
def covering_hands(size: int) -> tuple[Hands, int]:
    """List a hand for each set of ranks, each flush, and each sequence of suits.

    The number that comes with them is that of the first hands, which have every rank that there is and every way to
    share the cards among the suits.
    """
    rng, places = np.random.default_rng(size), np.arange(size)
    ranks = multisets(size)
    ranks = ranks[(ranks[:, 4:] != ranks[:, :-4]).all(axis=1)]
    # Suits taken in turn give equal ranks different suits, and make no flush.
    parts = [4 * ranks + (places + rng.integers(4, size=(len(ranks), 1))) % 4]
    for length in range(5, size + 1):
        suited = subsets(bytes(range(13)), length)
        ranks = np.column_stack([suited, rng.integers(13, size=(len(suited), size - length))])
        parts.append(4 * ranks + (np.maximum(places - length + 1, 0) + rng.integers(4, size=(len(ranks), 1))) % 4)
    suits = np.array(list(product(range(4), repeat=size)))
    by_suits = 4 * rng.permuted(np.tile(np.arange(13), (len(suits), 1)), axis=1)[:, :size] + suits
    rows = rng.permutation(np.concatenate([rng.permuted(np.concatenate(parts), axis=1), by_suits])).astype(np.uint8)
    is_first = np.zeros(len(rows), bool)
    for classes in (rank(rows), (8 ** (rows % 4).astype(int)).sum(axis=1)):
        is_first[np.unique(classes, return_index=True)[1]] = True
    return np.concatenate([rows[is_first], rows[~is_first]]), int(is_first.sum())
