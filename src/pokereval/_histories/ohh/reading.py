"""Reads a series of Open Hand History objects."""

import json
import re
from collections.abc import Iterator
from datetime import datetime, timezone
from decimal import Decimal
from typing import IO, TypeVar

from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_HAND_LETTERS
from pokereval._histories.record import CHIPS, TOO_LONG, Omission, Player, Record, Unsupported, read_cards
from pokereval._pots.amounts import Chip
from pokereval._table.play import CALL, CHECK, FOLD, RAISE

GAME_TYPES = {"Holdem": "holdem", "Omaha": "omaha", "OmahaHiLo": "omaha8"}
BET_TYPES = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
STREETS = ("Preflop", "Flop", "Turn", "River")
PLAY_CHIPS = "PPC"
# A quotation mark inside a string is escaped, so this can only be the start of a hand.
HAND_START = re.compile(r'\{\s{0,100}"ohh"\s{0,100}:')
_POSTS = {"Post Ante": "ante", "Post SB": "small", "Post BB": "big", "Post Dead": "dead", "Post Extra Blind": "live"}
_BETS = {"Fold": FOLD, "Check": CHECK, "Call": CALL, "Bet": RAISE, "Raise": RAISE}
_WITHOUT_EFFECT = ("Added Chips", "Sits Down", "Stands Up", "Payout")
_FINEST = Decimal("1e-8")  # anything finer is the tail of a binary float
_BLOCK = 1 << 16

Kind = TypeVar("Kind")
_Object = dict[str, object]


