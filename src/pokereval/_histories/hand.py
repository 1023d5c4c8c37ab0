"""One hand of any format, as users see it."""

from datetime import datetime

from pokereval._base.errors import HistoryError, PokerError
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.judging import judge_record
from pokereval._histories.outcome import Outcome
from pokereval._histories.phh.fields import VARIANTS
from pokereval._histories.phh.history import History
from pokereval._histories.phh.judging import currency_of, judge_history, time_of
from pokereval._histories.record import Omission, Record
from pokereval._histories.replaying import replay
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
    """

    def __init__(self, _source: Record | History, _number: int = 0, /) -> None:
        self._source, self._number = _source, _number
        self.time: datetime | None
        self.hero: str | None = None
        if isinstance(_source, Record):
            self.site, self.id, self.time, self.currency = _source.site, _source.id, _source.time, _source.currency
            self.game, self.players = _source.game, tuple([player.name for player in _source.players])
            self.hero = _source.hero.name if _source.hero and _source.hero.is_dealt_in else None
        else:
            fields = _source.to_dict() if "hand" in _source._fields or "venue" in _source._fields else {}
            self.site, self.id = str(fields.get("venue", "")), str(fields.get("hand", ""))
            self.time, self.currency = time_of(_source._fields), currency_of(_source._fields)
            self.game, self.players = VARIANTS[_source.variant][0], _source.players

    def _identity(self) -> int:
        """Give a digest that copies of the hand share.

        Numbers alone will not do: converters and datasets reuse them.
        """
        source, number = self._source, self.id or self._number
        if isinstance(source, Record):
            stacks = source.chip.amounts([player.stack for player in source.players])
            return hash((self.site, number, stacks, source.boards[0], len(source.actions)))
        return hash((number, repr(source.to_dict())))

    def _judge(self) -> Outcome | Omission:
        return judge_record(self._source) if isinstance(self._source, Record) else judge_history(self._source)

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
        if isinstance(self._source, History):
            return self._source.replay()
        try:
            return Table._of(replay(self._source)[0])
        except PokerError as error:
            raise HistoryError(f"{self._source.place}: {error}") from None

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
