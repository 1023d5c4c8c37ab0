"""One hand history, and the files that hold them."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pokereval._base.encodings import encoding_of, undecodable
from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.folders import check_size, files_under
from pokereval._histories.phh.fields import VARIANTS, WITHOUT_BOARD, Fields, amounts, listed, required
from pokereval._histories.phh.replay import replay
from pokereval._histories.phh.toml import read_sections, read_toml
from pokereval._pots.amounts import Amount
from pokereval._table.table import Table

SUFFIXES = (".phh", ".phhs")


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    if isinstance(value, int) and value.bit_length() > 128:
        return hex(value)  # Python will not print the longest integers in decimal
    return value if isinstance(value, str | int) else str(value)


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

    def __init__(self, _fields: Fields, _place: str, _size: int = 0, /) -> None:
        self._fields, self._place, self._size = _fields, _place, _size
        try:
            self.variant: str = required(_fields, "variant")
            if not isinstance(self.variant, str) or (
                self.variant not in VARIANTS and self.variant not in WITHOUT_BOARD
            ):
                raise HistoryError(f"{quoted(self.variant)} is not a variant of PHH")
            for name, value in _fields.items():
                if isinstance(value, dict) and {"variant", "actions"} <= value.keys():
                    raise HistoryError(
                        f"it holds another hand, {quoted(name)}: a .phhs file has many, each under [label]"
                    )
            count = len(listed(_fields, "starting_stacks"))
            self.players: tuple[str, ...] = tuple(
                listed(_fields, "players", count) if "players" in _fields else [""] * count
            )
            if not all(isinstance(name, str) for name in self.players):
                raise HistoryError("players must be strings")
            self.finishing_stacks: tuple[Amount, ...] | None = None
            if "finishing_stacks" in _fields:
                self.finishing_stacks = tuple(amounts(_fields, "finishing_stacks", count))
        except PokerError as error:
            raise HistoryError(f"{_place}: {error}") from None

    def _replay(self) -> tuple[Table, list[str]]:
        try:
            play, notes = replay(self._fields)
            return Table._of(play), [f"{self._place}: {note}" for note in notes]
        except PokerError as error:
            raise HistoryError(f"{self._place}: {error}") from None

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
        table, notes = self._replay()
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return table

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every field of the file, with decimals and times as text.
        """
        return dict(_as_json(self._fields))

    def __repr__(self) -> str:
        return f"<History {self._place!r}: {self.variant}, {len(self.players)} players>"


def _clean(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _file_text(path: Path) -> str:
    encoding = "utf-8"
    try:
        if not path.is_file():
            raise HistoryError(f"{path}: no such file or folder")
        check_size(path, path.stat().st_size)
        with path.open("rb") as file:
            encoding = encoding_of(file)
            return _clean(file.read().decode(encoding))
    except OSError as error:
        raise HistoryError(f"{path}: cannot be read: {error}") from None
    except UnicodeError:
        raise HistoryError(f"{path}: {undecodable(encoding)}") from None


def hands_in(path: Path, text: str) -> Iterator[History | HistoryError]:
    is_one = path.suffix.lower() == ".phh"
    sections = [(read_toml(text, str(path)), str(path), len(text))] if is_one else read_sections(text, str(path))
    for fields, place, size in sections:
        try:
            yield fields if isinstance(fields, HistoryError) else History(fields, place, size)
        except HistoryError as error:
            yield error


@public_in("pokereval.phh")
def read(path: str | os.PathLike[str]) -> Iterator[History]:
    """Read PHH files, holding one in memory at a time.

    Parameters
    ----------
    path : str or path
        A .phh or .phhs file, or a folder to search for them.

    Yields
    ------
    History
        Each hand, in the order of the files' names.

    Raises
    ------
    HistoryError
        At the first file or hand that cannot be read.
    """
    for file in files_under(path):
        if file.name.lower().endswith(SUFFIXES) or file == Path(path):
            for found in hands_in(file, _file_text(file)):
                if isinstance(found, HistoryError):
                    raise found
                yield found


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
    fields = read_toml(_clean(text), "the text")
    if fields and all(isinstance(value, dict) for value in fields.values()):
        if len(fields) > 1:
            raise HistoryError(f"the text has {len(fields):,} hands: loads takes one, and read takes a file of many")
        (fields,) = fields.values()
    return History(fields, "the text")
