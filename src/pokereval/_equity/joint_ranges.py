"""The joint distribution of several ranges, arranged so that drawing from it rarely clashes.

Players whose ranges compete for cards are merged into a group. A group's states are the sets of cards that its players
can hold between them, each with the total weight of the ways to hold it. A draw picks a state, and only if the groups'
states fit together does it walk back along the edges to find each player's hand.
"""

from collections.abc import Mapping
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.budget import foresee
from pokereval._base.errors import RangeError
from pokereval._base.types import Bytes, Floats
from pokereval._native.equity.joint import JointRanges
from pokereval._native.equity.players import ListedRange

# Merging is tried while the share of draws that fit is below the first number, on up to the second number of edges.
_EFFORTS = ((0.25, 1 << 16), (0.01, 1 << 21))
RAREST_FIT = 1e-5
_CARD_BITS = np.array([1 << 16 * (card % 4) + card // 4 for card in range(52)], np.uint64)  # as a draw has them


class TooFaint(RangeError):
    def __init__(
        self, message: str = "the hands that can be dealt together have weights too small to multiply"
    ) -> None:
        super().__init__(message)


class Undealable(RangeError):
    """Ranges that leave no way to deal the hands. It never reaches a user as such: it becomes NaN or a RangeError."""


class SeldomDealt(Undealable):
    """Ranges that may have a deal, but fit together too rarely to be sampled."""


class Edges(NamedTuple):
    """How one more player's hand leads from an earlier state to each state. A group's first hands are its states."""

    player: int
    cards: NDArray[np.uint8]
    first_edge: NDArray[np.intp] = np.zeros(1, np.intp)
    reach: NDArray[np.float64] = np.zeros(1)
    source: NDArray[np.intp] = np.zeros(1, np.intp)


class Group(NamedTuple):
    held: NDArray[np.uint64]
    weights: NDArray[np.float64]
    steps: tuple[Edges, ...]


def _merged(group: Group, single: Group) -> Group:
    source, hand = np.nonzero(group.held[:, None] & single.held == 0)
    if not len(source):
        raise Undealable
    held = group.held[source] | single.held[hand]
    order = np.argsort(held, kind="stable")
    source, hand, held = source[order], hand[order], held[order]
    is_first = np.concatenate([[True], held[1:] != held[:-1]])
    first_edge, state = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    weights = group.weights[source] * single.weights[hand]
    if weights.max() < 1e-280:
        raise TooFaint
    totals = np.bincount(state, weights)
    # Each state's chances add up to 1, so one running sum over all of them loses no state's precision.
    reach = np.cumsum(weights / np.maximum(totals, 1e-320)[state])
    reach -= np.concatenate([[0], reach[first_edge[1:] - 1]])[state]
    edges = Edges(single.steps[0].player, single.steps[0].cards[hand], np.append(first_edge, len(held)), reach, source)
    return Group(held[first_edge], totals / totals.max(), (*group.steps, edges))


def _grouped(singles: list[Group], most_edges: int) -> list[Group]:
    """Each player joins the group that it shares the most cards with, among those that have room."""
    groups: list[Group] = []
    for single in singles:
        cards = int(np.bitwise_or.reduce(single.held))
        shared = [
            (cards & int(np.bitwise_or.reduce(group.held))).bit_count()
            * (len(group.held) * len(single.held) <= most_edges)
            for group in groups
        ]
        if any(shared):
            best = shared.index(max(shared))
            groups[best] = _merged(groups[best], single)
        else:
            groups.append(single)
    return groups


def _joined(clusters: list[list[Group]], attempts: int = 20_000) -> JointRanges:
    return JointRanges(clusters, attempts * sum(map(len, clusters)))


def _clustered(groups: list[Group]) -> list[list[Group]]:
    """Pair the groups that clash the most, so that a clash between them costs only their own two draws."""
    rates = {
        pair: _joined([[groups[at]] for at in pair], 2000).fit_rate for pair in combinations(range(len(groups)), 2)
    }
    clusters, left = [], set(range(len(groups)))
    for pair in sorted(rates, key=rates.__getitem__):
        if rates[pair] < 0.4 and left.issuperset(pair):
            clusters.append([groups[at] for at in pair])
            left.difference_update(pair)
    return clusters + [[groups[at]] for at in sorted(left)]


def joint_ranges(ranges: Mapping[int, ListedRange]) -> JointRanges:
    """Arrange the distribution of some players' ranges, by their numbers."""
    singles = [Group(hands.bits, hands.weights, (Edges(player, hands.hands),)) for player, hands in ranges.items()]
    groups = singles = sorted(singles, key=lambda single: len(single.held))
    cards = reduce(or_, (int(np.bitwise_or.reduce(single.held)) for single in singles), 0)
    if cards.bit_count() < sum(hands.hands.shape[1] for hands in ranges.values()):
        raise Undealable
    joint = _joined([[single] for single in singles])
    for enough, most_edges in _EFFORTS:
        if joint.fit_rate < enough:
            foresee(5 * most_edges * len(singles))
            groups = _grouped(singles, most_edges)
            joint = _joined([[group] for group in groups])
    if joint.fit_rate < 0.01:
        joint = _joined(_clustered(groups), 2_000_000)
    if joint.fit_rate < RAREST_FIT:
        raise SeldomDealt
    return joint


def draws_clear_of(cards: Bytes, ranges: Mapping[int, ListedRange], seed: int, draws: int) -> Floats:
    """Draw the ranges' hands so many times, and count the draws that leave each row of cards in the deck."""
    held = joint_ranges(ranges).draw_cards(seed, draws)
    # Half a draw stands for cards that can come, but that no draw left.
    return np.array([np.count_nonzero(held & mask == 0) or 0.5 for mask in _CARD_BITS[cards].sum(axis=1)], float)
