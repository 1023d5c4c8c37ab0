"""The steps of `pokereval replay`."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date, datetime, tzinfo
from pathlib import Path

import numpy as np

from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._base.threads import cores
from pokereval._base.types import Longs
from pokereval._cli.replay.report import Report
from pokereval._cli.terminal import progress_bar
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


def players_rows(gathered: Gathered, hands: Longs, player: str | None, lists_everyone: bool) -> Rows:
    """Choose the rows that enter the totals: those of a player, or else of the heroes, or else of everyone."""
    rows = Rows.of(gathered, hands)
    names = player_names(rows)
    if player is not None:
        rows = rows.where(names == player)
        if not len(rows.hands) and player not in player_names(Rows.of(gathered, gathered.order)):
            raise HistoryError(f"no hand has a player named {quoted(player)}")
    elif not lists_everyone and (heroes := set(names[rows.is_hero()])):
        rows = rows.where(np.fromiter(map(heroes.__contains__, names), bool, len(names)))
    return rows.where(rows.of_hand("adds_up"))


def write(gathered: Gathered, hands: Longs, output: Path | None, actions: Path | None) -> None:
    if output or actions:
        from pokereval._cli.sinks import open_sink
        from pokereval._histories.tabulating.arrow import action_chunks, result_chunks

        for path, chunks in ((output, result_chunks(gathered, hands)), (actions, action_chunks(gathered, hands))):
            if path:
                with open_sink(path, (first := next(chunks)).schema, False, None) as sink:
                    sink.write(first)
                    for chunk in chunks:
                        sink.write(chunk)


def draw(path: Path, rows: Rows) -> None:
    from pokereval._cli.pictures import draw_winnings

    facts = {name: rows.of_hand(name) for name in ("currency", "tournament", "time")}
    draw_winnings(path, {"player": player_names(rows), "is_hero": rows.is_hero(), **facts, **rows.winnings()})
