"""Which columns of a file hold which cards."""

import re
from typing import NamedTuple

from pokereval._base.errors import PokerError, foreign_letter, quoted
from pokereval._equity.players import COUNT
from pokereval._rules.games import Game


def plain_name(name: str) -> str:
    """Reduce a header to what counts in a match: not its case, spaces, dashes or underscores."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold()


def _matches(names: list[str], wanted: str) -> list[int]:
    exact = [i for i, name in enumerate(names) if name == wanted]
    return exact or [i for i, name in enumerate(names) if plain_name(name) == plain_name(wanted)]


def _numbers(names: list[str], wanted: str | None, joiners: str) -> list[int]:
    """Find the columns that `wanted` joins, unless it is the name of one, joiners and all."""
    if wanted is None:
        return []
    numbers = []
    for name in [wanted] if _matches(names, wanted) else re.split(joiners, wanted):
        if len(found := _matches(names, name)) != 1:
            count = f"{len(found)} columns" if found else "no column"
            listed = ", ".join(map(quoted, names[:30]))
            advice = "; if the file has no header, give --no-header" if name.isdigit() and "1" not in names else ""
            raise PokerError(f"{count} called {quoted(name)}: the columns are {listed}{foreign_letter(name)}{advice}")
        numbers += found
    return numbers


class CardColumns(NamedTuple):
    """The numbers of the columns that are joined for each seat, for the board and for the dead cards."""

    seats: list[list[int]]
    board: list[int]
    dead: list[int]
    against: int | None  # the column of opponents, which holds no cards of the deal

    @property
    def all(self) -> list[int]:
        return [column for part in (*self.seats, self.board, self.dead) for column in part]


class Wanted(NamedTuple):
    """The columns as the command line names them, and the game that they hold."""

    seats: list[str]
    board: str | None
    dead: str | None
    against: str | None  # a column's name, or else the opponents of every row
    game: Game
    has_header: bool

    def find(self, names: list[str]) -> CardColumns:
        seats = [_numbers(names, seat, "[+]") for seat in self.seats]
        name = self.against if self.has_header else (self.against or "").removeprefix("column")
        against = _numbers(names, name, "[+,]")[0] if name and _matches(names, name) else None
        found = CardColumns(seats, _numbers(names, self.board, "[+,]"), _numbers(names, self.dead, "[+,]"), against)
        if not self.has_header and COUNT.fullmatch(self.against or ""):
            if against in found.all:
                found = found._replace(against=None)
            elif against is not None:
                raise PokerError(
                    f"--against {self.against} could be a column or a number of opponents: write column{self.against} "
                    f"for the first, or {self.against}.0 for the second"
                )
        if len(set(found.all)) < len(found.all):
            raise PokerError("a column is named twice among the hands, the board and the dead cards")
        return found
