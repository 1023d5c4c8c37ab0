from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.equity.scorer import Scorer
from pokereval._native.ranking.evaluator import Evaluator

def kind_parts(kind: int) -> tuple[list[int], int, int]: ...

class SpotRows:
    def __init__(self, evaluator: Evaluator, hands: Rows, board: Rows, dead: Rows) -> None: ...
    def kinds(self, numbers: NDArray[np.intp], held: bytes) -> NDArray[np.uint64]: ...

class RowScorer:
    def __init__(
        self,
        kind: int,
        scorer: Scorer | None,
        order: list[int],
        seats: list[int],
        held: bytes,
        is_by_combo: bool,
        row_ns: float,
        least_weight: float,
        memo: NDArray[np.float64] | None,
        is_symmetric: bool,
    ) -> None: ...
    def score(
        self,
        rows: SpotRows,
        numbers: NDArray[np.intp],
        seed: int,
        first_row: int,
        shares: NDArray[np.float64],
        weights: NDArray[np.float64] | None,
        usual_scale: float,
        by_spot: Callable[[tuple[bytes, ...], bytes, bytes, int], tuple[NDArray[np.float64], float]],
    ) -> int: ...
