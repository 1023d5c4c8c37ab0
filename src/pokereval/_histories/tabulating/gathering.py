"""Every hand of a scan in one set of columns, and the rows of some of them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Floats, Longs
from pokereval._histories.statistics import CHANCES, FLAGS
from pokereval._histories.tabulating.batches import Batch, Column, Columns
from pokereval._histories.tabulating.copies import merge_copies
from pokereval._histories.tabulating.layout import NO_TIME

Flags = NDArray[np.bool_]


def _concatenated(parts: list[Columns]) -> Columns:
    """Join columns one at a time, emptying the parts, so that memory does not double."""
    columns = {}
    for name in list(parts[0]):
        pieces = [part.pop(name) for part in parts]
        columns[name] = np.concatenate([piece for piece in pieces if len(piece)] or pieces)
    return columns


def _starts(counts: Column) -> Longs:
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


class Gathered:
    """`order` lists each hand once, by time, and last those with none. Ties are in the order of reading."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        whole = Batch(*[_concatenated(list(parts)) for parts in zip(*batches, strict=True)])
        self.hands, self.players, self.actions = whole
        self.first_players, self.first_actions = _starts(self.hands["players"]), _starts(self.hands["actions"])
        copies = merge_copies(whole, self.first_players)
        self.copies = len(copies)
        kept = np.delete(np.arange(len(self.hands["time"])), copies)
        times = self.hands["time"][kept]
        self.order: Longs = kept[np.lexsort((times, times == NO_TIME))]


def spread(starts: Longs, hands: Longs) -> tuple[Longs, Longs]:
    """Give the hand of each row that some hands have, and the row's number within its hand."""
    counts = starts[hands + 1] - starts[hands]
    return np.repeat(hands, counts), np.arange(counts.sum()) - np.repeat(_starts(counts)[:-1], counts)


class Rows:
    """Some players' parts in some hands. Each method gives a column."""

    def __init__(self, gathered: Gathered, hands: Longs, seats: Longs) -> None:
        self._gathered, self.hands, self.seats = gathered, hands, seats
        self._rows = gathered.first_players[hands] + seats

    @classmethod
    def of(cls, gathered: Gathered, hands: Longs) -> "Rows":
        return cls(gathered, *spread(gathered.first_players, hands))

    def where(self, is_wanted: Flags) -> "Rows":
        return Rows(self._gathered, self.hands[is_wanted], self.seats[is_wanted])

    def of_hand(self, name: str) -> Column:
        return self._gathered.hands[name][self.hands]

    def of_player(self, name: str) -> Column:
        return self._gathered.players[name].take(self._rows)

    def _among(self, seats: Column) -> Flags:
        return np.asarray(seats[self.hands] >> self.seats & 1, bool)

    def is_hero(self) -> Flags:
        return self._among(self._gathered.hands["heroes"])

    def _statistic(self, number: int) -> Flags:
        return self._among(self._gathered.hands["statistics"].reshape(-1, len(FLAGS) + 2 * len(CHANCES))[:, number])

    def flag(self, name: str) -> Flags:
        return self._statistic(FLAGS.index(name))

    def chance(self, name: str) -> tuple[Flags, Flags]:
        """Say whether each had the chance, and whether they took it."""
        number = len(FLAGS) + 2 * CHANCES.index(name)
        return self._statistic(number), self._statistic(number + 1)

    def winnings(self) -> dict[str, Floats]:
        """Give net, adjusted, net_bb and adjusted_bb as floats, with NaN where there is none."""
        scale, is_known = 10.0 ** self.of_hand("places"), np.where(self.of_hand("adds_up"), 1, np.nan)
        net, adjusted = self.of_player("net") * is_known, self.of_player("adjusted") * is_known
        big_blind = np.where(self.of_hand("big_blind"), self.of_hand("big_blind"), np.nan)
        in_big_blinds = {"net_bb": net / big_blind, "adjusted_bb": adjusted * scale / big_blind}
        return {"net": net / scale, "adjusted": adjusted, **in_big_blinds}
