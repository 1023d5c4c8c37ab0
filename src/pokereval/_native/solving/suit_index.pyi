import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows

class Numbering:
    def __init__(
        self, own_size: int, board_size: int, patterns: list[tuple[int, list[int], list[int]]], size: int
    ) -> None: ...
    def index_one(self, own: bytes, board: bytes) -> int: ...
    def index_rows(self, own: Rows, board: Rows, start: int, out: NDArray[np.int64]) -> None: ...
    def invert(
        self, indices: NDArray[np.int64], cards: NDArray[np.uint8] | None, counts: NDArray[np.int64] | None
    ) -> int: ...
