"""What a report is about."""

from typing import NamedTuple


class Question(NamedTuple):
    players: tuple[str, ...]
    board: bytes
    dead: str | None
    game: str
    stderr: float | None  # None where every row is to be exact
    seed: int | None = None
    workers: int | None = None

    @property
    def method(self) -> str:
        stderr = self.stderr
        return "exact" if stderr is None else f"rows may be sampled, each to a standard error of {100 * stderr:g}%"

    @property
    def precision(self) -> dict[str, bool | float | None]:
        return {"exact": self.stderr is None, "stderr": self.stderr}
