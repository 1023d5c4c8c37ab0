"""What a method offers for one spot."""

from collections.abc import Callable
from typing import NamedTuple

from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Scorer, Wanted


class Plan(NamedTuple):
    name: str
    cost_ns: float  # on one core; it comes from a count of the work and never from a clock, so all machines agree
    prepare: Callable[[Spot, Wanted], Scorer]  # it is given the spot with its players in `order`
    order: list[int]
    # Whether one scorer can serve many rows. It may then take no note of a whole known hand, which can differ by row.
    is_by_row: bool = False
    set_up_ns: float = 0  # of `prepare`, which rows share
    chunk_ns: float = 0  # for each chunk of parts, however few they are


def narrowest_first(spot: Spot, wanted: Wanted) -> list[int]:
    """Order the players by their numbers of hands. A result by combo is of the first player's, who then stays."""
    stays = int(wanted == Wanted.BY_COMBO)
    counts = [player.hand_count - player.is_known for player in spot.players]
    return [0] * stays + sorted(range(stays, len(counts)), key=counts.__getitem__)


def rank_pairs(hand_count: int) -> float:
    """Estimate how many pairs of ranks a range of combos has."""
    return min(1 + hand_count / 9, 91)
