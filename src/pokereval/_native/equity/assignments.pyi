from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.counter import RunoutCounter

class PossibleHands:
    def __init__(
        self, players: Sequence[tuple[NDArray[np.uint8], NDArray[np.float64]]], board: bytes, unseen: bytes
    ) -> None: ...

def count_assignments(
    counter: RunoutCounter, possible: PossibleHands, start: int, stop: int
) -> tuple[NDArray[np.float64], int]: ...
def look_up_combo_counts(counter: RunoutCounter, possible: PossibleHands) -> NDArray[np.float64]: ...
