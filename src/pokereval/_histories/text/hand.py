"""Reads the lines of one hand.

Every pattern is anchored at the line's end, and what comes before it must be a seated name. So no name can pass for an
action, and nor can chat, which ends in a quotation mark.
"""

import re
from functools import lru_cache

from pokereval._base.encodings import undecodable
from pokereval._base.errors import HistoryError, quoted
from pokereval._base.limits import MOST_HAND_LETTERS
from pokereval._histories.notices import BAD, CANCELLED, TOO_LONG, Notice, refusal
from pokereval._histories.record import Player, Record, read_cards, valid_text
from pokereval._histories.text.amounts import AMOUNT, chips_in
from pokereval._histories.text.boundaries import SUMMARY, end_of_hand, leftovers
from pokereval._histories.text.heading import read_heading
from pokereval._histories.text.remarks import adds_amount, holds_amount
from pokereval._table.play import CALL, CHECK, FOLD, MUCK, RAISE, SHOW

_CARDS = r"\[([\w? ]*)\]"
_TABLE = re.compile(r"Table (?:'(.*)'|(.*?))(?: +(\d\d?)-max)?(?: [^']*)? Seat #(\d{1,2}) is the button")
_SEAT = re.compile(rf"Seat (\d\d?): +(.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)(?: [a-z(].*)?")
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
    r"(Receives Cashout|Pays Cashout Risk|(?:pay premium|get (?:\w+ )?compensation) of all-in insurance)"
    rf" \(({AMOUNT})\)"
)
_STREET = re.compile(rf"\*\*\* (?:(FIRST|SECOND|THIRD) )?(FLOP|TURN|RIVER) \*\*\* +(?:\[[\w ]*\] *)*{_CARDS}")
_RUNS, _STREETS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}, {"FLOP": 1, "TURN": 2, "RIVER": 3}
_ABOUT_A_PLAYER = {
    "collected": re.compile(rf"(?P<name>.+) collected (?P<value>{AMOUNT}) from (?:main |side )?pot(?:-\d+)?"),
    "Uncalled": re.compile(rf"Uncalled bet \((?P<value>{AMOUNT})\) returned to (?P<name>.+)"),
    ": shows": re.compile(r"(?P<name>.+): shows \[(?P<value>[\w? ]*)\](?: \(.*\))?"),
    "cashed out": re.compile(rf"(?P<name>.+) cashed out the hand for (?P<value>{AMOUNT})(?: \| Cash Out Fee .*\d)?"),
}
_DEALT = re.compile(rf"Dealt to (.+) {_CARDS}")
_HOUSE_MONEY = re.compile(rf"Cash Drop to Pot *: total ({AMOUNT})")
_FEE = re.compile(rf" *\| *(\w+) ({AMOUNT})")
_TOTALS = re.compile(rf"Total pot {AMOUNT}(?: +(?:Main|Side) pot(?:-\d+)? {AMOUNT}\.?)*(?:{_FEE.pattern})*")
_SHOWN_IN_SUMMARY = re.compile(rf"(?: \([a-z ]+\))* (?:showed|mucked) {_CARDS}")
_LANDMARKS = ("*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SHOWDOWN ***")
_FOLDED = (" before Flop", " on the Flop", " on the Turn", " on the River", " (didn't bet)")
_GARBLED = "?"  # for a verb whose amount cannot be read
_LONGEST_LINE = 1000  # of any but chat


@lru_cache(1 << 14)
def _read_deed(text: str, places: int) -> tuple[str, int]:
    """Read what follows a player's name: the verb, which is empty if it moves no chips, and the amount."""
    if found := _WITH_AMOUNT.fullmatch(text) or _INSURANCE.fullmatch(text):
        return found[1], chips_in(found[2], places)
    if text in ("folds", "checks", "mucks hand"):
        return text, 0
    if text.startswith(("calls", "bets", "raises", "posts")) and not text.endswith('"'):
        return _GARBLED, 0
    return "", 0


@lru_cache(1024)
def _read_table(line: str) -> tuple[str, int, int]:
    """Give the table's name, its size or 0, and the button's seat."""
    if not (found := _TABLE.fullmatch(line[:_LONGEST_LINE])):
        raise HistoryError("the table and its button are due")
    return valid_text(found[1] or found[2] or ""), int(found[3] or 0), int(found[4])


@lru_cache(4096)
def _read_fees(line: str, places: int) -> tuple[int, int, bool]:
    """Give the sum of the fees in the summary's first line, the tax among them, and whether the line is understood."""
    fees = [(name, chips_in(amount, places)) for name, amount in _FEE.findall(line[:_LONGEST_LINE])]
    is_understood = len(line) <= _LONGEST_LINE and bool(_TOTALS.fullmatch(line))
    return sum(fee for _, fee in fees), sum(fee for name, fee in fees if name == "Tax"), is_understood


