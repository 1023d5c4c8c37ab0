"""What is kept of each hand. Money is in units: whole numbers of the hand's last decimal place."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from pokereval._histories.adjusting import AllIn

NO_TIME = -(2**63)  # NumPy's NaT
UNKNOWN_STACK = -1
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=timezone.utc), timedelta(microseconds=1)


class HandRow(NamedTuple):
    site: str
    hand_id: str
    time: int  # in microseconds since 1970
    game: str
    limit: str
    currency: str
    table: str | None
    tournament: str | None
    path: str
    line: int
    board: str | None
    status: str
    players: int
    button: int
    actions: int  # how many rows of actions it has
    places: int
    is_decimal: bool  # whether its chip is
    big_blind: int
    pot: int
    adds_up: bool  # where the money does not, the players' amounts are 0
    has_inferred_rake: bool
    heroes: int  # a set of seats
    statistics: tuple[int, ...]
    all_in: AllIn | None
    digest: bytes


class PlayerRows(NamedTuple):
    """Each has an entry for each player who was dealt in."""

    player: Sequence[str]
    position: Sequence[str]
    cards: Sequence[str | None]  # None unless the whole hand is known
    stack: Sequence[int]
    net: Sequence[int]
    rake: Sequence[int]
    adjusted: Sequence[float]


def microseconds(time: datetime | None) -> int:
    return (time - _EPOCH) // _MICROSECOND if time else NO_TIME
