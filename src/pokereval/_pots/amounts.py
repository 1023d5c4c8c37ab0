"""Amounts as whole numbers of chips, and back. Nothing is ever rounded on the way."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.errors import PotError, quoted, within
from pokereval._base.exports import public
from pokereval._base.limits import MOST_CHIPS
from pokereval._base.types import JsonDict, SupportsArray

Amount = int | Decimal
AmountLike = int | float | Decimal | str | np.integer[Any] | np.floating[Any]

AmountsLike = Sequence[AmountLike] | SupportsArray  # one a seat
AmountRows = ArrayLike | Sequence[AmountLike] | Sequence[Sequence[AmountLike]]  # (..., seats)
FlagsLike = Sequence[bool] | SupportsArray

CENT = Decimal("0.01")
_MOST_DIGITS = 40
_TOO_LARGE = 10 ** (_MOST_DIGITS + 1)
_DECIMAL_TEXT = re.compile(r"\s*[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)\s*")
# Our own context, so that the caller's precision cannot round a result.
EXACT = Context(prec=200)


def read_amount(value: object) -> Amount:
    """An int, or a Decimal for text and for anything with a decimal point. A float is the decimal that it prints as."""
    if type(value) is int and 0 <= value <= MOST_CHIPS:
        return value
    if isinstance(value, str):
        if len(value) > 1000 or not _DECIMAL_TEXT.fullmatch(value):
            raise PotError(f"{quoted(value)} is not an amount: write digits with a decimal point, such as '1200.50'")
        value = Decimal(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | np.integer | np.floating):
        raise PotError(f"{quoted(value)} is not an amount: use int, float, Decimal or text such as '0.20'")
    if isinstance(value, int | np.integer):
        number: Amount = int(value)
        if abs(number) >= _TOO_LARGE:
            raise PotError(f"{quoted(number)} has too many digits")
    else:
        number = value if isinstance(value, Decimal) else Decimal(str(value))
        if not number.is_finite():
            raise PotError(f"{number} is not an amount")
        if abs(number.adjusted()) > _MOST_DIGITS or len(number.as_tuple().digits) > 2 * _MOST_DIGITS:
            raise PotError(f"{quoted(str(number))} has too many digits")
    if number < 0:
        raise PotError(f"{quoted(number) if isinstance(number, int) else number} is negative")
    return number


def printable(amount: Amount) -> int | str:
    """For JSON. A Decimal goes as text, which is exact."""
    return amount if isinstance(amount, int) else f"{amount:f}"


def per_seat(values: object, name: str, seats: int | None = None) -> list[Any]:
    if type(values) is tuple:
        values = list(values)
    elif type(values) is not list:
        is_flat = getattr(values, "ndim", 1) == 1 and not isinstance(values, str | bytes | Mapping | Set)
        if not is_flat or not isinstance(values, Iterable):
            raise PotError(f"{name} must be a list with one entry a seat, not {quoted(values)}")
        values = values.to_pylist() if hasattr(values, "to_pylist") else list(values)
    if seats is not None and len(values) != seats:
        raise PotError(f"{name} has {len(values)} entries, but there are {seats} seats")
    return values


def read_amounts(values: Any, name: str, seats: int | None = None) -> list[Amount]:
    amounts = per_seat(values, name, seats).copy()
    for seat, value in enumerate(amounts):
        if type(value) is not int or not 0 <= value <= MOST_CHIPS:
            with within(f"{name}, seat {seat}"):
                amounts[seat] = read_amount(value)
    return amounts


@public
@dataclass(frozen=True, repr=False)
class Rake:
    """What the house takes from a hand.

    Parameters
    ----------
    percent : amount
        Its percentage of all the hand's pots together, which is rounded down to a chip.
    cap : amount, optional
        The most that it takes.
    no_flop_no_drop : bool, default False
        Take nothing from a hand that ends before the flop.

    Raises
    ------
    PotError
        If either is negative, or `percent` is above 100.

    Examples
    --------
    >>> pe.settle([100, 100], ["AsAd", "KsKd"], "2c 7d 9h Js 3c", rake=pe.Rake(percent=5, cap=3)).payouts
    (197, 0)
    """

    percent: AmountLike
    cap: AmountLike | None = None
    no_flop_no_drop: bool = False

    def __post_init__(self) -> None:
        with within("the rake"):
            percent = read_amount(self.percent)
            if percent > 100:
                raise PotError(f"{quoted(self.percent)} is more than 100 percent")
            if 100 * percent.as_integer_ratio()[1] > MOST_CHIPS:
                raise PotError(f"{percent} percent has too many decimal places")
            object.__setattr__(self, "percent", percent)
            object.__setattr__(self, "cap", None if self.cap is None else read_amount(self.cap))
            if not isinstance(self.no_flop_no_drop, bool | np.bool_):
                raise PotError(f"no_flop_no_drop is True or False, not {quoted(self.no_flop_no_drop)}")

    def __repr__(self) -> str:
        return (
            f"Rake(percent={self.percent!r}, "
            f"cap={self.cap!r}{', no_flop_no_drop=True' if self.no_flop_no_drop else ''})"
        )

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            The percent, the cap, and no_flop_no_drop if it is set. A Decimal is text.
        """
        return {
            "percent": printable(read_amount(self.percent)),
            "cap": None if self.cap is None else printable(read_amount(self.cap)),
        } | ({"no_flop_no_drop": True} if self.no_flop_no_drop else {})


