import numpy as np
from numpy.typing import NDArray

from pokereval._native.evaluator import Evaluator
from pokereval._native.rows import Rows

class Deals:
    def __init__(self, high: Evaluator, low: Evaluator | None, hands: Rows, board: Rows) -> None: ...
    def showdown_rows(self, start: int, out: NDArray[np.float64]) -> int: ...
