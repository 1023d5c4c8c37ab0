import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.ranking.evaluator import Evaluator

NO_FACE: int
OF_ONE_SUIT: int

class CardPicker:
    def __init__(self, evaluator: Evaluator, faces: NDArray[np.uint8]) -> None: ...
    def pick(self, own: bytes, board: bytes, rank: int) -> tuple[int, ...]: ...
    def evaluate_rows(
        self,
        own: Rows,
        board: Rows,
        own_is_padded: bool,
        start: int,
        ranks: NDArray[np.int16],
        cards: NDArray[np.uint8],
    ) -> int: ...
