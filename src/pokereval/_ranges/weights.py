"""What both kinds of range do with weights: read one, check an array of them, and take some away."""

import re
from collections.abc import Callable
from decimal import Decimal

import numpy as np

from pokereval._base.arguments import as_array
from pokereval._base.errors import RangeError, quoted
from pokereval._base.types import Floats

ROUNDED_ONE = 1.01  # exports round their weights

_COMMA_IN_DIGITS = re.compile(r",(?<=\d,)\d")
# A percentage such as 22,5% or a weight such as @33,33. With a whole part past these, no number would be valid.
_DECIMAL_COMMA = re.compile(r"(?<![\w.])\d{1,2},\d+\s*%|(?:@\s*\d{1,2}|:\s*0),\d+(?![^\s,;)\[}])|:\s*1,0+\b(?!\.)")


def read_weight(text: str, is_percent: bool, written: str = "") -> float:
    is_percent = is_percent or text.endswith("%")
    exact = Decimal(text.rstrip("%"))
    mantissa, _, exponent = text.rstrip("%").lower().partition("e")
    weight = float(f"{mantissa}e{int(exponent or 0) - 2 * is_percent}")
    if weight > ROUNDED_ONE:
        hint = f": for a percentage, write {written}" if written and not is_percent and exact <= 100 else ""
        raise RangeError(f"a weight is at most {'100%' if is_percent else 1}{hint}")
    if exact and not weight:
        raise RangeError("the weight is too small to hold")
    return min(weight, 1.0)


def decimal_comma(number: str) -> str:
    return (
        f"the comma of {number} could be a decimal point, or come before a hand: write {number.replace(',', '.')} for "
        "a number, or put a space after the comma"
    )


def check_commas(text: str) -> None:
    if _COMMA_IN_DIGITS.search(text) and (found := _DECIMAL_COMMA.search(text)):
        number = found[0].lstrip(":@").strip()
        raise RangeError(f"{quoted(found[0])} at position {found.start()}: {decimal_comma(number)}")


def checked_weights(given: object, count: int, wanted: str, name_of: Callable[[int], str] = str) -> Floats:
    """Read so many weights. For errors, `wanted` says what they should have been, and `name_of` names one."""
    weights = as_array(given, "weights", RangeError)
    if weights.dtype.kind not in "biuf" or weights.shape != (count,):
        raise RangeError(f"{wanted}, not {quoted(given)}")
    weights = weights.astype(np.float64)
    for at in np.flatnonzero(~((weights >= 0) & (weights <= ROUNDED_ONE))).tolist():
        raise RangeError(f"weight {name_of(at)} is {weights[at]}, but weights are from 0 to 1")
    # abs turns -0.0 into 0.0, so that equal ranges have equal bytes.
    return np.asarray(np.minimum(abs(weights), 1.0))


def weights_less(weights: Floats, taken: Floats) -> Floats:
    """Subtract, down to 0. The error of binary fractions is rounded away, or 1 - 0.7 - 0.3 would leave a hand."""
    left = np.maximum(weights - taken, 0)
    rounded = left.round(9)
    return np.where((taken > 0) & (abs(rounded - left) <= 1e-15 * weights), rounded, left)
