import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._native.ranking.evaluator import Evaluator

FLUSH_AT: int
OVER_FLUSH: int

class Levels:
    def __init__(
        self,
        evaluator: Evaluator,
        plain: object,
        flush_row: object,
        flushes: object,
        with_two: object,
        holds: object,
        rank_bits: object,
    ) -> None: ...

class AgainstRange(Scorer):
    def __init__(self, spot: object, wanted: Wanted, levels: Levels) -> None: ...
    def fill_margins(self, out: NDArray[np.float32] | NDArray[np.float64]) -> None: ...
