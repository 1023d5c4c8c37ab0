"""Reads the summary of a hand: the fees, and cards that the play did not show. The rest only repeats the play."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from pokereval._base.errors import HistoryError
from pokereval._histories.money import SIGN, SIGNS
from pokereval._histories.record import Player, Record, read_cards
from pokereval._histories.text.lines import AMOUNT, CARDS, LONGEST_LINE, chips_in
from pokereval._histories.text.remarks import holds_amount

_FEE = re.compile(rf" *\| *(\w+) ({AMOUNT})")
_TOTALS = re.compile(rf"Total pot {AMOUNT}(?: +(?:Main|Side) pot(?:-\d+)? {AMOUNT}\.?)*(?:{_FEE.pattern})*")
_BOARD = re.compile(rf"Board {CARDS}")
# GGPoker's trade in time banks is no part of the hand, any more than a re-buy is.
_TIME_BANK = re.compile(rf" (?:received \({AMOUNT}\) from time bank card|bought time bank card \({AMOUNT}\)),?")
_SHOWN = re.compile(rf"(?: \([a-z ]+\))* (?:showed|mucked) {CARDS}")
_WINNINGS = re.compile(rf"(?:won|collected) \({AMOUNT}\)")
# Hands are described with digits, so here an amount has a sign or parentheses.
_AMOUNTS = re.compile(rf"(?:(?<=\()|(?={SIGN})){AMOUNT}")
# JSON, TOML or another encoding here is a second file, joined on with no line end.
_WORDS = re.compile(rf'(?:(?![{{}}"=])[ -~\xa0{SIGNS}]){{0,400}}')


@lru_cache(4096)
def read_fees(line: str, places: int) -> tuple[int, int, bool]:
    """Give the sum of the fees in the summary's first line, the tax among them, and whether the line is understood."""
    fees = [(name, chips_in(amount, places)) for name, amount in _FEE.findall(line[:LONGEST_LINE])]
    is_understood = len(line) <= LONGEST_LINE and bool(_TOTALS.fullmatch(line))
    return sum(fee for _, fee in fees), sum(fee for name, fee in fees if name == "Tax"), is_understood


def fees_taken(record: Record, fees: int, tax: int) -> int:
    """GGPoker sometimes lists a tax that it did not take from the pot."""
    if not tax:
        return fees
    lost = sum(one.paid - one.returned - one.won for one in record.players)
    return fees - tax if lost + record.house_money == fees - tax else fees


@lru_cache(4096)
def _read_ending(text: str, places: int) -> tuple[bytes | None, frozenset[int] | None]:
    """Read what follows a player's name: any cards, and the amounts but the winnings, or None if they are unclear."""
    text = _TIME_BANK.sub("", text)
    shown, amounts = _SHOWN.match(text), None
    if _WORDS.fullmatch(text):
        with suppress(HistoryError):
            amounts = frozenset(chips_in(amount, places) for amount in _AMOUNTS.findall(_WINNINGS.sub("", text)))
    return read_cards(shown[1]) if shown else None, amounts


def read_summary_line(line: str, seats: dict[str, Player], places: int, side_payments: Collection[int]) -> bool:
    """Take in a line after the first, and say whether every amount in it is accounted for.

    `seats` has the players by how their lines start, as "Seat 1". The summary repeats `side_payments`, for insurance
    and cash-outs, in words that vary.
    """
    seat, _, rest = line[:LONGEST_LINE].partition(": ")
    player = seats.get(seat)
    if not (player and rest.startswith(player.name)):
        if seat.startswith("Seat "):
            return len(line) <= LONGEST_LINE and not _AMOUNTS.search(_WINNINGS.sub("", rest))
        return bool(_BOARD.fullmatch(line)) or not holds_amount(line, [one.name for one in seats.values()])
    cards, amounts = _read_ending(rest[len(player.name) :], places)
    if cards is not None:
        player.learn(cards)
    return amounts is not None and amounts.issubset(side_payments)
