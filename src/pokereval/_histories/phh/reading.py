"""Reads the fields of one hand of PHH into a record. Player i is p(i + 1)."""

import datetime
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import count, repeat

from pokereval._base.errors import HistoryError, PokerError, counted, quoted
from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._histories.money import CHIPS, currency_named, places_in, rounded
from pokereval._histories.notices import Notice, Unsupported, refusal
from pokereval._histories.phh.actions import ScriptLine, read_action
from pokereval._histories.phh.fields import UNKNOWN, VARIANTS, Fields, amounts, as_json, listed, read_names
from pokereval._histories.phh.terms import read_terms, without_tails
from pokereval._histories.phh.toml import place_of, read_section
from pokereval._histories.record import NO_MOVE, Chips, Player, Record
from pokereval._histories.times import zone_named
from pokereval._pots.amounts import EXACT, Amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import CALL, FOLD, MUCK, RAISE, RIVER, SHOW, STAY

_BETS = {"f": FOLD, "cc": CALL, "cbr": RAISE}


class _Dealer:
    """Takes the cards of a script into its record. It checks each as it comes, so that an error can name the action."""

    def __init__(self, record: Record) -> None:
        self.record, self.house = record, record.terms[0].house
        self.undealt = list(record.players)
        self.unseen = bytes(self.house.game.deck)

    def _take(self, cards: bytes) -> bytes:
        named = cards.replace(PADDING, b"")
        left = self.unseen.translate(None, named)
        if len(left) + len(named) != len(self.unseen):
            game = self.house.game
            card = next(card for card in named if card not in self.unseen or named.count(card) > 1)
            cause = "appears twice" if card in game.deck else f"is not in the deck of {game.name}"
            raise HistoryError(f"{NAMES[card]} {cause}")
        self.unseen = left
        return named

    def _check_size(self, cards: bytes) -> None:
        if len(cards) != self.house.hole_count:
            raise HistoryError(f"a hand has {self.house.hole_count} cards, not {len(cards)}")

    def deal_hole(self, player: Player, cards: bytes) -> None:
        if player not in self.undealt:
            raise HistoryError(f"p{player.seat} already has cards")
        self._check_size(cards)
        player.hole = self._take(cards)
        self.undealt.remove(player)

    def deal_board(self, cards: bytes) -> None:
        record = self.record
        if record.street == RIVER:
            raise HistoryError("out of turn: the board is complete")
        needed = BOARD_SIZE_AT[record.street + 1] - BOARD_SIZE_AT[record.street]
        if len(cards) != needed or NO_CARD in cards:
            raise HistoryError(f"the board needs {counted(needed, 'named card')} now")
        record.boards[0] += self._take(cards)
        record.street += 1

    def show(self, player: Player, cards: bytes | None) -> int:
        """Take in the cards of a show, or with None those that were dealt, and give the kind of move that it is."""
        cards = player.hole.ljust(self.house.hole_count, PADDING) if cards is None else cards
        self._check_size(cards)
        named = cards.replace(PADDING, b"")
        new = named.translate(None, player.hole)
        if len(player.hole + new) > len(cards) or len(set(named)) < len(named):
            raise HistoryError(f"these are not the cards that p{player.seat} was dealt")
        player.hole += self._take(new)
        return STAY if NO_CARD in cards else SHOW


def _at_action(texts: list[object], number: int, error: PokerError) -> HistoryError:
    return HistoryError(f"action {number + 1}, {quoted(texts[number])}: {error}")


def _add_steps(record: Record, script: list[ScriptLine], raises: list[Amount]) -> None:
    """Add a step for each line, so that a step's number is its action's."""
    dealer, steps, totals, players = _Dealer(record), record.actions, iter(raises), record.players
    for code, seat, value in script:
        player, kind, total = players[seat], NO_MOVE, 0
        if code == "dh":
            dealer.deal_hole(player, value)
        elif code and dealer.undealt:
            raise HistoryError(f"out of turn: p{dealer.undealt[0].seat} has not been dealt in")
        elif code in _BETS:
            kind, total = _BETS[code], record.chip.count(next(totals)) if code == "cbr" else 0
        elif code == "db":
            dealer.deal_board(value)
        elif code == "sm":
            kind = MUCK if value is None else dealer.show(player, None if value == "-" else value)
        steps.append((record.street, player, kind, total))