def _get(parent: _Object, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
    value = parent.get(key)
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


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(re.sub(r"\.\d+", "", text).replace("Z", "+00:00")) if text else None
        return time and (time.astimezone(timezone.utc) if time.tzinfo else time.replace(tzinfo=timezone.utc))
    except (ValueError, OverflowError):
        raise HistoryError(f"start_date_utc cannot be {quoted(text)}") from None


class _Reader:
    def __init__(self, text: str, place: str) -> None:
        self.places = 0
        try:
            whole, end = json.JSONDecoder(parse_float=self._decimal).raw_decode(text)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise HistoryError(
                f"the hand is cut off or is not JSON: {getattr(error, 'msg', 'a value is too large')}"
            ) from None
        self.rest = text[end:]
        self.hand = hand = _get(whole, "ohh", dict)
        game, limit = _get(hand, "game_type", str), _get(hand, "bet_limit", dict)
        bet_type, currency = _get(limit, "bet_type", str), _get(hand, "currency", str, CHIPS)
        if game not in GAME_TYPES or bet_type not in BET_TYPES:
            raise Unsupported(f"the game {quoted(f'{bet_type} {game}')}")
        currency = CHIPS if hand.get("tournament") or currency == PLAY_CHIPS else currency
        self.chip = Chip(Decimal(10) ** -max(self.places, 2) if self.places or currency != CHIPS else 1)
        if "_chip" in hand:
            self.chip = Chip.of(_get(hand, "_chip", str), [self.chip.size])
        site, number = _get(hand, "site_name", str, ""), str(_get(hand, "game_number", object, ""))
        time, blind = _time(_get(hand, "start_date_utc", str, "")), self.chips(hand, "big_blind_amount")
        self.record = Record(
            place, site, number, time, currency, GAME_TYPES[game], BET_TYPES[bet_type], None, self.chip, blind
        )
        self.record.cap, self.record.button = self.chips(limit, "bet_cap"), _get(hand, "dealer_seat", int)
        self.players: dict[int, Player] = {}

    def _decimal(self, text: str) -> Decimal:
        number = Decimal(text).quantize(_FINEST).normalize()
        self.places = max(self.places, -int(number.as_tuple().exponent))
        return number

    def chips(self, parent: _Object, key: str) -> int:
        amount = parent.get(key) or 0
        if isinstance(amount, bool) or not isinstance(amount, int | Decimal) or not 0 <= amount <= MOST_CHIPS:
            raise HistoryError(f"{key} cannot be {quoted(amount)}")
        return self.chip.count(amount)

    def player(self, parent: _Object) -> Player:
        if (number := _get(parent, "player_id", int)) not in self.players:
            raise HistoryError(f"no player has the id {number}")
        return self.players[number]

    def act(self, action: _Object) -> None:
        verb, record = _get(action, "action", str), self.record
        if verb == "Add to Pot":
            record.house_money += self.chips(action, "amount")
        elif verb in _BETS:
            record.act(
                self.player(action), _BETS[verb], 0 if verb in ("Fold", "Check") else self.chips(action, "amount")
            )
        elif verb in _POSTS:
            record.post(self.player(action), _POSTS[verb], self.chips(action, "amount"))
        elif verb == "Straddle":
            record.post(player := self.player(action), "straddle", player.bets[0] + self.chips(action, "amount"))
        elif verb in ("Dealt Cards", "Shows Cards", "Mucks Cards"):
            (player := self.player(action)).learn(_cards(action))
            player.has_shown |= verb == "Shows Cards"
            record.mucks += [player] if verb == "Mucks Cards" else []
        elif verb not in _WITHOUT_EFFECT:
            raise HistoryError(f"{quoted(verb)} is not an action")

    def read(self) -> Record:
        record, hand = self.record, self.hand
        for entry in _objects(hand, "players"):
            name = _get(entry, "name", str, "").encode(errors="backslashreplace").decode()
            record.players.append(Player(name, _get(entry, "seat", int), self.chips(entry, "starting_stack")))
            if self.players.setdefault(_get(entry, "id", int), record.players[-1]) is not record.players[-1]:
                raise HistoryError("two players have one id")
        record.hero = self.players.get(_get(hand, "hero_player_id", int, -1))
        run = last = 0
        for entry in _objects(hand, "rounds"):
            name = _get(entry, "street", str)
            if name in STREETS[1:]:
                street = STREETS.index(name)
                run, last = run + (street <= last), street
                record.deal(street, _cards(entry), run)
            elif name not in ("Preflop", "Showdown"):
                raise HistoryError(f"{quoted(name)} is not a street")
            for action in _objects(entry, "actions"):
                self.act(action)
        for pot in (pots := _objects(hand, "pots")):
            record.rake += self.chips(pot, "rake") + self.chips(pot, "jackpot")
            for win in _objects(pot, "player_wins"):
                player = self.player(win)
                player.is_dealt_in, player.won = True, player.won + self.chips(win, "win_amount")
                if cash_out := self.chips(win, "cashout_amount"):
                    player.cash_out = (player.cash_out or 0) + cash_out
        is_empty = bool(pots) and not any(self.chips(pot, "amount") for pot in pots) and not record.street
        record.has_outcome = is_empty or any(player.won or player.cash_out for player in record.players)
        return record.close()


def _read(text: str, name: str, line: int) -> Iterator[Record | Omission]:
    if len(text) > MOST_HAND_LETTERS:
        yield Omission("bad", f"{name}, line {line}", TOO_LONG)
        return
    if HAND_START.match(text):
        try:
            reader = _Reader(text, f"{name}, line {line}")
            yield reader.read()
        except PokerError as error:
            yield Omission(
                "unsupported" if isinstance(error, Unsupported) else "bad", f"{name}, line {line}", str(error)
            )
            return
        line, text = line + text.count("\n", 0, len(text) - len(reader.rest.lstrip())), reader.rest
    # Between hands there may be a title or the commas of an array, but JSON's keys are what is left of a hand.
    if '":' in text or "{" in text:
        yield Omission("bad", f"{name}, line {line}", "this hand has no start")


def ohh_hands(file: IO[str], name: str) -> Iterator[Record | Omission]:
    """Parse each hand apart, so that a broken one spoils no other."""
    text, line, is_refused = "", 1, False
    while block := file.read(_BLOCK):
        text, start = text + block, 0
        for found in HAND_START.finditer(text, 1):
            yield from () if is_refused else _read(text[start : found.start()], name, line)
            line, start, is_refused = line + text.count("\n", start, found.start()), found.start(), False
        if len(text) - start > MOST_HAND_LETTERS:
            yield from () if is_refused else _read(text[start:], name, line)
            line, start, is_refused = line + text.count("\n", start, len(text) - 256), len(text) - 256, True
        text = text[start:]
    yield from () if is_refused else _read(text, name, line)
