"""The steps of `pokereval replay`."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime, tzinfo
from pathlib import Path

import numpy as np

from pokereval._base.errors import HistoryError, PokerError
from pokereval._base.threads import cores
from pokereval._base.types import Longs
from pokereval._cli.replay.report import Report
from pokereval._cli.terminal import progress_bar
from pokereval._histories.curves import is_chosen
from pokereval._histories.notices import Notice
from pokereval._histories.scanning import Scan
from pokereval._histories.tabulating.gathering import Gathered, Rows
from pokereval._histories.tabulating.processes import judge_all
from pokereval._histories.tabulating.totals import days_of, player_names


def check_outputs(*paths: Path | None) -> None:
    """Refuse before the work is done, not after."""
    if given := list(filter(None, paths)):
        import pokereval._histories.tabulating.arrow  # noqa: F401  # first, since it explains a missing pyarrow
        from pokereval._cli.sinks import delimiter_for

        for path in given:
            delimiter_for(path)
        if len({path.resolve() for path in given}) < len(given):
            raise PokerError("--output and --actions name the same file")


def gather(
    paths: Sequence[Path], encoding: str | None, zone: tzinfo, workers: int | None, lists_actions: bool
) -> tuple[Gathered, Report]:
    batches = []
    with progress_bar("replay") as progress:
        report = Report((scan := Scan(paths, encoding, progress)).encodings)
        with closing(judge_all(scan, zone, workers or cores(), lists_actions)) as judged:
            for found in judged:
                if isinstance(found, Notice):
                    report.note(found)
                else:
                    batches.append(found)
    gathered = Gathered(batches)
    if not (len(gathered.order) or any(report.counts.values())):
        places = ", ".join(map(str, paths))
        raise HistoryError(f"no hands of PokerStars, GGPoker, Open Hand History or PHH under {places}")
    return gathered, report


def within_dates(gathered: Gathered, first: datetime | None, last: datetime | None, zone: tzinfo) -> Longs:
    if not (first or last):
        return gathered.order
    start, end = first.date() if first else date.min, last.date() if last else date.max
    days = days_of(gathered.hands["time"][gathered.order], zone)
    return gathered.order.compress([day is not None and start <= day <= end for day in days])


def counted_rows(gathered: Gathered, hands: Longs) -> Rows:
    """Give the rows of some hands that enter the totals."""
    return Rows.of(gathered, hands.compress(gathered.hands["adds_up"][hands]))


def chosen_rows(gathered: Gathered, hands: Longs, player: str | None) -> Rows:
    """Give those of a player, or else of the heroes, or else of everyone. Who they are does not depend on the dates."""
    rows, is_counted = Rows.of(gathered, gathered.order), np.zeros(len(gathered.hands["time"]), bool)
    is_counted[hands] = gathered.hands["adds_up"][hands]
    return rows.where(is_chosen(player_names(rows), rows.is_hero(), player) & is_counted[rows.hands])


def write(gathered: Gathered, hands: Longs, output: Path | None, actions: Path | None, report: Report) -> None:
    if output or actions:
        from pokereval._cli.sinks import open_sink
        from pokereval._histories.tabulating.arrow import action_chunks, result_chunks

        for path, chunks in ((output, result_chunks(gathered, hands)), (actions, action_chunks(gathered, hands))):
            if path:
                with open_sink(path, (first := next(chunks)).schema, False, None) as sink:
                    sink.write(first)
                    for chunk in chunks:
                        sink.write(chunk)
                report.asides["guarded"] += sink.guarded


def draw(path: Path, rows: Rows) -> None:
    from pokereval._cli.pictures import draw_winnings

    # The players have been chosen, so each is drawn as a hero is.
    facts = {name: rows.of_hand(name) for name in ("currency", "tournament", "time")}
    draw_winnings(
        path, {"player": player_names(rows), "is_hero": np.ones(len(rows.hands), bool), **facts, **rows.winnings()}
    )
