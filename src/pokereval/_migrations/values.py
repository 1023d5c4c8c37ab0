"""What the pickles of earlier releases lack, or hold in another form."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from pokereval._native.table.referee import KINDS

Record = TypeVar("Record")
State = dict[str, Any]  # an object's attributes, each of its own type


def equity_state(state: State) -> State:
    """Release 154a489 had no sides, and does not say whether the game had a low."""
    unknown = np.full(len(state["equity"]), np.nan)
    return dict.fromkeys(("win_high", "tie_high", "win_low", "tie_low"), unknown) | state


def omaha_range_state(state: tuple[Any, ...]) -> tuple[Any, ...]:
    """Up to release 0e639fb, only a range's text tells of a percentage, and it was kept only for the high game."""
    if len(state) == 4:
        return state
    without_weights = re.sub(r"@[^,;)%]*%|(?<![\d.-])100%(?!\s*-)", "", state[2] or "")
    return (*state, ["omaha"] if "%" in without_weights else [])


def history_hand_state(state: State) -> State:
    """Release 0e639fb let bytes pass that it could not decode, so they are spelt out."""
    return state | {"text": state["text"].encode(errors="backslashreplace").decode()} if "text" in state else state


def record_from_source(source: Any, read_phh: Callable[[State, str], Record]) -> Record:
    """Release a35a8a3 kept no text of a hand, but a `phh.History` or a record with its showdown apart."""
    if hasattr(source, "_fields"):
        return read_phh(source._fields, source._place)
    shows = [(source.street, player, KINDS["show"], 0) for player in source.players if player.has_shown]
    mucks = [(source.street, player, KINDS["muck"], 0) for player in source.mucks]
    record: Record = replace(source, actions=[*source.actions, *shows, *mucks])
    return record
