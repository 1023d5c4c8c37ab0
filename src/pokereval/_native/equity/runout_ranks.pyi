import numpy as np
from numpy.typing import NDArray

from pokereval._native.assignments import Field
from pokereval._native.evaluator import Evaluator

class Versus:
    def __init__(self, evaluator: Evaluator, field: Field, after_five: NDArray[np.int16]) -> None: ...
    def count(self, start: int, stop: int) -> tuple[NDArray[np.float64], int]: ...
