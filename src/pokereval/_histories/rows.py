"""Gathers outcomes into an Arrow table, with a row for each player in each hand."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from pokereval._base.errors import HistoryError, missing_extra
from pokereval._cards.names import spell
from pokereval._histories.hand import Hand
from pokereval._histories.outcome import Outcome
from pokereval._table.play import CALL, FOLD, RAISE

try:
    import pyarrow as pa
except ImportError as error:
    raise missing_extra("pyarrow", "arrow", "a table of results") from error

_OF_A_HAND = ("site", "hand_id", "time", "game", "currency", "big_blind", "board", "status")
_OF_A_PLAYER = (
    "player",
    "is_hero",
    "position",
    "cards",
    "net",
    "rake",
    "adjusted",
    "vpip",
    "pfr",
    "saw_flop",
    "showdown",
)
_HANDS_IN_A_BATCH = 4096


@lru_cache
def _schema(places: int) -> pa.Schema:
    text, flag, money = pa.string(), pa.bool_(), pa.decimal128(38, places)
    return pa.schema(
        {
            "site": text,
            "hand_id": text,
            "time": pa.timestamp("us", "UTC"),
            "game": text,
            "currency": text,
            "big_blind": money,
        }
        | {"player": text, "is_hero": flag, "position": text, "cards": text, "board": text}
        | {"net": money, "rake": money, "adjusted": pa.float64()}
        | {"vpip": flag, "pfr": flag, "saw_flop": flag, "showdown": flag, "status": text}
    )


class Rows:
    def __init__(self) -> None:
        self._batches: list[pa.Table] = []
        self._places = 2
        self._clear()

    def _clear(self) -> None:
        self._hands: list[tuple[object, ...]] = []
        self._players: list[list[object]] = [[] for _ in _OF_A_PLAYER]
        self._hand_of_row: list[int] = []

    def add(self, hand: Hand, outcome: Outcome) -> None:
        count = len(hand.players)
        vpip, pfr, saw_flop, is_live = (
            [False] * count,
            [False] * count,
            [bool(outcome.boards[0])] * count,
            [True] * count,
        )
        for street, seat, kind in outcome.actions:
            if kind == FOLD:
                is_live[seat], saw_flop[seat] = False, street > 0
            elif not street and kind >= CALL:
                vpip[seat], pfr[seat] = True, pfr[seat] or kind == RAISE
        is_hero, cards = (
            [name == hand.hero for name in hand.players],
            [spell(hole) if hole else None for hole in outcome.holes],
        )
        showdown = is_live if sum(is_live) > 1 else [False] * count
        columns: list[Sequence[object]] = [hand.players, is_hero, outcome.positions, cards]
        columns += [outcome.net, outcome.rake, outcome.adjusted, vpip, pfr, saw_flop, showdown]
        for column, values in zip(self._players, columns, strict=True):
            column.extend(values)
        self._hand_of_row += [len(self._hands)] * count
        board = spell(outcome.boards[0]) or None
        self._hands.append(
            (hand.site, hand.id, hand.time, hand.game, hand.currency, outcome.big_blind, board, outcome.status)
        )
        if len(self._hands) == _HANDS_IN_A_BATCH:
            self._flush()

    def _flush(self) -> None:
        values = dict(zip(_OF_A_HAND + _OF_A_PLAYER, [*zip(*self._hands, strict=True), *self._players], strict=True))
        for amount in {*values["net"], *values["rake"], *values["big_blind"]}:
            if isinstance(amount, Decimal):
                self._places = max(self._places, len(f"{amount:f}".partition(".")[2].rstrip("0")))
        if self._places > 18:
            raise HistoryError("a table of results holds amounts of at most 18 decimal places")
        schema, hand_of_row = _schema(self._places), pa.array(self._hand_of_row)
        arrays = {field.name: pa.array(values[field.name], field.type) for field in schema}
        self._batches.append(
            pa.table({name: one.take(hand_of_row) if name in _OF_A_HAND else one for name, one in arrays.items()})
        )
        self._clear()

    def table(self) -> pa.Table:
        """Give the rows in order of time. Hands at one time, and those with none, stay in the order of reading."""
        if self._hands:
            self._flush()
        schema = _schema(self._places)
        return pa.concat_tables([schema.empty_table(), *(batch.cast(schema) for batch in self._batches)]).sort_by(
            "time"
        )
