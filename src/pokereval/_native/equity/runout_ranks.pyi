import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.scorer import Scorer, Wanted

class RunoutRanks(Scorer):
    def __init__(self, spot: object, wanted: Wanted, after_five: NDArray[np.int16]) -> None: ...
