"""What there is to report about a file or a hand, apart from its result."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from pokereval._base.encodings import MISFIT, UNDECODED
from pokereval._base.errors import HistoryError, PokerError, counted, quoted, within
from pokereval._base.limits import MOST_HAND_LETTERS

Found = TypeVar("Found")

TOO_LONG = f"a hand has at most {MOST_HAND_LETTERS:,} characters"
_MOST_WARNINGS = 100

# A hand that gives no rows.
BAD, UNSUPPORTED, CANCELLED, UNFINISHED = "bad", "unsupported", "cancelled", "unfinished"
# Text that gives none: a whole file, or lines outside every hand.
NO_HANDS, UNREAD = "no hands", "unread"
# A hand that has rows, but whose money is in doubt: it does not add up, or a line with an amount was not understood.
UNBALANCED, UNCLEAR = "unbalanced", "unclear"
# A hand whose rows tell all: the referee paid otherwise than the site, or accepted a house rule.
DIFFERENT, HOUSE_RULE = "different", "house rule"


class Notice(NamedTuple):
    kind: str
    place: str
    cause: str
    lines: int = 0  # of unread text

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class Unsupported(HistoryError):
    """A sound hand of a game or a site that is not read."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is not supported")


class Unfinished(HistoryError):
    """A hand that breaks no rule, but whose end is not in the file."""

    def __init__(self) -> None:
        super().__init__("the hand stops early or has no known winner")


class at_place(within):
    """Makes any error of ours a HistoryError that names the place."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, PokerError):
            raise HistoryError(f"{self._part}: {error}") from None


def refusal(error: Exception, place: str) -> Notice:
    kind = UNSUPPORTED if isinstance(error, Unsupported) else UNFINISHED if isinstance(error, Unfinished) else BAD
    return Notice(kind, place, str(error))


def unread_text(lines: list[tuple[int, str]], path: str) -> list[Notice]:
    """Report some numbered lines that lie outside every hand, if there are any."""
    if not lines:
        return []
    number, first = lines[0]
    cause = f"{counted(len(lines), 'line')} of text that no reader took, from {quoted(first)}"
    if any(UNDECODED in line for _, line in lines):
        cause += f": {MISFIT}"
    return [Notice(UNREAD, f"{path}, line {number}", cause, len(lines))]


def without_notices(found: Iterable[Found | Notice], on_error: str, stacklevel: int) -> Iterator[Found]:
    """Raise or warn of each notice. Past a number of warnings, one last warning counts them all."""
    counts: Counter[str] = Counter()
    for one in found:
        if not isinstance(one, Notice):
            yield one
        elif on_error == "raise" and one.kind in (BAD, UNSUPPORTED):
            raise HistoryError(str(one))
        elif one.kind not in (DIFFERENT, HOUSE_RULE):
            counts[one.kind] += 1
            if counts.total() <= _MOST_WARNINGS:
                warnings.warn(
                    str(one) if one.kind in (UNBALANCED, UNCLEAR) else f"skipped {one}", stacklevel=stacklevel
                )
    if counts.total() > _MOST_WARNINGS:
        totals = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
        warnings.warn(f"skipped or in doubt, in all: {totals}", stacklevel=stacklevel)
