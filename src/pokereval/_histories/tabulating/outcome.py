"""What one hand came to, whatever its format.

Money here is in units: whole numbers of the hand's last decimal place.
"""

import hashlib
import marshal
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from pokereval._base.errors import HistoryError, counted, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_PLACES
from pokereval._cards.names import spell
from pokereval._histories.adjusting import AllIn, all_in_of, expected_net
from pokereval._histories.judging import judge
from pokereval._histories.money import places_in
from pokereval._histories.notices import DIFFERENT, HOUSE_RULE, UNBALANCED, UNCLEAR, Notice
from pokereval._histories.record import Chips, Record
from pokereval._histories.replaying import Replay
from pokereval._histories.statistics import Turn, position_names, statistics
from pokereval._histories.tabulating.actions import Action, actions_in, logged_events
from pokereval._histories.terms import button_of
from pokereval._histories.verdict import Verdict
from pokereval._pots.amounts import EXACT, Amount
from pokereval._rules.games import GAMES
from pokereval._table.play import FOLD, LEAVE, RAISE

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


_spelled = lru_cache(4096)(spell)


@lru_cache(256, typed=True)
def _places_of_chip(size: Amount) -> int:
    return 0 if isinstance(size, int) else places_in(size, 2)


@lru_cache(256)
def _units_in(size: Amount, places: int) -> int:
    return int(EXACT.scaleb(size, places))


