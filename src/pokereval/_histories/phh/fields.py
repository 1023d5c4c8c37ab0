"""From a history's fields to the setup of its hand."""

from decimal import Decimal
from typing import Any

from pokereval._base.errors import HistoryError, quoted, within
from pokereval._base.limits import MOST_CHIPS
from pokereval._pots.amounts import Amount, Chip, Rake, read_amount
from pokereval._rules.games import GAMES
from pokereval._table.setup import Setup, check_setup

VARIANTS = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "fixed-limit"),
    "NS": ("shortdeck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha8", "fixed-limit"),
}
WITHOUT_BOARD = ("F7S", "F7S/8", "FR", "N2L1D", "F2L3D", "FB")
UNKNOWN = Decimal("inf")
# More than anyone bets, and little enough that ten of them fit int64.
_UNKNOWN_CHIPS = 1 << 59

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
    values = listed(fields, name, players).copy()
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


def _single(fields: Fields, name: str) -> Amount:
    value = required(fields, name)
    if type(value) is int and 0 <= value <= MOST_CHIPS:
        return value
    with within(name):
        return _number(value)


def _chip(fields: Fields, seen: list[Amount]) -> Chip:
    """A cent where any amount has a decimal point, or less if the amounts need it."""
    if "_chip" in fields:
        return Chip.of(_single(fields, "_chip"), seen)
    chip = Chip.of(None, seen)
    if isinstance(chip.size, Decimal):
        places = max(len(f"{amount:f}".partition(".")[2].rstrip("0")) for amount in seen if isinstance(amount, Decimal))
        return Chip(Decimal(f"1e-{max(places, 2)}"))
    return chip


def read_setup(fields: Fields, raises: list[Amount]) -> Setup:
    """Seat i is player i + 1, so the button is the last. Keys that start with _ are those that `dumps` adds."""
    game, limit = VARIANTS[fields["variant"]]
    stacks = amounts(fields, "starting_stacks")
    antes, blinds = amounts(fields, "antes", len(stacks)), amounts(fields, "blinds_or_straddles", len(stacks))
    sizes = [
        _single(fields, name) for name in (("small_bet", "big_bet") if limit == "fixed-limit" else ("min_bet",) * 2)
    ]
    if 0 in stacks:
        raise HistoryError(f"starting_stacks, p{stacks.index(0) + 1}: a stack must be above 0")
    is_trimmed = fields.get("ante_trimming_status", False)
    if not isinstance(is_trimmed, bool):
        raise HistoryError(f"ante_trimming_status must be true or false, not {quoted(is_trimmed)}")

    known = [stack if type(stack) is int or stack != UNKNOWN else 0 for stack in stacks]
    unknown = tuple([seat for seat, stack in enumerate(known) if not stack])
    chip = _chip(fields, known + antes + blinds + sizes + raises)
    ante_chips, blind_chips = chip.counts(antes, "antes"), chip.counts(blinds, "blinds_or_straddles")
    seats = [1, 0] if len(stacks) == 2 else range(len(stacks))  # by position
    position, late = int(_single(fields, "_big_blind_position")) if "_big_blind_position" in fields else 1, 0
    dead_posts = (
        chip.counts(amounts(fields, "_dead_posts", len(stacks)), "_dead_posts") if "_dead_posts" in fields else []
    )
    ante_chips = (
        [ante - dead_posts[seat] for seat, ante in zip(seats, ante_chips, strict=True)] if dead_posts else ante_chips
    )
    if position < len(stacks) and any(ante_chips):
        # An ante that only the big blind pays is a big-blind ante.
        late = ante_chips[position] if ante_chips[position] == sum(ante_chips) and not dead_posts else 0
        late = chip.count(_single(fields, "_big_blind_ante")) if "_big_blind_ante" in fields else late
        ante_chips[position] -= late
    rake = None
    if "_rake_percent" in fields:
        rake = Rake(fields["_rake_percent"], fields.get("_rake_cap"), fields.get("_no_flop_no_drop") is True)
    setup = Setup(
        game=GAMES[game],
        limit=limit,
        hole_count=GAMES[game].own_sizes[0],
        stacks=tuple([chips or _UNKNOWN_CHIPS for chips in chip.counts(known, "starting_stacks")]),
        button=len(stacks) - 1,
        blinds=tuple([max(blind, 0) for blind in blind_chips]),
        antes=tuple(ante_chips),
        antes_are_dead=not is_trimmed and "_big_blind_ante" not in fields and not dead_posts,
        big_blind_ante=late,
        least_bets=(chip.count(sizes[0]), chip.count(sizes[1])),
        chip=chip,
        rake=rake,
        posts=tuple([max(-blind_chips[seat], 0) for seat in seats]),
        dead_posts=tuple(dead_posts),
        big_blind_position=position,
        missing_blind=chip.count(_single(fields, "_missing_blind")) if "_missing_blind" in fields else 0,
        is_history=True,
        unknown_stacks=unknown,
        short_blind_lowers_bet=fields.get("_short_blind_lowers_bet") is True,
    )
    return check_setup(setup)
