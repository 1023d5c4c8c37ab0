"""The work of one process at one time: some passages in, and their columns out."""

import sys
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pokereval._base.errors import PokerError
from pokereval._histories.ahead import ahead
from pokereval._histories.notices import Notice, refusal
from pokereval._histories.passages import Passage, read_passages
from pokereval._histories.tabulating.actions import Action
from pokereval._histories.tabulating.layout import HandRow, PlayerRows
from pokereval._histories.tabulating.outcome import outcome_of

# Text is held as Python objects, so that the command can total the columns without Arrow.
Column = NDArray[Any]  # its type depends on its name
Columns = dict[str, Column]

_TYPES: dict[str, DTypeLike] = {
    **dict.fromkeys(("time", "line", "big_blind", "pot", "stack", "net", "rake", "amount", "to_call"), np.int64),
    **dict.fromkeys(("players", "button", "places", "street", "seat", "kind"), np.int8),
    **dict.fromkeys(("is_decimal", "adds_up", "has_inferred_rake", "is_all_in"), np.bool_),
    "actions": np.int32,
    "adjusted": np.float64,
    "heroes": np.uint16,
    "statistics": np.uint16,
    "digest": "S16",
}
_OF_AN_ACTION = ("street", "seat", "kind", "amount", "pot", "to_call", "is_all_in")
# Each of these has few values, of which a batch then holds and sends one copy.
_REPEATED = ("player", "site", "currency", "table", "tournament")


class Batch(NamedTuple):
    """The rows of `players` and of `actions` are those of the first hand, then those of the second, and so on."""

    hands: Columns
    players: Columns
    actions: Columns


def _columns(names: Sequence[str], values: Iterable[Sequence[object]]) -> Columns:
    columns: Columns = {}
    for name, column in zip(names, list(values) or [()] * len(names), strict=True):
        if name in _REPEATED:
            column = [sys.intern(text) if isinstance(text, str) else text for text in column]
        columns[name] = np.array(column, _TYPES[name]) if name in _TYPES else np.fromiter(column, object, len(column))
    return columns


def judge_batch(passages: list[Passage | Notice], zone: tzinfo, lists_actions: bool) -> tuple[Batch, list[Notice]]:
    """Read and judge some passages. The notices among them are passed on in their places."""
    hands: list[HandRow] = []
    players: list[PlayerRows] = []
    actions: list[Action] = []
    notices: list[Notice] = []
    for found in ahead(read_passages(passages, zone)):
        if isinstance(found, Notice):
            notices.append(found)
            continue
        record, passage = found
        try:
            hand, rows, own_actions, remarks = outcome_of(record, passage.path, passage.line, lists_actions)
        except PokerError as error:
            notices.append(refusal(error, record.place))
            continue
        hands.append(hand)
        players.append(rows)
        actions += own_actions
        notices += remarks
    by_player = [list(chain.from_iterable(column)) for column in zip(*players, strict=True)]
    batch = Batch(
        _columns(HandRow._fields, zip(*hands, strict=True)),
        _columns(PlayerRows._fields, by_player),
        _columns(_OF_AN_ACTION, zip(*actions, strict=True)),
    )
    return batch, notices