def _rake_shares(rake: int, winnings: Sequence[Chips]) -> list[int]:
    """Charge the rake to the winners, in proportion to what they won."""
    total = sum(winnings) or 1
    shares = [rake * won // total for won in winnings]
    shares[winnings.index(max(winnings))] += rake - sum(shares)
    return shares


def _in_units(record: Record, verdict: Verdict) -> tuple[int, int, list[int], list[int]]:
    """Give the decimal places, the units in a chip, and each player's net and rake."""
    players, rake = record.players, verdict.rake if verdict.net else 0
    paid = [
        net + one.insurance + (0 if one.cash_out is None else one.cash_out - one.won)
        for net, one in zip(verdict.net or (), players, strict=False)
    ] or [0] * len(players)
    places = _places_of_chip(record.chip.size)
    if not isinstance(sum(paid), int):
        places = max(places, *[places_in(record.amount(net)) for net in paid])
    if places > MOST_PLACES:
        raise HistoryError(f"an amount has more than {MOST_PLACES} decimal places")
    unit = _units_in(record.chip.size, places)
    if not rake:
        shares = [0] * len(players)
    elif rake.denominator == 1:
        shares = [share * unit for share in _rake_shares(int(rake), verdict.winnings)]
    else:
        shares = _rake_shares(int(rake * unit), verdict.winnings)
    return places, unit, [int(net * unit) for net in paid], shares


def _notices(record: Record, replay: Replay | None, verdict: Verdict, path: str) -> list[Notice]:
    notices = [Notice(HOUSE_RULE, record.place, warning) for warning in replay.warnings] if replay else []
    if record.unread:
        line, text = record.unread[0]
        more = f", nor can {counted(len(record.unread) - 1, 'more line')}" if len(record.unread) > 1 else ""
        cause = f"{quoted(text, 80)} has an amount and cannot be read{more}, so the hand is not matched"
        notices.append(Notice(UNCLEAR, f"{path}, line {line}", cause))
    if verdict.net is None:
        cause = "the money does not add up, so the hand enters no total"
        notices.append(Notice(UNBALANCED, record.place, ": ".join(filter(None, (verdict.difference, cause)))))
    elif verdict.difference:
        notices.append(Notice(DIFFERENT, record.place, verdict.difference))
    return notices


def _digest(record: Record, time: int, rows: PlayerRows, turns: list[Turn], unit: int, scale: int) -> bytes:
    """Digest what every copy of a hand has, in any format and from any seat. Cards are compared apart."""
    seats = zip(rows.player, rows.position, rows.stack, rows.net, strict=True)
    players = sorted([(name, position, stack / scale, net / scale) for name, position, stack, net in seats])
    facts = record.site, record.id, time, record.table, record.tournament, record.currency, record.game, record.limit
    moves = [total * unit / scale if kind == RAISE else kind for _, _, kind, total in turns]
    # With no number, time or board, only the cards tell one walk from another.
    cards = [] if record.id or record.time or record.street else sorted(filter(None, rows.cards))
    # Later versions of marshal write a string otherwise if it is interned.
    content = marshal.dumps((facts, record.boards, players, moves, cards), 2)
    return hashlib.blake2b(content, digest_size=16).digest()


def outcome_of(
    record: Record, path: str, line: int, lists_actions: bool
) -> tuple[HandRow, PlayerRows, list[Action], list[Notice]]:
    """Judge a record. Raises a PokerError if it has no result."""
    replay, verdict = judge(record)
    players, play = record.players, replay and replay.play
    events = play.events() if play else logged_events(record)
    turns = [
        (street, seat, FOLD if kind == LEAVE else kind, total)
        for kind, seat, street, _, _, total in events
        if kind <= RAISE or kind == LEAVE
    ]
    opening_bet = replay.opening_bet if replay else max([player.blind + player.post for player in players])
    small, big = [one and players.index(one) for one in (record.small_blind_player, record.big_blind_player)]
    positions = position_names(len(players), play.setup.button if play else button_of(record), small, big)
    winners = sum([1 << seat for seat, won in enumerate(verdict.winnings) if won > 0])

    places, unit, net, rake = _in_units(record, verdict)
    stacks, scale = [player.stack * unit for player in players], 10**places
    for seat in play.setup.unknown_stacks if play else ():
        stacks[seat] = UNKNOWN_STACK
    put_in = play.pot if play else record.house_money + sum([event[4] for event in events])
    largest = max(put_in, verdict.pot, opening_bet, record.big_blind) * unit
    if max(largest, *stacks, *net, -min(net), sum(rake)) > MOST_CHIPS:
        raise HistoryError(f"an amount is too large for a table of results, with its {places} decimal places")

    size = play.setup.hole_count if play else record.hole_count or GAMES[record.game].own_sizes[0]
    holes = [player.hole if len(player.hole) >= size else b"" for player in players]
    all_in = all_in_of(play, turns[-1][0] if turns else 0, float(verdict.rake)) if play and verdict.net else None
    rows = PlayerRows(
        player=[player.name for player in players],
        position=positions,
        cards=[_spelled(hole) if hole else None for hole in holes],
        stack=stacks,
        net=net,
        rake=rake,
        adjusted=(all_in and expected_net(all_in, holes)) or [units / scale for units in net],
    )
    actions = []
    if lists_actions:
        starts = list(play.setup.stacks) if play else [player.stack for player in players]
        actions = [
            (street, seat, kind, chips * unit, pot * unit, price * unit, is_all_in)
            for street, seat, kind, chips, pot, price, is_all_in in actions_in(
                events, starts, record.house_money, opening_bet
            )
        ]
    time = (record.time - _EPOCH) // _MICROSECOND if record.time else NO_TIME
    hand = HandRow(
        *(record.site, record.id, time, record.game, record.limit, record.currency, record.table, record.tournament),
        *(path, line, spell(record.boards[0]) or None),
        status="different" if record.unread else verdict.status,
        players=len(players),
        actions=len(actions),
        places=places,
        is_decimal=not isinstance(record.chip.size, int),
        big_blind=record.big_blind * unit,
        pot=verdict.pot * unit,
        adds_up=verdict.net is not None,
        has_inferred_rake=verdict.has_inferred_rake,
        heroes=1 << players.index(record.hero) if record.hero and record.hero.is_dealt_in else 0,
        statistics=statistics(
            turns, positions, opening_bet, replay.barred if replay else (), record.street > 0, winners
        ),
        all_in=all_in,
        digest=_digest(record, time, rows, turns, unit, scale),
    )
    is_plain = verdict.status != "different" and not record.unread and not (replay and replay.warnings)
    return hand, rows, actions, [] if is_plain else _notices(record, replay, verdict, path)
