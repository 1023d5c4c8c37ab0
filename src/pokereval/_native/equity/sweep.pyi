from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.scorer import Scorer, Wanted

WEIGHT_BITS: int

class Sweep(Scorer):
    def __init__(
        self,
        spot: object,
        wanted: Wanted,
        hands: tuple[NDArray[np.uint8], NDArray[np.float64]],
        after_five: NDArray[np.int16],
        pieces: Sequence[NDArray[np.int64]],
        units: Sequence[float],
        lanes: NDArray[np.uint8],
        bins: int,
    ) -> None: ...
