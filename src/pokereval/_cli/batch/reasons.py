"""Says what is wrong with the bad rows of a batch, in the file's own terms."""

import re
from collections.abc import Hashable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError, quoted
from pokereval._base.frames import Column, Marks
from pokereval._base.rows import Explain
from pokereval._base.types import Bytes
from pokereval._cards.names import JOKER, NO_CARD
from pokereval._cli.batch.additions import Spots
from pokereval._cli.batch.columns import CardColumns
from pokereval._cli.terminal import in_flags
from pokereval._rules.games import Game

_SOME_CARD = 100  # stands for a card that is in the deck and comes once, and so is in no message
_STEP = 4096  # rows whose cards are compared at once


def _is_at_fault(cards: Bytes, deck: range) -> Marks:
    """Mark the bytes that are not in the deck, or that come twice in their row."""
    marks: Marks = (cards < deck.start) | (cards >= deck.stop)
    for card, following in pairwise(np.sort(cards, axis=1).T):
        marks |= cards == np.where(card == following, card, NO_CARD)[:, None]
    return marks


class Reasons:
    def __init__(self, names: list[str], columns: CardColumns, game: Game) -> None:
        self._names, self._columns, self._game = names, columns, game
        parts = {f"seat {seat}": numbers for seat, numbers in enumerate(columns.seats)}
        parts |= {"the board": columns.board, "the dead cards": columns.dead}
        parts |= {"the opponent": [] if columns.against is None else [columns.against]}
        self._called = {part: self._listed(numbers) for part, numbers in parts.items() if numbers}
        self._hands_called = self._listed([number for seat in columns.seats for number in seat])

    def _listed(self, numbers: list[int]) -> str:
        return ("columns " if len(numbers) > 1 else "column ") + ", ".join(quoted(self._names[at]) for at in numbers)

    def worded(self, cause: str) -> str:
        """The library speaks of seats and arguments; a file has columns, and the command has flags."""
        cause = re.sub(
            r"(?<=\(see )[a-z0-9 ]+(?=\)$)", lambda part: self._called.get(part[0], part[0]), in_flags(cause)
        )
        for part, columns in self._called.items():
            if re.match(rf"{part}\b", cause):
                return f"{columns}: {cause.removeprefix(part + ': ')}"
        return f"{self._hands_called}: {cause}"

    def _kinds(self, spots: Spots, cells: dict[int, Column], rows: NDArray[np.intp]) -> list[Hashable]:
        """Give each row a key, which it shares only with rows that have the same thing wrong with them.

        The key has all that a reason could quote: the cards at fault, the sizes, and any text that is not cards.
        """
        columns, seats = self._columns, len(self._columns.seats)
        given = zip([*spots.hands, spots.board, spots.dead], [*columns.seats, columns.board, columns.dead], strict=True)
        parts = [(cards.array[rows], numbers) for cards, numbers in given if numbers]
        cards = np.hstack([array for array, _ in parts])
        # A seat that is no hand is a player, which may be quoted, and may hold any of the other cards.
        has_player = np.zeros(len(rows), bool)
        if seats > 1:
            for array, _ in parts[:seats]:
                has_player |= ~np.isin((array != NO_CARD).sum(axis=1), (0, *self._game.own_sizes))
        is_quoted = _is_at_fault(cards, self._game.deck) | has_player[:, None]
        kinds: list[Hashable] = list(map(bytes, np.where(is_quoted, cards, _SOME_CARD).astype(np.uint8)))

        quoted_cells = [(((array >= JOKER) & (array != NO_CARD)).any(axis=1), numbers) for array, numbers in parts]
        quoted_cells += [(has_player, numbers) for numbers in columns.seats]
        if columns.against is not None:
            quoted_cells.append((np.ones(len(rows), bool), [columns.against]))
        for marks, numbers in quoted_cells:
            for place, row in zip(np.flatnonzero(marks).tolist(), rows[marks].tolist(), strict=True):
                kinds[place] = (kinds[place], *[repr(cells[number].entry(row)) for number in numbers])
        return kinds

    def of_rows(
        self, spots: Spots, cells: dict[int, Column], rows: NDArray[np.intp], explain: Explain
    ) -> Iterator[tuple[int, str]]:
        """Give those of some rows that are bad, with their reasons. Explaining is slow, so each kind is done once."""
        known: dict[Hashable, str] = {}
        for start in range(0, len(rows), _STEP):
            some = rows[start : start + _STEP]
            for row, kind in zip(some.tolist(), self._kinds(spots, cells, some), strict=True):
                if kind not in known:
                    try:
                        explain((row,))
                        known[kind] = ""
                    except PokerError as error:
                        known[kind] = self.worded(str(error))
                if known[kind]:
                    yield row, known[kind]
