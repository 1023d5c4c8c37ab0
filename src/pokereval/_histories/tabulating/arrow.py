"""The tables of results and of actions."""

from collections.abc import Callable, Iterator

import numpy as np

from pokereval._base.errors import missing_extra
from pokereval._base.types import Longs
from pokereval._histories.statistics import CHANCES, FLAGS
from pokereval._histories.tabulating.batches import Column
from pokereval._histories.tabulating.gathering import Flags, Gathered, Rows, spread
from pokereval._histories.tabulating.layout import NO_TIME, UNKNOWN_STACK
from pokereval._table.events import STREET_NAMES
from pokereval._table.play import KIND_NAMES

try:
    import pyarrow as pa
    import pyarrow.compute as pc
except ImportError as error:
    raise missing_extra("pyarrow", "arrow", "a table of results") from error

_RESULTS = (
    *("site", "hand_id", "time", "game", "currency", "big_blind", "player", "is_hero", "position", "cards", "board"),
    *("net", "rake", "adjusted", "vpip", "pfr", "saw_flop", "showdown", "status"),
    *("table", "tournament", "limit", "players", "stack", "pot", "path", "line", "net_bb", "adjusted_bb", "walk"),
    *CHANCES,
)
_TEXT_OF_A_HAND = ("site", "hand_id", "game", "currency", "board", "status", "table", "tournament", "limit", "path")
_HANDS_IN_A_CHUNK = 1 << 14

Arrays = dict[str, pa.Array]


def _text(values: Column) -> pa.Array:
    return pa.array(values, pa.string())


def _money(units: Column, places: Column, most: int, is_null: Flags | None = None) -> pa.Array:
    """Turn whole numbers, each of its own last decimal place, into decimals of `most` places."""
    whole, kind = pa.array(units, mask=is_null).cast(pa.decimal128(38, 0)), pa.decimal128(38, most)
    amounts = whole.cast(kind)
    for own in np.unique(places[places > 0]).tolist():
        amounts = pc.if_else(places == own, whole.view(pa.decimal128(38, own)).cast(kind), amounts)
    return amounts


def _results(gathered: Gathered, hands: Longs, most: int) -> Arrays:
    rows, of_hands = Rows.of(gathered, hands), {name: column[hands] for name, column in gathered.hands.items()}
    by_hand = {name: _text(of_hands[name]) for name in _TEXT_OF_A_HAND}
    by_hand |= {name: _money(of_hands[name], of_hands["places"], most) for name in ("big_blind", "pot")}
    by_hand |= {name: pa.array(of_hands[name], pa.int64()) for name in ("players", "line")}
    by_hand["time"] = pa.array(of_hands["time"], pa.timestamp("us", "UTC"), mask=of_hands["time"] == NO_TIME)
    hand_of_row = pa.array(np.repeat(np.arange(len(hands)), of_hands["players"]))
    arrays = {name: array.take(hand_of_row) for name, array in by_hand.items()}

    places, stacks, is_void = rows.of_hand("places"), rows.of_player("stack"), ~rows.of_hand("adds_up")
    arrays |= {name: _text(rows.of_player(name)) for name in ("player", "position", "cards")}
    arrays |= {name: pa.array(values, from_pandas=True) for name, values in rows.winnings().items()}
    arrays |= {name: _money(rows.of_player(name), places, most, is_void) for name in ("net", "rake")}
    arrays |= {"stack": _money(stacks, places, most, stacks == UNKNOWN_STACK), "is_hero": pa.array(rows.is_hero())}
    arrays |= {name: pa.array(rows.flag(name)) for name in FLAGS}
    for name in CHANCES:
        had, took = rows.chance(name)
        arrays[name] = pa.array(took, mask=~had)
    return {name: arrays[name] for name in _RESULTS}


def _actions(gathered: Gathered, hands: Longs, most: int) -> Arrays:
    hand_of_row, order = spread(gathered.first_actions, hands)
    own = {name: column[gathered.first_actions[hand_of_row] + order] for name, column in gathered.actions.items()}
    rows = Rows(gathered, hand_of_row, own["seat"].astype(np.int64))
    return {
        **{name: _text(rows.of_hand(name)) for name in ("site", "hand_id")},
        "order": pa.array(order, pa.int64()),
        "street": pa.array(STREET_NAMES).take(own["street"]),
        "player": _text(rows.of_player("player")),
        "kind": pa.array(list(map(KIND_NAMES.get, range(max(KIND_NAMES) + 1)))).take(own["kind"]),
        **{name: _money(own[name], rows.of_hand("places"), most) for name in ("amount", "pot", "to_call")},
        "is_all_in": pa.array(own["is_all_in"]),
    }


def _chunks(columns: Callable[[Gathered, Longs, int], Arrays], gathered: Gathered, hands: Longs) -> Iterator[pa.Table]:
    """Give a table in parts that have one schema. There is always a first, which may be empty."""
    most = int(gathered.hands["places"][hands].max(initial=2))
    for chunk in np.split(hands, range(_HANDS_IN_A_CHUNK, len(hands), _HANDS_IN_A_CHUNK)):
        yield pa.table(columns(gathered, chunk, most))


def result_chunks(gathered: Gathered, hands: Longs) -> Iterator[pa.Table]:
    return _chunks(_results, gathered, hands)


def action_chunks(gathered: Gathered, hands: Longs) -> Iterator[pa.Table]:
    return _chunks(_actions, gathered, hands)


def results_table(gathered: Gathered) -> pa.Table:
    return pa.concat_tables(result_chunks(gathered, gathered.order))


def actions_table(gathered: Gathered) -> pa.Table:
    return pa.concat_tables(action_chunks(gathered, gathered.order))
