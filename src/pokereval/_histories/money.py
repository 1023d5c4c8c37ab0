"""Currencies, and amounts that have been through binary floats."""

from collections.abc import Collection
from decimal import Decimal

from pokereval._pots.amounts import EXACT, Amount

SIGNS = "$¢-¥฿₠-⃀￠￡￥￦"  # Unicode's common currency signs, as a set in a pattern
SIGN = rf"(?:[A-Z]{{0,2}}[{SIGNS}]|Rs\. ?)"  # what may stand before an amount
CHIPS = "chips"  # the currency of tournaments and of play money
PLAY_MONEY = ("XPM", "PPC")  # in Open Hand History since version 1.4.6, and before it
_CURRENCY_OF_SIGN = {
    "$": "USD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "R$": "BRL", "HK$": "HKD", "€": "EUR",
    "£": "GBP", "¥": "CNY", "￥": "CNY", "₹": "INR", "Rs.": "INR", "₩": "KRW", "₽": "RUB", "₱": "PHP", "฿": "THB",
}  # fmt: skip
_STEPS = [Decimal(f"1e-{places}") for places in range(130)]  # as many as an amount can have
_SINGLE_PRECISION = Decimal("1e-6")


def currency_of(sign: str) -> str:
    """Give the code for a sign. One that is not known stands for itself, so that it is added to no other money."""
    return _CURRENCY_OF_SIGN.get(sign.strip(), sign.strip())


def currency_named(code: str) -> str:
    """Give our name for the currency in a file's field, which may be empty."""
    code = code.upper() if len(code) == 3 and code.isascii() and code.isalpha() else currency_of(code)
    return CHIPS if not code or code in PLAY_MONEY else code


def places_in(amount: Amount, least: int = 0) -> int:
    return least if isinstance(amount, int) else max(-int(amount.normalize(EXACT).as_tuple().exponent), least)


def rounded(amount: Decimal, places: int) -> Decimal:
    return amount.quantize(_STEPS[places], None, EXACT)


def places_meant(numbers: Collection[Decimal], largest: Amount, least: int, most: int) -> int:
    """Find the fewest decimal places, from `least` to `most`, that hold a hand's numbers but for the tails of floats.

    A tail, as in 3.8000002, makes a number long, and is no larger than the error of a 32-bit float as large as the
    hand's `largest` amount.
    """
    numbers = [number for number in numbers if number != rounded(number, least)]
    for places in range(least, most) if numbers else ():
        slack = min(EXACT.multiply(_SINGLE_PRECISION, largest), _STEPS[places + 1])
        for number in numbers:
            tail = EXACT.subtract(number, rounded(number, places)).copy_abs()
            is_long = tail and (places_in(number) > 5 or number.adjusted() + places_in(number) > 5)
            if tail and not (is_long and tail <= slack):
                break
        else:
            return places
    return most if numbers else least
