"""The two ways in: hand by hand, and as one table."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, TypeVar

from pokereval._base.arguments import one_of
from pokereval._base.errors import HistoryError
from pokereval._base.exports import public_in
from pokereval._histories.hand import Hand
from pokereval._histories.record import Omission
from pokereval._histories.scanning import Paths, Scan

if TYPE_CHECKING:
    import pyarrow

Found = TypeVar("Found")
_MOST_WARNINGS = 100


def _sound(found: Iterable[Found | Omission], on_error: str) -> Iterator[Found]:
    """Raise or warn of each omission. Past a number of warnings, one last warning counts them all."""
    counts: Counter[str] = Counter()
    for one in found:
        if not isinstance(one, Omission):
            yield one
        elif on_error == "raise" and one.kind in ("bad", "unsupported"):
            raise HistoryError(str(one))
        else:
            counts[one.kind] += 1
            if counts.total() <= _MOST_WARNINGS:
                warnings.warn(f"skipped {one}", stacklevel=2)
    if counts.total() > _MOST_WARNINGS:
        warnings.warn(
            f"skipped in all: {', '.join(f'{count:,} {kind}' for kind, count in counts.items())}", stacklevel=2
        )


@public_in("pokereval.histories")
def read(path: Paths, *, encoding: str | None = None, on_error: Literal["raise", "skip"] = "raise") -> Iterator[Hand]:
    """Read hand histories lazily: PokerStars, GGPoker, Open Hand History and PHH.


    Parameters
    ----------
    path : str, path, or a list of them
        Files, folders and zip archives. A file's content tells its format.
    encoding : str, optional
        Of the files; detected by default.
    on_error : {"raise", "skip"}
        What to do with a hand that is broken, or of a game or site that is not supported.

    Returns
    -------
    iterator of Hand
        Each hand, in the order of the files' names. One that is in two files comes twice.

    Raises
    ------
    HistoryError
        If a path does not exist, or at a hand that cannot be read, with its file and line.

    Warns
    -----
    UserWarning
        For each hand that is skipped or was cancelled, and each file in a folder that holds no hands.
    """
    one_of(on_error, ("raise", "skip"), "on_error")
    return _sound(Scan(path, encoding), on_error)


@public_in("pokereval.histories")
def results(
    path: Paths,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    progress: Callable[[int, int], object] | None = None,
) -> "pyarrow.Table":
    """Replay hand histories, and tabulate what each player won. This needs the arrow extra.


    Parameters
    ----------
    path : str, path, or a list of them
        Files, folders and zip archives, as for `read`.
    encoding : str, optional
        Of the files; detected by default.
    on_error : {"raise", "skip"}
        What to do with a hand that is broken, or of a game or site that is not supported.
    progress : callable, optional
        Called with the bytes that have been read, and the bytes in all.

    Returns
    -------
    pyarrow.Table
        A row for each player dealt into each hand, in order of time. A hand that is in two files counts once. The
        manual's page on hand histories describes the columns.

    Raises
    ------
    HistoryError
        If a path does not exist, or at a hand that cannot be read, with its file and line.

    Warns
    -----
    UserWarning
        For each hand that is skipped, was cancelled or is unfinished, and each file in a folder that holds no hands.
    """
    from pokereval._histories.rows import Rows

    one_of(on_error, ("raise", "skip"), "on_error")
    rows = Rows()
    for hand, outcome in _sound(Scan(path, encoding, progress).judged(), on_error):
        rows.add(hand, outcome)
    return rows.table()
