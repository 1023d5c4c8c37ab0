"""Reads one hand of Open Hand History."""

import json
import re
from datetime import datetime, timezone
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_HAND_LETTERS
from pokereval._histories.money import CHIPS, currency_named, places_in, places_meant, rounded
from pokereval._histories.notices import BAD, TOO_LONG, Notice, Unsupported, refusal
from pokereval._histories.ohh.boundaries import leftovers
from pokereval._histories.record import Player, Record, read_cards, valid_text
from pokereval._pots.amounts import Amount, Chip
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import CALL, CHECK, FOLD, MUCK, RAISE, SHOW

GAME_TYPES = {"Holdem": "holdem", "Omaha": "omaha", "OmahaHiLo": "omaha8"}
BET_TYPES = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
STREETS = ("Preflop", "Flop", "Turn", "River")
FINEST_PLACE = 8  # anything finer is the tail of a binary float
_POSTS = {"Post Ante": "ante", "Post SB": "small", "Post BB": "big", "Post Dead": "dead", "Post Extra Blind": "live"}
_BETS = {"Fold": FOLD, "Check": CHECK, "Call": CALL, "Bet": RAISE, "Raise": RAISE}
_DECLARATIONS = {"Shows Cards": SHOW, "Mucks Cards": MUCK}
_HOUSE_MONEY = ("Add to Pot", "Added To Pot")
# "Payout" repeats what the pots say, and the rest change no stack during the hand.
_WITHOUT_EFFECT = ("Added Chips", "Sits Down", "Stands Up", "Payout")

Kind = TypeVar("Kind")
_Object = dict[str, object]


