import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.ranking.evaluator import Evaluator

class BoardlessCount:
    parts: int
    cost_ns: float
    def __init__(
        self, high: Evaluator, low: Evaluator | None, size: int, known: list[bytes], unseen: bytes
    ) -> None: ...
    def count(self, start: int, stop: int) -> tuple[NDArray[np.float64], int]: ...

def boardless_rows(
    high: Evaluator,
    low: Evaluator | None,
    size: int,
    hands: Rows,
    dead: Rows,
    start: int,
    out: NDArray[np.float64],
    is_estimate: bool,
) -> tuple[int, bool]: ...
