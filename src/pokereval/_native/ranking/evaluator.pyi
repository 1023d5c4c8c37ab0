from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows

class Evaluator:
    def __init__(self, hashing: object, lookup: object, pairs: object, sizes: Iterable[tuple[int, int]]) -> None: ...
    def rank(self, own: bytes, board: bytes) -> int: ...
    def rank_rows(self, own: Rows, board: Rows, own_is_padded: bool, start: int, out: NDArray[np.int16]) -> int: ...