def _checked_rake(rake: object) -> Rake:
    if not isinstance(rake, Rake):
        raise TypeError(f"rake must be a pokereval.Rake, such as Rake(percent=5, cap=3), not {quoted(rake)}")
    return rake


def rake_cap(rake: Rake | None) -> list[Amount]:
    """The cap, as a list of the amounts that the rake brings to a hand."""
    return [] if rake is None or _checked_rake(rake).cap is None else [read_amount(rake.cap)]


class Chip(NamedTuple):
    """The smallest unit of a hand. Its type is the type of every result."""

    size: Amount

    @classmethod
    def of(cls, size: AmountLike | None, amounts: Iterable[Amount]) -> Chip:
        is_decimal = not {int}.issuperset(map(type, amounts))
        if size is None:
            return cls(CENT if is_decimal else 1)
        with within("the chip"):
            unit = read_amount(size)
            if not unit:
                raise PotError("0 is too small")
        return cls(Decimal(unit) if is_decimal else unit)

    def count(self, amount: Amount) -> int:
        if type(amount) is int and self.size == 1:
            return amount
        (top, bottom), (chip_top, chip_bottom) = amount.as_integer_ratio(), self.size.as_integer_ratio()
        chips, rest = divmod(top * chip_bottom, bottom * chip_top)
        if rest:
            raise PotError(f"{printable(amount)} is not a multiple of the chip, {printable(self.size)}")
        return chips

    def counts(self, amounts: Sequence[Amount], name: str) -> list[int]:
        if self.is_one:
            return list(map(int, amounts))
        chips: list[int] = []
        try:
            chips.extend(map(self.count, amounts))
        except PotError as error:
            raise PotError(f"{name}, seat {len(chips)}: {error}") from None
        return chips

    @property
    def is_one(self) -> bool:
        """Whether amounts are counts of chips. With Decimal(1) they are not, since they must be Decimals too."""
        return type(self.size) is int and self.size == 1

    def amount(self, chips: int) -> Amount:
        size = self.size
        return chips * size if isinstance(size, int) else EXACT.multiply(size, chips)

    def amounts(self, chips: Iterable[int]) -> tuple[Amount, ...]:
        return tuple(chips if self.is_one else map(self.amount, chips))

    def printables(self, chips: Iterable[int]) -> list[int | str]:
        return list(chips if self.is_one else map(printable, map(self.amount, chips)))

    def rake_terms(self, rake: Rake | None) -> tuple[int, int, int, bool]:
        """The fraction taken, as numerator and denominator, the cap in chips, and whether it needs a flop."""
        return (0, 1, 0, False) if rake is None else _rake_terms(self, _checked_rake(rake))


_WHOLE = Chip(1)


def whole_rake_terms(rake: Rake | None) -> tuple[int, int, int, bool] | None:
    """Give a rake's terms for amounts that are integers; None where its cap would make them cents."""
    return _WHOLE.rake_terms(rake) if rake is None or {int}.issuperset(map(type, rake_cap(rake))) else None


@lru_cache(1024)
def _rake_terms(chip: Chip, rake: Rake) -> tuple[int, int, int, bool]:
    top, bottom = read_amount(rake.percent).as_integer_ratio()
    with within("the rake's cap"):
        return top, 100 * bottom, min([MOST_CHIPS, *map(chip.count, rake_cap(rake))]), bool(rake.no_flop_no_drop)
