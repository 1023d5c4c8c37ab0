import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.ranking.evaluator import Evaluator

class Deals:
    def __init__(
        self, high: Evaluator, low: Evaluator | None, hands: Rows, board: Rows, streets: tuple[int, ...]
    ) -> None: ...
    def showdown_rows(self, start: int, out: NDArray[np.float64]) -> int: ...
