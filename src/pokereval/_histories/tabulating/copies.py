"""Finds the hands that are copies of one another, and merges what each knows."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from pokereval._base.types import Longs
from pokereval._histories.adjusting import expected_net
from pokereval._histories.record import read_cards
from pokereval._histories.tabulating.batches import Batch

# Of copies, the one that is kept is that which has most to say.
_STATUSES = ("different", "matched", "unchecked")
# Hands that are alike in all but their cards are each compared with this many before them.
_MOST_ALIKE = 100

Holes = list[str | None]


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


def _joined(first: Holes, second: Holes) -> Holes | None:
    """Give all that two accounts know of the cards; None if they cannot both be true."""
    if first == second:
        return first
    if any(one and other and set(one.split()) != set(other.split()) for one, other in zip(first, second, strict=True)):
        return None
    holes = [one or other for one, other in zip(first, second, strict=True)]
    cards = " ".join(filter(None, holes)).split()
    return holes if len(set(cards)) == len(cards) else None


def merge_copies(batch: Batch, first_rows: Longs) -> list[int]:
    """Give one of each hand's copies the heroes and cards of all, in place, and list the others."""
    hands, players, dropped = batch.hands, batch.players, []

    def rows_of(hand: int) -> list[int]:
        """In an order that is the same for every format."""
        rows = range(first_rows[hand], first_rows[hand + 1])
        return sorted(rows, key=lambda row: (players["player"][row], players["position"][row]))

    def merge(copies: list[int], holes: Holes) -> None:
        kept = min(copies, key=lambda hand: _STATUSES.index(hands["status"][hand]))
        rows, first = rows_of(kept), int(first_rows[kept])
        for hand in copies:
            if hand != kept:
                dropped.append(hand)
                for own, row in zip(rows, rows_of(hand), strict=True):
                    hands["heroes"][kept] |= (int(hands["heroes"][hand]) >> (row - int(first_rows[hand])) & 1) << (
                        own - first
                    )
        cards = [players["cards"][row] or hole for row, hole in zip(rows, holes, strict=True)]
        if cards != players["cards"][rows].tolist():
            players["cards"][rows], seats = cards, slice(first, first + len(rows))
            known = [read_cards(hole or "") for hole in players["cards"][seats]]
            if (all_in := hands["all_in"][kept]) and (adjusted := expected_net(all_in, known)):
                players["adjusted"][seats] = adjusted

    for group in _alike(batch):
        distinct: list[tuple[list[int], Holes]] = []
        for hand in group:
            holes = players["cards"][rows_of(hand)].tolist()
            for copies, known in distinct[-_MOST_ALIKE:]:
                if joined := _joined(known, holes):
                    copies.append(hand)
                    known[:] = joined
                    break
            else:
                distinct.append(([hand], holes))
        for copies, holes in distinct:
            merge(copies, holes)
    return dropped
