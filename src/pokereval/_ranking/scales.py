"""Numbers the hands of an order, by its rule."""

from itertools import compress, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.once import once
from pokereval._cards.names import PADDING
from pokereval._ranking.multisets import count, multisets
from pokereval._rules.orders import Faces, Order, Reading


class Scale(NamedTuple):
    """An order's distinct hands, numbered from 1 for the worst. Cards that cannot play have 0."""

    plain: dict[int, NDArray[np.int16]]  # by number of cards, then by slot
    suited: NDArray[np.int16]  # by the slot of five cards
    categories: NDArray[np.int8]  # by rank
    padded_faces: bytes  # five for each rank

    @property
    def ladder(self) -> list[int]:
        """Its categories, from the worst to the best."""
        return list(dict.fromkeys(self.categories[1:].tobytes()))

    def faces(self, rank: int) -> Faces:
        """The ranks of the cards that play, most significant first."""
        return tuple(self.padded_faces[5 * rank : 5 * rank + 5].rstrip(PADDING))


def _possible(order: Order, size: int, suited: bool) -> tuple[NDArray[np.intp], list[Faces]]:
    """The slots of the multisets that can be dealt, and their ranks from the highest down."""
    rows = multisets(size)[:, ::-1]
    is_dealt = rows[:, -1] >= order.lowest_rank
    if suited:
        is_dealt &= (rows[:, :-1] != rows[:, 1:]).all(axis=1) & order.has_flushes
    elif size == 5 and not order.has_wild_cards:
        is_dealt &= rows[:, 0] != rows[:, 4]
    return np.flatnonzero(is_dealt), list(zip(*rows[is_dealt].T.tolist(), strict=True))


@once
def scale_of(order: Order) -> Scale:
    kinds = [*((size, False) for size in order.sizes), (5, True)]
    starts = np.cumsum([0, *(count(size) for size, _ in kinds)])
    places, readings = list[int](), list[Reading]()
    for start, (size, suited) in zip(starts, kinds, strict=False):
        slots, hands = _possible(order, size, suited)
        found = list(map(order.rule, hands, repeat(suited)))
        places += compress((start + slots).tolist(), found)
        readings += filter(None, found)
    rising = sorted(range(len(readings)), key=list(map(itemgetter(0), readings)).__getitem__)
    ranks = np.zeros(starts[-1], np.int16)
    ranks[np.take(places, rising)] = np.arange(1, len(rising) + 1)
    *plain, flushes = np.split(ranks, starts[1:-1])
    ranked = list(map(readings.__getitem__, rising))
    categories = np.frombuffer(bytes(1) + bytes(map(itemgetter(1), ranked)), np.int8)
    faces = b"".join([PADDING * 5, *(bytes(reading[2]).ljust(5, PADDING) for reading in ranked)])
    return Scale(dict(zip(order.sizes, plain, strict=True)), flushes, categories, faces)
