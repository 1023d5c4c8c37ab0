"""The bar that shows the progress of a long call."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from pokereval._base.threads import Report


@contextmanager
def progress_bar(title: str = "", after_seconds: float = 0) -> Iterator[Report]:
    """Draw on standard error. A bar that waits before it shows is only for a terminal, and is gone afterwards."""
    from rich import progress
    from rich.console import Console

    console, waits = Console(stderr=True), after_seconds > 0
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn(" of "))
    bar = progress.Progress(*columns, console=console, transient=waits, redirect_stdout=False)
    task, due = bar.add_task(title), time.monotonic() + after_seconds

    def report(done: int, total: int) -> None:
        if not waits or (time.monotonic() > due and console.file.isatty()):
            bar.update(task, completed=done, total=total)
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
