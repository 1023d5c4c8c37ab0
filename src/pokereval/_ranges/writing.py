"""Writes weights as short range text that reads back equal."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.names import NAMES
from pokereval._ranges.combos import CELL_OF, COMBOS, cell
from pokereval._ranges.tokens import class_name


def _weighted(token: str, weight: float) -> str:
    return token if weight == 1 else f"{token}:{weight!r}"


def _runs(names: list[str], weights: list[float]) -> list[str]:
    """One line of classes, best first, with neighbours of equal weight joined."""
    tokens = []
    for weight, run in groupby(range(len(names)), weights.__getitem__):
        first, *rest = run
        if weight:
            span = names[first] if not rest else f"{names[first]}-{names[rest[-1]]}" if first else names[rest[-1]] + "+"
            tokens.append(_weighted(span, weight))
    return tokens


def _high_card(high: int, whole: list[float]) -> list[str]:
    lows = range(high - 1, -1, -1)
    suited, offsuit = ([whole[cell(high, low, kind)] for low in lows] for kind in "so")
    shared = [a if a == b else 0 for a, b in zip(suited, offsuit, strict=True)]

    def tokens(both: list[float]) -> list[str]:
        apart = [[0 if done else weight for weight, done in zip(line, both, strict=True)] for line in (suited, offsuit)]
        lines = zip(("", "s", "o"), (both, *apart), strict=True)
        return [token for kind, line in lines for token in _runs([class_name(high, low, kind) for low in lows], line)]

    return min(tokens(shared), tokens([0] * high), key=lambda found: len(",".join(found)))


def write_range(weights: NDArray[np.float64]) -> str:
    if (weights == weights[0]).all():
        return _weighted("random", float(weights[0])) if weights[0] else "none"
    least, most = np.ones(169), np.zeros(169)
    np.minimum.at(least, CELL_OF, weights)
    np.maximum.at(most, CELL_OF, weights)
    whole = np.where(least == most, most, 0).tolist()

    ranks = range(12, -1, -1)
    tokens = _runs([class_name(rank, rank, "") for rank in ranks], [whole[cell(rank, rank, "s")] for rank in ranks])
    for high in ranks:
        tokens += _high_card(high, whole)
    for combo in np.flatnonzero((least != most)[CELL_OF] & (weights > 0))[::-1]:
        low_card, high_card = COMBOS[combo]
        tokens.append(_weighted(NAMES[high_card] + NAMES[low_card], float(weights[combo])))
    return ",".join(tokens)
