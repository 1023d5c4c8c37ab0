"""Each order of hands as a plain rule over the cards that play. Every lookup is derived from these."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from operator import eq, itemgetter
from typing import NamedTuple

from pokereval._base.exports import public

TWO, SIX, EIGHT, ACE = 0, 4, 6, 12
Faces = tuple[int, ...]


@public
class Category(IntEnum):
    """What a hand is called, from HIGH_CARD to FIVE_OF_A_KIND, which takes a wild card.

    Ranks order hands, and categories only name them: in short deck, a FLUSH beats a FULL_HOUSE, and in badugi every
    hand is a HIGH_CARD.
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
    FIVE_OF_A_KIND = 9


CATEGORIES = tuple(Category)

# What a rule makes of some cards: a strength (greater wins), a category, and the ranks, most significant first.
Reading = tuple[tuple[int, ...], Category, Faces]
Rule = Callable[[Faces, bool], Reading | None]


class Order(NamedTuple):
    name: str
    rule: Rule  # given the ranks from the highest down, and whether they are five of one suit; None if they cannot play
    lowest_rank: int = TWO
    has_flushes: bool = True
    is_low: bool = False
    sizes: tuple[int, ...] = (5,)  # how many cards may play
    has_wild_cards: bool = False
    suits_must_differ: bool = False  # among the cards that play


_HIGH_CARD, _PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL_HOUSE, _QUADS, _STRAIGHT_FLUSH, _FIVE = CATEGORIES
# By the size of each card's group, leaving out single cards.
_GROUPINGS = {
    (): _HIGH_CARD,
    (2, 2): _PAIR,
    (2, 2, 2, 2): _TWO_PAIR,
    (3, 3, 3): _TRIPS,
    (3, 3, 3, 2, 2): _FULL_HOUSE,
    (4, 4, 4, 4): _QUADS,
    (5, 5, 5, 5, 5): _FIVE,
}


@cache
def _grouping(*is_same_as_next: bool) -> tuple[Category, Callable[[Faces], Faces]]:
    """Larger groups first; the sort is stable, so higher ranks stay first among groups of one size."""
    groups = [is_same_as_next[:place].count(False) for place in range(len(is_same_as_next) + 1)]
    sizes = list(map(groups.count, groups))
    places = sorted(range(len(sizes)), key=lambda place: -sizes[place])
    category = _GROUPINGS[tuple(sizes[place] for place in places if sizes[place] > 1)]
    return category, itemgetter(*places) if is_same_as_next else tuple


def _grouped(ranks: Faces) -> tuple[Category, Faces]:
    if len(ranks) == 5:  # spelled out, since the first call in any game waits for thousands of these
        a, b, c, d, e = ranks
        category, arrange = _grouping(a == b, b == c, c == d, d == e)
    else:
        category, arrange = _grouping(*map(eq, ranks, ranks[1:]))
    return category, arrange(ranks)


def _named(ranks: Faces, suited: bool, wheel_top: int | None) -> tuple[Category, Faces]:
    """The usual categories. The ace plays low under the four ranks that end at `wheel_top`."""
    category, ordered = _grouped(ranks)
    if category is not _HIGH_CARD or len(ranks) < 5:
        return category, ordered
    is_wheel = ranks[0] == ACE and ranks[1] == wheel_top
    if is_wheel or ranks[0] - ranks[4] == 4:
        return _STRAIGHT_FLUSH if suited else _STRAIGHT, (*ranks[1:], ACE) if is_wheel else ranks
    return _FLUSH if suited else _HIGH_CARD, ranks


def _high(ranks: Faces, suited: bool) -> Reading:
    """A tuple is less than any that it begins, so a missing card loses to every card."""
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


def _badugi(ranks: Faces, suited: bool) -> Reading | None:
    strength, category, ordered = _ace_to_five(ranks, suited)
    return ((len(ranks), *strength), category, ordered) if category is _HIGH_CARD else None


HIGH = Order("high", _high)
ANY = Order("any", _high, sizes=(1, 2, 3, 4, 5), has_wild_cards=True)
SHORT_DECK = Order("short deck", _short_deck(_TRIPS, _STRAIGHT, _FULL_HOUSE, _FLUSH), lowest_rank=SIX)
SHORT_DECK_TRIPS = Order("short deck, trips over straight", _short_deck(_STRAIGHT, _TRIPS, _FULL_HOUSE, _FLUSH), SIX)
ACE_TO_FIVE = Order("ace-to-five", _ace_to_five, has_flushes=False, is_low=True)
EIGHT_OR_BETTER = Order("eight-or-better", _eight_or_better, has_flushes=False, is_low=True)
DEUCE_TO_SEVEN = Order("deuce-to-seven", _deuce_to_seven, is_low=True)
BADUGI = Order("badugi", _badugi, has_flushes=False, is_low=True, sizes=(1, 2, 3, 4), suits_must_differ=True)
