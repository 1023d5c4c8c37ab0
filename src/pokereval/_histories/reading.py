"""The ways in: hand by hand, and as tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import tzinfo
from typing import TYPE_CHECKING, Literal

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.exports import public_in
from pokereval._base.threads import cores
from pokereval._histories.hand import Hand
from pokereval._histories.notices import without_notices
from pokereval._histories.passages import read_passages
from pokereval._histories.scanning import Paths, Scan
from pokereval._histories.tabulating.gathering import Gathered
from pokereval._histories.tabulating.processes import judge_all
from pokereval._histories.times import read_zone

if TYPE_CHECKING:
    import pyarrow

_ON_ERROR = ("raise", "skip")


def _gather(scan: Scan, on_error: str, workers: int | None, zone: str | tzinfo | None, lists_actions: bool) -> Gathered:
    one_of(on_error, _ON_ERROR, "on_error")
    count = cores() if workers is None else whole_number(workers, "workers", 1)
    with closing(judge_all(scan, read_zone(zone), count, lists_actions)) as found:
        return Gathered(list(without_notices(found, on_error, 4)))


@public_in("pokereval.histories")
def read(
    path: Paths,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    zone: str | tzinfo | None = None,
) -> Iterator[Hand]:
    """Read hand histories lazily: PokerStars, GGPoker, Open Hand History and PHH.

    Parameters
    ----------
    path : str, path, or a list of them
        Files, folders and zip archives. A file's content tells its format.
    encoding : str, optional
        Of files that have no byte-order mark; UTF-8 by default.
    on_error : {"raise", "skip"}
        What to do with a hand that is broken, or of a game or site that is not supported.
    zone : str or tzinfo, optional
        The zone of times that name none, as GGPoker's, such as "Europe/Rome"; UTC by default.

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
        For each hand that is skipped or was cancelled, and for text outside every hand.
    """
    one_of(on_error, _ON_ERROR, "on_error")
    found = read_passages(Scan(path, encoding), read_zone(zone))
    return (Hand(*one) for one in without_notices(found, on_error, 3))


@public_in("pokereval.histories")
def results(
    path: Paths,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    progress: Callable[[int, int], object] | None = None,
    workers: int | None = 1,
    zone: str | tzinfo | None = None,
) -> pyarrow.Table:
    """Replay hand histories, and tabulate what each player won and how they played. This needs the arrow extra.

    Parameters
    ----------
    path : str, path, or a list of them
        Files, folders and zip archives, as for `read`.
    encoding : str, optional
        Of files that have no byte-order mark; UTF-8 by default.
    on_error : {"raise", "skip"}
        What to do with a hand that is broken, or of a game or site that is not supported.
    progress : callable, optional
        Called with the bytes that have been read, and the bytes in all.
    workers : int or None, default 1
        How many processes read the hands; None for every core. The table is the same for any number.
    zone : str or tzinfo, optional
        The zone of times that name none, as GGPoker's, such as "Europe/Rome"; UTC by default.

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
        For each hand that is left out, for text outside every hand, and for each hand whose money is in doubt.
    """
    from pokereval._histories.tabulating.arrow import results_table

    return results_table(_gather(Scan(path, encoding, progress), on_error, workers, zone, False))


@public_in("pokereval.histories")
def actions(
    path: Paths,
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    progress: Callable[[int, int], object] | None = None,
    workers: int | None = 1,
    zone: str | tzinfo | None = None,
) -> pyarrow.Table:
    """Replay hand histories, and tabulate all that the players did. This needs the arrow extra.

    Parameters
    ----------
    path : str, path, or a list of them
        Files, folders and zip archives, as for `read`.
    encoding : str, optional
        Of files that have no byte-order mark; UTF-8 by default.
    on_error : {"raise", "skip"}
        What to do with a hand that is broken, or of a game or site that is not supported.
    progress : callable, optional
        Called with the bytes that have been read, and the bytes in all.
    workers : int or None, default 1
        How many processes read the hands; None for every core. The table is the same for any number.
    zone : str or tzinfo, optional
        The zone of times that name none, as GGPoker's, such as "Europe/Rome"; UTC by default.

    Returns
    -------
    pyarrow.Table
        A row for each forced bet, fold, check, call, raise, show and muck of the hands that `results` has, in the same
        order. The manual's page on hand histories describes the columns.

    Raises
    ------
    HistoryError
        If a path does not exist, or at a hand that cannot be read, with its file and line.

    Warns
    -----
    UserWarning
        For each hand that is left out, for text outside every hand, and for each hand whose money is in doubt.
    """
    from pokereval._histories.tabulating.arrow import actions_table

    return actions_table(_gather(Scan(path, encoding, progress), on_error, workers, zone, True))
