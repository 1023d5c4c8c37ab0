"""Says what is wrong with the bad rows of a batch, in the file's own terms."""

import re
from collections.abc import Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError, quoted
from pokereval._base.frames import Column
from pokereval._base.rows import Explain
from pokereval._cards.names import NO_CARD
from pokereval._cli.batch.additions import Spots
from pokereval._cli.batch.columns import CardColumns
from pokereval._cli.terminal import in_flags
from pokereval._rules.games import Game

_SOME_CARD = 100  # stands for a card that is in the deck and comes once, and so is in no message
_STEP = 4096  # rows whose cards are compared at once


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
        """Give each row a key, which it shares only with rows that have the same thing wrong with them."""
        columns, game = self._columns, self._game
        given = zip([*spots.hands, spots.board, spots.dead], [*columns.seats, columns.board, columns.dead], strict=True)
        parts = [(cards.array[rows], numbers) for cards, numbers in given if numbers]
        cards = np.hstack([array for array, _ in parts])
        ordered = np.sort(cards, axis=1)
        is_quoted = (cards < game.deck.start) | (cards >= game.deck.stop)
        for card, following in zip(ordered.T, ordered.T[1:], strict=False):
            is_quoted |= cards == np.where(card == following, card, NO_CARD)[:, None]
        if len(columns.seats) > 1:
            # A seat that is no hand is a player, which may be quoted, and may hold any of the other cards.
            for array, _ in parts[: len(columns.seats)]:
                is_hand = np.isin(np.count_nonzero(array != NO_CARD, axis=1), (0, *game.own_sizes))
                is_quoted |= ~is_hand[:, None]
        kinds: list[Hashable] = list(map(bytes, np.where(is_quoted, cards, _SOME_CARD).astype(np.uint8)))
        written = [
            (np.flatnonzero((array >= 52).any(axis=1, where=array != NO_CARD)), numbers) for array, numbers in parts
        ]
        if len(columns.seats) > 1:
            written += [(np.flatnonzero(is_quoted.all(axis=1)), numbers) for numbers in columns.seats]
        if columns.against is not None:
            written.append((np.arange(len(rows)), [columns.against]))
        for places, numbers in written:
            for place, row in zip(places.tolist(), rows[places].tolist(), strict=True):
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
