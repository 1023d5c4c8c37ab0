"""Writes a table, or a hand that was read, as Open Hand History."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime, timezone
from numbers import Integral
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.hand import Hand
from pokereval._histories.judging import judge, replayed_table
from pokereval._histories.money import CHIPS, PLAY_MONEY
from pokereval._histories.notices import Unfinished
from pokereval._histories.ohh.course import as_number, pots_as_paid, pots_of, rounds_of
from pokereval._histories.ohh.reading import BET_TYPES, GAME_TYPES
from pokereval._histories.record import Record
from pokereval._histories.times import in_utc
from pokereval._pots.amounts import CENT, per_seat
from pokereval._table.play import Play
from pokereval._table.table import Table
from pokereval._version import VERSION

_SPEC_VERSION = "1.4.7"
# A table's hand keeps the time at which it was first written, so that each seat's copy is of the same hand.
_FIRST_WRITTEN: WeakKeyDictionary[Play, datetime] = WeakKeyDictionary()


class _Identity(NamedTuple):
    id: str | None  # None where a digest is to stand for it
    time: datetime | None
    site: str
    currency: str


def _replayed(record: Record) -> tuple[Play, list[JsonDict], JsonDict]:
    """Give a record's replay, its pots as the site paid them, and the keys that a reader needs to judge them."""
    if record.unread:
        raise HistoryError(f"{record.place}: {quoted(record.unread[0][1])} has an amount that would be lost")
    try:
        replay, verdict = judge(record)
    except Unfinished:
        return replayed_table(record)._play, [], {}
    except PokerError as error:
        raise HistoryError(f"{record.place}: {error}") from None
    if not replay or verdict.net is None:
        raise HistoryError(f"{record.place}: {verdict.difference or 'the money does not add up'}")
    play = replay.play
    is_ours = play.is_done and list(verdict.net) == list(map(int.__sub__, play.stacks, play.setup.seating.stacks))
    if is_ours and not any(player.insurance or player.cash_out is not None for player in record.players):
        return play, pots_of(play), {}
    is_uneven = record.rakes_unevenly or verdict.has_inferred_rake
    return play, pots_as_paid(record, verdict), {"_uneven_rake": True} if is_uneven else {}


def _terms(play: Play, record: Record | None) -> JsonDict:
    setup, house, game_types = play.setup, play.setup.house, {game: name for name, game in GAME_TYPES.items()}
    if house.game.name not in game_types:
        raise HistoryError(f"Open Hand History has no name for {house.game.name}: it has {', '.join(game_types)}")
    if setup.seating.unknown_stacks:
        raise HistoryError("Open Hand History has no notation for a stack that is unknown")
    big_blind, limit = (record.big_blind, record.limit) if record else (house.least_bets[0], house.limit)
    posted = max([blind for blind in setup.table_blinds if blind < big_blind], default=0)
    amounts = {
        "small_blind_amount": (record and record.small_blind) or posted,
        "big_blind_amount": big_blind,
        "ante_amount": setup.forced.bomb_pot or setup.common_ante,
    }
    cap = as_number(house.chip.amount(record.cap if record else 0))
    return {
        "game_type": game_types[house.game.name],
        "bet_limit": {"bet_type": next(name for name in BET_TYPES if BET_TYPES[name] == limit), "bet_cap": cap},
        **{name: as_number(house.chip.amount(chips)) for name, chips in amounts.items()},
    }


def _seating(play: Play, record: Record | None, players: Sequence[str] | None) -> JsonDict:
    seating, chip, seats = play.setup.seating, play.setup.house.chip, play.seats
    own = [(one.name, one.seat, one.stack) for one in record.players] if record else None
    names, numbers, stacks = zip(
        *own or [(f"Player {at + 1}", at + 1, seating.stacks[at]) for at in seats], strict=True
    )
    given = names if players is None else per_seat(players, "players", len(seats))
    if not all(isinstance(given[at], str) for at in seats if stacks[at]):
        raise HistoryError(f"the players' names must be text, not {quoted(players)}")
    tournament = record and record.tournament
    return {
        "tournament": tournament is not None,
        **({} if tournament is None else {"tournament_info": {"tournament_number": tournament}}),
        "table_name": (record.table or "") if record else "Table",
        "table_size": max(record.table_size if record else 0, *numbers),
        "dealer_seat": numbers[seating.button],
        "players": [
            {
                "id": at,
                "seat": numbers[at],
                "name": given[at],
                "starting_stack": as_number(chip.amount(stacks[at])),
            }
            for at in seats
            if stacks[at]
        ],
    }


