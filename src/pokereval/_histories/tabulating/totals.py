"""Each player's winnings and statistics, in each kind of money apart."""

from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.types import Floats
from pokereval._histories.statistics import CHANCES, POSITIONS
from pokereval._histories.tabulating.batches import Column
from pokereval._histories.tabulating.gathering import Rows
from pokereval._pots.amounts import EXACT, Amount

Group = str | Decimal | date | None
_MINUTE = 60_000_000  # in microseconds


class Account(NamedTuple):
    name: str
    currency: str
    is_tournament: bool
    group: Group
    is_hero: bool
    hands: int
    winnings: Amount
    adjusted: float
    big_blinds: float
    adjusted_big_blinds: float
    statistics: dict[str, float | None]  # each as a share of the chances; None where there was none

    @property
    def big_blinds_per_100(self) -> float:
        return 100 * self.big_blinds / self.hands


def days_of(times: Column, zone: tzinfo) -> Column:
    """Give the date in a zone of each time, or None."""

    def day(minute: int) -> date | None:
        try:
            return (datetime.fromtimestamp(0, timezone.utc) + timedelta(minutes=minute)).astimezone(zone).date()
        except OverflowError:  # no time, or within hours of the calendar's ends
            return None

    minutes, where = np.unique(times // _MINUTE, return_inverse=True)
    return np.fromiter(map(day, minutes.tolist()), object, len(minutes))[where]


def player_names(rows: Rows) -> Column:
    """Give the names, with a stand-in where PHH has none."""
    names = rows.of_player("player")
    unnamed = np.flatnonzero(names == "")
    names[unnamed] = [f"(unnamed p{seat + 1})" for seat in rows.seats[unnamed].tolist()]
    return names


def _decimal(units: int, places: int) -> Decimal:
    return EXACT.scaleb(units, -places)


def _groups(rows: Rows, by: str | None, zone: tzinfo) -> list[Group]:
    if by == "stakes":
        return list(map(_decimal, rows.of_hand("big_blind").tolist(), rows.of_hand("places").tolist()))
    if by == "day":
        return list(days_of(rows.of_hand("time"), zone))
    return list(rows.of_player(by) if by == "position" else rows.of_hand(by)) if by else [None] * len(rows.hands)


def _shares(rows: Rows, total: Callable[[ArrayLike], Floats]) -> dict[str, list[float | None]]:
    chances = {name: (rows.flag(f"{name}_chance"), rows.flag(name)) for name in ("vpip", "pfr")}
    chances |= {name: rows.chance(name) for name in CHANCES}
    chances["went_to_showdown"] = rows.flag("saw_flop"), rows.flag("showdown")
    counts = {
        name: zip(total(had).tolist(), total(took).tolist(), strict=True) for name, (had, took) in chances.items()
    }
    return {name: [took / had if had else None for had, took in pairs] for name, pairs in counts.items()}


def accounts_of(rows: Rows, by: str | None, zone: tzinfo) -> list[Account]:
    """Total some rows whose money adds up. Within a kind of money, the player who won most comes first."""
    in_tournament = [number is not None for number in rows.of_hand("tournament")]
    keys = zip(player_names(rows), rows.of_hand("currency"), in_tournament, _groups(rows, by, zone), strict=True)
    numbers: dict[tuple[str, str, bool, Group], int] = {}
    account_of_row = np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.intp, len(rows.hands))

    def total(values: ArrayLike) -> Floats:
        return np.bincount(account_of_row, np.nan_to_num(np.asarray(values, float)), len(numbers)).astype(float)

    # Python's integers keep the sums exact, however large.
    places, units = np.zeros(len(numbers), np.int64), np.zeros(len(numbers), object)
    np.maximum.at(places, account_of_row, rows.of_hand("places"))
    scales = 10 ** (places[account_of_row] - rows.of_hand("places"))
    np.add.at(units, account_of_row, rows.of_player("net").astype(object) * scales)
    is_decimal, is_hero = total(rows.of_hand("is_decimal")), total(rows.is_hero())
    hands, shares = np.bincount(account_of_row, minlength=len(numbers)), _shares(rows, total)
    sums = {name: total(values).tolist() for name, values in rows.winnings().items()}
    accounts, overall = [], dict.fromkeys([key[:3] for key in numbers], Decimal(0))
    for key, at in numbers.items():
        won = _decimal(units[at], int(places[at]))
        is_tournament = key[2]  # whose chips, of different levels, do not add up
        overall[key[:3]] = EXACT.add(overall[key[:3]], Decimal(sums["net_bb"][at]) if is_tournament else won)
        accounts.append(
            Account(
                *key,
                is_hero=bool(is_hero[at]),
                hands=int(hands[at]),
                winnings=won if is_decimal[at] or won != int(won) else int(won),
                adjusted=sums["adjusted"][at],
                big_blinds=sums["net_bb"][at],
                adjusted_big_blinds=sums["adjusted_bb"][at],
                statistics={name: values[at] for name, values in shares.items()},
            )
        )

    def place(one: Account) -> tuple[object, ...]:
        group = POSITIONS.index(str(one.group)) if by == "position" else one.group
        return one.currency, one.is_tournament, overall[one[:3]].copy_negate(), one.name, group is None, group

    return sorted(accounts, key=place)