def _get(parent: _Object, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    value = parent.get(key)
    if type(value) is kind and value != "":
        return value
    if value is None or value == "":
        if default is None:
            raise HistoryError(f"the field {key} is missing")
        return default
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise HistoryError(f"{key} cannot be {quoted(value)}")
    return value


def _objects(parent: _Object, key: str) -> list[_Object]:
    entries = _get(parent, key, list, [])
    if not all(isinstance(entry, dict) for entry in entries):
        raise HistoryError(f"{key} must be an array of objects")
    return entries


def _cards(parent: _Object) -> bytes:
    return read_cards(" ".join(map(str, _get(parent, "cards", list, []))))


def _label(parent: _Object, key: str) -> str:
    """Read a name or a number. Writers differ on whether a number is text."""
    value = parent.get(key)
    return str(value) if type(value) is int else valid_text(_get(parent, key, str, ""))


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(re.sub(r"\.\d+", "", text).replace("Z", "+00:00")) if text else None
    except ValueError:
        raise HistoryError(f"start_date_utc cannot be {quoted(text)}") from None
    return time and (time if time.tzinfo else time.replace(tzinfo=timezone.utc))


def _tournament(hand: _Object) -> str | None:
    """Before version 1.3.0 there is no flag, and only tournament_info marks a tournament."""
    details, flag = _get(hand, "tournament_info", dict, {}), hand.get("tournament")
    return _label(details, "tournament_number") if flag or (details and flag is None) else None


@lru_cache(1 << 14)
def _number(digits: str) -> Amount:
    """JSON has one type of number, so seat 1 may be written 1.0."""
    number = rounded(Decimal(digits), FINEST_PLACE)
    return int(number) if number == int(number) else number


@lru_cache(1 << 14)
def _in_chips(amount: Amount, places: int, size: Amount) -> int:
    return Chip(size).count(amount if isinstance(amount, int) else rounded(amount, places))


def _parse(text: str) -> tuple[_Object, set[Amount], int]:
    """Give the JSON object that starts a text, its numbers that have a decimal point, and where it ends."""
    numbers: set[Amount] = set()

    def decimal(digits: str) -> Amount:
        numbers.add(number := _number(digits))
        return number

    try:
        whole, end = json.JSONDecoder(parse_float=decimal).raw_decode(text)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = getattr(error, "msg", "a value is too large")
        raise HistoryError(f"the hand is cut off or is not JSON: {cause}") from None
    if not isinstance(whole, dict):
        raise HistoryError("this hand has no start")
    return whole, numbers, end


class _Reader:
    def __init__(self, hand: _Object, numbers: set[Amount], place: str) -> None:
        self.hand = hand
        game, limit = _get(hand, "game_type", str), _get(hand, "bet_limit", dict)
        bet_type, currency, tournament = _get(limit, "bet_type", str), _label(hand, "currency"), _tournament(hand)
        if game not in GAME_TYPES or bet_type not in BET_TYPES:
            raise Unsupported(f"the game {quoted(f'{bet_type} {game}')}")
        currency = currency_named(currency) if tournament is None else CHIPS
        self.places, self.chip = self._precision(numbers, currency)
        site, time = _label(hand, "site_name"), _time(_get(hand, "start_date_utc", str, ""))
        facts = site, _label(hand, "game_number"), time, currency, GAME_TYPES[game], BET_TYPES[bet_type]
        self.record = record = Record(place, *facts, None, self.chip, self.chips(hand, "big_blind_amount"))
        record.cap, record.button = self.chips(limit, "bet_cap"), _get(hand, "dealer_seat", int)
        record.small_blind, record.tournament = self.chips(hand, "small_blind_amount"), tournament
        record.table, size = _label(hand, "table_name") or None, hand.get("table_size")
        record.table_size = size if type(size) is int else 0
        record.antes_are_dead = hand.get("_antes_are_dead") is True
        record.rakes_unevenly = site.upper().startswith("GG") or hand.get("_uneven_rake") is True
        self.players: dict[int, Player] = {}

    def _precision(self, numbers: set[Amount], currency: str) -> tuple[int, Chip]:
        """Find the decimal places that the writer meant, and the chip."""
        stated = Chip.of(_get(self.hand, "_chip", str), []).size if "_chip" in self.hand else None
        stacks = [player.get("starting_stack") for player in _objects(self.hand, "players")]
        largest = max([Decimal(one) for one in [*stacks, *numbers, 0] if isinstance(one, int | Decimal)])
        decimals = [number for number in numbers if isinstance(number, Decimal)]
        places = places_meant(decimals, largest, places_in(stated or 1, 2), FINEST_PLACE)
        is_whole = currency == CHIPS and all(rounded(number, places) == rounded(number, 0) for number in decimals)
        return places, Chip(stated or (1 if is_whole else Decimal(f"1e-{places}")))

    def chips(self, parent: _Object, key: str, may_be_negative: bool = False) -> int:
        amount = parent.get(key) or 0
        if isinstance(amount, (int, Decimal)) and amount is not True and -MOST_CHIPS <= amount <= MOST_CHIPS:
            chips = _in_chips(amount, self.places, self.chip.size)
            if chips >= 0 or may_be_negative:
                return chips
        raise HistoryError(f"{key} cannot be {quoted(amount)}")

    def player(self, parent: _Object) -> Player:
        if (number := _get(parent, "player_id", int)) not in self.players:
            raise HistoryError(f"no player has the id {number}")
        return self.players[number]

    def act(self, action: _Object) -> None:
        verb, record = _get(action, "action", str), self.record
        if verb in _HOUSE_MONEY:
            record.house_money += self.chips(action, "amount")
        elif verb in _BETS:
            record.act(
                self.player(action), _BETS[verb], 0 if verb in ("Fold", "Check") else self.chips(action, "amount")
            )
        elif verb in _POSTS:
            record.post(self.player(action), _POSTS[verb], self.chips(action, "amount"))
        elif verb == "Straddle":
            record.post(player := self.player(action), "straddle", player.bets[0] + self.chips(action, "amount"))
        elif verb == "Dealt Cards" or verb in _DECLARATIONS:
            (player := self.player(action)).learn(_cards(action))
            if verb in _DECLARATIONS:
                record.act(player, _DECLARATIONS[verb])
        elif verb not in _WITHOUT_EFFECT:
            raise HistoryError(f"{quoted(verb)} is not an action")

    def deal(self, street: int, cards: bytes) -> None:
        """Deal to the first board that awaits this street. Boards may come one after another, or street by street."""
        sizes = [*map(len, self.record.boards), BOARD_SIZE_AT[street - 1]]
        self.record.deal(street, cards, sizes.index(sizes[-1]))

    def pay(self, pots: list[_Object]) -> None:
        record = self.record
        record.rake = sum([self.chips(pot, "rake") + self.chips(pot, "jackpot") for pot in pots])
        for win in (win for pot in pots for win in _objects(pot, "player_wins")):
            player = self.player(win)
            player.is_dealt_in, player.won = True, player.won + self.chips(win, "win_amount")
            player.insurance += self.chips(win, "bonus_amount", may_be_negative=True)
            if cash_out := self.chips(win, "cashout_amount"):
                player.cash_out = (player.cash_out or 0) + cash_out
        # A pot may be empty, or all rake.
        is_empty = bool(pots) and sum([self.chips(pot, "amount") for pot in pots]) == record.rake
        record.has_outcome = any(player.won or player.cash_out for player in record.players) or (
            is_empty and not (record.street and not record.rake)
        )

    def read(self) -> Record:
        record, hand = self.record, self.hand
        for entry in _objects(hand, "players"):
            name = _label(entry, "name")
            record.players.append(Player(name, _get(entry, "seat", int), self.chips(entry, "starting_stack")))
            if self.players.setdefault(_get(entry, "id", int), record.players[-1]) is not record.players[-1]:
                raise HistoryError("two players have one id")
        record.hero = self.players.get(_get(hand, "hero_player_id", int, -1))
        for entry in _objects(hand, "rounds"):
            name = _get(entry, "street", str)
            if name in STREETS[1:]:
                self.deal(STREETS.index(name), _cards(entry))
            elif name not in ("Preflop", "Showdown"):
                raise HistoryError(f"{quoted(name)} is not a street")
            for action in _objects(entry, "actions"):
                self.act(action)
        self.pay(_objects(hand, "pots"))
        return record.close()


def read_ohh(text: str, path: str, line: int) -> tuple[Record | Notice, str, list[Notice]]:
    """Read a passage that starts on a line of its file."""
    place, notices = f"{path}, line {line}", []
    try:
        whole, numbers, end = _parse(text)
        notices, text = leftovers(text[end:], path, line + text.count("\n", 0, end)), text[:end]
        found: Record | Notice = _Reader(_get(whole, "ohh", dict), numbers, place).read()
    except PokerError as error:
        found = refusal(error, place)
    return Notice(BAD, place, TOO_LONG) if len(text) > MOST_HAND_LETTERS else found, text, notices