def read_play(fields: Fields, names: tuple[str, ...], place: str) -> Record:
    """Read the terms and the actions, which are all that a replay needs unless the terms can be read in two ways."""
    if fields["variant"] not in VARIANTS:
        raise HistoryError(f"{fields['variant']} is a stud or draw game, which is not replayed")
    texts, script, seats = listed(fields, "actions"), [], len(names)
    try:
        for text in texts:
            if not isinstance(text, str):
                raise HistoryError("an action must be a string")
            script.append(read_action(text, seats))
    except PokerError as error:
        raise _at_action(texts, len(script), error) from None
    terms, raises = read_terms(fields, [amount for code, _, amount in script if code == "cbr"])
    house, seating, forced = terms[0].house, terms[0].seating, terms[0].forced
    big_blind = forced.blinds[forced.big_blind_position]
    facts = (
        house.game.name,
        house.limit,
        house.hole_count,
        house.chip,
        big_blind or house.least_bets[0],
    )
    record = Record(place, "", "", None, CHIPS, *facts, button=len(names), rake=None, terms=terms, is_strict=True)
    record.players = list(map(Player, names, count(1), seating.stacks, repeat(True)))
    if big_blind:
        positions = seating.positions
        record.small_blind_player = record.players[positions[0]]
        record.big_blind_player = record.players[positions[forced.big_blind_position]]
    record.script, record.has_outcome = tuple(texts), "finishing_stacks" in fields
    record.folds_out_of_turn = fields.get("_folds_out_of_turn") is True
    record.awaits_showdown = fields.get("_awaits_showdown") is True
    try:
        _add_steps(record, script, raises)
    except PokerError as error:
        raise _at_action(texts, len(record.actions), error) from None
    return record


def _without_recurring(given: list[Amount], chip: Amount) -> list[Amount]:
    """Cut a pot's thirds and sixths to two more places than the chip has, and keep their sum."""
    places = places_in(chip, 2) + 2
    long = [at for at, amount in enumerate(given) if amount != UNKNOWN and places_in(amount) > places]
    cut = [rounded(Decimal(amount), places) if at in long else amount for at, amount in enumerate(given)]
    if long:
        with localcontext(EXACT):
            cut[long[0]] += rounded(Decimal(sum(given[at] - cut[at] for at in long)), places)
    return cut


def add_outcome(record: Record, fields: Fields) -> None:
    """Take in the finishing stacks, or where the file has none that are known, the winnings."""
    players, setup = record.players, record.terms[0]

    def in_chips(name: str) -> list[Chips | None]:
        given = amounts(fields, name, len(players)) if name in fields else []
        if setup.house.chip.size == 1 and all(type(amount) is int for amount in given):
            return list(map(int, given))
        exact = _without_recurring(without_tails(given, setup.house.chip.size), setup.house.chip.size)
        chips = [None if one == UNKNOWN else Fraction(one) / Fraction(setup.house.chip.size) for one in exact]
        return [int(one) if one is not None and one.denominator == 1 else one for one in chips]

    for seat, stack in enumerate(in_chips("finishing_stacks")):
        players[seat].last_stack = None if seat in setup.seating.unknown_stacks else stack
    record.has_outcome = any(player.last_stack is not None for player in players)
    if not record.has_outcome:
        for player, won in zip(players, in_chips("winnings"), strict=False):
            player.won = won or 0
        # Some sources write zeros for winnings that they do not know.
        record.has_outcome = any(player.won for player in players)


def _time(fields: Fields) -> datetime.datetime | None:
    """Find when a hand was played; None if the file does not say in full, or names only a zone that is not known."""
    try:
        day = datetime.date(fields["year"], fields["month"], fields["day"])
        time = datetime.datetime.combine(day, fields.get("time", datetime.time()))
    except (LookupError, TypeError, ValueError, OverflowError):
        return None
    names = [_label(fields, key) for key in ("time_zone", "time_zone_abbreviation") if fields.get(key)]
    zones = list(filter(None, map(zone_named, names)))
    if not zones:
        return None if names else time
    # An abbreviation beside the zone's name tells which is meant of an hour that comes twice.
    later = time.replace(tzinfo=zones[0], fold=1)
    return later if len(zones) > 1 and later.tzname() == names[1] else later.replace(fold=0)


def _label(fields: Fields, key: str) -> str:
    return str(as_json(fields.get(key, "")))


def read_fields(fields: Fields, place: str) -> Record:
    """Read all of a hand."""
    names = read_names(fields)
    if fields["variant"] not in VARIANTS:
        raise Unsupported("stud or draw")
    record = read_play(fields, names, place)
    add_outcome(record, fields)
    record.site, record.id, record.time = _label(fields, "venue"), _label(fields, "hand"), _time(fields)
    record.table, size = _label(fields, "table") or None, fields.get("seat_count")
    record.table_size = size if type(size) is int and size < 100 else 0
    money = _label(fields, "currency") or _label(fields, "currency_symbol")
    # PHH has no field for a tournament. One has levels, and then any currency is that of the prizes; or it is an event
    # that is played for no money.
    if "level" in fields or ("event" in fields and not money):
        record.tournament = _label(fields, "event")
    else:
        record.currency = currency_named(money)
    return record


def read_phh(text: str, path: str, line: int) -> tuple[Record | Notice, str, list[Notice]]:
    """Read a passage that starts on a line of its file."""
    place = place_of(text, path)
    try:
        return read_fields(read_section(text, line), place), text, []
    except PokerError as error:
        return refusal(error, place), text, []
