from typing import Any

import numpy as np
from numpy.typing import NDArray

class LinedUp:
    def __init__(self, combos: list[int], cards: list[list[int]], group_ends: list[int]) -> None: ...
    def sweep(
        self, reach: NDArray[np.floating[Any]], largest: float, is_unblocked: bool, out: NDArray[np.floating[Any]]
    ) -> bool: ...
    def sweep_few(self, reach: object, is_unblocked: bool, out: object) -> NDArray[np.floating[Any]] | None: ...
