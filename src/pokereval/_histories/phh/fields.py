"""The fields of a history, each checked as it is read."""

from decimal import Decimal
from typing import Any

from pokereval._base.errors import HistoryError, quoted, within
from pokereval._base.limits import MOST_CHIPS
from pokereval._pots.amounts import Amount, read_amount

VARIANTS = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "fixed-limit"),
    "NS": ("shortdeck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha8", "fixed-limit"),
}
WITHOUT_BOARD = ("F7S", "F7S/8", "FR", "N2L1D", "F2L3D", "FB")
UNKNOWN = Decimal("inf")

Fields = dict[str, Any]


def required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise HistoryError(f"the field {name} is missing")
    return fields[name]


def listed(fields: Fields, name: str, players: int | None = None) -> list[Any]:
    values = required(fields, name)
    if not isinstance(values, list):
        raise HistoryError(f"{name} must be an array, not {quoted(values)}")
    if players is not None and len(values) != players:
        raise HistoryError(f"{name} has {len(values)} entries for {players} players")
    return values


def _number(value: object) -> Amount:
    if isinstance(value, str):
        raise HistoryError(f"{quoted(value)} is a string, not a number")
    return read_amount(value)


def amounts(fields: Fields, name: str, players: int | None = None) -> list[Amount]:
    """Only a stack may be unknown, and only a blind negative."""
    values = listed(fields, name, players)
    if set(map(type, values)) == {int} and min(values) >= 0 and max(values) <= MOST_CHIPS:
        return values
    for player, value in enumerate(values):
        if type(value) is int and 0 <= value <= MOST_CHIPS:
            continue
        is_number = type(value) is int or (isinstance(value, Decimal) and not value.is_nan())
        with within(f"{name}, p{player + 1}"):
            if is_number and value < 0 and name == "blinds_or_straddles":
                read_amount(-value if isinstance(value, int) else value.copy_abs())
            elif not (is_number and value == UNKNOWN and name.endswith("stacks")):
                _number(value)
    return values


def single(fields: Fields, name: str) -> Amount:
    value = required(fields, name)
    if type(value) is int and 0 <= value <= MOST_CHIPS:
        return value
    with within(name):
        return _number(value)


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_json(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return list(map(as_json, value))
    if isinstance(value, int) and value.bit_length() > 128:
        return hex(value)  # Python will not print the longest integers in decimal
    return value if isinstance(value, str | int) else str(value)


def read_names(fields: Fields) -> tuple[str, ...]:
    """Check that the fields are those of one hand, and give its players' names."""
    variant = required(fields, "variant")
    if not isinstance(variant, str) or (variant not in VARIANTS and variant not in WITHOUT_BOARD):
        raise HistoryError(f"{quoted(variant)} is not a variant of PHH")
    for name, value in fields.items() if dict in map(type, fields.values()) else ():
        if isinstance(value, dict) and {"variant", "actions"} <= value.keys():
            raise HistoryError(f"it holds another hand, {quoted(name)}: a .phhs file has many, each under [label]")
    count = len(listed(fields, "starting_stacks"))
    names = tuple(listed(fields, "players", count) if "players" in fields else [""] * count)
    if not {str}.issuperset(map(type, names)):
        raise HistoryError("players must be strings")
    return names
