import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Bytes, Floats
from pokereval._native.equity.method import Method
from pokereval._native.equity.planner import OneSpot

LEAST_PRECISE_SHARE: float

class OmahaClasses(Method): ...

class EachHand:
    won: Floats
    met: Floats
    runouts: float
    work: tuple[int, float]
    progress: tuple[int, int, int]
    def __init__(self, spot: OneSpot, hands: Bytes) -> None: ...
    def new_sums(self) -> NDArray[np.int64]: ...
    def add(self, start: int, stop: int, by_hand: NDArray[np.int64]) -> None: ...
    def goes_on(self, by_hand: NDArray[np.int64]) -> bool: ...
