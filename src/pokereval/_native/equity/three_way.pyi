import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.levels import Levels
from pokereval._native.equity.scorer import Scorer, Wanted

class ThreeRanges(Scorer):
    def __init__(self, spot: object, wanted: Wanted, levels: Levels) -> None: ...

class TwoOpponents(Scorer):
    def __init__(self, spot: object, wanted: Wanted, levels: Levels, lanes: NDArray[np.uint8]) -> None: ...
