from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.scorer import Scorer, Wanted

class AgainstUnknown(Scorer):
    def __init__(self, spot: object, wanted: Wanted, lanes: NDArray[np.uint8]) -> None: ...

class AgainstList(Scorer): ...

class RangePair(Scorer):
    met: float
    def __init__(
        self, spot: object, wanted: Wanted, holdings: Sequence[tuple[NDArray[np.uint8], NDArray[np.float64]]]
    ) -> None: ...
    def unblocked_pairs(self, is_weighted: bool) -> float: ...
