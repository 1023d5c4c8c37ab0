"""Saved tables of formats 1 to 3, and the rules under which their hands were played."""

from collections.abc import Collection

from pokereval._base.types import JsonDict
from pokereval._native.table.referee import FAULTS

# Format 1 had a full raise on top of a short all-in in fixed limit, and such a hand may have been saved again since.
RAISE_FAULT_OF_FORMAT_1 = FAULTS["not completed"]

_NEW_IN_FORMAT_2 = {
    **dict.fromkeys(("bomb_pot", "missing_blind", "house_money", "earliest_split", "resamples"), 0),
    **dict.fromkeys(("boards", "runs", "big_blind_position"), 1),
    **dict.fromkeys(("dead_button", "short_blind_lowers_bet"), False),
    "small_blind_seat": -1,
    "dead_posts": (),
}
_RIVER = 3


def _from_format_1(data: JsonDict) -> JsonDict:
    """Format 1 posted only the first blinds where there were fewer players, and had a live post as a negative blind."""
    stacks, blinds = data["stacks"], [max(blind, 0) for blind in data["blinds"]]
    clockwise = [(data["button"] + step) % len(stacks) for step in range(1, len(stacks) + 1)]
    seats = [seat for seat in clockwise if stacks[seat]]
    posts = dict(zip(seats[::-1] if len(seats) == 2 else seats, data["blinds"], strict=False))
    return _NEW_IN_FORMAT_2 | data | {
        "blinds": blinds[: max(len(seats), 2)],
        "table_blinds": blinds,
        "posts": [max(-posts.get(seat, 0), 0) for seat in range(len(stacks))],
        "all_in_may_muck": not data["auto_show"],
        "streets": [_RIVER] * len(data["moves"]),
    }  # fmt: skip


def _from_format_2(data: JsonDict) -> JsonDict:
    """In fixed limit, formats 1 and 2 raised a straddle by its own size. That stands once somebody has raised."""
    has_raise = any(kind == "raise" for _, kind, _ in data["moves"])
    return data | {"straddle_sets_raise": has_raise and data["limit"] == "fixed-limit"}


def _from_format_3(data: JsonDict) -> JsonDict:
    """Up to format 3, each hand counted its turns from 0."""
    return data | {"first_turn": 0}


def in_current_format(data: JsonDict) -> JsonDict:
    for migrate in (_from_format_1, _from_format_2, _from_format_3)[data["format"] - 1 :]:
        data = migrate(data)
    return data


def is_our_phh(keys: Collection[str]) -> bool:
    """Whether `phh.dumps` may have written a hand, perhaps under the straddle rule of formats 1 and 2."""
    return "seats" in keys and not any(key in keys for key in ("author", "event", "venue", "hand"))
