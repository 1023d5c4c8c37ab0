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
_BOARD = re.compile(rf"Board {_CARDS}")
_SHOWN_IN_SUMMARY = re.compile(rf"(?: \([a-z ]+\))* (?:showed|mucked) {_CARDS}")
_LANDMARKS = {"", "*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SHOWDOWN ***"}
_FOLDED = (" before Flop", " on the Flop", " on the Turn", " on the River", " (didn't bet)")
_KINDS = {"folds": FOLD, "checks": CHECK, "calls": CALL, "bets": RAISE, "raises": RAISE, "mucks hand": MUCK}
_GARBLED = "?"  # for a verb whose amount cannot be read
_LONGEST_LINE = 1000  # of any but chat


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


@lru_cache(1 << 12)
def _read_ending(text: str) -> tuple[bytes | None, bool]:
    """Read what the summary says after a player's name: any cards, and whether it has an amount that is news."""
    found = _SHOWN_IN_SUMMARY.match(text)
    return read_cards(found[1]) if found else None, adds_amount(text)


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
    """Takes a hand's lines, each part of them in turn. A line's number here is its index among them."""

    def __init__(self, lines: list[str], place: str) -> None:
        self.lines, self.at = lines, 0  # an error is about the line that is being read
        self.record, self.places = read_heading(lines[0].lstrip("\ufeff "), place)
        self.unread: list[int] = []
        self.seated: dict[str, Player] = {}
        self.with_cards: list[Player] = []  # those whose cards the deal shows

    def seat(self, end: int) -> int:
        """Read the table and its seats, and give the number of the line after them."""
        record, seated = self.record, self.seated
        for self.at in range(1, end):
            if not (line := self.lines[self.at]):
                continue
            if record.table is None:
                record.table, record.table_size, record.button = _read_table(line)
                continue
            if not (found := _SEAT.fullmatch(line[:_LONGEST_LINE])):
                return self.at
            seat, name, stack = found.groups()
            if not name.isascii() and valid_text(name) != name:
                raise HistoryError(undecodable("one encoding's"))
            if name in seated:
                raise HistoryError(f"{quoted(name)} has two seats")
            seated[name] = Player(name, int(seat), chips_in(stack, self.places))
        return end

    def play(self, start: int, end: int) -> None:
        record, seated, places = self.record, self.seated, self.places
        lines = enumerate(self.lines[start:end], start)
        for self.at, line in lines:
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
        if len(line) <= _LONGEST_LINE and self._announce(line):
            return True
        if name and _read_deed(deed, self.places)[0]:
            raise HistoryError(
                f"{quoted(deed)} cannot be read" if name in self.seated else f"{quoted(name)} has no seat"
            )
        return len(line) <= _LONGEST_LINE and not holds_amount(line, self.seated)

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
            player.cash_out = chips_in(value, self.places)

    def _understands_summary(self, line: str) -> bool:
        """Take from a line of the summary any cards that the play did not show."""
        if not line.startswith("Seat "):
            return bool(_BOARD.fullmatch(line)) or not holds_amount(line[:_LONGEST_LINE], self.seated)
        seat, _, rest = line[5:_LONGEST_LINE].partition(": ")
        for player in self.seated.values():
            if rest.startswith(player.name) and seat == str(player.seat):
                cards, has_news = _read_ending(rest[len(player.name) :])
                if cards is not None:
                    player.learn(cards)
                # The summary repeats a player's insurance or cash-out, in words that vary.
                return not has_news or bool(player.insurance) or player.cash_out is not None
        return not adds_amount(rest)

    def summarise(self, totals: int) -> Record:
        """Read the summary from its line of totals on, and finish the record."""
        record, self.at = self.record, totals
        fees, tax, is_understood = _read_fees(self.lines[totals], self.places)
        self.unread += [] if is_understood else [totals]
        lines = enumerate(self.lines[totals + 1 :], totals + 1)
        for self.at, line in lines:
            if line and not line.endswith(_FOLDED) and not self._understands_summary(line):
                self.unread.append(self.at)
        self.at = 0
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
    reader, place = None, f"{path}, line {first}"
    try:
        reader, end = _Reader(lines, place), lines.index(SUMMARY) if SUMMARY in lines else len(lines)
        if "Hand cancelled" in lines[:end]:
            return Notice(CANCELLED, place, "the hand was cancelled")
        summary = list(filter(None, lines[end + 1 :]))
        if not (summary and summary[0].startswith("Total pot ") and "\nSeat " in "\n".join(summary)):
            raise HistoryError("the hand is cut off before the end of its summary")
        reader.play(reader.seat(end), end)
        record = reader.summarise(lines.index(summary[0], end))
        if reader.unread:
            record.unread = tuple((first + at, lines[at]) for at in reader.unread)
        return record
    except HistoryError as error:
        return refusal(error, f"{path}, line {first + (reader.at if reader else 0)}")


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
