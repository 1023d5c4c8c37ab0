import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Bytes
from pokereval._native.equity.planner import OneSpot
from pokereval._native.equity.rows import SpotRows

class Cohorts:
    chosen: list[tuple[float, int]]
    cost_ns: float
    slow_ns: float
    def __init__(self, rows: SpotRows) -> None: ...
    @staticmethod
    def may_be_among(rows: SpotRows) -> bool: ...
    def gather(self, stop: int) -> bool: ...
    def members(self, cohort: int) -> tuple[OneSpot, NDArray[np.intp], Bytes, Bytes]: ...
