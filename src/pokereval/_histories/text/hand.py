"""Reads the lines of one hand.

Every pattern is anchored at the line's end, and what comes before it must be a seated name. So no name can pass for an
action, and nor can chat, which ends in a quotation mark.
"""

import re
from functools import lru_cache

from pokereval._base.encodings import undecodable
from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.record import Omission, Player, Record, Unsupported, read_cards
from pokereval._histories.text.amounts import AMOUNT, chips_in
from pokereval._histories.text.heading import read_heading
from pokereval._table.play import CALL, CHECK, FOLD, RAISE

SUMMARY = "*** SUMMARY ***"
_CARDS = r"\[([\w? ]*)\]"
_BUTTON = re.compile(r"Table .* Seat #(\d{1,2}) is the button")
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
_INSURANCE = re.compile(rf"(Receives Cashout|Pays Cashout Risk) \(({AMOUNT})\)")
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
_FEE = re.compile(rf"\| *\w+ ({AMOUNT})(?= |$)")
_SHOWN_IN_SUMMARY = re.compile(rf"(?: \([a-z ]+\))* (?:showed|mucked) {_CARDS}")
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


class _Reader:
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

    def play(self, line: str) -> None:
        name, _, deed = line.rpartition(": ")
        if player := self.seated.get(name):
            verb, chips = _read_deed(deed, self.places)
            if verb and verb != _GARBLED:
                self._do(player, verb, chips)
                return
            if deed.startswith("folds [") and deed.endswith("]"):
                player.learn(read_cards(deed[7:-1]))
                self.record.act(player, FOLD)
                return
        if line.endswith('"') and not line.startswith(("Uncalled bet (", "Dealt to ")):
            return
        if not (len(line) <= _LONGEST_LINE and self._announce(line)) and name and _read_deed(deed, self.places)[0]:
            raise HistoryError(f"{quoted(deed)} cannot be read" if player else f"{quoted(name)} has no seat")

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
            record.mucks.append(player)
        else:
            player.insurance += chips if verb == "Receives Cashout" else -chips

    def _announce(self, line: str) -> bool:
        """Take in a line that is not a player's action. Says whether it was one that matters."""
        if line.startswith("Dealt to "):
            if line[9:] in self.seated:
                return True
            if (found := _DEALT.fullmatch(line)) and found[1] in self.seated:
                self.seated[found[1]].learn(read_cards(found[2]))
                self.with_cards.append(self.seated[found[1]])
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
            player.has_shown = True
        elif word == "collected":
            player.won += chips_in(value, self.places)
        elif word == "Uncalled":
            player.returned += chips_in(value, self.places)
        else:
            player.cash_out = chips_in(value, self.places)

    def summarise(self, line: str) -> None:
        """Take from a seat's line of the summary the cards that the play did not show."""
        for player in self.seated.values():
            start = f"Seat {player.seat}: {player.name}"
            if line.startswith(start) and (found := _SHOWN_IN_SUMMARY.match(line, len(start))):
                player.learn(read_cards(found[1]))

    def finish(self) -> Record:
        record = self.record
        record.players = list(self.seated.values())
        record.hero = (
            self.with_cards[0] if len(self.with_cards) == 1 else self.seated.get("Hero") if self.with_cards else None
        )
        record.has_outcome = any(player.won or player.cash_out is not None for player in record.players)
        return record.close()


def read_hand(lines: list[str], name: str, first: int) -> Record | Omission:
    """Read a hand whose heading is line `first` of its file."""
    at, place = 0, f"{name}, line {first}"
    try:
        reader = _Reader(*read_heading(lines[0], place))
        end = lines.index(SUMMARY) if SUMMARY in lines else len(lines)
        if "Hand cancelled" in lines[:end]:
            return Omission("cancelled", place, "the hand was cancelled")
        summary = [line for line in lines[end + 1 :] if line]
        if not (summary and summary[0].startswith("Total pot ") and any(line.startswith("Seat ") for line in summary)):
            raise HistoryError("the hand is cut off before the end of its summary")
        is_seating = True
        for at in range(1, end):
            if not (line := lines[at]):
                continue
            if not reader.record.button:
                if not (found := _BUTTON.fullmatch(line[:_LONGEST_LINE])):
                    raise HistoryError("the table and its button are due")
                reader.record.button = int(found[1]) or 100
            elif not (is_seating and reader.seat(line)):
                is_seating = False
                reader.play(line)
        at = end + 1
        reader.record.rake = sum([chips_in(fee, reader.places) for fee in _FEE.findall(summary[0])])
        for line in summary:
            if "[" in line:
                reader.summarise(line)
        at = 0
        return reader.finish()
    except Unsupported as error:
        return Omission("unsupported", place, str(error))
    except HistoryError as error:
        return Omission("bad", f"{name}, line {first + at}", str(error))
