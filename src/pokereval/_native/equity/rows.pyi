import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Floats
from pokereval._native.equity.stakes import StakeRows

CHEAP_NS: int
SLOW_NS: int

class NotSurveyed(Exception): ...

class SpotRows:
    out: Floats
    surveyed: int
    has_unanswered: bool
    is_worth_surveying: bool
    different_rows_ns: float
    other_rows_ns: float
    slow_ns: float
    def __init__(self, *arguments: object) -> None: ...
    def probe(self, rows: int) -> tuple[float, float]: ...
    def survey(self, stop: int, stakes: StakeRows | None) -> bool: ...
    def different_rows(self) -> NDArray[np.intp]: ...
    def answer(
        self, start: int, stop: int, listed: object, workers: int | None, progress: object, stakes: StakeRows | None
    ) -> tuple[int, bool]: ...
