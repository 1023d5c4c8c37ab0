"""One hand of any format, as users see it."""

from __future__ import annotations

from datetime import datetime, timezone
from functools import cached_property

from pokereval._base.errors import HistoryError
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.judging import replayed_table
from pokereval._histories.notices import Notice
from pokereval._histories.passages import Passage, read_passages
from pokereval._histories.phh.reading import read_fields
from pokereval._histories.record import Record
from pokereval._migrations.values import history_hand_state, record_from_source
from pokereval._table.table import Table


@public_in("pokereval.histories")
class Hand:
    """One hand from a history. `read` makes them.

    Attributes
    ----------
    site : str
        Such as "PokerStars"; "" if the file does not say.
    id : str
        The site's number for the hand; "" if there is none.
    time : datetime or None
        When it started, in UTC.
    currency : str
        A code such as "USD", or "chips" for tournaments and play money.
    game : str
        Our name for the game, such as "holdem".
    players : tuple of str
        Those who were dealt in, in the order of the replay's seats.
    hero : str or None
        The player whose history it is.
    path : str
        Its file. That of an archive's member is the archive's path, a slash and the member's name.
    line : int
        Where it starts in the file, from 1.
    text : str
        The hand as the file has it, with "\\n" for line ends.
    """

    # For a pickle that has a `_source` in place of these.
    path: str = ""
    line: int = 0
    text: str = ""

    def __init__(self, _record: Record, _passage: Passage, /) -> None:
        vars(self)["_record"] = _record
        self.site, self.id = _record.site, _record.id
        self.time: datetime | None = _record.time
        self.currency, self.game = _record.currency, _record.game
        self.players = tuple([player.name for player in _record.players])
        self.hero = _record.hero.name if _record.hero and _record.hero.is_dealt_in else None
        self._format, self.text, self.path, self.line = _passage

    def __getstate__(self) -> dict[str, object]:
        """Leave the record out of a pickle, so that its form can change. The text gives it again."""
        return {name: value for name, value in vars(self).items() if name != "_record"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(history_hand_state(state))

    @cached_property
    def _record(self) -> Record:
        if "_source" in vars(self):
            return record_from_source(vars(self)["_source"], read_fields)
        found = next(read_passages([Passage(self._format, self.text, self.path, self.line)], timezone.utc))
        if isinstance(found, Notice):
            raise HistoryError(str(found))
        return found[0]

    def replay(self) -> Table:
        """Play the hand under our referee, with the rake that the site took.

        Returns
        -------
        Table
            The table after the last action. Seat i is ``players[i]``. In a capped game, no stack is above the cap.

        Raises
        ------
        HistoryError
            If an action breaks the rules.
        """
        return replayed_table(self._record)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with the time in ISO 8601.
        """
        facts = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {**facts, "players": list(self.players), "time": self.time and self.time.isoformat()}

    def __repr__(self) -> str:
        return f"<Hand {self.site!r} {self.id!r}: {self.game}, {len(self.players)} players>"
