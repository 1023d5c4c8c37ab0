"""Omaha range text that only lists whole hands, as "AsAhKsKh@50,QsQhJsJh".

It can hold any range, so it is kept fast.
"""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from itertools import takewhile

import numpy as np

from pokereval._base.errors import PokerError
from pokereval._base.limits import MOST_HAND_LIST_LETTERS
from pokereval._cards.text import format_cards, parse_cards
from pokereval._native.ranges.patterns import hands_at, numbers_of
from pokereval._ranges.omaha.sets import WeightedHands, all_weights, largest_weights, weighted
from pokereval._ranges.tokens import NUMBER
from pokereval._ranges.weights import read_weight

_PIECE = 1 << 16  # hands, or letters, at a time
_CARD = "[2-9TJQKA][cdhs]"


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while (stop := text.find(",", start + _PIECE)) >= 0:
        yield text[start:stop]
        start = stop + 1
    yield text[start:]


def read_hand_list(text: str, size: int) -> WeightedHands | None:
    """Read a list of whole hands. For any other text, or a fault, give None: the full parser will say what it is."""
    entry = re.compile(rf"(?i)\s*((?:{_CARD}){{{size}}})(?:@({NUMBER}))?\s*", re.ASCII)
    if len(text) > MOST_HAND_LIST_LETTERS:
        return None
    parts = []
    for piece in _pieces(text):
        entries = [found for found in takewhile(bool, map(entry.fullmatch, piece.split(","))) if found]
        if len(entries) <= piece.count(","):
            return None
        try:
            weights = np.array([read_weight(found[2], True) if found[2] else 1.0 for found in entries])
            parts.append(weighted(numbers_of(parse_cards([found[1] for found in entries])), weights))
        except PokerError:
            return None
    return largest_weights(parts, size)


def _percent(weight: float) -> str:
    return (
        "" if weight == 1 else f"@{Decimal(repr(weight)).scaleb(2, Context(prec=30)):{'f' if weight > 1e-9 else 'e'}}"
    )


def write_hand_list(hands: WeightedHands, size: int) -> str:
    pieces, weights = [], all_weights(hands)
    for start in range(0, len(hands.numbers), _PIECE):
        texts = format_cards(hands_at(hands.numbers[start : start + _PIECE], size)[:, ::-1], sep="").tolist()
        pieces.append(",".join(map(str.__add__, texts, map(_percent, weights[start : start + _PIECE].tolist()))))
    return ",".join(pieces) or "none"
