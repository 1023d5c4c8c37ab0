"""Finds the hands that are copies of one another, and merges what each knows."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from pokereval._base.types import Longs
from pokereval._histories.adjusting import expected_net
from pokereval._histories.record import read_cards
from pokereval._histories.tabulating.batches import Batch
from pokereval._histories.tabulating.identity import Holes, joined_holes, may_be_one
from pokereval._table.setup import SEATS_AFTER

# Of copies, the one that is kept is that which has most to say.
_STATUSES = ("different", "matched", "unchecked")
# Hands that are alike in all but their cards are each compared with this many before them.
_MOST_ALIKE = 100


def _alike(batch: Batch) -> Iterator[list[int]]:
    """Give each group of hands that have one digest, in the order of reading."""
    hands, digests = batch.hands, batch.hands["digest"]
    order = np.argsort(digests, kind="stable")
    edges = np.flatnonzero(np.r_[True, digests[order[1:]] != digests[order[:-1]], True])
    for at in np.flatnonzero(np.diff(edges) > 1):
        group = order[edges[at] : edges[at + 1]].tolist()
        if hands["hand_id"][group[0]]:
            yield group
            continue
        # A file of hands with no numbers may well have two alike. So its first such hand is a copy only of another
        # file's first, its second of the second, and so on.
        lines: dict[str, dict[int, int]] = defaultdict(dict)
        by_turn = defaultdict(list)
        for hand in group:
            turns = lines[hands["path"][hand]]
            by_turn[turns.setdefault(hands["line"][hand], len(turns))].append(hand)
        yield from by_turn.values()


class _Merger:
    def __init__(self, batch: Batch, first_rows: Longs) -> None:
        self.hands, self.players, self.first_rows = batch.hands, batch.players, first_rows

    def seats_of(self, hand: int) -> tuple[int, ...]:
        """List a hand's seats from the button's left, which is the same order in every format."""
        return SEATS_AFTER[int(self.hands["players"][hand])][int(self.hands["button"][hand])]

    def rows_of(self, hand: int) -> list[int]:
        return [int(self.first_rows[hand]) + seat for seat in self.seats_of(hand)]

    def tell_apart(self, alike: list[int]) -> list[tuple[list[int], Holes]]:
        """Sort hands that have one digest into sets of copies, each with all the cards that they know."""
        distinct: list[tuple[list[int], Holes]] = []
        for hand in alike:
            holes = self.players["cards"][self.rows_of(hand)].tolist()
            for copies, known in distinct[-_MOST_ALIKE:]:
                pair = [copies[0], hand]
                is_one = may_be_one(self.hands["time"][pair].tolist(), self.hands["table"][pair].tolist())
                if is_one and (joined := joined_holes(known, holes)):
                    copies.append(hand)
                    known[:] = joined
                    break
            else:
                distinct.append(([hand], holes))
        return distinct

    def add_heroes(self, kept: int, copy: int) -> None:
        heroes = self.hands["heroes"]
        for own, other in zip(self.seats_of(kept), self.seats_of(copy), strict=True):
            if int(heroes[copy]) >> other & 1:
                heroes[kept] |= 1 << own

    def add_cards(self, kept: int, holes: Holes) -> None:
        column, rows = self.players["cards"], self.rows_of(kept)
        cards = np.array([column[row] or hole for row, hole in zip(rows, holes, strict=True)], object)
        if cards.tolist() != column[rows].tolist():
            column[rows], by_seat = cards, sorted(rows)
            known = [read_cards(hole or "") for hole in column[by_seat]]
            if (all_in := self.hands["all_in"][kept]) and (adjusted := expected_net(all_in, known)):
                self.players["adjusted"][by_seat] = adjusted


def merge_copies(batch: Batch, first_rows: Longs) -> list[int]:
    """Give one of each hand's copies the heroes and cards of all, in place, and list the others."""
    merger, dropped = _Merger(batch, first_rows), []
    for alike in _alike(batch):
        for copies, holes in merger.tell_apart(alike):
            kept, *others = sorted(copies, key=lambda hand: _STATUSES.index(batch.hands["status"][hand]))
            for copy in others:
                merger.add_heroes(kept, copy)
            merger.add_cards(kept, holes)
            dropped += others
    return dropped
