import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.assignments import PossibleHands
from pokereval._native.ranking.evaluator import Evaluator

def count_double_board(
    high: Evaluator, low: Evaluator | None, possible: PossibleHands, second: bytes, start: int, stop: int
) -> tuple[NDArray[np.float64], int]: ...
