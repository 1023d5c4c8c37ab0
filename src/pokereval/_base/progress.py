"""The bar that shows the progress of a long call."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pokereval._base.threads import Progress, Report, cores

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


def bar_if_due(progress: Progress, cost_ns: float, workers: int | None) -> AbstractContextManager[Progress]:
    """Turn True into a bar, and None too for work that is estimated at over two seconds."""
    if progress is True:
        return progress_bar()
    if progress is None and cost_ns > _LONG_NS and cost_ns > _LONG_NS * min(workers or cores(), cores()):
        return progress_bar(after_seconds=0)
    return nullcontext(progress)
