"""Each order of hands as a plain rule over five cards. Every lookup is derived from these."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from pokereval._base.exports import public

TWO, SIX, EIGHT, ACE = 0, 4, 6, 12
Faces = tuple[int, ...]


@public
class Category(IntEnum):
    """What a hand is called, from HIGH_CARD to STRAIGHT_FLUSH.

    Ranks order hands, and categories only name them: in short deck, a FLUSH beats a FULL_HOUSE.
    """

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


# What a rule makes of five cards: a strength (greater wins), a category, and the ranks, most significant first.
Reading = tuple[tuple[int, ...], Category, Faces]
Rule = Callable[[Faces, bool], Reading | None]


class Order(NamedTuple):
    name: str
    rule: Rule  # given five ranks from the highest down, and whether they share a suit
    lowest_rank: int = TWO
    has_flushes: bool = True
    is_low: bool = False


_HIGH_CARD, _PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE, _QUADS, _STRAIGHT_FLUSH = Category
# By the number of different ranks, and the size of the largest group.
_GROUPINGS = {(5, 1): _HIGH_CARD, (4, 2): _PAIR, (3, 2): _TWO_PAIR, (3, 3): _TRIPS, (2, 3): _FULL_HOUSE, (2, 4): _QUADS}


@cache
def _grouping(*is_same_as_next: bool) -> tuple[Category, Callable[[Faces], Faces]]:
    """Larger groups first; the sort is stable, so higher ranks stay first among groups of one size."""
    groups = [is_same_as_next[:place].count(False) for place in range(5)]
    sizes = list(map(groups.count, groups))
    return _GROUPINGS[len(set(groups)), max(sizes)], itemgetter(*sorted(range(5), key=lambda place: -sizes[place]))


def _grouped(ranks: Faces) -> tuple[Category, Faces]:
    a, b, c, d, e = ranks
    category, arrange = _grouping(a == b, b == c, c == d, d == e)
    return category, arrange(ranks)


def _named(ranks: Faces, suited: bool, wheel_top: int | None) -> tuple[Category, Faces]:
    """The usual categories. The ace plays low under the four ranks that end at `wheel_top`."""
    category, ordered = _grouped(ranks)
    if category is not _HIGH_CARD:
        return category, ordered
    is_wheel = ranks[0] == ACE and ranks[1] == wheel_top
    if is_wheel or ranks[0] - ranks[4] == 4:
        return _STRAIGHT_FLUSH if suited else _STRAIGHT, (*ranks[1:], ACE) if is_wheel else ranks
    return _FLUSH if suited else _HIGH_CARD, ranks


def _high(ranks: Faces, suited: bool) -> Reading:
    category, ordered = _named(ranks, suited, TWO + 3)
    return (category, *ordered), category, ordered


def _short_deck(*middle: Category) -> Rule:
    """Sixes to aces, with the categories between two pair and four of a kind in the given order, worst first."""
    ladder = (_HIGH_CARD, _PAIR, _TWO_PAIR, *middle, _QUADS, _STRAIGHT_FLUSH)

    def rule(ranks: Faces, suited: bool) -> Reading:
        category, ordered = _named(ranks, suited, SIX + 3)
        return (ladder.index(category), *ordered), category, ordered

    return rule


def _deuce_to_seven(ranks: Faces, suited: bool) -> Reading:
    category, ordered = _named(ranks, suited, None)
    return (-category, *[-rank for rank in ordered]), category, ordered


def _ace_to_five(ranks: Faces, suited: bool) -> Reading:
    aces = ranks.count(ACE)
    category, ordered = _grouped(ranks[aces:] + ranks[:aces])
    return (-category, *[1 if rank == ACE else -rank for rank in ordered]), category, ordered


def _eight_or_better(ranks: Faces, suited: bool) -> Reading | None:
    qualifies = ranks[ranks[0] == ACE] <= EIGHT and len(set(ranks)) == 5
    return _ace_to_five(ranks, suited) if qualifies else None


HIGH = Order("high", _high)
SHORT_DECK = Order("short deck", _short_deck(_TRIPS, _STRAIGHT, _FULL_HOUSE, _FLUSH), lowest_rank=SIX)
SHORT_DECK_TRIPS = Order("short deck, trips over straight", _short_deck(_STRAIGHT, _TRIPS, _FULL_HOUSE, _FLUSH), SIX)
ACE_TO_FIVE = Order("ace-to-five", _ace_to_five, has_flushes=False, is_low=True)
EIGHT_OR_BETTER = Order("eight-or-better", _eight_or_better, has_flushes=False, is_low=True)
DEUCE_TO_SEVEN = Order("deuce-to-seven", _deuce_to_seven, is_low=True)
