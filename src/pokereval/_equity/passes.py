"""The passes over some rows: survey them, refuse too much work, and answer cohorts, different rows and the rest."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.progress import part_of, watching
from pokereval._base.threads import Progress, run_steps
from pokereval._equity.cohorts import answer_cohorts
from pokereval._equity.long_spots import TooLong
from pokereval._equity.request import Request
from pokereval._native.equity.cohorts import Cohorts
from pokereval._native.equity.rows import CHEAP_NS, SLOW_NS, SpotRows
from pokereval._native.equity.stakes import StakeRows

RowNumbers = NDArray[np.intp]

_PROBED_ROWS = 64
_SURVEY_STEP = 1 << 15
_ONE_STEP_NS = 20_000  # for all the rows, which then need no survey and no threads
_SHARED_ROW_NS = 50e6  # rows that take longer go one after another, each on every core


class Passes(NamedTuple):
    rows: SpotRows
    request: Request
    stakes: Callable[[int, int], StakeRows | None]
    refuse: Callable[[int], object]  # raises what is wrong with a row

    def gather(self) -> Cohorts:
        """Find the cohorts, whose rows a survey then passes over."""
        cohorts, stop = Cohorts(self.rows), _SURVEY_STEP
        most_ns = MOST_EXACT_NS if self.request.always_counted_ns == inf else inf
        while Cohorts.may_be_among(self.rows) and cohorts.gather(stop):
            if cohorts.slow_ns > most_ns:
                raise TooLong(cohorts.slow_ns * len(self.rows.out) / stop)
            stop += _SURVEY_STEP
        return cohorts

    def survey(self, is_whole: bool) -> int | None:
        """Survey all the rows, or as many as are worth it. Gives the first bad one, if that is not kept."""
        rows, count, past_limit_at = self.rows, len(self.rows.out), None
        while rows.surveyed < count and (is_whole or rows.slow_ns or rows.is_worth_surveying):
            before = rows.surveyed, rows.slow_ns
            if not rows.survey(rows.surveyed + _SURVEY_STEP, self.stakes(0, 1)):
                return rows.surveyed
            if rows.slow_ns > MOST_EXACT_NS and self.request.always_counted_ns == inf:
                # Go on a little, since hands that begin to repeat cost no more, and take the rest to be like the last.
                past_limit_at = past_limit_at or rows.surveyed
                if rows.surveyed >= min(count, past_limit_at + 16 * _SURVEY_STEP):
                    each_ns = (rows.slow_ns - before[1]) / (rows.surveyed - before[0])
                    raise TooLong(rows.slow_ns + each_ns * (count - rows.surveyed))
        return None

    def _step(
        self, listed: RowNumbers | None, start: int, stop: int, workers: int | None = 1, progress: Progress = False
    ) -> int:
        done, is_bad = self.rows.answer(start, stop, listed, workers, progress, self.stakes(start, stop))
        if is_bad:
            self.refuse(start + done if listed is None else listed[start + done])
        return done

    def _run(self, listed: RowNumbers | None, cost_ns: float, workers: int | None, report: Progress) -> None:
        """Answer the listed rows, or else all."""
        count = len(self.rows.out if listed is None else listed)
        if cost_ns > _SHARED_ROW_NS * count:
            for at in range(count):
                self._step(listed, at, at + 1, workers, part_of(report, 100 * at, 100, 100 * count))
        elif count:
            run_steps(partial(self._step, listed), count, max(cost_ns / count, 1), workers, report or None)

    def answer(self, workers: int | None, progress: Progress, is_whole: bool) -> None:
        """Unless the survey `is_whole`, this may raise NotSurveyed."""
        rows, count = self.rows, len(self.rows.out)
        row_ns, most_ns = rows.probe(min(count, _PROBED_ROWS))
        if count == 1 or (count <= _PROBED_ROWS and count * row_ns < _ONE_STEP_NS):
            done = 0
            while done < count:
                done += self._step(None, done, count, workers, progress if count == 1 else False)
            return
        stakes = self.stakes(0, 1) if count else None  # rows that have their own are seldom repeats
        may_save_time = row_ns > CHEAP_NS and most_ns > CHEAP_NS  # a cheaper row is not looked up among the repeats
        is_surveyed = (is_whole or may_save_time) and (stakes is None or stakes.is_shared)
        cohorts = self.gather() if is_surveyed else Cohorts(rows)
        if is_surveyed and (bad_row := self.survey(is_whole or most_ns > SLOW_NS or bool(cohorts.chosen))) is not None:
            self.refuse(bad_row)
        cohorts_ns, first_ns = cohorts.cost_ns, rows.different_rows_ns
        rest_ns = rows.other_rows_ns + (10 + rows.out.shape[1]) * rows.surveyed + row_ns * (count - rows.surveyed)
        all_ns = cohorts_ns + first_ns + rest_ns
        with watching(progress, all_ns, workers, count) as report:
            # Few rows that are slow need a finer scale.
            total = count if all_ns < _SHARED_ROW_NS * count else 100 * count
            start, middle = (int(total * cost_ns / (all_ns or 1)) for cost_ns in (cohorts_ns, cohorts_ns + first_ns))
            answer_cohorts(rows, cohorts, workers, part_of(report, 0, start, total))
            if first_ns:
                self._run(rows.different_rows(), first_ns, workers, part_of(report, start, middle - start, total))
            self._run(None, rest_ns, workers, part_of(report, middle, total - middle, total))
