"""The steps of `pokereval replay`."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime, tzinfo
from pathlib import Path

import numpy as np

from pokereval._base.errors import HistoryError
from pokereval._base.threads import cores
from pokereval._base.types import Longs
from pokereval._cli.outputs import check_outputs
from pokereval._cli.replay.report import Report
from pokereval._cli.terminal import waiting_bar
from pokereval._histories.curves import is_chosen
from pokereval._histories.notices import Notice
from pokereval._histories.scanning import Scan
from pokereval._histories.tabulating.gathering import Gathered, Rows
from pokereval._histories.tabulating.processes import judge_all
from pokereval._histories.tabulating.totals import days_of, player_names


def gather(
    paths: Sequence[Path],
    outputs: list[Path | None],
    encoding: str | None,
    zone: tzinfo,
    workers: int | None,
    lists_actions: bool,
) -> tuple[Gathered, Report]:
    """Read every hand, and refuse to go on to outputs that would hold none or replace some."""
    batches = []
    with waiting_bar("replay") as progress:
        report = Report((scan := Scan(paths, encoding, progress)).encodings)
        check_outputs(outputs, paths)
        with closing(judge_all(scan, zone, workers or cores(), lists_actions)) as judged:
            for found in judged:
                if isinstance(found, Notice):
                    report.note(found)
                else:
                    batches.append(found)
    check_outputs(outputs, scan.read_files)  # an output may lie in a folder that was read
    gathered, places = Gathered(batches), ", ".join(map(str, paths))
    if not (len(gathered.order) or any(report.counts.values())):
        raise HistoryError(f"no hands of PokerStars, GGPoker, Open Hand History or PHH under {places}")
    if not len(gathered.order) and any(outputs):
        raise HistoryError(f"nothing is written, since no hand under {places} could be read: {report.outcomes}")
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
