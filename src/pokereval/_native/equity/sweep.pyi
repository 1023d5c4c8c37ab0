import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._native.equity.assignments import PossibleHands
from pokereval._native.ranking.evaluator import Evaluator

WEIGHT_BITS: int

class Sweep:
    def __init__(
        self,
        evaluator: Evaluator,
        possible: PossibleHands,
        after_five: NDArray[np.int16],
        parts: ArrayLike,
        units: ArrayLike,
        lanes: ArrayLike,
    ) -> None: ...
    def run(self, bins: int, start: int, stop: int) -> NDArray[np.float64]: ...
