"""One hand history, and the files that hold them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from pokereval._base.encodings import check_decoded
from pokereval._base.errors import HistoryError, quoted
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.ahead import ahead
from pokereval._histories.judging import replayed_table
from pokereval._histories.notices import BAD, Notice, at_place
from pokereval._histories.phh.fields import Fields, amounts, as_json, read_names
from pokereval._histories.phh.reading import add_outcome, read_play
from pokereval._histories.phh.toml import SUFFIXES, place_of, read_section, read_toml, sections
from pokereval._histories.sources import check_size, file_source, files_under, opened_as_text
from pokereval._pots.amounts import Amount
from pokereval._table.table import Table


@public_in("pokereval.phh")
class History:
    """One hand as a PHH file records it. `read` and `loads` make them.

    Attributes
    ----------
    variant : str
        PHH's code for the game, such as "NT".
    players : tuple of str
        The names, from p1 on; "" where one is unknown.
    finishing_stacks : tuple of amounts or None
        The stacks at the end, if the file has them.
    """

    def __init__(self, _fields: Fields, _place: str, /) -> None:
        self._fields, self._place = _fields, _place
        with at_place(_place):
            self.players: tuple[str, ...] = read_names(_fields)
            self.variant: str = _fields["variant"]
            self.finishing_stacks: tuple[Amount, ...] | None = None
            if "finishing_stacks" in _fields:
                self.finishing_stacks = tuple(amounts(_fields, "finishing_stacks", len(self.players)))

    def replay(self) -> Table:
        """Play the hand's actions, exactly as they are written.

        Returns
        -------
        Table
            The table after the last action. Seat i is player i + 1.

        Raises
        ------
        HistoryError
            If an action breaks the rules, or the game is stud or draw.

        Warns
        -----
        UserWarning
            If an action breaks a rule that varies by house.
        """
        with at_place(self._place):
            record = read_play(self._fields, self.players, self._place)
            if len(record.terms) > 1:
                add_outcome(record, self._fields)
        return replayed_table(record)

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every field of the file, with decimals and times as text.
        """
        return dict(as_json(self._fields))

    def __repr__(self) -> str:
        return f"<History {self._place!r}: {self.variant}, {len(self.players)} players>"


def _hands_in(path: Path, encoding: str | None) -> Iterator[History]:
    with at_place(str(path)):
        source = file_source(path)
        check_size(source.size)
        with opened_as_text(source, encoding) as file:
            text = file.read()
    for section, line in sections(text, source.name):
        with at_place(place := place_of(section, source.name)):
            check_decoded(section, line)
            fields = read_section(section, line)
        yield History(fields, place)


@public_in("pokereval.phh")
def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> Iterator[History]:
    """Read PHH files, holding one in memory at a time.

    Parameters
    ----------
    path : str or path
        A .phh or .phhs file, or a folder to search for them.
    encoding : str, optional
        Of files that have no byte-order mark; UTF-8 by default.

    Yields
    ------
    History
        Each hand, in the order of the files' names.

    Raises
    ------
    HistoryError
        At the first file or hand that cannot be read.
    """
    if not os.path.exists(path):
        raise HistoryError(f"{path}: no such file or folder")
    for file in files_under(Path(path)):
        if isinstance(file, Notice):
            if file.kind == BAD:
                raise HistoryError(str(file))
        elif file.name.lower().endswith(SUFFIXES) or file == Path(path):
            yield from ahead(_hands_in(file, encoding))


@public_in("pokereval.phh")
def loads(text: str) -> History:
    """Read one hand from PHH text.

    Parameters
    ----------
    text : str
        The hand.

    Returns
    -------
    History
        The hand, not yet replayed.

    Raises
    ------
    HistoryError
        If the text is not one hand of PHH.
    """
    if not isinstance(text, str):
        raise TypeError(f"loads takes text, not {quoted(text)}")
    with at_place("the text"):
        check_decoded(text)
        fields = read_toml(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if fields and all(isinstance(value, dict) for value in fields.values()):
        if len(fields) > 1:
            raise HistoryError(f"the text has {len(fields):,} hands: loads takes one, and read takes a file of many")
        (fields,) = fields.values()
    return History(fields, "the text")