class _Reader:
    """Each method that takes a line says whether it understood every amount in it."""

    def __init__(self, record: Record, places: int) -> None:
        self.record, self.places = record, places
        self.seated: dict[str, Player] = {}
        self.with_cards: list[Player] = []  # those whose cards the deal shows

    def seat(self, line: str) -> bool:
        if not (found := _SEAT.fullmatch(line[:_LONGEST_LINE])):
            return False
        name = found[2]
        if not name.isascii() and re.search("[\ud800-\udfff]", name):
            raise HistoryError(undecodable("one encoding's"))
        if name in self.seated:
            raise HistoryError(f"{quoted(name)} has two seats")
        self.seated[name] = Player(name, int(found[1]), chips_in(found[3], self.places))
        return True

    def play(self, line: str) -> bool:
        name, _, deed = line.rpartition(": ")
        if player := self.seated.get(name):
            verb, chips = _read_deed(deed, self.places)
            if verb and verb != _GARBLED:
                self._do(player, verb, chips)
                return True
            if deed.startswith("folds [") and deed.endswith("]"):
                player.learn(read_cards(deed[7:-1]))
                self.record.act(player, FOLD)
                return True
        if line.endswith('"') and ' said, "' in line and not line.startswith(("Uncalled bet (", "Dealt to ")):
            return True
        if len(line) <= _LONGEST_LINE and self._announce(line):
            return True
        if name and _read_deed(deed, self.places)[0]:
            raise HistoryError(f"{quoted(deed)} cannot be read" if player else f"{quoted(name)} has no seat")
        return len(line) <= _LONGEST_LINE and not holds_amount(line, self.seated)

    def _do(self, player: Player, verb: str, chips: int) -> None:
        record = self.record
        if verb == "folds":
            record.act(player, FOLD)
        elif verb == "posts small & big blinds":
            record.post(player, "live", min(chips, record.big_blind))
            record.post(player, "dead", max(chips - record.big_blind, 0))
        elif verb in _POSTS:
            record.post(player, _POSTS[verb], chips)
        elif verb in ("calls", "checks", "bets"):
            record.act(player, CALL if verb == "calls" else RAISE if chips else CHECK, chips)
        elif verb == "raises":
            record.act(player, RAISE, chips - player.bets[record.street])
        elif verb == "mucks hand":
            record.act(player, MUCK)
        else:
            player.insurance += -chips if verb.lower().startswith("pay") else chips

    def _announce(self, line: str) -> bool:
        """Take in a line that is not a player's action. Says whether it was one that matters."""
        if line.startswith("Dealt to "):
            if line[9:] in self.seated:
                return True
            if (found := _DEALT.fullmatch(line)) and found[1] in self.seated:
                self.seated[found[1]].learn(read_cards(found[2]))
                self.with_cards.append(self.seated[found[1]])
                return True
        if line in _LANDMARKS:
            return True
        if line.startswith("*** ") and (found := _STREET.fullmatch(line)):
            self.record.deal(_STREETS[found[2]], read_cards(found[3]), _RUNS[found[1]])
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
            player.cash_out = chips_in(value, self.places)

    def summarise(self, line: str) -> bool:
        """Take from a seat's line of the summary the cards that the play did not show."""
        for player in self.seated.values() if line.startswith("Seat ") else ():
            if line.startswith(start := f"Seat {player.seat}: {player.name}"):
                if found := _SHOWN_IN_SUMMARY.match(line, len(start)):
                    player.learn(read_cards(found[1]))
                # The summary repeats a player's insurance or cash-out, in words that vary.
                return bool(player.insurance) or player.cash_out is not None or not adds_amount(line[len(start) :])
        return not (adds_amount(line) if line.startswith("Seat ") else holds_amount(line[:_LONGEST_LINE], self.seated))

    def finish(self, fees: int, tax: int) -> Record:
        record = self.record
        players = record.players = list(self.seated.values())
        record.hero = (
            self.with_cards[0] if len(self.with_cards) == 1 else self.seated.get("Hero") if self.with_cards else None
        )
        record.has_outcome = any(player.won or player.cash_out is not None for player in players)
        record.rake = fees
        # GGPoker sometimes lists a tax that it did not take from the pot.
        if tax and sum(one.ante + one.dead + sum(one.bets) - one.returned - one.won for one in players) == (
            fees - tax - record.house_money
        ):
            record.rake -= tax
        return record.close()


def _read_hand(lines: list[str], path: str, first: int) -> Record | Notice:
    at, place, unread = 0, f"{path}, line {first}", []
    try:
        reader = _Reader(*read_heading(lines[0].lstrip("\ufeff "), place))
        record, end = reader.record, lines.index(SUMMARY) if SUMMARY in lines else len(lines)
        if "Hand cancelled" in lines[:end]:
            return Notice(CANCELLED, place, "the hand was cancelled")
        summary = [at for at in range(end + 1, len(lines)) if lines[at]]
        is_whole = summary and lines[summary[0]].startswith("Total pot ")
        if not (is_whole and any(lines[at].startswith("Seat ") for at in summary)):
            raise HistoryError("the hand is cut off before the end of its summary")
        is_seating = True
        for at in range(1, end):
            if not (line := lines[at]):
                continue
            if record.table is None:
                record.table, record.table_size, record.button = _read_table(line)
            elif not (is_seating and reader.seat(line)):
                is_seating = False
                if not reader.play(line):
                    unread.append(at)
        fees, tax, is_understood = _read_fees(lines[at := summary[0]], reader.places)
        unread += [] if is_understood else [at]
        for at in summary[1:]:
            if not (lines[at].endswith(_FOLDED) or reader.summarise(lines[at])):
                unread.append(at)
        at, record.unread = 0, tuple([(first + number, lines[number]) for number in unread])
        return reader.finish(fees, tax)
    except HistoryError as error:
        return refusal(error, f"{path}, line {first + at}")


def read_text(text: str, path: str, first: int) -> tuple[Record | Notice, str, list[Notice]]:
    """Read a passage whose heading is line `first` of its file."""
    written = text.rstrip().split("\n")
    lines = list(map(str.strip, written))
    end = end_of_hand(lines)
    own, notices = "\n".join(written[:end]) + "\n", []
    if end < len(lines):
        notices = leftovers("\n".join(lines[end:]), path, first + end)
    if len(own) > MOST_HAND_LETTERS:
        return Notice(BAD, f"{path}, line {first}", TOO_LONG), own, notices
    return _read_hand(lines[:end], path, first), own, notices
