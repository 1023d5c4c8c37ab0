"""Reads the lines of a hand from its table to its summary.

Every pattern is anchored at the line's end, and what comes before it must be a seated name. So no name can pass for an
action, and nor can chat, which ends in a quotation mark.
"""

import re
from functools import lru_cache

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.money import SIGN
from pokereval._histories.record import Player, Record, read_cards
from pokereval._histories.text.lines import AMOUNT, CARDS, HOLE_CARDS, LONGEST_LINE, MONEY, SEAT, chips_in
from pokereval._histories.text.remarks import holds_amount
from pokereval._table.play import CALL, CHECK, FOLD, MUCK, RAISE, SHOW

_TABLE = re.compile(r"Table (?:'(.*)'|(.*?))(?: +(\d\d?)-max)?(?: [^']*)? Seat #(\d{1,2}) is the button")
_POSTS = {
    "posts the ante": "ante",
    "posts small blind": "small",
    "posts big blind": "big",
    "posts button blind": "straddle",
    "posts missed blind": "dead",
    "posts small & big blinds": "both",
    "posts straddle": "straddle",
    "straddle": "straddle",
}
_WITH_AMOUNT = re.compile(
    rf"(calls|bets|raises|{'|'.join(_POSTS)}) (?:{AMOUNT} to )?({AMOUNT})"
    r"(?: and is all-in)?(?: and has reached the .* cap)?"
)
_INSURANCE = re.compile(
    r"(Receives Cashout|Pays Cashout Risk|(?:pay premium|get (?:\w+ )?compensation) of all-in insurance"
    rf"|Pays All-in Insurance premium|Receives All-in Insurance(?: \w+)?) \(({AMOUNT})\)"
)
_STREET = re.compile(rf"\*\*\* (?:(FIRST|SECOND|THIRD) )?(FLOP|TURN|RIVER) \*\*\* +(?:\[[\w ]*\] *)*{CARDS}")
_RUNS, _STREETS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}, {"FLOP": 1, "TURN": 2, "RIVER": 3}
_ABOUT_A_PLAYER = {
    "collected": re.compile(rf"(?P<name>.+) collected (?P<value>{AMOUNT}) from (?:main |side )?pot(?:-\d+)?"),
    "Uncalled": re.compile(rf"Uncalled bet \((?P<value>{AMOUNT})\) returned to (?P<name>.+)"),
    ": shows": re.compile(rf"(?P<name>.+): shows \[(?P<value>[\w? ]*)\](?: \((?!.*{SIGN}\d).*\))?"),
    "cashed out": re.compile(rf"(?P<name>.+) cashed out the hand for (?P<value>{AMOUNT})(?: \| Cash Out Fee .*\d)?"),
}
_DEALT = re.compile(rf"Dealt to (.+) {CARDS}")
_HOUSE_MONEY = re.compile(rf"Cash Drop to Pot *: total ({AMOUNT})")
_LANDMARKS = {"", HOLE_CARDS, "*** SHOW DOWN ***", "*** SHOWDOWN ***"}
_KINDS = {"folds": FOLD, "checks": CHECK, "calls": CALL, "bets": RAISE, "raises": RAISE, "mucks hand": MUCK}
_GARBLED = "?"  # for a verb whose amount cannot be read


@lru_cache(1 << 14)
def _read_deed(text: str, places: int) -> tuple[str, int | None, int]:
    """Read what follows a player's name: the verb or an empty one, its kind of step if it is one, and the amount."""
    verb, chips = "", 0
    if found := _WITH_AMOUNT.fullmatch(text) or _INSURANCE.fullmatch(text):
        verb, chips = found[1], chips_in(found[2], places)
    elif text in ("folds", "checks", "mucks hand"):
        verb = text
    elif text.startswith(("calls", "bets", "raises", "posts")) and not text.endswith('"'):
        verb = _GARBLED
    return verb, CHECK if verb == "bets" and not chips else _KINDS.get(verb), chips


@lru_cache(1024)
def _read_table(line: str) -> tuple[str, int, int]:
    """Give the table's name, its size or 0, and the button's seat."""
    if not (found := _TABLE.fullmatch(line[:LONGEST_LINE])):
        raise HistoryError("the table and its button are due")
    return found[1] or found[2] or "", int(found[3] or 0), int(found[4])


