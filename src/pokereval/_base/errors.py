"""The family of errors."""

import unicodedata

from pokereval._base.exports import public

Index = tuple[int, ...]


@public
class PokerError(ValueError):
    """Input that has no right answer. The message names the cause and the place.

    Attributes
    ----------
    index : tuple of int or None
        In a call on many hands, the index of the first bad one.
    """

    index: Index | None = None
    _noun = ""
    _cause = ""

    def _place(self, noun: str, index: Index) -> None:
        """Say which of many rows is at fault, in place of any row named before."""
        if index:
            self._cause = self._cause or str(self)
            self._noun, self.index = noun, index
            self.args = (f"{noun} {index[0] if len(index) == 1 else index}: {self._cause}",)


@public
class CardError(PokerError):
    """A repeated card, a value outside the deck, a wrong number of cards or unreadable text."""


@public
class RangeError(PokerError):
    """A range that cannot be read, or ranges that cannot be dealt together."""


@public
class PotError(PokerError):
    """Amounts or seats that make no pot."""


@public
class IllegalAction(PokerError):
    """An action that the rules do not allow now. The table is unchanged."""


@public
class HistoryError(PokerError):
    """A hand history that cannot be read, replayed or written."""


class within:
    """Name the part of the input, such as a seat, that an error raised inside is about."""

    __slots__ = ("_part",)

    def __init__(self, part: str) -> None:
        self._part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._part and isinstance(error, PokerError):
            error.args = (f"{self._part}: {error}",)


def missing_extra(package: str, extra: str, purpose: str) -> ImportError:
    return ImportError(f'{purpose} needs {package}: in the pokereval folder, run pip install ".[{extra}]"')


def quoted(value: object, most: int = 40) -> str:
    """A user's value for a message: escaped, on one line and not too long."""
    if isinstance(value, str):
        return repr(str(value[:most])) + ("..." if len(value) > most else "")
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    shown = " ".join(repr(value).split())
    return shown if len(shown) <= most else shown[:most] + "..."


def foreign_letter(text: object) -> str:
    """End a message by naming the first letter outside ASCII, since it may look just like the right one."""
    for letter in text[:100] if isinstance(text, str) else "":
        if not letter.isascii() and letter.isalnum():
            return f" ({letter!r} is U+{ord(letter):04X} {unicodedata.name(letter, '')}, not an ASCII character)"
    return ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"