def _own_keys(play: Play, hand: JsonDict) -> JsonDict:
    """Give what the format has no field for, under keys that other readers skip, where it matters."""
    setup, chip = play.setup, play.setup.house.chip.size
    is_money = hand["currency"] not in PLAY_MONEY and not hand["tournament"]
    has_cents = is_money or any(isinstance(player["starting_stack"], float) for player in hand["players"])
    paid = [win["win_amount"] for pot in hand["pots"] for win in pot["player_wins"]]
    splits_chips = isinstance(chip, int) and any(isinstance(amount, float) or amount % chip for amount in paid)
    keys: JsonDict = {}
    # The size of a chip decides how odd chips are split.
    if chip != (CENT if has_cents else 1) and not splits_chips:
        keys["_chip"] = str(chip)
    if setup.forced.antes_are_dead and any(setup.forced.antes):
        keys["_antes_are_dead"] = True
    return keys


def _number(play: Play, hand: JsonDict, time: datetime | None) -> str:
    """Make up a number that every seat's copy of a hand shares."""
    # The deck sets apart hands that look alike. A history's holds so few cards that a digest would give them away.
    cards = play.boards if play.setup.variations.is_history else play.deck
    content = repr((hand["players"], hand["game_type"], hand["bet_limit"], play.events(), cards, time))
    return str(int(hashlib.blake2b(content.encode(), digest_size=7).hexdigest(), 16))


def _identity(own: _Identity, id: object, time: object, site: object, currency: object) -> _Identity:
    """Replace the parts of a hand's identity that the caller gave."""
    if not (time is None or isinstance(time, datetime)):
        raise TypeError(f"time must be a datetime, not {quoted(time)}")
    if isinstance(id, bool) or not isinstance(id, str | Integral | None):
        raise TypeError(f"id must be text or an integer, not {quoted(id)}")
    if not (isinstance(site, str | None) and isinstance(currency, str | None)):
        raise TypeError(f"site and currency must be text, not {quoted(site)} and {quoted(currency)}")
    return _Identity(
        own.id if id is None else str(id),
        in_utc(time) if time else own.time,
        own.site if site is None else site,
        currency or own.currency,
    )


@public_in("pokereval.histories")
def dumps(
    table: Table | Hand,
    *,
    players: Sequence[str] | None = None,
    seat: int | None = None,
    id: str | int | None = None,
    time: datetime | None = None,
    site: str | None = None,
    currency: str | None = None,
) -> str:
    """Write one hand as Open Hand History. To make a file of many hands, write them one after another.

    A hand that was read keeps its identity, its seats, its hero and what the site paid. The defaults below are
    those of a table.

    Parameters
    ----------
    table : Table or Hand
        The hand, finished or not.
    players : sequence of str, optional
        A name for each seat.
    seat : int, optional
        Write only the cards that this seat saw, and make it the hero. By default every known card is written.
    id : str or int, optional
        The hand's number; by default a digest of the hand.
    time : datetime, optional
        When it started, in UTC if it has no zone; by default, when it was first written.
    site : str, optional
        By default "pokereval".
    currency : str, optional
        A code such as "USD"; by default play money.

    Returns
    -------
    str
        One JSON object, and a blank line.

    Raises
    ------
    HistoryError
        If the format has no name for the game, as for short deck, or a stack is unknown; or if a hand that was read
        cannot be replayed, has money that does not add up, or has an amount that was not understood.
    """
    record, hero = None, None
    if isinstance(table, Hand):
        record, own = table._record, _Identity(table.id, table.time, table.site, table.currency)
        play, pots, judging = _replayed(record)
        hero = record.players.index(record.hero) if record.hero in record.players else None
    elif isinstance(table, Table):
        play, pots, judging = table._play, pots_of(table._play), {}
        own = _Identity(None, _FIRST_WRITTEN.setdefault(play, datetime.now(timezone.utc)), "pokereval", CHIPS)
    else:
        raise TypeError(f"dumps takes a Table or a Hand, not {quoted(table)}")
    identity, visible = _identity(own, id, time, site, currency), play.seats
    if seat is not None:
        hero = Table._of(play)._seat(seat)
        visible = range(hero, hero + 1)
    hand: JsonDict = {
        "spec_version": _SPEC_VERSION,
        "site_name": identity.site,
        "network_name": identity.site,
        "internal_version": VERSION,
        "game_number": identity.id,
        "start_date_utc": identity.time and identity.time.replace(tzinfo=None).isoformat(timespec="seconds") + "Z",
        "currency": PLAY_MONEY[0] if identity.currency == CHIPS else identity.currency,
        **_terms(play, record),
        **({} if hero is None else {"hero_player_id": hero}),
        "flags": ["Run_It_Twice"] * (len(play.boards) > play.setup.dealing.boards) + ["Observed"] * (hero is None),
        **_seating(play, record, players),
        "rounds": rounds_of(play, visible),
        "pots": pots,
    }
    if identity.id is None:
        hand["game_number"] = _number(play, hand, None if time is None else identity.time)
    return json.dumps({"ohh": hand | _own_keys(play, hand) | judging}) + "\n\n"
