"""Arguments that are plain names, numbers or arrays of numbers."""

import operator
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._errors import PokerError, quoted


def one_of(value: object, names: Collection[str], noun: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise PokerError(f"unknown {noun} {quoted(value)}: choose from {', '.join(names)}")
    return value


def whole_number(value: object, name: str, least: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {quoted(value)}")
    number = operator.index(value)
    if least is not None and number < least:
        raise PokerError(f"{name} must be at least {least}, not {quoted(number)}")
    return number


def as_array(values: object, name: str, error: type[PokerError] = PokerError) -> NDArray[Any]:
    """As np.asarray, which would drop a mask in silence."""
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise error(f"{name} has masked values")
    try:
        return np.asarray(values)
    except ValueError:
        raise error(f"the rows of {name} differ in length") from None
