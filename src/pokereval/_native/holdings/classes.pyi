import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.ranking.evaluator import Evaluator

class Classifier:
    def __init__(
        self, evaluator: Evaluator, by_rank: NDArray[np.int8], first_straight: int, straights: list[int]
    ) -> None: ...
    def classify_rows(
        self, own: Rows, board: Rows, own_is_padded: bool, start: int, made: NDArray[np.int8], draws: NDArray[np.uint16]
    ) -> int: ...
    def classify_hand(self, own: bytes, board: bytes) -> tuple[int, int] | None: ...
