"""Works out the hands of parsed Omaha range text."""

from collections.abc import Callable, Iterator
from math import comb

import numpy as np

from pokereval._native.ranges.patterns import add_matches, empty_set, numbers_in
from pokereval._ranges.omaha.patterns import Pattern
from pokereval._ranges.omaha.sets import Bits, WeightedHands, weighted
from pokereval._ranges.omaha.suit_classes import top_share


class _ByWeight(dict[float, Bits]):
    """The hands that have each weight. A hand that is under several has the largest.

    A set that is done with goes into `spares`, since fresh memory takes several times as long as the work on it.
    """

    def __init__(self, size: int, spares: list[Bits]) -> None:
        self.size, self.spares = size, spares

    def __missing__(self, weight: float) -> Bits:
        return self.setdefault(weight, self.filled(0))

    def filled(self, word: int) -> Bits:
        bits = self.spares.pop() if self.spares else empty_set(self.size)
        bits.fill(word)
        return bits

    def another(self) -> "_ByWeight":
        return _ByWeight(self.size, self.spares)

    def drained(self) -> Iterator[tuple[float, Bits]]:
        """Take out the sets, heaviest first. Each is good until the next is taken."""
        for weight in sorted(self, reverse=True):
            yield weight, self[weight]
            self.spares.append(self.pop(weight))


# Adds its hands to some others, with its weights times a factor. Weights do not nest, so one of the two is 1.
Term = Callable[[_ByWeight, float], None]
Steps = list[tuple[str, Term]]  # each after its sign, : or !


def add_pattern(pattern: Pattern, into: _ByWeight, factor: float) -> None:
    hands = into[factor]
    for row in pattern.rows(into.size):
        add_matches(row, hands)


def add_share(game: str, percents: list[float], into: _ByWeight, factor: float) -> None:
    into[factor] |= top_share(game, into.size, percents)


def add_union(terms: list[tuple[Term, float]], into: _ByWeight, factor: float) -> None:
    for term, weight in terms:
        term(into, weight * factor)


def _lighter(ours: _ByWeight, theirs: _ByWeight) -> _ByWeight:
    """Give the hands that are in both, with the smaller weight."""
    both, at_least = ours.another(), [ours.filled(0), ours.filled(0)]
    for weight in sorted({*ours, *theirs}, reverse=True):
        for hands, so_far in zip((ours, theirs), at_least, strict=True):
            if weight in hands:
                so_far |= hands[weight]
                both.spares.append(hands.pop(weight))
        both[weight] = np.bitwise_and(at_least[0], at_least[1], out=both.spares.pop())
    both.spares += at_least
    return both


def add_narrowed(steps: Steps, into: _ByWeight, factor: float) -> None:
    """The order of the steps does not matter, so those without weights are gathered, and applied once."""
    kept, graded = into.filled(2**64 - 1), into.another()
    for sign, term in steps:
        term(hands := into.another(), 1.0)
        if sign == "!" or hands.keys() == {1.0}:
            for weight, bits in hands.drained():
                if weight:
                    kept &= np.invert(bits, out=bits) if sign == "!" else bits
        else:
            graded = _lighter(graded, hands) if graded else hands
    if not graded:
        into[factor] |= kept
    for weight, bits in graded.drained():
        into[weight * factor] |= np.bitwise_and(bits, kept, out=bits)
    into.spares.append(kept)


def hands_of(term: Term, size: int) -> WeightedHands:
    term(hands := _ByWeight(size, []), 1.0)
    hands.pop(0.0, None)
    if hands.keys() <= {1.0}:
        return WeightedHands(numbers_in(hands[1.0]), None)
    weights, seen = np.zeros(comb(52, size)), empty_set(size)
    for weight, bits in hands.drained():
        hands.spares.clear()  # to make room for the weights
        weights[numbers_in(bits & ~seen)] = weight
        seen |= bits
    return weighted(numbers := numbers_in(seen), weights[numbers])
