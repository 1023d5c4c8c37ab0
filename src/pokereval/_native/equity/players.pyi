from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Bytes, Floats

class ListedRange:
    hands: Bytes
    bits: NDArray[np.uint64]
    weights: Floats
    scale: float
    least_weight: float
    def __init__(self, hands: Bytes, weights: Floats, among: bytes) -> None: ...

class Player:
    cards: bytes
    size: int
    lister: Callable[[int], ListedRange] | None
    def __init__(self, cards: bytes, size: int, lister: Callable[[int], ListedRange] | None = None) -> None: ...
    def range_of(self, size: int) -> ListedRange | None: ...
