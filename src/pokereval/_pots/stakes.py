"""What each seat put into a hand, checked, and the pots that it makes. This module knows no cards."""

from typing import Any, NamedTuple

import numpy as np

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PotError, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_SEATS
from pokereval._native.pots.layers import Pots
from pokereval._pots.amounts import AmountLike, Chip, Rake, per_seat, rake_cap, read_amounts


class Stakes(NamedTuple):
    """In whole chips."""

    bets: list[int]
    antes: list[int]
    folded: list[int]  # seat numbers
    chip: Chip
    house_money: int = 0  # added to the main pot, as a promotion
    antes_are_dead: bool = False  # as at a Table, whose ordinary antes are among its bets

    def pots(self, with_cards: list[int]) -> Pots:
        pots = Pots(self.bets, self.antes, _mask(self.folded), _mask(with_cards), self.house_money, self.antes_are_dead)
        if not pots.standing:
            everyone = len(self.folded) == len(self.bets)
            raise PotError("everyone has folded" if everyone else "every seat has folded or is empty")
        return pots


def _mask(seats: list[int]) -> int:
    return sum([1 << seat for seat in seats])


def read_folded(folded: Any, seats: int) -> list[int]:
    if folded is None:
        return []
    flags = per_seat(folded, "folded", seats)
    for seat, flag in enumerate(flags):
        if not isinstance(flag, bool | np.bool_):
            raise PotError(f"folded, seat {seat}: {quoted(flag)} is not True or False")
    return [seat for seat, flag in enumerate(flags) if flag]


def read_stakes(bets: Any, antes: Any, folded: Any, chip: AmountLike | None, rake: Rake | None) -> Stakes:
    bet_amounts = read_amounts(bets, "bets")
    seats = len(bet_amounts)
    if not 0 < seats <= MOST_SEATS:
        raise PotError(f"a table has 1 to {MOST_SEATS} seats, but bets has {seats:,} entries")
    ante_amounts = [] if antes is None else read_amounts(antes, "antes", seats)
    unit = Chip.of(chip, bet_amounts + ante_amounts + rake_cap(rake))
    bet_chips, ante_chips = unit.counts(bet_amounts, "bets"), unit.counts(ante_amounts, "antes") or [0] * seats
    if sum(bet_chips) + sum(ante_chips) > MOST_CHIPS:
        seat = next(i for i in range(seats) if sum(bet_chips[: i + 1]) + sum(ante_chips[: i + 1]) > MOST_CHIPS)
        raise PotError(f"seat {seat} takes the total past {MOST_CHIPS:,} chips, which would overflow int64")
    return Stakes(bet_chips, ante_chips, read_folded(folded, seats), unit)


def read_button(button: object, seats: int) -> int:
    seat = button if type(button) is int else whole_number(button, "button")
    if not -seats <= seat < seats:
        raise PotError(f"the button is at seat {quoted(seat)}, but the seats are 0 to {seats - 1}")
    return seat % seats
