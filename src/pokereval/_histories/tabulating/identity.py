"""When two hands are one. Copies have the same digest, and agree on what only some of them may know."""

import hashlib
import marshal

from pokereval._histories.record import Record
from pokereval._histories.statistics import Turn
from pokereval._histories.tabulating.layout import PlayerRows, microseconds
from pokereval._table.play import RAISE
from pokereval._table.setup import SEATS_AFTER

Holes = list[str | None]
# GGPoker's times are in the zone of whoever downloaded them. Zones differ by quarters of an hour.
_QUARTER_HOUR, _DAY = 900 * 10**6, 86_400 * 10**6


def digest_of(record: Record, rows: PlayerRows, button: int, turns: list[Turn], unit: int, scale: int) -> bytes:
    """Digest what every copy of a hand has, in any format and from any seat."""
    site, time = record.site.lower(), microseconds(record.time)
    if site == "ggpoker" and record.id:
        time %= _QUARTER_HOUR
    facts = site, record.id, time, record.tournament, record.currency, record.game, record.limit
    clockwise = SEATS_AFTER[len(rows.player)][button]
    players = [(rows.player[seat], rows.stack[seat] / scale, rows.net[seat] / scale) for seat in clockwise]
    moves = [total * unit / scale if kind == RAISE else kind for _, _, kind, total in turns]
    # With no number the table counts too, and with no time or board either, only the cards tell one walk from another.
    table = None if record.id else record.table
    cards = [] if record.id or record.time or record.street else sorted(filter(None, rows.cards))
    # Later versions of marshal write a string otherwise if it is interned.
    content = marshal.dumps((facts, table, record.boards, players, moves, cards), 2)
    return hashlib.blake2b(content, digest_size=16).digest()


def may_be_one(times: list[int], tables: list[str | None]) -> bool:
    """Say whether two hands with one digest may have been played at one time and table."""
    return abs(times[0] - times[1]) < _DAY and (None in tables or tables[0] == tables[1])


def joined_holes(first: Holes, second: Holes) -> Holes | None:
    """Give all that two accounts know of the cards; None if they cannot both be true."""
    if first == second:
        return first
    if any(one and other and set(one.split()) != set(other.split()) for one, other in zip(first, second, strict=True)):
        return None
    holes = [one or other for one, other in zip(first, second, strict=True)]
    cards = " ".join(filter(None, holes)).split()
    return holes if len(set(cards)) == len(cards) else None
