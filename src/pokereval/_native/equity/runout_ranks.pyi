import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.assignments import PossibleHands
from pokereval._native.ranking.evaluator import Evaluator

class RunoutRanks:
    def __init__(self, evaluator: Evaluator, possible: PossibleHands, after_five: NDArray[np.int16]) -> None: ...
    def count(self, start: int, stop: int) -> tuple[NDArray[np.float64], int]: ...
