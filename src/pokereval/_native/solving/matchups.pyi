from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._native.ranking.evaluator import Evaluator

class LinedUp:
    def __init__(self, evaluator: Evaluator, river: bytes, unseen: bytes) -> None: ...
    def sweep(
        self, reach: NDArray[np.floating[Any]], largest: float, is_unblocked: bool, out: NDArray[np.floating[Any]]
    ) -> bool: ...
    def sweep_few(self, reach: object, is_unblocked: bool, out: object) -> NDArray[np.floating[Any]] | None: ...