class PlayReader:
    """Fills in a record. A line's number here is its index among the hand's."""

    def __init__(self, record: Record, places: int) -> None:
        self.record, self.places = record, places
        self.at = 0  # the line that is being read, which is what an error is about
        self.unread: list[int] = []  # the lines with an amount that was not understood
        self.side_payments: list[int] = []  # for insurance and cash-outs
        self.seated: dict[str, Player] = {}
        self.with_cards: list[Player] = []  # those whose cards the deal shows

    def read(self, lines: list[str]) -> None:
        """Read the lines before the summary, of which the first has been read already."""
        self._play(lines, self._seat(lines))
        record, dealt = self.record, self.with_cards
        record.players = list(self.seated.values())
        record.hero = dealt[0] if len(dealt) == 1 else self.seated.get("Hero") if dealt else None
        record.has_outcome = any(player.won or player.cash_out is not None for player in record.players)

    def _seat(self, lines: list[str]) -> int:
        """Read the table and its seats, and give the number of the line after them."""
        record, seated = self.record, self.seated
        for self.at in range(1, len(lines)):
            if not (line := lines[self.at]):
                continue
            if record.table is None:
                record.table, record.table_size, record.button = _read_table(line)
                continue
            if not (found := SEAT.fullmatch(line[:LONGEST_LINE])):
                return self.at
            seat, name, stack, remark = found.groups()
            if name in seated:
                raise HistoryError(f"{quoted(name)} has two seats")
            if remark and MONEY.search(remark) and "bounty" not in remark:
                self.unread.append(self.at)
            seated[name] = Player(name, int(seat), chips_in(stack, self.places))
        return len(lines)

    def _play(self, lines: list[str], start: int) -> None:
        record, seated, places = self.record, self.seated, self.places
        for self.at, line in enumerate(lines[start:], start):
            name, _, deed = line.rpartition(": ")
            if player := seated.get(name):
                verb, kind, chips = _read_deed(deed, places)
                if kind is not None:
                    record.act(player, kind, chips - player.bets[record.street] if verb == "raises" else chips)
                    continue
                if self._do(player, verb, chips, deed):
                    continue
            if line not in _LANDMARKS and not self._understands(line, name, deed):
                self.unread.append(self.at)

    def _do(self, player: Player, verb: str, chips: int, deed: str) -> bool:
        """Take in a player's deed that is not a plain step. Says whether it was one that is known."""
        record = self.record
        if verb == "posts small & big blinds":
            record.post(player, "live", min(chips, record.big_blind))
            record.post(player, "dead", max(chips - record.big_blind, 0))
        elif verb in _POSTS:
            record.post(player, _POSTS[verb], chips)
        elif verb and verb != _GARBLED:
            player.insurance += -chips if verb.lower().startswith("pay") else chips
            self.side_payments += [chips, abs(player.insurance)]
        elif deed.startswith("folds [") and deed.endswith("]"):
            player.learn(read_cards(deed[7:-1]))
            record.act(player, FOLD)
        else:
            return deed == "doesn't show hand"
        return True

    def _understands(self, line: str, name: str, deed: str) -> bool:
        """Take in any other line of the play. Says whether every amount in it is accounted for."""
        if line.endswith('"') and ' said, "' in line and not line.startswith(("Uncalled bet (", "Dealt to ")):
            return True
        if len(line) <= LONGEST_LINE and self._announce(line):
            return True
        if name and _read_deed(deed, self.places)[0]:
            raise HistoryError(
                f"{quoted(deed)} cannot be read" if name in self.seated else f"{quoted(name)} has no seat"
            )
        return not holds_amount(line, self.seated)

    def _announce(self, line: str) -> bool:
        """Take in a line that is not a player's action. Says whether it was one that matters."""
        if line.startswith("*** ") and (found := _STREET.fullmatch(line)):
            self.record.deal(_STREETS[found[2]], read_cards(found[3]), _RUNS[found[1]])
            return True
        if line.startswith("Dealt to "):
            if line[9:] in self.seated:
                return True
            if (found := _DEALT.fullmatch(line)) and found[1] in self.seated:
                self.seated[found[1]].learn(read_cards(found[2]))
                self.with_cards.append(self.seated[found[1]])
                return True
        for word, pattern in _ABOUT_A_PLAYER.items():
            if word in line and (found := pattern.fullmatch(line)):
                self._credit(word, found["name"], found["value"])
                return True
        if line.startswith("Cash Drop") and (found := _HOUSE_MONEY.fullmatch(line)):
            self.record.house_money += chips_in(found[1], self.places)
            return True
        return False

    def _credit(self, word: str, name: str, value: str) -> None:
        if not (player := self.seated.get(name)):
            if name.endswith('"'):
                return
            raise HistoryError(f"{quoted(name)} has no seat")
        player.is_dealt_in = True
        if word == ": shows":
            player.learn(read_cards(value))
            self.record.act(player, SHOW)
        elif word == "collected":
            player.won += chips_in(value, self.places)
        elif word == "Uncalled":
            player.returned += chips_in(value, self.places)
        else:
            self.side_payments.append(chips_in(value, self.places))
            player.cash_out = (player.cash_out or 0) + self.side_payments[-1]
