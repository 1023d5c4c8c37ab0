"""Sets of Omaha hands. _native/ranges/patterns.pyx numbers the hands, and keeps sets as bits."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Floats
from pokereval._native.ranges.patterns import empty_set, numbers_in

Numbers = NDArray[np.int32]
Bits = NDArray[np.uint64]


class WeightedHands(NamedTuple):
    numbers: Numbers  # rising
    weights: Floats | None  # above 0; None where all are 1, which saves two thirds of the memory


def all_weights(hands: WeightedHands) -> Floats:
    return np.broadcast_to(1.0, len(hands.numbers)) if hands.weights is None else hands.weights


def kept(hands: WeightedHands, is_kept: NDArray[np.bool_]) -> WeightedHands:
    return weighted(hands.numbers[is_kept], None if hands.weights is None else hands.weights[is_kept])


def weighted(numbers: Numbers, weights: Floats | None) -> WeightedHands:
    return WeightedHands(numbers, None if weights is None or (weights == 1).all() else weights)


def bits_of(numbers: Numbers, size: int) -> Bits:
    flags = np.zeros(64 * len(empty_set(size)), bool)
    flags[numbers] = True
    return np.packbits(flags, bitorder="little").view("<u8").astype(np.uint64)


def largest_weights(parts: list[WeightedHands], size: int) -> WeightedHands:
    """Unite hands, which may repeat and come in any order, keeping each one's largest weight."""
    if all(part.weights is None for part in parts):
        return WeightedHands(numbers_in(bits_of(np.concatenate([part.numbers for part in parts]), size)), None)
    weights = np.zeros(comb(52, size))
    for part in parts:
        np.maximum.at(weights, part.numbers, all_weights(part))
    numbers = np.arange(len(weights), dtype=np.int32)[weights > 0]
    return weighted(numbers, weights[numbers])


def weights_among(hands: WeightedHands, numbers: Numbers, size: int) -> Floats:
    """Give the weight that `hands` has for each of some numbers, or 0."""
    weights = np.zeros(comb(52, size))
    weights[hands.numbers] = all_weights(hands)
    return weights[numbers]
