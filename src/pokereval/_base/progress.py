"""The bar that shows the progress of a long call."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pokereval._base.budget import foresee, has_budget
from pokereval._base.threads import Progress, Report, cores, reporter

_LONG_NS = 2e9


@contextmanager
def progress_bar(title: str = "", after_seconds: float | None = None) -> Iterator[Report]:
    """Draw on standard error. A bar that nobody asked for has `after_seconds`.

    It waits so long, shows only on a terminal or in a notebook, and is gone afterwards.
    """
    from rich import progress
    from rich.console import Console

    # A notebook redraws a line as a terminal does, and Rich's own display for one would need ipywidgets.
    in_notebook, is_asked_for = Console().is_jupyter, after_seconds is None
    console = Console(stderr=True, force_jupyter=False, force_terminal=in_notebook or None)
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn(" of "))
    bar = progress.Progress(*columns, console=console, transient=not is_asked_for, redirect_stdout=False)
    task, due = bar.add_task(title), time.monotonic() + (after_seconds or 0)
    is_shown = is_asked_for or in_notebook or console.file.isatty()

    def report(done: int, total: int) -> None:
        if is_shown and time.monotonic() >= due:
            bar.update(task, completed=done, total=total)
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def watching(progress: Progress, cost_ns: float = 0, workers: int | None = None, total: int = 1) -> Iterator[Progress]:
    """Pass on reports so that they never go back, and end once, when the block does.

    True becomes a bar, and so does None for work that is estimated at over two seconds.
    """
    foresee(cost_ns)
    is_watched = progress is None and not has_budget()  # a server's terminal is not its caller's
    if is_watched and cost_ns > _LONG_NS and cost_ns > _LONG_NS * min(workers or cores(), cores()):
        shown: AbstractContextManager[Report | None] = progress_bar(after_seconds=0)
    else:
        shown = progress_bar() if progress is True else nullcontext(reporter(progress))
    with shown as report:
        if report is None:
            yield progress
            return
        most_done = 0

        def pass_on(done: int, new_total: int) -> None:
            nonlocal most_done, total
            total = new_total
            if most_done <= done < total:
                report(most_done := done, total)

        yield pass_on
        report(total, total)


def part_of(progress: Progress, before: int, size: int, total: int) -> Progress:
    """Report a part of some work on the scale of all of it."""
    if not callable(progress):
        return False
    return lambda done, whole: progress(before + size * done // max(whole, 1), total)
