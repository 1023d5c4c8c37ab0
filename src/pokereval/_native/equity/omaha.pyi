import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.assignments import PossibleHands
from pokereval._native.ranking.evaluator import Evaluator

def count_hand_against(
    high: Evaluator, low: Evaluator | None, possible: PossibleHands, start: int, stop: int
) -> tuple[NDArray[np.float64], int]: ...

class RangePair:
    def __init__(self, high: Evaluator, low: Evaluator | None, possible: PossibleHands) -> None: ...
    def unblocked_pairs(self, is_weighted: bool) -> float: ...
    def count(self, start: int, stop: int) -> NDArray[np.float64]: ...
