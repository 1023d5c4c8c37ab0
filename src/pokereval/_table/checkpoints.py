"""Many tables as plain data, for a pickle. Loading deals each hand and plays its moves again, which checks them.

Arrays are little-endian bytes, so that they do not depend on a machine or on a version of NumPy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.types import Integers
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._table import saving
from pokereval._table.dealing import filled
from pokereval._table.play import Play
from pokereval._table.plays import Plays

FORMAT = 1
Checkpoint = dict[str, Any]  # the type of each value depends on its key


def _is_logged(plays: Plays) -> NDArray[np.bool_]:
    return np.arange(plays.hands.logs.shape[1]) < plays.hands.logged[:, None]


def to_checkpoint(plays: Plays) -> Checkpoint:
    hands, origin = plays.hands, plays.origin
    # The terms go as a saved table, which has migrations of its own. It needs a whole deck.
    table = origin.copy() if origin else Play(plays.setup_with(hands.first_stacks[0]), b"")
    table.deck = filled(origin.deck if origin else b"", plays.terms.house.game.deck, 0)
    return {
        "format": FORMAT,
        "table": saving.to_data(table),
        "unseen_places": origin and [place for place, card in enumerate(origin.deck) if card == NO_CARD],
        "count": plays.count,
        "seed": hands.seed,
        "stacks": hands.first_stacks.astype("<i8").tobytes(),
        "hand_numbers": hands.hand_numbers.astype("<i8").tobytes(),
        "buttons": plays.buttons.astype("u1").tobytes(),
        "log_sizes": hands.logged.astype("<u4").tobytes(),
        "logs": hands.logs[_is_logged(plays)].tobytes(),
    }


def _column(data: Checkpoint, name: str, dtype: str, most: int) -> Integers:
    values: Integers = np.frombuffer(data[name], dtype)
    if len(values) != data["count"] or values.min() < 0 or values.max() > most:
        raise PokerError(f"its {name} are not {quoted(data['count'])} numbers from 0 to {most}")
    return values


def from_checkpoint(data: Checkpoint) -> Plays:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version != FORMAT:
        raise PokerError(f"these are not pickled tables of format {FORMAT}: their format is {quoted(version)}")
    with saving.reading("the pickle of tables"):
        table, places = saving.from_data(data["table"]), data["unseen_places"]
        count, seats = whole_number(data["count"], "count", 1), len(table.seats)
        stacks, logs = np.frombuffer(data["stacks"], "<i8").reshape(-1, seats), np.frombuffer(data["logs"], "u1")
        numbers, buttons = _column(data, "hand_numbers", "<i8", 1 << 62), _column(data, "buttons", "u1", seats - 1)
        sizes = _column(data, "log_sizes", "<u4", len(logs))
        if len(stacks) not in (1, count) or sizes.sum(dtype=np.int64) != len(logs):
            raise PokerError(f"its stacks or its logs are not those of {count:,} tables")
        if places is not None:
            table.put_cards(places, PADDING * len(places))
            if (np.broadcast_to(stacks, (count, seats))[numbers == 0] != table.setup.seating.stacks).any():
                raise PokerError("its stacks are not those of the hand that it copies")
        plays = Plays(count, table.setup, stacks, data["seed"], None if places is None else table)
        hands = plays.hands
        hands.make_room(int(sizes.max()))
        hands.hand_numbers[:], hands.logged[:], plays.buttons[:] = numbers, sizes, buttons
        hands.logs[_is_logged(plays)] = logs
        plays.replay()
        if not np.array_equal(hands.logs[_is_logged(plays)], logs):
            raise PokerError("its logs name other seats or streets than its moves lead to")
    return plays
