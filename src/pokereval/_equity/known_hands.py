"""Runs a count over rows in which every hand is known. They need no plan, and are never too long."""

from collections.abc import Callable

from pokereval._base.rows import Batch, Explain
from pokereval._base.threads import Progress, run_steps
from pokereval._equity.lookup import has_match_ups, spot_ns
from pokereval._rules.games import Game


def run_known_hands(
    batch: Batch,
    game: Game,
    seats: int,
    has_boards: bool,
    step: Callable[[int, int], tuple[int, bool]],
    explain: Explain,
    workers: int | None,
    progress: Progress,
) -> None:
    """`step` returns how many rows it did, and whether the next one is bad."""

    def checked_step(start: int, stop: int) -> int:
        done, is_bad = step(start, stop)
        return batch.refuse(start + done, explain) if is_bad else done

    if not has_boards and seats == 2 and has_match_ups(game):
        each_ns = 20.0
    else:
        # Padded boards may be preflop after all. Steps end early by themselves, so Ctrl-C stays prompt either way.
        each_ns = spot_ns(game, max(seats, 1), 2 if has_boards else 5)
    run_steps(checked_step, batch.count, each_ns, workers, progress)
